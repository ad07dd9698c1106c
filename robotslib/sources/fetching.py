"""A site's robots.txt, with the server's answer read as crawlers read it."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from robotslib.display import Displayable
from robotslib.errors import RobotsError
from robotslib.robots import MAX_FILE_SIZE, Robots
from robotslib.sources import web
from robotslib.status import Status
from robotslib.urls import read_origin
from robotslib.wording import file_size

MAX_OTHER_ORIGINS = 20


@dataclass(frozen=True)
class Fetched(Displayable):
    """The file, the requests that led to it, and whether it went on past 5 MiB."""

    robots: Robots
    hops: tuple[web.Hop, ...] = ()
    truncated: bool = False

    @property
    def status(self) -> int | None:
        """None when no answer came."""
        return self.robots.status.code

    def __str__(self) -> str:
        status = self.robots.status
        route = " → ".join(f"{url} ({status})" for url, status in self.hops)
        size = ("over " if self.truncated else "") + file_size(len(self.robots.content))
        outcome = f": {size}" if status.is_file else "" if route else f" gives {status}"
        return f"{route or self.robots.source}{outcome}. {status.cause}".strip()


def fetch(site: str, allow_private: bool = False) -> Fetched:
    """Fetch the robots.txt of `example.com`, or of the site that any URL is on."""
    origin = read_origin(site)
    url = f"{origin}/robots.txt"
    try:
        got = web.download(url, MAX_FILE_SIZE, allow_private, web.DEADLINE)
    except web.NoAnswerError as error:
        return Fetched(Robots(b"", (origin,), url, Status(None, str(error))))
    status, origins = Status(got.status), [origin]
    if 300 <= got.status < 400:
        endless = len(got.hops) > web.MAX_REDIRECTS
        fault = "It redirects in a loop, or more than five times" if endless else "It leads nowhere"
        status = Status(404, f"{fault}, which crawlers count as status 404.")
    elif got.url.partition("#")[0].split("/", 3)[3:] == ["robots.txt"]:
        origins.append(read_origin(got.url))
    robots = Robots(got.body, tuple(dict.fromkeys(origins)), url, status)
    return Fetched(robots, got.hops, got.truncated)


def fetch_others(
    origins: Sequence[str], allow_private: bool = False
) -> tuple[list[Robots], list[str]]:
    """The files of up to twenty origins, and a sentence on each that gave none to go by."""
    files, failures = [], []
    queue, work = deque(origins[:MAX_OTHER_ORIGINS]), partial(fetch, allow_private=allow_private)
    for origin, result in web.a_few_at_a_time(work, queue, "Fetching other sites' files"):
        if isinstance(result, RobotsError):
            failures.append(f"{origin}: {result}")
        elif result.status is None:
            failures.append(f"{origin}: {result.robots.status.cause}")
        else:
            files.append(result.robots)
    if left := len(origins[MAX_OTHER_ORIGINS:]):
        failures.append(f"Partial: the limit is {MAX_OTHER_ORIGINS} sites, so {left:,} were left.")
    return files, failures
