"""The file where there is no editor: which of its lines to show, and with which marks."""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from typing import NamedTuple

from robotslib.edit.lines import changed_lines as changed_lines
from robotslib.explanation import Explanation
from robotslib.parser import Line
from robotslib.robots import Robots
from robotslib.views.marks import Extent, Marks, marks_of, plain_marks

_WHOLE_UP_TO = 40
_MOST_RELEVANT = 20


class Excerpt(NamedTuple):
    rows: list[tuple[Line, Extent | None, int]]
    """Each line with its group, and how many lines are left out above it."""
    after: int
    marks: Marks


def for_verdict(why: Explanation) -> Excerpt:
    """The lines that bear on the verdict."""
    marks = marks_of(why)
    relevant = set(list(reversed(marks.lines))[:_MOST_RELEVANT]) | set(why.choice.lines[:3])
    if why.winner:
        relevant.add(why.winner.line)
    if joined := why.joined_to:
        relevant |= set(range(max(joined.number - 8, why.choice.lines[0]), joined.number + 1))
    return excerpt(why.robots, relevant, marks)


def excerpt(robots: Robots, relevant: Collection[int] = (), marks: Marks | None = None) -> Excerpt:
    """A short file whole, and of a long one the relevant lines with their neighbours."""
    lines, marks = robots.lines, marks or plain_marks(robots)
    numbers: Iterable[int] = range(1, len(lines) + 1)
    if len(lines) > _WHOLE_UP_TO:
        wanted = set(relevant or range(1, 8))
        if marks.cut:
            wanted.add(len(lines))
        numbers = sorted(
            {n + near for n in wanted for near in (-1, 0, 1) if 0 < n + near <= len(lines)}
        )
    rows, previous = [], 0
    for number in numbers:
        position = bisect_right(marks.groups, number, key=lambda group: group.first_line) - 1
        inside = position >= 0 and number <= marks.groups[position].last_line
        rows.append(
            (lines[number - 1], marks.groups[position] if inside else None, number - previous - 1)
        )
        previous = number
    return Excerpt(rows, len(lines) - previous, marks)
