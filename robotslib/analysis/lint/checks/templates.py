"""The check on what a template or a script left behind."""

from collections.abc import Iterable, Iterator

from robotslib.analysis.lint.checks.faults import Aim, Fault, Subject, fold
from robotslib.analysis.lint.checks.spoilt import LINE_BREAK, leftover_in
from robotslib.analysis.lint.findings import Severity
from robotslib.common.wording import quote
from robotslib.parser import Kind, Line


def template_leftover(subject: Subject) -> Iterator[Fault]:
    robots = subject.robots
    if robots.misformat:
        return
    leftovers = {line: found for line in robots.lines if (found := leftover_in(line))}
    breaks = {line: _split(line) for line in leftovers if LINE_BREAK.match(leftovers[line])}
    severity = _severity(breaks)
    yield from fold(
        robots,
        "template-leftover",
        severity,
        breaks,
        lambda line: (
            f"{quote(line.raw.strip())} has {quote(leftovers[line])} in place of a real line "
            "break. Crawlers take it as part of the line, which then does not do what it says."
        ),
        "Put in real line breaks",
        Aim.AS_WRITTEN,
    )
    placeholders = dict.fromkeys(line for line in leftovers if line not in breaks)
    yield from fold(
        robots,
        "template-leftover",
        _severity(placeholders),
        placeholders,
        lambda line: (
            f"{quote(line.raw.strip())} has {quote(leftovers[line])}, which looks left over from "
            "a template. Crawlers take it letter for letter. Mend whatever writes this file."
        ),
    )


def _split(line: Line) -> list[bytes]:
    return [part.strip() for part in LINE_BREAK.split(line.raw) if part.strip()] or [b""]


def _severity(lines: Iterable[Line]) -> Severity:
    """A spoilt User-agent line takes its whole group with it."""
    voids_group = any(line.kind is Kind.USER_AGENT for line in lines)
    return Severity.ERROR if voids_group else Severity.WARNING
