"""Addresses: from what somebody typed to an origin and the string that is compared.

A name and password are split off here, where a URL comes in, and are in no `Address`.
"""

import base64
import re
from dataclasses import dataclass, field
from functools import lru_cache
from ipaddress import IPv6Address
from typing import Any, NamedTuple, TypeVar, cast
from urllib.parse import unquote_to_bytes

import idna

from robotslib.common.wording import quote
from robotslib.errors import RobotsError
from robotslib.patterns import encode

MAX_URL_LENGTH = 16 * 1024

_Data = TypeVar("_Data")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_READY = re.compile(r'(?:(https?://[a-z0-9.-]+(?::[0-9]+)?)|(?!//))(/[!"$&-~]*)')
_URL = re.compile(r"(https?://[^/?#]*)(.*)", re.IGNORECASE | re.ASCII)
_AUTHORITY = re.compile(r"(\[[0-9a-fA-F:.]+\]|[^:@\[\]\\]+)(?::([0-9]{0,5}))?")
_ASCII_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*\.?")
_SURELY_A_HOST = re.compile(
    r"www\.[^.:]+\.[^:]+|localhost|\d+(\.\d+){3}|\[.+\](:\d+)?|(localhost|[^:.]+\.[^:]+):\d+"
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")
_EDGE_MARKS = "\ufeff\u200b\u200e\u200f"

# `shop.com/a` and `guide.pdf` have the same shape, so the ending has to tell them apart.
_FILE_ENDINGS = re.compile(
    r"s?html?|xhtml|php\d?|as[phm]x?|axd|jspa?|cfm|cgi|pdf|txt|xml|json|rss|atom|css|m?js|csv|ico"
    r"|jpe?g|png|gif|svg|web[pm]|avif|mp[34]|docx?|xlsx?|pptx?|gz|woff2?|ttf|swf|exe"
)
_DOMAIN_ENDINGS = re.compile(
    r"[a-z]{2}|com|org|net|edu|gov|mil|int|info|biz|app|dev|shop|store|blog|news|site|online|tech"
    r"|xyz|cloud|test|example|local|internal|xn--.+|[^\x00-\x7f]+"
)


class Address(NamedTuple):
    """A URL or a path as typed but for any login, its origin, and the string that is compared."""

    text: str
    origin: str | None
    """None for a path."""
    path: str
    problem: str = ""
    """Why a row of a list is no URL. Such a row keeps its place, and gets no verdict."""

    @property
    def page(self) -> str:
        """The one spelling that all ways to write this URL share."""
        page = f"{self.origin or ''}{self.path}"
        return self.text if self.problem or page == self.text else page


def read_address(text: str, home: str | None = None) -> Address:
    """Read a URL or a path. `home`, the loaded file's origin, settles what has no scheme."""
    if len(text) > MAX_URL_LENGTH:
        raise RobotsError("A URL is longer than 16 KiB, the limit.")
    if ready := _READY.fullmatch(text):
        # Nearly every URL of an export needs no change. This is `Address(…)`, in half the time.
        site, path = ready.groups()
        return tuple.__new__(Address, (text, site and _origin(site), path, ""))
    text, _ = split_login(_trimmed(text))
    if not text:
        raise RobotsError("The URL is empty. Give a full URL, or a path such as “/blog/”.")
    if _CONTROL.search(text):
        raise RobotsError(f"{quote(text)} has a tab or another control character inside it.")
    url = _URL.fullmatch(text) or _URL.fullmatch(_scheme_to_add(text, home) + text)
    origin, rest = (_origin(url[1]), url[2]) if url else (None, text)
    path = encode(rest.partition("#")[0].encode()).replace(" ", "%20")
    return Address(text, origin, path if path.startswith("/") else f"/{path}")


def read_url(site: str) -> Address:
    """What must be a site, or a page on one: `example.com` will do, and means https."""
    site, _ = split_login(_trimmed(site))
    if not site:
        raise RobotsError("Give a site, such as “example.com”.")
    has_scheme = re.match(r"[a-z][a-z0-9+.-]*:(?!\d+([/?#]|$))|/", site, re.IGNORECASE)
    address = read_address(site if has_scheme else f"https://{site}")
    if address.origin is None:
        raise RobotsError(f"{quote(site)} is a path. Give the site too, as in “example.com”.")
    return address


def read_origin(site: str) -> str:
    return str(read_url(site).origin)


def _trimmed(text: str) -> str:
    return text.strip().strip(_EDGE_MARKS).strip()


def _scheme_to_add(text: str, home: str | None) -> str:
    """'https://' or the like when the text starts with a host, and nothing when it is a path."""
    if text.startswith(("/", "?")):
        return ""
    scheme, _, home_host = (home or "https://").partition("://")
    first = re.split(r"[/?#]", text, maxsplit=1)[0].lower()
    if not first:
        raise RobotsError(f"{quote(text)} is only a fragment, which bots never send.")
    if _SURELY_A_HOST.fullmatch(first) or home_host in (first, _punycode(first)):
        return f"{scheme}://"
    if ":" in first or "@" in first:
        raise RobotsError(
            f"{quote(text)} is not the URL of a web page. Start a URL with “https://” or "
            "“http://”, and a path with “/”."
        )
    stem, _, ending = first.rpartition(".")
    if not stem or not ending[:1].isalpha() or _FILE_ENDINGS.fullmatch(ending):
        return ""
    if _DOMAIN_ENDINGS.fullmatch(ending) and text[len(first) :].startswith("/"):
        return f"{scheme}://"
    raise RobotsError(
        f"{quote(text)} could be a site or a path. Put “https://” in front for a site, "
        "or “/” for a path."
    )


@lru_cache(maxsize=1024)
def _origin(site: str) -> str:
    """`scheme://authority` in the one spelling in which origins are compared."""
    scheme, _, authority = site.partition("://")
    scheme = scheme.lower()
    parts = _AUTHORITY.fullmatch(authority)
    host = parts and _punycode(parts[1])
    if not parts or not host or int(parts[2] or 0) > 65535:
        raise RobotsError(f"{quote(site)} has no valid host: check the site's name and port.")
    port = int(parts[2] or _DEFAULT_PORTS[scheme])
    return f"{scheme}://{host}" + ("" if port == _DEFAULT_PORTS[scheme] else f":{port}")


def _punycode(host: str) -> str | None:
    """The host in lower-case ASCII, or None when it is no host name."""
    try:
        if host.startswith("["):
            return f"[{IPv6Address(host[1:-1])}]"
        host = host.lower() if host.isascii() else idna.encode(host, uts46=True).decode()
    except ValueError:
        return None
    return host if _ASCII_HOST.fullmatch(host) else None


# Logins

# As in the URL standard, the authority ends at the first “/”, “?” or “#”. People leave the scheme
# out, so that is optional; “mailto:jo@example.com” has a scheme and no login.
_PARTS = re.compile(
    r"(?is)(?P<scheme>[a-z][a-z0-9+.-]*:/+|//|(?!mailto:|sips?:|xmpp:|tel:))"
    r"(?:(?P<login>[^/?#]*)@)?(?P<host>[^/?#]*)(?P<rest>.*)"
)
_LATER_HOST = re.compile(r"(?:/@(?=[\w-]+\.)|(?<!/)@)([\w.-]+|\[)")
_URL_IN_TEXT = re.compile(r'(?i)(?:\bhttps?:/+|://)[^\s<>"“”]+')
# The value of a Sitemap or Host line is one URL, even with no scheme or a space in its password.
# It is matched once, from its start and with no way back, so the time is linear.
_KEY_OF_A_URL = re.compile(r"(?i)((?:site-?map|\bhost)[ \t]*+:[ \t]*+)")
_VALUE_WITH_LOGIN = re.compile(
    r'(?:\w++://)?+[^\s<>:]*+:[^\s/<>@]*+(?: [^\s/#@<>]++)*+@[^\s<>"“”]++'
)
# A URL inside a query is often encoded, as in `?next=https%3A%2F%2Fbob%3Apw%40host`.
_ENCODED_LOGIN = re.compile(r'(?i)(%3A%2F%2F)(?:(?!%2F|%3F|%23|%40)[^\s&#/<>"“”])++%40')
_PLACEHOLDER_PORT = re.compile(r"[\w+.-]*:/+[^:/]*:(\$\{\w+\}|\$[A-Z_]+\b|\{\{|%[A-Z_]+%)")


@dataclass(frozen=True)
class Login:
    """A name and password, and the one origin that may be sent them. Never show or store it."""

    origin: str
    credentials: bytes = field(repr=False)
    """`name:password`."""

    @property
    def header(self) -> dict[str, str]:
        return {"Authorization": f"Basic {base64.b64encode(self.credentials).decode()}"}


def read_login(site: str) -> Login | None:
    """The login in what `read_url` takes, if it has one."""
    _, written = split_login(_trimmed(site))
    if not written:
        return None
    name, _, password = written.encode(errors="replace").partition(b":")
    return Login(read_origin(site), unquote_to_bytes(name + b":" + password))


def split_login(url: str) -> tuple[str, str]:
    """`https://bob:pw@host/a` gives `https://host/a` and `bob:pw`. The path is never touched."""
    parts = _PARTS.fullmatch(url)
    if parts is None:
        return url, ""
    if _is_unclear(parts):
        raise RobotsError(
            "This URL seems to contain a password, but we can't tell where the password ends. Or "
            "its port is not a number. In a password, write “@” as “%40”, “/” as “%2F”, “?” as "
            "“%3F” and “#” as “%23”."
        )
    if not _has_login(parts):
        return url, ""
    return parts["scheme"] + parts["host"] + parts["rest"], parts["login"]


def _has_login(parts: re.Match[str]) -> bool:
    """`jo@example.com` and `//a@b` have none, and nor has `https://a.example&mail=jo@b.example`."""
    login = parts["login"]
    if login is None:
        return False
    return ":" in login or (":" in parts["scheme"] and not re.search("[&=,]", login))


def _is_unclear(parts: re.Match[str]) -> bool:
    """Whether a password may go on past the place where the standard ends the authority."""
    _, colon, port = parts["host"].rpartition("]")[2].partition(":")
    endings = (host.rpartition(".")[2].lower() for host in _LATER_HOST.findall(parts["rest"]))
    has_later_host = any(not _FILE_ENDINGS.fullmatch(ending) for ending in endings)
    if colon and not re.fullmatch(r"\d*\W*", port):
        return has_later_host or ":" in parts["scheme"]
    has_no_path = parts["rest"].startswith("#") or not port
    return has_later_host and (_has_login(parts) or (bool(colon) and has_no_path))


def without_own_login(url: str) -> str:
    """One URL without its login. Where that has no clear end, all up to the last “@” goes."""
    try:
        return split_login(url.strip())[0]
    except RobotsError:
        scheme = "".join(re.findall(r"^[\w+.-]*:/+", url.strip()))
        if "@" in url:
            return scheme + url.rpartition("@")[2]
        return url if _PLACEHOLDER_PORT.match(url) else f"{scheme}…"


def may_hold_login(text: str) -> bool:
    """A quick look, for long lists, in which few URLs have one."""
    return "@" in text or "%40" in text


def without_logins(text: str) -> str:
    """Any text, with the login gone from every URL in it. For where a file's text goes out."""
    if "%40" in text:
        text = _ENCODED_LOGIN.sub(r"\1", text)
    if "@" in text:
        parts = _KEY_OF_A_URL.split(text)  # Text, a key, the text after that, a key, and so on.
        parts[2::2] = map(_value_without_login, parts[2::2])
        text = "".join(parts)
    return _URL_IN_TEXT.sub(_url_without_login, text) if ":/" in text else text


def _value_without_login(text: str) -> str:
    value = _VALUE_WITH_LOGIN.match(text)
    return without_own_login(value[0]) + text[value.end() :] if value else text


def _url_without_login(found: re.Match[str]) -> str:
    scheme = "any" if found[0].startswith(":") else ""
    return without_own_login(scheme + found[0]).removeprefix(scheme)


def data_without_logins(data: _Data) -> _Data:
    """Lists and dicts, as for JSON or a data frame, with the logins gone from all texts in them."""
    cleaned: Any = data
    if isinstance(data, str):
        cleaned = without_logins(data)
    elif isinstance(data, dict):
        cleaned = {key: data_without_logins(value) for key, value in data.items()}
    elif isinstance(data, list | tuple):
        cleaned = [data_without_logins(item) for item in data]
    return cast(_Data, cleaned)
