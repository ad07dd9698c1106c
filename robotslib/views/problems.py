"""A file's problems, drawn."""

from markupsafe import Markup

from robotslib.analysis.lint.findings import Findings
from robotslib.views.html import template

_FINDINGS = template("""
{% if not findings.serious %}
  <p class="rl-lead">No errors and no warnings
    {{- "" if findings.complete else " in what could be checked" }}.</p>
{% endif %}
{% for finding in findings %}
  <div class="rl-finding">
    <span class="rl-severity rl-{{ finding.severity }}">{{ finding.severity }}</span>
    <div><p>{{ finding.message | cited }}</p>
      <div class="rl-row">
        <span class="rl-muted">
          {%- if finding.lines %}{{ on_lines(finding.lines) | cited }} · {% endif %}
          {{- finding.code }}</span>
        {% if finding.example %}
          {{ link("Explain an example", bot=finding.bot.name, url=finding.example) }}
        {% endif %}
        {% if finding.fix %}{{ link("Fix: " ~ finding.fix.title ~ "…", fix=loop.index0) }}
        {% endif %}
      </div>
    </div>
  </div>
{% endfor %}
""")


def problems(findings: Findings) -> Markup:
    return _FINDINGS(findings=findings)
