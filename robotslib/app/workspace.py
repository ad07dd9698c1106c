"""The scenario that a visitor works on, with its Undo, held in marimo states."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import marimo as mo

from robotslib.app import opening
from robotslib.app.drafts import Drafts
from robotslib.app.examples import OPENING_EXAMPLE
from robotslib.app.history import History, UndoStep
from robotslib.app.page import Notice, Page
from robotslib.app.scenario import Scenario
from robotslib.app.view import Presentation, View
from robotslib.views.controls import Button
from robotslib.views.grids import PAGE_SIZE

_PRESENTATION = "step-by-step"
_SAVING_PAUSE = 0.25
"""Seconds without a key before the draft is saved."""


class Workspace:
    """`scenario` is always up to date. Three states tell the cells what in it has changed.

    `get_file` changes with each key, `get_view` with each click, and `get_scenario` with the rest.
    """

    def __init__(self, page: Page, scenario: Scenario) -> None:
        self._page, self.scenario, self.history = page, scenario, History()
        self.drafts = Drafts(page)
        self.get_file, self._set_file = mo.state(scenario.robots, allow_self_loops=True)
        self.get_scenario, self._set_scenario = mo.state(scenario, allow_self_loops=True)
        self.get_view, self._set_view = mo.state(View(scenario.selected), allow_self_loops=True)
        self.before_last_change = self._after_last_change = scenario

    def set(self, scenario: Scenario, by_key: bool = False) -> None:
        old, self.scenario = self.scenario, scenario
        if scenario.robots is not old.robots:
            self.show_file()
        if _but_for_text(scenario) != _but_for_text(old):
            self.refresh()
        self._adjust_view(old, scenario)
        notice = self._page.get_notices().messages.get("")
        if notice and notice.link:
            self._page.notify(None)  # The address has a link to the earlier state, so clear it.
        if by_key:
            self._page.tasks.after(_SAVING_PAUSE, "save", self.save)
        else:
            self.save()

    def _adjust_view(self, old: Scenario, new: Scenario) -> None:
        view = self.get_view()
        if new.lists != old.lists or new.loaded is not old.loaded:
            # Another list or file starts with no filter, and a long list with equal columns merged.
            self._set_view(
                View(
                    new.selected,
                    tab=view.tab,
                    presentation=view.presentation,
                    colouring=view.colouring,
                    is_merged=sum(len(each.urls) for each in new.lists) > PAGE_SIZE,
                )
            )
        elif new.selected != old.selected:
            self.change_view(selected=new.selected)
        if view.presentation and new.loaded is not old.loaded:
            self.present(Presentation())
        elif view.presentation and new.selected != old.selected:
            self.present(view.presentation._replace(reached=0))
        if new.robots is not old.robots:
            # Another rule may have moved into the line that the list was narrowed to.
            self.change_view(filter=self.get_view().filter._replace(rule_line=None))

    def save(self) -> None:
        self.drafts.save(self.scenario)

    def show_file(self) -> None:
        """Run the cells that show the file."""
        self._set_file(self.scenario.robots)

    def refresh(self) -> None:
        """Run the cells that show the rest of the scenario."""
        self._set_scenario(replace(self.scenario))

    def update(self, **parts: Any) -> None:
        self.set(replace(self.scenario, **parts))

    def apply(self, function: Callable[..., Scenario], *arguments: object) -> None:
        """Set the scenario to what one of `transitions.py` makes of it."""
        self.set(function(self.scenario, *arguments))

    def change_view(self, **parts: Any) -> None:
        view = replace(self.get_view(), **parts)
        if view != self.get_view():
            self._set_view(view)

    def present(self, presentation: Presentation | None) -> None:
        """Go on with Step by step, or end it. The tab keeps that for a reload."""
        self.change_view(presentation=presentation)
        kept = presentation.as_text() if presentation else None
        self._page.browser.keep("tab", {_PRESENTATION: kept})

    def restore_presentation(self) -> None:
        if kept := self._page.browser.slots["tab"].get(_PRESENTATION):
            self.present(Presentation.from_text(kept))

    # Changes that Undo takes back

    def change(self, title: str, scenario: Scenario) -> None:
        """A change within the same draft."""
        self.go_to(self.history.after(title, self.scenario, scenario, False), scenario)

    def replace_file(self, title: str, scenario: Scenario) -> None:
        """Another file for the same work. The last one stays in a draft of its own."""
        current = self.scenario
        if current.is_edited or not current.is_example:
            self._leave_draft()
        self.change(title, scenario)

    def open(self, title: str, other: Scenario, draft_name: str | None = None) -> None:
        """Go to other work, and offer to bring this one's URLs along."""
        earlier = self.scenario
        self.switch(title, opening.with_bots_of(other, earlier), draft_name)

        def bring() -> None:
            self.change("bringing the URLs along", opening.with_rest_of(self.scenario, earlier))

        if opening.leaves_behind(earlier, self.scenario):
            buttons = [Button("Bring them along", bring)]
            notice = Notice(_on_what_stays(earlier), is_error=False, buttons=buttons)
            self._page.notify(notice, "earlier work")

    def switch(self, title: str, scenario: Scenario, draft_name: str | None = None) -> None:
        """Go to other work. This one stays whole in its draft, and its tasks stop."""
        self._page.stop_all()
        self._leave_draft(draft_name)
        self.go_to(self.history.after(title, self.scenario, scenario, True), scenario)

    def start_another_site(self) -> None:
        """The pasted text is not this site's file. The site's work is in the last draft."""
        scenario = opening.for_another_site(self.scenario)
        earlier = self.before_last_change
        self._page.stop_all()
        if self.scenario != self._after_last_change:
            self._leave_draft()  # The user has added to the site's work since.
        history = History(self.history.done[:-1])
        self.go_to(history.after("opening another site's file", earlier, scenario, True), scenario)

    def erase_all(self) -> None:
        self._page.stop_all()
        self.drafts.forget()
        self.go_to(History(), OPENING_EXAMPLE)

    def _leave_draft(self, next_name: str | None = None, is_undone: bool = False) -> None:
        self.save()
        self.drafts.leave(next_name, is_undone)

    def undo(self) -> None:
        if not self.history.done:
            return
        scenario, untouched = self.scenario, self._after_last_change
        self._stop_if_other_work(self.history.done[-1])
        self._leave_draft(is_undone=True)
        self.go_to(*self.history.undo(scenario))
        for part in ("draft", "typed", "expected"):
            typed_since = getattr(scenario, part)
            if typed_since not in (getattr(untouched, part), getattr(self.scenario, part)):
                text = "This also undid what you typed afterwards."
                self._page.notify(
                    Notice(text, is_error=False, buttons=[Button("Bring it back", self.redo)])
                )

    def redo(self) -> None:
        if self.history.undone:
            self._stop_if_other_work(self.history.undone[-1])
            self._leave_draft()
            self.go_to(*self.history.redo(self.scenario))

    def _stop_if_other_work(self, change: UndoStep) -> None:
        if change.is_other_work:
            self._page.stop_all()

    def go_to(self, history: History, scenario: Scenario) -> None:
        self.before_last_change, self._after_last_change = self.scenario, scenario
        self.history = history
        self._page.notify(None)
        self.set(scenario)
        self.refresh()


def _on_what_stays(earlier: Scenario) -> str:
    whose = earlier.draft.origin or "the earlier file"
    text = f"Your URLs and expectations for {whose} stay with that work, under My files."
    if earlier.lists.are_private:
        text += " The bookmarklet's list of resources is not kept there, as it can contain tokens."
    return text


def _but_for_text(scenario: Scenario) -> tuple[object, ...]:
    """All that cells show of a scenario, other than the file's text and the selected cell."""
    same_text = replace(scenario, draft=scenario.loaded, selected=(scenario.bots[0], "/"))
    is_empty = not scenario.draft.content
    return same_text, scenario.is_edited, scenario.lacks_its_end, is_empty, scenario.is_waiting
