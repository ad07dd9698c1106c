"""From the explainer into the course: a quiz or handout on a file, or an exercise of its edit."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import marimo as mo

from robotslib.app.explainer import Explainer
from robotslib.app.review import own_urls
from robotslib.app.scenario import Scenario
from robotslib.course.exercises import make_exercise
from robotslib.course.handout import save_handout
from robotslib.course.learner import link_notice
from robotslib.course.model import Task
from robotslib.course.quiz import Quiz, make_quiz
from robotslib.errors import RobotsError
from robotslib.matrix import Matrix
from robotslib.views.html import Macros

Work = TypeVar("Work", bound=Task | Quiz)
_EVERY_URL, _LISTED_URLS = "every possible URL", "only the URLs in my list"


def panel(page: Explainer, has_opened: bool) -> mo.Html | None:
    """It waits until the browser `has_opened`, and has told what was typed before a reload."""
    if not (page.serves_both and has_opened):
        return None
    return page.draw(Macros("course/templates/teaching.html").panel, Teaching(page))


class Teaching:
    """The panel's controls and buttons."""

    def __init__(self, page: Explainer) -> None:
        self._page = page
        # No form: marimo's stays silent when it is sent again with the same words, after an edit.
        self.goal = self._text_area("exercise-goal", "The goal, in your words")
        self.hints = self._text_area("exercise-hints", "Hints, one a line")
        is_listed = page.browser.slots["tab"].get("exercise-scope") == _LISTED_URLS
        self.scope = mo.ui.radio(
            [_EVERY_URL, _LISTED_URLS],
            _LISTED_URLS if is_listed else _EVERY_URL,
            label="An answer must agree with yours on",
            on_change=partial(self._keep, "exercise-scope"),
        )

    def _text_area(self, slot: str, label: str) -> mo.ui.text_area:
        return mo.ui.text_area(
            self._page.browser.slots["tab"].get(slot, ""),
            label=label,
            rows=2,
            full_width=True,
            debounce=False,
            on_change=partial(self._keep, slot),
        )

    def _keep(self, slot: str, text: str | None) -> None:
        self._page.browser.keep("tab", {slot: text})

    def give_quiz(self) -> None:
        self._prepare(_quiz, self._show_link)

    def give_handout(self) -> None:
        self._prepare(_quiz, partial(save_handout, self._page.browser))

    def give_exercise(self) -> None:
        self._prepare(self._exercise, self._show_link)

    def _exercise(self, scenario: Scenario, matrix: Matrix) -> Task:
        return make_exercise(
            scenario.loaded,
            scenario.draft,
            self.goal.value,
            hints=self.hints.value.splitlines(),
            urls=matrix.urls,
            only_listed=self.scope.value == _LISTED_URLS,
            bots=scenario.bots,
        )

    def _prepare(
        self, make: Callable[[Scenario, Matrix], Work], then: Callable[[Work], None]
    ) -> None:
        page = self._page

        def with_what_is_shown(scenario: Scenario, matrix: Matrix) -> None:
            def start() -> None:
                page.tasks.start(
                    "course",
                    partial(make, scenario, matrix),
                    then,
                    "Preparing the teaching material",
                )

            page.exports.send_file(scenario, start)

        page.exports.make_as_answered(with_what_is_shown, includes_private=False)

    def _show_link(self, work: Task | Quiz) -> None:
        folder = self._page.browser.address.rpartition("/")[0]
        self._page.notify(link_notice(work, self._page.browser, f"{folder}/lessons/"))


def _quiz(scenario: Scenario, matrix: Matrix) -> Quiz:
    quiz = make_quiz(scenario.draft, urls=own_urls(matrix, scenario).urls)
    if not quiz.items:
        raise RobotsError(
            "We can't make a quiz from this file. A quiz needs both allowed and blocked URLs."
        )
    return quiz
