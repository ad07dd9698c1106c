"""What an edit changes, drawn."""

from collections.abc import Sequence

from markupsafe import Markup

from robotslib.analysis.audit import Audit, Impact
from robotslib.analysis.changes import Diff, cite
from robotslib.edits import changed_lines
from robotslib.robots import Robots
from robotslib.views.html import template

_EFFECTS = template(
    """
{% macro draw(flip, bot) %}
  <li>{{ badge(flip.now_allowed, "now allowed" if flip.now_allowed else "now blocked") }}
    <code>{{ flip.example | shorten(90) }}</code>
    {% if explainable %}
      {{ button("Explain", "select", bot.name, flip.example, look="rl-link") }}
      {{ button("Add to URLs", "add_url", flip.example, look="rl-link") }}
    {% endif %}
    <div class="rl-muted">Before: {{ cite(flip.before, diff.old) | prose }}.
      After: {{ cite(flip.after, diff.new) | prose }}.</div></li>
{% endmacro %}
{% set changed = diff.effects | rejectattr("direction", "eq", "unchanged") | list %}
{% for effect in changed[:20] %}
  <div class="rl-effect">
    <h4>{{ headings[effect.direction] }} {{ effect.bots | map("string") | series(8) }}</h4>
    <ul>{% for flip in effect.flips[:few] %}{{ draw(flip, effect.bots[0]) }}{% endfor %}</ul>
    {% if effect.flips[few:] %}
      <details><summary>{{ count(effect.flips[few:] | length, "more change") }}</summary>
        <ul>{% for flip in effect.flips[few:50] %}{{ draw(flip, effect.bots[0]) }}{% endfor %}</ul>
        {% if effect.flips[50:] %}<p class="rl-muted">Only the first 50 are listed.</p>{% endif %}
      </details>
    {% endif %}
    {% if effect.flips and not effect.complete %}
      <p>Not fully checked: there may be more.</p>
    {% endif %}
  </div>
{% endfor %}
{% if changed[20:] %}<p>And {{ count(changed[20:] | length, "more set") }} of bots.</p>{% endif %}
{% for effect in diff.effects if changed and effect.direction == "unchanged" %}
  <p class="rl-muted">Unchanged for {{ effect.bots | map("string") | series(8) }}.</p>
{% endfor %}
{% if diff.removed_lines or diff.added_lines %}
  <h4>Other lines, which decide no verdict</h4>
  <ul>
  {% for word, lines in (("Removed", diff.removed_lines), ("Added", diff.added_lines)) %}
    {% for line in lines[:20] %}
      <li>{{ word }}: <code>{{ line.raw | visible | shorten(120) }}</code></li>
    {% endfor %}
    {% if lines[20:] %}<li>{{ word }}: {{ count(lines[20:] | length, "more line") }}</li>{% endif %}
  {% endfor %}
  </ul>
{% endif %}
""",
    cite=cite,
    headings={
        "closes": "Blocks URLs for",
        "opens": "Opens URLs for",
        "both": "Blocks some URLs and opens others for",
        "not fully checked": "Not fully checked for",
    },
)

_IMPACTS = template("""
{% for impact in impacts[:4] %}
  <details class="rl-impact rl-edge-{{ tones[impact.now_allowed] }}"><summary>{{ impact }}</summary>
    <table>
    {% for row in impact.rows[:10] %}
      <tr><td><code>{{ audit.now.addresses[row].text | visible | shorten(90) }}</code></td>
        <td class="rl-figure">{{ count(audit.weights[row], "click") if audit.weights }}</td></tr>
    {% endfor %}
    </table>
  </details>
{% endfor %}
{% if audit.weights and not impacts | selectattr("loses_search_clicks") | list %}
  <p>None of your {{ count(audit.weights | sum, "click") }} is lost to a search engine.</p>
{% endif %}
""")

_LINE_EDIT = template("""
<div class="rl-patch">
{% for sign, line in lines[:24] %}
  <div class="rl-{{ 'added' if sign == '+' else 'removed' }}">{{ sign }}
    {{ line | visible | shorten(120) }}</div>
{% endfor %}
{% if lines[24:] %}<div>… and {{ count(lines[24:] | length, "more line") }}</div>{% endif %}
</div>
""")


def summary(diff: Diff) -> Markup:
    return Markup('<p class="rl-lead">{}</p>').format(diff.summary)


def effects(diff: Diff, explainable: bool = True, few: int = 4) -> Markup:
    """The changes bot by bot, each with an example and the deciding lines."""
    return _EFFECTS(diff=diff, explainable=explainable, few=few)


def impacts(audit: Audit, found: Sequence[Impact]) -> Markup:
    """What the edit does to the user's own URLs and clicks."""
    return _IMPACTS(audit=audit, impacts=found)


def line_edit(before: Robots, after: Robots) -> Markup:
    return _LINE_EDIT(lines=changed_lines(before.content, after.content))
