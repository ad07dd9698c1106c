"""One visit to a lesson, an exercise or a quiz: its controls, made once, and their states."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import marimo as mo

from robotslib.app.widgets.editor import Editor
from robotslib.app.widgets.field import Field
from robotslib.bots import Bot
from robotslib.course import progress, simulators
from robotslib.course.learner import Learner, Place, key_of
from robotslib.course.lessons import LESSONS
from robotslib.course.marking import Marking
from robotslib.course.model import Lesson, Task, Toy
from robotslib.course.quiz import Quiz
from robotslib.robots import Robots
from robotslib.status import Status
from robotslib.views.grids import PAGE_SIZE, Grid

_HOURS = [1, 6, 11, 12, 24, 7 * 24, 29 * 24, 30 * 24, 45 * 24]


class Answers(NamedTuple):
    guess: str | None
    hints: int
    quiz_guesses: list[str | None]
    position: int
    """Which of a quiz's questions is being asked."""


class Play(NamedTuple):
    """The file to play with, its URLs and selected square, and how a lesson's toy is set."""

    file: Robots
    urls: tuple[str, ...]
    selected: tuple[Bot, str]
    pattern: str = "/*.pdf$"
    hour: int = 0
    page: simulators.PageFacts = simulators.PageFacts(noindex=True)


class Activity:
    """`get_answers`, `get_play` and `get_attempt` are marimo states, kept in the browser.

    Where the place is no lesson or task, `lesson` and `task` are stand-ins that nothing shows.
    """

    def __init__(self, learner: Learner, place: Place | None) -> None:
        self._learner, self.place, self.key = learner, place, key_of(place)
        self.is_lesson = isinstance(place, Lesson)
        self.lesson = place if isinstance(place, Lesson) else next(iter(LESSONS.values()))
        self.task = place if isinstance(place, Task) else self.lesson.task
        self.quiz = place if isinstance(place, Quiz) else None
        kept = self.stored()
        self.get_answers, self._set_answers = mo.state(self._answers(kept), allow_self_loops=True)
        self.first_file = replace(self.lesson.question.robots, status=Status())
        self.get_play, self._set_play = mo.state(self._first_play(kept), allow_self_loops=True)
        self._first_attempt = self.task.start
        if kept.attempt is not None:
            self._first_attempt = self.task.start.with_content(kept.attempt)
        self.get_attempt, self._set_attempt = mo.state(self._first_attempt, allow_self_loops=True)
        self._make_controls(self._first_play(kept))

    def _answers(self, kept: progress.Progress) -> Answers:
        guesses = [
            progress.quiz_guess(self._learner.slots, self.key, item.question)
            for item in (self.quiz.items if self.quiz else [])
        ]
        first_unanswered = guesses.index(None) if None in guesses else len(guesses)
        return Answers(kept.guess, kept.hints, guesses, position=first_unanswered)

    def _first_play(self, kept: progress.Progress) -> Play:
        question, file = self.lesson.question, self.first_file
        if kept.played is not None:
            file = file.with_content(kept.played)
        hour = _HOURS[0] if self.lesson.toy is Toy.OUTAGE else 0
        return Play(file, self.lesson.urls, (question.why.bot, question.url), hour=hour)

    def _make_controls(self, play: Play) -> None:
        act = self._learner.action
        self.play_editor = Editor(
            "The file to play with", act(lambda edit: self.play(edit.content)), follows_links=True
        )
        self.task_editor = Editor(
            "Your answer to the task", act(lambda edit: self._attempt(edit.content))
        )
        self.url_field = Field("A URL to try", "/your/own/page", "Try it", act(self._try_url))
        self.pattern = mo.ui.text(
            play.pattern,
            label="Pattern",
            debounce=False,
            on_change=lambda text: self._set(pattern=text),
        )
        self.hours = mo.ui.slider(
            steps=_HOURS,
            label="Time since the first 503",
            full_width=True,
            on_change=lambda hour: self._set(hour=hour),
        )
        facts = {
            "noindex": "Has a noindex",
            "linked": "Linked from elsewhere",
            "password": "Behind a password",
        }
        self.switches = [
            mo.ui.switch(
                getattr(play.page, fact), label=label, on_change=partial(self._set_fact, fact)
            )
            for fact, label in facts.items()
        ]

    def stored(self) -> progress.Progress:
        """As the browser has it now, which another tab may have changed."""
        return progress.progress_of(self._learner.slots, self.key)

    def _note(self, **facts: str | bytes | int | None) -> None:
        self._learner.keep(progress.noting(self.key, **facts))

    # Predicting, and a quiz

    def guess(self, answer: str) -> None:
        first = self.stored().guess or answer
        self._note(guess=first)
        self._set_answers(self.get_answers()._replace(guess=first))

    def guess_in_quiz(self, answer: str) -> None:
        assert self.quiz
        answers = self.get_answers()
        question, guesses = self.quiz.items[answers.position].question, answers.quiz_guesses.copy()
        first = progress.quiz_guess(self._learner.slots, self.key, question) or answer
        self._learner.keep(progress.noting_quiz_guess(self.key, question, first))
        guesses[answers.position] = first
        self._set_answers(answers._replace(quiz_guesses=guesses))

    def go_to_question(self, position: int) -> None:
        self._set_answers(self.get_answers()._replace(position=position))

    def take_quiz_again(self) -> None:
        self._learner.keep(progress.erasing(self._learner.slots, self.key))
        self._set_answers(Answers(None, 0, [None for _ in self.get_answers().quiz_guesses], 0))

    # Playing

    def _set(self, **parts: Any) -> None:
        self._set_play(self.get_play()._replace(**parts))

    def _set_fact(self, fact: str, is_so: bool) -> None:
        self._set(page=self.get_play().page._replace(**{fact: is_so}))

    def play(self, content: bytes) -> None:
        self._set(file=self.first_file.with_content(content))
        self._note(played=content)

    def reorder(self) -> None:
        self.play(simulators.rotated(self.get_play().file).content)

    def select(self, bot: Bot, url: str) -> None:
        self._set(selected=(bot, url))

    def move(self, grid: Grid, arrow: str) -> None:
        bot, url = self.get_play().selected
        bot, row = grid.neighbour(
            bot, grid.rows.index(url) if url in grid.rows else 0, len(grid.rows), arrow
        )
        self.select(bot, grid.rows[row])

    def _try_url(self, typed: str) -> None:
        play, url = self.get_play(), self.first_file.address(typed).text
        self._set(
            urls=tuple(dict.fromkeys([*play.urls, url]))[-PAGE_SIZE:],
            selected=(play.selected[0], url),
        )

    # The task

    def _attempt(self, content: bytes) -> None:
        self._set_attempt(self.get_attempt().with_content(content))

    def keep_attempt(self, attempt: Robots, marking: Marking) -> None:
        is_first_pass = marking.passed and not self.stored().passed
        if attempt is not self._first_attempt or is_first_pass:
            self._learner.keep(progress.noting_attempt(self.key, attempt.content, marking.passed))

    def ask_for_hint(self) -> None:
        hints = max(self.get_answers().hints + 1, self.stored().hints)
        self._note(hints=hints)
        self._set_answers(self.get_answers()._replace(hints=hints))

    def start_again(self) -> None:
        self._note(attempt=None)
        self._first_attempt = self.task.start
        self._set_attempt(self.task.start)
