"""Verdicts for many bots on many URLs."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Generic, NamedTuple, Self, TextIO, TypeVar

from robotslib.bots import Bot
from robotslib.common.progress import tracked
from robotslib.parser import Rule
from robotslib.robots_file import RobotsFile
from robotslib.rows import NoAddress
from robotslib.rulebook import Rulebook
from robotslib.urls import Address, origins_of

COLUMNS = ("url", "bot", "purpose", "verdict", "group", "line", "rule", "length", "reason")
VERDICT_WORDS = {True: "Allowed", False: "Blocked", None: "Not covered"}
GLYPHS = {True: "✓", False: "✕", None: "–"}

_File = TypeVar("_File", bound=RobotsFile)


class Verdict(StrEnum):
    """The four things that a cell can say."""

    ALLOWED_BY_RULE = "allowed by a rule"
    ALLOWED = "allowed, no rule matched"
    BLOCKED = "blocked"
    NOT_COVERED = "not covered"

    @classmethod
    def of(cls, allowed: bool | None, winner: Rule | None) -> "Verdict":
        if allowed is None:
            return cls.NOT_COVERED
        if not allowed:
            return cls.BLOCKED
        return cls.ALLOWED if winner is None else cls.ALLOWED_BY_RULE


class Cell(NamedTuple):
    """One bot on one URL."""

    address: Address
    bot: Bot
    allowed: bool | None
    group: str | None
    winner: Rule | None

    @property
    def verdict(self) -> Verdict:
        return Verdict.of(self.allowed, self.winner)


class Column(NamedTuple):
    """For each URL the deciding rule, if any, and the verdict: None where it is not covered."""

    winners: list[Rule | None]
    allowed: list[bool | None]


@dataclass(frozen=True, eq=False)
class VerdictTable(Generic[_File]):
    """Bots by URLs. A column is worked out when first asked for, once for all who share it."""

    robots: _File
    bots: tuple[Bot, ...]
    addresses: Sequence[Address] = field(repr=False)
    others: tuple[_File, ...] = ()
    """The files of other origins, for the URLs there."""
    _parts: dict[int, dict[Rulebook, Column]] = field(default_factory=dict, repr=False, init=False)
    _columns: dict[tuple[Rulebook, ...], Column] = field(
        default_factory=dict, repr=False, init=False
    )

    @property
    def urls(self) -> list[str]:
        return [address.text for address in self.addresses]

    @property
    def files(self) -> tuple[_File, ...]:
        return (self.robots, *self.others)

    @cached_property
    def owners(self) -> list[int | None]:
        """For each URL, which of the files covers it."""
        origins = [address.origin for address in self.addresses]
        owner = {origin: self._owner(origin) for origin in set(origins)}
        return [owner[origin] for origin in origins]

    def _owner(self, origin: str | None) -> int | None:
        if origin == NoAddress.ORIGIN:
            return None
        naming = (index for index, file in enumerate(self.files) if origin in file.origins)
        return next(naming, 0 if self.robots.covers(origin) else None)

    def file_for(self, address: Address) -> _File:
        """The file that covers the address, or else the main one, to say that it does not."""
        return self.files[self._owner(address.origin) or 0]

    @property
    def uncovered_origins(self) -> list[str]:
        """The origins that no file covers, the one with most URLs first."""
        return [origin for origin in origins_of(self.addresses) if self._owner(origin) is None]

    def under(self, robots: _File) -> Self:
        """The same bots and URLs under another file, such as staging's, as if it were here."""
        if robots.origins != self.robots.origins:
            robots = replace(robots, origins=self.robots.origins)
        return self if robots == self.robots else replace(self, robots=robots)

    def part(self, rows: Iterable[int]) -> Self:
        """The matrix of only some of the URLs."""
        return replace(self, addresses=[self.addresses[row] for row in rows])

    def column(self, bot: str | Bot) -> Column:
        books = tuple(file.choice(bot).rulebook for file in self.files)
        if books not in self._columns:
            parts = [self._judged(owner, book) for owner, book in enumerate(books)]
            is_whole = len(parts[0].winners) == len(self.addresses)
            self._columns[books] = parts[0] if is_whole else self._merged(parts)
        return self._columns[books]

    @cached_property
    def _paths(self) -> list[list[str]]:
        """For each file, the paths of the URLs that it covers."""
        paths: list[list[str]] = [[] for _ in self.files]
        for address, owner in zip(self.addresses, self.owners, strict=True):
            if owner is not None:
                paths[owner].append(address.path)
        return paths

    def _judged(self, owner: int, book: Rulebook) -> Column:
        """A rulebook's verdicts on the URLs of one file."""
        done = self._parts.setdefault(owner, {})
        if book not in done:
            paths = tracked(self._paths[owner], "Judging URLs")
            # Comparing two rulebooks pays only on more URLs than they have rules.
            similar = min(list(done), key=lambda other: abs(other.size - book.size), default=None)
            if similar is not None and similar.size + book.size < len(self._paths[owner]):
                winners = book.winners_after(similar, paths, done[similar].winners)
            else:
                winners = list(map(book.winner, paths))
            done[book] = Column(winners, list(map(book.verdict, winners)))
        return done[book]

    def _merged(self, parts: Sequence[Column]) -> Column:
        """The files' verdicts in the order of the URLs, with none where no file covers one."""
        cells = [zip(*part, strict=True) for part in parts]
        rows = [(None, None) if owner is None else next(cells[owner]) for owner in self.owners]
        return Column([winner for winner, _ in rows], [allowed for _, allowed in rows])

    def alike(self) -> list[tuple[Bot, ...]]:
        """The bots in sets that have the same rules and get the same verdicts on these URLs."""
        sets: dict[object, list[Bot]] = {}
        for bot in self.bots:
            rules = tuple(file.choice(bot).rulebook.stated for file in self.files)
            sets.setdefault((rules, tuple(self.column(bot).allowed)), []).append(bot)
        return [tuple(bots) for bots in sets.values()]

    def allowed(self, bot: str | Bot) -> list[bool | None]:
        """The bot's verdicts in the order of the URLs; None where the URL is not covered."""
        return self.column(bot).allowed.copy()

    def cells(self) -> Iterator[Cell]:
        """Every cell, URL by URL."""
        columns = [
            (bot, [file.choice(bot).name for file in self.files], *self.column(bot))
            for bot in self.bots
        ]
        for row, address in enumerate(tracked(self.addresses, "Writing URLs")):
            at = self.owners[row]
            for bot, groups, winners, allowed in columns:
                group = None if at is None else groups[at]
                yield Cell(address, bot, allowed[row], group, winners[row])

    def records(self) -> list[dict[str, object]]:
        """A dict for each cell, as `pandas.DataFrame` and `polars.DataFrame` take them."""
        return [dict(zip(COLUMNS, _row(cell), strict=True)) for cell in self.cells()]

    def to_csv(self) -> str:
        out = io.StringIO()
        self.write_csv(out)
        return out.getvalue()

    def write_csv(self, out: TextIO) -> None:
        """A row for each cell. No field starts as a formula does, so spreadsheets run none."""
        writer = csv.writer(out)
        writer.writerow(COLUMNS)
        writer.writerows(map(as_text_field, _row(cell)) for cell in self.cells())


def _row(cell: Cell) -> tuple[object, ...]:
    # No field is None: Polars types a column by its first hundred rows, and then refuses others.
    line, rule, length = (0, "", 0)
    if cell.winner is not None:
        line, rule, length = cell.winner.line, str(cell.winner), cell.winner.length
    verdict, reason = VERDICT_WORDS[cell.allowed].lower(), ""
    if isinstance(cell.address, NoAddress):
        verdict, reason = "no verdict", cell.address.reason
    elif cell.allowed is None:
        reason = f"Its rules are at {cell.address.origin}/robots.txt."
    who = (cell.address.text, cell.bot.name, cell.bot.purpose.value)
    return (*who, verdict, cell.group or "", line, rule, length, reason)


def as_text_field(value: object) -> object:
    """A CSV field that a spreadsheet will not take for a formula."""
    risky = isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{value}" if risky else value
