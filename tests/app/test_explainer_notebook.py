"""The explainer as a program: with no browser, its inputs are the opening example."""

import runpy

import pytest

import robotslib
from tests.serving import ROOT


@pytest.fixture
def app():
    return runpy.run_path(str(ROOT / "notebooks" / "explainer.py"))["app"]


def test_it_opens_on_the_example(app):
    _, values = app.run()
    assert (values["why"].bot.name, values["why"].winner.line) == ("Googlebot-Image", 8)
    assert values["matrix"].bots == values["bots"] == robotslib.DEFAULT_BOTS
    assert len(values["urls"]) == 9


def test_the_matrix_and_the_reasons_follow_another_file(app):
    _, values = app.run(defs={"robots": robotslib.parse("User-agent: *\nDisallow: /blog")})
    assert (values["why"].allowed, values["why"].winner.line) == (False, 2)
    assert values["matrix"].allowed("GPTBot").count(False) == 2


def test_they_follow_other_urls_and_bots(app):
    _, values = app.run(defs={"urls": ["/cart", "/else"], "bots": ["Bingbot"]})
    assert [record["verdict"] for record in values["matrix"].records()] == ["blocked", "allowed"]


def test_they_follow_another_matrix_and_other_reasons(app):
    robots = robotslib.parse("User-agent: *\nDisallow: /")
    assert app.run(defs={"matrix": robots.matrix(["GPTBot"], ["/"])})[1]["why"].allowed is False
    why = robots.explain("GPTBot", "/a")
    assert app.run(defs={"why": why})[1]["shown"] is why
