"""Why one bot may or may not crawl one URL, as data. `steps.py` puts it into words."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from robotslib import steps
from robotslib.bots import Bot, Conduct
from robotslib.caveats import caveats
from robotslib.display import Displayable
from robotslib.groups import Choice
from robotslib.matrix import Verdict
from robotslib.near_misses import NearMiss, near_misses
from robotslib.parser import Line, Rule
from robotslib.rulebook import Rulebook
from robotslib.urls import Address

if TYPE_CHECKING:
    from robotslib.robots import Robots


class Rung(NamedTuple):
    """A group name that the bot could look for, and what came of it."""

    name: str
    outcome: Literal["absent", "chosen", "ignored"]
    lines: tuple[int, ...]
    would_match: Rule | None = None
    """The rule of an ignored group that would have won."""


@dataclass(frozen=True)
class Explanation(Displayable):
    """A verdict and its reasons. Each reason is worked out when first asked for."""

    robots: Robots
    bot: Bot
    address: Address

    @property
    def path(self) -> str:
        """The string that the rules were compared with."""
        return self.address.path

    @property
    def covered(self) -> bool:
        return self.robots.covers(self.address.origin)

    @property
    def choice(self) -> Choice:
        return self.robots.choice(self.bot)

    @cached_property
    def winner(self) -> Rule | None:
        return self.choice.rulebook.winner(self.path) if self.covered else None

    @property
    def allowed(self) -> bool | None:
        """None when the file does not cover the URL."""
        return self.choice.rulebook.verdict(self.winner) if self.covered else None

    @property
    def verdict(self) -> Verdict:
        return Verdict.of(self.allowed, self.winner)

    @cached_property
    def matches(self) -> tuple[Rule, ...]:
        """The rules of the chosen groups that match, best first."""
        return self.choice.rulebook.matches(self.path) if self.covered else ()

    @property
    def opponent(self) -> Rule | None:
        """The best matching rule that says the opposite of the winner."""
        return next((rule for rule in self.matches if rule.allow != self.allowed), None)

    @cached_property
    def near_misses(self) -> tuple[NearMiss, ...]:
        return tuple(near_misses(self.choice.rulebook.rules, self.path)) if self.covered else ()

    @cached_property
    def other_rules(self) -> list[Rule]:
        """The rules of the chosen groups that neither match nor nearly do, in the file's order."""
        told = {rule.line for rule in self.matches} | {miss.rule.line for miss in self.near_misses}
        rules = self.choice.rulebook.rules
        return sorted(rule for rule in rules if rule.line not in told and not rule.implied)

    @cached_property
    def ladder(self) -> tuple[Rung, ...]:
        """The group names in the order tried. `*` is last, even for a bot that ignores it."""
        return tuple(map(self._rung, dict.fromkeys([*self.bot.ladder, "*"])))

    def _rung(self, name: str) -> Rung:
        named = self.robots.group_index.choose(name)
        lines = tuple(named.lines)
        if not lines or name == self.choice.name:
            return Rung(name, "chosen" if lines else "absent", lines)
        chosen = {group.first_line for group in self.choice.groups}
        unread = (group for group in named.groups if group.first_line not in chosen)
        rulebook = Rulebook(rule for group in unread for rule in group.rules)
        return Rung(name, "ignored", lines, rulebook.winner(self.path))

    @property
    def joined_to(self) -> Line | None:
        """A later User-agent line whose rules the bot shares, though other lines stand between."""
        for group, naming in zip(self.choice.groups, self.choice.agents, strict=True):
            last, agents = group.agents[-1], {agent.number for agent in group.agents}
            if group.rules and not agents.issuperset(range(naming.number, last.number)):
                return last
        return None

    @cached_property
    def caveats(self) -> tuple[str, ...]:
        """Where another reader of the file would reach the other verdict on this very case."""
        return tuple(caveats(self)) if self.covered else ()

    @property
    def verb(self) -> str:
        """What the verdict is about. A token crawls nothing."""
        return "use" if self.bot.conduct is Conduct.TOKEN else "crawl"

    @property
    def reason(self) -> str:
        return steps.reason(self)

    @property
    def headline(self) -> str:
        return steps.headline(self)

    @cached_property
    def steps(self) -> tuple[steps.Step, ...]:
        return steps.tell(self)

    def __str__(self) -> str:
        return steps.as_text(self)
