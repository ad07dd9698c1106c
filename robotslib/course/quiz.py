"""The questions on a file that a team is most likely to get wrong."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from random import Random
from typing import NamedTuple

from robotslib.analysis.shapes import Budget, UncheckedError, example_of, intersect, shapes_of
from robotslib.analysis.surprises import Twist, surprises, telling_urls
from robotslib.bots import DEFAULT_BOTS
from robotslib.course.model import Question
from robotslib.robots import Robots

QUESTIONS = 8
_CANDIDATES = 40
_LESSON_FOR = {
    Twist.PREFIX: "prefix",
    Twist.SLASH: "prefix",
    Twist.CASE: "start-and-case",
    Twist.TIE: "longest-wins",
    Twist.COMPETING: "longest-wins",
    Twist.DOLLAR: "wildcards",
    Twist.STARS: "pattern-length",
    Twist.IGNORED_GROUP: "groups",
    Twist.JOINED: "group-ends",
    Twist.FALLBACK: "fallbacks",
}


class QuizItem(NamedTuple):
    question: Question
    lesson: str
    """The slug of the lesson to revisit after a wrong answer."""


def make_quiz(robots: Robots, seed: int = 1) -> list[QuizItem]:
    """Questions of as many kinds as the file has; none if nothing in it is tricky."""
    urls = [*telling_urls(robots, _CANDIDATES), *islice(_contested(robots), _CANDIDATES)]
    urls += [url.lower() for url in urls]
    by_twist: dict[Twist, list[QuizItem]] = defaultdict(list)
    for twist, why in surprises(robots, DEFAULT_BOTS, dict.fromkeys(urls)):
        question = Question(robots, why.bot.name, why.address.text)
        by_twist[twist].append(QuizItem(question, _LESSON_FOR[twist]))
    random = Random(seed)
    kinds = [random.sample(by_twist[twist], len(by_twist[twist])) for twist in Twist]
    chosen: dict[str, QuizItem] = {}
    for kind in kinds * QUESTIONS:
        unasked = next((item for item in kind if item.question.url not in chosen), None)
        if unasked and len(chosen) < QUESTIONS:
            chosen[unasked.question.url] = unasked
    return random.sample(list(chosen.values()), len(chosen))


def _contested(robots: Robots) -> Iterator[str]:
    """Paths that an Allow and a Disallow both match."""
    budget = Budget(200_000)
    with suppress(UncheckedError):
        for rulebook in dict.fromkeys(robots.choice(bot).rulebook for bot in DEFAULT_BOTS):
            allows, blocks = (
                [
                    s
                    for rule in rulebook.rules
                    if rule.allow == kind
                    for s in shapes_of(rule.pattern)
                ]
                for kind in (True, False)
            )
            for allow, block in product(allows, blocks):
                for shared in islice(intersect(allow, block, budget), 1):
                    yield example_of(shared, bool)
