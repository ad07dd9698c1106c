"""What loading, typing and Undo make of the scenario."""

from dataclasses import replace

import pytest

import robotslib
from robotslib import Purpose, RobotsError
from robotslib.app import choosing_bots, history
from robotslib.app import transitions as opening
from robotslib.app.examples import EXAMPLES, OPENING_EXAMPLE
from robotslib.app.loading import Loader
from robotslib.app.tasks import Tasks
from robotslib.app.urls_to_test import urls_of
from robotslib.app.widgets.editor import Edit, Editor
from robotslib.app.workspace import Workspace
from robotslib.views.marks import plain_marks

RULES = b"\xef\xbb\xbfUser-agent: *\r\nDisallow: /cart\r\n# caf\xe9\n"


@pytest.fixture
def work():
    return Workspace(OPENING_EXAMPLE)


@pytest.fixture
def loader(work, monkeypatch):
    monkeypatch.setenv("ROBOTSLIB_ALLOW_PRIVATE", "1")
    loader = Loader(work, Tasks(work.complain))
    loader.upload("robots.txt", RULES)
    return loader


@pytest.fixture
def type_in(work, loader):
    """Sends an edit as the browser does, to an editor that shows the draft."""
    editor = Editor("robots.txt", work.take_edit)
    editor.show(RULES, plain_marks(work.scenario.draft))

    def send(number, splice, lines):
        editor.on_edit(1, number, splice, lines, replaces_all=False)

    send.editor = editor
    return send


def why(work):
    now = work.scenario
    matrix = now.robots.matrix(now.bots, urls_of(now).addresses, now.others)
    return matrix.explain(*now.selected)


def test_a_file_without_urls_opens_on_a_telling_one(work, loader):
    assert (work.scenario.typed, why(work).allowed) == ("", False)


def test_typing_and_deleting_gives_back_the_same_file(work, type_in):
    type_in(1, (1, 2), ["Disallow: /cartx"])
    assert work.scenario.draft.content == RULES.replace(b"/cart", b"/cartx")
    type_in(2, (1, 2), ["Disallow: /cart"])
    assert (work.scenario.draft.content, work.scenario.draft.edited) == (RULES, False)


def test_an_edit_out_of_turn_waits_for_the_whole_text(work, type_in):
    type_in(2, (0, 1), ["lost"])
    assert work.scenario.draft.content == RULES
    type_in(3, None, ["User-agent: *", "Disallow: /"])
    type_in(1, (0, 1), ["late"])
    assert work.scenario.draft.content == b"\xef\xbb\xbfUser-agent: *\r\nDisallow: /"


def test_keys_that_cross_a_load_win_and_the_load_can_be_had_back(work, loader, type_in):
    loader.upload("other.txt", b"Disallow: /other")
    type_in.editor.show(work.scenario.draft.content, plain_marks(work.scenario.draft))
    type_in(1, None, ["User-agent: *", "Disallow: /cart", "# caf\ufffd", "x"])
    assert (work.scenario.draft.content, work.scenario.draft.source) == (RULES + b"x", "robots.txt")
    work.undo()
    assert work.scenario.draft.source == "other.txt"


def test_the_text_areas_own_undo_of_a_paste_brings_the_example_back(work):
    work.take_edit(Edit(b"Disallow: /", replaces_all=True))
    work.take_edit(Edit(OPENING_EXAMPLE.draft.content))
    assert work.scenario == OPENING_EXAMPLE


def test_text_past_the_limit_is_taken_back_with_a_message(work, loader):
    work.take_edit(Edit(b"#" * 6_000_000))
    assert work.scenario.draft.content == RULES and "5 MiB" in work.get_notice().text


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_keeps_the_users_urls_and_bots_and_can_be_undone(work, loader, name):
    work.apply(opening.with_typed, "/my-url\n")
    work.apply(choosing_bots.with_bot, robotslib.find_bot("MyBot"))
    work.take_edit(Edit(b"Disallow: /mine"))
    edited = work.scenario
    loader.example(name)
    assert work.scenario.selected[1] in work.scenario.typed.split()
    assert work.scenario.typed.endswith("/my-url\n") and work.scenario.bots == edited.bots
    work.undo()
    assert work.scenario == edited
    work.take_edit(Edit(b"later"))
    work.redo()
    work.undo()
    assert work.scenario.draft.content == b"later"


def test_undo_is_bounded_by_steps_and_by_size(work, loader):
    for number in range(30):
        loader.upload("robots.txt", b"# %d" % number)
    assert len(work.get_history().done) == history.MOST_STEPS
    for number in range(6):
        loader.upload("robots.txt", b"%d" % number + b"#" * 1_000_000)
    assert len(work.get_history().done) == 2


def test_no_answer_changes_nothing_but_a_message(work, loader, site):
    site.routes["/robots.txt"] = lambda handler: None
    before = work.scenario
    loader.site(site.url)
    assert work.scenario == before and work.get_notice().is_error


def test_an_error_from_the_editors_own_site_decides_until_the_user_types(work, loader, site):
    site.routes["/robots.txt"] = RULES
    loader.site(site.url)
    site.routes["/robots.txt"] = (503, {}, b"")
    loader.site(f"{site.url}/page")
    assert (why(work).allowed, work.scenario.draft.content) == (False, RULES)
    work.take_edit(Edit(RULES + b"#"))
    assert why(work).allowed


@pytest.mark.parametrize("end", ["", "/", "/robots.txt"])
def test_a_second_sites_home_page_is_explained_by_its_own_file(work, loader, site, other_site, end):
    site.routes["/robots.txt"], other_site.routes["/robots.txt"] = (
        RULES,
        "User-agent: *\nDisallow: /",
    )
    loader.site(f"{site.url}/cart")
    loader.site(other_site.url + end)
    assert (why(work).address.text, why(work).allowed) == (f"{other_site.url}/", False)


def test_resources_are_judged_by_their_own_hosts(work, loader, site, other_site):
    site.routes["/robots.txt"] = "User-agent: *\nDisallow: /a.css"
    site.routes["/"] = f'<link rel=stylesheet href=a.css><img src="{other_site.url}/b">'
    other_site.routes["/robots.txt"] = "User-agent: *\nDisallow: /b"
    loader.example("a shop")
    loader.resources(site.url)
    now = work.scenario
    matrix = now.robots.matrix(now.bots, urls_of(now).addresses, now.others)
    assert matrix.allowed("Googlebot") == [True, False, False]


def test_not_covered_becomes_an_answer_on_request(work, loader, site):
    work.apply(opening.with_origin, "a.test")
    work.apply(opening.with_typed, f"{site.url}/cart")
    assert (why(work).allowed, site.requests) == (None, [])
    loader.other_sites([site.url])
    assert why(work).allowed is True


def test_a_list_given_to_the_wrong_button_is_still_a_list(work, loader):
    loader.upload("Pages.csv", b"Page,Clicks\n/a,1")
    assert (work.scenario.draft.content, work.scenario.imported.urls.urls) == (RULES, ["/a"])


def test_a_selected_bare_host_does_not_stand_in_the_way_of_another_file(work, loader):
    work.apply(opening.with_origin, "a.test")
    work.apply(opening.with_typed, "a.test")
    work.apply(opening.with_origin, None)
    assert why(work).path == "/"


def test_the_last_bot_can_not_be_hidden():
    only = replace(OPENING_EXAMPLE, bots=robotslib.DEFAULT_BOTS[:2])
    with pytest.raises(RobotsError, match="at least one"):
        choosing_bots.with_purpose(only, Purpose.SEARCH, False)


@pytest.mark.parametrize("status", [404, 503])
def test_a_first_draft_is_never_said_to_have_been_served(work, loader, site, status):
    site.routes["/robots.txt"] = (status, {}, b"")
    loader.site(f"{site.url}/page")
    assert work.scenario.has_no_text
    work.apply(opening.with_origin, None)
    assert f"status {status}" in str(why(work))
    work.apply(opening.with_status, 200)
    assert "A blank file has 0 bytes" in str(why(work))
    work.take_edit(Edit(b"U", replaces_all=True))
    assert "your edited copy of a blank file" in str(why(work))
    work.take_edit(Edit(b""))
    assert "200" not in why(work).steps[0].sentences[0]


def test_typing_over_an_example_starts_a_file_of_ones_own(work):
    work.take_edit(Edit(b"U", replaces_all=True))
    assert (work.scenario.loaded.content, work.scenario.draft.content) == (b"", b"U")


def test_undo_brings_back_a_file_without_the_next_ones_status_or_comparison(work, loader):
    first = work.scenario
    loader.upload("second.txt", b"# second")
    loader.compare_upload("third.txt", b"")
    work.apply(opening.with_status, 503)
    work.undo()
    assert work.scenario == first and work.get_notice() is None


def test_undo_says_when_it_takes_later_typing_with_it(work, loader):
    work.take_edit(Edit(RULES + b"Disallow: /later"))
    work.undo()
    ((_, bring_back),) = work.get_notice().buttons
    bring_back()
    assert work.scenario.draft.content.endswith(b"/later")


def test_a_picture_and_a_list_of_paths_are_known_for_what_they_are(work, loader):
    loader.upload("paths.txt", b"/a\n/b\n")
    assert work.scenario.imported.urls.urls == ["/a", "/b"]
    loader.upload("logo.png", b"\x89PNG\r\n")
    assert "a picture" in work.scenario.draft.misformat.message
