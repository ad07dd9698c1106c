import runpy
from types import SimpleNamespace

import pytest

import robotslib
from notebooks import what_if
from tests.files import WORKED_EXAMPLE
from tests.serving import STORED_FILES


@pytest.mark.parametrize(
    "text", [WORKED_EXAMPLE, "# Ours\nUser-agent: *\nDisallow: /mine/\n", ""], ids=range(3)
)
def test_the_edits_and_the_urls_suit_any_file(text):
    live = robotslib.parse(text)
    _, names = what_if.app.run(defs={"live": live})
    draft, matrix = names["draft"], names["matrix"]
    assert not draft.allowed("GPTBot", "/blog/")
    assert {line.raw for line in live.lines} <= {line.raw for line in draft.lines}
    assert "marimo-vega" in matrix._display_().text
    assert names["impacts"] and not any("mugs" in url for url in matrix.urls)
    assert "/mine/" not in text or any(url.startswith("/mine/") for url in matrix.urls)


def test_the_recipes_answer_without_a_network_and_take_the_clicks_from_an_export():
    table = b"Page,Clicks\n/,5200\n/shoes?colour=red,1900\n/shoes?colour=blue,750\n"
    export = SimpleNamespace(value=True, contents=lambda: table)
    _, names = what_if.app.run(defs={"export": export})
    lost = names["impacts"][0]
    assert (lost.urls, lost.clicks) == (["/shoes?colour=red", "/shoes?colour=blue"], 2650)
    assert names["comparison"].alike[0] == ["live", "live, with a comment"]


def test_the_flipped_urls_come_first_and_the_bars_count_the_whole_list():
    pages = [f"/page-{number}" for number in range(40)] + ["/a?colour=red", "/b?colour=red"]
    export = SimpleNamespace(value=True, contents=lambda: "\n".join(pages).encode())
    _, names = what_if.app.run(defs={"export": export})
    assert names["shown"][:2] == pages[-2:] and len(names["shown"]) == 15
    assert names["blocked"][0] == {"bot": "Googlebot", "blocked URLs": 2}


def test_a_users_copy_of_the_last_notebook_runs():
    outputs, names = runpy.run_path(str(STORED_FILES / "stored-3" / "what_if.py"))["app"].run()
    assert names["impacts"] and len(names["policies"]) == 5
    assert all(shown._display_().text for shown in outputs if hasattr(shown, "_display_"))


def test_the_recipe_on_expectations_has_a_tick_and_a_cross():
    _, names = what_if.app.run()
    outcomes, _ = what_if.the_expectations.run(draft=names["draft"])
    assert {outcome.holds for outcome in outcomes} == {True, False}
    assert robotslib.check(names["rules"].after, names["expected"]).holds


def test_a_users_copy_of_the_earlier_notebook_runs():
    outputs, names = runpy.run_path(str(STORED_FILES / "stored-2" / "what_if.py"))["app"].run()
    lost = names["impacts"][0]
    assert (lost.urls, lost.clicks) == (["/shoes?colour=red", "/shoes?colour=blue"], 2650)
    assert (names["bot"], names["url"]) == ("Googlebot", "/products/mugs?sort=price")
    assert len({tuple(policy.values())[1:] for policy in names["policies"]}) == 5
    assert all(shown._display_().text for shown in outputs if hasattr(shown, "_display_"))
