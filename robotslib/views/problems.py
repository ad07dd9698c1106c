"""A file's problems, drawn."""

from markupsafe import Markup

from robotslib.analysis.findings import Findings
from robotslib.views.html import template

_FINDINGS = template("""
{% if not findings.serious %}<p class="rl-lead">No errors and no warnings.</p>{% endif %}
{% for finding in findings %}
  <div class="rl-finding">
    <span class="rl-severity rl-{{ finding.severity }}">{{ finding.severity }}</span>
    <div><p>{{ finding.message | prose }}</p>
      <div class="rl-row">
        <span class="rl-muted">{{ on_lines(finding.lines) ~ " · " if finding.lines }}
          {{- finding.code }}</span>
        {% if finding.example %}
          {{ button("Explain an example", "select", finding.bot.name, finding.example,
            look="rl-link") }}
        {% endif %}
        {% if finding.fix %}{{ button("Fix: " ~ finding.fix.title ~ "…", "offer_fix",
          loop.index0) }}
        {% endif %}
      </div>
    </div>
  </div>
{% endfor %}
""")


def problems(findings: Findings) -> Markup:
    return _FINDINGS(findings=findings)
