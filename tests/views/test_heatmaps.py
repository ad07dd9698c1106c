import csv
import io
import json

import altair as alt
import pytest

import robotslib
from robotslib import DEFAULT_BOTS, find_bot, ui
from robotslib.analysis.audit import Section
from robotslib.views import grids, heatmaps
from robotslib.views.html import Macros
from tests.files import WORKED_EXAMPLE, for_all
from tests.views.page import Page

EXAMPLE = robotslib.parse(WORKED_EXAMPLE)
URLS = ["/blog/", "/blog/guides/", "/cart/"]


def cells_of(chart):
    return list(csv.DictReader(io.StringIO(chart.data["values"])))


def labels_of(chart):
    expression = chart.to_dict(validate=True)["layer"][0]["encoding"]["y"]["axis"]["labelExpr"]
    labels, _ = json.JSONDecoder().raw_decode(expression)
    return [" ".join(lines) for lines in labels]


def click(grid, url, title):
    return heatmaps.picked(grid, {heatmaps.PICKS["bot"]: {"url": [url], "bot": [title]}})


@pytest.mark.parametrize(
    ("colouring", "keys"),
    [
        ("verdict", ["✕ blocked", "✓ allowed, no rule matched", "✓ allowed by a rule"]),
        (
            "deciding rule",
            [
                "line 6, Disallow: /blog/",
                "✓ allowed, no rule matched",
                "line 7, Allow: /blog/guides/",
            ],
        ),
        ("group", ["User-agent: Googlebot", "User-agent: *", "User-agent: Googlebot"]),
    ],
)
def test_the_heatmap_is_a_valid_chart_of_the_matrix(colouring, keys):
    matrix = EXAMPLE.matrix(["Googlebot", "Google-Extended"], URLS)
    grid = grids.verdict_grid(matrix, grids.Colouring(colouring))
    chart = heatmaps.chart(grid)
    cells = cells_of(chart)
    assert [cell["key"] for cell in cells[:3]] == keys and labels_of(chart) == URLS
    assert (cells[0]["note"], cells[0]["length"]) == ("line 6", "6")
    assert click(grid, cells[3]["url"], cells[3]["bot"]) == (matrix.bots[1], "/blog/guides/")
    assert heatmaps.picked(grid, {}) is None and click(grid, "/gone", "Googlebot") is None


def test_the_charts_data_has_the_matrixs_fields_and_is_encoded_by_them():
    matrix = EXAMPLE.matrix(["Googlebot", "GPTBot"], [*URLS, '/a,b"c'])
    chart, fields = matrix.chart(), ("url", "bot", "purpose", "verdict", "rule", "length")
    assert [[cell[field] for field in fields] for cell in cells_of(chart)] == [
        [str(record[field]) for field in fields] for record in matrix.records()
    ]
    spec = chart.to_dict(validate=True)
    encoding = spec["layer"][0]["encoding"]
    assert [encoding[channel]["field"] for channel in ("x", "y", "color")] == [
        "bot",
        "url",
        "verdict",
    ]
    assert spec["data"]["format"]["parse"] == {"length": "number"}


def test_an_altair_user_can_filter_the_chart_and_add_a_layer():
    matrix = EXAMPLE.matrix(["Googlebot", "GPTBot"], URLS)
    plain = matrix.chart().to_dict()
    filtered = matrix.chart().transform_filter(alt.datum.verdict == "blocked").to_dict()
    assert "datum.verdict" in filtered["transform"][0]["filter"]
    lengths = alt.Chart().mark_text().encode(x="bot:N", y="url:N", text="length:Q")
    layered = (matrix.chart() + lengths).to_dict()
    assert layered["layer"][-1]["encoding"]["text"]["field"] == "length"
    assert (layered["data"], layered["params"]) == (plain["data"], plain["params"])
    assert matrix.chart().to_dict() == plain


def test_a_clicked_cell_is_a_bot_and_a_url_of_the_matrix():
    matrix = EXAMPLE.matrix(DEFAULT_BOTS, URLS)
    (selection,) = (each for each in matrix.chart().to_dict()["params"] if "select" in each)
    for cell in cells_of(matrix.chart())[::7]:
        clicked = {field: [cell[field]] for field in selection["select"]["fields"]}
        picked = heatmaps.clicked_cell(matrix, {selection["name"]: clicked})
        assert picked == (find_bot(cell["bot"]), cell["url"])
    assert heatmaps.clicked_cell(matrix, {}) is None


def test_bots_with_the_same_rules_share_a_column_that_shows_the_deciding_rule():
    grid = grids.verdict_grid(EXAMPLE.matrix(DEFAULT_BOTS, URLS), folded=True)
    assert [len(column.bots) for column in grid.columns] == [4, 16]
    assert grid.columns[0].title.startswith("Googlebot")
    assert grid.columns[1].tiles[2].caption == "✕ Disallow: /cart/ · line 2"
    assert click(grid, "/blog/", grid.columns[1].title) == (find_bot("Bingbot"), "/blog/")


def test_a_selected_bot_stands_for_its_column():
    gpt = find_bot("GPTBot")
    grid = grids.verdict_grid(EXAMPLE.matrix(DEFAULT_BOTS, URLS), folded=True)
    grid = grid._replace(selected=(gpt, "/cart/"))
    chart = heatmaps.chart(grid)
    assert [(cell["url"], cell["bot"]) for cell in cells_of(chart) if cell["edge"]] == [
        ("/cart/", grid.columns[1].title)
    ]
    assert click(grid, "/blog/", grid.columns[1].title) == (gpt, "/blog/")
    assert grid.neighbour(gpt, 2, 3, "left") == (DEFAULT_BOTS[0], 2)


def test_the_same_rule_on_several_lines_is_one_column_that_names_no_line():
    training = [bot for bot in DEFAULT_BOTS if bot.purpose is robotslib.Purpose.TRAINING]
    robots = robotslib.parse("".join(f"User-agent: {bot}\nDisallow: /\n" for bot in training))
    grid = grids.verdict_grid(robots.matrix(DEFAULT_BOTS, ["/"]), folded=True)
    assert [(len(column.bots), column.tiles[0].caption) for column in grid.columns] == [
        (12, "✓ no rule matches"),
        (8, "✕ Disallow: /"),
    ]


def test_a_bot_that_counts_differently_is_not_folded_away():
    matrix = for_all("Disallow: /*", "Allow: /").matrix(DEFAULT_BOTS, ["/"])
    grid = grids.verdict_grid(matrix, folded=True)
    assert [len(column.bots) for column in grid.columns] == [19, 1]
    assert grid.columns[1].title == "YandexBot"


def test_changes_and_sections_fold_too():
    before, after = (
        r.matrix(DEFAULT_BOTS, ["/a", "/b"]) for r in (for_all(), for_all("Disallow: /a"))
    )
    (column,) = grids.change_grid(before, after, folded=True).columns
    assert (column.title, [tile.glyph for tile in column.tiles]) == ("All 20 bots", ["✕", ""])
    section = Section("/a/", 4, 4, dict.fromkeys(DEFAULT_BOTS, 1))
    (column,) = grids.section_grid([section], DEFAULT_BOTS, after.alike()).columns
    assert column.tiles[0].caption == "25% blocked: 1 of 4 URLs"


def test_marked_rows_have_a_sign():
    grid = grids.verdict_grid(EXAMPLE.matrix(DEFAULT_BOTS, URLS))
    assert not grid.marked_rows
    chart = heatmaps.chart(grid._replace(marked_rows=frozenset({1})))
    assert labels_of(chart) == ["/blog/", "▶ /blog/guides/", "/cart/"]


def test_urls_are_whole_and_a_row_without_an_address_says_why():
    url = "/search?" + "&".join(f"filter{n}=value" for n in range(9))
    grid = grids.verdict_grid(EXAMPLE.matrix(DEFAULT_BOTS, [url, "mailto:a@b.c"]), folded=True)
    assert url in Page(Macros("views/templates/results.html").grid_table(grid)).text
    assert "is not the URL of a web page" in grid.columns[0].tiles[1].caption


@pytest.mark.parametrize(
    ("bots", "urls"), [([], ["/"]), (["GPTBot"], []), (robotslib.CATALOGUE, ["/"])]
)
@pytest.mark.parametrize("folded", [False, True])
def test_any_matrix_makes_a_valid_chart(bots, urls, folded):
    chart = heatmaps.chart(grids.verdict_grid(EXAMPLE.matrix(bots, urls), folded=folded))
    assert labels_of(chart) == urls


def test_charts_can_be_layered_and_put_side_by_side():
    one, other = (EXAMPLE.matrix([bot], URLS).chart() for bot in ("Googlebot", "GPTBot"))
    lengths = alt.Chart().mark_text().encode(x="bot:N", y="url:N", text="length:Q")
    assert len((one | other).to_dict(validate=True)["hconcat"]) == 2
    assert len((one & other).to_dict(validate=True)["vconcat"]) == 2
    assert len(alt.layer(one, lengths).to_dict(validate=True)["layer"]) == 2


def test_a_url_can_not_end_the_script_that_a_chart_is_saved_in():
    url = "/a</script><!--<script>alert(1)"
    matrix = for_all(f"Disallow: {url}").matrix(["GPTBot"], [url])
    plain = for_all().matrix(["GPTBot"], ["/"]).chart().to_html()
    for markup in ("</script", "<script", "<!--"):
        assert matrix.chart().to_html().count(markup) == plain.count(markup)
    (square,) = cells_of(matrix.chart())
    assert click(grids.verdict_grid(matrix), square["url"], "GPTBot")[1] == url


def test_on_a_phone_all_twenty_bots_fit_beside_each_other():
    grid = grids.verdict_grid(EXAMPLE.matrix(DEFAULT_BOTS, URLS))._replace(is_narrow=True)
    spec = heatmaps.chart(grid).to_dict(validate=True)
    assert spec["width"]["step"] * len(spec["layer"][0]["encoding"]["x"]["scale"]["domain"]) <= 360


def test_a_heatmap_starts_on_the_selected_square_also_in_a_changed_chart():
    matrix = EXAMPLE.matrix(DEFAULT_BOTS, URLS)
    assert ui.heatmap(matrix).value == matrix.explain("Googlebot", URLS[0])
    earlier = for_all().explain("GPTBot", "/cart/")
    for chart in (None, matrix.chart().transform_filter(alt.datum.verdict == "blocked")):
        heatmap = ui.heatmap(matrix, selected=earlier, chart=chart)
        assert heatmap.value == matrix.explain("GPTBot", "/cart/")
        assert [(each["url"], each["bot"]) for each in cells_of(heatmap) if each["edge"]] == [
            ("/cart/", "GPTBot")
        ]


def test_a_long_heatmap_says_how_many_urls_it_shows():
    heatmap = ui.heatmap(EXAMPLE.matrix(["GPTBot"], [f"/{number}" for number in range(70)]))
    assert (len(cells_of(heatmap)), heatmap.title["text"]) == (50, ["The first 50 of 70 URLs."])


def test_a_control_says_that_it_does_not_work_in_an_array_or_a_form():
    matrix = robotslib.parse("").matrix("Googlebot", ["/"])
    for control in (robotslib.ui.editor(), robotslib.ui.heatmap(matrix)):
        with pytest.raises(robotslib.RobotsError, match="own variable"):
            control.form()
