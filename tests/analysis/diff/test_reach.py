import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib.analysis.diff.flips import all_flips
from robotslib.analysis.shapes import Budget, verdicts_reached
from tests import naive
from tests.analysis import brute_force
from tests.analysis.brute_force import PATHS, matched_by
from tests.files import for_all, rule_lines

rule_lists = st.lists(st.one_of(*[rule_lines] * 6, st.just("Disallow:")), max_size=6)
readers = st.sampled_from(["Googlebot", "YandexBot"])


def allowed_paths(rules, bot):
    return brute_force.allowed_paths(for_all(*rules), robotslib.find_bot(bot))


def assert_reaches_are_exact(old_rules, old_bot, new_rules, new_bot):
    before, after = for_all(*old_rules).choice(old_bot), for_all(*new_rules).choice(new_bot)
    flips, complete = all_flips(before.rulebook, after.rulebook, Budget())
    was, now = allowed_paths(old_rules, old_bot), allowed_paths(new_rules, new_bot)
    flipped = {True: now - was, False: was - now}
    told = {True: set(), False: set()}
    for flip in flips:
        reach, truly = flip.reach, flipped[flip.now_allowed]
        inside = frozenset.intersection(*map(matched_by, reach.patterns))
        told[flip.now_allowed] |= inside
        assert all(naive.matches(pattern, flip.example) for pattern in reach.patterns)
        surely = inside
        for exceptions, verdicts, allowed in (
            (reach.kept, now, not flip.now_allowed),
            (reach.already, was, flip.now_allowed),
        ):
            for pattern in exceptions.patterns:
                surely -= matched_by(pattern)
                if exceptions.exact:
                    assert all((p in verdicts) is allowed for p in inside & matched_by(pattern))
        assert surely <= truly or not (reach.kept.exact and reach.already.exact)
    assert complete
    assert flipped[True] <= told[True] and flipped[False] <= told[False]


@given(rule_lists, rule_lists, readers, readers)
def test_any_two_rulebooks_against_brute_force(old, new, old_bot, new_bot):
    assert_reaches_are_exact(old, old_bot, new, new_bot)


@given(rule_lists, rule_lists, readers)
def test_added_and_removed_rules_against_brute_force(kept, more, bot):
    assert_reaches_are_exact(kept, bot, kept + more[:2], bot)
    assert_reaches_are_exact(kept + more[:2], bot, kept, bot)


@given(rule_lists)
def test_one_file_in_the_two_readings_against_brute_force(rules):
    assert_reaches_are_exact(rules, "Googlebot", rules, "YandexBot")


@given(rule_lists, readers)
def test_the_verdicts_that_a_rulebook_reaches_against_brute_force(rules, bot):
    allowed = allowed_paths(rules, bot)
    reached = verdicts_reached(for_all(*rules).choice(bot).rulebook)
    assert reached == {path in allowed for path in PATHS}


@pytest.mark.parametrize(
    ("old", "new", "reaches"),
    [
        ("Disallow: /account", "", ["URLs that start with “/account”"]),
        (
            "Disallow: /account",
            "Disallow: /account | Allow: /account$",
            ["the URL “/account”"],
        ),
        ("Disallow: /", "", ["the whole site"]),
        ("Disallow: /", "Disallow: /a/", ["the whole site, except “/a/”"]),
        (
            "Disallow: /account | Allow: /account/help",
            "Allow: /account/help",
            ["URLs that start with “/account”, except “/account/help”, which was allowed already"],
        ),
        (
            "Disallow: /a/ | Disallow: /b/",
            "Disallow: /a/ | Disallow: /b/ | Allow: /*.css$",
            [
                "URLs that match both “/a/” and “/*.css$”",
                "URLs that match both “/b/” and “/*.css$”",
            ],
        ),
        (
            "Disallow: /a/ | Allow: /a/b/",
            "Disallow: /a/ | Allow: /a/b/ | Disallow: /",
            ["the whole site, except “/a/b/” and what was blocked already"],
        ),
        (
            "",
            "Disallow: / | Allow: /a | Allow: /a/b | Allow: /b | Allow: /c | Allow: /d",
            ["the whole site, except what other rules allow (such as “/a”)"],
        ),
    ],
)
def test_a_change_says_how_far_it_reaches(old, new, reaches):
    found = robotslib.diff(for_all(*old.split(" | ")), for_all(*new.split(" | ")), "Googlebot")
    assert [change.reach for change in found.changes] == reaches


def test_a_reach_whose_exceptions_are_unknown_says_so():
    old = for_all("Allow: /*aa", "Allow: /*bb")
    new, budget = old.add_rule("Disallow: /"), Budget()
    (flip,), complete = all_flips(old.choice("*").rulebook, new.choice("*").rulebook, budget)
    budget.second.spend(budget.second.left)
    assert complete
    assert str(flip.reach) == "the whole site, or a part of that (not fully checked)"
