"""Checks for rules that do nothing, exactly, for every bot that reads their group.

The lines reported here can all be deleted together. Of two rules that stand in for each other,
such as `/a` and `/a*`, only one is reported.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from functools import partial

from robotslib.analysis.changes import diff, named_bots
from robotslib.analysis.checks.groups import cancelled_blocks
from robotslib.analysis.findings import Finding, Severity, Subject, check, likewise, lines_of
from robotslib.analysis.fixes import Fix, delete_rules
from robotslib.analysis.shapes import Prober, example_of, shapes_of
from robotslib.bots import ANY_OTHER, CATALOGUE, Bot, bot_named
from robotslib.parser import Rule
from robotslib.robots import Robots
from robotslib.rulebook import precedence
from robotslib.wording import count, quote

_Uses = list[tuple[Rule, Prober, Bot]]
"""The rules of one line, in each rulebook that has them, with a bot that follows it."""


@check
def idle_rules(subject: Subject) -> Iterator[Finding]:
    robots, uses = subject.robots, _uses_by_line(subject)
    for rule in cancelled_blocks(subject):
        uses.pop(rule.line, None)
    dead = {line: used for line, used in uses.items() if _is_dead(used)}
    for overruled in (True, False):
        if alike := {line: used for line, used in dead.items() if _overruled(used) == overruled}:
            yield _dead_rule(subject, alike, overruled)
    if robots.cut_line:
        return  # Deleting any line would move the cut, so none is certain to change nothing.
    spare, gone = set[int](), set(dead)
    for group in robots.groups:
        remaining = [line.number for line in group.rule_lines if line.number not in dead]
        left = len(remaining)
        for line in reversed(remaining):
            # The last rule of a group is never spare: without it the group would join the next.
            if left > 1 and line in uses and not _is_needed(uses[line], {line}):
                spare.add(line)
                gone.add(line)
                # It must be spare whether or not the dead lines are deleted too.
                if _is_needed(uses[line], spare) or (dead and _is_needed(uses[line], gone)):
                    spare.remove(line)
                    gone.remove(line)
                else:
                    left -= 1
    if redundant := lines_of(spare):
        rule, prober, _ = uses[redundant[0]][0]
        cover = prober.winner(shapes_of(rule.pattern)[0], gone)
        reason = (
            f"line {cover.line}, {quote(str(cover))}, already says the same"
            if cover
            else "what no rule blocks is allowed anyway"
        )
        yield Finding(
            "redundant-rule",
            Severity.INFO,
            redundant,
            f"Deleting {quote(str(rule))} changes no verdict: {reason}.{likewise(redundant)}",
            _deletion(subject, redundant),
        )


def _uses_by_line(subject: Subject) -> dict[int, _Uses]:
    robots = subject.robots
    readers = {robots.choice(bot).rulebook: bot for bot in reversed(_all_readers(robots))}
    uses: dict[int, _Uses] = defaultdict(list)
    for rulebook, bot in reversed(readers.items()):
        prober = Prober(rulebook, subject.budget)
        for rule in rulebook.rules:
            if shapes_of(rule.pattern):
                uses[rule.line].append((rule, prober, bot))
    return dict(sorted(uses.items()))


def _all_readers(robots: Robots) -> list[Bot]:
    """Every bot that a group can be for: `Sogou web spider` also names a bot called `Sogou`."""
    named = named_bots(robots)
    stems = (re.match(r"[A-Za-z_-]+|", bot.name) for bot in named)
    return [*CATALOGUE, ANY_OTHER, *named, *(bot_named(s[0]) for s in stems if s and s[0])]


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


def _is_needed(uses: _Uses, gone: Set[int]) -> bool:
    """Whether putting the line back, of all that are gone, flips a verdict."""
    return any(
        prober.disagreement(rule, partial(_would_win, rule, prober, gone), gone)
        for rule, prober, _ in uses
    )


def _beater(uses: _Uses) -> Rule:
    rule, prober, _ = uses[0]
    return prober.rulebook.winner(shapes_of(rule.pattern)[0]) or rule


def _overruled(uses: _Uses) -> bool:
    return _beater(uses).allow != uses[0][0].allow


def _dead_rule(subject: Subject, dead: dict[int, _Uses], overruled: bool) -> Finding:
    uses = next(iter(dead.values()))
    (rule, prober, bot), beater = uses[0], _beater(uses)
    if beater.length > rule.length:
        how = "is longer, and matches all that it matches"
    elif overruled:
        how = "ties with it, and a tie goes to Allow"
    else:
        how = "is as long, comes first, and matches all that it matches"
    return Finding(
        "dead-rule",
        Severity.WARNING if overruled else Severity.INFO,
        lines_of(dead),
        f"{quote(str(rule))} on line {rule.line} wins on no URL at all: line {beater.line}, "
        f"{quote(str(beater))}, {how}.{likewise(dead)}",
        _deletion(subject, lines_of(dead)),
        example_of(shapes_of(rule.pattern)[0], lambda path: prober.winner(path) is beater),
        bot,
    )


def _deletion(subject: Subject, lines: tuple[int, ...]) -> Fix | None:
    """Deleting the lines, once a diff confirms it: in a cut file it would bring new lines in."""
    robots, shorter = subject.robots, delete_rules(subject.robots, lines)
    changes = diff(robots, shorter, _all_readers(robots), steps=subject.budget.left // 4)
    confirmed = changes.complete and not changes.flips
    return Fix(f"Delete {count(len(lines), 'line')}", robots, shorter) if confirmed else None
