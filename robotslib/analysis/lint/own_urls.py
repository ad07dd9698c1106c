"""The user's URLs, looked up by pattern.

The trial checks a file again after each edit. Most patterns are then the same, so what
a pattern matches is kept, and a long list is gone through only for those that are new.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from robotslib.common.progress import tracked
from robotslib.explain.url_kinds import ENDINGS, UrlKind, kind_of
from robotslib.parser import Rule
from robotslib.patterns import Glob
from robotslib.rulebook import Rulebook

_REAL_SHARE = 0.02
_FEWEST_CLICKS = 10
_LOADED_BY_PAGES = re.compile(
    "|".join(["icon", *ENDINGS[UrlKind.ASSET], *ENDINGS[UrlKind.FAVICON]])
)


class OwnUrls:
    """The paths of the user's URLs, in the order of their list."""

    def __init__(self, paths: Sequence[str] = (), weights: Sequence[float] = ()) -> None:
        self._paths = paths
        self._clicks: dict[str, float] = defaultdict(float)
        for path, clicks in zip(paths, weights, strict=False):
            if clicks:
                self._clicks[path] += clicks
        self.total_clicks = sum(self._clicks.values())
        self._clicked_by_rules: dict[object, dict[str, list[str]]] = {}
        self._matching: dict[str, list[str]] = {}
        self._tried_for_case: set[str] = set()
        self._missed_by_case: set[int] = set()

    def __len__(self) -> int:
        return len(self._paths)

    def clicks(self, paths: Iterable[str]) -> float:
        return sum(self._clicks.get(path, 0) for path in set(paths))

    def have_a_real_share(self, paths: Iterable[str]) -> bool:
        """Whether these paths earn too many of the clicks for that to be chance."""
        return self.clicks(paths) >= max(_REAL_SHARE * self.total_clicks, _FEWEST_CLICKS)

    def blocked_with_clicks(self, rulebook: Rulebook) -> Mapping[str, list[str]]:
        """The blocked paths that have clicks, by the pattern that decides each."""
        if rulebook.essence not in self._clicked_by_rules:
            found = defaultdict(list)
            for path in tracked(self._clicks, "Checking your clicks"):
                winner = rulebook.winner(path)
                if winner and not winner.allow:
                    found[winner.pattern].append(path)
            self._clicked_by_rules[rulebook.essence] = found
        return self._clicked_by_rules[rulebook.essence]

    @cached_property
    def of_kind(self) -> dict[UrlKind, list[str]]:
        """Those that are files which a page loads, by their kind."""
        found: dict[UrlKind, list[str]] = defaultdict(list)
        for path in tracked(self._paths, "Looking for CSS, scripts and icons"):
            if _LOADED_BY_PAGES.search(path.lower()):
                found[kind_of(path)].append(path)
        return found

    def matching(self, patterns: Iterable[str]) -> Mapping[str, list[str]]:
        """The paths that each of the patterns matches."""
        new: dict[str, list[str]] = {each: [] for each in patterns if each not in self._matching}
        if new and self._paths:
            rulebook = _numbered(new)
            for path in tracked(self._paths, "Checking your URLs"):
                if rulebook.winner(path):  # Quicker than `matches` to say that none does.
                    for rule in rulebook.matches(path):
                        new[rule.pattern].append(path)
        self._matching |= new
        return self._matching

    def missed_by_case(self, patterns: Iterable[str]) -> list[str]:
        """The paths that these patterns, or any asked about before, miss by letter case alone."""
        new = list(set(patterns) - self._tried_for_case)
        if new:
            globs = list(map(Glob.of, new))
            folded = _numbered(pattern.lower() for pattern in new)
            with_capitals = Rulebook(r for r in folded.rules if r.pattern != new[r.line])
            for row, path in enumerate(tracked(self._paths, "Checking letter case")):
                lower = path.lower()
                if lower == path:
                    is_missed = bool(with_capitals.size and with_capitals.winner(lower))
                else:
                    is_missed = any(not globs[r.line].places(path) for r in folded.matches(lower))
                if is_missed:
                    self._missed_by_case.add(row)
            self._tried_for_case.update(new)
        return [self._paths[row] for row in sorted(self._missed_by_case)]


def _numbered(patterns: Iterable[str]) -> Rulebook:
    """The patterns as rules, numbered by their position, to be looked up all at once."""
    return Rulebook(Rule(position, False, pattern) for position, pattern in enumerate(patterns))
