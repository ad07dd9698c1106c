"""Checks on the files that a page needs: its CSS and JavaScript, and the site's icon."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from robotslib.analysis.bot_sets import is_shut_out
from robotslib.analysis.lint.context import Context, adding, deleting, lines_of
from robotslib.analysis.lint.findings import INFO, WARNING, Aim, Candidate, Finding, Severity
from robotslib.analysis.shapes import EVERY_PATH, blocks_every_path, shapes_of
from robotslib.bots import Bot, find_bot
from robotslib.common.wording import capitalised, quote
from robotslib.explain.steps import cite
from robotslib.explain.url_kinds import ENDINGS, UrlKind
from robotslib.parser import Rule
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook

_ASSET_ENDING = rf"\.({'|'.join(ENDINGS[UrlKind.ASSET])})"
_ASSET_TYPE = re.compile(rf"/\*{_ASSET_ENDING}(\*|\?\*|)$")
_SURELY_ASSETS = (
    r"css|styles?|stylesheets|js|javascripts?|_next(/static)?|_nuxt|_astro|_app/immutable"
    r"|etc\.clientlibs|wp-includes|wp-content(/themes|/plugins)?"
)
# Often these hold programs for the server, or downloads, and nothing that a page needs.
_MAYBE_ASSETS = "assets|static|scripts|themes|skin|core"
_ASSET_FOLDER = re.compile(rf"(?i)(/\*)?/({_SURELY_ASSETS}|{_MAYBE_ASSETS})(/(css|js))?/?\*")
_DOUBTFUL_FOLDER = re.compile(rf"(?i)(/\*)?/({_MAYBE_ASSETS})/?\*")
# By how a platform's paths start, a file that its pages load.
_PLATFORMS = {
    "/wp-": "/wp-content/themes/site/style.css?ver=1",
    "/_next": "/_next/static/main.js",
    "/_nuxt": "/_nuxt/main.js",
    "/_astro": "/_astro/main.css",
}
_OPENS_ASSETS = re.compile(rf"(?i){_ASSET_ENDING}\b|/(css|js|assets|static|_\w+|wp-\w+)\b")
_ICON_TYPE = re.compile(r"/\*\.(ico|png|svg)\*?")
_ICON = "/favicon.ico"
COST = "so it may see broken pages and rank them lower"


class _Blocked(NamedTuple):
    """A file that a rule keeps from a bot. Unless `is_sure`, the site may have no such file."""

    rule: Rule
    path: str
    bot: Bot
    is_sure: bool


def blocks_assets(context: Context) -> Iterator[Finding]:
    by_line: dict[int, list[_Blocked]] = defaultdict(list)
    for rulebook, bot in context.main_rulebooks.items():
        for path in context.urls.of_kind[UrlKind.ASSET]:
            if (winner := rulebook.winner(path)) and not winner.allow:
                by_line[winner.line].append(_Blocked(winner, path, bot, True))
        for search in (_by_name, _by_platform, _by_signs_alone, _by_closed_site):
            for blocked in search(rulebook, bot):
                by_line[blocked.rule.line].append(blocked)
    for severity in (WARNING, INFO):
        alike = {
            line: sorted(files, key=lambda file: not file.is_sure)
            for line, files in sorted(by_line.items())
            if any(file.is_sure for file in files) == (severity is WARNING)
        }
        if alike:
            yield _asset_finding(context.robots, severity, alike)


def _asset_finding(
    robots: Robots, severity: Severity, by_line: dict[int, list[_Blocked]]
) -> Finding:
    rule, path, bot, _ = by_line[min(by_line)][0]
    harm = f"{bot} is blocked from CSS or JavaScript such as {quote(path)}"
    harm += f", {COST}" if severity is WARNING else ""
    cause = f"{capitalised(cite(rule))}, blocks that file."
    action = (
        "Unblock those files."
        if severity is WARNING
        else "If your pages need such files, unblock them."
    )
    candidates = []
    if all(any(assets_aimed_at(blocked[0].rule)) for blocked in by_line.values()):
        candidates.append(deleting(robots, lines_of(by_line), Aim.OPEN))
    allows = {line: _allows_against(blocked) for line, blocked in by_line.items()}
    candidates.append(adding(robots, "Allow CSS and JavaScript there", Aim.OPEN, allows))
    if severity is INFO and not blocks_every_path(rule):
        candidates = []
    return Finding(
        "blocks-assets",
        severity,
        lines_of(by_line),
        harm=harm,
        cause=cause,
        action=action,
        candidates=candidates,
        example=path,
        bot=bot,
    )


def _allows_against(files: list[_Blocked]) -> list[str]:
    """Rules that are longer than the Disallow, and open CSS and JavaScript alone."""
    pattern = files[0].rule.pattern
    start = pattern.partition("?")[0].rstrip("*$")
    endings = "?" if "?" in pattern else "$?"
    seen = [type_ for type_ in ENDINGS[UrlKind.ASSET] if any(f".{type_}" in f.path for f in files)]
    types = dict.fromkeys(["css", "js", *seen])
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
    for rule in (rule for rule in rulebook.rules if not rule.allow):
        for path in assets_aimed_at(rule):
            winner = rulebook.winner(path)
            if winner and not winner.allow and any(assets_aimed_at(winner)):
                yield _Blocked(rule, path, bot, _surely_hits_assets(rule))


def _surely_hits_assets(rule: Rule) -> bool:
    """True of `/*.js$`, `/css/` and `/wp-includes/*.js`; not of `/static/` or `/cdn/wpm/*.js`."""
    shape = shapes_of(rule.pattern)[-1]
    if of_a_type := _ASSET_TYPE.search(shape):
        folder = shape[: of_a_type.start()]
        return not folder.strip("/*") or bool(_ASSET_FOLDER.fullmatch(f"{folder}/*"))
    return not _DOUBTFUL_FOLDER.fullmatch(shape)


def _by_platform(rulebook: Rulebook, bot: Bot) -> Iterator[_Blocked]:
    """Wider rules, such as `/wp-` or `/*?`. Some rule has to show that this is the platform."""
    for start, path in _PLATFORMS.items():
        winner = rulebook.winner(path)
        if winner and not winner.allow and not blocks_every_path(winner):
            if any(rule.pattern.startswith(start) for rule in rulebook.rules):
                yield _Blocked(winner, path, bot, True)
            elif winner.pattern.rstrip("*") == "/_":
                yield _Blocked(winner, path, bot, False)


def _by_signs_alone(rulebook: Rulebook, bot: Bot) -> Iterator[_Blocked]:
    """A rule such as `/*.*` or `/*/` takes a page's files, wherever they are."""
    winner = rulebook.winner(path := "/css/main.css")
    if winner and not (winner.allow or blocks_every_path(winner) or winner.pattern.strip("/*.$")):
        yield _Blocked(winner, path, bot, True)


def _by_closed_site(rulebook: Rulebook, bot: Bot) -> Iterator[_Blocked]:
    winner = rulebook.winner(EVERY_PATH)
    if winner and not winner.allow:
        allows = [rule.pattern for rule in rulebook.rules if rule.allow]
        if not any(map(_OPENS_ASSETS.search, allows)) and not rulebook.allows("/main.css"):
            # An open folder may hold the files that its pages need. An open page can't.
            only_pages = all(pattern.endswith(("$", ".html", ".htm", ".php")) for pattern in allows)
            yield _Blocked(winner, "/main.css", bot, only_pages)


def blocks_favicon(context: Context) -> Iterator[Finding]:
    robots, bot = context.robots, find_bot("Googlebot-Image")
    if is_shut_out(context.robots, bot):
        return
    rulebook = robots.choice(bot).rulebook
    own = context.urls.of_kind[UrlKind.FAVICON]
    sure: list[_Blocked] = []
    possible: list[_Blocked] = []
    for path in own or (_ICON, "/favicon.png", "/favicon.svg"):
        winner = rulebook.winner(path)
        if winner and not winner.allow and (own or _aims_at_icons(winner)):
            is_sure = bool(own) or path == _ICON
            (sure if is_sure else possible).append(_Blocked(winner, path, bot, is_sure))
    if blocked := sure or possible:
        rule, path, *_ = blocked[0]
        yield Finding(
            "blocks-favicon",
            WARNING if sure else INFO,
            lines_of(file.rule.line for file in blocked),
            harm=f"Google can't show {quote(path)} as the icon beside your results",
            cause=f"{capitalised(cite(rule))}, blocks that file for {bot}.",
            action="If that is your site's icon, unblock it.",
            candidates=[_opening_icons(robots, sure)] if sure else [],
            example=path,
            bot=bot,
        )


def _aims_at_icons(rule: Rule) -> bool:
    return "favicon" in rule.pattern or any(map(_ICON_TYPE.fullmatch, shapes_of(rule.pattern)))


def _opening_icons(robots: Robots, icons: list[_Blocked]) -> Candidate:
    if all("favicon" in icon.rule.pattern for icon in icons):
        return deleting(robots, lines_of(icon.rule.line for icon in icons), Aim.OPEN)
    allows = defaultdict(list)
    for icon in icons:
        allows[icon.rule.line].append(f"Allow: {icon.path}$")
    return adding(robots, "Allow the icon", Aim.OPEN, allows)
