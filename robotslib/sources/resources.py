"""What a page's HTML asks for: CSS, JavaScript, images, its icon and its link preview's image."""

import re
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from html.parser import HTMLParser
from urllib.parse import urljoin

from robotslib.bots import CATALOGUE, Bot, Purpose, find_bot
from robotslib.common.wording import quote
from robotslib.errors import RobotsError
from robotslib.sources import web
from robotslib.sources.blocking import wait_for
from robotslib.sources.lists.encodings import decoded
from robotslib.sources.lists.url_list import UrlList, gather, numbered
from robotslib.urls import Login, read_address, read_login, read_url

MAX_PAGE_SIZE = 15 * 2**20

_LINKED = {"stylesheet", "preload", "modulepreload"}
_ICONS = {"icon", "apple-touch-icon", "apple-touch-icon-precomposed"}
_PREVIEWS = {"og:image", "og:image:url", "og:image:secure_url", "twitter:image"}
# A candidate in a srcset is a URL, which may hold commas, and then perhaps a size.
_SRCSET_URL = re.compile(r"[\s,]*(\S*[^\s,])(?:,|\s[^,]*|$)")


class _Use(Enum):
    RENDERING = auto()
    IMAGE_SEARCH = auto()
    ICON = auto()
    LINK_PREVIEW = auto()

    @property
    def bots(self) -> tuple[Bot, ...]:
        if self is _Use.LINK_PREVIEW:
            return tuple(bot for bot in CATALOGUE if bot.purpose is Purpose.LINK_PREVIEW)
        return (find_bot("Googlebot" if self is _Use.RENDERING else "Googlebot-Image"),)


def page_resources(
    page: str, home: str | None = None, allow_private: bool = False, *, login: Login | None = None
) -> UrlList:
    """List a page's URL, and then the CSS, JavaScript and images that its HTML names.

    Args:
        page: The page's URL, or its path on `home`.
        home: The origin that a path is on.
        allow_private: Whether to fetch from localhost and private networks too.
        login: The `login` of an earlier `fetch`, for a site that needs one.

    Raises:
        RobotsError: If the page can't be fetched.
    """
    return wait_for(fetch_resources(page, home, allow_private, login=login))


async def fetch_resources(
    page: str, home: str | None = None, allow_private: bool = False, *, login: Login | None = None
) -> UrlList:
    """`page_resources` as a coroutine. A login in `page` goes before `login`."""
    page = page.strip()
    if home and page.startswith("/"):
        page = home + page
    _, origin, path, _ = read_url(page)
    url, login = f"{origin}{path}", read_login(page) or login
    try:
        got = await web.download(url, MAX_PAGE_SIZE, web.DEADLINE, login, allow_private)
        html = _text(got.whole_body(), got.reply.charset)
    except RobotsError as error:
        raise RobotsError(f"{quote(url)} could not be read. {error}") from None
    uses = _uses(got.hops[-1].url, html)
    bots_for = {use: use.bots for use in _Use}
    found = gather(numbered(uses))
    fetched_by = {
        url: tuple(dict.fromkeys(bot for use in uses[url] for bot in bots_for[use]))
        for url in found.urls
    }
    return replace(found, fetched_by=fetched_by)


def _text(body: bytes, charset: str | None) -> str:
    with suppress(RobotsError):  # Like a browser, pass over a charset that nobody knows.
        return decoded(body, charset).text
    return decoded(body).text


def _uses(page: str, html: str) -> dict[str, list[_Use]]:
    """The page and each URL that it asks for, with what they are fetched for."""
    finder = _Finder()
    # To a browser `<![` opens a comment. Some versions of HTMLParser raise on it.
    finder.feed(html.replace("<![", "<! ["))
    uses = {page: [_Use.RENDERING]}
    for reference, use in finder.references:
        with suppress(ValueError):  # What a browser can't resolve, it does not load either.
            url = urljoin(urljoin(page, finder.base or ""), reference)
            if url.lower().startswith(("http:", "https:")):
                uses.setdefault(read_address(url).text, []).append(use)
                if use is _Use.LINK_PREVIEW:
                    uses[page].append(use)
    return uses


class _Finder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.base: str | None = None
        self.references: list[tuple[str, _Use]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in reversed(attrs)}
        relations = set(given.get("rel", "").lower().split())
        names = {given.get(key, "").lower() for key in ("property", "name")}
        if tag == "base" and self.base is None:
            self.base = given.get("href")
        elif tag == "link" and relations & _ICONS:
            self._add(given.get("href"), _Use.ICON)
        elif tag == "link" and relations & _LINKED:
            self._add(given.get("href"), _Use.RENDERING)
        elif tag == "meta" and names & _PREVIEWS:
            self._add(given.get("content"), _Use.LINK_PREVIEW)
        elif tag == "script":
            self._add(given.get("src"), _Use.RENDERING)
        elif tag in ("img", "source", "video"):
            own = {"img": given.get("src"), "video": given.get("poster")}.get(tag)
            for image in (own, *_SRCSET_URL.findall(given.get("srcset", ""))):
                self._add(image, _Use.RENDERING, _Use.IMAGE_SEARCH)

    def _add(self, reference: str | None, *uses: _Use) -> None:
        if reference and reference.strip():
            self.references += [(reference.strip(), use) for use in uses]
