"""Links: which of ours a text is, and data as text that fits in one (JSON, deflated, in Base64).

What is unpacked may have been written by anybody, so its size is bounded, and whatever is wrong
with it becomes one message.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, cast

from robotslib.errors import RobotsError
from robotslib.robots import Robots
from robotslib.urls import without_logins

MAX_LINK_LENGTH = 8000
MAX_LINK_UNPACKED = 12_000_000
SCENARIO_HEADING, COURSE_HEADING = "robotslib scenario", "robotslib course"

Kind = Literal["s", "page", "quiz", "exercise"]
# Packed data starts with “e” and is long, unlike what a web page has after its own “#page=”.
_AT_THE_END_OF_A_URL = re.compile(r"(?s)[^#]*#(s|page|quiz|exercise)=((?:\d+\.)*e[\w-]{20}.*)")
_FRAGMENT = re.compile(r"(?s)#(s|page|quiz|exercise)=(.*)")


class Link(NamedTuple):
    """A share link (`s`), what the bookmarklet saw on a `page`, a `quiz` or an `exercise`."""

    kind: Kind
    data: str

    @property
    def is_for_course(self) -> bool:
        return self.kind in ("quiz", "exercise")

    def __str__(self) -> str:
        """What follows the “#”."""
        return f"{self.kind}={self.data}"


def read_link(text: str) -> Link | None:
    """Our link in a URL, in a fragment with its “#”, or in a saved file. Else None."""
    text = text.removeprefix("\ufeff").strip()
    for heading, start in ((SCENARIO_HEADING, "#s="), (COURSE_HEADING, "#")):
        if text.startswith(heading):
            text = start + "".join(text.removeprefix(heading).split())
    found = _FRAGMENT.fullmatch(text) or _AT_THE_END_OF_A_URL.fullmatch(text)
    return Link(cast(Kind, found[1]), found[2]) if found else None


def without_file_logins(content: bytes) -> bytes:
    """A file's bytes as they go to somebody else."""
    return without_logins(content.decode(errors="surrogateescape")).encode(errors="surrogateescape")


def rules_with_logins(robots: Robots) -> list[int]:
    """The lines whose rule `without_file_logins` would change."""
    return [x.number for x in robots.lines if x.is_rule and without_file_logins(x.value) != x.value]


def pack_json(data: object) -> str:
    """It ends in a letter or a digit, as mail and chat programs leave other signs out of a link."""
    packed = zlib.compress(json.dumps(data, separators=(",", ":")).encode(), level=3)
    # zlib ignores the zero byte after its stream, which Base64 writes as “A”.
    return base64.urlsafe_b64encode(packed + b"\0").decode().rstrip("=")


def unpack_json(text: str, limit: int) -> Any:
    if not text:
        return None
    inflater = zlib.decompressobj()
    data = inflater.decompress(base64.urlsafe_b64decode(text + "=="), limit)
    if inflater.unconsumed_tail:
        raise RobotsError(f"This unpacks to more than {limit // 10**6} MB, the limit.")
    return json.loads(data)


@contextmanager
def damage_explained() -> Iterator[None]:
    """Around the code that unpacks data and takes it apart."""
    try:
        yield
    except RobotsError:
        raise
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        OverflowError,
        RecursionError,
        zlib.error,
    ):
        raise RobotsError("This link or file is damaged. Was it cut short when copied?") from None
