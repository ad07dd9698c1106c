import weakref
from contextlib import suppress

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import robotslib
from robotslib.directives import settings_for
from robotslib.edit.rules import add_group, delete_keeping_groups
from robotslib.readings import READINGS
from tests import naive
from tests.files import SOME_BOTS, for_all, lines, small_files, verdicts
from tests.untidy_files import BOTS, PATHS, parted_files, untidy_files


def test_bad_edits_are_refused():
    with pytest.raises(robotslib.RobotsError, match="no line 9"):
        for_all().remove_line(9)
    for text in ("/cart/", "Disallow: /a\nUser-agent: X"):
        with pytest.raises(robotslib.RobotsError, match="not one rule"):
            for_all().add_rule(text)


@given(small_files, st.sampled_from(["GPTBot", "Googlebot-Image"]))
def test_a_rule_for_one_bot_changes_nothing_else(robots, bot):
    edited = robots.add_rule("Disallow: /a-long-new-path", bot)
    assert not edited.allowed(bot, "/a-long-new-path")
    assert verdicts(edited) == verdicts(robots)
    for other in set(SOME_BOTS) - {bot}:
        assert edited.allowed(other, "/a-long-new-path") == robots.allowed(
            other, "/a-long-new-path"
        )


@pytest.mark.parametrize(("rules", "bot"), [(6000, "*"), (3000, "GPTBot")])
def test_an_edit_that_would_push_rules_past_the_limit_is_refused(rules, bot):
    robots = for_all(*["Disallow: /" + "x" * 100] * rules)
    with pytest.raises(robotslib.RobotsError, match="past 500 KiB"):
        robots.add_rule("Disallow: /new", bot)
    assert not any(fix.after.cut_line for fix in robotslib.suggest(robots.explain(bot, "/new")))


MANAGED = (
    "# BEGIN Cloudflare Managed content",
    *("User-agent: *", "Allow: /", "User-agent: GPTBot", "Disallow: /"),
    "# END Cloudflare Managed Content",
)
EDITED_FOR = ["GPTBot", "YandexBot", "Googlebot-Image", "Bingbot"]
FILES = pytest.mark.parametrize("files", [untidy_files, parted_files], ids=["untidy", "parted"])


def test_an_edited_copy_reads_like_a_fresh_one_and_lets_the_earlier_go():
    robots = for_all("Disallow: /a", "# note", "Disallow: /b")
    earlier = weakref.ref(robots)
    assert robots.lines
    edited = robots.with_content(b"\n" + robots.content + b"Disallow: /a")
    del robots
    assert earlier() is None
    assert edited.lines == robotslib.parse(edited.content).lines


@FILES
@given(st.sampled_from(EDITED_FOR), st.data())
def test_in_an_untidy_file_too_a_new_rule_changes_nothing_else(files, bot, data):
    robots = robotslib.parse(data.draw(files))
    edited = robots.add_rule("Disallow: /a-long-new-path", bot)
    grids = [file.matrix(BOTS, [*PATHS, "/a-long-new-path"]) for file in (robots, edited)]
    for other in BOTS:
        before, after = (grid.allowed(other) for grid in grids)
        assert after == [*before[:-1], before[-1] and other != bot]


@FILES
@given(st.sampled_from(EDITED_FOR), st.data())
def test_removing_a_rule_is_as_if_that_bot_alone_did_not_see_it(files, bot, data):
    text = data.draw(files)
    robots, yandex = robotslib.parse(text), bot == "YandexBot"
    rules = naive.rules_for(text, BOTS[bot], yandex, bing=bot == "Bingbot")
    written = [rule for rule in robots.choice(bot).rulebook.rules if not rule.implied]
    assume(written)
    rule = data.draw(st.sampled_from(written))
    gone = {r.line for r in written if (r.allow, r.pattern) == (rule.allow, rule.pattern)}
    try:
        edited = robots.remove_rule(str(rule), bot)
    except robotslib.RobotsError:
        runs = {tuple(g.agents for g in robots.index(reading).groups) for reading in READINGS}
        assert len(runs) > 1
        return
    for path in PATHS:
        winner = naive.winner([r for r in rules if r[0] not in gone], path, yandex)
        assert edited.allowed(bot, path) is (winner is None or winner[1])
    others = [other for other in BOTS if other != bot]
    assert [edited.allowed(b, p) for b in others for p in PATHS] == [
        robots.allowed(b, p) for b in others for p in PATHS
    ]


def test_the_empty_rule_that_a_removal_leaves_does_not_part_names_that_yandex_joins():
    robots = lines(
        *("User-agent: Yandex", "disallow /", "User-agent: GPTBot", "disallow /"),
        *("User-agent: *", "Disallow: /"),
    )
    assert not robots.allowed("YandexBot", "/")
    with suppress(robotslib.RobotsError):
        assert not robots.remove_rule("Disallow: /", "GPTBot").allowed("YandexBot", "/")


def test_removing_a_rule():
    robots = for_all("Disallow: /ü # old", "User-agent: GPTBot", "Disallow: /")
    assert robots.remove_rule("disallow: /%c3%bc").text.splitlines()[1] == "Allow:"
    assert for_all("Disallow: /a", "Disallow: /b").remove_rule("Disallow: /a") == for_all(
        "Disallow: /b"
    )
    with pytest.raises(robotslib.RobotsError, match="not among the rules that GPTBot follows"):
        robots.remove_rule("Disallow: /ü", "GPTBot")


@pytest.mark.parametrize(
    "edited",
    [
        for_all("Disallow:").add_rule("Disallow: /"),
        for_all("Disallow:").add_rule("Disallow: /*", "YandexBot"),
        for_all("User-agent: Other", "Disallow:").add_rule("Disallow: /"),
        add_group(lines("User-agent: Yandex", "Disallow:"), ["Yandex"], [b"Disallow: /"]),
        add_group(for_all("Disallow: /"), ["*"], []),
        for_all("Disallow: /", "User-agent: *", "Disallow: /a").remove_rule("Disallow: /a"),
        delete_keeping_groups(for_all("Disallow: /", "User-agent: *", "Disallow: /a"), [4]),
    ],
)
def test_no_edit_leaves_an_empty_disallow_to_cancel_a_block(edited):
    assert not edited.allowed("YandexBot", "/page")


def test_a_new_group_is_not_joined_to_names_that_yandex_finds_no_rules_under():
    edited = add_group(for_all("Disalow: /a"), ["GPTBot"], [b"Disallow: /"])
    assert edited.allowed("YandexBot", "/")


@pytest.mark.parametrize("head", [(), ("User-agent: Bingbot",)])
def test_a_bot_that_gets_a_group_of_its_own_keeps_its_settings(head):
    settings = ["Crawl-delay: 5", "Content-Signal: ai-train=no"]
    robots = lines(*head, "User-agent: *", "User-agent: X", *settings, "Disallow: /a")
    for edited in (
        robots.add_rule("Disallow: /b", "CCBot"),
        add_group(robots, ["CCBot", "ClaudeBot"], [b"Disallow: /b"]),
        robots.remove_rule("Disallow: /a", "CCBot"),
    ):
        assert [line.text for line in settings_for(edited, "CCBot")] == settings
    assert [line.text for line in settings_for(robots.remove_rule("Disallow: /a", "X"), "X")] == (
        settings
    )


def test_no_edit_is_made_inside_cloudflares_block():
    robots = lines(*MANAGED)
    assert robots.managed_blocks == (range(1, 7),)
    for bot in ("*", "GPTBot"):
        edited = robots.add_rule("Allow: /open", bot)
        assert edited.content.startswith(robots.content)
        assert edited.explain(bot, "/open").winner.line > 6
    with pytest.raises(robotslib.RobotsError, match="Cloudflare's dashboard"):
        robots.remove_rule("Disallow: /", "GPTBot")
