"""A grid drawn as an Altair chart, and a click on that chart read back.

The chart's data has a row for each square, with the fields `url`, `bot`, `purpose`, `verdict`,
`rule` and `length`, and a few more for its look. It sets nothing that only a whole page may have,
so it can be layered or put beside another. A chart is drawn for every keystroke, and Altair's
classes are slow to build and to copy. So marks and channels are plain Vega-Lite, and the data CSV.
"""

import csv
import io
import json
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby
from math import ceil
from typing import Any, NamedTuple

import altair as alt

from robotslib.bots import Bot
from robotslib.common.wording import series, shorten
from robotslib.matrix import Matrix
from robotslib.urls import may_hold_login, without_logins
from robotslib.views import grids, palette
from robotslib.views.grids import Grid, verdict_grid
from robotslib.views.palette import Swatch

PICKS = {"bot": "pick", "file": "pick_file"}
"""The name of the chart's selection, by the field of its columns. It has that field and `url`."""

Selections = Mapping[str, Mapping[str, Sequence[object]]]
_Spec = dict[str, Any]

_FIELDS = ("url", "bot", "purpose", "verdict", "rule", "length")
_FIELDS_FOR_LOOK = ("key", "text", "ink", "note", "edge")
_SQUARE = 26  # Pixels, as are the next two.
_WIDTH = 600
_WIDTH_ON_A_PHONE = 345
# Only an SVG can take the colour of its page. On a canvas, the text gets that of the chart's theme.
_IN_THE_PAGES_COLOUR = {
    "axis": {"labelColor": "currentColor"},
    "style": {name: {"fill": "currentColor"} for name in ("guide-label", "guide-title")},
}
_TEXT = {"labelFontSize": 11.5}
_PLAIN_AXIS = {"title": None, "ticks": False, "domain": False, **_TEXT}


class _Layout(NamedTuple):
    slots: list[str]
    """The columns' titles, with blanks between the purposes."""
    purposes: list[dict[str, str]]
    """Each purpose's name and first column, where there is room to show those."""
    width: int
    """Of one column."""

    @property
    def has_captions(self) -> bool:
        return self.width >= 100


def chart(grid: Grid) -> alt.LayerChart:
    layout = _layout(grid)
    place = {"x": _columns(grid, layout), "y": _rows(grid, layout)}
    layers = [_squares(grid, place), _texts(layout, place)]
    if layout.purposes:
        layers.append(_purposes(layout))
    drawn = alt.LayerChart(
        layer=layers,
        width={"step": layout.width},
        height={"step": 42 if grid.is_narrow else _SQUARE - 2},
        view={"stroke": None},
    )
    drawn.data = data_of(grid)
    return drawn


def data_of(grid: Grid) -> _Spec:
    has_captions, text = _layout(grid).has_captions, io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow((*_FIELDS, *_FIELDS_FOR_LOOK, *(["file"] if grid.is_of_files else [])))
    columns, selected = list(zip(grid.columns, grid.bots, strict=True)), grid.selected_square
    for row, url in enumerate(grid.rows):
        for position, (column, bot) in enumerate(columns):
            tile = column.tiles[row]
            note = f"line {tile.line}" if tile.line else tile.remark
            if column.bots[1:]:
                note += f" (for {series(map(str, column.bots), 99)})"
            edge = ""
            if (position, row) == selected:
                edge = "selected"
            elif row in grid.marked_rows:
                edge = "marked"
            name = bot.name if grid.is_of_files else column.title
            about = (url, name, bot.purpose, tile.verdict, tile.rule, tile.length)
            words = tile.caption if has_captions else tile.glyph
            look = (tile.key, words, grid.legend[tile.key].ink, note, edge)
            fields = (*about, *look, *([column.title] if grid.is_of_files else []))
            writer.writerow(map(as_text, map(str, fields)))
    return {
        "values": text.getvalue(),
        "format": {"type": "csv", "parse": {"length": "number"}},
    }


def for_page(drawn: Any) -> Any:
    """A chart with what only the outermost one may set: no background, and text that is sharp."""
    drawn = drawn.copy(deep=False)
    own = {
        "background": "transparent",
        "padding": 3,
        "config": _IN_THE_PAGES_COLOUR,
        "usermeta": {"embedOptions": {"renderer": "svg", "actions": False}},
    }
    for name, value in own.items():
        if drawn[name] is alt.Undefined:
            drawn[name] = value
    return drawn


def clicked_square(grid: Grid, selections: Selections) -> tuple[int, int] | None:
    """The column and the row that were clicked, from the `selections` of marimo's chart."""
    clicked = selections.get(PICKS[_column_field(grid)], {})
    titles, urls = clicked.get(_column_field(grid), ()), clicked.get("url", ())
    columns = [at for at, column in enumerate(grid.columns) if as_text(column.title) in titles]
    rows = [at for at, url in enumerate(grid.rows) if as_text(url) in urls]
    return (columns[0], rows[0]) if columns and rows else None


def picked(grid: Grid, selections: Selections) -> tuple[Bot, str] | None:
    """The bot and the row that were clicked."""
    square = clicked_square(grid, selections)
    return square and (grid.bots[square[0]], grid.rows[square[1]])


def clicked_cell(matrix: Matrix, selections: Selections) -> tuple[Bot, str] | None:
    """The bot and the URL that were clicked in `matrix.chart()`, from marimo's `selections`."""
    return picked(verdict_grid(matrix), selections)


def as_text(text: str) -> str:
    """Users' text as it may stand in a chart, which can be saved and sent on.

    Altair puts a chart into a script element unescaped, which “</script>” would end. So each “<”
    gets a word joiner after it, which does not show.
    """
    return (without_logins(text) if may_hold_login(text) else text).replace("<", "<\u2060")


def _literal(value: object) -> str:
    """A list or a dict of users' text, to stand in one of Vega's expressions."""
    return as_text(json.dumps(value, ensure_ascii=False))


def _column_field(grid: Grid) -> str:
    return "file" if grid.is_of_files else "bot"


def _layout(grid: Grid) -> _Layout:
    titles = [as_text(column.title) for column in grid.columns]
    room = _WIDTH_ON_A_PHONE if grid.is_narrow else _WIDTH
    shared_out = room // max(len(titles), 1)
    if grid.is_folded or grid.is_of_files:
        return _Layout(titles, [], max(15 if grid.is_narrow else _SQUARE, min(330, shared_out)))
    slots, purposes = list[str](), []
    for purpose, members in groupby(grid.columns, key=lambda column: column.bots[0].purpose):
        own = [as_text(column.title) for column in members]
        purposes.append({"bot": own[0], "purpose": purpose.value})
        for_its_name = 0 if grid.is_narrow else ceil(6.5 * len(purpose) / _SQUARE) - len(own)
        slots += [*own, *(f"after {own[-1]}, {blank}" for blank in range(max(1, for_its_name)))]
    if grid.is_narrow:
        return _Layout(slots[:-1], [], max(15, min(_SQUARE, room // max(len(slots), 1))))
    return _Layout(slots[:-1], purposes, _SQUARE)


def _labelled(values: Sequence[str], labels: Sequence[object]) -> str:
    """An expression that gives each value of an axis its label."""
    return f"{_literal(labels)}[indexof({_literal(values)}, datum.value)]"


def _bold_if_selected(grid: Grid, axis: int, values: Sequence[str]) -> object:
    """The weight of an axis's labels, which lead the eye to the selected square."""
    if grid.selected_square is None:
        return "normal"
    return {"expr": f"datum.value == {_literal(values[grid.selected_square[axis]])} ? 800 : 400"}


def _columns(grid: Grid, layout: _Layout) -> _Spec:
    titles = [column.title for column in grid.columns]
    labels = titles if grid.is_of_files else [column.label for column in grid.columns]
    axis: _Spec = {
        **_PLAIN_AXIS,
        "orient": "top",
        "labelExpr": f"{_labelled(titles, labels)} || ''",
        "labelAlign": "left",
        "labelBaseline": "middle",
        "labelAngle": 270 if grid.is_narrow else 320,
        "labelLimit": 180,
        "labelPadding": 22 if layout.purposes else 10,
        "labelFontWeight": _bold_if_selected(grid, 0, titles),
    }
    if layout.has_captions:
        axis.update(labelAngle=0, labelOffset=8 - layout.width / 2, labelLimit=layout.width - 10)
    if grid.is_narrow:
        axis.update(labelPadding=14)
    scale = {"domain": layout.slots, "paddingInner": 2 / layout.width}
    return {"field": _column_field(grid), "type": "nominal", "scale": scale, "axis": axis}


def _rows(grid: Grid, layout: _Layout) -> _Spec:
    """On a phone each label stands above its row, so that nothing has to be scrolled."""
    labels = [
        f"▶ {label}" if row in grid.marked_rows else label for row, label in enumerate(grid.labels)
    ]
    axis: _Spec = {
        **_PLAIN_AXIS,
        "labelLimit": 0,
        "labelFont": "ui-monospace, Menlo, Consolas, monospace",
        "labelFontWeight": _bold_if_selected(grid, 1, grid.rows),
    }
    if grid.is_narrow:
        scale = {"paddingInner": 0.45, "paddingOuter": 0.25}
        axis.update(labelAlign="left", labelPadding=-1, labelOffset=-19)
        axis.update(labelExpr=_labelled(grid.rows, [shorten(label, 48) for label in labels]))
    else:
        scale = {"paddingInner": 2 / _SQUARE}
        letters = 52 if layout.width >= 200 else 32
        lines = [_on_two_lines(label, letters) for label in labels]
        offsets = [-5.5 * (len(each) - 1) for each in lines]
        axis.update(labelExpr=_labelled(grid.rows, lines), labelLineHeight=11.5, labelPadding=8)
        if any(offsets):
            axis.update(labelOffset={"expr": _labelled(grid.rows, offsets)})
    return {"field": "url", "type": "nominal", "sort": None, "scale": scale, "axis": axis}


def _on_two_lines(label: str, letters: int) -> list[str]:
    label = shorten(label, 2 * letters)
    return [line for line in (label[:letters], label[letters:]) if line]


def _squares(grid: Grid, place: _Spec) -> alt.Chart:
    column = _column_field(grid)
    pick = PICKS[column]
    is_clicked = f"{pick}.url[0] == datum.url && {pick}.{column}[0] == datum.{column}"
    is_chosen = f"({pick}.url ? {is_clicked} : datum.edge == 'selected')"
    marked = f"datum.edge == 'marked' ? '{palette.MARKED.fill}' : null"
    edge = f"{is_chosen} ? '{palette.SELECTED}' : {marked}"
    mark = {
        "type": "rect",
        "cornerRadius": {"expr": f"{is_chosen} ? 12 : 4"},
        "cursor": "pointer",
        "aria": False,
        "stroke": {"expr": edge},
        "strokeWidth": 3,
    }
    fields = ("url", column, "verdict", "rule", "length", "note")
    tooltip = [{"field": field, "type": "nominal"} for field in fields]
    encoding = place | {"color": _colour(grid.legend, grid.is_narrow), "tooltip": tooltip}
    return _layer(mark, encoding).add_params(_selection(column))


@cache
def _selection(column: str) -> alt.Parameter:
    return alt.selection_point(PICKS[column], fields=["url", column], toggle=False, clear=False)


def _layer(mark: _Spec, channels: _Spec) -> alt.Chart:
    layer = alt.Chart()
    layer.mark, layer.encoding = mark, alt.FacetedEncoding()
    for name, channel in channels.items():
        layer.encoding[name] = channel
    return layer


def _colour(legend: Mapping[str, Swatch], is_narrow: bool) -> _Spec:
    """By `verdict`, and paler where no rule matched. Any other legend goes by `key`."""
    fills = [swatch.fill for swatch in legend.values()]
    look = {
        **_TEXT,
        "orient": "bottom",
        "columns": 2 if is_narrow else 4,
        "symbolStrokeWidth": 0,
        "title": None,
        "labelLimit": 260,
        "offset": 10,
    }
    if not legend.keys() <= grids.VERDICTS.keys():
        scale = {"domain": list(map(as_text, legend)), "range": fills}
        return {"field": "key", "type": "nominal", "scale": scale, "legend": look}
    values = ("allowed", "no rule", "blocked", "not covered")
    verdicts = [dict(zip(grids.VERDICTS, values, strict=True))[key] for key in legend]
    return {
        "condition": {"test": f"datum.key == '{grids.NO_RULE}'", "value": palette.ALLOWED.fill},
        "field": "verdict",
        "type": "nominal",
        "scale": {"domain": verdicts, "range": fills},
        "legend": look | {"labelExpr": _labelled(verdicts, list(legend))},
    }


def _texts(layout: _Layout, place: _Spec) -> alt.Chart:
    mark: _Spec = {
        "type": "text",
        "color": {"expr": "datum.ink"},
        "dy": 1,
        "fontSize": 11.5,
        "aria": False,
        "tooltip": None,
    }
    if layout.has_captions:
        mark.update(align="left", dx=8 - layout.width / 2, limit=layout.width - 14)
    else:
        mark.update(fontWeight="bold")
    # The axes and scales come from the layer of squares.
    x, y = ({"field": place[each]["field"], "type": "nominal"} for each in ("x", "y"))
    encoding = {"x": x, "y": y | {"sort": None}, "text": {"field": "text", "type": "nominal"}}
    return _layer(mark, encoding)


def _purposes(layout: _Layout) -> alt.Chart:
    mark = {
        "type": "text",
        "align": "left",
        "dx": 1 - layout.width / 2,
        "y": -9,
        "fontWeight": "bold",
        # No theme colours a text mark. This grey can be read on light and on dark.
        "color": {"expr": "background == 'transparent' ? 'currentColor' : '#808893'"},
    }
    encoding = {
        "x": {"field": "bot", "type": "nominal"},
        "text": {"field": "purpose", "type": "nominal"},
    }
    layer = _layer(mark, encoding)
    layer.data = {"values": layout.purposes}
    return layer
