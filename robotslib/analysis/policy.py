"""A file's stance on search, AI search, user requests and training, and edits that change it."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from robotslib.analysis.fixes import Fix, delete_rules
from robotslib.analysis.shapes import blocks_every_path, verdicts_reached
from robotslib.bots import DEFAULT_BOTS, Bot, Purpose, find_bots
from robotslib.display import Displayable
from robotslib.errors import RobotsError
from robotslib.parser import Group, Kind
from robotslib.robots import Robots
from robotslib.wording import quote, series


class Access(StrEnum):
    OPEN = "open"
    PARTLY = "partly blocked"
    BLOCKED = "fully blocked"


class Stake(NamedTuple):
    """What a purpose is called, what leaving it open brings, and what blocking it costs."""

    title: str
    if_open: str
    if_blocked: str


STAKES = {
    Purpose.SEARCH: Stake(
        "Search engines",
        "Your pages can rank, and can appear in Google's AI Overviews and Copilot's answers.",
        "Blocked pages lose their search traffic, and their place in AI Overviews with it.",
    ),
    Purpose.AI_SEARCH: Stake(
        "AI search",
        "ChatGPT, Claude and Perplexity can cite your pages and link to them.",
        "Blocked pages lose citations and visits from AI answers. It does not stop training.",
    ),
    Purpose.USER_REQUEST: Stake(
        "User requests",
        "An assistant can open a page when somebody asks it to.",
        "People who hand a blocked page to an assistant may be told that it can't be read.",
    ),
    Purpose.TRAINING: Stake(
        "Model training",
        "Your pages may be used to train AI models.",
        "Blocked pages stay out of future training, and of Gemini's grounding. It costs no search "
        "rankings, and no citations in ChatGPT, Claude or Perplexity.",
    ),
}


class Stance(NamedTuple):
    """How far the file lets in the bots of one purpose, over every possible URL."""

    purpose: Purpose
    bots: dict[Bot, Access]

    @property
    def access(self) -> Access:
        kinds = set(self.bots.values())
        return kinds.pop() if len(kinds) == 1 else Access.PARTLY

    @property
    def stake(self) -> Stake:
        return STAKES[self.purpose]


class Policy(list[Stance], Displayable):
    """A stance for each of the four purposes."""


def access(robots: Robots, bot: Bot) -> Access:
    reached = verdicts_reached(robots.choice(bot).rulebook)
    return (
        Access.PARTLY if len(reached) == 2 else Access.OPEN if True in reached else Access.BLOCKED
    )


def ai_policy(robots: Robots, bots: Iterable[str | Bot] = DEFAULT_BOTS) -> Policy:
    """The file's stance on each of the four purposes that some of the bots have."""
    known = find_bots(bots)
    stances = (
        Stance(purpose, {bot: access(robots, bot) for bot in known if bot.purpose is purpose})
        for purpose in STAKES
    )
    return Policy(stance for stance in stances if stance.bots)


def set_policy(
    robots: Robots, allow: Mapping[Purpose, bool], bots: Iterable[str | Bot] = DEFAULT_BOTS
) -> Fix:
    """An edit that shuts each purpose's bots out (False), or lets in those shut out (True).

    Letting a bot in lifts its block of the whole site. Paths closed to everybody stay closed.
    """
    edited, known, clauses = robots.with_status(200), find_bots(bots), []
    for purpose, allowed in allow.items():
        if purpose not in STAKES:
            raise RobotsError(f"A policy is for {series(map(quote, STAKES), conjunction='or')}.")
        title = STAKES[purpose].title
        concerned = [bot for bot in known if bot.purpose == purpose]
        edited = (_let_in if allowed else _shut_out)(edited, concerned, title)
        clauses.append(f"{'allow' if allowed else 'block'} {purpose} bots")
    sentence = series(clauses)
    return Fix(sentence[:1].upper() + sentence[1:], robots, edited)


def _shut_out(robots: Robots, bots: list[Bot], title: str) -> Robots:
    blocked = [bot for bot in bots if access(robots, bot) is Access.BLOCKED]
    if blocked == bots:
        return robots
    # A bot that is blocked only through `*`, or by a slip, would get in once that is mended.
    cases = (robots.explain(bot, "/") for bot in blocked)
    settled = [why.bot for why in cases if why.choice.name == why.bot.name and not why.joined_to]
    bots = [bot for bot in bots if bot not in settled]
    # The new group merges with those that a bot has already, where an Allow would beat its rule.
    opening = [group for group in robots.groups if any(rule.allow for rule in group.rules)]
    shared, own = _split(opening, bots)
    rules = [rule.line for group in own for rule in group.rules if rule.allow]
    robots = delete_rules(robots, [*shared, *rules])
    return robots.add_group([bot.name for bot in bots], [b"Disallow: /"], f"{title}: blocked")


def _let_in(robots: Robots, bots: list[Bot], title: str) -> Robots:
    blocked = [bot for bot in bots if access(robots, bot) is Access.BLOCKED]
    shared, own = _split([group for group in robots.groups if _blanket_lines(group)], blocked)
    rewrites: dict[int, list[bytes]] = {number: [] for number in shared}
    for group in own:
        rewrites |= _unblocking(robots, group, title)
    robots = robots.rewritten(rewrites)
    for bot in blocked:
        choice = robots.choice(bot)
        if access(robots, bot) is Access.BLOCKED:
            alike = [b.name for b in blocked if robots.choice(b).rulebook is choice.rulebook]
            robots = robots.add_group(alike, _but_for_blankets(choice.groups), f"{title}: allowed")
    return robots


def _unblocking(robots: Robots, group: Group, title: str) -> dict[int, list[bytes]]:
    """Take a group that only blocks away. In any other, the rules for `*` replace the block."""
    blanket = _blanket_lines(group)
    after = takewhile(
        lambda line: line.kind is not Kind.USER_AGENT, robots.lines[group.last_line :]
    )
    whole = (*robots.lines[group.first_line - 1 : group.last_line], *after)
    said = [line.number for line in whole if line.key and line.kind is not Kind.SITEMAP]
    if len(said) > len(group.agents) + len(blanket):
        present = {line.raw for line in group.rule_lines}
        general = [
            raw for raw in _but_for_blankets(robots.choice("*").groups) if raw not in present
        ]
        return {number: [] for number in blanket} | {blanket[0]: general or [b"Disallow:"]}
    # The comment and the blank line that `_shut_out` wrote go too.
    above = robots.lines[max(group.first_line - 3, 0) : group.first_line - 1]
    if above and above[-1].raw == f"# {title}: blocked".encode():
        said += [line.number for line in above if line is above[-1] or not line.raw]
    return {number: [] for number in said}


def _but_for_blankets(groups: Sequence[Group]) -> list[bytes]:
    blankets = {number for group in groups for number in _blanket_lines(group)}
    return [
        line.raw for group in groups for line in group.rule_lines if line.number not in blankets
    ]


def _split(groups: Iterable[Group], bots: list[Bot]) -> tuple[list[int], list[Group]]:
    """The bots' User-agent lines in groups shared with others, and the groups that are theirs."""
    shared, own = [], []
    for group in groups:
        naming = [a.number for a in group.agents if any(a.names(bot.name) for bot in bots)]
        if len(naming) == len(group.agents):
            own.append(group)
        else:
            shared += naming
    return shared, own


def _blanket_lines(group: Group) -> list[int]:
    return [rule.line for rule in group.rules if blocks_every_path(rule)]
