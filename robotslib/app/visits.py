"""What the bookmarklet saw on a page: its site's robots.txt, and the resources that it loaded.

It arrives in a link as `page=1.DATA`, and anybody may have written that. DATA is packed JSON, in
which the file's bytes stand as Latin-1 text. Users keep a bookmarklet for years, so this format
must stay readable.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from robotslib.app.links import MAX_LINK_UNPACKED, damage_explained, unpack_json
from robotslib.errors import RobotsError
from robotslib.provenance import Source, SourceKind
from robotslib.robots import Robots
from robotslib.sources.lists.url_list import UrlList, gather, numbered
from robotslib.status import Status
from robotslib.urls import read_url

_SOME_LEFT_OUT = "The page loaded more, or longer, URLs than the bookmarklet passes on."


class Visit(NamedTuple):
    page: str
    origin: str
    robots: Robots | None
    """None if the page did not let the bookmarklet read the file."""
    resources: UrlList

    @property
    def truncated(self) -> bool:
        return self.robots is not None and self.robots.is_oversized


def read_visit(data: str) -> Visit:
    with damage_explained():
        plain = unpack_json(data.removeprefix("1."), MAX_LINK_UNPACKED)
        if not plain["page"].startswith(("http://", "https://")):
            raise RobotsError("The bookmarklet works on web pages, whose URL starts with http.")
        page = read_url(plain["page"])
        origin, resources = str(page.origin), gather(numbered(plain["resources"]))
        if plain["partial"]:
            resources = replace(resources, partial=True, notes=(_SOME_LEFT_OUT,))
        robots = _robots(plain["file"], origin) if plain["file"] else None
        return Visit(page.text, origin, robots, resources)


def _robots(plain: Any, origin: str) -> Robots:
    content, code = plain["content"].encode("latin-1"), int(plain["status"])
    if not 200 <= code <= 599:
        raise ValueError
    status = Status(code)
    source = Source(
        SourceKind.BOOKMARKLET,
        f"{origin}/robots.txt",
        redirected_to=read_url(plain["redirect"]).text if plain["redirect"] else "",
    )
    return Robots(content if status.is_file else b"", (origin,), source, status)
