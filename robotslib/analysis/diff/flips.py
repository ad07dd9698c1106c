"""Where two rulebooks disagree, over every possible URL.

Two rules that stand in both rulebooks rank alike in both. So wherever a verdict flips, the old
winner is gone or the new winner is new, and no other rule needs a look. Such a rule flips either
its own shape, and then one flip tells all that it does, or only what it shares with some opposite
rules of the other side, and then there is a flip for each of those.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from robotslib.analysis.diff.reach import Reach, patterns_of, reach_of
from robotslib.analysis.examples import SHAPES_TRIED, example_of
from robotslib.analysis.shapes import (
    EVERY_PATH,
    Budget,
    Prober,
    UncheckedError,
    shapes_of,
    verdicts_reached,
)
from robotslib.common.grouping import in_turns
from robotslib.parser import Rule
from robotslib.rulebook import Rulebook

_STEPS_PER_FLIP = 100  # Each is worded and kept, so the budget has to bound their number too.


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
        return (self.example, self.reach, *lines)


def first_flip(before: Rulebook, after: Rulebook, budget: Budget) -> Flip | None:
    """None if the two give the same verdict on every URL."""
    return next(search(before, after, budget), None)


def all_flips(before: Rulebook, after: Rulebook, budget: Budget) -> tuple[tuple[Flip, ...], bool]:
    """The flips in the order to show, and whether all were found."""
    flips, complete = [], True
    try:
        for flip in search(before, after, budget):
            flips.append(flip)
    except UncheckedError:
        complete = False
    flips.sort(key=lambda flip: patterns_of(flip.before, flip.after) != (EVERY_PATH,))
    # Losses and gains take turns, so that the start of a long list shows both.
    losses = [flip for flip in flips if not flip.now_allowed]
    gains = [flip for flip in flips if flip.now_allowed]
    return tuple(in_turns(losses, gains)), complete


def search(before: Rulebook, after: Rulebook, budget: Budget) -> Iterator[Flip]:
    """A flip for each old and new winner that disagree. Raises if it may have missed any."""
    if before is after:
        return
    old, new = Prober(before, budget), Prober(after, budget)
    # Reaches have a budget of their own, so that wording one flip can't keep another hidden.
    sides = old.paid_from(budget.second), new.paid_from(budget.second)
    seen = set()

    def winners(path: str) -> tuple[Rule | None, Rule | None]:
        return before.winner(path), after.winner(path)

    def flip_on(shapes: list[str]) -> Flip:
        pair = winners(shapes[0])
        example = example_of(shapes, lambda path: winners(path) == pair)
        return Flip(example or shapes[0], after.verdict(pair[1]), *pair, sides)

    for shapes in _flipped_shapes(old, new):
        if (pair := winners(shapes[0])) not in seen:
            seen.add(pair)
            budget.spend(_STEPS_PER_FLIP)
            yield flip_on(shapes)


def rules_only_in(rulebook: Rulebook, other: Rulebook) -> list[Rule]:
    """The rules that have no equal of the same length in the other, in the file's order."""
    shared = {(rule.allow, rule.pattern, rule.length) for rule in other.rules}
    return sorted(r for r in rulebook.rules if (r.allow, r.pattern, r.length) not in shared)


def _flipped_shapes(old: Prober, new: Prober) -> Iterator[list[str]]:
    """Lists of shapes that flip. Those of one list have the same two winners."""
    agreeing: list[tuple[Prober, Prober, Rule, str]] = []
    told_in_full: set[tuple[Prober, Rule]] = set()
    for own, other in ((new, old), (old, new)):
        reached = verdicts_reached(other.rulebook)
        for rule in rules_only_in(own.rulebook, other.rulebook):
            if reached == {rule.allow}:
                continue  # The other side can't contradict it.
            flipped = 0
            for shape in shapes_of(rule.pattern):
                if own.winner(shape) is not rule:
                    continue
                if other.rulebook.verdict(other.winner(shape)) == rule.allow:
                    agreeing.append((own, other, rule, shape))
                else:
                    flipped += 1
                    yield [shape]
            if flipped == len(shapes_of(rule.pattern)):
                told_in_full.add((own, rule))

    before, after = old.rulebook, new.rulebook
    if before.default != after.default and before.allows(EVERY_PATH) != after.allows(EVERY_PATH):
        yield [EVERY_PATH]

    complete = True
    for own, other, rule, shape in agreeing:
        try:
            for opponent, shared in other.contenders(shape, not rule.allow, other.winner(shape)):
                if (other, opponent) not in told_in_full:
                    won = (
                        s for s in shared if own.winner(s) is rule and other.winner(s) is opponent
                    )
                    if shapes := list(islice(won, SHAPES_TRIED)):
                        yield shapes
        except UncheckedError:
            complete = False  # One intricate pair of rules must not hide the other flips.
    if not complete:
        raise UncheckedError
