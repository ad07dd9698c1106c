"""The what-if notebook in marimo's editor, opened as `robotslib what-if` says."""

import shlex
import subprocess

import pytest
from playwright.sync_api import expect

from tests.serving import script, served
from tests.sites import search_console_export


@pytest.mark.slow
def test_cells_run_on_first_opening_and_follow_a_click_and_an_edit(browser, tmp_path):
    said = subprocess.check_output([script("robotslib"), "what-if"], cwd=tmp_path, text=True)
    *opening, notebook = shlex.split(said.partition("Open it with: ")[2])
    command = [*opening, "--no-token", "--skip-update-check", notebook]
    with (
        served(*command, cwd=tmp_path, env={"XDG_CONFIG_HOME": str(tmp_path)}) as (url, _),
        browser.new_context(viewport={"width": 1280, "height": 7000}) as context,
    ):
        page = context.new_page()
        page.goto(url)
        expect(page.get_by_text("can crawl everything except").first).to_be_visible(timeout=60_000)
        expect(page.get_by_text("2 files give the same verdict on every URL").first).to_be_visible()

        export = search_console_export(["/blog/a", "/mugs?colour=red"])
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Upload an export").click()
        chooser.value.set_files({"name": "Pages.csv", "mimeType": "text/csv", "buffer": export})
        tiles = page.locator("svg.marks .mark-rect.role-mark").first.locator("path")
        expect(tiles).to_have_count(2 * 20)
        tiles.nth(0).click(force=True)
        verdict = page.locator(".rl-verdict").first
        expect(verdict).to_contain_text("/mugs?colour=red is blocked for Googlebot")

        page.get_by_role("textbox", name="robots.txt", exact=True).click()
        page.keyboard.press("Control+End")
        page.keyboard.type("Allow: /mugs?colour=r")
        expect(verdict).to_contain_text("Googlebot can crawl /mugs?colour=red")
