"""An edit that is offered, not yet made."""

from dataclasses import dataclass, field

from robotslib.common.display import Displayable
from robotslib.errors import RobotsError
from robotslib.parser import Line
from robotslib.robots import Robots


@dataclass(frozen=True)
class Fix(Displayable):
    """What the edit does, the file that it was worked out for, and the file that it gives."""

    title: str
    before: Robots = field(repr=False)
    after: Robots = field(repr=False)
    note: str = ""
    """What else to know before applying it, such as a problem that it uncovers."""

    def apply(self, robots: Robots) -> Robots:
        if robots.content not in (self.before.content, self.after.content):
            raise RobotsError("The file has changed since this fix was worked out. Check it again.")
        return robots.with_content(self.after.content)


def with_value(line: Line, *values: bytes) -> list[bytes]:
    """The line once for each value. Its key, its indent and its comment stay as written."""
    start = line.raw.index(line.value, line.raw.index(line.key) + len(line.key))
    lead, rest = line.raw[:start], line.raw[start + len(line.value) :]
    return [lead + values[0] + rest, *(lead + value for value in values[1:])]
