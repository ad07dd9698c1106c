"""A long list of URLs summed up: by section, by rule, and by what an edit does to it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from robotslib.bots import Bot, Purpose
from robotslib.matrix import Matrix
from robotslib.parser import Rule
from robotslib.progress import tracked
from robotslib.wording import count, series

LOOSE = "…"
"""Ends the name of a section that holds only the pages directly in a folder."""


class Show(StrEnum):
    ALL = "all"
    BLOCKED = "blocked"
    CHANGED = "changed"
    DISPUTED = "bots disagree"


class Section(NamedTuple):
    """A folder: its URLs, how many of them a file covers, and how many each bot may not crawl."""

    name: str
    urls: int
    covered: int
    blocked: dict[Bot, int]

    @property
    def title(self) -> str:
        return f"directly in {self.name[:-1]}" if self.name.endswith(LOOSE) else self.name


class Tally(NamedTuple):
    """How many URLs and clicks a rule decides; with no rule, those that none matches."""

    rule: Rule | None
    urls: int
    clicks: float


class Impact(NamedTuple):
    """The URLs that an edit flips one way for some bots, most clicks first."""

    bots: tuple[Bot, ...]
    now_allowed: bool
    rows: tuple[int, ...]
    share: float | None
    """Their share of all clicks, if clicks are known."""

    @property
    def for_search(self) -> bool:
        return any(bot.purpose is Purpose.SEARCH for bot in self.bots)

    @property
    def loses_search_clicks(self) -> bool:
        return self.for_search and not self.now_allowed and bool(self.share)

    @property
    def effect(self) -> str:
        clicks = "" if self.share is None else f" with {percent(self.share)} of your clicks"
        return (
            f"{'opens' if self.now_allowed else 'blocks'} {count(len(self.rows), 'URL')}"
            f"{clicks} for {series(map(str, self.bots), most=4)}"
        )

    def __str__(self) -> str:
        return f"This edit {self.effect}."


def percent(share: float) -> str:
    """A share that is rounded to 0% or 100% only when it is just that."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


@dataclass(frozen=True)
class Audit:
    """The same URLs and bots under the present file and an earlier one, with any clicks."""

    now: Matrix
    before: Matrix
    weights: Sequence[float] | None = None

    def clicks(self, rows: Iterable[int]) -> float:
        weights = self.weights
        return sum(weights[row] for row in rows) if weights else 0

    def place(self, row: int) -> str:
        """A URL's path, with its origin in front when that is not the main file's."""
        address = self.now.addresses[row]
        return address.path if self.now.owners[row] == 0 else f"{address.origin}{address.path}"

    def rows(self, show: Show = Show.ALL, search: str = "", section: str = "") -> Sequence[int]:
        """The positions of the URLs that pass all three filters."""
        rows: Sequence[int] = range(len(self.now.addresses))
        if show is Show.CHANGED:
            rows = sorted({row for impact in self.impacts() for row in impact.rows})
        elif show is not Show.ALL:
            verdicts = zip(*(now for now, _ in self._distinct_columns()), strict=True)
            needed = {False} if show is Show.BLOCKED else {False, True}
            rows = [row for row, each in enumerate(verdicts) if needed.issubset(each)]
        if needle := search.strip().lower():
            urls = self.now.addresses
            rows = [r for r in tracked(rows, "Searching") if needle in urls[r].text.lower()]
        if section:
            rows = [row for row in tracked(rows, "Searching") if _within(self.place(row), section)]
        return rows

    def sections(self, rows: Sequence[int], parent: str = "") -> list[Section]:
        """The rows by the folder below `parent` that they are in, the largest first."""
        members: dict[str, list[int]] = defaultdict(list)
        for row in tracked(rows, "Sorting URLs into sections"):
            members[_section_of(self.place(row), parent.removesuffix(LOOSE))].append(row)
        columns, sections = self._distinct_columns(), []
        for name, inside in tracked(members.items(), "Summing up sections"):
            blocked: dict[Bot, int] = {}
            for (verdicts, _), bots in columns.items():
                blocked |= dict.fromkeys(bots, [verdicts[row] for row in inside].count(False))
            uncovered = [self.now.owners[row] for row in inside].count(None)
            sections.append(Section(name, len(inside), len(inside) - uncovered, blocked))
        return sorted(sections, key=lambda section: -section.urls)

    def tallies(self, bot: Bot) -> list[Tally]:
        """Each of the bot's rules in the main file, by what it decides, the most first."""
        rulebook = self.now.robots.choice(bot).rulebook
        decided: dict[Rule | None, list[int]] = {rule: [] for rule in (*rulebook.rules, None)}
        for row, winner in enumerate(tracked(self.now.column(bot).winners, "Counting by rule")):
            if self.now.owners[row] == 0:
                decided[winner].append(row)
        tallies = (Tally(rule, len(rows), self.clicks(rows)) for rule, rows in decided.items())
        return sorted(tallies, key=lambda tally: (-tally.clicks, -tally.urls))

    def impacts(self) -> list[Impact]:
        """What the edit does to these URLs: losses first, those of search first, largest first."""
        flipped: dict[tuple[bool, tuple[int, ...]], list[Bot]] = defaultdict(list)
        for (now, before), bots in self._distinct_columns().items():
            rows = [
                row for row, was in enumerate(before) if was is not now[row] and was is not None
            ]
            if self.weights:
                rows.sort(key=self.weights.__getitem__, reverse=True)
            for verdict in (False, True):
                if turned := tuple(row for row in rows if now[row] is verdict):
                    flipped[verdict, turned] += bots
        total = sum(self.weights or ())
        impacts = [
            Impact(tuple(bots), verdict, rows, self.clicks(rows) / total if total else None)
            for (verdict, rows), bots in flipped.items()
        ]
        return sorted(impacts, key=_gravity)

    def _distinct_columns(self) -> dict[tuple[tuple[bool | None, ...], ...], list[Bot]]:
        """The verdicts now and before, once for all bots that share them."""
        sharing: dict[tuple[int, int], list[Bot]] = defaultdict(list)
        for bot in self.now.bots:
            sharing[id(self.now.column(bot)), id(self.before.column(bot))].append(bot)
        columns: dict[tuple[tuple[bool | None, ...], ...], list[Bot]] = defaultdict(list)
        for bots in sharing.values():
            pair = (matrix.column(bots[0]).allowed for matrix in (self.now, self.before))
            columns[tuple(map(tuple, pair))] += bots
        return columns


def _gravity(impact: Impact) -> tuple[bool, bool, float, int]:
    return impact.now_allowed, not impact.for_search, -(impact.share or 0), -len(impact.rows)


def _section_of(place: str, parent: str) -> str:
    start = len(parent) or (1 if place.startswith("/") else place.index("//") + 2)
    end = place.partition("?")[0].find("/", start)
    return place[: end + 1] if end >= 0 else place[:start] + LOOSE


def _within(place: str, section: str) -> bool:
    folder = section.removesuffix(LOOSE)
    return place.startswith(folder) and (folder == section or _section_of(place, folder) == section)
