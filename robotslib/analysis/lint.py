"""Find what is wrong with a file. To add a check, write a `@check` function in `checks/`."""

from collections.abc import Iterable
from dataclasses import replace

from robotslib.analysis import checks  # noqa: F401 (importing them registers them)
from robotslib.analysis.findings import CHECKS, Finding, Findings, Severity, Subject
from robotslib.analysis.shapes import STEPS, Budget, UncheckedError
from robotslib.robots import Robots
from robotslib.urls import Address, read_addresses

_UNCHECKED = Finding(
    "not-fully-checked",
    Severity.INFO,
    (),
    "This file is too intricate to check whole. It may have more rules that do nothing, or that a "
    "named bot loses, than are listed here.",
)


def lint(
    robots: Robots,
    urls: Iterable[str | Address] = (),
    sitemap_urls: Iterable[str | Address] = (),
    *,
    steps: int = STEPS,
) -> Findings:
    """The file's problems, the gravest first. Two of the checks need URLs to speak."""
    if not robots.status.is_file:
        robots = Robots(b"", robots.origins, robots.source, robots.status)
    own, listed = (read_addresses(given, robots.origin) for given in (urls, sitemap_urls))
    subject, findings = Subject(robots, own, listed, Budget(steps)), Findings()
    for check in CHECKS:
        try:
            for finding in check(subject):
                fits = not (finding.fix and finding.fix.after.outgrows(robots))
                findings.append(finding if fits else replace(finding, fix=None))
        except UncheckedError:
            if findings.complete:
                findings.append(_UNCHECKED)
    findings.sort(key=lambda finding: (list(Severity).index(finding.severity), finding.lines))
    return findings
