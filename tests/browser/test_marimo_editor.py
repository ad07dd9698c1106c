"""The explainer as a notebook, in `marimo edit`."""

import inspect
import shutil

import pytest
from playwright.sync_api import expect

from notebooks import explainer
from tests.browser.visitor import Visitor
from tests.serving import ROOT, script, served

pytestmark = pytest.mark.slow

OWN_CELLS = """@app.cell
def mine(robots, why):
    rows = [row for row in robots.lines]
    for row in rows:
        result = why.allowed
    mo.md(f"My cell counts {len(rows)} lines, and says {result}.")
    return


@app.cell
def witness(explainer):
    mo.md(f"The controls are number {id(explainer)}.")
    return


if __name__"""


@pytest.fixture
def user(browser, tmp_path):
    notebook = tmp_path / "explainer.py"
    source = (ROOT / "notebooks" / "explainer.py").read_text()
    notebook.write_text(source.replace("if __name__", OWN_CELLS))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    command = (
        script("marimo"),
        "edit",
        "--no-token",
        "--no-sandbox",
        "--skip-update-check",
        notebook,
    )
    with (
        served(*command, cwd=tmp_path, env={"XDG_CONFIG_HOME": str(tmp_path)}) as (url, _),
        browser.new_context(viewport={"width": 1366, "height": 768}) as context,
    ):
        visitor = Visitor(context.new_page(), url).go("")
        expect(visitor.page.get_by_text("My cell counts 17 lines")).to_be_attached()
        yield visitor


def test_the_first_screen_has_the_title_the_heatmap_and_the_editor(user):
    title = user.page.get_by_role("heading", name="Why is this URL blocked?").first
    for part in (title, user.tile(0, 0), user.tile(8, 19), user.editor()):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_the_arrow_keys_stay_on_the_heatmap_and_the_what_if_cell_changes_something(user):
    user.tile(2, 3).click()
    user.reads("Bingbot can crawl /blog/news")
    for arrow, answer in (("Down", "/cartoon-mugs"), ("Down", "/cart/"), ("Right", "YandexBot")):
        user.page.keyboard.press(f"Arrow{arrow}")
        user.reads(answer)
        expect(user.page.locator(".rl-keys")).to_be_focused()
    expect(user.page.locator("[data-cell-name=what_if]")).to_contain_text("now blocked")


def test_an_added_cell_follows_the_editor_and_running_all_loses_nothing(user):
    user.write("User-agent: *\nDisallow: /mine")
    user.names_the_file("Your pasted file")
    user.url_box.fill("/mine/page")
    user.reads("/mine/page")
    user.sees("My cell counts 2 lines, and says False")

    witness = user.page.locator("[data-cell-name=witness] [data-cell-role=output]")
    before = witness.inner_text()
    connection = user.page.locator("[data-cell-name=connection]")
    connection.hover()
    connection.get_by_test_id("run-button").first.click()
    expect(witness).not_to_contain_text(before)
    expect(witness).to_contain_text("The controls")
    user.holds("User-agent: *\nDisallow: /mine")
    user.append("\nAllow: /mine/page")
    user.sees("My cell counts 3 lines, and says True")
    expect(user.url_box).to_have_value("/mine/page")


def test_the_offers_stand_above_all_cells(user):
    user.click("Unblock…")
    dialog = user.page.locator("[role=dialog]:popover-open")
    expect(dialog).to_be_focused()
    buttons = dialog.get_by_role("button", name="Apply").all()
    assert len(buttons) > 1
    for button in buttons:
        button.click(trial=True)  # This fails if anything covers it.
    dialog.get_by_role("button", name="Close").click()
    expect(user.page.get_by_role("dialog")).to_have_count(0)


def test_the_bot_and_the_url_can_be_chosen_beside_the_editor(user):
    user.pick_bot("Bingbot")
    user.reads("Bingbot can crawl")
    user.fetch("/cartoon-mugs")
    user.reads("/cartoon-mugs is blocked for Bingbot")


@pytest.mark.parametrize(
    ("function", "old", "new", "result"),
    [
        ("rules_for", "[0], bot)", '[0], bot) + robots.rules_under("*", bot)', "the_group"),
        (
            "matches",
            "path):\n",
            "path):\n    pattern, path = pattern.lower(), path.lower()\n",
            "the_matching_rules",
        ),
        ("winner", "return max", "return rules[0] if rules else None\n    max", "the_winner"),
    ],
)
def test_a_suggested_change_shows_right_below_its_function(user, function, old, new, result):
    cell = user.page.locator(f"[data-cell-name='*{function}']")
    cell.evaluate("cell => cell.scrollIntoView({block: 'start'})")
    cell.locator(".cm-content").click()
    user.page.keyboard.press("Control+a")
    user.page.keyboard.insert_text(
        inspect.getsource(getattr(explainer, function)).partition("\n")[2].replace(old, new)
    )
    user.page.keyboard.press("Control+Enter")
    difference = user.page.locator(f"[data-cell-name={result}]").get_by_text(
        "Your function differs"
    )
    expect(difference.first).to_be_in_viewport()
