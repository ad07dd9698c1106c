"""A list of URLs by the rules that decide them, with the clicks of each."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from robotslib.address_list import Urls, Weights
from robotslib.analysis.accidents import caught_by_accident, ends_in_a_letter, freeing_edits
from robotslib.analysis.diff.impacts import left_out
from robotslib.analysis.fix import Fix
from robotslib.bots import Bot
from robotslib.bots.mistaken_names import unreal_name
from robotslib.common.display import Displayable
from robotslib.common.progress import tracked
from robotslib.common.wording import capitalised, count, quote, series, share_of
from robotslib.edit.check import checked
from robotslib.edit.lines import Rewrites
from robotslib.edit.rules import deletions
from robotslib.errors import RobotsError
from robotslib.explain.steps import VERDICT_VALUES, decider
from robotslib.matrix import Matrix
from robotslib.parser import Rule
from robotslib.robots import Robots, require_files
from robotslib.urls import Address, data_without_logins

_EXAMPLES = 3
_URLS_LOOKED_AT = 40
_MOST_ALLOWS = 200
_WORD = re.compile(r"[A-Za-z]+")


@dataclass(frozen=True, eq=False)
class RuleTotal:
    """The URLs that one rule decides; with no rule, those that none matches."""

    rule: Rule | None
    allowed: bool
    rows: Sequence[int] = field(repr=False)
    """The URLs' positions in the list."""
    sitemap_rows: Sequence[int] = field(repr=False)
    clicks: float
    file: Robots = field(repr=False)
    """The file that has the rule. It is another host's for URLs on that host."""
    matrix: Matrix = field(repr=False)
    bot: Bot = field(repr=False)

    @property
    def urls(self) -> list[str]:
        return [self.matrix.addresses[row].text for row in self.rows]

    @property
    def in_sitemap(self) -> int:
        return len(self.sitemap_rows)

    @property
    def other_host(self) -> str:
        return "" if self.file is self.matrix.robots else self.file.origin or ""

    @property
    def name(self) -> str:
        place = f", in the file of {self.other_host}" if self.other_host else ""
        return decider(self.rule, self.file, self.bot) + place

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
        """The paths that the rule blocks only as a prefix, each with the rest of its word."""
        if self.rule is None or not ends_in_a_letter(self.rule):
            return {}
        urls = self.matrix.addresses
        clicked = (row for row in self.rows if urls.weights and urls.weights[row])
        wanted = set(self._paths([*self.sitemap_rows, *clicked]))
        rulebook = self.file.choice(self.bot).rulebook
        return caught_by_accident(self.rule, rulebook, self._paths(self.rows), wanted.__contains__)

    @property
    def accident_rows(self) -> list[int]:
        """Their positions in the list, the one with most clicks first."""
        urls = self.matrix.addresses
        rows = (row for row in self.rows if urls[row].path in self.accidents)
        return sorted(rows, key=lambda row: -urls.clicks([row])) if self.accidents else []

    @property
    def is_suspect(self) -> bool:
        """Whether the rule probably blocks some URL by accident."""
        return bool(self.rule and not self.allowed and (self.accidents or self.in_sitemap))

    def fixes(self) -> list[Fix]:
        """Edits that unblock the `accidents`, and then edits that unblock the sitemaps' URLs."""
        if self.rule is None or self.other_host or not self.is_suspect:
            return []
        paths, in_sitemap = self._paths(self.rows), self._paths(self.sitemap_rows)
        fixes: list[Fix] = []
        if self.accidents:
            edits = freeing_edits(self.file, self.rule, self.accidents, paths)
            fixes += self._confirmed(edits, self.rule, self.accidents)
        if not fixes or any(path not in self.accidents for path in in_sitemap):
            wanted = in_sitemap or list(self.accidents)
            fixes += self._confirmed(self._edits_for(self.rule, wanted), self.rule, wanted)
        return fixes

    def _edits_for(self, rule: Rule, paths: Sequence[str]) -> Iterator[tuple[str, Rewrites]]:
        """An Allow for each of the paths, or else deleting every rule that blocks one."""
        allows = [f"Allow: {path}$" for path in dict.fromkeys(paths)]
        if len(allows) <= _MOST_ALLOWS:
            lines = [self.file.lines[rule.line - 1].raw, *map(str.encode, allows)]
            yield f"Add {series(map(quote, allows), 3)}", {rule.line: lines}
        rulebook = self.file.choice(self.bot).rulebook
        blocking = {each for path in paths for each in rulebook.matches(path) if not each.allow}
        title = f"Delete {series((quote(str(each)) for each in sorted(blocking)), 3)}"
        yield title, deletions(self.file, [each.line for each in blocking])

    def _confirmed(
        self, edits: Iterable[tuple[str, Rewrites]], rule: Rule, paths: Collection[str]
    ) -> Iterator[Fix]:
        for title, rewrites in edits:
            with suppress(RobotsError):  # This edit would break something.
                edited = checked(self.file.rewritten(rewrites), self.file)
                if all(map(edited.choice(self.bot).rulebook.allows, paths)):
                    yield Fix(title, self.file, edited, is_to_open=True, lines=[rule.line])

    def _paths(self, rows: Iterable[int]) -> list[str]:
        return [self.matrix.addresses[row].path for row in rows]


class Triage(list[RuleTotal], Displayable):
    """The blocking rules, the one with most clicks first, and then what allows URLs."""

    def __init__(self, matrix: Matrix, bot: str | Bot, sitemap_urls: Urls) -> None:
        """The matrix has the sitemaps' URLs among its own."""
        self.matrix, self.bot = matrix, matrix.robots.bot(bot)
        in_sitemap = set(matrix.rows_of(sitemap_urls))
        self.has_sitemap = bool(in_sitemap)
        winners, allowed = matrix.column(self.bot)
        rows_by_rule: dict[tuple[int, int], list[int]] = defaultdict(list)
        for row in tracked(matrix.judged_rows, "Counting by rule"):
            rows_by_rule[id(matrix.judges[row]), id(winners[row])].append(row)
        entries = [
            RuleTotal(
                rule=winners[rows[0]],
                allowed=bool(allowed[rows[0]]),
                rows=rows,
                sitemap_rows=list(filter(in_sitemap.__contains__, rows)),
                clicks=matrix.addresses.clicks(rows),
                file=matrix.judges[rows[0]] or matrix.robots,
                matrix=matrix,
                bot=self.bot,
            )
            for rows in rows_by_rule.values()
        ]
        entries.sort(
            key=lambda each: (each.allowed, -each.clicks, -each.in_sitemap, -len(each.rows))
        )
        super().__init__(entries)

    @property
    def blocking(self) -> list[RuleTotal]:
        """The entries whose URLs are blocked, the one with most clicks first."""
        return [each for each in self if not each.allowed]

    @property
    def unused_lines(self) -> list[int]:
        """The lines of the bot's rules that decide none of the URLs."""
        rules = self.matrix.robots.choice(self.bot).rulebook.in_file_order()
        used = {each.rule.line for each in self if each.rule and not each.other_host}
        return sorted({rule.line for rule in rules} - used)

    @property
    def total(self) -> str:
        """A sentence on how many of which URLs are blocked."""
        matrix, rows = self.matrix, self.matrix.judged_rows
        if not rows:
            return f"None of your {count(len(matrix.addresses), 'URL')} could be tested."
        unjudged = matrix.uncovered_origins
        place = series((each for each in matrix.addresses.origins if each not in unjudged), 3)
        judged = f"your {count(len(rows), 'URL')}" + (f" on {place}" if place else "")
        if not self.blocking:
            return f"{self.bot} can crawl {'all of ' if rows[1:] else ''}{judged}."
        blocked = sum(len(each.rows) for each in self.blocking)
        sentence = f"{self.bot} is blocked from {blocked:,} of {judged}"
        if matrix.judged_clicks:
            lost = sum(each.clicks for each in self.blocking)
            sentence += f", with {share_of(lost, matrix.judged_clicks, 'click')}"
        return f"{sentence}."

    @property
    def summary(self) -> str:
        """The `total`, the rule that blocks most, and what was not tested."""
        sentences = [self.total]
        if self.blocking[1:] and (first := self.blocking[0]).rule:
            most = "clicks" if first.clicks else "sitemap URLs" if first.in_sitemap else "URLs"
            sentences.append(
                f"{capitalised(first.name)}, blocks the most {most}: {_figures(first)}."
            )
        elif self.blocking:
            sentences.append(f"The cause is {self.blocking[0].name}.")
        return " ".join(filter(None, [*sentences, unreal_name(self.bot), left_out(self.matrix)]))

    def records(self) -> list[dict[str, object]]:
        """A dict for each rule, as data frames take them. Line 0 means that no rule matched."""
        records: list[dict[str, object]] = [
            {
                "line": each.rule.line if each.rule else 0,
                "rule": str(each.rule or ""),
                "verdict": VERDICT_VALUES[each.allowed],
                "urls": len(each.rows),
                "clicks": float(each.clicks),
                "in_sitemap": each.in_sitemap,
                "examples": [address.text for address in each.examples],
                "other_host": each.other_host,
            }
            for each in self
        ]
        return data_without_logins(records)

    def _as_text(self) -> str:
        lines = [self.summary, *self.matrix.robots.conditions]
        for each in self:
            examples = series(quote(address.path) for address in each.examples)
            verdict = capitalised(VERDICT_VALUES[each.allowed])
            lines.append(f"{verdict}, {each.name}: {_figures(each)}; such as {examples}.")
        return "\n".join(lines)


def _figures(each: RuleTotal) -> str:
    parts = [count(len(each.rows), "URL")]
    if each.clicks:
        parts.append(count(each.clicks, "click"))
    if each.in_sitemap:
        parts.append(f"{each.in_sitemap:,} in a sitemap")
    return ", ".join(parts)


def triage(
    robots: Robots,
    urls: Iterable[object],
    sitemap_urls: Iterable[object] = (),
    bot: str | Bot = "Googlebot",
    *,
    weights: Weights = None,
) -> Triage:
    """Sort a list of URLs by the rule that decides each one.

    Args:
        robots: The file.
        urls: The site's URLs, such as those that Search Console says are blocked.
        sitemap_urls: The URLs in the site's sitemaps. Those that `urls` lacks count too.
        bot: The bot whose verdicts count.
        weights: The clicks of each of the `urls`. A list from `read_urls` brings its own.

    Raises:
        RobotsError: If there is no URL, or a bot's name stands in the place of URLs.
    """
    require_files(robots)
    mapped = robots.read_list(sitemap_urls)
    matrix = robots.matrix([bot], urls, weights=weights, sitemap_urls=mapped)
    if not matrix.addresses:
        raise RobotsError("Give some URLs, such as those that Search Console says are blocked.")
    return Triage(matrix, bot, mapped)
