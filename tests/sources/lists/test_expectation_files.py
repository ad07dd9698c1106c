import pytest

import robotslib
from robotslib.analysis.expectations.checking import Checker
from robotslib.cli import main
from robotslib.sources.lists.expectations import (
    read_expectations,
    write_expectations,
    write_patterns,
)
from robotslib.sources.lists.typed_expectations import read_typed_expectations
from tests.files import for_all
from tests.serving import STORED_FILES
from tests.sources.lists.spreadsheets import workbook


def read(content):
    return [each for row in read_expectations(content) for each in row.expectations]


def facts(expectations):
    return [(each.pattern, each.bot.name, each.allowed) for each in expectations]


WRITTEN = write_expectations(
    for_all("Disallow: /a").matrix(["Googlebot"], ["https://a.test/a,b", "/c", "c"])
)


@pytest.mark.parametrize(
    "content",
    [
        WRITTEN.encode(),
        b'url,Googlebot\r\n"/a,b",blocked\r\n/c,allowed\r\n',
        "Launch checks\n\nNotes;GOOGLEBOT;URL\nx;Blocked;/a,b\n;;\ny;yes;/c".encode("utf-16"),
        b"url\tbot\texpected\n/a,b\tgooglebot\tdisallow\n/c\tGooglebot\tallow",
    ],
    ids=["ours", "commas", "with a title", "a bot a row"],
)
def test_a_table_of_urls(content):
    assert facts(read(content)) == [("/a,b", "Googlebot", False), ("/c", "Googlebot", True)]
    assert all(each.is_one_url for each in read(content))


@pytest.mark.parametrize("pattern", ["/cart/*", "?sort=", "*.pdf", "*", "/shoes/*?brand="])
@pytest.mark.parametrize(
    "table",
    [
        "pattern,Googlebot\n{},blocked\n/*.css,allowed",
        "Launch checks\n\nNotes;GOOGLEBOT;Pattern\nx;Blocked;{}\n;;\ny;yes;/*.css",
        "pattern\tbot\texpected\n{}\tgooglebot\tdisallow\n/*.css\tGooglebot\tallow",
        "url,pattern,Googlebot\n,{},blocked\n,/*.css,allowed",
    ],
    ids=["commas", "with a title", "a bot a row", "beside urls"],
)
def test_a_table_of_patterns(table, pattern):
    found = read(table.format(pattern).encode())
    assert facts(found) == [(pattern, "Googlebot", False), ("/*.css", "Googlebot", True)]
    assert not any(each.is_one_url for each in found)


def test_a_first_pattern_that_looks_like_no_url_is_not_taken_for_the_header():
    found = read(b"pattern,Googlebot\ncart*,blocked\n/a,allowed")
    assert facts(found) == [("cart*", "Googlebot", False), ("/a", "Googlebot", True)]


def test_urls_and_patterns_in_one_table_keep_their_order():
    found = read(b"url,pattern,GPTBot\n,?a=,no\n,?b=,no\n/cart/help,,yes\n,/cart/*,no")
    assert [(each.row, each.pattern, each.is_one_url) for each in found] == [
        (2, "?a=", False),
        (3, "?b=", False),
        (4, "/cart/help", True),
        (5, "/cart/*", False),
    ]


def test_patterns_in_a_spreadsheet():
    content = workbook({"A1": "pattern", "B1": "GPTBot", "A2": "?sort=", "B2": "blocked"})
    assert facts(read(content)) == [("?sort=", "GPTBot", False)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"url,Googlebot\n/a,maybe", "Line 2: “maybe”"),
        (b"url,Googlebot\n/a,b,blocked", "more cells"),
        (b'url,Googlebot\n"/a\n/b",blocked', "Line 2.* line break inside a cell"),
        (b"url,expected\n/a,blocked", "bots' names"),
        (b"/a,blocked\n/b,allowed", "needs a header"),
        (b"url,pattern,Googlebot\n/a,/a*,blocked", "Line 2.* both a URL and a pattern"),
    ],
)
def test_an_unclear_table_is_refused(content, cause):
    with pytest.raises(robotslib.RobotsError, match=cause):
        read(content)


@pytest.mark.parametrize(
    "rows", [b'/a,no,"one\ntwo"\n/b,no', b'"/a\n",no,\n"/b\n",no,', b"/a,no,why\n/b,no"]
)
def test_notes_on_several_lines_and_short_rows_are_read(rows):
    assert [each.pattern for each in read(b"url,Googlebot,note\n" + rows)] == ["/a", "/b"]


def test_a_first_row_without_a_leading_slash_is_not_lost():
    assert [each.pattern for each in read(b"url,Googlebot\ncart/,no\n/a,no")] == ["cart/", "/a"]


def test_a_real_star_is_written_so_that_it_is_no_pattern():
    robots = for_all("Disallow: /a", "Allow: /a/open")
    (expected,) = read(write_expectations(robots.matrix(["GPTBot"], ["/a/*"])).encode())
    assert expected.pattern == r"/a/\*"
    assert Checker(robots).outcome(expected).holds


def test_typed_rows_come_back_from_their_table():
    typed, faults = read_typed_expectations(
        "# the shop\n?sort= blocked\n/a,b/* allowed for GPTBot and CCBot\n\n/cart/*\n/* maybe"
    )
    assert facts(typed) == [
        ("?sort=", "Googlebot", False),
        ("/a,b/*", "GPTBot", True),
        ("/a,b/*", "CCBot", True),
    ]
    assert [fault.expected.row for fault in faults] == [5, 6]
    assert facts(read(write_patterns(typed).encode())) == facts(typed)


@pytest.mark.parametrize(("folder", "verdicts"), [("stored-1", 80), ("stored-2", 60)])
def test_what_earlier_versions_wrote_still_holds(folder, verdicts, capsys):
    files = [str(STORED_FILES / folder / name) for name in ("robots.txt", "expectations.csv")]
    assert main(["check", *files]) == 0
    assert f"{verdicts} of {verdicts} " in capsys.readouterr().out


@pytest.mark.parametrize("names", ["GPTBot CCBot", "GPTBot,CCBot", "for GPTBot and CCBot # AI"])
def test_typed_bots_are_told_apart_with_or_without_commas(names):
    rows, faults = read_typed_expectations(f"/* allowed {names}")
    assert ([row.bot.name for row in rows], faults) == (["GPTBot", "CCBot"], [])
