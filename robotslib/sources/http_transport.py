"""The transport where there are sockets: guarded, through any proxy, with the system's trust."""

import ssl
import zlib
from contextlib import aclosing
from importlib.metadata import version
from urllib.request import getproxies, proxy_bypass

import httpx
import socksio
import truststore

from robotslib.sources import guard
from robotslib.sources.http_failures import Attempt
from robotslib.sources.transport import NoAnswerError, Reply, Request

USER_AGENT = f"robotslib/{version('robotslib')} (a robots.txt explainer, run by a person)"
CONNECT_TIMEOUT = 10.0
_CONNECT_TIMEOUT_BEFORE_NEXT = 4.0  # An address that does not answer must leave time for the next.
_FAILURES = (
    httpx.HTTPError,
    httpx.InvalidURL,
    socksio.SOCKSError,
    OSError,
    UnicodeError,
    zlib.error,
)


async def send(request: Request) -> Reply:
    attempt = Attempt(request.url)
    try:
        url, tls = httpx.URL(request.url), truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        proxy = _proxy_for(url)
        attempt.by_proxy = proxy is not None
        async with httpx.AsyncHTTPTransport(tls, proxy=proxy) as connections:
            response = await _first_to_answer(request, attempt, connections)
            async with aclosing(response):
                body = await _read(response, request.limit) if response.is_success else b""
    except _FAILURES as error:
        raise attempt.explain(error) from None
    return Reply(
        request.url,
        response.status_code,
        response.headers.get("location", ""),
        bytes(body[: request.limit]),
        truncated=len(body) > request.limit,
        charset=response.charset_encoding,
        maybe_the_proxys=attempt.by_proxy and url.scheme == "http",
    )


async def _first_to_answer(
    request: Request, attempt: Attempt, connections: httpx.AsyncHTTPTransport
) -> httpx.Response:
    """The response from the first of the host's addresses that takes the connection."""
    url = httpx.URL(request.url)
    host = url.raw_host.decode()
    addresses = await _addresses(host, attempt.by_proxy, request.allow_private)
    headers = {
        "Host": url.netloc.decode(),
        "User-Agent": USER_AGENT,
        "Accept": "*/*",
        "Accept-Encoding": "gzip",
    }
    if request.login:
        headers |= request.login.header
    while True:
        target = url.copy_with(host=addresses.pop(0))
        timeout = _CONNECT_TIMEOUT_BEFORE_NEXT if addresses else CONNECT_TIMEOUT
        extensions: dict[str, object] = {"timeout": {"connect": timeout}, "trace": attempt.trace}
        if not attempt.by_proxy:
            extensions["sni_hostname"] = host
        try:
            return await connections.handle_async_request(
                httpx.Request("GET", target, headers=headers, extensions=extensions)
            )
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            if not addresses or attempt.failed_on_tls(error):
                raise


async def _addresses(host: str, by_proxy: bool, allow_private: bool) -> list[str]:
    """Where to send the request. A proxy is given the name."""
    guarded = not guard.private_is_allowed(allow_private)
    if not by_proxy:
        return await (guard.public_addresses(host) if guarded else guard.addresses_of(host))
    if guarded:
        await guard.check_for_proxy(host)
    return [host]


def _proxy_for(url: httpx.URL) -> httpx.Proxy | None:
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(url.netloc.decode()):
        return None
    tls = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if proxy.startswith("https:") else None
    try:
        return httpx.Proxy(proxy if "://" in proxy else f"http://{proxy}", ssl_context=tls)
    except (ValueError, httpx.InvalidURL):
        raise NoAnswerError(
            "The proxy in this machine's settings is not an HTTP, HTTPS or SOCKS5 address.",
            is_ours=True,
        ) from None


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
