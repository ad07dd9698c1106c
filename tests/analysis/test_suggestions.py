import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from tests.files import ALL_PATHS, SOME_BOTS, for_all, small_files


@given(small_files, st.sampled_from(SOME_BOTS), st.sampled_from(ALL_PATHS[:85]))
def test_there_is_always_a_suggestion_and_each_flips_the_verdict(robots, bot, path):
    why = robots.explain(bot, path)
    assert {fix.apply(robots).allowed(bot, path) for fix in robotslib.suggest(why)} == {
        not why.allowed
    }


@pytest.mark.parametrize(
    ("rules", "path", "mended"),
    [
        (
            ["Disallow: /cart"],
            "/cartoons",
            ["Disallow: /cart/", "Disallow: /cart$", "Disallow: /cart?"],
        ),
        (["Disallow: /Cart/ # x"], "/cart/a", ["Disallow: /Cart/ # x", "Disallow: /cart/"]),
        (["Disallow: /cart/"], "/cart", ["Disallow: /cart/", "Disallow: /cart$"]),
        (["Disallow: /*.pdf$"], "/a.pdf?v=1", ["Disallow: /*.pdf$", "Disallow: /*.pdf?"]),
        (["Disallow: /old", "Disallow: /b"], "/old", ["Disallow: /b"]),
    ],
)
def test_mending_a_rule_comes_first(rules, path, mended):
    robots = for_all(*rules)
    assert robotslib.suggest(robots.explain("GPTBot", path))[0].apply(robots) == for_all(*mended)


def test_a_group_of_its_own_carries_the_inherited_rules():
    robots = for_all("Disallow: /a/", "Disallow: /b/")
    first = robotslib.suggest(robots.explain("GPTBot", "/a/1"))[0]
    changes = robotslib.diff(robots, first.apply(robots)).changes
    assert [(change.bot.name, change.example) for change in changes] == [("GPTBot", "/a/1")]


def test_no_edit_is_suggested_against_a_status():
    assert robotslib.suggest(for_all().with_status(503).explain("GPTBot", "/")) == []


def test_widening_a_rule_never_takes_in_the_whole_site():
    why = for_all("Disallow: /*/").explain("*", "/page")
    assert all(fix.after.allowed("*", "/") for fix in robotslib.suggest(why))
