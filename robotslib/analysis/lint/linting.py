"""Find what is wrong with a file.

The checks in `checks/` find faults and propose edits. `gate.py` tries each edit, and only one that
passes becomes a fix. Trying an edit also shows which faults merely follow from another: they are
gone once the other is mended. Those are told as part of their cause.
"""

from collections.abc import Iterable, Iterator

from robotslib.analysis.lint.checks import find_faults
from robotslib.analysis.lint.checks.faults import Fault, Subject
from robotslib.analysis.lint.checks.own_urls import OwnUrls
from robotslib.analysis.lint.findings import Finding, Findings
from robotslib.analysis.lint.trial import Gate, Outcome
from robotslib.analysis.shapes import STEPS, Budget
from robotslib.robots import Robots
from robotslib.rows import read_rows
from robotslib.urls import Address

_Urls = Iterable[str | Address] | Address

_MANAGED = (
    "Cloudflare writes this part of the file: change it in Cloudflare's dashboard, as an edit "
    "here would be lost."
)


def lint(
    robots: Robots, urls: _Urls = (), sitemap_urls: _Urls = (), *, steps: int = STEPS
) -> Findings:
    """The file's problems, the gravest first. URLs show which of the possible harms are real."""
    if not robots.status.is_file:
        robots = Robots(b"", robots.origins, robots.source, robots.status)
    own = OwnUrls([address.path for address in _covered(robots, urls)])
    subject = Subject(robots, own, _covered(robots, sitemap_urls), Budget(steps))
    faults = find_faults(subject)
    findings = _causes_alone(robots, faults, Gate(subject, faults, Budget(steps)))
    return Findings(sorted(findings, key=lambda finding: (finding.severity.rank, finding.lines)))


def _covered(robots: Robots, urls: _Urls) -> list[Address]:
    addresses = read_rows(urls, robots.origin)
    return [address for address in addresses if address.path and robots.covers(address.origin)]


def _causes_alone(robots: Robots, faults: list[Fault], gate: Gate) -> Iterator[Finding]:
    """The faults come with causes before their effects, so a fault can explain only later ones."""
    untold = faults
    while untold:
        fault, *later = untold
        outcome = gate.judge(fault, later)
        untold = [other for other in later if other not in outcome.effects]
        yield _finding(robots, fault, outcome)


def _finding(robots: Robots, fault: Fault, outcome: Outcome) -> Finding:
    effects = sorted(outcome.effects, key=lambda effect: effect.severity.rank)
    gravest = min([fault, *effects], key=lambda each: each.severity.rank)
    shown = next((each for each in (gravest, fault, *effects) if each.example), fault)
    sentences = [fault.message]
    if effects:
        sentences.append(effects[0].told_after("As a result,"))
    if fault.lines and robots.is_managed(fault.lines[0]) and not outcome.fix:
        sentences.append(_MANAGED)
    return Finding(
        fault.code,
        gravest.severity,
        fault.lines,
        " ".join(sentences),
        outcome.fix,
        shown.example,
        shown.bot,
        tuple(dict.fromkeys(effect.code for effect in effects)),
    )
