"""An edit that is offered, not yet made."""

from dataclasses import dataclass, field

from robotslib.common.display import Displayable
from robotslib.errors import RobotsError
from robotslib.robots import Robots


@dataclass(frozen=True)
class Fix(Displayable):
    """What the edit does, the file that it was worked out for, and the file that it gives."""

    title: str
    before: Robots = field(repr=False)
    after: Robots = field(repr=False)
    notes: tuple[str, ...] = ()
    """What else to know before applying it, such as each problem that it uncovers."""

    @property
    def note(self) -> str:
        return "\n".join(self.notes)

    def _as_text(self) -> str:
        return "\n".join([f"{self.title}.", *self.notes])

    def apply(self, robots: Robots) -> Robots:
        if robots.content not in (self.before.content, self.after.content):
            raise RobotsError("The file has changed since this fix was worked out. Check it again.")
        return robots.with_content(self.after.content)
