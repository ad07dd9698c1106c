"""The controls that go with a heatmap: its bots, its look, its filters and its pages."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from robotslib.analysis.audit import Show, breadcrumbs
from robotslib.app import transitions
from robotslib.app.explainer import Explainer
from robotslib.app.view import Tab, View
from robotslib.bots import DEFAULT_BOTS, Purpose
from robotslib.common.wording import count, quote
from robotslib.views.controls import Button, Menu, MenuPart
from robotslib.views.grids import PAGE_SIZE, Colouring


class Labelled(NamedTuple):
    """A few words, and their buttons."""

    text: str = ""
    buttons: Sequence[Button] = ()


class Filters(NamedTuple):
    search: object
    choices: dict[str, list[Button]]
    in_force: Sequence[Labelled]


def chart_menus(page: Explainer, view: View) -> list[Menu]:
    bots, apply, change_view = page.work.scenario.bots, page.work.apply, page.work.change_view
    shown = {bot.purpose for bot in bots}
    purposes = [
        Button(
            each,
            partial(apply, transitions.with_purpose, each, each not in shown),
            is_pressed=each in shown,
        )
        for each in Purpose
    ]
    added = [
        Button(f"Remove {bot}", partial(apply, transitions.without_bot, bot))
        for bot in bots
        if bot not in DEFAULT_BOTS
    ]
    merge = Button(
        "Merge equal columns",
        partial(change_view, is_merged=not view.is_merged),
        is_pressed=view.is_merged,
    )
    colours = [
        Button(each, partial(change_view, colouring=each), is_pressed=each is view.colouring)
        for each in Colouring
    ]
    note = "To add one bot, pick it in the menu beside Test."
    return [
        Menu("Bots", [MenuPart("Show", switches=purposes), MenuPart(entries=added, note=note)]),
        Menu("Display", [MenuPart(switches=[merge]), MenuPart("Colour by", switches=colours)]),
    ]


def filters(page: Explainer, view: View) -> Filters:
    only, narrow = view.filter, page.narrow
    choices = {
        "Show": [
            Button(each, partial(narrow, show=each), is_pressed=each is only.show) for each in Show
        ]
    }
    if view.tab is Tab.SITE:
        divide = partial(page.work.change_view, first_section=0)
        choices["Divide"] = [
            Button(
                label, partial(divide, by_parameter=value), is_pressed=value == view.by_parameter
            )
            for label, value in (("by folder", False), ("by query parameter", True))
        ]
    in_force = []
    if only.search:
        in_force.append(
            Labelled(f"with {quote(only.search)}", [Button("Clear", partial(narrow, search=""))])
        )
    if only.section:
        places = [("Whole site", ""), *breadcrumbs(only.section)]
        path = [Button(label, partial(narrow, section=name)) for label, name in places]
        in_force.append(Labelled("in", path))
    if only.rule_line is not None:
        rule = f"line {only.rule_line}" if only.rule_line else "no rule"
        in_force.append(
            Labelled(f"decided by {rule}", [Button("Clear", partial(narrow, rule_line=None))])
        )
    return Filters(page.search_field.view, choices, in_force)


def pager(shown: range, total: int, noun: str, go_to: Callable[[int], None]) -> Labelled:
    if total <= PAGE_SIZE:
        return Labelled()
    previous = Button("Previous", partial(go_to, max(shown.start - PAGE_SIZE, 0)))
    following = Button("Next", partial(go_to, shown.stop if shown.stop < total else shown.start))
    text = f"{shown.start + 1:,}–{shown.stop:,} of {count(total, noun)}"
    return Labelled(text, [previous, following])
