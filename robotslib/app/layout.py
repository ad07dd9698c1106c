"""Putting marimo's controls and our HTML together on a page."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import marimo as mo
from markupsafe import Markup, escape

from robotslib.app.hosting import is_editing
from robotslib.bots import Bot
from robotslib.common.wording import count
from robotslib.sources.lists.compression import MAX_UNPACKED
from robotslib.views import heatmaps
from robotslib.views.grids import PAGE_SIZE, Grid
from robotslib.views.style import RESULTS

STATIC = Path(__file__).with_name("static")
Part = mo.Html | str | None
"""A control, HTML as `Markup`, plain text, or nothing."""


_HEADING_START, _HEADING_END = re.compile(r"<h([1-6])\b"), re.compile(r"</h[1-6]>")


class Box(mo.Html):
    """Parts in an element with the classes `look`. Markdown would eat a pattern's stars."""

    def __init__(self, look: str, *parts: Part, attributes: str = "") -> None:
        self._parts = parts  # marimo forgets a control that nothing holds.
        body = "".join(
            p.text if isinstance(p, mo.Html) else escape(p) for p in parts if p is not None
        )
        # marimo would float an outline of all h1 to h6 over the page.
        body = _HEADING_START.sub(r'<div role="heading" aria-level="\1"', body)
        body = _HEADING_END.sub("</div>", body)
        super().__init__(f'<div class="{look}" {attributes}>{body}</div>')


def show(*parts: Part) -> Box:
    """The parts as a cell's output. If they have controls, give it a name, or marimo drops them."""
    return Box("rl", *parts)


def essay(text: str) -> mo.Html | None:
    """Markdown that is shown in marimo's editor, and left out of the app."""
    return mo.md(text) if is_editing() else None


def result(*parts: Part) -> Box:
    """As `show`, for a task's result, which is dimmed while it is out of date."""
    return show(Box("rl-result", *parts))


def row(*parts: Part) -> Box:
    return Box("rl-row", *parts)


def style(sheet: str) -> Markup:
    """The look of results and controls and, when run as an app, the layout in the named sheet."""
    sheets = ["page.css"] if is_editing() else ["page.css", sheet]
    own = "".join((STATIC / name).read_text("utf-8") for name in sheets)
    return Markup(f"<style>{RESULTS}{own}</style>") + Markup(
        (STATIC / "silent.html").read_text("utf-8")
    )


def plain(text: str) -> str:
    """Text for a label, which marimo reads as Markdown."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda sign: f"&#{ord(sign[0])};", text)


def button(label: str, action: Callable[[], object], **options: Any) -> mo.ui.button:
    return mo.ui.button(label=plain(label), on_click=lambda _: action(), **options)


def upload(
    label: str, action: Callable[[str, bytes], None], then: Callable[[], None]
) -> mo.ui.file:
    """A button for one file. marimo's goes on to name the file, so `then` should make it anew."""

    def take(files: Sequence[Any]) -> None:
        for file in files:
            action(file.name, file.contents)
        then()

    return mo.ui.file(label=label, max_size=MAX_UNPACKED, on_change=take)


def menu(label: str, *parts: Part, look: str = "") -> Box:
    """Parts that are folded away behind a button."""
    name = "rl-menu-" + re.sub(r"\W+", "-", label.lower())
    opener = Markup('<button type="button" class="rl-button {}" popovertarget="{}">{}</button>')
    content = Box("rl-closing", *parts, attributes=f'popover="auto" id="{name}"')
    return Box("rl-menu", opener.format(look, name, label), content)


def choice(control: mo.Html, note: str = "") -> Box:
    """An entry of a menu, which closes when it is used."""
    return Box("rl-entry", Box("rl-choice", control), Box("rl-muted", note) if note else None)


def copy_box(label: str, text: str) -> Markup:
    """Not an input, whose text marimo would keep when the cell gives it another."""
    markup = Markup(
        '<output class="rl-copy" aria-label="{}">{}</output>'
        '<button type="button" class="rl-button" data-copy>Copy</button>'
    )
    return markup.format(label, text)


def heatmap(grid: Grid, on_pick: Callable[[Bot, str], None], takes_keys: bool = True) -> Box:
    """A chart that tells which bot and row was clicked, and sends its arrow keys as links."""

    def on_change(_: object) -> None:
        # With plain data, the chart's `value` is all of the data. Only `selections` tells.
        if cell := heatmaps.picked(grid, chart.selections.get(heatmaps.PICK, {})):
            on_pick(*cell)

    finished: Any = heatmaps.FinishedChart(grid)
    chart = mo.ui.altair_chart(
        finished, chart_selection=False, legend_selection=False, on_change=on_change
    )
    if not takes_keys:
        return Box("rl-chart", chart)
    keys = 'tabindex="0" role="application" aria-label="Heatmap. The arrow keys choose a cell."'
    return Box("rl-chart rl-keys", chart, attributes=keys)


class Pager:
    """Previous and Next for a long list. `get_page` is a marimo state: the slice on show."""

    def __init__(self, total: int, noun: str, showing: int = 0) -> None:
        self._total, self._noun = total, noun
        self.get_page, self._set_page = mo.state(self._page_with(showing))
        self._buttons = (
            button("Previous", lambda: self._turn(-1)),
            button("Next", lambda: self._turn(1)),
        )

    def _page_with(self, position: int) -> slice:
        start = max(min(position, self._total - 1), 0) // PAGE_SIZE * PAGE_SIZE
        return slice(start, start + PAGE_SIZE)

    def _turn(self, pages: int) -> None:
        self._set_page(self._page_with(self.get_page().start + pages * PAGE_SIZE))

    def view(self, hint: Part) -> Box:
        page, parts = self.get_page(), [Box("rl-muted rl-grow", hint)]
        if self._total > PAGE_SIZE:
            span = f"{page.start + 1:,}–{min(page.stop, self._total):,}"
            parts.append(row(f"{span} of {count(self._total, self._noun)}", *self._buttons))
        return row(*parts)
