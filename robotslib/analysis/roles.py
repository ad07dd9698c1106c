"""What each rule of a file does, and for which sets of bots."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import chain

from robotslib.analysis.bot_sets import BotSet
from robotslib.analysis.examples import sample_path
from robotslib.analysis.shapes import Budget, Prober, UncheckedError, example_of, shapes_of
from robotslib.bots import Bot
from robotslib.parser import Rule, read_rules
from robotslib.patterns import matches
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook


class Role(StrEnum):
    """What a rule does. The first that is true for some bot is its role."""

    CLOSES = "closes"
    EXCEPTION = "opens part of what a rule closes"
    WIDE_EXCEPTION = "opens parts of what several rules close"
    UNCHECKED = "not checked"
    OVERRULED = "overruled by another rule"
    OPEN_ANYWAY = "opening nothing that would otherwise be closed"
    SHUT_OUT_ANYWAY = "only for bots that are shut out anyway"
    MATCHES_NOTHING = "matching no possible URL"
    UNREAD = "read by no crawler"

    @property
    def is_told_in_words(self) -> bool:
        return self in (Role.CLOSES, Role.EXCEPTION, Role.WIDE_EXCEPTION)


_RANKS = {role: rank for rank, role in enumerate(Role)}


@dataclass(slots=True)
class RuleRole:
    """A rule, its pattern as written, its role, and the first bot for which it has that role."""

    rule: Rule
    pattern: str
    role: Role = Role.UNREAD
    binds: list[BotSet] = field(default_factory=list)
    opens: int | None = None
    """For an exception, the line of the rule that it opens."""
    bot: Bot | None = None
    rulebook: Rulebook | None = None
    opened_path: str | None = None

    def example(self) -> str | None:
        """A URL that the rule matches. Where it closes or opens something, one that it does."""
        rulebook, rule = self.rulebook, self.rule
        if rulebook is None or self.opened_path:
            return self.opened_path

        def fits(path: str) -> bool:
            is_closed = self.role is not Role.CLOSES or not rulebook.allows(path)
            return is_closed and matches(rule.pattern, path)

        if (natural := sample_path(rule.pattern)) and fits(natural):
            return natural
        try:
            return next((example_of(s, fits) for s in shapes_of(rule.pattern) if fits(s)), None)
        except UncheckedError:
            return None


def rule_roles(robots: Robots, sets: Sequence[BotSet], budget: Budget) -> list[RuleRole]:
    """A role for each Allow and Disallow line that has a value, in the file's order."""
    lines = robots.lines if robots.status.is_file else ()
    first_agent = robots.groups[0].first_line if robots.groups else None
    ownerless = (line for line in lines[:first_agent] if line.is_rule)
    roles = {
        rule.line: RuleRole(rule, lines[rule.line - 1].value.decode(errors="replace"))
        for rule in chain(read_rules(ownerless), *(group.rules for group in robots.groups))
        if not rule.implied
    }
    try:
        for bot_set in sets:
            for rulebook, bot in bot_set.readers.items():
                _Reader(bot_set, bot, rulebook, budget).assign(roles)
    except UncheckedError:
        for role in roles.values():
            if not role.role.is_told_in_words:
                role.role, role.binds = Role.UNCHECKED, []
    return list(roles.values())


class _Reader:
    """Works out what the rules of one rulebook do."""

    def __init__(self, bot_set: BotSet, bot: Bot, rulebook: Rulebook, budget: Budget) -> None:
        self._set, self._bot, self._rulebook, self._budget = bot_set, bot, rulebook, budget
        self._prober = Prober(rulebook, budget)
        self._has_allows = any(rule.allow for rule in rulebook.in_file_order())

    def assign(self, roles: dict[int, RuleRole]) -> None:
        for rule in self._rulebook.in_file_order():
            known = roles.get(rule.line)
            if known is None:
                continue
            role, opened_path, opens = self._role_of(rule)
            if _RANKS[role] < _RANKS[known.role]:
                if not known.role.is_told_in_words:
                    known.binds = []
                known.role, known.opened_path, known.opens = role, opened_path, opens
                known.bot, known.rulebook = self._bot, self._rulebook
            if role.is_told_in_words and self._set not in known.binds[-1:]:
                known.binds.append(self._set)

    def _role_of(self, rule: Rule) -> tuple[Role, str | None, int | None]:
        """The role, and for an exception a path that it opens and the rule that would close it."""
        shapes = shapes_of(rule.pattern)
        if not shapes:
            return Role.MATCHES_NOTHING, None, None
        if self._has_allows and all(self._allows(shape) != rule.allow for shape in shapes):
            return Role.OVERRULED, None, None
        if not rule.allow:
            is_needless = self._set.is_shut_out and not matches(rule.pattern, "/*")
            return Role.SHUT_OUT_ANYWAY if is_needless else Role.CLOSES, None, None

        def is_open(path: str) -> bool:
            return matches(rule.pattern, path) and self._prober.winner(path) is rule

        disallows = self._disallows
        path = disallows.disagreement(rule, is_open)
        closing = disallows.winner(path) if path else None
        if closing is None:
            return Role.OPEN_ANYWAY, None, None
        is_within = all(disallows.winner(shape) for shape in shapes)
        if not is_within and disallows.disagreement(rule, is_open, without={closing.line}):
            return Role.WIDE_EXCEPTION, path, None
        return Role.EXCEPTION, path, closing.line

    def _allows(self, shape: str) -> bool:
        return self._rulebook.verdict(self._prober.winner(shape))

    @cached_property
    def _disallows(self) -> Prober:
        rules = (rule for rule in self._rulebook.in_file_order() if not rule.allow)
        return Prober(Rulebook(rules), self._budget)
