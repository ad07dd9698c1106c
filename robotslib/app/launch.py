"""Serving the explainer and the course together, from one process."""

import os
import socket
import webbrowser
from dataclasses import dataclass
from pathlib import Path

import marimo as mo
import uvicorn

from robotslib.app.desk import Desk
from robotslib.app.door import Door
from robotslib.app.examples import EXAMPLES
from robotslib.errors import RobotsError


@dataclass
class Settings:
    """How the server was started. Under a plain `marimo run` these defaults hold."""

    serves_both: bool = False
    opening: Desk | None = None


settings = Settings()


def opening_desk() -> Desk:
    """What a visitor sees first: the file named on the command line, or else the first example."""
    return settings.opening or Desk.of(next(iter(EXAMPLES.values())))


def notebook(name: str) -> Path:
    """A notebook's file: inside the package when installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "notebooks" / name
    return installed if installed.exists() else package.parent / "notebooks" / name


def serve(host: str, port: int, headless: bool, password: str | None, page: str = "") -> None:
    """Serve until interrupted, and open a browser on one of the two pages."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise RobotsError(f"Can't listen on {host}:{port} ({error}). Try another --port.") from None
    settings.serves_both = True
    os.environ.setdefault("MARIMO_DISPLAY_THEME", "system")
    apps = mo.create_asgi_app(quiet=True)
    apps = apps.with_app(path="", root=str(notebook("explainer.py")))
    apps = apps.with_app(path="/lessons", root=str(notebook("lessons.py")))
    shown = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    url = f"http://{shown}:{listener.getsockname()[1]}/"
    print(f"The explainer: {url}\nThe course:    {url}lessons/\nCtrl+C stops both.", flush=True)
    server = uvicorn.Server(
        uvicorn.Config(
            Door(apps.build(), password), log_level="warning", timeout_graceful_shutdown=1
        )
    )
    if not headless:
        webbrowser.open(url + page)
    server.run([listener])
