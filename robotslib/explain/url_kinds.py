"""What kind of thing a URL is, as far as its address tells. Blocking costs differ by kind."""

import re
from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum

from robotslib.errors import RobotsError
from robotslib.urls import read_address


class UrlKind(StrEnum):
    PAGE = "page"
    ASSET = "style sheet or script"
    DATA = "data"
    WELL_KNOWN = "file for programs"
    MEDIA = "image or video"
    FAVICON = "favicon"
    SITEMAP = "sitemap"
    FILTER = "filtered or sorted listing"


ENDINGS = {
    UrlKind.ASSET: ("css", "js", "mjs"),
    UrlKind.DATA: ("json",),
    UrlKind.FAVICON: ("ico",),
    UrlKind.MEDIA: (
        *("jpg", "jpeg", "png", "gif", "svg", "webp", "avif", "bmp"),
        *("mp4", "m4v", "mov", "ogv", "webm"),
    ),
}
"""The one table of what a file's ending says."""

_KIND_BY_ENDING = {ending: kind for kind, endings in ENDINGS.items() for ending in endings}
_SITEMAP = re.compile(r"(?=.*sitemap).*\.(xml|txt)(\.gz)?")
_DATA_FOLDER = re.compile(r"/(api|wp-json|graphql)([/?]|$)")
_FILTER_PARAMETER = re.compile(
    r"[?&](sort|order|filter|facet|colou?r|size|brand|material|price|min_?price|max_?price)"
    r"(_?by|s|[_.\[%-][^=&?]{0,100})?="
)


def kind_of(path: str, sitemaps: Iterable[str] = ()) -> UrlKind:
    """The kind of an encoded path. `sitemaps` are those that the site's robots.txt names."""
    for sitemap in sitemaps:
        with suppress(RobotsError):
            if read_address(sitemap).path == path != "/":
                return UrlKind.SITEMAP
    path = path.lower()
    name = path.partition("?")[0].rpartition("/")[2]
    kind = _KIND_BY_ENDING.get(name.rpartition(".")[2]) if "." in name else None
    if path.startswith("/.well-known/"):
        return UrlKind.WELL_KNOWN
    if kind is UrlKind.MEDIA and name.startswith(("favicon", "apple-touch-icon")):
        return UrlKind.FAVICON
    if kind:
        return kind
    if _SITEMAP.fullmatch(name):
        return UrlKind.SITEMAP
    if _DATA_FOLDER.match(path):
        return UrlKind.DATA
    return UrlKind.FILTER if _FILTER_PARAMETER.search(path) else UrlKind.PAGE
