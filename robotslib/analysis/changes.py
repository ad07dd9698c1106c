"""What an edit changes, for every bot, over every possible URL."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby, zip_longest
from typing import NamedTuple

from robotslib.analysis.shapes import (
    EVERY_PATH,
    STEPS,
    Budget,
    Prober,
    UncheckedError,
    example_of,
    verdicts_reached,
)
from robotslib.bots import ANY_OTHER, DEFAULT_BOTS, Bot, Purpose, bot_named, find_bot, find_bots
from robotslib.display import Displayable
from robotslib.errors import RobotsError
from robotslib.parser import Kind, Line, Rule
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook
from robotslib.wording import count, quote, series, visible

_LEADING_NAME = re.compile(r"\w([\w .!-]{0,98}[\w!-])?")


class Flip(NamedTuple):
    """A path whose verdict changes, and the deciding rule before and after: None for no rule."""

    example: str
    now_allowed: bool
    before: Rule | None
    after: Rule | None


class Change(NamedTuple):
    """A flip for one bot."""

    bot: Bot
    example: str
    now_allowed: bool
    before: Rule | None
    after: Rule | None


class Effect(NamedTuple):
    """What the edit does to some bots, all alike. Unless `complete`, there may be more flips."""

    bots: tuple[Bot, ...]
    flips: tuple[Flip, ...]
    complete: bool

    @property
    def opens(self) -> bool:
        return any(flip.now_allowed for flip in self.flips)

    @property
    def closes(self) -> bool:
        return any(not flip.now_allowed for flip in self.flips)

    @property
    def hurts_search(self) -> bool:
        return self.closes and any(bot.purpose is Purpose.SEARCH for bot in self.bots)

    @property
    def direction(self) -> str:
        if self.opens or self.closes:
            return "both" if self.opens and self.closes else "opens" if self.opens else "closes"
        return "unchanged" if self.complete else "not fully checked"


@dataclass(frozen=True)
class Diff(Displayable):
    """Two files compared. Losses for search crawlers come first among the effects."""

    old: Robots
    new: Robots
    effects: tuple[Effect, ...]
    removed_lines: tuple[Line, ...]
    """Lines that decide no verdict, such as Sitemap and Crawl-delay; likewise `added_lines`."""
    added_lines: tuple[Line, ...]

    @property
    def changes(self) -> list[Change]:
        return [
            Change(bot, *flip)
            for effect in self.effects
            for bot in effect.bots
            for flip in effect.flips
        ]

    @property
    def flips(self) -> list[Flip]:
        """The changes, each once, whichever bots it is for."""
        return list(dict.fromkeys(flip for effect in self.effects for flip in effect.flips))

    @property
    def complete(self) -> bool:
        return all(effect.complete for effect in self.effects)

    @property
    def differs(self) -> bool:
        return bool(self.flips or self.removed_lines or self.added_lines)

    def effect_on(self, bot: str | Bot) -> Effect:
        for effect in self.effects:
            if find_bot(bot) in effect.bots:
                return effect
        raise RobotsError(f"{bot} is not among the bots that were compared.")

    @property
    def summary(self) -> str:
        """The whole diff in a sentence."""
        clauses = []
        for verb, attribute in (("blocks", "closes"), ("opens", "opens")):
            bots = [bot for e in self.effects if getattr(e, attribute) for bot in e.bots]
            if bots:
                bots.sort(key=lambda bot: bot.purpose is not Purpose.SEARCH)
                names = [*map(str, bots[:2]), "others"] if bots[3:] else map(str, bots)
                clauses.append(f"{verb} URLs for {series(names)}")
        if clauses:
            rest = "" if self.complete else " There may be more: it is not fully checked."
            return f"This edit {', and '.join(clauses)}.{rest}"
        if not self.complete:
            return "These files are too intricate to compare whole: they are not fully checked."
        others = len(self.removed_lines) + len(self.added_lines)
        rest = f" The files differ in {count(others, 'other line')}." if others else ""
        return f"No URL changes its verdict.{rest}"

    def __str__(self) -> str:
        lines = [self.summary]
        for effect in self.effects:
            lines += ["", f"{series(map(str, effect.bots), most=30)}: {effect.direction}"]
            lines += [
                f"  now {'allowed' if flip.now_allowed else 'blocked'}: {flip.example}"
                f"  (before: {cite(flip.before, self.old)}; after: {cite(flip.after, self.new)})"
                for flip in effect.flips
            ]
        lines += [""] * bool(self.removed_lines or self.added_lines)
        lines += [f"removed line {line.number}: {visible(line.raw)}" for line in self.removed_lines]
        lines += [f"added line {line.number}: {visible(line.raw)}" for line in self.added_lines]
        return "\n".join(lines)


def cite(rule: Rule | None, robots: Robots) -> str:
    """What decided a verdict in this file."""
    if rule is not None:
        return f"line {rule.line}, {quote(str(rule))}"
    return "no rule matches" if robots.status.is_file else str(robots.status)


def diff(
    old: Robots, new: Robots, bots: Iterable[str | Bot] | None = None, *, steps: int = STEPS
) -> Diff:
    """Compare two files: by default for the twenty bots, all that either names, and any other."""
    bots = default_bots(old, new) if bots is None else bots
    budget = Budget(steps)
    outcomes: dict[tuple[Rulebook, Rulebook], list[Bot]] = defaultdict(list)
    for bot in {bot.name.lower(): bot for bot in find_bots(bots)}.values():
        outcomes[old.choice(bot).rulebook, new.choice(bot).rulebook].append(bot)
    alike: dict[tuple[tuple[Flip, ...], bool], list[Bot]] = defaultdict(list)
    for (before, after), sharing in outcomes.items():
        alike[compare(before, after, budget)] += sharing
    effects = [Effect(tuple(sharing), *outcome) for outcome, sharing in alike.items()]
    effects.sort(key=lambda effect: (not effect.hurts_search, not effect.closes, not effect.opens))
    return Diff(old, new, tuple(effects), _only_in(old, new), _only_in(new, old))


def default_bots(old: Robots, new: Robots) -> list[Bot]:
    return [*DEFAULT_BOTS, *named_bots(old), *named_bots(new), ANY_OTHER]


def named_bots(robots: Robots) -> list[Bot]:
    """The bots that the file's User-agent lines name."""
    values = (
        agent.value.decode(errors="replace") for group in robots.groups for agent in group.agents
    )
    names = (found[0] for value in values if (found := _LEADING_NAME.match(value)))
    return list(dict.fromkeys(map(bot_named, names)))


def compare(before: Rulebook, after: Rulebook, budget: Budget) -> tuple[tuple[Flip, ...], bool]:
    """A flip for each rule whose coming or going causes one, and whether all were checked.

    Two rules that stand in both rulebooks rank alike in both. So wherever a verdict flips, the old
    winner is gone or the new winner is new, and no other rule needs a look.
    """
    try:
        old, new = Prober(before, budget), Prober(after, budget)
    except UncheckedError:
        return (), False
    paths, complete = [], True
    for own, other, rule in (*_changed(new, old), *_changed(old, new)):
        try:
            paths.append(other.disagreement(rule, partial(_wins, own, rule)))
        except UncheckedError:
            complete = False
    if before.default != after.default and before.allows(EVERY_PATH) != after.allows(EVERY_PATH):
        paths.append(example_of(EVERY_PATH, lambda path: before.allows(path) != after.allows(path)))
    flips: dict[tuple[Rule | None, Rule | None], Flip] = {}
    for path in filter(None, paths):
        winners = before.winner(path), after.winner(path)
        flips.setdefault(winners, Flip(path, after.verdict(winners[1]), *winners))
    # Losses and gains take turns, so that a list cut short still shows both.
    losses, gains = ([f for f in flips.values() if f.now_allowed is now] for now in (False, True))
    return tuple(filter(None, chain(*zip_longest(losses, gains)))), complete


def _wins(prober: Prober, rule: Rule, path: str) -> bool:
    return prober.winner(path) is rule


def _changed(own: Prober, other: Prober) -> Iterator[tuple[Prober, Prober, Rule]]:
    """The rules that only one side has and that the other can contradict, in the file's order."""
    reached = verdicts_reached(other.rulebook)
    shared = {(rule.allow, rule.pattern) for rule in other.rulebook.rules}
    for rule in sorted(own.rulebook.rules):
        if (rule.allow, rule.pattern) not in shared and reached != {rule.allow}:
            yield own, other, rule


def _only_in(robots: Robots, other: Robots) -> tuple[Line, ...]:
    unmatched = Counter(meaning for meaning, _ in _other_lines(other))
    extra = []
    for meaning, line in _other_lines(robots):
        unmatched[meaning] -= 1
        if unmatched[meaning] < 0:
            extra.append(line)
    return tuple(extra)


def _other_lines(robots: Robots) -> Iterator[tuple[tuple[object, ...], Line]]:
    """The lines that make no rule or group, each with what it says and under which names."""
    names: frozenset[bytes] = frozenset()
    keyed = (line for line in robots.lines if line.key and robots.status.is_file)
    for kind, run in groupby(keyed, key=lambda line: line.kind):
        if kind is Kind.USER_AGENT:
            names = frozenset(line.value.lower() for line in run)
        elif kind is Kind.SITEMAP:
            yield from (((line.value,), line) for line in run)
        elif kind is Kind.OTHER:
            yield from (((names, line.key.lower(), line.value), line) for line in run)
