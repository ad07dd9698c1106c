"""Checks on what stands before the colon."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from robotslib.analysis.lint.context import Context, lines_of, on_bad_lines
from robotslib.analysis.lint.findings import ERROR, INFO, WARNING, Aim, Finding
from robotslib.bots import CATALOGUE, DelayUse
from robotslib.common.wording import quote
from robotslib.directives import CrawlDelay, clean_params, crawl_delays, is_crawl_delay
from robotslib.parser import Kind, Line

_PROPER = {kind.value.lower(): kind for kind in Kind if kind.value}
# The last bytes are a full-width colon.
_NO_COLON = re.compile(rb"(?i)(\s*(?:user-agent|disallow|allow|sitemap))(?:[\s=;]|\xef\xbc\x9a)+")
_WISHFUL = (b"noindex", b"nofollow", b"noarchive")
_MEANINGFUL = (b"crawl-delay", b"clean-param", b"content-signal", b"content-usage", b"license")
_IGNORING_DELAY = (
    "Yandex",
    *(bot.name for bot in CATALOGUE if bot.crawl_delay is DelayUse.IGNORES),
)


def misspelt_key(context: Context) -> Iterator[Finding]:
    robots = context.robots
    lines = context.plain_lines
    garbled = {line: _repaired(line) for line in lines if _is_garbled(line)}
    lenient = [line for line in lines if line.is_misspelt and line not in garbled]
    # `DisallowAITraining` is no slip of the hand, and respelling it would not be what was meant.
    invented = [line for line in lenient if len(line.key) > len(line.kind.value) + 2]
    yield from on_bad_lines(
        robots,
        "misspelt-key",
        WARNING,
        {line: _respelt(line, line.kind) for line in set(lenient).difference(invented)},
        lambda line: (
            f"stricter bots skip {quote(line.raw.strip())}",
            f"Google reads the line as {quote(_respelt(line, line.kind)[0].strip())}.",
        ),
        "Correct the spelling",
        Aim.AS_WRITTEN,
    )
    yield from on_bad_lines(
        robots,
        "misspelt-key",
        ERROR,
        {line: [b"# " + line.raw] for line in invented},
        lambda line: (
            f"Google reads {quote(line.key)} as a plain “{line.kind.value}”",
            "Google checks only how the word starts.",
        ),
        "Turn these lines into comments",
        Aim.AS_GUESSED,
    )
    yield from on_bad_lines(
        robots,
        "misspelt-key",
        ERROR,
        garbled,
        lambda line: (
            f"bots can't follow {quote(line.raw.strip())}",
            "A line needs a word that bots know, a colon and one value, as in “Disallow: /cart/”.",
        ),
        "Correct these lines",
        Aim.AS_WRITTEN,
    )


def _is_garbled(line: Line) -> bool:
    """Whether the line was meant as one of the four kinds, and is not read as meant."""
    if line.kind is not Kind.OTHER:
        return line.key.lower().endswith((b" http", b" https"))
    return bool(_meant(line.key) or _NO_COLON.match(line.raw) or re.match(rb"\s*/\w", line.raw))


def _repaired(line: Line) -> list[bytes] | None:
    if found := _NO_COLON.match(line.raw):
        return [found[1] + b": " + line.raw[found.end() :]]
    kind = _meant(line.key)
    return _respelt(line, kind) if kind else None


def ignored_directive(context: Context) -> Iterator[Finding]:
    robots = context.robots
    unread = [
        line for line in context.plain_lines if line.kind is Kind.OTHER and not _is_garbled(line)
    ]
    yield from on_bad_lines(
        robots,
        "ignored-directive",
        WARNING,
        {line: None for line in unread if line.key.lower() in _WISHFUL},
        lambda line: (
            f"{quote(line.raw.strip())} does not keep any page out of the index",
            f"Google ignores {quote(line.key)} in a robots.txt.",
        ),
        "Put it in the page's robots meta tag instead. The page must be allowed, so that Google "
        "sees the tag",
    )
    broken = {delay.line for delay in crawl_delays(robots) if delay.seconds is None}
    broken |= {clean.line for clean in clean_params(robots) if clean.problem}
    for agents, settings in robots.settings.runs:
        if len(agents) == 1 and any(agents[0].names(name) for name in _IGNORING_DELAY):
            broken.update(filter(is_crawl_delay, settings))
    problems = {clean.line: clean.problem for clean in clean_params(robots)}
    ignored = [x for x in unread if x in broken or x.key.lower() not in (*_WISHFUL, *_MEANINGFUL)]
    if ignored:
        first = ignored[0]
        harm = f"{quote(first.raw.strip())} on line {first.number} has no effect"
        cause = problems.get(first, "")
        if is_crawl_delay(first) and CrawlDelay(first).seconds is None:
            cause = "Crawl-delay takes a number of seconds."
        elif is_crawl_delay(first):
            cause = "The bot of this group ignores Crawl-delay."
        elif not cause:
            harm += " on Google"
        yield Finding(
            "ignored-directive", INFO, lines_of(x.number for x in ignored), harm=harm, cause=cause
        )


@lru_cache(maxsize=256)
def _meant(key: bytes) -> Kind | None:
    close = get_close_matches(key[:20].lower().decode(errors="replace"), _PROPER, 1, 0.8)
    return _PROPER[close[0]] if close else None


def _respelt(line: Line, kind: Kind) -> list[bytes]:
    proper = kind.value.encode() + (b"" if line.has_colon else b":")
    return [line.raw.replace(line.key, proper, 1)]
