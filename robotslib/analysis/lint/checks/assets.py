"""Checks on the files that a page needs: its CSS and JavaScript, and the site's icon."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from robotslib.analysis.lint.checks.faults import (
    Aim,
    Fault,
    Proposal,
    Subject,
    adding,
    deleting,
    likewise,
    lines_of,
)
from robotslib.analysis.lint.findings import Severity
from robotslib.analysis.shapes import EVERY_PATH, blocks_every_path, shapes_of
from robotslib.bots import Bot, find_bot
from robotslib.common.wording import quote, series
from robotslib.explain.url_kinds import UrlKind
from robotslib.parser import Rule
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook

_ASSET_TYPE = re.compile(r"/\*\.(css|js)(\*|\?\*|)$")
_ASSET_FOLDER = re.compile(
    r"(?i)(/\*)?/(css|styles?|stylesheets|js|javascripts?|scripts|assets|static|themes"
    r"|_next(/static)?|_nuxt|_astro|_app/immutable|etc\.clientlibs|skin"
    r"|wp-includes|wp-content(/themes|/plugins)?)(/(css|js))?/?\*"
)
# Often these hold programs or templates for the server, and nothing that a browser loads.
_DOUBTFUL_FOLDER = re.compile(r"(?i)(/\*)?/(scripts|themes|skin)/?\*?")
# By how a platform's paths start, a file that its pages load.
_PLATFORMS = {
    "/wp-": "/wp-content/themes/site/style.css?ver=1",
    "/_next": "/_next/static/main.js",
    "/_nuxt": "/_nuxt/main.js",
    "/_astro": "/_astro/main.css",
}
_OPENS_ASSETS = re.compile(r"(?i)\.(css|m?js)\b|/(css|js|assets|static|_\w+|wp-\w+)\b")
_ICON_TYPE = re.compile(r"/\*\.(ico|png|svg)\*?")
_ICON = "/favicon.ico"
_COST = "If your pages need those files, it sees the pages broken, and may rank them lower."


class _Blocked(NamedTuple):
    """A file that a rule keeps from a bot. Unless `is_sure`, the site may have no such file."""

    rule: Rule
    path: str
    bot: Bot
    is_sure: bool


def blocks_assets(subject: Subject) -> Iterator[Fault]:
    by_line: dict[int, list[_Blocked]] = defaultdict(list)
    for rulebook, bot in subject.main_rulebooks.items():
        for path in subject.urls.of_kind[UrlKind.ASSET]:
            if (winner := rulebook.winner(path)) and not winner.allow:
                by_line[winner.line].append(_Blocked(winner, path, bot, True))
        for search in (_by_name, _by_platform, _by_closed_site):
            for blocked in search(rulebook, bot):
                by_line[blocked.rule.line].append(blocked)
    for severity in (Severity.WARNING, Severity.INFO):
        alike = {
            line: sorted(files, key=lambda file: not file.is_sure)
            for line, files in sorted(by_line.items())
            if any(file.is_sure for file in files) == (severity is Severity.WARNING)
        }
        if alike:
            yield _asset_fault(subject.robots, severity, alike)


def _asset_fault(robots: Robots, severity: Severity, by_line: dict[int, list[_Blocked]]) -> Fault:
    rule, path, bot, _ = by_line[min(by_line)][0]
    files = f"CSS or JavaScript such as {quote(path)}"
    bots = dict.fromkeys(str(file.bot) for blocked in by_line.values() for file in blocked)
    gist = f"{series(bots)} may not load {files}"
    message = f"{quote(str(rule))} keeps {bot} from {files}. {_COST}{likewise(by_line)}"
    if blocks_every_path(rule):
        message = f"The site is closed but for some pages, and {message}"
    proposals = []
    if all(any(assets_aimed_at(blocked[0].rule)) for blocked in by_line.values()):
        proposals.append(deleting(robots, lines_of(by_line), Aim.OPEN))
    allows = {line: _allows_against(blocked) for line, blocked in by_line.items()}
    proposals.append(adding(robots, "Allow CSS and JavaScript there", Aim.OPEN, allows))
    if severity is Severity.INFO and not blocks_every_path(rule):
        proposals = []
    return Fault("blocks-assets", severity, lines_of(by_line), message, proposals, path, bot, gist)


def _allows_against(files: list[_Blocked]) -> list[str]:
    """Rules that are longer than the Disallow, and open CSS and JavaScript alone."""
    pattern = files[0].rule.pattern
    start = pattern.partition("?")[0].rstrip("*$")
    endings = "?" if "?" in pattern else "$?"
    types = ["css", "js", *(["mjs"] if any(".mjs" in file.path for file in files) else [])]
    return [f"Allow: {start or '/'}*.{type_}{ending}" for type_ in types for ending in endings]


def assets_aimed_at(rule: Rule) -> Iterator[str]:
    """Made-up CSS and JavaScript files, if the rule names their type or a folder for them."""
    for shape in shapes_of(rule.pattern):
        if _ASSET_TYPE.search(shape):
            yield shape.removesuffix("*").replace("*", "main")
        elif _ASSET_FOLDER.fullmatch(shape):
            folder = shape.rstrip("*/").replace("*", "site")
            if not re.search(r"(?i)(js|scripts?)$", folder):
                yield f"{folder}/main.css"
            yield f"{folder}/main.js"


def _by_name(rulebook: Rulebook, bot: Bot) -> Iterator[_Blocked]:
    blocks = [rule for rule in rulebook.rules if not rule.allow]
    is_drupal = any(rule.pattern == "/profiles/" for rule in blocks)
    for rule in blocks:
        if is_drupal and rule.pattern == "/scripts/":
            continue  # These scripts are known to be for the server.
        for path in assets_aimed_at(rule):
            winner = rulebook.winner(path)
            if winner and not winner.allow and any(assets_aimed_at(winner)):
                yield _Blocked(rule, path, bot, not _DOUBTFUL_FOLDER.fullmatch(rule.pattern))


def _by_platform(rulebook: Rulebook, bot: Bot) -> Iterator[_Blocked]:
    """Wider rules, such as `/wp-` or `/*?`. Some rule has to show that this is the platform."""
    for start, path in _PLATFORMS.items():
        winner = rulebook.winner(path)
        if winner and not winner.allow and not blocks_every_path(winner):
            if any(rule.pattern.startswith(start) for rule in rulebook.rules):
                yield _Blocked(winner, path, bot, True)
            elif winner.pattern.rstrip("*") == "/_":
                yield _Blocked(winner, path, bot, False)


def _by_closed_site(rulebook: Rulebook, bot: Bot) -> Iterator[_Blocked]:
    winner = rulebook.winner(EVERY_PATH)
    if winner and not winner.allow:
        allows = [rule.pattern for rule in rulebook.rules if rule.allow]
        if not any(map(_OPENS_ASSETS.search, allows)) and not rulebook.allows("/main.css"):
            # An open folder may hold the files that its pages need. An open page can't.
            only_pages = all(pattern.endswith(("$", ".html", ".htm", ".php")) for pattern in allows)
            yield _Blocked(winner, "/main.css", bot, only_pages)


def blocks_favicon(subject: Subject) -> Iterator[Fault]:
    robots, bot = subject.robots, find_bot("Googlebot-Image")
    if subject.is_shut_out(bot):
        return
    rulebook = robots.choice(bot).rulebook
    own = subject.urls.of_kind[UrlKind.FAVICON]
    sure: list[_Blocked] = []
    possible: list[_Blocked] = []
    for path in own or (_ICON, "/favicon.png", "/favicon.svg"):
        winner = rulebook.winner(path)
        if winner and not winner.allow and (own or _aims_at_icons(winner)):
            is_sure = bool(own) or path == _ICON
            (sure if is_sure else possible).append(_Blocked(winner, path, bot, is_sure))
    if blocked := sure or possible:
        rule, path, *_ = blocked[0]
        gist = f"{quote(str(rule))} keeps {bot} from an icon such as {quote(path)}"
        yield Fault(
            "blocks-favicon",
            Severity.WARNING if sure else Severity.INFO,
            lines_of(file.rule.line for file in blocked),
            f"{gist}. If that is your site's icon, Google shows none beside your results.",
            [_opening_icons(robots, sure)] if sure else [],
            path,
            bot,
            gist,
        )


def _aims_at_icons(rule: Rule) -> bool:
    return "favicon" in rule.pattern or any(map(_ICON_TYPE.fullmatch, shapes_of(rule.pattern)))


def _opening_icons(robots: Robots, icons: list[_Blocked]) -> Proposal:
    if all("favicon" in icon.rule.pattern for icon in icons):
        return deleting(robots, lines_of(icon.rule.line for icon in icons), Aim.OPEN)
    allows = defaultdict(list)
    for icon in icons:
        allows[icon.rule.line].append(f"Allow: {icon.path}$")
    return adding(robots, "Allow the icon", Aim.OPEN, allows)
