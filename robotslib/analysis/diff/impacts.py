"""What an edit does to a list of URLs, and to their clicks."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import SupportsFloat

from robotslib.analysis.diff.flips import rules_only_in
from robotslib.analysis.shares import share_of, who
from robotslib.bots import Bot, Purpose
from robotslib.common.display import Displayable
from robotslib.common.progress import tracked
from robotslib.common.wording import count, quote, series
from robotslib.errors import RobotsError
from robotslib.parser import Rule
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook
from robotslib.urls import Address, origins_of


@dataclass(frozen=True, eq=False)
class Comparison:
    """Two files, and the bots and the URLs that they are compared on."""

    old: Robots
    new: Robots
    bots: tuple[Bot, ...]
    addresses: Sequence[Address]
    weights: Sequence[float] | None

    def clicks(self, rows: Iterable[int]) -> float:
        weights = self.weights
        return sum(weights[row] for row in rows) if weights else 0

    def deciding_rules(self, bot: Bot, row: int) -> tuple[Rule | None, Rule | None]:
        """The rule that decides a URL for the bot, before and after."""
        path = self.addresses[row].path
        return self.old.choice(bot).rulebook.winner(path), self.new.choice(bot).rulebook.winner(
            path
        )


@dataclass(frozen=True, eq=False)
class Impact:
    """The URLs that an edit flips one way for some bots, most clicks first."""

    bots: tuple[Bot, ...]
    now_allowed: bool
    rows: tuple[int, ...] = field(repr=False)
    """The URLs' positions in the list."""
    clicks: float
    share: float | None
    """Their share of all clicks, if clicks are known."""
    comparison: Comparison = field(repr=False)

    @property
    def urls(self) -> list[str]:
        return [self.comparison.addresses[row].text for row in self.rows]

    @property
    def for_search(self) -> bool:
        return any(bot.purpose is Purpose.SEARCH for bot in self.bots)

    @property
    def effect(self) -> str:
        compared = self.comparison
        effect = f"{'opens' if self.now_allowed else 'blocks'} {count(len(self.rows), 'URL')}"
        if self.share is not None:
            effect += f" with {share_of(self.clicks, sum(compared.weights or ()), 'click')}"
        return f"{effect} for {who(self.bots, compared.bots)}"

    def __str__(self) -> str:
        return f"This edit {self.effect}."


class Impacts(list[Impact], Displayable):
    """What an edit does to a list: losses first, those for search first, the largest first."""

    def __init__(
        self, found: Iterable[Impact], comparison: Comparison, unjudged: Sequence[int]
    ) -> None:
        super().__init__(sorted(found, key=_gravity))
        self.comparison = comparison
        self.unjudged = unjudged
        """The positions of the URLs that belong to neither file's site, or can't be read."""

    def rows(self, bot: Bot | None = None) -> list[int]:
        """The positions of the URLs that flip, for one bot or for any, in the list's order."""
        concerning = (impact for impact in self if bot is None or bot in impact.bots)
        return sorted({row for impact in concerning for row in impact.rows})

    @property
    def notes(self) -> list[str]:
        """What is safe, as far as it was checked, and how much of the list was."""
        if not self.comparison.addresses:
            return []
        return [note for note in (self._all_clear(), self._coverage()) if note]

    def _all_clear(self) -> str:
        compared = self.comparison
        judged = len(compared.addresses) - len(self.unjudged)
        if not judged:
            return ""
        if not self:
            if self.unjudged:
                return f"No verdict changes on the {count(judged, 'URL')} that could be judged."
            return f"No verdict changes on your {count(judged, 'URL')}."
        if not any(bot.purpose is Purpose.SEARCH for bot in compared.bots):
            return ""
        if any(i.for_search and i.clicks and not i.now_allowed for i in self):
            return ""
        unchecked = compared.clicks(self.unjudged)
        checked = sum(compared.weights or ()) - unchecked
        if checked <= 0:
            return ""
        clicks = count(checked, "click")
        which = f"the {clicks} that could be judged" if unchecked else f"your {clicks}"
        return f"None of {which} goes to a URL that this edit blocks for a search engine."

    def _coverage(self) -> str:
        compared = self.comparison
        total = len(compared.addresses)
        if not self.unjudged:
            origins = origins_of(compared.addresses)
            if len(origins) > 1:
                sites = series(origins, most=3)
                return f"Every URL was judged, by its path alone, though they are on {sites}."
            return "Every URL in the list was judged."
        note = f"{len(self.unjudged):,} of {count(total, 'URL')}"
        if any(compared.weights or ()):
            clicks = compared.clicks(self.unjudged)
            note += f", with {share_of(clicks, sum(compared.weights or ()), 'click')},"
        left_out = [compared.addresses[row] for row in self.unjudged]
        causes = []
        if origins := origins_of(left_out):
            causes.append(f"neither file speaks for {series(origins, most=3, conjunction='or')}")
        if unreadable := [address.text for address in left_out if not address.path]:
            causes.append(f"some rows, such as {quote(unreadable[0])}, are no web address")
        return f"{note} could not be judged: {', and '.join(causes)}."

    def records(self) -> list[dict[str, object]]:
        """A dict for each URL and bot whose verdict flips. Line 0 means that no rule matched."""
        compared = self.comparison
        return [
            {
                "url": compared.addresses[row].text,
                "clicks": float(compared.clicks([row])),
                **flip_record(bot, impact.now_allowed, *compared.deciding_rules(bot, row)),
            }
            for impact in self
            for row in tracked(impact.rows, "Writing URLs")
            for bot in impact.bots
        ]

    def __str__(self) -> str:
        return "\n".join([*map(str, self), *self.notes])


def flip_record(
    bot: Bot, now_allowed: bool, before: Rule | None, after: Rule | None
) -> dict[str, object]:
    """The fields that records of flips share. None is None, which would trouble Polars."""
    return {
        "bot": bot.name,
        "purpose": bot.purpose.value,
        "before": "blocked" if now_allowed else "allowed",
        "after": "allowed" if now_allowed else "blocked",
        "line_before": before.line if before else 0,
        "rule_before": str(before or ""),
        "line_after": after.line if after else 0,
        "rule_after": str(after or ""),
    }


def read_weights(weights: Iterable[SupportsFloat | None] | None, urls: int) -> list[float] | None:
    """The clicks of so many URLs, from a list or a data frame's column. A gap counts as none."""
    if weights is None:
        return None
    if isinstance(weights, str | dict) or not isinstance(weights, Iterable):
        raise RobotsError("Give the weights as a list or a column, with a number for each URL.")
    read = [_read_weight(weight) for weight in weights]
    if len(read) != urls:
        raise RobotsError(
            f"There are {count(urls, 'URL')} and {count(len(read), 'weight')}. "
            "Give one weight for each URL, in the same order."
        )
    return read


def _read_weight(weight: SupportsFloat | None) -> float:
    # pandas marks a gap in a column of whole numbers with a value of its own, which is no number.
    if weight is None or type(weight).__name__ == "NAType":
        return 0.0
    try:
        number = -1.0 if isinstance(weight, str) else float(weight)
    except (TypeError, ValueError, OverflowError):
        number = -1.0
    if math.isnan(number):
        return 0.0
    if not 0 <= number < math.inf:
        raise RobotsError(f"A weight must be a number, 0 or more, and {weight!r:.60} is not.")
    return number


def impacts_of(comparison: Comparison) -> Impacts:
    """Judge the URLs of either file's site by their paths, so that staging can stand for live."""
    old, new, weights = comparison.old, comparison.new, comparison.weights
    origins = {address.origin for address in comparison.addresses}
    covered = {origin for origin in origins if old.covers(origin) or new.covers(origin)}
    paths, unjudged = {}, []
    for row, address in enumerate(tracked(comparison.addresses, "Reading URLs")):
        if address.path and address.origin in covered:
            paths[row] = address.path
        else:
            unjudged.append(row)
    flipped: dict[tuple[bool, tuple[int, ...]], list[Bot]] = defaultdict(list)
    for before, after, bots in _distinct_edits(comparison) if paths else ():
        for now_allowed, rows in _flipped_rows(before, after, paths).items():
            if weights:
                rows.sort(key=weights.__getitem__, reverse=True)
            flipped[now_allowed, tuple(rows)] += bots
    total, found = sum(weights or ()), []
    for (now_allowed, positions), bots in flipped.items():
        clicks = comparison.clicks(positions)
        in_order = tuple(sorted(bots, key=comparison.bots.index))
        share = clicks / total if total else None
        found.append(Impact(in_order, now_allowed, positions, clicks, share, comparison))
    return Impacts(found, comparison, unjudged)


def _distinct_edits(comparison: Comparison) -> list[tuple[Rulebook, Rulebook, list[Bot]]]:
    """The rules before and after, once for all bots that have the same, on whichever lines."""
    contents: dict[Rulebook, object] = {}
    edits: dict[tuple[object, ...], tuple[Rulebook, Rulebook, list[Bot]]] = {}
    for bot in comparison.bots:
        before, after = comparison.old.choice(bot).rulebook, comparison.new.choice(bot).rulebook
        for book in {before, after} - contents.keys():
            contents[book] = (
                book.default,
                frozenset((r.allow, r.pattern, r.length) for r in book.rules),
            )
        if contents[before] != contents[after]:
            edits.setdefault((contents[before], contents[after]), (before, after, []))[2].append(
                bot
            )
    return list(edits.values())


def _flipped_rows(
    before: Rulebook, after: Rulebook, paths: dict[int, str]
) -> dict[bool, list[int]]:
    """The rows that flip, by their new verdict. Only a rule that came or went can flip one."""
    changed = Rulebook(rules_only_in(before, after), rules_only_in(after, before))
    all_can_flip = before.default != after.default
    flipped = defaultdict(list)
    for row, path in tracked(paths.items(), "Comparing URLs"):
        if all_can_flip or changed.winner(path):
            now_allowed = after.allows(path)
            if now_allowed != before.allows(path):
                flipped[now_allowed].append(row)
    return flipped


def _gravity(impact: Impact) -> tuple[bool, bool, float, int]:
    return impact.now_allowed, not impact.for_search, -impact.clicks, -len(impact.rows)
