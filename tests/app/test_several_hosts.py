"""Each URL is judged by its own host's file or not at all, in every part of the page."""

import csv
import io

import pytest

from tests.views.page import Page

OPEN = "User-agent: *\nDisallow: /private/\n"
NO_ASSETS = "User-agent: *\nDisallow: /assets/\n"


@pytest.fixture
def a(tab, site):
    site.routes["/robots.txt"] = OPEN
    tab.fetch(site.url)
    return site


def load(tab, clicks):
    rows = "".join(f"{url},{number}\n" for url, number in clicks.items())
    return tab.upload(f"Page,Clicks\n{rows}", "Pages.csv", "upload_list")


def verdicts(tab):
    return tab["matrix"].allowed("Googlebot")


def test_a_comparison_with_an_uploaded_copy_takes_in_no_other_host(tab, a):
    load(tab, {f"{a.url}/shop/a": 100, f"{a.url}/news/a": 900, "https://b.test/shop/c": 5000})
    tab.append("Disallow: /shop/").click("Changes")
    for _ in range(2):
        (impact,) = tab["get_results"]().review.changed.impacts
        assert (impact.clicks, verdicts(tab)) == (100, [False, True, None])
        for text in (tab.text("open_tab"), Page(tab.download("Report").decode()).text):
            assert "100 clicks" in text.replace("100 of 1,000", "100") and "5,100" not in text
        tab.upload(OPEN, "copy.txt", "compare_upload")


def test_staging_judges_the_urls_of_the_live_site_that_it_is_compared_with(tab, a, other_site):
    live = other_site
    live.routes["/robots.txt"] = "User-agent: *\nDisallow:\n"
    load(tab, {f"{live.url}/private/a": 7, f"{live.url}/b": 3}).click("Same site")
    assert verdicts(tab) == [None, None]
    tab.page.compare_field.on_submit(live.url)
    assert verdicts(tab) == [False, True] and tab["why"].allowed is False
    assert not tab.offers("Fetch their own files")
    rows = csv.DictReader(io.StringIO(tab.download("Verdicts to expect").decode()))
    assert [row["Googlebot"] for row in rows] == ["blocked", "allowed"]
    assert tab["get_results"]().review.changed.impacts[0].clicks == 7


def test_verdicts_to_expect_say_which_urls_have_none(tab, a):
    tab.list_urls(f"{a.url}/x", "https://b.test/x").download("Verdicts to expect")
    assert "1 URL on https://b.test" in tab.notice.text


def test_resources_are_judged_by_their_own_hosts(tab, site, other_site):
    site.routes["/robots.txt"] = "User-agent: *\nDisallow: /a.css"
    site.routes["/"] = f'<link rel=stylesheet href=a.css><img src="{other_site.url}/b">'
    other_site.routes["/robots.txt"] = "User-agent: *\nDisallow: /b"
    tab.page.page_field.on_submit(site.url)
    assert verdicts(tab) == [True, False, False]


def test_css_and_scripts_that_a_cdn_blocks_are_a_problem(tab, a, other_site):
    cdn = f"{other_site.url}/assets"
    a.routes["/"] = f'<link rel=stylesheet href="{cdn}/a.css"><script src="{cdn}/a.js"></script>'
    other_site.routes["/robots.txt"] = NO_ASSETS
    tab.page.page_field.on_submit(f"{a.url}/")
    problems = tab.click("Problems").text("open_tab")
    assert "No errors and no warnings" not in problems and other_site.host in problems


def test_not_covered_becomes_an_answer_on_request(tab, a, other_site):
    tab.list_urls(f"{other_site.url}/cart")
    assert (tab["why"].allowed, other_site.requests) == (None, [])
    assert tab.click("Fetch their own files")["why"].allowed is True


def test_another_hosts_503_is_named_can_be_fetched_again_and_goes_with_its_list(tab, a, other_site):
    other_site.routes["/robots.txt"] = (503, {}, b"")
    load(tab, {f"{other_site.url}/x": 1}).click("Same site").click("Fetch their own files")
    assert verdicts(tab) == [False] and "status 503" in tab.text("inputs")
    assert verdicts(load(tab, {f"{other_site.url}/y": 1}).click("Remove")) == [None]
    tab.click("Fetch their own files")
    other_site.routes["/robots.txt"] = OPEN
    assert verdicts(tab.click("Fetch again")) == [True] and "status 503" not in tab.text("inputs")


def test_another_hosts_file_can_be_pasted(tab, a):
    tab.list_urls(f"{a.url}/assets/a.js", "https://cdn.test/assets/a.js")
    assert tab.click("Use it for https://cdn.test").notice.is_error
    assert verdicts(tab) == [True, None]
    tab.page.other_file._update(NO_ASSETS)
    assert verdicts(tab.click("Use it for https://cdn.test")) == [True, False]


def test_the_file_is_tried_on_another_site_only_when_no_url_is_its_own(tab, a):
    assert not tab.list_urls(f"{a.url}/", "https://b.test/private/").offers("Try this file on")
    tab.list_urls("https://b.test/private/").click("Try this file on https://b.test")
    assert verdicts(tab) == [False]
