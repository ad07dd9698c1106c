"""One HTML file for a client: the conclusion first, and then what it rests on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from heapq import nsmallest
from types import SimpleNamespace

from robotslib.analysis.audit import Audit
from robotslib.analysis.bot_sets import GOOGLEBOT, named_bots, who
from robotslib.analysis.diff.changes import diff
from robotslib.analysis.expectations.checking import Outcome
from robotslib.analysis.lint.linting import REDUNDANT, lint
from robotslib.analysis.overview.summary import overview
from robotslib.analysis.policy.reading import ai_policy
from robotslib.analysis.tidy import tidy
from robotslib.analysis.triage import triage_of
from robotslib.bots import ANY_OTHER, DEFAULT_BOTS, Bot, find_bot, find_bots
from robotslib.common.grouping import grouped
from robotslib.errors import RobotsError
from robotslib.explain.conditions import NOT_READ
from robotslib.explain.steps import decider
from robotslib.explain.url_kinds import UrlKind, kind_of
from robotslib.matrix import Cell, Matrix
from robotslib.robots import Robots
from robotslib.urls import Address, Urls, Weights, without_logins
from robotslib.views.conclusion import WELL_KNOWN, conclusion
from robotslib.views.grids import section_grid
from robotslib.views.html import Macros

_MOST_URLS = 100
_MOST_SECTIONS = 30
_IMAGE_BOT = find_bot("Googlebot-Image")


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
    mapped = Urls.of(sitemap_urls, home=robots.origin)
    findings = lint(matrix.robots, matrix.addresses, mapped, others=matrix.others)
    compared = [*WELL_KNOWN, *named_bots(robots, earlier or robots), *matrix.bots, ANY_OTHER]
    changes = diff(earlier, matrix.robots, compared, urls=matrix.addresses) if earlier else None
    rules = triage_of(matrix, mapped, GOOGLEBOT) if matrix.addresses else None
    tidied, audit = tidy(robots, findings), Audit(matrix)
    samples = robots.matrix(matrix.bots, sample_urls)
    is_long = len(matrix.addresses) > _MOST_URLS
    largest = audit.sections(audit.rows())[:_MOST_SECTIONS] if is_long else []
    parts = SimpleNamespace(
        matrix=matrix,
        conclusion=list(conclusion(matrix.robots, rules, findings, outcomes, changes)),
        rules=rules,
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
        rows=_verdicts(matrix, _rows_to_show(matrix)),
        samples=samples,
        sample_rows=_verdicts(samples, range(min(len(samples.addresses), _MOST_URLS))),
    )
    html = Macros("views/templates/report.html").report(parts, date.today().isoformat())
    return without_logins(str(html).strip())


def is_report(content: bytes) -> bool:
    """Whether a file starts as `client_report` writes one."""
    head = content[:1000]
    return b"default-src 'none'" in head and b"<title>robots.txt report: " in head


def known_to_client(bots: Iterable[Bot], robots: Robots) -> list[Bot]:
    """Without the little-known among the default twenty, unless the file names them."""
    unknown = set(DEFAULT_BOTS).difference(WELL_KNOWN, named_bots(robots))
    return [bot for bot in bots if bot not in unknown]


def _name_of(earlier: Robots | None, robots: Robots) -> str:
    place = (earlier.source.name or earlier.origin) if earlier else None
    if place and place not in (robots.source.name, robots.origin):
        return place
    return f"an earlier version of {place or 'the file'}"


def _rows_to_show(matrix: Matrix) -> list[int]:
    """First the blocked ones, and by their clicks."""
    urls = matrix.addresses
    for_first, for_images = (matrix.column(bot).allowed for bot in (matrix.bots[0], _IMAGE_BOT))

    def rank(row: int) -> tuple[bool, float]:
        is_blocked = for_first[row] is False or (for_images[row] is False and _is_image(urls[row]))
        return not is_blocked, -urls.clicks([row])

    return nsmallest(_MOST_URLS, range(len(urls)), key=rank)


def _is_image(address: Address) -> bool:
    return kind_of(address.path) in (UrlKind.MEDIA, UrlKind.FAVICON)


def _bots_for(address: Address, matrix: Matrix) -> tuple[Bot, ...]:
    """A page's resource is judged for the bots that fetch it, and any image for Google's too."""
    fetched_by = getattr(matrix.addresses, "fetched_by", {}).get(address.text)
    if fetched_by and kind_of(address.path) is not UrlKind.PAGE:
        return tuple(fetched_by)
    return find_bots(
        [*matrix.bots, *(fetched_by or ()), *([_IMAGE_BOT] if _is_image(address) else [])]
    )


def _verdicts(matrix: Matrix, rows: Sequence[int]) -> dict[int, list[tuple[bool | None, str]]]:
    """For each row, a verdict for each deciding rule, with for whom and why. Blocks come first."""

    def outcome(cell: Cell) -> tuple[bool | None, str]:
        if cell.file is None:
            return None, cell.reason
        place = "" if cell.file is matrix.robots else f", in the file of {cell.file.origin}"
        return cell.allowed, decider(cell.winner, cell.file, cell.bot) + place

    def outcomes(row: int) -> list[tuple[bool | None, str]]:
        found, one = [], replace(matrix.part([row]), bots=_bots_for(matrix.addresses[row], matrix))
        for (allowed, why), cells in grouped(one.cells(), outcome).items():
            bots = who((cell.bot for cell in cells), one.bots, 5)
            found.append((allowed, why if allowed is None else f"for {bots}: {why}"))
        return sorted(found, key=lambda each: bool(each[0]))

    return {row: outcomes(row) for row in rows}
