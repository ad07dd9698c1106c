"""The editor and the URLs: on the left of the app, and in the sidebar of marimo's editor."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import marimo as mo

from robotslib.app import transitions
from robotslib.app.explainer import Explainer
from robotslib.app.page import Notice
from robotslib.app.panels.chores import Uploads
from robotslib.app.scenario import LoadedList, Scenario
from robotslib.common.wording import count, quote, series, shorten
from robotslib.matrix import Matrix
from robotslib.views import marks
from robotslib.views.controls import Button, Menu, MenuPart
from robotslib.views.html import Macros

_STATUSES = {"200 OK": 200, "404": 404, "403": 403, "429": 429, "503": 503, "unreachable": None}
_html = Macros("app/templates/sidebar.html")


class FileCard(NamedTuple):
    name: str
    source: str
    upload: object
    editor: object
    history: Sequence[Button]
    buttons: Sequence[Button]
    status_menu: Menu


class ListCard(NamedTuple):
    name: str
    account: str
    notes: Sequence[str]
    skips: Sequence[str]
    remove: Button
    menus: Sequence[Menu]


class UrlsCard(NamedTuple):
    import_menu: Menu
    box: object
    lists: Sequence[ListCard]
    remarks: Sequence[str]
    notices: Sequence[Notice]


def inputs(page: Explainer, scenario: Scenario, uploads: Uploads) -> mo.Html | None:
    examples = marks.example_marks(scenario.typed, scenario.from_example.urls)
    page.url_box.show(
        scenario.typed.encode(errors="replace"), examples, page.drafts.unsent_slots[1]
    )
    hosts = scenario.draft.matrix(
        [], scenario.urls, scenario.others, compared_with=scenario.compared_with
    )
    urls = UrlsCard(
        _import_menu(page, uploads),
        page.url_box.view,
        [_list_card(page, loaded, number) for number, loaded in enumerate(scenario.lists, 1)],
        list(_remarks(scenario, hosts)),
        [
            *_on_rows(page, scenario),
            *_on_whose_file(page, scenario, hosts),
            *_on_other_hosts(page, hosts),
        ],
    )
    question = page.question.view if page.is_editing else None
    column = page.draw(_html.sidebar, _file_card(page, scenario, uploads), urls, question)
    return mo.sidebar(column, width="360px") if page.is_editing else column


def _file_card(page: Explainer, scenario: Scenario, uploads: Uploads) -> FileCard:
    work, name = page.work, scenario.loaded.origin or str(scenario.loaded.source)
    if (scenario.is_edited or scenario.loaded.edited) and not scenario.is_waiting:
        name += ", edited"
    elif scenario.is_example:
        name = "Example: paste yours here"
    piles = (("Undo", work.history.done, work.undo), ("Redo", work.history.undone, work.redo))
    history = [
        Button(label, act, f"{label}: {pile[-1].title}") for label, pile, act in piles if pile
    ]
    buttons = []
    if scenario.draft.origin and not scenario.is_waiting:
        buttons.append(
            Button("Fetch the live file", partial(page.loader.fetch, scenario.draft.origin))
        )
    statuses = [
        Button(label, partial(work.apply, transitions.with_status, code))
        for label, code in _STATUSES.items()
    ]
    menu = Menu(
        "Server status", [MenuPart("Simulate this answer for robots.txt", entries=statuses)]
    )
    source = str(scenario.loaded.source)
    return FileCard(name, source, uploads.file, page.editor.view, history, buttons, menu)


def _import_menu(page: Explainer, uploads: Uploads) -> Menu:
    note = "Or an SEO tool's export, a spreadsheet or a sitemap file. We read the URLs and clicks."
    sitemaps = Button("Sitemaps", page.loader.sitemaps, "The URLs in this file's Sitemap lines.")
    resources = "The page's CSS, JavaScript and images."
    return Menu(
        "Import",
        [
            MenuPart("Search Console export", uploads.list, note=note),
            MenuPart(entries=[sitemaps]),
            MenuPart("A page's resources", page.page_field.view, note=resources),
        ],
    )


def _list_card(page: Explainer, loaded: LoadedList, number: int) -> ListCard:
    urls, read_again = loaded.urls, partial(page.loader.read_again, loaded)
    encoding = urls.encoding.name if urls.encoding else None
    choices = {
        "Another column": [
            Button(shorten(column, 40), partial(read_again, column, encoding))
            for column in urls.columns[:20]
            if column != urls.column
        ],
        "Another encoding": [
            Button(
                f"{each.label}: {shorten(each.example, 34)}",
                partial(read_again, urls.column, each.name),
            )
            for each in urls.encodings[1:]
        ],
    }
    return ListCard(
        shorten(loaded.name, 40),
        str(urls),
        urls.notes,
        [f"Row {skip.row}: {skip.reason}" for skip in urls.skips],
        Button(
            "Remove", partial(page.change, "removing the list", transitions.without_list, loaded)
        ),
        [
            Menu(label, [MenuPart(entries=entries)], number)
            for label, entries in choices.items()
            if entries and loaded.upload
        ],
    )


def _remarks(scenario: Scenario, hosts: Matrix) -> Iterator[str]:
    if not (scenario.urls or scenario.is_waiting):
        yield "The heatmap shows example URLs until you add your own."
    if len(scenario.lists) > 1:
        yield f"Together: {count(len(scenario.urls), 'URL')}, each counted once."
    if sum(bool(each.urls.weights) for each in scenario.lists) > 1:
        yield "Where two lists have clicks for a URL, the larger figure counts."
    judging = [str(file.origin) for file in hosts.others if file.origin in hosts.addresses.origins]
    if judging:
        yield f"Tested with their own robots.txt: {series(judging, 4)}."


def _on_rows(page: Explainer, scenario: Scenario) -> Iterator[Notice]:
    typed = scenario.typed_urls
    yield from (Notice(f"Line {skip.row}: {skip.reason}") for skip in typed.skips[:3])
    if typed.skipped > 3:
        yield Notice(f"{count(typed.skipped - 3, 'more line')} can't be read.")
    yield from map(Notice, typed.notes)
    if scenario.lost_lists:
        text = f"This draft had {quote(scenario.lost_lists)}, for which the browser had no room."
        yield Notice(text, False, [Button("Dismiss", partial(page.work.update, lost_lists=""))])


def _on_whose_file(page: Explainer, scenario: Scenario, hosts: Matrix) -> Iterator[Notice]:
    """Where a file names no site, and the URLs are on several hosts."""
    second, assumed = scenario.compared_with, hosts.robots.stands_in_for
    if scenario.draft.origins and second and not second.origins:
        subject, naming = second.source.in_a_sentence, transitions.with_compared_origin
    elif assumed and not scenario.draft.origins and not (second and second.origins):
        subject, naming = "this file", transitions.with_origin
    else:
        return
    site = (assumed or scenario.draft.origins)[0]
    others = dict.fromkeys([*scenario.draft.origins[:1], *hosts.addresses.origins])
    buttons = [
        Button(f"It is for {origin}", partial(page.change, "naming the site", naming, origin))
        for origin in others
        if origin != site
    ]
    if buttons:
        yield Notice(f"We assume that {subject} is the robots.txt of {site}.", False, buttons[:3])


def _on_other_hosts(page: Explainer, hosts: Matrix) -> Iterator[Notice]:
    loader, origins, unjudged = page.loader, hosts.addresses.origins, hosts.uncovered_origins
    if unjudged and hosts.robots.was_read:
        buttons = [Button("Fetch their own files", partial(loader.other_sites, unjudged))]
        if unjudged == origins:
            adopt = partial(page.change, "naming the site", transitions.with_origin, origins[0])
            buttons.append(Button(f"Try this file on {origins[0]}", adopt))
        uses = [
            Button(f"Use it for {origin}", partial(loader.paste_other, origin, page.other_file))
            for origin in unjudged[:10]
        ]
        paste = Menu("Paste a file", [MenuPart(control=page.other_file, entries=uses)])
        text = (
            f"Some URLs are on another host, which has its own robots.txt: {series(unjudged, 3)}."
        )
        yield Notice(text, False, buttons, menus=[paste])
    for file in hosts.others:
        if file.origin in origins and not file.status.is_conclusive:
            again = Button("Fetch again", partial(loader.other_sites, [str(file.origin)]))
            text = f"{file.origin} answered with {file.status}, which decides its URLs' verdicts."
            yield Notice(text, buttons=[again])
