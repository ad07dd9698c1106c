"""The what-if notebook in marimo's editor, opened as `robotslib what-if` says."""

import shlex
import subprocess

from playwright.sync_api import expect

from tests.serving import script, served


def test_cells_run_on_first_opening_and_follow_a_click_and_an_edit(browser, tmp_path):
    said = subprocess.check_output([script("robotslib"), "what-if"], cwd=tmp_path, text=True)
    *opening, notebook = shlex.split(said.partition("Open it with: ")[2])
    command = [*opening, "--no-token", "--skip-update-check", notebook]
    with (
        served(*command, cwd=tmp_path, env={"XDG_CONFIG_HOME": str(tmp_path)}) as (url, _),
        browser.new_context(viewport={"width": 1280, "height": 5000}) as context,
    ):
        page = context.new_page()
        page.goto(url)
        expect(page.get_by_role("heading", name="Who gets what")).to_be_visible(timeout=60_000)
        expect(page.get_by_text("blocks 2 URLs with 2,650 of 8,990 clicks")).to_be_visible()
        expect(page.get_by_role("cell", name="forum.example")).to_be_visible()

        verdict = page.locator(".rl-headline")
        expect(verdict).to_contain_text("Googlebot may crawl /products/mugs?sort=price")
        cell = page.locator("svg.marks .mark-rect path").nth(3 * 20 + 12)
        cell.click(force=True)
        expect(cell).to_have_attribute("stroke", "currentColor")
        expect(verdict).to_contain_text("GPTBot may not crawl /blog/")

        page.locator(".cm-line", has_text="Allow: /products/").click()
        page.keyboard.press("End")
        page.keyboard.type("x", delay=50)
        page.keyboard.press("Control+Enter")
        expect(page.get_by_text("URLs that start with /products/x")).to_be_visible()
        expect(verdict).to_contain_text("Googlebot may not crawl /products/mugs?sort=price")
