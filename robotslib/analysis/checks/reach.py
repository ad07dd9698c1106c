"""Checks on what search crawlers can reach: the site, its CSS and JavaScript, the user's URLs."""

import re
from collections.abc import Iterator

from robotslib.analysis.findings import Finding, Severity, Subject, check, lines_of
from robotslib.analysis.fixes import Fix, delete_rules, with_value
from robotslib.analysis.policy import Access, access
from robotslib.analysis.shapes import EVERY_PATH, shapes_of
from robotslib.bots import DEFAULT_BOTS, Bot, Purpose, find_bot
from robotslib.parser import Rule
from robotslib.patterns import recased
from robotslib.progress import tracked
from robotslib.rulebook import Rulebook
from robotslib.wording import count, quote, series

_SEARCH_BOTS = [bot for bot in DEFAULT_BOTS if bot.purpose is Purpose.SEARCH]
# Sites shut the smaller engines out on purpose, so only these two raise an alarm.
_MAIN_BOTS = [find_bot("Googlebot"), find_bot("Bingbot")]
_ASSET_TYPE = re.compile(r"/\*\.(css|js)(\*|\?\*|)$")
_ASSET_FOLDER = re.compile(
    r"(?i)(/\*)?/(css|styles?|stylesheets|js|javascripts?|scripts|assets|static|_next(/static)?"
    r"|_nuxt|wp-includes|wp-content(/themes|/plugins)?|themes)(/(css|js))?/?\*"
)


@check
def blocks_everything(subject: Subject) -> Iterator[Finding]:
    robots = subject.robots
    shut_out = [bot for bot in _SEARCH_BOTS if access(robots, bot) is Access.BLOCKED]
    if not shut_out:
        return
    main = [bot for bot in shut_out if bot in _MAIN_BOTS]
    rules = {r for bot in main or shut_out for r in robots.choice(bot).rulebook.matches(EVERY_PATH)}
    lines = lines_of(rule.line for rule in rules if not rule.allow)
    names = series(map(str, shut_out))
    if robots.status.is_outage:
        message = f"The file gives {robots.status}, so for now crawlers stay off the whole site."
    elif main:
        message = (
            f"The whole site is closed to {names}. That is right for a staging site. On a live "
            "one, pages drop out of search."
        )
    else:
        message = f"The whole site is closed to {names}. That is fine if it is meant."
    fix = Fix("Lift the block", robots, delete_rules(robots, lines)) if main and lines else None
    severity = Severity.ERROR if main else Severity.INFO
    yield Finding("blocks-everything", severity, lines, message, fix, "/", (main or shut_out)[0])


@check
def blocks_assets(subject: Subject) -> Iterator[Finding]:
    robots = subject.robots
    blocked: dict[Rule, tuple[str, Bot]] = {}
    for bot in _MAIN_BOTS:
        rulebook = robots.choice(bot).rulebook
        blocks = {rule.pattern: rule for rule in reversed(rulebook.rules) if not rule.allow}
        if "/profiles/" in blocks:
            blocks.pop("/scripts/", None)  # Drupal's stock file: these scripts are for the server.
        for rule in blocks.values():
            for path in _assets_aimed_at(rule):
                winner = rulebook.winner(path)
                if winner and not winner.allow and any(_assets_aimed_at(winner)):
                    blocked.setdefault(rule, (path, bot))
    if blocked:
        rule, lines = min(blocked), lines_of(rule.line for rule in blocked)
        path, bot = blocked[rule]
        yield Finding(
            "blocks-assets",
            Severity.WARNING,
            lines,
            f"{quote(str(rule))} keeps {bot} from CSS or JavaScript such as {quote(path)}. If "
            "your pages need those files, it sees the pages broken, and may rank them lower.",
            Fix(f"Delete {count(len(lines), 'line')}", robots, delete_rules(robots, lines)),
            path,
            bot,
        )


def _assets_aimed_at(rule: Rule) -> Iterator[str]:
    for shape in shapes_of(rule.pattern):
        if _ASSET_TYPE.search(shape):
            yield shape.removesuffix("*").replace("*", "main")
        elif _ASSET_FOLDER.fullmatch(shape):
            folder = shape.rstrip("*/").replace("*", "site")
            if not re.search(r"(?i)(js|scripts?)$", folder):
                yield f"{folder}/main.css"
            yield f"{folder}/main.js"


@check
def case_mismatch(subject: Subject) -> Iterator[Finding]:
    robots = subject.robots
    missed: dict[int, tuple[Rule, str, Bot]] = {}
    readers = {robots.choice(bot).rulebook: bot for bot in reversed(DEFAULT_BOTS)}
    for rulebook, bot in reversed(readers.items()):
        folded = Rulebook(rule._replace(pattern=rule.pattern.lower()) for rule in rulebook.rules)
        written = {(rule.line, rule.implied): rule for rule in rulebook.rules}
        has_capitals = any(rule.pattern != rule.pattern.lower() for rule in rulebook.rules)
        for url in tracked(subject.urls, "Checking letter case"):
            lower = url.path.lower()
            if (has_capitals or lower != url.path) and robots.covers(url.origin):
                meant = folded.winner(lower)
                if meant and not meant.implied and meant.allow != rulebook.allows(url.path):
                    missed.setdefault(meant.line, (written[meant.line, False], url.path, bot))
    if missed:
        rewrites = {}
        for number, (rule, path, _) in missed.items():
            line, spelling = robots.lines[number - 1], recased(rule.pattern, path) or rule.pattern
            rewrites[number] = with_value(line, line.value, spelling.encode())
        rule, path, bot = missed[min(missed)]
        yield Finding(
            "case-mismatch",
            Severity.WARNING,
            lines_of(missed),
            f"{quote(str(rule))} misses your URL {quote(path)} only because letter case differs.",
            Fix("Add the other spelling", robots, robots.rewritten(rewrites)),
            path,
            bot,
        )


@check
def blocked_in_sitemap(subject: Subject) -> Iterator[Finding]:
    matrix = subject.robots.matrix(_SEARCH_BOTS, subject.sitemap_urls)
    affected = [bot for bot in _SEARCH_BOTS if False in matrix.column(bot).allowed]
    if affected:
        main = [bot for bot in affected if bot in _MAIN_BOTS]
        bot = (main or affected)[0]
        winners, allowed = matrix.column(bot)
        rows = [row for row, verdict in enumerate(allowed) if verdict is False]
        example = matrix.addresses[rows[0]].text
        others = series(str(other) for other in affected if other != bot)
        yield Finding(
            "blocked-in-sitemap",
            Severity.ERROR if main else Severity.WARNING,
            lines_of(rule.line for row in rows if (rule := winners[row])),
            f"In your sitemap, but blocked for {bot}: {count(len(rows), 'URL')}, such as "
            f"{quote(example)}. A sitemap asks for a crawl that this file forbids."
            + (f" Some are blocked for {others} too." if others else ""),
            example=example,
            bot=bot,
        )
