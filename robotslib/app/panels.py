"""The explainer's small panels and menus: marimo's controls, acting on the workspace."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import marimo as mo

from robotslib.analysis.diff.changes import Diff
from robotslib.analysis.lint.findings import Findings
from robotslib.app import choosing_bots
from robotslib.app import transitions as opening
from robotslib.app.drafts import Draft, Drafts
from robotslib.app.history import Change, History
from robotslib.app.layout import Box, Part, button, choice, menu, row
from robotslib.app.workspace import Workspace
from robotslib.bots import DEFAULT_BOTS, Bot, Purpose, mistaken_for
from robotslib.common.wording import quote, series, shorten
from robotslib.matrix import Matrix
from robotslib.robots import Robots
from robotslib.views import captions

_STATUSES = {"200 OK": 200, "404": 404, "403": 403, "429": 429, "503": 503, "unreachable": None}


class Review(NamedTuple):
    """What holds for the whole of a matrix's file."""

    matrix: Matrix
    findings: Findings
    changed: Diff


def tab_counts(review: Review | None, has_site: bool) -> dict[str, int]:
    """The tabs in their order, each with its number of changes or problems, or 0."""
    tabs = ["Matrix", "Overview", "Site", "Changes", "Problems", "AI policy"]
    counts = {tab: 0 for tab in tabs if has_site or tab != "Site"}
    if review and review.matrix.robots.status.is_file:
        counts |= {"Changes": review.changed.size, "Problems": len(review.findings.serious)}
    return counts


def error_banner(error: Robots | None, work: Workspace) -> Part:
    if error is None:
        return None
    use_text = button("Use the editor's text", partial(work.apply, opening.with_status, 200))
    return Box(
        "rl-notice rl-alert", captions.server_error(error), use_text, attributes='role="alert"'
    )


def file_caption(loaded: Robots, is_edited: bool, history: History, work: Workspace) -> Box:
    def last(label: str, pile: Sequence[Change], action: Callable[[], None]) -> Part:
        return button(label, action, tooltip=f"{label}: {pile[-1].title}") if pile else None

    return row(
        captions.file_name(loaded, is_edited or loaded.edited),
        last("Undo", history.done, work.undo),
        last("Redo", history.undone, work.redo),
    )


def drafts_menu(recent: Mapping[str, Draft], drafts: Drafts, work: Workspace) -> Box:
    entries = [
        choice(button(shorten(draft.title, 44), work.action(drafts.open, draft)), draft.summary)
        for draft in recent.values()
    ]
    note = "Your last five drafts are kept in this browser, and nowhere else."
    return menu("My files", *entries, choice(button("Forget my files", drafts.forget), note))


def add_bot(work: Workspace, name: str) -> None:
    bot = work.scenario.draft.bot(name)
    work.apply(choosing_bots.with_bot, bot)
    if meant := mistaken_for(bot.name):
        names = series(map(quote, meant), conjunction="or")
        work.complain(f"No crawler goes by {quote(bot.name)} today. You may mean {names}.")


def bots_menu(bots: Sequence[Bot], add: mo.Html, work: Workspace) -> Box:
    def show(purpose: Purpose, is_shown: bool) -> None:
        work.action(work.apply, choosing_bots.with_purpose, purpose, is_shown)()

    purposes = [
        mo.ui.checkbox(
            any(bot.purpose is purpose for bot in bots),
            label=purpose.value,
            on_change=partial(show, purpose),
        )
        for purpose in Purpose
    ]
    removals = [
        button(f"Remove {bot}", work.action(work.apply, choosing_bots.without_bot, bot))
        for bot in bots
        if bot not in DEFAULT_BOTS
    ]
    return menu(
        "Bots",
        captions.subheading("Show"),
        row(*purposes),
        captions.subheading("Add one"),
        add,
        Box("rl-row rl-entry", *removals),
        look="rl-link",
    )


def status_menu(error: Robots | None, work: Workspace) -> Box:
    code = error.status.code if error else 200
    buttons = [
        button(label, partial(work.apply, opening.with_status, status), disabled=status == code)
        for label, status in _STATUSES.items()
    ]
    title = captions.subheading("What if asking for robots.txt gave…")
    return menu("Server status", title, Box("rl-row rl-choice", *buttons), look="rl-link")


def comparison(other: Robots | None, fetch: mo.Html, upload: mo.Html, work: Workspace) -> Box:
    """What the Changes tab compares with, and the ways to choose another."""
    name = other.source if other else "the file as loaded"
    back = button("Back to the file as loaded", lambda: work.update(compared_with=None))
    return row(
        Box("rl-muted rl-grow", f"The editor against {name}, over every possible URL."),
        back if other else None,
        menu("Compare with another", Box("rl-entry", fetch), choice(upload), look="rl-link"),
    )
