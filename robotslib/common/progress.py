"""How long work says how far it is, and how it is stopped.

Loops call `report` now and then. Usually nobody listens. The app does: it shows the message, and
cancels the work by raising from its listener.
"""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextvars import ContextVar
from itertools import chain, islice
from typing import TypeVar

_BATCH = 1000
_Item = TypeVar("_Item")

listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


def report(message: str) -> None:
    if listen := listener.get():
        listen(message)


def tracked(items: Iterable[_Item], doing: str) -> Iterator[_Item]:
    """The items, with a report after every thousand."""

    def batches() -> Iterator[list[_Item]]:
        total = f" of {len(items):,}" if isinstance(items, Sized) else ""
        remaining, done = iter(items), 0
        while batch := list(islice(remaining, _BATCH)):
            yield batch
            done += len(batch)
            report(f"{doing}: {done:,}{total}")

    return chain.from_iterable(batches())
