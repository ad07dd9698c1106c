"""Verdicts for many bots on many URLs."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from robotslib.bots import Bot
from robotslib.display import Displayable
from robotslib.parser import Rule
from robotslib.rulebook import Rulebook
from robotslib.urls import Address

if TYPE_CHECKING:
    from robotslib.robots import Robots


class Verdict(StrEnum):
    """The four things that a cell can say."""

    ALLOWED_BY_RULE = "allowed by a rule"
    ALLOWED = "allowed, no rule matched"
    BLOCKED = "blocked"
    NOT_COVERED = "not covered"

    @classmethod
    def of(cls, allowed: bool | None, winner: Rule | None) -> Verdict:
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


COLUMNS = ("url", "bot", "purpose", "allowed", "verdict", "group", "line", "rule", "length")


@dataclass(frozen=True, eq=False)
class Matrix(Displayable):
    """Bots by URLs. A column is worked out when first asked for, once for all who share it."""

    robots: Robots
    bots: tuple[Bot, ...]
    addresses: Sequence[Address] = field(repr=False)
    _columns: dict[Rulebook, list[Rule | None]] = field(default_factory=dict, repr=False)

    @property
    def urls(self) -> list[str]:
        return [address.text for address in self.addresses]

    @cached_property
    def covered(self) -> list[bool]:
        return list(map(self.robots.covers, self.addresses))

    def winners(self, bot: str | Bot) -> list[Rule | None]:
        """The deciding rule for each URL; None where none matched or the URL is not covered."""
        rulebook = self.robots.choice(bot).rulebook
        if rulebook not in self._columns:
            winner = rulebook.winner
            self._columns[rulebook] = [
                winner(address.path) if covered else None
                for address, covered in zip(self.addresses, self.covered, strict=True)
            ]
        return self._columns[rulebook]

    def allowed(self, bot: str | Bot) -> list[bool | None]:
        """The bot's verdicts in the order of the URLs; None where the URL is not covered."""
        verdict = self.robots.choice(bot).rulebook.verdict
        return [
            verdict(winner) if covered else None
            for winner, covered in zip(self.winners(bot), self.covered, strict=True)
        ]

    def cells(self) -> Iterator[Cell]:
        """Every cell, URL by URL."""
        columns = [(bot, self.robots.choice(bot), self.winners(bot)) for bot in self.bots]
        for row, (address, covered) in enumerate(zip(self.addresses, self.covered, strict=True)):
            for bot, choice, winners in columns:
                if covered:
                    winner = winners[row]
                    yield Cell(address, bot, choice.rulebook.verdict(winner), choice.name, winner)
                else:
                    yield Cell(address, bot, None, None, None)

    def records(self) -> list[dict[str, object]]:
        """A dict for each cell, as `pandas.DataFrame` and `polars.DataFrame` take them."""
        return [dict(zip(COLUMNS, _row(cell), strict=True)) for cell in self.cells()]

    def to_csv(self) -> str:
        """A row for each cell. No field starts as a formula does, so spreadsheets run none."""
        out = io.StringIO()
        writer = csv.writer(out)
        writer.writerow(COLUMNS)
        writer.writerows(map(as_text_field, _row(cell)) for cell in self.cells())
        return out.getvalue()


def _row(cell: Cell) -> tuple[object, ...]:
    # Blanks, not None: Polars types a column by its first hundred rows, and then refuses others.
    line, rule, length = (0, "", 0)
    if cell.winner is not None:
        line, rule, length = cell.winner.line, str(cell.winner), cell.winner.length
    who = (cell.address.text, cell.bot.name, cell.bot.purpose.value)
    return (*who, cell.allowed, cell.verdict.value, cell.group or "", line, rule, length)


def as_text_field(value: object) -> object:
    """A CSV field that a spreadsheet will not take for a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value
