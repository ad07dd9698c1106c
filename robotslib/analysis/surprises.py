"""Which verdicts people tend to get wrong, and why."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum

from robotslib.analysis.sample_urls import telling_urls as telling_urls
from robotslib.bots import Bot
from robotslib.explanation import Explanation
from robotslib.robots import Robots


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
