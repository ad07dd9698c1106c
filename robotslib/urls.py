"""One address: from what somebody typed to its origin and the string that is compared."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from ipaddress import IPv6Address
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

import idna

from robotslib.common.wording import quote
from robotslib.errors import RobotsError
from robotslib.logins import split_login
from robotslib.logins import without_logins as without_logins
from robotslib.patterns import encode

MAX_URL_LENGTH = 16 * 1024

_DEFAULT_PORTS = {"http": 80, "https": 443}
_READY = re.compile(r'(?:(https?://[a-z0-9.-]+(?::[0-9]+)?)|(?!//))(/[!"$&-~]*)')
_URL = re.compile(r"(https?://[^/?#]*)(.*)", re.IGNORECASE | re.ASCII)
_AUTHORITY = re.compile(r"(\[[0-9a-fA-F:.]+\]|[^:@\[\]\\]+)(?::([0-9]{0,5}))?")
_ASCII_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*\.?")
_SURELY_A_HOST = re.compile(
    r"www\.[^.:]+\.[^:]+|localhost|\d+(\.\d+){3}|\[.+\](:\d+)?|(localhost|[^:]+\.[^:]+):\d+"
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


@dataclass(frozen=True)
class Login:
    """A name and password, and the one origin that may be sent them. Never show or store it."""

    origin: str
    credentials: bytes = field(repr=False)
    """`name:password`."""


def read_address(text: str, home: str | None = None) -> Address:
    """Read a URL or a path. `home`, the loaded file's origin, settles what has no scheme."""
    if len(text) > MAX_URL_LENGTH:
        start = without_logins(text[:MAX_URL_LENGTH])[:60]
        raise RobotsError(f"{quote(start + '…')} is longer than 16 KiB, the limit for a URL.")
    if ready := _READY.fullmatch(text):
        return Address(text, ready[1] and _origin(ready[1]), ready[2])
    text, _ = split_login(_trimmed(text))
    if not text:
        raise RobotsError("The URL is empty. Give a full URL, or a path such as “/blog/”.")
    if _CONTROL.search(text):
        raise RobotsError(f"{quote(text)} has a tab or another control character inside it.")
    url = _URL.fullmatch(text) or _URL.fullmatch(_scheme_to_add(text, home) + text)
    origin, rest = (_origin(url[1]), url[2]) if url else (None, text)
    path = encode(rest.partition("#")[0].encode()).replace(" ", "%20")
    return Address(text, origin, path if path.startswith("/") else f"/{path}")


def read_addresses(urls: Iterable[str | Address], home: str | None = None) -> list[Address]:
    """`read_address` for a long list. Nearly every URL of an export is ready to be compared."""
    addresses = []
    for url in urls:
        if not isinstance(url, str):
            addresses.append(url)
        elif len(url) <= MAX_URL_LENGTH and (ready := _READY.fullmatch(url)):
            site, path = ready.groups()
            # This skips the NamedTuple's own `__new__`, which would take a third of the time.
            addresses.append(tuple.__new__(Address, (url, site and _origin(site), path)))
        else:
            addresses.append(read_address(url, home))
    return addresses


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


def read_login(site: str) -> Login | None:
    """The login in what `read_url` takes, if it has one."""
    _, written = split_login(_trimmed(site))
    if not written:
        return None
    name, _, password = written.encode(errors="replace").partition(b":")
    return Login(read_origin(site), unquote_to_bytes(name + b":" + password))


def origins_of(addresses: Iterable[Address]) -> list[str]:
    """The origins among the addresses, the most common first."""
    counted = Counter(address.origin for address in addresses)
    return [origin for origin, _ in counted.most_common() if origin]


def _trimmed(text: str) -> str:
    return text.strip().strip(_EDGE_MARKS).strip()


def _scheme_to_add(text: str, home: str | None) -> str:
    """'https://' or the like when the text starts with a host, and nothing when it is a path."""
    if text.startswith(("/", "?")):
        return ""
    scheme, _, home_host = (home or "https://").partition("://")
    first = re.split(r"[/?#]", text, maxsplit=1)[0].lower()
    if not first:
        raise RobotsError(f"{quote(text)} is only a fragment, which crawlers never send.")
    if _SURELY_A_HOST.fullmatch(first) or home_host in (first, _punycode(first)):
        return f"{scheme}://"
    if ":" in first or "@" in first:
        raise RobotsError(
            f"{quote(text)} is not a web address. Start a URL with “https://” or "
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
        # What is neither a host nor a port may be a login that lacks its end, or has an odd one.
        shown = re.sub(r"^.*@|(?<=:)(?!\d*$)[^:\]]+$", "…", authority)
        raise RobotsError(
            f"{quote(f'{scheme}://{shown}')} has no valid host: check the site's name and port."
        )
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
