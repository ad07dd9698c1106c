import csv
import io

import robotslib
from tests.files import WORKED_EXAMPLE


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


def test_bots_with_the_same_groups_share_a_column():
    grid = robotslib.parse(WORKED_EXAMPLE).matrix(robotslib.DEFAULT_BOTS, ["/"])
    assert len({id(grid.column(bot)) for bot in grid.bots}) == 2
