"""Templates, and the few things that all of them use.

Everything that goes into a template is escaped. A link says what it asks for in `data-link`, and
the app's `Browser` widget carries the click to Python. Where nothing would answer, as in a report
or a notebook cell, links are left out.
"""

import json
import re
from collections.abc import Callable
from contextvars import ContextVar

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from robotslib.common import wording
from robotslib.matrix import GLYPHS, VERDICT_WORDS

_is_live = ContextVar("is_live", default=True)
_QUOTED = re.compile("“(.*?)”")
_CODE_OR_LINES = re.compile(
    r"<code>.*?</code>|\b[Ll]ine \d+|\b[Ll]ines \d+(?:(?:, | and | to )\d+\b(?!,\d| more))*"
)
_LINE_NUMBER = re.compile(r"(?:[Ll]ines? )?(\d+)")
TONES = {True: "allowed", False: "blocked", None: "uncovered"}


def prose(text: object) -> Markup:
    """A message, with its quoted literals set as code."""
    return Markup(_QUOTED.sub(r"<code>\1</code>", str(escape(text))))


def cited(text: object) -> Markup:
    """A message about the file in the editor: as `prose`, and each “line 7” leads to that line."""
    return Markup(_CODE_OR_LINES.sub(_with_line_links, prose(text)))


def _with_line_links(found: re.Match[str]) -> str:
    if found[0].startswith("<code>"):
        return found[0]
    return _LINE_NUMBER.sub(lambda line: line_link(int(line[1]), line[0]), found[0])


def line_link(number: int, label: object = "") -> Markup:
    """A link to a line in the editor; where there is no editor, only its words."""
    label = label or f"line {number}"
    if not _is_live.get():
        return escape(label)
    markup = Markup('<button type="button" class="rl-line-link" data-line="{}">{}</button>')
    return markup.format(number, label)


def link(label: object, **wanted: object) -> Markup:
    """A link that asks the page to show something, such as `bot=…, url=…` for an explanation."""
    if not _is_live.get():
        return Markup()
    markup = Markup('<button type="button" class="rl-button rl-link" data-link="{}">{}</button>')
    return markup.format(json.dumps(wanted, default=str), label)


def badge(allowed: bool | None, label: str = "") -> Markup:
    """A verdict as a glyph, a word and a colour."""
    markup = Markup('<span class="rl-badge rl-{}">{} {}</span>')
    return markup.format(TONES[allowed], GLYPHS[allowed], label or VERDICT_WORDS[allowed])


def without_buttons(draw: Callable[[], Markup]) -> Markup:
    token = _is_live.set(False)
    try:
        return draw()
    finally:
        _is_live.reset(token)


_environment = Environment(
    autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_environment.globals.update(link=link, line_link=line_link, badge=badge, tones=TONES)
_environment.globals.update(count=wording.count, on_lines=wording.on_lines)
_environment.filters.update(
    prose=prose,
    cited=cited,
    visible=wording.visible,
    shorten=wording.shorten,
    series=wording.series,
)


def template(source: str, **constants: object) -> Callable[..., Markup]:
    """A function that fills the template from its keyword arguments."""
    compiled = _environment.from_string(source.strip(), constants)
    return lambda **values: Markup(compiled.render(values))
