"""What a file says besides its rules: sitemaps, delays, stated wishes, and a CDN's block."""

from collections.abc import Iterator
from typing import NamedTuple

from robotslib import directives
from robotslib.analysis.bot_sets import is_shut_out, who
from robotslib.bots import CATALOGUE
from robotslib.common.grouping import grouped
from robotslib.common.wording import count, quote
from robotslib.parser import Kind
from robotslib.robots import Robots


class Note(NamedTuple):
    """Some lines that decide no verdict, and what they mean."""

    lines: tuple[int, ...]
    words: str


def other_lines(robots: Robots) -> Iterator[Note]:
    if not robots.status.is_file:
        return
    if robots.cut_line is not None:
        yield Note((robots.cut_line,), "Bots stop after 500 KiB, and so does this overview")
    for block in robots.managed_blocks:
        yield Note(tuple(block), "A block is marked as Cloudflare's")

    sitemaps = tuple(
        line.number for line in robots.lines if line.kind is Kind.SITEMAP and line.value
    )
    number = count(len(robots.sitemaps), "sitemap") if sitemaps else "no sitemap"
    yield Note(sitemaps, f"The file names {number}")

    honouring = (
        bot for bot in CATALOGUE if bot.honours_crawl_delay and not is_shut_out(robots, bot)
    )
    slowed = grouped(honouring, lambda bot: directives.crawl_delay_for(robots, bot))
    for delay, bots in slowed.items():
        if delay and delay.seconds:
            names = who(bots, most=len(bots))
            words = f"{quote(delay.line.text)} asks {names} to fetch {delay.pace}"
            yield Note((delay.line.number,), words)

    for (key, wishes), alike in grouped(
        directives.preferences(robots), lambda p: (p.key, p.summary)
    ).items():
        lines = tuple(preference.line.number for preference in alike)
        yield Note(lines, f"{key} says {wishes}. That is a preference, and blocks no bot")

    if cleaning := [
        each.line.number for each in directives.clean_params(robots) if not each.problem
    ]:
        yield Note(tuple(cleaning), "Clean-param tells Yandex which parameters don't change a page")
