"""The one place that decides: which of a bot's rules wins on a path.

Every verdict in the library, explained or not, comes from `Rulebook.winner`.

To find the winner without trying every rule, rules are shelved under their head, the literal text
before the first `*`. Only rules whose head starts the path can match. Those heads are prefixes of
one another, so each shelf points to the shelf with the next shorter head, and one bisection of the
sorted heads finds the way into that chain. On a shelf, rules that need the same two characters
further along share a drawer, which stays shut for a path without them.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from robotslib.parser import Rule
from robotslib.patterns import Glob


def precedence(rule: Rule) -> tuple[int, bool, int]:
    """A sort key that puts the winner first: the longest, then Allow, then the earliest."""
    return -len(rule.pattern), not rule.allow, rule.line


class _Entry(NamedTuple):
    rank: int
    needle: str  # Text that a matching path must contain: a cheap way to say no.
    glob: Glob | None  # None when the head and the needle settle it.


class _Shelf(NamedTuple):
    head: str
    drawers: list[tuple[str, list[_Entry]]]
    shorter: "_Shelf | None"


class Rulebook:
    """The rules that one bot follows, best first, and the verdict when none of them matches."""

    def __init__(self, *groups: Iterable[Rule], default: bool = True) -> None:
        self._groups = tuple(map(tuple, groups))
        self.size = sum(map(len, self._groups))
        self.default = default

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        return tuple(sorted(chain(*self._groups), key=precedence))

    def allows(self, path: str) -> bool:
        """The verdict on an encoded path."""
        return self.verdict(self.winner(path))

    def verdict(self, winner: Rule | None) -> bool:
        """The verdict that follows from a winning rule, or from the lack of one."""
        return self.default if winner is None else winner.allow

    def matches(self, path: str) -> tuple[Rule, ...]:
        """Every rule that matches the path, best first."""
        heads, shelves = self._index
        shelf: _Shelf | None = shelves[bisect_right(heads, path) - 1]
        ranks = []
        while shelf is not None:
            head, drawers, shelf = shelf
            for label, entries in drawers if path.startswith(head) else ():
                for rank, needle, glob in entries if label in path else ():
                    if needle in path and (glob is None or glob.places(path)):
                        ranks.append(rank)
        return tuple(self.rules[rank] for rank in sorted(ranks))

    def winner(self, path: str) -> Rule | None:
        """The best rule that matches the path: the first of `matches`, found with less work."""
        heads, shelves = self._index
        shelf: _Shelf | None = shelves[bisect_right(heads, path) - 1]
        best = nothing = self.size
        while shelf is not None:
            head, drawers, shelf = shelf
            if not path.startswith(head):
                continue
            for label, entries in drawers:
                if label not in path:
                    continue
                for rank, needle, glob in entries:
                    if rank > best:
                        break
                    if needle in path and (glob is None or glob.places(path)):
                        best = rank
                        break
        return None if best == nothing else self.rules[best]

    @cached_property
    def _index(self) -> tuple[list[str], list[_Shelf]]:
        """The heads in order, and their shelves. There is always one for the empty head."""
        drawers: dict[str, dict[str, list[_Entry]]] = defaultdict(dict, {"": {}})
        for rank, rule in enumerate(self.rules):
            glob = Glob.of(rule.pattern)
            head, *later = glob.parts
            needle = max(later, key=len, default="")
            entry = _Entry(rank, needle, glob if needle or glob.anchored else None)
            drawers[head].setdefault(needle[:2], []).append(entry)
        heads = sorted(drawers)
        shelves: list[_Shelf] = []
        for head in heads:
            shorter = shelves[-1] if shelves else None
            while shorter is not None and not head.startswith(shorter.head):
                shorter = shorter.shorter
            shorter = shorter if shorter and shorter.drawers else None
            shelves.append(_Shelf(head, list(drawers[head].items()), shorter))
        return heads, shelves
