"""Waiting for a coroutine in plain code, also in a notebook, where an event loop is running."""

import asyncio
import threading
from collections.abc import Coroutine, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Any, TypeVar

from robotslib.errors import RobotsError
from robotslib.sources.transport import IN_BROWSER

_Result = TypeVar("_Result")


def wait_for(work: Coroutine[Any, Any, _Result]) -> _Result:
    """Run it on a loop in a thread of its own. Ctrl+C cancels it, and returns at once."""
    if IN_BROWSER:
        work.close()
        raise RobotsError(
            "In a browser Python can't wait for a download, and most sites can't be read. Paste "
            "the text instead: “robotslib.parse(text)”."
        )
    with running_in_thread(work) as outcome:
        while not outcome.done():
            wait([outcome], timeout=0.1)  # On Windows, Ctrl+C can't end a wait without a timeout.
        return outcome.result()


@contextmanager
def running_in_thread(work: Coroutine[Any, Any, _Result]) -> Iterator[Future[_Result]]:
    """The thread has a loop of its own, so that leaving the block also ends a download at once."""
    loop, finished = asyncio.new_event_loop(), asyncio.Event()

    def run_loop() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(finished.wait())  # Leaving this block cancels whatever still runs.

    outcome = asyncio.run_coroutine_threadsafe(work, loop)
    threading.Thread(target=run_loop, daemon=True).start()
    try:
        yield outcome
    finally:
        loop.call_soon_threadsafe(finished.set)
