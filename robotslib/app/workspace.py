"""The scenario that a visitor works on, held in marimo states."""

import uuid
from collections.abc import Callable
from dataclasses import fields, replace
from functools import cache
from typing import Any, cast

import marimo as mo

from robotslib.app import hosting
from robotslib.app import transitions as opening
from robotslib.app.examples import OPENING_EXAMPLE, is_example
from robotslib.app.history import History
from robotslib.app.notices import Notice
from robotslib.app.scenario import Scenario
from robotslib.app.widgets.editor import Edit
from robotslib.bots import Bot
from robotslib.errors import RobotsError
from robotslib.robots import MAX_FILE_SIZE, Robots

_FACTS = ("is_edited", "is_waiting", "lacks_its_end", "has_no_text")
"""What follows from the draft, but seldom changes with a key."""


class Workspace:
    """Each part of the scenario is a state of its own, so a cell runs only for what it reads."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.when_changed: Callable[[bool], None] = lambda by_key: None
        self.get_history, self._set_history = mo.state(History(), allow_self_loops=True)
        self.get_notice, self.tell = mo.state(cast(Notice | None, None), allow_self_loops=True)
        self._parts = {
            part: mo.state(getattr(scenario, part), allow_self_loops=True)
            for part in (*(field.name for field in fields(Scenario)), *_FACTS)
        }
        self._before_last_change = self._after_last_change = scenario
        self.was_opened = False
        """Whether a page has handed over what its browser kept."""
        self.draft_name = uuid.uuid4().hex
        """What the browser keeps this draft under. Another file, or an Undo, starts a new one."""

    @staticmethod
    def of_session() -> "Workspace":
        """In marimo's editor, where cells are run again at will, always the same one."""
        if hosting.is_editing():
            return _workspace_of_process()
        work = Workspace(hosting.settings.opening or OPENING_EXAMPLE)
        if hosting.settings.message:
            work.complain(hosting.settings.message)
        return work

    def state(self, part: str) -> Callable[[], Any]:
        """The getter for one part of the scenario."""
        return self._parts[part][0]

    def set(self, scenario: Scenario, by_key: bool = False) -> None:
        try:
            scenario.robots.address(scenario.selected[1])
        except RobotsError:  # A bare host is a URL only while that site's file is loaded.
            scenario = replace(scenario, selected=(scenario.selected[0], "/"))
        for name, (read, write) in self._parts.items():
            if getattr(scenario, name) != read():
                write(getattr(scenario, name))
        if (notice := self.get_notice()) and notice.link:
            self.tell(None)  # The link is for what the page was.
        self.scenario = scenario
        self.when_changed(by_key)

    def update(self, **parts: Any) -> None:
        self.set(replace(self.scenario, **parts))

    def change(self, title: str, scenario: Scenario) -> None:
        """Set the scenario, in a way that Undo takes back."""
        self._before_last_change = self.scenario
        if scenario.loaded is not self.scenario.loaded:
            self.draft_name = uuid.uuid4().hex
        self._set_history(self.get_history().after(title, self.scenario, scenario))
        self.tell(None)
        self.set(scenario)
        self._after_last_change = self.scenario

    def undo(self) -> None:
        if self.get_history().done:
            now, last = self.scenario, self._after_last_change
            self._go_to(*self.get_history().undo(now))
            lost_file = last.draft != now.draft != self.scenario.draft
            if lost_file or last.typed != now.typed != self.scenario.typed:
                text = "What you typed since was taken back too."
                self.tell(Notice(text, False, (("Bring it back", self.redo),)))

    def redo(self) -> None:
        if self.get_history().undone:
            self._go_to(*self.get_history().redo(self.scenario))

    def start_afresh(self, scenario: Scenario, draft_name: str | None = None) -> None:
        self._go_to(History(), scenario, draft_name)

    def _go_to(self, history: History, scenario: Scenario, draft_name: str | None = None) -> None:
        self._before_last_change, self.draft_name = self.scenario, draft_name or uuid.uuid4().hex
        self._set_history(history)
        self.tell(None)
        self.set(scenario)
        self._after_last_change = self.scenario

    def complain(self, text: str) -> None:
        self.tell(Notice(text))

    def action(self, function: Callable[..., object], *given: object) -> Callable[..., None]:
        """The function as a control's callback, whose errors are shown on the page."""

        def act(*more: object) -> None:
            try:
                function(*given, *more)
            except RobotsError as error:
                self.complain(str(error))

        return act

    def apply(self, function: Callable[..., Scenario], *arguments: object) -> None:
        """Set the scenario to what a function makes of it and of the arguments."""
        self.set(function(self.scenario, *arguments))

    def take_edit(self, edit: Edit) -> None:
        """A key or a paste. Text that replaces the whole of an example is the user's own file."""
        if len(edit.content) > MAX_FILE_SIZE:
            self.complain("That would make the file larger than 5 MiB, so it is taken back.")
            self._parts["draft"][1](self.scenario.draft)  # The editor shows the draft again.
            return
        if edit.overrules:
            self.change("going on typing", self._before_last_change)
        now, before = self.scenario, self._before_last_change
        had_no_file = is_example(before.loaded) or before.is_waiting
        was_pasted_over = had_no_file and now.loaded.source == opening.PASTED
        is_paste = len(edit.content.decode(errors="replace").strip()) > 1
        if was_pasted_over and edit.content == before.draft.content:
            # The text area's own undo brought the example back.
            self._go_to(*self.get_history().undo(now))
        elif now.is_waiting and not edit.content.strip():
            self.set(opening.with_edit(now, edit.content))
        elif edit.replaces_all and not opening.has_own_file(now) and is_paste:
            pasted = Robots(edit.content, now.draft.origins, opening.PASTED)
            self.change("pasting", opening.with_file(now, pasted))
        else:
            if edit.replaces_all and (is_example(now.loaded) or now.is_waiting):
                blank = Robots(b"", now.draft.origins, opening.BLANK)
                self.change("starting a new file", opening.with_file(now, blank))
            self.set(opening.with_edit(self.scenario, edit.content), by_key=True)
            self._offer_fresh_start(edit.replaces_all and is_paste)

    def _offer_fresh_start(self, was_pasted_over: bool) -> None:
        text = "This counts as an edit: Changes compares it with the file as it was loaded."
        offer = Notice(text, False, (("Start from this text", self.start_from_text),))
        if was_pasted_over and self.scenario.is_edited:
            self.tell(offer)
        elif not self.scenario.is_edited and self.get_notice() == offer:
            self.tell(None)

    def take_urls(self, edit: Edit) -> None:
        self.apply(opening.with_typed, edit.content.decode(errors="replace"))

    def start_from_text(self) -> None:
        now = self.scenario
        pasted = Robots(now.draft.content, source=opening.PASTED)
        self.change("starting from this text", opening.with_file(now, pasted))

    def select(self, bot: str | Bot, url: str) -> None:
        self.update(selected=(self.scenario.draft.bot(bot), url))

    def add_url(self, url: str, shown: list[str]) -> None:
        """Add a URL to the typed ones, which start as those `shown` if there are none."""
        now = self.scenario
        lines = now.typed.splitlines() if now.typed.strip() or now.imported else shown
        typed = "\n".join([*dict.fromkeys([*lines, url]), ""])
        self.change("adding a URL", replace(now, typed=typed))


@cache
def _workspace_of_process() -> Workspace:
    return Workspace(OPENING_EXAMPLE)
