"""What a check is given, and what it gives."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property, partial
from typing import NamedTuple

from robotslib.analysis.diff.changes import named_bots
from robotslib.analysis.lint.checks.own_urls import OwnUrls
from robotslib.analysis.lint.checks.spoilt import leftover_in, without_invisibles
from robotslib.analysis.lint.findings import Severity
from robotslib.analysis.shapes import Budget, allows_nothing
from robotslib.bots import ANY_OTHER, CATALOGUE, Bot, bot_named, find_bot
from robotslib.common.wording import count
from robotslib.edit.lines import Rewrites
from robotslib.groups import Choice
from robotslib.parser import Line
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook
from robotslib.urls import Address

MAIN_BOTS = (find_bot("Googlebot"), find_bot("Bingbot"))
"""Sites shut the smaller search engines out on purpose, so only these two raise an alarm."""


@dataclass(frozen=True, eq=False)
class Subject:
    """The file under review, the user's URLs, and those that the site's sitemaps list."""

    robots: Robots
    urls: OwnUrls
    sitemap_urls: Sequence[Address]
    budget: Budget
    seeks_redundant_rules: bool = True
    """Of all checks, this one takes the longest."""

    @cached_property
    def plain_lines(self) -> list[Line]:
        """The lines that say something, but for those spoilt by a format, a cut or a template."""
        if self.robots.misformat:
            return []
        cut = self.robots.cut_line
        return [
            line
            for line in self.robots.lines
            if (line.key or line.raw.partition(b"#")[0].strip()) and line.number != cut
            if not without_invisibles(line) and not leftover_in(line)
        ]

    @cached_property
    def named(self) -> list[Bot]:
        return named_bots(self.robots)

    @cached_property
    def bots(self) -> list[Bot]:
        """One bot for each name that some bot follows, in each reading: the best-known one."""
        # `Sogou web spider` also names a bot called `Sogou`.
        stems = (re.match(r"[A-Za-z_-]+", bot.name) for bot in self.named)
        shorter = (bot_named(stem[0]) for stem in stems if stem)
        found: dict[tuple[str, str | None], Bot] = {}
        for bot in (*CATALOGUE, ANY_OTHER, *self.named, *shorter):
            found.setdefault((bot.reading.name, self.robots.choice(bot).name), bot)
        return list(found.values())

    def rulebooks(self, bots: Iterable[Bot]) -> dict[Rulebook, Bot]:
        """The rulebooks that the bots follow, each with the first bot that does."""
        found: dict[Rulebook, Bot] = {}
        for bot in bots:
            found.setdefault(self.robots.choice(bot).rulebook, bot)
        return found

    def is_shut_out(self, bot: Bot) -> bool:
        return allows_nothing(self.robots.choice(bot).rulebook)

    @cached_property
    def main_rulebooks(self) -> dict[Rulebook, Bot]:
        """Those of the main search engines, unless they are shut out, which is told by itself."""
        return self.rulebooks(bot for bot in MAIN_BOTS if not self.is_shut_out(bot))


class Aim(Enum):
    """What an edit is for. The gate holds it to that."""

    OPEN = auto()
    CLOSE = auto()
    TIDY = auto()
    AS_WRITTEN = auto()
    """It makes lines work as their author wrote them, whatever that uncovers."""
    AS_GUESSED = auto()
    """It makes lines work as they were most likely meant, unless that uncovers an error."""

    @property
    def mends(self) -> bool:
        return self in (Aim.AS_WRITTEN, Aim.AS_GUESSED)

    @property
    def verdicts(self) -> set[bool]:
        """What a verdict may flip to."""
        if self.mends:
            return {True, False}
        return set() if self is Aim.TIDY else {self is Aim.OPEN}


class Proposal(NamedTuple):
    """An edit that has yet to pass the gate. It is made only when it is tried."""

    title: str
    aim: Aim
    edit: Callable[[], Robots]


@dataclass(frozen=True, eq=False)
class Fault:
    """A finding as its check sees it: with proposals, the best first, in place of a fix."""

    code: str
    severity: Severity
    lines: tuple[int, ...]
    message: str
    proposals: Sequence[Proposal] = ()
    example: str | None = None
    bot: Bot | None = None
    gist: str = ""
    """The fault as a clause, for when it is told as the effect of another, or of a fix."""
    about: frozenset[int] = field(default_factory=frozenset)
    """The User-agent lines of the bots that it is about; by default, those of its groups."""

    @property
    def kind(self) -> tuple[str, Severity]:
        return self.code, self.severity

    @property
    def size(self) -> int:
        return len(self.lines) or 1

    def told_after(self, lead: str) -> str:
        return f"{lead} {self.gist}." if self.gist else f"{lead} this shows: {self.message}"


def googles_choice(robots: Robots, bot: Bot) -> Choice:
    """The groups that the bot would follow, and their rules, if it read the file as Google does."""
    return robots.group_index.choose(*bot.group_names)


def rewriting(robots: Robots, title: str, aim: Aim, rewrites: Rewrites) -> Proposal:
    return Proposal(title, aim, partial(robots.rewritten, rewrites))


def deleting(robots: Robots, lines: tuple[int, ...], aim: Aim) -> Proposal:
    title = f"Delete {count(len(lines), 'line')}"
    return Proposal(title, aim, partial(robots.remove_lines, lines))


def adding(robots: Robots, title: str, aim: Aim, below: Mapping[int, Iterable[str]]) -> Proposal:
    """A proposal to put new rules below some lines."""
    rewrites = {
        number: [robots.lines[number - 1].raw, *map(str.encode, dict.fromkeys(rules))]
        for number, rules in below.items()
    }
    return rewriting(robots, title, aim, rewrites)


def lines_of(numbers: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(set(numbers)))


def likewise(lines: Sized) -> str:
    """The close of a message that told only the first of these lines."""
    return f" Likewise on {count(len(lines) - 1, 'more line')}." if len(lines) > 1 else ""


def fold(
    robots: Robots,
    code: str,
    severity: Severity,
    repairs: Mapping[Line, Sequence[bytes] | None],
    message: Callable[[Line], str],
    title: str = "",
    aim: Aim = Aim.AS_GUESSED,
    also: Rewrites | None = None,
) -> Iterator[Fault]:
    """One fault for the lines that have a repair and one for the rest, each told by its first."""
    clear = [line for line, repair in repairs.items() if repair is not None]
    unclear = [line for line, repair in repairs.items() if repair is None]
    rewrites = {line.number: repair for line, repair in repairs.items() if repair is not None}
    rewrites |= also or {}
    for lines, proposals in ((clear, [rewriting(robots, title, aim, rewrites)]), (unclear, [])):
        if lines:
            numbers = lines_of(line.number for line in lines)
            yield Fault(code, severity, numbers, message(min(lines)) + likewise(lines), proposals)
