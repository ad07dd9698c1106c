"""What the remarks of an explanation are about, so that a course can bring them in one by one."""

from enum import StrEnum
from typing import NamedTuple


class Topic(StrEnum):
    ADDRESS = "address"
    LENGTH = "length"
    WILDCARDS = "wildcards"
    GROUPS = "groups"
    FALLBACKS = "fallbacks"
    HOSTS = "hosts"
    STATUS = "status"
    INDEXING = "indexing"
    AI = "AI"
    OTHER_READERS = "other readers"


class Remark(NamedTuple):
    """A sentence or two. One without a topic needs nothing to have been taught."""

    topic: Topic | None
    text: str
    is_detail: bool = False
    """Whether a short answer leaves it out."""
