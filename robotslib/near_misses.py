"""Near misses: rules that do not match a path, though a reader might think that they do."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from robotslib.parser import Rule
from robotslib.patterns import Glob, matches
from robotslib.wording import quote


class NearMiss(NamedTuple):
    """A rule that nearly matched, why it did not, and where it stopped in pattern and path."""

    rule: Rule
    cause: str
    pattern_stop: int
    path_stop: int
    message: str


class _Cause(NamedTuple):
    name: str
    would_match: Callable[[str, str], bool]
    message: str


_CAUSES = (
    _Cause(
        "query",
        lambda pattern, path: pattern.endswith("$") and matches(pattern, path.partition("?")[0]),
        "“$” means that the address ends here, but this one goes on with a query.",
    ),
    _Cause(
        "case",
        lambda pattern, path: matches(pattern.lower(), path.lower()),
        "It would match but for letter case.",
    ),
    _Cause(
        "slash",
        lambda pattern, path: "/" in pattern and matches(pattern, path.partition("?")[0] + "/"),
        "It would match if the address had a trailing slash.",
    ),
    _Cause(
        "end",
        lambda pattern, path: pattern != "/$" and matches(pattern.removesuffix("$"), path),
        "“$” means that the address ends here, but this one goes on.",
    ),
    _Cause(
        "encoding",
        lambda pattern, path: matches(unquote(pattern), unquote(path)),
        "The two spell the same character differently, and only the spelling is compared.",
    ),
    _Cause(
        "further",
        lambda pattern, path: pattern != "/$" and matches(f"*{pattern}", path),
        "The pattern appears further along, but a rule must match from the very start.",
    ),
)


def near_misses(rules: Iterable[Rule], path: str) -> Iterator[NearMiss]:
    """Those of the rules that fail on the path for one small reason."""
    loose_path = unquote(path).lower()
    for rule in rules:
        pattern = rule.pattern
        longest = max(Glob.of(unquote(pattern).lower()).parts, key=len)
        if rule.implied or longest.rstrip("/") not in loose_path or matches(pattern, path):
            continue
        cause = next((cause for cause in _CAUSES if cause.would_match(pattern, path)), None)
        if cause is not None:
            at, path_at = _stop(pattern, path, cause.name)
            message = cause.message
            if cause.name not in ("query", "end"):
                found = quote(path[path_at]) if path_at < len(path) else "the end of the address"
                message = f"It stops at {quote(pattern[at : at + 1])} against {found}. {message}"
            yield NearMiss(rule, cause.name, at, path_at, message)


def _stop(pattern: str, path: str, cause: str) -> tuple[int, int]:
    """Where the pattern first finds no partner: in the pattern, and in the path."""
    if cause == "slash":
        return pattern.rfind("/"), len(path.partition("?")[0])
    parts = Glob.of(pattern).parts
    # With the wrong case, a part after a star belongs where it would be with the right one.
    places = Glob.of(pattern.lower()).places(path.lower()) if cause == "case" else None
    at = end = 0
    for index, part in enumerate(parts):
        start = index and (places[index] if places else _best_place(part, path, end))
        for offset, char in enumerate(part):
            if not path.startswith(char, start + offset):
                return at + offset, start + offset
        at, end = at + len(part) + 1, start + len(part)
    return len(pattern) - 1, end


def _best_place(part: str, path: str, after: int) -> int:
    """Where the longest possible beginning of the part is found."""
    found, missing = 0, len(part) + 1
    while missing - found > 1:
        size = (found + missing) // 2
        found, missing = (size, missing) if path.find(part[:size], after) >= 0 else (found, size)
    return path.find(part[:found], after)
