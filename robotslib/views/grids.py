"""Grids as data: verdicts, changes and sections. All have bots on top, and draw alike."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from robotslib.analysis.audit import Section, percent
from robotslib.bots import Bot, Conduct, Purpose
from robotslib.matrix import Cell, Matrix, Verdict
from robotslib.steps import GLYPHS
from robotslib.urls import origins_of
from robotslib.views import palette
from robotslib.views.palette import Swatch
from robotslib.wording import count, shorten, visible

PAGE_SIZE = 15
MARKS = {Conduct.TOKEN: "◇", Conduct.MAY_IGNORE: "△"}

_LABEL_WIDTH = 36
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
    row: int
    bot: Bot
    glyph: str
    key: str
    """Its entry in the legend."""
    tooltip: tuple[object, ...]


class Grid(NamedTuple):
    """All that a heatmap shows. `rows` are what a click stands for; `labels` name them."""

    bots: tuple[Bot, ...]
    rows: tuple[str, ...]
    labels: tuple[str, ...]
    tiles: tuple[Tile, ...]
    legend: tuple[tuple[str, Swatch], ...]
    tooltip: tuple[str, ...]
    selected: tuple[Bot, str] | None = None


def verdict_grid(matrix: Matrix, colouring: Colouring = Colouring.VERDICT) -> Grid:
    cells = list(matrix.cells())
    keys = [_legend_key(cell, colouring) for cell in cells]
    legend = dict(_VERDICTS.values())
    if colouring is not Colouring.VERDICT:
        plain = {"no rule matched": palette.ALLOWED, "no group": palette.ALLOWED} | legend
        common = [key for key, _ in Counter(keys).most_common() if key not in plain]
        legend = dict(zip(common, palette.CATEGORIES, strict=False))
        legend |= {key: plain[key] for key in plain if key in keys}
        keys = [key if key in legend else "others" for key in keys]
        legend |= {"others": palette.OTHER} if "others" in keys else {}
    tiles = (
        Tile(position // len(matrix.bots), cell.bot, GLYPHS[cell.allowed], key, _facts(cell))
        for position, (cell, key) in enumerate(zip(cells, keys, strict=True))
    )
    titles = ("URL", "Verdict", "Group", "Line", "Rule", "Length")
    return _url_grid(matrix, tiles, legend.items(), titles)


def _legend_key(cell: Cell, colouring: Colouring) -> str:
    if colouring is Colouring.VERDICT or not (cell.allowed or cell.winner):
        return _VERDICTS[cell.verdict][0]
    if colouring is Colouring.GROUP:
        return f"User-agent: {cell.group}" if cell.group else "no group"
    rule = cell.winner
    return shorten(f"line {rule.line}, {rule}", 40) if rule else "no rule matched"


def _facts(cell: Cell) -> tuple[object, ...]:
    rule = cell.winner
    decider = (rule.line, shorten(str(rule), 120), rule.length) if rule else ("–", "none", "–")
    return (shorten(cell.address.text, 160), cell.verdict, cell.group or "none", *decider)


def change_grid(before: Matrix, after: Matrix) -> Grid:
    tiles = []
    for position, (old, new) in enumerate(zip(before.cells(), after.cells(), strict=True)):
        turned = new.allowed if {old.allowed, new.allowed} == {True, False} else None
        glyph = "" if turned is None else GLYPHS[turned]
        facts = (shorten(new.address.text, 160), _outcome(old), _outcome(new))
        tiles.append(Tile(position // len(after.bots), new.bot, glyph, _CHANGES[turned][0], facts))
    return _url_grid(after, tiles, _CHANGES.values(), ("URL", "Before", "After"))


def _outcome(cell: Cell) -> str:
    return f"{cell.verdict}, line {cell.winner.line}" if cell.winner else cell.verdict


def _url_grid(
    matrix: Matrix,
    tiles: Iterable[Tile],
    legend: Iterable[tuple[str, Swatch]],
    titles: tuple[str, ...],
) -> Grid:
    origins = {*matrix.robots.origins[:1], *origins_of(matrix.addresses)}
    shared = origins.pop() if len(origins) == 1 else ""
    texts = (address.text.removeprefix(shared) or "/" for address in matrix.addresses)
    labels = tuple(shorten(visible(text), _LABEL_WIDTH) for text in texts)
    return Grid(matrix.bots, tuple(matrix.urls), labels, tuple(tiles), tuple(legend), titles)


def section_grid(sections: Sequence[Section], bots: tuple[Bot, ...]) -> Grid:
    tiles, labels = [], []
    for row, section in enumerate(sections):
        name = section.title
        labels.append(f"{shorten(name, _LABEL_WIDTH - 10)}  ({section.urls:,})")
        for bot in bots:
            share = section.blocked[bot] / (section.covered or 1)
            shade = int(share * 4) + (share > 0)
            key, _ = _SHARES[shade if section.covered else -1]
            glyph = percent(share).rstrip("%") if section.covered else GLYPHS[None]
            blocked = f"{section.blocked[bot]:,} of {count(section.covered, 'covered URL')}"
            tiles.append(Tile(row, bot, glyph, key, (shorten(name, 160), blocked)))
    names = tuple(section.name for section in sections)
    return Grid(bots, names, tuple(labels), tuple(tiles), _SHARES, ("Section", "Blocked"))


def by_purpose(bots: Iterable[Bot]) -> list[Bot]:
    """The bots in the order of a heatmap's columns."""
    return sorted(bots, key=lambda bot: list(Purpose).index(bot.purpose))


def neighbour(bots: Iterable[Bot], bot: Bot, row: int, rows: int, arrow: str) -> tuple[Bot, int]:
    """The cell that an arrow key leads to. At an edge it stays."""
    columns, (across, down) = by_purpose(bots), _ARROWS[arrow]
    column = columns.index(bot) + across if bot in columns else 0
    return columns[min(max(column, 0), len(columns) - 1)], min(max(row + down, 0), rows - 1)
