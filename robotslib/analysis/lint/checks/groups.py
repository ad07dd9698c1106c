"""Checks on where groups begin and end, and on what merging them does."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from robotslib.analysis.diff.flips import compare
from robotslib.analysis.lint.checks.faults import (
    Aim,
    Fault,
    Subject,
    googles_choice,
    lines_of,
    rewriting,
)
from robotslib.analysis.lint.findings import Severity
from robotslib.analysis.shapes import EVERY_PATH
from robotslib.bots import ANY_OTHER, Bot, Purpose
from robotslib.common.wording import count, quote
from robotslib.edit.fix import with_value
from robotslib.edit.lines import Rewrites
from robotslib.parser import SIZE_LIMIT, Line, Rule
from robotslib.patterns import matches
from robotslib.robots import Robots
from robotslib.rulebook import precedence

_MOST_COPIED = 25
"""Lines worth copying where no verdict is at stake."""


def rule_outside_group(subject: Subject) -> Iterator[Fault]:
    robots = subject.robots
    before = robots.lines[: robots.groups[0].first_line if robots.groups else None]
    strays = [line for line in before if line.is_rule and line.value]
    if strays:
        first = strays[0]
        rewrites = {first.number: [b"User-agent: *", first.raw]}
        yield Fault(
            "rule-outside-group",
            Severity.ERROR,
            lines_of(line.number for line in strays),
            f"No User-agent line stands above {quote(first.raw.strip())}, so no crawler follows "
            f"{'it' if len(strays) == 1 else 'these rules'}.",
            [rewriting(robots, "Put “User-agent: *” above", Aim.AS_GUESSED, rewrites)],
            gist=f"no crawler follows {quote(first.raw.strip())}",
        )


class _Joint(NamedTuple):
    """User-agent lines that look like a group of their own, and the line where they seem to end."""

    agents: tuple[Line, ...]
    end: Line
    below: Line
    """The name that the group's rules were written for."""


class _Harm(NamedTuple):
    bot: Bot
    example: str
    loses_home: bool


def accidental_group(subject: Subject) -> Iterator[Fault]:
    robots = subject.robots
    joints = list(_joints(robots))
    if not joints:
        return
    if robots.cut_line:
        robots = robots.with_content(robots.content[:SIZE_LIMIT])  # To leave room for a trial.
    endings = _endings(robots, subject.bots, joints)
    harms = _harms(subject, robots.rewritten(_at_their_ends(endings, joints)), joints)
    for alike in (list(harms), [joint for joint in joints if joint not in harms]):
        if alike:
            yield _joint_fault(robots, alike, _at_their_ends(endings, alike), harms.get(alike[0]))


def _at_their_ends(endings: dict[_Joint, list[bytes]], joints: list[_Joint]) -> Rewrites:
    return {joint.end.number: [joint.end.raw, *endings[joint]] for joint in joints}


def _harms(subject: Subject, meant: Robots, joints: list[_Joint]) -> dict[_Joint, _Harm]:
    """The joints that change a verdict, that of the best-known bot first."""
    joint_of = {agent.number: joint for joint in joints for agent in joint.agents}
    harms: dict[_Joint, _Harm] = {}
    for bot in subject.bots:
        choice = subject.robots.choice(bot)
        joined = [joint_of[n] for n in choice.lines if n in joint_of and joint_of[n] not in harms]
        if joined:
            flips, _ = compare(meant.choice(bot).rulebook, choice.rulebook, subject.budget)
            if flips:
                loses_home = meant.allowed(bot, "/") and not choice.rulebook.allows("/")
                harms |= dict.fromkeys(joined, _Harm(bot, flips[0].example, loses_home))
    return harms


def _joint_fault(
    robots: Robots, joints: list[_Joint], rewrites: Rewrites, harm: _Harm | None
) -> Fault:
    (*_, above), end, below = joints[0]
    gap = "A blank line or a comment" if end is above else f"A {quote(end.key)} line"
    message = (
        f"{gap} does not end a group; only an Allow or Disallow line does. So {quote(above.value)} "
        f"on line {above.number} gets the rules written for {quote(below.value)} on line "
        f"{below.number}."
    )
    if joints[1:]:
        message += f" Likewise in {count(len(joints) - 1, 'more place')}."
    if harm is None:
        severity = Severity.INFO
        message += " Here that changes no verdict, but some crawlers do end the group there."
    elif harm.loses_home and harm.bot.purpose is Purpose.SEARCH:
        severity = Severity.ERROR
    else:
        severity = Severity.WARNING
    proposal = rewriting(robots, "Give each group rules of its own", Aim.AS_WRITTEN, rewrites)
    is_worthwhile = harm or sum(map(len, rewrites.values())) <= _MOST_COPIED
    return Fault(
        "accidental-group",
        severity,
        lines_of(line.number for joint in joints for line in (joint.agents[-1], joint.below)),
        message,
        [proposal] if is_worthwhile else [],
        harm.example if harm else None,
        harm.bot if harm else None,
        f"{quote(above.value)} gets the rules written for {quote(below.value)}",
        frozenset(agent.number for joint in joints for agent in joint.agents),
    )


def _joints(robots: Robots) -> Iterator[_Joint]:
    for group in (group for group in robots.groups if group.rules):
        owner, start = group.agents[-1], 0
        for position, (above, below) in enumerate(pairwise(group.agents), 1):
            between = robots.lines[above.number : below.number - 1]
            directives = [line for line in between if line.key]
            # A blank line inside a list of names is common, and suspect only after `*`.
            suspect = directives or (between and above.names("*"))
            if suspect and above.value.lower() not in (below.value.lower(), owner.value.lower()):
                end = directives[-1] if directives else above
                yield _Joint(group.agents[start:position], end, owner)
                start = position


def _endings(robots: Robots, bots: list[Bot], joints: list[_Joint]) -> dict[_Joint, list[bytes]]:
    """What to put at each joint. A bot that is only slowed down keeps the rules for everybody."""
    parted = robots.rewritten({joint.end.number: [joint.end.raw, b"Disallow:"] for joint in joints})
    bot_at = {n: bot for bot in reversed(bots) for n in robots.choice(bot).lines}
    endings, size = {}, len(robots.content)
    for joint in joints:
        bot = bot_at.get(joint.agents[-1].number, ANY_OTHER)
        own = googles_choice(parted, bot)
        if own.rulebook.size:
            # An empty Disallow would cancel a block of the whole site there, for Yandex.
            rules = [b"Allow:"]
        elif own.name in (None, "*") or any(agent.names("*") for agent in joint.agents):
            rules = [b"Disallow:"]
        else:
            later_names = bot.group_names[bot.group_names.index(own.name) + 1 :]
            groups = parted.group_index.choose(*later_names).groups
            rules = [line.raw for group in groups for line in group.rule_lines if line.value]
        size += sum(map(len, rules))
        endings[joint] = rules if rules and size < SIZE_LIMIT else [b"Disallow:"]
    return endings


def cancelled_blocks(subject: Subject) -> dict[Rule, tuple[Rule, Bot]]:
    """Each block of the whole site that ties with an Allow in a merged group, and for whom."""
    robots, cancelled = subject.robots, {}
    blankets = {
        group.first_line: [rule for rule in group.rules if _is_blanket(rule)]
        for group in robots.groups
    }
    for bot in (ANY_OTHER, *subject.named):
        groups = googles_choice(robots, bot).groups
        merged = [blankets[group.first_line] for group in groups]
        subject.budget.spend(len(merged) + sum(map(len, merged)))
        winner = min(chain(*merged), key=precedence, default=None)
        if winner and winner.allow:
            for rule in chain(*(rules for rules in merged if winner not in rules)):
                if not rule.allow and rule.pattern == winner.pattern:
                    cancelled[rule] = (winner, bot)
    return cancelled


def _is_blanket(rule: Rule) -> bool:
    return not rule.pattern.strip("/*$") and matches(rule.pattern, EVERY_PATH)


def cancelled_block(subject: Subject) -> Iterator[Fault]:
    robots = subject.robots
    if cancelled := cancelled_blocks(subject):
        rule, (allow, bot) = next(iter(cancelled.items()))
        lines = [robots.lines[block.line - 1] for block in cancelled]
        rewrites = {line.number: with_value(line, line.value + b"*") for line in lines}
        title = "Add a “*” to the block, which makes it the longer rule"
        source = "which Cloudflare adds" if robots.is_managed(allow.line) else "such as a CDN adds"
        yield Fault(
            "cancelled-block",
            Severity.ERROR,
            lines_of(r.line for block, (tie, _) in cancelled.items() for r in (block, tie)),
            f"{quote(str(rule))} on line {rule.line} blocks nothing. Another group with the same "
            f"name, {source}, has {quote(str(allow))} on line {allow.line}. The two are "
            "merged, and a tie goes to Allow.",
            [rewriting(robots, title, Aim.AS_WRITTEN, rewrites)],
            "/",
            bot,
            f"{quote(str(rule))} ties with {quote(str(allow))}, and blocks nothing",
        )
