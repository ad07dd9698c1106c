"""What the browser is given to keep, and what is made of it."""

import json
import time
from datetime import UTC, datetime, timedelta, timezone

import pytest

import robotslib
from robotslib.app import drafts, hosting, opening, packing, transitions
from robotslib.app.examples import EXAMPLES, OPENING_EXAMPLE
from tests.sites import search_console_export

MINE = "User-agent: *\nDisallow: /mine\n"


def endings(profile):
    """The last line of each draft that the browser has, the latest first."""
    kept = [json.loads(text) for slot, text in profile.lasting.items() if "draft-" in slot]
    kept.sort(key=lambda draft: draft["saved_at"], reverse=True)
    return [packing.unpack(draft["packed"]).draft.text.splitlines()[-1] for draft in kept]


def test_an_untouched_example_is_no_draft(profile, tab):
    assert profile.lasting == {}


def test_twenty_and_more_are_kept_and_the_latest_opens(profile, tab):
    for number in range(22):
        tab.upload(f"# {number}")
    assert endings(profile) == [f"# {number}" for number in reversed(range(22))]
    assert profile.explainer().content == b"# 21"


@pytest.mark.parametrize("limit", ["MOST_DRAFTS", "ROOM"])
def test_the_oldest_goes_when_room_runs_out(profile, tab, monkeypatch, limit):
    profile.lasting["lasting-1-prefix"] = "{}"
    size = len(packing.pack(tab.upload("# 0").now))
    monkeypatch.setattr(drafts, limit, {"MOST_DRAFTS": 3, "ROOM": int(3.5 * size)}[limit])
    for number in range(1, 5):
        tab.upload(f"# {number}")
    assert endings(profile) == ["# 4", "# 3", "# 2"]
    assert "lasting-1-prefix" in profile.lasting


def test_a_file_too_large_to_keep_says_so_and_costs_no_other(profile, tab, monkeypatch):
    tab.upload(MINE)
    monkeypatch.setattr(drafts, "ROOM", 100)
    assert "too large" in tab.upload("# large").notice.text
    assert endings(profile) == ["Disallow: /mine"]


def test_looking_through_the_examples_makes_no_draft(profile, tab):
    tab.upload("# mine")
    for name in EXAMPLES:
        tab.click(name[0].upper() + name[1:])
    assert endings(profile) == ["# mine"]


def test_looking_through_the_examples_with_own_urls_leaves_the_own_file_latest(profile, tab):
    tab.upload("# mine").list_urls("/my-url")
    for name in EXAMPLES:
        tab.click(name[0].upper() + name[1:])
    assert len(profile.lasting) == 1
    assert profile.explainer().content == b"# mine"


def test_reloading_or_reopening_makes_no_second_draft(profile, tab):
    tab.upload("# mine")
    for turn in range(3):
        tab = tab.reload().edit(f"# {turn}")
        profile.explainer().close()
        assert endings(profile) == [f"# {turn}"]


def test_file_urls_lists_and_bots_outlast_the_tab(profile, tab):
    tab.paste(MINE).list_urls("/mine/page").add_bot("MyBot").expect("/mine* blocked")
    tab = tab.upload(search_console_export(["/listed"]), "Pages.csv", "upload_list").reload()
    assert tab["matrix"].urls == ["/mine/page", "/listed"]
    tab.close()
    again = profile.explainer()
    assert (again.content, again["matrix"].urls) == (MINE.encode(), ["/mine/page", "/listed"])
    assert "MyBot" in map(str, again["bots"]) and again.now.expected == "/mine* blocked"
    assert "Pages.csv" in again.text("inputs")


def test_an_example_undo_and_redo_lose_nothing_in_a_reload(tab):
    assert tab.paste(MINE).click("A tie").click("Undo").content == MINE.encode()
    tab = tab.click("Redo").reload()
    assert tab.content == EXAMPLES["a tie, from a CDN"].draft.content
    assert tab.click("Your pasted file").content == MINE.encode()


def test_a_file_on_the_command_line_goes_before_the_latest_draft(profile, tab, monkeypatch):
    tab.upload("# mine")
    named = opening.with_file(OPENING_EXAMPLE, robotslib.parse("# named"))
    monkeypatch.setattr(hosting.settings, "opening", named)
    again = profile.explainer()
    assert again.content == b"# named" and len(again.drafts) == 1


def test_two_tabs_keep_their_own_work(profile, tab):
    tab.paste(MINE)
    second = profile.explainer()
    assert second.content == MINE.encode()
    second.append("Allow: /second")
    tab.append("Allow: /first")
    assert tab.reload().content.endswith(b"/first")
    assert second.reload().content.endswith(b"/second")
    assert endings(profile) == ["Allow: /first", "Allow: /second"]


def test_a_duplicated_tab_does_not_write_over_its_original(profile, tab):
    tab.paste(MINE)
    profile.explainer(storage=tab.storage).append("Allow: /copy")
    assert endings(profile) == ["Allow: /copy", "Disallow: /mine"]


def test_a_draft_that_another_tab_was_briefly_equal_to_stays(profile, tab):
    tab.paste(MINE).append("Allow: /a")
    profile.explainer().append("x").edit(f"{MINE}Allow: /a").append("\nAllow: /b")
    assert endings(profile) == ["Allow: /b", "Allow: /a"]


def test_an_edited_file_that_is_pasted_over_is_in_my_files_and_in_undo(profile, tab):
    tab.upload(MINE).append("Allow: /edited").paste("User-agent: *\nDisallow: /other")
    assert not tab.click("Start from this text").now.is_edited
    assert any("Allow: /edited" in draft for draft in tab.drafts)
    assert tab.click("Undo").click("Undo").content.endswith(b"Allow: /edited")


def test_fetches_that_give_an_error_make_no_draft(profile, tab, site, other_site):
    tab.paste(MINE).click("A tie")
    for number, status in enumerate((404, 403, 500, 503, 429)):
        failing = (site, other_site)[number % 2]
        failing.routes["/robots.txt"] = (status, {}, b"")
        assert tab.fetch(f"{failing.url}/page")["robots"].status.code == status
    assert len(profile.lasting) == 1 and endings(profile) == ["Disallow: /mine"]


def test_files_that_were_only_looked_at_push_no_edits_out(profile, tab):
    tab.upload("# mine").edit("# edited")
    for number in range(8):
        tab.upload(f"# {number}")
    assert "# edited" in endings(profile)


def test_forgetting_asks_first_and_leaves_the_course_alone(profile, tab):
    profile.lasting["lasting-1-prefix"] = "{}"
    tab = tab.reload().upload("# one").upload("# two").click("Forget my files…")
    assert "2 drafts" in tab.notice.text
    assert tab.click("Dismiss").content == b"# two" and len(endings(profile)) == 2
    tab.click("Forget my files…").click("Erase them all")
    assert list(profile.lasting) == ["lasting-1-prefix"]
    assert tab.reload().content == profile.explainer().content == OPENING_EXAMPLE.draft.content


def test_a_draft_keeps_every_byte_of_the_file_and_no_urls_password(profile, tab):
    content = b"Sitemap: https://me:s3cret@a.test/map.xml\nDisallow: /a:b@c"
    tab.upload(content).list_urls("https://me:other@a.test/page")
    for kept in (profile.explainer(), tab.reload()):
        assert kept.content == kept.download("robots.txt") == content
        assert kept.now.typed == kept.now.selected[1] == "https://a.test/page"


def test_a_password_is_not_kept_while_its_url_is_half_typed(profile, tab):
    tab.list_urls("https://a.test:8080/x", "https://a.test:81", "https://bob:s3cret")
    typed = profile.explainer().now.typed
    assert typed.startswith("https://a.test:8080/x\nhttps://a.test:81\n") and "s3cret" not in typed


def test_text_typed_into_an_example_without_a_server_becomes_a_draft(profile):
    profile.lasting["unsent-1-gone"] = json.dumps({"at": 1, "text": "# typed"})
    assert profile.explainer().content == b"# typed"


def test_last_keys_outdo_what_their_own_tab_saved_late(profile, tab):
    tab.upload("# A").close()
    profile.lasting[tab.page.drafts.unsent_slots[0]] = json.dumps({"at": 1, "text": "# All"})
    assert profile.explainer().content == b"# All"


def test_the_last_keys_and_the_replaced_edits_of_format_1_are_taken_in(profile):
    edited = transitions.with_edit(OPENING_EXAMPLE, b"# replaced")
    kept = {"draft": packing.pack(OPENING_EXAMPLE), "rescued": packing.pack(edited)}
    tab = profile.explainer(storage=kept | {"last-keys": "# last keys"})
    assert tab.content == b"# last keys"
    assert tab.click("The example, edited").content == b"# replaced"


@pytest.mark.parametrize("slot", ["draft-1-x", "unsent-1-x"])
@pytest.mark.parametrize("damage", ["", "[1]", '{"saved_at":"x","title":1,"summary":1,"packed":1}'])
def test_a_damaged_slot_does_not_cost_the_other_drafts(profile, tab, slot, damage):
    tab.upload("# mine")
    profile.lasting[slot] = damage
    assert profile.explainer().content == b"# mine"


def test_lists_make_room_for_one_another_and_cost_no_draft(profile, tab, site, monkeypatch):
    tab.upload(MINE).upload("https://a.test/first", "first.txt", "upload_list")
    monkeypatch.setattr(drafts, "ROOM_FOR_LISTS", len(tab.now.lists[0].packed) + 20)
    site.routes["/robots.txt"] = "# second"
    tab.fetch(site.url).upload("/second", "second.txt", "upload_list")
    assert profile.explainer()["matrix"].urls == ["/second"]
    assert tab.click("robots.txt", menu="open").content == MINE.encode()
    assert "first.txt, for which the browser had no room" in tab.text()


def test_one_piece_of_work_is_one_draft(profile, tab, site):
    site.routes["/robots.txt"] = MINE
    for number in range(3):
        tab.fetch(f"{site.url}/{number}").fetch(site.url)
    for number in range(3):
        tab.close()
        tab = profile.explainer().append(f"\n# day {number}")
    assert endings(profile) == ["# day 2"]


def test_a_file_that_was_only_fetched_goes_before_any_that_was_written_in(
    profile, tab, site, other_site, monkeypatch
):
    monkeypatch.setattr(drafts, "MOST_DRAFTS", 2)
    site.routes["/robots.txt"], other_site.routes["/robots.txt"] = "# one", "# two"
    tab.paste(MINE).fetch(site.url).fetch(other_site.url)
    assert endings(profile) == ["# two", "Disallow: /mine"]


def test_a_new_tab_does_not_open_on_work_that_was_undone(profile, tab):
    tab.upload("# first").upload("# second").click("Undo")
    assert profile.explainer().content == b"# first" and len(endings(profile)) == 2
    tab.click("Undo")
    assert profile.explainer().content == OPENING_EXAMPLE.draft.content
    tab.click("Redo").click("Redo")
    assert profile.explainer().content == b"# second" and len(endings(profile)) == 2


def test_the_user_is_told_which_edited_draft_had_no_room(tab, network, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_DRAFTS", 2)
    tab.fetch("a.test").append("# a").fetch("b.test").fetch("c.test").append("# c")
    assert "deleted" not in tab.notices
    assert "deleted" not in tab.fetch("d.test").notices
    assert "deleted the oldest: “https://a.test, edited”" in tab.append("# d").notices


def test_a_draft_has_its_date_in_the_users_time_zone(tab, monkeypatch):
    tab.page.browser.time_zone = timezone(timedelta(hours=2))
    evening = datetime(2026, 12, 27, 23, 5, tzinfo=UTC).timestamp()
    monkeypatch.setattr(time, "time", lambda: evening)
    assert "Today, 01:05" in tab.upload("# first").upload("# second").text("toolbar")
    monkeypatch.setattr(time, "time", lambda: evening + 24 * 3600)
    assert "28 Dec 2026" in tab.upload("# third").text("toolbar")
