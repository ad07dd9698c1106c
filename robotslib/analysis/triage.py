"""A list of URLs by the rules that decide them, with what is at stake in each."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter

from robotslib.analysis.accidents import caught_by_accident, freeing_edits
from robotslib.analysis.diff.impacts import left_out
from robotslib.analysis.fix import Fix
from robotslib.bots import Bot
from robotslib.bots.mistaken_names import unreal_name
from robotslib.common.display import Displayable
from robotslib.common.progress import tracked
from robotslib.common.wording import count, quote, series, share_of
from robotslib.edit.check import checked
from robotslib.errors import RobotsError
from robotslib.explain.steps import cite, decider
from robotslib.matrix import Matrix
from robotslib.parser import Rule
from robotslib.robots import Robots
from robotslib.urls import Address, Urls, Weights, data_without_logins

_EXAMPLES = 3
_URLS_LOOKED_AT = 40
_WORD = re.compile(r"[A-Za-z]+")


@dataclass(frozen=True, eq=False)
class Decided:
    """The URLs that one rule decides; with no rule, those that none matches."""

    rule: Rule | None
    allowed: bool
    rows: Sequence[int] = field(repr=False)
    """The URLs' positions in the list."""
    clicks: float
    in_sitemap: int
    matrix: Matrix = field(repr=False)
    bot: Bot = field(repr=False)

    @property
    def urls(self) -> list[str]:
        return [self.matrix.addresses[row].text for row in self.rows]

    @property
    def name(self) -> str:
        return decider(self.rule, self.matrix.robots, self.bot)

    @cached_property
    def examples(self) -> list[Address]:
        """The URL with most clicks, and then those that are least like the ones before."""
        urls, rows = self.matrix.addresses, self.rows
        sample = list(rows[:: len(rows) // _URLS_LOOKED_AT + 1])
        if urls.weights:
            sample.append(max(rows, key=urls.weights.__getitem__))
            sample.sort(key=urls.weights.__getitem__, reverse=True)
        words = {row: set(_WORD.findall(urls[row].path)) for row in sample}
        chosen, seen = list[Address](), set[str]()
        while words and len(chosen) < _EXAMPLES:
            row = min(words, key=lambda row: len(words[row] & seen) / (len(words[row]) or 1))
            chosen.append(urls[row])
            seen |= words.pop(row)
        return chosen

    @cached_property
    def accidents(self) -> dict[str, str]:
        """The paths that the rule blocks by ending inside a word, each with the word's rest."""
        if self.rule is None:
            return {}
        rulebook = self.matrix.robots.choice(self.bot).rulebook
        return caught_by_accident(self.rule, rulebook, self._paths())

    def fixes(self) -> list[Fix]:
        """Edits that free the `accidents`, and leave the rule's other URLs blocked."""
        if self.rule is None or not self.accidents:
            return []
        robots, bot, paths, fixes = self.matrix.robots, self.bot, self._paths(), []
        for title, rewrites in freeing_edits(robots, self.rule, self.accidents, paths):
            edited = checked(robots.rewritten(rewrites), robots)
            rulebook = edited.choice(bot).rulebook
            if all(rulebook.allows(path) == (path in self.accidents) for path in paths):
                fixes.append(Fix(title, robots, edited, is_to_open=True))
        return fixes

    def _paths(self) -> list[str]:
        return [self.matrix.addresses[row].path for row in self.rows]


class Triage(list[Decided], Displayable):
    """The blocking rules, the one with most at stake first, and then what allows URLs."""

    def __init__(self, matrix: Matrix, bot: Bot, in_sitemap: Sequence[bool]) -> None:
        self.matrix, self.bot, self.has_sitemap = matrix, bot, bool(in_sitemap)
        winners, allowed = matrix.column(self.bot)
        rows_by_rule: dict[int, list[int]] = defaultdict(list)
        for row in tracked(matrix.own_rows, "Counting by rule"):
            rows_by_rule[id(winners[row])].append(row)
        entries = [
            Decided(
                rule=winners[rows[0]],
                allowed=bool(allowed[rows[0]]),
                rows=rows,
                clicks=matrix.addresses.clicks(rows),
                in_sitemap=sum(map(in_sitemap.__getitem__, rows)) if in_sitemap else 0,
                matrix=matrix,
                bot=bot,
            )
            for rows in rows_by_rule.values()
        ]
        entries.sort(
            key=lambda each: (each.allowed, -each.clicks, -each.in_sitemap, -len(each.rows))
        )
        super().__init__(entries)

    @property
    def blocking(self) -> list[Decided]:
        return [each for each in self if not each.allowed]

    @property
    def unused_lines(self) -> list[int]:
        """The lines of the bot's rules that decide none of the URLs."""
        rules = self.matrix.robots.choice(self.bot).rulebook.in_file_order()
        return sorted(
            {rule.line for rule in rules} - {each.rule.line for each in self if each.rule}
        )

    @property
    def summary(self) -> str:
        """How many of which URLs are blocked, and the rule with most at stake."""
        urls, own = self.matrix.addresses, self.matrix.own_rows
        if not own:
            return f"None of your {count(len(urls), 'URL')} was judged. {left_out(self.matrix)}"
        origins = [origin for origin in urls.origins if origin in self.matrix.robots.site]
        place = series(origins or urls.origins, 3)
        judged = f"your {count(len(own), 'URL')}" + (f" on {place}" if place else "")
        sentences = [f"{self.bot} may crawl all of {judged}."]
        if self.blocking:
            blocked = sum(len(each.rows) for each in self.blocking)
            sentence = f"{self.bot} may not crawl {blocked:,} of {judged}"
            if clicks := urls.clicks(own):
                lost = sum(each.clicks for each in self.blocking)
                sentence += f", with {share_of(lost, clicks, 'click')}"
            sentences = [f"{sentence}."]
            first = self.blocking[0]
            if first.rule:
                sentences.append(f"Most is at stake in {cite(first.rule)}: {self._stake(first)}.")
        return " ".join(filter(None, [*sentences, unreal_name(self.bot), left_out(self.matrix)]))

    def _stake(self, each: Decided) -> str:
        parts = [count(len(each.rows), "URL")]
        if each.clicks:
            parts.append(count(each.clicks, "click"))
        if each.in_sitemap:
            parts.append(f"{each.in_sitemap:,} in a sitemap")
        return ", ".join(parts)

    def records(self) -> list[dict[str, object]]:
        """A dict for each rule, as data frames take them. Line 0 means that no rule matched."""
        records: list[dict[str, object]] = [
            {
                "line": each.rule.line if each.rule else 0,
                "rule": str(each.rule or ""),
                "verdict": "allowed" if each.allowed else "blocked",
                "urls": len(each.rows),
                "clicks": float(each.clicks),
                "in_sitemap": each.in_sitemap,
                "examples": [address.text for address in each.examples],
            }
            for each in self
        ]
        return data_without_logins(records)

    def _as_text(self) -> str:
        lines = [self.summary, *self.matrix.robots.conditions]
        for each in self:
            examples = series(quote(address.path) for address in each.examples)
            verdict = "Allowed" if each.allowed else "Blocked"
            lines.append(f"{verdict}, {each.name}: {self._stake(each)}; such as {examples}.")
        return "\n".join(lines)


def triage(
    robots: Robots,
    urls: Iterable[object],
    sitemap_urls: Iterable[object] = (),
    bot: str | Bot = "Googlebot",
    *,
    weights: Weights = None,
) -> Triage:
    """The URLs, and any others that the sitemaps have, by the rule that decides each for a bot."""
    listed, mapped = (
        Urls.of(urls, weights, robots.origin),
        Urls.of(sitemap_urls, home=robots.origin),
    )
    if not (listed or mapped):
        raise RobotsError("Give some URLs, such as those that Search Console says are blocked.")
    if mapped:
        further = _without(mapped, listed)
        clicks = listed.weights and [*listed.weights, *[0] * len(further)]
        listed = Urls(listed.addresses + further, clicks) if further else listed
    return triage_of(robots.matrix([bot], listed), mapped, bot)


def triage_of(matrix: Matrix, sitemap_urls: Urls, bot: str | Bot) -> Triage:
    """For a matrix that has the sitemaps' URLs among its own."""
    site = {None, *(matrix.robots.site or sitemap_urls.origins)}
    mapped = {url.path for url in sitemap_urls if url.origin in site}
    paths = map(attrgetter("path"), matrix.addresses) if mapped else ()
    return Triage(matrix, matrix.robots.bot(bot), list(map(mapped.__contains__, paths)))


def _without(urls: Urls, known: Urls) -> list[Address]:
    """The URLs that the other list lacks, each once. A path is the same as a URL that has it."""
    if len({*urls.origins, *known.origins}) <= 1:
        paths = set(map(attrgetter("path"), known))
        return list({url.path: url for url in urls if url.path not in paths}.values())
    places = set(map(attrgetter("origin", "path"), known))
    lacking = (url for url in urls if places.isdisjoint([(url.origin, url.path), (None, url.path)]))
    return list({(url.origin, url.path): url for url in lacking}.values())
