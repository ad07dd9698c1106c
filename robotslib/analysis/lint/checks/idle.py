"""Checks for rules that do nothing: for every bot that reads their group, each in its own way.

The lines reported here can all be deleted together. Of two rules that stand in for each other,
such as `/a` and `/a*`, only one is reported.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from functools import partial

from robotslib.analysis.lint.checks.faults import Aim, Fault, Subject, deleting, likewise, lines_of
from robotslib.analysis.lint.checks.groups import cancelled_blocks
from robotslib.analysis.lint.findings import Severity
from robotslib.analysis.shapes import Prober, example_of, shapes_of
from robotslib.bots import Bot
from robotslib.common.wording import quote
from robotslib.parser import Rule
from robotslib.readings import GOOGLE
from robotslib.rulebook import precedence

_SAID_TO_BE_SAFE = re.compile(r"[/*]+|/?\*\.\w+[$?*]*")
"""What people allow just to be safe: the whole site, or a type of file."""

_Uses = list[tuple[Rule, Prober, Bot]]
"""The rules of one line, in each rulebook that has them, with a bot that follows it."""


def idle_rules(subject: Subject) -> Iterator[Fault]:
    uses = _uses_by_line(subject)
    dead = {line: used for line, used in uses.items() if _is_dead(used)}
    for overruled in (True, False):
        alike = {
            line: used
            for line, used in dead.items()
            if _overruled(used) == overruled and (overruled or _is_worth_telling(subject, used))
        }
        if alike:
            yield _dead_fault(subject, alike, overruled)
    # In a cut file deleting any line would move the cut, so none is certain to change nothing.
    if subject.seeks_redundant_rules and not subject.robots.cut_line:
        yield from _redundant_faults(subject, uses, set(dead))


def _redundant_faults(subject: Subject, uses: dict[int, _Uses], dead: set[int]) -> Iterator[Fault]:
    robots = subject.robots
    spare, gone = set[int](), set(dead)
    for group in robots.groups:
        remaining = [line.number for line in group.rule_lines if line.number not in dead]
        left = len(remaining)
        for line in reversed(remaining):
            # The last rule of a group is never spare: without it the group would join the next.
            if left == 1 or line not in uses or _is_needed(uses[line], {line}):
                continue
            if not _is_worth_telling(subject, uses[line]):
                continue
            spare.add(line)
            gone.add(line)
            # It must be spare whether or not the dead lines are deleted too.
            if _is_needed(uses[line], spare) or (dead and _is_needed(uses[line], gone)):
                spare.remove(line)
                gone.remove(line)
            else:
                left -= 1
    # A dead copy of a spare line would only take its place.
    copies = [line for line in dead if _beater(uses[line]).line in spare]
    if redundant := lines_of(spare):
        rule, prober, _ = uses[redundant[0]][0]
        cover = prober.winner(shapes_of(rule.pattern)[0], gone)
        reason = (
            f"line {cover.line}, {quote(str(cover))}, already says the same"
            if cover
            else "what no rule blocks is allowed anyway"
        )
        yield Fault(
            "redundant-rule",
            Severity.INFO,
            redundant,
            f"Deleting {quote(str(rule))} changes no verdict: {reason}.{likewise(redundant)}",
            [deleting(robots, lines_of([*spare, *copies]), Aim.TIDY)],
            gist=f"{quote(str(rule))} changes no verdict",
        )


def _uses_by_line(subject: Subject) -> dict[int, _Uses]:
    """Google's reading comes first for each line, as messages go by it."""
    readers = sorted(subject.bots, key=lambda bot: bot.reading is not GOOGLE)
    lines = subject.robots.lines
    uses: dict[int, _Uses] = defaultdict(list)
    for rulebook, bot in subject.rulebooks(readers).items():
        prober = Prober(rulebook, subject.budget)
        for rule in rulebook.rules:
            if lines[rule.line - 1].value and shapes_of(rule.pattern):
                uses[rule.line].append((rule, prober, bot))
    for rule in cancelled_blocks(subject):
        uses.pop(rule.line, None)
    return dict(sorted(uses.items()))


def _is_worth_telling(subject: Subject, uses: _Uses) -> bool:
    """Whether the owner could want the line gone: a CDN's lines may come and go."""
    rule, prober, _ = uses[0]
    if rule.allow and _SAID_TO_BE_SAFE.fullmatch(rule.pattern):
        return False
    if not subject.robots.managed_blocks:
        return True
    alike = prober.rulebook.matches(shapes_of(rule.pattern)[0])
    return not any(subject.robots.is_managed(r.line) for r in alike if r.allow == rule.allow)


def _would_win(rule: Rule, prober: Prober, gone: Set[int], path: str) -> bool:
    """Whether the rule, which matches the path, beats all that are not gone."""
    opponent = prober.winner(path, gone)
    return opponent is None or precedence(rule) < precedence(opponent)


def _is_dead(uses: _Uses) -> bool:
    return not any(
        prober.winner(shape) is rule
        for rule, prober, _ in uses
        for shape in shapes_of(rule.pattern)
    )


def is_needed_by(rule: Rule, prober: Prober, gone: Set[int]) -> bool:
    """Whether putting the rule back, of all lines that are gone, flips a verdict."""
    return bool(prober.disagreement(rule, partial(_would_win, rule, prober, gone), gone))


def _is_needed(uses: _Uses, gone: Set[int]) -> bool:
    return any(is_needed_by(rule, prober, gone) for rule, prober, _ in uses)


def _beater(uses: _Uses) -> Rule:
    rule, prober, _ = uses[0]
    return prober.rulebook.winner(shapes_of(rule.pattern)[0]) or rule


def _overruled(uses: _Uses) -> bool:
    return _beater(uses).allow != uses[0][0].allow


def _dead_fault(subject: Subject, dead: dict[int, _Uses], overruled: bool) -> Fault:
    uses = next(iter(dead.values()))
    (rule, prober, bot), beater = uses[0], _beater(uses)
    other = f"line {beater.line}, {quote(str(beater))},"
    if str(beater) == str(rule):
        how = f"line {beater.line} says the same"
    elif (beater.allow, beater.pattern) == (rule.allow, rule.pattern):
        how = f"{other} is the same to crawlers, only spelt differently"
    elif beater.length > rule.length:
        how = f"{other} is longer, and matches all that it matches"
    elif overruled:
        how = f"{other} ties with it, and a tie goes to Allow"
    else:
        how = f"{other} is as long, comes first, and matches all that it matches"
    return Fault(
        "dead-rule",
        Severity.WARNING if overruled else Severity.INFO,
        lines_of(dead),
        f"{quote(str(rule))} on line {rule.line} decides no URL at all: {how}.{likewise(dead)}",
        [deleting(subject.robots, lines_of(dead), Aim.TIDY)],
        example_of(shapes_of(rule.pattern)[0], lambda path: prober.winner(path) is beater),
        bot,
        f"{quote(str(rule))} decides no URL",
    )
