"""Checks on what particular crawlers make of the file: Bing of a delay, Yandex of the rules."""

from collections.abc import Iterator
from functools import partial

from robotslib.analysis.lint.checks.faults import Fault, Subject, googles_choice, lines_of
from robotslib.analysis.lint.findings import Severity
from robotslib.analysis.shapes import EVERY_PATH, example_of, first_difference
from robotslib.bots import Bot, find_bot
from robotslib.common.wording import count, quote
from robotslib.directives import crawl_delay_for
from robotslib.parser import Rule
from robotslib.readings import GOOGLE
from robotslib.rulebook import Rulebook

_STARVING = 60
"""Seconds of delay that hold back any site."""
_LONGEST_THAT_BING_NAMES = 20


def slow_crawl_delay(subject: Subject) -> Iterator[Fault]:
    bot = find_bot("Bingbot")
    delay = crawl_delay_for(subject.robots, bot)
    if not delay or not delay.seconds or subject.is_shut_out(bot):
        return
    pages = delay.pages_a_day or 0
    listed = max(len(subject.urls), len(subject.sitemap_urls))
    if delay.seconds <= _LONGEST_THAT_BING_NAMES and listed <= 7 * pages:
        return
    gist = f"{quote(delay.line.text)} lets Bing fetch {delay.pace}"
    if listed > pages > 0:
        cost = f"It needs {count(-(-listed // pages), 'day')} for your {count(listed, 'URL')}."
    elif delay.seconds >= _STARVING:
        cost = "New and changed pages will be slow to show in its results."
    else:
        cost = "That is plenty for a small site, and holds a large one back."
    if delay.seconds > _LONGEST_THAT_BING_NAMES:
        cost += f" Bing itself names 1 to {_LONGEST_THAT_BING_NAMES} seconds as its range."
    yield Fault(
        "slow-crawl-delay",
        Severity.WARNING if listed > pages or delay.seconds >= _STARVING else Severity.INFO,
        (delay.line.number,),
        f"{gist}. {cost} Google ignores the line.",
        gist=gist,
    )


def crawlers_disagree(subject: Subject) -> Iterator[Fault]:
    """Where a bot with a reading of its own gets another verdict than Google would give it."""
    robots = subject.robots
    if robots.cut_line or not robots.status.is_file:
        return  # What each crawler makes of those is told with them.
    readers = [bot for bot in subject.bots if not bot.reading.makes_same_rules(GOOGLE)]
    pairs: dict[tuple[Rulebook, Rulebook], Bot] = {}
    for bot in readers:
        books = robots.choice(bot).rulebook, googles_choice(robots, bot).rulebook
        pairs.setdefault(books, bot)
    for (own, googles), bot in pairs.items():
        if own.allows(EVERY_PATH) != googles.allows(EVERY_PATH):
            example = example_of(EVERY_PATH, partial(_differ, own, googles))
            yield _disagreement(subject, bot, example, whole_site=True)
            return
    for (own, googles), bot in pairs.items():
        if path := first_difference(own, googles, subject.budget):
            example = _own_url_like(subject, path, own, googles) or path
            yield _disagreement(subject, bot, example, whole_site=False)
            return


def _differ(own: Rulebook, googles: Rulebook, path: str) -> bool:
    return own.allows(path) != googles.allows(path)


def _own_url_like(subject: Subject, path: str, own: Rulebook, googles: Rulebook) -> str | None:
    """One of the user's URLs on which the same two rules part the readings."""
    patterns = [rule.pattern for book in (own, googles) if (rule := book.winner(path))]
    matching = subject.urls.matching(patterns)
    fewest = min((matching[pattern] for pattern in patterns), key=len)
    return next(filter(partial(_differ, own, googles), fewest), None)


def _disagreement(subject: Subject, bot: Bot, path: str, *, whole_site: bool) -> Fault:
    robots, operator = subject.robots, bot.reading.name
    own, googles = robots.choice(bot), googles_choice(robots, bot)
    winner, googles_winner = own.rulebook.winner(path), googles.rulebook.winner(path)
    is_open = own.rulebook.verdict(winner)
    is_made_up = not whole_site and path not in subject.urls
    place = f"a URL such as {quote(path)}" if is_made_up else f"your URL {quote(path)}"
    if whole_site:
        place = "the site"
    verdicts = ("open", "closed") if is_open else ("closed", "open")
    gist = f"{place} is {verdicts[0]} to {operator}, though by Google's rules it is {verdicts[1]}"
    is_named = any(other.reading is bot.reading for other in subject.named)
    return Fault(
        "crawlers-disagree",
        Severity.WARNING if whole_site or is_named else Severity.INFO,
        lines_of(rule.line for rule in (winner, googles_winner) if rule),
        f"{gist[0].upper()}{gist[1:]}. {_reason(subject, bot, winner, googles_winner)}"
        + (" That matters only if the site has such URLs." if is_made_up else ""),
        example=path,
        bot=bot,
        gist=gist,
    )


def _reason(subject: Subject, bot: Bot, winner: Rule | None, googles: Rule | None) -> str:
    robots, operator = subject.robots, bot.reading.name
    own, as_google = robots.choice(bot), googles_choice(robots, bot)
    if own.lines != as_google.lines:
        return f"{operator} takes only a plain “User-agent:” line with the name alone."
    if winner and winner.implied:
        return f"{operator} reads the empty “Disallow:” on line {winner.line} as “Allow: /”."
    if googles and googles.implied:
        return f"Only Google lets {quote(str(googles))} open the folder too."
    if (
        not winner
        or not googles
        or googles.line not in own.rule_lines
        or winner.line not in as_google.rule_lines
    ):
        return f"{operator} skips misspelt lines, which Google accepts."
    return (
        f"{operator} does not count “*” and “$” in a rule's length, so {quote(str(winner))} on "
        f"line {winner.line} beats {quote(str(googles))} on line {googles.line}."
    )
