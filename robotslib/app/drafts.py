"""Keeping the user's work in their browser, and bringing it back.

The tab's storage has the whole scenario, for a reload. The lasting storage has the last five
drafts and the last edited ones, without their lists, each in a slot of its own so that two tabs
never overwrite each other. Beside a draft, an editor may have left text that never reached us,
because the tab or the server went.
"""

import hashlib
import json
import time
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import marimo as mo

from robotslib.app import hosting
from robotslib.app import scenario as scenarios
from robotslib.app import transitions as opening
from robotslib.app.examples import OPENING_EXAMPLE, is_example, without_examples
from robotslib.app.scenario import Scenario
from robotslib.app.widgets.browser import Browser
from robotslib.app.workspace import Workspace
from robotslib.common.wording import count, shorten, visible
from robotslib.edit.lines import carry_over
from robotslib.robots import Robots

MOST_DRAFTS = 5
_DRAFT, _UNSENT, _UNSENT_URLS = "draft-1-", "unsent-1-", "unsent-urls-1-"  # The 1 is the format.
_TAB_SLOTS = ("draft", "list", "files")


class Draft(NamedTuple):
    saved_at: float
    title: str
    summary: str
    packed: str
    is_edited: bool
    digest: str
    """The same for two drafts that differ only in the selected cell."""


class Drafts:
    """`get_recent` is a marimo state: the other drafts by name, the latest first."""

    def __init__(self, work: Workspace, browser: Browser) -> None:
        self._work, self._browser = work, browser
        self._last_kept: Scenario | None = None
        self.get_recent, self._set_recent = mo.state(dict[str, Draft](), allow_self_loops=True)

    @property
    def unsent_slot(self) -> str:
        return _UNSENT + self._work.draft_name

    @property
    def unsent_urls_slot(self) -> str:
        return _UNSENT_URLS + self._work.draft_name

    def keep(self) -> None:
        scenario = self._work.scenario
        if not self._browser.address:
            return
        parts = scenarios.pack_parts(scenario)
        tab_slots = dict(zip(_TAB_SLOTS, parts, strict=True))
        self._browser.keep("tab", tab_slots | {"draft-name": self._work.draft_name})
        if _is_new_work(_lasting(scenario), self._last_kept or OPENING_EXAMPLE):
            self._write(self._work.draft_name, scenario, time.time())
        self._browser.keep("lasting", {self.unsent_slot: None, self.unsent_urls_slot: None})
        self.list_recent()

    def _write(self, name: str, scenario: Scenario, saved_at: float) -> None:
        """Write a draft, and remove its twins, and all but the latest and the latest edited."""
        self._last_kept = _lasting(scenario)
        selected = scenarios.shareable(scenario).selected
        packed = scenarios.pack(replace(self._last_kept, selected=selected))
        words, digest = (_title(scenario), _summary(scenario)), _digest(scenario)
        draft, drafts = Draft(saved_at, *words, packed, scenario.is_edited, digest), self._read()
        others = [n for n, other in drafts.items() if n != name and other.digest != digest]
        edited = [n for n in others if drafts[n].is_edited]
        dropped = set(drafts).difference(
            others[: MOST_DRAFTS - 1], edited[: MOST_DRAFTS - 1], [name]
        )
        slots: dict[str, str | None] = {_DRAFT + other: None for other in dropped}
        self._browser.keep("lasting", slots | {_DRAFT + name: json.dumps(draft._asdict())})

    def _read(self) -> dict[str, Draft]:
        found = {}
        for slot, text in self._browser.slots["lasting"].items():
            if slot.startswith(_DRAFT):
                with suppress(ValueError, TypeError):
                    draft = Draft(**json.loads(text))
                    found[slot.removeprefix(_DRAFT)] = draft._replace(
                        saved_at=float(draft.saved_at)
                    )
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
            if _digest(own) in {draft.digest for draft in self._read().values()}:
                self._last_kept = _lasting(own)
            # A duplicated tab has the same name in its storage, and must not write under it.
            work.start_afresh(own, tab.get("draft-name") if self._browser.was_reloaded else None)

    def _take_in_unsent(self, own_name: str | None, own: Scenario | None) -> Scenario | None:
        """Put text that never reached us into its draft. Gives this tab's scenario with its own."""
        blank = Robots(b"", source=opening.BLANK)
        for slot, kept in self._browser.slots["lasting"].items():
            kind = next((kind for kind in (_UNSENT, _UNSENT_URLS) if slot.startswith(kind)), None)
            if kind is None:
                continue
            with suppress(ValueError, TypeError, KeyError):
                name, unsent = slot.removeprefix(kind), json.loads(kept)
                take_in = _with_text if kind == _UNSENT else opening.with_typed
                if name == own_name and own:
                    scenario = own = take_in(own, unsent["text"])
                elif draft := self._read().get(name):
                    scenario = take_in(scenarios.unpack(draft.packed), unsent["text"])
                else:
                    base = (
                        Scenario(draft=blank, loaded=blank) if kind == _UNSENT else OPENING_EXAMPLE
                    )
                    scenario = take_in(base, unsent["text"])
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
            slot
            for slot in self._browser.slots["lasting"]
            if slot.startswith((_DRAFT, _UNSENT, _UNSENT_URLS))
        ]
        self._browser.keep("lasting", dict.fromkeys(ours))
        self._last_kept = None
        self._work.start_afresh(OPENING_EXAMPLE)


def _lasting(scenario: Scenario) -> Scenario:
    """What outlives the tab. A list and its clicks don't, and a click on a cell is no new draft."""
    name = scenario.imported.name if scenario.imported else scenario.former_list
    return replace(scenario, imported=None, former_list=name, selected=OPENING_EXAMPLE.selected)


def _digest(scenario: Scenario) -> str:
    now = _lasting(scenario)
    urls_and_bots = repr((now.typed, now.former_list, [bot.name for bot in now.bots])).encode()
    return hashlib.sha256(
        b"\0".join((now.draft.content, now.loaded.content, urls_and_bots))
    ).hexdigest()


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
