"""Which verdicts people tend to get wrong, and why."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import islice

from robotslib.bots import Bot
from robotslib.common.grouping import grouped
from robotslib.common.wording import capitalised
from robotslib.explain.steps import cite
from robotslib.explanation import Explanation
from robotslib.parser import Rule
from robotslib.patterns import matches
from robotslib.robots import Robots

_URLS_TRIED = 6
_RULES_OF_OTHERS_TRIED = 500


class Twist(StrEnum):
    """What makes a verdict surprising, the most surprising first."""

    TIE = "a tie"
    FALLBACK = "a fallback to another bot's group"
    JOINED = "a group that does not end where it seems to"
    IGNORED_GROUP = "an ignored group"
    STARS = "a pattern with a wildcard, outranked or outranking"
    COMPETING = "competing rules"
    PARAMETER = "a parameter that is not the first"
    PREFIX = "a rule that reaches further than it seems to"
    SLASH = "a missing slash"
    CASE = "letter case, or the start of the path"
    DOLLAR = "a closing $"
    OTHERS_GROUP = "a rule for another bot"


_MISSES = {
    "slash": Twist.SLASH,
    "query": Twist.DOLLAR,
    "end": Twist.DOLLAR,
    "parameter": Twist.PARAMETER,
}


def twist_of(why: Explanation) -> Twist | None:
    winner, opponent, choice = why.winner, why.opponent, why.choice
    if why.is_tie:
        return Twist.TIE
    if choice.name in why.bot.fallbacks and why.robots.allowed("*", why.path) != why.allowed:
        return Twist.FALLBACK
    if why.joined_to and not why.allowed:
        return Twist.JOINED
    overlooked = [lookup.would_match for lookup in why.lookups if lookup.would_match]
    if any(rule.allow != why.allowed for rule in overlooked):
        return Twist.IGNORED_GROUP
    if winner and opponent:
        return Twist.STARS if "*" in winner.pattern + opponent.pattern else Twist.COMPETING
    if winner and not winner.allow and winner.pattern[-1].isalpha():
        return Twist.PREFIX if re.match(r"[\w-]", why.path.removeprefix(winner.pattern)) else None
    for miss in why.near_misses:
        if miss.rule.allow != why.allowed and miss.cause != "star":
            return _MISSES.get(miss.cause, Twist.CASE)
    return Twist.OTHERS_GROUP if why.allowed and rule_for_others(why) else None


def rule_for_others(why: Explanation) -> Rule | None:
    """A Disallow for another bot that singles out the path. A ban on that bot fools nobody."""
    own = {group.first_line for group in why.choice.groups}
    others = (group for group in why.robots.groups if group.first_line not in own)
    for rule in islice((rule for group in others for rule in group.rules), _RULES_OF_OTHERS_TRIED):
        if not rule.allow and matches(rule.pattern, why.path) and not matches(rule.pattern, "/"):
            return rule
    return None


def in_another_group(rule: Rule, bot: Bot) -> str:
    cited = capitalised(cite(rule))
    return f"{cited}, would match, but it stands in a group that {bot} does not read."


def unlike_bots(robots: Robots, bots: Iterable[Bot]) -> list[Bot]:
    """Of bots that reach the same groups in the same way, the first stands for all."""
    alike = grouped(
        bots, lambda bot: (robots.choice(bot).rulebook, robots.choice(bot).name in bot.fallbacks)
    )
    return [same[0] for same in alike.values()]


def most_surprising(robots: Robots, bot: Bot, urls: Sequence[str]) -> str:
    """The URL to explain first, among the first few."""
    by_twist: dict[Twist | None, str] = {}
    for url in urls[:_URLS_TRIED]:
        by_twist.setdefault(twist_of(robots.explain(bot, url)), url)
    plain = urls[min(1, len(urls) - 1)]
    return next((by_twist[twist] for twist in Twist if twist in by_twist), plain)
