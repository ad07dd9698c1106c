"""A file's stance on search, AI search, user requests and training, and edits that change it."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from robotslib.analysis.diff.flips import compare
from robotslib.analysis.policy.editing import (
    is_shut_out,
    is_shut_out_by_cloudflare,
    let_in,
    shut_out,
)
from robotslib.analysis.shapes import EVERY_PATH, Budget, shapes_of, verdicts_reached
from robotslib.bots import ANY_OTHER, CATALOGUE, DEFAULT_BOTS, Bot, Purpose, find_bots
from robotslib.common.display import Displayable
from robotslib.common.wording import quote, series
from robotslib.directives import Preference, preferences
from robotslib.edit.fix import Fix
from robotslib.errors import RobotsError
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook


class Access(StrEnum):
    OPEN = "open"
    PARTLY = "partly blocked"
    BLOCKED = "fully blocked"


class Standing(StrEnum):
    """How a file treats one bot, beside a crawler that it does not name."""

    SHUT_OUT = "shut out"
    HOME_ONLY = "only the home page open"
    LESS = "may crawl less than other crawlers"
    DIFFERENT = "treated differently from other crawlers"
    MORE = "may crawl more than other crawlers"
    LIKE_ANY = "treated like any crawler"
    APART = "not named, and never bound by “*”"


class Stake(NamedTuple):
    """What a purpose is called, what leaving it open brings, and what blocking it costs."""

    title: str
    if_open: str
    if_blocked: str
    if_mixed: str
    """For when only some of its bots are blocked."""


STAKES = {
    Purpose.SEARCH: Stake(
        "Search engines",
        "Your pages can rank, and can appear in Google's AI Overviews and Copilot's answers.",
        "Blocked pages lose their search traffic, and their place in AI Overviews with it.",
        "Your pages lose their traffic from the search engines that are kept out.",
    ),
    Purpose.AI_SEARCH: Stake(
        "AI search",
        "ChatGPT, Claude and Perplexity can cite your pages and link to them.",
        "Blocked pages lose citations and visits from AI answers. It does not stop training.",
        "Only the services that are let in can cite your pages and link to them.",
    ),
    Purpose.USER_REQUEST: Stake(
        "User requests",
        "An assistant can open a page when somebody asks it to.",
        "People who hand a blocked page to an assistant may be told that it can't be read.",
        "Some assistants can open a page when somebody asks them to, and others are told not to.",
    ),
    Purpose.TRAINING: Stake(
        "Model training",
        "Your pages may be used to train AI models.",
        "Blocked pages stay out of future training, and of Gemini's grounding. It costs no search "
        "rankings, and no citations in ChatGPT, Claude or Perplexity.",
        "The bots that are left may still take your pages to train AI models.",
    ),
}


class Stance(NamedTuple):
    """How far the file lets in the bots of one purpose, over every possible URL."""

    purpose: Purpose
    bots: dict[Bot, Access]
    """The bots that were asked about, which `access` goes by."""
    standings: dict[Bot, Standing]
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
    def stake(self) -> Stake:
        return STAKES[self.purpose]

    def having(self, *standings: Standing) -> list[Bot]:
        return [bot for bot, standing in self.standings.items() if standing in standings]

    @property
    def shut_out(self) -> list[Bot]:
        return self.having(Standing.SHUT_OUT)

    @property
    def left(self) -> list[Bot]:
        """The bots that are not shut out."""
        return [bot for bot, each in self.standings.items() if each is not Standing.SHUT_OUT]

    @property
    def summary(self) -> str:
        """'treated like any crawler', '7 of 12 shut out', 'only the home page open'."""
        total, bound = len(self.standings), set(self.standings.values()) - {Standing.APART}
        if self.shut_out:
            number = f"{len(self.shut_out)} of {total}" if self.left else f"all {total}"
            is_usual = self.others_are_shut_out and bound == {Standing.SHUT_OUT}
            return f"{number} shut out" + (", like any crawler" if is_usual else "")
        if bound == {Standing.HOME_ONLY}:
            return Standing.HOME_ONLY.value
        if home_only := self.having(Standing.HOME_ONLY):
            return f"only the home page open to {len(home_only)} of {total}"
        own = self.having(Standing.LESS, Standing.DIFFERENT, Standing.MORE)
        if not own:
            return Standing.LIKE_ANY.value
        kinds = {self.standings[bot] for bot in own}
        how = kinds.pop() if len(kinds) == 1 else Standing.DIFFERENT
        return f"all {total} {how}" if len(own) == total else f"{len(own)} of {total} {how}"

    def __str__(self) -> str:
        left = (
            f" Left: {series(map(str, self.left), most=30)}." if self.shut_out and self.left else ""
        )
        return f"{self.stake.title}: {self.summary}.{left}"


class Policy(list[Stance], Displayable):
    """A stance for each of the four purposes, and the wishes that the file states."""

    def __init__(self, stances: Iterable[Stance], wishes: Iterable[Preference] = ()) -> None:
        super().__init__(stances)
        self.wishes = list(wishes)
        """The Content-Signal and Content-Usage lines, which block nobody."""

    def records(self) -> list[dict[str, object]]:
        """A dict for each purpose, as `pandas.DataFrame` and `polars.DataFrame` take them."""
        return [
            {
                "purpose": stance.purpose.value,
                "summary": stance.summary,
                "access": stance.access.value,
                "bots": len(stance.standings),
                "shut_out": len(stance.shut_out),
                "left": ", ".join(map(str, stance.left)),
            }
            for stance in self
        ]

    def __str__(self) -> str:
        wishes = (f"{wish.key} on line {wish.line.number}: {wish.summary}." for wish in self.wishes)
        return "\n".join([*map(str, self), *wishes])


def access(robots: Robots, bot: Bot) -> Access:
    reached = verdicts_reached(robots.choice(bot).rulebook)
    if len(reached) == 2:
        return Access.PARTLY
    return Access.OPEN if True in reached else Access.BLOCKED


def ai_policy(robots: Robots, bots: Iterable[str | Bot] = DEFAULT_BOTS) -> Policy:
    """The file's stance on each of the four purposes that some of the bots have."""
    asked, budget, stances = find_bots(bots), Budget(), []
    known: dict[tuple[Rulebook, Rulebook], Standing] = {}

    def standing(bot: Bot) -> Standing:
        choice = robots.choice(bot)
        if not bot.follows_star and choice.name is None and choice.rulebook.default:
            return Standing.APART
        books = robots.choice(ANY_OTHER.read_as(bot.reading)).rulebook, choice.rulebook
        if books not in known:
            known[books] = _standing(*books, budget)
        return known[books]

    for purpose in STAKES:
        if accesses := {bot: access(robots, bot) for bot in asked if bot.purpose is purpose}:
            everyone = [bot for bot in find_bots([*CATALOGUE, *asked]) if bot.purpose is purpose]
            standings = {bot: standing(bot) for bot in everyone}
            managed = tuple(bot for bot in everyone if is_shut_out_by_cloudflare(robots, bot))
            is_closed = is_shut_out(robots, ANY_OTHER)
            stances.append(Stance(purpose, accesses, standings, is_closed, managed))
    return Policy(stances, preferences(robots))


def _standing(general: Rulebook, own: Rulebook, budget: Budget) -> Standing:
    if True not in verdicts_reached(own):
        return Standing.SHUT_OUT
    allowing = (shape for rule in own.rules if rule.allow for shape in shapes_of(rule.pattern))
    if not any(own.allows(shape) for shape in (EVERY_PATH, *allowing) if shape != "/"):
        return Standing.HOME_ONLY
    flips, complete = compare(general, own, budget)
    verdicts = {flip.now_allowed for flip in flips}
    if not complete or len(verdicts) == 2:
        return Standing.DIFFERENT
    if not verdicts:
        return Standing.LIKE_ANY
    return Standing.MORE if True in verdicts else Standing.LESS


def set_policy(
    robots: Robots, allow: Mapping[Purpose, bool], bots: Iterable[str | Bot] = CATALOGUE
) -> Fix:
    """An edit that shuts each purpose's bots out (False), or lets in those shut out (True).

    Letting a bot in lifts its block of the whole site, and gives it back any rules that shutting it
    out had turned off. Paths closed to everybody stay closed.
    """
    edited, known = robots.with_status(200), find_bots(bots)
    clauses, managed = [], list[str]()
    for purpose, allowed in allow.items():
        if purpose not in STAKES:
            raise RobotsError(f"A policy is for {series(map(quote, STAKES), conjunction='or')}.")
        concerned = [bot for bot in known if bot.purpose == purpose]
        if allowed:
            managed += [bot.name for bot in concerned if is_shut_out_by_cloudflare(edited, bot)]
        edited = (let_in if allowed else shut_out)(edited, concerned, STAKES[purpose].title)
        clauses.append(f"{'allow' if allowed else 'block'} {purpose} bots")
    title = series(clauses)
    if managed:
        title += f", but for {series(managed, most=3)}: change those in Cloudflare's dashboard"
    return Fix(title[:1].upper() + title[1:], robots, edited)
