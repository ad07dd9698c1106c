"""Find what is wrong with a file.

The functions in `checks/` make findings, with candidates for a fix. `trial.py` tries each one, and
only one that passes becomes the fix. Trying also shows which findings merely follow from another:
they are gone once the other is fixed. Those are told as part of their cause.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from robotslib.analysis.lint.checks import TOO_INTRICATE, run_checks
from robotslib.analysis.lint.checks.other_hosts import blocked_on_other_hosts
from robotslib.analysis.lint.context import Context, deleting, lines_of
from robotslib.analysis.lint.findings import INFO, Aim, Finding, Findings
from robotslib.analysis.lint.own_urls import OwnUrls
from robotslib.analysis.lint.trial import Trials
from robotslib.analysis.roles import Role, rule_roles
from robotslib.analysis.shapes import STEPS, Budget, UncheckedError
from robotslib.common.wording import count, quote
from robotslib.robots import Robots, require_files

REDUNDANT = "redundant-rule"
_MANAGED = (
    "These lines are marked as Cloudflare's. If Cloudflare adds them, change them in its dashboard."
)


def lint(
    robots: Robots,
    urls: Iterable[object] = (),
    sitemap_urls: Iterable[object] = (),
    *,
    others: Iterable[Robots] = (),
    steps: int = STEPS,
) -> Findings:
    """Find a file's problems. They come with the gravest first, and most have a checked `fix`.

    Args:
        robots: The file.
        urls: The site's URLs, which show which of the possible problems are real. A list from
            `read_urls` brings its clicks along.
        sitemap_urls: The URLs in the site's sitemaps. None of them should be blocked.
        others: The files of other hosts, such as the CDN that some of the URLs are on.
        steps: The most work to spend. Past it, the result is not `complete`.

    Raises:
        RobotsError: If `robots` is no `Robots`, or the URLs are no list.
    """
    require_files(robots)
    if not robots.status.is_file:
        robots = robots.copy(content=b"")
    mapped = robots.read_list(sitemap_urls)
    matrix = robots.matrix([], urls, others, sitemap_urls=mapped)
    weights = matrix.addresses.weights
    own = OwnUrls(
        [matrix.addresses[row].path for row in matrix.own_rows],
        [weights[row] for row in matrix.own_rows] if weights else (),
    )
    in_sitemap = [
        matrix.addresses[row]
        for row in dict.fromkeys(matrix.rows_of(mapped))
        if matrix.judges[row] is matrix.robots
    ]
    context = Context(robots, own, in_sitemap, Budget(steps))
    found = run_checks(context)
    trials = Trials(context, found, Budget(steps))
    findings = list(_causes_alone(robots, found, trials))
    findings += blocked_on_other_hosts(matrix)
    try:
        # Which rules are redundant must not depend on the URLs, or the overview would disagree.
        needed = (
            lines_with_mistakes(robots, context.budget)
            if own or context.sitemap_urls
            else serious_lines(robots, found)
        )
        findings += _causes_alone(robots, _redundant_rules(robots, needed, context.budget), trials)
    except UncheckedError:
        findings += [] if TOO_INTRICATE in findings else [TOO_INTRICATE]
    return Findings(sorted(findings, key=lambda finding: (finding.severity.rank, finding.lines)))


def lines_with_mistakes(robots: Robots, budget: Budget) -> set[int]:
    """The lines of the file's errors and warnings, without the work of trying fixes."""
    return serious_lines(robots, run_checks(Context(robots, OwnUrls(), (), budget)))


def serious_lines(robots: Robots, findings: Iterable[Finding]) -> set[int]:
    """The lines that errors and warnings are about. A User-agent line stands for its rules too."""
    lines = {line for each in findings if each.severity is not INFO for line in each.lines}
    for group in robots.groups:
        if any(agent.number in lines for agent in group.agents):
            lines.update(line.number for line in group.rule_lines)
    return lines


def _causes_alone(robots: Robots, untold: list[Finding], trials: Trials) -> Iterator[Finding]:
    """The checks give causes before their effects, so a finding can explain only later ones."""
    while untold:
        finding, *later = untold
        fix, effects, danger = trials.run(finding, later)
        untold = [other for other in later if other not in effects]
        # Of equally grave ones, that with an example says best what is at stake.
        gravest = min([finding, *effects], key=lambda each: (each.severity.rank, not each.example))
        shown = next((each for each in (gravest, finding, *effects) if each.example), finding)
        cause, action = finding.cause, f"{finding.action} {danger}".strip()
        if gravest is not finding:
            cause = replace(finding, action="").message
        if finding.lines and finding.lines[0] in robots.managed_lines and not fix:
            action = f"{action} {_MANAGED}".strip()
        yield replace(
            finding,
            severity=gravest.severity,
            harm=gravest.harm,
            cause=cause,
            action=action,
            candidates=(),
            example=shown.example,
            bot=shown.bot,
            fix=fix,
            effects=tuple(dict.fromkeys(effect.code for effect in effects)),
        )


def _redundant_rules(robots: Robots, needed: set[int], budget: Budget) -> list[Finding]:
    """This is the slowest check, so it is not among those that each trial runs again."""
    roles = rule_roles(robots, budget, needed=needed)
    lines = lines_of(line for line, each in roles.items() if each.role is Role.REDUNDANT)
    if not lines:
        return []
    harm = (
        f"{count(len(lines), 'rule')} can be deleted with no change to any verdict, such as "
        f"{quote(str(roles[lines[0]].rule))}"
    )
    return [
        Finding(REDUNDANT, INFO, lines, harm, candidates=[deleting(robots, lines, Aim.NO_CHANGE)])
    ]
