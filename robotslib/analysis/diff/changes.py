"""What an edit changes, for every bot, over every possible URL."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple, SupportsFloat

from robotslib.analysis.diff.flips import Flip, compare
from robotslib.analysis.diff.impacts import (
    Comparison,
    Impacts,
    flip_record,
    impacts_of,
    read_weights,
)
from robotslib.analysis.diff.reach import Reach
from robotslib.analysis.shapes import STEPS, Budget
from robotslib.analysis.shares import who
from robotslib.bots import (
    ANY_OTHER,
    CATALOGUE,
    DEFAULT_BOTS,
    Bot,
    Purpose,
    bot_named,
    find_bot,
    find_bots,
)
from robotslib.common.display import Displayable
from robotslib.common.wording import count, quote, visible
from robotslib.errors import RobotsError
from robotslib.logins import without_logins
from robotslib.parser import Kind, Line, Rule
from robotslib.robots import Matrix, Robots
from robotslib.rows import read_rows
from robotslib.rulebook import Rulebook

_LEADING_NAME = re.compile(r"\w([\w .!-]{0,98}[\w!-])?")


class Change(NamedTuple):
    """A flip for one bot, with its reach in words."""

    bot: Bot
    example: str
    now_allowed: bool
    before: Rule | None
    after: Rule | None
    reach: str


class Effect(NamedTuple):
    """What the edit does to some bots, all alike. Unless `complete`, there may be more flips.

    The flips have the rules as the first of the bots reads them.
    """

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
        if self.opens:
            return "both" if self.closes else "opens"
        if self.closes:
            return "closes"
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
    impacts: Impacts = field(compare=False)
    """What the edit does to the URLs that were given."""

    @property
    def bots(self) -> tuple[Bot, ...]:
        return self.impacts.comparison.bots

    @property
    def changes(self) -> list[Change]:
        """Every flip for every bot, with the rules as that bot reads them."""
        changes = []
        for effect in self.effects:
            reaches = [str(flip.reach) for flip in effect.flips]
            for bot in effect.bots:
                old, new = _rulebooks(self.old, self.new, bot)
                for flip, reach in zip(effect.flips, reaches, strict=True):
                    rules = flip.before, flip.after
                    if bot.reading != effect.bots[0].reading:
                        rules = old.winner(flip.example), new.winner(flip.example)
                    changes.append(Change(bot, flip.example, flip.now_allowed, *rules, reach))
        return changes

    @property
    def flips(self) -> list[Flip]:
        """The changes, each once, whichever bots it is for."""
        distinct: dict[object, Flip] = {}
        for effect in self.effects:
            for flip in effect.flips:
                distinct.setdefault(flip.identity, flip)
        return list(distinct.values())

    @property
    def size(self) -> int:
        """How many things differ: the flips and the other lines."""
        return len(self.flips) + len(self.removed_lines) + len(self.added_lines)

    @property
    def complete(self) -> bool:
        return all(effect.complete for effect in self.effects)

    @property
    def differs(self) -> bool:
        return self.size > 0

    @property
    def exempt(self) -> list[Bot]:
        """The bots that a change for any other crawler misses, since they never follow `*`."""
        if not any(effect.flips and ANY_OTHER in effect.bots for effect in self.effects):
            return []
        return [
            bot
            for bot in CATALOGUE
            if not bot.follows_star
            and all(book.default and not book.size for book in _rulebooks(self.old, self.new, bot))
        ]

    def effect_on(self, bot: str | Bot) -> Effect:
        wanted = find_bot(bot)
        for effect in self.effects:
            if any(
                (known.name.lower(), known.reading) == (wanted.name.lower(), wanted.reading)
                for known in effect.bots
            ):
                return effect
        raise RobotsError(f"{bot} is not among the bots that were compared.")

    @property
    def summary(self) -> str:
        """The whole diff in a sentence."""
        clauses = [clause for clause in (self._clause(False), self._clause(True)) if clause]
        if clauses[1:] and all(effect.opens == effect.closes for effect in self.effects):
            both = (bot for effect in self.effects if effect.opens for bot in effect.bots)
            clauses = [f"blocks some URLs and opens others for {who(both, self.bots)}"]
        if clauses:
            rest = "" if self.complete else " There may be more: it is not fully checked."
            return f"This edit {', and '.join(clauses)}.{rest}"
        if not self.complete:
            return "These files are too intricate to compare whole: they are not fully checked."
        others = len(self.removed_lines) + len(self.added_lines)
        rest = f" The files differ in {count(others, 'other line')}." if others else ""
        return f"No URL changes its verdict.{rest}"

    def _clause(self, now_allowed: bool) -> str:
        """What is blocked, or opened, and for whom. One reach is named, if it says it all."""
        bots, reaches = list[Bot](), list[Reach]()
        for effect in self.effects:
            own = [flip.reach for flip in effect.flips if flip.now_allowed is now_allowed]
            if own:
                bots += effect.bots
                reaches += own[:1] if own[0].is_whole_site else own
        if not bots:
            return ""
        what = "URLs"
        if len({reach.patterns for reach in reaches}) == 1:
            if all(reach.checked and not reach.kept for reach in reaches):
                what = reaches[0].scope + ("," if reaches[0].has_aside else "")
            elif reaches[0].is_whole_site and all(reach.checked for reach in reaches):
                what = "the whole site, with exceptions,"
        return f"{'opens' if now_allowed else 'blocks'} {what} for {who(bots, self.bots)}"

    def records(self) -> list[dict[str, object]]:
        """A dict for each change and bot, as `pandas.DataFrame` and `polars.DataFrame` take."""
        return [
            {
                "reach": change.reach,
                "example": change.example,
                **flip_record(change.bot, change.now_allowed, change.before, change.after),
            }
            for change in self.changes
        ]

    def matrices(self, bots: Iterable[str | Bot], most: int = 8) -> tuple[Matrix, Matrix]:
        """Some paths that flip, before and after: the list's gravest, and the changes' examples."""
        addresses = self.impacts.comparison.addresses
        own = [addresses[row].path for impact in self.impacts for row in impact.rows[:most]]
        examples = [flip.example for flip in self.flips[:most]]
        paths = list(dict.fromkeys([*own[: most // 2], *examples, *own]))[:most]
        after = self.new.matrix(bots, paths)
        return self.old.matrix(after.bots, paths), after

    def __str__(self) -> str:
        lines = [self.summary, *map(str, self.impacts), *self.impacts.notes]
        for effect in self.effects:
            lines += ["", f"{who(effect.bots, self.bots, most=12)}: {effect.direction}"]
            for flip in effect.flips:
                before = cite(flip.before, self.old, effect.bots[0])
                after = cite(flip.after, self.new, effect.bots[0])
                lines.append(f"  now {'allowed' if flip.now_allowed else 'blocked'}: {flip.reach}")
                lines.append(f"    for example {flip.example} (before: {before}; after: {after})")
        if self.removed_lines or self.added_lines:
            lines.append("")
        for word, others in (("removed", self.removed_lines), ("added", self.added_lines)):
            for line in others:
                lines.append(f"{word} line {line.number}: {without_logins(visible(line.raw))}")
        return "\n".join(lines)


def cite(rule: Rule | None, robots: Robots, bot: Bot) -> str:
    """What decided a bot's verdict in this file."""
    if rule is not None:
        return f"line {rule.line}, {quote(str(rule))}"
    if robots.is_read_by(bot.reading):
        return "no rule matches"
    return "the file is too large" if bot.reading.reads_body(robots.status) else str(robots.status)


def diff(
    old: Robots,
    new: Robots,
    bots: Iterable[str | Bot] | None = None,
    *,
    urls: Iterable[object] = (),
    weights: Iterable[SupportsFloat | None] | None = None,
    steps: int = STEPS,
) -> Diff:
    """Compare two files: by default for the twenty bots, all that either names, and any other.

    With `urls`, and perhaps their clicks as `weights`, `.impacts` says which of those flip.
    """
    compared = find_bots(
        default_bots(old, new) if bots is None else bots,
        lambda name: old.has_group_for(name) or new.has_group_for(name),
    )
    addresses = read_rows(urls, new.origin or old.origin)
    comparison = Comparison(old, new, compared, addresses, read_weights(weights, len(addresses)))
    effects = _effects(comparison, Budget(steps))
    return Diff(old, new, effects, _only_in(old, new), _only_in(new, old), impacts_of(comparison))


def _effects(comparison: Comparison, budget: Budget) -> tuple[Effect, ...]:
    sharing: dict[tuple[Rulebook, Rulebook], list[Bot]] = defaultdict(list)
    for bot in comparison.bots:
        sharing[_rulebooks(comparison.old, comparison.new, bot)].append(bot)
    alike: dict[object, Effect] = {}
    for (before, after), bots in sharing.items():
        flips, complete = compare(before, after, budget)
        key = tuple(flip.identity for flip in flips), complete
        effect = alike.get(key, Effect((), flips, complete))
        alike[key] = effect._replace(bots=(*effect.bots, *bots))
    return tuple(sorted(alike.values(), key=_gravity))


def _gravity(effect: Effect) -> tuple[bool, bool, bool]:
    return not effect.hurts_search, not effect.closes, not effect.opens


def default_bots(old: Robots, new: Robots) -> list[Bot]:
    """The twenty, those that the files name, and any other: one at least for each set of rules."""
    bots = [*DEFAULT_BOTS, *named_bots(old), *named_bots(new), ANY_OTHER]
    # Where YandexBot is named, nobody else among these reads the other groups as Yandex does.
    seen = {_rulebooks(old, new, bot) for bot in bots}
    for bot in CATALOGUE:
        if bot.follows_star and (rulebooks := _rulebooks(old, new, bot)) not in seen:
            seen.add(rulebooks)
            bots.insert(-1, bot)
    return bots


def _rulebooks(old: Robots, new: Robots, bot: Bot) -> tuple[Rulebook, Rulebook]:
    return old.choice(bot).rulebook, new.choice(bot).rulebook


def named_bots(robots: Robots) -> list[Bot]:
    """The bots that the file's User-agent lines name."""
    values = (
        agent.value.decode(errors="replace") for group in robots.groups for agent in group.agents
    )
    names = (found[0] for value in values if (found := _LEADING_NAME.match(value)))
    return list(dict.fromkeys(map(bot_named, names)))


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
