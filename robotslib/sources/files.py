"""A robots.txt named as `FILE|SITE`, as on the command line."""

import os
import re
from pathlib import Path

from robotslib.errors import RobotsError
from robotslib.robots import MAX_FILE_SIZE, Robots
from robotslib.sources.fetching import fetch
from robotslib.wording import quote

_SITE = re.compile(r"(?i)https?://.*|(localhost|\[.+\]|[^./\\:]+(\.[^./\\:]+)+)(:\d+)?(/.*)?")
_FILE_NAME = re.compile(r"(?i)[^:]*\.(txt|bak|old|new|orig)")


def names_a_site(source: str) -> bool:
    """A file that exists is a file. So is a mistyped `robts.txt`, which must not be fetched."""
    first = source.partition("/")[0]
    return bool(_SITE.fullmatch(source)) and not (
        os.path.exists(first) or _FILE_NAME.fullmatch(first)
    )


def load(source: str, allow_private: bool = False) -> Robots:
    """The robots.txt in a file, or on a site."""
    if names_a_site(source):
        return fetch(source, allow_private).robots
    return Robots(read_file(source, MAX_FILE_SIZE), source=Path(source).name)


def read_file(path: str, limit: int) -> bytes:
    """A file's bytes, up to one past the limit: enough for its reader to refuse it."""
    try:
        with open(path, "rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise RobotsError(f"Can't read {quote(path)}: {error.strerror}.") from None
