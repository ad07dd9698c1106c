"""Twenty learners on one server: memory for each, and the wait for a marking against one alone.

Twenty browsers on the same machine would measure the browsers. So each learner is a script that
speaks to the server as the page does: a WebSocket for the cells' output, a request for each edit.
"""

import asyncio
import json
import random
import re
import time
from itertools import count, islice
from statistics import median, quantiles

import httpx
import psutil
import websockets

from robotslib.course.progress import noting
from tests.serving import script, served

LEARNERS, EDITS = 20, 15


class Learner:
    def __init__(self, url, number):
        self.url, self.session = f"{url}lessons/", f"s_{number:06}"

    async def arrive(self):
        address = f"{self.url.replace('http', 'ws', 1)}ws?session_id={self.session}"
        self.socket = await websockets.connect(address, max_size=None)
        self.http = httpx.AsyncClient(headers={"Marimo-Session-Id": self.session}, timeout=120)
        browser = (await self.hears(r'"model_id": "(\w+)".*browser\.Browser'))[1]
        await self.hears("completed-run")
        slots = {"lasting": noting("prefix", guess="Allowed"), "tab": {}}
        page = {"address": self.url, "fragment": "prefix", "is_narrow": False}
        await self.tell(browser, kind="open", slots=slots, **page)
        self.editor = (await self.hears(r'"model_id": "(\w+)".*Your answer to the task'))[1]
        await self.hears("is still blocked")
        self.edits = count(1)

    async def tell(self, widget, **content):
        message = {"method": "custom", "content": content}
        body = {"modelId": widget, "message": message, "buffers": []}
        reply = await self.http.post(f"{self.url}api/kernel/set_model_value", json=body)
        reply.raise_for_status()

    async def hears(self, pattern):
        async with asyncio.timeout(60):
            while True:
                if found := re.search(pattern, json.dumps(json.loads(await self.socket.recv()))):
                    return found

    async def work(self, pause):
        """Edit the task's file, and time each edit until its own counter-example comes back."""
        waits = []
        for number in islice(self.edits, EDITS):
            await asyncio.sleep(pause())
            path, start = f"/{self.session}-{number}", time.perf_counter()
            lines = ["User-agent: *", "Disallow: /cart/", f"Disallow: {path}"]
            edit = {"text_number": 1, "splice": None, "replaces_all": False}
            await self.tell(self.editor, kind="edit", number=number, lines=lines, **edit)
            await self.hears(f"<code>{path}</code> is now blocked")
            waits.append((time.perf_counter() - start) * 1000)
        return waits


async def measure(url, server):
    first, *others = everybody = [Learner(url, number) for number in range(LEARNERS)]
    await first.arrive()
    alone = median(await first.work(lambda: 0.2))
    memory = server.memory_info().rss / 1e6
    print(f"one alone: median {alone:.0f} ms; the server holds {memory:.0f} MB")
    await asyncio.gather(*(learner.arrive() for learner in others))
    for pace, pause in {
        "every second": lambda: random.uniform(0.5, 1.5),
        "without pause": lambda: 0,
    }.items():
        results = await asyncio.gather(*(learner.work(pause) for learner in everybody))
        waits = [wait for result in results for wait in result]
        print(
            f"{LEARNERS} editing {pace}: median {median(waits):.0f} ms "
            f"({median(waits) / alone:.1f}×), "
            f"95th percentile {quantiles(waits, n=20)[-1]:.0f} ms"
        )
    print(f"each further learner: {(server.memory_info().rss / 1e6 - memory) / len(others):.1f} MB")


if __name__ == "__main__":
    random.seed(0)
    with served(script("robotslib"), "lessons") as (url, process):
        asyncio.run(measure(url, psutil.Process(process.pid)))
