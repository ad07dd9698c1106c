"""What a lesson is made of. No answer is written down: the library works each one out."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from robotslib.bots import Bot
from robotslib.course.simulators import PageFacts, fate
from robotslib.explain.steps import VERDICT_WORDS, describe_path, question
from robotslib.explain.topics import Topic
from robotslib.explanation import Explanation
from robotslib.robots import Robots


@dataclass(frozen=True)
class Question:
    """Can this bot crawl this URL? Or, given the facts of a `page`: can it show up in search?"""

    robots: Robots
    bot: str | Bot
    url: str
    page: PageFacts | None = None

    @property
    def why(self) -> Explanation:
        return self.robots.explain(self.bot, self.url)

    @property
    def prompt(self) -> str:
        if self.page:
            return f"Can {describe_path(self.url)} still show up in Google's results?"
        return question(self.why)

    @property
    def choices(self) -> tuple[str, ...]:
        if self.page:
            return ("Yes", "No")
        verdicts = [True, False, None] if self.why.address.origin else [True, False]
        return tuple(VERDICT_WORDS[verdict] for verdict in verdicts)

    @property
    def answer(self) -> str:
        if self.page:
            return "Yes" if fate(bool(self.why.allowed), self.page).can_be_listed else "No"
        return VERDICT_WORDS[self.why.allowed]


@dataclass(frozen=True, kw_only=True)
class Task:
    """A goal in words, and the same goal as two bounds, which `bounds.py` holds an attempt to."""

    goal: str
    start: Robots
    solution: Robots
    """The answer that is shown when the hints have run out."""
    loosest: Robots | None = None
    """The file that blocks least and still meets the goal, if that is not the solution."""
    strictest: Robots | None = None
    """Likewise, the one that blocks most."""
    free: str = ""
    """What lies between the bounds, in words."""
    hints: tuple[str, ...] = ()
    urls: tuple[str, ...] = ()
    """Paths that make the best counter-examples, because the learner knows them."""
    only_listed: bool = False
    """Whether the goal is about those paths alone."""
    bots: tuple[Bot, ...] = ()
    """The bots that the goal is about, when it is not about all."""


class Toy(Enum):
    """Something to play with besides the file."""

    SHUFFLE = auto()
    PATTERNS = auto()
    OUTAGE = auto()
    INDEXING = auto()


class Passage(NamedTuple):
    """The passage that a lesson teaches."""

    title: str
    url: str


@dataclass(frozen=True, kw_only=True)
class Lesson:
    slug: str
    title: str
    teaches: tuple[Topic, ...] = ()
    """What explanations may speak of from this lesson on."""
    intro: str
    question: Question
    obvious: str
    """The answer that most people give, which is wrong."""
    tempting: str
    idea: str
    source: Passage
    play: str
    urls: tuple[str, ...]
    bots: tuple[str, ...] = ("Googlebot",)
    toy: Toy | None = None
    task: Task
    mistakes: tuple[str, ...] = ()
    """What was wrong with the task's file. It is told once the task is done or given up."""
    remember: str
    afterword: str = ""
