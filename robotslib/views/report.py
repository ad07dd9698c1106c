"""One HTML file for a client. It has no scripts and loads nothing, so it reads offline."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from heapq import nsmallest
from typing import NamedTuple, SupportsFloat

from markupsafe import Markup

from robotslib.analysis.audit import Audit
from robotslib.analysis.diff.changes import Diff, cite, default_bots, diff
from robotslib.analysis.diff.impacts import read_weights
from robotslib.analysis.lint.linting import lint
from robotslib.analysis.overview.summary import overview
from robotslib.analysis.policy.reading import ai_policy
from robotslib.analysis.shares import who
from robotslib.bots import DEFAULT_BOTS, Bot
from robotslib.common.wording import series
from robotslib.errors import RobotsError
from robotslib.logins import without_logins
from robotslib.robots import Matrix, Robots
from robotslib.rows import NoAddress
from robotslib.urls import Address
from robotslib.views.changes import changes
from robotslib.views.grids import section_grid
from robotslib.views.html import template, without_buttons
from robotslib.views.overview import overview as overview_view
from robotslib.views.policy import policy
from robotslib.views.problems import problems
from robotslib.views.style import RESULTS
from robotslib.views.tables import grid_table

_MOST_URLS = 100
_MOST_SECTIONS = 30
_MOST_LINES = 200

_REPORT = template(
    """
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>robots.txt report: {{ name | visible }}</title>
<style>{{ style }}
:root { color-scheme: light dark; }
body { margin: 2rem auto; padding: 0 1rem; max-width: 62rem; font-family: system-ui, sans-serif; }
.rl h1 { font-size: 1.6rem; } .rl h2 { margin: 1.8rem 0 .5rem; break-after: avoid; }
.rl pre { max-height: none; white-space: pre-wrap; }
* { print-color-adjust: exact; -webkit-print-color-adjust: exact; }
tr, .rl-finding, .rl-stance { break-inside: avoid; }
@media print {
  :root { color-scheme: light; }
  body { margin: 0; zoom: .8; } .rl .rl-scroll { overflow: visible; }
}
</style>
</head>
<body class="rl">
<h1>robots.txt report: {{ name | visible }}</h1>
<p class="rl-muted">{{ today }}.
  {% if robots.edited %}
    This is about an edited copy: a live site changes only when the file is uploaded.
  {% endif %}
  {% if comparison and not changes %}
    No verdict and no directive differs from {{ earlier_name | visible }}.
  {% endif %}</p>
{% if not robots.status.is_file %}
  <p class="rl-lead">These verdicts follow from {{ "a simulated " if robots.status.simulated }}
    {{- "lack of an answer" if robots.status.code is none else robots.status }}, not from any rule.
  </p>
{% endif %}
{% if overview %}<h2>Overview</h2>{{ overview }}{% endif %}
{% if changes %}
  <h2>Changes</h2>
  <p>Compared with {{ earlier_name | visible }}, over every possible URL.
    {{ "The list of URLs is partial." if partial }}</p>
  {{ changes }}
{% endif %}
{% if robots.status.is_file %}<h2>Problems</h2>{{ problems }}{% endif %}
<h2>AI policy</h2>
{{ policy }}
{% if own %}
  <h2>Your URLs</h2>
  {% if partial %}<p><b>The list of URLs is partial.</b></p>{% endif %}
  {% if adopted %}
    <p>URLs on {{ adopted | visible }} are judged by their paths, as if this file were there.</p>
  {% endif %}
  {{ own }}
{% endif %}
{% if samples %}
  <h2>Sample URLs</h2>
  <p>These URLs are made up, to show what the rules do. They are not taken from the site.</p>
  {{ samples }}
{% endif %}
{% if robots.status.is_file and robots.lines | length <= most_lines %}
<h2>The file</h2>
<pre>{% for line in robots.lines %}
{{ "%3d" | format(line.number) }}  {{ without_logins(line.raw | visible) }}
{% endfor %}</pre>
{% endif %}
</body>
</html>
""",
    most_lines=_MOST_LINES,
    without_logins=without_logins,
)

_OWN_URLS = template("""
<p>{{ totals }}</p>
{% if sections %}<h4>Percent blocked in the largest sections</h4>{{ sections }}{% endif %}
{% if total > shown %}
  <h4>{{ shown }} of the {{ count(total, "URL") }}: first those blocked for {{ totals.bot }}
    {{- ", and by clicks" if totals.clicks }}</h4>
{% endif %}
{{ table }}
""")

_VERDICTS = template("""
<table class="rl-urls">
  <thead><tr><th>URL</th>{% if audit.weights %}<th class="rl-figure">Clicks</th>{% endif %}
    <th>Verdict and deciding rule</th></tr></thead>
  {% for row, outcomes in rows.items() %}
    <tr><td><code>{{ audit.matrix.addresses[row].text | visible }}</code></td>
      {% if audit.weights %}
        <td class="rl-figure">{{ "{:,.0f}".format(audit.weights[row]) }}</td>
      {% endif %}
      <td>{% for allowed, text in outcomes %}
        <p>{{ badge(allowed) }} {{ text | prose }}</p>
      {% endfor %}</td></tr>
  {% endfor %}
</table>
""")


class _Outcome(NamedTuple):
    """A verdict on one URL, with for whom and why."""

    allowed: bool | None
    text: str


def client_report(
    robots: Robots,
    *,
    bots: Iterable[str | Bot] = DEFAULT_BOTS,
    urls: Iterable[object] = (),
    weights: Iterable[SupportsFloat | None] | None = None,
    sample_urls: Iterable[object] = (),
    earlier: Robots | None = None,
    earlier_name: str = "",
    others: Iterable[Robots] = (),
    sitemap_urls: Iterable[str | Address] = (),
    partial: bool = False,
) -> str:
    """The file's overview, its changes from an `earlier` one, its problems, policy and verdicts.

    `urls` are the site's own, with their clicks as `weights`; `partial` says that some are missing.
    Made-up URLs go in `sample_urls`: they are labelled so, and nothing is concluded from them.
    """
    matrix = robots.matrix(bots, urls, others)
    if not matrix.bots:
        raise RobotsError("A report needs at least one bot.")
    # Changes judges the URLs of the earlier file's site by their paths, so the list does too.
    adopted = [origin for origin in matrix.uncovered_origins if earlier and earlier.covers(origin)]
    if adopted:
        standing_in = replace(robots, origins=(*robots.origins, *adopted))
        matrix = standing_in.matrix(matrix.bots, matrix.addresses, matrix.others)
    audit = Audit(matrix, weights=read_weights(weights, len(matrix.addresses)))
    samples = Audit(robots.matrix(matrix.bots, sample_urls))
    readable = [address for address in matrix.addresses if not isinstance(address, NoAddress)]
    findings = lint(robots, readable, sitemap_urls)
    comparison = None if earlier is None else _compared(earlier, robots, audit)

    def draw() -> Markup:
        has_changes = comparison is not None and (comparison.differs or not comparison.complete)
        return _REPORT(
            name=robots.origin or robots.source or "a draft",
            style=Markup(RESULTS),
            today=date.today().isoformat(),
            robots=robots,
            partial=partial,
            adopted=series(adopted, most=3) if adopted else "",
            overview=overview_view(overview(robots), unfolds=False)
            if robots.status.is_file
            else None,
            comparison=comparison,
            earlier_name=earlier_name or _name_of(earlier, robots),
            changes=changes(comparison, unfolded=True) if comparison and has_changes else None,
            problems=problems(findings),
            policy=policy(ai_policy(robots)),
            own=_own_urls(audit) if matrix.addresses else None,
            samples=_verdicts(samples, samples.rows()[:_MOST_URLS]) if samples.rows() else None,
        )

    return str(without_buttons(draw))


def _compared(earlier: Robots, robots: Robots, audit: Audit) -> Diff:
    bots = [*default_bots(earlier, robots), *audit.matrix.bots]
    return diff(earlier, robots, bots, urls=audit.matrix.addresses, weights=audit.weights)


def _name_of(earlier: Robots | None, robots: Robots) -> str:
    place = earlier and (earlier.source or earlier.origin)
    if not place:
        return "an earlier version of the file"
    is_same_place = place in (robots.source, robots.origin)
    return f"an earlier version of {place}" if is_same_place else place


def _own_urls(audit: Audit) -> Markup:
    matrix, rows, sections = audit.matrix, audit.rows(), None
    if len(rows) > _MOST_URLS:
        largest = audit.sections(rows)[:_MOST_SECTIONS]
        sections = grid_table(section_grid(largest, matrix.bots, matrix.alike()))
    verdicts = matrix.column(matrix.bots[0]).allowed
    shown = nsmallest(_MOST_URLS, rows, lambda r: (verdicts[r] is not False, -audit.clicks([r])))
    return _OWN_URLS(
        totals=audit.totals(matrix.bots[0]),
        sections=sections,
        total=len(rows),
        shown=len(shown),
        table=_verdicts(audit, shown),
    )


def _verdicts(audit: Audit, rows: Iterable[int]) -> Markup:
    return _VERDICTS(audit=audit, rows={row: _outcomes(audit.matrix, row) for row in rows})


def _outcomes(matrix: Matrix, row: int) -> list[_Outcome]:
    """One for each deciding rule, blocks first."""
    address, owner = matrix.addresses[row], matrix.owners[row]
    if isinstance(address, NoAddress):
        return [_Outcome(None, address.reason)]
    if owner is None:
        return [_Outcome(None, f"This file does not speak for {address.origin}.")]
    file, sharing = matrix.files[owner], defaultdict(list)
    for bot in matrix.bots:
        winners, allowed = matrix.column(bot)
        sharing[allowed[row], cite(winners[row], file, bot)].append(bot)
    place = f", in the file of {file.origin}" if owner else ""
    outcomes = [
        _Outcome(allowed, f"for {who(bots, matrix.bots)}: {decider}{place}")
        for (allowed, decider), bots in sharing.items()
    ]
    return sorted(outcomes, key=lambda outcome: bool(outcome.allowed))
