"""The sentences that open a report: what we found, and what we looked at to find it."""

from collections.abc import Iterator, Sequence

from robotslib.analysis.bot_sets import MAIN_BOTS, Standing, named_bots, standing_of, who
from robotslib.analysis.diff.changes import Diff
from robotslib.analysis.expectations.checking import Outcome
from robotslib.analysis.lint.findings import Findings
from robotslib.analysis.triage import Triage
from robotslib.bots import ANY_OTHER, DEFAULT_BOTS, Bot, find_bots
from robotslib.common.grouping import grouped
from robotslib.common.wording import count, series
from robotslib.robots import Robots

WELL_KNOWN = find_bots(
    ["Googlebot", "Bingbot", "ChatGPT-User", "GPTBot", "ClaudeBot", "PerplexityBot"]
)


def conclusion(
    robots: Robots,
    rules: Triage | None,
    findings: Findings,
    outcomes: Sequence[Outcome],
    changes: Diff | None,
) -> Iterator[str]:
    for words, bots in grouped(MAIN_BOTS, lambda bot: _access(robots, bot)).items():
        if words != _LET_IN or not robots.status.is_file:
            yield f"{series(bot.reading.name for bot in bots)} {words}."
    if not robots.status.is_file:
        yield f"That follows from {robots.status}, and not from any rule."
        return
    if rules is not None:
        yield rules.summary
    if changes:
        yield from [str(impact) for impact in changes.impacts if impact.for_search][:1]
    yield _what_was_found(findings, outcomes, rules)
    yield from _who_is_kept_out(robots)


_LET_IN = "may crawl the site"


def _access(robots: Robots, bot: Bot) -> str:
    match standing_of(robots, bot):
        case Standing.SHUT_OUT:
            return "can't crawl the site"
        case Standing.CLOSED_BUT_FOR_EXCEPTIONS:
            return "can crawl only some parts of the site"
        case Standing.LET_IN:
            return _LET_IN if robots.allowed(bot, "/") else "can't crawl the home page"


def _what_was_found(findings: Findings, outcomes: Sequence[Outcome], rules: Triage | None) -> str:
    problems = (
        count(len(findings.serious), "problem") if findings.serious else "no error or warning"
    )
    if not findings.complete:
        sentence = f"The file is too intricate to check whole; in the rest we found {problems}."
    elif rules:
        sentence = f"We found {problems} in the file, checked with those URLs."
    else:
        sentence = f"We found {problems} in the file, with none of the site's URLs to go by."
    if failing := sum(not outcome.holds for outcome in outcomes):
        return f"{sentence} {failing:,} of {count(len(outcomes), 'expectation')} not met."
    return sentence


def _who_is_kept_out(robots: Robots) -> Iterator[str]:
    """Other than Google and Bing."""
    in_general = standing_of(robots, ANY_OTHER)
    named = [bot for bot in named_bots(robots) if bot not in MAIN_BOTS]
    named.sort(key=lambda bot: (bot not in WELL_KNOWN, bot not in DEFAULT_BOTS))
    by_standing = grouped(named, lambda bot: standing_of(robots, bot))
    if in_general is Standing.SHUT_OUT:
        yield "Most other bots are shut out."
    elif shut_out := by_standing.get(Standing.SHUT_OUT):
        yield f"The file shuts out {who(shut_out, most=6)}."
    if in_general is Standing.CLOSED_BUT_FOR_EXCEPTIONS:
        yield "To most other bots the site is closed but for exceptions."
    elif closed := by_standing.get(Standing.CLOSED_BUT_FOR_EXCEPTIONS):
        yield f"To {who(closed, most=6)} the site is closed but for exceptions."
