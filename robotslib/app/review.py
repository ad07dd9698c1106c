"""What is worked out once the user pauses: the whole file, totals, and edits on offer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from robotslib.address_list import Urls
from robotslib.analysis.audit import Audit, Section, Show, Totals
from robotslib.analysis.diff.changes import Diff, default_bots, diff
from robotslib.analysis.diff.impacts import Impacts
from robotslib.analysis.expectations.checking import Outcome
from robotslib.analysis.expectations.outcomes import Outcomes
from robotslib.analysis.fix import Fix
from robotslib.analysis.lint.findings import Findings
from robotslib.analysis.lint.linting import lint
from robotslib.analysis.overview.summary import Overview, overview
from robotslib.analysis.policy.reading import Policy, ai_policy
from robotslib.analysis.tidy import tidy
from robotslib.analysis.triage import Triage
from robotslib.app.scenario import Scenario
from robotslib.app.view import Tab, View
from robotslib.bots import CATALOGUE, Bot
from robotslib.matrix import Matrix
from robotslib.robots import Robots
from robotslib.sources.lists.typed_expectations import read_typed_expectations
from robotslib.urls import Address


@dataclass(frozen=True)
class Review:
    """What holds for the whole of a matrix's file. What only one tab shows waits for that tab."""

    matrix: Matrix
    findings: Findings
    changed: Diff
    outcomes: Outcomes

    @cached_property
    def overview(self) -> Overview:
        return overview(self.matrix.robots)

    @cached_property
    def policy(self) -> Policy:
        return ai_policy(self.matrix.robots)

    @cached_property
    def tidy(self) -> Fix | None:
        return tidy(self.matrix.robots, self.findings)


class Summary(NamedTuple):
    """A long list, for one bot. Only the Site tab asks for the sections and the rules."""

    matrix: Matrix
    rows: Sequence[int]
    totals: Totals
    sections: Sequence[Section] = ()
    rules: Triage | None = None
    alike: Sequence[tuple[Bot, ...]] = ()


class Offer(NamedTuple):
    fix: Fix
    changed: Diff
    broken: list[Outcome]
    """The expectations that hold now, and would not after the edit."""


class Results(NamedTuple):
    """What the last tasks found."""

    review: Review | None = None
    summary: Summary | None = None
    offers: Sequence[Offer] = ()


def own_urls(matrix: Matrix, scenario: Scenario) -> Urls:
    """The matrix's URLs, less any example URLs. `scenario` is the one that the matrix shows."""
    if scenario.from_example.urls:
        return replace(scenario, typed=scenario.own_typed).urls
    return matrix.addresses if scenario.lists or scenario.typed_urls else Urls()


def outcomes(robots: Robots, scenario: Scenario, urls: Iterable[Address] = ()) -> Outcomes:
    rows, unread = read_typed_expectations(scenario.expected)
    return Outcomes(robots, rows, urls if rows else (), unread)


def review(matrix: Matrix, scenario: Scenario) -> Review:
    robots, urls = matrix.robots, own_urls(matrix, scenario)
    findings = lint(robots, urls, scenario.lists.sitemap_urls, others=matrix.others)
    found = outcomes(robots, scenario, urls)
    _ = found.conflicts, found.exceptions  # They are slow, so not left for the page to draw.
    return Review(matrix, findings, _diff(scenario.earlier, robots, matrix, urls), found)


def offer(fix: Fix, matrix: Matrix, scenario: Scenario) -> Offer:
    urls, broken = own_urls(matrix, scenario), []
    if not fix.is_exact:  # An edit that was written for the expectations tells of them itself.
        pairs = zip(outcomes(fix.before, scenario), outcomes(fix.after, scenario), strict=True)
        broken = [after for before, after in pairs if before.holds and not after.holds]
    return Offer(fix, _diff(fix.before, fix.after, matrix, urls), broken)


def _diff(old: Robots, new: Robots, matrix: Matrix, urls: Urls) -> Diff:
    """A diff that also covers little-known bots whose fallback changes, as offers name those."""
    reached = (
        bot
        for bot in CATALOGUE
        if bot.fallbacks and old.choice(bot).rulebook.essence != new.choice(bot).rulebook.essence
    )
    return diff(old, new, [*default_bots(old, new), *matrix.bots, *reached], urls=urls)


def summary(matrix: Matrix, scenario: Scenario, bot: Bot, view: View) -> Summary:
    audit, (show, search, section, rule_line) = Audit(matrix), view.filter
    impacts = Impacts(scenario.earlier, matrix) if show is Show.CHANGED else None
    rows = audit.rows(show, search, section, bot=bot, rule_line=rule_line, impacts=impacts)
    if view.tab is not Tab.SITE:
        return Summary(matrix, rows, audit.totals(bot))
    sections = (audit.parameters if view.by_parameter else audit.sections)(rows, section, search)
    rules = Triage(matrix, bot, scenario.lists.sitemap_urls)
    for each in rules.blocking:
        _ = each.accidents  # It is slow, and better worked out here than while the page draws.
    return Summary(matrix, rows, audit.totals(bot), sections, rules, matrix.alike())
