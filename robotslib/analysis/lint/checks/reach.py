"""Checks on whether search engines can reach the site, and on rules that miss by letter case."""

from collections.abc import Iterator
from functools import partial

from robotslib.analysis.lint.checks.faults import (
    MAIN_BOTS,
    Aim,
    Fault,
    Proposal,
    Subject,
    likewise,
    lines_of,
    rewriting,
)
from robotslib.analysis.lint.findings import Severity
from robotslib.analysis.shapes import EVERY_PATH
from robotslib.bots import ANY_OTHER, DEFAULT_BOTS, Bot, Purpose
from robotslib.common.progress import tracked
from robotslib.common.wording import quote, series
from robotslib.edit.fix import with_value
from robotslib.parser import Kind, Rule
from robotslib.patterns import matches, recased
from robotslib.readings import GOOGLE
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook

SEARCH_BOTS = [bot for bot in DEFAULT_BOTS if bot.purpose is Purpose.SEARCH]


def blocks_everything(subject: Subject) -> Iterator[Fault]:
    robots = subject.robots
    shut_out = [bot for bot in SEARCH_BOTS if subject.is_shut_out(bot)]
    if not shut_out:
        return
    main = [bot for bot in shut_out if bot in MAIN_BOTS]
    rules = {r for bot in main or shut_out for r in robots.choice(bot).rulebook.matches(EVERY_PATH)}
    lines = lines_of(rule.line for rule in rules if not rule.allow)
    to_all = len(main) == len(MAIN_BOTS) and subject.is_shut_out(ANY_OTHER)
    whom = _all_bots(subject) if to_all else series(map(str, shut_out))
    if robots.status.is_outage:
        message = f"The file gives {robots.status}, so for now most crawlers stay off the site."
    elif main:
        message = (
            f"The whole site is closed to {whom}. That is right for a staging site. On a live "
            "one, pages drop out of search."
        )
    else:
        message = f"The whole site is closed to {whom}. That is fine if it is meant."
    # Lifting a block of `*` for one search engine would let in every other bot with it.
    concerned = [*main, ANY_OTHER] if to_all else [b for b in main if robots.choice(b).name != "*"]
    if to_all:
        concerned += [bot for bot in shut_out if robots.choice(bot).rule_lines & set(lines)]
    about = frozenset(number for bot in concerned for number in robots.choice(bot).lines)
    yield Fault(
        "blocks-everything",
        Severity.ERROR if main else Severity.INFO,
        lines,
        message,
        _liftings(robots, lines, about) if about else [],
        "/",
        (main or shut_out)[0],
        f"the whole site is closed to {whom}",
        about,
    )


def _all_bots(subject: Subject) -> str:
    let_in = [
        bot
        for bot in dict.fromkeys([*subject.named, *DEFAULT_BOTS])
        if bot.follows_star and not subject.is_shut_out(bot)
    ]
    return f"all bots but {series(map(str, let_in), most=4)}" if let_in else "all bots"


def _liftings(robots: Robots, blocks: tuple[int, ...], about: frozenset[int]) -> list[Proposal]:
    """Delete the block, or else its whole group, so that the bot follows the rules for `*`.

    Where other bots share the block, only the names go.
    """
    least, whole_groups = set[int](), set[int]()
    for group in robots.groups:
        agents = {agent.number for agent in group.agents}
        rules = {line.number for line in group.rule_lines}
        if not rules.isdisjoint(blocks):
            least |= rules.intersection(blocks) if agents <= about else agents & about
            if agents <= about and rules.issubset(blocks):
                whole_groups |= agents
    return [
        Proposal("Lift the block", Aim.OPEN, partial(robots.remove_lines, lines))
        for lines in (least, least | whole_groups)
    ]


def case_mismatch(subject: Subject) -> Iterator[Fault]:
    if not subject.urls:
        return
    robots = subject.robots
    missed: dict[int, dict[str, tuple[Rule, str, Bot]]] = {}
    rulebooks = subject.rulebooks(bot for bot in DEFAULT_BOTS if bot.reading is GOOGLE)
    paths = subject.urls.missed_by_case(rule.pattern for book in rulebooks for rule in book.rules)
    for rulebook, bot in rulebooks.items():
        for rule, path in _misjudged(paths, rulebook):
            spelling = recased(rule.pattern, path) or rule.pattern
            missed.setdefault(rule.line, {}).setdefault(spelling, (rule, path, bot))
    for kind, aim in ((Kind.DISALLOW, Aim.CLOSE), (Kind.ALLOW, Aim.OPEN)):
        lines = [robots.lines[n - 1] for n in sorted(missed) if robots.lines[n - 1].kind is kind]
        if not lines:
            continue
        rewrites = {
            line.number: with_value(line, line.value, *map(str.encode, missed[line.number]))
            for line in lines
        }
        rule, path, bot = next(iter(missed[lines[0].number].values()))
        gist = f"{quote(str(rule))} misses your URL {quote(path)} only because letter case differs"
        yield Fault(
            "case-mismatch",
            Severity.WARNING,
            lines_of(rewrites),
            f"{gist}.{likewise(lines)}",
            [rewriting(robots, "Add the other spelling", aim, rewrites)],
            path,
            bot,
            gist,
        )


def _misjudged(paths: list[str], rulebook: Rulebook) -> Iterator[tuple[Rule, str]]:
    """The paths whose verdict letter case turns, each with the rule that would have decided."""
    folded = Rulebook(rule._replace(pattern=rule.pattern.lower()) for rule in rulebook.rules)
    written = {rule.line: rule for rule in rulebook.rules if not rule.implied}
    for path in tracked(paths, "Checking letter case"):
        meant = folded.winner(path.lower())
        rule = written[meant.line] if meant and not meant.implied else None
        if rule and not matches(rule.pattern, path) and rule.allow != rulebook.allows(path):
            yield rule, path
