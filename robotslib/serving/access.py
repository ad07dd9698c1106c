"""Who gets in: no other website's scripts, and with a password set, only those who know it.

marimo's own login does not serve here: it keeps one login for each notebook, and it drops the
fragment that holds a share link. The browser's password prompt does neither.
"""

import base64
import re
import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from robotslib.sources.guard import is_loopback


class AccessControl:
    def __init__(self, app: ASGIApp, password: str | None, is_local: bool = False) -> None:
        self._app = app
        self._password = password
        # Any web page can point its own name at this machine, and would then count as our origin.
        self._needs_local_name = is_local and not password
        # Not every browser repeats the password on a WebSocket, so a cookie serves for it.
        self._cookie, self._ticket = f"robotslib-{secrets.token_hex(4)}", secrets.token_urlsafe()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_ticket(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = f"{self._cookie}={self._ticket}; Path=/; HttpOnly; SameSite=Lax"
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        visit = HTTPConnection(scope)
        if _is_from_elsewhere(visit) or (self._needs_local_name and not _has_local_name(visit)):
            refusal = PlainTextResponse("Another website may not use this app.", 403)
        elif not self._password or _same(visit.cookies.get(self._cookie, ""), self._ticket):
            return await self._app(scope, receive, send)
        elif _same(_password_in(visit), self._password):
            return await self._app(scope, receive, send_with_ticket)
        else:
            challenge = {"WWW-Authenticate": 'Basic realm="robotslib", charset="UTF-8"'}
            refusal = PlainTextResponse("Give any name, and the password.", 401, challenge)
        return await refusal(scope, receive, send)


def _is_from_elsewhere(visit: HTTPConnection) -> bool:
    origin = visit.headers.get("origin")
    hosts = visit.headers.get("host"), visit.headers.get("x-forwarded-host")
    return origin is not None and origin.partition("://")[2] not in hosts


def _has_local_name(visit: HTTPConnection) -> bool:
    return is_loopback(re.sub(r":\d+$", "", visit.headers.get("host", "")).strip("[]"))


def _password_in(visit: HTTPConnection) -> str:
    try:
        credentials = base64.b64decode(
            visit.headers.get("authorization", "").removeprefix("Basic ")
        )
    except ValueError:
        return ""
    return credentials.decode(errors="replace").partition(":")[2]


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())
