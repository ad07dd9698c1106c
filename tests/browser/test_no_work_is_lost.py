"""Reloads, closed tabs, two tabs, and a line or a server that goes."""

import re
import threading

import pytest
from playwright.sync_api import expect

from tests.serving import served
from tests.sites import search_console_export

pytestmark = pytest.mark.slow

MINE = "User-agent: *\nDisallow: /mine\n"


def stored(user):
    return user.page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")


def test_file_urls_and_bots_survive_a_reload_and_closing_the_tab(visit):
    user = visit()
    user.write(MINE)
    user.reads("/mine")
    user.url_box.fill("/mine/page")
    user.upload("Pages.csv", search_console_export(["/listed"]), "Upload a list")
    user.sees("/listed")
    user.pick_bot("MyBot")
    user.reads("MyBot")
    user.reload().sees("1 URL from the column")
    user.append("Allow: /last-keys")
    user.page.close()
    again = user.new_tab()
    again.holds(MINE + "Allow: /last-keys")
    expect(again.url_box).to_have_value("/mine/page")
    again.reads("MyBot")
    again.sees("1 URL from the column")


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
    expect(third.editor()).to_have_value(re.compile("Allow: /(first|second)$"))
    other = "second" if third.editor().input_value().endswith("first") else "first"
    third.click("Open")
    third.sees(f"ending in Allow: /{other}")


def test_a_link_goes_before_the_latest_draft_and_then_leaves_the_address(visit):
    sender = visit()
    sender.write("User-agent: GPTBot\nDisallow: /cart")
    sender.reads("/cart")
    sender.tile(0, 3).click()
    sender.reads("Bingbot")
    link = sender.share()
    sender.sees("opens only on this computer")
    reader = visit()
    reader.write(MINE)
    reader.reads("/mine")
    opened = reader.new_tab(link)
    opened.reads("Bingbot")
    opened.append("\nAllow: /cart/x")
    opened.reload().holds("User-agent: GPTBot\nDisallow: /cart\nAllow: /cart/x")
    reader.fetch(link.replace("127.0.0.1", "somewhere.test"))
    reader.reads("Bingbot")


def test_a_key_typed_while_the_line_is_down_arrives_once_it_is_back(visit):
    user = visit()
    user.write(f"{MINE}Allow: /mine/pag")
    user.names_the_file("Your pasted file")
    user.url_box.fill("/mine/pagan")
    user.reads("can crawl /mine/pagan")
    with user.offline():
        user.append("e")
        expect(user.page.locator(".rl-headline")).to_have_css("opacity", "0.25")
    user.reads("/mine/pagan is blocked")
    expect(user.page.locator(".rl-headline")).to_have_css("opacity", "1")
    assert user.download("robots.txt") == f"{MINE}Allow: /mine/page".encode()


def test_without_a_server_the_page_says_so_and_keeps_what_is_typed(visit, command):
    with served(command, "app") as (url, process):
        user = visit(base=url)
        user.write(MINE)
        user.reads("/mine")
        user.minds_errors = False
        process.kill()
        user.append("Disallow: /")
        user.sees("The server is not answering")
        expect(user.page.locator(".rl-headline")).to_have_css("opacity", "0.25")
        user.append("\n# more")
        user.url_box.fill("https://me:s3cret@a.test/offline")
    with served(command, "app", port=int(url.split(":")[2].strip("/"))):
        user.reload().holds(MINE + "Disallow: /\n# more")
        user.reads("/offline is blocked")
        assert "s3cret" not in stored(user)
        user.page.close()


def test_closing_the_tab_stops_its_downloads(visit, site):
    asked, hung_up = threading.Event(), threading.Event()

    def endless(handler):
        asked.set()
        handler.connection.settimeout(50)
        if handler.connection.recv(1) == b"":
            hung_up.set()

    site.routes = {"/robots.txt": f"Sitemap: {site.url}/map.xml", "/map.xml": endless}
    user = visit()
    user.fetch(site.url)
    user.names_the_file(site.url)
    user.click("Sitemaps", menu="Import")
    user.sees("Loading")
    assert asked.wait(30)
    user.page.close()
    assert hung_up.wait(45)


def test_forgetting_leaves_nothing_in_the_browser(visit):
    user = visit()
    user.write(MINE)
    user.reads("/mine")
    user.click("Forget my files", menu="Open")
    user.click("Erase them all")
    user.names_the_file("Example: paste yours here")
    user.new_tab().names_the_file("Example: paste yours here")
    assert "-1-" not in stored(user)


def test_every_button_that_loads_or_saves(visit, site, other_site):
    site.routes = {
        "/robots.txt": f"{MINE}Sitemap: {site.url}/map.xml\n",
        "/map.xml": f"{site.url}/mine/mapped",
        "/page": f'<script src="{other_site.url}/app.js"></script>',
    }
    other_site.routes["/robots.txt"] = "User-agent: *\nDisallow: /theirs\n"
    user = visit()
    user.click("A tie", menu="Open")
    user.reads("/pricing")
    user.fetch(f"{site.url}/page")
    user.names_the_file(site.url)
    user.upload("new.txt", b"User-agent: *\nDisallow: /new\n")
    user.click("Same site")
    user.holds("User-agent: *\nDisallow: /new\n")
    user.click("Fetch the live file")
    user.holds(site.routes["/robots.txt"])

    user.click("Sitemaps", menu="Import")
    user.sees("/mine/mapped")
    user.upload("Pages.csv", search_console_export([f"{site.url}/listed"]), "Upload a list")
    user.sees("with clicks from Clicks")
    user.click("Import")
    user.enter("Page whose resources to import", "/page")
    user.sees(f"Tested with their own robots.txt: {other_site.url}")
    user.append("Disallow: /listed")
    user.tab("Changes")
    user.upload("staging.txt", MINE.encode(), "Upload and compare")
    user.sees("against staging.txt")
    user.click("Compare with another")
    user.enter("Site to compare with", site.url)
    user.sees(f"against {site.url}/robots.txt")
    user.tab("Expectations")
    user.write("/mine* blocked", "Expectations")
    user.sees("1 passes")

    for entry, text in {
        "robots.txt": b"Disallow: /listed",
        "Report": b"/mine/mapped",
        "Matrix as CSV": b"/app.js",
        "Verdicts to expect": b"/listed,,blocked",
        "Expectations": b"/mine*,blocked",
    }.items():
        assert text in user.download(entry)
    text, scenario, link = user.editor().input_value(), user.download("Scenario"), user.share()
    by_file = visit()
    by_file.upload("scenario.robotslib", scenario)
    for colleague in (by_file, visit(link)):
        colleague.holds(text)
        colleague.sees("Changes 1")
        colleague.sees("Pages.csv")

    user.fetch(other_site.url)
    user.click("Bring them along")
    user.sees("Pages.csv")
    user.click(f"{site.url}, edited", menu="Open")
    user.holds(text)
