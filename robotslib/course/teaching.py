"""From the explainer into the course: a quiz on the file, or an exercise made of its edit."""

from collections.abc import Callable
from functools import partial

import marimo as mo

from robotslib.app.explainer import Explainer
from robotslib.app.review import own_urls
from robotslib.app.scenario import Scenario
from robotslib.course.exercises import make_exercise
from robotslib.course.learner import link_notice
from robotslib.course.model import Task
from robotslib.course.quiz import Quiz, make_quiz
from robotslib.errors import RobotsError
from robotslib.matrix import Matrix
from robotslib.views.html import Macros

_SCOPES = {"every possible URL": False, "only the URLs in my list": True}


def panel(page: Explainer) -> mo.Html | None:
    if not page.serves_both:
        return None
    # No form: marimo's stays silent when it is sent again with the same words, after an edit.
    goal, hints = (
        mo.ui.text_area(label=label, rows=2, full_width=True, debounce=False)
        for label in ("The goal, in your words", "Hints, one a line")
    )
    scope = mo.ui.radio(_SCOPES, "every possible URL", label="An answer must agree with yours on")

    def quiz(now: Scenario, matrix: Matrix) -> Quiz:
        made = make_quiz(now.draft, urls=own_urls(matrix).urls)
        if not made.items:
            raise RobotsError(
                "This file makes no quiz. That takes URLs that are allowed and URLs that are "
                "blocked."
            )
        return made

    def exercise(now: Scenario, matrix: Matrix) -> Task:
        words = {"hints": hints.value.splitlines(), "urls": matrix.urls}
        return make_exercise(
            now.loaded, now.draft, goal.value, **words, only_listed=scope.value, bots=now.bots
        )

    def hand_out(make: Callable[[Scenario, Matrix], Task | Quiz]) -> None:
        def show(made: Task | Quiz) -> None:
            page.tell(
                link_notice(
                    made, page.browser, f"{page.browser.address.rpartition('/')[0]}/lessons/"
                )
            )

        def start(now: Scenario, matrix: Matrix) -> None:
            page.exports.send_file(
                now,
                partial(
                    page.tasks.start, "course", partial(make, now, matrix), show, "Getting it ready"
                ),
            )

        page.exports.go_on(start, includes_private=False)

    actions = partial(hand_out, quiz), partial(hand_out, exercise)
    return page.draw(Macros("course/templates/teaching.html").panel, *actions, [goal, hints, scope])
