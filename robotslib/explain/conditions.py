"""The conditions under which a file's verdicts are true.

Whatever takes a verdict to a reader prints this one list: the steps, the copied answer, the CSV,
the report and the commands. A plain file, fetched or given for no site, has none.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from robotslib.common.wording import quote, series
from robotslib.explain.topics import Remark, Topic
from robotslib.provenance import SourceKind

if TYPE_CHECKING:
    from robotslib.robots import Robots

NOT_READ = "The site's robots.txt has not been read."


def conditions_of(robots: Robots) -> Iterator[Remark]:
    if not robots.was_read:
        yield Remark(None, NOT_READ)
        return
    for sentence in _on_the_answer(robots):
        yield Remark(Topic.STATUS, sentence)
    if robots.status.is_file:
        for sentence in _on_the_text(robots):
            yield Remark(Topic.STATUS, sentence)
        if robots.misformat:
            yield Remark(None, robots.misformat.message)
    hosts = series(robots.stands_in_for)
    if hosts and robots.origins:
        yield Remark(None, f"URLs on {hosts} are judged as if this file were there.")
    elif hosts:
        yield Remark(None, f"We assume that this file is the robots.txt of {hosts}.")


def _on_the_answer(robots: Robots) -> Iterator[str]:
    status, source = robots.status, robots.source
    if status.simulated and status.code != 200:
        yield f"This is a simulation: suppose that robots.txt gives {status.described}."
        return
    if status.cause:
        yield status.cause
    elif not status.is_conclusive:
        yield f"We got {status}. If that came from a firewall, bots may get another answer."
    if source.with_login:
        yield "This file was fetched with a login. A bot without that login gets another answer."
    if source.kind is SourceKind.BOOKMARKLET:
        yield (
            "The bookmarklet read this file in a browser, with any login that the browser had. "
            "A bot without that login may get another answer."
        )
    if source.is_shared:
        yield "This copy came in a link, and the site may serve another file."


def _on_the_text(robots: Robots) -> Iterator[str]:
    if robots.source.kind is SourceKind.BLANK:
        yield "This is a new draft, and not the live file."
    elif robots.edited:
        yield "This is an edited copy, and not the live file."
    elif robots.origin and robots.source.kind in (SourceKind.FILE, SourceKind.PASTED):
        yield f"This file was not fetched, and {robots.origin} may serve another."
    if robots.cut_line:
        yield describe_cut(robots)


def describe_cut(robots: Robots) -> str:
    """Where crawlers stop reading a file that is too long; nothing for any other."""
    if robots.cut_line is None:
        return ""
    last, place = robots.lines[-1], f"before line {robots.cut_line}"
    if last.number == robots.cut_line:
        place = f"inside line {last.number}, which they see as {quote(last.raw)}"
    return f"Bots stop after 500 KiB, {place}. The rest of the file is ignored."
