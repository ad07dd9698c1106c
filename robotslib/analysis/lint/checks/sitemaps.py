"""Checks on sitemaps: the lines that name them, and whether they and their URLs may be crawled."""

import re
from collections.abc import Iterator
from contextlib import suppress

from robotslib.analysis.bot_sets import MAIN_BOTS, SEARCH_BOTS, is_shut_out
from robotslib.analysis.lint.context import Context, adding, deleting, lines_of, on_bad_lines
from robotslib.analysis.lint.findings import ERROR, INFO, WARNING, Aim, Finding, Severity
from robotslib.bots import Bot
from robotslib.common.wording import count, quote
from robotslib.edit.lines import with_value
from robotslib.errors import RobotsError
from robotslib.explain.steps import cite, decider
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


def _named(context: Context) -> dict[Line, Address | None]:
    return {line: _address(line) for line in context.plain_lines if line.kind is Kind.SITEMAP}


def bad_sitemap(context: Context) -> Iterator[Finding]:
    robots, named = context.robots, _named(context)
    yield from on_bad_lines(
        robots,
        "bad-sitemap",
        WARNING,
        {line: _on_this_site(robots, line, line.value) for line in named if not named[line]},
        lambda line: (
            f"{quote(line.raw.strip())} gives bots no sitemap",
            "The line needs one full URL, such as “https://example.com/sitemap.xml”.",
        ),
        "Write the full URL",
    )
    elsewhere = {line: url for line, url in named.items() if url and url.origin not in robots.site}
    for severity in (WARNING, INFO):
        yield from on_bad_lines(
            robots,
            "bad-sitemap",
            severity,
            {
                line: _on_this_site(robots, line, url.path.encode())
                for line, url in elsewhere.items()
                if _severity_of_host(robots, str(url.origin)) is severity
            },
            lambda line: (
                f"bots won't find the sitemap on line {line.number}",
                f"{quote(elsewhere[line].origin or '')} is a placeholder or a local address.",
            ),
            "Give the live site's URL",
        )


def _severity_of_host(robots: Robots, origin: str) -> Severity | None:
    if _LOCAL.search(origin) or _PLACEHOLDER.search(origin):
        return WARNING
    if not _FOR_EXAMPLES.search(origin) or any(map(_FOR_EXAMPLES.search, robots.origins)):
        return None
    # A pasted file may be an example itself.
    return WARNING if robots.origins else INFO


def _on_this_site(robots: Robots, line: Line, path: bytes) -> list[bytes] | None:
    origin = robots.origin
    if origin and not _LOCAL.search(origin) and re.fullmatch(rb"/[^/]\S*", path):
        return with_value(line, origin.encode() + path)
    return None


def blocks_sitemap(context: Context) -> Iterator[Finding]:
    robots = context.robots
    named = [url for url in _named(context).values() if url]
    paths = [url.path for url in named if robots.covers(url)] if named else [_USUAL_PLACE]
    blocked: dict[Rule, list[str]] = {}
    bots: list[Bot] = []
    for rulebook, bot in context.main_rulebooks.items():
        for path in paths:
            winner = rulebook.winner(path)
            if winner and not winner.allow and (named or _aims_at_sitemaps(winner)):
                blocked.setdefault(winner, []).append(path)
                bots.append(bot)
    if not blocked:
        return
    rule, (path, *_) = next(iter(blocked.items()))
    lines = lines_of(rule.line for rule in blocked)
    harm = f"{bots[0]} is blocked from {'the' if named else 'a'} sitemap at {quote(path)}"
    cause = f"The cause is {cite(rule)}."
    if not named:
        action = "If your sitemap is there, unblock it."
        yield Finding(
            "blocks-sitemap",
            INFO,
            lines,
            harm=harm,
            cause=cause,
            action=action,
            candidates=[],
            example=path,
            bot=bots[0],
        )
        return
    allows = {rule.line: map(_allow_of, paths) for rule, paths in blocked.items()}
    candidates = [adding(robots, "Allow the sitemap", Aim.OPEN, allows)]
    if all(set(paths) == {rule.pattern.rstrip("$*")} for rule, paths in blocked.items()):
        candidates = [deleting(robots, lines, Aim.OPEN)]
    # With no site to go by, sitemaps on several hosts can't all be under this file.
    is_sure = robots.origins or len({url.origin for url in named}) == 1
    yield Finding(
        "blocks-sitemap",
        WARNING if is_sure else INFO,
        lines,
        harm=harm,
        cause=cause,
        action="Unblock the sitemap, and any further sitemaps that it lists.",
        candidates=candidates,
        example=path,
        bot=bots[0],
    )


def _aims_at_sitemaps(rule: Rule) -> bool:
    return ".xml" in rule.pattern or "sitemap" in rule.pattern


def _allow_of(path: str) -> str:
    return f"Allow: {path}$"


def blocked_in_sitemap(context: Context) -> Iterator[Finding]:
    if not context.sitemap_urls:
        return
    matrix = context.robots.matrix(SEARCH_BOTS, context.sitemap_urls)
    affected = [
        bot
        for bot in SEARCH_BOTS
        if not is_shut_out(context.robots, bot) and False in matrix.column(bot).allowed
    ]
    if not affected:
        return
    main = [bot for bot in affected if bot in MAIN_BOTS]
    bot = (main or affected)[0]
    winners, allowed = matrix.column(bot)
    rows = [row for row, verdict in enumerate(allowed) if verdict is False]
    example = matrix.addresses[rows[0]].text
    yield Finding(
        "blocked-in-sitemap",
        ERROR if main else WARNING,
        lines_of(rule.line for row in rows if (rule := winners[row])),
        harm=f"{bot} is blocked from {count(len(rows), 'URL')} in your sitemap, such as "
        f"{quote(example)}",
        cause=f"The cause is {decider(winners[rows[0]], matrix.robots, bot)}.",
        action="Unblock the URLs that should rank, and remove the others from the sitemap.",
        example=example,
        bot=bot,
    )
