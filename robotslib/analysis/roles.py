"""What each rule of a file does, for all bots that read it, each in its own way.

The lint, the overview and tidying all go by this. The redundant rules can be deleted together: of
two that stand in for each other, such as `/a` and `/a*`, only one is redundant.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Set
from enum import StrEnum
from typing import NamedTuple

from robotslib.analysis.bot_sets import every_bot, readers
from robotslib.analysis.shapes import Budget, Prober, allows_every_path, shapes_of
from robotslib.bots import Bot
from robotslib.parser import Rule, read_rules
from robotslib.readings import GOOGLE, YANDEX
from robotslib.robots import Robots
from robotslib.rulebook import precedence


class Role(StrEnum):
    CLOSES = "closes"
    OPENS = "opens"
    UNCHECKED = "not checked"
    OVERRULED = "overruled by another rule"
    REDUNDANT = "not needed"
    MATCHES_NOTHING = "written so that no URL can match"
    UNREAD = "read by no bot"

    @property
    def is_idle(self) -> bool:
        return self not in (Role.CLOSES, Role.OPENS, Role.UNCHECKED)


class RuleRole(NamedTuple):
    rule: Rule
    role: Role


class _Use(NamedTuple):
    """A line's rule, as it stands among the rules of one bot."""

    rule: Rule
    prober: Prober
    bot: Bot


def rule_roles(
    robots: Robots, budget: Budget, *, needed: Collection[int] = ()
) -> dict[int, RuleRole]:
    """A role for each rule, by its line. The `needed` lines are never called redundant.

    They may yet be corrected, so no other rule is called redundant for their sake either.
    """
    uses = _uses_by_line(robots, budget)
    overruled = {line for line, used in uses.items() if _is_overruled(used)}
    redundant = set()
    # In a file that is cut, deleting any line would move the cut.
    if not robots.cut_line:
        # `Allow: /` is written out of habit, so it shows no mistake when it is overruled.
        mistakes = {n for n in overruled if not allows_every_path(uses[n][0].rule)}
        kept = {*needed, *robots.managed_lines, *mistakes}
        redundant = _redundant(robots, uses, kept, overruled, doubtful=set(needed))
    roles = {}
    lines = robots.lines if robots.status.is_file else ()
    for rule in read_rules(line for line in lines if line.is_rule):
        if rule.implied:
            continue
        if not shapes_of(rule.pattern):
            role = Role.MATCHES_NOTHING
        elif rule.line not in uses:
            role = Role.UNREAD
        elif rule.line in redundant:
            role = Role.REDUNDANT
        elif rule.line in overruled:
            role = Role.OVERRULED
        else:
            role = Role.OPENS if rule.allow else Role.CLOSES
        roles[rule.line] = RuleRole(rule, role)
    return roles


def overruled_rules(robots: Robots, budget: Budget) -> Iterator[tuple[Rule, Bot, bool]]:
    """Each rule that never wins for its best-known reader, that bot, and whether it is idle.

    `Allow: /a` beside `Disallow: /a*` is not idle, as it wins for Yandex, which counts no stars.
    """
    for _, uses in sorted(_uses_by_line(robots, budget).items()):
        if _is_overruled([use for use in uses if use.bot.reading is not YANDEX] or uses):
            yield uses[0].rule, uses[0].bot, _is_overruled(uses)


def is_needed(rule: Rule, prober: Prober, gone: Set[int]) -> bool:
    """Whether putting the rule back, of all lines that are `gone`, flips a verdict."""

    def would_win(path: str) -> bool:
        opponent = prober.winner(path, gone)
        return opponent is None or precedence(rule) < precedence(opponent)

    def flips(path: str) -> bool:
        return would_win(path) and prober.rulebook.verdict(prober.winner(path, gone)) != rule.allow

    for shape in filter(would_win, shapes_of(rule.pattern)):
        if flips(shape):
            return True
        # The next best rule agrees on the whole shape, so only one that beats it can disagree.
        for opponent, shared in prober.contenders(
            shape, not rule.allow, prober.winner(shape, gone)
        ):
            if opponent.line not in gone and any(map(flips, shared)):
                return True
    return False


def _uses_by_line(robots: Robots, budget: Budget) -> dict[int, list[_Use]]:
    """Google's reading comes first for each line, as messages go by it."""
    bots = sorted(every_bot(robots), key=lambda bot: bot.reading is not GOOGLE)
    uses = defaultdict(list)
    for rulebook, bot in readers(bots, robots).items():
        prober = Prober(rulebook, budget)
        for rule in rulebook.rules:
            if robots.lines[rule.line - 1].value and shapes_of(rule.pattern):
                uses[rule.line].append(_Use(rule, prober, bot))
    return dict(uses)


def _is_overruled(uses: list[_Use]) -> bool:
    """Whether the line wins nowhere, and loses to a rule that says the opposite."""
    contests = [
        (use.rule, use.prober.winner(s)) for use in uses for s in shapes_of(use.rule.pattern)
    ]
    rule, winner = contests[0]
    loses = winner is not None and winner.allow != rule.allow
    return loses and not any(winner is rule for rule, winner in contests)


def _redundant(
    robots: Robots,
    uses: dict[int, list[_Use]],
    kept: Set[int],
    overruled: Set[int],
    doubtful: Set[int],
) -> set[int]:
    gone: set[int] = set()
    gone_or_doubtful = set(doubtful)

    def has_a_job(use: _Use) -> bool:
        rule, prober, _ = use
        if is_needed(rule, prober, gone) or _repeats_managed_rule(robots, rule, prober):
            return True
        return bool(doubtful) and is_needed(rule, prober, gone_or_doubtful)

    for group in robots.groups:
        left = len(group.rule_lines)
        numbers = [line.number for line in reversed(group.rule_lines)]
        # An overruled rule goes first, or the rule that overrules it would look needed.
        for number in sorted(numbers, key=lambda number: number not in overruled):
            # Without its last rule, a group would join the next.
            if left == 1 or number in kept or number not in uses:
                continue
            gone.add(number)
            gone_or_doubtful.add(number)
            if any(map(has_a_job, uses[number])):
                gone.remove(number)
                gone_or_doubtful.remove(number)
            else:
                left -= 1
    return gone


def _repeats_managed_rule(robots: Robots, rule: Rule, prober: Prober) -> bool:
    """Cloudflare's lines may come and go, so they make none of the site's own redundant."""
    if not robots.managed_lines:
        return False
    alike = prober.rulebook.matches(shapes_of(rule.pattern)[0])
    return any(other.allow == rule.allow and other.line in robots.managed_lines for other in alike)
