"""Requests from inside a browser, through its `fetch`.

The browser follows redirects by itself, sends no cookies for us, and hands over an answer only if
the site allows other sites' pages to read it (CORS). It never tells why a request failed.
"""

from email.message import Message
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from robotslib.sources.transport import NoAnswerError, Reply, Request

_NOT_ALLOWED = (
    "Most sites don't let a page on another site read their files (CORS). To this page, that "
    "looks the same as a site that is down."
)
_NOT_SECURE = "A browser does not let a page on https read from a site on http."


async def send(request: Request) -> Reply:
    stop = js.AbortController.new()
    options = {
        "headers": request.login.header if request.login else {},
        "signal": stop.signal,
        "credentials": "omit",
        "cache": "no-store",
        "referrerPolicy": "no-referrer",
    }
    try:
        response = await js.fetch(request.url, to_js(options, dict_converter=js.Object.fromEntries))
        body = await _read(response.body, request.limit + 1) if response.ok else b""
    except JsException:
        is_mixed = js.location.protocol == "https:" and request.url.startswith("http:")
        raise NoAnswerError(_NOT_SECURE if is_mixed else _NOT_ALLOWED, is_ours=True) from None
    finally:
        stop.abort()
    content_type = Message()
    content_type["Content-Type"] = response.headers.get("Content-Type") or ""
    return Reply(
        response.url,
        response.status,
        body=body[: request.limit],
        truncated=len(body) > request.limit,
        charset=content_type.get_content_charset(),
    )


async def _read(stream: Any, most: int) -> bytes:
    body = bytearray()
    if stream:
        reader = stream.getReader()
        while len(body) < most and not (piece := await reader.read()).done:
            body += piece.value.to_bytes()
    return bytes(body)
