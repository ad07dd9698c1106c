"""One list with URLs on several hosts gives the same figures wherever it is used."""

import csv

import pytest

import robotslib
from robotslib.analysis.audit import Audit
from robotslib.sources.lists.expectations import write_expectations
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
    assert "blocks 1 URL with 100 of 6,000 clicks" in report and str(totals) in report
    assert "Left out: 2 of" in report and "5,100" not in report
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
