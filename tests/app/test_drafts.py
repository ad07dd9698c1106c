"""What the browser is given to keep, and what is made of it."""

import json

import pytest

import robotslib
from robotslib.app import hosting
from robotslib.app import scenario as scenarios
from robotslib.app import transitions as opening
from robotslib.app.drafts import MOST_DRAFTS, Drafts
from robotslib.app.examples import EXAMPLES, OPENING_EXAMPLE
from robotslib.app.widgets.browser import Browser
from robotslib.app.widgets.editor import Edit
from robotslib.app.workspace import Workspace


def page(lasting=(), tab=(), reloaded=False):
    work, browser = Workspace.of_session(), Browser()
    drafts = Drafts(work, browser)
    work.when_changed = lambda by_key: drafts.keep()
    browser.when_opened = lambda fragment: (drafts.restore(), drafts.keep())
    browser.on_open("http://here/", "", reloaded, {"lasting": dict(lasting), "tab": dict(tab)})
    return work, browser.slots, drafts


def open_file(work, text):
    work.change("opening", opening.with_file(work.scenario, robotslib.parse(text)))


def test_an_untouched_example_is_no_draft():
    assert page()[1]["lasting"] == {}


def test_the_last_five_are_kept_and_the_latest_opens():
    work, slots, _ = page({"lasting-1-prefix": "{}"})
    for number in range(8):
        open_file(work, f"# {number}")
    assert len(slots["lasting"]) == MOST_DRAFTS + 1
    assert page(slots["lasting"])[0].scenario.draft.text == "# 7"


def test_looking_through_the_examples_pushes_no_draft_out():
    work, slots, _ = page()
    open_file(work, "# mine")
    work.apply(opening.with_typed, "/my-url")
    for example in EXAMPLES.values():
        work.change("example", opening.with_example(work.scenario, example))
    assert len(slots["lasting"]) == 1
    assert page(slots["lasting"])[0].scenario.draft.text == "# mine"


def test_reloading_or_reopening_pushes_no_draft_out():
    work, slots, _ = page()
    open_file(work, "# mine")
    for turn in range(8):
        work, slots, _ = page(slots["lasting"], slots["tab"], reloaded=True)
        work.take_edit(Edit(b"# %d" % turn))
        assert len(page(slots["lasting"])[1]["lasting"]) == 1


def test_a_file_on_the_command_line_goes_before_the_latest_draft(monkeypatch):
    work, slots, _ = page()
    open_file(work, "# mine")
    named = opening.with_file(OPENING_EXAMPLE, robotslib.parse("# named"))
    monkeypatch.setattr(hosting.settings, "opening", named)
    work, _, drafts = page(slots["lasting"])
    assert work.scenario.draft.text == "# named" and len(drafts.get_recent()) == 1


def test_no_draft_holds_a_password():
    work, slots, _ = page()
    open_file(work, "Sitemap: https://me:s3cret@a.test/map.xml\nDisallow: /a:b@c")
    work.apply(opening.with_typed, "https://me:s3cret@a.test/page")
    for kept in (page(slots["lasting"]), page(tab=slots["tab"])):
        now = kept[0].scenario
        assert now.draft.text == "Sitemap: https://a.test/map.xml\nDisallow: /a:b@c"
        assert now.typed == now.selected[1] == "https://a.test/page"


def test_text_typed_into_an_example_without_a_server_becomes_a_draft():
    unsent = {"unsent-1-gone": json.dumps({"at": 1, "text": "# typed"})}
    assert page(unsent)[0].scenario.draft.text == "# typed"


def test_the_last_keys_and_the_replaced_edits_of_format_1_are_taken_in():
    edited = opening.with_edit(OPENING_EXAMPLE, b"# replaced")
    tab = {"draft": scenarios.pack(OPENING_EXAMPLE), "rescued": scenarios.pack(edited)}
    work, _, drafts = page(tab=tab | {"last-keys": "# last keys"})
    assert work.scenario.draft.text == "# last keys"
    drafts.open(*drafts.get_recent().values())
    assert work.scenario.draft.text == "# replaced"


@pytest.mark.parametrize("slot", ["draft-1-x", "unsent-1-x"])
@pytest.mark.parametrize("damage", ["", "[1]", '{"saved_at":"x","title":1,"summary":1,"packed":1}'])
def test_a_damaged_slot_does_not_cost_the_other_drafts(slot, damage):
    work, slots, _ = page()
    open_file(work, "# mine")
    assert page(slots["lasting"] | {slot: damage})[0].scenario.draft.text == "# mine"


def test_files_that_were_only_looked_at_push_no_edits_out():
    work, slots, _ = page()
    open_file(work, "# mine")
    work.take_edit(Edit(b"# edited"))
    for number in range(8):
        open_file(work, f"# {number}")
    assert any(
        "# edited" in draft.summary for draft in page(slots["lasting"])[2].get_recent().values()
    )


def test_a_password_is_not_kept_while_its_url_is_half_typed():
    work, slots, _ = page()
    work.apply(opening.with_typed, "https://a.test:8080/x\nhttps://a.test:81\nhttps://bob:s3cret")
    typed = page(slots["lasting"])[0].scenario.typed
    assert typed == "https://a.test:8080/x\nhttps://a.test:81\nhttps://"
