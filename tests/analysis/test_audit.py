import pytest

import robotslib
from robotslib.analysis.audit import Audit, Show, percent

URLS = ["/", "/blog/a", "/blog/2026/b", "/blog/2026/c?x=/y", "/cart/", "https://cdn.test/blog/z"]
OLD = robotslib.parse("User-agent: *\nDisallow: /cart/\n", "a.test")
NOW = OLD.add_rule("Disallow: /blog/2026/", "Googlebot").matrix(["Googlebot", "GPTBot"], URLS)
AUDIT = Audit(NOW, NOW.under(OLD), [50, 19, 1, 30, 0, 0])
GOOGLEBOT = NOW.bots[0]


def test_an_impact_counts_urls_and_clicks_largest_first():
    (impact,) = AUDIT.impacts()
    assert str(impact) == "This edit blocks 2 URLs with 31% of your clicks for Googlebot."
    assert impact.rows == (3, 2)


@pytest.mark.parametrize(
    ("filters", "rows"),
    [
        ({"show": Show.BLOCKED}, [2, 3, 4]),
        ({"show": Show.CHANGED}, [2, 3]),
        ({"show": Show.DISPUTED}, [2, 3]),
        ({"search": "BLOG/a"}, [1]),
        ({"section": "/blog/"}, [1, 2, 3]),
        ({"section": "/blog/…"}, [1]),
        ({"section": "/…"}, [0]),
        ({"section": "https://cdn.test/"}, [5]),
    ],
)
def test_filters(filters, rows):
    assert list(AUDIT.rows(**filters)) == rows


def test_sections_drill_down():
    def summary(parent):
        sections = AUDIT.sections(AUDIT.rows(section=parent), parent)
        return [(s.name, s.urls, s.covered, s.blocked[GOOGLEBOT]) for s in sections]

    assert summary("") == [
        ("/blog/", 3, 3, 2),
        ("/…", 1, 1, 0),
        ("/cart/", 1, 1, 1),
        ("https://cdn.test/", 1, 0, 0),
    ]
    assert summary("/blog/") == [("/blog/2026/", 2, 2, 2), ("/blog/…", 1, 1, 0)]


def test_each_rule_has_its_urls_and_clicks():
    tallies = [(rule and rule.pattern, *rest) for rule, *rest in AUDIT.tallies(GOOGLEBOT)]
    assert tallies == [(None, 2, 69), ("/blog/2026/", 2, 31), ("/cart/", 1, 0)]


def test_a_share_is_never_rounded_to_none_or_all():
    assert list(map(percent, (0, 0.001, 0.999, 1))) == ["0%", "<1%", ">99%", "100%"]
