"""Which groups a bot follows: those with the first of its names that any group has."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from robotslib.parser import Group, Line
from robotslib.readings import GOOGLE, Reading
from robotslib.rulebook import Rulebook


class Choice(NamedTuple):
    """A group name, all groups that have it, the line of each that says so, and their rules."""

    name: str | None
    groups: tuple[Group, ...]
    agents: tuple[Line, ...]
    rulebook: Rulebook

    @property
    def lines(self) -> list[int]:
        """The numbers of the User-agent lines."""
        return [agent.number for agent in self.agents]

    @property
    def rule_lines(self) -> frozenset[int]:
        """The numbers of the Allow and Disallow lines."""
        return frozenset(line.number for group in self.groups for line in group.rule_lines)


class GroupIndex:
    """A file's groups in one reading, by name. Bots with the same rules share one rulebook."""

    def __init__(
        self,
        groups: Sequence[Group],
        default: bool = True,
        reading: Reading = GOOGLE,
        beside: "GroupIndex | None" = None,
    ) -> None:
        """`beside` is the same file in another reading, whose rulebooks are shared if equal."""
        if beside is not None:
            known = {group.first_line: group for group in beside.groups}
            groups = [known[g.first_line] if known.get(g.first_line) == g else g for g in groups]
        self.groups: tuple[Group, ...] = tuple(groups)
        self._default = default
        self._reading = reading
        self._agents = sorted(
            (agent.value.lower(), agent, position)
            for position, group in enumerate(groups)
            for agent in group.agents
        )
        self._choices: dict[tuple[str, ...], Choice] = {}
        self._rulebooks: dict[tuple[int, ...], Rulebook] = beside._rulebooks if beside else {}

    def choose(self, *names: str) -> Choice:
        """Try the names in order. With no group for any, the choice has no name and no rules."""
        if names not in self._choices:
            found = ((name, naming) for name in names if (naming := self._naming(name)))
            name, naming = next(found, (None, {}))
            groups = tuple(self.groups[position] for position in naming)
            agents = tuple(naming.values())
            self._choices[names] = Choice(name, groups, agents, self._rulebook(groups))
        return self._choices[names]

    def _rulebook(self, groups: Sequence[Group]) -> Rulebook:
        # Equal groups are one object, and hashing a large one for each of many bots would be slow.
        key = (self._default, *(id(group) for group in groups if group.rules))
        if key not in self._rulebooks:
            rules = (group.rules for group in groups)
            self._rulebooks[key] = Rulebook(*rules, default=self._default)
        return self._rulebooks[key]

    def _naming(self, name: str) -> dict[int, Line]:
        """By the position of each group with this name, its first line that has it."""
        start = name.encode().lower()
        candidates = self._agents[
            bisect_left(self._agents, (start,)) : bisect_left(self._agents, (start + b"\xff\xff",))
        ]
        naming: dict[int, Line] = {}
        for _, agent, position in sorted(candidates, key=lambda entry: entry[1].number):
            if agent.names(name, self._reading):
                naming.setdefault(position, agent)
        return naming
