import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib.edit.lines import carry_over, editable_text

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


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("typed", ["\n", "\n\n", "\nAllow: /a"])
def test_enter_at_the_end_of_a_latin_1_file_keeps_its_last_line(ending, typed):
    content = b"User-agent: *" + ending + b"Disallow: /men\xfc"
    edited = carry_over(content, editable_text(content) + typed)
    assert edited == content + typed.encode().replace(b"\n", ending)
    assert carry_over(edited, editable_text(content)) == content
