"""The one place that decides: which of a bot's rules wins on a path.

Every verdict in the library, explained or not, comes from `Rulebook.winner`. The rules arrive as
the bot's `Reading` made them, each with the length that this crawler gives it.

To find the winner without trying every rule, rules are indexed by their head, the literal text
before the first `*`. Only rules whose head starts the path can match. Those heads are prefixes of
one another, so each head's node points to the node of the next shorter head, and one bisection of
the sorted heads finds the way into that chain. A rule's needle is its longest text after the
head. In a node, rules whose needles start alike share a bucket, which is skipped for a path without
that start. A node is built when a path first reaches it, so a few URLs cost little in a huge file.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from posixpath import commonprefix

from robotslib.parser import SIZE_LIMIT, Rule
from robotslib.patterns import Glob, has_wildcards


def precedence(rule: Rule) -> tuple[int, bool, int]:
    """A sort key that puts the winner first: the longest, then Allow, then the earliest."""
    return -rule.length, not rule.allow, rule.line


def is_tie(rule: Rule, other: Rule) -> bool:
    """Whether length can't decide between them."""
    return rule.length == other.length


def length_to_beat(rule: Rule) -> int:
    """The shortest that an opposite rule can be, and win. Only an Allow wins a tie."""
    return rule.length + 1 if rule.allow else rule.length


_WORST = 2 * SIZE_LIMIT  # More than any line's number.


def _rank(rule: Rule) -> int:
    """The same order as `precedence`, in one number, which the inner loop compares faster."""
    return rule.line - (2 * rule.length + rule.allow) * _WORST


# Plain tuples, as Python takes them apart much faster than named ones.
_Entry = tuple[int, str, Glob | None, Rule]
"""A rule's rank, its needle, its glob where head and needle don't settle it, and itself."""
_Bucket = tuple[int, str, list[_Entry]]
"""The best rank in it, the start that all of its needles share, and its entries."""
_Node = tuple[str, list[_Bucket], "_Node | None"]
"""A head, its buckets, and the node of the next shorter head."""


def _entry(rule: Rule) -> _Entry:
    if not has_wildcards(rule.pattern):
        return _rank(rule), "", None, rule
    glob = Glob.of(rule.pattern)
    later = [part for part in glob.parts[1:] if part]
    needs_glob = glob.anchored or len(later) > 1
    return _rank(rule), max(later, key=len, default=""), glob if needs_glob else None, rule


def _buckets(rules: list[Rule]) -> list[_Bucket]:
    """The rules of one head, by how their needles start. Buckets and entries go best first."""
    if len(rules) == 1:
        entry = _entry(rules[0])
        return [(entry[0], entry[1], [entry])]
    by_start: dict[str, list[_Entry]] = {}
    for entry in map(_entry, sorted(rules, key=precedence)):
        by_start.setdefault(entry[1][:2], []).append(entry)
    return [
        (entries[0][0], commonprefix([entry[1] for entry in entries]), entries)
        for entries in by_start.values()
    ]


class _Nodes(dict[int, _Node]):
    """The node of each head, by its place among the sorted heads. The empty head is the first."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules: dict[str, list[Rule]] = {"": []}
        for rule in rules:
            head, star, _ = rule.pattern.partition("*")
            self._rules.setdefault(head if star else head.removesuffix("$"), []).append(rule)
        self.heads = heads = sorted(self._rules)
        self._shorter = shorter = [0]
        for place, head in enumerate(heads[1:]):
            while not head.startswith(heads[place]):
                place = shorter[place]
            shorter.append(place)
        self[0] = ("", _buckets(self._rules[""]), None)

    def __missing__(self, place: int) -> _Node:
        unbuilt = []
        while place not in self:
            unbuilt.append(place)
            place = self._shorter[place]
        node = self[place]
        for place in reversed(unbuilt):
            head = self.heads[place]
            node = self[place] = (head, _buckets(self._rules[head]), node if node[1] else None)
        return node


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

    @cached_property
    def stated(self) -> frozenset[tuple[bool, str]]:
        """What the rules say, as `(allow, pattern)`, whatever their lines and lengths."""
        rules = self.in_file_order()
        return frozenset((rule.allow, rule.pattern) for rule in rules if not rule.implied)

    @cached_property
    def essence(self) -> object:
        """All that verdicts depend on. Rulebooks that differ only in line numbers share it."""
        return self.default, frozenset((r.allow, r.pattern, r.length) for r in self.in_file_order())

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
            for _, start, entries in buckets:
                if start not in rest:
                    continue
                for _, needle, glob, rule in entries:
                    if needle in rest and (glob is None or glob.places(path)):
                        found.append(rule)
        return tuple(sorted(found, key=precedence))

    def winner(self, path: str) -> Rule | None:
        """The first of `matches`, found with less work."""
        nodes = self._nodes
        node: _Node | None = nodes[bisect_right(nodes.heads, path) - 1]
        while node is not None and not path.startswith(node[0]):
            node = node[2]
        winner, best = None, _WORST
        while node is not None:
            head, buckets, node = node
            for best_in_bucket, start, entries in buckets:
                if best_in_bucket >= best:
                    break
                if start not in path:
                    continue
                rest = path[len(head) :]
                for rank, needle, glob, rule in entries:
                    if rank >= best:
                        break
                    if needle in rest and (glob is None or glob.places(path)):
                        winner, best = rule, rank
                        break
        return winner

    @cached_property
    def _nodes(self) -> _Nodes:
        return _Nodes(self.in_file_order())
