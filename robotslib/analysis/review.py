"""Everything that is worked out about a draft once the typing pauses."""

from collections.abc import Sequence
from dataclasses import dataclass

from robotslib.analysis.audit import Audit
from robotslib.analysis.changes import Diff, default_bots, diff
from robotslib.analysis.findings import Findings
from robotslib.analysis.impacts import Impacts
from robotslib.analysis.lint import lint
from robotslib.analysis.policy import Policy, ai_policy
from robotslib.bots import DEFAULT_BOTS
from robotslib.robots import Matrix, Robots
from robotslib.urls import Address


@dataclass(frozen=True, eq=False)
class Review:
    diff: Diff
    findings: Findings
    stances: Policy
    audit: Audit
    impacts: Impacts


def review(
    matrix: Matrix,
    earlier: Robots,
    weights: Sequence[float] | None = None,
    own_urls: Sequence[Address] = (),
    sitemap_urls: Sequence[Address] = (),
) -> Review:
    """The matrix's file by itself and against an earlier one."""
    robots, audit = matrix.robots, Audit(matrix, matrix.under(earlier), weights)
    bots = [*default_bots(earlier, robots), *matrix.bots]
    found = diff(earlier, robots, bots, urls=matrix.addresses, weights=weights)
    stances = ai_policy(robots, [*DEFAULT_BOTS, *matrix.bots])
    return Review(found, lint(robots, own_urls, sitemap_urls), stances, audit, found.impacts)
