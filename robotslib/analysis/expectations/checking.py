"""Each expectation, proved for every URL or refuted by one.

This is the method of `shapes.py`, with the order of lines in place of length. An expectation fails
exactly when one of these, read as a path, belongs to no earlier expectation and gets the other
verdict: its own shape, or a shape that it shares with a rule of the opposite kind.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from robotslib.analysis.examples import example_of
from robotslib.analysis.expectations.rows import (
    REAL_STAR,
    Expectation,
    Scope,
    has_path,
    names_a_folder,
    scope_of,
)
from robotslib.analysis.shapes import STEPS, Budget, Prober, UncheckedError, shapes_of
from robotslib.bots import Bot, meant_by
from robotslib.bots.mistaken_names import is_second_name
from robotslib.common.wording import quote, series
from robotslib.errors import RobotsError
from robotslib.explain.steps import VERDICT_VALUES, decider
from robotslib.parser import Rule
from robotslib.robots import Robots


class Breach(NamedTuple):
    """A URL on which an expectation fails, and the rule that decides it, if any does."""

    rule: Rule | None
    example: str
    is_own_shape: bool = True
    """False where the rule only overlaps the expectation, and wins on the URLs that they share."""


class Outcome(NamedTuple):
    """Whether an expectation holds. If not, there is an `example`, or else a `problem` with it."""

    expected: Expectation
    breaches: tuple[Breach, ...] = ()
    """One for each rule that breaks it."""
    decided_by: str = ""
    problem: str = ""
    excepted: str = ""
    """One of its URLs that has the other verdict, because an earlier expectation applies to it."""

    @property
    def holds(self) -> bool:
        return not self.breaches and not self.problem

    @property
    def example(self) -> str | None:
        return self.breaches[0].example if self.breaches else None

    @property
    def rule(self) -> Rule | None:
        """The rule that decides the example."""
        return self.breaches[0].rule if self.breaches else None

    @property
    def bot_name(self) -> str:
        bot = self.expected.bot
        return quote(bot.name) if bot.is_unknown else bot.name

    @property
    def message(self) -> str:
        pattern, verdict, bot = self.expected.pattern, self.expected.verdict, self.bot_name
        if self.problem:
            return f"{quote(pattern)} can't be checked for {bot}. {self.problem}"
        if self.example is not None:
            found = "it" if self.example == pattern else quote(self.example)
            return (
                f"{quote(pattern)} should be {verdict} for {bot}, but {found} is "
                f"{VERDICT_VALUES[not self.expected.allowed]}: {self.decided_by}."
            )
        claim = f"{quote(pattern)} is {verdict} for {bot}"
        if names_a_folder(pattern):
            return f"{claim}. That is one URL. For the whole folder, write {quote(pattern + '*')}."
        if self.excepted:
            return f"{claim}, with intended exceptions such as {quote(self.excepted)}."
        return f"{claim}."


class EarlierLines:
    """The URLs that some expectations cover. Single URLs are kept apart, as there can be many."""

    def __init__(self, scopes: Iterable[Scope] = ()) -> None:
        self.paths: set[str] = set()
        self.shapes: dict[str, str] = {}
        """Each with its longest piece of text. A path without that text needs no matching."""
        for scope in scopes:
            self.add(scope)

    def add(self, scope: Scope) -> None:
        if scope.is_one_url:
            self.paths.update(scope.covered)
        else:
            self.shapes |= {shape: max(shape.split("*"), key=len) for shape in scope.covered}

    def has(self, path: str) -> bool:
        if path in self.paths or path in self.shapes:
            return True
        return has_path([shape for shape, piece in self.shapes.items() if piece in path], path)


class Checker:
    """Takes the expectations of one table from the top. Each has a budget of its own.

    With `most_breaches`, it stops looking for further rules that break an expectation.
    """

    def __init__(
        self, robots: Robots, steps: int = STEPS, most_breaches: int | None = None
    ) -> None:
        self._robots, self._steps, self._most_breaches = robots, steps, most_breaches
        self._earlier: dict[Bot, EarlierLines] = defaultdict(EarlierLines)
        self._scopes: dict[Bot, list[tuple[Expectation, Scope]]] = defaultdict(list)
        self._prober = cache(lambda rulebook: Prober(rulebook, Budget()))

    def outcome(self, expected: Expectation) -> Outcome:
        try:
            self._check_name(expected)
            scope = scope_of(expected, self._robots)
        except RobotsError as error:
            return Outcome(expected, problem=str(error))
        try:
            return Outcome(expected) if expected.allowed is None else self._proved(expected, scope)
        except RobotsError as error:
            return Outcome(expected, problem=str(error))
        except UncheckedError:
            return Outcome(expected, problem="It is too complex to check against this file.")
        finally:
            self._earlier[expected.bot].add(scope)
            self._scopes[expected.bot].append((expected, scope))

    def _check_name(self, expected: Expectation) -> None:
        """“Google” follows `*`, so an expectation for it could pass while Googlebot is blocked."""
        bot = expected.bot
        is_known = not bot.is_unknown or is_second_name(bot)
        if not (is_known or expected.is_recorded or self._robots.has_group_for(bot.name)):
            meant = series(map(quote, meant_by(bot.name)), conjunction="or")
            advice = f"You may mean {meant}." if meant else "For any other bot, write “*”."
            raise RobotsError(f"We know no bot of that name, and the file names none. {advice}")

    def _proved(self, expected: Expectation, scope: Scope) -> Outcome:
        if scope.is_one_url:
            return self._outcome(expected, self._breach_of_one_url(expected, scope.claimed[0]))
        earlier = self._earlier[expected.bot]
        if all(map(earlier.has, scope.claimed)):
            # An expectation that an `either` hides still passes, if it is true without that one.
            earlier = EarlierLines(
                other
                for row, other in self._scopes[expected.bot]
                if row.allowed is not None
                or not any(has_path(other.covered, shape) for shape in scope.claimed)
            )
            if all(map(earlier.has, scope.claimed)) or any(
                self._breaches(expected, scope, earlier)
            ):
                raise RobotsError("Earlier lines apply to all of its URLs. Move this line up.")
        if breaches := list(islice(self._breaches(expected, scope, earlier), self._most_breaches)):
            return self._outcome(expected, breaches)
        # “/cart/* is blocked” would be false if an earlier line allows a part of the cart.
        excepted = next(self._breaches(expected, scope, EarlierLines()), None)
        return Outcome(expected, excepted=excepted.example if excepted else "")

    def _outcome(self, expected: Expectation, breaches: Sequence[Breach]) -> Outcome:
        if not breaches:
            return Outcome(expected)
        return Outcome(
            expected, tuple(breaches), decider(breaches[0].rule, self._robots, expected.bot)
        )

    def _breach_of_one_url(self, expected: Expectation, path: str) -> list[Breach]:
        if "*" in expected.pattern.replace(REAL_STAR, ""):
            as_pattern = Scope((path,), (path,))
            if any(self._breaches(expected, as_pattern, EarlierLines())):
                raise RobotsError(
                    "It has a “*”, and would fail as a pattern. If it is a pattern, put it in a "
                    f"column “pattern”. If the URL has a literal asterisk, write “{REAL_STAR}”."
                )
        rulebook = self._robots.choice(expected.bot).rulebook
        rule = rulebook.winner(path)
        return [] if rulebook.verdict(rule) == expected.allowed else [Breach(rule, path)]

    def _breaches(
        self, expected: Expectation, scope: Scope, earlier: EarlierLines
    ) -> Iterator[Breach]:
        rulebook = self._robots.choice(expected.bot).rulebook
        prober = self._prober(rulebook).paid_from(Budget(self._steps))
        told: set[Rule | None] = set()

        def breaks(rule: Rule | None, path: str) -> bool:
            prober.budget.spend(len(earlier.shapes))
            is_decided = prober.winner(path) is rule
            return is_decided and has_path(scope.claimed, path) and not earlier.has(path)

        def suspects() -> Iterator[tuple[Rule | None, Iterator[str], bool]]:
            for shape in scope.claimed:
                yield prober.winner(shape), iter([shape]), True
            for shape in scope.claimed:
                winner = prober.winner(shape)
                for rule, shared in prober.contenders(shape, not expected.allowed, winner):
                    # A rule that was written for an earlier line matches only that line's URLs.
                    if not all(each in earlier.shapes for each in shapes_of(rule.pattern)):
                        yield rule, shared, False

        # A URL with two “?” proves as much, but convinces nobody, so it waits for a better one.
        odd: dict[Rule | None, Breach] = {}
        for rule, shapes, is_own_shape in suspects():
            if rule not in told and rulebook.verdict(rule) != expected.allowed:
                is_broken = partial(breaks, rule)
                broken = sorted(islice(filter(is_broken, shapes), 20), key=lambda s: s.count("?"))
                example = example_of(broken, is_broken)
                if example and example.count("?") > 1 and not is_own_shape:
                    odd.setdefault(rule, Breach(rule, example, is_own_shape))
                elif example:
                    told.add(rule)
                    yield Breach(rule, example, is_own_shape)
        yield from (breach for rule, breach in odd.items() if rule not in told)
