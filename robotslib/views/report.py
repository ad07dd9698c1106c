"""One HTML file for a client: a first page that says what to do, and a folded appendix."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from heapq import nsmallest
from typing import NamedTuple

from robotslib.address_list import Weights
from robotslib.analysis.audit import Audit, Totals
from robotslib.analysis.bot_sets import GOOGLEBOT, is_shut_out, named_bots, who
from robotslib.analysis.expectations.outcomes import Outcomes
from robotslib.analysis.fix import Fix
from robotslib.analysis.lint.findings import Finding
from robotslib.analysis.lint.linting import REDUNDANT
from robotslib.analysis.overview.summary import Overview, overview
from robotslib.analysis.policy.reading import Policy, ai_policy
from robotslib.analysis.tidy import tidy
from robotslib.bots import DEFAULT_BOTS, Bot, find_bot, find_bots
from robotslib.common.grouping import grouped
from robotslib.errors import RobotsError
from robotslib.explain.conditions import NOT_READ
from robotslib.explain.steps import decider
from robotslib.explain.url_kinds import UrlKind, kind_of
from robotslib.matrix import Cell, Matrix
from robotslib.provenance import SourceKind
from robotslib.robots import Robots, require_files
from robotslib.sources.lists.url_list import UrlList
from robotslib.status import Status
from robotslib.urls import Address, without_logins
from robotslib.views import first_page
from robotslib.views.first_page import WELL_KNOWN, FirstPage, Version
from robotslib.views.grids import Grid, section_grid
from robotslib.views.html import Macros

_MOST_URLS = 100
_MOST_SECTIONS = 30
_IMAGE_BOT = find_bot("Googlebot-Image")

Verdicts = dict[int, list[tuple[bool | None, str]]]
"""For each row, a verdict for each deciding rule, with for whom and why. Blocks come first."""


class Appendix(NamedTuple):
    """All about the live file."""

    policy: Policy
    overview: Overview
    tidy: Fix | None
    notes: Sequence[Finding]
    totals: Totals
    sections: Grid | None
    verdicts: Verdicts
    samples: Matrix
    sample_verdicts: Verdicts


class Report(NamedTuple):
    site: str
    date: str
    first_page: FirstPage
    cautions: Sequence[str]
    outcomes: Outcomes | None
    appendix: Appendix


def client_report(
    robots: Robots,
    *,
    bots: Iterable[str | Bot] | None = None,
    urls: Iterable[object] = (),
    weights: Weights = None,
    sample_urls: Iterable[object] = (),
    earlier: Robots | None = None,
    earlier_name: str = "",
    is_comparison: bool = False,
    others: Iterable[Robots] = (),
    sitemap_urls: Iterable[object] = (),
    partial: bool = False,
    outcomes: Outcomes | None = None,
) -> str:
    """Write a report for a client, as one HTML page with no scripts.

    Args:
        robots: The live file. With `earlier`, it is the edited file that the report recommends.
        bots: Whose verdicts the appendix lists. By default six well-known bots, and those of
            `DEFAULT_BOTS` that the file names.
        urls: The site's own URLs. A list from `read_urls` brings its clicks and its gaps along.
        weights: The clicks of each URL.
        sample_urls: Example URLs. They are labelled so, and nothing is concluded from them.
        earlier: The live file, if `robots` is an edit of it or a file to compare with it.
        earlier_name: What to call that file in a comparison.
        is_comparison: Whether to only compare the two files, and recommend neither. That is also
            done for two sites' files, and where a file that is no edit would bring a new error.
        others: The files of other hosts, for the URLs there.
        sitemap_urls: The URLs in the site's sitemaps.
        partial: Whether some of the site's URLs are missing from the lists.
        outcomes: What `check` gives for `robots`.

    Raises:
        RobotsError: If a file is no `Robots` or has not been read, or there is no bot.
    """
    require_files(robots, earlier or robots)
    if not robots.was_read:
        raise RobotsError(NOT_READ)
    cautions = list(_on_gaps(partial, urls, sitemap_urls))
    if earlier and robots.status.simulated and robots.content != earlier.content:
        if not robots.status.is_file:
            cautions.append(" ".join(["In a simulation:", *first_page.on_access(robots)]))
        robots = robots.copy(status=Status())
    mapped = robots.read_list(sitemap_urls)
    matrix = robots.matrix(
        known_to_client(DEFAULT_BOTS, robots) if bots is None else bots,
        urls,
        others,
        weights=weights,
        compared_with=earlier,
        sitemap_urls=mapped,
    )
    if not matrix.bots:
        raise RobotsError("A report needs at least one bot.")
    own = Version(robots, matrix, mapped)
    if earlier is None or (earlier.source.kind is SourceKind.BLANK and not earlier.content):
        page = first_page.audit(own)
    else:
        before = own.with_file(earlier)
        if is_comparison or _is_no_edit(own, before):
            names = {
                own: _name_of(robots, earlier, "the new file"),
                before: earlier_name or _name_of(earlier, robots, "the earlier file"),
            }
            page = first_page.comparison(*_live_first(own, before), names)
        elif (earlier.content, earlier.status) == (robots.content, robots.status):
            page = first_page.audit(own)
            cautions.append("The two files that we compared are the same.")
        else:
            page = first_page.on_edit(before, own)
    report = Report(
        site=page.live.file.origin or matrix.host or page.live.file.source.name or "a draft",
        date=date.today().isoformat(),
        first_page=page,
        cautions=[*cautions, *_conditions(page, matrix)],
        outcomes=outcomes,
        appendix=_appendix(page.live, sample_urls),
    )
    return without_logins(str(Macros("views/templates/report.html").report(report)).strip())


def is_report(content: bytes) -> bool:
    """Whether a file starts as `client_report` writes one."""
    head = content[:1000]
    return b"default-src 'none'" in head and b"<title>robots.txt report: " in head


def known_to_client(bots: Iterable[Bot], robots: Robots) -> list[Bot]:
    """Without the little-known among the default twenty, unless the file names them."""
    unknown = set(DEFAULT_BOTS).difference(WELL_KNOWN, named_bots(robots))
    return [bot for bot in bots if bot not in unknown]


def _on_gaps(partial: bool, *lists: object) -> Iterator[str]:
    read = [each for each in lists if isinstance(each, UrlList)]
    if partial or any(each.partial for each in read):
        gaps = list(dict.fromkeys(gap for each in read for gap in each.gaps))
        lead = "The list of URLs is partial, so more URLs may be blocked than we count."
        yield " ".join([lead, *gaps[:3]])


def _is_no_edit(own: Version, earlier: Version) -> bool:
    """A mistake in the file of staging must never be recommended as a line to add."""
    new, old = own.file, earlier.file
    if new.origins and old.origins and set(new.origins).isdisjoint(old.origins):
        return True
    if new.edited or new.content == old.content:
        return False
    return new.source.is_from_site or bool(first_page.new_errors(earlier, own))


def _live_first(own: Version, other: Version) -> tuple[Version, Version]:
    """The live file is the earlier one, unless something shows that it is the other."""
    earlier, hosts = other.file, own.matrix.addresses.origins[:1]
    has_the_urls = any(host in own.file.origins and host not in earlier.origins for host in hosts)
    is_alone_fetched = own.file.source.is_from_site and not (
        earlier.source.is_from_site or earlier.origins
    )
    # A file that blocks the whole site, beside one that does not, is that of staging.
    is_alone_open = is_shut_out(earlier, GOOGLEBOT) and not is_shut_out(own.file, GOOGLEBOT)
    return (own, other) if has_the_urls or is_alone_fetched or is_alone_open else (other, own)


def _name_of(file: Robots, other: Robots, fallback: str) -> str:
    if file.origin and file.origin != other.origin:
        return f"the file of {file.origin.removeprefix('https://')}"
    has_own_name = file.source.name and file.source.name != other.source.name
    return f"the file {file.source.name}" if has_own_name else fallback


def _conditions(page: FirstPage, matrix: Matrix) -> Iterator[str]:
    live = page.live.file
    if page.is_comparison:
        named = [(f"{name}: ", each.file) for name, each in page.versions]
    else:
        named = [
            ("", live if live.origins else live.copy(stands_in_for=matrix.robots.stands_in_for))
        ]
    for lead, file in [*named, *((f"On {file.origin}: ", file) for file in matrix.others)]:
        if file.conditions:
            yield lead + " ".join(file.conditions)


def _appendix(live: Version, sample_urls: Iterable[object]) -> Appendix:
    matrix, audit, tidied = live.matrix, Audit(live.matrix), tidy(live.file, live.findings)
    is_long = len(matrix.addresses) > _MOST_URLS
    largest = audit.sections(audit.rows())[:_MOST_SECTIONS] if is_long else []
    samples = live.file.matrix(matrix.bots, sample_urls)
    return Appendix(
        policy=ai_policy(live.file),
        overview=overview(live.file),
        tidy=tidied,
        notes=[note for note in live.findings.notes if not (tidied and note.code == REDUNDANT)],
        totals=audit.totals(matrix.bots[0]),
        sections=section_grid(largest, matrix.bots, matrix.alike()) if largest else None,
        verdicts=_verdicts(matrix, _rows_to_show(matrix)),
        samples=samples,
        sample_verdicts=_verdicts(samples, range(min(len(samples.addresses), _MOST_URLS))),
    )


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


def _verdicts(matrix: Matrix, rows: Sequence[int]) -> Verdicts:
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
