"""What an edit does to a list of URLs, and to their clicks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from robotslib.address_list import Urls
from robotslib.analysis.bot_sets import by_rules, who_is_affected
from robotslib.analysis.diff.flips import rules_only_in
from robotslib.bots import Bot, Purpose
from robotslib.common.display import Displayable
from robotslib.common.grouping import grouped
from robotslib.common.progress import tracked
from robotslib.common.tables import as_csv
from robotslib.common.wording import count, quote, series, share_of
from robotslib.explain.steps import VERDICT_VALUES
from robotslib.matrix import Matrix
from robotslib.parser import Rule
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook
from robotslib.urls import data_without_logins, may_hold_login


@dataclass(frozen=True, eq=False)
class Impact:
    """The URLs that an edit flips one way for some bots, most clicks first."""

    bots: tuple[Bot, ...]
    now_allowed: bool
    rows: tuple[int, ...] = field(repr=False)
    """The URLs' positions in the list."""
    matrix: Matrix = field(repr=False)
    unchanged: Sequence[Bot] = field(repr=False)
    """The bots for which no URL of the list flips."""

    @property
    def urls(self) -> list[str]:
        return [self.matrix.addresses[row].text for row in self.rows]

    @property
    def clicks(self) -> float:
        return self.matrix.addresses.clicks(self.rows)

    @property
    def for_search(self) -> bool:
        return any(bot.purpose is Purpose.SEARCH for bot in self.bots)

    @property
    def effect(self) -> str:
        """'blocks 1 URL with 240 of 1,000 clicks (24%) for Googlebot'."""
        effect = f"{'unblocks' if self.now_allowed else 'blocks'} {count(len(self.rows), 'URL')}"
        if total := self.matrix.judged_clicks:
            effect += f" with {share_of(self.clicks, total, 'click')}"
        return f"{effect} for {who_is_affected(self.bots, self.matrix.bots, self.unchanged)}"

    def __str__(self) -> str:
        return f"This edit {self.effect}."


class Impacts(list[Impact], Displayable):
    """What an edit does to a list: losses first, those for search first, the largest first.

    `matrix` has the URLs under the new file, and says which of them are on the site under test.
    """

    def __init__(self, old: Robots, matrix: Matrix) -> None:
        self.old, self.matrix = old, matrix
        super().__init__(sorted(_impacts(old, matrix), key=_gravity))
        self.unjudged = matrix.other_rows
        """The positions of the rows that are on another site, or are no URL."""

    def rows(self, bot: Bot | None = None) -> list[int]:
        """The positions of the URLs that flip, for one bot or for any, in the list's order."""
        concerning = (impact for impact in self if bot is None or bot in impact.bots)
        return sorted({row for impact in concerning for row in impact.rows})

    def deciding_rules(self, bot: Bot, row: int) -> tuple[Rule | None, Rule | None]:
        """The rule that decides a URL for the bot, before and after."""
        before, after = self.old.choice(bot).rulebook, self.matrix.robots.choice(bot).rulebook
        path = self.matrix.addresses[row].path
        return before.winner(path), after.winner(path)

    @property
    def notes(self) -> list[str]:
        """What is safe, as far as it was checked, and how much of the list was."""
        notes = (self._all_clear(), self._on_other_hosts(), left_out(self.matrix))
        return [note for note in notes if note]

    def _on_other_hosts(self) -> str:
        elsewhere = len(self.matrix.judged_rows) - len(self.matrix.own_rows)
        return (
            f"This edit can't change {count(elsewhere, 'URL')} on other hosts." if elsewhere else ""
        )

    def _all_clear(self) -> str:
        matrix, which = self.matrix, " on this site" if self.unjudged else ""
        if not matrix.own_rows:
            return ""
        if not self:
            return f"No verdict changes on your {count(len(matrix.own_rows), 'URL')}{which}."
        clicks = matrix.addresses.clicks(matrix.own_rows)
        has_search = any(bot.purpose is Purpose.SEARCH for bot in matrix.bots)
        loses = any(each.for_search and each.clicks and not each.now_allowed for each in self)
        if loses or not (clicks and has_search):
            return ""
        return (
            f"None of your {count(clicks, 'click')}{which} goes to a URL that this edit blocks for "
            "a search engine."
        )

    def records(self) -> list[dict[str, object]]:
        """A dict for each URL and bot whose verdict flips. Line 0 means that no rule matched."""
        urls = self.matrix.addresses
        records = [
            {
                "url": urls[row].text,
                "clicks": float(urls.clicks([row])),
                **flip_record(bot, impact.now_allowed, *self.deciding_rules(bot, row)),
            }
            for impact in self
            for row in tracked(impact.rows, "Writing URLs")
            for bot in impact.bots
        ]
        is_suspect = self.matrix.may_hold_logins or may_hold_login(self.old.text)
        return data_without_logins(records) if is_suspect else records

    def to_csv(self) -> str:
        """The `records` as CSV."""
        records = self.records()
        return as_csv(records[0] if records else ["url"], (each.values() for each in records))

    def _as_text(self) -> str:
        return "\n".join([*map(str, self), *self.notes])


def left_out(matrix: Matrix) -> str:
    """A sentence on the URLs that no file judges, if there are any."""
    urls, rows = matrix.addresses, [row for row in matrix.other_rows if not matrix.judges[row]]
    if not rows:
        return ""
    share = f"{len(rows):,} of {count(len(urls), 'URL')}"
    if urls.clicks():
        share += f", with {share_of(urls.clicks(rows), urls.clicks(), 'click')}"
    unjudged, causes = Urls([urls[row] for row in rows]), []
    if unjudged.origins:
        hosts = series(unjudged.origins, 3)
        causes.append(f"They are on another host, which has its own robots.txt: {hosts}.")
    if unreadable := [address.text for address in unjudged if address.problem]:
        causes.append(f"Some rows, such as {quote(unreadable[0])}, are not URLs.")
    return " ".join([f"Not tested: {share}.", *causes])


def flip_record(
    bot: Bot, now_allowed: bool, before: Rule | None, after: Rule | None
) -> dict[str, object]:
    """The fields that records of flips share. No field is None, which would trouble Polars."""
    return {
        "bot": bot.name,
        "purpose": bot.purpose.value,
        "before": VERDICT_VALUES[not now_allowed],
        "after": VERDICT_VALUES[now_allowed],
        "line_before": before.line if before else 0,
        "rule_before": str(before or ""),
        "line_after": after.line if after else 0,
        "rule_after": str(after or ""),
    }


def _impacts(old: Robots, matrix: Matrix) -> Iterator[Impact]:
    if not matrix.own_rows:
        return
    flipped: dict[tuple[bool, tuple[int, ...]], list[Bot]] = defaultdict(list)
    sharing = by_rules(matrix.bots, old, matrix.robots)
    # Many groups say the same on other lines, and a long list is gone through once for them all.
    for same in grouped(sharing, lambda pair: tuple(book.essence for book in pair)).values():
        for now_allowed, rows in _flipped_rows(*same[0], matrix=matrix).items():
            if weights := matrix.addresses.weights:
                rows.sort(key=weights.__getitem__, reverse=True)
            flipped[now_allowed, tuple(rows)] += [bot for pair in same for bot in sharing[pair]]
    place = {bot: position for position, bot in enumerate(matrix.bots)}
    changed = {bot for bots in flipped.values() for bot in bots}
    unchanged = [bot for bot in matrix.bots if bot not in changed]
    for (now_allowed, positions), bots in flipped.items():
        in_order = tuple(sorted(bots, key=place.__getitem__))
        yield Impact(in_order, now_allowed, positions, matrix, unchanged)


def _flipped_rows(*books: Rulebook, matrix: Matrix) -> dict[bool, list[int]]:
    """The rows that flip, by their new verdict. Only a rule that came or went can flip one."""
    before, after = books
    changed = Rulebook(rules_only_in(before, after), rules_only_in(after, before))
    all_can_flip = before.default != after.default
    flipped = defaultdict(list)
    for row in tracked(matrix.own_rows, "Comparing URLs") if changed.size or all_can_flip else ():
        path = matrix.addresses[row].path
        if (all_can_flip or changed.winner(path)) and after.allows(path) != before.allows(path):
            flipped[after.allows(path)].append(row)
    return flipped


def _gravity(impact: Impact) -> tuple[bool, bool, float, int]:
    return impact.now_allowed, not impact.for_search, -impact.clicks, -len(impact.rows)
