"""The check on rules for `*` that a bot loses by having a group of its own."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import partial

from robotslib.analysis.diff.flips import Flip, compare
from robotslib.analysis.lint.checks.faults import (
    MAIN_BOTS,
    Aim,
    Fault,
    Proposal,
    Subject,
    googles_choice,
    lines_of,
)
from robotslib.analysis.lint.findings import Severity
from robotslib.analysis.shapes import EVERY_PATH, UncheckedError, shapes_of
from robotslib.bots import ANY_OTHER, CATALOGUE, Bot, Purpose, mistaken_for
from robotslib.common.wording import count, quote, series
from robotslib.errors import RobotsError
from robotslib.groups import Choice
from robotslib.parser import SIZE_LIMIT
from robotslib.patterns import matches
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook

# Bots that sites let in everywhere on purpose, so that cards and ads work on every page.
_OFTEN_INVITED = (Purpose.ADS, Purpose.LINK_PREVIEW)


class _Loss(Enum):
    OF_KNOWN_BOT = auto()
    OF_OTHER_BOT = auto()
    LIKELY_MEANT = auto()


def group_drops_rules(subject: Subject) -> Iterator[Fault]:
    robots = subject.robots
    general = robots.choice(ANY_OTHER).rulebook
    if not subject.named or not general.allows(EVERY_PATH):
        return  # Where `*` closes the site, a named group is there to let its bot in.
    # A little-known bot that shares a group with a well-known one is told, and mended, with it.
    known_groups = {
        group.first_line
        for bot in CATALOGUE
        if bot.purpose not in _OFTEN_INVITED
        for group in googles_choice(robots, bot).groups
    }
    blocks = {rule.pattern for rule in general.rules if not rule.allow}
    losses: dict[_Loss, dict[Bot, list[Flip]]] = defaultdict(dict)
    complete = True
    for rulebook, bots in _named_readers(subject).items():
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
        repeats = any(rule.pattern in blocks and not rule.allow for rule in rulebook.rules)
        for bot in bots if lost else ():
            choice = googles_choice(robots, bot)
            if repeats:
                losses[_Loss.LIKELY_MEANT][bot] = lost
            elif any(group.first_line in known_groups for group in choice.groups):
                losses[_Loss.OF_KNOWN_BOT][bot] = lost
            elif not _only_invites(choice):
                losses[_Loss.OF_OTHER_BOT][bot] = lost
    for loss, by_bot in losses.items():
        if not all(mistaken_for(bot.name) for bot in by_bot):
            yield _fault(robots, loss, by_bot)
    if not complete:
        raise UncheckedError


def _named_readers(subject: Subject) -> dict[Rulebook, list[Bot]]:
    """The bots with groups of their own, by the rules there. All are read as `*` is read."""
    readers: dict[Rulebook, list[Bot]] = defaultdict(list)
    for bot in subject.named:
        choice = googles_choice(subject.robots, bot)
        if bot.follows_star and choice.name != "*":
            readers[choice.rulebook].append(bot)
    return readers


def _only_invites(choice: Choice) -> bool:
    """Whether the groups say no more than `Allow: /` or an empty `Disallow:`."""
    says_so = any(group.rule_lines for group in choice.groups)
    return says_so and all(rule.allow for rule in choice.rulebook.rules)


def _fault(robots: Robots, loss: _Loss, by_bot: dict[Bot, list[Flip]]) -> Fault:
    bots = sorted(by_bot, key=lambda bot: (bot not in MAIN_BOTS, bot not in CATALOGUE))
    bot, lost = bots[0], by_bot[bots[0]]
    rules = count(len({flip.before for flip in lost}), "rule")
    message = (
        f"{bot} has a group of its own, so it ignores the “*” group and loses {rules} that other "
        f"bots follow. It may crawl {quote(lost[0].example)}, for one."
    )
    if bots[1:]:
        message += f" Likewise {series(map(str, bots[1:]), most=4)}."
    copy = partial(_with_lost_rules, robots, by_bot)
    proposals = [Proposal("Copy the lost rules into these groups", Aim.CLOSE, copy)]
    if loss is _Loss.LIKELY_MEANT:
        message += " The group repeats other rules of “*”, so this is probably meant."
        proposals = []
    agents = [googles_choice(robots, loser).lines for loser in bots]
    return Fault(
        "group-drops-rules",
        Severity.WARNING if loss is _Loss.OF_KNOWN_BOT else Severity.INFO,
        lines_of(numbers[0] for numbers in agents),
        message,
        proposals,
        lost[0].example,
        bot,
        f"{bot} ignores the “*” group, and loses {rules} that other bots follow",
        frozenset(number for numbers in agents for number in numbers),
    )


def _place_for_rules(robots: Robots, bot: Bot) -> int:
    """The bot's last rule, or else its last name: a group without rules may be several joined."""
    groups = googles_choice(robots, bot).groups
    return ([group for group in groups if group.rule_lines] or groups)[-1].last_line


def _with_lost_rules(robots: Robots, losses: dict[Bot, list[Flip]]) -> Robots:
    general = robots.choice(ANY_OTHER).rulebook
    rewrites, size = {}, len(robots.content)
    by_last_line = {_place_for_rules(robots, bot): lost for bot, lost in losses.items()}
    for number, lost in by_last_line.items():
        blocks = Rulebook(flip.before for flip in lost if flip.before)
        # An Allow that makes an exception to a lost rule has to come along with it.
        exceptions = [
            rule
            for rule in general.rules
            if rule.allow and any(map(blocks.winner, shapes_of(rule.pattern)))
        ]
        copied = lines_of(rule.line for rule in (*blocks.rules, *exceptions))
        rewrites[number] = [robots.lines[line - 1].raw for line in (number, *copied)]
        size += sum(map(len, rewrites[number][1:]))
        if size > SIZE_LIMIT:
            raise RobotsError("The copies would push lines past 500 KiB.")
    return robots.rewritten(rewrites)
