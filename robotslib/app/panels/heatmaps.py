"""The heatmap of all bots by the URLs on one page of the list."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import marimo as mo

from robotslib.app.explainer import Explainer
from robotslib.app.panels.lists import Filters, Labelled, chart_menus, filters, pager
from robotslib.app.view import Filter, Tab, View
from robotslib.bots import Bot
from robotslib.common.wording import count
from robotslib.matrix import Matrix
from robotslib.views import grids
from robotslib.views.answer import Verdict, verdict_of
from robotslib.views.controls import Menu
from robotslib.views.html import Macros

_html = Macros("app/templates/heatmaps.html")


class Heatmap(NamedTuple):
    title: str
    hint: str
    menus: Sequence[Menu]
    filters: Filters | None
    verdict: Verdict | None
    """For a phone, where the answer is out of view."""
    chart: object
    move: Callable[[str], None]
    bots: Sequence[Bot]
    pager: Labelled


def heatmap(page: Explainer, matrix: Matrix, view: View) -> mo.Html | None:
    if page.work.scenario.is_waiting or not (view.tab is Tab.EXPLAIN or page.is_editing):
        return None
    rows = view.rows(matrix)
    shown = matrix.part(rows[position] for position in view.page(matrix))
    why = matrix.explain(*view.cell_in(matrix))
    if view.presentation:
        grid = grids.hiding_grid(shown, view.presentation.revealed)
    else:
        grid = grids.verdict_grid(shown, view.colouring, folded=view.is_merged)
        grid = grid._replace(marked_rows=_rows_decided_by(view.cursor, shown))
    row = shown.row_of(why.address)
    grid = grid._replace(selected=None if row is None else (why.bot, grid.rows[row]))
    example_urls, is_long = page.example_urls(matrix), len(matrix.addresses) > grids.PAGE_SIZE
    examples = [url in example_urls for url in shown.urls]
    if any(examples) and not all(examples):
        pairs = zip(grid.labels, examples, strict=True)
        labels = (f"{label} (example)" if is_example else label for label, is_example in pairs)
        grid = grid._replace(labels=tuple(labels))
    found = Heatmap(
        title="All bots and example URLs" if examples and all(examples) else "All bots and URLs",
        hint=_hint(matrix, view, grid),
        menus=chart_menus(page, view),
        filters=filters(page, view) if is_long or view.filter != Filter() else None,
        verdict=verdict_of(why) if page.browser.is_narrow and not view.presentation else None,
        chart=page.clickable_chart(grid, page.select) if grid.rows else None,
        move=partial(page.move, grid),
        bots=matrix.bots,
        pager=pager(view.page(matrix), len(rows), "URL", page.select_position),
    )
    return page.draw(_html.heatmap, found)


def _rows_decided_by(line: int, matrix: Matrix) -> frozenset[int]:
    if not line:
        return frozenset()
    columns = [matrix.column(bot).winners for bot in matrix.bots]
    return frozenset(
        row
        for row in matrix.own_rows
        if any((winner := winners[row]) and winner.line == line for winners in columns)
    )


def _hint(matrix: Matrix, view: View, grid: grids.Grid) -> str:
    at_cursor = matrix.robots.lines[view.cursor - 1 : view.cursor]
    if view.presentation or not any(line.is_rule for line in at_cursor):
        return "Click a square to explain it"
    if grid.marked_rows:
        return f"Line {view.cursor} decides {count(len(grid.marked_rows), 'URL')} here, marked ▶"
    return f"Line {view.cursor} decides no URL here"
