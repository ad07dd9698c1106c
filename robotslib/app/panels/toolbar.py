"""The top of the page: the menus, the question, notices and the tabs."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import marimo as mo

from robotslib.app import transitions
from robotslib.app.examples import EXAMPLES
from robotslib.app.explainer import Explainer
from robotslib.app.exports import Export
from robotslib.app.page import Notice, Notices, ShownNotices
from robotslib.app.panels.chores import Uploads
from robotslib.app.panels.tabs import tab_buttons
from robotslib.app.review import Results
from robotslib.app.scenario import Scenario
from robotslib.app.view import View
from robotslib.common.wording import capitalised, shorten
from robotslib.views.controls import Button, Menu, MenuPart
from robotslib.views.html import Macros

_html = Macros("app/templates/toolbar.html")


class Toolbar(NamedTuple):
    menus: Sequence[Menu]
    share: Button
    has_course: bool
    question: object
    """None in marimo's editor, where the sidebar has it."""
    notices: ShownNotices
    alerts: Sequence[Notice]
    tabs: Sequence[Button]


def top(
    page: Explainer,
    scenario: Scenario,
    view: View,
    results: Results,
    notices: Notices,
    uploads: Uploads,
) -> mo.Html | None:
    toolbar = Toolbar(
        menus=[_open_menu(page, uploads), _download_menu(page, scenario)],
        share=Button("Share", partial(page.exports.make, page.exports.link)),
        has_course=page.serves_both,
        question=None if page.is_editing else page.question.view,
        notices=page.shown(notices),
        alerts=_on_the_status(page, scenario),
        tabs=[] if page.is_editing or scenario.is_waiting else tab_buttons(page, view, results),
    )
    return page.draw(_html.toolbar, toolbar)


def _open_menu(page: Explainer, uploads: Uploads) -> Menu:
    drafts = [
        Button(
            shorten(draft.title, 44),
            partial(page.loader.draft, name),
            f"{draft.date(page.browser.time_zone)}: {draft.summary}",
        )
        for name, draft in page.drafts.recent.items()
    ]
    forget = Button("Forget my files…", page.ask_to_forget, "Your drafts are only in this browser.")
    examples = [Button(capitalised(name), partial(page.loader.example, name)) for name in EXAMPLES]
    return Menu(
        "Open",
        [
            MenuPart("Examples", entries=examples),
            MenuPart("A saved scenario", uploads.scenario),
            MenuPart("My files", entries=[*drafts, forget]),
        ],
    )


def _download_menu(page: Explainer, scenario: Scenario) -> Menu:
    exports = page.exports

    def entry(label: str, export: Export, note: str) -> Button:
        return Button(label, partial(exports.make, export), note)

    if scenario.lacks_its_end:
        file = MenuPart(note="We have only the start of this long file, so it can't be downloaded.")
    elif not (scenario.draft.content or scenario.loaded.content):
        file = MenuPart(note="The editor is empty, and an empty file would allow the whole site.")
    else:
        note = "Upload it to your site. Bots notice the change within about a day."
        file = MenuPart(entries=[Button("robots.txt", exports.file, note)])
    urls = "your URLs" if scenario.urls and not scenario.from_example.urls else "the example URLs"
    for_anybody = [
        entry("Report", exports.report, "For a client: what is wrong, and what to do."),
        entry("Matrix as CSV", exports.csv, f"Every bot's verdict and rule on {urls}."),
        entry("Scenario", exports.scenario, "All of this work, to open again later."),
    ]
    for_developers = [entry("Verdicts to expect", exports.verdicts, f"Today's verdicts on {urls}.")]
    if scenario.expected.strip():
        for_developers.insert(0, entry("Expectations", exports.expectations, "As a CSV file."))
    return Menu(
        "Download",
        [
            file,
            MenuPart(entries=for_anybody),
            MenuPart("For developers, to check each release", entries=for_developers),
        ],
    )


def _on_the_status(page: Explainer, scenario: Scenario) -> list[Notice]:
    """A server's answer that decides in place of the editor's text."""
    if not (scenario.error and page.follows_editor):
        return []
    status = scenario.error.status
    effect = "Most bots crawl nothing for now" if status.is_outage else "Bots can crawl everything"
    text = (
        f"{scenario.error.source.name or 'robots.txt'} gives {status}. {effect}. The text in the "
        "editor is ignored until you type."
    )
    use_text = partial(page.work.apply, transitions.with_status, 200)
    if not scenario.draft.was_read:
        return [Notice(text, buttons=[Button("Paste the file", use_text)])]
    if scenario.draft.content or status.simulated:
        return [Notice(text, buttons=[Button("Use the editor's text", use_text)])]
    return [Notice(text)]
