"""The questions on a file that a team is most likely to get wrong."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from random import Random
from typing import NamedTuple
from urllib.parse import urlsplit

from robotslib.analysis.bot_sets import MAIN_BOTS, named_bots
from robotslib.analysis.examples import contested_urls, sample_urls
from robotslib.analysis.lint.findings import Finding
from robotslib.analysis.lint.linting import lint
from robotslib.bots import CATALOGUE, DEFAULT_BOTS, Bot, find_bots
from robotslib.common.grouping import grouped, in_turns
from robotslib.common.progress import report
from robotslib.course.exercises import covered_paths, for_learners
from robotslib.course.model import Question
from robotslib.errors import RobotsError
from robotslib.explain.caveats import DEPARTURES, on_its_reading
from robotslib.explain.surprises import (
    Twist,
    in_another_group,
    rule_for_others,
    twist_of,
    unlike_bots,
)
from robotslib.explanation import Explanation
from robotslib.readings import YANDEX
from robotslib.robots import Robots

QUESTIONS = 8
MAX_NUMBER = 999_999_999
MAX_OWN_URLS = 40
_EXAMPLE_URLS = 36
_URLS_LOOKED_AT = 3000
_LONGEST_URL = 200
_MOST_BOTS = 8
_EVERYDAY_BOTS = find_bots(["Googlebot", "Bingbot", "DuckDuckBot", "GPTBot"])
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
    remark: str = ""
    """What to say beside the verdict's own steps."""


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
                if case := _best(side, chosen):
                    chosen.append(case)
        random.shuffle(chosen)
        chosen.sort(key=lambda case: not case.warning)
        return [
            QuizItem(
                Question(self.robots, case.why.bot, case.why.path), _lesson(case), _remark(case)
            )
            for case in chosen
        ]

    def numbered(self, typed: str) -> "Quiz":
        """Other questions on the same file: those with the number typed, or else the next."""
        typed = typed.strip() or str(self.number % MAX_NUMBER + 1)
        if not (typed.isdecimal() and len(typed) <= len(str(MAX_NUMBER))):
            raise RobotsError("The quiz number has to be a whole number, such as 7.")
        return replace(self, number=int(typed))


def make_quiz(robots: Robots, urls: Iterable[str] = (), number: int = 1) -> Quiz:
    """A quiz on a file, which asks about the user's own URLs where it can."""
    site = f"{site_of(robots)} (an edited copy)" if robots.edited else site_of(robots)
    return Quiz(for_learners(robots), site, tuple(_shortlist(robots, list(urls))), number)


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
    warning: Finding | None = None
    """The lint's warning or error, of which this case is the example."""


def _bots(robots: Robots) -> list[Bot]:
    """Bots that get different rules, the best known first, and enough to ask about a rule again."""
    names = [bot for bot in named_bots(robots) if bot.name != "Mozilla" and " " not in bot.name]
    known = [*DEFAULT_BOTS, *sorted(names, key=lambda bot: bot not in CATALOGUE)]
    return list(dict.fromkeys([*unlike_bots(robots, known)[:_MOST_BOTS], *_EVERYDAY_BOTS]))


def _cases(robots: Robots, own: Sequence[str]) -> Iterator[_Case]:
    for finding in lint(robots, own).serious:
        if finding.bot and finding.example:
            why = robots.explain(finding.bot, finding.example)
            yield _Case(why, twist_of(why), why.path in own, finding)
    bots = _bots(robots)
    # The rules for bots that we leave out still make URLs on which the others are misjudged.
    examples = [
        *sample_urls(robots, _EXAMPLE_URLS, [*bots, *named_bots(robots)[:_MOST_BOTS]]),
        *islice(contested_urls(robots, bots), _EXAMPLE_URLS // 3),
    ]
    in_lower_case = [url.lower() for url in examples if "%" not in url]
    for url in dict.fromkeys([*own, *examples, *in_lower_case, *_EVERYDAY_URLS]):
        report("Looking for tricky cases")
        for bot in bots:
            why = robots.explain(bot, url)
            if why.path != "/robots.txt":
                yield _Case(why, twist_of(why), url in own)


def _best(cases: Sequence[_Case], chosen: Sequence[_Case]) -> _Case | None:
    """The case that adds most to those chosen, unless each of their URLs has had this answer."""
    asked = {(case.why.path, case.why.allowed) for case in chosen}
    paths = {case.why.path for case in chosen}
    pairs = {(case.why.bot, case.why.winner) for case in chosen}
    twists = Counter(case.twist for case in chosen)
    rules = Counter(case.why.winner for case in chosen if case.why.winner)
    kinds = {(case.why.winner, case.twist) for case in chosen}

    def drawbacks(case: _Case) -> tuple[int, ...]:
        why = case.why
        rule_uses = rules[why.winner] if why.winner else 0
        return (
            (why.bot, why.winner) in pairs,
            not case.warning,
            why.path in paths,
            (why.winner, case.twist) in kinds,
            not case.is_own,
            why.bot not in CATALOGUE,
            twists[case.twist] + rule_uses + (0 if case.twist else 2),
            why.bot not in DEFAULT_BOTS,
            why.bot not in MAIN_BOTS,
        )

    unasked = [case for case in cases if (case.why.path, case.why.allowed) not in asked]
    # Yandex counts lengths in another way than the lessons teach, so one such question is enough.
    if any(case.why.bot.reading is YANDEX for case in chosen):
        unasked = [case for case in unasked if case.why.bot.reading is not YANDEX]
    return min(unasked, key=drawbacks, default=None)


def _remark(case: _Case) -> str:
    return " ".join(filter(None, [_on_the_file(case), _on_yandex(case.why)]))


def _on_yandex(why: Explanation) -> str:
    """A departure from Google that turns the verdict, or else one that shows in the steps."""
    if why.bot.reading is not YANDEX:
        return ""
    if any(rule.implied for rule in why.matches):
        shown = DEPARTURES["empty_disallow_allows"]
    else:
        shown = DEPARTURES["counts_wildcards"]
    return on_its_reading(why) or f"Unlike Google, Yandex {shown}."


def _on_the_file(case: _Case) -> str:
    if case.warning:
        return case.warning.message
    if case.twist is Twist.OTHERS_GROUP and (rule := rule_for_others(case.why)):
        return in_another_group(rule, case.why.bot)
    return ""


def _lesson(case: _Case) -> str:
    winner = case.why.winner
    if case.twist:
        return _LESSON_FOR[case.twist]
    if case.why.choice.name not in ("*", None):
        return "groups"
    return "wildcards" if winner and "*" in winner.pattern else "prefix"
