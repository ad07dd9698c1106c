import weakref

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import robotslib
from robotslib.directives import settings_for
from robotslib.edit.lines import carry_over, editable_text
from robotslib.readings import YANDEX
from tests import naive
from tests.files import SOME_BOTS, for_all, lines, small_files, verdicts
from tests.untidy_files import BOTS, PATHS, untidy_files

MIXED = b"\xef\xbb\xbfUser-agent: *\r\n# caf\xe9\nDisallow: /a\r\rDisallow: /b"
untidy = st.lists(
    st.sampled_from([b"a", b"b", b"\xe9", b"\n", b"\r", b"\r\n", b"\xef\xbb\xbf"])
).map(b"".join)


@given(untidy)
def test_an_untouched_text_gives_back_the_same_bytes(content):
    assert carry_over(content, editable_text(content)) == content


@given(untidy, st.text("ab\n", max_size=4), st.integers(0, 20), st.integers(0, 3))
def test_the_bytes_always_read_as_what_was_typed(content, typed, at, deleted):
    text = editable_text(b"#" + content)
    text = text[: at + 1] + typed + text[at + 1 + deleted :]
    assert editable_text(carry_over(b"#" + content, text)) == text


def test_lines_between_two_edits_keep_their_bytes():
    text = editable_text(MIXED).replace("*", "A").replace("/b", "/c")
    assert carry_over(MIXED, text) == MIXED.replace(b"*", b"A").replace(b"/b", b"/c")


def test_a_new_line_ends_like_the_others():
    assert carry_over(b"a\r\nb\r\n", "a\nnew\nb\n") == b"a\r\nnew\r\nb\r\n"


def test_edit_methods_leave_other_lines_and_the_original_alone():
    robots = robotslib.parse(MIXED)
    assert robots.remove_line(1).content == MIXED.replace(b"User-agent: *\r\n", b"")
    assert robots.replace_line(3, "Allow: /ü").content == MIXED.replace(
        b"Disallow: /a", "Allow: /ü".encode()
    )
    assert robots.add_rule("Allow: /c").content == MIXED + b"\rAllow: /c"
    assert robots.content == MIXED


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
EDITED_FOR = ["GPTBot", "YandexBot", "Googlebot-Image"]


def test_an_edited_copy_reads_like_a_fresh_one_and_lets_the_earlier_go():
    robots = for_all("Disallow: /a", "# note", "Disallow: /b")
    earlier = weakref.ref(robots)
    assert robots.lines
    edited = robots.with_content(b"\n" + robots.content + b"Disallow: /a")
    del robots
    assert earlier() is None
    assert edited.lines == robotslib.parse(edited.content).lines


@given(untidy_files, st.sampled_from(EDITED_FOR))
def test_in_an_untidy_file_too_a_new_rule_changes_nothing_else(text, bot):
    robots = robotslib.parse(text)
    edited = robots.add_rule("Disallow: /a-long-new-path", bot)
    grids = [file.matrix(BOTS, [*PATHS, "/a-long-new-path"]) for file in (robots, edited)]
    for other in BOTS:
        before, after = (grid.allowed(other) for grid in grids)
        assert after == [*before[:-1], before[-1] and other != bot]


@given(untidy_files, st.sampled_from(EDITED_FOR), st.data())
def test_removing_a_rule_is_as_if_that_bot_alone_did_not_see_it(text, bot, data):
    robots, yandex = robotslib.parse(text), bot == "YandexBot"
    rules = naive.rules_for(text, BOTS[bot], yandex)
    written = [rule for rule in robots.choice(bot).rulebook.rules if not rule.implied]
    assume(written)
    rule = data.draw(st.sampled_from(written))
    gone = {r.line for r in written if (r.allow, r.pattern) == (rule.allow, rule.pattern)}
    try:
        edited = robots.remove_rule(str(rule), bot)
    except robotslib.RobotsError:
        assert [g.agents for g in robots.groups] != [g.agents for g in robots.index(YANDEX).groups]
        return
    for path in PATHS:
        winner = naive.winner([r for r in rules if r[0] not in gone], path, yandex)
        assert edited.allowed(bot, path) is (winner is None or winner[1])
    others = [other for other in BOTS if other != bot]
    assert [edited.allowed(b, p) for b in others for p in PATHS] == [
        robots.allowed(b, p) for b in others for p in PATHS
    ]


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
        lines("User-agent: Yandex", "Disallow:").add_group(["Yandex"], [b"Disallow: /"]),
        for_all("Disallow: /").add_group(["*"], []),
        for_all("Disallow: /", "User-agent: *", "Disallow: /a").remove_rule("Disallow: /a"),
        for_all("Disallow: /", "User-agent: *", "Disallow: /a").remove_lines([4]),
    ],
)
def test_no_edit_leaves_an_empty_disallow_to_cancel_a_block(edited):
    assert not edited.allowed("YandexBot", "/page")


def test_a_new_group_is_not_joined_to_names_that_yandex_finds_no_rules_under():
    edited = for_all("Disalow: /a").add_group(["GPTBot"], [b"Disallow: /"])
    assert edited.allowed("YandexBot", "/")


@pytest.mark.parametrize("head", [(), ("User-agent: Bingbot",)])
def test_a_bot_that_gets_a_group_of_its_own_keeps_its_settings(head):
    settings = ["Crawl-delay: 5", "Content-Signal: ai-train=no"]
    robots = lines(*head, "User-agent: *", "User-agent: X", *settings, "Disallow: /a")
    for edited in (
        robots.add_rule("Disallow: /b", "CCBot"),
        robots.add_group(["CCBot", "ClaudeBot"], [b"Disallow: /b"]),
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
