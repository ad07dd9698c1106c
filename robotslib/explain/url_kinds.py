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
    MEDIA = "image or video"
    FAVICON = "favicon"
    SITEMAP = "sitemap"
    FILTER = "filtered or sorted listing"


_BY_FILE_NAME = {
    UrlKind.FAVICON: re.compile(r"(favicon|apple-touch-icon).*\.(png|svg|gif|jpe?g)|.*\.ico"),
    UrlKind.SITEMAP: re.compile(r"(?=.*sitemap).*\.(xml|txt)(\.gz)?"),
    UrlKind.ASSET: re.compile(r".*\.(css|m?js)"),
    UrlKind.MEDIA: re.compile(r".*\.(jpe?g|png|gif|svg|web[pm]|avif|bmp|mp4|m4v|mov|ogv)"),
}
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
    for kind, file_name in _BY_FILE_NAME.items():
        if file_name.fullmatch(name):
            return kind
    return UrlKind.FILTER if _FILTER_PARAMETER.search(path) else UrlKind.PAGE
