"""Failures by their cause: one entry for each rule that breaks rows, or for no rule.

Only the user knows whether the rule or the row is right, so each entry has two answers. Keeping the
rule makes an `either` row of its pattern. Changing the file is in `writing.py`.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from robotslib.analysis.bot_sets import who
from robotslib.analysis.examples import looks_real
from robotslib.analysis.expectations.checking import Outcome
from robotslib.analysis.expectations.rows import Expectation, has_path, pattern_for, scope_of
from robotslib.analysis.shapes import allows_every_path, shapes_of
from robotslib.bots import Bot
from robotslib.common.grouping import grouped
from robotslib.common.progress import tracked
from robotslib.common.wording import capitalised, count, quote, series
from robotslib.errors import RobotsError
from robotslib.explain.steps import cite
from robotslib.matrix import Matrix
from robotslib.parser import Rule
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook


@dataclass
class Cause:
    """A rule, or None for the lack of one, and the expectations that it breaks."""

    rule: Rule | None
    broken: list[Expectation] = field(default_factory=list)
    example: str = ""
    """One of the user's URLs if any is broken, and else a made-up one."""
    bot: Bot | None = None
    """For whom the example fails."""
    urls: int = 0
    """How many of the user's URLs get the wrong verdict from it."""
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
    def message(self) -> str:
        patterns = {expected.row: quote(expected.pattern) for expected in self.broken}
        rows = series(f"{row} ({patterns[row]})" for row in self.rows)
        allowed = not self.broken[0].allowed
        if self.rule is None:
            cause = f"No rule {'blocks' if allowed else 'allows'}"
        else:
            cause = f"{capitalised(cite(self.rule))}, {'allows' if allowed else 'blocks'}"
        what = f"URLs such as {quote(self.example)}"
        if self.urls:
            clicks = f" with {count(self.clicks, 'click')}" if self.clicks else ""
            what = f"{self.urls:,} of your URLs{clicks}, such as {quote(self.example)},"
        noun = "rows" if self.rows[1:] else "row"
        return f"{cause} {what} for {who(self.bots)}. That breaks {noun} {rows}."


def causes_of(
    outcomes: Sequence[Outcome], rows: Sequence[Expectation], matrix: Matrix
) -> list[Cause]:
    """First those that break the user's URLs, and last those that break only odd ones."""
    causes: dict[int, Cause] = {}
    for outcome in outcomes:
        for rule, example in outcome.breaches:
            cause = causes.setdefault(_line_of(rule), Cause(rule))
            cause.broken.append(outcome.expected)
            if not cause.example or (looks_real(example) and not looks_real(cause.example)):
                cause.example, cause.bot = example, outcome.expected.bot
    urls = matrix.addresses
    for line, broken in _broken_urls(outcomes, rows, matrix).items():
        if line in causes:
            cause = causes[line]
            worst = max(broken, key=lambda row: urls.clicks([row]))
            cause.example, cause.bot = urls[worst].path, broken[worst]
            cause.urls, cause.clicks = len(broken), urls.clicks(broken)

    def gravity(cause: Cause) -> tuple[float, int, bool, bool]:
        return -cause.clicks, -cause.urls, cause.is_owners_choice, not looks_real(cause.example)

    return sorted(causes.values(), key=gravity)


def _line_of(rule: Rule | None) -> int:
    return rule.line if rule else 0


def _broken_urls(
    outcomes: Sequence[Outcome], rows: Sequence[Expectation], matrix: Matrix
) -> dict[int, dict[int, Bot]]:
    """By the deciding rule's line, the URLs that break a row, each with a bot for which it does."""
    broken: dict[int, dict[int, Bot]] = defaultdict(dict)
    failing = {outcome.expected.bot for outcome in outcomes if outcome.breaches}
    for bot, own in grouped(rows, lambda expected: expected.bot).items():
        if bot not in failing or not matrix.own_rows:
            continue
        scopes = {}
        for position, expected in enumerate(own):
            with suppress(RobotsError):
                scopes[position] = scope_of(expected, matrix.robots)
        # As rules that are numbered by their row, all shapes are looked up at once.
        spoken = Rulebook(
            Rule(position, False, f"{shape}$")
            for position, scope in scopes.items()
            for shape in scope.spoken
        )
        winners, verdicts = matrix.column(bot)
        for row in tracked(matrix.own_rows, "Checking your URLs"):
            path = matrix.addresses[row].path
            speaking = sorted(rule.line for rule in spoken.matches(path))
            counting = [at for at in speaking if at == speaking[0] or scopes[at].is_one_url]
            if any(
                own[at].allowed not in (None, verdicts[row]) and has_path(scopes[at].claimed, path)
                for at in counting
            ):
                broken[_line_of(winners[row])].setdefault(row, bot)
    return broken


def keeping(
    rows: Sequence[Expectation], causes: Iterable[Cause], robots: Robots
) -> list[Expectation]:
    """The rows, changed so that they leave these rules' URLs alone.

    A new `either` row has the number of the first row that the rule breaks, and stands before that.
    A row with nothing left to claim becomes an `either` itself.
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
    kept = []
    for expected in rows:
        kept += before.pop(expected.row, [])
        kept.append(expected._replace(allowed=None) if expected in given_up else expected)
    return kept
