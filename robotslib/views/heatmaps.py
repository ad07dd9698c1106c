"""A grid drawn as an Altair chart, and a click on that chart read back."""

import csv
import io
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby

import altair as alt

from robotslib.bots import Bot
from robotslib.views.grids import (
    MARKS,
    PAGE_SIZE,
    Colouring,
    Grid,
    by_purpose,
    change_grid,
    neighbour,
    section_grid,
    verdict_grid,
)
from robotslib.views.palette import Swatch
from robotslib.wording import visible

__all__ = [
    "MARKS",
    "PAGE_SIZE",
    "PICK",
    "Colouring",
    "Grid",
    "by_purpose",
    "change_grid",
    "chart",
    "neighbour",
    "picked",
    "section_grid",
    "verdict_grid",
]

PICK = "pick"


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
