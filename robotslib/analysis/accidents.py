"""URLs that a rule blocks because it ends inside one of their words, and edits that free them.

`Disallow: /cart` is meant for the cart, and takes `/cartier-watch` too. A plural is no accident,
and nor is a longer ending of the same file type, as `.html` is of `.htm`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from robotslib.common.wording import quote, series
from robotslib.edit.lines import Rewrites, with_value
from robotslib.parser import Rule
from robotslib.patterns import Glob
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook

_REST_OF_WORD = re.compile(r"[a-z]*")
_FILE_TYPE = re.compile(r"\.\w+$")
_MOST_PATTERNS = 6


def ends_in_a_letter(rule: Rule) -> bool:
    """Only such a Disallow, for a path and not for a query, can end inside a word."""
    stem = _stem(rule)
    return not rule.allow and stem[-1:].isalpha() and not re.search("[?&=]", stem)


def caught_by_accident(rule: Rule, rulebook: Rulebook, paths: Iterable[str]) -> dict[str, str]:
    """Of paths that the rule decides, those that are blocked by accident alone, with their word."""
    if not ends_in_a_letter(rule):
        return {}
    stem, caught = _stem(rule), {}
    for path in paths:
        rests = [_word_at(path, end) for end in _ends(stem, path)]
        if rests and not any(_is_meant(stem, rest) for rest in rests):
            others = (other for other in rulebook.matches(path) if other.pattern != rule.pattern)
            if rulebook.verdict(next(others, None)):
                caught[path] = rests[0]
    return caught


def freeing_edits(
    robots: Robots, rule: Rule, caught: dict[str, str], blocked: Sequence[str]
) -> Iterator[tuple[str, Rewrites]]:
    """Titled edits that open the `caught` paths, and none of the others that are `blocked`."""
    stem, line = _stem(rule), robots.lines[rule.line - 1]
    endings: dict[str, None] = {}
    for path in blocked:
        if path not in caught:
            ends = _ends(stem, path) or [len(path)]
            end = next((at for at in ends if _is_meant(stem, _word_at(path, at))), ends[0])
            endings[_word_at(path, end) or path[end : end + 1] or "$"] = None
    title, rewrites = narrowing(robots, rule, endings)
    if len(rewrites[rule.line]) <= _MOST_PATTERNS:
        yield title, rewrites
    allows = [f"Allow: {stem}{rest}" for rest in dict.fromkeys(caught.values())]
    if len(allows) <= _MOST_PATTERNS:
        title = f"Add {series(map(quote, allows))}"
        yield title, {rule.line: [line.raw, *map(str.encode, allows)]}


def narrowing(robots: Robots, rule: Rule, further: Iterable[str] = ()) -> tuple[str, Rewrites]:
    """The rule for its whole word alone, and for the word with some `further` endings."""
    stem = _stem(rule)
    endings = dict.fromkeys([*("$?" if _FILE_TYPE.search(stem) else "/$?"), *further])
    patterns = [stem + ending for ending in endings]
    lines = with_value(robots.lines[rule.line - 1], *map(str.encode, patterns))
    return f"Narrow line {rule.line} to {series(map(quote, patterns))}", {rule.line: lines}


def _stem(rule: Rule) -> str:
    return rule.pattern.rstrip("*")


def _ends(stem: str, path: str) -> list[int]:
    """Each place before the query at which the pattern's last letter can lie."""
    if "*" not in stem:
        return [len(stem)]
    glob, page = Glob.of(stem), path.partition("?")[0]
    places, last = glob.places(page), glob.parts[-1]
    ends, start = [], places[-1] if places else -1
    while start >= 0:
        ends.append(start + len(last))
        start = page.find(last, start + 1)
    return ends


def _word_at(path: str, start: int) -> str:
    found = _REST_OF_WORD.match(path, start)
    return found[0] if found else ""


def _is_meant(stem: str, rest: str) -> bool:
    return rest in ("", "s", "es") or (len(rest) == 1 and bool(_FILE_TYPE.search(stem)))
