"""Who gets what: each set of bots in a sentence that holds for every URL."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from robotslib.analysis.bot_sets import BotSet, name_of
from robotslib.analysis.diff.flips import Flip
from robotslib.analysis.diff.reach import Reach
from robotslib.analysis.phrases import in_words, listed
from robotslib.analysis.roles import Role, RuleRole
from robotslib.analysis.shapes import EVERY_PATH
from robotslib.bots import ANY_OTHER, DEFAULT_BOTS, Bot
from robotslib.common.wording import count, quote, series
from robotslib.robots import Robots

_FEW = 4


class Treatment(NamedTuple):
    """A set of bots: `who` they are, `what` they get, and `remarks` on why some are among them."""

    bot_set: BotSet
    who: str
    what: str
    remarks: tuple[str, ...]

    @property
    def bots(self) -> list[Bot]:
        return self.bot_set.bots

    def __str__(self) -> str:
        return " ".join([f"{self.who}: {self.what}.", *self.remarks])


def treatments(
    robots: Robots, sets: Sequence[BotSet], roles: Sequence[RuleRole]
) -> list[Treatment]:
    """Everybody else first, then those that the file names, then those that differ unasked."""
    binding: dict[BotSet, list[RuleRole]] = defaultdict(list)
    for role in roles:
        for bot_set in role.binds:
            binding[bot_set].append(role)
    is_checked = all(role.role is not Role.UNCHECKED for role in roles)
    is_alone = len(sets) == 1
    return [
        Treatment(
            bot_set,
            _who(bot_set, is_alone),
            _what(bot_set, binding[bot_set], is_checked),
            _remarks(robots, bot_set, is_alone),
        )
        for bot_set in sorted(sets, key=lambda s: not (s.is_everybody_else or s.named))
    ]


def _who(bot_set: BotSet, is_alone: bool) -> str:
    if bot_set.is_everybody_else:
        return "All bots" if is_alone else "Every bot that is not listed below"
    bots = bot_set.named or bot_set.bots
    if not bot_set.named:
        return _names(bots, room=45)
    return (
        _names(bots, room=150)
        if len(bots) <= 10
        else f"{len(bots):,} bots ({_names(bots, room=240)})"
    )


def _names(bots: Sequence[Bot], room: int = 110) -> str:
    return listed([name_of(bot) for bot in bots], room=room)


def _remarks_on_everybody(bot_set: BotSet, is_alone: bool) -> tuple[str, ...]:
    remarks = []
    unnamed = [bot for bot in DEFAULT_BOTS if bot in bot_set.bots and bot not in bot_set.named]
    if unnamed and not is_alone:
        first_of_each = (next(bots) for _, bots in groupby(unnamed, key=lambda bot: bot.purpose))
        remarks.append(f"That includes {series(map(str, first_of_each))}.")
    if bot_set.named:
        remarks.append(f"Named in the file, and treated just the same: {_names(bot_set.named)}.")
    return tuple(remarks)


def _remarks(robots: Robots, bot_set: BotSet, is_alone: bool) -> tuple[str, ...]:
    if bot_set.is_everybody_else:
        return _remarks_on_everybody(bot_set, is_alone)
    named = {*bot_set.named, ANY_OTHER}
    by_reason = defaultdict(list)
    for bot in bot_set.bots:
        if bot not in named:
            by_reason[_reason(robots, bot)].append(bot)
    remarks = []
    for (verb, rest), bots in by_reason.items():
        is_one = len(bots) == 1
        reason = f"{verb}s {rest}" if is_one else f"{verb} {rest}"
        if named != {ANY_OTHER}:
            remarks.append(f"The same goes for {_names(bots, room=45)}, which {reason}.")
        elif len(by_reason) > 1:
            remarks.append(f"{_names(bots, room=45)} {reason}.")
        elif bot_set.twin is None:
            remarks.append(f"{'It' if is_one else 'They'} {reason}.")
    return tuple(remarks)


def _reason(robots: Robots, bot: Bot) -> tuple[str, str]:
    """Why a bot that the file does not name is unlike everybody else: a verb, and what follows."""
    name = robots.choice(bot).name
    if name not in (None, "*"):
        return "follow", f"the rules for {name}"
    if robots.status.is_file and not bot.follows_star:
        return "ignore", "the rules for “*”"
    read = "the file" if robots.status.is_file else "this answer"
    return "read", f"{read} in {bot.reading.name}'s own way"


def _what(bot_set: BotSet, binding: Sequence[RuleRole], is_checked: bool) -> str:
    if bot_set.is_shut_out:
        return "shut out"
    if bot_set.is_free:
        return "may crawl everything"
    if bot_set.twin is not None:
        other, example = bot_set.twin
        verdict = "allowed" if bot_set.rulebook.allows(example) else "blocked"
        return (
            f"the same rules as {other.name}, but read in {bot_set.bots[0].reading.name}'s way, "
            f"which turns some verdicts: {quote(example)} is {verdict} there"
        )
    closing = list(dict.fromkeys(role.pattern for role in binding if role.role is Role.CLOSES))
    opening = list(dict.fromkeys(role.pattern for role in binding if role.rule.allow))
    if _is_simpler(bot_set.flips, len(closing) + len(opening)):
        return f"like everybody else, but {_differences(bot_set.flips)}"
    if not is_checked:
        return "rules that are too intricate to sum up"
    if not bot_set.rulebook.allows(EVERY_PATH):
        if len(opening) > _FEW or len(closing) > 1:
            return f"shut out, but for the {count(len(opening), 'exception')} below"
        return f"shut out of everything but {in_words(opening)}"
    exceptions = f", with {count(len(opening), 'exception')}" if opening else ""
    if len(closing) > _FEW or opening:
        paths = (
            "the one path below is"
            if len(closing) == 1
            else f"the {len(closing):,} paths below are"
        )
        return f"only {paths} closed{exceptions}"
    return f"may crawl everything but {in_words(closing)}"


def _is_simpler(flips: Sequence[Flip], own_rules: int) -> bool:
    """Whether the differences from everybody else say it more briefly than the set's own rules."""
    if any(flip.reach.is_whole_site for flip in flips):
        return False
    is_plain = len(flips) == 1 or all(_is_one_pattern(flip.reach) for flip in flips)
    return 0 < len(flips) <= (own_rules if is_plain else own_rules / 3)


def _is_one_pattern(reach: Reach) -> bool:
    return reach.checked and len(reach.patterns) == 1 and not reach.kept


def _differences(flips: Sequence[Flip]) -> str:
    clauses = []
    for now_allowed, verb in ((True, "may also crawl"), (False, "may not crawl")):
        reaches = [flip.reach for flip in flips if flip.now_allowed is now_allowed]
        if not reaches:
            continue
        patterns = list(dict.fromkeys(p for reach in reaches for p in reach.patterns))
        is_whole = all(map(_is_one_pattern, reaches))
        some = "" if is_whole else "some or all of "
        if len(reaches) == 1 and not is_whole:
            places = str(reaches[0])
        elif len(patterns) <= 2 * _FEW and all(len(reach.patterns) == 1 for reach in reaches):
            places = f"{some}{in_words(patterns)}"
        else:
            places = f"{some}{count(len(patterns), 'path')} ({series(map(quote, patterns), _FEW)})"
        clauses.append(f"{verb} {places}")
    return "; ".join(clauses)
