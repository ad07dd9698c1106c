import csv
import io

import robotslib
from tests.files import WORKED_EXAMPLE, for_all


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


def test_bots_are_alike_until_a_url_tells_them_apart():
    robots = for_all("Allow: /a", "Disallow: /*a")
    bots = ["Googlebot", "YandexBot", "Amazonbot"]
    assert [len(alike) for alike in robots.matrix(bots, ["/", "/ba"]).alike()] == [3]
    assert [len(alike) for alike in robots.matrix(bots, ["/", "/a"]).alike()] == [2, 1]
