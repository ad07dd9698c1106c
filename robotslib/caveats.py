"""Where readers of a robots.txt differ.

Our verdict is Google's. Each check here judges the case again as another reader would, and speaks
only when that reader reaches the other verdict.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from robotslib.groups import GroupIndex
from robotslib.parser import Kind, Line, group_lines
from robotslib.rulebook import Rulebook

if TYPE_CHECKING:
    from robotslib.explanation import Explanation

_UNRESERVED_ESCAPE = re.compile(r"%(2[DE]|3[0-9]|[46][1-9A-F]|[57][0-9A]|5F|7E)")


def caveats(why: Explanation) -> Iterator[str]:
    """A sentence for each reader that disagrees."""
    other = "blocked" if why.allowed else "allowed"
    for reach, sentence in _OTHER_READINGS:
        if reach(why) not in (None, why.allowed):
            yield sentence.format(other=other)
    if why.choice.name != why.bot.name:
        for hint in why.bot.hints:
            hinted = why.robots.group_index.choose(*hint.names)
            if hinted.name and hinted.rulebook.allows(why.path) != why.allowed:
                yield f"{hint.statement} If it does so here, this URL is {other}."


def _regrouped(why: Explanation, lines: Iterable[Line]) -> bool | None:
    if not why.robots.status.is_file:
        return None
    return GroupIndex(group_lines(lines)).choose(*why.bot.ladder).rulebook.allows(why.path)


def _respelt(why: Explanation, in_pattern: Callable[[str], str], path: str) -> bool | None:
    rulebook = why.choice.rulebook
    if path == why.path and not any("%" in rule.pattern for rule in rulebook.rules):
        return None
    rules = (rule._replace(pattern=in_pattern(rule.pattern)) for rule in rulebook.rules)
    return Rulebook(rules, default=rulebook.default).allows(path)


def _the_file_itself(why: Explanation) -> bool | None:
    return True if why.path == "/robots.txt" else None


def _unreserved_decoded(why: Explanation) -> bool | None:
    def decode(text: str) -> str:
        return _UNRESERVED_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)

    return _respelt(why, decode, decode(why.path))


def _escapes_as_typed(why: Explanation) -> bool | None:
    path = why.path
    for escape in set(re.findall(r"%[0-9a-fA-F]{2}", why.address.text)):
        path = path.replace(escape.upper(), escape)
    return why.choice.rulebook.allows(path)


def _literal_star_and_dollar(why: Explanation) -> bool | None:
    path = why.path.replace("*", "%2A").replace("$", "%24")
    if path == why.path:
        return None
    return _respelt(why, lambda pattern: re.sub(r"\$(?=.)", "%24", pattern), path)


def _strict_keys(why: Explanation) -> bool | None:
    lines = why.robots.lines
    proper = [line for line in lines if not line.is_misspelt]
    return _regrouped(why, proper) if len(proper) < len(lines) else None


def _no_implied_rule(why: Explanation) -> bool | None:
    if why.winner is None or not why.winner.implied:
        return None
    return Rulebook(rule for rule in why.matches if not rule.implied).allows(why.path)


def _crawl_delay_ends_the_run(why: Explanation) -> bool | None:
    lines = why.robots.lines
    delays = {line.number for line in lines if line.key.lower() == b"crawl-delay"}
    spans = [range(group.first_line, group.agents[-1].number) for group in why.choice.groups]
    if not any(number in delays for span in spans for number in span):
        return None
    ended = (
        Line(n, b"", Kind.DISALLOW) if n in delays else line for n, line in enumerate(lines, 1)
    )
    return _regrouped(why, ended)


def _amazon_on_server_errors(why: Explanation) -> bool | None:
    failing = (why.robots.status.code or 0) >= 500
    return True if failing and why.bot.operator == "Amazon" else None


_OTHER_READINGS: tuple[tuple[Callable[[Explanation], bool | None], str], ...] = (
    (
        _the_file_itself,
        "The standard (RFC 9309) always allows “/robots.txt” itself, and every crawler fetches it.",
    ),
    (
        _unreserved_decoded,
        "Google tells an escape such as “%7E” from the plain “~”. The standard (RFC 9309) treats "
        "them as the same, so for a crawler that follows it this URL is {other}.",
    ),
    (
        _escapes_as_typed,
        "This URL has escapes in lower case, which mean the same as in upper case (RFC 3986). A "
        "tool that hands it to Google's parser unchanged would call it {other}.",
    ),
    (
        _literal_star_and_dollar,
        "To Google “%2A” and “%24” in a rule are just those characters. The standard (RFC 9309) "
        "reads them as a literal “*” and “$”, and by that reading this URL is {other}.",
    ),
    (
        _strict_keys,
        "Google accepts a misspelt key or a missing colon. The standard (RFC 9309) does not, so "
        "for a stricter crawler this URL is {other}.",
    ),
    (
        _no_implied_rule,
        "That an Allow of “index.html” opens its directory too is Google's own addition, not in "
        "the standard (RFC 9309). For other crawlers this URL may be {other}.",
    ),
    (
        _crawl_delay_ends_the_run,
        "Google joins User-agent lines across a Crawl-delay line. Protego, and reportedly Bing, "
        "start a new group there, and for them this URL is {other}.",
    ),
    (
        _amazon_on_server_errors,
        "Amazon says it treats a server error as no file, so for its bots this URL is {other}.",
    ),
)
