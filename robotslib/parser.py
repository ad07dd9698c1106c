"""Bytes to lines, and lines to groups, as Google's parser reads them.

No content is an error. A line that means nothing is kept, with the kind OTHER, so that the rest of
the library can say why it means nothing.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from robotslib.patterns import encode

SIZE_LIMIT = 512_000
LINE_LIMIT = 16_663

_BYTE_ORDER_MARK = re.compile(rb"(\xef(\xbb\xbf?)?)?")
_BLANKS = re.compile(rb"[ \t]+")
_NAME_CHARACTER = re.compile(rb"[A-Za-z_-]")


class Kind(Enum):
    """What a line does. The value is the key's proper spelling."""

    USER_AGENT = "User-agent"
    ALLOW = "Allow"
    DISALLOW = "Disallow"
    SITEMAP = "Sitemap"
    OTHER = ""


_KEY_PREFIXES = {
    Kind.USER_AGENT: (b"user-agent", b"useragent", b"user agent"),
    Kind.ALLOW: (b"allow",),
    Kind.DISALLOW: (b"disallow", b"dissallow", b"dissalow", b"disalow", b"diasllow", b"disallaw"),
    Kind.SITEMAP: (b"sitemap", b"site-map"),
}


class Line(NamedTuple):
    """One line without its line end. A comment, a blank or a stray line has no key."""

    number: int
    raw: bytes
    kind: Kind = Kind.OTHER
    key: bytes = b""
    value: bytes = b""
    has_colon: bool = True

    @property
    def is_rule(self) -> bool:
        return self.kind is Kind.ALLOW or self.kind is Kind.DISALLOW

    @property
    def is_misspelt(self) -> bool:
        """Whether the line counts only because Google's parser is lenient."""
        proper = self.has_colon and self.key.lower() == self.kind.value.lower().encode()
        return self.kind is not Kind.OTHER and not proper

    def names(self, name: str) -> bool:
        """Whether this User-agent line speaks to the bot with that name, or to `*`."""
        wanted = name.encode().lower()
        start, following = self.value[: len(wanted)], self.value[len(wanted) : len(wanted) + 1]
        if start.lower() != wanted:
            return False
        return not following.strip() if name == "*" else not _NAME_CHARACTER.match(following)


class Rule(NamedTuple):
    """An Allow or Disallow with its encoded pattern. `Allow: /d/index.html` implies a second."""

    line: int
    allow: bool
    pattern: str
    implied: bool = False

    @property
    def length(self) -> int:
        return len(self.pattern)

    def __str__(self) -> str:
        return f"{'Allow' if self.allow else 'Disallow'}: {self.pattern}"


@dataclass(frozen=True)
class Group:
    """A run of User-agent lines, the Allow and Disallow lines after it, and the rules they make."""

    agents: tuple[Line, ...]
    rule_lines: tuple[Line, ...]
    rules: tuple[Rule, ...]

    @property
    def first_line(self) -> int:
        return self.agents[0].number

    @property
    def last_line(self) -> int:
        return (self.rule_lines or self.agents)[-1].number


def split_mark(content: bytes) -> tuple[bytes, bytes]:
    """The UTF-8 byte order mark at the start, even an incomplete one, and what follows it."""
    mark = _BYTE_ORDER_MARK.match(content)
    end = mark.end() if mark else 0
    return content[:end], content[end:]


def read_lines(content: bytes) -> tuple[Line, ...]:
    """The lines that a crawler reads: those in the first 512,000 bytes."""
    _, body = split_mark(content[:SIZE_LIMIT])
    # Unlike its namesake on str, bytes.splitlines splits at LF, CR and CRLF alone.
    return tuple(read_line(number, raw) for number, raw in enumerate(body.splitlines(), 1))


def read_line(number: int, raw: bytes) -> Line:
    """Split one line into its key and value."""
    code = raw[:LINE_LIMIT].partition(b"\0")[0].partition(b"#")[0].strip()
    key, colon, value = code.partition(b":")
    if not colon:
        words = _BLANKS.split(code, 2)
        if len(words) != 2:
            return Line(number, raw)
        key, value = words
    key = key.strip()
    return Line(number, raw, _kind_of(key), key, value.strip(), bool(colon))


@lru_cache(maxsize=64)
def _kind_of(key: bytes) -> Kind:
    kinds = (kind for kind, prefixes in _KEY_PREFIXES.items() if key.lower().startswith(prefixes))
    return next(kinds, Kind.OTHER)


def group_lines(lines: Iterable[Line]) -> tuple[Group, ...]:
    """Gather lines into groups. Only an Allow or Disallow line ends a run of User-agent lines."""
    runs: list[tuple[list[Line], list[Line]]] = []
    for line in lines:
        if line.kind is Kind.USER_AGENT:
            if not runs or runs[-1][1]:
                runs.append(([], []))
            runs[-1][0].append(line)
        elif runs and line.is_rule:
            runs[-1][1].append(line)
    return tuple(
        Group(tuple(agents), tuple(rule_lines), tuple(read_rules(rule_lines)))
        for agents, rule_lines in runs
    )


def read_rules(lines: Iterable[Line]) -> Iterator[Rule]:
    """The rules that Allow and Disallow lines make: none for an empty one, two for an index."""
    for line in lines:
        if not line.value:
            continue
        rule = Rule(line.number, line.kind is Kind.ALLOW, encode(line.value))
        yield rule
        if rule.allow:
            directory, slash, name = rule.pattern.rpartition("/")
            if slash and name.startswith("index.htm"):
                yield Rule(line.number, True, f"{directory}/$", implied=True)
