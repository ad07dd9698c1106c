"""One HTML file for a client. It has no scripts and loads nothing, so it reads offline."""

from datetime import date

from markupsafe import Markup

from robotslib.analysis.review import Review
from robotslib.views import changes, tables
from robotslib.views.heatmaps import section_grid, verdict_grid
from robotslib.views.html import template, without_buttons
from robotslib.views.policy import policy
from robotslib.views.problems import problems
from robotslib.views.style import RESULTS

_MOST_URLS = 100
_MOST_SECTIONS = 30

_REPORT = template("""
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>robots.txt report: {{ name }}</title>
<style>{{ style }}
body { margin: 2rem auto; padding: 0 1rem; max-width: 62rem; font-family: system-ui, sans-serif; }
.rl h1 { font-size: 1.6rem; } .rl h2 { margin: 1.8rem 0 .5rem; break-after: avoid; }
.rl pre { max-height: none; white-space: pre-wrap; }
* { print-color-adjust: exact; -webkit-print-color-adjust: exact; }
tr, .rl-finding, .rl-stance { break-inside: avoid; }
@media print { body { margin: 0; zoom: .8; } .rl .rl-scroll { overflow: visible; } }
</style>
</head>
<body class="rl">
<h1>robots.txt report: {{ name }}</h1>
<p class="rl-muted">{{ today }} · {{ count(total, "URL") }} · {{ count(bots, "bot") }} · Verdicts
  follow Google's reading of the file. A live site changes only when the file is uploaded.</p>
{% if not robots.status.is_file %}
  <p class="rl-lead">These verdicts follow from {{ robots.status }}, not from any rule.</p>
{% endif %}
{% if partial %}<p class="rl-lead">The list of URLs is partial.</p>{% endif %}
{% if robots.status.is_file %}<h2>Changes</h2>{{ changes }}{% endif %}
<h2>Problems</h2>
{{ problems }}
<h2>AI policy</h2>
{{ policy }}
<h2>Verdicts</h2>
{% if sections %}<h4>Percent blocked in the largest sections</h4>{{ sections }}{% endif %}
{% if total > shown %}<h4>The {{ shown }} URLs that matter most: those blocked for
  {{ first_bot }}, then by clicks</h4>{% endif %}
{{ verdicts }}
{% if robots.status.is_file and not robots.lines[200:] %}
<h2>The file</h2>
<pre>{% for line in robots.lines %}
{{ "%3d" | format(line.number) }}  {{ line.raw | visible }}
{% endfor %}</pre>
{% endif %}
</body>
</html>
""")


def report(review: Review, partial: bool = False) -> str:
    """Changes, problems, AI policy and verdicts. `partial` says that URLs are missing."""
    return str(without_buttons(lambda: _report(review, partial)))


def _report(review: Review, partial: bool) -> Markup:
    audit, matrix = review.audit, review.audit.now
    robots, rows, sections = matrix.robots, audit.rows(), None
    if len(rows) > _MOST_URLS:
        sections = section_grid(audit.sections(rows)[:_MOST_SECTIONS], matrix.bots)
        verdicts = matrix.column(matrix.bots[0]).allowed
        rows = sorted(rows, key=lambda row: (verdicts[row] is not False, -audit.clicks([row])))
    shown = matrix.part(rows[:_MOST_URLS])
    changed = [
        changes.summary(review.diff),
        changes.impacts(audit, review.impacts) if review.diff.differs else "",
        changes.effects(review.diff, few=50),
    ]
    return _REPORT(
        name=robots.origin or robots.source or "a draft",
        style=Markup(RESULTS),
        today=date.today().isoformat(),
        robots=robots,
        partial=partial,
        total=len(rows),
        shown=len(shown.addresses),
        bots=len(matrix.bots),
        first_bot=matrix.bots[0],
        changes=Markup().join(changed).replace(Markup("<details"), Markup("<details open")),
        problems=problems(review.findings),
        policy=policy(review.stances),
        sections=sections and tables.grid_table(sections),
        verdicts=tables.grid_table(verdict_grid(shown)),
    )
