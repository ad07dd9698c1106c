"""What `lint` gives: the problems of a file."""

from dataclasses import dataclass
from enum import StrEnum

from robotslib.bots import Bot
from robotslib.common.display import Displayable
from robotslib.common.wording import on_lines
from robotslib.edit.fix import Fix


class Severity(StrEnum):
    ERROR = "error"
    """Pages are lost to search, or a whole part of the file does not work."""
    WARNING = "warning"
    """Something does not do what it was most likely written for."""
    INFO = "info"
    """Harmless, or harmful only on some sites, and worth knowing."""

    @property
    def rank(self) -> int:
        """A sort key that puts the gravest first."""
        return list(Severity).index(self)


@dataclass(frozen=True)
class Finding(Displayable):
    """One problem, however many lines have it. `example` shows it when explained for `bot`."""

    code: str
    severity: Severity
    lines: tuple[int, ...]
    message: str
    fix: Fix | None = None
    example: str | None = None
    bot: Bot | None = None
    effects: tuple[str, ...] = ()
    """The codes of the problems that this one causes, which are not listed by themselves."""

    def __str__(self) -> str:
        place = f", {on_lines(self.lines)}" if self.lines else ""
        fix = f"\n  Fix: {self.fix.title}. {self.fix.note}".rstrip() if self.fix else ""
        return f"{self.severity} [{self.code}]{place}\n  {self.message}{fix}"


class Findings(list[Finding], Displayable):
    """A list of findings, the gravest first."""

    @property
    def serious(self) -> list[Finding]:
        return [finding for finding in self if finding.severity is not Severity.INFO]

    @property
    def complete(self) -> bool:
        return all(finding.code != "not-fully-checked" for finding in self)

    def records(self) -> list[dict[str, object]]:
        """A dict for each finding, as `pandas.DataFrame` and `polars.DataFrame` take them."""
        return [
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

    def __str__(self) -> str:
        return "\n\n".join(map(str, self)) or "No problems found."
