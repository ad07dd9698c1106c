"""URLs that a rule blocks only because it is a prefix, and edits that unblock them.

`Disallow: /cart` is meant for the cart, and takes `/cartier-watch` too. A plural is no accident,
and nor is a longer ending of the same file type, as `.html` is of `.htm`. `/cart-items` may be
meant, but `/cart-tote-bag` is not if it has clicks or is in a sitemap. Such a page is "wanted".
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from robotslib.common.wording import quote, series
from robotslib.edit.lines import Rewrites, with_value
from robotslib.parser import Rule
from robotslib.patterns import Glob
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook

_REST_OF_WORD = re.compile(r"[a-z]*")
_REST_OF_NAME = re.compile(r"[\w%-]*")
_FILE_TYPE = re.compile(r"\.\w+$")
_MOST_PATTERNS = 6


def ends_in_a_letter(rule: Rule) -> bool:
    """Only such a Disallow, for a path and not for a query, can end inside a word."""
    stem = _stem(rule)
    return not rule.allow and stem[-1:].isalpha() and not re.search("[?&=]", stem)


def caught_by_accident(
    rule: Rule, rulebook: Rulebook, paths: Sequence[str], is_wanted: Callable[[str], bool]
) -> dict[str, str]:
    """Of paths that the rule decides, those that it blocks by accident, with their word's rest.

    Blocked pages can have clicks too, so wanted ones count only for a rule that cuts some word.
    """
    if not ends_in_a_letter(rule):
        return {}
    stem = _stem(rule)

    def rest_of_word(path: str) -> str:
        rests = [_word_at(path, end) for end in _ends(stem, path)]
        return rests[0] if rests and not any(_is_meant(stem, rest) for rest in rests) else ""

    def rest_of_name(path: str) -> str:
        rests = [_word_at(path, end, _REST_OF_NAME) for end in _ends(stem, path)]
        return rests[0] if rests and all(rests) and is_wanted(path) else ""

    def is_blocked_by_it_alone(path: str) -> bool:
        others = (other for other in rulebook.matches(path) if other.pattern != rule.pattern)
        return rulebook.verdict(next(others, None))

    if not any(rest_of_word(path) and is_blocked_by_it_alone(path) for path in paths):
        return {}
    rests = {path: rest_of_word(path) or rest_of_name(path) for path in paths}
    return {path: rest for path, rest in rests.items() if rest and is_blocked_by_it_alone(path)}


def freeing_edits(
    robots: Robots, rule: Rule, caught: dict[str, str], blocked: Sequence[str]
) -> Iterator[tuple[str, Rewrites]]:
    """Titled edits that unblock the `caught` paths, and none of the others that are `blocked`."""
    stem, line = _stem(rule), robots.lines[rule.line - 1]
    meant = [path for path in blocked if path not in caught]
    # “/cart-” would keep a caught “/cart-tote” blocked, so there the whole name is written.
    marks_in_use = {rest[0] for rest in caught.values()}
    endings: dict[str, None] = {}
    for path in meant:
        ends = _ends(stem, path) or [len(path)]
        end = next((at for at in ends if _is_meant(stem, _word_at(path, at))), ends[0])
        ending = _word_at(path, end) or path[end : end + 1] or "$"
        endings[_word_at(path, end, _REST_OF_NAME) if ending[0] in marks_in_use else ending] = None
    narrower = _narrower_patterns(rule, endings)
    kept = Rulebook(Rule(0, False, pattern) for pattern in narrower)
    if len(narrower) <= _MOST_PATTERNS and all(kept.allows(p) == (p in caught) for p in blocked):
        yield narrowing(robots, rule, endings)
    allows = [Rule(0, True, stem + rest) for rest in dict.fromkeys(caught.values())]
    if len(allows) <= _MOST_PATTERNS and not any(map(Rulebook(allows).winner, meant)):
        new = [f"Allow: {allow.pattern}" for allow in allows]
        yield f"Add {series(map(quote, new))}", {rule.line: [line.raw, *map(str.encode, new)]}


def narrowing(robots: Robots, rule: Rule, further: Iterable[str] = ()) -> tuple[str, Rewrites]:
    """The rule for its whole word alone, and for the word with some `further` endings."""
    patterns = _narrower_patterns(rule, further)
    lines = with_value(robots.lines[rule.line - 1], *map(str.encode, patterns))
    return f"Narrow line {rule.line} to {series(map(quote, patterns))}", {rule.line: lines}


def _narrower_patterns(rule: Rule, further: Iterable[str]) -> list[str]:
    """A word after a wildcard, as in `/*sort`, may well be meant for a parameter."""
    stem = _stem(rule)
    usual = "$?" if _FILE_TYPE.search(stem) else "/$?=" if re.search(r"\*[^/]*$", stem) else "/$?"
    return [stem + ending for ending in dict.fromkeys([*usual, *further])]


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


def _word_at(path: str, start: int, word: re.Pattern[str] = _REST_OF_WORD) -> str:
    found = word.match(path, start)
    return found[0] if found else ""


def _is_meant(stem: str, rest: str) -> bool:
    return rest in ("", "s", "es") or (len(rest) == 1 and bool(_FILE_TYPE.search(stem)))
