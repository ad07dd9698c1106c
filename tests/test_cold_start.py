"""A class opens the page together on a server that has only just started."""

import asyncio
import sys
from pathlib import Path

import pytest
import websockets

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
