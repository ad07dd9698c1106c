"""Importing the pages' libraries before a server takes its first visitor.

Each marimo session is a thread that starts by patching the libraries which it finds imported. One
that finds IPython half imported by another fails, or deadlocks the server.

Every marimo server in the environment loads this file, by an entry point in `pyproject.toml`. So it
stands outside the package, and imports nothing for a notebook that does not use robotslib.
"""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path


def preload() -> None:
    import altair  # noqa: F401
    import anywidget  # noqa: F401


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    """For plain `marimo run`. In marimo's editor each session is a process, and nothing races."""
    if "run" in sys.argv and any(map(_uses_robotslib, sys.argv[sys.argv.index("run") + 1 :])):
        preload()
    yield


def _uses_robotslib(argument: str) -> bool:
    """Whether this is such a notebook, or a folder with one."""
    path = Path(argument)
    with suppress(OSError):
        files = path.glob("*.py") if path.is_dir() else [path]
        return any(b"robotslib" in file.read_bytes() for file in files if file.suffix == ".py")
    return False
