"""Checks on what stands before the colon."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from robotslib.analysis.checks.file import without_invisibles
from robotslib.analysis.findings import Finding, Severity, Subject, check, fold, lines_of
from robotslib.parser import Kind, Line
from robotslib.robots import Robots
from robotslib.wording import quote

_PROPER = {kind.value.lower(): kind for kind in Kind if kind.value}
# The last bytes are a full-width colon.
_NO_COLON = re.compile(rb"(?i)(\s*(?:user-agent|disallow|allow|sitemap))(?:[\s=;]|\xef\xbc\x9a)+")
_WISHFUL = (b"noindex", b"nofollow", b"noarchive")
_EXTENSIONS = {
    b"crawl-delay": "Google, Apple, Amazon and Yandex ignore “Crawl-delay”; some others honour it.",
    b"clean-param": "Only Yandex reads “Clean-param”.",
    b"host": "Yandex, which read “Host”, reportedly dropped it in 2018.",
    b"content-signal": "“Content-Signal” is Cloudflare's way to state a preference.",
    b"content-usage": "“Content-Usage” states a preference, after an IETF draft.",
    b"license": "“License” points to licence terms.",
    b"request-rate": "Google ignores “Request-rate”.",
    b"visit-time": "Google ignores “Visit-time”.",
}


@check
def misspelt_key(subject: Subject) -> Iterator[Finding]:
    robots = subject.robots
    lines = _plain_lines(robots)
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
            f"Google reads {quote(line.raw.strip())} as “{line.kind.value}:”, but stricter "
            "crawlers skip the line."
        ),
        "Spell the keys properly",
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


@check
def ignored_directive(subject: Subject) -> Iterator[Finding]:
    robots = subject.robots
    unread = [line for line in _unread(robots) if not _is_garbled(line)]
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
    harmless = [line for line in unread if line.key.lower() not in _WISHFUL]
    if harmless:
        notes = [_EXTENSIONS.get(line.key.lower()) for line in harmless]
        if None in notes:
            notes.append(f"{quote(harmless[notes.index(None)].raw.strip())} is no known directive.")
        yield Finding(
            "ignored-directive",
            Severity.INFO,
            lines_of(line.number for line in harmless),
            " ".join([*filter(None, dict.fromkeys(notes)), "Such lines change no verdict."]),
        )


def _plain_lines(robots: Robots) -> list[Line]:
    """The lines whose trouble, if any, is not already told as one of format, size or encoding."""
    lines, cut = () if robots.misformat else robots.lines, robots.cut_line
    return [line for line in lines if line.number != cut and not without_invisibles(line)]


def _unread(robots: Robots) -> list[Line]:
    """The lines that are neither blank nor a comment, and that crawlers skip."""
    others = (line for line in _plain_lines(robots) if line.kind is Kind.OTHER)
    return [line for line in others if line.raw.partition(b"#")[0].strip()]


@lru_cache(maxsize=256)
def _meant(key: bytes) -> Kind | None:
    close = get_close_matches(key[:20].lower().decode(errors="replace"), _PROPER, 1, 0.8)
    return _PROPER[close[0]] if close else None


def _respelt(line: Line, kind: Kind) -> list[bytes]:
    proper = kind.value.encode() + (b"" if line.has_colon else b":")
    return [line.raw.replace(line.key, proper, 1)]
