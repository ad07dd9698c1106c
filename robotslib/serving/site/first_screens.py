"""What a page shows at once, in plain HTML, until Python has started and its notebook has run."""

from pathlib import Path

from markupsafe import Markup

from robotslib.app.examples import OPENING_EXAMPLE
from robotslib.views import explanation, hosted
from robotslib.views.html import template
from robotslib.views.style import RESULTS

_STATIC = Path(__file__).with_name("static")
_SCREEN = template((_STATIC / "first_screen.html").read_text("utf-8"))
_BROWSER_ANSWERS = "html[data-server]"


def screen(title: str, about: str, ready: str, example: Markup | None = None) -> Markup:
    """It gives way to the notebook once something matches the selector `ready`."""
    return _SCREEN(
        title=title,
        about=about,
        ready=ready,
        example=example,
        stays_here=hosted.stays_here(),
        style=Markup(RESULTS + (_STATIC / "first_screen.css").read_text("utf-8")),
        script=Markup((_STATIC / "first_screen.js").read_text("utf-8")),
    )


def explainer() -> Markup:
    why = OPENING_EXAMPLE.draft.explain(*OPENING_EXAMPLE.selected)
    about = "See which line of a robots.txt decides a URL for each crawler, and why."
    return screen("Why is this URL blocked?", about, _BROWSER_ANSWERS, explanation.explanation(why))


def course() -> Markup:
    about = "Short lessons on how crawlers read a robots.txt, each with a file to mend."
    return screen("How robots.txt works", about, _BROWSER_ANSWERS)


def what_if() -> Markup:
    about = "A notebook whose Python cells you can change: edit a robots.txt, and see what follows."
    return screen("What if?", about, "[data-cell-role=output] .rl")
