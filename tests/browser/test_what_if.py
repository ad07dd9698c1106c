"""The what-if notebook in marimo's editor, opened as `robotslib what-if` says."""

import shlex
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import Visitor
from tests.serving import script, served
from tests.sites import search_console_export

pytestmark = pytest.mark.slow


@pytest.fixture
def user(browser, tmp_path):
    said = subprocess.check_output([script("robotslib"), "what-if"], cwd=tmp_path, text=True)
    *opening, notebook = shlex.split(said.partition("Open it with: ")[2])
    command = [*opening, "--no-token", "--skip-update-check", notebook]
    with (
        served(*command, cwd=tmp_path, env={"XDG_CONFIG_HOME": str(tmp_path)}) as (url, _),
        browser.new_context(viewport={"width": 1366, "height": 768}) as context,
    ):
        visitor = Visitor(context.new_page(), url)
        visitor.page.goto(url)
        summary = visitor.page.get_by_text("can crawl everything except").first
        expect(summary).to_be_visible(timeout=60_000)
        yield visitor


def choose(user, label, **files):
    with user.page.expect_file_chooser() as chooser:
        user.page.get_by_role("button", name=label).click()
    chooser.value.set_files(
        [{"name": name, "mimeType": "text/plain", "buffer": text} for name, text in files.items()]
    )


def saved(user, label):
    with user.page.expect_download() as started:
        user.page.get_by_text(label, exact=True).click()
    return started.value.path().read_text("utf-8-sig")


def test_cells_run_on_first_opening_and_follow_a_click_and_an_edit(user):
    expect(user.editor()).to_be_in_viewport(ratio=0.5)
    user.page.set_viewport_size({"width": 1280, "height": 7000})
    user.sees("2 files give the same verdict on every URL")

    choose(user, "Upload an export", pages=search_console_export(["/blog/a", "/mugs?colour=red"]))
    tiles = user.page.locator("svg.marks .mark-rect.role-mark").first.locator("path")
    expect(tiles).to_have_count(2 * 20)
    tiles.nth(0).click(force=True)
    user.reads("/mugs?colour=red is blocked for Googlebot")
    assert "/mugs?colour=red" in saved(user, "Download the URLs that change")

    user.append("Allow: /mugs?colour=r")
    user.reads("Googlebot can crawl /mugs?colour=red")


def test_a_pasted_file_outlasts_a_run_of_its_cell_and_can_be_downloaded(user):
    user.page.set_viewport_size({"width": 1280, "height": 7000})
    user.write("User-agent: *\nDisallow: /mine")
    user.sees("except URLs that start with /mine.")
    first = user.editor().element_handle()
    user.page.locator(".cm-content", has_text="keeps_text").click()
    user.page.keyboard.press("Control+Enter")
    first.wait_for_element_state("hidden")
    user.holds("User-agent: *\nDisallow: /mine")
    user.append("/")
    user.sees("except the folder /mine/.")
    edited = saved(user, "Download the edited file")
    assert edited.startswith("User-agent: *\nDisallow: /mine/\nDisallow: /*?colour=")

    listing = user.page.locator("[data-cell-name=the_edit] .rl-listing")
    listing.select_text()
    assert user.page.evaluate("getSelection().toString()").split() == edited.split()


def test_uploads_are_compared_and_a_table_is_no_robots_txt(user):
    user.page.set_viewport_size({"width": 1280, "height": 7000})
    choose(user, "Upload a robots.txt", de=b"User-agent: *\nDisallow: /a", fr=b"User-agent: *")
    user.sees("the two files differ")
    user.write("URL,Clicks\n/a,3")
    user.sees("so it is not a robots.txt")
