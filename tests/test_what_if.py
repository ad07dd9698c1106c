import robotslib
from notebooks import what_if
from tests.files import WORKED_EXAMPLE


def test_the_notebook_runs_on_any_file():
    _, names = what_if.app.run(defs={"live": robotslib.parse(WORKED_EXAMPLE)})
    assert not names["draft"].allowed("GPTBot", "/blog/")
    assert "marimo-vega" in names["matrix"]._display_().text


def test_the_recipes_answer_without_a_network():
    _, names = what_if.app.run()
    lost = names["impacts"][0]
    assert (lost.urls, lost.clicks) == (["/shoes?colour=red", "/shoes?colour=blue"], 2650)
    assert len({tuple(policy.values())[1:] for policy in names["policies"]}) == 5
