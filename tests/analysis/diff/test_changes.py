from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib.analysis.shapes import STEPS, Budget, intersect, shapes_of
from tests import naive
from tests.analysis import brute_force
from tests.analysis.brute_force import allowed_paths, is_allowed, matched_by
from tests.analysis.written import file_of
from tests.files import ALL_PATHS, SOME_BOTS, any_lines, for_all, lines, patterns, small_files
from tests.untidy_files import untidy_files

BOTS = [*SOME_BOTS, "YandexBot", "Bingbot"]


def assert_examples_flip(found):
    old, new = found.old, found.new
    assert found.complete
    for change in found.changes:
        before, after = (
            old.explain(change.bot, change.example),
            new.explain(change.bot, change.example),
        )
        assert before.allowed is not after.allowed is change.now_allowed
        assert (before.winner, after.winner) == (change.before, change.after)


def assert_exact(old, new):
    """Every path that flips is in some change's reach, and no exception or example is false."""
    found = robotslib.diff(old, new, brute_force.BOTS)
    assert_examples_flip(found)
    for bot in brute_force.BOTS:
        was, now = allowed_paths(old, bot), allowed_paths(new, bot)
        flipped = {True: now - was, False: was - now}
        untold = dict(flipped)
        for flip in found.effect_on(bot).flips:
            assert is_allowed(old, bot, flip.example) is not flip.now_allowed
            assert is_allowed(new, bot, flip.example) is flip.now_allowed
            reach = flip.reach
            inside = frozenset.intersection(*map(matched_by, reach.patterns))
            for exceptions in (reach.kept, reach.already):
                if exceptions.exact:
                    inside = inside.difference(*map(matched_by, exceptions.patterns))
            if reach.kept.exact and reach.already.exact:
                assert inside <= flipped[flip.now_allowed]
            untold[flip.now_allowed] -= inside
        assert not untold[True] and not untold[False]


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
def test_misspelt_files_against_brute_force(old, new):
    assert_exact(robotslib.parse(old), robotslib.parse(new))


@given(brute_force.files, brute_force.files)
def test_files_that_crawlers_read_differently_against_brute_force(old, new):
    assert_exact(old, new)


@given(brute_force.files, st.data())
def test_losing_any_line_against_brute_force(robots, data):
    edited = robots.remove_line(data.draw(st.integers(1, len(robots.lines))))
    assert_exact(robots, edited)
    assert_exact(edited, robots)


def test_a_line_between_two_names_changes_verdicts_for_bing_alone():
    old = file_of("User-agent: * | User-agent: CCBot | Disallow: /")
    new = file_of("User-agent: * | Host: a.test | User-agent: CCBot | Disallow: /")
    assert [(c.bot.name, c.now_allowed) for c in robotslib.diff(old, new).changes] == [
        ("Bingbot", True)
    ]


@given(patterns, patterns)
def test_an_intersection_holds_just_the_paths_of_both(a, b):
    shared = [s for x in shapes_of(a) for y in shapes_of(b) for s in intersect(x, y, Budget())]
    for path in ALL_PATHS[:341:3]:
        in_both = naive.matches(a, path) and naive.matches(b, path)
        assert any(naive.matches(f"{shape}$", path) for shape in shared) == in_both


def test_a_flip_that_only_two_rules_together_show():
    old = for_all("Disallow: /s/", "Allow: /*.html")
    (change,) = robotslib.diff(old, old.add_rule("Disallow: /s/private/"), ["GPTBot"]).changes
    assert (change.example, change.now_allowed) == ("/s/private/example.html", False)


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
    blocks, _, opens = found.summary.partition("unblocks")
    assert "“/a” for Googlebot, Bingbot and most other bots." in blocks
    assert "the whole site, with exceptions, for Odd Bot" in opens


def test_a_yandex_bot_is_compared_though_yandexbot_has_a_group_of_its_own():
    own = ["User-agent: YandexBot", "Disallow: /a"]
    found = robotslib.diff(for_all("Disallow: /", *own), for_all("Disallow: /", "Disallow:", *own))
    assert [(change.bot.name, change.reach) for change in found.changes] == [
        ("YandexImages", "the whole site")
    ]


def test_crawlers_that_count_lengths_differently_share_a_change_that_is_the_same():
    found = robotslib.diff(for_all(), for_all("Disallow: /*.pdf$"))
    assert (len(found.effects), found.size) == (1, 1)
    assert "“.pdf” for Googlebot, Bingbot and most other bots." in found.summary


def test_records_have_a_row_for_each_change_and_bot():
    found = robotslib.diff(for_all("Disallow: /a"), for_all(), ["Googlebot", "GPTBot"])
    assert found.records()[1:] == [
        {
            "reach": "URLs that start with “/a”",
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
    old, new = for_all(*rules), for_all().with_status(503)
    found = robotslib.diff(old, new, BOTS)
    assert_examples_flip(found)
    assert found.effect_on("Googlebot").direction == "closes"
    assert found.effect_on("YandexBot").direction == ("opens" if rules else "unchanged")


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


def test_a_bot_that_gets_a_group_of_its_own_loses_its_crawl_delay():
    old = "Crawl-delay: 5 | Disallow: /a"
    found = robotslib.diff(file_of(old), file_of(f"{old} | User-agent: ClaudeBot | Disallow: /a"))
    (change,) = found.settings
    assert [bot.name for bot in change.bots] == ["ClaudeBot"]
    assert (change.lost, change.gained) == (("Crawl-delay: 5",), ())
    assert found.differs and not found.changes and "ClaudeBot" in str(found)


@pytest.mark.parametrize("place", range(1, 6))
def test_a_sitemap_line_that_moves_changes_no_delay(place):
    rest = ["User-agent: *", "Crawl-delay: 5", "Disallow: /a", "User-agent: CCBot", "Disallow: /"]
    sitemap = "Sitemap: https://a.test/s.xml"
    found = robotslib.diff(lines(sitemap, *rest), lines(*rest[:place], sitemap, *rest[place:]))
    assert not found.settings and not found.differs


@pytest.mark.parametrize("steps", [500_000, pytest.param(STEPS, marks=pytest.mark.slow)])
def test_the_budget_bounds_the_number_of_flips(steps):
    names = [f"User-agent: bot{n}x" for n in range(500)]
    shared = [f"Disallow: /{n}/" for n in range(500)]
    own = [f"{name}\nAllow: /{n}/own" for n, name in enumerate(names)]
    found = robotslib.diff(for_all(), lines(*names, *shared, *own), steps=steps)
    assert not found.complete and "too complex" in found.summary
    assert 0 < sum(len(effect.flips) for effect in found.effects) <= steps / 100 <= 50_000


def test_wording_a_diff_compares_bots_a_few_times_each(monkeypatch):
    groups = (f"User-agent: bot{n}x\nDisallow: /{n}/" for n in range(300))
    found, calls = robotslib.diff(for_all(), lines(*groups)), count()

    def counted(method):
        return lambda *bots: (next(calls), method(*bots))[1]

    for name in ("__eq__", "__hash__"):
        monkeypatch.setattr(robotslib.Bot, name, counted(getattr(robotslib.Bot, name)))
    assert "bot299x" in str(found)
    assert next(calls) < 300 * 50


def test_the_summary_leads_with_googlebot():
    old = lines("User-agent: *", "Disallow: /a", "User-agent: Bingbot", "Allow: /")
    new = lines("User-agent: *", "Allow: /", "User-agent: Bingbot", "Disallow: /b")
    first, second = robotslib.diff(old, new).summary.split(". ")
    assert first.startswith("This edit unblocks URLs that start with “/a” for Googlebot")
    assert second == "It blocks URLs that start with “/b” for Bingbot."


def test_a_group_whose_name_no_crawler_has_is_compared_too():
    old, new = (lines("User-agent: anthropic-ai", rule) for rule in ("Disallow: /", "Disallow:"))
    found = robotslib.diff(old, new)
    assert found.differs and found.effect_on("anthropic-ai").direction == "opens"


def test_a_bot_is_called_unaffected_only_if_nothing_changes_for_it():
    old = lines("User-agent: *", "Allow: /*.js$", "User-agent: GPTBot", "Disallow: /")
    found = robotslib.diff(old, old.add_rule("Disallow: /abcd/"))
    assert found.effect_on("YandexBot") != found.effect_on("Googlebot")
    assert "(no change for GPTBot)" in found.summary and "for YandexBot)" not in str(found)
