"""Checks on the bytes: size, encoding, and characters that can't be seen."""

import re
from collections.abc import Iterator
from functools import partial

from robotslib.analysis.lint.checks.faults import Aim, Fault, Proposal, Subject, fold
from robotslib.analysis.lint.checks.spoilt import without_invisibles
from robotslib.analysis.lint.findings import Severity
from robotslib.common.wording import file_size, quote
from robotslib.explain.steps import describe_cut
from robotslib.parser import LINE_LIMIT, SIZE_LIMIT, read_line
from robotslib.robots import Robots


def over_size_limit(subject: Subject) -> Iterator[Fault]:
    robots = subject.robots
    if robots.cut_line:
        loses_rules = re.search(rb"(?i)allow[ \t]*:", robots.content[SIZE_LIMIT:])
        yield Fault(
            "over-size-limit",
            Severity.ERROR if loses_rules else Severity.WARNING,
            (robots.cut_line,),
            f"The file has {file_size(len(robots.content))}. {describe_cut(robots)} "
            "Yandex then ignores the whole file. Replace lists of URLs by shorter patterns.",
        )
    yield from fold(
        robots,
        "over-size-limit",
        Severity.WARNING,
        {line: None for line in robots.lines if line.key and len(line.raw) > LINE_LIMIT},
        lambda line: f"Crawlers read only the first {LINE_LIMIT:,} bytes of line {line.number}.",
    )


def not_plain_utf8(subject: Subject) -> Iterator[Fault]:
    robots = subject.robots
    if misformat := robots.misformat:
        code = "html-body" if misformat.name == "html" else "not-utf8"
        proposals = _from_utf16(robots) if misformat.name == "utf-16" else []
        yield Fault(code, Severity.ERROR, (1,), misformat.message, proposals)
        return
    whole = (
        line for line in robots.lines if not line.raw.isascii() and line.number != robots.cut_line
    )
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


def _from_utf16(robots: Robots) -> list[Proposal]:
    content = robots.content.decode("utf-16", errors="replace").encode()
    if len(content) > SIZE_LIMIT or not robots.with_content(content).groups:
        return []
    convert = partial(robots.with_content, content)
    return [Proposal("Convert the file to UTF-8", Aim.AS_WRITTEN, convert)]


def invisible_character(subject: Subject) -> Iterator[Fault]:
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
        Aim.AS_WRITTEN,
    )
