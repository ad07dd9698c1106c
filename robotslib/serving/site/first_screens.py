"""What a page shows at once, in plain HTML, until Python has started and its notebook has run."""

from pathlib import Path

from markupsafe import Markup

from robotslib.app.examples import OPENING_EXAMPLE
from robotslib.explanation import Explanation
from robotslib.views.html import STYLE, Macros

_STATIC = Path(__file__).with_name("static")
_BROWSER_ANSWERS = "html[data-server]"


def screen(title: str, about: str, ready: str, example: Explanation | None = None) -> Markup:
    """It gives way to the notebook once something matches the selector `ready`."""
    style, script = (
        Markup((_STATIC / f"first_screen.{kind}").read_text("utf-8")) for kind in ("css", "js")
    )
    return Macros("serving/site/static/first_screen.html").screen(
        title, about, ready, example, STYLE + style, script
    )


def explainer() -> Markup:
    why = OPENING_EXAMPLE.draft.explain(*OPENING_EXAMPLE.selected)
    about = "See which line of a robots.txt decides a URL for each bot, and why."
    return screen("robots.txt explainer", about, _BROWSER_ANSWERS, why)


def course() -> Markup:
    about = "Short lessons on how bots read a robots.txt, each with a file to fix."
    return screen("How robots.txt works", about, _BROWSER_ANSWERS)


def what_if() -> Markup:
    about = "A notebook whose Python cells you can change: edit a robots.txt, and see what follows."
    return screen("What if?", about, "[data-cell-role=output] .rl")
