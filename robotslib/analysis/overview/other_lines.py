"""What a file says besides its rules: sitemaps, delays, stated wishes, and a CDN's block."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from robotslib import directives
from robotslib.analysis.phrases import quoted
from robotslib.bots import CATALOGUE, Bot, DelayUse
from robotslib.common.wording import count, quote, series, shorten, visible
from robotslib.parser import Kind, Line
from robotslib.robots import Robots

_TOLD_ELSEWHERE = {b"crawl-delay", b"content-signal", b"content-usage", b"clean-param"}


class Note(NamedTuple):
    """Some lines that decide no verdict, and what they mean."""

    lines: tuple[int, ...]
    words: str


def other_lines(robots: Robots) -> list[Note]:
    if not robots.status.is_file:
        return []
    readers = (_cut, _managed_blocks, _sitemaps, _delays, _wishes, _clean_params, _unknown_keys)
    return [note for reader in readers for note in reader(robots)]


def _cut(robots: Robots) -> Iterator[Note]:
    if robots.cut_line is not None:
        yield Note(
            (robots.cut_line,),
            "The file is longer than the 500 KiB that crawlers read. What follows that point does "
            "nothing, and is not part of this overview. Yandex ignores all of so large a file",
        )


def _managed_blocks(robots: Robots) -> Iterator[Note]:
    for block in robots.managed_blocks:
        yield Note(
            tuple(block),
            "Cloudflare adds a block of its own to the site's file. It is changed in Cloudflare's "
            "dashboard, and an edit inside it would be lost",
        )


def _sitemaps(robots: Robots) -> Iterator[Note]:
    lines = tuple(line.number for line in robots.lines if line.kind is Kind.SITEMAP and line.value)
    if not lines:
        yield Note((), "The file names no sitemap")
        return
    names = quoted(robots.sitemaps)
    yield Note(lines, f"{count(len(robots.sitemaps), 'sitemap')}: {names}")


def _delays(robots: Robots) -> Iterator[Note]:
    by_seconds = defaultdict(list)
    for delay, bots in directives.delayed_bots(robots).items():
        by_seconds[delay.seconds].append((delay, bots))
    for seconds, delays in by_seconds.items():
        lines = tuple(delay.line.number for delay, _ in delays)
        first = delays[0][0]
        if not seconds:
            yield Note(lines, f"{quote(first.line.text)} sets no limit")
            continue
        asked = _whom(delay.agents for delay, _ in delays)
        pause = f"{seconds:g} second{'' if seconds == 1 else 's'}"
        slowed = [bot for _, bots in delays for bot in bots]
        yield Note(
            lines,
            f"Crawl-delay asks {asked} to wait {pause} between pages: {first.pace}. "
            f"{_who_honours(slowed)}",
        )


def _who_honours(bots: list[Bot]) -> str:
    if not bots:
        return "No crawler that it applies to is known to honour it"
    names = (
        f"{bot} (reportedly)" if bot.crawl_delay is DelayUse.REPORTEDLY_HONOURS else bot.name
        for bot in sorted(bots, key=CATALOGUE.index)
    )
    return f"It slows {series(names, 5)}; Google ignores it"


def _wishes(robots: Robots) -> Iterator[Note]:
    alike = defaultdict(list)
    for preference in directives.preferences(robots):
        alike[preference.key, preference.summary].append(preference)
    for (key, summary), preferences in alike.items():
        whom = _whom(preference.agents for preference in preferences)
        yield Note(
            tuple(preference.line.number for preference in preferences),
            f"{key} tells {whom}: {summary}. That is a stated wish, and blocks nobody",
        )


def _whom(runs: Iterable[tuple[Line, ...]]) -> str:
    distinct = {run[0].number: run for run in runs if run}.values()
    values = dict.fromkeys(agent.value for run in distinct for agent in run)
    names = [
        "bots in general" if value == b"*" else shorten(visible(value), 40)
        for value in sorted(values, key=lambda value: value != b"*")
    ]
    return series(names, 5) or "nobody"


def _clean_params(robots: Robots) -> Iterator[Note]:
    found = directives.clean_params(robots)
    by_path = defaultdict(list)
    for clean in found:
        if not clean.problem:
            by_path[clean.path].append(clean)
    for path, cleans in by_path.items():
        names = dict.fromkeys(name for clean in cleans for name in clean.parameters)
        place = f" under {quote(path)}" if path else ""
        yield Note(
            tuple(clean.line.number for clean in cleans),
            f"Clean-param tells Yandex alone that URLs{place} which differ only in "
            f"{quoted(list(names), 'or', room=90)} are one page",
        )
    if faulty := [clean.line.number for clean in found if clean.problem]:
        yield Note(tuple(faulty), "Clean-param is not written as Yandex expects it")


def _unknown_keys(robots: Robots) -> Iterator[Note]:
    lines = [
        line
        for line in robots.lines
        if line.kind is Kind.OTHER and line.key and line.key.lower() not in _TOLD_ELSEWHERE
    ]
    if lines:
        keys = series(map(quote, dict.fromkeys(line.key[:30] for line in lines)), 4, "or")
        yield Note(
            tuple(line.number for line in lines),
            f"Google ignores lines that start with {keys}",
        )
