"""The bookmarklet, taken from the served app and clicked on a site of our own."""

import pytest
from playwright.sync_api import expect

from robotslib.app import packing
from robotslib.parser import SIZE_LIMIT
from tests.browser.visitor import Visitor

pytestmark = pytest.mark.slow

PAGE = "/account/orders"
FILE = b"\xef\xbb\xbfUser-agent: *\r\nDisallow: /account\r\nDisallow: /js/\r\n# caf\xe9\r\n"
SCRIPT = "/js/app.js?token=SECRET"
HTML = {
    "Content-Type": "text/html",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Set-Cookie": "login=yes; Path=/",
}


@pytest.fixture
def shop(site):
    page = f'<link rel="stylesheet" href="/look.css"><script src="{SCRIPT}"></script>'
    site.routes = {
        "/robots.txt": FILE,
        PAGE: (200, HTML, page),
        "/look.css": (200, {"Content-Type": "text/css"}, ""),
        SCRIPT: "new Image().src = '/late.png'; fetch('/api?key=SECRET')",
    }
    return site


def bookmarklet_of(user):
    return user.page.locator(".rl-bookmarklet").first.get_attribute("href")


def click_on(user, url, bookmarklet):
    """As a browser runs a bookmark: the page's own address becomes the script."""
    page = user.page.context.new_page()
    page.goto(url)
    with page.context.expect_page() as new_tab:
        page.evaluate("script => { location.href = script }", bookmarklet)
    new_tab.value.wait_for_url(f"{user.base}**")
    opened = Visitor(new_tab.value, user.base)
    opened.troubles = user.troubles
    return opened.ready()


def opened_on(visit, shop):
    user = visit()
    return click_on(user, shop.url + PAGE, bookmarklet_of(user))


def test_it_opens_the_page_with_the_files_bytes_and_what_the_page_loaded(visit, shop):
    user = opened_on(visit, shop)
    user.reads("/account/orders is blocked for Googlebot")
    user.sees("A bot without that login may get another answer")
    source = f"The bookmarklet's copy of {shop.url}/robots.txt"
    expect(user.page.locator(".rl-name")).to_have_attribute("title", source)
    assert dict(shop.requests)["/robots.txt"]["Cookie"] == "login=yes"
    assert user.page.evaluate("[location.href, document.referrer, opener]") == [user.base, "", None]
    assert user.download("robots.txt") == FILE

    user.click("Share")
    user.click("Include them")
    shared = packing.unpack_link(link_on(user))
    paths = {address.path for address in shared.lists[0].urls.addresses}
    assert paths == {"/look.css", SCRIPT, "/late.png"}


def link_on(user):
    return user.page.get_by_label("The link").inner_text().partition("#s=")[2]


def test_a_content_policy_leads_to_pasting_with_no_verdict(visit, shop):
    policy = {"Content-Security-Policy": "connect-src 'none'"}
    shop.routes[PAGE] = (200, HTML | policy, shop.routes[PAGE][2])
    user = opened_on(visit, shop)
    for _ in range(2):
        user.sees("content policy")
        user.holds("")
        expect(user.page.locator(".rl-verdict, .rl-chart, .rl-step")).to_have_count(0)
        expect(user.page.get_by_text("is not defined")).to_have_count(0)
        user.reload()
    user.click("There is no file (404)")
    user.reads("can crawl /account/orders")
    user.click("Paste the file")
    user.sees("content policy")
    user.write("User-agent: *\nDisallow: /account")
    user.reads("/account/orders is blocked")
    user.sees("/late.png")


def test_a_status_and_an_oversized_file_arrive_as_they_are(visit, shop):
    user = visit()
    shop.routes["/robots.txt"] = (503, {}, "Back soon")
    outage = click_on(user, shop.url + PAGE, bookmarklet_of(user))
    outage.reads("status 503")

    shop.routes["/robots.txt"] = b"User-agent: *\n" + b"#" * SIZE_LIMIT + b"\nDisallow: /\n"
    large = click_on(user, shop.url + PAGE, bookmarklet_of(user))
    large.reads("can crawl /account/orders")
    large.sees("Bots stop after 500 KiB")
