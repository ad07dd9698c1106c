"""Where two rulebooks disagree, over every possible URL.

Two rules that stand in both rulebooks rank alike in both. So wherever a verdict flips, the old
winner is gone or the new winner is new, and no other rule needs a look. Such a rule flips either
its own shape, and then one flip tells all that it does, or only what it shares with some opposite
rules of the other side, and then there is a flip for each of those.
"""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, zip_longest

from robotslib.analysis.diff.reach import Reach, patterns_of, reach_of
from robotslib.analysis.shapes import (
    EVERY_PATH,
    Budget,
    Prober,
    UncheckedError,
    example_of,
    shapes_of,
    verdicts_reached,
)
from robotslib.parser import Rule
from robotslib.rulebook import Rulebook


@dataclass(frozen=True)
class Flip:
    """A path whose verdict changes, its deciding rule before and after, and all paths like it."""

    example: str
    now_allowed: bool
    before: Rule | None
    """None when no rule matched; likewise `after`."""
    after: Rule | None
    _sides: tuple[Prober, Prober] = field(repr=False, compare=False)

    @cached_property
    def reach(self) -> Reach:
        return reach_of(*self._sides, self.before, self.after)

    @property
    def identity(self) -> tuple[object, ...]:
        """What makes it the same flip for two crawlers, however each counts the rules' lengths."""
        lines = (rule.line if rule else None for rule in (self.before, self.after))
        return (self.example, str(self.reach), *lines)


def compare(before: Rulebook, after: Rulebook, budget: Budget) -> tuple[tuple[Flip, ...], bool]:
    """The flips from one rulebook to the other, and whether all were found."""
    if before is after:
        return (), True
    try:
        search = _Search(Prober(before, budget), Prober(after, budget))
    except UncheckedError:
        return (), False
    search.run()
    # Reaches have a budget of their own, so that wording one flip can't keep another hidden.
    sides = search.old.paid_from(budget.second), search.new.paid_from(budget.second)
    flips = [
        Flip(example, after.verdict(new), old, new, sides)
        for (old, new), example in search.examples.items()
    ]
    flips.sort(key=lambda flip: patterns_of(flip.before, flip.after) != (EVERY_PATH,))
    # Losses and gains take turns, so that the start of a long list shows both.
    losses = [flip for flip in flips if not flip.now_allowed]
    gains = [flip for flip in flips if flip.now_allowed]
    return tuple(filter(None, chain(*zip_longest(losses, gains)))), search.complete


def rules_only_in(rulebook: Rulebook, other: Rulebook) -> list[Rule]:
    """The rules that have no equal of the same length in the other, in the file's order."""
    shared = {(rule.allow, rule.pattern, rule.length) for rule in other.rules}
    return sorted(r for r in rulebook.rules if (r.allow, r.pattern, r.length) not in shared)


class _Search:
    """Collects an example for pairs of an old and a new winner that disagree."""

    def __init__(self, old: Prober, new: Prober) -> None:
        self.old, self.new = old, new
        self.examples: dict[tuple[Rule | None, Rule | None], str] = {}
        self.complete = True

    def run(self) -> None:
        changed = [*_changed(self.new, self.old), *_changed(self.old, self.new)]
        told: dict[Prober, set[Rule]] = {self.old: set(), self.new: set()}
        remaining = []
        for own, other, rule in changed:
            try:
                if agreeing := self._try_own_shapes(own, other, rule):
                    remaining += [(own, other, rule, shape) for shape in agreeing]
                elif all(own.winner(shape) is rule for shape in shapes_of(rule.pattern)):
                    told[own].add(rule)
            except UncheckedError:
                self.complete = False
        for own, other, rule, shape in remaining:
            try:
                self._try_opponents(own, other, rule, shape, told[other])
            except UncheckedError:
                self.complete = False
        before, after = self.old.rulebook, self.new.rulebook
        if before.default != after.default and before.allows(EVERY_PATH) != after.allows(
            EVERY_PATH
        ):
            self._record(EVERY_PATH)

    def _try_own_shapes(self, own: Prober, other: Prober, rule: Rule) -> list[str]:
        """Record the rule's shapes that flip, and give those on which the other side agrees."""
        agreeing = []
        for shape in shapes_of(rule.pattern):
            if own.winner(shape) is not rule:
                continue
            if other.rulebook.verdict(other.winner(shape)) == rule.allow:
                agreeing.append(shape)
            else:
                self._record(shape)
        return agreeing

    def _try_opponents(
        self, own: Prober, other: Prober, rule: Rule, shape: str, told: Set[Rule]
    ) -> None:
        """Record where the rule displaces opposite ones, but for those with a flip of their own."""
        for opponent, shared in other.contenders(shape, not rule.allow, other.winner(shape)):
            if opponent in told:
                continue
            for path in shared:
                if own.winner(path) is rule and other.winner(path) is opponent:
                    self._record(path)
                    break

    def _record(self, shape: str) -> None:
        winners = self._winners(shape)
        if winners not in self.examples:
            self.examples[winners] = example_of(shape, lambda path: self._winners(path) == winners)

    def _winners(self, path: str) -> tuple[Rule | None, Rule | None]:
        return self.old.rulebook.winner(path), self.new.rulebook.winner(path)


def _changed(own: Prober, other: Prober) -> Iterator[tuple[Prober, Prober, Rule]]:
    """The rules that only one side has, and that the other can contradict."""
    reached = verdicts_reached(other.rulebook)
    for rule in rules_only_in(own.rulebook, other.rulebook):
        if reached != {rule.allow}:
            yield own, other, rule
