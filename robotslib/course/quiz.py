"""The questions on a file that a team is most likely to get wrong."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from random import Random
from typing import NamedTuple
from urllib.parse import urlsplit

from robotslib.analysis.bot_sets import named_bots
from robotslib.analysis.examples import contested_urls, sample_urls
from robotslib.bots import CATALOGUE, DEFAULT_BOTS, Bot
from robotslib.common.grouping import grouped, in_turns
from robotslib.common.progress import report
from robotslib.course.exercises import covered_paths, for_learners
from robotslib.course.marking import reads_as_taught
from robotslib.course.model import Question
from robotslib.errors import RobotsError
from robotslib.explain.surprises import Twist, twist_of, unlike_bots
from robotslib.explanation import Explanation
from robotslib.robots import Robots

QUESTIONS = 8
MAX_NUMBER = 999_999_999
MAX_OWN_URLS = 40
_MADE_UP_URLS = 36
_URLS_LOOKED_AT = 3000
_LONGEST_URL = 200
_MOST_BOTS = 8
_EVERYDAY_URLS = ("/about", "/blog/", "/contact", "/products/")
_LESSON_FOR = {
    Twist.PREFIX: "prefix",
    Twist.SLASH: "prefix",
    Twist.CASE: "start-and-case",
    Twist.TIE: "longest-wins",
    Twist.COMPETING: "longest-wins",
    Twist.DOLLAR: "wildcards",
    Twist.STARS: "pattern-length",
    Twist.PARAMETER: "filters",
    Twist.IGNORED_GROUP: "groups",
    Twist.OTHERS_GROUP: "groups",
    Twist.JOINED: "group-ends",
    Twist.FALLBACK: "fallbacks",
}


class QuizItem(NamedTuple):
    question: Question
    lesson: str
    """The slug of the lesson to revisit after a wrong answer."""


@dataclass(frozen=True)
class Quiz:
    """A file, some of its site's own paths, and a number. The same three give the same quiz."""

    robots: Robots
    site: str
    urls: tuple[str, ...] = ()
    number: int = 1

    @cached_property
    def items(self) -> list[QuizItem]:
        """As many allowed as blocked, or nearly. None if the file gives only one of the two."""
        random = Random(self.number)
        cases = list(_cases(self.robots, self.urls))
        random.shuffle(cases)
        sides = [[case for case in cases if case.why.allowed is side] for side in (True, False)]
        fewest = min(len({case.why.path for case in side}) for side in sides)
        if not fewest:
            return []
        chosen: list[_Case] = []
        for _ in range(min(QUESTIONS // 2, fewest + 1)):
            for side in sides:
                chosen += _best(side, chosen)
        random.shuffle(chosen)
        return [QuizItem(Question(self.robots, c.why.bot, c.why.path), _lesson(c)) for c in chosen]

    def numbered(self, typed: str) -> "Quiz":
        """Other questions on the same file: those with the number typed, or else the next."""
        typed = typed.strip() or str(self.number % MAX_NUMBER + 1)
        if not (typed.isdecimal() and len(typed) <= len(str(MAX_NUMBER))):
            raise RobotsError("The quiz number has to be a whole number, such as 7.")
        return replace(self, number=int(typed))


def make_quiz(robots: Robots, urls: Iterable[str] = (), number: int = 1) -> Quiz:
    """A quiz on a file, which asks about the user's own URLs where it can."""
    return Quiz(
        for_learners(robots), site_of(robots), tuple(_shortlist(robots, list(urls))), number
    )


def site_of(robots: Robots) -> str:
    """Whose file it is: by where it was fetched, its name, or else the host of its sitemaps."""
    if robots.origin:
        return robots.origin.partition("://")[2]
    name = robots.source.name.replace("\\", "/").rpartition("/")[2]
    if "." in name and name.lower() != "robots.txt":
        return name.removesuffix(".txt")
    try:
        hosts = {urlsplit(sitemap).hostname for sitemap in robots.sitemaps}
    except ValueError:
        hosts = set()
    return (hosts.pop() if len(hosts) == 1 else None) or "your site"


def _shortlist(robots: Robots, urls: Sequence[str]) -> list[str]:
    """A few paths from all over a list, decided by as many different rules as can be."""
    spread = urls[:: len(urls) // _URLS_LOOKED_AT + 1]
    paths = [path for path in covered_paths(robots, spread) if len(path) <= _LONGEST_URL]
    rulebooks = [robots.choice(bot).rulebook for bot in _bots(robots)]
    by_rules = grouped(paths, lambda path: tuple(book.winner(path) for book in rulebooks))
    return list(islice(in_turns(*by_rules.values()), MAX_OWN_URLS))


class _Case(NamedTuple):
    why: Explanation
    twist: Twist | None
    is_own: bool


def _bots(robots: Robots) -> list[Bot]:
    """Bots that get different rules, the best known first. All read as the lessons teach."""
    names = [bot for bot in named_bots(robots) if bot.name != "Mozilla" and " " not in bot.name]
    known = [*DEFAULT_BOTS, *sorted(names, key=lambda bot: bot not in CATALOGUE)]
    return unlike_bots(robots, (bot for bot in known if reads_as_taught(bot, robots)))[:_MOST_BOTS]


def _cases(robots: Robots, own: Sequence[str]) -> Iterator[_Case]:
    bots = _bots(robots)
    # The rules for bots that we leave out still make URLs on which the others are misjudged.
    made_up = [
        *sample_urls(robots, _MADE_UP_URLS, [*bots, *named_bots(robots)[:_MOST_BOTS]]),
        *islice(contested_urls(robots, bots), _MADE_UP_URLS // 3),
    ]
    in_lower_case = [url.lower() for url in made_up if "%" not in url]
    for url in dict.fromkeys([*own, *made_up, *in_lower_case, *_EVERYDAY_URLS]):
        report("Looking for tricky cases")
        for bot in bots:
            why = robots.explain(bot, url)
            if why.path != "/robots.txt":
                yield _Case(why, twist_of(why), url in own)


def _best(cases: Sequence[_Case], chosen: Sequence[_Case]) -> list[_Case]:
    """The case that adds most to those chosen, or none if each of their URLs has this answer."""
    asked = {(case.why.path, case.why.allowed) for case in chosen}
    paths = {case.why.path for case in chosen}
    twists = Counter(case.twist for case in chosen)
    rules = Counter(case.why.winner for case in chosen if case.why.winner)

    def drawbacks(case: _Case) -> tuple[int, ...]:
        why = case.why
        rule_uses = rules[why.winner] if why.winner else 0
        return (
            why.path in paths,
            not case.is_own,
            why.bot not in CATALOGUE,
            twists[case.twist] + rule_uses + (0 if case.twist else 2),
            why.bot not in DEFAULT_BOTS,
        )

    unasked = [case for case in cases if (case.why.path, case.why.allowed) not in asked]
    return [min(unasked, key=drawbacks)] if unasked else []


def _lesson(case: _Case) -> str:
    winner = case.why.winner
    if case.twist:
        return _LESSON_FOR[case.twist]
    if case.why.choice.name not in ("*", None):
        return "groups"
    return "wildcards" if winner and "*" in winner.pattern else "prefix"
