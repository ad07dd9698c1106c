"""The URLs of a site, from the sitemaps that its robots.txt names."""

from collections import deque
from contextlib import aclosing
from dataclasses import replace
from itertools import islice

from robotslib.common.wording import quote
from robotslib.errors import RobotsError
from robotslib.robots import Robots, require_files
from robotslib.sources import web
from robotslib.sources.blocking import wait_for
from robotslib.sources.lists.compression import MAX_UNPACKED, gunzipped
from robotslib.sources.lists.encodings import decoded, guess_note
from robotslib.sources.lists.sitemap_xml import Sitemap, as_declared, is_markup, read_sitemap
from robotslib.sources.lists.url_list import MAX_URLS, UrlList, gather, numbered
from robotslib.urls import Login, read_address, read_login, without_own_login

MAX_SITEMAPS = 500
MAX_SITEMAP_SIZE = 50 * 2**20  # The sitemap protocol's own limit.
DEADLINE = 60.0


def load_sitemaps(
    robots: Robots, allow_private: bool = False, *, login: Login | None = None
) -> UrlList:
    """Fetch the URLs of the sitemaps that a file names.

    If a sitemap fails or a limit is reached, the list is `partial`, and its `notes` say why.

    Args:
        robots: The file with the Sitemap lines.
        allow_private: Whether to fetch from localhost and private networks too.
        login: The `login` of an earlier `fetch`, for a site that needs one.

    Raises:
        RobotsError: If the file names no sitemap, or the sitemaps give no URL.
    """
    return wait_for(fetch_sitemaps(robots, allow_private, login=login))


async def fetch_sitemaps(
    robots: Robots, allow_private: bool = False, *, login: Login | None = None
) -> UrlList:
    """`load_sitemaps` as a coroutine."""
    require_files(robots)
    if not robots.sitemaps:
        raise RobotsError("This robots.txt has no Sitemap line.")
    known = dict.fromkeys(robots.sitemaps)
    queue = deque(islice(known, MAX_SITEMAPS))
    urls: dict[str, None] = {}
    gaps, guesses, size = [], [], 0
    work = _Downloader(robots.origin, login, allow_private).download
    async with aclosing(web.a_few_at_a_time(work, queue, "Loading sitemaps")) as results:
        async for url, body in results:
            try:
                if isinstance(body, RobotsError):
                    raise body
                size += len(body)
                if size > MAX_UNPACKED:
                    gaps.append(f"Stopped at {MAX_UNPACKED // 10**6} MB of sitemaps, the limit.")
                    break
                sitemap, guess = _read(body)
            except RobotsError as error:
                gaps.append(f"{quote(without_own_login(url))}: {error}")
                continue
            if guess:
                guesses.append(f"{quote(without_own_login(url))}: {guess}")
            for listed in sitemap.urls:
                if not sitemap.is_index:
                    urls[listed] = None
                elif listed not in known:
                    known[listed] = None
                    if len(known) <= MAX_SITEMAPS:
                        queue.append(listed)
            if len(urls) > MAX_URLS:
                gaps.append(f"Stopped at {MAX_URLS:,} URLs, the limit.")
                break
    if len(known) > MAX_SITEMAPS:
        gaps.append(f"Only the first {MAX_SITEMAPS} sitemaps were read, of {len(known):,} found.")
    found = gather(numbered(islice(urls, MAX_URLS)), robots.origin)
    if not found.addresses:
        raise RobotsError(" ".join(["The sitemaps gave no URLs.", *gaps[:3]]))
    return replace(found, notes=(*gaps, *guesses), partial=bool(gaps), is_sitemap=True)


class _Downloader:
    """Downloads sitemaps. A login in one's URL also serves the later ones on that origin."""

    def __init__(self, home: str | None, login: Login | None, allow_private: bool) -> None:
        self._home, self._allow_private = home, allow_private
        self._logins = {login.origin: login} if login else {}

    async def download(self, url: str) -> bytes:
        address = read_address(url, self._home)
        origin = address.origin or self._home
        if origin is None:
            raise RobotsError("It is not a full URL.")
        if address.origin and (own := read_login(url)):
            self._logins.setdefault(own.origin, own)
        login = self._logins.get(origin)
        got = await web.download(
            origin + address.path, MAX_SITEMAP_SIZE, DEADLINE, login, self._allow_private
        )
        return gunzipped(got.whole_body(), MAX_SITEMAP_SIZE)


def _read(body: bytes) -> tuple[Sitemap, str]:
    """The sitemap, and a note if one of its URLs rests on a guess at its encoding."""
    if sitemap := as_declared(body):
        return sitemap, ""
    text, encoding = decoded(body)
    if is_markup(text):
        sitemap = read_sitemap(text)
    else:
        lines = (line.strip() for line in text.splitlines())
        urls = [line for line in lines if line.lower().startswith(("http://", "https://"))]
        if not urls:
            raise RobotsError("It is neither an XML sitemap nor a list of URLs.")
        sitemap = Sitemap(urls, is_index=False)
    return sitemap, guess_note(encoding, sitemap.urls)
