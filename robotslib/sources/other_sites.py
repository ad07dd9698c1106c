"""The robots.txt of each other origin that a list of URLs leads to."""

from collections import deque
from collections.abc import Sequence
from contextlib import aclosing
from functools import partial

from robotslib.errors import RobotsError
from robotslib.robots import Robots
from robotslib.sources import web
from robotslib.sources.fetching import fetch_robots
from robotslib.urls import Login, without_own_login

MAX_OTHER_ORIGINS = 20


async def fetch_others(
    origins: Sequence[str], allow_private: bool = False, *, login: Login | None = None
) -> tuple[list[Robots], list[str]]:
    """The files of up to twenty origins, and a sentence on each that gave none to go by."""
    files, failures = [], []
    queue = deque(origins[:MAX_OTHER_ORIGINS])
    work = partial(fetch_robots, allow_private=allow_private, login=login)
    async with aclosing(web.a_few_at_a_time(work, queue, "Fetching other sites' files")) as results:
        async for origin, result in results:
            if isinstance(result, RobotsError):
                failures.append(f"{without_own_login(origin)}: {result}")
            elif result.status is None:
                failures.append(f"{result.robots.origin}: {result.robots.status.cause}")
            else:
                files.append(result.robots)
    if left := len(origins[MAX_OTHER_ORIGINS:]):
        failures.append(
            f"Partial: the limit is {MAX_OTHER_ORIGINS} sites, so {left:,} were not fetched."
        )
    return files, failures
