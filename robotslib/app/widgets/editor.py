"""A robots.txt editor that explains: a plain text area, with marks drawn on its lines.

marimo's own editor can't mark lines, closes brackets by itself, and drops carriage returns. Ours
sends each edit as a splice of whole lines. Every text that either side makes has a number, and
when the numbers don't fit, or no answer comes, the browser sends its whole text: what the
user sees always wins.
"""

from collections.abc import Callable
from typing import NamedTuple

import traitlets

from robotslib.app.widgets.widget import STATIC, Widget
from robotslib.edit.lines import carry_over, editable_text
from robotslib.views.marks import Marks


class Edit(NamedTuple):
    """The file after a key or a paste. Lines that were not touched keep their bytes."""

    content: bytes
    replaces_all: bool = False
    overrules: bool = False
    """It was typed into the text before the last one shown, which crossed it on the way."""


class Editor(Widget):
    """Its height is the CSS variable `--editor-height`. One on a page follows links to lines."""

    _esm = (STATIC / "editor.js").read_text("utf-8")
    _css = (STATIC / "editor.css").read_text("utf-8")
    label = traitlets.Unicode().tag(sync=True)
    shows_label = traitlets.Bool(False).tag(sync=True)
    placeholder = traitlets.Unicode().tag(sync=True)
    follows_links = traitlets.Bool().tag(sync=True)
    holds_urls = traitlets.Bool().tag(sync=True)
    runs_cells = traitlets.Bool().tag(sync=True)
    """marimo runs no cell for a message. With this, each edit comes as the value of `last_edit`."""
    last_edit = traitlets.Dict().tag(sync=True)
    tab_slot = traitlets.Unicode().tag(sync=True)
    """If set, the browser's tab keeps the typed text under this name, and restores it."""

    def __init__(
        self,
        label: str,
        on_change: Callable[[Edit], None],
        on_move: Callable[[int], None] = lambda line: None,
        on_problem: Callable[[], None] = lambda: None,
        follows_links: bool = False,
        holds_urls: bool = False,
        runs_cells: bool = False,
        placeholder: str = "Paste or type a robots.txt",
    ) -> None:
        super().__init__(
            label=label,
            placeholder=placeholder,
            follows_links=follows_links,
            holds_urls=holds_urls,
            runs_cells=runs_cells,
        )
        self._on_change, self._on_move, self.on_problem = on_change, on_move, on_problem
        self._content = self._shown = self._shown_before = b""
        self._lines = [""]
        self._text_number = self._edit_number = 0
        self._occasion: object = None
        self._standing: dict[str, object] = {}

    def show(self, content: bytes, marks: Marks, unsent_slot: str = "") -> None:
        """Show this file, unless it is what was just typed, with these marks.

        Keys that never reach Python are kept in the browser's lasting slot of the given name.
        """
        message: dict[str, object] = {}
        if content != self._content:
            self._shown_before, self._shown, self._content = self._shown, content, content
            self._lines = editable_text(content).split("\n")
            self._text_number += 1
            message["text"] = "\n".join(self._lines)
            self._standing.pop("problems", None)
        self._tell(message, marks=marks._asdict(), slot=unsent_slot)

    def show_problems(self, problems: dict[int, tuple[str, str]]) -> None:
        """Mark lines with a severity and a message. These marks move with their lines."""
        self._tell({}, problems=problems)

    def reveal(self, line: int | None, occasion: object, focus: bool = False) -> None:
        """Scroll to a line, once for each new occasion, and never while the user is typing."""
        if line and occasion != self._occasion:
            self._occasion = occasion
            self._tell({"focus": focus}, reveal=line)

    def reveal_again(self) -> None:
        """Let the next `reveal` scroll, even if its occasion is the same."""
        self._occasion = None

    def _tell(self, once: dict[str, object], **standing: object) -> None:
        self._standing |= standing
        self.send({"textNumber": self._text_number, "seen": self._edit_number, **once, **standing})

    @traitlets.observe("last_edit")
    def _receive_edit(self, _change: object) -> None:
        self.on_edit(**self.last_edit)

    def on_ready(self) -> None:
        self._edit_number = 0
        self._tell({"text": "\n".join(self._lines)}, **self._standing)

    def on_cursor(self, line: int) -> None:
        self._on_move(line)

    def on_edit(
        self,
        text_number: int,
        number: int,
        splice: tuple[int, int] | None,
        lines: list[str],
        replaces_all: bool,
    ) -> None:
        overrules = text_number != self._text_number
        if number <= self._edit_number:
            return
        if splice is None:
            self._lines = lines
        elif overrules or number != self._edit_number + 1:
            self.send({"resend": True})
            return
        else:
            self._lines[splice[0] : splice[1]] = lines
        if overrules:
            self._shown, self._text_number = self._shown_before, text_number
        self._edit_number = number
        content, self._content = self._content, carry_over(self._shown, "\n".join(self._lines))
        if content == self._content and not overrules:
            # No cell will run, and the browser takes only the marks that answer its latest edit.
            self._tell({}, **self._standing)
            return
        self._standing.pop("problems", None)
        if replaces_all:
            self.reveal_again()
        self._tell({})
        self._on_change(Edit(self._content, replaces_all, overrules))
