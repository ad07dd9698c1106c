"""The one place that decides: which of a bot's rules wins on a path.

Every verdict in the library, explained or not, comes from `Rulebook.winner`. The rules arrive as
the bot's `Reading` made them, each with the length that this crawler gives it.

To find the winner without trying every rule, rules are indexed by their head, the literal text
before the first `*`. Only rules whose head starts the path can match. Those heads are prefixes of
one another, so each head's node points to the node of the next shorter head, and one bisection of
the sorted heads finds the way into that chain. In a node, rules that need the same few characters
further along share a bucket, which is skipped for a path without them. A node is built when a path
first reaches it, so a few URLs cost little even in a huge file.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from robotslib.parser import SIZE_LIMIT, Rule
from robotslib.patterns import Glob

_WORST = 2 * SIZE_LIMIT


def precedence(rule: Rule) -> int:
    """A sort key that puts the winner first: the longest, then Allow, then the earliest."""
    return rule.line - (2 * rule.length + rule.allow) * _WORST


class _Entry(NamedTuple):
    precedence: int
    needle: str  # Text that the path must have after the head: a cheap way to say no.
    glob: Glob | None  # None when the head and the needle settle it.
    rule: Rule

    @classmethod
    def of(cls, rule: Rule) -> "_Entry":
        glob = Glob.of(rule.pattern)
        later = [part for part in glob.parts[1:] if part]
        needs_glob = glob.anchored or len(later) > 1
        needle = max(later, key=len, default="")
        return cls(precedence(rule), needle, glob if needs_glob else None, rule)


class _Node(NamedTuple):
    head: str
    buckets: list[tuple[str, list[_Entry]]]
    shorter: "_Node | None"


class _Nodes(dict[int, _Node]):
    """The node of each head, by its place among the sorted heads. The empty head is the first."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules: dict[str, list[Rule]] = {"": []}
        for rule in rules:
            head, star, _ = rule.pattern.partition("*")
            self._rules.setdefault(head if star else head.removesuffix("$"), []).append(rule)
        self.heads = sorted(self._rules)
        self._sizes = sorted(set(map(len, self.heads)))
        self._built: dict[str, _Node] = {}

    def __missing__(self, place: int) -> _Node:
        head, shorter = self.heads[place], None
        for size in self._sizes:
            if size >= len(head):
                break
            if self._rules.get(head[:size]):
                shorter = self._node(head[:size], shorter)
        node = self[place] = self._node(head, shorter)
        return node

    def _node(self, head: str, shorter: _Node | None) -> _Node:
        if head not in self._built:
            buckets: dict[str, list[_Entry]] = {}
            for entry in map(_Entry.of, sorted(self._rules[head], key=precedence)):
                buckets.setdefault(entry.needle[:2], []).append(entry)
            self._built[head] = _Node(head, list(buckets.items()), shorter)
        return self._built[head]


class Rulebook:
    """The rules that one bot follows, and the verdict when none of them matches."""

    def __init__(self, *groups: Iterable[Rule], default: bool = True) -> None:
        self._groups = tuple(map(tuple, groups))
        self.size = sum(map(len, self._groups))
        self.default = default

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        """The rules, best first."""
        return tuple(sorted(self.in_file_order(), key=precedence))

    def in_file_order(self) -> Iterator[Rule]:
        return chain.from_iterable(self._groups)

    def allows(self, path: str) -> bool:
        """The verdict on an encoded path."""
        return self.verdict(self.winner(path))

    def verdict(self, winner: Rule | None) -> bool:
        """The verdict that follows from a winning rule, or from the lack of one."""
        return self.default if winner is None else winner.allow

    def matches(self, path: str) -> tuple[Rule, ...]:
        """Every rule that matches the path, best first."""
        nodes = self._nodes
        node: _Node | None = nodes[bisect_right(nodes.heads, path) - 1]
        found = []
        while node is not None:
            head, buckets, node = node
            if not path.startswith(head):
                continue
            rest = path[len(head) :]
            for start, entries in buckets:
                if start not in rest:
                    continue
                for _, needle, glob, rule in entries:
                    if needle in rest and (glob is None or glob.places(path)):
                        found.append(rule)
        return tuple(sorted(found, key=precedence))

    def winner(self, path: str) -> Rule | None:
        """The best rule that matches the path: the first of `matches`, found with less work."""
        nodes = self._nodes
        node: _Node | None = nodes[bisect_right(nodes.heads, path) - 1]
        winner, best = None, _WORST
        while node is not None:
            head, buckets, node = node
            if not path.startswith(head):
                continue
            rest = path[len(head) :]
            for start, entries in buckets:
                if start not in rest:
                    continue
                for rank, needle, glob, rule in entries:
                    if rank > best:
                        break
                    if needle in rest and (glob is None or glob.places(path)):
                        winner, best = rule, rank
                        break
        return winner

    @cached_property
    def _nodes(self) -> _Nodes:
        return _Nodes(self.in_file_order())
