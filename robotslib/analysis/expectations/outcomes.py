"""A table of expectations held against a file."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from robotslib.analysis.expectations.causes import Cause, causes_of
from robotslib.analysis.expectations.checking import Checker, Outcome
from robotslib.analysis.expectations.rows import Expectation, rows_of
from robotslib.analysis.shapes import STEPS
from robotslib.bots import Bot
from robotslib.common.display import Displayable
from robotslib.common.wording import count
from robotslib.robots import Robots
from robotslib.urls import data_without_logins


class Outcomes(list[Outcome], Displayable):
    """An outcome for each row and bot, in their order. An `either` row has none."""

    def __init__(
        self,
        robots: Robots,
        rows: Sequence[Expectation],
        urls: Iterable[object] = (),
        unread: Iterable[Outcome] = (),
        steps: int = STEPS,
    ) -> None:
        """A row that could not be read is an outcome too, so that it is counted and reported."""
        self.robots, self.rows, self._matrix = robots, rows, robots.matrix([], urls)
        found = map(Checker(robots, steps).outcome, rows)
        claims = (each for each in found if each.expected.allowed is not None or each.problem)
        super().__init__(sorted([*claims, *unread], key=lambda outcome: outcome.expected.row))

    @property
    def holds(self) -> bool:
        return all(outcome.holds for outcome in self)

    @property
    def failures(self) -> list[Outcome]:
        return [outcome for outcome in self if not outcome.holds]

    @cached_property
    def causes(self) -> list[Cause]:
        return causes_of(self, self.rows, self._matrix)

    @property
    def uncontradicted(self) -> list[Expectation]:
        """The failing rows that no rule of the owner's breaks."""
        contradicted = {each for c in self.causes if c.is_owners_choice for each in c.broken}
        failing = (outcome.expected for outcome in self if outcome.breaches)
        return [expected for expected in failing if expected not in contradicted]

    @property
    def summary(self) -> str:
        return f"{len(self) - len(self.failures):,} of {count(len(self), 'expectation')} met."

    def records(self) -> list[dict[str, object]]:
        """A dict for each outcome, as `pandas.DataFrame` and `polars.DataFrame` take them."""
        records: list[dict[str, object]] = [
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
        return data_without_logins(records)

    def _as_text(self) -> str:
        unclear = (outcome.message for outcome in self if outcome.problem)
        return "\n".join([*(cause.message for cause in self.causes), *unclear, self.summary])


def check(
    robots: Robots,
    expected: Mapping[str, str | bool],
    bots: Iterable[str | Bot] = ("Googlebot",),
    urls: Iterable[object] = (),
    *,
    steps: int = STEPS,
) -> Outcomes:
    """Hold a file to patterns such as `{"/cart/*": "blocked", "/*.css": "allowed"}`.

    With the site's `urls`, each of the `causes` says how many of those it breaks.
    """
    return Outcomes(robots, rows_of(robots, expected, bots), urls, steps=steps)
