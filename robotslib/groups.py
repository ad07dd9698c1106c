"""Which groups a bot follows: those with the first of its names that any group has."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from robotslib.parser import Group, Line
from robotslib.rulebook import Rulebook


class Choice(NamedTuple):
    """A group name, all groups that have it, the line of each that says so, and their rules."""

    name: str | None
    groups: tuple[Group, ...]
    agents: tuple[Line, ...]
    rulebook: Rulebook

    @property
    def lines(self) -> list[int]:
        return [agent.number for agent in self.agents]


class GroupIndex:
    """A file's groups, looked up by name. Bots that choose the same groups share one rulebook."""

    def __init__(self, groups: Sequence[Group], default: bool = True) -> None:
        self._groups = groups
        self._default = default
        self._agents = sorted(
            (agent.value.lower(), agent, position)
            for position, group in enumerate(groups)
            for agent in group.agents
        )
        self._choices: dict[tuple[str, ...], Choice] = {}
        self._rulebooks: dict[tuple[int, ...], Rulebook] = {}

    def choose(self, *names: str) -> Choice:
        """Try the names in order. With no group for any, the choice has no name and no rules."""
        if names not in self._choices:
            found = ((name, naming) for name in names if (naming := self._naming(name)))
            name, naming = next(found, (None, {}))
            positions = tuple(naming)
            groups = tuple(self._groups[position] for position in positions)
            if positions not in self._rulebooks:
                rules = (group.rules for group in groups)
                self._rulebooks[positions] = Rulebook(*rules, default=self._default)
            self._choices[names] = Choice(
                name, groups, tuple(naming.values()), self._rulebooks[positions]
            )
        return self._choices[names]

    def _naming(self, name: str) -> dict[int, Line]:
        """By the position of each group with this name, its first line that has it."""
        start = name.encode().lower()
        candidates = self._agents[
            bisect_left(self._agents, (start,)) : bisect_left(self._agents, (start + b"\xff\xff",))
        ]
        naming: dict[int, Line] = {}
        for _, agent, position in sorted(candidates, key=lambda entry: entry[1].number):
            if agent.names(name):
                naming.setdefault(position, agent)
        return naming
