"""What a lint check is given, and what it gives."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from enum import StrEnum

from robotslib.analysis.fixes import Fix
from robotslib.analysis.shapes import Budget
from robotslib.bots import Bot
from robotslib.display import Displayable
from robotslib.parser import Line
from robotslib.robots import Robots
from robotslib.urls import Address
from robotslib.wording import count, on_lines


class Severity(StrEnum):
    ERROR = "error"
    """Pages are lost to search, or a whole part of the file does not work."""
    WARNING = "warning"
    """Something does not do what it was most likely written for."""
    INFO = "info"
    """Harmless, and worth knowing."""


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

    def __str__(self) -> str:
        place = f", {on_lines(self.lines)}" if self.lines else ""
        fix = f"\n  Fix: {self.fix.title}." if self.fix else ""
        return f"{self.severity} [{self.code}]{place}\n  {self.message}{fix}"


class Findings(list[Finding], Displayable):
    """A list of findings, the gravest first."""

    @property
    def serious(self) -> list[Finding]:
        return [finding for finding in self if finding.severity is not Severity.INFO]

    @property
    def complete(self) -> bool:
        return all(finding.code != "not-fully-checked" for finding in self)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self)) or "No problems found."


@dataclass(frozen=True)
class Subject:
    """The file under review, the user's URLs, and those that the site's sitemaps list."""

    robots: Robots
    urls: Sequence[Address] = ()
    sitemap_urls: Sequence[Address] = ()
    budget: Budget = field(default_factory=Budget)


Check = Callable[[Subject], Iterator[Finding]]
CHECKS: list[Check] = []


def check(function: Check) -> Check:
    """Make a function one of the checks that `lint` runs."""
    CHECKS.append(function)
    return function


def lines_of(numbers: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(set(numbers)))


def likewise(lines: Sized) -> str:
    """The close of a message that told only the first of these lines."""
    return f" Likewise on {count(len(lines) - 1, 'more line')}." if len(lines) > 1 else ""


def fold(
    robots: Robots,
    code: str,
    severity: Severity,
    faults: Mapping[Line, Sequence[bytes] | None],
    message: Callable[[Line], str],
    fix_title: str = "",
) -> Iterator[Finding]:
    """One finding for all lines with a fault, told by the first. Each maps to any repair."""
    if not faults:
        return
    repairs = {line.number: new for line, new in faults.items() if new is not None}
    fix = Fix(fix_title, robots, robots.rewritten(repairs)) if repairs else None
    numbers = lines_of(line.number for line in faults)
    yield Finding(code, severity, numbers, message(min(faults)) + likewise(faults), fix)
