"""`robotslib.ui` in somebody's own notebook."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import Visitor
from tests.serving import ROOT, script, served

pytestmark = pytest.mark.slow

FURTHER_CELLS = """@app.cell
def _(ui):
    second = ui.editor("User-agent: *\\nDisallow: /", label="second")
    second
    return (second,)


@app.cell
def _(editor, second, ui):
    import robotslib

    found = robotslib.compare({"first": editor.value, "second": second.value}, urls=["/", "/cart"])
    files = ui.heatmap(found, selected=second.marked)
    files
    return files, found


@app.cell
def _(files, second):
    second.mark(files.value)
    files.value
    return


@app.cell
def _(editor, found):
    _urls = ["/a</script>", "/cart"]
    _one, _other = (editor.value.matrix(bot, _urls).chart() for bot in ("GPTBot", "Bingbot"))
    (_one | _other) & found.chart()
    return


if __name__"""


@pytest.fixture
def notebook(tmp_path):
    path = tmp_path / "own.py"
    source = (ROOT / "tests" / "three_cells.py").read_text()
    path.write_text(source.replace("if __name__", FURTHER_CELLS))
    with served(script("marimo"), "run", path, cwd=tmp_path) as (url, _):
        yield url


def squares(user, chart):
    charts = user.page.locator("svg.marks")
    return charts.nth(chart).locator(".mark-rect.role-mark path")


def outlined(user, chart):
    strokes = "all => all.flatMap((each, at) => each.getAttribute('stroke') ? [at] : [])"
    return squares(user, chart).evaluate_all(strokes)


def test_two_editors_and_a_comparison_for_two_visitors(browser, notebook):
    with browser.new_context(viewport={"width": 1200, "height": 3000}) as context:
        user, other = (Visitor(context.new_page(), notebook) for _ in range(2))
        for each in (user, other):
            each.page.goto(notebook)
            each.reads("Googlebot can crawl the home page")
        user.page.bring_to_front()
        squares(user, 0).nth(20 + 3).click(force=True)
        user.reads("/cartoons is blocked for Bingbot")
        expect(user.mark(2)).to_contain_text("wins")
        assert outlined(user, 0) == [23]

        user.append("\nAllow: /cartoon", delay=20)
        user.reads("Bingbot can crawl /cartoons")
        expect(user.mark(4)).to_contain_text("wins, length 8")
        user.page.wait_for_timeout(500)
        assert outlined(user, 0) == [23]

        second = user.page.locator(".rl-verdict").nth(1)
        squares(user, 1).nth(1).click(force=True)
        expect(second).to_contain_text("home page (/) is blocked for Googlebot")
        user.append("cart", "second", delay=20)
        expect(second).to_contain_text("Googlebot can crawl the home page")
        expect(user.page.locator("[data-editor=second] [data-row='1']")).to_contain_text("chosen")
        expect(user.page.locator("canvas.marks")).to_be_visible()  # The charts side by side.

        other.reads("Googlebot can crawl the home page")
        other.holds("User-agent: *\nDisallow: /cart\nAllow: /cart/help")
        assert user.troubles == other.troubles == []


SIDE_BY_SIDE = """import marimo

app = marimo.App()


@app.cell
def _():
    import marimo as mo
    import robotslib
    from robotslib import ui

    old, new = ui.editor("User-agent: *", "old"), ui.editor("User-agent: *", "new")
    mo.vstack([mo.hstack([old, new]), robotslib.parse("").matrix("GPTBot", ["/a"]).chart()])
"""


def test_editors_have_room_in_a_row_and_a_chart_takes_the_dark_themes_colours(browser, tmp_path):
    (tmp_path / "own.py").write_text(SIDE_BY_SIDE)
    (tmp_path / "pyproject.toml").write_text('[tool.marimo.display]\ntheme = "dark"')
    with (
        served(script("marimo"), "run", "own.py", cwd=tmp_path) as (url, _),
        browser.new_context(viewport={"width": 1200, "height": 900}) as context,
    ):
        user = Visitor(context.new_page(), url)
        user.page.goto(url)
        for name in ("old", "new"):
            user.holds("User-agent: *", name)
            assert user.editor(name).bounding_box()["width"] > 250
        canvas = user.page.locator("canvas.marks")
        expect(canvas).to_be_visible()
        user.page.wait_for_timeout(500)
        has_black = """canvas => {
            const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            return data.some((red, at) => at % 4 == 0 && data[at + 3] > 200
                && red + data[at + 1] + data[at + 2] < 30);
        }"""
        assert not canvas.evaluate(has_black)
