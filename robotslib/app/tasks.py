"""Slow work that must not hold up typing: the network, long lists and large files.

The work is done in a thread, and awaited by an asyncio task on the loop that runs the cells. So a
result is taken in between two runs, never during one, and all work stops when the session ends.

A browser has no threads. There the work runs in the task itself, and each time that a long loop
reports, it may be suspended while the cells run. That takes WebAssembly's stack switching (JSPI).
"""

import asyncio
import gc
import sys
import time
import traceback
from collections.abc import Awaitable, Callable, Coroutine
from typing import NamedTuple, TypeVar

from robotslib.app.hosting import IN_BROWSER
from robotslib.common import progress
from robotslib.errors import RobotsError
from robotslib.sources.blocking import running_in_thread

OUR_FAULT = "That failed because of a fault in this app. The log has the details."

_Result = TypeVar("_Result")
_BETWEEN_REPORTS = 0.4
_BETWEEN_BREAKS = 0.02
_BREAK = 0.004  # With a shorter break, two tasks can keep keys waiting for seconds.
_suspended: set[object] = set()


class _Task(NamedTuple):
    running: asyncio.Task[None]
    doing: str
    """Empty for a task that the page starts by itself, and that no user waits for."""


class Tasks:
    """Tasks by name. A name says what a task is for, so a newer task replaces an older one.

    `show` is told what a task is doing, and "" at its end. `on_error` gets a message and the task's
    name. `on_outdated` gets the name of a task whose last message no longer applies.
    """

    def __init__(
        self,
        show: Callable[[str, str], None],
        on_error: Callable[[str, str], None],
        on_outdated: Callable[[str], None],
    ) -> None:
        self._show, self._on_error, self._on_outdated = show, on_error, on_outdated
        self._tasks: dict[str, _Task] = {}

    def start(
        self,
        name: str,
        work: Callable[[], Awaitable[_Result] | _Result],
        then: Callable[[_Result], None],
        doing: str = "",
        delay: float = 0,
    ) -> None:
        """Do the work and hand its result to `then`, in place of any task of this name.

        The task has ended by the time that `then` is called, so nothing can cancel that call.
        `doing` is shown meanwhile. The work starts after `delay` seconds.
        """

        async def result() -> _Result:
            try:
                await asyncio.sleep(delay)
                token = progress.listener.set(self._listener(name))
                found = await (_done(work) if IN_BROWSER else _done_in_thread(work))
                progress.listener.reset(token)
                return found
            finally:
                self._end(name)

        async def run() -> None:
            try:
                then(await result())
            except RobotsError as error:
                self._on_error(str(error), name)
            except Exception:
                traceback.print_exc(file=sys.__stderr__)  # An app shows no cell's output.
                self._on_error(OUR_FAULT, name)

        self._on_outdated(name)
        self._show(name, doing)
        self._replace(name, run(), doing)

    def after(self, seconds: float, name: str, then: Callable[[], None]) -> None:
        """Make a call after a while, unless another of this name takes its place first."""

        async def run() -> None:
            await asyncio.sleep(seconds)
            self._end(name)
            then()

        self._replace(name, run(), "")

    def _replace(self, name: str, run: Coroutine[None, None, None], doing: str) -> None:
        if not _has_event_loop():
            asyncio.run(run)  # A program runs the notebook as a script.
            return
        if name in self._tasks:
            self._tasks[name].running.cancel()
        self._tasks[name] = _Task(asyncio.create_task(run), doing)

    def _end(self, name: str) -> None:
        if self._is_latest(name, asyncio.current_task()):
            del self._tasks[name]
            self._show(name, "")

    def _is_latest(self, name: str, task: object) -> bool:
        return name in self._tasks and self._tasks[name].running is task

    def cancel(self, *names: str) -> None:
        for name in names:
            self._on_outdated(name)
            if name in self._tasks:
                self._tasks.pop(name).running.cancel()
                self._show(name, "")

    def cancel_all(self) -> None:
        self.cancel(*self._tasks)

    @property
    def awaited(self) -> dict[str, str]:
        """What each task that the user started is doing, by its name."""
        return {name: task.doing for name, task in self._tasks.items() if task.doing}

    def _listener(self, name: str) -> Callable[[str], None]:
        """What long loops report to, from any thread. It stops them once the task is cancelled."""
        task, loop = asyncio.current_task(), asyncio.get_running_loop()
        last_report = last_break = time.monotonic()

        def show(doing: str) -> None:
            if self._is_latest(name, task):
                self._show(name, doing)

        def listen(doing: str) -> None:
            nonlocal last_report, last_break
            if IN_BROWSER and time.monotonic() - last_break > _BETWEEN_BREAKS:
                _let_cells_run()
                last_break = time.monotonic()
            if task and task.cancelling():
                raise asyncio.CancelledError
            if time.monotonic() - last_report > _BETWEEN_REPORTS:
                last_report = time.monotonic()
                loop.call_soon_threadsafe(show, doing)

        return listen


def _has_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


def _let_cells_run() -> None:
    from pyodide.ffi import can_run_sync, run_sync

    if not can_run_sync():
        return
    # Pyodide dies if its garbage collector walks a suspended task's stack, so that has to wait.
    _suspended.add(this := object())
    gc.disable()
    try:
        run_sync(asyncio.sleep(_BREAK))
    finally:
        _suspended.remove(this)
        if not _suspended:
            gc.enable()


async def _done(work: Callable[[], Awaitable[_Result] | _Result]) -> _Result:
    result = work()
    return await result if isinstance(result, Awaitable) else result


async def _done_in_thread(work: Callable[[], Awaitable[_Result] | _Result]) -> _Result:
    with running_in_thread(_done(work)) as outcome:
        return await asyncio.wrap_future(outcome)
