"""Where readers of a robots.txt differ.

Each check here judges the case again as another reader would, and speaks only when that reader
reaches the other verdict.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from robotslib.readings import GOOGLE, Reading
from robotslib.rulebook import Rulebook

if TYPE_CHECKING:
    from robotslib.explanation import Explanation

_UNRESERVED_ESCAPE = re.compile(r"%(2[DE]|3[0-9]|[46][1-9A-F]|[57][0-9A]|5F|7E)")

# For each field of a `Reading`, what an operator does that departs from Google there.
DEPARTURES = {
    "reads_start_of_oversized_file": "ignores the whole of a file that is over 500 KiB",
    "reads_any_2xx": "reads the file only when it comes with status 200",
    "stays_away_on_429": "treats status 429 as no robots.txt",
    "stays_away_on_5xx": "treats a server error as no robots.txt",
    "stays_away_on_no_answer": "treats a server that does not answer as having no robots.txt",
    "accepts_misspelt_keys": "skips a line that is misspelt or lacks its colon",
    "accepts_text_after_name": "skips a User-agent line that has more than the name",
    "other_lines_part_names": "starts a new group after a Crawl-delay, Sitemap or unknown line",
    "empty_disallow_allows": "reads an empty “Disallow:” as “Allow: /”",
    "counts_wildcards": "does not count “*” or a final “$” in a rule's length",
    "index_page_allows_folder": "does not allow a folder just because its index page is allowed",
}


def caveats(why: Explanation) -> Iterator[str]:
    """A sentence for each reader that disagrees."""
    other = "blocked" if why.allowed else "allowed"
    if sentence := on_its_reading(why):
        yield sentence
    for reach, sentence in _OTHER_READERS:
        if reach(why) not in (None, why.allowed):
            yield sentence.format(other=other)
    if why.choice.name != why.bot.name:
        for hint in why.bot.hints:
            hinted = why.robots.index(why.bot.reading).choose(*hint.names)
            if hinted.name and hinted.rulebook.allows(why.path) != why.allowed:
                yield f"{hint.statement} If that applies here, this URL is {other}."


def on_its_reading(why: Explanation) -> str:
    """What Google would do, if the bot's own way of reading the file turns the verdict."""
    if _as_read(why, GOOGLE) == why.allowed:
        return ""
    return (
        f"{why.bot.reading.name} {departure(why)}. "
        f"By Google's rules, this URL would be {'blocked' if why.allowed else 'allowed'}."
    )


def _as_read(why: Explanation, reading: Reading) -> bool:
    return why.robots.choice(why.bot.read_as(reading)).rulebook.allows(why.path)


def departure(why: Explanation) -> str:
    """Take the bot's departures from Google back one by one, and name the one that turns it."""
    reading = why.bot.reading
    for field, departure in DEPARTURES.items():
        reading = replace(reading, **{field: getattr(GOOGLE, field)})
        if _as_read(why, reading) != why.allowed:
            return departure
    raise AssertionError("A field of Reading has no entry among the departures.")


def _respelt(why: Explanation, respell: Callable[[str], str], mark: str, path: str) -> bool | None:
    """The verdict on another spelling of the path, and of the patterns that have this mark."""
    rulebook = why.choice.rulebook
    marked = (rule for rule in rulebook.in_file_order() if mark in rule.pattern)
    respelt = {
        rule: rule._replace(pattern=pattern)
        for rule in marked
        if (pattern := respell(rule.pattern)) != rule.pattern
    }
    if not respelt:
        return rulebook.allows(path)
    unchanged = (rule for rule in rulebook.matches(path) if rule not in respelt)
    return Rulebook(unchanged, respelt.values(), default=rulebook.default).allows(path)


def _the_file_itself(why: Explanation) -> bool | None:
    return True if why.path == "/robots.txt" else None


def _unreserved_decoded(why: Explanation) -> bool | None:
    def decode(text: str) -> str:
        return _UNRESERVED_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)

    return _respelt(why, decode, "%", decode(why.path))


def _escapes_as_typed(why: Explanation) -> bool | None:
    path = why.path
    for escape in set(re.findall(r"%[0-9a-fA-F]{2}", why.address.text)):
        path = path.replace(escape.upper(), escape)
    return why.choice.rulebook.allows(path)


def _literal_star_and_dollar(why: Explanation) -> bool | None:
    path = why.path.replace("*", "%2A").replace("$", "%24")
    if path == why.path:
        return None
    return _respelt(why, lambda pattern: re.sub(r"\$(?=.)", "%24", pattern), "$", path)


def _strict_keys(why: Explanation) -> bool | None:
    if not any(line.is_misspelt for line in why.robots.lines):
        return None
    return _as_read(why, replace(why.bot.reading, accepts_misspelt_keys=False))


def _no_implied_rule(why: Explanation) -> bool | None:
    if not (why.winner and why.winner.implied and why.bot.reading.index_page_allows_folder):
        return None
    return Rulebook(rule for rule in why.matches if not rule.implied).allows(why.path)


_OTHER_READERS: tuple[tuple[Callable[[Explanation], bool | None], str], ...] = (
    (
        _the_file_itself,
        "In practice every bot fetches “/robots.txt” itself: the robots.txt standard "
        "(RFC 9309) always allows that.",
    ),
    (
        _unreserved_decoded,
        "To Google, a code such as “%7E” is not the character that it stands for, “~”. The "
        "robots.txt standard (RFC 9309) treats them as the same. For a bot that follows the "
        "standard, this URL is {other}.",
    ),
    (
        _escapes_as_typed,
        "This URL has “%” codes in lower case, which mean the same as in upper case. A testing "
        "tool that does not convert them first would call this URL {other}.",
    ),
    (
        _literal_star_and_dollar,
        "To Google, “%2A” and “%24” in a rule are just those three characters. The robots.txt "
        "standard (RFC 9309) reads them as a plain “*” and “$”. For a bot that follows the "
        "standard, this URL is {other}.",
    ),
    (
        _strict_keys,
        "Google forgives a misspelt line or a missing colon. Stricter bots skip such a line, "
        "and for them this URL is {other}.",
    ),
    (
        _no_implied_rule,
        "Only Google is known to allow a folder because its “index.html” is allowed. For other "
        "bots this URL may be {other}.",
    ),
)
