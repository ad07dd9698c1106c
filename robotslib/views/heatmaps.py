"""A grid drawn as an Altair chart, and a click on that chart read back.

The chart is drawn anew for every keystroke, and building it in Altair takes longer than all else
that a keystroke does. So its frame is built once for each set of columns, and what changes goes in
last: the cells as one short CSV string, and each distinct text once, in a parameter.

It takes the width that it is given, and lays itself out in the browser. Labels get what the columns
leave, on up to two lines. Where too little is left, as on a phone, each stands above its row.
"""

import csv
import io
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from math import ceil
from typing import Any, NamedTuple, Self

import altair as alt

from robotslib.bots import Bot, Purpose
from robotslib.common.wording import series, visible
from robotslib.robots import Matrix
from robotslib.views import palette
from robotslib.views.grids import MARKS, Grid, GridColumn, Tile, verdict_grid
from robotslib.views.palette import Swatch

PICK = "pick"

_ROW = 25  # Sizes are in pixels.
_NARROW_CELL = 24
_LETTER = 7  # Of the labels, which are monospaced.
_MARGIN = 60  # On the right, for the last of the slanted headings.
_ROW_MARK = "▶ "


class _Shape(NamedTuple):
    """All of a grid that its frame depends on."""

    purposes: tuple[Purpose, ...]
    is_folded: bool
    legend: tuple[tuple[str, Swatch], ...]


class FinishedChart(alt.TopLevelMixin):
    """The same chart for `mo.ui.altair_chart`, which would copy and convert every layer anew."""

    _schema = alt.TopLevelLayerSpec._schema

    def __init__(self, grid: Grid) -> None:
        frame, (data, parameters) = _frame_as_dict(_shape(grid)), _content(grid)
        own = {
            "data": data,
            "params": parameters + frame["params"],
            "height": _ROW * len(grid.rows),
        }
        super().__init__(**frame | own)

    def copy(self, *_: Any, **__: Any) -> Self:
        return self

    def to_dict(self, *_: Any, **__: Any) -> dict[str, Any]:
        return dict(self._kwds)


def chart(grid: Grid) -> alt.LayerChart:
    """The grid as an Altair chart, with a point selection on `row` and `column`."""
    drawn: alt.LayerChart = _frame(*_shape(grid)).copy(deep=False)
    drawn.data, parameters = _content(grid)
    drawn.params = [*(alt.VariableParameter(**each) for each in parameters), *drawn["params"]]
    drawn.height = _ROW * len(grid.rows)
    return drawn


def _shape(grid: Grid) -> _Shape:
    purposes = tuple(column.bots[0].purpose for column in grid.columns)
    return _Shape(purposes, grid.is_folded, grid.legend)


def _content(grid: Grid) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The chart's data, and its parameters that hold texts."""
    labels = [
        _ROW_MARK + label if row in grid.marked_rows else label
        for row, label in enumerate(grid.labels)
    ]
    tiles = list(dict.fromkeys(tile for column in grid.columns for tile in column.tiles))
    values = {
        "labels": labels,
        "letters": max(map(len, grid.labels), default=0) + len(_ROW_MARK),
        "headings": [_heading(column, grid.selected) for column in grid.columns],
        "bots": [_names(column.bots) for column in grid.columns],
        "outlines_clicks": grid.selected is None,
        "tiles": [_look(tile, grid) for tile in tiles],
    }
    data = {"values": _cells(grid, tiles), "format": {"type": "csv"}}
    return data, [{"name": name, "value": value} for name, value in values.items()]


def picked(grid: Grid, selection: Mapping[str, Sequence[object]]) -> tuple[Bot, str] | None:
    """The bot and the row that a chart's selection stands for."""
    if not (selection.get("row") and selection.get("column")):
        return None
    row, column = (int(str(selection[field][0])) for field in ("row", "column"))
    if row >= len(grid.rows) or column >= len(grid.columns):
        return None
    return grid.bots[column], grid.rows[row]


def clicked_cell(
    matrix: Matrix, selections: Mapping[str, Mapping[str, Sequence[object]]]
) -> tuple[Bot, str] | None:
    """The bot and the URL that were clicked in `matrix.chart()`, from marimo's `selections`."""
    return picked(verdict_grid(matrix), selections.get(PICK, {}))


def _heading(column: GridColumn, selected: tuple[Bot, str] | None) -> str:
    if selected is not None and len(column.bots) > 2 and selected[0] in column.bots:
        return f"{column.title} ({selected[0]} selected)"
    return column.title


def _look(tile: Tile, grid: Grid) -> dict[str, object]:
    return {
        "glyph": tile.glyph,
        "caption": tile.caption if grid.is_folded else "",
        "ink": dict(grid.legend)[tile.key].ink,
        "facts": dict(zip(grid.tooltip, tile.tooltip, strict=True)),
    }


def _cells(grid: Grid, tiles: Sequence[Tile]) -> str:
    numbers = {tile: number for number, tile in enumerate(tiles)}
    text, columns = io.StringIO(), list(enumerate(zip(grid.columns, grid.bots, strict=True)))
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["row", "column", "key", "tile", "edge"])
    for row, name in enumerate(grid.rows):
        marked = "marked" if row in grid.marked_rows else ""
        for at, (column, bot) in columns:
            tile = column.tiles[row]
            edge = "selected" if (bot, name) == grid.selected else marked
            writer.writerow([row, at, tile.key, numbers[tile], edge])
    return text.getvalue()


def _names(bots: Sequence[Bot]) -> str:
    names = (f"{bot} ({bot.conduct})" if bot.conduct in MARKS else bot.name for bot in bots)
    return visible(series(names if len(bots) == 1 else map(str, bots), most=30))


def _slots(purposes: Sequence[Purpose]) -> tuple[list[str], list[dict[str, str]]]:
    """The columns, with blanks that part the purposes and make room for each one's name."""
    slots, starts = list[str](), []
    for purpose, members in groupby(range(len(purposes)), key=purposes.__getitem__):
        columns = list(map(str, members))
        starts.append({"column": columns[0], "purpose": purpose.value})
        blanks = max(1, ceil(6.5 * len(purpose) / _NARROW_CELL) - len(columns))
        slots += [*columns, *(f"after {columns[-1]}, {blank}" for blank in range(blanks))]
    return slots[:-1], starts


def _layout(slots: int, is_folded: bool) -> dict[str, str]:
    """Vega expressions for the sizes, from the chart's width and the longest label's letters."""
    least, most = (
        (max(_NARROW_CELL, min(250, 480 // slots)), 360) if is_folded else (_NARROW_CELL, 28)
    )
    margin = 0 if least >= 100 else _MARGIN
    spare = f"room - {margin + slots * least}"
    return {
        "room": "width - 8",  # The rest is for the edge of a selected cell.
        "stacked": f"{spare} < min(170, letters * {_LETTER})",
        "indent": f"stacked ? 0 : min(letters * {_LETTER} + 10, {spare})",
        "cell": f"clamp((room - (stacked ? 0 : indent + {margin})) / {slots}, 12, {most})",
        "wrap": f"floor((stacked ? room : indent - 10) / {_LETTER})",
        "above": "stacked ? (letters > wrap ? 27 : 15) : 0",
    }


def _expr(expression: str) -> alt.ExprRef:
    return alt.ExprRef(expr=expression)


def _x(slots: Sequence[str], is_folded: bool) -> alt.X:
    is_level = "cell >= 100"
    span = [_expr("indent"), _expr(f"indent + cell * {len(slots)}")]
    return (
        alt.X("column:N")
        .scale(domain=slots, range=span, paddingInner=_expr("2 / cell"), paddingOuter=0)
        .axis(
            orient="top",
            title=None,
            labelExpr="headings[datum.value] || ''",
            labelAngle=_expr(f"{is_level} ? 0 : stacked ? 270 : 320"),
            labelAlign="left",
            labelBaseline="middle",
            labelOffset=_expr(f"{is_level} ? 8 - cell / 2 : 0"),
            labelLimit=_expr(f"{is_level} ? cell - 10 : 180"),
            labelPadding=10 if is_folded else 22,
            labelFontSize=11.5,
            labelFontWeight="bold" if is_folded else "normal",
        )
    )


def _y() -> alt.Y:
    label, pitch = "labels[datum.value]", f"({_ROW} + above)"
    wraps = f"length({label}) > wrap"
    span = [_expr("above"), _expr(f"height / {_ROW} * {pitch}")]
    return (
        alt.Y("row:N", sort=None)
        .scale(range=span, paddingInner=_expr(f"(2 + above) / {pitch}"), paddingOuter=0)
        .axis(
            title=None,
            labelExpr=f"{wraps} ? [slice({label}, 0, wrap), slice({label}, wrap)] : {label}",
            labelAlign="left",
            labelPadding=0,
            labelOffset=_expr(f"stacked ? ({wraps} ? -30 : -18.5) : ({wraps} ? -5.5 : 0)"),
            labelLimit=_expr(f"wrap * {_LETTER} + 8"),
            labelLineHeight=11.5,
            labelFont="ui-monospace, Menlo, Consolas, monospace",
            labelFontSize=11.5,
            labelFontWeight=_expr(f"slice({label}, 0, 2) == '{_ROW_MARK}' ? 'bold' : 'normal'"),
        )
    )


def _colour(legend: Sequence[tuple[str, Swatch]]) -> alt.Color:
    widths = [6 * len(key) + 8 for key, _ in legend]
    in_one_row = sum(widths) + 20 * len(widths)
    across = f"width >= {in_one_row} ? {len(widths)} : max(floor(width / {max(widths)}), 1)"
    below = f"10 + height / {_ROW} * above"
    return (
        alt.Color("key:N", title=None)
        .scale(domain=[key for key, _ in legend], range=[swatch.fill for _, swatch in legend])
        .legend(orient="bottom", columns=_expr(across), offset=_expr(below), symbolStrokeWidth=0)
    )


@lru_cache(maxsize=32)
def _frame_as_dict(shape: _Shape) -> dict[str, Any]:
    frame = _frame(*shape).copy(deep=False)
    frame.data = {"name": "cells"}  # Altair would make up data for each layer that has none.
    spec: dict[str, Any] = frame.to_dict(validate=False)
    return spec


@lru_cache(maxsize=32)
def _frame(
    purposes: tuple[Purpose, ...],
    is_folded: bool,
    legend: tuple[tuple[str, Swatch], ...],
) -> alt.LayerChart:
    """The chart without its data and its labels."""
    slots, starts = _slots(purposes)
    if is_folded:
        slots, starts = [str(column) for column in range(len(purposes))], []
    cell = alt.Chart().encode(_x(slots, is_folded), _y())
    tile, has_detail = "tiles[datum.tile]", "cell >= 100"
    is_clicked = (
        f"outlines_clicks && {PICK}.row && "
        f"{PICK}.row[0] == datum.row && {PICK}.column[0] == datum.column"
    )
    about = "{title: labels[datum.row], Bot: bots[datum.column]}"
    layers = [
        cell.mark_rect(
            cornerRadius=3,
            cursor="pointer",
            aria=False,
            stroke=_expr(
                f"datum.edge == 'selected' || ({is_clicked}) ? 'currentColor' : "
                f"datum.edge ? '{palette.MARKED.fill}' : null"
            ),
            strokeWidth=2.5,
            tooltip=_expr(f"merge({about}, {tile}.facts)"),
        )
        .encode(_colour(legend or (("", palette.NEUTRAL),)))
        .add_params(alt.selection_point(PICK, fields=["row", "column"], toggle=False, clear=False)),
        cell.mark_text(
            text=_expr(f"{has_detail} ? {tile}.caption : {tile}.glyph"),
            color=_expr(f"{tile}.ink"),
            align=_expr(f"{has_detail} ? 'left' : 'center'"),
            dx=_expr(f"{has_detail} ? 8 - cell / 2 : 0"),
            dy=1,
            limit=_expr(f"{has_detail} ? cell - 14 : 0"),
            fontSize=_expr(f"cell < 22 && length({tile}.glyph) > 1 ? 7 : 11.5"),
            fontWeight=_expr(f"{has_detail} ? 'normal' : 'bold'"),
            aria=False,
            tooltip=None,
        ),
    ]
    if starts:
        layers.append(
            alt.Chart({"values": starts})
            .mark_text(
                align="left",
                dx=_expr("1 - cell / 2"),
                y=-9,
                fontSize=_expr("cell < 22 ? 8 : 11"),
                fontWeight="bold",
                color="currentColor",
            )
            .encode(x="column:N", text="purpose:N")
        )
    sizes = _layout(max(len(slots), 1), is_folded)
    frame: alt.LayerChart = (
        alt.layer(*layers, width="container", background="transparent", padding=2)
        .add_params(*(alt.param(name, expr=size) for name, size in sizes.items()))
        .properties(
            autosize=alt.AutoSizeParams(type="pad", contains="padding"),
            usermeta={"embedOptions": {"renderer": "svg", "actions": False}},
        )
        .configure_view(stroke=None, continuousWidth=960)
        .configure_axis(ticks=False, domain=False, labelColor="currentColor")
        .configure_legend(labelColor="currentColor", labelFontSize=11.5, labelLimit=260)
    )
    return frame
