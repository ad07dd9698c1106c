"""The check on rules for `*` that a bot loses by having a group of its own."""

from collections.abc import Iterator
from functools import partial

from robotslib.analysis.bot_sets import MAIN_BOTS, by_rules, who
from robotslib.analysis.diff.flips import Flip, search
from robotslib.analysis.lint.context import Context, lines_of
from robotslib.analysis.lint.findings import INFO, WARNING, Aim, Candidate, Finding
from robotslib.analysis.shapes import EVERY_PATH, Budget, Prober, allows_every_path, shapes_of
from robotslib.bots import ANY_OTHER, CATALOGUE, Bot, Purpose, bot_named
from robotslib.common.grouping import grouped
from robotslib.common.wording import quote
from robotslib.errors import RobotsError
from robotslib.parser import SIZE_LIMIT
from robotslib.patterns import matches
from robotslib.readings import GOOGLE, YANDEX
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook

_FOR_EVERY_PAGE = (Purpose.ADS, Purpose.LINK_PREVIEW)
_SEARCH_NAMES = ("Googlebot", "Bingbot", "Yandex", "YandexBot", "Applebot")


def group_drops_rules(context: Context) -> Iterator[Finding]:
    robots = context.robots
    general = robots.choice(ANY_OTHER).rulebook
    if not general.allows(EVERY_PATH):
        return  # Where `*` closes the site, a named group is there to let its bot in.
    losses: dict[Bot, list[Flip]] = {}
    for (rulebook,), bots in by_rules(map(_with_googles_lengths, context.named), robots).items():
        context.budget.admit(rulebook)
        if rulebook.allows(EVERY_PATH):
            # What a bot's own Allow of a particular path opens was opened on purpose.
            lost = [
                flip
                for flip in search(general, rulebook, context.budget)
                if flip.now_allowed and (not flip.after or matches(flip.after.pattern, EVERY_PATH))
            ]
            for bot in (bot for bot in bots if lost and _has_own_group(robots, bot)):
                if robots.allowed(bot_named(bot.name), lost[0].example):  # In its own reading too.
                    losses[bot] = lost
    blocks = len({rule.pattern for rule in general.rules if not rule.allow})

    def is_serious(bot: Bot) -> bool:
        return bot.name in _SEARCH_NAMES and 2 * _rules_in(losses[bot]) > blocks

    serious = set(filter(is_serious, losses))
    # Whoever shares a group with such a bot is told, and fixed, with it.
    places = {_place_for_rules(robots, bot) for bot in serious}
    for is_warning, bots in grouped(
        losses, lambda b: _place_for_rules(robots, b) in places
    ).items():
        bots.sort(key=lambda bot: (bot not in serious, bot not in MAIN_BOTS, bot not in CATALOGUE))
        bot, lost = bots[0], losses[bots[0]]
        others = f" The same applies to {who(bots[1:])}." if bots[1:] else ""
        share = (
            f"{_rules_in(lost):,} of the {blocks:,} Disallow rules"
            if _rules_in(lost) < blocks
            else "every Disallow rule"
        )
        copy = partial(_with_lost_rules, robots, {each: losses[each] for each in bots})
        yield Finding(
            "group-drops-rules",
            WARNING if is_warning else INFO,
            lines_of(robots.choice(each).lines[0] for each in bots),
            harm=f"{bot} can crawl {quote(lost[0].example)}, because it ignores {share} for other "
            "bots",
            cause=f"A bot with a group of its own ignores the group “User-agent: *”.{others}",
            action="If those rules are meant for all bots, copy them into each bot's group.",
            candidates=[Candidate("Copy the rules into these groups", Aim.CLOSE, copy)],
            example=lost[0].example,
            bot=bot_named(bot.name),
            about=frozenset(number for each in bots for number in robots.choice(each).lines),
            bots=tuple(bots),
        )


def _has_own_group(robots: Robots, bot: Bot) -> bool:
    """Whether this bot would follow `*` if it were not named."""
    is_named = robots.choice(bot).name not in (None, "*")
    is_invited = bot.purpose in _FOR_EVERY_PAGE
    return is_named and not is_invited and bot.follows_star


def _with_googles_lengths(bot: Bot) -> Bot:
    """Yandex's own way of counting would show differences that no lost rule causes."""
    return bot.read_as(GOOGLE) if bot.reading is YANDEX else bot


def _rules_in(lost: list[Flip]) -> int:
    return len({flip.before.pattern for flip in lost if flip.before})


def _place_for_rules(robots: Robots, bot: Bot) -> int:
    """The bot's last rule, or else its last name: a group without rules may be several joined."""
    groups = robots.choice(bot).groups
    return ([group for group in groups if group.rule_lines] or groups)[-1].last_line


def _overrules(blocks: Prober, own: Rulebook) -> bool:
    """Whether one of the blocks beats an Allow somewhere, as `/build/` does `/*.css`."""
    return any(
        any(shared)
        for rule in own.rules
        if rule.allow and not allows_every_path(rule)
        for shape in shapes_of(rule.pattern)
        for _, shared in blocks.contenders(shape, False, rule)
    )


def _with_lost_rules(robots: Robots, losses: dict[Bot, list[Flip]]) -> Robots:
    general = robots.choice(ANY_OTHER).rulebook
    rewrites, size, budget = {}, len(robots.content), Budget()
    for number, bot in {_place_for_rules(robots, bot): bot for bot in losses}.items():
        blocks = Rulebook(flip.before for flip in losses[bot] if flip.before)
        if _overrules(Prober(blocks, budget), robots.choice(bot).rulebook):
            raise RobotsError(
                "Copies of the rules would block URLs that the bot's own Allow rules allow."
            )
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
            raise RobotsError("Copies of the rules would push lines past the limit of 500 KiB.")
    return robots.rewritten(rewrites)
