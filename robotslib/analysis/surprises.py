"""URLs made from a file's own rules, and which verdicts on them people tend to get wrong."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import chain, islice, zip_longest

from robotslib.analysis.shapes import UncheckedError, example_of, shapes_of
from robotslib.bots import DEFAULT_BOTS, Bot
from robotslib.explanation import Explanation
from robotslib.parser import Rule
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook


class Twist(StrEnum):
    """What makes a verdict surprising, the most surprising first."""

    TIE = "a tie"
    FALLBACK = "a fallback to another bot's group"
    JOINED = "a group that does not end where it seems to"
    IGNORED_GROUP = "an ignored group"
    STARS = "a pattern with a star, outranked or outranking"
    COMPETING = "competing rules"
    PREFIX = "a rule that reaches further than it seems to"
    SLASH = "a missing slash"
    CASE = "letter case, or the start of the path"
    DOLLAR = "a closing $"


_MISSES = {"slash": Twist.SLASH, "query": Twist.DOLLAR, "end": Twist.DOLLAR}


def twist_of(why: Explanation) -> Twist | None:
    winner, opponent, choice = why.winner, why.opponent, why.choice
    if winner and opponent and winner.length == opponent.length:
        return Twist.TIE
    overlooked = any(r.would_match and r.would_match.allow != why.allowed for r in why.ladder)
    if choice.name in why.bot.fallbacks and why.robots.allowed("*", why.path) != why.allowed:
        return Twist.FALLBACK
    if why.joined_to and not why.allowed:
        return Twist.JOINED
    if overlooked:
        return Twist.IGNORED_GROUP
    if winner and opponent:
        return Twist.STARS if "*" in winner.pattern + opponent.pattern else Twist.COMPETING
    if winner and not winner.allow and winner.pattern[-1].isalpha():
        return Twist.PREFIX if re.match(r"[\w-]", why.path.removeprefix(winner.pattern)) else None
    misses = (miss for miss in why.near_misses if miss.rule.allow != why.allowed)
    return next((_MISSES.get(miss.cause, Twist.CASE) for miss in misses), None)


def surprises(
    robots: Robots, bots: Iterable[Bot], urls: Iterable[str]
) -> Iterator[tuple[Twist, Explanation]]:
    """The cells with a twist. Of bots that reach their groups alike, one stands for all."""
    alike: dict[tuple[object, ...], Bot] = {}
    for bot in bots:
        choice = robots.choice(bot)
        alike.setdefault((choice.rulebook, choice.name in bot.fallbacks), bot)
    for url in urls:
        for why in (robots.explain(bot, url) for bot in alike.values()):
            if twist := twist_of(why):
                yield twist, why


def most_surprising(robots: Robots, bots: Sequence[Bot], urls: Sequence[str]) -> tuple[Bot, str]:
    found = surprises(robots, bots, urls[:6])
    _, why = min(found, key=lambda pair: list(Twist).index(pair[0]), default=(None, None))
    return (why.bot, why.address.text) if why else (bots[0], urls[min(1, len(urls) - 1)])


def telling_urls(robots: Robots, most: int = 12) -> list[str]:
    """The home page, then paths that the rules of each group in use decide, or just miss."""
    rulebooks = dict.fromkeys(robots.choice(bot).rulebook for bot in (*DEFAULT_BOTS, "*"))
    in_turns = chain.from_iterable(zip_longest(*map(_paths_for, rulebooks)))
    paths = {"/": None}
    for path in islice(filter(None, in_turns), most * 10):
        if len(paths) < most:
            paths[path] = None
    return list(paths)


def _paths_for(rulebook: Rulebook) -> Iterator[str]:
    """Paths for the rules of each sort in turn, so that many of one sort can't hide the others."""
    sorts: dict[tuple[bool, ...], list[Rule]] = {}
    for rule in sorted(rulebook.rules):
        pattern = rule.pattern
        sorts.setdefault((rule.allow, "*" in pattern, pattern[-1] in "/$"), []).append(rule)
    for turn, rules in enumerate(zip_longest(*sorts.values())):
        for rule in filter(None, rules):
            for shape in shapes_of(rule.pattern)[-1:]:
                with suppress(UncheckedError):
                    path = example_of(shape, bool)
                    yield path
                    yield from _just_beside(rule, path) if turn % 3 == 0 else ()


def _just_beside(rule: Rule, path: str) -> Iterator[str]:
    if rule.pattern.endswith("$"):
        yield f"{path}?ref=mail"
    elif path.endswith("/") and len(path) > 1:
        yield path[:-1]
    elif path[-1].isalpha():
        yield f"{path}-and-more"
