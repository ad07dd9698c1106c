"""One HTML file for a client: the conclusion first, and then what it rests on."""

from collections.abc import Iterable, Sequence
from datetime import date
from heapq import nsmallest
from types import SimpleNamespace

from robotslib.analysis.audit import Audit, Totals
from robotslib.analysis.bot_sets import GOOGLEBOT, MAIN_BOTS, is_shut_out, named_bots, who
from robotslib.analysis.diff.changes import diff
from robotslib.analysis.diff.impacts import Impact
from robotslib.analysis.expectations import Outcome
from robotslib.analysis.lint.findings import Findings
from robotslib.analysis.lint.linting import REDUNDANT, lint
from robotslib.analysis.overview.summary import overview
from robotslib.analysis.policy.reading import ai_policy
from robotslib.analysis.shapes import EVERY_PATH
from robotslib.analysis.tidy import tidy
from robotslib.bots import ANY_OTHER, DEFAULT_BOTS, Bot, find_bots
from robotslib.common.grouping import grouped
from robotslib.common.wording import count, series, share_of
from robotslib.errors import RobotsError
from robotslib.explain.conditions import NOT_READ
from robotslib.explain.steps import decider
from robotslib.matrix import Cell, Matrix
from robotslib.robots import Robots
from robotslib.urls import Weights, without_logins
from robotslib.views.grids import section_grid
from robotslib.views.html import STYLE, Macros

_MOST_URLS = 100
_MOST_SECTIONS = 30
_WELL_KNOWN = find_bots(
    ["Googlebot", "Bingbot", "ChatGPT-User", "GPTBot", "ClaudeBot", "PerplexityBot"]
)


def client_report(
    robots: Robots,
    *,
    bots: Iterable[str | Bot] | None = None,
    urls: Iterable[object] = (),
    weights: Weights = None,
    sample_urls: Iterable[object] = (),
    earlier: Robots | None = None,
    earlier_name: str = "",
    others: Iterable[Robots] = (),
    sitemap_urls: Iterable[object] = (),
    partial: bool = False,
    outcomes: Sequence[Outcome] = (),
) -> str:
    """The file's problems, its changes from an `earlier` one, its policy, overview and verdicts.

    `urls` are the site's own, with their clicks as `weights`; `partial` says that some are missing.
    Made-up URLs go in `sample_urls`: they are labelled so, and nothing is concluded from them.
    """
    if not robots.was_read:
        raise RobotsError(NOT_READ)
    known = known_to_client(DEFAULT_BOTS if bots is None else (), robots)
    matrix = robots.matrix(
        known if bots is None else bots, urls, others, weights=weights, compared_with=earlier
    )
    if not matrix.bots:
        raise RobotsError("A report needs at least one bot.")
    audit, samples = Audit(matrix), robots.matrix(matrix.bots, sample_urls)
    findings = lint(matrix.robots, matrix.addresses, sitemap_urls, others=matrix.others)
    compared = [*_WELL_KNOWN, *named_bots(robots, earlier or robots), *matrix.bots, ANY_OTHER]
    tidied, first = tidy(robots), matrix.column(matrix.bots[0]).allowed
    shown = nsmallest(
        _MOST_URLS, audit.rows(), lambda r: (first[r] is not False, -audit.clicks([r]))
    )
    largest = audit.sections(audit.rows())[:_MOST_SECTIONS] if len(first) > _MOST_URLS else []
    changes = earlier and diff(earlier, robots, compared, urls=matrix.addresses)
    parts = SimpleNamespace(
        matrix=matrix,
        conclusion=_conclusion(
            robots, audit.totals(GOOGLEBOT), findings, outcomes, changes.impacts if changes else ()
        ),
        findings=findings,
        diff=changes,
        earlier_name=earlier_name or _name_of(earlier, robots),
        outcomes=outcomes,
        policy=ai_policy(robots),
        overview=overview(robots),
        tidy=tidied,
        notes=[note for note in findings.notes if not (tidied and note.code == REDUNDANT)],
        partial=partial,
        totals=audit.totals(matrix.bots[0]),
        sections=largest and section_grid(largest, matrix.bots, matrix.alike()),
        rows=_verdicts(matrix, shown),
        samples=samples,
        sample_rows=_verdicts(samples, range(min(len(samples.addresses), _MOST_URLS))),
    )
    html = Macros("views/templates/report.html").report(parts, STYLE, date.today().isoformat())
    return without_logins(str(html).strip())


def known_to_client(bots: Iterable[Bot], robots: Robots) -> list[Bot]:
    """Without the little-known among the default twenty, unless the file names them."""
    unknown = set(DEFAULT_BOTS).difference(_WELL_KNOWN, named_bots(robots))
    return [bot for bot in bots if bot not in unknown]


def _conclusion(
    robots: Robots,
    googles: Totals,
    findings: Findings,
    outcomes: Sequence[Outcome],
    impacts: Sequence[Impact],
) -> str:
    def access(bot: Bot) -> str:
        rulebook = robots.choice(bot).rulebook
        if is_shut_out(robots, bot):
            return "can't crawl the site"
        if not rulebook.allows(EVERY_PATH):
            return "can crawl only some parts of the site"
        return "can crawl the site" if rulebook.allows("/") else "can't crawl the home page"

    engines = grouped(MAIN_BOTS, access).items()
    clauses = (f"{series(bot.reading.name for bot in bots)} {words}" for words, bots in engines)
    sentences = [f"{', and '.join(clauses)}."]
    if not robots.status.is_file:
        return f"{sentences[0]} That follows from {robots.status}, and not from any rule."
    losses = (each for each in impacts if each.for_search and not each.now_allowed)
    if loss := next(losses, None):
        sentences.append(str(loss))
    elif googles.blocked_clicks:
        clicks = share_of(googles.blocked_clicks, googles.clicks, "click")
        sentences.append(f"URLs with {clicks} are closed to Google: check that this is meant.")
    things = len(findings.serious) + sum(not outcome.holds for outcome in outcomes)
    sentences.append(
        f"{count(things, 'thing needs', 'things need')} fixing."
        if things
        else f"Nothing {'else ' if len(sentences) > 1 else ''}needs fixing."
    )
    if not findings.complete:
        sentences[-1] = (
            f"The file is too intricate to check whole; we found {count(things, 'thing')} to fix."
        )
    shut_out = [bot for bot in named_bots(robots) if is_shut_out(robots, bot)]
    if is_shut_out(robots, ANY_OTHER):
        sentences.append("Most other bots are shut out.")
    else:
        shut_out.sort(key=lambda bot: (bot not in _WELL_KNOWN, bot not in DEFAULT_BOTS))
        names = who(shut_out, most=6)
        sentences.append(f"The file shuts out {names}." if names else "No bot is wholly shut out.")
    return " ".join(sentences)


def _name_of(earlier: Robots | None, robots: Robots) -> str:
    place = (earlier.source.name or earlier.origin) if earlier else None
    if place and place not in (robots.source.name, robots.origin):
        return place
    return f"an earlier version of {place or 'the file'}"


def _verdicts(matrix: Matrix, rows: Sequence[int]) -> dict[int, list[tuple[bool | None, str]]]:
    """For each row, a verdict for each deciding rule, with for whom and why. Blocks come first."""

    def outcome(cell: Cell) -> tuple[bool | None, str]:
        if cell.file is None:
            return None, cell.reason
        place = "" if cell.file is matrix.robots else f", in the file of {cell.file.origin}"
        return cell.allowed, decider(cell.winner, cell.file, cell.bot) + place

    def outcomes(row: int) -> list[tuple[bool | None, str]]:
        found = []
        for (allowed, why), cells in grouped(matrix.part([row]).cells(), outcome).items():
            bots = who((cell.bot for cell in cells), matrix.bots, 5)
            found.append((allowed, why if allowed is None else f"for {bots}: {why}"))
        return sorted(found, key=lambda each: bool(each[0]))

    return {row: outcomes(row) for row in rows}
