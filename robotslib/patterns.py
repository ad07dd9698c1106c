"""One pattern against one path.

A pattern is literal parts with a `*` between each two, and perhaps a closing `$`. The first part
must start the path. Each later one is taken at its first place after the one before: an earlier
place never rules out a match that a later one allows, so nothing is ever tried twice.
"""

import re
from posixpath import commonprefix
from typing import Literal, NamedTuple

_ESCAPE_OR_HIGH_BYTE = re.compile(rb"%[0-9a-fA-F]{2}|[\x80-\xff]")


def encode(raw: bytes) -> str:
    """Percent-encode the bytes above 127 and put the hex digits of escapes in upper case."""
    if raw.isascii() and "%" not in (text := raw.decode()):
        return text
    return _ESCAPE_OR_HIGH_BYTE.sub(_as_escape, raw).decode("ascii")


def _as_escape(found: re.Match[bytes]) -> bytes:
    return found[0].upper() if len(found[0]) == 3 else b"%%%02X" % found[0][0]


class Piece(NamedTuple):
    """A stretch of a pattern, and the stretch of the path that it took."""

    kind: Literal["literal", "star", "end", "failed", "rest"]
    pattern: str
    path: str


class Glob(NamedTuple):
    """A pattern taken apart: the literal text between its stars, and whether it ends in `$`."""

    parts: tuple[str, ...]
    anchored: bool

    @classmethod
    def of(cls, pattern: str) -> "Glob":
        return cls(tuple(pattern.removesuffix("$").split("*")), pattern.endswith("$"))

    def places(self, path: str) -> list[int] | None:
        """Where in the path each literal part starts, or None when the pattern does not match."""
        parts, anchored = self
        if not path.startswith(parts[0]):
            return None
        places, end = [0], len(parts[0])
        for part in parts[1:]:
            start = path.find(part, end)
            if start < 0:
                return None
            places.append(start)
            end = start + len(part)
        if anchored and end < len(path):
            if len(parts) == 1 or not path.endswith(parts[-1]):
                return None
            places[-1] = len(path) - len(parts[-1])
        return places


def has_wildcards(pattern: str) -> bool:
    return "*" in pattern or pattern.endswith("$")


def matches(pattern: str, path: str) -> bool:
    """Say whether a rule's pattern matches a path.

    Args:
        pattern: As in `Rule.pattern`: percent-encoded, with `*` for any text and a final `$`.
        path: As in `Explanation.path`: the percent-encoded path and query.
    """
    return Glob.of(pattern).places(path) is not None


def overlay(pattern: str, path: str) -> list[Piece]:
    """The pattern laid over the path, piece by piece; empty when it does not match."""
    glob = Glob.of(pattern)
    places = glob.places(path)
    if places is None:
        return []
    pieces, end = [], 0
    for index, (part, start) in enumerate(zip(glob.parts, places, strict=True)):
        if index:
            pieces.append(Piece("star", "*", path[end:start]))
        if part:
            pieces.append(Piece("literal", part, part))
        end = start + len(part)
    if glob.anchored:
        pieces.append(Piece("end", "$", ""))
    elif pattern.endswith("*"):
        pieces[-1] = Piece("star", "*", pieces[-1].path + path[end:])
    elif end < len(path):
        pieces.append(Piece("rest", "", path[end:]))
    return pieces


class Failure(NamedTuple):
    """Where a pattern stops matching: all before the two stops fits, and what comes next can't."""

    kind: Literal["character", "piece", "end"]
    """Another character, a piece that never comes after its wildcard, or more text after `$`."""
    pattern_stop: int
    path_stop: int


def failure(pattern: str, path: str) -> Failure | None:
    """None when the pattern matches."""
    glob = Glob.of(pattern)
    first, *later = glob.parts
    if not path.startswith(first):
        same = len(commonprefix([first, path]))
        return Failure("character", same, same)
    at = end = len(first)
    for part in later:
        start = path.find(part, end)
        if start < 0:
            return Failure("piece", at + 1, end)
        at, end = at + 1 + len(part), start + len(part)
    if glob.places(path):
        return None
    return Failure("end", at, path.rfind(later[-1]) + len(later[-1]) if later else end)


def overlay_to_failure(pattern: str, path: str) -> list[Piece]:
    """As `overlay`, and a pattern that does not match is laid over the path up to its failure."""
    found = failure(pattern, path)
    if found is None:
        return overlay(pattern, path)
    kind, at, end = found
    if kind == "end":
        return [*overlay(pattern, path[:end])[:-1], Piece("failed", "$", path[end:])]
    if kind == "piece":
        missing = Glob.of(pattern[at:]).parts[0]
        pieces = [*overlay(pattern[:at], path), Piece("failed", missing, "")]
        pieces.append(Piece("rest", pattern[at + len(missing) :], ""))
    else:
        pieces = [
            Piece("literal", pattern[:at], path[:at]),
            Piece("failed", pattern[at], path[at : at + 1]),
            Piece("rest", pattern[at + 1 :], path[at + 1 :]),
        ]
    return [piece for piece in pieces if piece.pattern or piece.path]


def recased(pattern: str, path: str) -> str | None:
    """The pattern in the letter case of the path, if that is all it takes to make it match."""
    spelling, at = "", 0
    for piece in overlay(pattern.lower(), path.lower()):
        spelling += path[at : at + len(piece.path)] if piece.kind == "literal" else piece.pattern
        at += len(piece.path)
    return spelling or None
