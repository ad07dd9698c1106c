"""Bytes to lines, and lines to groups of rules.

No content is an error. A line that means nothing is kept, with the kind OTHER, so that the rest of
the library can say why it means nothing. Lines are split as Google's parser splits them; which of
them count, and what rules they make, is up to a crawler's `Reading`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from robotslib.patterns import encode
from robotslib.readings import GOOGLE, Reading

SIZE_LIMIT = 512_000
LINE_LIMIT = 16_663

_BYTE_ORDER_MARK = re.compile(rb"(\xef(\xbb\xbf?)?)?")
_COMMENT_SIGN = ord("#")  # Looking for a number in bytes is faster than looking for bytes.
_BLANKS = re.compile(rb"[ \t]+")
_NAME_CHARACTER = re.compile(rb"[A-Za-z_-]")


class Kind(Enum):
    """What a line does. The value is the key's proper spelling."""

    USER_AGENT = "User-agent"
    ALLOW = "Allow"
    DISALLOW = "Disallow"
    SITEMAP = "Sitemap"
    OTHER = ""


_RULE_KINDS = (Kind.ALLOW, Kind.DISALLOW)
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
    is_misspelt: bool = False
    """Whether the line counts only because Google's parser is lenient."""

    @property
    def is_rule(self) -> bool:
        return self.kind in _RULE_KINDS

    @property
    def text(self) -> str:
        """The line as written, without its comment."""
        return _without_comment(self.raw).decode(errors="replace")

    @property
    def cut_off(self) -> bytes:
        """What follows a rule's path from a `#` on, where that looks like more of the path."""
        if b"#" not in self.raw or not (self.is_rule and self.value):
            return b""
        before, sign, after = self.raw.partition(b"#")
        is_attached = before.endswith(self.value) and len(after.split()) < 2 and after[:1] != b" "
        return sign + after.rstrip() if is_attached else b""

    @property
    def well_spelt(self) -> bytes:
        """The line's bytes; or, if stricter crawlers would skip it, its proper key and value."""
        return self.kind.value.encode() + b": " + self.value if self.is_misspelt else self.raw

    def names(self, name: str, reading: Reading = GOOGLE) -> bool:
        """Whether this User-agent line speaks to the bot with that name, or to `*`."""
        wanted = name.encode().lower()
        start, following = self.value[: len(wanted)], self.value[len(wanted) : len(wanted) + 1]
        if start.lower() != wanted:
            return False
        if not reading.accepts_text_after_name:
            return not following
        return not following.strip() if name == "*" else not _NAME_CHARACTER.match(following)


class Rule(NamedTuple):
    """An Allow or Disallow with its encoded pattern, as one crawler reads it."""

    line: int
    allow: bool
    pattern: str
    implied: bool = False
    """Whether the line only implies it: `/d/$` from `/d/index.html`, or `/` from `Disallow:`."""
    uncounted: int = 0
    """How many characters of the pattern this crawler leaves out of the length."""
    written: str = ""
    """What the line says, where that is not just the pattern."""

    @property
    def length(self) -> int:
        """The length by which this crawler ranks the rule."""
        return len(self.pattern) - self.uncounted

    def __str__(self) -> str:
        return self.written or f"{'Allow' if self.allow else 'Disallow'}: {self.pattern}"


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


def read_lines(content: bytes, known: Iterable[Line] = ()) -> tuple[Line, ...]:
    """The lines in the first 512,000 bytes. Those `known` from another file are not read again."""
    _, body = split_mark(content[:SIZE_LIMIT])
    by_bytes = {line.raw: line for line in known}
    lines = []
    # Unlike its namesake on str, bytes.splitlines splits at LF, CR and CRLF alone.
    for number, raw in enumerate(body.splitlines(), 1):
        line = by_bytes.get(raw)
        if line is None:
            line = read_line(number, raw)
        elif line.number != number:
            line = Line._make((number, *line[1:]))
        lines.append(line)
    return tuple(lines)


def read_line(number: int, raw: bytes) -> Line:
    """Split one line into its key and value."""
    code = _without_comment(raw)
    key, colon, value = code.partition(b":")
    if not colon:
        words = _BLANKS.split(code, 2)
        if len(words) != 2:
            return Line(number, raw)
        key, value = words
    key, has_colon = key.strip(), bool(colon)
    kind, is_misspelt = _read_key(key, has_colon)
    return Line(number, raw, kind, key, value.strip(), has_colon, is_misspelt)


def _without_comment(raw: bytes) -> bytes:
    return raw[:LINE_LIMIT].partition(b"\0")[0].partition(b"#")[0].strip()


@lru_cache(maxsize=64)
def _read_key(key: bytes, has_colon: bool) -> tuple[Kind, bool]:
    """The kind of a line with this key, and whether it is misspelt."""
    key = key.lower()
    for kind, prefixes in _KEY_PREFIXES.items():
        if key.startswith(prefixes):
            return kind, not has_colon or key != kind.value.lower().encode()
    return Kind.OTHER, False


def group_lines(lines: Iterable[Line], reading: Reading = GOOGLE) -> tuple[Group, ...]:
    """Gather lines into groups. To Google, only a rule ends a run of User-agent lines."""
    if not reading.accepts_misspelt_keys:
        lines = (line for line in lines if not line.is_misspelt)
    runs: list[tuple[list[Line], list[Line]]] = []
    takes_names = False
    for line in lines:
        if line.kind in _RULE_KINDS:
            takes_names = False
            if runs:
                _, rule_lines = runs[-1]
                rule_lines.append(line)
        elif line.kind is Kind.USER_AGENT:
            if not takes_names:
                runs.append(([], []))
            takes_names = True
            agents, _ = runs[-1]
            agents.append(line)
        elif reading.other_lines_part_names and line.key and line.has_colon:
            takes_names = False
    return tuple(
        Group(tuple(agents), tuple(rule_lines), tuple(read_rules(rule_lines, reading)))
        for agents, rule_lines in runs
    )


def read_rules(lines: Iterable[Line], reading: Reading = GOOGLE) -> Iterator[Rule]:
    """The rules that Allow and Disallow lines make: one each, but for empty ones and an index."""
    allow_kind = Kind.ALLOW
    for line in lines:
        allow = line.kind is allow_kind
        if not line.value:
            if reading.empty_disallow_allows and not allow:
                yield Rule(line.number, True, "/", implied=True, written="Disallow:")
            continue
        pattern = encode(line.value)
        uncounted = 0 if reading.counts_wildcards else len(pattern) - reading.length(pattern)
        written = _as_written(line) if "%" in pattern or _COMMENT_SIGN in line.raw else ""
        rule = Rule(line.number, allow, pattern, False, uncounted, written)
        yield rule
        if allow and reading.index_page_allows_folder:
            folder, slash, name = pattern.rpartition("/")
            if slash and name.startswith("index.htm"):
                yield Rule(line.number, True, f"{folder}/$", implied=True, written=str(rule))


def _as_written(line: Line) -> str:
    """The rule in its author's spelling; nothing for bytes that only their escapes can show."""
    try:
        return f"{line.kind.value}: {(line.value + line.cut_off).decode()}"
    except UnicodeDecodeError:
        return ""
