"""A class opens the page together on a server that has only just started."""

import asyncio
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import websockets

from robotslib.serving.server import listen
from tests.serving import ROOT, served

PROGRAMS = Path(sys.executable).parent
SERVERS = {
    "robotslib lessons": ([PROGRAMS / "robotslib", "lessons"], "lessons/"),
    "marimo run": ([PROGRAMS / "marimo", "run", ROOT / "notebooks" / "explainer.py"], ""),
}


async def sees_the_page(url, number, gap):
    await asyncio.sleep(number * gap)
    address = f"{url.replace('http', 'ws', 1)}ws?session_id=s_{number:06}"
    async with websockets.connect(
        address, max_size=None, open_timeout=90, ping_interval=None
    ) as line:
        async for message in line:
            if "rl-silent" in message:
                return True
            if "marimo+error" in message or "marimo+traceback" in message:
                return message
    return False


@pytest.mark.slow
@pytest.mark.parametrize("gap", [0, 0.05, 0.2])
@pytest.mark.parametrize("server", SERVERS)
def test_twenty_visitors_at_once_all_get_the_page(server, gap):
    async def visit(url):
        async with asyncio.timeout(90):
            return await asyncio.gather(*(sees_the_page(url, number, gap) for number in range(20)))

    command, page = SERVERS[server]
    with served(*command) as (url, _):
        assert asyncio.run(visit(url + page)) == [True] * 20


@pytest.mark.parametrize("text", ["import marimo", "import robotslib"])
def test_another_notebooks_server_imports_nothing_of_ours(tmp_path, text):
    (tmp_path / "notebook.py").write_text(text)
    code = (
        "import asyncio, sys, robotslib_preload as p; asyncio.run(p.lifespan(None).__aenter__()); "
        "print(*{'altair', 'robotslib'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", code, "run", tmp_path / "notebook.py"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert imported == (["altair"] if "robotslib" in text else [])


@pytest.mark.parametrize("host", ["127.0.0.1", "::"])
def test_small_replies_are_not_delayed_and_ipv4_is_answered(host):
    if host == "::" and not socket.has_dualstack_ipv6():
        pytest.skip("this machine has no IPv6")
    with (
        listen(host, 0) as listener,
        socket.create_connection(("127.0.0.1", listener.getsockname()[1])),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
