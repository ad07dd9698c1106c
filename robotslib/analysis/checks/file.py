"""Checks on the bytes: size, encoding, and characters that can't be seen."""

import re
from collections.abc import Iterator

from robotslib.analysis.findings import Finding, Severity, Subject, check, fold
from robotslib.analysis.fixes import Fix
from robotslib.parser import LINE_LIMIT, SIZE_LIMIT, Line, read_line
from robotslib.robots import Robots
from robotslib.steps import describe_cut
from robotslib.wording import file_size, quote

# U+DCA0 stands for the lone byte A0, which is a no-break space in Windows-1252.
_ODD_SPACE = re.compile("[\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\udca0]")
# The two joiners, U+200C and U+200D, are left out: Persian and Indic words need them.
_ZERO_WIDTH = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)


@check
def over_size_limit(subject: Subject) -> Iterator[Finding]:
    robots = subject.robots
    if robots.cut_line:
        loses_rules = re.search(rb"(?i)allow[ \t]*:", robots.content[SIZE_LIMIT:])
        yield Finding(
            "over-size-limit",
            Severity.ERROR if loses_rules else Severity.WARNING,
            (robots.cut_line,),
            f"The file has {file_size(len(robots.content))}. {describe_cut(robots)} "
            "Replace lists of URLs by shorter patterns.",
        )
    yield from fold(
        robots,
        "over-size-limit",
        Severity.WARNING,
        {line: None for line in robots.lines if line.key and len(line.raw) > LINE_LIMIT},
        lambda line: f"Crawlers read only the first {LINE_LIMIT:,} bytes of line {line.number}.",
    )


@check
def not_plain_utf8(subject: Subject) -> Iterator[Finding]:
    robots = subject.robots
    if misformat := robots.misformat:
        code = "html-body" if misformat.name == "html" else "not-utf8"
        fix = _from_utf16(robots) if misformat.name == "utf-16" else None
        yield Finding(code, Severity.ERROR, (1,), misformat.message, fix)
        return
    whole = (line for line in robots.lines if line.number != robots.cut_line)
    spoilt = [line for line in whole if not _is_utf8(without_invisibles(line) or line.raw)]
    harmful = [line for line in spoilt if line.kind.value and not _is_utf8(line.value)]
    effect = "It won't match the URLs that it seems to" if harmful else "Here that does no harm"
    yield from fold(
        robots,
        "not-utf8",
        Severity.WARNING if harmful else Severity.INFO,
        dict.fromkeys(harmful or spoilt),
        lambda line: f"{quote(line.raw)} is not saved as UTF-8. {effect}. Save the file as UTF-8.",
    )


def _is_utf8(raw: bytes) -> bool:
    return raw.decode(errors="ignore").encode() == raw


def _from_utf16(robots: Robots) -> Fix | None:
    text = robots.content.decode("utf-16", errors="replace")
    converted = robots.with_content(text.encode()) if len(text.encode()) < SIZE_LIMIT else robots
    return Fix("Convert the file to UTF-8", robots, converted) if converted.groups else None


@check
def invisible_character(subject: Subject) -> Iterator[Finding]:
    robots = subject.robots
    if robots.misformat:
        return
    faults = {line: [clean] for line in robots.lines if (clean := without_invisibles(line))}
    meant = [read_line(0, clean) for (clean,) in faults.values()]
    yield from fold(
        robots,
        "invisible-character",
        Severity.WARNING if all(line.is_rule for line in meant) else Severity.ERROR,
        faults,
        lambda line: (
            f"{quote(line.raw)} has a character that editors don't show. Crawlers take it as part "
            "of the line, which then no longer means what it looks like."
        ),
        "Remove the invisible characters",
    )


def without_invisibles(line: Line) -> bytes | None:
    """The line as it looks, when it looks like a directive and crawlers read it as another."""
    code, sign, comment = line.raw.partition(b"#")
    text = code.decode(errors="surrogateescape")
    if text.isprintable():
        return None
    clean = _ZERO_WIDTH.sub("", _ODD_SPACE.sub(" ", text)).encode(errors="surrogateescape")
    meant = read_line(line.number, clean)
    misread = (meant.key, meant.value) != (line.key, line.value)
    return clean + sign + comment if meant.kind.value and misread else None
