"""The answer for the selected square, and the edits that are on offer.

This is the one cell that hands the notebook's values to the page. Each cell that runs costs a key
some milliseconds, so it draws all that follows those values, but for the heatmap.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import marimo as mo

from robotslib.analysis.diff.changes import Diff
from robotslib.analysis.fix import Fix
from robotslib.app import transitions
from robotslib.app.explainer import Explainer
from robotslib.app.page import Notice
from robotslib.app.panels.lists import Labelled
from robotslib.app.review import Offer, Results, Summary
from robotslib.app.scenario import Scenario
from robotslib.app.view import Presentation, Tab, View
from robotslib.common.wording import quote
from robotslib.explanation import Explanation
from robotslib.matrix import Matrix
from robotslib.views import listing
from robotslib.views.answer import StepRow, StepRows, Verdict, main_steps, question_of, verdict_of
from robotslib.views.controls import Button
from robotslib.views.html import Macros

_html = Macros("app/templates/answers.html")


class Answer(NamedTuple):
    verdict: Verdict
    is_example_url: bool
    buttons: Sequence[Button]
    copy: str
    step_by_step: Sequence[Button]
    steps: Sequence[StepRow]
    is_in_editor: bool
    other_file: listing.Excerpt | None
    """The lines of the file that decided, if that is not the editor's."""
    look: str


class Awaiting(NamedTuple):
    """How to get a file that we could not read."""

    origin: str
    cause: str
    afterwards: str
    fetch: Button
    alerts: Sequence[Notice]
    other_answers: Sequence[Button]
    bookmarklet: object


class ShownOffer(NamedTuple):
    fix: Fix
    changed: Diff
    alerts: Sequence[Notice]
    apply: Button | None
    """None if the editor does not hold the file. Then the edited file can be copied."""


class AnswerPanel(NamedTuple):
    alerts: Sequence[Notice]
    answer: Answer | None
    totals: Labelled
    awaiting: Awaiting | None
    offers: Sequence[ShownOffer]
    close_offers: Button
    is_stale: bool
    """Whether the open tab's results are for an earlier text."""


def answer(page: Explainer, matrix: Matrix, why: Explanation, results: Results) -> mo.Html | None:
    page.follow(matrix, why)
    scenario, view = page.work.scenario, page.work.get_view()
    found = results.summary if view.tab in (Tab.EXPLAIN, Tab.SITE) else results.review
    shown = AnswerPanel(
        alerts=_alerts(page, matrix) if page.shows_steps else [],
        answer=_answer(page, why, view) if page.shows_steps else None,
        totals=_totals(page, view, results.summary),
        awaiting=_awaiting(page, scenario) if scenario.is_waiting else None,
        offers=[_shown_offer(page, offer) for offer in page.get_results().offers],
        close_offers=Button("Close", page.close_offers),
        is_stale=found is not None and found.matrix is not matrix,
    )
    return page.draw(_html.answers, shown)


def _alerts(page: Explainer, matrix: Matrix) -> list[Notice]:
    texts = [matrix.robots.misformat.message] if matrix.robots.misformat else []
    if not page.follows_editor:
        texts.append("The cell “robots” gives another file, so the editor no longer decides.")
    return list(map(Notice, texts))


def _answer(page: Explainer, why: Explanation, view: View) -> Answer:
    is_in_editor, reached = page.is_in_editor(why), view.reached
    is_told = reached is None or reached >= len(main_steps(why))
    is_example_url = page.explains_example_url
    buttons = []
    if reached is not None:
        buttons.append(Button("Back", partial(page.show_steps, reached - 1)))
        buttons.append(Button("Next step", partial(page.show_steps, reached + 1)))
    elif why.covered and why.robots.status.is_file and why.robots not in page.matrix.others:
        buttons.append(Button("Block…" if why.allowed else "Unblock…", page.offer_flip))
    copy = why.summary + ("\nThis is an example URL." if is_example_url else "")
    toggle = partial(page.work.present, Presentation() if reached is None else None)
    cursor = view.cursor if is_in_editor else None
    is_elsewhere = why.covered and why.reads_file and not is_in_editor and is_told
    return Answer(
        verdict=verdict_of(why) if is_told else question_of(why),
        is_example_url=is_example_url,
        buttons=buttons,
        copy=copy if reached is None else "",
        step_by_step=[Button("Step by step", toggle, is_pressed=reached is not None)],
        steps=StepRows(why, reached, cursor, view.unfolded, page.toggle_fold).all(),
        is_in_editor=is_in_editor,
        other_file=listing.for_verdict(why) if is_elsewhere else None,
        look=" ".join(
            [
                "rl-above-heatmap" if view.tab is Tab.EXPLAIN else "",
                "rl-unfolded" if view.unfolded else "",
            ]
        ),
    )


def _totals(page: Explainer, view: View, summary: Summary | None) -> Labelled:
    if not (summary and page.shows_steps) or view.tab is not Tab.EXPLAIN or view.presentation:
        return Labelled()
    ask = Button("Which rules block them?", partial(page.open_tab, Tab.SITE))
    return Labelled(str(summary.totals), [ask] if summary.totals.blocked else [])


def _awaiting(page: Explainer, scenario: Scenario) -> Awaiting:
    origin, url, alerts = str(scenario.loaded.origin), scenario.selected[1], []
    if scenario.draft.content.strip():
        text = "The text in the editor does not look like a robots.txt. It has no group with rules."
        insist = Button("Use this text anyway", page.edits.start_from_text)
        alerts.append(Notice(text, buttons=[insist]))
    suppose = partial(page.work.apply, transitions.with_status)
    return Awaiting(
        origin,
        cause=scenario.loaded.status.cause,
        afterwards=f"We then explain {quote(url)}." if url in scenario.typed.splitlines() else "",
        fetch=Button("Fetch it", partial(page.loader.fetch, origin)),
        alerts=alerts,
        other_answers=[
            Button("There is no file (404)", partial(suppose, 404)),
            Button("It shows a server error (5xx)", partial(suppose, 503)),
        ],
        bookmarklet=page.bookmarklet.view,
    )


def _shown_offer(page: Explainer, offer: Offer) -> ShownOffer:
    alerts = [Notice(f"This would break an expectation. {each.message}") for each in offer.broken]
    apply = Button("Apply", partial(page.apply, offer.fix)) if page.follows_editor else None
    return ShownOffer(offer.fix, offer.changed, alerts, apply)
