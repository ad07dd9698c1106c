"""Grids as data: verdicts, changes and sections. All have bots on top, and are drawn alike."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from robotslib.analysis.audit import Section
from robotslib.analysis.bot_sets import who
from robotslib.analysis.diff.comparison import Comparison
from robotslib.bots import Bot, Conduct, Purpose
from robotslib.common.grouping import grouped
from robotslib.common.wording import count, percent, shorten, visible
from robotslib.explain.steps import GLYPHS, VERDICT_VALUES, decider
from robotslib.matrix import Cell, Matrix
from robotslib.urls import Address, may_hold_login, without_logins
from robotslib.views import palette
from robotslib.views.palette import Swatch

PAGE_SIZE = 15
MOST_ROWS = 50
"""Of a result that displays itself in a notebook."""
MARKS = {Conduct.TOKEN: "◇", Conduct.MAY_IGNORE: "△"}

BY_RULE, NO_RULE, BLOCKED, NOT_COVERED = VERDICTS = {
    "✓ allowed by a rule": palette.ALLOWED_BY_RULE,
    "✓ allowed, no rule matched": palette.ALLOWED,
    "✕ blocked": palette.BLOCKED,
    "– on another host": palette.NEUTRAL,
}
_NEWLY = {False: "✕ newly blocked", True: "✓ newly allowed"}
_CHANGES = {
    _NEWLY[False]: palette.BLOCKED,
    _NEWLY[True]: palette.ALLOWED_BY_RULE,
    "unchanged": palette.NEUTRAL,
}
_SHARES = {
    "none blocked": palette.ALLOWED,
    **dict(zip(("under 25%", "under 50%", "under 75%", "under 100%"), palette.SHARES, strict=True)),
    "all blocked": palette.BLOCKED,
    NOT_COVERED: palette.NEUTRAL,
}
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Colouring(StrEnum):
    VERDICT = "verdict"
    RULE = "deciding rule"
    GROUP = "group"


class Tile(NamedTuple):
    """What one square of a grid shows."""

    glyph: str
    key: str
    """Its entry in the legend."""
    verdict: str
    rule: str = ""
    length: int = 0
    line: int = 0
    """The rule's line; 0 if there is none, or if it differs among the column's bots."""
    remark: str = ""
    """What to say where there is no rule."""

    @property
    def caption(self) -> str:
        """What it says in place of the glyph, where there is room."""
        words = f"{self.glyph} {self.rule}" if self.rule else self.remark
        return f"{words} · line {self.line}" if self.line else words


class GridColumn(NamedTuple):
    """One bot, or several that follow the same rules, with a tile for each row."""

    title: str
    bots: tuple[Bot, ...]
    tiles: tuple[Tile, ...]

    @property
    def label(self) -> str:
        """The title, with the sign for a name that is no crawler, or that may ignore the file."""
        mark = "" if self.bots[1:] else MARKS.get(self.bots[0].conduct, "")
        return f"{self.title} {mark}".strip()


class Grid(NamedTuple):
    """All that a heatmap shows. `rows` are what a click stands for; `labels` name them."""

    columns: tuple[GridColumn, ...]
    rows: tuple[str, ...]
    labels: tuple[str, ...]
    legend: Mapping[str, Swatch]
    is_folded: bool
    selected: tuple[Bot, str] | None = None
    marked_rows: frozenset[int] = frozenset()
    is_narrow: bool = False
    """Whether it has to fit a phone."""
    is_of_files: bool = False
    """Whether its columns are files, each for the same bot."""
    selected_file: str = ""
    addresses: Sequence[Address] = ()
    """The rows as they were read, where they are URLs."""

    @property
    def selected_square(self) -> tuple[int, int] | None:
        """Its column and its row."""
        if self.selected is None or self.selected[1] not in self.rows:
            return None
        bot, url = self.selected
        for position, column in enumerate(self.columns):
            if column.title == self.selected_file or (bot in column.bots and not self.is_of_files):
                return position, self.rows.index(url)
        return None

    @property
    def bots(self) -> tuple[Bot, ...]:
        """The bot that each column stands for: the selected one, or else its first."""
        chosen = self.selected[:1] if self.selected else ()
        return tuple(next(b for b in (*chosen, *c.bots) if b in c.bots) for c in self.columns)

    def neighbour(self, bot: Bot, row: int, rows: int, arrow: str) -> tuple[Bot, int]:
        """The cell that an arrow key leads to, in a list of so many rows. At an edge it stays."""
        across, down = _ARROWS[arrow]
        column = min(max(self.bots.index(bot) + across, 0), len(self.bots) - 1)
        return self.bots[column], min(max(row + down, 0), rows - 1)


def verdict_grid(
    matrix: Matrix, colouring: Colouring = Colouring.VERDICT, folded: bool = False
) -> Grid:
    """A row for each URL. When `folded`, bots that follow the same rules share a column."""
    cells = list(matrix.cells())
    keys = [_legend_key(cell, colouring) for cell in cells]
    legend = VERDICTS if colouring is Colouring.VERDICT else _legend_of_categories(keys)
    tiles = [
        _tile(cell, key if key in legend else "others")
        for cell, key in zip(cells, keys, strict=True)
    ]
    return _url_grid(matrix, tiles, legend, folded)


def hiding_grid(matrix: Matrix, revealed: Collection[tuple[str, str]]) -> Grid:
    """For a presenter: only the squares `revealed`, each a bot's name and a URL, have a verdict."""
    hidden = Tile("?", "? hidden", "hidden", remark="?")
    tiles = [
        _tile(cell, _legend_key(cell, Colouring.VERDICT))
        if (cell.bot.name, cell.address.text) in revealed
        else hidden
        for cell in matrix.cells()
    ]
    return _url_grid(matrix, tiles, VERDICTS | {hidden.key: palette.OTHER}, folded=False)


def _short(text: str, width: int) -> str:
    """A login has to go first: it can't be found in a text that is cut."""
    return shorten(visible(without_logins(text) if may_hold_login(text) else text), width)


def _legend_key(cell: Cell, colouring: Colouring) -> str:
    if colouring is Colouring.GROUP and cell.group:
        return f"User-agent: {cell.group}"
    if colouring is Colouring.RULE and cell.winner:
        return _short(f"line {cell.winner.line}, {cell.winner}", 40)
    if cell.allowed:
        return BY_RULE if cell.winner else NO_RULE
    return NOT_COVERED if cell.allowed is None else BLOCKED


def _legend_of_categories(keys: Sequence[str]) -> dict[str, Swatch]:
    """A colour for each of the commonest rules or groups, and one for all others."""
    common = [key for key, _ in Counter(keys).most_common() if key not in VERDICTS]
    legend = dict(zip(common, palette.CATEGORIES, strict=False))
    legend |= {key: swatch for key, swatch in VERDICTS.items() if key in keys}
    return legend | ({"others": palette.OTHER} if len(common) > len(palette.CATEGORIES) else {})


def _tile(cell: Cell, key: str) -> Tile:
    glyph, verdict, rule = GLYPHS[cell.allowed], VERDICT_VALUES[cell.allowed], cell.winner
    if rule:
        return Tile(glyph, key, verdict, _short(str(rule), 120), rule.length, rule.line)
    why = decider(None, cell.file, cell.bot) if cell.file else cell.address.problem or verdict
    return Tile(glyph, key, verdict, remark=f"{glyph} {why}")


def comparison_grid(comparison: Comparison, most: int) -> Grid:
    """A column for each file. Of too many rows, those on which the files differ are kept."""
    rows = sorted(comparison.rows_by_interest()[:most])
    columns = []
    for name in comparison.matrices:
        shown = comparison.matrices[name].part(rows)
        tiles = (_tile(cell, _legend_key(cell, Colouring.VERDICT)) for cell in shown.cells())
        columns.append(GridColumn(name, (comparison.bot,), tuple(tiles)))
    return Grid(
        tuple(columns),
        rows=tuple(shown.urls),
        labels=tuple(_short(url, 400) for url in shown.urls),
        legend=VERDICTS,
        is_folded=False,
        is_of_files=True,
        addresses=shown.addresses,
    )


def change_grid(before: Matrix, after: Matrix, folded: bool = False) -> Grid:
    """The same bots and URLs under two files, with the cells that turn."""
    tiles = [
        _tile(new, _NEWLY[bool(new.allowed)])
        if old.allowed != new.allowed
        else Tile("", "unchanged", "unchanged")
        for old, new in zip(before.cells(), after.cells(), strict=True)
    ]
    return _url_grid(after, tiles, _CHANGES, folded)


def _url_grid(
    matrix: Matrix, tiles: Sequence[Tile], legend: Mapping[str, Swatch], folded: bool
) -> Grid:
    """`tiles` go URL by URL, as the matrix's cells do."""
    origins = {*matrix.robots.origins[:1], *matrix.addresses.origins}
    shared = origins.pop() if len(origins) == 1 else ""
    labels = (_short(url.removeprefix(shared) or "/", 400) for url in matrix.urls)
    by_bot = {bot: tiles[at :: len(matrix.bots)] for at, bot in enumerate(matrix.bots)}
    columns = _columns(by_bot, matrix.alike() if folded else ())
    return Grid(
        columns, tuple(matrix.urls), tuple(labels), legend, folded, addresses=matrix.addresses
    )


def section_grid(
    sections: Sequence[Section], bots: Sequence[Bot], alike: Sequence[Sequence[Bot]] = ()
) -> Grid:
    """A row for each folder or parameter. Bots that are `alike` share a column."""
    tiles = {bot: [_share_tile(section, bot) for section in sections] for bot in bots}
    labels = map(_section_label, sections)
    names = tuple(section.name for section in sections)
    return Grid(_columns(tiles, alike), names, tuple(labels), _SHARES, bool(alike))


def _section_label(section: Section) -> str:
    clicks = f", {count(section.clicks, 'click')}" if section.clicks else ""
    return f"{_short(section.title, 40)} ({count(section.urls, 'URL')}{clicks})"


def _share_tile(section: Section, bot: Bot) -> Tile:
    if not section.covered:
        return Tile(GLYPHS[None], NOT_COVERED, "on another host", remark=NOT_COVERED)
    share = section.blocked[bot] / section.covered
    key = list(_SHARES)[int(share * 4) + 1 if share else 0]
    remark = (
        f"{percent(share)} blocked: {section.blocked[bot]:,} of {count(section.covered, 'URL')}"
    )
    return Tile(percent(share).rstrip("%"), key, key, remark=remark)


def _columns(
    tiles: Mapping[Bot, Sequence[Tile]], alike: Sequence[Sequence[Bot]]
) -> tuple[GridColumn, ...]:
    """A column for each bot, or for those that are alike and whose tiles say the same."""
    set_of = {bot: position for position, members in enumerate(alike) for bot in members}

    def look(bot: Bot) -> object:
        return (set_of[bot], *(t._replace(line=0, length=0) for t in tiles[bot])) if alike else bot

    def merged(same: Sequence[Tile]) -> Tile:
        return same[0] if len({tile.line for tile in same}) == 1 else same[0]._replace(line=0)

    return tuple(
        GridColumn(
            re.sub("^(all|most) ", lambda word: word[0].title(), who(bots, tiles.keys(), most=2)),
            tuple(bots),
            tuple(map(merged, zip(*(tiles[bot] for bot in bots), strict=True))),
        )
        for bots in grouped(by_purpose(tiles), look).values()
    )


def by_purpose(bots: Iterable[Bot]) -> list[Bot]:
    """The bots in the order of a grid's columns."""
    purposes = list(Purpose)
    return sorted(bots, key=lambda bot: purposes.index(bot.purpose))
