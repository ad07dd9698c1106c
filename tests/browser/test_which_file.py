"""The page always tells the truth about which file it shows."""

import threading

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

MINE = "User-agent: *\nDisallow: /mine\n"
THEIRS = "User-agent: *\nDisallow: /theirs\n"


@pytest.fixture
def slow(site):
    """A site that answers when `release` is called."""
    released = threading.Event()

    def answer(handler):
        released.wait(60)
        handler.send_response(200)
        handler.send_header("Content-Length", len(THEIRS))
        handler.end_headers()
        handler.wfile.write(THEIRS.encode())

    site.routes["/robots.txt"], site.release = answer, released.set
    yield site
    released.set()


def test_the_text_areas_own_undo_and_redo_take_a_paste_back_and_forth(visit):
    user = visit()
    user.write(MINE)
    user.names_the_file("Your pasted file")
    user.page.keyboard.press("Control+z")
    user.names_the_file("Example: paste yours here")
    user.page.keyboard.press("Control+Shift+z")
    user.holds(MINE)
    user.names_the_file("Your pasted file")


def test_edits_on_offer_give_the_keyboard_back_and_go_with_their_file(visit):
    user = visit()
    offers = user.page.get_by_role("dialog")
    user.click("Unblock…")
    expect(offers).to_be_focused()
    user.page.keyboard.press("Escape")
    expect(user.page.get_by_role("button", name="Unblock…")).to_be_focused()
    user.click("Unblock…")
    expect(offers).to_be_visible()
    user.write(MINE)
    expect(offers).to_have_count(0)


def test_a_fetch_that_lands_after_an_upload_changes_nothing(visit, slow):
    user = visit()
    user.fetch(slow.url)
    user.sees("Fetching")
    user.upload("robots.txt", MINE.encode())
    user.holds(MINE)
    expect(user.page.get_by_text("Fetching")).to_have_count(0)
    slow.release()
    assert user.download("robots.txt") == MINE.encode()
    user.reads("/mine")


def test_a_fetch_that_lands_after_typing_waits_to_be_opened(visit, slow):
    user = visit()
    user.fetch(slow.url)
    user.sees("Fetching")
    user.write(MINE)
    user.reads("/mine")
    slow.release()
    user.sees("You have changed the file meanwhile")
    user.holds(MINE)
    assert user.download("robots.txt") == MINE.encode()
    user.click("Open it")
    user.holds(THEIRS)


def test_a_comparison_is_uploaded_and_another_hosts_file_is_pasted(visit, site):
    site.routes["/robots.txt"] = MINE
    user = visit()
    user.fetch(site.url)
    user.holds(MINE)
    user.url_box.fill("https://cdn.test/theirs/a.js")
    user.click("Paste a file")
    user.page.get_by_label("The other site's robots.txt").fill(THEIRS)
    user.click("Use it for https://cdn.test")
    user.reads("/theirs/a.js is blocked")
    user.tab("Changes")
    user.upload("staging.txt", THEIRS.encode(), "Upload and compare")
    user.sees("against staging.txt")
    user.sees("now allowed")
