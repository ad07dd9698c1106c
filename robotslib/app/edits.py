"""What a key or a paste in the editor means for the work."""

from enum import Enum, auto

from robotslib.app import opening, transitions
from robotslib.app.page import Notice, Page
from robotslib.app.scenario import Scenario, blank_file
from robotslib.app.widgets.editor import Edit
from robotslib.app.workspace import Workspace
from robotslib.errors import RobotsError
from robotslib.provenance import Source, SourceKind
from robotslib.robots import MAX_FILE_SIZE, Robots
from robotslib.views.controls import Button

_MOST_KEYS_AT_ONCE = 4
"""Text in place of all that was there counts as a paste when it is longer than this."""


class EditKind(Enum):
    TYPING = auto()
    FIRST_FILE = auto()
    """A file where there was an example, or none."""
    NO_ROBOTS_TXT = auto()
    """A paste that can't be the file which is awaited, such as an error page."""
    TYPING_OVER_EXAMPLE = auto()
    REPLACEMENT = auto()
    """Text in place of all of the user's own file."""
    PASTE_TAKEN_BACK = auto()
    """The text area's own undo has brought back what stood there before the first file."""


def kind_of(edit: Edit, scenario: Scenario, before_last_change: Scenario) -> EditKind:
    had_no_file = before_last_change.is_example or not before_last_change.draft.was_read
    is_as_before = edit.content == before_last_change.draft.content
    if had_no_file and is_as_before and scenario.loaded.source.kind is SourceKind.PASTED:
        return EditKind.PASTE_TAKEN_BACK
    if not scenario.draft.was_read:
        if (scenario.is_waiting or _is_paste(edit)) and _pasted(edit).is_plainly_a_robots_txt:
            return EditKind.FIRST_FILE
        return EditKind.NO_ROBOTS_TXT if _is_paste(edit) else EditKind.TYPING
    if not edit.replaces_all or edit.content == scenario.loaded.content:
        return EditKind.TYPING
    is_blank = scenario.loaded.status.is_file and not scenario.loaded.content.strip()
    if _is_paste(edit) and (scenario.is_example or is_blank):
        return EditKind.FIRST_FILE
    if scenario.is_example:
        return EditKind.TYPING_OVER_EXAMPLE
    return EditKind.REPLACEMENT


def _is_paste(edit: Edit) -> bool:
    return edit.replaces_all and len(edit.content.strip()) > _MOST_KEYS_AT_ONCE


def _pasted(edit: Edit) -> Robots:
    return Robots(edit.content, source=Source(SourceKind.PASTED))


class Edits:
    def __init__(self, page: Page, work: Workspace) -> None:
        self._page, self._work = page, work

    def take(self, edit: Edit) -> None:
        work = self._work
        if len(edit.content) > MAX_FILE_SIZE:
            work.show_file()
            raise RobotsError("That would make the file larger than 5 MiB, so we undid it.")
        if edit.overrules:
            work.switch("typing", work.before_last_change)
        scenario = work.scenario
        match kind_of(edit, scenario, work.before_last_change):
            case EditKind.TYPING:
                work.set(transitions.with_edit(scenario, edit.content), by_key=True)
            case EditKind.FIRST_FILE:
                work.replace_file("pasting", opening.with_file(scenario, _pasted(edit)))
            case EditKind.NO_ROBOTS_TXT:
                work.set(transitions.with_unread_text(scenario, edit.content))
            case EditKind.TYPING_OVER_EXAMPLE:
                blank = opening.with_file(scenario, blank_file())
                work.replace_file("starting a new file", transitions.with_edit(blank, edit.content))
            case EditKind.REPLACEMENT:
                self._replace_text(edit)
            case EditKind.PASTE_TAKEN_BACK:
                work.undo()

    def _replace_text(self, edit: Edit) -> None:
        work = self._work
        work.replace_file("replacing the text", transitions.with_edit(work.scenario, edit.content))
        if _is_paste(edit):
            text = "This counts as an edit: Changes compares it with the file as it was loaded."
            buttons = [
                Button("Start from this text", self.start_from_text),
                Button("It is another site's file", work.start_another_site),
            ]
            self._page.notify(Notice(text, is_error=False, buttons=buttons))

    def start_from_text(self) -> None:
        scenario = transitions.starting_from_text(self._work.scenario)
        self._work.change("starting from this text", scenario)
