"""How results become HTML: each is a macro in `templates/`, and everything in one is escaped.

A link in a template is a label and a function to call. While a page draws, it takes each such
function and gives a number to put into the HTML. Elsewhere, as in a report, links are left out.
"""

import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Undefined
from markupsafe import Markup, escape

from robotslib.analysis.bot_sets import who
from robotslib.analysis.expectations.outcomes import Grade
from robotslib.common import wording
from robotslib.explain import steps
from robotslib.explain.meanings import SEARCH_CONSOLES_LABELS
from robotslib.status import OUTAGE_TIMELINE
from robotslib.urls import without_logins
from robotslib.views import answer, grids, listing, palette
from robotslib.views.controls import ResultButtons

TONES = {True: "allowed", False: "blocked", None: "uncovered"}
GRADES = {
    Grade.PASSES: {"glyph": "✓", "look": "allowed"},
    Grade.WITH_EXCEPTIONS: {"glyph": "✓", "look": "info"},
    Grade.FAILS: {"glyph": "✕", "look": "blocked"},
    Grade.UNCLEAR: {"glyph": "?", "look": "partly"},
}

_HERE = Path(__file__).parent
_QUOTED = re.compile("“(.*?)”")
_CODE_OR_LINES = re.compile(
    r"<code>.*?</code>|\b[Ll]ine \d+|\b[Ll]ines \d+(?:(?:, | and | to )\d+\b(?!,\d| more))*"
)
_LINE_NUMBER = re.compile(r"(?:[Ll]ines? )?(\d+)")

STYLE = Markup(
    f".rl {{ --allowed: {palette.ALLOWED_BY_RULE.fill}; --blocked: {palette.BLOCKED.fill}; "
    f"--uncovered: {palette.OTHER.fill}; --caution: {palette.MARKED.fill}; }}\n"
    + "".join(sheet.read_text("utf-8") for sheet in sorted((_HERE / "styles").glob("*.css")))
)
"""The look of results, wherever they are drawn. Tints are translucent, to suit light and dark."""


Drawing = Callable[[], Markup]
"""A macro with its values, for another template to call."""


class Canvas(Protocol):
    """The part of a page that is being drawn."""

    def hold(self, thing: object) -> int:
        """Keep a link's function or a control for as long as it is on show, under a number."""


canvas: ContextVar[Canvas | None] = ContextVar("canvas", default=None)


def action(function: Callable[..., object], *arguments: object, **named: object) -> Markup:
    """The attribute by which a click on an element calls the function."""
    if isinstance(function, Undefined):
        raise TypeError("A template links to a name that its page does not have.")
    drawing = canvas.get()
    number = drawing.hold(partial(function, *arguments, **named)) if drawing else ""
    return Markup('data-action="{}"').format(number)


def link(
    label: object, function: Any, *arguments: object, look: str = "rl-link", **named: object
) -> Markup:
    if not canvas.get():
        return Markup()
    markup = Markup('<button type="button" class="rl-button {}" {}>{}</button>')
    return markup.format(look, action(function, *arguments, **named), label)


def line_link(number: int, label: object = "") -> Markup:
    """A link to a line in the editor; where there is no editor, only its words."""
    label = label or f"line {number}"
    if not canvas.get():
        return escape(label)
    markup = Markup('<button type="button" class="rl-line-link" data-line="{}">{}</button>')
    return markup.format(number, label)


def control(element: Any) -> Markup:
    """One of marimo's controls, which lives only as long as something holds it."""
    if drawing := canvas.get():
        drawing.hold(element)
    return Markup(element.text)


def prose(text: object) -> Markup:
    """A message, with its quoted literals set as code."""
    return Markup(_QUOTED.sub(r"<code>\1</code>", str(escape(text))))


def cited(text: object, is_in_editor: bool = True) -> Markup:
    """As `prose`, and each “line 7” leads to that line if it is of the editor's file."""

    def with_links(found: re.Match[str]) -> str:
        if found[0].startswith("<code>") or not is_in_editor:
            return found[0]
        return _LINE_NUMBER.sub(lambda line: line_link(int(line[1]), line[0]), found[0])

    return Markup(_CODE_OR_LINES.sub(with_links, prose(text)))


_environment = Environment(
    loader=FileSystemLoader(_HERE.parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.filters.update(prose=prose, cited=cited, control=control, on_lines=wording.on_lines)
_environment.filters.update(without_logins=lambda html: Markup(without_logins(html)))
_environment.filters.update(
    {f.__name__: f for f in (wording.visible, wording.shorten, wording.series, wording.capitalised)}
)
_environment.globals.update(
    NO_BUTTONS=ResultButtons(),
    answer=answer,
    is_live=canvas.get,
    action=action,
    link=link,
    button=partial(link, look=""),
    line_link=line_link,
    count=wording.count,
    who=who,
    steps=steps,
    listing=listing,
    STYLE=STYLE,
    TONES=TONES,
    GRADES=GRADES,
    SEARCH_CONSOLES_LABELS=SEARCH_CONSOLES_LABELS,
    MARKS=grids.MARKS,
    OUTAGE_TIMELINE=OUTAGE_TIMELINE,
)


class Macros:
    """The macros of a template, as functions: `Macros("views/templates/a.html").b(…)`."""

    def __init__(self, path: str, **constants: object) -> None:
        self._module = _environment.get_template(path, globals=constants).module

    def __getattr__(self, name: str) -> Callable[..., Markup]:
        macro: Callable[..., Markup] = getattr(self._module, name)
        return macro
