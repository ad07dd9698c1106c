"""Why a rule does not match a path.

Every such rule has a point of failure, which `patterns.failure` finds. A near miss also has one
small cause that a reader might overlook, such as a capital letter, and its message names that.
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple
from urllib.parse import unquote

from robotslib.common.wording import quote, shorten
from robotslib.explain.topics import Topic
from robotslib.parser import Rule
from robotslib.patterns import Failure, Glob, failure, matches, overlay, recased
from robotslib.rulebook import precedence

_BETWEEN_TEXTS = re.compile(r"[*?&]")
_CHARACTER = re.compile(r"%[0-9A-F]{2}|.", re.DOTALL)
_PARAMETER = re.compile(r"([?&])([^*$]+)")


class Miss(NamedTuple):
    """A rule that does not match, where it stops in the pattern and in the path, and why."""

    rule: Rule
    cause: str
    """The name of a near miss's cause. Empty for any other miss."""
    pattern_stop: int
    path_stop: int
    message: str
    topic: Topic | None = None


class _Cause(NamedTuple):
    name: str
    would_match: Callable[[str, str], bool]
    message: str
    topic: Topic | None = None
    difference: Callable[[str, str], tuple[str, str]] | None = None
    """What the rule and the URL each have where they differ, for the two `{}` of the message."""


def _case_difference(pattern: str, path: str) -> tuple[str, str]:
    pairs = zip(pattern, recased(pattern, path) or "", strict=False)
    return next(pair for pair in pairs if pair[0] != pair[1])


def _parameter_difference(pattern: str, path: str) -> tuple[str, str]:
    sign, text = _PARAMETER.findall(pattern)[0]
    name = "".join(text.partition("&")[0].partition("=")[:2])
    return sign + name, ("&" if sign == "?" else "?") + name


def _spelling_difference(pattern: str, path: str) -> tuple[str, str]:
    """For `/*a=*,` and `/?a=x%2Cy`, the “,” and the “%2C”."""
    in_pattern, in_path = _CHARACTER.findall(pattern), _CHARACTER.findall(path)
    at = path_at = 0
    for piece in overlay(_decoded(pattern), _decoded(path)):
        for offset in range(len(piece.pattern) if piece.kind == "literal" else 0):
            if in_pattern[at + offset] != in_path[path_at + offset]:
                return in_pattern[at + offset], in_path[path_at + offset]
        at, path_at = at + len(piece.pattern), path_at + len(piece.path)
    return pattern, path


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
        "The “$” means that the URL must end here, but this URL continues with “?”.",
        Topic.WILDCARDS,
    ),
    _Cause(
        "case",
        lambda pattern, path: matches(pattern.lower(), path.lower()),
        "The rule has {} where the URL has {}. Paths are case-sensitive.",
        difference=_case_difference,
    ),
    _Cause(
        "slash",
        lambda pattern, path: "/" in pattern and matches(pattern, path.partition("?")[0] + "/"),
        "The rule needs a trailing “/”, which this URL does not have.",
    ),
    _Cause(
        "end",
        lambda pattern, path: pattern != "/$" and matches(pattern.removesuffix("$"), path),
        "The “$” means that the URL must end here, but this URL continues.",
        Topic.WILDCARDS,
    ),
    _Cause(
        "parameter",
        _parameter_moved,
        "The rule has {} where the URL has {}. A first parameter follows “?”, and a later one "
        "follows “&”. Each place needs its own rule.",
        Topic.WILDCARDS,
        _parameter_difference,
    ),
    _Cause(
        "encoding",
        lambda pattern, path: matches(_decoded(pattern), _decoded(path)),
        "The rule has {} where the URL has {}. Both mean the same character, but bots compare "
        "only the spelling.",
        Topic.ADDRESS,
        _spelling_difference,
    ),
    _Cause(
        "further",
        lambda pattern, path: pattern != "/$" and matches(f"*{pattern}", path),
        "The URL has this text later on, but a rule must match from the start of the path.",
    ),
    _Cause(
        "star",
        lambda pattern, path: pattern[1:2] in ("?", "&", ".") and matches(f"/*{pattern[1:]}", path),
        "The rule needs a wildcard, “*”, after its first “/”, for the text that comes between.",
        Topic.WILDCARDS,
    ),
)


def miss_of(rule: Rule, path: str) -> Miss | None:
    """Why this rule does not match. None if it does."""
    pattern, found = rule.pattern, failure(rule.pattern, path)
    if found is None:
        return None
    stops = found.pattern_stop, found.path_stop
    for cause in _CAUSES if _longest_text(pattern) in _loose(path) else ():
        if cause.would_match(pattern, path):
            sides = cause.difference(pattern, path) if cause.difference else ()
            return Miss(
                rule, cause.name, *stops, cause.message.format(*map(_shown, sides)), cause.topic
            )
    return Miss(rule, "", *stops, _describe(found, pattern, path))


def misses(rules: Iterable[Rule], path: str) -> list[Miss]:
    """The rules that do not match. Near misses come first, and then those that get furthest."""

    def distance(miss: Miss) -> tuple[object, ...]:
        if miss.cause:
            return 0, precedence(miss.rule)
        return 1, -len(miss.rule.pattern[: miss.pattern_stop].replace("*", "")), miss.rule.line

    found = (miss_of(rule, path) for rule in rules if not rule.implied)
    return sorted(filter(None, found), key=distance)


def near_misses(rules: Iterable[Rule], path: str) -> list[Miss]:
    """The first of `misses`. Most rules are passed over at a glance, so this is much faster."""
    loose_path = _loose(path)
    candidates = (rule for rule in rules if _longest_text(rule.pattern) in loose_path)
    return [miss for miss in misses(candidates, path) if miss.cause]


def _describe(found: Failure, pattern: str, path: str) -> str:
    kind, at, end = found
    if kind == "end":
        return "The “$” means that the URL must end here, but this URL continues."
    if kind == "piece":
        missing = quote(shorten(Glob.of(pattern[at:]).parts[0], 40))
        if end > 1:
            return f"The URL has no {missing} after {quote(shorten(path[:end], 40))}."
        return f"The URL has no {missing}{' after its first “/”' if pattern[at] == '/' else ''}."
    if at == 0:
        return "A rule must start with “/” or “*”, so this rule matches no URL."
    if end == len(path):
        return f"The URL ends where the rule still needs {quote(Glob.of(pattern[at:]).parts[0])}."
    return f"The rule has {_shown(pattern[at])} where the URL has {_shown(path[end])}."


def _shown(text: str) -> str:
    return "a space" if text == " " else quote(text)


def _loose(path: str) -> str:
    return unquote(path).lower()


def _longest_text(pattern: str) -> str:
    """Text that a path must have, in some letter case and spelling, to match even nearly."""
    text = (unquote(pattern) if "%" in pattern else pattern).lower()
    if "*" in text or "?" in text or "&" in text:
        text = max(_BETWEEN_TEXTS.split(text), key=len)
    return text.lstrip("/").rstrip("/$")


def _decoded(text: str) -> str:
    """One character for each escape. An escaped “*” or “$” is no wildcard, and gets a stand-in."""
    return unquote(text.replace("%2A", "\u0100").replace("%24", "\u0101"), "latin-1")
