"""How the scenario is being looked at, and which cell of a matrix that makes the selected one."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from robotslib.address_list import Urls
from robotslib.analysis.audit import Show
from robotslib.app.links import damage_explained
from robotslib.bots import Bot
from robotslib.explain.steps import StepKind
from robotslib.matrix import Matrix
from robotslib.urls import Address
from robotslib.views.grids import PAGE_SIZE, Colouring


class Tab(StrEnum):
    EXPLAIN = "Explain"
    OVERVIEW = "Overview"
    CHANGES = "Changes"
    PROBLEMS = "Problems"
    EXPECTATIONS = "Expectations"
    POLICY = "AI policy"
    SITE = "Site"
    """It is last, as it comes and goes with a list."""


class Filter(NamedTuple):
    show: Show = Show.ALL
    search: str = ""
    section: str = ""
    rule_line: int | None = None


class Presentation(NamedTuple):
    """Step by step. A room votes, so a square's verdict is hidden until its last step is shown."""

    reached: int = 0
    """How many steps of the selected square are on show."""
    revealed: frozenset[tuple[str, str]] = frozenset()
    """The squares that have been stepped through, each as a bot's name and a URL."""

    def as_text(self) -> str:
        return json.dumps([self.reached, sorted(self.revealed)])

    @staticmethod
    def from_text(text: str) -> "Presentation":
        with damage_explained():
            reached, squares = json.loads(text)
            return Presentation(int(reached), frozenset((bot, url) for bot, url in squares))


@dataclass(frozen=True)
class View:
    selected: tuple[Bot, str]
    tab: Tab = Tab.EXPLAIN
    example: tuple[Bot, str] | None = None
    """A case from the open tab, which is explained in place of the selected cell."""
    presentation: Presentation | None = None
    unfolded: frozenset[StepKind] = frozenset()
    cursor: int = 0
    colouring: Colouring = Colouring.VERDICT
    is_merged: bool = False
    filter: Filter = field(default_factory=Filter)
    filtered: tuple[Urls, Sequence[int]] | None = None
    """A list, and those of its rows that pass the filter."""
    by_parameter: bool = False
    first_section: int = 0

    @property
    def reached(self) -> int | None:
        """How many steps are on show, or None for all."""
        return self.presentation.reached if self.presentation else None

    def rows(self, matrix: Matrix) -> Sequence[int]:
        """The rows to page through."""
        urls, rows = self.filtered or (None, ())
        return rows if urls is matrix.addresses else range(len(matrix.addresses))

    def position(self, matrix: Matrix) -> int:
        """Where among those the selected URL is. If it is not, the first takes its place."""
        rows, row = self.rows(matrix), matrix.row_of(self.selected[1])
        at = bisect_left(rows, row or 0)
        return at if row in rows[at : at + 1] else 0

    def page(self, matrix: Matrix) -> range:
        """The positions on the page that has the selected URL."""
        start = self.position(matrix) // PAGE_SIZE * PAGE_SIZE
        return range(start, min(start + PAGE_SIZE, len(self.rows(matrix))))

    def cell_in(self, matrix: Matrix) -> tuple[Bot, str | Address]:
        """The bot and the URL to explain: a tab's example, or else the selected square."""
        if self.example:
            return self.example
        bot, rows = self.selected[0], self.rows(matrix) or range(len(matrix.addresses))
        bot = bot if bot in matrix.bots or not matrix.bots else matrix.bots[0]
        if not rows:
            return bot, "/"
        # The URL is explained as it was typed, even if the list spells it in another way.
        row = rows[self.position(matrix)]
        return bot, self.selected[1] if matrix.row_of(
            self.selected[1]
        ) == row else matrix.addresses[row]
