"""What an explanation has to say about each line of the file, for the editor and for listings."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from robotslib.analysis.lint.findings import Finding, Severity
from robotslib.explain.steps import StepKind
from robotslib.explain.topics import Topic
from robotslib.explanation import Explanation
from robotslib.robots import Robots
from robotslib.views.answer import main_steps

_MOST_OF_A_KIND = 200


class Mark(NamedTuple):
    look: str
    label: str


class Extent(NamedTuple):
    """Where a group really starts and ends, and whether it is "chosen", "ignored" or "other"."""

    first_line: int
    last_line: int
    role: str


class Marks(NamedTuple):
    lines: dict[int, Mark]
    groups: list[Extent]
    cut: int | None
    """The first line that crawlers do not read whole."""


NO_MARKS = Marks({}, [], None)


def example_marks(typed: str, examples: Collection[str]) -> Marks:
    """For the box of URLs."""
    lines = enumerate(typed.split("\n") if examples else (), 1)
    marked = {number: Mark("", "example") for number, line in lines if line.strip() in examples}
    return Marks(marked, [], None)


def plain_marks(robots: Robots) -> Marks:
    """The groups and the cut, with no verdict given away."""
    groups = [Extent(group.first_line, group.last_line, "other") for group in robots.groups]
    return Marks({}, groups, robots.cut_line)


def _steps_told(why: Explanation, reached: int | None) -> set[StepKind]:
    return {step.kind for step in main_steps(why)[:reached]}


def marks_of(why: Explanation, reached: int | None = None) -> Marks:
    """The marks of all steps, or for a presenter only those of the steps `reached`."""
    told = _steps_told(why, reached)
    lines: dict[int, Mark] = {}
    roles: dict[int, str] = {}
    index = why.robots.index(why.bot.reading)
    for lookup in why.lookups if StepKind.GROUP in told else ():
        for group in index.choose(lookup.name).groups:
            roles.setdefault(group.first_line, lookup.outcome)
        for line in lookup.lines[:_MOST_OF_A_KIND]:
            if roles.get(line, lookup.outcome) == lookup.outcome:
                lines.setdefault(line, Mark("named", lookup.outcome))
        if lookup.would_match:
            lines[lookup.would_match.line] = Mark("named", "would match")
    if StepKind.RULES in told:
        for miss in why.near_misses[:_MOST_OF_A_KIND]:
            lines[miss.rule.line] = Mark("missed", "near miss")
        for rule in reversed(why.matches[:_MOST_OF_A_KIND]):
            if StepKind.WINNER not in told:
                look, outcome = "matched", "matches"
            elif rule == why.winner:
                look, outcome = "wins-allowed" if rule.allow else "wins-blocked", "wins"
            else:
                look, outcome = "matched", "loses"
            length = f", length {rule.length}" if why.may_tell(Topic.LENGTH) else ""
            lines[rule.line] = Mark(look, outcome + length)
    groups = [
        Extent(group.first_line, group.last_line, roles.get(group.first_line, "other"))
        for group in index.groups
    ]
    return Marks(lines, groups, why.robots.cut_line)


def deciding_line(why: Explanation, reached: int | None = None) -> int | None:
    """The line to look at: the winner, or the group's while that is all that has been told."""
    told = _steps_told(why, reached)
    if why.winner and StepKind.RULES in told:
        return why.winner.line
    return why.choice.lines[0] if why.choice.lines and StepKind.GROUP in told else None


def problem_marks(findings: Iterable[Finding]) -> dict[int, tuple[str, str]]:
    """For each line with an error or a warning, the gravest one's severity and message."""
    marks: dict[int, tuple[str, str]] = {}
    for finding in findings:
        if finding.severity is not Severity.INFO:
            for line in finding.lines[:_MOST_OF_A_KIND]:
                marks.setdefault(line, (finding.severity.value, finding.message))
    return marks
