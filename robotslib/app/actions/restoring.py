"""Whole scenarios coming in: examples, uploads, links, and the draft that the browser kept."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from robotslib.app.actions.files import opened, type_file
from robotslib.app.actions.urls import upload_urls
from robotslib.app.desk import SLOTS, Desk, Filter, Tab, actions
from robotslib.app.examples import EXAMPLES
from robotslib.app.state import Errand, Notice
from robotslib.errors import RobotsError
from robotslib.parser import group_lines, read_lines, split_mark
from robotslib.robots import Robots
from robotslib.sources import scenarios
from robotslib.sources.scenarios import Scenario

_LIST_NAME = re.compile(r"(?i).*\.(csv|tsv|xlsx?|zip|xml)(\.gz)?")


def _restored(desk: Desk, scenario: Scenario, title: str = "opening a scenario") -> Desk:
    desk = desk.step(title, **scenario.parts()).but(tab=Tab.MATRIX, filter=Filter(), page=0)
    return desk.settled().following_selection()


@actions.at("top")
def open_example(desk: Desk, name: str) -> Desk:
    return _restored(desk, replace(EXAMPLES[name], imported=desk.imported), "opening an example")


@actions.at("top")
def upload(desk: Desk, name: str, content: bytes = b"") -> Desk:
    """A robots.txt, or else a scenario or a list of URLs that came in by the same button."""
    text = split_mark(content)[1].lstrip()
    if text.startswith(scenarios.FILE_HEADER):
        work = partial(scenarios.unpack, text.removeprefix(scenarios.FILE_HEADER).decode("latin-1"))
        return desk.starting(Errand("open", "top", "Opening the scenario", work, _restored))
    is_list = _LIST_NAME.fullmatch(name) or text.startswith((b"http://", b"https://"))
    if is_list and not group_lines(read_lines(content)):
        return upload_urls(desk, name, content)
    return opened(desk, Robots(content, source=name))


@actions.at()
def wake(desk: Desk, page_url: str, fragment: str, kept: Mapping[str, str]) -> Desk:
    """The page has loaded: bring back the browser's draft, and then follow any share link."""

    def unpack() -> list[Scenario] | Notice:
        rescued = [f"{kept['rescued']}.."] if kept.get("rescued") else []
        draft = [".".join(kept.get(slot, "") for slot in SLOTS)] if "draft" in kept else []
        try:
            return [scenarios.unpack(text) for text in (*rescued, *draft)]
        except RobotsError as error:
            return Notice(f"The kept draft could not be opened. {error}")

    def then(desk: Desk, found: list[Scenario] | Notice) -> Desk:
        if isinstance(found, Notice):
            desk = desk.telling("top", found)
        elif found:
            for scenario in found:
                desk = _restored(desk, scenario, "replacing your edits")
            desk = desk.but(undo=tuple(step for step in desk.undo if step.rescued))
            if kept.get("last-keys"):
                desk = desk.filled(draft=type_file(desk, kept["last-keys"]).draft)
        return follow_link(desk.but(page_url=page_url), fragment)

    return desk.starting(Errand("wake", "top", "", unpack, then))


@actions.at()
def follow_link(desk: Desk, fragment: str) -> Desk:
    if not fragment.startswith("s="):
        return desk
    try:
        scenario = scenarios.unpack(fragment[2:], scenarios.MAX_LINK_UNPACKED)
    except RobotsError as error:
        return desk.telling("top", Notice(str(error)))
    return _restored(desk, scenario, "opening a link")
