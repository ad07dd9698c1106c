"""One guarded download, bounded in time, size and redirects; and a few of them at a time."""

import asyncio
import socket
import ssl
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AsyncExitStack, closing
from functools import cache
from importlib.metadata import version
from typing import NamedTuple, TypeVar
from urllib.request import getproxies, proxy_bypass

import httpx

from robotslib.errors import RobotsError
from robotslib.progress import report
from robotslib.sources import guard
from robotslib.wording import quote

USER_AGENT = f"robotslib/{version('robotslib')} (a robots.txt explainer, run by a person)"
DEADLINE = 15.0
MAX_REDIRECTS = 5
AT_A_TIME = 4

_Result = TypeVar("_Result")


class NoAnswerError(RobotsError):
    """No usable answer came. The message says why."""


class Hop(NamedTuple):
    url: str
    status: int


class Download(NamedTuple):
    """Every request made, and the last one's body if it was a success, cut at the limit."""

    hops: tuple[Hop, ...]
    body: bytes
    truncated: bool

    @property
    def url(self) -> str:
        return self.hops[-1].url

    @property
    def status(self) -> int:
        return self.hops[-1].status

    def whole_body(self) -> bytes:
        """The body, for those who have no use for an error or a part."""
        if not 200 <= self.status < 300:
            raise RobotsError(f"The server answered with status {self.status}.")
        if self.truncated:
            raise RobotsError(f"It is larger than {len(self.body) // 2**20} MiB, the limit.")
        return self.body


def download(url: str, limit: int, allow_private: bool, deadline: float = DEADLINE) -> Download:
    """GET a URL. Past five redirects the download ends on the status of the sixth."""

    def run() -> Download:
        # Not `asyncio.run`, which would wait past the deadline for a slow name look-up.
        with closing(asyncio.new_event_loop()) as loop:
            following = _follow(url, limit, guard.private_is_allowed(allow_private))
            try:
                return loop.run_until_complete(asyncio.wait_for(following, deadline))
            finally:
                loop.run_until_complete(loop.shutdown_asyncgens())

    try:
        # A thread of its own, because a notebook's thread already runs an event loop.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(run).result()
    except (TimeoutError, httpx.TimeoutException):
        raise NoAnswerError(f"No complete answer came within {deadline:g} seconds.") from None
    except (socket.gaierror, UnicodeError):
        raise NoAnswerError("The site's name was not found. Check its spelling.") from None
    except (zlib.error, httpx.DecodingError):
        raise NoAnswerError(
            "The answer says that it is compressed, but can't be unpacked."
        ) from None
    except httpx.ConnectError as error:
        cause = "Its certificate is not valid" if "CERTIFICATE" in str(error) else "It may be down"
        raise NoAnswerError(f"The connection to the server failed. {cause}.") from None
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        raise NoAnswerError(f"The connection failed ({error or type(error).__name__}).") from None


async def _follow(start: str, limit: int, allow_private: bool) -> Download:
    url, hops = httpx.URL(start), []
    while True:
        async with AsyncExitStack() as stack:
            response = await _request(url, allow_private, stack)
            hops.append(Hop(str(url), response.status_code))
            if response.is_success:
                body = await _read(response, limit)
                return Download(tuple(hops), bytes(body[:limit]), len(body) > limit)
        location = response.headers.get("location")
        if not response.is_redirect or not location or len(hops) > MAX_REDIRECTS:
            return Download(tuple(hops), b"", False)
        url = url.join(location)


async def _request(url: httpx.URL, allow_private: bool, stack: AsyncExitStack) -> httpx.Response:
    if url.scheme not in ("http", "https") or not url.raw_host or (url.port or 0) > 65535:
        raise guard.RefusedError(f"{quote(str(url))} is not a web address, so it was not fetched.")
    host, proxy = url.raw_host.decode(), _proxy_for(url)
    addresses = [host]
    if not allow_private:
        if proxy:
            await guard.check_for_proxy(host)
        else:
            addresses = await guard.public_addresses(host)
    headers = {
        "Host": url.netloc.decode(),
        "User-Agent": USER_AGENT,
        "Accept": "*/*",
        "Accept-Encoding": "gzip",
    }
    transport = await stack.enter_async_context(httpx.AsyncHTTPTransport(_tls(), proxy=proxy))
    while True:
        target = url.copy_with(host=addresses.pop(0))
        # An address that does not answer must leave time for the next.
        extensions: dict[str, object] = {"timeout": {"connect": 4 if addresses else None}}
        if not proxy:
            extensions["sni_hostname"] = host
        request = httpx.Request("GET", target, headers=headers, extensions=extensions)
        try:
            response = await transport.handle_async_request(request)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            if not addresses:
                raise
        else:
            stack.push_async_callback(response.aclose)
            return response


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _proxy_for(url: httpx.URL) -> str | None:
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(url.netloc.decode()):
        return None
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    if not proxy.startswith(("http://", "https://", "socks5://", "socks5h://")):
        raise RobotsError("The proxy in this machine's settings is not HTTP, HTTPS or SOCKS5.")
    return proxy


async def _read(response: httpx.Response, limit: int) -> bytearray:
    """The body, until it passes the limit. httpx would inflate each chunk whole, however large."""
    encoding = response.headers.get("content-encoding", "").strip().lower()
    if encoding in ("br", "zstd", "compress"):
        raise httpx.DecodingError(encoding)
    body, inflater = bytearray(), None
    async for chunk in response.aiter_raw():
        if "gzip" not in encoding and encoding != "deflate":
            body += chunk
        else:
            while chunk and len(body) <= limit:
                if inflater is None or (inflater.eof and chunk.startswith(b"\x1f")):
                    inflater = zlib.decompressobj(32 + zlib.MAX_WBITS)
                elif inflater.eof:
                    return body  # What trails the last gzip member is padding.
                body += inflater.decompress(chunk, limit + 1 - len(body))
                chunk = inflater.unused_data
        if len(body) > limit:
            return body
    if inflater is not None and not inflater.eof:
        raise httpx.DecodingError(encoding)
    return body


def a_few_at_a_time(
    work: Callable[[str], _Result], queue: deque[str], doing: str
) -> Iterator[tuple[str, _Result | RobotsError]]:
    """Each item with its result or its error, in order. The caller may add to the queue."""
    pool, done = ThreadPoolExecutor(AT_A_TIME), 0
    running: deque[tuple[str, Future[_Result]]] = deque()
    try:
        while queue or running:
            while queue and len(running) < AT_A_TIME:
                running.append((queue[0], pool.submit(work, queue.popleft())))
            report(f"{doing}: {done} of {done + len(running) + len(queue)}")
            if wait([running[0][1]], timeout=0.2).done:
                item, future = running.popleft()
                error = future.exception()
                done += 1
                yield item, error if isinstance(error, RobotsError) else future.result()
    finally:
        pool.shutdown(wait=False)
