"""Reasoning over all URLs at once, exactly and without sampling.

A *shape* is a set of paths, written as a whole path with `*` for any run of characters: the
pattern `/cart` has the shape `/cart*`. No pattern holds a literal `*`, so a shape can also be read
as a path, which only a pattern's own stars can match at those places. Hence:

    a pattern that matches a shape, read as a path, matches every path of that shape.

So a rule wins somewhere exactly when it wins on its own shape. And as the paths that two shapes
share are a finite union of shapes, one rule gives way to another somewhere exactly when it does on
one of those. Only that union can be large, and a `Budget` bounds the work on it.

None of this depends on how rules are ranked, so it holds for every crawler's reading of a file.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Set
from copy import copy
from functools import cached_property, lru_cache
from weakref import WeakKeyDictionary

from robotslib.common.progress import report
from robotslib.parser import Rule
from robotslib.patterns import matches
from robotslib.rulebook import Rulebook, precedence

EVERY_PATH = "/*"
STEPS = 5_000_000
"""The budget of one diff or lint: a few seconds' work."""

_STATES_PER_PAIR = 100_000  # So that one intricate pair of rules leaves budget for the rest.
_NEVER_IN_A_PATH = re.compile(r"[\x00-\x20\x7f]")
_STARS = re.compile(r"\*+")

_Heads = tuple[list[str], dict[str, list[tuple[Rule, str]]]]
_HEADS: WeakKeyDictionary[Rulebook, dict[bool, _Heads]] = WeakKeyDictionary()


class UncheckedError(Exception):
    """The question could not be settled: the budget ran out, or no example could be confirmed."""


class Budget:
    """Steps left. They are counted, not timed, so that a result is the same on every machine."""

    def __init__(self, steps: int = STEPS) -> None:
        self.left = self._next_report = self._steps = steps
        self._admitted: set[Rulebook] = set()

    @cached_property
    def second(self) -> "Budget":
        """Another of the same size, for work that must not use this one up."""
        return Budget(self._steps)

    def admit(self, rulebook: Rulebook) -> None:
        """Pay for a pass over a rulebook and, the first time, for its index: that bounds memory."""
        self.spend(rulebook.size // 3 if rulebook in self._admitted else rulebook.size * 6)
        self._admitted.add(rulebook)

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise UncheckedError
        if self.left < self._next_report:
            self._next_report = self.left - 5000
            report("Checking every possible URL")


@lru_cache(maxsize=256)
def shapes_of(pattern: str) -> tuple[str, ...]:
    """The paths that a pattern matches: no shape if there are none, two if it starts `*/`."""
    if not pattern.startswith(("/", "*")) or _NEVER_IN_A_PATH.search(pattern):
        return ()
    shape = _STARS.sub("*", pattern[:-1] if pattern.endswith("$") else f"{pattern}*")
    if shape.startswith("/"):
        return (shape,)
    return (shape[1:], f"/{shape}") if shape.startswith("*/") else (f"/{shape}",)


def blocks_every_path(rule: Rule) -> bool:
    return not rule.allow and EVERY_PATH in shapes_of(rule.pattern)


def allows_every_path(rule: Rule) -> bool:
    return rule.allow and EVERY_PATH in shapes_of(rule.pattern)


def includes(pattern: str, other: str) -> bool:
    """Whether a pattern matches every path that the other one does."""
    return all(matches(pattern, shape) for shape in shapes_of(other))


def intersect(a: str, b: str, budget: Budget) -> Iterator[str]:
    """Shapes that together hold exactly the paths that both shapes hold."""
    if not _overlap(a, b):
        return
    stack, seen = [(0, 0, "")], set()
    while stack:
        i, j, shared = state = stack.pop()
        if state in seen:
            continue
        seen.add(state)
        if len(seen) > _STATES_PER_PAIR:
            raise UncheckedError
        budget.spend(2 + len(shared) // 32)
        x, y = a[i : i + 1], b[j : j + 1]
        if not x and not y:
            yield shared
        elif x == y == "*":
            shared = shared.removesuffix("*") + "*"
            stack += [(i + 1, j, shared), (i, j + 1, shared)]
        elif x == "*":
            if y:
                stack.append((i, j + 1, shared + y))
            stack.append((i + 1, j, shared))
        elif y == "*":
            if x:
                stack.append((i + 1, j, shared + x))
            stack.append((i, j + 1, shared))
        elif x == y:
            stack.append((i + 1, j + 1, shared + x))


def _overlap(a: str, b: str) -> bool:
    """Whether two shapes share a path. If both have stars, only their two ends can disagree."""
    if "*" not in a:
        return matches(f"{b}$", a)
    if "*" not in b:
        return matches(f"{a}$", b)
    heads = sorted((a.partition("*")[0], b.partition("*")[0]), key=len)
    tails = sorted((a.rpartition("*")[2], b.rpartition("*")[2]), key=len)
    return heads[1].startswith(heads[0]) and tails[1].endswith(tails[0])


class Prober:
    """Puts questions about all paths to one rulebook."""

    def __init__(self, rulebook: Rulebook, budget: Budget) -> None:
        budget.admit(rulebook)
        self.rulebook = rulebook
        self.budget = budget
        self._cost = 5 + sum("*" in rule.pattern for rule in rulebook.rules) // 12

    def paid_from(self, budget: Budget) -> "Prober":
        """The same prober on another budget."""
        twin = copy(self)
        twin.budget = budget
        return twin

    def winner(self, path: str, without: Set[int] = frozenset()) -> Rule | None:
        """The winner as it would be if the lines `without` were deleted."""
        self.budget.spend(self._cost)
        winner = self.rulebook.winner(path)
        if winner is None or winner.line not in without:
            return winner
        matching = self.rulebook.matches(path)
        self.budget.spend(len(matching) // 3)
        return next((rule for rule in matching if rule.line not in without), None)

    def contenders(
        self, shape: str, allow: bool, to_beat: Rule | None
    ) -> Iterator[tuple[Rule, Iterator[str]]]:
        """The rules of one kind that outrank another, each with what it shares with the shape."""
        for rule, rule_shape in self._neighbours(shape, allow):
            self.budget.spend(1)
            if to_beat is None or precedence(rule) < precedence(to_beat):
                yield rule, intersect(shape, rule_shape, self.budget)

    def _neighbours(self, shape: str, allow: bool) -> Iterator[tuple[Rule, str]]:
        """The rules of one kind, with their shapes, that start in a way that fits this shape.

        Those that start with all of the shape's own start come first.
        """
        heads, by_head = _by_head(self.rulebook, allow)
        if not heads:
            return
        head = shape.partition("*")[0]
        longer = heads[bisect_left(heads, head) : bisect_left(heads, f"{head}\x7f")]
        self.budget.spend(len(head) // 8)
        for other in (*longer, *(head[:size] for size in range(len(head) - 1, 0, -1))):
            yield from by_head.get(other, ())


def _by_head(rulebook: Rulebook, allow: bool) -> _Heads:
    """The rules of one kind by the text before their first star, and those texts in order."""
    kinds = _HEADS.setdefault(rulebook, {})
    if allow not in kinds:
        by_head = defaultdict(list)
        for rule in rulebook.rules:
            for shape in shapes_of(rule.pattern) if rule.allow is allow else ():
                by_head[shape.partition("*")[0]].append((rule, shape))
        kinds[allow] = sorted(by_head), by_head
    return kinds[allow]


def allows_nothing(rulebook: Rulebook) -> bool:
    return not rulebook.allows("/") and True not in verdicts_reached(rulebook)


def verdicts_reached(rulebook: Rulebook) -> set[bool]:
    """The verdicts that the rulebook gives on some path: allowed, blocked or both."""
    reached = {rulebook.allows(EVERY_PATH)}
    for rule in rulebook.rules:
        if rule.allow not in reached:
            reached.update(map(rulebook.allows, shapes_of(rule.pattern)))
    return reached
