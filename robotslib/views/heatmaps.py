"""A grid drawn as an Altair chart, and a click on that chart read back.

The chart's data has a row for each cell, with the fields `url`, `bot`, `purpose`, `verdict`, `rule`
and `length`, and a few more for its look. A chart is drawn for every keystroke, and building one in
Altair is slow. So its layers are built once for each set of columns, and the data goes in as CSV.
"""

import csv
import io
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from math import ceil
from typing import Any

import altair as alt

from robotslib.bots import Bot, Purpose
from robotslib.common.wording import series, shorten
from robotslib.matrix import Matrix
from robotslib.views import grids, palette
from robotslib.views.grids import Grid, verdict_grid
from robotslib.views.palette import Swatch

PICK = "pick"
"""The name of the chart's selection, which has the fields `url` and `bot`."""

_FIELDS = (
    "url",
    "bot",
    "purpose",
    "verdict",
    "rule",
    "length",
    "key",
    "text",
    "ink",
    "note",
    "edge",
)
_CELL = 26  # Pixels.


def chart(grid: Grid) -> alt.LayerChart:
    columns = tuple((column.title, column.bots[0].purpose) for column in grid.columns)
    width = max(_CELL, min(330, 600 // max(len(columns), 1))) if grid.is_folded else _CELL
    drawn = _frame(columns, width, grid.is_folded, tuple(grid.legend.items())).copy(deep=False)
    drawn.data = {
        "values": _cells(grid, width >= 100),
        "format": {"type": "csv", "parse": {"length": "number"}},
    }
    letters = 52 if width >= 200 else 32
    labels = {
        url: _lines("▶ " + label if row in grid.marked_rows else label, letters)
        for row, (url, label) in enumerate(zip(grid.rows, grid.labels, strict=True))
    }
    texts = {"urls": labels, "bots": {column.title: column.label for column in grid.columns}}
    drawn.params = [alt.VariableParameter(name="labels", value=texts), *drawn["params"]]
    return drawn


def picked(
    grid: Grid, selections: Mapping[str, Mapping[str, Sequence[object]]]
) -> tuple[Bot, str] | None:
    """The bot and the row that were clicked, from the `selections` of marimo's chart."""
    clicked = selections.get(PICK, {})
    for column, bot in zip(grid.columns, grid.bots, strict=True):
        if column.title in clicked.get("bot", ()):
            return next(((bot, row) for row in grid.rows if row in clicked.get("url", ())), None)
    return None


def clicked_cell(
    matrix: Matrix, selections: Mapping[str, Mapping[str, Sequence[object]]]
) -> tuple[Bot, str] | None:
    """The bot and the URL that were clicked in `matrix.chart()`, from marimo's `selections`."""
    return picked(verdict_grid(matrix), selections)


def _lines(label: str, letters: int) -> list[str]:
    """A row's label on at most two lines."""
    label = shorten(label, 2 * letters)
    return [line for line in (label[:letters], label[letters:]) if line]


def _cells(grid: Grid, has_room: bool) -> str:
    text, columns = io.StringIO(), list(zip(grid.columns, grid.bots, strict=True))
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_FIELDS)
    for row, url in enumerate(grid.rows):
        for column, bot in columns:
            tile = column.tiles[row]
            note = f"line {tile.line}" if tile.line else tile.remark
            if column.bots[1:]:
                note += f" (for {series(map(str, column.bots), 99)})"
            edge = (
                "selected" if (bot, url) == grid.selected else "marked" * (row in grid.marked_rows)
            )
            about = (url, column.title, bot.purpose, tile.verdict, tile.rule, tile.length)
            look = (tile.key, tile.caption if has_room else tile.glyph, grid.legend[tile.key].ink)
            writer.writerow((*about, *look, note, edge))
    return text.getvalue()


def _slots(columns: Sequence[tuple[str, Purpose]]) -> tuple[list[str], list[dict[str, str]]]:
    """The columns, with blanks that part the purposes and make room for each one's name."""
    slots, starts = list[str](), []
    for purpose, members in groupby(columns, key=lambda column: column[1]):
        titles = [title for title, _ in members]
        starts.append({"bot": titles[0], "purpose": purpose.value})
        blanks = max(1, ceil(6.5 * len(purpose) / _CELL) - len(titles))
        slots += [*titles, *(f"after {titles[-1]}, {blank}" for blank in range(blanks))]
    return slots[:-1], starts


def _colour(legend: Mapping[str, Swatch]) -> Any:
    """By `verdict`, and paler where no rule matched. Any other legend goes by `key`."""
    fills = [swatch.fill for swatch in legend.values()]
    look: dict[str, Any] = {"orient": "bottom", "columns": 4, "symbolStrokeWidth": 0, "title": None}
    if not legend.keys() <= grids.VERDICTS.keys():
        return alt.Color("key:N").scale(domain=list(legend), range=fills).legend(**look)
    values = dict(
        zip(grids.VERDICTS, ("allowed", "no rule", "blocked", "not covered"), strict=True)
    )
    verdicts = [values[key] for key in legend]
    names = f"{list(legend)}[indexof({verdicts}, datum.value)]"
    by_verdict = (
        alt.Color("verdict:N").scale(domain=verdicts, range=fills).legend(labelExpr=names, **look)
    )
    is_plain = alt.datum.key == grids.NO_RULE
    return alt.when(is_plain).then(alt.value(palette.ALLOWED.fill)).otherwise(by_verdict)


@lru_cache(maxsize=32)
def _frame(
    columns: tuple[tuple[str, Purpose], ...],
    width: int,
    is_folded: bool,
    legend: tuple[tuple[str, Swatch], ...],
) -> alt.LayerChart:
    """The chart without its data and its labels."""
    slots, starts = ([title for title, _ in columns], []) if is_folded else _slots(columns)
    has_room = width >= 100
    x = (
        alt.X("bot:N")
        .scale(domain=slots, paddingInner=2 / width)
        .axis(
            orient="top",
            labelExpr="labels.bots[datum.value] || ''",
            labelAngle=0 if has_room else 320,
            labelAlign="left",
            labelBaseline="middle",
            labelOffset=8 - width / 2 if has_room else 0,
            labelLimit=width - 10 if has_room else 180,
            labelPadding=22 if starts else 10,
            labelFontWeight="bold" if is_folded else "normal",
        )
    )
    y = (
        alt.Y("url:N", sort=None)
        .scale(paddingInner=2 / _CELL)
        .axis(
            labelExpr="labels.urls[datum.value]",
            labelOffset=alt.ExprRef(expr="-5.5 * (length(labels.urls[datum.value]) - 1)"),
            labelLineHeight=11.5,
            labelLimit=0,
            labelPadding=8,
            labelFont="ui-monospace, Menlo, Consolas, monospace",
        )
    )
    cell = alt.Chart().encode(x, y)
    is_clicked = f"{PICK}.url && {PICK}.url[0] == datum.url && {PICK}.bot[0] == datum.bot"
    edge = (
        f"datum.edge == 'selected' || ({is_clicked}) ? 'currentColor' : "
        f"datum.edge ? '{palette.MARKED.fill}' : null"
    )
    tiles = (
        cell.mark_rect(
            cornerRadius=3,
            cursor="pointer",
            aria=False,
            stroke=alt.ExprRef(expr=edge),
            strokeWidth=2.5,
        )
        .encode(
            color=_colour(dict(legend)),
            tooltip=["url:N", "bot:N", "verdict:N", "rule:N", "length:Q", "note:N"],
        )
        .add_params(alt.selection_point(PICK, fields=["url", "bot"], toggle=False, clear=False))
    )
    place: dict[str, Any] = (
        {"align": "left", "dx": 8 - width / 2, "limit": width - 14}
        if has_room
        else {"fontWeight": "bold"}
    )
    ink = alt.ExprRef(expr="datum.ink")
    layers = [
        tiles,
        cell.mark_text(color=ink, dy=1, fontSize=11.5, aria=False, tooltip=None, **place).encode(
            text="text:N"
        ),
    ]
    if starts:
        heading = alt.Chart({"values": starts}).encode(x="bot:N", text="purpose:N")
        layers.append(
            heading.mark_text(
                align="left", dx=1 - width / 2, y=-9, fontWeight="bold", color="currentColor"
            )
        )
    frame: alt.LayerChart = (
        alt.layer(*layers, background="transparent", padding=3)
        .properties(width=alt.Step(width), height=alt.Step(_CELL - 1))
        .properties(usermeta={"embedOptions": {"renderer": "svg", "actions": False}})
        .configure_view(stroke=None)
        .configure_axis(
            title=None, ticks=False, domain=False, labelColor="currentColor", labelFontSize=11.5
        )
        .configure_legend(labelColor="currentColor", labelFontSize=11.5, labelLimit=260, offset=10)
    )
    return frame
