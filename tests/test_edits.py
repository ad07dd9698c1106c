import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib.edits import carry_over, editable_text
from tests.files import SOME_BOTS, for_all, small_files, verdicts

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
