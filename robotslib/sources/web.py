"""One download, bounded in time, size and redirects; and a few of them at a time.

Nothing here needs a thread or a socket, so it runs in a browser too.
"""

import asyncio
import re
from collections import deque
from collections.abc import AsyncGenerator, Callable, Coroutine
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urljoin

from robotslib.common.progress import report
from robotslib.common.wording import count, quote
from robotslib.errors import RobotsError
from robotslib.sources.transport import (
    IN_BROWSER,
    PROXY_WANTS_A_LOGIN,
    NoAnswerError,
    RefusedError,
    Reply,
    Request,
    Transport,
)
from robotslib.urls import Login, read_origin, read_url, without_own_login

DEADLINE = 15.0
MAX_REDIRECTS = 5
AT_A_TIME = 4

_Result = TypeVar("_Result")


async def _send(request: Request) -> Reply:
    if IN_BROWSER:
        from robotslib.sources import fetch_transport

        return await fetch_transport.send(request)
    from robotslib.sources import http_transport

    return await http_transport.send(request)


transport: Transport = _send
"""Makes every request."""


class Hop(NamedTuple):
    url: str
    status: int


class Download(NamedTuple):
    """Every request made, the last one's reply, and whether that one carried the login."""

    hops: tuple[Hop, ...]
    reply: Reply
    logged_in: bool

    def whole_body(self) -> bytes:
        """The body, for those who have no use for an error or a part."""
        status, body = self.reply.status, self.reply.body
        if status == 401:
            fault = "did not accept the login" if self.logged_in else "asks for a login"
            raise RobotsError(f"The server answered with status 401: it {fault}.")
        if not 200 <= status < 300:
            raise RobotsError(f"The server answered with status {status}.")
        if self.reply.truncated:
            raise RobotsError(f"It is larger than {len(body) // 2**20} MiB, the limit.")
        return body


async def download(
    url: str, limit: int, deadline: float, login: Login | None, allow_private: bool
) -> Download:
    """GET a URL. Past five redirects the download ends on the status of the sixth.

    The login is sent for as long as the requests stay on its origin.
    """
    hops: list[Hop] = []
    url = _to_request(url)
    try:
        async with asyncio.timeout(deadline):
            while True:
                if login and login.origin != read_origin(url):
                    login = None
                reply = await transport(Request(url, limit, login, allow_private))
                if reply.status == 407:
                    raise NoAnswerError(PROXY_WANTS_A_LOGIN, is_ours=True)
                hops.append(Hop(without_own_login(reply.url), reply.status))
                leads_on = 300 <= reply.status < 400 and reply.location
                if not leads_on or len(hops) > MAX_REDIRECTS:
                    return Download(tuple(hops), reply, login is not None)
                url = _to_request(reply.location, reply.url)
    except TimeoutError:
        failure = NoAnswerError(f"No complete answer came within {count(deadline, 'second')}.")
    except NoAnswerError as error:
        failure = error
    if not hops:
        raise failure
    raise NoAnswerError(f"It redirects to {quote(url)}. {failure}", is_ours=failure.is_ours)


def _to_request(reference: str, base: str = "") -> str:
    """The URL with its origin in our spelling, so that no transport reads another host in it."""
    try:
        address = read_url(urljoin(base, reference))
    except ValueError:
        raise RefusedError(
            f"{quote(without_own_login(reference))} is not a web page, so it was not fetched."
        ) from None
    # Not `address.path`: some servers redirect until the escapes are spelt as they spell them.
    rest = re.sub(r"^[^/]*//[^/?#]*/?", "", address.text).partition("#")[0]
    return f"{address.origin}/{rest}"


async def a_few_at_a_time(
    work: Callable[[str], Coroutine[Any, Any, _Result]], queue: deque[str], doing: str
) -> AsyncGenerator[tuple[str, _Result | RobotsError], None]:
    """Each item with its result or its error, in order. The caller may add to the queue.

    Use it under `contextlib.aclosing`, which stops what is still running when the caller leaves.
    """
    running: deque[tuple[str, asyncio.Task[_Result]]] = deque()
    done = 0
    try:
        while queue or running:
            while queue and len(running) < AT_A_TIME:
                item = queue.popleft()
                running.append((item, asyncio.create_task(work(item))))
            report(f"{doing}: {done} of {done + len(running) + len(queue)}")
            item, task = running[0]
            outcome: _Result | RobotsError
            try:
                outcome = await task
            except RobotsError as error:
                outcome = error
            running.popleft()
            done += 1
            yield item, outcome
    finally:
        for _, task in running:
            task.cancel()
        await asyncio.gather(*(task for _, task in running), return_exceptions=True)
