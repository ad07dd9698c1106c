"""A robots.txt named as `FILE|SITE`, as on the command line."""

import os
import re
from pathlib import Path

from robotslib.common.wording import quote
from robotslib.errors import RobotsError
from robotslib.provenance import Source, SourceKind
from robotslib.robots import MAX_FILE_SIZE, Robots
from robotslib.sources.fetching import fetch
from robotslib.urls import split_login

_URL = re.compile(r"(?i)\s*https?://")
_BARE_SITE = re.compile(r"(?i)(localhost|\[.+\]|[^./\\:?#]+(?:\.[^./\\:?#]+)+)(:\d+)?([/?#].*)?")
_IPV4 = re.compile(r"\d{1,3}(\.\d{1,3}){3}")
# No domain ends in a digit.
_FILE_NAME = re.compile(r"(?i)robots\..*|.*\d|.*\.(txt|bak|old|new|orig)")


def names_a_site(source: str) -> bool:
    """A file that exists is a file. So is a missing `robts.txt`, `robots.prod` or `v1.2/a`."""
    if os.path.exists(source):
        return False
    bare, login = split_login(source)
    if _URL.match(source) or login:
        return True
    site = _BARE_SITE.fullmatch(bare)
    if not site or os.path.exists(bare.partition("/")[0]):
        return False
    host, port, _ = site.groups()
    return bool(port or _IPV4.fullmatch(host) or not _FILE_NAME.fullmatch(host))


def load(source: str | os.PathLike[str], allow_private: bool = False) -> Robots:
    """Read a robots.txt from a file on disk, or fetch it from a site.

    Args:
        source: A file's name, or a site such as `example.com`. A `Path` is always a file.
        allow_private: Whether to fetch from localhost and private networks too.

    Raises:
        RobotsError: If the file can't be read or is over 5 MiB, or the site gives no answer.
    """
    if isinstance(source, str) and names_a_site(source):
        robots = fetch(source, allow_private).robots
        if robots.status.code is None:
            raise RobotsError(f"{robots.source} could not be fetched. {robots.status.cause}")
        return robots
    content = read_file(source, MAX_FILE_SIZE)
    return Robots(content, source=Source(SourceKind.FILE, Path(source).name))


def read_file(path: str | os.PathLike[str], limit: int) -> bytes:
    """A file's bytes, up to one past the limit: enough for its reader to refuse it."""
    try:
        with open(path, "rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else "No file has such a name"
        raise RobotsError(f"Can't read {quote(str(path))}: {cause}.") from None
