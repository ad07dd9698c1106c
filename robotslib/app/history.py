"""Undo and Redo, for loads and applied fixes. Typing has the text area's own."""

from dataclasses import fields, replace
from typing import Any, NamedTuple

from robotslib.app.scenario import LoadedList, Scenario
from robotslib.robots import Robots

MOST_STEPS = 20
MOST_BYTES = 100_000_000
_BYTES_A_URL = 400
_BYTES_A_BYTE = 20  # A file takes this many times its size, once it is read into lines and rules.
_OF_THE_FILE = ("draft", "loaded", "truncated", "error")
"""What comes back with a file, even if it was set only after the next one was opened."""
_OF_THE_WORK = tuple(
    part.name for part in fields(Scenario) if part.name not in ("bots", "hidden_bots")
)
"""Likewise for a whole piece of work, so that nothing of one site stays behind with another."""


class UndoStep(NamedTuple):
    """Something done, and the parts of the scenario as they were before."""

    title: str
    before: dict[str, Any]
    is_other_work: bool = False
    """Whether it led to other work or to another site, so that Undo and Redo do too."""


class History(NamedTuple):
    """Both piles, the latest change last. Each is bounded by steps and by size."""

    done: tuple[UndoStep, ...] = ()
    undone: tuple[UndoStep, ...] = ()

    def after(self, title: str, old: Scenario, new: Scenario, is_other_work: bool) -> "History":
        parts = ((part.name, getattr(old, part.name)) for part in fields(Scenario))
        before = {name: was for name, was in parts if was != getattr(new, name)}
        is_other_work = is_other_work or old.draft.origins != new.draft.origins
        if is_other_work:
            before |= {name: getattr(old, name) for name in _OF_THE_WORK}
        elif old.loaded is not new.loaded:
            before |= {name: getattr(old, name) for name in _OF_THE_FILE}
        if "from_example" in before:
            before |= {"typed": old.typed, "expected": old.expected}  # The record is about these.
        return History(_bounded(*self.done, UndoStep(title, before, is_other_work)))

    def undo(self, scenario: Scenario) -> tuple["History", Scenario]:
        """Undo or redo one step. The current state, with any later typing, is kept for the way
        back.
        """
        *done, last = self.done
        reverse = last._replace(before={name: getattr(scenario, name) for name in last.before})
        return History(tuple(done), _bounded(*self.undone, reverse)), replace(
            scenario, **last.before
        )

    def redo(self, current: Scenario) -> tuple["History", Scenario]:
        (undone, done), scenario = History(self.undone, self.done).undo(current)
        return History(done, undone), scenario


def _bounded(*changes: UndoStep) -> tuple[UndoStep, ...]:
    """The latest changes that fit. The very last always does."""
    kept = list(changes[-MOST_STEPS:])
    while len(kept) > 1 and sum(_size(was) for c in kept for was in c.before.values()) > MOST_BYTES:
        del kept[0]
    return tuple(kept)


def _size(part: object) -> int:
    match part:
        case Robots():
            return len(part.content) * _BYTES_A_BYTE
        case LoadedList():
            return len(part.urls.addresses) * _BYTES_A_URL + len(part.upload)
        case str():
            return len(part)
        case tuple():
            return sum(map(_size, part))
    return 0
