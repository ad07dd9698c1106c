"""Serving the explainer and the course together, from one process."""

import mimetypes
import os
import socket
import sys
import webbrowser
from pathlib import Path

import marimo as mo
import psutil
import uvicorn

from robotslib.app import hosting
from robotslib.errors import RobotsError
from robotslib.serving.access import AccessControl
from robotslib.sources.guard import is_loopback
from robotslib_preload import preload

SESSION_GRACE = 20
"""Seconds for which a session waits for its tab to come back, before its memory is freed."""
_OPEN_FILES = 4096


def notebook(name: str) -> Path:
    """A notebook's file: inside the package when installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "notebooks" / name
    return installed if installed.exists() else package.parent / "notebooks" / name


def serve(host: str, port: int, headless: bool, password: str | None, page: str = "") -> None:
    """Serve until interrupted, and open a browser on one of the two pages."""
    listener = listen(host, port)
    _allow_open_files()
    # Windows' registry may say otherwise, and marimo corrects that only in its own commands.
    for kind, ending in (
        ("text/javascript", ".js"),
        ("text/css", ".css"),
        ("image/svg+xml", ".svg"),
    ):
        mimetypes.add_type(kind, ending)
    preload()
    hosting.settings.serves_both = True
    os.environ.setdefault("MARIMO_DISPLAY_THEME", "system")
    apps = mo.create_asgi_app(quiet=True, session_ttl=SESSION_GRACE)
    apps = apps.with_app(path="", root=str(notebook("explainer.py")))
    apps = apps.with_app(path="/lessons", root=str(notebook("lessons.py")))
    port = listener.getsockname()[1]
    is_for_all = host in ("0.0.0.0", "::")
    url = _url("localhost" if is_for_all else host, port)
    print(f"The explainer: {url}\nThe course:    {url}lessons/")
    for address in own_addresses() if is_for_all else ():
        print(f"For the room:  {_url(address, port)}{page}")
    print("Ctrl+C stops both.", flush=True)
    guarded = AccessControl(apps.build(), password, is_loopback(listener.getsockname()[0]))
    server = uvicorn.Server(
        uvicorn.Config(guarded, log_level="warning", timeout_graceful_shutdown=1)
    )
    if not headless:
        webbrowser.open(url + page)
    server.run([listener])


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # “::” takes IPv4 as well, as the addresses that are printed for the room are such.
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, OverflowError, ValueError) as error:
        raise RobotsError(f"Can't listen on {host}:{port} ({error}). Try another --port.") from None
    # Connections inherit this. Without it, each small reply waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_open_files() -> None:
    """A Mac starts with 256, which a room of learners uses up. marimo's own start does the same."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, as its interfaces have them."""
    up = {name for name, facts in psutil.net_if_stats().items() if facts.isup}
    return [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up
        and entry.family == socket.AF_INET
        and not entry.address.startswith(("127.", "169.254."))
    ]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
