"""From the explainer into the course: a quiz on the file, or an exercise made of its edit."""

from functools import partial
from typing import Any

import marimo as mo
from markupsafe import Markup

from robotslib.app import transitions as opening
from robotslib.app.layout import Box, button
from robotslib.app.scenario import Scenario, shareable
from robotslib.app.tasks import Tasks
from robotslib.app.urls_to_test import urls_of
from robotslib.app.widgets.browser import Browser
from robotslib.app.workspace import Workspace
from robotslib.errors import RobotsError
from robotslib.views import captions

_ABOUT = (
    "The file as it was loaded is the start, and your edited file is the solution. The link holds "
    "both, and your URLs."
)
_SCOPES = {"every possible URL": False, "only the URLs in my list": True}


def panel(work: Workspace, tasks: Tasks, browser: Browser) -> Box:
    # No form: marimo's stays silent when it is sent again with the same words, after an edit.
    goal, hints = (
        mo.ui.text_area(label=label, rows=2, full_width=True, debounce=False)
        for label in ("The goal, in your words", "Hints, one a line")
    )
    scope = mo.ui.radio(_SCOPES, "every possible URL", label="An answer must agree with yours on")

    def hand_over(made: Any) -> None:
        from robotslib.course.sharing import link_notice

        work.tell(link_notice(made, browser, f"{browser.address.rpartition('/')[0]}/lessons/"))

    def to_teach_with() -> Scenario:
        if work.scenario.is_waiting:
            raise RobotsError(opening.NO_FILE_YET)
        work.tell(None)
        return shareable(work.scenario)

    def quiz() -> None:
        from robotslib.course.quiz import make_quiz

        now = to_teach_with()
        urls = [address.text for address in urls_of(now).own]
        tasks.start("course", lambda: make_quiz(now.draft, urls=urls), hand_over)

    def exercise() -> None:
        from robotslib.course.exercises import make_exercise

        now = to_teach_with()
        make = partial(
            make_exercise,
            now.loaded,
            now.draft,
            goal.value,
            hints=hints.value.splitlines(),
            urls=[address.text for address in urls_of(now).addresses],
            only_listed=scope.value,
            bots=now.bots,
        )
        tasks.start("course", make, hand_over, "Making the exercise")

    return Box(
        "",
        Markup("<details><summary>Teach with this file</summary>"),
        Box("rl-entry", button("Make a quiz from this file", work.action(quiz))),
        Box("rl-muted", "Its link holds the file, and up to 40 of your URLs."),
        captions.subheading("An exercise of your own"),
        Box("rl-muted", _ABOUT),
        *(Box("rl-entry", control) for control in (goal, hints, scope)),
        Box("rl-entry", button("Make the exercise", work.action(exercise))),
        Markup("</details>"),
    )
