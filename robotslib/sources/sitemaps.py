"""The URLs of a site, from the sitemaps that its robots.txt names."""

from collections import deque
from dataclasses import replace
from functools import partial
from itertools import islice

from robotslib.errors import RobotsError
from robotslib.robots import Robots
from robotslib.sources import web
from robotslib.sources.sitemap_xml import Sitemap, is_markup, read_sitemap
from robotslib.sources.unpacking import MAX_UNPACKED, decoded, gunzipped
from robotslib.sources.url_lists import MAX_URLS, UrlList, gather, numbered
from robotslib.urls import read_address
from robotslib.wording import quote

MAX_SITEMAPS = 500
MAX_SITEMAP_SIZE = 50 * 2**20  # The sitemap protocol's own limit.
DEADLINE = 60.0


def load_sitemaps(robots: Robots, allow_private: bool = False) -> UrlList:
    """Every URL listed. A sitemap that fails, or a limit that is reached, leaves a note."""
    if not robots.sitemaps:
        raise RobotsError("This robots.txt has no Sitemap line.")
    known = dict.fromkeys(robots.sitemaps)
    queue = deque(islice(known, MAX_SITEMAPS))
    urls: dict[str, None] = {}
    notes, size = [], 0
    work = partial(_download, home=robots.origin, allow_private=allow_private)
    for url, body in web.a_few_at_a_time(work, queue, "Loading sitemaps"):
        try:
            if isinstance(body, RobotsError):
                raise body
            size += len(body)
            if size > MAX_UNPACKED:
                notes.append("Stopped at 200 MB of sitemaps, the limit.")
                break
            sitemap = _read(body)
        except RobotsError as error:
            notes.append(f"{quote(url)}: {error}")
            continue
        for listed in sitemap.urls:
            if not sitemap.is_index:
                urls[listed] = None
            elif listed not in known:
                known[listed] = None
                queue += [listed] * (len(known) <= MAX_SITEMAPS)
        if len(urls) > MAX_URLS:
            notes.append(f"Stopped at {MAX_URLS:,} URLs, the limit.")
            break
    if len(known) > MAX_SITEMAPS:
        notes.append(f"Only the first {MAX_SITEMAPS} sitemaps were read, of {len(known):,} found.")
    found = gather(numbered(islice(urls, MAX_URLS)), robots.origin)
    if not found.addresses:
        raise RobotsError(" ".join(["The sitemaps gave no URLs.", *notes[:3]]))
    return replace(found, notes=tuple(notes), partial=bool(notes), is_sitemap=True)


def _download(url: str, home: str | None, allow_private: bool) -> bytes:
    address = read_address(url, home)
    origin = address.origin or home
    if origin is None:
        raise RobotsError("It is not a full URL.")
    got = web.download(origin + address.path, MAX_SITEMAP_SIZE, allow_private, DEADLINE)
    return gunzipped(got.whole_body(), MAX_SITEMAP_SIZE)


def _read(body: bytes) -> Sitemap:
    text = decoded(body)
    if is_markup(text):
        return read_sitemap(text)
    lines = (line.strip() for line in text.splitlines())
    urls = [line for line in lines if line.lower().startswith(("http://", "https://"))]
    if not urls:
        raise RobotsError("It is neither an XML sitemap nor a list of URLs.")
    return Sitemap(urls, is_index=False)
