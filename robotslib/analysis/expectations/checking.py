"""Each row, proved for every URL or refuted by one.

This is the method of `shapes.py`, with the order of rows in place of length. A row fails exactly
when one of these, read as a path, is in no row above and gets the other verdict: its own shape, or
a shape that it shares with a rule of the opposite kind.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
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
from robotslib.analysis.shapes import STEPS, Budget, Prober, UncheckedError
from robotslib.bots import Bot, meant_by
from robotslib.bots.mistaken_names import is_second_name
from robotslib.common.wording import quote, series
from robotslib.errors import RobotsError
from robotslib.explain.steps import decider
from robotslib.parser import Rule
from robotslib.robots import Robots


class Breach(NamedTuple):
    """A URL on which a row fails, and the rule that decides it, if any does."""

    rule: Rule | None
    example: str


class Outcome(NamedTuple):
    """Whether an expectation holds. If not, there is an `example`, or else a `problem` with it."""

    expected: Expectation
    breaches: tuple[Breach, ...] = ()
    """One for each rule that breaks it."""
    decided_by: str = ""
    problem: str = ""
    has_exceptions: bool = False
    """Whether it holds only because rows above it speak for some of its URLs."""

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
                f"{'blocked' if self.expected.allowed else 'allowed'}: {self.decided_by}."
            )
        claim = f"{quote(pattern)} is {verdict} for {bot}"
        if names_a_folder(pattern):
            return f"{claim}. That is one URL: for all below it, write {quote(pattern + '*')}."
        if self.has_exceptions:
            return f"{claim}, except where a row above says otherwise."
        return f"{claim}."


@dataclass
class Above:
    """What some rows have spoken for. A long table has many single URLs, which are kept apart."""

    paths: set[str] = field(default_factory=set)
    shapes: dict[str, str] = field(default_factory=dict)
    """Each with its longest piece of text, for lack of which most paths need no matching."""

    def add(self, scope: Scope) -> None:
        if scope.is_one_url:
            self.paths.update(scope.spoken)
        else:
            self.shapes |= {shape: max(shape.split("*"), key=len) for shape in scope.spoken}

    def has(self, path: str) -> bool:
        likely = [shape for shape, piece in self.shapes.items() if piece in path]
        return path in self.paths or has_path(likely, path)


class Checker:
    """Takes the rows of one table from the top. Each row has a budget of its own."""

    def __init__(self, robots: Robots, steps: int = STEPS) -> None:
        self._robots, self._steps = robots, steps
        self._above: dict[Bot, Above] = defaultdict(Above)
        self._claims_above: dict[Bot, Above] = defaultdict(Above)
        """The same without the `either` rows."""
        self._prober = cache(lambda rulebook: Prober(rulebook, Budget()))

    def outcome(self, expected: Expectation) -> Outcome:
        try:
            self._check_name(expected)
            self._take_host_from(expected)
            scope = scope_of(expected, self._robots)
        except RobotsError as error:
            return Outcome(expected, problem=str(error))
        try:
            return Outcome(expected) if expected.allowed is None else self._proved(expected, scope)
        except RobotsError as error:
            return Outcome(expected, problem=str(error))
        except UncheckedError:
            return Outcome(expected, problem="It is too intricate to check against this file.")
        finally:
            self._above[expected.bot].add(scope)
            if expected.allowed is not None:
                self._claims_above[expected.bot].add(scope)

    def _take_host_from(self, expected: Expectation) -> None:
        """A file with no origin is for one host, which is the first that a row names."""
        is_full_url = expected.pattern.lower().startswith(("http://", "https://"))
        if is_full_url and not self._robots.site and not expected.is_recorded:
            origin = self._robots.address(expected.pattern).origin
            self._robots = self._robots.copy(stands_in_for=(origin,))

    def _check_name(self, expected: Expectation) -> None:
        """“Google” follows `*`, so a row for it could pass while Googlebot is shut out."""
        bot = expected.bot
        is_known = not bot.is_unknown or is_second_name(bot)
        if not (is_known or expected.is_recorded or self._robots.has_group_for(bot.name)):
            meant = series(map(quote, meant_by(bot.name)), conjunction="or")
            advice = f"You may mean {meant}." if meant else "For any other bot, write “*”."
            raise RobotsError(f"Neither we nor the file know a bot of that name. {advice}")

    def _proved(self, expected: Expectation, scope: Scope) -> Outcome:
        if scope.is_one_url:
            return self._outcome(expected, self._breach_of_one_url(expected, scope.claimed[0]))
        above = self._above[expected.bot]
        if all(map(above.has, scope.claimed)):
            # A row that an `either` hides is still worth its tick, if it holds in spite of that.
            above = self._claims_above[expected.bot]
            if all(map(above.has, scope.claimed)) or any(self._breaches(expected, scope, above)):
                raise RobotsError("The rows above speak for all of its URLs. Move it up.")
        if breaches := tuple(self._breaches(expected, scope, above)):
            return self._outcome(expected, breaches)
        # “/cart/* is blocked” would be false if a row above has opened a part of it.
        return Outcome(expected, has_exceptions=any(self._breaches(expected, scope, Above())))

    def _outcome(self, expected: Expectation, breaches: Sequence[Breach]) -> Outcome:
        if not breaches:
            return Outcome(expected)
        breaches = sorted(breaches, key=lambda breach: breach.example.count("?") > 1)
        return Outcome(
            expected, tuple(breaches), decider(breaches[0].rule, self._robots, expected.bot)
        )

    def _breach_of_one_url(self, expected: Expectation, path: str) -> list[Breach]:
        if "*" in expected.pattern.replace(REAL_STAR, ""):
            as_pattern = expected._replace(is_one_url=False, pattern=path)
            if any(self._breaches(as_pattern, scope_of(as_pattern, self._robots), Above())):
                raise RobotsError(
                    "It has a “*”, and would fail as a pattern. If it is one, put it in a column "
                    f"“pattern”. If the URL has a real star, write that as “{REAL_STAR}”."
                )
        rulebook = self._robots.choice(expected.bot).rulebook
        rule = rulebook.winner(path)
        return [] if rulebook.verdict(rule) == expected.allowed else [Breach(rule, path)]

    def _breaches(self, expected: Expectation, scope: Scope, above: Above) -> Iterator[Breach]:
        rulebook = self._robots.choice(expected.bot).rulebook
        prober = self._prober(rulebook).paid_from(Budget(self._steps))
        told: set[Rule | None] = set()

        def breaks(rule: Rule | None, path: str) -> bool:
            prober.budget.spend(len(above.shapes))
            is_decided = prober.winner(path) is rule
            return is_decided and has_path(scope.claimed, path) and not above.has(path)

        def suspects() -> Iterator[tuple[Rule | None, Iterator[str]]]:
            for shape in scope.claimed:
                yield prober.winner(shape), iter([shape])
            for shape in scope.claimed:
                yield from prober.contenders(shape, not expected.allowed, prober.winner(shape))

        for rule, shapes in suspects():
            if rule not in told and rulebook.verdict(rule) != expected.allowed:
                is_broken = partial(breaks, rule)
                # A URL with two “?” proves as much, but convinces nobody.
                broken = sorted(islice(filter(is_broken, shapes), 20), key=lambda s: s.count("?"))
                if example := example_of(broken, is_broken):
                    told.add(rule)
                    yield Breach(rule, example)
