"""Why one bot may or may not crawl one URL: the group, the rules that match, and the winner."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from robotslib.bots import Bot, Conduct
from robotslib.common.display import Displayable
from robotslib.explain import steps
from robotslib.explain.caveats import caveats
from robotslib.explain.misses import Miss, misses, near_misses
from robotslib.explain.steps import Step
from robotslib.explain.topics import Topic
from robotslib.groups import Choice
from robotslib.parser import Line, Rule
from robotslib.rulebook import Rulebook, is_tie
from robotslib.urls import Address, without_logins

if TYPE_CHECKING:
    from robotslib.robots import Robots


class Lookup(NamedTuple):
    """A group name that the bot could look for, and what came of it."""

    name: str
    outcome: Literal["absent", "chosen", "ignored"]
    lines: tuple[int, ...]
    would_match: Rule | None = None
    """The rule of an ignored group that would have won."""


@dataclass(frozen=True)
class Explanation(Displayable):
    """One bot's verdict on one URL with its reasons, as `Robots.explain` gives it.

    Start with `allowed`, `winner`, `matches` and `misses`. `steps` has the same in words.
    """

    robots: "Robots"
    bot: Bot
    address: Address
    topics: frozenset[Topic] = frozenset(Topic)
    """What may be spoken of. It has no bearing on the verdict."""

    @property
    def path(self) -> str:
        """The string that the rules were compared with."""
        return self.address.path

    @property
    def covered(self) -> bool:
        """Whether the file applies to the URL. If not, there is no verdict."""
        return self.robots.covers(self.address)

    @property
    def reads_file(self) -> bool:
        """Whether this bot takes any rules from the server's answer."""
        return self.robots.is_read_by(self.bot.reading)

    @property
    def is_outage(self) -> bool:
        """Whether the server's answer keeps this bot away from everything."""
        return self.bot.reading.stays_away(self.robots.status)

    @cached_property
    def choice(self) -> Choice:
        """The group that the bot follows, with its rules."""
        return self.robots.choice(self.bot)

    @property
    def rules(self) -> list[Rule]:
        """The rules of the chosen groups, in the file's order."""
        return list(self.choice.rulebook.in_file_order())

    @cached_property
    def winner(self) -> Rule | None:
        """The rule that decides, or None if no rule matches."""
        return self.choice.rulebook.winner(self.path) if self.covered else None

    @property
    def allowed(self) -> bool | None:
        """None when the file does not cover the URL."""
        return self.choice.rulebook.verdict(self.winner) if self.covered else None

    @cached_property
    def matches(self) -> tuple[Rule, ...]:
        """The rules of the chosen groups that match, best first."""
        return self.choice.rulebook.matches(self.path) if self.covered else ()

    @property
    def opponent(self) -> Rule | None:
        """The best matching rule that says the opposite of the winner."""
        allowed = self.allowed
        return next((rule for rule in self.matches if rule.allow != allowed), None)

    @property
    def is_tie(self) -> bool:
        """Whether the winner is no longer than its opponent, and wins only as an Allow."""
        winner, opponent = self.winner, self.opponent
        return winner is not None and opponent is not None and is_tie(winner, opponent)

    @cached_property
    def misses(self) -> tuple[Miss, ...]:
        """The rules of the chosen groups that do not match, each with its reason, closest first."""
        return tuple(misses(self.rules, self.path)) if self.covered else ()

    @cached_property
    def near_misses(self) -> tuple[Miss, ...]:
        """The first of the `misses`: those that fail for one small reason."""
        found = near_misses(self.choice.rulebook.in_file_order(), self.path) if self.covered else ()
        return tuple(miss for miss in found if self.may_tell(miss.topic))

    @cached_property
    def lookups(self) -> tuple[Lookup, ...]:
        """The group names in the order tried. `*` is last, even for a bot that ignores it."""
        return tuple(map(self._look_up, dict.fromkeys([*self.bot.group_names, "*"])))

    def _look_up(self, name: str) -> Lookup:
        named = self.robots.index(self.bot.reading).choose(name)
        lines = tuple(named.lines)
        if not lines or name == self.choice.name:
            return Lookup(name, "chosen" if lines else "absent", lines)
        chosen = {group.first_line for group in self.choice.groups}
        unread = [group.rules for group in named.groups if group.first_line not in chosen]
        rulebook = named.rulebook if len(unread) == len(named.groups) else Rulebook(*unread)
        return Lookup(name, "ignored", lines, rulebook.winner(self.path))

    @property
    def joined_to(self) -> Line | None:
        """A later User-agent line whose rules the bot shares, though other lines stand between."""
        for group, naming in zip(self.choice.groups, self.choice.agents, strict=True):
            last, agents = group.agents[-1], {agent.number for agent in group.agents}
            if group.rules and not agents.issuperset(range(naming.number, last.number)):
                return last
        return None

    @property
    def verb(self) -> str:
        """What the verdict is about. A token crawls nothing."""
        return "use" if self.bot.conduct is Conduct.TOKEN else "crawl"

    # The same in words

    @property
    def headline(self) -> str:
        """The verdict and its main reason, in one line."""
        return steps.headline(self)

    @property
    def reason(self) -> str:
        """Why the URL has its verdict, as a clause."""
        return steps.reason(self)

    @property
    def summary(self) -> str:
        """A few lines for a chat, which make sense to somebody who does not have the file."""
        return without_logins(steps.summary(self))

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """File, URL, Group, Rules, Winner and Meaning, as far as they apply."""
        return steps.steps_of(self)

    def step(self, title: str) -> Step | None:
        """The step with a title such as "Group", or None where it plays no part."""
        return next((step for step in self.steps if step.kind == title), None)

    @cached_property
    def caveats(self) -> tuple[str, ...]:
        """Where another reader of the file would reach the other verdict on this very case."""
        is_told = self.covered and self.may_tell(Topic.OTHER_READERS)
        return tuple(caveats(self)) if is_told else ()

    def limited_to(self, topics: Iterable[Topic]) -> Self:
        """The same explanation, speaking only of these topics and of what needs none."""
        return replace(self, topics=frozenset(topics))

    def may_tell(self, topic: Topic | None) -> bool:
        """Whether the steps may mention a topic. A lesson leaves out the later ones."""
        return topic is None or topic in self.topics

    def _as_text(self) -> str:
        return steps.as_text(self)
