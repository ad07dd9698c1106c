"""Who gets what: the sets of bots that a file treats alike, and what is closed to each.

What is closed to a bot is a list of its Disallow rules, each with the Allow rules that outrank it.
A URL is blocked exactly when it matches some entry's rule and none of that entry's exceptions.
"""

from collections.abc import Set
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from robotslib.analysis.bot_sets import (
    GOOGLEBOT,
    MAIN_BOTS,
    is_shut_out,
    named_bots,
    who,
    with_most_others,
)
from robotslib.analysis.shapes import Budget, Prober, allows_nothing, shapes_of
from robotslib.bots import ANY_OTHER, CATALOGUE, Bot
from robotslib.common.grouping import grouped
from robotslib.common.wording import capitalised
from robotslib.parser import Rule
from robotslib.patterns import matches
from robotslib.readings import GOOGLE, YANDEX
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook


class Closed(NamedTuple):
    """A Disallow, and the Allows that open a part of it."""

    rule: Rule
    exceptions: tuple[Rule, ...]

    @property
    def meaning(self) -> object:
        """What it says, on whichever lines and in whichever spelling."""
        return shapes_of(self.rule.pattern), frozenset(
            shapes_of(rule.pattern) for rule in self.exceptions
        )

    def includes(self, other: "Closed") -> bool:
        """Whether this entry surely blocks every URL that the other one blocks."""
        own, others = ({rule.pattern for rule in each.exceptions} for each in (self, other))
        shapes = shapes_of(other.rule.pattern)
        return own <= others and all(matches(self.rule.pattern, shape) for shape in shapes)


@dataclass(frozen=True, eq=False)
class BotSet:
    """Bots that get the same verdict on every URL. What is `closed` is as the first reads it."""

    bots: list[Bot]
    named: list[Bot] = field(repr=False)
    """Those of the bots that the file names."""
    closed: list[Closed] = field(repr=False)
    meanings: frozenset[object] = field(repr=False)
    """The `meaning` of each of those."""
    is_shut_out: bool

    @property
    def is_notable(self) -> bool:
        """Whether the file names one of the bots, or one of them matters to every site."""
        return bool(self.named) or any(bot in (*MAIN_BOTS, ANY_OTHER) for bot in self.bots)

    @property
    def leading(self) -> list[Bot]:
        """The bots to call the set by."""
        main = [bot for bot in self.bots if bot in MAIN_BOTS]
        if ANY_OTHER in self.bots:
            return main
        return list(dict.fromkeys([*main, *self.named])) or self.bots

    @property
    def name(self) -> str:
        return with_most_others(self.bots) if ANY_OTHER in self.bots else who(self.leading, most=6)


class Treatment(NamedTuple):
    """`what` a set of bots gets. Its list is told as changes to Googlebot's, if shorter."""

    bot_set: BotSet
    what: str
    remarks: tuple[str, ...]
    listed: list[Closed]
    """Its whole list, or else what it has beyond Googlebot's."""
    lifted: list[Closed]
    """The entries of Googlebot's list that its own lacks."""

    @property
    def bots(self) -> list[Bot]:
        return self.bot_set.bots

    @property
    def who(self) -> str:
        return self.bot_set.name

    @property
    def subject(self) -> str:
        """For the start of a sentence, where a bot's name keeps its own letters."""
        return capitalised(self.who) if self.who.startswith("most ") else self.who

    @property
    def sentence(self) -> str:
        return f"{self.subject}: {self.what}{':' if self.listed or self.lifted else '.'}"


def bot_sets(robots: Robots, redundant: Set[int], budget: Budget) -> list[BotSet]:
    """Googlebot's set first, then that of bots in general, then those that are shut out."""
    named = named_bots(robots)
    closed_to = cache(lambda rulebook: _closed(rulebook, redundant, budget))

    @cache
    def fate(rulebook: Rulebook) -> frozenset[object] | None:
        """What is closed; or None, for all of the site."""
        if allows_nothing(rulebook):
            return None
        return frozenset(entry.meaning for entry in closed_to(rulebook))

    def is_worth_telling(bot: Bot) -> bool:
        """Yandex's own reading matters to few sites, and it turns some odd URL on most."""
        if bot.reading is not YANDEX or any(other.reading is YANDEX for other in named):
            return True
        as_google = bot.read_as(GOOGLE)
        is_alike = fate(robots.choice(bot).rulebook) == fate(robots.choice(as_google).rulebook)
        return is_alike or is_shut_out(robots, bot) != is_shut_out(robots, as_google)

    sets, is_named = [], set(named)
    candidates = filter(is_worth_telling, dict.fromkeys([*CATALOGUE, ANY_OTHER, *named]))
    for key, bots in grouped(candidates, lambda bot: fate(robots.choice(bot).rulebook)).items():
        closed = closed_to(robots.choice(bots[0]).rulebook)
        own = [bot for bot in bots if bot in is_named]
        sets.append(BotSet(bots, own, closed, key or frozenset(), is_shut_out=key is None))
    return sorted(
        sets,
        key=lambda s: (
            GOOGLEBOT not in s.bots,
            ANY_OTHER not in s.bots,
            not s.is_shut_out,
            not s.named,
        ),
    )


def _closed(rulebook: Rulebook, redundant: Set[int], budget: Budget) -> list[Closed]:
    budget.admit(rulebook)
    kept = Rulebook(rule for rule in rulebook.in_file_order() if rule.line not in redundant)
    needed = Prober(kept if redundant else rulebook, budget)

    @cache
    def ever_wins(rule: Rule) -> bool:
        return any(needed.winner(shape) is rule for shape in shapes_of(rule.pattern))

    def exceptions(rule: Rule) -> tuple[Rule, ...]:
        contenders = (c for s in shapes_of(rule.pattern) for c in needed.contenders(s, True, rule))
        return tuple(
            sorted({allow for allow, shared in contenders if ever_wins(allow) and any(shared)})
        )

    rules = needed.rulebook.in_file_order()
    return [Closed(rule, exceptions(rule)) for rule in rules if not rule.allow and ever_wins(rule)]


def treatment(robots: Robots, bot_set: BotSet, googles: BotSet) -> Treatment:
    remarks = _remarks(robots, bot_set)
    if bot_set.is_shut_out or not bot_set.closed:
        what = "blocked from the whole site" if bot_set.is_shut_out else "nothing is blocked"
        return Treatment(bot_set, what, remarks, [], [])
    own, theirs = bot_set.meanings, googles.meanings
    whole_list = Treatment(bot_set, "blocked from these URLs", remarks, bot_set.closed, [])
    if bot_set is googles or googles.is_shut_out or 2 * len(own ^ theirs) > len(own):
        return whole_list
    added = [entry for entry in bot_set.closed if entry.meaning not in theirs]
    lifted = [
        entry
        for entry in googles.closed
        if entry.meaning not in own and not any(each.includes(entry) for each in added)
    ]
    # A reader takes an entry that is off the list to be allowed, so that has to be true.
    rulebook = robots.choice(bot_set.bots[0]).rulebook
    if not all(rulebook.allows(shape) for each in lifted for shape in shapes_of(each.rule.pattern)):
        return whole_list
    return Treatment(
        bot_set,
        "blocked from the same URLs as Googlebot, with these changes",
        remarks,
        added,
        lifted,
    )


def _remarks(robots: Robots, bot_set: BotSet) -> tuple[str, ...]:
    """Why bots that the file does not name are in a set apart from bots in general."""

    def reason(bot: Bot) -> tuple[str, str]:
        name = robots.choice(bot).name
        if name not in (None, "*"):
            return "follow", f"the rules for {name}"
        if robots.status.is_file and not bot.follows_star:
            return "never follow", "“User-agent: *”"
        return "read", f"the file in {bot.reading.name}'s own way"

    if ANY_OTHER in bot_set.bots:
        return ()
    named = set(bot_set.named)
    unnamed = grouped((bot for bot in bot_set.bots if bot not in named), reason)
    is_all = not named and len(unnamed) == 1 and len(bot_set.leading) > 1
    return tuple(
        f"{'They' if is_all else who(bots, most=3)} {verb}{'' if bots[1:] else 's'} {what}."
        for (verb, what), bots in unnamed.items()
    )
