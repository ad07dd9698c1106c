"""Failures by their cause: one entry for each rule that breaks expectations, or for no rule.

Only the user knows whether the rule or the expectation is right, so each entry has two answers.
Keeping the rule makes an `either` of its pattern. Changing the file is in `overruling.py`.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from robotslib.analysis.bot_sets import who
from robotslib.analysis.examples import looks_real
from robotslib.analysis.expectations.checking import Breach
from robotslib.analysis.expectations.rows import (
    Expectation,
    ExpectationTable,
    has_path,
    pattern_for,
    scope_of,
)
from robotslib.analysis.shapes import allows_every_path, shapes_of
from robotslib.bots import Bot
from robotslib.common.grouping import grouped
from robotslib.common.progress import tracked
from robotslib.common.wording import count, quote, series
from robotslib.explain.steps import VERDICT_VALUES, cite
from robotslib.matrix import Matrix
from robotslib.parser import Rule
from robotslib.robots import Robots

WrongUrls = Mapping[tuple[Expectation, int], Sequence[int]]
"""For an expectation and a rule's line, or 0 for no rule: the user's URLs that it gets wrong."""


@dataclass
class Cause:
    """A rule, or None for the lack of one, and the expectations that it breaks."""

    rule: Rule | None
    broken: list[Expectation] = field(default_factory=list)
    example: str = ""
    """One of the user's URLs if any is wrong, and else an example URL."""
    bot: Bot | None = None
    """The bot for which the example is wrong."""
    urls: int = 0
    """How many of the user's URLs get the wrong verdict from this rule."""
    clicks: float = 0

    @property
    def rows(self) -> list[int]:
        return sorted({expected.row for expected in self.broken})

    @property
    def bots(self) -> list[Bot]:
        return list(dict.fromkeys(expected.bot for expected in self.broken))

    @property
    def is_owners_choice(self) -> bool:
        """False for no rule, and for `Allow: /`, which is written out of habit."""
        return self.rule is not None and not allows_every_path(self.rule)

    @property
    def expectations(self) -> str:
        return series(dict.fromkeys(map(str, self.broken)), 4)

    @property
    def message(self) -> str:
        allowed = bool(self.broken[0].allowed)
        wanted, found = VERDICT_VALUES[allowed], VERDICT_VALUES[not allowed]
        what, verb = f"URLs such as {quote(self.example)}", "are"
        if self.urls:
            clicks = f" with {count(self.clicks, 'click')}" if self.clicks else ""
            what = f"{self.urls:,} of your URLs{clicks}, such as {quote(self.example)},"
            verb = "is" if self.urls == 1 else "are"
        by = f" by {cite(self.rule)}" if self.rule else ""
        return (
            f"{what} should be {wanted} for {who(self.bots)}, but {verb} {found}{by}. "
            f"This breaks {self.expectations}."
        )

    @property
    def as_exception(self) -> str:
        """The same for a rule that only overlaps the expectations."""
        verb = "blocks" if self.broken[0].allowed else "allows"
        rule = cite(self.rule) if self.rule else "the file"
        return f"In {self.expectations}, {rule}, {verb} URLs such as {quote(self.example)}."


def line_of(rule: Rule | None) -> int:
    return rule.line if rule else 0


def causes_of(
    breaches: Iterable[tuple[Expectation, Breach]], wrong_urls: WrongUrls, matrix: Matrix
) -> list[Cause]:
    """First those that break the user's URLs, and last those that break only unusual URLs."""
    causes, urls = [], matrix.addresses
    for line, alike in grouped(breaches, lambda each: line_of(each[1].rule)).items():
        expected, breach = max(alike, key=lambda each: looks_real(each[1].example))
        cause = Cause(breach.rule, [each for each, _ in alike], breach.example, expected.bot)
        rows = {row: each.bot for each in cause.broken for row in wrong_urls.get((each, line), ())}
        if rows:
            worst = max(rows, key=lambda row: urls.clicks([row]))
            cause.example, cause.bot = urls[worst].path, rows[worst]
            cause.urls, cause.clicks = len(rows), urls.clicks(rows)
        causes.append(cause)

    def gravity(cause: Cause) -> tuple[float, int, bool, bool]:
        return -cause.clicks, -cause.urls, cause.is_owners_choice, not looks_real(cause.example)

    return sorted(causes, key=gravity)


def wrong_urls(rows: Iterable[Expectation], matrix: Matrix) -> WrongUrls:
    wrong: dict[tuple[Expectation, int], list[int]] = defaultdict(list)
    for bot, own in grouped(rows if matrix.own_rows else (), lambda each: each.bot).items():
        table, (winners, verdicts) = ExpectationTable(own, matrix.robots), matrix.column(bot)
        for row in tracked(matrix.own_rows, "Checking your URLs"):
            for position in table.claims_on(matrix.addresses[row].path):
                expected, _ = table.rows[position]
                if expected.allowed != verdicts[row]:
                    wrong[expected, line_of(winners[row])].append(row)
    return dict(wrong)


def keeping(
    rows: Sequence[Expectation], causes: Iterable[Cause], robots: Robots
) -> list[Expectation]:
    """The expectations, changed so that they leave these rules' URLs alone.

    A new `either` has the number of the first line that the rule breaks, and stands before that
    line. An expectation with nothing left to claim becomes an `either` itself.
    """
    before: dict[int, list[Expectation]] = defaultdict(list)
    given_up: set[Expectation] = set()
    for cause in causes:
        if cause.rule is None:
            continue
        shapes, left = shapes_of(cause.rule.pattern), []
        for expected in cause.broken:
            if all(has_path(shapes, shape) for shape in scope_of(expected, robots).claimed):
                given_up.add(expected)
            else:
                left.append(expected)
        if left:
            first, pattern = min(each.row for each in left), pattern_for(cause.rule)
            bots = dict.fromkeys(each.bot for each in left)
            before[first] += (Expectation(first, pattern, bot, None) for bot in bots)
    kept: list[Expectation] = []
    for expected in rows:
        kept += dict.fromkeys(before.pop(expected.row, []))
        kept.append(expected._replace(allowed=None) if expected in given_up else expected)
    return kept
