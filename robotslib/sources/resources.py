"""The CSS, JavaScript and images that a page's HTML asks for."""

import re
from contextlib import suppress
from html.parser import HTMLParser
from urllib.parse import urljoin

from robotslib.errors import RobotsError
from robotslib.sources import web
from robotslib.sources.unpacking import decoded
from robotslib.sources.url_lists import UrlList, gather, numbered
from robotslib.urls import read_url
from robotslib.wording import quote

MAX_PAGE_SIZE = 15 * 2**20

_LINKED = {"stylesheet", "preload", "modulepreload", "icon"}
_SOURCES = {"script": "src", "img": "src", "video": "poster"}
# A candidate in a srcset is a URL, which may hold commas, and then perhaps a size.
_SRCSET_URL = re.compile(r"[\s,]*(\S*[^\s,])(?:,|\s[^,]*|$)")


def page_resources(page: str, home: str | None = None, allow_private: bool = False) -> UrlList:
    """The page's URL, and then those of its resources. A path is taken to be on `home`."""
    page = page.strip()
    if home and page.startswith("/"):
        page = home + page
    _, origin, path = read_url(page)
    url = f"{origin}{path}"
    try:
        got = web.download(url, MAX_PAGE_SIZE, allow_private)
        finder = _Finder()
        # To a browser `<![` opens a comment. Some versions of HTMLParser raise on it.
        finder.feed(decoded(got.whole_body()).replace("<![", "<! ["))
    except RobotsError as error:
        raise RobotsError(f"{quote(url)} could not be read. {error}") from None
    urls = [got.url]
    for reference in filter(None, finder.references):
        with suppress(ValueError):  # What a browser can't resolve, it does not load either.
            urls.append(urljoin(urljoin(got.url, finder.base or ""), reference.strip()))
    return gather(numbered(url for url in urls if url.lower().startswith(("http:", "https:"))))


class _Finder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.base: str | None = None
        self.references: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in reversed(attrs)}
        if tag == "base" and self.base is None:
            self.base = given.get("href")
        elif tag == "link" and _LINKED.intersection(given.get("rel", "").lower().split()):
            self.references.append(given.get("href", ""))
        elif tag in _SOURCES:
            self.references.append(given.get(_SOURCES[tag], ""))
        if tag in ("img", "source"):
            self.references += _SRCSET_URL.findall(given.get("srcset", ""))
