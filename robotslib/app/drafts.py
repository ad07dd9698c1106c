"""Keeping the user's work in their browser, and bringing it back.

The tab's storage has the whole scenario, for a reload. The lasting storage has the drafts, without
their lists. A tab writes only the slot of its own draft, and removes another only when the user
says so or room runs out. Beside a draft, an editor may have left text that never reached us,
because the tab or the server went.
"""

import hashlib
import json
import time
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from robotslib.app import hosting, transitions
from robotslib.app import scenario as scenarios
from robotslib.app.examples import OPENING_EXAMPLE, is_example, without_examples
from robotslib.app.history import History
from robotslib.app.page import Notice, Page
from robotslib.app.scenario import BLANK, Scenario
from robotslib.app.workspace import Workspace
from robotslib.common.wording import count, shorten, visible
from robotslib.edit.lines import carry_over
from robotslib.robots import Robots

MOST_DRAFTS = 50
ROOM = 3_500_000
"""Characters for all drafts, of a browser's five million. One may take half."""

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
    def __init__(self, page: Page, work: Workspace) -> None:
        self._page, self._work, self._browser = page, work, page.browser
        self.is_restored = False
        """Until the browser has handed over what it kept, nothing may be written over that."""

    @property
    def unsent_slots(self) -> tuple[str, str]:
        """Where the editor and the URL box leave what they could not send."""
        return _UNSENT + self._work.draft_name, _UNSENT_URLS + self._work.draft_name

    @property
    def recent(self) -> dict[str, Draft]:
        """The drafts other than this tab's by name, the latest first."""
        return {name: each for name, each in self._read().items() if name != self._work.draft_name}

    def keep(self, delay: float = 0) -> None:
        if delay:
            self._page.tasks.after(delay, "keep", self.keep)
        elif self.is_restored:
            scenario, name = self._work.scenario, self._work.draft_name
            parts = dict(zip(_TAB_SLOTS, scenarios.pack_parts(scenario), strict=True))
            self._browser.keep("tab", parts | {"draft-name": name})
            self._write(name, scenario, time.time(), self._work.draft_start)
            self._browser.keep("lasting", dict.fromkeys(self.unsent_slots))

    def _write(
        self, name: str, scenario: Scenario, saved_at: float, start: Scenario = OPENING_EXAMPLE
    ) -> None:
        drafts, digest = self._read(), _digest(scenario)
        # A tab that has only looked at a draft makes no copy of it.
        known = [drafts[name]] if name in drafts else drafts.values()
        if not _has_users_text(scenario, start) or any(draft.digest == digest for draft in known):
            return
        list_name = scenario.imported.name if scenario.imported else scenario.former_list
        lasting = replace(scenarios.shareable(scenario), imported=None, former_list=list_name)
        words = _title(scenario), _summary(scenario)
        draft = Draft(saved_at, *words, scenarios.pack(lasting), scenario.is_edited, digest)
        if len(draft.packed) > ROOM // 2:
            self.say_full("draft")
            return
        others = [other for other in drafts if other != name]
        sizes = accumulate(len(drafts[other].packed) for other in others)
        fitting = sum(size + len(draft.packed) <= ROOM for size in sizes)
        oldest = dict.fromkeys(_DRAFT + other for other in others[min(fitting, MOST_DRAFTS - 1) :])
        self._browser.keep("lasting", oldest | {_DRAFT + name: json.dumps(draft._asdict())})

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

    def restore(self) -> None:
        """Open on this tab's own work after a reload, and else on the latest draft."""
        if self.is_restored:
            return
        tab, own = self._browser.slots["tab"], None
        try:
            if "draft" in tab:
                own = scenarios.unpack(".".join(tab.get(slot, "") for slot in _TAB_SLOTS))
            # The first format kept unsent keys, and a draft from a server that went, in the tab.
            if own and tab.get("last-keys"):
                own = _with_text(own, tab["last-keys"])
            if tab.get("rescued"):
                self._write(
                    f"rescued-{self._work.draft_name}",
                    scenarios.unpack(tab["rescued"]),
                    time.time(),
                )
            self._browser.keep("tab", {"last-keys": None, "rescued": None})
            own = self._take_in_unsent(tab.get("draft-name"), own)
            latest = next(iter(self._read().values()), None)
            if own is None and latest and hosting.settings.opening is None:
                own = scenarios.unpack(latest.packed)
            if own is not None:
                # A duplicated tab has the same name in its storage, and must not write under it.
                self._work.go_to(
                    History(), own, tab.get("draft-name") if self._browser.was_reloaded else None
                )
        finally:
            self.is_restored = True
            self._work.refresh()

    def _take_in_unsent(self, own_name: str | None, own: Scenario | None) -> Scenario | None:
        """Put text that never reached us into its draft. Gives this tab's scenario with its own."""
        blank = Robots(b"", source=BLANK)
        kinds = (
            (_UNSENT, _with_text, Scenario(draft=blank, loaded=blank)),
            (_UNSENT_URLS, transitions.with_typed, OPENING_EXAMPLE),
        )
        for prefix, take_in, start in kinds:
            for slot, kept in self._browser.slots["lasting"].items():
                if not slot.startswith(prefix):
                    continue
                with suppress(ValueError, TypeError, KeyError):
                    name, unsent = slot.removeprefix(prefix), json.loads(kept)
                    if name == own_name and own:
                        scenario = own = take_in(own, unsent["text"])
                    else:
                        draft = self._read().get(name)
                        scenario = take_in(
                            scenarios.unpack(draft.packed) if draft else start, unsent["text"]
                        )
                    self._write(name, scenario, unsent["at"])
                    self._browser.keep("lasting", {slot: None})
        return own

    def open(self, draft: Draft) -> None:
        self._work.change("opening a draft", scenarios.unpack(draft.packed))

    def say_full(self, slot: str) -> None:
        what = "The list of URLs" if slot == "list" else "This file"
        if self._page.get_notices().message is None:
            self._page.complain(
                f"{what} is too large for the browser to keep. To come back to it, "
                "download a scenario."
            )

    def ask_to_forget(self) -> None:
        text = (
            f"Erase {count(len(self._read()), 'draft')} from this browser, "
            "and the file on this page? That can't be undone."
        )
        self._page.tell(Notice(text, buttons=[("Erase them all", self.forget)]))

    def forget(self) -> None:
        self._work.go_to(History(), OPENING_EXAMPLE)
        ours = (
            slot
            for slot in self._browser.slots["lasting"]
            if slot.startswith((_DRAFT, _UNSENT, _UNSENT_URLS))
        )
        self._browser.keep("lasting", dict.fromkeys(ours))


def _has_users_text(now: Scenario, start: Scenario) -> bool:
    """An example is none, nor an empty editor, nor URLs and bots from an earlier draft."""
    has_file = now.draft.content.strip() and (now.is_edited or not is_example(now.loaded))
    urls = set(without_examples(now.typed).split()).difference(
        now.fetched_pages, start.typed.split()
    )
    return bool(has_file or urls) or (now.bots, now.expected) != (start.bots, start.expected)


def _digest(now: Scenario) -> str:
    list_name = now.imported.name if now.imported else now.former_list
    others = [(file.origin, file.content) for file in (now.compared_with, *now.others) if file]
    rest = repr((now.typed, list_name, [bot.name for bot in now.bots]))
    rest += repr((now.expected, others)) if now.expected or others else ""
    return hashlib.sha256(
        b"\0".join((now.draft.content, now.loaded.content, rest.encode()))
    ).hexdigest()


def _with_text(scenario: Scenario, text: str) -> Scenario:
    content = carry_over(scenario.draft.content, text)
    return (
        scenario if content == scenario.draft.content else transitions.with_edit(scenario, content)
    )


def _summary(scenario: Scenario) -> str:
    """What tells two drafts of one file apart."""
    content = scenario.draft.content
    last_line = content.rstrip().rpartition(b"\n")[2].strip()
    size = count(len(content.splitlines()), "line")
    size += " and expectations" * bool(scenario.expected.strip())
    return f"{size}, ending in {shorten(visible(last_line), 40)}" if last_line else size


def _title(scenario: Scenario) -> str:
    name = scenario.draft.origin or scenario.draft.source
    return f"{name}, edited" if scenario.is_edited else name
