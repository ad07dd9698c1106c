"""Written rules, held to brute force: every row holds, and all other URLs are as they were."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib import RobotsError
from robotslib.analysis.expectations.causes import keeping
from robotslib.analysis.expectations.outcomes import Outcomes
from robotslib.analysis.expectations.writing import overrule, write_uncontradicted
from tests.analysis.brute_force import BOTS, PATHS, allowed_paths, files
from tests.analysis.test_expectations import (
    WITH_QUERIES,
    plain_rows,
    query_rows,
    query_rules,
    speaks_of,
)
from tests.analysis.written import file_of, sample
from tests.files import for_all, lines

SHOP = {
    "/cart/*": "blocked",
    "?sort=": "blocked",
    "?size=": "blocked",
    "/shoes/*?brand=": "allowed",
    "?brand=": "blocked",
    "?page=": "allowed",
}
KNOWN = [bot for bot in BOTS if not bot.is_unknown]
verdicts = st.sampled_from(["allowed", "blocked", "allowed", "blocked", "either"])


def rules_in(robots):
    return [line.text for line in robots.lines if line.is_rule]


def assert_written(robots, rows, bot, paths):
    try:
        fix = robotslib.write_rules(robots, rows, [bot])
    except RobotsError as error:
        # Stars can make any rule long enough, but for one URL alone, and for Yandex.
        can_not_pad = bot.reading.name == "Yandex" or any("*" not in row for row in rows)
        is_odd_file = any(line.is_misspelt or line.text == "Disallow:" for line in robots.lines)
        assert "rows above" in str(error) or can_not_pad or is_odd_file or "Fix the" in str(error)
        return
    if fix is None:
        assert robotslib.check(robots, rows, [bot]).holds
        return
    was, now = allowed_paths(robots, bot, paths), allowed_paths(fix.after, bot, paths)
    for path in paths:
        speaking = [rows[row] for row in rows if speaks_of(row, path)]
        wanted = {"allowed": True, "blocked": False}.get(
            speaking[0] if speaking else "", path in was
        )
        assert (path in now) == wanted, path
    unspoken = frozenset(path for path in paths if not any(speaks_of(row, path) for row in rows))
    for other in BOTS:
        assert allowed_paths(fix.after, other, unspoken) == allowed_paths(robots, other, unspoken)


@given(files, st.dictionaries(plain_rows, verdicts, min_size=1, max_size=4), st.sampled_from(KNOWN))
def test_rules_for_paths_against_brute_force(robots, rows, bot):
    assert_written(robots, rows, bot, PATHS)


@given(
    st.lists(query_rules, max_size=5),
    st.dictionaries(query_rows, verdicts, min_size=1, max_size=4),
    st.sampled_from(KNOWN),
)
def test_rules_for_parameters_against_brute_force(rules, rows, bot):
    assert_written(for_all(*rules), rows, bot, WITH_QUERIES)


def test_a_shops_wishes_take_nine_rules_from_nothing():
    fix = robotslib.write_rules(robotslib.parse(""), SHOP)
    assert rules_in(fix.after) == [
        "Disallow: /cart/",
        "Disallow: /*?sort=********",
        "Disallow: /*&sort=********",
        "Disallow: /*?size=********",
        "Disallow: /*&size=********",
        "Allow: /shoes/*?brand=",
        "Allow: /shoes/*&brand=",
        "Disallow: /*?brand=",
        "Disallow: /*&brand=",
    ]
    assert fix.after.text.startswith("User-agent: *\n# Extra stars") and "Yandex" in fix.note
    assert "# /cart/* is blocked" in fix.after.text and not robotslib.lint(fix.after).serious
    assert robotslib.write_rules(fix.after, SHOP) is None


def test_what_an_expert_would_write_comes_before_padding():
    fix = robotslib.write_rules(file_of("Disallow: /wp-includes/"), {"/*.css": "allowed"})
    assert rules_in(fix.after) == ["Disallow: /wp-includes/", "Allow: /wp-includes/*.css$"]
    assert "opens URLs such as “/wp-includes/" in fix.note


def test_a_row_for_one_bot_changes_nothing_for_the_others():
    robots = file_of("Disallow: /cart/")
    after = robotslib.write_rules(robots, {"/blog/*": "blocked"}, ["GPTBot"]).after
    changed = robotslib.diff(robots, after).changes
    assert [(change.bot.name, change.reach) for change in changed] == [
        ("GPTBot", "the folder “/blog/”")
    ]


def test_rules_go_into_the_group_that_googlebot_follows():
    robots = lines("User-agent: Googlebot", "Disallow: /a", "", "User-agent: *", "Disallow: /b")
    after = robotslib.write_rules(robots, {"/c/*": "blocked"}).after
    assert (after.allowed("Googlebot", "/c/"), after.allowed("Bingbot", "/c/")) == (False, True)


@pytest.mark.parametrize(
    ("rules", "rows", "bot"),
    [
        ("Disallow: /a*****", {"/x*": "blocked", "/ab": "allowed"}, "Googlebot"),
        ("Disallow: /d/", {"/x*": "blocked", "/d/index.html": "allowed"}, "Googlebot"),
    ],
)
def test_where_no_rules_can_do_it_the_row_is_named(rules, rows, bot):
    with pytest.raises(RobotsError, match=r"Row 2, .* is in the way"):
        robotslib.write_rules(file_of(rules), rows, [bot])


OWNERS = file_of("Disallow: /admin/ | Disallow: /*?")


def test_the_button_overrules_no_rule_and_each_rule_is_a_choice_of_its_own():
    outcomes = robotslib.check(OWNERS, {"/cart/*": "blocked", "?brand=": "allowed"})
    assert rules_in(write_uncontradicted(outcomes).after) == [*rules_in(OWNERS), "Disallow: /cart/"]
    (cause,) = (each for each in outcomes.causes if each.rule and each.rule.pattern == "/*?")
    after = overrule(outcomes, cause).after
    urls = ["/shoes?brand=x", "/admin/?brand=x", "/admin/?a=1&brand=x", "/cart/"]
    assert after.matrix("Googlebot", urls).allowed("Googlebot") == [True, False, False, True]


@given(
    # A rule for one URL can't be made longer, so keeping it may well be in the way.
    st.lists(query_rules.filter(lambda rule: "*" in rule or "$" not in rule), max_size=5),
    st.dictionaries(query_rows, st.booleans(), min_size=1, max_size=3),
)
def test_after_keeping_every_rule_no_verdict_of_the_owners_is_turned(rules, rows):
    robots = for_all(*rules)
    outcomes = robotslib.check(robots, rows)
    owners = [cause for cause in outcomes.causes if cause.is_owners_choice]
    kept = Outcomes(robots, keeping(outcomes.rows, owners, robots))
    assert not any(cause.is_owners_choice for cause in kept.causes)
    if kept.uncontradicted and not any(outcome.problem for outcome in kept):
        after = write_uncontradicted(kept).after
        assert Outcomes(after, kept.rows).holds
        for path in WITH_QUERIES:
            why = robots.explain("Googlebot", path)
            if why.winner and str(why.winner) != "Allow: /*":
                assert after.allowed("Googlebot", path) == why.allowed, path


def test_a_platforms_file_gets_the_wishes_and_keeps_its_own_rules(reference):
    robots = sample(reference, "stock/maho-magento1.txt")
    outcomes = robotslib.check(robots, SHOP)
    kept = Outcomes(robots, keeping(outcomes.rows, outcomes.causes, robots))
    fix = write_uncontradicted(kept)
    after = fix.after
    assert fix.title == "Write 9 rules and lengthen 18 rules" and Outcomes(after, kept.rows).holds
    assert not after.allowed("Googlebot", "/shoes/tag/x?brand=a")
    assert after.allowed("Googlebot", "/shoes/?brand=a")


def test_where_no_rule_is_the_cause_the_owners_rules_keep_their_urls():
    outcomes = robotslib.check(file_of("Allow: /*?utm_"), {"?sort=": "blocked"})
    after = overrule(outcomes, next(each for each in outcomes.causes if not each.rule)).after
    urls = ["/a?sort=1", "/a?b=1&sort=1", "/a?utm_id=1&sort=1"]
    assert after.matrix("Googlebot", urls).allowed("Googlebot") == [False, False, True]


def test_an_exception_below_its_pattern_is_told_to_move():
    with pytest.raises(RobotsError, match=r"Row 2, .* Row 1 speaks .* Move the exception"):
        robotslib.write_rules(robotslib.parse(""), {"/cart/*": "blocked", "/cart/help": "allowed"})


@pytest.mark.parametrize(
    ("rows", "bot", "said"),
    [
        ({"?brand=": "allowed"}, "Googlebot", "overrules “Disallow: /*?” and “Disallow: /admin/”"),
        ({"/*": "blocked"}, "Googlebot", "all bots that follow"),
        ({"/blog/*": "blocked"}, "GPTBot", "GPTBot gets a group of its own"),
        ({"/private/": "blocked"}, "Yandex", "write “/private/*”"),
    ],
)
def test_the_preview_says_what_goes_beyond_the_wish(rows, bot, said):
    assert said in robotslib.write_rules(OWNERS, rows, [bot]).note
