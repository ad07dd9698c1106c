"""Keeping the user's work in their browser, and bringing it back.

The tab's storage has the whole scenario, for a reload. The lasting storage has the last five
drafts, without their lists, each in a slot of its own so that two tabs never overwrite each other.
Beside a draft, the editor may have left text that never reached us: the tab or the server went.
"""

import json
import time
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import marimo as mo

from robotslib.app import hosting, opening
from robotslib.app.browser import Browser
from robotslib.app.examples import OPENING_EXAMPLE, is_example, without_examples
from robotslib.app.workspace import Workspace
from robotslib.edits import carry_over
from robotslib.errors import RobotsError
from robotslib.robots import Robots
from robotslib.sources import scenarios
from robotslib.sources.scenarios import Scenario
from robotslib.wording import count, shorten, visible

MOST_DRAFTS = 5
_DRAFT, _UNSENT = "draft-1-", "unsent-1-"  # The 1 is the format.
_TAB_SLOTS = ("draft", "list", "files")


class Draft(NamedTuple):
    saved_at: float
    title: str
    summary: str
    packed: str


class Drafts:
    """`get_recent` is a marimo state: the other drafts by name, the latest first."""

    def __init__(self, work: Workspace, browser: Browser) -> None:
        self._work, self._browser = work, browser
        self._last_kept: Scenario | None = None
        self.get_recent, self._set_recent = mo.state(dict[str, Draft](), allow_self_loops=True)

    @property
    def unsent_slot(self) -> str:
        return _UNSENT + self._work.draft_name

    def keep(self) -> None:
        scenario = self._work.scenario
        if not self._browser.address:
            return
        parts = scenarios.pack_parts(scenario)
        tab_slots = dict(zip(_TAB_SLOTS, parts, strict=True))
        self._browser.keep("tab", tab_slots | {"draft-name": self._work.draft_name})
        if _is_new_work(_lasting(scenario), self._last_kept or OPENING_EXAMPLE):
            self._write(self._work.draft_name, scenario, time.time())
        self._browser.keep("lasting", {self.unsent_slot: None})
        self.list_recent()

    def _write(self, name: str, scenario: Scenario, saved_at: float) -> None:
        """Write a draft, and remove any twin of it, and all but the latest few."""
        self._last_kept = _lasting(scenario)
        selected = scenarios.shareable(scenario).selected
        packed = scenarios.pack(replace(self._last_kept, selected=selected))
        draft = Draft(saved_at, _title(scenario), _summary(scenario), packed)
        others = [n for n, other in self._read().items() if n != name and other.packed != packed]
        dropped = set(self._read()).difference(others[: MOST_DRAFTS - 1], [name])
        slots: dict[str, str | None] = {_DRAFT + other: None for other in dropped}
        self._browser.keep("lasting", slots | {_DRAFT + name: json.dumps(draft._asdict())})

    def _read(self) -> dict[str, Draft]:
        found = {}
        for slot, text in self._browser.slots["lasting"].items():
            if slot.startswith(_DRAFT):
                with suppress(ValueError, TypeError):
                    saved_at, *words = Draft(**json.loads(text))
                    found[slot.removeprefix(_DRAFT)] = Draft(float(saved_at), *map(str, words))
        return dict(sorted(found.items(), key=lambda item: item[1].saved_at, reverse=True))

    def list_recent(self) -> None:
        recent = {n: draft for n, draft in self._read().items() if n != self._work.draft_name}
        if recent != self.get_recent():
            self._set_recent(recent)

    def restore(self) -> None:
        """On this tab's own work after a reload, and else on the latest draft."""
        work, tab = self._work, self._browser.slots["tab"]
        if work.was_opened:
            return
        work.was_opened = True
        own = None
        if "draft" in tab:
            own = scenarios.unpack(".".join(tab.get(slot, "") for slot in _TAB_SLOTS))
            own = _with_text(own, tab["last-keys"]) if tab.get("last-keys") else own
        if tab.get("rescued"):
            self._write(f"rescued-{work.draft_name}", scenarios.unpack(tab["rescued"]), time.time())
        self._browser.keep("tab", {"last-keys": None, "rescued": None})
        own = self._take_in_unsent(tab.get("draft-name"), own)
        latest = next(iter(self._read().values()), None)
        if own is None and latest and hosting.settings.opening is None:
            own = scenarios.unpack(latest.packed)
        if own is not None:
            if any(_is_of(draft, own) for draft in self._read().values()):
                self._last_kept = _lasting(own)
            # A duplicated tab has the same name in its storage, and must not write under it.
            work.start_afresh(own, tab.get("draft-name") if self._browser.was_reloaded else None)

    def _take_in_unsent(self, own_name: str | None, own: Scenario | None) -> Scenario | None:
        """Put text that never reached us into its draft. Gives this tab's scenario with its own."""
        for slot, kept in self._browser.slots["lasting"].items():
            if not slot.startswith(_UNSENT):
                continue
            with suppress(ValueError, TypeError, KeyError):
                name, unsent = slot.removeprefix(_UNSENT), json.loads(kept)
                if name == own_name and own:
                    scenario = own = _with_text(own, unsent["text"])
                elif draft := self._read().get(name):
                    scenario = _with_text(scenarios.unpack(draft.packed), unsent["text"])
                else:
                    typed = Robots(unsent["text"].encode(), source=opening.PASTED)
                    scenario = Scenario(draft=typed, loaded=typed)
                self._write(name, scenario, unsent["at"])
                self._browser.keep("lasting", {slot: None})
        return own

    def open(self, draft: Draft) -> None:
        scenario = scenarios.unpack(draft.packed)
        self._last_kept = _lasting(scenario)
        self._work.change("opening a draft", scenario)

    def say_full(self, slot: str) -> None:
        what = "The list of URLs" if slot == "list" else "This file"
        text = (
            f"{what} is too large for the browser to keep. To come back to it, download a scenario."
        )
        if self._work.get_notice() is None:
            self._work.complain(text)

    def forget(self) -> None:
        """Remove every draft from the browser, and this one from the page."""
        ours = [
            slot for slot in self._browser.slots["lasting"] if slot.startswith((_DRAFT, _UNSENT))
        ]
        self._browser.keep("lasting", dict.fromkeys([*ours, self.unsent_slot]))
        self._last_kept = None
        self._work.start_afresh(OPENING_EXAMPLE)


def _lasting(scenario: Scenario) -> Scenario:
    """What outlives the tab. A list and its clicks don't, and a click on a cell is no new draft."""
    name = scenario.imported.name if scenario.imported else scenario.former_list
    return replace(scenario, imported=None, former_list=name, selected=OPENING_EXAMPLE.selected)


def _is_of(draft: Draft, scenario: Scenario) -> bool:
    with suppress(RobotsError):
        return _lasting(scenarios.unpack(draft.packed)) == _lasting(scenario)
    return False


def _is_new_work(now: Scenario, kept: Scenario) -> bool:
    """Looking through the examples is none, and must not push the user's own drafts out."""
    if now.is_edited or not is_example(now.loaded):
        return now != kept

    def own_parts(scenario: Scenario) -> tuple[object, ...]:
        return without_examples(scenario.typed).strip(), scenario.former_list, scenario.bots

    return own_parts(now) not in (own_parts(kept), own_parts(OPENING_EXAMPLE))


def _with_text(scenario: Scenario, text: str) -> Scenario:
    content = carry_over(scenario.draft.content, text)
    return scenario if content == scenario.draft.content else opening.with_edit(scenario, content)


def _summary(scenario: Scenario) -> str:
    """What tells two drafts of one file apart."""
    content = scenario.draft.content
    last_line = content.rstrip().rpartition(b"\n")[2].strip()
    size = count(len(content.splitlines()), "line")
    return f"{size}, ending in {shorten(visible(last_line), 40)}" if last_line else size


def _title(scenario: Scenario) -> str:
    name = scenario.draft.origin or scenario.draft.source
    return f"{name}, edited" if scenario.is_edited else name
