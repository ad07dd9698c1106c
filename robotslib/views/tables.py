"""Tables: verdicts and sections where a chart can't go, rules by their reach, and the catalogue."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from robotslib.analysis.audit import Tally
from robotslib.bots import Bot, DelayUse
from robotslib.views.grids import MARKS, Grid, by_purpose
from robotslib.views.html import template

_GRID = template(
    """
{% set has_room = grid.is_folded and grid.columns | length <= 4 %}
<div class="rl-scroll"><table class="rl-grid{{ ' rl-roomy' if has_room }}">
  <thead><tr><td></td>
    {% for column in grid.columns %}<th scope="col"><span>{{ column.title }}</span></th>
    {% endfor %}</tr></thead>
  {% for label in grid.labels %}
    {% set row = loop.index0 %}
    <tr><th scope="row"><div>{{ label }}</div></th>
    {% for column in grid.columns %}
      {% set tile = column.tiles[row] %}
      <td style="background: {{ legend[tile.key].fill }}; color: {{ legend[tile.key].ink }}"
        title="{{ tile.tooltip | join(' · ') }}">{{ tile.caption if has_room else tile.glyph }}</td>
    {% endfor %}</tr>
  {% endfor %}
</table></div>
{% for column in grid.columns if column.bots[2:] and grid.columns[1:] %}
  <p class="rl-muted"><b>{{ column.title }}:</b> {{ column.bots | map("string") | series(99) }}.</p>
{% endfor %}
<p class="rl-row rl-muted">{% for key, swatch in grid.legend %}
  <span class="rl-badge" style="background: {{ swatch.fill }}; color: {{ swatch.ink }}">
    {{ key }}
  </span>
{% endfor %} ◇ a token, not a crawler · △ may ignore the file</p>
""",
)

_TALLIES = template("""
<div class="rl-scroll"><table>
  <thead><tr><th>Line</th><th>Rule</th><th class="rl-figure">URLs</th>
    {% if weighted %}<th class="rl-figure">Clicks</th>{% endif %}<th></th></tr></thead>
  {% for tally in used[:200] %}
    {% set rule = tally.rule %}
    <tr><td>{{ line_link(rule.line, rule.line) if rule }}</td>
      <td>{% if rule %}{{ badge(rule.allow) }}
        <code>{{ rule | string | visible | shorten(80) }}</code>
        {% else %}no rule matches{% endif %}</td>
      <td class="rl-figure">{{ "{:,}".format(tally.urls) }}</td>
      {% if weighted %}<td class="rl-figure">{{ "{:,.0f}".format(tally.clicks) }}</td>{% endif %}
      <td>{{ link("List its URLs", rule_line=rule.line) if rule }}</td></tr>
  {% endfor %}
</table></div>
{% if used[200:] %}
  <p class="rl-muted">And {{ count(used[200:] | length, "more rule") }}.</p>
{% endif %}
{% if unused %}
  <p class="rl-muted">Deciding none of these URLs: {{ on_lines(unused) | cited }}.</p>
{% endif %}
""")

_CATALOGUE = template(
    """
<div class="rl-scroll"><table>
  <thead><tr><th>Bot</th><th>Purpose</th><th>What it feeds</th><th>Good to know</th></tr></thead>
  {% for bot in bots %}
    <tr><th scope="row">
      {% if bot.link %}<a href="{{ bot.link }}" target="_blank" rel="noreferrer">{{ bot }}</a>
      {% else %}{{ bot }}{% endif %}</th>
      <td>{{ bot.purpose }}</td><td>{{ bot.feeds }}</td>
      <td>{% if bot.conduct in marks %}{{ marks[bot.conduct] }}
        {{ bot.conduct | capitalize }}.{% endif %}
        {% if bot.fallbacks %}Falls back to {{ bot.fallbacks | series }}.{% endif %}
        {% if not bot.follows_star %}Never follows <code>*</code>.{% endif %}
        {% if bot.crawl_delay != unknown_delay %}It {{ bot.crawl_delay }}.{% endif %}
        {{ bot.note | prose }}</td></tr>
  {% endfor %}
</table></div>
""",
    marks=MARKS,
    unknown_delay=DelayUse.UNKNOWN,
)


def grid_table(grid: Grid) -> Markup:
    """A heatmap that needs no JavaScript, for a report or for print."""
    return _GRID(grid=grid, legend=dict(grid.legend))


def tallies(counted: Sequence[Tally], weighted: bool) -> Markup:
    unused = [tally.rule.line for tally in counted if tally.rule and not tally.urls]
    return _TALLIES(used=[t for t in counted if t.urls], unused=unused, weighted=weighted)


def catalogue(bots: Iterable[Bot]) -> Markup:
    return _CATALOGUE(bots=by_purpose(bots))
