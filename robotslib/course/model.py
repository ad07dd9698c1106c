"""What a lesson is made of. No answer is written down: the library works each one out."""

from dataclasses import dataclass
from enum import Enum, auto
from textwrap import dedent
from typing import NamedTuple

from robotslib.analysis.changes import default_bots, diff
from robotslib.bots import find_bots
from robotslib.course.simulators import Page, fate
from robotslib.explanation import Explanation
from robotslib.robots import Robots, parse
from robotslib.steps import VERDICT_WORDS
from robotslib.wording import quote

_MARKING_STEPS = 300_000  # Marking follows the typing, so it gets a fraction of the usual budget.


def file(text: str, origin: str | None = None) -> Robots:
    """A robots.txt written as an indented block."""
    return parse(dedent(text).strip() + "\n", origin)


@dataclass(frozen=True)
class Question:
    """May this bot crawl this URL? Or, given the facts of a `page`: can it show up in search?"""

    robots: Robots
    bot: str
    url: str
    page: Page | None = None

    @property
    def why(self) -> Explanation:
        return self.robots.explain(self.bot, self.url)

    @property
    def prompt(self) -> str:
        if self.page:
            return f"Can {quote(self.url)} still show up in Google's results?"
        return f"May {self.bot} {self.why.verb} this? {quote(self.url)}"

    @property
    def choices(self) -> tuple[str, ...]:
        if self.page:
            return ("Yes", "No")
        return tuple(VERDICT_WORDS.values())[: 3 if self.why.address.origin else 2]

    @property
    def answer(self) -> str:
        if self.page:
            return "Yes" if fate(bool(self.why.allowed), self.page).can_be_listed else "No"
        return VERDICT_WORDS[self.why.allowed]


class Marking(NamedTuple):
    passed: bool
    message: str
    counter_example: Explanation | None = None


@dataclass(frozen=True)
class Task:
    """A goal in words, and files that reach it. There are several where the words leave room."""

    goal: str
    start: Robots
    solutions: tuple[Robots, ...]
    hints: tuple[str, ...]
    urls: tuple[str, ...] = ()
    """Counter-examples to prefer, because the learner knows them."""
    either_way: tuple[str, ...] = ()
    """Bots on which the goal's words can be read both ways."""

    def mark(self, attempt: Robots) -> Marking:
        """Any file passes that gives every bot a solution's verdict on every possible URL."""
        bots = default_bots(self.solutions[0], attempt)
        bots = [bot for bot in bots if bot not in find_bots(self.either_way)]
        diffs = [diff(good, attempt, bots, steps=_MARKING_STEPS) for good in self.solutions]
        closest = min(diffs, key=lambda found: (len(found.flips), not found.complete))
        if not closest.flips:
            if closest.complete:
                return Marking(True, "That does it, for every bot and every possible URL.")
            return Marking(False, "This file is too intricate to check. Try a simpler one.")
        bot, example = closest.changes[0][:2]
        plainly_wrong = (
            url
            for url in self.urls
            if all(good.allowed(bot, url) != attempt.allowed(bot, url) for good in self.solutions)
        )
        why = attempt.explain(bot, next(plainly_wrong, example))
        verb = "still allows" if why.allowed else "also blocks"
        return Marking(False, f"Not yet: this {verb} {quote(why.path)} for {why.bot}.", why)


class Toy(Enum):
    """Something to play with besides the file."""

    SHUFFLE = auto()
    PATTERNS = auto()
    OUTAGE = auto()
    INDEXING = auto()


@dataclass(frozen=True, kw_only=True)
class Lesson:
    slug: str
    title: str
    intro: str
    question: Question
    obvious: str
    """The answer that most people give, which is wrong."""
    tempting: str
    idea: str
    play: str
    urls: tuple[str, ...]
    bots: tuple[str, ...] = ("Googlebot",)
    toy: Toy | None = None
    task: Task
    remember: str
    afterword: str = ""
