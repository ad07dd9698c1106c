"""Grids as data: verdicts, changes and sections. All have bots on top, and are drawn alike."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from robotslib.analysis.audit import Section
from robotslib.analysis.shares import percent
from robotslib.bots import Bot, Conduct, Purpose
from robotslib.common.wording import count, shorten, visible
from robotslib.matrix import GLYPHS, Cell, Verdict
from robotslib.robots import Matrix
from robotslib.rows import NoAddress
from robotslib.urls import origins_of
from robotslib.views import palette
from robotslib.views.palette import Swatch

PAGE_SIZE = 15
MARKS = {Conduct.TOKEN: "◇", Conduct.MAY_IGNORE: "△"}

_LONGEST_LABEL = 400
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_VERDICTS = {
    Verdict.ALLOWED_BY_RULE: ("✓ allowed by a rule", palette.ALLOWED_BY_RULE),
    Verdict.ALLOWED: ("✓ allowed, no rule matched", palette.ALLOWED),
    Verdict.BLOCKED: ("✕ blocked", palette.BLOCKED),
    Verdict.NOT_COVERED: ("– not covered", palette.NEUTRAL),
}
_CHANGES = {
    False: ("✕ newly blocked", palette.BLOCKED),
    True: ("✓ newly allowed", palette.ALLOWED_BY_RULE),
    None: ("unchanged", palette.NEUTRAL),
}
_SHARES = (
    ("none blocked", palette.ALLOWED),
    *zip(("under 25%", "under 50%", "under 75%", "under 100%"), palette.SHARES, strict=True),
    ("all blocked", palette.BLOCKED),
    _VERDICTS[Verdict.NOT_COVERED],
)


class Colouring(StrEnum):
    VERDICT = "verdict"
    RULE = "deciding rule"
    GROUP = "group"


class Tile(NamedTuple):
    """What one cell of a grid shows."""

    glyph: str
    key: str
    """Its entry in the legend."""
    detail: str
    """What it says in place of the glyph, where there is room: the deciding rule, too."""
    line: int | None
    """The line of that rule, unless that differs among the column's bots."""
    tooltip: tuple[object, ...]

    @property
    def caption(self) -> str:
        return f"{self.detail} · line {self.line}" if self.line else self.detail


class GridColumn(NamedTuple):
    """One bot, or several that follow the same rules, with a tile for each row."""

    title: str
    bots: tuple[Bot, ...]
    tiles: tuple[Tile, ...]


class Grid(NamedTuple):
    """All that a heatmap shows. `rows` are what a click stands for; `labels` name them."""

    columns: tuple[GridColumn, ...]
    rows: tuple[str, ...]
    labels: tuple[str, ...]
    legend: tuple[tuple[str, Swatch], ...]
    tooltip: tuple[str, ...]
    is_folded: bool
    deciding_lines: tuple[frozenset[int], ...] = ()
    """For each row, the lines of the main file that decide it for some bot."""
    selected: tuple[Bot, str] | None = None
    marked_rows: frozenset[int] = frozenset()

    @property
    def bots(self) -> tuple[Bot, ...]:
        """The bot that each column stands for: its first, or else the selected one."""
        chosen = self.selected[0] if self.selected else None
        return tuple(
            chosen if chosen is not None and chosen in column.bots else column.bots[0]
            for column in self.columns
        )

    def marking(self, line: int | None) -> "Grid":
        """The grid with those rows marked that this line decides."""
        rows = (row for row, lines in enumerate(self.deciding_lines) if line in lines)
        return self._replace(marked_rows=frozenset(rows))


def verdict_grid(
    matrix: Matrix, colouring: Colouring = Colouring.VERDICT, folded: bool = False
) -> Grid:
    """A row for each URL. When `folded`, bots that follow the same rules share a column."""
    cells = list(matrix.cells())
    keys = [_legend_key(cell, colouring) for cell in cells]
    legend = dict(_VERDICTS.values())
    if colouring is not Colouring.VERDICT:
        legend = _legend_of_categories(keys)
    tiles = defaultdict(list)
    for cell, key in zip(cells, keys, strict=True):
        tiles[cell.bot].append(_verdict_tile(cell, key if key in legend else "others", folded))
    titles = ("Verdict", "Rule") if folded else ("Verdict", "Rule", "Group", "Line", "Length")
    return _url_grid(matrix, tiles, matrix.alike() if folded else (), legend.items(), titles)


def _legend_key(cell: Cell, colouring: Colouring) -> str:
    if colouring is Colouring.VERDICT or not (cell.allowed or cell.winner):
        return _VERDICTS[cell.verdict][0]
    if colouring is Colouring.GROUP:
        return f"User-agent: {cell.group}" if cell.group else "no group"
    rule = cell.winner
    return shorten(visible(f"line {rule.line}, {rule}"), 40) if rule else "no rule matched"


def _legend_of_categories(keys: Sequence[str]) -> dict[str, Swatch]:
    """A colour for each of the commonest rules or groups, and one for all others."""
    plain = {"no rule matched": palette.ALLOWED, "no group": palette.ALLOWED}
    plain |= dict(_VERDICTS.values())
    common = [key for key, _ in Counter(keys).most_common() if key not in plain]
    legend = dict(zip(common, palette.CATEGORIES, strict=False))
    legend |= {key: plain[key] for key in plain if key in keys}
    if len(common) > len(palette.CATEGORIES):
        legend["others"] = palette.OTHER
    return legend


def _verdict_tile(cell: Cell, key: str, folded: bool) -> Tile:
    rule = cell.winner
    verdict = "no verdict" if isinstance(cell.address, NoAddress) else cell.verdict
    facts: tuple[object, ...] = (verdict, _decider(cell))
    if not folded:
        facts += (cell.group or "none", *((rule.line, rule.length) if rule else ("–", "–")))
    return _decided_tile(cell, key, facts)


def _decided_tile(cell: Cell, key: str, facts: tuple[object, ...]) -> Tile:
    glyph, line = GLYPHS[cell.allowed], cell.winner.line if cell.winner else None
    return Tile(glyph, key, f"{glyph} {_decider(cell)}", line, facts)


def _decider(cell: Cell) -> str:
    if cell.winner is not None:
        return shorten(visible(str(cell.winner)), 120)
    if isinstance(cell.address, NoAddress):
        return cell.address.reason
    if cell.allowed is None:
        return "not covered by this file"
    return "no rule matches" if cell.allowed else "the server's answer blocks it"


def change_grid(before: Matrix, after: Matrix, folded: bool = False) -> Grid:
    """The same bots and URLs under two files, with the cells that turn."""
    tiles = defaultdict(list)
    for old, new in zip(before.cells(), after.cells(), strict=True):
        facts = (_outcome(old), _outcome(new))
        if {old.allowed, new.allowed} == {True, False}:
            tile = _decided_tile(new, _CHANGES[new.allowed][0], facts)
        else:
            tile = Tile("", _CHANGES[None][0], "", None, facts)
        tiles[new.bot].append(tile)
    alike = after.alike() if folded else ()
    return _url_grid(after, tiles, alike, _CHANGES.values(), ("Before", "After"))


def _outcome(cell: Cell) -> str:
    return f"{cell.verdict}: {_decider(cell)}" if cell.winner else cell.verdict


def _url_grid(
    matrix: Matrix,
    tiles: Mapping[Bot, Sequence[Tile]],
    alike: Sequence[Sequence[Bot]],
    legend: Iterable[tuple[str, Swatch]],
    titles: tuple[str, ...],
) -> Grid:
    origins = {*matrix.robots.origins[:1], *origins_of(matrix.addresses)}
    shared = origins.pop() if len(origins) == 1 else ""
    texts = (address.text.removeprefix(shared) or "/" for address in matrix.addresses)
    labels = tuple(shorten(visible(text), _LONGEST_LABEL) for text in texts)
    winners = zip(*(matrix.column(bot).winners for bot in matrix.bots), strict=True)
    deciding = tuple(
        frozenset(rule.line for rule in rules if rule and owner == 0)
        for rules, owner in zip(winners, matrix.owners, strict=False)
    )
    columns = _columns({bot: tiles.get(bot, ()) for bot in matrix.bots}, alike)
    return Grid(columns, tuple(matrix.urls), labels, tuple(legend), titles, bool(alike), deciding)


def section_grid(
    sections: Sequence[Section], bots: Sequence[Bot], alike: Sequence[Sequence[Bot]] = ()
) -> Grid:
    """A row for each folder or parameter. Bots that are `alike` share a column."""
    tiles = {bot: [_share_tile(section, bot) for section in sections] for bot in bots}
    names = tuple(section.name for section in sections)
    labels = tuple(
        f"{shorten(visible(section.title), 70)} ({section.urls:,})" for section in sections
    )
    return Grid(_columns(tiles, alike), names, labels, _SHARES, ("Blocked",), bool(alike))


def _share_tile(section: Section, bot: Bot) -> Tile:
    if not section.covered:
        return Tile(GLYPHS[None], _SHARES[-1][0], _SHARES[-1][0], None, ("not covered",))
    share = section.blocked[bot] / section.covered
    key, _ = _SHARES[int(share * 4) + 1 if share else 0]
    blocked = f"{section.blocked[bot]:,} of {count(section.covered, 'URL')}"
    detail = f"{percent(share)} blocked: {blocked}"
    return Tile(percent(share).rstrip("%"), key, detail, None, (blocked,))


def _columns(
    tiles: Mapping[Bot, Sequence[Tile]], alike: Sequence[Sequence[Bot]]
) -> tuple[GridColumn, ...]:
    """A column for each bot, or for those that are alike and whose tiles say the same."""
    bots = by_purpose(tiles)
    if not alike:
        return tuple(GridColumn(marked_name(bot), (bot,), tuple(tiles[bot])) for bot in bots)
    set_of = {bot: position for position, members in enumerate(alike) for bot in members}
    sharing = defaultdict(list)
    for bot in bots:
        sharing[set_of[bot], *(tile._replace(line=None) for tile in tiles[bot])].append(bot)
    largest = max(sharing.values(), key=len)
    return tuple(
        GridColumn(
            _title(members, bots, is_largest=members is largest),
            tuple(members),
            tuple(map(_merged, zip(*(tiles[bot] for bot in members), strict=True))),
        )
        for members in sharing.values()
    )


def _merged(tiles: Sequence[Tile]) -> Tile:
    return tiles[0] if len(set(tiles)) == 1 else tiles[0]._replace(line=None)


def _title(members: Sequence[Bot], bots: Sequence[Bot], is_largest: bool) -> str:
    """What an SEO would call these bots, among all that are shown."""
    first = members[0]
    if len(members) == 1:
        return marked_name(first)
    if len(members) == len(bots):
        return f"All {len(bots)} bots"
    if len(members) == 2:
        return f"{first}, {members[1]}"
    of_purpose = [bot for bot in bots if bot.purpose is first.purpose]
    if list(members) == of_purpose and first.purpose is not Purpose.OTHER:
        return f"All {len(members)} {first.purpose} bots"
    if is_largest and len(members) * 2 > len(bots) and bots[0] not in members:
        return f"The other {len(members)} bots"
    return f"{first} and {len(members) - 1} more"


def marked_name(bot: Bot) -> str:
    """The bot's name, with the sign for a token or for one that may ignore the file."""
    return f"{bot.name} {MARKS.get(bot.conduct, '')}".strip()


def by_purpose(bots: Iterable[Bot]) -> list[Bot]:
    """The bots in the order of a grid's columns."""
    purposes = list(Purpose)
    return sorted(bots, key=lambda bot: purposes.index(bot.purpose))


def neighbour(bots: Iterable[Bot], bot: Bot, row: int, rows: int, arrow: str) -> tuple[Bot, int]:
    """The cell that an arrow key leads to, among a grid's `bots`. At an edge it stays."""
    columns, (across, down) = list(bots), _ARROWS[arrow]
    column = columns.index(bot) + across if bot in columns else 0
    return columns[min(max(column, 0), len(columns) - 1)], min(max(row + down, 0), rows - 1)
