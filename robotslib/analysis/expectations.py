"""What must hold of a file, proved for every URL or refuted by one.

A row is one URL or a pattern: a whole path, with `*` for any text. Rows are read from the top, and
a pattern speaks only for URLs that no row above it has, so exceptions come first.

This is the method of `shapes.py`, with the order of rows in place of length. A row fails exactly
when one of these, read as a path, is in no row above and gets the other verdict: its own shape, or
a shape that it shares with a rule of the opposite kind.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from typing import NamedTuple

from robotslib.analysis.examples import example_of
from robotslib.analysis.shapes import STEPS, Budget, Prober, UncheckedError
from robotslib.bots import Bot, find_bots, meant_by
from robotslib.common.display import Displayable
from robotslib.common.wording import count, quote, series
from robotslib.errors import RobotsError
from robotslib.explain.steps import decider
from robotslib.parser import Rule
from robotslib.patterns import matches
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook

REAL_STAR = r"\*"
WORDS = {
    **dict.fromkeys(("allowed", "allow", "yes", "true"), True),
    **dict.fromkeys(("blocked", "block", "disallowed", "disallow", "no", "false"), False),
}
_ENDS_IN_PARAMETER = re.compile(r"([^?]*)\?([^?&=*]+=)")


class Expectation(NamedTuple):
    """A verdict that one bot must get. `row` is its line in the table or the box."""

    row: int
    pattern: str
    bot: Bot
    allowed: bool
    is_one_url: bool = False
    """Whether it stands in a table's column `url`, where nothing is a pattern."""

    @property
    def verdict(self) -> str:
        return "allowed" if self.allowed else "blocked"


class Outcome(NamedTuple):
    """Whether an expectation holds. If not, there is an `example`, or else a `problem` with it."""

    expected: Expectation
    example: str | None = None
    rule: Rule | None = None
    """The rule that decides the example."""
    decided_by: str = ""
    problem: str = ""
    has_exceptions: bool = False
    """Whether it holds only because rows above it speak for some of its URLs."""

    @property
    def holds(self) -> bool:
        return self.example is None and not self.problem

    @property
    def message(self) -> str:
        _, pattern, known, allowed, _ = self.expected
        bot = quote(known.name) if known.is_unknown else known.name
        if self.problem:
            return f"{quote(pattern)} can't be checked for {bot}. {self.problem}"
        if self.example is None:
            but = ", except where a row above says otherwise" * self.has_exceptions
            if pattern.endswith("/") and "*" not in pattern and pattern != "/":
                but = f". That is one URL: for all below it, write {quote(pattern + '*')}"
            return f"{quote(pattern)} is {self.expected.verdict} for {bot}{but}."
        found = "it" if self.example == pattern else quote(self.example)
        return (
            f"{quote(pattern)} should be {self.expected.verdict} for {bot}, but {found} is "
            f"{'blocked' if allowed else 'allowed'}: {self.decided_by}."
        )


class Outcomes(list[Outcome], Displayable):
    """An outcome for each row and bot, in their order."""

    @property
    def holds(self) -> bool:
        return all(outcome.holds for outcome in self)

    @property
    def failures(self) -> list[Outcome]:
        return [outcome for outcome in self if not outcome.holds]

    @property
    def summary(self) -> str:
        return f"{len(self) - len(self.failures):,} of {count(len(self), 'expectation')} met."

    def records(self) -> list[dict[str, object]]:
        """A dict for each outcome, as `pandas.DataFrame` and `polars.DataFrame` take them."""
        return [
            {
                "pattern": outcome.expected.pattern,
                "bot": outcome.expected.bot.name,
                "expected": outcome.expected.verdict,
                "holds": outcome.holds,
                "example": outcome.example or "",
                "line": outcome.rule.line if outcome.rule else 0,
                "rule": str(outcome.rule or ""),
                "message": outcome.message,
            }
            for outcome in self
        ]

    def _as_text(self) -> str:
        return "\n".join([*(outcome.message for outcome in self.failures), self.summary])


def check(
    robots: Robots,
    expected: Mapping[str, str | bool],
    bots: Iterable[str | Bot] = ("Googlebot",),
    *,
    steps: int = STEPS,
) -> Outcomes:
    """Hold a file to patterns such as `{"/cart/*": "blocked", "/*.css": "allowed"}`."""
    known = find_bots(bots, robots.has_group_for)
    if not isinstance(expected, Mapping) or not expected or not known:
        raise RobotsError('Give a bot, and expectations such as {"/cart/*": "blocked"}.')
    rows = (
        Expectation(row, str(pattern).strip(), bot, read_verdict(str(verdict)))
        for row, (pattern, verdict) in enumerate(expected.items(), 1)
        for bot in known
    )
    return Outcomes(map(Checker(robots, steps).outcome, rows))


def read_verdict(word: str) -> bool:
    if word.lower() not in WORDS:
        raise RobotsError(f"{quote(word)} is not “allowed” or “blocked”.")
    return WORDS[word.lower()]


class _Scope(NamedTuple):
    """The shapes that a row makes a claim on, and those that it hides from the rows below."""

    claimed: tuple[str, ...]
    hidden: tuple[str, ...]


@dataclass
class _Above:
    """What the rows so far have spoken for, for one bot."""

    paths: set[str] = field(default_factory=set)
    shapes: list[str] = field(default_factory=list)

    def has(self, path: str) -> bool:
        return path in self.paths or any(matches(f"{shape}$", path) for shape in self.shapes)


class Checker:
    """Takes the rows of one table from the top. Each row has a budget of its own."""

    def __init__(self, robots: Robots, steps: int = STEPS) -> None:
        self._robots, self._steps = robots, steps
        self._above: dict[Bot, _Above] = defaultdict(_Above)
        self._prober = cache(lambda rulebook: Prober(rulebook, Budget()))

    def outcome(self, expected: Expectation) -> Outcome:
        rulebook = self._robots.choice(expected.bot).rulebook
        try:
            path = self._counter_example(expected, rulebook, self._above[expected.bot])
            # “/cart/* is blocked” would be false if a row above has opened a part of it.
            has_exceptions = not (path or expected.is_one_url) and bool(
                self._counter_example(expected, rulebook, _Above())
            )
        except RobotsError as error:
            return Outcome(expected, problem=str(error))
        except UncheckedError:
            return Outcome(expected, problem="It is too intricate to check against this file.")
        if path is None:
            return Outcome(expected, has_exceptions=has_exceptions)
        rule = rulebook.winner(path)
        return Outcome(expected, path, rule, decider(rule, self._robots, expected.bot))

    def _counter_example(
        self, expected: Expectation, rulebook: Rulebook, above: _Above
    ) -> str | None:
        text = expected.pattern
        is_short = text.startswith(("*", "?")) and not expected.is_one_url
        address = self._robots.address(("/*" if is_short else "") + text.replace(REAL_STAR, "*"))
        if not self._robots.covers(address):
            raise RobotsError(f"This file does not cover {address.origin}.")
        path, has_star = address.path, is_short or "*" in text.replace(REAL_STAR, "")
        if expected.is_one_url:
            if has_star and self._refute(_scope(path), expected.allowed, rulebook, _Above()):
                raise RobotsError(
                    "It has a “*”, and would fail as a pattern. If it is one, put it in a column "
                    f"“pattern”. If the URL has a real star, write that as “{REAL_STAR}”."
                )
        else:
            _check_spelling(text, has_star)
            self._check_name(expected.bot)
            scope = _scope(path)
            if has_star or (REAL_STAR not in text and _ENDS_IN_PARAMETER.fullmatch(path)):
                if all(map(above.has, scope.claimed)):
                    raise RobotsError("The rows above speak for all of its URLs. Move it up.")
                try:
                    return self._refute(scope, expected.allowed, rulebook, above)
                finally:
                    above.shapes += scope.hidden
        if "*" not in path:
            above.paths.add(path)
        return None if rulebook.allows(path) == expected.allowed else path

    def _check_name(self, bot: Bot) -> None:
        """“Google” follows `*`, so a row for it could pass while Googlebot is shut out."""
        if bot.is_unknown and not self._robots.has_group_for(bot.name):
            meant = series(map(quote, meant_by(bot.name)), conjunction="or")
            advice = f"You may mean {meant}." if meant else "For any other bot, write “*”."
            raise RobotsError(f"Neither we nor the file know a bot of that name. {advice}")

    def _refute(
        self, scope: _Scope, allowed: bool, rulebook: Rulebook, above: _Above
    ) -> str | None:
        prober = self._prober(rulebook).paid_from(Budget(self._steps))

        def fails(path: str) -> bool:
            prober.budget.spend(len(above.shapes))
            is_claimed = any(matches(f"{shape}$", path) for shape in scope.claimed)
            verdict = rulebook.verdict(prober.winner(path))
            return verdict != allowed and is_claimed and not above.has(path)

        def shared_with_opponents(shape: str) -> Iterator[str]:
            for _, shared in prober.contenders(shape, not allowed, prober.winner(shape)):
                yield from shared

        shapes = chain(scope.claimed, *map(shared_with_opponents, scope.claimed))
        return example_of(filter(fails, shapes), fails)


def _check_spelling(text: str, has_star: bool) -> None:
    if text.endswith("$"):
        raise RobotsError("A pattern here is the whole path, so it needs no “$”. Leave that out.")
    if text.endswith("*") and _ENDS_IN_PARAMETER.fullmatch(text.rstrip("*")):
        raise RobotsError("End it at the “=”: that means any value, in any place of the query.")
    if text.endswith("=") and not _ENDS_IN_PARAMETER.fullmatch(text):
        raise RobotsError("Write a parameter as “?name=”, wherever it stands, or end with a “*”.")
    if has_star and REAL_STAR in text:
        raise RobotsError(f"A real star, “{REAL_STAR}”, can stand only in a row for one URL.")


def _scope(path: str) -> _Scope:
    """`/shoes/*?brand=` means that parameter in any place, and with any value."""
    path = re.sub(r"\*+", "*", path)
    parameter = _ENDS_IN_PARAMETER.fullmatch(path)
    if parameter is None:
        return _Scope((path,), (path,))
    page, name = parameter.groups()
    first, later = f"{page}?{name}*", f"{page}?*&{name}*"
    # Rules can't tell `/a&sort=` from `/a?b&sort=`, so the rows below must not fail on the first.
    return _Scope((first, later), (first, f"{page}&{name}*" if page.endswith("*") else later))
