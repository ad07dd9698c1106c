import polars
import pytest

import robotslib
from robotslib.analysis.audit import Audit, Show, breadcrumbs
from robotslib.common.wording import percent

URLS = ["/", "/blog/a", "/blog/2026/b", "/blog/2026/c?x=/y", "/cart/", "https://cdn.test/blog/z"]
OLD = robotslib.parse("User-agent: *\nDisallow: /cart/\n", "a.test")
NOW = OLD.add_rule("Disallow: /blog/2026/", "Googlebot").matrix(["Googlebot", "GPTBot"], URLS)
AUDIT = Audit(NOW, weights=[50, 19, 1, 30, 0, 0])
GOOGLEBOT, GPTBOT = NOW.bots
IMPACTS = robotslib.diff(OLD, NOW.robots, urls=URLS).impacts


@pytest.mark.parametrize(
    ("filters", "rows"),
    [
        ({"show": Show.BLOCKED}, [2, 3, 4]),
        ({"show": Show.BLOCKED, "bot": GPTBOT}, [4]),
        ({"show": Show.ALLOWED}, [0, 1]),
        ({"show": Show.ALLOWED, "bot": GPTBOT}, [0, 1, 2, 3]),
        ({"show": Show.CHANGED, "impacts": IMPACTS}, [2, 3]),
        ({"show": Show.CHANGED, "impacts": IMPACTS, "bot": GPTBOT}, []),
        ({"show": Show.DISPUTED, "bot": GPTBOT}, [2, 3]),
        ({"rule_line": 2}, [4]),
        ({"rule_line": 2, "bot": GOOGLEBOT}, []),
        ({"rule_line": 6, "search": "/c"}, [3]),
        ({"section": "?x="}, [3]),
        ({"section": "/blog/…?x="}, []),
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


def test_a_filter_picks_sections_and_leaves_their_percentages_alone():
    sections = AUDIT.sections(AUDIT.rows(Show.BLOCKED))
    assert [(s.name, s.covered, s.blocked[GOOGLEBOT]) for s in sections] == [
        ("/blog/", 3, 2),
        ("/cart/", 1, 1),
    ]


def test_rows_by_parameter_lead_to_their_urls_and_on_to_their_folders():
    urls = ["/a/?sort=1&size=2&sort=3", "/b/?size=1", "/b/?resize=1&print", "/b/", "mailto:a@b.c"]
    audit = Audit(robotslib.parse("User-agent: *\nDisallow: /*?size=").matrix([GPTBOT], urls))
    assert [(s.title, s.urls, s.blocked[GPTBOT]) for s in audit.parameters(audit.rows())] == [
        ("with size=", 2, 1),
        ("with sort=", 1, 0),
        ("with resize=", 1, 0),
        ("with print", 1, 0),
    ]
    assert audit.rows(section="?size=") == [0, 1]
    folders = audit.sections(audit.rows(), "?size=")
    assert [section.title for section in folders] == ["/a/ with size=", "/b/ with size="]
    assert audit.rows(section=folders[1].name) == [1]
    assert breadcrumbs(folders[1].name) == [("/b/", "/b/"), ("with size=", "/b/?size=")]
    assert sum(section.urls for section in audit.sections(audit.rows())) == 4


def test_totals_for_one_bot():
    assert str(AUDIT.totals(GOOGLEBOT)) == (
        "For Googlebot: 3 of 5 URLs (60%) blocked, with 31 of 100 clicks (31%); 2 allowed; "
        "1 more URL not tested."
    )
    assert str(Audit(NOW.part([0, 4])).totals("GPTBot")) == (
        "For GPTBot: 1 of 2 URLs (50%) blocked; 1 allowed."
    )


def test_a_share_is_never_rounded_to_none_or_all():
    assert list(map(percent, (0, 0.001, 0.999, 1))) == ["0%", "<1%", ">99%", "100%"]


def test_weights_may_be_a_column_and_must_fit_the_urls():
    assert Audit(NOW, weights=polars.Series([1, None, 2, 3, 4, 5])).totals(GPTBOT).clicks == 10
    with pytest.raises(robotslib.RobotsError, match="6 URLs and 2 weights"):
        Audit(NOW, weights=[1, 2])


@pytest.mark.parametrize("missing", [None, float("nan")])
def test_a_missing_weight_is_no_clicks_in_an_audit_as_in_a_diff(missing):
    urls, weights = ["/a", "/cart/"], [missing, 5]
    totals = Audit(OLD.matrix([GPTBOT], urls), weights=weights).totals(GPTBOT)
    assert (totals.blocked_clicks, totals.clicks) == (5, 5)
    (impact,) = robotslib.diff(robotslib.parse(""), OLD, urls=urls, weights=weights).impacts
    assert "5 of 5 clicks" in str(totals) and "5 of 5 clicks" in str(impact)


def test_changed_rows_take_a_bot_by_its_name():
    old, new = robotslib.parse(""), robotslib.parse("User-agent: *\nDisallow: /a")
    impacts = robotslib.diff(old, new, urls=["/b", "/a"]).impacts
    assert Audit(impacts.matrix).rows(Show.CHANGED, bot="Googlebot", impacts=impacts) == [1]
