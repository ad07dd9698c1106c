"""A table of expectations held against a file."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property

from robotslib.address_list import Urls
from robotslib.analysis.expectations.causes import Cause, WrongUrls, causes_of, line_of, wrong_urls
from robotslib.analysis.expectations.checking import Breach, Checker, Outcome
from robotslib.analysis.expectations.rows import Expectation, rows_of
from robotslib.analysis.shapes import STEPS
from robotslib.bots import Bot
from robotslib.common.display import Displayable
from robotslib.common.wording import count, quote, series
from robotslib.robots import Robots, require_files
from robotslib.urls import data_without_logins


class Grade(StrEnum):
    PASSES = "passes"
    WITH_EXCEPTIONS = "passes with exceptions"
    """Its own shape and the user's URLs are right. Other rules win where they overlap it."""
    FAILS = "fails"
    UNCLEAR = "unclear"


class Outcomes(list[Outcome], Displayable):
    """What `check` gives: an outcome for each expectation and bot, in order. An `either` has none.

    `holds`, `failures` and `causes` are strict: one possible URL with the wrong verdict is a
    failure. `grade` tells real failures from rules that merely overlap an expectation.
    """

    def __init__(
        self,
        robots: Robots,
        rows: Sequence[Expectation],
        urls: Iterable[object] = (),
        unread: Iterable[Outcome] = (),
        steps: int = STEPS,
        most_breaches: int | None = None,
    ) -> None:
        """`unread` are outcomes for the lines that are no expectations, so that they count too."""
        self.rows, self.matrix = rows, robots.matrix([], urls)
        self.robots = _for_one_host(self.matrix.for_its_host(), rows)
        found = map(Checker(self.robots, steps, most_breaches).outcome, rows)
        claims = (each for each in found if each.expected.allowed is not None or each.problem)
        super().__init__(sorted([*claims, *unread], key=lambda outcome: outcome.expected.row))

    @property
    def holds(self) -> bool:
        """Whether every expectation is true of every possible URL."""
        return all(outcome.holds for outcome in self)

    @property
    def failures(self) -> list[Outcome]:
        """The outcomes that do not hold, including those that only have exceptions."""
        return [outcome for outcome in self if not outcome.holds]

    @cached_property
    def wrong_urls(self) -> WrongUrls:
        """The user's URLs that get the wrong verdict, by expectation and rule."""
        failing = {outcome.expected.bot for outcome in self if outcome.breaches}
        return wrong_urls((each for each in self.rows if each.bot in failing), self.matrix)

    @cached_property
    def _with_wrong_urls(self) -> set[Expectation]:
        return {expected for expected, _ in self.wrong_urls}

    def grade(self, outcome: Outcome) -> Grade:
        """Whether one of the outcomes passes, passes with exceptions, fails or is unclear."""
        if outcome.problem:
            return Grade.UNCLEAR
        if outcome.holds:
            return Grade.PASSES
        is_wrong = outcome.expected in self._with_wrong_urls
        if is_wrong or any(breach.is_own_shape for breach in outcome.breaches):
            return Grade.FAILS
        return Grade.WITH_EXCEPTIONS

    def sentence(self, outcome: Outcome) -> str:
        """What its grade means for one expectation. The causes of a failure are told apart."""
        expected, grade = outcome.expected, self.grade(outcome)
        pattern, whom = quote(expected.pattern), f"{expected.verdict} for {outcome.bot_name}"
        if grade is Grade.FAILS:
            return f"{pattern} should be {whom}."
        if grade is Grade.WITH_EXCEPTIONS:
            written = (quote(str(each.rule)) for each in outcome.breaches if each.rule)
            rules = sorted(written, key=len)[:2]
            rules += ["another rule"] if outcome.breaches[len(rules) :] else []
            return f"{pattern} is {whom}, except where {series(rules, conjunction='or')} wins."
        return outcome.message

    @property
    def failing(self) -> list[Outcome]:
        """Those that fail by more than exceptions, or are unclear."""
        return [each for each in self if self.grade(each) in (Grade.FAILS, Grade.UNCLEAR)]

    def _causes(self, *kinds: bool) -> list[Cause]:
        def is_exception(expected: Expectation, breach: Breach) -> bool:
            return not (breach.is_own_shape or (expected, line_of(breach.rule)) in self.wrong_urls)

        breaches = ((each.expected, breach) for each in self for breach in each.breaches)
        chosen = (each for each in breaches if is_exception(*each) in kinds)
        return causes_of(chosen, self.wrong_urls, self.matrix)

    @cached_property
    def causes(self) -> list[Cause]:
        """Every rule that breaks an expectation, also on URLs that no site may have."""
        return self._causes(False, True)

    @cached_property
    def conflicts(self) -> list[Cause]:
        """The causes that get an expectation's own shape wrong, or one of the user's URLs."""
        return self._causes(False)

    @cached_property
    def exceptions(self) -> list[Cause]:
        """The rules that only overlap an expectation."""
        return self._causes(True)

    @property
    def summary(self) -> str:
        """A sentence that counts the outcomes by their `grade`."""
        grades = Counter(map(self.grade, self))
        counts = (
            count(grades[grade], one, several)
            for grade, one, several in (
                (Grade.PASSES, "passes", "pass"),
                (Grade.WITH_EXCEPTIONS, "passes with exceptions", "pass with exceptions"),
                (Grade.FAILS, "fails", "fail"),
                (Grade.UNCLEAR, "can't be checked", "can't be checked"),
            )
            if grades[grade]
        )
        return f"{count(len(self), 'expectation')}: {series(counts) or 'nothing to check'}."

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


def _for_one_host(robots: Robots, rows: Sequence[Expectation]) -> Robots:
    """With no site from the file or the URLs, the expectations' own URLs say which one it is."""
    full_urls = (each for each in rows if "://" in each.pattern and not each.is_recorded)
    return robots.matrix([], Urls.of([each.pattern for each in full_urls])).for_its_host()


def check(
    robots: Robots,
    expected: Mapping[str, str | bool],
    bots: Iterable[str | Bot] = ("Googlebot",),
    urls: Iterable[object] = (),
    *,
    steps: int = STEPS,
) -> Outcomes:
    """Check a file against expectations, for every possible URL.

    Args:
        robots: The file.
        expected: Patterns with "allowed", "blocked" or "either", such as
            `{"/cart/*": "blocked", "?sort=": "blocked"}`. The first that matches a URL applies.
        bots: The bots that each expectation is for.
        urls: The site's URLs. Each of the `causes` then says how many of them it gets wrong.
        steps: The most work for one expectation. Past it, that outcome has a `problem`.

    Raises:
        RobotsError: If there is no expectation or no bot, or a verdict is none of the three. A
            pattern that can't be read does not raise: its outcome has a `problem`.
    """
    require_files(robots)
    return Outcomes(robots, rows_of(robots, expected, bots), urls, steps=steps)
