"""What a check is given, and short ways to write its findings and their edits."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from robotslib.analysis.bot_sets import MAIN_BOTS, every_bot, is_shut_out, named_bots, readers
from robotslib.analysis.lint.damaged_lines import leftover_in, without_invisibles
from robotslib.analysis.lint.findings import Aim, Candidate, Finding, Severity
from robotslib.analysis.lint.own_urls import OwnUrls
from robotslib.analysis.shapes import Budget, blocks_every_path
from robotslib.bots import Bot
from robotslib.common.grouping import grouped
from robotslib.common.wording import count
from robotslib.edit.lines import Rewrites
from robotslib.edit.rules import delete_keeping_groups
from robotslib.parser import Line, read_line, read_rules
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook
from robotslib.urls import Address


@dataclass(frozen=True, eq=False)
class Context:
    """The file to check, the user's URLs on its site, and those that its sitemaps list."""

    robots: Robots
    urls: OwnUrls
    sitemap_urls: Sequence[Address]
    budget: Budget

    @cached_property
    def plain_lines(self) -> list[Line]:
        """The lines that say something, but for those damaged by a format, a cut or a template."""
        if self.robots.misformat:
            return []
        cut = self.robots.cut_line
        return [
            line
            for line in self.robots.lines
            if (line.key or line.raw.partition(b"#")[0].strip()) and line.number != cut
            if not without_invisibles(line) and not leftover_in(line)
        ]

    @cached_property
    def _sitemap_paths(self) -> frozenset[str]:
        return frozenset(address.path for address in self.sitemap_urls)

    def is_wanted(self, path: str) -> bool:
        """Whether the page has clicks, or is in a sitemap."""
        return path in self._sitemap_paths or self.urls.clicks([path]) > 0

    @cached_property
    def named(self) -> list[Bot]:
        return named_bots(self.robots)

    @cached_property
    def bots(self) -> list[Bot]:
        """One bot for each name that some bot follows, in each reading: the best-known one."""
        robots = self.robots
        alike = grouped(every_bot(robots), lambda bot: (bot.reading, robots.choice(bot).name))
        return [bots[0] for bots in alike.values()]

    @cached_property
    def main_rulebooks(self) -> dict[Rulebook, Bot]:
        """The rules of Googlebot and Bingbot, unless they are shut out, which is told by itself."""
        return readers((b for b in MAIN_BOTS if not is_shut_out(self.robots, b)), self.robots)


def lines_of(numbers: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(set(numbers)))


def rewriting(robots: Robots, title: str, aim: Aim, rewrites: Rewrites) -> Candidate:
    return Candidate(title, aim, partial(robots.rewritten, rewrites))


def deleting(robots: Robots, lines: tuple[int, ...], aim: Aim) -> Candidate:
    title = f"Delete {count(len(lines), 'line')}"
    return Candidate(title, aim, partial(delete_keeping_groups, robots, lines))


def adding(robots: Robots, title: str, aim: Aim, below: Mapping[int, Iterable[str]]) -> Candidate:
    """An edit that puts new rules below some lines."""
    rewrites = {
        number: [robots.lines[number - 1].raw, *map(str.encode, dict.fromkeys(rules))]
        for number, rules in below.items()
    }
    return rewriting(robots, title, aim, rewrites)


def on_bad_lines(
    robots: Robots,
    code: str,
    severity: Severity,
    repairs: Mapping[Line, Sequence[bytes] | None],
    tell: Callable[[Line], tuple[str, str]],
    action: str,
    aim: Aim = Aim.AS_GUESSED,
    also: Rewrites | None = None,
) -> Iterator[Finding]:
    """Findings on lines with one fault. `tell` gives the harm and the cause of the first.

    `repairs` has what to write for each line, or None. Lines with no repair get a finding apart,
    and so do those whose repair closes a whole site, which the trial may well refuse.
    """

    def kind(line: Line) -> str:
        repair = repairs[line]
        if repair is None:
            return "unclear"
        rules = read_rules(x for raw in repair if (x := read_line(0, raw)).is_rule)
        return "risky" if any(map(blocks_every_path, rules)) else "clear"

    for how, lines in grouped(sorted(repairs), kind).items():
        rewrites = {line.number: repairs[line] or [] for line in lines} | dict(also or {})
        candidates = [] if how == "unclear" else [rewriting(robots, action, aim, rewrites)]
        numbers = lines_of(line.number for line in lines)
        yield Finding(code, severity, numbers, *tell(lines[0]), f"{action}.", candidates)
