"""Reloads, closed tabs, two tabs, a server that goes, and what an earlier version stored."""

import json
import threading

from playwright.sync_api import expect

from tests.serving import served
from tests.sites import search_console_export

MINE = "User-agent: *\nDisallow: /mine\n"


def stored(user):
    return user.page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")


def test_file_urls_and_bots_survive_a_reload_and_closing_the_tab(visit):
    user = visit()
    user.write(MINE)
    user.reads("/mine")
    user.url_box.fill("/mine/page")
    user.upload("Pages.csv", search_console_export(["/listed"]), "Upload a list")
    user.reads("/listed")
    user.click("Bots")
    user.enter("Bot to add", "MyBot")
    user.reads("MyBot")
    user.reload().sees("1 URL from the column")
    user.append("Allow: /last-keys")
    user.page.close()
    again = user.new_tab()
    again.holds(MINE + "Allow: /last-keys")
    expect(again.url_box).to_have_value("/mine/page")
    again.reads("MyBot")
    again.sees("This draft had the list Pages.csv")


def test_two_tabs_keep_their_own_work(visit):
    first = visit()
    first.write(MINE)
    first.reads("/mine")
    second = first.new_tab()
    second.holds(MINE)
    second.append("Allow: /second")
    first.append("Allow: /first")
    for tab, rule in ((first, "Allow: /first"), (second, "Allow: /second")):
        tab.sees("edited")
        tab.reload().holds(MINE + rule)
        tab.page.close()
    third = first.new_tab()
    third.click("My files")
    for rule in ("Allow: /first", "Allow: /second"):
        third.sees(f"ending in {rule}")


def test_an_example_undo_and_redo_lose_nothing_in_a_reload(visit):
    user = visit()
    user.write(MINE)
    user.reads("/mine")
    user.click("A tie", menu="Examples")
    user.reads("tie")
    user.click("Undo")
    user.holds(MINE)
    user.click("Redo")
    user.reads("tie")
    user.reload().reads("tie")
    user.click("Your pasted file", menu="My files")
    user.holds(MINE)
    user.click("Forget my files", menu="My files")
    user.names_the_file("The example")
    user.new_tab().names_the_file("The example")
    assert "-1-" not in stored(user)


def test_a_link_goes_before_the_latest_draft_and_then_leaves_the_address(visit):
    sender = visit()
    sender.write("User-agent: GPTBot\nDisallow: /cart")
    sender.reads("/cart")
    sender.tile(0, 3).click()
    sender.reads("Bingbot")
    link = sender.share()
    sender.sees("opens only on this machine")
    reader = visit()
    reader.write(MINE)
    reader.reads("/mine")
    opened = reader.new_tab(link)
    opened.reads("Bingbot")
    opened.append("\nAllow: /cart/x")
    opened.reload().holds("User-agent: GPTBot\nDisallow: /cart\nAllow: /cart/x")
    reader.fetch(link.replace("127.0.0.1", "somewhere.test"))
    reader.reads("Bingbot")


def test_without_a_server_the_page_says_so_and_keeps_what_is_typed(visit, command):
    with served(command, "app") as (url, process):
        user = visit(base=url)
        user.write(MINE)
        user.reads("/mine")
        process.kill()
        user.append("Disallow: /")
        user.sees("The server is not answering")
        expect(user.page.locator(".rl-headline")).to_have_css("opacity", "0.25")
        user.append("\n# more")
        user.url_box.fill("https://me:s3cret@a.test/offline")
    with served(command, "app", port=int(url.split(":")[2].strip("/"))):
        user.reload().holds(MINE + "Disallow: /\n# more")
        user.reads("may not crawl /offline")
        assert "s3cret" not in stored(user)
        user.page.close()
    user.troubles[:] = [t for t in user.troubles if t.startswith("asked for")]


def test_closing_the_tab_stops_its_downloads(visit, site):
    hung_up = threading.Event()

    def endless(handler):
        handler.connection.settimeout(50)
        if handler.connection.recv(1) == b"":
            hung_up.set()

    site.routes = {"/robots.txt": f"Sitemap: {site.url}/map.xml", "/map.xml": endless}
    user = visit()
    user.fetch(site.url)
    user.names_the_file(site.url)
    user.click("From the sitemaps", menu="Load many")
    user.sees("Loading sitemaps")
    while len(site.requests) < 2:
        user.page.wait_for_timeout(50)
    user.page.close()
    assert hung_up.wait(45)


def test_what_format_1_stored_opens_whole(visit, reference):
    folder = reference / "stored-1"
    from_file = visit()
    from_file.upload("scenario.robotslib", (folder / "scenario.robotslib").read_bytes())
    from_link = visit((folder / "share-link.txt").read_text().strip())
    from_tab = visit("lessons/")
    kept = json.loads((folder / "session-storage.json").read_text())
    from_tab.page.evaluate("kept => Object.assign(sessionStorage, kept)", kept)
    from_tab.go("")
    content = (folder / "robots.txt").read_bytes()
    for user in (from_file, from_link, from_tab):
        user.holds(content.decode("utf-8-sig", "replace").replace("\r\n", "\n"))
        assert user.download("robots.txt") == content
        expect(user.url_box).to_have_value("/kept-draft/a\n/open")
    from_link.reads("GPTBot may not crawl /kept-draft/a")
    for user in (from_file, from_tab):
        user.sees("2 URLs from the column Top pages, weighted by Clicks")
        user.names_the_file("robots.txt, edited")
