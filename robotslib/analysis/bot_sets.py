"""The sets of bots that a file treats alike: the catalogue's, those that it names, and any other.

Bots are one set when they get the same verdict on every URL. Those with the same rules do, and so
do all that are shut out. Other rules join everybody else's, and the same rules in another reading
join their twin's, unless some path tells them apart.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from robotslib.analysis.diff.changes import named_bots
from robotslib.analysis.diff.flips import Flip, compare
from robotslib.analysis.shapes import (
    Budget,
    UncheckedError,
    first_difference,
    verdicts_reached,
)
from robotslib.bots import ANY_OTHER, CATALOGUE, DEFAULT_BOTS, Bot
from robotslib.common.wording import count, series, shorten, visible
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook

_MOST_NAMES = 3
_MOST_DIFFERENCES = 60  # With more rules apart, a set is told by its own, and not by a diff.


@dataclass(eq=False)
class BotSet:
    """Bots that get the same verdict on every URL. The first set is everybody else's."""

    position: int
    rulebook: Rulebook = field(repr=False)
    verdicts: frozenset[bool]
    """The verdicts that they get on some URL; none when that could not be checked."""
    flips: tuple[Flip, ...] = field(default=(), repr=False)
    """All that sets them apart from everybody else, where their rules are close to everybody's."""
    twin: "Twin | None" = field(default=None, repr=False)
    bots: list[Bot] = field(default_factory=list)
    named: list[Bot] = field(default_factory=list, repr=False)
    """Those of the bots that the file names."""
    readers: dict[Rulebook, Bot] = field(default_factory=dict, repr=False)
    """For each combination of groups that they follow, its rules and the first bot to do so."""

    @property
    def is_everybody_else(self) -> bool:
        return self.position == 0

    @property
    def original(self) -> "BotSet":
        """The first set with these rules, in whichever reading."""
        return self.twin.bot_set if self.twin else self

    @property
    def is_shut_out(self) -> bool:
        return self.verdicts == {False}

    @property
    def is_free(self) -> bool:
        return self.verdicts == {True}

    @property
    def name(self) -> str:
        """A few words that stand for the set."""
        if self.is_everybody_else:
            return "everybody else"
        names = [name_of(bot) for bot in self.named or self.bots]
        if len(names) <= _MOST_NAMES:
            return series(names)
        return f"{names[0]} and {count(len(names) - 1, 'other')}"


class Twin(NamedTuple):
    """A set with the same rules in another reading, and a path on which the two part."""

    bot_set: BotSet
    example: str


def name_of(bot: Bot) -> str:
    return shorten(visible(bot.name), 40)


def bot_sets(robots: Robots, budget: Budget) -> list[BotSet]:
    """Everybody else, and then the other sets by their best-known bot."""
    named = {bot.name.lower(): bot for bot in named_bots(robots)}
    sorter = _Sorter(budget)
    followed: set[tuple[int, ...]] = set()
    candidates = (ANY_OTHER, *DEFAULT_BOTS, *CATALOGUE, *named.values())
    for name, bot in {bot.name.lower(): bot for bot in candidates}.items():
        choice = robots.choice(bot)
        bot_set = sorter.set_of(choice.rulebook)
        bot_set.bots.append(bot)
        if name in named and choice.name is not None:
            bot_set.named.append(bot)
        groups = (bot_set.position, *(group.first_line for group in choice.groups))
        if groups not in followed:
            followed.add(groups)
            bot_set.readers[choice.rulebook] = bot
        elif bot_set.readers.get(choice.rulebook) == ANY_OTHER:
            bot_set.readers[choice.rulebook] = bot  # An example is best explained for a real bot.
    return sorter.sets


class _Sorter:
    """Finds the set for a rulebook, or starts one. The first that it is given is everybody's."""

    def __init__(self, budget: Budget) -> None:
        self.sets: list[BotSet] = []
        self._budget = budget
        self._by_rulebook: dict[Rulebook, BotSet] = {}
        self._by_rules: dict[Hashable, BotSet] = {}
        self._by_patterns: dict[Hashable, BotSet] = {}

    def set_of(self, rulebook: Rulebook) -> BotSet:
        if rulebook not in self._by_rulebook:
            try:
                found = self._find(rulebook)
            except UncheckedError:
                found = self._start(rulebook, frozenset())
            self._by_rulebook[rulebook] = found
        return self._by_rulebook[rulebook]

    def _find(self, rulebook: Rulebook) -> BotSet:
        self._budget.admit(rulebook)
        verdicts = frozenset(verdicts_reached(rulebook))
        key = verdicts if len(verdicts) == 1 else _deciding_facts(rulebook)
        if key not in self._by_rules:
            is_plain = len(verdicts) == 1
            found = self._start(rulebook, verdicts) if is_plain else self._compared(rulebook)
            self._by_rules[key] = found
        return self._by_rules[key]

    def _compared(self, rulebook: Rulebook) -> BotSet:
        """The set of a rulebook that closes some URLs and not others, and is new as written."""
        both, patterns = frozenset({False, True}), rulebook.stated
        if twin := self._by_patterns.get(patterns):
            example = first_difference(twin.rulebook, rulebook, self._budget)
            if example is None:
                return twin
            found = self._start(rulebook, both)
            found.twin = Twin(twin, example)
            return found
        everybody = self.sets[0] if self.sets and self.sets[0].verdicts == both else None
        if everybody and not first_difference(everybody.rulebook, rulebook, self._budget):
            found = everybody
        else:
            found = self._start(rulebook, both)
            if everybody and len(patterns ^ everybody.rulebook.stated) <= _MOST_DIFFERENCES:
                flips, complete = compare(everybody.rulebook, rulebook, self._budget)
                found.flips = flips if complete else ()
        self._by_patterns[patterns] = found
        return found

    def _start(self, rulebook: Rulebook, verdicts: frozenset[bool]) -> BotSet:
        self.sets.append(BotSet(len(self.sets), rulebook, verdicts))
        return self.sets[-1]


def _deciding_facts(rulebook: Rulebook) -> Hashable:
    """All that verdicts depend on. Lengths do not matter where no rule allows."""
    if any(rule.allow for rule in rulebook.in_file_order()):
        return frozenset((r.allow, r.pattern, r.length) for r in rulebook.in_file_order())
    return rulebook.stated
