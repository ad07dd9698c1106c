"""Checks on where groups begin and end, and on what merging them does."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from robotslib.analysis.bot_sets import is_shut_out
from robotslib.analysis.diff.flips import all_flips
from robotslib.analysis.lint.context import Context, lines_of, rewriting
from robotslib.analysis.lint.findings import ERROR, INFO, WARNING, Aim, Finding
from robotslib.analysis.shapes import EVERY_PATH
from robotslib.bots import ANY_OTHER, Bot, Purpose
from robotslib.common.wording import quote
from robotslib.edit.lines import Rewrites, with_value
from robotslib.explain.steps import VERDICT_VALUES, cite, describe_path
from robotslib.parser import SIZE_LIMIT, Line, Rule
from robotslib.patterns import matches
from robotslib.readings import BING, GOOGLE
from robotslib.robots import Robots
from robotslib.rulebook import precedence

_MOST_COPIED = 25
"""Lines worth copying where no verdict is at stake."""


def rule_outside_group(context: Context) -> Iterator[Finding]:
    """Also at the top of a site's own file, where rules join the last of Cloudflare's groups."""
    robots, managed = context.robots, context.robots.managed_lines
    above = robots.lines[: robots.groups[0].first_line if robots.groups else None]
    joining = (g.rule_lines for g in robots.groups if g.agents[-1].number in managed)
    strays = [
        x for x in chain(above, *joining) if x.is_rule and x.value and x.number not in managed
    ]
    if strays:
        first = strays[0]
        harm, cause = "no bot follows", "The rule has no User-agent line above it."
        if first not in above:
            harm, cause = (
                "only Cloudflare's last group gets",
                "The rule has no User-agent line of its own.",
            )
        rewrites = {first.number: [b"User-agent: *", first.raw]}
        yield Finding(
            "rule-outside-group",
            ERROR,
            lines_of(line.number for line in strays),
            harm=f"{harm} {quote(first.raw.strip())}",
            cause=cause,
            action="Add a User-agent line above the rule.",
            candidates=[rewriting(robots, "Put “User-agent: *” above", Aim.AS_GUESSED, rewrites)],
        )


class _Joint(NamedTuple):
    """User-agent lines that look like a group of their own, and the line where they seem to end."""

    agents: tuple[Line, ...]
    end: Line
    below: Line
    """The name that the group's rules were written for."""


def accidental_group(context: Context) -> Iterator[Finding]:
    robots = context.robots
    joints = list(_joints(robots))
    if not joints:
        return
    # Bing ends the group at most joints, so a name that only Bing follows is joined to nothing.
    joined = {
        agent
        for choice in map(robots.choice, context.bots)
        for agent, group in zip(choice.agents, choice.groups, strict=True)
        if group.rules
    }
    joints = [joint for joint in joints if not joined.isdisjoint(joint.agents)]
    if robots.cut_line:
        robots = robots.with_content(robots.content[:SIZE_LIMIT])  # To leave room for a trial.
    parted = robots.rewritten({joint.end.number: [joint.end.raw, b"Allow:"] for joint in joints})
    endings = _endings(robots, parted, context.bots, joints)

    def mending(some: list[_Joint]) -> Rewrites:
        return {joint.end.number: [joint.end.raw, *endings[joint]] for joint in some}

    harmed = _harmed(context, parted, robots.rewritten(mending(joints)), joints)
    for alike in (list(harmed), [joint for joint in joints if joint not in harmed]):
        if alike:
            harm = harmed.get(alike[0])
            names = robots.choice(harm[0]).agents if harm else joined
            name = [agent for agent in alike[0].agents if agent in names][-1]
            yield _joint_finding(robots, alike, name, mending(alike), harm)


def _harmed(
    context: Context, parted: Robots, mended: Robots, joints: list[_Joint]
) -> dict[_Joint, tuple[Bot, str]]:
    """The joints that give a bot a verdict which it would get neither alone nor under `*`."""
    joint_of = {agent.number: joint for joint in joints for agent in joint.agents}
    harmed: dict[_Joint, tuple[Bot, str]] = {}
    for bot in context.bots:
        choice = context.robots.choice(bot)
        joined = [joint_of[n] for n in choice.lines if n in joint_of and joint_of[n] not in harmed]
        if joined and choice.rulebook.size:
            books = [file.choice(bot).rulebook for file in (mended, parted)]
            flips = (
                flip
                for book in books
                for flip in all_flips(book, choice.rulebook, context.budget)[0]
                if all(each.allows(flip.example) != flip.now_allowed for each in books)
            )
            if flip := next(flips, None):
                harmed |= dict.fromkeys(joined, (bot, flip.example))
    return harmed


def _joint_finding(
    robots: Robots,
    joints: list[_Joint],
    name: Line,
    rewrites: Rewrites,
    harmed: tuple[Bot, str] | None,
) -> Finding:
    (*_, above), end, below = joints[0]
    gap = "a blank line or a comment" if end is above else f"a {quote(end.key)} line"
    bing_parts_them = any(group.agents[-1] == above for group in robots.index(BING).groups)
    whom = "For Google and most other bots, but not for Bing," if bing_parts_them else "For bots,"
    cause = (
        f"{whom} {gap} does not end a group. So {quote(name.value)} on line {name.number} gets "
        f"the rules written for {quote(below.value)} on line {below.number}."
    )
    harm, severity, aim, bot, example = (
        "two groups are read as one",
        INFO,
        Aim.NO_CHANGE,
        None,
        None,
    )
    if harmed:
        (bot, example), severity, aim = harmed, WARNING, Aim.AS_WRITTEN
        allowed = robots.allowed(bot, example)
        harm = f"{describe_path(example)} is {VERDICT_VALUES[allowed]} for {bot}"
        if is_shut_out(robots, bot):
            harm = f"the whole site is blocked for {bot}"
        if bot.purpose is Purpose.SEARCH and not allowed and not robots.allowed(bot, "/"):
            severity = ERROR
    title = "Give each group rules of its own"
    is_worthwhile = harmed or sum(map(len, rewrites.values())) <= _MOST_COPIED
    return Finding(
        "accidental-group",
        severity,
        lines_of(line.number for joint in joints for line in (joint.agents[-1], joint.below)),
        harm=harm,
        cause=cause,
        action=f"{title}.",
        candidates=[rewriting(robots, title, aim, rewrites)] if is_worthwhile else [],
        example=example,
        bot=bot,
        about=frozenset(agent.number for joint in joints for agent in joint.agents),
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


def _endings(
    robots: Robots, parted: Robots, bots: list[Bot], joints: list[_Joint]
) -> dict[_Joint, list[bytes]]:
    """What to put at each joint. A bot that is only slowed down keeps the rules for everybody."""
    bot_at = {n: bot for bot in reversed(bots) for n in robots.choice(bot).lines}
    endings, size = {}, len(robots.content)
    for joint in joints:
        bot = bot_at.get(joint.agents[-1].number, ANY_OTHER)
        own = parted.choice(bot.read_as(GOOGLE))
        if own.rulebook.size:
            # An empty Disallow would cancel a block of the whole site there, for Yandex.
            rules = [b"Allow:"]
        elif own.name in (None, "*") or any(agent.names("*") for agent in joint.agents):
            rules = [b"Disallow:"]
        else:
            later_names = bot.group_names[bot.group_names.index(own.name) + 1 :]
            groups = parted.index().choose(*later_names).groups
            rules = [line.raw for group in groups for line in group.rule_lines if line.value]
        size += sum(map(len, rules))
        endings[joint] = rules if rules and size < SIZE_LIMIT else [b"Disallow:"]
    return endings


def blocks_tied_by_merging(context: Context) -> dict[Rule, tuple[Rule, Bot]]:
    """Each block of the whole site that ties with an Allow in a merged group, and for whom."""
    robots, cancelled = context.robots, {}
    blankets = {
        group.first_line: [rule for rule in group.rules if _is_blanket(rule)]
        for group in robots.groups
    }
    for bot in (ANY_OTHER, *context.named):
        groups = robots.choice(bot.read_as(GOOGLE)).groups
        merged = [blankets[group.first_line] for group in groups]
        context.budget.spend(len(merged) + sum(map(len, merged)))
        winner = min(chain(*merged), key=precedence, default=None)
        if winner and winner.allow:
            for rule in chain(*(rules for rules in merged if winner not in rules)):
                if not rule.allow and rule.pattern == winner.pattern:
                    cancelled[rule] = (winner, bot)
    return cancelled


def _is_blanket(rule: Rule) -> bool:
    return not rule.pattern.strip("/*$") and matches(rule.pattern, EVERY_PATH)


def cancelled_block(context: Context) -> Iterator[Finding]:
    robots = context.robots
    if cancelled := blocks_tied_by_merging(context):
        rule, (allow, bot) = next(iter(cancelled.items()))
        lines = [robots.lines[block.line - 1] for block in cancelled]
        rewrites = {line.number: with_value(line, line.value + b"*") for line in lines}
        title = "Add a “*” to the Disallow, which makes it the longer rule"
        yield Finding(
            "cancelled-block",
            ERROR,
            lines_of(r.line for block, (tie, _) in cancelled.items() for r in (block, tie)),
            harm=f"{cite(rule)}, blocks nothing",
            cause=f"Another group with the same name has {quote(str(allow))} on line "
            f"{allow.line}. The two groups count as one, and Allow wins a tie.",
            action="Delete one of the two rules, or make the Disallow longer with a “*”.",
            candidates=[rewriting(robots, title, Aim.AS_WRITTEN, rewrites)],
            example="/",
            bot=bot,
        )
