"""Checks on what stands before the colon."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from robotslib.analysis.lint.checks.faults import Aim, Fault, Subject, fold, lines_of
from robotslib.analysis.lint.findings import Severity
from robotslib.bots import find_bot
from robotslib.common.wording import quote
from robotslib.directives import clean_params, crawl_delay_for, crawl_delays
from robotslib.parser import Kind, Line
from robotslib.robots import Robots

_PROPER = {kind.value.lower(): kind for kind in Kind if kind.value}
# The last bytes are a full-width colon.
_NO_COLON = re.compile(rb"(?i)(\s*(?:user-agent|disallow|allow|sitemap))(?:[\s=;]|\xef\xbc\x9a)+")
_WISHFUL = (b"noindex", b"nofollow", b"noarchive")
_WORKING = (b"crawl-delay", b"clean-param")
_IGNORING_DELAY = [find_bot(name) for name in ("Googlebot", "Applebot", "Amazonbot", "YandexBot")]
_EXTENSIONS = {
    b"host": "Yandex, which read “Host”, reportedly dropped it in 2018.",
    b"content-signal": "“Content-Signal” is Cloudflare's way to state a preference.",
    b"content-usage": "“Content-Usage” states a preference, after an IETF draft.",
    b"license": "“License” points to licence terms.",
    b"request-rate": "Google ignores “Request-rate”.",
    b"visit-time": "Google ignores “Visit-time”.",
}


def misspelt_key(subject: Subject) -> Iterator[Fault]:
    robots = subject.robots
    lines = subject.plain_lines
    garbled = {line: _repaired(line) for line in lines if _is_garbled(line)}
    lenient = [line for line in lines if line.is_misspelt and line not in garbled]
    # `DisallowAITraining` is no slip of the hand, and respelling it would not be what was meant.
    invented = [line for line in lenient if len(line.key) > len(line.kind.value) + 2]
    yield from fold(
        robots,
        "misspelt-key",
        Severity.WARNING,
        {line: _respelt(line, line.kind) for line in set(lenient).difference(invented)},
        lambda line: (
            f"Google reads {quote(line.raw.strip())} as "
            f"{quote(_respelt(line, line.kind)[0].strip())}, but stricter crawlers skip the line."
        ),
        "Spell the keys properly",
        Aim.AS_WRITTEN,
    )
    yield from fold(
        robots,
        "misspelt-key",
        Severity.ERROR,
        {line: [b"# " + line.raw] for line in invented},
        lambda line: (
            f"Google looks only at how a key starts, so it reads {quote(line.key)} as a plain "
            f"“{line.kind.value}”."
        ),
        "Turn these lines into comments",
        Aim.AS_GUESSED,
    )
    yield from fold(
        robots,
        "misspelt-key",
        Severity.ERROR,
        garbled,
        lambda line: (
            f"Crawlers can't follow {quote(line.raw.strip())}. A line needs a key that they know, "
            "a colon and one value, as in “Disallow: /cart/”."
        ),
        "Write these lines properly",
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


def ignored_directive(subject: Subject) -> Iterator[Fault]:
    robots = subject.robots
    unread = [
        line for line in subject.plain_lines if line.kind is Kind.OTHER and not _is_garbled(line)
    ]
    yield from fold(
        robots,
        "ignored-directive",
        Severity.WARNING,
        {line: None for line in unread if line.key.lower() in _WISHFUL},
        lambda line: (
            f"Google ignores {quote(line.key)} in a robots.txt. Put it in the page's robots meta "
            "tag or “X-Robots-Tag” header, and leave the page crawlable so that it is seen."
        ),
    )
    notes = _notes(robots, [line for line in unread if line.key.lower() not in _WISHFUL])
    if notes:
        message = " ".join([*dict.fromkeys(notes.values()), "Such lines block nothing."])
        yield Fault("ignored-directive", Severity.INFO, lines_of(notes), message)


def _notes(robots: Robots, lines: list[Line]) -> dict[int, str]:
    """A remark on each line, but for a Crawl-delay or a Clean-param that does its job."""
    notes = {
        line.number: _EXTENSIONS[line.key.lower()]
        for line in lines
        if line.key.lower() in _EXTENSIONS
    }
    unknown = [line for line in lines if line.key.lower() not in (*_EXTENSIONS, *_WORKING)]
    for line in unknown:
        notes[line.number] = f"{quote(unknown[0].raw.strip())} is no known directive."
    for bot in _IGNORING_DELAY:
        name, delay = robots.choice(bot).name, crawl_delay_for(robots, bot)
        if delay and name != "*" and len(delay.agents) == 1:
            notes[delay.line.number] = "Google, Apple, Amazon and Yandex ignore “Crawl-delay”."
    for delay in crawl_delays(robots):
        if delay.seconds is None:
            notes[delay.line.number] = "“Crawl-delay” takes a number of seconds, and nothing else."
    for clean in clean_params(robots):
        if clean.problem:
            notes[clean.line.number] = f"Yandex can't use {quote(clean.line.text)}. {clean.problem}"
    return notes


@lru_cache(maxsize=256)
def _meant(key: bytes) -> Kind | None:
    close = get_close_matches(key[:20].lower().decode(errors="replace"), _PROPER, 1, 0.8)
    return _PROPER[close[0]] if close else None


def _respelt(line: Line, kind: Kind) -> list[bytes]:
    proper = kind.value.encode() + (b"" if line.has_colon else b":")
    return [line.raw.replace(line.key, proper, 1)]
