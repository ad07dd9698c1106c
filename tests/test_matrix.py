import csv
import io

import pandas
import polars
import pytest

import robotslib
from tests.files import WORKED_EXAMPLE, for_all, lines


def test_records_and_csv_hold_group_line_and_rule():
    grid = robotslib.parse(WORKED_EXAMPLE).matrix(["Applebot"], ["/blog/", '=HYPERLINK("x")', "-1"])
    assert grid.records()[0] == {
        "url": "/blog/",
        "bot": "Applebot",
        "purpose": "search engine",
        "verdict": "blocked",
        "group": "Googlebot",
        "line": 6,
        "rule": "Disallow: /blog/",
        "length": 6,
        "reason": "",
        "conditions": "",
    }
    rows = list(csv.DictReader(io.StringIO(grid.to_csv())))
    assert [row["url"] for row in rows] == ["/blog/", '\'=HYPERLINK("x")', "'-1"]


def test_other_origins_are_judged_by_their_own_files():
    own, cdn = (
        robotslib.parse("", "a.test"),
        robotslib.parse("User-agent: *\nDisallow: /", "cdn.test"),
    )
    grid = own.matrix(["GPTBot"], [f"https://{host}.test/" for host in ("a", "cdn", "c")], [cdn])
    assert grid.allowed("GPTBot") == [True, False, None]
    assert None not in grid.records()[2].values()
    assert grid.uncovered_origins == ["https://c.test"]


def test_bots_with_the_same_rules_share_a_column():
    plain = WORKED_EXAMPLE.replace("/*?", "/?")
    grid = robotslib.parse(plain).matrix(robotslib.DEFAULT_BOTS, ["/"])
    assert len({id(grid.column(bot)) for bot in grid.bots}) == 2


def test_bots_with_a_copy_of_the_same_rules_are_alike():
    robots = lines("User-agent: A", "Disallow: /", "User-agent: B", "Disallow: /")
    assert [len(alike) for alike in robots.matrix(["A", "C", "B"], ["/"]).alike()] == [2, 1]


def test_bots_are_alike_until_a_url_tells_them_apart():
    robots = for_all("Allow: /a", "Disallow: /*a")
    bots = ["Googlebot", "YandexBot", "Amazonbot"]
    assert [len(alike) for alike in robots.matrix(bots, ["/", "/ba"]).alike()] == [3]
    assert [len(alike) for alike in robots.matrix(bots, ["/", "/a"]).alike()] == [2, 1]


@pytest.mark.parametrize(
    "column", [list, pandas.Series, lambda rows: pandas.Series(rows, dtype="string"), polars.Series]
)
def test_a_column_goes_straight_in_and_a_bad_row_gets_a_reason(column):
    rows = ["/cart/", None, "mailto:jo@a.test", "https://jo:s3cret@a.test/", "ftp://jo:s3cret@a/"]
    grid = for_all("Disallow: /cart").matrix(["GPTBot"], column(rows))
    assert grid.allowed("GPTBot") == [False, None, None, True, None]
    table = polars.DataFrame(grid.records())
    assert list(table["verdict"]) == [
        "blocked",
        "no verdict",
        "no verdict",
        "allowed",
        "no verdict",
    ]
    assert table["reason"][1] == "This row is empty."
    assert "not the URL of a web page" in table["reason"][2]
    assert "s3cret" not in grid.to_csv() + repr(grid.records())
    assert grid.uncovered_origins == []
    why = grid.robots.explain("GPTBot", grid.addresses[2])
    assert why.allowed is None
    assert str(why).startswith("– No verdict. “mailto:")


@pytest.mark.parametrize("table", [pandas.DataFrame, polars.DataFrame])
def test_a_whole_table_is_not_taken_for_a_list_of_its_column_names(table):
    with pytest.raises(robotslib.RobotsError, match="column of URLs"):
        for_all().matrix(["GPTBot"], table({"url": ["/a"]}))


def test_the_chart_is_an_altair_chart_of_the_urls():
    chart = for_all("Disallow: /cart").matrix(["GPTBot"], ["/cart", None]).chart()
    assert "/cart" in chart.properties(title="Mine").to_json()


def test_the_reason_names_the_status_where_that_decided():
    grid = for_all("Allow: /").with_status(503).matrix(["Googlebot", "YandexBot"], ["/a"])
    rows = list(csv.DictReader(io.StringIO(grid.to_csv())))
    assert [(row["verdict"], row["rule"]) for row in rows] == [("blocked", ""), ("allowed", "")]
    assert all("503" in row["reason"] for row in rows)
    assert for_all("Disallow: /b").matrix(["Googlebot"], ["/a"]).records()[0]["reason"] == ""
