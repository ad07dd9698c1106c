"""Whom a file lets in for search, AI search, user requests and training."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from robotslib.analysis.bot_sets import Standing, is_shut_out, standing_of
from robotslib.analysis.diff.flips import all_flips
from robotslib.analysis.shapes import (
    EVERY_PATH,
    Budget,
    blocks_every_path,
    shapes_of,
    verdicts_reached,
)
from robotslib.bots import ANY_OTHER, CATALOGUE, DEFAULT_BOTS, Bot, Purpose, find_bots
from robotslib.common.display import Displayable
from robotslib.common.wording import series
from robotslib.directives import Preference, preferences
from robotslib.robots import Robots, require_files
from robotslib.rulebook import Rulebook


class Access(StrEnum):
    OPEN = "open"
    PARTLY = "partly blocked"
    BLOCKED = "fully blocked"


class BotAccess(StrEnum):
    """How a file treats one bot, beside a crawler that it does not name."""

    SHUT_OUT = "blocked from the whole site"
    HOME_ONLY = "only the home page allowed"
    MOSTLY_CLOSED = "mostly blocked"
    LESS = "allowed, with more limits than other bots"
    DIFFERENT = "allowed, with rules of their own"
    MORE = "allowed, with fewer limits than other bots"
    LIKE_ANY = "allowed, like other bots"
    APART = "allowed unless the file names them"


_CLOSED = (BotAccess.SHUT_OUT, BotAccess.HOME_ONLY, BotAccess.MOSTLY_CLOSED)


class Consequences(NamedTuple):
    """What a purpose is called, what leaving it open brings, and what blocking it costs."""

    title: str
    if_open: str
    if_blocked: str
    if_mixed: str
    """For when only some of its bots are blocked."""


CONSEQUENCES = {
    Purpose.SEARCH: Consequences(
        "Search engines",
        "Your pages can rank, and can appear in Google's AI Overviews and Copilot's answers.",
        "Blocked pages lose their search traffic, and no longer appear in AI Overviews.",
        "Your pages lose their traffic from the blocked search engines.",
    ),
    Purpose.AI_SEARCH: Consequences(
        "AI search",
        "ChatGPT, Claude and Perplexity can cite your pages and link to them.",
        "Blocked pages lose citations and visits from AI answers. Blocking these bots does not "
        "stop training.",
        "Only the allowed services can cite your pages and link to them.",
    ),
    Purpose.USER_REQUEST: Consequences(
        "User requests",
        "An AI assistant can fetch a page when a user asks for it.",
        "If a user gives a blocked page to an AI assistant, the assistant may say that it can't "
        "fetch the page.",
        "Some AI assistants can fetch a page when a user asks for it. The others are blocked.",
    ),
    Purpose.TRAINING: Consequences(
        "Model training",
        "Your pages may be used to train AI models.",
        "Blocked pages are not used for future training, or as sources for Gemini's answers. "
        "You lose no search rankings, and no citations in ChatGPT, Claude or Perplexity.",
        "The allowed bots may still use your pages to train AI models.",
    ),
}


class PurposePolicy(NamedTuple):
    """How far the file lets in the bots of one purpose, over every possible URL."""

    purpose: Purpose
    bots: dict[Bot, Access]
    """The bots that were asked about, which `access` goes by."""
    standings: dict[Bot, BotAccess]
    """Every bot of this purpose in the catalogue, which `summary` goes by."""
    others_are_shut_out: bool
    """Whether the site is closed to a crawler that the file does not name."""
    managed: tuple[Bot, ...]
    """The bots that Cloudflare's managed block shuts out."""

    @property
    def access(self) -> Access:
        kinds = set(self.bots.values())
        return kinds.pop() if len(kinds) == 1 else Access.PARTLY

    @property
    def consequences(self) -> Consequences:
        return CONSEQUENCES[self.purpose]

    def having(self, *kinds: BotAccess) -> list[Bot]:
        return [bot for bot, kind in self.standings.items() if kind in kinds]

    @property
    def shut_out(self) -> list[Bot]:
        return self.having(BotAccess.SHUT_OUT)

    @property
    def closed_to(self) -> list[Bot]:
        """The bots that are shut out, or kept out but for exceptions."""
        return self.having(*_CLOSED)

    @property
    def left(self) -> list[Bot]:
        """The bots that are not shut out."""
        return [bot for bot, each in self.standings.items() if each is not BotAccess.SHUT_OUT]

    @property
    def is_closed(self) -> bool:
        kinds = set(self.standings.values()) - {BotAccess.APART}
        return bool(kinds) and kinds.issubset(_CLOSED)

    @property
    def is_mixed(self) -> bool:
        return bool(self.having(*_CLOSED)) and not self.is_closed

    @property
    def meaning(self) -> str:
        """What follows for the site."""
        if self.is_closed:
            return self.consequences.if_blocked
        return self.consequences.if_mixed if self.is_mixed else self.consequences.if_open

    @property
    def summary(self) -> str:
        """'allowed, like other bots', '7 of 12 shut out', 'only the home page open'."""
        total, bound = len(self.standings), set(self.standings.values()) - {BotAccess.APART}
        nearly = self.having(BotAccess.HOME_ONLY, BotAccess.MOSTLY_CLOSED)
        if self.shut_out and nearly:
            number = f"{len(self.shut_out) + len(nearly)} of {total}"
            return f"{number} blocked, with exceptions for {len(nearly)}"
        if self.shut_out:
            number = f"{len(self.shut_out)} of {total}" if self.left else f"all {total}"
            is_usual = self.others_are_shut_out and bound == {BotAccess.SHUT_OUT}
            return f"{number} blocked" + (", like other bots" if is_usual else "")
        if closed := self.having(*_CLOSED):
            how = (
                BotAccess.MOSTLY_CLOSED if BotAccess.MOSTLY_CLOSED in bound else BotAccess.HOME_ONLY
            )
            return how.value if self.is_closed else f"{how} for {len(closed)} of {total}"
        own = self.having(BotAccess.LESS, BotAccess.DIFFERENT, BotAccess.MORE)
        if not own:
            return BotAccess.LIKE_ANY.value
        kinds = {self.standings[bot] for bot in own}
        how = kinds.pop() if len(kinds) == 1 else BotAccess.DIFFERENT
        return how.value if len(own) == total else f"{how}: {len(own)} of {total}"

    def __str__(self) -> str:
        let_in = [bot.name for bot in self.standings if bot not in self.closed_to]
        if self.shut_out and let_in:
            return f"{self.consequences.title}: {self.summary}. Allowed: {series(let_in, most=30)}."
        return f"{self.consequences.title}: {self.summary}."


class Policy(list[PurposePolicy], Displayable):
    """An entry for each of the four purposes, and the wishes that the file states."""

    def __init__(
        self, purposes: Iterable[PurposePolicy], wishes: Iterable[Preference] = ()
    ) -> None:
        super().__init__(purposes)
        self.wishes = list(wishes)
        """The Content-Signal and Content-Usage lines, which block nobody."""

    def records(self) -> list[dict[str, object]]:
        """A dict for each purpose, as `pandas.DataFrame` and `polars.DataFrame` take them."""
        return [
            {
                "purpose": each.purpose.value,
                "summary": each.summary,
                "access": each.access.value,
                "bots": len(each.standings),
                "shut_out": len(each.shut_out),
                "left": ", ".join(map(str, each.left)),
            }
            for each in self
        ]

    def _as_text(self) -> str:
        wishes = (f"{wish.key} on line {wish.line.number}: {wish.summary}." for wish in self.wishes)
        return "\n".join([*map(str, self), *wishes])


def access(robots: Robots, bot: Bot) -> Access:
    reached = verdicts_reached(robots.choice(bot).rulebook)
    if len(reached) == 2:
        return Access.PARTLY
    return Access.OPEN if True in reached else Access.BLOCKED


def ai_policy(robots: Robots, bots: Iterable[str | Bot] = DEFAULT_BOTS) -> Policy:
    """Say how far the file allows search engines, AI search, user requests and model training.

    Args:
        robots: The file.
        bots: The bots that each purpose's `access` is judged by.

    Raises:
        RobotsError: If `robots` is not a `Robots`.
    """
    require_files(robots)
    asked, budget, purposes = find_bots(bots), Budget(), []
    known: dict[tuple[Rulebook, Rulebook], BotAccess] = {}

    def compared(bot: Bot) -> BotAccess:
        choice = robots.choice(bot)
        if not bot.follows_star and choice.name is None and choice.rulebook.default:
            return BotAccess.APART
        if standing_of(robots, bot) is Standing.SHUT_OUT:
            return BotAccess.SHUT_OUT
        if standing_of(robots, bot) is Standing.CLOSED_BUT_FOR_EXCEPTIONS:
            is_home_only = _opens_only_the_home_page(choice.rulebook)
            return BotAccess.HOME_ONLY if is_home_only else BotAccess.MOSTLY_CLOSED
        # Its own way of reading sets a bot apart only where the whole site is at stake.
        other = ANY_OTHER.read_as(bot.reading)
        if is_shut_out(robots, other) != is_shut_out(robots, ANY_OTHER):
            other = ANY_OTHER
        books = robots.choice(other).rulebook, choice.rulebook
        if books not in known:
            known[books] = _compared(*books, budget)
        return known[books]

    for purpose in CONSEQUENCES:
        if accesses := {bot: access(robots, bot) for bot in asked if bot.purpose is purpose}:
            everyone = [bot for bot in find_bots([*CATALOGUE, *asked]) if bot.purpose is purpose]
            standings = {bot: compared(bot) for bot in everyone}
            managed = tuple(bot for bot in everyone if is_shut_out_by_cloudflare(robots, bot))
            is_closed = is_shut_out(robots, ANY_OTHER)
            purposes.append(PurposePolicy(purpose, accesses, standings, is_closed, managed))
    return Policy(purposes, preferences(robots))


def _opens_only_the_home_page(rulebook: Rulebook) -> bool:
    allowing = (shape for rule in rulebook.rules if rule.allow for shape in shapes_of(rule.pattern))
    return not any(rulebook.allows(shape) for shape in allowing if shape != "/")


def _compared(general: Rulebook, own: Rulebook, budget: Budget) -> BotAccess:
    flips, complete = all_flips(general, own, budget)
    verdicts = {flip.now_allowed for flip in flips}
    if not complete or len(verdicts) == 2:
        return BotAccess.DIFFERENT
    if not verdicts:
        return BotAccess.LIKE_ANY
    return BotAccess.MORE if True in verdicts else BotAccess.LESS


def is_shut_out_by_cloudflare(robots: Robots, bot: Bot) -> bool:
    """Whether the block marked as Cloudflare's names the bot and shuts it out."""
    choice = robots.choice(bot)
    blocks = (rule.line for rule in choice.rulebook.matches(EVERY_PATH) if blocks_every_path(rule))
    is_there = choice.name != "*" and not robots.managed_lines.isdisjoint(blocks)
    return is_there and is_shut_out(robots, bot)
