"""The explainer as a notebook: a program can run it, and a reader can change its cells."""

import csv
import io
import runpy

import marimo as mo
import pytest

import robotslib
from notebooks import explainer
from robotslib import Purpose
from robotslib.app import hosting, packing, transitions
from robotslib.app.explainer import Explainer
from tests.serving import ROOT
from tests.views.page import Page

OWN = robotslib.parse("User-agent: *\nDisallow: /blog")


@pytest.fixture
def app():
    return runpy.run_path(str(ROOT / "notebooks" / "explainer.py"))["app"]


def test_it_opens_on_the_example(app):
    _, values = app.run()
    assert (values["why"].bot.name, values["why"].winner.line) == ("Googlebot-Image", 8)
    assert values["matrix"].bots == values["bots"] == robotslib.DEFAULT_BOTS
    assert len(values["urls"]) == 9


def test_a_program_can_give_it_another_file(app):
    _, values = app.run(defs={"robots": OWN})
    assert (values["why"].allowed, values["why"].winner.line) == (False, 2)
    assert values["matrix"].allowed("GPTBot").count(False) == 2


def test_everyday_names_are_free_for_a_readers_own_cells():
    cells = [cell for cell in vars(explainer).values() if isinstance(cell, mo.Cell)]
    taken = {name for cell in cells for name in cell.defs}
    assert "why" in taken and not taken & {"row", "rows", "result", "url", "bot", "rule", "line"}


def test_the_moves_in_the_cells_are_the_librarys(tab):
    for bot in ("Googlebot", "Bingbot", "GPTBot"):
        for url in tab["matrix"].urls:
            tab.page.select(robotslib.find_bot(bot), url)
            assert tuple(tab["matching_rules"]) == tab["why"].matches
            assert tab["longest_rule"] == tab["why"].winner


def test_a_step_is_drawn_from_what_its_cell_gives(profile):
    shortest = profile.explainer()["why"].matches[-1]
    assert "a bot does not" in profile.explainer(matching_rules=[shortest]).text("the_winner")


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
    assert "the editor no longer decides" in tab.text("heatmap")
    assert tab.download("robots.txt") == OWN.content
    assert {row["rule"] for row in csv_of(tab)} == {"", "Disallow: /blog"}
    assert packing.unpack(tab.share().partition("#s=")[2]).draft.content == OWN.content
    assert "GPTBot, CCBot" not in Page(tab.download("Report").decode()).text
    assert [found.code for found in tab["get_results"]().review.findings] == [
        found.code for found in robotslib.lint(OWN)
    ]


def test_an_offer_on_such_a_file_has_lines_to_copy_and_no_apply(profile):
    tab = profile.explainer(robots=OWN).click("Allow this")
    assert not tab.offers("Apply")
    copies = [robotslib.parse(text) for text in tab.to_copy("following")]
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
    assert "GPTBot may not crawl /blog/a" in tab.text("answer")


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
