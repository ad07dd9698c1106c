"""The course's state, and everything that a learner can do."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, Self

from robotslib.app.old.state import Actions, Errand, Filling, Notice, State
from robotslib.bots import DEFAULT_BOTS, Bot, find_bot
from robotslib.course.lessons import LESSONS
from robotslib.course.marking import Marking, mark
from robotslib.course.model import Lesson, Toy
from robotslib.course.quiz import QuizItem, make_quiz
from robotslib.course.simulators import Page, during_outage
from robotslib.errors import RobotsError
from robotslib.robots import Robots, parse
from robotslib.sources import scenarios
from robotslib.sources.fetching import Fetched
from robotslib.sources.scenarios import Scenario
from robotslib.views.heatmaps import neighbour

QUIZ = "quiz"
_FIRST = next(iter(LESSONS))
_PROGRESS_SLOT = "lasting-1-{}"  # The 1 is the format. A slot a lesson, so that two tabs can share.


class Progress(NamedTuple):
    """How far a learner is with one lesson."""

    guess: str | None = None
    played: str | None = None
    attempt: str | None = None
    hints: int = 0
    passed: bool = False


class Quiz(NamedTuple):
    robots: Robots
    seed: int
    packed: str
    """The seed and the file, as a link or the browser keeps them."""
    items: list[QuizItem]
    guesses: tuple[str, ...] = ()
    at: int = 0

    @property
    def missed(self) -> list[QuizItem]:
        answered = zip(self.items, self.guesses, strict=False)
        return [item for item, guess in answered if guess != item.question.answer]


@dataclass(frozen=True, kw_only=True)
class Classroom(State):
    slug: str = _FIRST
    """The lesson that is open, or that was before the quiz."""
    in_quiz: bool = False
    progress: Mapping[str, Progress] = field(default_factory=dict)
    playing: Robots = field(default_factory=lambda: Robots(b""))
    urls: tuple[str, ...] = ()
    selected: tuple[Bot, str] = (DEFAULT_BOTS[0], "/")
    hour: int = 1
    page: Page = field(default_factory=Page)
    play_editor: Filling = field(default_factory=Filling)
    task_editor: Filling = field(default_factory=Filling)
    marking: Marking | None = None
    quiz: Quiz | None = None

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.slug]

    @property
    def here(self) -> Progress:
        return self.progress.get(self.slug, Progress())

    @property
    def unlocked(self) -> Lesson | None:
        """The open lesson, once its question is answered: the rest would give it away."""
        return self.lesson if self.here.guess and not self.in_quiz else None

    @property
    def in_force(self) -> Robots:
        """What decides in the play area: the live file, unless a simulated outage does."""
        is_outage = self.lesson.toy is Toy.OUTAGE
        return during_outage(self.playing, self.hour) if is_outage else self.playing

    @property
    def score(self) -> int:
        return sum(
            done.guess == LESSONS[slug].question.answer for slug, done in self.progress.items()
        )

    def noting(self, **changes: Any) -> Self:
        return self.but(progress={**self.progress, self.slug: self.here._replace(**changes)})

    def to_keep(self) -> dict[str, str]:
        if not self.page_url:
            return {}
        slots = {
            _PROGRESS_SLOT.format(slug): json.dumps(p._asdict())
            for slug, p in self.progress.items()
        }
        if self.quiz:
            slots |= {QUIZ: self.quiz.packed, "guesses": ",".join(self.quiz.guesses)}
        return slots | {"#": QUIZ if self.in_quiz else self.slug}


actions: Actions[Classroom] = Actions()


@actions.at("top")
def visit(room: Classroom, slug: str = _FIRST) -> Classroom:
    if slug == QUIZ:
        return room.but(in_quiz=True)
    hour = room.hour if slug == room.slug and room.unlocked else 1  # The slider is built anew.
    room = room.but(hour=hour, slug=slug if slug in LESSONS else _FIRST, in_quiz=False, notices={})
    question = room.lesson.question
    room = room.but(urls=room.lesson.urls, page=question.page or Page())
    room = _playing(
        pick(room, str(question.bot), question.url), room.here.played or question.robots.text
    )
    return _attempting(room, room.here.attempt or room.lesson.task.start.text)


@actions.at()
def guess(room: Classroom, choice: str) -> Classroom:
    return room if room.here.guess else room.noting(guess=choice)


@actions.at("play")
def type_play(room: Classroom, text: str) -> Classroom:
    return room.noting(played=text).but(playing=parse(text, room.lesson.question.robots.origin))


def _playing(room: Classroom, text: str) -> Classroom:
    robots = parse(text, room.lesson.question.robots.origin)
    return room.but(playing=robots, play_editor=Filling(robots.content))


@actions.at("play")
def replay(room: Classroom) -> Classroom:
    return _playing(room.noting(played=None), room.lesson.question.robots.text)


@actions.at()
def set_hour(room: Classroom, hour: int) -> Classroom:
    return room.but(hour=hour)


@actions.at()
def switch(room: Classroom, fact: str) -> Classroom:
    """Turn a fact about the page. Whether it is blocked is a fact of the live file."""
    if fact != "blocked":
        return room.but(page=room.page._replace(**{fact: not getattr(room.page, fact)}))
    question = room.lesson.question
    is_open = room.playing.allowed(question.bot, question.url)
    return _playing(room, question.robots.text if is_open else "User-agent: *\nDisallow:\n")


@actions.at("play")
def reorder(room: Classroom) -> Classroom:
    """In each group, the first rule goes last."""
    rewrites = {
        line.number: [group.rule_lines[(position + 1) % len(group.rule_lines)].raw]
        for group in room.playing.groups
        for position, line in enumerate(group.rule_lines)
    }
    return _playing(room, room.playing.rewritten(rewrites).text)


@actions.at("play")
def try_url(room: Classroom, text: str) -> Classroom:
    url = room.playing.address(text).text
    return pick(
        room.but(urls=tuple(dict.fromkeys([*room.urls, url]))[-15:]), room.selected[0].name, url
    )


@actions.at("play")
def pick(room: Classroom, bot: str, url: str) -> Classroom:
    return room.but(selected=(find_bot(bot), url))


@actions.at("play")
def move(room: Classroom, direction: str) -> Classroom:
    bots, (bot, url) = map(find_bot, room.lesson.bots), room.selected
    row = room.urls.index(url) if url in room.urls else 0
    bot, row = neighbour(bots, bot, row, len(room.urls), direction)
    return room.but(selected=(bot, room.urls[row]))


@actions.at("task")
def type_task(room: Classroom, text: str) -> Classroom:
    marking = mark(room.lesson.task, parse(text))
    return room.noting(attempt=text, passed=room.here.passed or marking.passed).but(marking=marking)


def _attempting(room: Classroom, text: str) -> Classroom:
    attempt = parse(text)
    return room.but(task_editor=Filling(attempt.content), marking=mark(room.lesson.task, attempt))


@actions.at("task")
def restart_task(room: Classroom) -> Classroom:
    return _attempting(room.noting(attempt=None), room.lesson.task.start.text)


@actions.at()
def hint(room: Classroom) -> Classroom:
    """The next hint, and after the last, the solution."""
    return room.noting(hints=room.here.hints + 1)


@actions.at()
def start_over(room: Classroom) -> Classroom:
    return visit(room.but(progress=dict.fromkeys(room.progress, Progress())))


def _setting(room: Classroom, robots: Robots, seed: int = 1, guesses: str = "") -> Classroom:
    def then(room: Classroom, items: list[QuizItem]) -> Classroom:
        given = tuple(filter(None, guesses.split(",")))[: len(items)]
        packed = f"{seed}.{scenarios.pack(Scenario(draft=robots, loaded=robots))}"
        return room.but(quiz=Quiz(robots, seed, packed, items, given, len(given)))

    work = partial(getattr, make_quiz(robots, number=seed), "items")
    return room.starting(Errand(QUIZ, "top", "Looking for tricky cases", work, then))


@actions.at("top")
def quiz_upload(room: Classroom, name: str, content: bytes = b"") -> Classroom:
    return _setting(room, Robots(content, source=name))


@actions.at("top")
def quiz_fetch(room: Classroom, site: str) -> Classroom:
    def then(room: Classroom, fetched: Fetched) -> Classroom:
        if not fetched.robots.status.is_file:
            raise RobotsError(f"{fetched} There is no file to ask about.")
        return _setting(room, fetched.robots)

    return room.fetching(site, QUIZ, "top", then)


@actions.at("top")
def quiz_seed(room: Classroom, seed: str) -> Classroom:
    if room.quiz is None:
        return room
    return _setting(room, room.quiz.robots, _read_seed(seed or str(room.quiz.seed + 1)))


def _read_seed(text: str) -> int:
    if not (text.strip().isdecimal() and len(text) < 10):
        raise RobotsError("The quiz number has to be a whole number, such as 7.")
    return int(text)


@actions.at()
def quiz_guess(room: Classroom, choice: str) -> Classroom:
    quiz = room.quiz
    if quiz is None or len(quiz.guesses) != quiz.at:
        return room
    return room.but(quiz=quiz._replace(guesses=(*quiz.guesses, choice)))


@actions.at()
def quiz_next(room: Classroom) -> Classroom:
    return room.but(quiz=room.quiz and room.quiz._replace(at=len(room.quiz.guesses)))


@actions.at("top")
def quiz_share(room: Classroom) -> Classroom:
    link = f"{room.page_url}#{QUIZ}={room.quiz and room.quiz.packed}"
    if len(link) > scenarios.MAX_LINK_LENGTH:
        raise RobotsError("This file is too big for a link. Send the file and the quiz number.")
    notice = Notice("Everybody who opens this link gets the same questions.", False, link=link)
    return room.telling("top", notice)


@actions.at()
def wake(room: Classroom, page_url: str, fragment: str, kept: Mapping[str, str]) -> Classroom:
    """The page has loaded: bring back progress and any quiz, and go where the address says."""
    progress = dict(room.progress)
    for slug in LESSONS:
        with suppress(KeyError, ValueError, TypeError):
            progress[slug] = Progress(**json.loads(kept[_PROGRESS_SLOT.format(slug)]))
    room = room.but(progress=progress, page_url=page_url)
    if fragment == f"{QUIZ}-from-explainer" and "draft" in kept:
        return _from_link(room, f"1.{kept['draft']}..").but(in_quiz=True)
    if QUIZ in kept:
        room = _from_link(room, kept[QUIZ], kept.get("guesses", ""))
    unfinished = (slug for slug in LESSONS if not progress.get(slug, Progress()).passed)
    return follow_link(room, fragment or next(unfinished, _FIRST))


@actions.at()
def follow_link(room: Classroom, fragment: str) -> Classroom:
    if not fragment.startswith(QUIZ):
        return visit(room, fragment)
    packed = fragment.partition("=")[2]
    return (_from_link(room, packed) if packed else room).but(in_quiz=True)


def _from_link(room: Classroom, packed: str, guesses: str = "") -> Classroom:
    seed, _, scenario = packed.partition(".")
    try:
        robots = scenarios.unpack(scenario, scenarios.MAX_LINK_UNPACKED).draft
        return _setting(room, robots, _read_seed(seed), guesses)
    except RobotsError as error:
        return room.telling("top", Notice(str(error)))
