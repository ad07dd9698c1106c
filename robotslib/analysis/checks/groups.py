"""Checks on where groups begin and end, and on what merging or replacing them does."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise

from robotslib.analysis.changes import Flip, compare, named_bots
from robotslib.analysis.findings import Finding, Severity, Subject, check, lines_of
from robotslib.analysis.fixes import Fix, with_value
from robotslib.analysis.shapes import EVERY_PATH, UncheckedError, shapes_of
from robotslib.bots import ANY_OTHER, CATALOGUE, DEFAULT_BOTS, Bot, Purpose
from robotslib.parser import SIZE_LIMIT, Line, Rule
from robotslib.patterns import matches
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook, precedence
from robotslib.wording import count, quote, series


@check
def rule_outside_group(subject: Subject) -> Iterator[Finding]:
    robots = subject.robots
    before = robots.lines[: robots.groups[0].first_line if robots.groups else None]
    strays = [line for line in before if line.is_rule and line.value]
    if strays:
        first = strays[0]
        fixed = robots.rewritten({first.number: [b"User-agent: *", first.raw]})
        yield Finding(
            "rule-outside-group",
            Severity.ERROR,
            lines_of(line.number for line in strays),
            f"No User-agent line stands above {quote(first.raw.strip())}, so no crawler follows "
            f"{'it' if len(strays) == 1 else 'these rules'}.",
            Fix("Put “User-agent: *” above", robots, fixed),
        )


@check
def accidental_group(subject: Subject) -> Iterator[Finding]:
    robots = subject.robots
    joints: list[tuple[Line, Line, Line]] = []
    for group in (group for group in robots.groups if group.rules):
        for above, below in pairwise(group.agents):
            between = robots.lines[above.number : below.number - 1]
            directives = [line for line in between if line.key]
            # A blank line inside a list of names is common, and suspect only after `*`.
            suspect = directives or (between and above.names("*"))
            if suspect and above.value.lower() != below.value.lower():
                joints.append((above, directives[-1] if directives else above, below))
    if not joints:
        return
    fixed = robots.rewritten({end.number: [end.raw, b"Disallow:"] for _, end, _ in joints})
    victim = example = None
    joint_below = {joint[0]: joint for joint in joints}
    for bot in (*DEFAULT_BOTS, *named_bots(robots)):
        if joined := [joint_below[a] for a in robots.choice(bot).agents if a in joint_below]:
            meant, actual = fixed.choice(bot).rulebook, robots.choice(bot).rulebook
            if flips := compare(meant, actual, subject.budget)[0]:
                victim, example, joints = bot, flips[0].example, joined + joints
                break
    above, end, below = joints[0]
    gap = "A blank line or a comment" if end is above else f"A {quote(end.key)} line"
    loses_home = victim and victim.purpose is Purpose.SEARCH and not robots.allowed(victim, "/")
    yield Finding(
        "accidental-group",
        Severity.ERROR if loses_home else Severity.WARNING,
        lines_of(line.number for above, _, below in joints for line in (above, below)),
        f"{gap} does not end a group; only an Allow or Disallow line does. So {quote(above.value)} "
        f"on line {above.number} gets the rules written for {quote(below.value)}.",
        Fix("End each of these groups with an empty “Disallow:”", robots, fixed),
        example,
        victim,
    )


def cancelled_blocks(subject: Subject) -> dict[Rule, tuple[Rule, Bot]]:
    """Each block of the whole site that ties with an Allow in a merged group, and for whom."""
    robots, cancelled = subject.robots, {}
    blankets = {
        group.first_line: [rule for rule in group.rules if matches(rule.pattern, EVERY_PATH)]
        for group in robots.groups
    }
    for bot in (ANY_OTHER, *named_bots(robots)):
        merged = [blankets[group.first_line] for group in robots.choice(bot).groups]
        subject.budget.spend(len(merged) + sum(map(len, merged)))
        winner = min(chain(*merged), key=precedence, default=None)
        if winner and winner.allow:
            for rule in chain(*(rules for rules in merged if winner not in rules)):
                if not rule.allow and rule.pattern == winner.pattern:
                    cancelled[rule] = (winner, bot)
    return cancelled


@check
def cancelled_block(subject: Subject) -> Iterator[Finding]:
    robots = subject.robots
    if cancelled := cancelled_blocks(subject):
        rule, (allow, bot) = next(iter(cancelled.items()))
        lines = [robots.lines[block.line - 1] for block in cancelled]
        fixed = robots.rewritten(
            {line.number: with_value(line, line.value + b"*") for line in lines}
        )
        yield Finding(
            "cancelled-block",
            Severity.ERROR,
            lines_of(r.line for block, (tie, _) in cancelled.items() for r in (block, tie)),
            f"{quote(str(rule))} on line {rule.line} blocks nothing. Another group with the same "
            f"name, such as a CDN adds, has {quote(str(allow))} on line {allow.line}. The two are "
            "merged, and a tie goes to Allow.",
            Fix("Add a “*” to the block, which makes it the longer rule", robots, fixed),
            "/",
            bot,
        )


@check
def group_drops_rules(subject: Subject) -> Iterator[Finding]:
    robots = subject.robots
    general = robots.choice(ANY_OTHER).rulebook
    # Where `*` closes everything, a named group is most likely there to let its bot in.
    by_invitation = not general.allows(EVERY_PATH)
    well_known = {robots.choice(bot).rulebook for bot in CATALOGUE}
    readers: dict[Rulebook, list[Bot]] = defaultdict(list)
    for bot in named_bots(robots):
        if bot.follows_star and robots.choice(bot).name != "*":
            readers[robots.choice(bot).rulebook].append(bot)
    losses: dict[Severity, dict[Bot, list[Flip]]] = defaultdict(dict)
    complete = True
    for rulebook, bots in readers.items():
        subject.budget.admit(rulebook)
        if rulebook is general or not rulebook.allows(EVERY_PATH):
            continue
        flips, checked = compare(general, rulebook, subject.budget)
        complete &= checked
        # What a bot's own Allow of a particular path opens was opened on purpose.
        lost = [
            flip
            for flip in flips
            if flip.now_allowed and (not flip.after or matches(flip.after.pattern, EVERY_PATH))
        ]
        for bot in bots if lost else ():
            serious = rulebook in well_known and not by_invitation
            losses[Severity.WARNING if serious else Severity.INFO][bot] = lost
    for severity, by_bot in losses.items():
        bot, lost = next(iter(by_bot.items()))
        others = series(map(str, list(by_bot)[1:]), most=4)
        yield Finding(
            "group-drops-rules",
            severity,
            lines_of(robots.choice(loser).lines[0] for loser in by_bot),
            f"{bot} has a group of its own, so it ignores the “*” group and loses "
            f"{count(len(lost), 'rule')} that other bots follow. It may crawl "
            f"{quote(lost[0].example)}, for one." + (f" Likewise {others}." if others else ""),
            None if by_invitation else _copy_lost_rules(robots, general, by_bot),
            lost[0].example,
            bot,
        )
    if not complete:
        raise UncheckedError


def _copy_lost_rules(
    robots: Robots, general: Rulebook, losses: dict[Bot, list[Flip]]
) -> Fix | None:
    rewrites, size = {}, 0
    for bot, lost in losses.items():
        blocks = Rulebook(flip.before for flip in lost if flip.before)
        # An Allow that makes an exception to a lost rule has to come along with it.
        exceptions = [
            rule
            for rule in general.rules
            if rule.allow and any(map(blocks.winner, shapes_of(rule.pattern)))
        ]
        copied = lines_of(rule.line for rule in (*blocks.rules, *exceptions))
        last = robots.lines[robots.choice(bot).groups[-1].last_line - 1]
        rewrites[last.number] = [last.raw, *(robots.lines[number - 1].raw for number in copied)]
        size += sum(map(len, rewrites[last.number]))
        if len(robots.content) + size > SIZE_LIMIT:
            return None
    fixed = robots.rewritten(rewrites)
    # A long enough Allow of everything, such as `/*`, can beat what is copied.
    works = not any(fixed.allowed(bot, flip.example) for bot in losses for flip in losses[bot])
    return Fix("Copy the lost rules into these groups", robots, fixed) if works else None
