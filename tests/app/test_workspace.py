"""What typing, Undo and the choice of bots make of the scenario."""

from dataclasses import replace

import pytest

import robotslib
from robotslib import Purpose, RobotsError
from robotslib.app import history, transitions
from robotslib.app.examples import EXAMPLES, OPENING_EXAMPLE
from robotslib.app.widgets.editor import Edit
from robotslib.provenance import SourceKind

RULES = b"\xef\xbb\xbfUser-agent: *\r\nDisallow: /cart\r\n# caf\xe9\n"
MINE, THEIRS = "User-agent: *\nDisallow: /mine\n", "User-agent: *\nDisallow: /theirs\n"


@pytest.fixture
def send(profile, tab):
    """Sends an edit of `RULES` as the browser does."""
    editor = tab.upload(RULES).page.editor
    text_number = profile.messages[editor]["textNumber"]
    return lambda number, splice, lines: editor.on_edit(text_number, number, splice, lines, False)


def test_a_file_without_urls_opens_on_a_telling_one(tab):
    assert (tab.upload(RULES).now.typed, tab["why"].allowed) == ("", False)


def test_typing_and_deleting_gives_back_the_same_file(tab, send):
    send(1, (1, 2), ["Disallow: /cartx"])
    assert tab.content == RULES.replace(b"/cart", b"/cartx")
    send(2, (1, 2), ["Disallow: /cart"])
    assert (tab.content, tab.now.draft.edited) == (RULES, False)


def test_an_edit_out_of_turn_waits_for_the_whole_text(tab, send):
    send(2, (0, 1), ["lost"])
    assert tab.content == RULES
    send(3, None, ["User-agent: *", "Disallow: /"])
    send(1, (0, 1), ["late"])
    assert tab.content == b"\xef\xbb\xbfUser-agent: *\r\nDisallow: /"


def test_an_edit_that_is_sent_again_gets_its_marks_again(profile, tab, send):
    lines = ["User-agent: *", "Disallow: /cart", "Allow: /cart"]
    send(1, None, lines)
    marks = tab.settle().profile.messages.pop(tab.page.editor)["marks"]
    send(2, None, lines)
    again = profile.messages[tab.page.editor]
    assert (again["seen"], again["marks"]) == (2, marks)


def test_keys_that_cross_a_load_win_and_the_load_can_be_had_back(tab, send):
    tab.upload("Disallow: /other", "other.txt")
    send(1, None, ["User-agent: *", "Disallow: /cart", "# caf\ufffd", "x"])
    assert (tab.content, tab.now.draft.source.name) == (RULES + b"x", "robots.txt")
    assert tab.click("Undo").now.draft.source.name == "other.txt"


def test_enter_after_a_last_line_in_latin_1_keeps_its_bytes(tab):
    content = b"User-agent: *\nDisallow: /\xfcber"
    assert tab.upload(content).append("\n").content == content + b"\n"
    assert tab.append("Allow: /a").download("robots.txt") == content + b"\nAllow: /a"


def test_a_paste_over_an_example_loads_and_over_an_own_file_edits(tab):
    assert (tab.paste(MINE).now.draft.source.kind, tab.now.is_edited) == (SourceKind.PASTED, False)
    assert b"/blog/guides" not in tab.download("Report")
    assert "now allowed" in tab.paste(THEIRS).click("Changes").text("open_tab")
    assert "nothing to compare" in tab.click("Start from this text").text("open_tab")
    assert tab.now.loaded.text == THEIRS


def test_the_text_areas_own_undo_of_a_paste_brings_the_example_back(tab):
    assert tab.paste("Disallow: /").edit(OPENING_EXAMPLE.draft.text).now == OPENING_EXAMPLE


def test_typing_over_an_example_starts_a_file_of_ones_own(tab):
    assert (tab.paste("U").now.loaded.content, tab.content) == (b"", b"U")


def test_text_past_the_limit_is_taken_back_with_a_message(tab):
    tab.upload(MINE).edit("#" * 6_000_000)
    assert tab.shown_in(tab.page.editor) == tab.now.draft.text == MINE
    assert "5 MiB" in tab.notice.text


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_keeps_the_users_bots_and_can_be_undone(tab, name):
    edited = tab.upload(RULES).list_urls("/my-url\n").add_bot("MyBot").edit("Disallow: /mine").now
    now = tab.click(name[0].upper() + name[1:]).now
    assert now.selected[1] in now.typed.split()
    assert "/my-url" not in now.typed and tab.offers("Bring them along") and now.bots == edited.bots
    assert tab.click("Undo").now == edited
    assert tab.edit("later").click("Redo").click("Undo").content.endswith(b"later")


def test_undo_is_bounded_by_steps_and_by_size(tab):
    for number in range(30):
        tab.page.loader.upload("robots.txt", b"# %d" % number)
    assert len(tab.page.work.history.done) == history.MOST_STEPS
    for number in range(6):
        tab.page.loader.upload("robots.txt", b"%d" % number + b"#" * 1_000_000)
    assert len(tab.page.work.history.done) == 2


def test_undo_brings_back_a_file_without_the_next_ones_status(tab):
    first = tab.upload(RULES).now
    assert tab.upload("# second").click("503").click("Undo").now == first and tab.notice is None


def test_undo_says_when_it_takes_later_typing_with_it(tab):
    tab.upload(RULES).append("Disallow: /later").click("Undo")
    assert tab.click("Bring it back").content.endswith(b"/later")


def test_a_selected_bare_host_does_not_stand_in_the_way_of_another_file(tab):
    tab.upload(RULES).page.work.apply(transitions.with_origin, "a.test")
    assert tab.list_urls("a.test")["why"].path == "/"
    assert tab.upload(MINE).click("Another site")["why"].path.startswith("/mine")


def test_hiding_a_purpose_keeps_the_bots_that_were_added(tab):
    for name, known_as in (("MyBot",) * 2, ("MistralAI-Training",) * 2, ("mybot", "MyBot")):
        assert tab.add_bot(name)["why"].bot.name == known_as
    bots = tab["bots"]
    tab.page.work.apply(transitions.with_purpose, Purpose.TRAINING, False)
    assert (len(bots), len(tab["bots"])) == (22, 13)
    tab.page.work.apply(transitions.with_purpose, Purpose.TRAINING, True)
    assert tab["bots"] == bots
    assert len(tab.click("Remove MyBot")["bots"]) == 21


def test_a_bot_is_added_by_its_full_user_agent_string(tab):
    tab.add_bot("Mozilla/5.0 (compatible; DuckDuckBot/1.1; +http://duckduckgo.com/duckduckbot)")
    assert tab["why"].bot.name == "DuckDuckBot"


def test_the_last_bot_can_not_be_hidden():
    only = replace(OPENING_EXAMPLE, bots=robotslib.DEFAULT_BOTS[:2])
    with pytest.raises(RobotsError, match="at least one"):
        transitions.with_purpose(only, Purpose.SEARCH, False)


def test_a_download_has_a_key_that_the_cells_have_not_caught_up_with(tab):
    page = tab.upload("User-agent: *\nDisallow: /s").page
    page.edits.take(Edit(b"User-agent: *\nDisallow: /sale/"))
    assert page.shown_scenario().draft.content.endswith(b"/sale/")
