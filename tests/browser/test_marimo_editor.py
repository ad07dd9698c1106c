"""The explainer as a notebook, in `marimo edit`."""

import shutil

from playwright.sync_api import expect

from tests.browser.visitor import Visitor
from tests.serving import ROOT, script, served

OWN_CELL = """@app.cell
def mine(robots, why):
    mo.md(f"My cell counts {len(robots.lines)} lines, and says {why.allowed}.")
    return


if __name__"""


def test_an_added_cell_follows_the_editor_and_running_all_loses_nothing(browser, tmp_path):
    notebook = tmp_path / "explainer.py"
    notebook.write_text(
        (ROOT / "notebooks" / "explainer.py").read_text().replace("if __name__", OWN_CELL)
    )
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    command = (
        script("marimo"),
        "edit",
        "--no-token",
        "--no-sandbox",
        "--skip-update-check",
        notebook,
    )
    with served(*command, cwd=tmp_path, env={"XDG_CONFIG_HOME": str(tmp_path)}) as (url, _):
        user = Visitor(browser.new_page(viewport={"width": 1440, "height": 900}), url).go("")
        user.sees("A crawler reaches its verdict in three moves")
        user.sees("My cell counts 16 lines")
        user.write("User-agent: *\nDisallow: /mine")
        user.url_box.filter(visible=True).fill("/mine/page")
        user.sees("My cell counts 2 lines, and says False")
        user.sees("This edit blocks everything that starts with /products/ for GPTBot")
        run = user.page.locator("[data-cell-name=scenario]").get_by_test_id("run-button").first
        user.page.locator("[data-cell-name=scenario]").hover()
        run.click()
        user.page.wait_for_timeout(3000)
        user.append("\nAllow: /mine/page")
        user.sees("My cell counts 3 lines, and says True")
        expect(user.url_box.filter(visible=True)).to_have_value("/mine/page")
        user.page.close()
