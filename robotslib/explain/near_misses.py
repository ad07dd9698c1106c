"""Near misses: rules that do not match a path, though a reader might think that they do."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from robotslib.common.wording import quote
from robotslib.explain.topics import Topic
from robotslib.parser import Rule
from robotslib.patterns import Glob, matches, overlay
from robotslib.rulebook import precedence

_BETWEEN_TEXTS = re.compile(r"[*?&]")
_CHARACTER = re.compile(r"%[0-9A-F]{2}|.", re.DOTALL)
_PARAMETER = re.compile(r"([?&])([^*$]+)")


class NearMiss(NamedTuple):
    """A rule that nearly matched, why it did not, and where it stopped in pattern and path."""

    rule: Rule
    cause: str
    pattern_stop: int
    path_stop: int
    message: str
    topic: Topic | None


class _Cause(NamedTuple):
    name: str
    would_match: Callable[[str, str], bool]
    message: str
    """`in_rule` and `in_url` are what each has at the place where the two part."""
    topic: Topic | None = None


def _parameter_moved(pattern: str, path: str) -> bool:
    """Whether the rule wants a parameter first that the URL has later, or the other way round."""
    found = _PARAMETER.search(pattern)
    if found is None:
        return False
    moved = "?*&" if found[1] == "?" else "?"
    return matches(pattern[: found.start()] + moved + pattern[found.start(2) :], path)


_CAUSES = (
    _Cause(
        "query",
        lambda pattern, path: pattern.endswith("$") and matches(pattern, path.partition("?")[0]),
        "The rule's “$” means that the URL must end here, but this one goes on with “?”.",
        Topic.WILDCARDS,
    ),
    _Cause(
        "case",
        lambda pattern, path: matches(pattern.lower(), path.lower()),
        "The rule has {in_rule} where the URL has {in_url}, and capitals count as other letters.",
    ),
    _Cause(
        "slash",
        lambda pattern, path: "/" in pattern and matches(pattern, path.partition("?")[0] + "/"),
        "The rule needs a closing “/”, which this URL does not have.",
    ),
    _Cause(
        "end",
        lambda pattern, path: pattern != "/$" and matches(pattern.removesuffix("$"), path),
        "The rule's “$” means that the URL must end here, but this one goes on.",
        Topic.WILDCARDS,
    ),
    _Cause(
        "parameter",
        _parameter_moved,
        "The rule has {in_rule} where the URL has {in_url}. The first parameter comes after “?” "
        "and every later one after “&”, so it takes a rule for each.",
        Topic.WILDCARDS,
    ),
    _Cause(
        "encoding",
        lambda pattern, path: matches(_decoded(pattern), _decoded(path)),
        "The rule has {in_rule} where the URL has {in_url}. Both stand for the same character, "
        "but bots compare only the spelling.",
        Topic.ADDRESS,
    ),
    _Cause(
        "further",
        lambda pattern, path: pattern != "/$" and matches(f"*{pattern}", path),
        "The URL has this text further along, but a rule must match from the URL's first “/” on.",
    ),
    _Cause(
        "star",
        lambda pattern, path: pattern[1:2] in ("?", "&", ".") and matches(f"/*{pattern[1:]}", path),
        "The rule needs a “*” after its first “/”, for the text that the URL has in between.",
        Topic.WILDCARDS,
    ),
)


def near_misses(rules: Iterable[Rule], path: str) -> Iterator[NearMiss]:
    """Those of the rules that fail on the path for one small reason, best first."""
    loose_path = unquote(path).lower()
    candidates = [rule for rule in rules if _longest_text(rule.pattern) in loose_path]
    for rule in sorted(candidates, key=precedence):
        pattern = rule.pattern
        if rule.implied or matches(pattern, path):
            continue
        cause = next((cause for cause in _CAUSES if cause.would_match(pattern, path)), None)
        if cause is not None:
            at, path_at = _stop(pattern, path, cause.name)
            message = cause.message.format(
                in_rule=_shown(pattern[at:], cause.name), in_url=_shown(path[path_at:], cause.name)
            )
            yield NearMiss(rule, cause.name, at, path_at, message, cause.topic)


def _longest_text(pattern: str) -> str:
    """Text that a path must have, in some letter case and spelling, to match even nearly."""
    text = (unquote(pattern) if "%" in pattern else pattern).lower()
    if "*" in text or "?" in text or "&" in text:
        text = max(_BETWEEN_TEXTS.split(text), key=len)
    return text.lstrip("/").rstrip("/$")


def _shown(rest: str, cause: str) -> str:
    """The parameter, the escape or the character that the rest of a pattern or path starts with."""
    unit = r".[^=&*$]*=?" if cause == "parameter" else r"%[0-9A-F]{2}|."
    found = re.match(unit, rest)
    if found is None:
        return "nothing"
    return "a space" if found[0] == " " else quote(found[0])


def _stop(pattern: str, path: str, cause: str) -> tuple[int, int]:
    """Where the pattern first finds no partner: in the pattern, and in the path."""
    if cause == "slash":
        return pattern.rfind("/"), len(path.partition("?")[0])
    if cause == "encoding":
        return _first_spelt_otherwise(pattern, path)
    if cause == "parameter" and (found := _PARAMETER.search(pattern)):
        return found.start(), path.index(("&" if found[1] == "?" else "?") + found[2])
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


def _first_spelt_otherwise(pattern: str, path: str) -> tuple[int, int]:
    """For `/*a=*,` and `/?a=x%2Cy`, where the “,” and the “%2C” stand."""
    in_pattern, in_path = list(_CHARACTER.finditer(pattern)), list(_CHARACTER.finditer(path))
    at = path_at = 0
    for piece in overlay(_decoded(pattern), _decoded(path)):
        for offset in range(len(piece.pattern) if piece.kind == "literal" else 0):
            written, found = in_pattern[at + offset], in_path[path_at + offset]
            if written[0] != found[0]:
                return written.start(), found.start()
        at, path_at = at + len(piece.pattern), path_at + len(piece.path)
    return 0, 0


def _decoded(text: str) -> str:
    """One character for each escape. An escaped “*” or “$” is no wildcard, and gets a stand-in."""
    return unquote(text.replace("%2A", "\u0100").replace("%24", "\u0101"), "latin-1")


def _best_place(part: str, path: str, after: int) -> int:
    """Where the longest possible beginning of the part is found."""
    found, missing = 0, len(part) + 1
    while missing - found > 1:
        size = (found + missing) // 2
        found, missing = (size, missing) if path.find(part[:size], after) >= 0 else (found, size)
    return path.find(part[:found], after)
