"""What arrives from the bookmarklet, and the editor that waits for a paste."""

from dataclasses import replace

import pytest

from robotslib.app import opening, packing, transitions
from robotslib.app.examples import OPENING_EXAMPLE
from robotslib.app.links import pack_json
from robotslib.app.visits import read_visit
from robotslib.errors import RobotsError
from robotslib.provenance import Source, SourceKind

PAGE, SCRIPT = "https://shop.example/cart", "https://shop.example/a.js?token=SECRET"
FILE = {"status": 200, "content": "User-agent: *\nDisallow: /cart", "redirect": ""}


def fragment(**changes):
    plain = {"page": PAGE, "file": FILE, "resources": [SCRIPT], "partial": False}
    return f"1.{pack_json(plain | changes)}"


def opened(**changes):
    return opening.with_visit(OPENING_EXAMPLE, read_visit(fragment(**changes)))


@pytest.mark.parametrize(
    "text",
    [
        "1.",
        fragment()[:40],
        fragment(page=7),
        fragment(page="about:blank"),
        fragment(resources=[1]),
        fragment(file=FILE | {"status": 0}),
        fragment(file=FILE | {"content": "€"}),
        fragment(file=FILE | {"redirect": "javascript:alert(1)"}),
        fragment(resources=["/" * 13_000_000]),
    ],
    ids=range(9),
)
def test_what_no_bookmarklet_sends_is_refused(text):
    with pytest.raises(RobotsError):
        read_visit(text)


@pytest.mark.parametrize(
    ("status", "bot", "allowed"),
    [
        (200, "Googlebot", False),
        (206, "Googlebot", False),
        (206, "YandexBot", True),
        (404, "Googlebot", True),
        (503, "Googlebot", False),
    ],
)
def test_the_status_counts_and_step_one_says_who_read_the_file(status, bot, allowed):
    scenario = packing.unpack_link(packing.pack_for_link(opened(file=FILE | {"status": status})))
    why = scenario.robots.explain(bot, PAGE)
    assert why.allowed is allowed
    assert "A bot without that login may get another answer" in " ".join(why.steps[0].sentences)


def test_a_link_has_no_resource_even_when_one_is_selected():
    scenario = opened()
    scenario = replace(scenario, selected=(scenario.bots[0], SCRIPT))
    after_a_reload = packing.unpack(packing.pack(scenario))
    assert after_a_reload.lists[0].urls.urls == [SCRIPT]
    shared = packing.unpack_link(packing.pack_for_link(after_a_reload))
    assert (shared.lists, shared.selected[1], shared.typed) == ((), PAGE, f"{PAGE}\n")


@pytest.mark.parametrize("page", [PAGE, "https://shop.example/"])
def test_a_paste_is_explained_on_the_page_that_was_asked_for(page):
    waiting = opening.awaiting(OPENING_EXAMPLE, "https://shop.example", page, "Not allowed.")
    waiting = packing.unpack(packing.pack(waiting))
    assert waiting.is_waiting and not waiting.has_own_file
    assert transitions.with_edit(waiting, b"\n").is_waiting
    pasted = replace(
        waiting.draft, content=b"User-agent: *\nDisallow: /x", source=Source(SourceKind.PASTED)
    )
    scenario = opening.with_file(waiting, pasted)
    assert not scenario.is_waiting
    assert scenario.selected[1] == page


def test_a_sites_empty_file_is_not_waited_for():
    assert opened(file=None).is_waiting
    assert not opened(file=FILE | {"content": ""}).is_waiting


def test_a_resources_token_leaves_the_tab_only_when_asked(profile):
    tab = profile.explainer(f"#page={fragment()}").press("down").append("\nDisallow: /new/")
    assert tab["why"].address.text == SCRIPT
    for export in ("Report", "Matrix as CSV", "Verdicts to expect"):
        assert b"SECRET" not in tab.click(export).download("Leave them out")
    assert b"SECRET" in tab.click("Matrix as CSV").download("Include them")
    for answer, urls in (("Leave them out", [PAGE]), ("Include them", [PAGE, SCRIPT])):
        link = tab.click("Share").click(answer).notice.link
        shared = packing.unpack_link(link.partition("#s=")[2])
        assert shared.urls.urls == urls and shared.selected[1] in urls
    assert "can contain tokens" in tab.reload().click("Share").notice.text
    assert profile.explainer()["matrix"].urls == [PAGE]


def test_the_resources_are_not_promised_to_stay_under_my_files(profile):
    tab = profile.explainer(f"#page={fragment()}").click("A tie")
    assert "list of resources is not kept there" in tab.notices
