"""A long list of URLs, filtered and summed up: for one bot, by folder and by parameter."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from robotslib.address_list import Urls, Weights
from robotslib.analysis.bot_sets import by_rules
from robotslib.analysis.diff.impacts import Impacts
from robotslib.bots import Bot
from robotslib.common.progress import tracked
from robotslib.common.wording import count, share_of
from robotslib.matrix import Column, Matrix

LOOSE = "…"
"""Ends the name of a section that holds only the pages directly in a folder."""

_FOLDER = re.compile(rf"(?<![^/])(?:\w+://)?/?[^/{LOOSE}]*/|{LOOSE}")


class Show(StrEnum):
    ALL = "all"
    BLOCKED = "blocked"
    ALLOWED = "allowed"
    CHANGED = "changed"
    DISPUTED = "bots disagree"


class Section(NamedTuple):
    """Some URLs: how many, how many of them a file covers, and how many each bot is blocked from.

    The name is a folder (`/blog/`), its own pages (`/blog/…`), or either with a query parameter
    that the URLs have (`/blog/?sort=`; for the whole site `?sort=`).
    """

    name: str
    urls: int
    covered: int
    blocked: dict[Bot, int]
    clicks: float = 0

    @property
    def title(self) -> str:
        folder, mark, parameter = self.name.partition("?")
        if folder.endswith(LOOSE):
            folder = f"directly in {folder.removesuffix(LOOSE)}"
        return f"{folder} with {parameter}".strip() if mark else folder


class Totals(NamedTuple):
    """One bot's verdicts on a list, counted."""

    bot: Bot
    blocked: int
    allowed: int
    unjudged: int
    blocked_clicks: float
    clicks: float
    """Of the URLs that have a verdict."""

    def __str__(self) -> str:
        urls = self.blocked + self.allowed
        parts = [f"{share_of(self.blocked, urls, 'URL')} blocked", f"{self.allowed:,} allowed"]
        if self.clicks:
            parts[0] += f", with {share_of(self.blocked_clicks, self.clicks, 'click')}"
        if self.unjudged:
            parts.append(f"{count(self.unjudged, 'more URL')} not tested")
        return f"For {self.bot}: {'; '.join(parts)}."


class Audit:
    """A matrix and the clicks of its URLs, if known. A row is a URL's position in the matrix."""

    def __init__(self, matrix: Matrix, weights: Weights = None) -> None:
        urls = Urls.of(matrix.addresses, weights)
        self.matrix = matrix if urls is matrix.addresses else replace(matrix, addresses=urls)
        self.clicks = urls.clicks

    def place(self, row: int) -> str:
        """A URL's path, with its origin in front when that is not the main file's."""
        address = self.matrix.addresses[row]
        is_own = self.matrix.judges[row] is self.matrix.robots
        return address.path if is_own else f"{address.origin}{address.path}"

    def rows(
        self,
        show: Show = Show.ALL,
        search: str = "",
        section: str = "",
        *,
        bot: str | Bot | None = None,
        rule_line: int | None = None,
        impacts: Impacts | None = None,
    ) -> Sequence[int]:
        """The rows that pass every filter.

        With a `bot`, only its verdicts and rules count. Without one, a URL is blocked if it is so
        for any bot, and allowed if for all. The changed URLs are those in `impacts`.
        The `rule_line` 0 stands for no rule.
        """
        bot = self.matrix.robots.bot(bot) if bot else None
        rows = self._showing(Show(show), bot, impacts)
        if rule_line is not None:
            decided = self._decided_by(rule_line, bot)
            rows = [row for row in rows if row in decided]
        if needle := search.strip().lower():
            urls = self.matrix.addresses
            rows = [row for row in tracked(rows, "Searching") if needle in urls[row].text.lower()]
        if section:
            rows = [row for row in tracked(rows, "Searching") if _within(self.place(row), section)]
        return rows

    def _showing(self, show: Show, bot: Bot | None, impacts: Impacts | None) -> Sequence[int]:
        if show is Show.ALL:
            return range(len(self.matrix.addresses))
        if show is Show.CHANGED:
            return [] if impacts is None else impacts.rows(bot)
        columns = self._columns(None if show is Show.DISPUTED else bot)
        verdicts = zip(*(column.allowed for column, _ in columns), strict=True)
        numbered = enumerate(tracked(verdicts, "Filtering"))
        if show is Show.ALLOWED:
            return [row for row, each in numbered if all(each)]
        if show is Show.BLOCKED:
            return [row for row, each in numbered if False in each]
        return [row for row, each in numbered if False in each and True in each]

    def _decided_by(self, line: int, bot: Bot | None) -> set[int]:
        return {
            row
            for (winners, _), _ in self._columns(bot)
            for row in tracked(self.matrix.own_rows, "Filtering")
            if (winner.line if (winner := winners[row]) else 0) == line
        }

    def totals(self, bot: str | Bot) -> Totals:
        """The bot's verdicts on the whole list."""
        verdicts = self.matrix.column(bot).allowed
        blocked = [row for row, allowed in enumerate(verdicts) if allowed is False]
        counts = len(blocked), verdicts.count(True), verdicts.count(None)
        return Totals(
            self.matrix.robots.bot(bot), *counts, self.clicks(blocked), self.matrix.judged_clicks
        )

    def sections(self, rows: Sequence[int], parent: str = "", search: str = "") -> list[Section]:
        """The folders below `parent` that hold any of the rows, the largest first.

        Each counts all of its URLs that have the `search` text, and not only these rows: of the
        blocked URLs alone, every folder would be 100% blocked.
        """
        folder, mark, parameter = parent.partition("?")
        start, end = folder.removesuffix(LOOSE), mark + parameter
        return self._summed(rows, parent, search, lambda place: [_section_of(place, start) + end])

    def parameters(self, rows: Sequence[int], parent: str = "", search: str = "") -> list[Section]:
        """As `sections`, by query parameter. A URL counts once for each that it has."""
        folder = parent.partition("?")[0]

        def names(place: str) -> list[str]:
            return [f"{folder}?{parameter}" for parameter in _parameters_of(place)]

        return self._summed(rows, folder, search, names)

    def _summed(
        self, rows: Sequence[int], parent: str, search: str, names: Callable[[str], list[str]]
    ) -> list[Section]:
        members: dict[str, list[int]] = defaultdict(list)
        for row in tracked(self.rows(Show.ALL, search, parent), "Sorting URLs into sections"):
            if self.matrix.addresses[row].path:
                for name in names(self.place(row)):
                    members[name].append(row)
        wanted, columns, judges, sections = set(rows), self._columns(), self.matrix.judges, []
        for name, inside in tracked(members.items(), "Summing up sections"):
            if wanted.isdisjoint(inside):
                continue
            blocked: dict[Bot, int] = {}
            for column, bots in columns:
                blocked |= dict.fromkeys(bots, [column.allowed[row] for row in inside].count(False))
            covered = sum(judges[row] is not None for row in inside)
            sections.append(Section(name, len(inside), covered, blocked, self.clicks(inside)))
        return sorted(sections, key=lambda section: -section.urls)

    def _columns(self, only: Bot | None = None) -> list[tuple[Column, list[Bot]]]:
        """The column of one bot, or each of the matrix's once, with the bots that share it."""
        sharing = by_rules(self.matrix.bots if only is None else [only], *self.matrix.files)
        return [(self.matrix.column(bots[0]), bots) for bots in sharing.values()]


def breadcrumbs(section: str) -> list[tuple[str, str]]:
    """The way from the whole site to a section: a label and a section's name for each step."""
    folder, mark, parameter = section.partition("?")
    steps, name = [], ""
    for part in _FOLDER.findall(folder):
        name += part
        steps.append(("directly in it" if part == LOOSE else part, name))
    if mark:
        steps.append((f"with {parameter}", section))
    return steps


def _section_of(place: str, parent: str) -> str:
    start = len(parent) or (1 if place.startswith("/") else place.index("//") + 2)
    end = place.partition("?")[0].find("/", start)
    return place[: end + 1] if end >= 0 else place[:start] + LOOSE


def _parameters_of(place: str) -> list[str]:
    """The names in the query, each once, and with its `=` if it has one."""
    pairs = (pair.partition("=") for pair in place.partition("?")[2].split("&"))
    return list(dict.fromkeys(name + sign for name, sign, _ in pairs if name))


def _within(place: str, section: str) -> bool:
    name, mark, parameter = section.partition("?")
    folder = name.removesuffix(LOOSE)
    if not place.startswith(folder) or (mark and parameter not in _parameters_of(place)):
        return False
    return folder == name or _section_of(place, folder) == name
