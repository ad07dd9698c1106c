"""Which bots a file concerns, which of them share their rules, and what to call such a set."""

import re
from collections.abc import Collection, Iterable
from enum import Enum, auto

from robotslib.analysis.shapes import EVERY_PATH, allows_nothing
from robotslib.bots import (
    ANY_OTHER,
    CATALOGUE,
    DEFAULT_BOTS,
    Bot,
    Purpose,
    bot_named,
    find_bot,
    is_real,
)
from robotslib.common.grouping import grouped
from robotslib.common.wording import series
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook

GOOGLEBOT, BINGBOT = MAIN_BOTS = find_bot("Googlebot"), find_bot("Bingbot")
"""Sites shut the smaller search engines out on purpose, so only these two raise an alarm."""
SEARCH_BOTS = tuple(bot for bot in DEFAULT_BOTS if bot.purpose is Purpose.SEARCH)

_LEADING_NAME = re.compile(r"\w([\w .!-]{0,98}[\w!-])?")


def named_bots(*files: Robots) -> list[Bot]:
    """The real bots that the User-agent lines name, each once in any letter case."""
    return [bot for bot in names_in(files) if is_real(bot)]


def every_bot(*files: Robots) -> list[Bot]:
    """Enough bots that any real one fares like one of them, the best known first."""
    named = names_in(files)
    # `Sogou web spider` also names a bot called `Sogou`.
    first_words = (re.match(r"[A-Za-z_-]+", bot.name) for bot in named)
    shorter = (bot_named(word[0]) for word in first_words if word)
    return list(filter(is_real, dict.fromkeys([*CATALOGUE, ANY_OTHER, *named, *shorter])))


def names_in(files: Iterable[Robots]) -> list[Bot]:
    """A bot for each name in the User-agent lines, even if no crawler goes by it."""
    agents = (agent for file in files for group in file.groups for agent in group.agents)
    found = (_LEADING_NAME.match(agent.value.decode(errors="replace")) for agent in agents)
    spellings = grouped((name[0] for name in found if name), str.lower)
    return [bot_named(names[0]) for names in spellings.values()]


def by_rules(bots: Iterable[Bot], *files: Robots) -> dict[tuple[Rulebook, ...], list[Bot]]:
    """The bots, by the rules that they follow in each of the files."""
    return grouped(bots, lambda bot: tuple(file.choice(bot).rulebook for file in files))


def readers(bots: Iterable[Bot], robots: Robots) -> dict[Rulebook, Bot]:
    """Each set of rules that the bots follow, with the first bot that does."""
    return {rulebook: sharing[0] for (rulebook,), sharing in by_rules(bots, robots).items()}


class Standing(Enum):
    """How far a site is open to a bot. The report, the overview and the AI policy go by this."""

    SHUT_OUT = auto()
    CLOSED_BUT_FOR_EXCEPTIONS = auto()
    """Only what an Allow rule names is open."""
    LET_IN = auto()


def standing_of(robots: Robots, bot: Bot) -> Standing:
    rulebook = robots.choice(bot).rulebook
    if rulebook.allows(EVERY_PATH):
        return Standing.LET_IN
    return Standing.SHUT_OUT if allows_nothing(rulebook) else Standing.CLOSED_BUT_FOR_EXCEPTIONS


def is_shut_out(robots: Robots, bot: Bot) -> bool:
    return standing_of(robots, bot) is Standing.SHUT_OUT


def is_let_in(robots: Robots, bot: Bot) -> bool:
    return standing_of(robots, bot) is Standing.LET_IN


def who(bots: Iterable[Bot], among: Collection[Bot] = (), most: int = 4) -> str:
    """'Googlebot, Bingbot and 5 more'; or, with `among`, 'Googlebot and most other bots'."""
    chosen = dict.fromkeys(bots)
    if _are_most(chosen, among, most):
        if ANY_OTHER in chosen:
            return with_most_others(chosen)
        if len(chosen) == len(among):
            return f"all {len(chosen):,} bots"
    search_first = sorted(chosen, key=lambda bot: bot.purpose is not Purpose.SEARCH)
    return series((bot.name for bot in search_first), most)


def who_is_affected(
    bots: Iterable[Bot], compared: Collection[Bot], unchanged: Collection[Bot], most: int = 4
) -> str:
    """`who`, for a sentence on what an edit does. Nothing at all changes for the `unchanged`."""
    chosen = dict.fromkeys(bots)
    if ANY_OTHER not in chosen:
        return who(chosen, compared, most)
    if _are_most(chosen, compared, most):
        names = series((bot.name for bot in unchanged), 4)
        return with_most_others(chosen) + (f" (no change for {names})" if names else "")
    named = who((bot for bot in chosen if bot != ANY_OTHER), most=most)
    unnamed = "most bots that have no group of their own"
    return f"{named}, and for {unnamed}" if named else unnamed


def _are_most(chosen: Collection[Bot], among: Collection[Bot], most: int) -> bool:
    return bool(among) and len(chosen) > max(most, len(among) - len(chosen))


def with_most_others(bots: Collection[Bot]) -> str:
    """For a set that has any other crawler. That is never all bots: some don't follow `*`."""
    main = [bot.name for bot in MAIN_BOTS if bot in bots]
    return series([*main, "most other bots"]) if main else "most bots"
