"""Checks on what particular crawlers make of the file: Bing of a delay, Yandex of the rules."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from robotslib.analysis.bot_sets import BINGBOT, is_shut_out
from robotslib.analysis.diff.flips import search
from robotslib.analysis.examples import example_of
from robotslib.analysis.lint.context import Context, lines_of
from robotslib.analysis.lint.findings import INFO, WARNING, Finding, Severity
from robotslib.analysis.shapes import EVERY_PATH
from robotslib.bots import Bot
from robotslib.common.wording import count, quote
from robotslib.directives import crawl_delay_for
from robotslib.explain.caveats import departure
from robotslib.explain.steps import VERDICT_VALUES
from robotslib.readings import GOOGLE, YANDEX
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook

_STARVING = 60
"""Seconds of delay that hold back any site."""
_LONGEST_THAT_BING_NAMES = 20


def slow_crawl_delay(context: Context) -> Iterator[Finding]:
    delay = crawl_delay_for(context.robots, BINGBOT)
    if not delay or not delay.seconds or is_shut_out(context.robots, BINGBOT):
        return
    pages, listed = delay.pages_a_day or 0, max(len(context.urls), len(context.sitemap_urls))
    if delay.seconds <= _LONGEST_THAT_BING_NAMES and listed <= 7 * pages:
        return
    harm = f"Bing can fetch {delay.pace}"
    if listed > pages > 0:
        harm += f", and needs {count(-(-listed // pages), 'day')} for your {count(listed, 'URL')}"
    yield Finding(
        "slow-crawl-delay",
        WARNING if listed > pages or delay.seconds >= _STARVING else INFO,
        (delay.line.number,),
        harm=harm,
        cause=f"The cause is {quote(delay.line.text)}, which Google ignores.",
        action="Lower the delay, or delete the line. Bing's own range is 1 to "
        f"{_LONGEST_THAT_BING_NAMES} seconds.",
    )


def crawlers_disagree(context: Context) -> Iterator[Finding]:
    """Where Yandex reaches another verdict than Google would. Bing's case is `accidental_group`."""
    robots = context.robots
    if robots.cut_line or not robots.status.is_file:
        return  # What each crawler makes of those is told with them.
    is_named = any(bot.reading is YANDEX for bot in context.named)
    for bot in (bot for bot in context.bots if bot.reading is YANDEX):
        own, googles = robots.choice(bot).rulebook, robots.choice(bot.read_as(GOOGLE)).rulebook
        differs = partial(_differ, own, googles)
        if differs(EVERY_PATH):
            yield _disagreement(robots, bot, example_of([EVERY_PATH], differs), "the site", WARNING)
            return
        flips = list(search(googles, own, context.budget)) if is_named or context.urls else []
        patterns = [rule.pattern for flip in flips for rule in (flip.before, flip.after) if rule]
        matching = context.urls.matching(patterns)
        if path := next(filter(differs, chain(*map(matching.__getitem__, patterns))), None):
            severity = WARNING if is_named else INFO
            yield _disagreement(robots, bot, path, f"your URL {quote(path)}", severity)
            return
        if flips and is_named:
            path = flips[0].example
            yield _disagreement(robots, bot, path, f"a URL such as {quote(path)}", INFO)
            return


def _differ(own: Rulebook, googles: Rulebook, path: str) -> bool:
    return own.allows(path) != googles.allows(path)


def _disagreement(
    robots: Robots, bot: Bot, path: str | None, place: str, severity: Severity
) -> Finding:
    own, googles = (robots.explain(each, path or "/") for each in (bot, bot.read_as(GOOGLE)))
    return Finding(
        "crawlers-disagree",
        severity,
        lines_of(rule.line for rule in (own.winner, googles.winner) if rule),
        harm=f"{place} is {VERDICT_VALUES[own.allowed]} for Yandex, but "
        f"{VERDICT_VALUES[googles.allowed]} by Google's rules",
        cause=f"Yandex {departure(own)}.",
        action="If Yandex matters to you, rewrite these rules so that they don't compete.",
        example=path,
        bot=bot,
    )
