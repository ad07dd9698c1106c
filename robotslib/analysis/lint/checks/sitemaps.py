"""Checks on sitemaps: the lines that name them, and whether they and their URLs may be crawled."""

import re
from collections.abc import Iterator
from contextlib import suppress

from robotslib.analysis.lint.checks.faults import (
    MAIN_BOTS,
    Aim,
    Fault,
    Subject,
    adding,
    deleting,
    fold,
    lines_of,
)
from robotslib.analysis.lint.checks.reach import SEARCH_BOTS
from robotslib.analysis.lint.findings import Severity
from robotslib.bots import Bot
from robotslib.common.wording import count, quote, series
from robotslib.edit.fix import with_value
from robotslib.errors import RobotsError
from robotslib.parser import Kind, Line, Rule
from robotslib.robots import Robots
from robotslib.urls import Address, read_address

_LOCAL = re.compile(
    r"//(localhost|0\.0\.0\.0|(127|10)(\.\d+){3}|(192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}"
    r"|\[::1\]|[^.]+|.+\.(local|localhost|internal|lan|ddev\.site|lndo\.site))(:\d+)?$"
)
_PLACEHOLDER = re.compile(r"//(www\.)?((your|my)[-_]?(domain|site|website|url)|domain)\.[a-z]+$")
_FOR_EXAMPLES = re.compile(r"[/.]example\.(com|org|net)(:\d+)?$")
_USUAL_PLACE = "/sitemap.xml"


def _address(line: Line) -> Address | None:
    """The sitemap that a Sitemap line names, if it gives one full URL."""
    if re.fullmatch(rb"(?i)https?://\S+", line.value):
        with suppress(RobotsError):
            return read_address(line.value.decode(errors="replace"))
    return None


def _named(subject: Subject) -> dict[Line, Address | None]:
    return {line: _address(line) for line in subject.plain_lines if line.kind is Kind.SITEMAP}


def bad_sitemap(subject: Subject) -> Iterator[Fault]:
    robots, named = subject.robots, _named(subject)
    yield from fold(
        robots,
        "bad-sitemap",
        Severity.WARNING,
        {line: _on_this_site(robots, line, line.value) for line in named if not named[line]},
        lambda line: (
            f"{quote(line.raw.strip())} gives crawlers no sitemap. It needs one full URL, such as "
            "“https://example.com/sitemap.xml”."
        ),
        "Write the full URL",
    )
    elsewhere = {
        line: url for line, url in named.items() if url and url.origin not in robots.origins
    }
    for severity in (Severity.WARNING, Severity.INFO):
        yield from fold(
            robots,
            "bad-sitemap",
            severity,
            {
                line: _on_this_site(robots, line, url.path.encode())
                for line, url in elsewhere.items()
                if _severity_of_host(robots, str(url.origin)) is severity
            },
            lambda line: (
                f"{quote(elsewhere[line].origin or '')} on line {line.number} is a placeholder or "
                "a local address, where crawlers won't find your sitemap. Give the live site's URL."
            ),
            f"Point it at {robots.origin}",
        )


def _severity_of_host(robots: Robots, origin: str) -> Severity | None:
    if _LOCAL.search(origin) or _PLACEHOLDER.search(origin):
        return Severity.WARNING
    if not _FOR_EXAMPLES.search(origin) or any(map(_FOR_EXAMPLES.search, robots.origins)):
        return None
    # A pasted file may be an example itself.
    return Severity.WARNING if robots.origins else Severity.INFO


def _on_this_site(robots: Robots, line: Line, path: bytes) -> list[bytes] | None:
    origin = robots.origin
    if origin and not _LOCAL.search(origin) and re.fullmatch(rb"/[^/]\S*", path):
        return with_value(line, origin.encode() + path)
    return None


def blocks_sitemap(subject: Subject) -> Iterator[Fault]:
    robots = subject.robots
    named = [url for url in _named(subject).values() if url]
    paths = [url.path for url in named if robots.covers(url.origin)] if named else [_USUAL_PLACE]
    blocked: dict[Rule, list[str]] = {}
    readers: list[Bot] = []
    for rulebook, bot in subject.main_rulebooks.items():
        for path in paths:
            winner = rulebook.winner(path)
            if winner and not winner.allow and (named or _aims_at_sitemaps(winner)):
                blocked.setdefault(winner, []).append(path)
                readers.append(bot)
    if not blocked:
        return
    rule, (path, *_) = next(iter(blocked.items()))
    lines = lines_of(rule.line for rule in blocked)
    others = len({path for paths in blocked.values() for path in paths}) - 1
    gist = f"{series(map(str, dict.fromkeys(readers)))} may not read the sitemap {quote(path)}"
    if not named:
        message = (
            f"{quote(str(rule))} keeps {readers[0]} from {quote(path)}. If your sitemap is there, "
            "it is not read."
        )
        yield Fault("blocks-sitemap", Severity.INFO, lines, message, [], path, readers[0], gist)
        return
    allows = {rule.line: map(_allow_of, paths) for rule, paths in blocked.items()}
    proposals = [adding(robots, "Allow the sitemap", Aim.OPEN, allows)]
    if all(set(paths) == {rule.pattern.rstrip("$*")} for rule, paths in blocked.items()):
        proposals = [deleting(robots, lines, Aim.OPEN)]
    # With no site to go by, sitemaps on several hosts can't all be under this file.
    is_sure = robots.origins or len({url.origin for url in named}) == 1
    yield Fault(
        "blocks-sitemap",
        Severity.WARNING if is_sure else Severity.INFO,
        lines,
        f"The file names the sitemap {quote(path)}, but {quote(str(rule))} keeps {readers[0]} from "
        "it, so it is not read." + (f" Likewise {count(others, 'other')}." if others else ""),
        proposals,
        path,
        readers[0],
        gist,
    )


def _aims_at_sitemaps(rule: Rule) -> bool:
    return ".xml" in rule.pattern or "sitemap" in rule.pattern


def _allow_of(path: str) -> str:
    return f"Allow: {path}$"


def blocked_in_sitemap(subject: Subject) -> Iterator[Fault]:
    if not subject.sitemap_urls:
        return
    matrix = subject.robots.matrix(SEARCH_BOTS, subject.sitemap_urls)
    affected = [
        bot
        for bot in SEARCH_BOTS
        if not subject.is_shut_out(bot) and False in matrix.column(bot).allowed
    ]
    if not affected:
        return
    main = [bot for bot in affected if bot in MAIN_BOTS]
    bot = (main or affected)[0]
    winners, allowed = matrix.column(bot)
    rows = [row for row, verdict in enumerate(allowed) if verdict is False]
    example = matrix.addresses[rows[0]].text
    alike = [other for other in affected if matrix.column(other).allowed == allowed]
    whom = "all search engines" if alike == SEARCH_BOTS else series(map(str, alike))
    others = series(str(other) for other in affected if other not in alike)
    yield Fault(
        "blocked-in-sitemap",
        Severity.ERROR if main else Severity.WARNING,
        lines_of(rule.line for row in rows if (rule := winners[row])),
        f"In your sitemap, but blocked for {whom}: {count(len(rows), 'URL')}, such as "
        f"{quote(example)}. A sitemap asks for a crawl that this file forbids."
        + (f" Some are blocked for {others} too." if others else ""),
        example=example,
        bot=bot,
        gist=f"{whom} may not crawl {count(len(rows), 'URL')} of your sitemap",
    )
