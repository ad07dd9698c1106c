"""Checks on the bytes: size, encoding, unseen characters, and what a template left behind."""

import re
from collections.abc import Iterator
from functools import partial

from robotslib.analysis.lint.context import Context, on_bad_lines
from robotslib.analysis.lint.damaged_lines import LINE_BREAK, leftover_in, without_invisibles
from robotslib.analysis.lint.findings import ERROR, INFO, WARNING, Aim, Candidate, Finding
from robotslib.common.grouping import grouped
from robotslib.common.wording import file_size, quote
from robotslib.explain.conditions import describe_cut
from robotslib.parser import LINE_LIMIT, SIZE_LIMIT, Kind, Line, read_line
from robotslib.robots import Robots


def over_size_limit(context: Context) -> Iterator[Finding]:
    robots = context.robots
    if robots.cut_line:
        loses_rules = re.search(rb"(?i)allow[ \t]*:", robots.content[SIZE_LIMIT:])
        yield Finding(
            "over-size-limit",
            ERROR if loses_rules else WARNING,
            (robots.cut_line,),
            harm="Google does not read the end of the file, and Yandex reads none of it",
            cause=f"The file has {file_size(len(robots.content))}. {describe_cut(robots)}",
            action="Replace lists of URLs with shorter patterns.",
        )
    yield from on_bad_lines(
        robots,
        "over-size-limit",
        WARNING,
        {line: None for line in robots.lines if line.key and len(line.raw) > LINE_LIMIT},
        lambda line: (
            f"line {line.number} is cut short",
            f"Bots read only {LINE_LIMIT:,} bytes of a line.",
        ),
        "Shorten it",
    )


def not_plain_utf8(context: Context) -> Iterator[Finding]:
    robots = context.robots
    if misformat := robots.misformat:
        code = "html-body" if misformat.name == "html" else "not-utf8"
        candidates = _from_utf16(robots) if misformat.name == "utf-16" else []
        yield Finding(
            code,
            ERROR,
            (1,),
            harm="the file does not work as a robots.txt",
            cause=misformat.message,
            action="",
            candidates=candidates,
        )
        return
    whole = (x for x in robots.lines if not x.raw.isascii() and x.number != robots.cut_line)
    foreign = [line for line in whole if not _is_utf8(without_invisibles(line) or line.raw)]
    harmful = [line for line in foreign if line.kind.value and not _is_utf8(line.value)]
    effect = "does not match the URLs that it seems to" if harmful else "is in another encoding"
    yield from on_bad_lines(
        robots,
        "not-utf8",
        WARNING if harmful else INFO,
        dict.fromkeys(harmful or foreign),
        lambda line: (f"{quote(line.raw)} {effect}", "Bots read only UTF-8."),
        "Save the file as UTF-8",
    )


def _is_utf8(raw: bytes) -> bool:
    return raw.decode(errors="ignore").encode() == raw


def _from_utf16(robots: Robots) -> list[Candidate]:
    content = robots.content.decode("utf-16", errors="replace").encode()
    if len(content) > SIZE_LIMIT or not robots.with_content(content).groups:
        return []
    convert = partial(robots.with_content, content)
    return [Candidate("Convert the file to UTF-8", Aim.AS_WRITTEN, convert)]


def invisible_character(context: Context) -> Iterator[Finding]:
    robots = context.robots
    if robots.misformat:
        return
    repairs = {line: [clean] for line in robots.lines if (clean := without_invisibles(line))}
    yield from on_bad_lines(
        robots,
        "invisible-character",
        WARNING if all(read_line(0, clean).is_rule for (clean,) in repairs.values()) else ERROR,
        repairs,
        lambda line: (
            f"{quote(line.raw)} does not do what it seems to",
            "The line has an invisible character, which bots read as part of it.",
        ),
        "Remove the invisible characters",
        Aim.AS_WRITTEN,
    )


def template_leftover(context: Context) -> Iterator[Finding]:
    robots = context.robots
    if robots.misformat:
        return
    leftovers = {line: found for line in robots.lines if (found := leftover_in(line))}
    for is_break, lines in grouped(
        leftovers, lambda x: bool(LINE_BREAK.match(leftovers[x]))
    ).items():
        yield from on_bad_lines(
            robots,
            "template-leftover",
            # A damaged User-agent line takes its whole group with it.
            ERROR if any(line.kind is Kind.USER_AGENT for line in lines) else WARNING,
            {line: _split_at_breaks(line) if is_break else None for line in lines},
            lambda line: (
                f"{quote(line.raw.strip())} does not do what it says",
                f"{quote(leftovers[line])} is left over from a template, and bots read it as "
                "plain text.",
            ),
            "Put in real line breaks" if is_break else "Correct the program that writes this file",
            Aim.AS_WRITTEN,
        )


def _split_at_breaks(line: Line) -> list[bytes]:
    return [part.strip() for part in LINE_BREAK.split(line.raw) if part.strip()] or [b""]
