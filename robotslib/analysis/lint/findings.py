"""What `lint` gives, and what its checks make: the problems of a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from robotslib.analysis.fix import Fix
from robotslib.bots import Bot
from robotslib.common.display import Displayable
from robotslib.common.wording import capitalised, count, on_lines
from robotslib.robots import Robots
from robotslib.urls import data_without_logins

UNCHECKED = "not-fully-checked"


class Severity(StrEnum):
    ERROR = "error"
    """Pages are lost to search, or a whole part of the file does not work."""
    WARNING = "warning"
    """The file or the user's URLs show harm, to a search engine or to what was plainly meant."""
    INFO = "info"
    """A note: harmless, or harmful only on some sites."""

    @property
    def rank(self) -> int:
        """A sort key that puts the gravest first."""
        return list(Severity).index(self)


ERROR, WARNING, INFO = Severity


class Aim(Enum):
    """What an edit is for. `trial.py` holds it to that."""

    OPEN = auto()
    CLOSE = auto()
    NO_CHANGE = auto()
    AS_WRITTEN = auto()
    """It makes lines work as their author wrote them, whatever that uncovers."""
    AS_GUESSED = auto()
    """It makes lines work as they were most likely meant, unless that uncovers an error."""

    @property
    def repairs(self) -> bool:
        return self in (Aim.AS_WRITTEN, Aim.AS_GUESSED)

    @property
    def opens(self) -> bool | None:
        """Whether it is to open URLs or to block some, if it is for either."""
        return {Aim.OPEN: True, Aim.CLOSE: False}.get(self)

    def permits(self, now_allowed: bool) -> bool:
        return self.repairs or self is (Aim.OPEN if now_allowed else Aim.CLOSE)


class Candidate(NamedTuple):
    """An edit that becomes a finding's fix if it passes the trial. It is made only then."""

    title: str
    aim: Aim
    edit: Callable[[], Robots]


@dataclass(frozen=True)
class Finding(Displayable):
    """One problem, however many lines have it. `example` shows it when explained for `bot`."""

    code: str
    severity: Severity
    lines: tuple[int, ...]
    harm: str
    """What it costs, as a clause: "the whole site is closed to Bingbot"."""
    cause: str = ""
    action: str = ""
    """What to do about it. This and the cause are whole sentences."""
    candidates: Sequence[Candidate] = field(default=(), compare=False, repr=False)
    example: str | None = None
    bot: Bot | None = None
    about: frozenset[int] = field(default=frozenset(), repr=False)
    """The User-agent lines of the bots that a fix may touch; by default, those of its groups."""
    bots: tuple[Bot, ...] = field(default=(), repr=False)
    """All that have the problem, where the message may name only a few."""
    fix: Fix | None = None
    effects: tuple[str, ...] = ()
    """The codes of the problems that this one causes, which are not listed by themselves."""

    @property
    def headline(self) -> str:
        """The harm as a sentence. A bot's name keeps its own letters."""
        starts_with_bot = self.bot and self.harm.startswith(self.bot.name)
        return f"{self.harm if starts_with_bot else capitalised(self.harm)}."

    @property
    def message(self) -> str:
        """The harm, its cause, and what to do."""
        return " ".join(filter(None, [self.headline, self.cause, self.action]))

    def _as_text(self) -> str:
        place = f", {on_lines(self.lines)}" if self.lines else ""
        lines = [
            f"{'note' if self.severity is INFO else self.severity} [{self.code}]{place}",
            f"  {self.message}",
        ]
        if self.fix:
            lines += [f"  Fix: {self.fix.title}.", *(f"  - {note}" for note in self.fix.notes)]
        return "\n".join(lines)


class Findings(list[Finding], Displayable):
    """A list of findings, the gravest first."""

    @property
    def serious(self) -> list[Finding]:
        """The errors and the warnings."""
        return [finding for finding in self if finding.severity is not INFO]

    @property
    def notes(self) -> list[Finding]:
        """The findings that are harmless, or harmful only on some sites."""
        return [finding for finding in self if finding.severity is INFO]

    @property
    def complete(self) -> bool:
        """False if the file was too complex to check fully."""
        return all(finding.code != UNCHECKED for finding in self)

    @property
    def summary(self) -> str:
        """'2 problems to fix.'"""
        scope = "" if self.complete else " in what could be checked"
        if self.serious:
            return f"{count(len(self.serious), 'problem')} to fix{scope}."
        return f"No errors and no warnings{scope}."

    def records(self) -> list[dict[str, object]]:
        """A dict for each finding, as `pandas.DataFrame` and `polars.DataFrame` take them."""
        records: list[dict[str, object]] = [
            {
                "severity": finding.severity.value,
                "code": finding.code,
                "line": min(finding.lines, default=0),
                "lines": ", ".join(map(str, finding.lines)),
                "message": finding.message,
                "bot": finding.bot.name if finding.bot else "",
                "example": finding.example or "",
                "fix": finding.fix.title if finding.fix else "",
            }
            for finding in self
        ]
        return data_without_logins(records)

    def _as_text(self) -> str:
        return "\n\n".join([*map(str, self), self.summary])
