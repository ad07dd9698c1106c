"""The URLs in an XML sitemap, a sitemap index, or a feed used as a sitemap."""

import codecs
from contextlib import suppress
from typing import NamedTuple

from robotslib.common.progress import report
from robotslib.errors import RobotsError

_CHUNK = 1 << 18
_MAX_DEPTH = 100
# Where a URL stands, as (parent, element).
_PLACES = {("url", "loc"), ("sitemap", "loc"), ("item", "link")}


class Sitemap(NamedTuple):
    """The URLs of pages, or in an index, of further sitemaps."""

    urls: list[str]
    is_index: bool


class _NotXmlError(RobotsError):
    """The parser gave up."""


def is_markup(text: str) -> bool:
    return text[:4096].lstrip().startswith("<")


def as_declared(content: bytes) -> Sitemap | None:
    """The sitemap in the encoding that it declares, if these bytes are XML in that encoding."""
    content = content.removeprefix(codecs.BOM_UTF8).lstrip()
    if content.startswith(b"<"):
        with suppress(_NotXmlError):
            return _parse(content)
    return None


def read_sitemap(text: str) -> Sitemap:
    """The sitemap in a text, whatever encoding it declares."""
    return _parse(text.lstrip())


def _parse(xml: bytes | str) -> Sitemap:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser, ParseError

    opening = xml[:15] if isinstance(xml, str) else xml[:15].decode("latin-1")
    if opening.lower().startswith(("<!doctype html", "<html")):
        raise RobotsError("This is a web page, not a sitemap or a list of URLs.")
    collector = _Collector()
    parser = DefusedXMLParser(target=collector)
    try:
        for start in range(0, len(xml), _CHUNK):
            parser.feed(xml[start : start + _CHUNK])
            report(f"Reading a sitemap: {len(collector.urls):,} URLs")
        parser.close()
    except RobotsError:
        raise
    except DefusedXmlException:
        raise RobotsError(
            "This XML declares entities of its own, which no sitemap needs."
        ) from None
    except (ParseError, LookupError, ValueError) as error:  # The last two: an encoding it lacks.
        raise _NotXmlError(f"This is not valid XML: {error}.") from None
    if collector.root not in ("urlset", "sitemapindex", "rss", "feed"):
        raise RobotsError("This XML is not a sitemap: it has no “urlset” or “sitemapindex”.")
    return Sitemap(collector.urls, collector.root == "sitemapindex")


class _Collector:
    """A parser target that keeps the URLs and builds no tree."""

    def __init__(self) -> None:
        self.root = ""
        self.urls: list[str] = []
        self._open = [""]
        self._text: list[str] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition("}")[2]
        self.root = self.root or name
        name = "" if "sitemap-image" in tag else name
        is_atom_link = name == "link" and self._open[-1] == "entry"
        if is_atom_link and attributes.get("rel", "alternate") == "alternate":
            self.urls.append(attributes.get("href", ""))
        self._open.append(name)
        self._text.clear()
        if len(self._open) > _MAX_DEPTH:
            raise RobotsError("This XML is nested too deeply to be a sitemap.")

    def data(self, text: str) -> None:
        self._text.append(text)

    def end(self, tag: str) -> None:
        name = self._open.pop()
        if (self._open[-1], name) in _PLACES and (url := "".join(self._text).strip()):
            self.urls.append(url)
