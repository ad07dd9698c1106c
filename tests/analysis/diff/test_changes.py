import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib.analysis.shapes import Budget, intersect, shapes_of
from tests import naive
from tests.files import (
    ALL_PATHS,
    SOME_BOTS,
    any_lines,
    for_all,
    lines,
    patterns,
    small_files,
    verdicts,
)
from tests.untidy_files import BOTS as GROUP_NAMES
from tests.untidy_files import PATHS, untidy_files

BOTS = [*SOME_BOTS, "YandexBot"]


def assert_exact(old, new):
    found = robotslib.diff(old, new, BOTS)
    assert found.complete
    for change in found.changes:
        before, after = (
            old.explain(change.bot, change.example),
            new.explain(change.bot, change.example),
        )
        assert before.allowed is not after.allowed is change.now_allowed
        assert (before.winner, after.winner) == (change.before, change.after)
    for bot, was, now in zip(BOTS, verdicts(old, BOTS), verdicts(new, BOTS), strict=True):
        by_force = {after for before, after in zip(was, now, strict=True) if before != after}
        assert by_force <= {flip.now_allowed for flip in found.effect_on(bot).flips}


@given(small_files, small_files)
def test_two_files_against_brute_force(old, new):
    assert_exact(old, new)


@given(small_files, any_lines, st.integers(0, 8))
def test_one_line_edits_against_brute_force(robots, line, at):
    kept = robots.text.splitlines()
    edited = lines(*kept[: at + 1], line, *kept[at + 1 :])
    assert_exact(robots, edited)
    assert_exact(edited, robots)


@given(untidy_files, untidy_files)
def test_files_that_crawlers_read_differently_against_the_naive_reader(old, new):
    found = robotslib.diff(robotslib.parse(old), robotslib.parse(new), GROUP_NAMES)
    for bot, names in GROUP_NAMES.items():
        flips = found.effect_on(bot).flips
        for path in (*PATHS, *(flip.example for flip in flips)):
            was, now = (naive.allowed(text, names, path, "Yandex" in bot) for text in (old, new))
            reaches = [flip.reach.patterns for flip in flips if flip.now_allowed is now]
            if was != now:
                assert any(all(naive.matches(p, path) for p in patterns) for patterns in reaches)
            else:
                assert path not in (flip.example for flip in flips)


@given(patterns, patterns)
def test_an_intersection_holds_just_the_paths_of_both(a, b):
    shared = [s for x in shapes_of(a) for y in shapes_of(b) for s in intersect(x, y, Budget())]
    for path in ALL_PATHS[:341:3]:
        in_both = naive.matches(a, path) and naive.matches(b, path)
        assert any(naive.matches(f"{shape}$", path) for shape in shared) == in_both


def test_a_flip_that_only_two_rules_together_show():
    old = for_all("Disallow: /s/", "Allow: /*.html")
    (change,) = robotslib.diff(old, old.add_rule("Disallow: /s/private/"), ["GPTBot"]).changes
    assert (change.example, change.now_allowed) == ("/s/private/page.html", False)


def test_a_new_group_reopens_what_the_star_closed():
    old = for_all("Disallow: /cart/")
    found = robotslib.diff(old, for_all("Disallow: /cart/", "User-agent: GPTBot", "Disallow: /x"))
    assert [(effect.bots[0].name, effect.direction) for effect in found.effects] == [
        ("GPTBot", "both"),
        ("Googlebot", "unchanged"),
    ]


def test_the_default_bots_include_the_named_and_any_other():
    found = robotslib.diff(lines("User-agent: Odd Bot/2", "Disallow: /"), for_all("Disallow: /a"))
    assert found.effect_on("Odd Bot").direction == "opens"
    assert found.effect_on("*").direction == "closes"
    assert found.summary == (
        "This edit blocks everything that starts with “/a” for all bots but Odd Bot, "
        "and opens the whole site, with exceptions, for Odd Bot."
    )


def test_a_yandex_bot_is_compared_though_yandexbot_has_a_group_of_its_own():
    own = ["User-agent: YandexBot", "Disallow: /a"]
    found = robotslib.diff(for_all("Disallow: /", *own), for_all("Disallow: /", "Disallow:", *own))
    assert [(change.bot.name, change.reach) for change in found.changes] == [
        ("YandexImages", "the whole site")
    ]


def test_crawlers_that_count_lengths_differently_share_a_change_that_is_the_same():
    found = robotslib.diff(for_all(), for_all("Disallow: /*.pdf$"))
    assert (len(found.effects), found.size) == (1, 1)
    assert found.summary == "This edit blocks everything that ends in “.pdf” for all bots."


def test_records_have_a_row_for_each_change_and_bot():
    found = robotslib.diff(for_all("Disallow: /a"), for_all(), ["Googlebot", "GPTBot"])
    assert found.records()[1:] == [
        {
            "reach": "everything that starts with “/a”",
            "example": "/a",
            "bot": "GPTBot",
            "purpose": "model training",
            "before": "blocked",
            "after": "allowed",
            "line_before": 2,
            "rule_before": "Disallow: /a",
            "line_after": 0,
            "rule_after": "",
        }
    ]


def test_rewriting_without_effect_is_no_change():
    found = robotslib.diff(
        for_all("Disallow: /a"), for_all("# new", "Disallow: /a*", "Allow: /b c")
    )
    assert (found.differs, found.summary) == (False, "No URL changes its verdict.")


def test_a_lost_sitemap_is_listed():
    found = robotslib.diff(for_all("Sitemap: https://a.test/s.xml"), for_all("Crawl-delay: 2"))
    assert [line.key for line in found.removed_lines + found.added_lines] == [
        b"Sitemap",
        b"Crawl-delay",
    ]
    assert found.differs and not found.changes


@pytest.mark.parametrize("rules", [[], ["Disallow: /", "Allow: /a"]])
def test_an_outage_is_a_change(rules):
    assert_exact(for_all(*rules), for_all().with_status(503))


def test_out_of_budget_is_never_no_change():
    old = for_all("Disallow: /", "Allow: /*a*b*c*d*e*f*g*h*i*j*k*l$")
    new = old.add_rule("Disallow: /*m*n*o*p*q*r*s*t*u*v*w*x*y*z")
    found = robotslib.diff(old, new, steps=30)
    assert not found.complete
    assert "not fully checked" in found.summary
    assert found.effect_on("Googlebot").direction == "not fully checked"


def test_a_flip_on_no_url_that_can_be_typed_is_not_fully_checked():
    assert not robotslib.diff(for_all(), for_all("Disallow: /" + "a" * 16_500)).complete


def test_one_name_and_a_name_in_any_script():
    blocked = lines("User-agent: GPTBot", "User-agent: Яндекс", "Disallow: /")
    assert len(robotslib.diff(blocked, for_all(), "GPTBot").changes) == 1
    assert robotslib.diff(blocked, for_all()).effect_on("Яндекс").direction == "opens"


def test_both_directions_are_among_the_first_changes():
    new = for_all(*(f"Disallow: /{n}/" for n in range(99)))
    changes = robotslib.diff(for_all("Disallow: /old/"), new, "GPTBot").changes
    assert [change.now_allowed for change in changes[:2]] == [False, True]
