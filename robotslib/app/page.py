"""What the explainer and the course share: drawing a panel, its links, notices and slow work."""

import math
import re
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import marimo as mo
from markupsafe import Markup

from robotslib.app import hosting
from robotslib.app.tasks import Tasks
from robotslib.app.widgets.browser import Browser
from robotslib.bots import Bot
from robotslib.common.wording import series
from robotslib.errors import RobotsError
from robotslib.sources.lists.compression import MAX_UNPACKED
from robotslib.views import heatmaps
from robotslib.views.controls import Button, Menu
from robotslib.views.grids import Grid
from robotslib.views.html import STYLE, Macros, canvas

_HEADING_START, _HEADING_END = re.compile(r"<h([1-6])\b"), re.compile(r"</h[1-6]>")
_numbers = count()
_CLICK_TIME = 10
"""Seconds for which a click on a drawing that has been replaced may still be on its way."""


class Notice(NamedTuple):
    """A message at the top of the page, with its buttons, or a link to copy."""

    text: str
    is_error: bool = True
    buttons: Sequence[Button] = ()
    link: str = ""
    opens: str = ""
    """An address to offer in a new tab."""
    holds_up: str = ""
    """For a question: what waits for the answer, as in "Importing Pages.csv"."""
    menus: Sequence[Menu] = ()


def too_big_for_a_link(label: str, download: Callable[[], object], opens: str = "") -> Notice:
    text = "This is too big for a link. Send it as a file, which opens with Upload."
    return Notice(text, is_error=False, buttons=[Button(label, download)], opens=opens)


class Notices(NamedTuple):
    """What a page says of its own accord: messages, and what each long task is doing.

    A message has a subject, such as a task's name, and only one on the same subject replaces it.
    The message with no subject is about the user's last step, and goes with the next change.
    """

    messages: Mapping[str, Notice] = {}
    running: Mapping[str, str] = {}


class ShownNotices(NamedTuple):
    messages: Sequence[Notice]
    running: Sequence[Notice]


@dataclass
class _Panel:
    """The links and controls of one drawing, by their numbers."""

    macro: object
    held: dict[int, Any] = field(default_factory=dict)
    replaced_at: float = math.inf

    def hold(self, thing: object) -> int:
        self.held[number := next(_numbers)] = thing
        return number


class Page:
    """`get_notices` is a marimo state."""

    def __init__(self) -> None:
        self.get_notices, self._set_notices = mo.state(Notices(), allow_self_loops=True)
        self.tasks = Tasks(self._show_running, self.show_error, partial(self.notify, None))
        self.browser = Browser()
        self.browser.when_link_clicked = self._follow_link
        self.browser.when_closed = self.tasks.cancel_all
        self.is_editing, self.in_browser = hosting.is_editing(), hosting.IN_BROWSER
        self.serves_both = hosting.settings.serves_both
        self._panels: list[_Panel] = []

    # Drawing

    def draw(
        self, macro: Callable[..., Markup], *values: object, **named: object
    ) -> mo.Html | None:
        """A template's macro as a cell's output. Markdown would eat a pattern's stars."""
        panel, scenario = _Panel(macro), time.monotonic()
        for earlier in self._panels:
            if earlier.macro is macro:
                earlier.replaced_at = min(earlier.replaced_at, scenario)
        self._panels = [p for p in (*self._panels, panel) if scenario - p.replaced_at < _CLICK_TIME]
        token = canvas.set(panel)
        try:
            html = str(macro(*values, **named)).strip()
        finally:
            canvas.reset(token)
        # marimo would float an outline of all h1 to h6 over the page.
        html = _HEADING_END.sub(
            "</div>", _HEADING_START.sub(r'<div role="heading" aria-level="\1"', html)
        )
        return mo.Html(f'<div class="rl">{html}</div>') if html else None

    def connection(self, *sheets: Path) -> mo.Html | None:
        """The styles and the tab's widget."""
        own = [Path(__file__).with_name("templates") / "page.css", *sheets]
        style = STYLE + Markup("".join(sheet.read_text("utf-8") for sheet in own))
        return self.draw(Macros("app/templates/page.html").connection, style, self.browser.view)

    def _follow_link(self, number: int, arguments: list[object]) -> None:
        for panel in self._panels:
            if number in panel.held:
                self.action(panel.held[number])(*arguments)

    def action(self, function: Callable[..., object], *given: object) -> Callable[..., None]:
        """The function as a control's callback, whose errors are shown on the page."""

        def act(*more: object) -> None:
            try:
                function(*given, *more)
            except RobotsError as error:
                self.show_error(str(error))

        return act

    # Notices

    def notify(self, message: Notice | None = None, subject: str = "") -> None:
        """Show a message in place of the last one on this subject. None only removes that one."""
        notices = self.get_notices()
        if message == notices.messages.get(subject):
            return
        messages = {each: told for each, told in notices.messages.items() if each != subject}
        if message:
            messages[subject] = message
            self.browser.reveal(".rl-arriving.rl-notice")
        self._set_notices(notices._replace(messages=messages))

    def show_error(self, text: str, subject: str = "") -> None:
        self.notify(Notice(text), subject)

    def _answer(self, subject: str, notice: Notice, function: Callable[[], object]) -> None:
        """Press a notice's button. A click on a notice that has gone does nothing."""
        if self.get_notices().messages.get(subject) == notice:
            self.notify(None, subject)
            function()

    def shown(self, notices: Notices) -> ShownNotices:
        """The notices with all of their buttons."""

        def with_buttons(subject: str, notice: Notice) -> Notice:
            buttons = [
                each._replace(action=partial(self._answer, subject, notice, each.action))
                for each in notice.buttons
            ]
            label = "Cancel" if notice.holds_up else "Dismiss"
            return notice._replace(
                buttons=[*buttons, Button(label, partial(self.notify, None, subject))]
            )

        def cancelling(name: str) -> list[Button]:
            is_users = name in self.tasks.awaited
            return [Button("Cancel", partial(self.tasks.cancel, name))] if is_users else []

        return ShownNotices(
            [with_buttons(subject, notice) for subject, notice in notices.messages.items()],
            [Notice(doing, False, cancelling(name)) for name, doing in notices.running.items()],
        )

    def stop_all(self) -> None:
        """Stop the user's tasks, take every message away, and say what was stopped."""
        awaited, messages = self.tasks.awaited, self.get_notices().messages
        stopped = [*awaited.values(), *filter(None, (each.holds_up for each in messages.values()))]
        self.tasks.cancel(*awaited, *messages)
        if stopped:
            what = series(doing[0].lower() + doing[1:] for doing in stopped)
            self.show_error(f"We stopped {what}, because you left that work.", "stopped")

    def _show_running(self, name: str, doing: str) -> None:
        notices = self.get_notices()
        if notices.running.get(name, "") != doing:
            running = {
                task: text for task, text in {**notices.running, name: doing}.items() if text
            }
            self._set_notices(notices._replace(running=running))

    # marimo's controls

    def upload(
        self, label: str, take: Callable[[str, bytes], None], then: Callable[[], None]
    ) -> mo.ui.file:
        """A button for one file. It goes on naming the file, so `then` should make it anew."""

        def on_change(files: Sequence[Any]) -> None:
            for file in files:
                self.action(partial(take, file.name, file.contents))()
            then()

        return mo.ui.file(label=label, max_size=MAX_UNPACKED, on_change=on_change)

    def clickable_chart(
        self, grid: Grid, on_pick: Callable[[Bot, str], None]
    ) -> mo.ui.altair_chart:
        def on_change(_: object) -> None:
            # With plain data, the chart's `value` is all of the data. `selections` has the click.
            if square := heatmaps.picked(grid, element.selections):
                on_pick(*square)

        drawn = heatmaps.for_page(heatmaps.chart(grid._replace(is_narrow=self.browser.is_narrow)))
        element = mo.ui.altair_chart(drawn, False, False, on_change=on_change)
        return element


def lay_out(sheet: Path) -> None:
    """Add an app's layout to the output of a notebook's first cell, before any other is drawn."""
    if not hosting.is_editing():
        mo.output.append(mo.Html(f"<style>{sheet.read_text('utf-8')}</style>"))
