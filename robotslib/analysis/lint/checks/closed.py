"""Checks on what must never be closed by mistake: the site, its home page, ads and previews."""

from collections.abc import Iterator
from functools import partial

from robotslib.analysis.bot_sets import (
    GOOGLEBOT,
    MAIN_BOTS,
    SEARCH_BOTS,
    is_shut_out,
    who,
    with_most_others,
)
from robotslib.analysis.lint.context import Context, deleting, lines_of
from robotslib.analysis.lint.findings import ERROR, INFO, WARNING, Aim, Candidate, Finding
from robotslib.analysis.shapes import EVERY_PATH, blocks_every_path
from robotslib.bots import ANY_OTHER, CATALOGUE, Bot, Purpose, find_bot
from robotslib.common.wording import series
from robotslib.edit.rules import delete_keeping_groups
from robotslib.explain.steps import cite
from robotslib.parser import Group
from robotslib.robots import Robots

_ADS_BOTS = ("AdsBot-Google", "AdsBot-Google-Mobile")


def blocks_everything(context: Context) -> Iterator[Finding]:
    robots = context.robots
    shut_out = [bot for bot in SEARCH_BOTS if is_shut_out(context.robots, bot)]
    if not shut_out:
        return
    main = [bot for bot in shut_out if bot in MAIN_BOTS]
    rules = {
        r
        for bot in main or shut_out
        for r in robots.choice(bot).rulebook.matches(EVERY_PATH)
        if not r.allow
    }
    lines = lines_of(rule.line for rule in rules)
    to_all = len(main) == len(MAIN_BOTS) and is_shut_out(context.robots, ANY_OTHER)
    whom = with_most_others(main) if to_all else who(shut_out, most=6)
    cause = (
        f"The cause is {cite(min(rules))}."
        if rules
        else f"The server answers with {robots.status}."
    )
    action = (
        "Unless this is a staging site, remove the block. Otherwise its pages will drop out of "
        "search results."
    )
    if not rules:
        action = "Fix the server so that robots.txt gives status 200."
    # Lifting a block of `*` for one search engine would let in every other bot with it.
    concerned = [*main, ANY_OTHER] if to_all else [b for b in main if robots.choice(b).name != "*"]
    if to_all:
        concerned += [bot for bot in shut_out if robots.choice(bot).rule_lines & set(lines)]
    about = frozenset(number for bot in concerned for number in robots.choice(bot).lines)
    yield Finding(
        "blocks-everything",
        ERROR if main else INFO,
        lines,
        harm=f"the whole site is blocked for {whom}",
        cause=cause,
        action=action if main else "",
        candidates=_liftings(robots, lines, about) if about else [],
        example="/",
        bot=(main or shut_out)[0],
        about=about,
    )


def _liftings(robots: Robots, blocks: tuple[int, ...], about: frozenset[int]) -> list[Candidate]:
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
        Candidate("Unblock the site", Aim.OPEN, partial(delete_keeping_groups, robots, lines))
        for lines in (least, least | whole_groups)
    ]


def blocks_home_page(context: Context) -> Iterator[Finding]:
    winners = {bot: rulebook.winner("/") for rulebook, bot in context.main_rulebooks.items()}
    blocks = {bot: rule for bot, rule in winners.items() if rule and not rule.allow}
    if not blocks:
        return
    lines = lines_of(rule.line for rule in blocks.values())
    bot, rule = next(iter(blocks.items()))
    harm, action = f"the home page is blocked for {bot}", "Delete that line."
    candidates = [deleting(context.robots, lines, Aim.OPEN)]
    if any(map(blocks_every_path, blocks.values())):
        harm += ", and so is every page that has no Allow rule"
        action = "If the site should rank, delete that line, or at least add “Allow: /$”."
        candidates = []
    cause = f"The cause is {cite(rule)}."
    yield Finding(
        "blocks-home-page",
        WARNING,
        lines,
        harm=harm,
        cause=cause,
        action=action,
        candidates=candidates,
        example="/",
        bot=bot,
    )


def blocks_ads(context: Context) -> Iterator[Finding]:
    robots = context.robots
    bots = [bot for bot in map(find_bot, _ADS_BOTS) if is_shut_out(robots, bot)]
    if bots and not is_shut_out(robots, GOOGLEBOT):
        lines = lines_of(number for bot in bots for number in robots.choice(bot).lines)
        blocks = lines_of(rule.line for bot in bots for rule in robots.choice(bot).rulebook.rules)
        yield Finding(
            "blocks-ads",
            WARNING,
            lines,
            harm="Google Ads can't check your landing pages, so your ads may not run",
            cause=f"The whole site is blocked for {who(bots)}, but not for Googlebot.",
            action="If you advertise on Google, remove that block.",
            candidates=_liftings(robots, blocks, frozenset(lines)),
            example="/",
            bot=bots[0],
            about=frozenset(lines),
        )


def blocks_link_previews(context: Context) -> Iterator[Finding]:
    """Lists of AI bots that people paste have some that only make the card for a shared link."""
    robots = context.robots
    if is_shut_out(robots, GOOGLEBOT) or is_shut_out(robots, ANY_OTHER):
        return
    training = [bot for bot in CATALOGUE if bot.purpose is Purpose.TRAINING]
    with_ai_bots = {group.first_line for bot in training for group in _own_groups(robots, bot)}
    bots = [
        bot
        for bot in CATALOGUE
        if bot.purpose is Purpose.LINK_PREVIEW and is_shut_out(robots, bot)
        if any(group.first_line in with_ai_bots for group in _own_groups(robots, bot))
    ]
    if bots:
        lines = lines_of(number for bot in bots for number in robots.choice(bot).lines)
        yield Finding(
            "blocks-link-previews",
            WARNING,
            lines,
            harm=f"shared links may get no preview card on {series(bot.feeds for bot in bots)}",
            cause=f"A list of AI bots also blocks {who(bots)}.",
            action="Remove that name from the list.",
            candidates=[deleting(robots, lines, Aim.OPEN)],
            example="/",
            bot=bots[0],
            about=frozenset(lines),
        )


def _own_groups(robots: Robots, bot: Bot) -> tuple[Group, ...]:
    choice = robots.choice(bot)
    return choice.groups if choice.name == bot.name else ()
