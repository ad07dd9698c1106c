"""The explainer as a notebook: a program can run it, and a reader can change its cells."""

import csv
import io
import runpy

import marimo as mo
import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from notebooks import explainer
from robotslib import Purpose
from robotslib.analysis.examples import sample_urls
from robotslib.app import hosting, packing, transitions
from robotslib.app.explainer import Explainer
from tests.files import ALL_PATHS, small_files
from tests.serving import ROOT
from tests.views.page import Page

OWN = robotslib.parse("User-agent: *\nDisallow: /blog")


@pytest.fixture
def app():
    return runpy.run_path(str(ROOT / "notebooks" / "explainer.py"))["app"]


def test_it_opens_on_the_example(app):
    _, values = app.run()
    assert (values["why"].bot.name, values["why"].winner.line) == ("Googlebot", 9)
    assert values["why"].allowed is False and values["why"].opponent
    assert values["matrix"].bots == values["bots"] == robotslib.DEFAULT_BOTS
    assert len(values["urls"]) == 9


def test_a_program_can_give_it_another_file(app):
    _, values = app.run(defs={"robots": OWN})
    assert (values["why"].allowed, values["why"].winner.line) == (False, 2)
    assert values["matrix"].allowed("GPTBot").count(False) == 3


def test_everyday_names_are_free_for_a_readers_own_cells():
    cells = [cell for cell in vars(explainer).values() if isinstance(cell, mo.Cell)]
    taken = {name for cell in cells for name in cell.defs}
    assert "why" in taken and not taken & {"row", "rows", "result", "url", "bot", "rule", "line"}


def test_the_readers_functions_agree_with_the_library_on_real_files(reference):
    for path in sorted(reference.glob("*/*.txt")):
        if path.parent.name in ("real", "recent", "current", "stock"):
            robots = robotslib.load(path)
            matrix = robots.matrix(robotslib.DEFAULT_BOTS, sample_urls(robots, 6))
            for bot in matrix.bots:
                mine = [explainer.my_verdict(bot, robots, url) == "allowed" for url in matrix.urls]
                assert mine == matrix.allowed(bot), (path.name, bot.name)


@given(small_files, st.sampled_from(ALL_PATHS), st.sampled_from(robotslib.DEFAULT_BOTS))
def test_the_readers_functions_agree_with_the_library_on_odd_files(robots, path, bot):
    rules = [
        rule for rule in explainer.rules_for(bot, robots) if explainer.matches(rule.pattern, path)
    ]
    assert set(rules) == set(robots.explain(bot, path).matches)
    assert explainer.winner(rules) == robots.explain(bot, path).winner


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        (
            "max(rules, key=lambda rule: (rule.length, rule.allow), default=None)",
            "rules[0] if rules else None",
        ),
        ("(pattern, path):", "(pattern, path):\n    pattern, path = pattern.lower(), path.lower()"),
        ("[0], bot)", '[0], bot) + robots.rules_under("*", bot)'),
    ],
    ids=["as written", "first match", "any case", "the star as well"],
)
def test_each_dare_shows_disputed_verdicts(tmp_path, old, new):
    source = (ROOT / "notebooks" / "explainer.py").read_text("utf-8")
    (tmp_path / "dared.py").write_text(source.replace(old, new), "utf-8")
    outputs, values = runpy.run_path(str(tmp_path / "dared.py"))["app"].run()
    results = " ".join(output.text for output in outputs if isinstance(output, mo.Html))
    assert results.count("Your function differs") == bool(old)
    assert results.count("Your function agrees") == 3 - bool(old)
    disputed = [each for each in values["disputes"] if each["yours"] != "the same"]
    assert len(values["disputes"]) == 180 and bool(disputed) == bool(old)


def test_each_step_displays_itself():
    why = OWN.explain("Googlebot", "/blog")
    for step in why.steps:
        assert Page(step._display_().text).text.startswith(f"{step.number} {step.title}")
        assert str(step) in str(why)
    assert OWN.with_status(503).explain("Googlebot", "/").step("Group") is None


def test_the_what_if_cell_changes_something_in_the_example(profile, monkeypatch):
    monkeypatch.setattr(hosting, "is_editing", lambda: True)
    monkeypatch.setattr(Explainer, "_last_edited", None)
    tab = profile.explainer()
    assert tab["draft"].matrix(tab["bots"], tab["urls"]).records() != tab["matrix"].records()
    assert "now blocked" in tab.text("what_if")


# One source for all that is shown


def csv_of(tab):
    return list(csv.DictReader(io.StringIO(tab.download("Matrix as CSV").decode("utf-8-sig"))))


def test_all_follows_a_file_that_the_cell_gives(profile):
    tab = profile.explainer(robots=OWN)
    assert "the editor no longer decides" in tab.text("answer")
    assert tab.download("robots.txt") == OWN.content
    assert {row["rule"] for row in csv_of(tab)} == {"", "Disallow: /blog"}
    assert packing.unpack(tab.share().partition("#s=")[2]).draft.content == OWN.content
    assert "GPTBot, CCBot" not in Page(tab.download("Report").decode()).text
    assert [found.code for found in tab["get_results"]().review.findings] == [
        found.code for found in robotslib.lint(OWN)
    ]


def test_an_offer_on_such_a_file_has_lines_to_copy_and_no_apply(profile):
    tab = profile.explainer(robots=OWN).click("Unblock…")
    assert not tab.offers("Apply")
    copies = [robotslib.parse(text) for text in tab.to_copy("answer")]
    assert copies and all(copy.allowed(tab["why"].bot, tab["why"].path) for copy in copies)
    assert not any("GPTBot" in copy.text for copy in copies)


def test_all_follows_other_urls_and_bots(profile):
    tab = profile.explainer(urls=["/cart", "/else"], bots=["Bingbot"])
    assert [row["verdict"] for row in csv_of(tab)] == ["blocked", "allowed"]
    assert (tab["why"].bot.name, tab["why"].path) == ("Bingbot", "/cart")
    assert tab.press("down")["why"].path == "/else"
    shared = packing.unpack(tab.share().partition("#s=")[2])
    assert (shared.urls.urls, list(map(str, shared.bots))) == (["/cart", "/else"], ["Bingbot"])


def test_all_follows_another_matrix_and_other_reasons(profile):
    tab = profile.explainer(matrix=OWN.matrix(["GPTBot"], ["/blog"]))
    assert tab["why"].allowed is False and len(csv_of(tab)) == 1
    tab = profile.explainer(why=OWN.explain("GPTBot", "/blog/a"))
    assert "/blog/a is blocked for GPTBot" in tab.text("answer")


def test_in_an_outage_with_no_urls_the_csv_and_the_verdict_are_of_the_heatmap(tab):
    tab.upload("User-agent: *\nDisallow: /a\nDisallow: /*.pdf$").click("503")
    rows, urls = csv_of(tab), tab["matrix"].urls
    assert [row["url"] for row in rows if row["bot"] == "Googlebot"] == urls
    assert tab["why"].address.text in urls and all("503" in row["reason"] for row in rows)


@pytest.mark.parametrize(
    "change",
    [
        lambda tab: tab.edit("User-agent: *\nDisallow: /other"),
        lambda tab: tab.upload("/x\n/y", "list.txt", "upload_list"),
        lambda tab: tab.page.work.apply(transitions.with_purpose, Purpose.SEARCH, False),
    ],
    ids=["an edit", "a new list", "a hidden purpose"],
)
def test_the_explained_cell_is_always_in_the_heatmap(tab, change):
    assert tab.upload(OWN.content)["why"].path.startswith("/blog")
    change(tab)
    assert tab["why"].bot in tab["matrix"].bots and tab["why"].address.text in tab["matrix"].urls
