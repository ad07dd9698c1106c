"""A file's overview, drawn."""

from markupsafe import Markup

from robotslib.analysis.overview.summary import Overview, place
from robotslib.common.wording import quote
from robotslib.views.html import template

_OVERVIEW = template(
    """
{% macro lines_of(family) %}
  <ul class="rl-family-lines">
  {% if family.example %}
    <li>For example {{ quote(family.example) | prose }}</li>
  {% endif %}
  {% for rule in family.rules[:most_lines] %}
    <li>{{ line_link(rule.line) }} {{ quote(rule | string) | prose }}</li>
  {% endfor %}
  {% if family.rules[most_lines:] %}
    <li>And {{ count(family.rules[most_lines:] | length, "more rule") }}, from
      {{ line_link(family.rules[most_lines].line) }}.</li>
  {% endif %}
  </ul>
{% endmacro %}
{% macro heading_of(family, under) %}
  {{ found.caption(family, under) | prose }}
  <span class="rl-muted rl-family-place">{{ place(family.lines) | cited }}
    {% if family.example %}
      {{ link("Explain an example", bot=family.bot.name, url=family.example) }}
    {% endif %}</span>
{% endmacro %}
{% macro draw(family, under=none) %}
  <li>
  {% if unfolds %}
    <details><summary>{{ heading_of(family, under) }}</summary>{{ lines_of(family) }}</details>
  {% else %}{{ heading_of(family, under) }}{% endif %}
  {% if family.exceptions %}
    <ul class="rl-exceptions">{{ draw_all(family.exceptions, family) }}</ul>
  {% endif %}
  </li>
{% endmacro %}
{% macro draw_all(families, under=none) %}
  {% for family in families[:most] %}{{ draw(family, under) }}{% endfor %}
  {{ left_out(families, "more family", "more families") }}
{% endmacro %}
{% macro left_out(entries, noun, plural="") %}
  {% if entries[most:] %}
    <li class="rl-muted">And {{ count(entries[most:] | length, noun, plural) }}.</li>
  {% endif %}
{% endmacro %}
<div class="rl-overview{{ '' if unfolds else ' rl-flat' }}">
<p class="rl-lead">{{ found.summary | prose }}</p>
{% if found.locales %}
  <p class="rl-muted">The locales: {{ found.locales | series(60) }}.</p>
{% endif %}
<h4>Who gets what</h4>
<ul class="rl-treatments">
{% for treatment in found.treatments[:most] %}
  {% set bots = treatment.bot_set %}
  <li class="rl-edge-{{ tones[false if bots.is_shut_out else true if bots.is_free else none] }}">
    <b>{{ treatment.who }}:</b> {{ treatment.what | prose }}.
    <div class="rl-muted">{{ treatment.remarks | join(" ") | prose }}
    {% if unfolds and bots.bots[4:] and not bots.is_everybody_else or unfolds and bots.named[4:] %}
      <details><summary>All their names</summary>
        {{ (bots.named if bots.is_everybody_else else bots.bots) | map("string") | series(2000) }}.
      </details>
    {% endif %}</div></li>
{% endfor %}
{{ left_out(found.treatments, "more set of bots", "more sets of bots") }}
</ul>
{% if found.holes %}
  <h4>Holes</h4>
  <ul class="rl-notes">
  {% for hole in found.holes[:most] %}
    <li>{{ hole.message | prose }}
      <span class="rl-muted rl-family-place">{{ place(hole.lines) | cited }}
        {{ link("Explain an example", bot=hole.bot.name, url=hole.example) }}</span></li>
  {% endfor %}
  {{ left_out(found.holes, "more hole") }}
  </ul>
{% endif %}
{% set chapters = found.chapters %}
{% for chapter in chapters[:most] %}
  <h4>{{ chapter.title }}</h4>
  <ul class="rl-families">{{ draw_all(chapter.families) }}</ul>
{% endfor %}
<ul>{{ left_out(chapters, "more list of families", "more lists of families") }}</ul>
{% if found.notes %}
  <h4>Other lines</h4>
  <ul class="rl-notes">
  {% for note in found.notes[:most] %}
    <li>{{ note.words | prose }}.
      {% if note.lines %}
        <span class="rl-muted rl-family-place">{{ place(note.lines) | cited }}</span>
      {% endif %}</li>
  {% endfor %}
  {{ left_out(found.notes, "more remark") }}
  </ul>
{% endif %}
{% if found.hint %}<p class="rl-muted">{{ found.hint | prose }}</p>{% endif %}
</div>
""",
    place=place,
    quote=quote,
    most=100,
    most_lines=200,
)


def overview(found: Overview, unfolds: bool = True) -> Markup:
    """Who gets what, the holes, the families and the other lines. On paper nothing `unfolds`."""
    return _OVERVIEW(found=found, unfolds=unfolds)
