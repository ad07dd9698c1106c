"""One list with URLs on several hosts gives the same figures wherever it is used."""

import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib.address_list import Urls
from robotslib.analysis.audit import Audit
from robotslib.cli import main
from robotslib.sources.lists.expectations import write_expectations
from robotslib.sources.lists.url_list import merged
from robotslib.views.report import client_report
from tests.analysis.written import findings_of
from tests.views.page import Page

OLD, NEW = (
    "User-agent: *\nDisallow: /cart/\n",
    "User-agent: *\nDisallow: /cart/\nDisallow: /shop/\n",
)
CLICKS = {
    "https://a.test/shop/a": 100,
    "https://a.test/news/a": 900,
    "https://b.test/shop/c": 5000,
    "https://b.test/shop/app.js": 0,
}
URLS, WEIGHTS = list(CLICKS), list(CLICKS.values())


@pytest.mark.parametrize(
    ("old_origin", "new_origin"),
    [("a.test", "a.test"), (None, "a.test"), ("a.test", None), ("a.test", "staging.a.test")],
)
def test_all_agree_on_which_urls_the_file_judges(old_origin, new_origin):
    old, new = robotslib.parse(OLD, old_origin), robotslib.parse(NEW, new_origin)
    matrix = new.matrix(["Googlebot"], URLS, compared_with=old)
    assert matrix.allowed("Googlebot") == [False, True, None, None]

    impacts = robotslib.diff(old, new, urls=URLS, weights=WEIGHTS).impacts
    assert [(each.urls, each.clicks) for each in impacts] == [(URLS[:1], 100)]
    assert impacts.unjudged == [2, 3]

    totals = Audit(matrix, WEIGHTS).totals("Googlebot")
    assert (totals.blocked, totals.allowed, totals.unjudged) == (1, 1, 2)
    assert totals.blocked_clicks == 100

    assert robotslib.lint(matrix.robots, URLS) == []
    assert findings_of("blocks-assets", robotslib.lint(matrix.robots, ["https://a.test/shop/a.js"]))

    rows = csv.DictReader(write_expectations(matrix).splitlines())
    assert [(row["url"], row["other site"], row["Googlebot"]) for row in rows] == [
        ("/shop/a", "", "blocked"),
        ("/news/a", "", "allowed"),
        ("/shop/c", "https://b.test", ""),
        ("/shop/app.js", "https://b.test", ""),
    ]

    report = Page(client_report(new, urls=URLS, weights=WEIGHTS, earlier=old)).text
    assert "1 URL with 100 clicks" in report and "against 2 URLs with 1,000 clicks" in report
    assert "Not tested: 2 of" in report and "5,100" not in report
    assert "Blocked" not in report.partition("https://b.test/shop/c")[2]


def test_css_that_a_cdns_own_file_blocks_is_a_warning_everywhere():
    site = robotslib.parse(OLD, "a.test")
    cdn = robotslib.parse("User-agent: *\nDisallow: /\n", "cdn.test")
    urls = ["https://a.test/", "https://cdn.test/main.css", "https://cdn.test/main.js"]
    assert robotslib.lint(site, urls) == []
    (finding,) = robotslib.lint(site, urls, others=[cdn]).serious
    assert (finding.code, finding.example) == ("blocks-assets", urls[1])
    assert "https://cdn.test" in finding.harm and not finding.lines and not finding.fix

    matrix = site.matrix(["Googlebot"], urls, [cdn])
    assert matrix.allowed("Googlebot") == [True, False, False]
    assert Audit(matrix).totals("Googlebot").blocked == 2
    assert "/main.css,https://cdn.test,blocked" in write_expectations(matrix)
    report = Page(client_report(site, urls=urls, others=[cdn])).text
    assert finding.harm in report and "in the file of https://cdn.test" in report


HOSTS = st.sampled_from(["", "https://a.test", "https://b.test"])
PATHS = st.sampled_from(["/", "/cart/x", "/cart/x#top", "/shop/a", "/shop/café", "/shop/caf%C3%A9"])
URL = st.builds(str.__add__, HOSTS, PATHS)
LISTS = st.dictionaries(URL, st.integers(0, 50), min_size=1, max_size=6)


def as_list(clicks):
    return robotslib.read_urls("URL\tClicks\n" + "".join(f"{u}\t{n}\n" for u, n in clicks.items()))


@given(st.sampled_from([None, "a.test"]), LISTS, st.lists(URL, max_size=3))
def test_every_result_counts_the_same_urls(origin, clicks, sitemap):
    robots, urls = robotslib.parse(NEW, origin), as_list(clicks)
    matrix = robots.matrix(["Googlebot"], urls, sitemap_urls=sitemap)
    totals = Audit(matrix).totals("Googlebot")
    expected = totals.blocked, totals.blocked_clicks

    blocking = robotslib.triage(robots, urls, sitemap).blocking
    assert (sum(len(e.rows) for e in blocking), sum(e.clicks for e in blocking)) == expected
    causes = robotslib.check(robots, {"/*": "allowed"}, urls=matrix.addresses).causes
    assert (sum(each.urls for each in causes), sum(each.clicks for each in causes)) == expected
    empty = robotslib.parse("User-agent: *", origin)
    impacts = robotslib.diff(empty, robots, "Googlebot", urls=matrix.addresses).impacts
    assert (sum(len(e.rows) for e in impacts), sum(e.clicks for e in impacts)) == expected
    report = Page(client_report(robots, urls=urls, sitemap_urls=sitemap)).text
    assert not matrix.judged_rows or f"Today{totals.blocked} " in report


@given(LISTS, LISTS)
def test_lists_merge_alike_in_either_order_and_never_to_less(first, second):
    def pages(*lists):
        urls = merged(map(as_list, lists), ["https://a.test"])
        names = [each.page.removeprefix("https://a.test") for each in urls]
        assert len(set(names)) == len(names)
        return dict(zip(names, urls.weights, strict=True))

    one, other, both = pages(first), pages(second), pages(first, second)
    assert both == pages(second, first)
    assert both == {page: max(one.get(page, 0), other.get(page, 0)) for page in one | other}


def test_the_host_is_the_one_with_most_clicks_whatever_the_order_of_the_lists(tmp_path, capsys):
    (tmp_path / "robots.txt").write_text(NEW)
    (tmp_path / "a.csv").write_text("URL,Clicks\nhttps://a.test/shop/a,9000\n")
    (tmp_path / "b.csv").write_text(
        "URL,Clicks\nhttps://a.test/shop/a,0\nhttps://b.test/1,1\nhttps://b.test/2,1\n"
    )
    for names in ("ab", "ba"):
        lists = [part for name in names for part in ("--urls", str(tmp_path / f"{name}.csv"))]
        assert main(["lint", str(tmp_path / "robots.txt"), *lists]) == 1
        assert "9,000 of 9,000 clicks" in capsys.readouterr().out


def test_a_path_and_its_url_are_one_row():
    urls = Urls.of(["https://a.test/admin/x"], [7]).joined_with(
        Urls.of(["/admin/x", "/new"]), ["https://a.test"], in_front=True
    )
    assert (urls.urls, urls.weights) == (["/new", "https://a.test/admin/x"], [0, 7])
