"""Where a page's state meets marimo: cells watch parts of it, and errands run in threads."""

import logging
import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

import marimo as mo

from robotslib import progress
from robotslib.app.old.state import Actions, Errand, StateT
from robotslib.errors import RobotsError

_Part = TypeVar("_Part")
_QUIET_FOR = 0.4  # Seconds between two reports of progress.


class _CancelledError(Exception):
    pass


class Store(Generic[StateT]):
    """One visitor's state. Only the notebook's own thread changes it; errands send results."""

    def __init__(self, state: StateT, actions: Actions[StateT]) -> None:
        self.state = state.settled()
        self._actions = actions
        self._watchers: list[tuple[Callable[[StateT], Any], Callable[[], Any], Any]] = []
        self._started: set[Errand] = set()
        self._finished: SimpleQueue[tuple[Errand, object]] = SimpleQueue()
        self.bell, self._ring = mo.state(0.0, allow_self_loops=True)

    def watch(self, part: Callable[[StateT], _Part]) -> Callable[[], _Part]:
        """A marimo state for one part. Cells that call it run again only when that part changes."""
        read, write = mo.state(part(self.state), allow_self_loops=True)
        self._watchers.append((part, read, write))
        return read

    def do(self, name: str, *arguments: object) -> None:
        self._become(self._actions.apply(self.state, name, *arguments))

    def does(self, name: str) -> Callable[..., None]:
        """An action as the `on_change` of a control."""
        return partial(self.do, name)

    def _become(self, state: StateT) -> None:
        previous, self.state = self.state, state
        for part, read, write in self._watchers:
            if (value := part(state)) != read():
                write(value)
        if state.errands != previous.errands:
            self._ring(time.monotonic())

    def run_errands(self) -> tuple[Errand, ...]:
        """Take in results and start what is new. Call it in a cell that reads `bell`."""
        while not self._finished.empty():
            errand, outcome = self._finished.get()
            if errand in self.state.errands:
                self._become(self.state.after(errand, outcome).settled())
        for errand in set(self.state.errands) - self._started:
            mo.Thread(target=self._run, args=[errand], daemon=True).start()
        self._started = set(self.state.errands)
        return self.state.errands

    def _run(self, errand: Errand) -> None:
        last_report = time.monotonic() + errand.pause

        def listen(status: str) -> None:
            nonlocal last_report
            if errand not in self.state.errands:
                raise _CancelledError
            if time.monotonic() - last_report > _QUIET_FOR:
                errand.status, last_report = status, time.monotonic()
                self._ring(last_report)

        progress.listener.set(listen)
        time.sleep(errand.pause)
        try:
            listen(errand.status)
            outcome = errand.work()
        except _CancelledError:
            return
        except RobotsError as error:
            outcome = error
        except Exception:
            logging.getLogger(__name__).exception("The errand %r failed", errand.name)
            outcome = RobotsError(
                "That failed, through a fault of ours. The server's log has more."
            )
        self._finished.put((errand, outcome))
        self._ring(time.monotonic())
