import csv
import io
import json
import re
from html import unescape

import pytest

import robotslib
from robotslib import DEFAULT_BOTS, find_bot
from robotslib.analysis.audit import Section, Tally
from robotslib.views import grids, heatmaps, tables
from robotslib.views.overview import overview
from tests.files import WORKED_EXAMPLE, for_all

EXAMPLE = robotslib.parse(WORKED_EXAMPLE)
URLS = ["/blog/", "/blog/guides/", "/cart/"]


def cells_of(chart):
    return list(csv.DictReader(io.StringIO(chart.data["values"])))


def texts_of(chart):
    return {each["name"]: each.get("value") for each in chart.to_dict(validate=True)["params"]}


def links_in(html):
    return [json.loads(unescape(link)) for link in re.findall('data-link="(.*?)"', html)]


def click(grid, row, column):
    return heatmaps.picked(grid, {"row": [str(row)], "column": [str(column)]})


@pytest.mark.parametrize(
    ("colouring", "keys"),
    [
        ("verdict", ["✕ blocked", "✓ allowed, no rule matched", "✓ allowed by a rule"]),
        (
            "deciding rule",
            ["line 6, Disallow: /blog/", "no rule matched", "line 7, Allow: /blog/guides/"],
        ),
        ("group", ["User-agent: Googlebot", "User-agent: *", "User-agent: Googlebot"]),
    ],
)
def test_the_heatmap_is_a_valid_chart_of_the_matrix(colouring, keys):
    matrix = EXAMPLE.matrix(["Googlebot", "Google-Extended"], URLS)
    grid = grids.verdict_grid(matrix, grids.Colouring(colouring))
    chart = heatmaps.chart(grid)
    cells, texts = cells_of(chart), texts_of(chart)
    assert [cell["key"] for cell in cells[:3]] == keys
    facts = texts["tiles"][int(cells[0]["tile"])]["facts"]
    assert [facts[fact] for fact in ("Group", "Line", "Length")] == ["Googlebot", 6, 6]
    assert click(grid, cells[3]["row"], cells[3]["column"]) == (matrix.bots[1], "/blog/guides/")
    assert heatmaps.picked(grid, {}) is None and click(grid, 9, 0) is None


def test_bots_with_the_same_rules_share_a_column_that_shows_the_deciding_rule():
    grid = grids.verdict_grid(EXAMPLE.matrix(DEFAULT_BOTS, URLS), folded=True)
    assert [column.title for column in grid.columns] == [
        "Googlebot and 3 more",
        "The other 16 bots",
    ]
    assert grid.columns[1].tiles[2].caption == "✕ Disallow: /cart/ · line 2"
    assert click(grid, 0, 1) == (find_bot("Bingbot"), "/blog/")


def test_a_selected_bot_stands_for_its_column():
    gpt = find_bot("GPTBot")
    grid = grids.verdict_grid(EXAMPLE.matrix(DEFAULT_BOTS, URLS), folded=True)
    grid = grid._replace(selected=(gpt, "/cart/"))
    chart = heatmaps.chart(grid)
    assert texts_of(chart)["headings"][1] == "The other 16 bots (GPTBot selected)"
    assert [(cell["row"], cell["column"]) for cell in cells_of(chart) if cell["edge"]] == [
        ("2", "1")
    ]
    assert click(grid, 0, 1) == (gpt, "/blog/")
    assert grids.neighbour(grid.bots, gpt, 2, 3, "left") == (DEFAULT_BOTS[0], 2)


def test_the_same_rule_on_several_lines_is_one_column_that_names_no_line():
    training = [bot for bot in DEFAULT_BOTS if bot.purpose is robotslib.Purpose.TRAINING]
    robots = robotslib.parse("".join(f"User-agent: {bot}\nDisallow: /\n" for bot in training))
    grid = grids.verdict_grid(robots.matrix(DEFAULT_BOTS, ["/"]), folded=True)
    assert [(column.title, column.tiles[0].caption) for column in grid.columns] == [
        ("Googlebot and 11 more", "✓ no rule matches"),
        ("All 8 model training bots", "✕ Disallow: /"),
    ]
    assert grid.marking(4).marked_rows == {0}


def test_a_bot_that_counts_differently_is_not_folded_away():
    matrix = for_all("Disallow: /*", "Allow: /").matrix(DEFAULT_BOTS, ["/"])
    grid = grids.verdict_grid(matrix, folded=True)
    assert [column.title for column in grid.columns] == ["Googlebot and 18 more", "YandexBot"]


def test_changes_and_sections_fold_too():
    before, after = (
        r.matrix(DEFAULT_BOTS, ["/a", "/b"]) for r in (for_all(), for_all("Disallow: /a"))
    )
    (column,) = grids.change_grid(before, after, folded=True).columns
    assert (column.title, [tile.glyph for tile in column.tiles]) == ("All 20 bots", ["✕", ""])
    section = Section("/a/", 4, 4, dict.fromkeys(DEFAULT_BOTS, 1))
    (column,) = grids.section_grid([section], DEFAULT_BOTS, after.alike()).columns
    assert column.tiles[0].caption == "25% blocked: 1 of 4 URLs"


def test_the_rows_that_a_line_decides_are_marked():
    grid = grids.verdict_grid(EXAMPLE.matrix(DEFAULT_BOTS, URLS)).marking(7)
    assert texts_of(heatmaps.chart(grid))["labels"] == ["/blog/", "▶ /blog/guides/", "/cart/"]
    assert not grid.marking(None).marked_rows


def test_urls_are_whole_and_a_row_without_an_address_says_why():
    url = "/search?" + "&".join(f"filter{n}=value" for n in range(9))
    grid = grids.verdict_grid(EXAMPLE.matrix(DEFAULT_BOTS, [url, "mailto:a@b.c"]), folded=True)
    assert url in unescape(tables.grid_table(grid))
    assert "is not a web address" in grid.columns[0].tiles[1].caption


@pytest.mark.parametrize(
    ("bots", "urls"), [([], ["/"]), (["GPTBot"], []), (robotslib.CATALOGUE, ["/"])]
)
@pytest.mark.parametrize("folded", [False, True])
def test_any_matrix_makes_a_valid_chart(bots, urls, folded):
    chart = heatmaps.chart(grids.verdict_grid(EXAMPLE.matrix(bots, urls), folded=folded))
    assert texts_of(chart)["labels"] == urls


def test_each_rule_of_the_tallies_leads_to_its_urls():
    rule = EXAMPLE.groups[0].rules[0]
    html = tables.tallies([Tally(rule, 3, 0), Tally(None, 2, 0)], weighted=False)
    assert links_in(html) == [{"rule_line": 2}]


def test_the_catalogue_says_who_honours_crawl_delay():
    assert "It reportedly honours Crawl-delay." in tables.catalogue([find_bot("Bingbot")])


def test_a_family_unfolds_to_its_lines_and_leads_to_an_example():
    found = robotslib.overview(for_all("Disallow: /*?x=", "Disallow: /*&x="))
    html = overview(found)
    assert "<details>" in html and 'data-line="3"' in html
    (link,) = links_in(html)
    assert not found.robots.allowed(link["bot"], link["url"])
    assert "<details>" not in overview(found, unfolds=False)


@pytest.mark.parametrize("folded", [False, True])
def test_the_finished_chart_is_the_altair_chart(folded):
    grid = grids.verdict_grid(EXAMPLE.matrix(DEFAULT_BOTS, URLS), folded=folded)
    finished, whole = heatmaps.FinishedChart(grid).to_dict(), heatmaps.chart(grid).to_dict()
    cells = whole["datasets"].pop(whole["data"].pop("name"))
    whole["data"]["values"] = cells
    assert {"datasets": {}} | finished == whole
