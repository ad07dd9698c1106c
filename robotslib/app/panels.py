"""The explainer's panels. Each is a function from the notebook's values to a cell's output.

Their HTML is in `templates/explainer.html`, where `on` is the page.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import altair as alt
import marimo as mo

from robotslib.analysis.audit import Show, breadcrumbs
from robotslib.app import opening, transitions
from robotslib.app.examples import EXAMPLE_EXPECTATIONS, EXAMPLES
from robotslib.app.explainer import Explainer
from robotslib.app.page import Notices
from robotslib.app.review import Results
from robotslib.app.scenario import Scenario
from robotslib.app.view import Filter, Tab, View
from robotslib.bots import CATALOGUE, DEFAULT_BOTS, Purpose
from robotslib.explanation import Explanation
from robotslib.matrix import Matrix
from robotslib.views import grids, heatmaps, marks
from robotslib.views.html import Macros

Output = mo.Html | None

_html = Macros(
    "app/templates/explainer.html",
    Filter=Filter,
    Purpose=Purpose,
    Show=Show,
    Tab=Tab,
    breadcrumbs=breadcrumbs,
    opening=opening,
    transitions=transitions,
    CATALOGUE=grids.by_purpose(CATALOGUE),
    DEFAULT_BOTS=DEFAULT_BOTS,
    EXAMPLES=EXAMPLES,
    EXAMPLE_EXPECTATIONS=EXAMPLE_EXPECTATIONS,
    PAGE_SIZE=grids.PAGE_SIZE,
)


class Uploads(NamedTuple):
    file: mo.ui.file
    list: mo.ui.file
    comparison: mo.ui.file


# Who may crawl what


@dataclass(frozen=True, eq=False, kw_only=True)
class _MatrixInView(Matrix):
    """The URLs on show. Its chart follows the Display menu, and outlines the selected square."""

    grid: grids.Grid

    def chart(self) -> alt.LayerChart:
        return heatmaps.chart(self.grid)


def heatmap(
    page: Explainer, matrix: Matrix, view: View, chart_of: Callable[[Matrix], object]
) -> Output:
    """The page of the matrix with the selected square; or, with no file yet, how to get one."""
    if page.work.scenario.is_waiting:
        return page.draw(_html.how_to_paste, page.work.scenario)
    if view.tab is not Tab.MATRIX and not page.is_editing:
        return None
    rows = view.rows(matrix)
    shown = matrix.part(rows[position] for position in view.page(matrix))
    bot, url = view.cell_in(matrix)
    if view.step and view.holds_back_verdict(matrix.explain(bot, url)):
        grid = grids.untold_grid(shown, folded=view.is_merged)
    else:
        grid = grids.verdict_grid(shown, view.colouring, folded=view.is_merged)
    grid = page.fitted(grid)._replace(
        selected=(bot, matrix.robots.address(url).text),
        marked_rows=_rows_decided_by(view.cursor, shown),
    )
    in_view = _MatrixInView(shown.robots, shown.bots, shown.addresses, shown.others, grid=grid)
    chart = page.clickable_chart(grid, page.select, chart_of(in_view))
    return page.draw(_html.heatmap, matrix, view, grid, chart)


def _rows_decided_by(line: int, matrix: Matrix) -> frozenset[int]:
    if not line:
        return frozenset()
    columns = [matrix.column(bot).winners for bot in matrix.bots]
    return frozenset(
        row
        for row in matrix.own_rows
        if any((winner := winners[row]) and winner.line == line for winners in columns)
    )


def answer(page: Explainer, why: Explanation) -> Output:
    return page.draw(_html.answer, why, page.work.get_view()) if page.shows_steps else None


def steps(page: Explainer, matrix: Matrix, why: Explanation) -> Output:
    """All steps, for the app. In marimo's editor the cells that teach show them."""
    if not page.shows_steps:
        return None
    if page.is_editing:
        return _choice_of_square(page, matrix, why)
    return page.draw(_html.steps_reached, why, page.work.get_view().step, page.is_in_editor(why))


def _choice_of_square(page: Explainer, matrix: Matrix, why: Explanation) -> Output:
    """In marimo's editor the heatmap scrolls away, so the sidebar has the bot and the URL too."""
    view, selected = page.work.get_view(), why.address.text
    on_show = [matrix.addresses[view.rows(matrix)[position]].text for position in view.page(matrix)]
    bots = {bot.name: bot for bot in (*matrix.bots, why.bot)}
    bot_menu = mo.ui.dropdown(
        bots, why.bot.name, label="Bot", on_change=lambda bot: page.select(bot, selected)
    )
    url_menu = mo.ui.dropdown(
        list(dict.fromkeys([*on_show, selected])),
        selected,
        label="URL",
        on_change=lambda url: page.select(why.bot, url),
    )
    return mo.sidebar(page.draw(_html.choice_of_square, bot_menu, url_menu), width="368px")


# The whole file


def open_tab(
    page: Explainer, now: Scenario, view: View, results: Results, uploads: Uploads
) -> Output:
    """Whichever tab is open, other than the matrix."""
    review, summary, chart = results.review, results.summary, None
    if view.tab is Tab.CHANGES and review and review.changed.flips:
        grid = grids.change_grid(
            *review.changed.matrices(review.matrix.bots), folded=view.is_merged
        )
        chart = page.clickable_chart(grid._replace(selected=view.example), page.explain_example)
    elif view.tab is Tab.SITE and summary and summary.sections:
        sections = summary.sections[view.first_section :][: grids.PAGE_SIZE]
        grid = grids.section_grid(
            sections, summary.matrix.bots, summary.alike if view.is_merged else ()
        )
        chart = page.clickable_chart(grid, page.enter_section)
    page.expectation_box.show(now.expected.encode(errors="replace"), marks.NO_MARKS)
    tabs = _tab_controls(page, view) if page.is_editing else None
    return page.draw(_html.open_tab, now, view, results, chart, uploads, tabs)


# Chores


def top(
    page: Explainer,
    scenario: Scenario,
    view: View,
    results: Results,
    notices: Notices,
    uploads: Uploads,
) -> Output:
    """The toolbar, notices and, in the app, the tabs."""
    tabs = None if page.is_editing else _tab_controls(page, view)
    return page.draw(_html.top, scenario, view, results, notices, uploads, tabs)


def _tab_controls(page: Explainer, view: View) -> dict[str, object]:
    """Made anew each time, as the page changes their values, which marimo's controls can't."""
    shown = {bot.purpose for bot in page.work.scenario.bots}
    show = partial(page.action, page.work.apply, transitions.with_purpose)
    return {
        "merge": mo.ui.switch(
            view.is_merged,
            label="Merge equal columns",
            on_change=lambda on: page.work.look(is_merged=on),
        ),
        "purposes": [mo.ui.checkbox(p in shown, label=p.value, on_change=show(p)) for p in Purpose],
    }


def inputs(page: Explainer, scenario: Scenario, uploads: Uploads) -> Output:
    """The editor and the URLs: on the left of the app, and in the sidebar of marimo's editor."""
    page.url_box.show(
        scenario.typed.encode(errors="replace"), marks.NO_MARKS, page.drafts.unsent_slots[1]
    )
    sites = scenario.draft.matrix(
        [], scenario.urls, scenario.others, compared_with=scenario.compared_with
    )
    column = page.draw(_html.inputs, scenario, sites, uploads)
    return mo.sidebar(column, width="368px") if page.is_editing else column


def upload_buttons(page: Explainer, scenario: Scenario) -> Uploads:
    """They are made anew for each `scenario`, as one that has been used goes on naming its file."""
    loader, again = page.loader, page.work.refresh
    return Uploads(
        page.upload("Upload", loader.upload, again),
        page.upload("Upload a list", loader.upload_list, again),
        page.upload("Upload and compare", loader.compare_upload, again),
    )


def following(page: Explainer, matrix: Matrix, why: Explanation, results: Results) -> Output:
    """Hand the values to the page. Gives any edits on offer, and dims what is out of date."""
    page.follow(matrix, why)
    found = (
        results.summary if page.work.get_view().tab in (Tab.MATRIX, Tab.SITE) else results.review
    )
    return page.draw(
        _html.following, page.get_results().offers, found is not None and found.matrix is not matrix
    )


def footer(page: Explainer) -> Output:
    return page.draw(_html.footer)


def connection(page: Explainer) -> Output:
    return page.connection(layout=Path(__file__).with_name("templates") / "explainer.css")
