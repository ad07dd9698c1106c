"""Importing the pages' libraries before a server takes its first visitor.

Each marimo session is a thread that starts by patching the libraries which it finds imported. One
that finds IPython half imported by another fails, or deadlocks the server.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


def preload() -> None:
    import altair  # noqa: F401
    import anywidget  # noqa: F401


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    """For plain `marimo run`, which finds this by an entry point in `pyproject.toml`."""
    preload()
    yield
