"""The three heatmaps: verdicts, changes and sections. All are one grid, with bots on top."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import altair as alt

from robotslib.analysis.audit import Section, percent
from robotslib.bots import Bot, Conduct, Purpose
from robotslib.matrix import Cell, Matrix, Verdict
from robotslib.steps import GLYPHS
from robotslib.urls import origins_of
from robotslib.views import palette
from robotslib.views.palette import Swatch
from robotslib.wording import count, shorten, visible

PAGE_SIZE = 15
PICK = "pick"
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


def chart(grid: Grid) -> alt.LayerChart:
    """The grid as an Altair chart, with a point selection on `row` and `bot`."""
    text, inks = io.StringIO(), dict(grid.legend)
    writer = csv.writer(text)
    writer.writerow(["row", "bot", "Bot", "glyph", "key", "ink", "selected", *grid.tooltip])
    for row, bot, glyph, key, facts in grid.tiles:
        conduct = f" ({bot.conduct})" if bot.conduct in MARKS else ""
        selected = "yes" if (bot, grid.rows[row]) == grid.selected else ""
        cell = [f"{row:03}{grid.labels[row]}", _heading(bot), f"{bot}{conduct}"]
        writer.writerow([*cell, glyph, key, inks[key].ink, selected, *map(_plain, facts)])
    # The data goes in last and as one string: Altair would otherwise validate every value.
    drawn: alt.LayerChart = _frame(grid.bots, grid.legend, grid.tooltip).copy(deep=False)
    drawn.data = {"values": text.getvalue(), "format": {"type": "csv"}}
    return drawn


def picked(grid: Grid, selection: Mapping[str, Sequence[object]]) -> tuple[Bot, str] | None:
    """The bot and the row that a chart's selection stands for."""
    bots = [bot for bot in grid.bots if _heading(bot) in selection.get("bot", ())]
    return (bots[0], grid.rows[int(str(selection["row"][0])[:3])]) if bots else None


def by_purpose(bots: Iterable[Bot]) -> list[Bot]:
    """The bots in the order of a heatmap's columns."""
    return sorted(bots, key=lambda bot: list(Purpose).index(bot.purpose))


def neighbour(bots: Iterable[Bot], bot: Bot, row: int, rows: int, arrow: str) -> tuple[Bot, int]:
    """The cell that an arrow key leads to. At an edge it stays."""
    columns, (across, down) = by_purpose(bots), _ARROWS[arrow]
    column = columns.index(bot) + across if bot in columns else 0
    return columns[min(max(column, 0), len(columns) - 1)], min(max(row + down, 0), rows - 1)


def _plain(fact: object) -> str:
    return visible(str(fact))


def _heading(bot: Bot) -> str:
    return f"{bot.name} {MARKS.get(bot.conduct, '')}".strip()


@lru_cache(maxsize=32)
def _frame(
    bots: tuple[Bot, ...], legend: tuple[tuple[str, Swatch], ...], titles: tuple[str, ...]
) -> alt.LayerChart:
    """The chart without its data. Building it takes longer than all else that a keystroke does."""
    columns, purposes = list[str](), []
    for purpose, members in groupby(by_purpose(bots), key=lambda bot: bot.purpose):
        headings = list(map(_heading, members))
        purposes.append({"bot": headings[0], "purpose": purpose.value})
        # Blank columns part the purposes, and give a narrow one room for its name.
        for _ in range(max(1, 3 - len(headings))):
            headings.append(" " * (len(columns) + len(headings)))
        columns += headings
    x = alt.X("bot:N").scale(domain=columns, paddingInner=0.07)
    x = x.axis(orient="top", labelAngle=-40, labelPadding=22, labelFontSize=11.5, title=None)
    y = alt.Y("row:N").scale(paddingInner=0.09)
    y = y.axis(labelExpr="slice(datum.value, 3)", labelLimit=300, labelPadding=8, title=None)
    # The legend has to fit under the columns, at about six pixels a letter.
    widths, room = [6 * len(key) + 25 for key, _ in legend], 28 * len(columns)
    across = len(legend) if sum(widths) <= room else max(room // max(widths), 2)
    colour = alt.Color("key:N", title=None).legend(orient="bottom", columns=across)
    colour = colour.scale(domain=[key for key, _ in legend], range=[s.fill for _, s in legend])
    cell = alt.Chart().encode(x, y)
    layers = [
        cell.mark_rect(cornerRadius=3, cursor="pointer", aria=False)
        .encode(colour, tooltip=[f"{title}:N" for title in ("Bot", *titles)])
        .add_params(alt.selection_point(PICK, fields=["row", "bot"], toggle=False, clear=False)),
        cell.mark_text(fontSize=11.5, fontWeight="bold", aria=False, dy=1, tooltip=None).encode(
            text="glyph:N", color=alt.Color("ink:N", scale=None)
        ),
        cell.mark_rect(
            filled=False, stroke="currentColor", strokeWidth=3, cornerRadius=3, aria=False
        ).transform_filter("datum.selected"),
        alt.Chart({"values": purposes})
        .mark_text(align="left", dx=-12, y=-9, fontSize=11, fontWeight="bold", color="currentColor")
        .encode(x, text="purpose:N"),
    ]
    frame: alt.LayerChart = (
        alt.layer(*layers, width=alt.Step(28), height=alt.Step(25), background="transparent")
        .resolve_scale(color="independent")
        .properties(usermeta={"embedOptions": {"renderer": "svg", "actions": False}})
        .configure_view(stroke=None)
        .configure_axis(ticks=False, domain=False, labelColor="currentColor")
        .configure_axisY(labelFont="ui-monospace, Menlo, Consolas, monospace", labelFontSize=11.5)
        .configure_legend(labelColor="currentColor", labelFontSize=11.5, labelLimit=260, offset=10)
    )
    return frame
