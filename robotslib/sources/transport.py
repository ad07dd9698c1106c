"""What a download asks of whatever makes its requests: httpx on a server, `fetch` in a browser.

A transport makes one GET, reads no more of the body than it is told to, and stops when its task is
cancelled. Which addresses it may reach, TLS and proxies are its own business. Redirects, logins and
the deadline are `web.download`'s.
"""

import sys
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from robotslib.errors import RobotsError
from robotslib.urls import Login

IN_BROWSER = sys.platform == "emscripten"

PROXY_WANTS_A_LOGIN = (
    "This machine's proxy asks for a login (status 407), so the site was not reached. "
    "Check the name and password in the proxy's settings."
)


class Request(NamedTuple):
    url: str
    """Over http or https, with no login and no fragment."""
    limit: int
    """The most bytes to read, once unpacked."""
    login: Login | None = None
    """To send as Basic authorization, to this URL's origin and no other."""
    allow_private: bool = False


class Reply(NamedTuple):
    url: str
    """The request's, unless the transport can't help following redirects by itself."""
    status: int
    location: str = ""
    body: bytes = b""
    """Needed only after a success."""
    truncated: bool = False
    charset: str | None = None
    maybe_the_proxys: bool = False
    """A proxy passed this on in the clear, and so may have made it up."""


Transport = Callable[[Request], Awaitable[Reply]]


class NoAnswerError(RobotsError):
    """No usable answer came. The message says why."""

    def __init__(self, cause: str, *, is_ours: bool = False, try_other_scheme: bool = False):
        super().__init__(cause)
        self.is_ours = is_ours
        """The fault is with this machine, its proxy or the browser, and not with the site."""
        self.try_other_scheme = try_other_scheme
        """The site may well answer over http where https was asked, or the other way round."""


class RefusedError(RobotsError):
    """A fetch that we do not make. It says nothing of what a crawler would get."""
