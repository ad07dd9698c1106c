"""The tabs, and whichever of them is open, other than Explain."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import marimo as mo

from robotslib.analysis.diff.changes import Diff
from robotslib.analysis.expectations.outcomes import Outcomes
from robotslib.analysis.triage import Triage
from robotslib.app import opening
from robotslib.app.explainer import Explainer
from robotslib.app.page import Notice
from robotslib.app.panels.chores import Uploads
from robotslib.app.panels.lists import Filters, Labelled, chart_menus, filters, pager
from robotslib.app.panels.result_buttons import PageButtons
from robotslib.app.review import Results, Review, Summary
from robotslib.app.scenario import Scenario
from robotslib.app.view import Tab, View
from robotslib.common.wording import on_lines, shorten
from robotslib.views import grids, marks
from robotslib.views.controls import Button, Menu, MenuPart
from robotslib.views.html import Drawing, Macros

_html = Macros("app/templates/tabs.html")


class Changes(NamedTuple):
    against: str
    menus: Sequence[Menu]
    buttons: Sequence[Button]
    changed: Diff | None
    """None when there is nothing to compare with."""
    chart: object


class Expectations(NamedTuple):
    box: object
    box_height: int
    outcomes: Outcomes | None
    trial: Button | None
    """Opens the first example with its own expectations."""


class Site(NamedTuple):
    rules: Triage | None
    unused: str
    bots: Sequence[Button]
    menus: Sequence[Menu]
    filters: Filters
    chart: object
    pager: Labelled
    list_urls: Button
    sections: Sequence[Button]


def tab_buttons(page: Explainer, view: View, results: Results) -> list[Button]:
    review, counts = results.review, {}
    if review and review.matrix.robots.status.is_file:
        counts = {
            Tab.CHANGES: review.changed.size,
            Tab.PROBLEMS: len(review.findings.serious),
            Tab.EXPECTATIONS: len(review.outcomes.failing),
        }
    return [
        Button(
            tab, partial(page.open_tab, tab), is_pressed=tab is view.tab, number=counts.get(tab, 0)
        )
        for tab in Tab
        if tab is not Tab.SITE or results.summary
    ]


def open_tab(
    page: Explainer, scenario: Scenario, view: View, results: Results, uploads: Uploads
) -> mo.Html | None:
    page.expectation_box.show(scenario.expected.encode(errors="replace"), marks.NO_MARKS)
    tabs = tab_buttons(page, view, results) if page.is_editing else []
    if scenario.is_waiting or view.tab is Tab.EXPLAIN:
        return page.draw(_html.open_tab, tabs, [], None)
    robots = results.review.matrix.robots if results.review else scenario.robots
    has_alert = view.tab in (Tab.OVERVIEW, Tab.CHANGES, Tab.POLICY)
    alerts = [Notice(robots.misformat.message)] if robots.misformat and has_alert else []
    return page.draw(_html.open_tab, tabs, alerts, _content(page, scenario, view, results, uploads))


def _content(
    page: Explainer, scenario: Scenario, view: View, results: Results, uploads: Uploads
) -> Drawing:
    review, buttons = results.review, PageButtons(page)
    if view.tab is Tab.SITE and results.summary:
        return partial(_html.site, _site(page, view, results.summary), buttons)
    if view.tab is Tab.EXPECTATIONS:
        return partial(_html.expectations, _expectations(page, scenario, review), buttons)
    if view.tab is Tab.SITE:
        return partial(_html.lead, "Import your URLs to see which rules block them.")
    if review is None:
        return partial(_html.lead, "Checking…")
    if not review.matrix.robots.status.is_file:
        return partial(_html.lead, f"With {review.matrix.robots.status} there is no file to check.")
    if view.tab is Tab.CHANGES:
        return partial(_html.changes_tab, _changes(page, scenario, view, review, uploads), buttons)
    if view.tab is Tab.OVERVIEW:
        return partial(_html.overview, review.overview, buttons)
    if view.tab is Tab.PROBLEMS:
        return partial(_html.problems, review.findings, review.tidy, buttons)
    return partial(_html.policy, review.policy, buttons)


def _changes(
    page: Explainer, scenario: Scenario, view: View, review: Review, uploads: Uploads
) -> Changes:
    ways = [MenuPart(control=page.compare_field.view), MenuPart(control=uploads.comparison)]
    menus, buttons, chart = [Menu("Compare with another", ways)], list[Button](), None
    if not scenario.has_comparison:
        against = "Edit the file, or compare it with another."
        if scenario.loaded.edited:
            against = (
                f"This is an edited copy, and its link did not include the original. {against}"
            )
        return Changes(against, menus, buttons, None, chart)
    if scenario.compared_with:
        back = partial(page.work.update, compared_with=None)
        buttons.append(Button("Back to the file as loaded", back))
    if review.changed.flips:
        matrices = review.changed.matrices(review.matrix.bots)
        grid = grids.change_grid(*matrices, folded=view.is_merged)._replace(selected=view.example)
        chart = page.clickable_chart(grid, page.explain_example)
        menus += chart_menus(page, view)
    other = scenario.compared_with.source if scenario.compared_with else "the file as loaded"
    against = f"This file against {other}, over every possible URL."
    return Changes(against, menus, buttons, review.changed, chart)


def _expectations(page: Explainer, scenario: Scenario, review: Review | None) -> Expectations:
    lines = min(max(scenario.expected.count("\n") + 3, 5), 24)
    trial = None
    if scenario.is_example and not scenario.expected.strip():
        example = opening.EXAMPLE_WITH_EXPECTATIONS
        trial = Button("Try that", partial(page.work.open, "trying the expectations", example))
    outcomes = review.outcomes if review else None
    return Expectations(page.expectation_box.view, 20 * lines + 10, outcomes, trial)


def _site(page: Explainer, view: View, summary: Summary) -> Site:
    first, bot, chart = view.first_section, summary.totals.bot, None
    sections = summary.sections[first : first + grids.PAGE_SIZE]
    if sections:
        alike = summary.alike if view.is_merged else ()
        grid = grids.section_grid(sections, summary.matrix.bots, alike)
        chart = page.clickable_chart(grid, page.enter_section)
    unused = summary.rules.unused_lines if summary.rules else []
    shown = range(first, first + len(sections))
    return Site(
        rules=summary.rules,
        unused=f"These rules decide none of your URLs: {on_lines(unused)}." if unused else "",
        bots=[
            Button(each.name, partial(page.select, each, view.selected[1]))
            for each in summary.matrix.bots
        ],
        menus=chart_menus(page, view),
        filters=filters(page, view),
        chart=chart,
        pager=pager(shown, len(summary.sections), "section", page.show_sections_from),
        list_urls=Button("List these URLs", partial(page.open_tab, Tab.EXPLAIN)),
        sections=[
            Button(shorten(each.title, 50), partial(page.enter_section, bot, each.name))
            for each in sections
        ],
    )
