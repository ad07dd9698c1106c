"""Keeping the user's work in their browser, and bringing it back.

The tab's storage has the whole scenario, for a reload. The lasting storage has a draft for each
piece of work, and apart from the drafts, as many of their lists as fit. A tab goes on writing the
draft that it opened. If another tab changes that one, this tab makes a copy and goes on with that.
Beside a draft, an editor may have left text that never reached us, because the tab or the server
went.
"""

import hashlib
import json
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timezone
from typing import Any, NamedTuple

from robotslib.app import packing, transitions
from robotslib.app.examples import OPENING_EXAMPLE
from robotslib.app.opening import new_work
from robotslib.app.page import Page
from robotslib.app.scenario import LoadedLists, Scenario, shareable
from robotslib.common.wording import count, quote, series, shorten, visible
from robotslib.edit.lines import carry_over
from robotslib.errors import RobotsError

MOST_DRAFTS = 50
ROOM = 3_500_000
"""Characters for all drafts, of a browser's five million. One may take half."""
ROOM_FOR_LISTS = 1_000_000

_DRAFT, _LISTS = "draft-1-", "lists-1-"  # The 1 is the format.
_UNSENT, _UNSENT_URLS = "unsent-1-", "unsent-urls-1-"
_TAB_SLOTS = ("draft", "list", "files", "further-lists")


class Draft(NamedTuple):
    saved_at: float
    title: str
    summary: str
    packed: str
    is_edited: bool
    digest: str
    """The same for two drafts that differ only in the selected cell."""
    lists: str = ""
    """The slot of its lists."""
    is_undone: bool = False
    """Whether Undo has led away from it. No new tab opens on such a draft."""
    saved_by: str = ""
    """The name of the tab that wrote it last."""

    def date(self, zone: timezone) -> str:
        """'28 Dec 2026', or 'Today, 14:05'."""
        saved = datetime.fromtimestamp(self.saved_at, zone)
        is_today = saved.date() == datetime.fromtimestamp(time.time(), zone).date()
        return f"Today, {saved:%H:%M}" if is_today else f"{saved.day} {saved:%b %Y}"


class Drafts:
    def __init__(self, page: Page) -> None:
        self._page, self._browser = page, page.browser
        self.is_restored = False
        """Until the browser has handed over what it kept, nothing may be written over that."""
        self.name = _new_name()
        self._tab_name = _new_name()
        self._own: Draft | None = None
        """This tab's draft, as it last wrote or found it."""
        self._example_as_opened = ""

    def carry_on_from(self, earlier: "Drafts") -> None:
        self.is_restored, self.name, self._own = earlier.is_restored, earlier.name, earlier._own

    @property
    def unsent_slots(self) -> tuple[str, str]:
        """Where the editor and the URL box leave what they could not send."""
        return _UNSENT + self._full_name, _UNSENT_URLS + self._full_name

    @property
    def _full_name(self) -> str:
        return f"{self.name}.{self._tab_name}"

    @property
    def recent(self) -> dict[str, Draft]:
        """The drafts other than this tab's by name, the latest first."""
        return {name: draft for name, draft in self.all().items() if name != self.name}

    def all(self) -> dict[str, Draft]:
        found = {}
        for slot, text in self._browser.slots["lasting"].items():
            if slot.startswith(_DRAFT):
                with suppress(ValueError, TypeError, OverflowError, OSError):
                    draft = Draft(**json.loads(text))
                    draft.date(UTC)  # Fail on a damaged time here, and not while the page draws.
                    found[slot.removeprefix(_DRAFT)] = draft
        return _latest_first(found)

    def scenario_of(self, draft: Draft) -> Scenario:
        scenario = packing.unpack(draft.packed)
        packed_lists = self._browser.slots["lasting"].get(draft.lists)
        if not packed_lists:
            return scenario
        lists = packing.unpack_lists(packed_lists, scenario.draft.origin)
        return replace(scenario, lists=lists, lost_lists="")

    def latest_work_on(self, origin: str) -> str | None:
        """The name of another draft for this site, in which the user has done more than fetch."""
        for name, draft in self.recent.items():
            with suppress(RobotsError):
                is_on_site = origin in packing.unpack(draft.packed).draft.origins
                if is_on_site and not self._is_only_fetched(draft):
                    return name
        return None

    # Saving

    def save(self, scenario: Scenario) -> None:
        if not self.is_restored:
            return
        parts = packing.pack_parts(scenario)
        self.part_from_other_tabs()
        if self._own or self._has_work(scenario):
            self._save_lasting(shareable(scenario), parts)
        tab_slots = dict(zip(_TAB_SLOTS, parts, strict=True))
        self._browser.keep("tab", tab_slots | {"draft-name": self._full_name})
        self._browser.keep("lasting", dict.fromkeys(self.unsent_slots))

    def _has_work(self, scenario: Scenario) -> bool:
        """Whether there is anything to keep. An empty editor or an untouched example is not."""
        if scenario.is_example and not scenario.is_edited:
            self._example_as_opened = self._example_as_opened or _digest(scenario)
            return _digest(scenario) != self._example_as_opened
        return bool(scenario.draft.content.strip()) or scenario.has_own_rows

    def _save_lasting(self, scenario: Scenario, parts: packing.Parts) -> None:
        draft = _draft_of(scenario, time.time(), None if scenario.lists else parts)
        if self._own is None:
            # Undo, or a link that is opened twice, leads to work that has its draft already.
            equal = (name for name, each in self.all().items() if each.digest == draft.digest)
            self.name = next(equal, self.name)
        elif (draft.packed, draft.lists) == (self._own.packed, self._own.lists):
            return
        self._own = draft
        self._write(self.name, draft, packing.pack_lists(scenario.lists))

    def part_from_other_tabs(self) -> None:
        """If another tab has changed this tab's draft, keep ours under a new name."""
        if self._own is None:
            return
        theirs = self.all().get(self.name)
        if theirs and theirs.digest != self._own.digest:
            self.name = _new_name()
            self._write(self.name, self._own)
            self._browser.keep("tab", {"draft-name": self._full_name})

    def leave(self, next_name: str | None = None, is_undone: bool = False) -> None:
        """Leave this tab's draft as it is, and go on with a new one, or with the one named."""
        if is_undone and self._own and self.name in self.all():
            self._write(self.name, self._own._replace(is_undone=True))
        self.name, self._own = next_name or _new_name(), None
        self._example_as_opened = ""

    def _write(self, name: str, draft: Draft, packed_lists: str = "") -> None:
        if len(draft.packed) > ROOM // 2:
            self.say_full("draft")
            return
        slots = self._browser.slots["lasting"]
        drafts = _latest_first(self.all() | {name: draft})
        kept = _fitting(drafts, self._is_only_fetched)
        lists = {slot: text for slot, text in slots.items() if slot.startswith(_LISTS)}
        if packed_lists:
            lists[draft.lists] = packed_lists
        kept_lists = _fitting_lists(kept, lists)
        # Deleted slots are written first, to make room for the others.
        changes: dict[str, str | None] = {
            _DRAFT + each: None for each in drafts if each not in kept
        }
        changes |= {slot: None for slot in lists if slot in slots and slot not in kept_lists}
        if name in kept:
            changes[_DRAFT + name] = json.dumps(draft._replace(saved_by=self._tab_name)._asdict())
        self._browser.keep("lasting", changes | kept_lists)
        self._tell_of_deleted([draft for each, draft in drafts.items() if each not in kept])

    def _tell_of_deleted(self, drafts: list[Draft]) -> None:
        """A file that was only fetched can be fetched again, so it goes without a message."""
        if titles := [draft.title for draft in drafts if not self._is_only_fetched(draft)]:
            self._page.show_error(
                "This browser has no room for more drafts, so we deleted the oldest: "
                f"{series(map(quote, titles))}. To keep your work, download it as a scenario.",
                "storage",
            )

    def _is_only_fetched(self, draft: Draft) -> bool:
        try:
            scenario = packing.unpack(draft.packed)
        except RobotsError:
            return True
        is_as_fetched = scenario.loaded.source.is_from_site and not scenario.is_edited
        return is_as_fetched and not scenario.has_own_rows

    def say_full(self, slot: str) -> None:
        what = "A list of URLs" if "list" in slot else "This file"
        self._page.show_error(
            f"{what} is too large for the browser to keep. To keep it, download a scenario.",
            "storage",
        )

    def forget(self) -> None:
        self.leave()
        slots = self._browser.slots["lasting"]
        ours = [slot for slot in slots if slot.startswith((_DRAFT, _LISTS, _UNSENT, _UNSENT_URLS))]
        self._browser.keep("lasting", dict.fromkeys(ours))

    # Bringing work back

    def restore(self, opens_latest: bool) -> Scenario | None:
        """This tab's own work after a reload, and else the latest draft, if that is wanted."""
        tab, own = self._browser.slots["tab"], None
        own_name = tab.get("draft-name", "")
        if "draft" in tab:
            own = packing.unpack(".".join(tab.get(slot, "") for slot in _TAB_SLOTS))
            self._take_over(own_name.partition(".")[0], own)
        # The first format kept unsent keys, and a draft from a server that went, in the tab.
        if own and tab.get("last-keys"):
            own = _with_text(own, tab["last-keys"])
        if tab.get("rescued"):
            self._write(_new_name(), _draft_of(packing.unpack(tab["rescued"]), time.time()))
        self._browser.keep("tab", {"last-keys": None, "rescued": None})
        own = self._take_in_unsent(own_name, own)
        if own is None and opens_latest:
            for name, draft in self.all().items():
                if not draft.is_undone:
                    own = self.scenario_of(draft)
                    self._take_over(name, own)
                    break
        return own

    def _take_over(self, name: str, scenario: Scenario) -> None:
        """Go on writing a draft, provided that it still holds this scenario."""
        stored, own = self.all().get(name), _draft_of(shareable(scenario), 0)
        if stored is None:
            return
        with suppress(RobotsError):
            # An earlier version's draft has another digest for the same work.
            if own.digest == stored.digest or own.digest == _digest(self.scenario_of(stored)):
                self.name = name
                self._own = stored._replace(packed=own.packed, lists=own.lists)

    def _take_in_unsent(self, own_name: str, own: Scenario | None) -> Scenario | None:
        """This tab's scenario, with any text that the browser could not send to the server.

        Unsent text from other tabs is saved as a draft.
        """
        kinds: tuple[tuple[str, Callable[[Scenario, str], Scenario], Scenario], ...] = (
            (_UNSENT, _with_text, new_work()),
            (_UNSENT_URLS, transitions.with_typed, OPENING_EXAMPLE),
        )
        for prefix, take_in, without_draft in kinds:
            for slot, kept in self._browser.slots["lasting"].items():
                if not slot.startswith(prefix):
                    continue
                with suppress(ValueError, TypeError, KeyError):
                    name, unsent = slot.removeprefix(prefix), json.loads(kept)
                    if name == own_name and own:
                        own = take_in(own, unsent["text"])
                    else:
                        self._rescue(name, unsent, take_in, without_draft)
                    self._browser.keep("lasting", {slot: None})
        return own

    def _rescue(
        self,
        full_name: str,
        unsent: dict[str, Any],
        take_in: Callable[[Scenario, str], Scenario],
        without_draft: Scenario,
    ) -> None:
        """Save unsent text. If another tab has saved that draft since, its work is not replaced."""
        name, _, tab = full_name.partition(".")
        draft, typed_at = self.all().get(name), float(unsent["at"])
        start = self.scenario_of(draft) if draft else without_draft
        scenario = take_in(start, unsent["text"])
        if _digest(scenario) != _digest(start):
            is_saved_since = (
                draft is not None and draft.saved_at > typed_at and draft.saved_by != tab
            )
            self._write(_new_name() if is_saved_since else name, _draft_of(scenario, typed_at))


def _new_name() -> str:
    return uuid.uuid4().hex


def _latest_first(drafts: dict[str, Draft]) -> dict[str, Draft]:
    return dict(sorted(drafts.items(), key=lambda item: item[1].saved_at, reverse=True))


def _fitting(
    drafts: dict[str, Draft], is_only_fetched: Callable[[Draft], bool]
) -> dict[str, Draft]:
    """The drafts that there is room for. Files that were only fetched go first, then the oldest."""

    def fit(some: dict[str, Draft]) -> bool:
        return len(some) <= MOST_DRAFTS and sum(len(each.packed) for each in some.values()) <= ROOM

    kept = dict(drafts)
    if fit(kept):
        return kept
    oldest_first = list(reversed(drafts))
    for name in sorted(oldest_first, key=lambda name: not is_only_fetched(drafts[name])):
        del kept[name]
        if fit(kept):
            break
    return kept


def _fitting_lists(drafts: dict[str, Draft], lists: dict[str, str]) -> dict[str, str]:
    """The lists of the latest drafts, as far as there is room."""
    kept: dict[str, str] = {}
    for draft in drafts.values():
        text = lists.get(draft.lists, "")
        if text and len(text) + sum(map(len, kept.values())) <= ROOM_FOR_LISTS:
            kept[draft.lists] = text
    return kept


def _draft_of(scenario: Scenario, saved_at: float, parts: packing.Parts | None = None) -> Draft:
    """`parts` saves packing again a scenario that has no lists."""
    if parts is None:
        names = series((each.name for each in scenario.lists), most=3) or scenario.lost_lists
        parts = packing.pack_parts(replace(scenario, lists=LoadedLists(), lost_lists=names))
    return Draft(
        saved_at=saved_at,
        title=_title(scenario),
        summary=_summary(scenario),
        packed=f"{parts.core}..{parts.files}".rstrip("."),
        is_edited=scenario.is_edited,
        digest=_digest(scenario),
        lists=_slot_of(scenario.lists),
    )


def _slot_of(lists: LoadedLists) -> str:
    return _LISTS + "-".join(each.digest for each in lists) if lists else ""


def _digest(scenario: Scenario) -> str:
    files = (scenario.draft, scenario.loaded, scenario.compared_with, *scenario.others)
    rest = (
        scenario.typed,
        scenario.expected,
        _slot_of(scenario.lists),
        [bot.name for bot in scenario.bots],
    )
    digest = hashlib.sha256(ascii(rest).encode())
    for file in filter(None, files):
        digest.update(f"{file.origin} {len(file.content)}".encode() + file.content)
    return digest.hexdigest()


def _with_text(scenario: Scenario, text: str) -> Scenario:
    content = carry_over(scenario.draft.content, text)
    if content == scenario.draft.content:
        return scenario
    return transitions.with_edit(scenario, content)


def _summary(scenario: Scenario) -> str:
    """What tells two drafts of one file apart."""
    content = scenario.draft.content
    parts = [count(len(content.splitlines()), "line")]
    if scenario.lists:
        parts.append(count(len(scenario.lists), "list"))
    if scenario.own_expected.strip():
        parts.append("expectations")
    last_line = content.rstrip().rpartition(b"\n")[2].strip()
    if last_line:
        return f"{series(parts)}, ending in {shorten(visible(last_line), 40)}"
    return series(parts)


def _title(scenario: Scenario) -> str:
    name = scenario.draft.origin or str(scenario.draft.source)
    return f"{name}, edited" if scenario.is_edited else name
