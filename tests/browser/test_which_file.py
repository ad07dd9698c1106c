"""The page always tells the truth about which file it shows."""

import threading

import pytest
from playwright.sync_api import expect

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


def test_a_paste_over_an_example_loads_and_over_an_own_file_edits(visit):
    user = visit()
    user.write(MINE)
    user.names_the_file("Your pasted file")
    assert b"/blog/guides" not in user.download("Report")
    user.write(THEIRS)
    user.names_the_file("Your pasted file, edited")
    user.tab("Changes")
    user.sees("now allowed")
    user.click("Start from this text")
    user.names_the_file("Your pasted file")
    user.sees("No URL changes")


def test_the_text_areas_own_undo_and_redo_take_a_paste_back_and_forth(visit):
    user = visit()
    user.write(MINE)
    user.names_the_file("Your pasted file")
    user.page.keyboard.press("Control+z")
    user.names_the_file("The example")
    user.page.keyboard.press("Control+Shift+z")
    user.holds(MINE)
    user.names_the_file("Your pasted file")


def test_edits_on_offer_give_the_keyboard_back_and_go_with_their_file(visit):
    user = visit()
    offers = user.page.get_by_role("dialog")
    user.click("Block this")
    expect(offers).to_be_focused()
    user.page.keyboard.press("Escape")
    expect(user.page.get_by_role("button", name="Block this")).to_be_focused()
    user.click("Block this")
    expect(offers).to_be_visible()
    user.write(MINE)
    expect(offers).to_have_count(0)


def test_a_comparison_goes_with_its_file(visit):
    user = visit()
    user.tab("Changes")
    user.upload("staging.txt", THEIRS.encode(), "Upload and compare")
    user.sees("The editor against staging.txt")
    user.upload("robots.txt", MINE.encode())
    user.sees("The editor against the file as loaded")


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


def test_a_404_on_a_second_site_is_about_that_site(visit, site, other_site):
    site.routes["/robots.txt"] = MINE
    user = visit()
    user.fetch(f"{site.url}/mine")
    user.reads("may not crawl /mine")
    user.fetch(f"{other_site.url}/page")
    user.reads("may crawl /page")
    user.sees(f"{other_site.url}/robots.txt gives status 404")
    user.holds("")
    user.append("User-agent: *\nDisallow: /page")
    user.reads("may not crawl /page")
    user.names_the_file(f"{other_site.url}, edited")
    user.click("Undo")
    user.holds(MINE)


def test_no_answer_from_a_second_site_is_simulated_for_that_site(visit, site, other_site):
    site.routes["/robots.txt"] = MINE
    other_site.routes["/robots.txt"] = lambda handler: None
    user = visit()
    user.fetch(site.url)
    user.holds(MINE)
    user.fetch(f"{other_site.url}/page")
    user.sees("Simulate “unreachable”")
    user.holds(MINE)
    user.click("Simulate “unreachable”")
    user.reads("may not crawl /page")
    user.names_the_file(other_site.url)


def test_an_edited_copy_is_called_one_also_in_a_link(visit, site):
    site.routes = {"/robots.txt": (301, {"Location": "/moved.txt"}, ""), "/moved.txt": MINE}
    user = visit()
    user.fetch(site.url)
    user.sees("/moved.txt")
    user.append("Allow: /mine-too")
    user.sees("your edited copy of")
    visit(user.share()).sees("edited copy of")


def test_download_comes_back_once_a_cut_file_is_replaced(visit, site):
    site.routes["/robots.txt"] = MINE.encode() + (b"#" * 999 + b"\n") * 5400
    user = visit()
    user.fetch(site.url)
    user.names_the_file(site.url)
    user.click("Download")
    user.sees("Download is off")
    user.page.keyboard.press("Escape")
    user.write(THEIRS)
    user.reads("no rule for it matches")
    assert user.download("robots.txt") == THEIRS.encode()
