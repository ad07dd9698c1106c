"""The scenario that a visitor works on, with its Undo, held in marimo states."""

import uuid
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import marimo as mo

from robotslib.app import transitions
from robotslib.app.examples import is_example
from robotslib.app.history import History
from robotslib.app.page import Notice, Page
from robotslib.app.scenario import BLANK, Scenario
from robotslib.app.view import View
from robotslib.app.widgets.editor import Edit
from robotslib.errors import RobotsError
from robotslib.robots import MAX_FILE_SIZE, Robots
from robotslib.views.grids import PAGE_SIZE


class Workspace:
    """`scenario` is always up to date. Three states tell the cells what in it has changed.

    `get_file` changes with each key, `get_view` with each click, and `get_scenario` with the rest.
    """

    def __init__(self, page: Page, scenario: Scenario) -> None:
        self._page, self.scenario, self.history = page, scenario, History()
        self.get_file, self._set_file = mo.state(scenario.robots, allow_self_loops=True)
        self.get_scenario, self._set_scenario = mo.state(scenario, allow_self_loops=True)
        self.get_view, self._set_view = mo.state(View(scenario.selected), allow_self_loops=True)
        self.keep: Callable[[float], None] = lambda delay: None
        """Asks for the scenario to be kept in the browser, after so many seconds."""
        self.draft_name = uuid.uuid4().hex
        """What the browser keeps this draft under. A new name leaves the earlier draft as it is."""
        self.draft_start = self._before_last_change = self._after_last_change = scenario

    def set(self, scenario: Scenario, by_key: bool = False) -> None:
        old, self.scenario = self.scenario, scenario
        if scenario.robots is not old.robots:
            self._set_file(scenario.robots)
        if _but_for_text(scenario) != _but_for_text(old):
            self.refresh()
        if scenario.imported is not old.imported or scenario.loaded is not old.loaded:
            # Another list or file starts with no filter, and a long list with like bots merged.
            is_long = scenario.imported is not None and len(scenario.imported.urls) > PAGE_SIZE
            view = self.get_view()
            self._set_view(
                View(
                    scenario.selected,
                    view.tab,
                    step=min(view.step, 1),
                    colouring=view.colouring,
                    is_merged=is_long,
                )
            )
        elif scenario.selected != old.selected:
            self.look(selected=scenario.selected, step=min(self.get_view().step, 1))
        if scenario.robots is not old.robots:
            # Another rule may have moved into the line that the list was narrowed to.
            self.look(filter=self.get_view().filter._replace(rule_line=None))
        if (notice := self._page.get_notices().message) and notice.link:
            self._page.tell(None)  # The link is for what the page was.
        self.keep(0.25 if by_key else 0)

    def refresh(self) -> None:
        """Run the cells that show the scenario."""
        self._set_scenario(replace(self.scenario))

    def update(self, **parts: Any) -> None:
        self.set(replace(self.scenario, **parts))

    def apply(self, function: Callable[..., Scenario], *arguments: object) -> None:
        """Set the scenario to what one of `transitions.py` makes of it."""
        self.set(function(self.scenario, *arguments))

    def look(self, **parts: Any) -> None:
        """Change the view."""
        if (view := replace(self.get_view(), **parts)) != self.get_view():
            self._set_view(view)

    # Undo

    def change(self, title: str, scenario: Scenario, is_new_draft: bool = False) -> None:
        """Set the scenario, in a way that Undo takes back."""
        is_new_draft = is_new_draft or scenario.loaded is not self.scenario.loaded
        history = self.history.after(title, self.scenario, scenario)
        self.go_to(history, scenario, None if is_new_draft else self.draft_name)

    def undo(self) -> None:
        if self.history.done:
            now, untouched = self.scenario, self._after_last_change
            self.go_to(*self.history.undo(now))
            typed_in = [
                part
                for part in ("draft", "typed")
                if getattr(now, part) != getattr(untouched, part)
            ]
            if any(getattr(now, part) != getattr(self.scenario, part) for part in typed_in):
                text = "What you typed since was taken back too."
                self._page.tell(Notice(text, False, [("Bring it back", self.redo)]))

    def redo(self) -> None:
        if self.history.undone:
            self.go_to(*self.history.redo(self.scenario))

    def go_to(self, history: History, scenario: Scenario, draft_name: str | None = None) -> None:
        self.keep(0)
        self._before_last_change, self._after_last_change = self.scenario, scenario
        if draft_name != self.draft_name:
            self.draft_start = scenario
        self.history, self.draft_name = history, draft_name or uuid.uuid4().hex
        self._page.tell(None)
        self.set(scenario)
        self.refresh()

    # Typing

    def take_edit(self, edit: Edit) -> None:
        """A key or a paste. Text in place of all of an example is the user's own file."""
        if len(edit.content) > MAX_FILE_SIZE:
            self._set_file(self.scenario.robots)  # The editor shows the draft again.
            raise RobotsError("That would make the file larger than 5 MiB, so it is taken back.")
        if edit.overrules:
            self.change("going on typing", self._before_last_change)
        now, before = self.scenario, self._before_last_change
        pasted = Robots(edit.content, now.draft.origins, transitions.PASTED)
        edited, is_paste = transitions.with_edit(now, edit.content), len(edit.content.strip()) > 4
        had_no_file = is_example(before.loaded) or before.is_waiting
        if (
            had_no_file
            and now.loaded.source == transitions.PASTED
            and edit.content == before.draft.content
        ):
            self.go_to(*self.history.undo(now))  # The text area's own undo took the paste back.
        elif edited.is_waiting:
            if pasted.looks_like_one:
                self.change("pasting", transitions.with_file(now, pasted))
            else:
                self.set(edited)
        elif not edit.replaces_all or not edited.is_edited:
            self.set(edited, by_key=True)
        elif not transitions.has_own_file(now) and is_paste:
            self.change("pasting", transitions.with_file(now, pasted))
        elif is_example(now.loaded):
            blank = transitions.with_file(now, Robots(b"", source=BLANK))
            self.change("starting a new file", transitions.with_edit(blank, edit.content))
        else:
            self.change("replacing the text", edited, is_new_draft=True)
            if is_paste:
                text = "This counts as an edit: Changes compares it with the file as it was loaded."
                self._page.tell(
                    Notice(text, False, [("Start from this text", self.start_from_text)])
                )

    def start_from_text(self) -> None:
        now = self.scenario
        pasted = Robots(
            now.draft.content, now.draft.origins if now.is_waiting else (), transitions.PASTED
        )
        self.change("starting from this text", transitions.with_file(now, pasted))


def _but_for_text(scenario: Scenario) -> tuple[object, ...]:
    """All that cells show of a scenario, other than the file's text and the selected cell."""
    facts = scenario.is_edited, scenario.lacks_its_end, not scenario.draft.content
    return replace(scenario, draft=scenario.loaded, selected=None), *facts  # type: ignore[arg-type]
