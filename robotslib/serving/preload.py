"""Importing the pages' libraries before a server takes its first visitor.

Each marimo session is a thread that starts by patching the libraries which it finds imported. One
that finds IPython half imported by another fails, or deadlocks the server.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module


def preload() -> None:
    for library in ("altair", "anywidget"):
        import_module(library)


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    """For plain `marimo run`, which finds this by an entry point in `pyproject.toml`."""
    preload()
    yield
