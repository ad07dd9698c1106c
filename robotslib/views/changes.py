"""What an edit changes, drawn: as a comparison of two files, and as the preview of a fix."""

from markupsafe import Markup

from robotslib.analysis.diff.changes import Diff, cite
from robotslib.analysis.diff.impacts import Impacts
from robotslib.analysis.shares import who
from robotslib.edit.fix import Fix
from robotslib.edit.lines import changed_lines
from robotslib.logins import without_logins
from robotslib.robots import Robots
from robotslib.views.html import cited, prose, template

_MOST_EFFECTS = 6
_MOST_LINES = 12

_FLIPS = template(
    """
<ul>
{% for flip in flips %}
  <li>{{ badge(flip.now_allowed, "now allowed" if flip.now_allowed else "now blocked") }}
    {{ flip.reach | prose }}
    <div class="rl-muted">For example <code>{{ flip.example | shorten(120) }}</code>.
      Before: {{ tell_old(cite(flip.before, diff.old, bot)) }}.
      After: {{ tell_new(cite(flip.after, diff.new, bot)) }}.
      {% if explainable %}
        {{ link("Explain", bot=bot.name, url=flip.example) }}
        {{ link("Add to URLs", add_url=flip.example) }}
      {% endif %}</div></li>
{% endfor %}
</ul>
""",
    cite=cite,
)

_EFFECTS = template(
    """
{% macro draw(effect) %}
  <div class="rl-effect">
    <h4>{{ headings[effect.direction] }} {{ who(effect.bots, diff.bots, 8) }}</h4>
    {{ flips(effect.flips[:few], effect.bots[0]) }}
    {% if effect.flips[few:] %}
      <details{{ " open" if unfolded }}>
        <summary>{{ count(effect.flips[few:] | length, "more change") }}</summary>
        {{ flips(effect.flips[few:], effect.bots[0]) }}
      </details>
    {% endif %}
    {% if effect.flips and not effect.complete %}
      <p>Not fully checked: there may be more.</p>
    {% endif %}
  </div>
{% endmacro %}
{% macro other_lines(word, lines) %}
  <ul>{% for line in lines %}
    <li>{{ word }}: <code>{{ without_logins(line.raw | visible) }}</code></li>
  {% endfor %}</ul>
{% endmacro %}
{% set changed = diff.effects | rejectattr("direction", "eq", "unchanged") | list %}
{% for effect in changed[:most_effects] %}{{ draw(effect) }}{% endfor %}
{% if changed[most_effects:] %}
  <details{{ " open" if unfolded }}>
    <summary>{{ count(changed[most_effects:] | length, "more set") }} of bots</summary>
    {% for effect in changed[most_effects:] %}{{ draw(effect) }}{% endfor %}
  </details>
{% endif %}
{% for effect in diff.effects if changed and effect.direction == "unchanged" %}
  <p class="rl-muted">Unchanged for
    {% if effect.bots[8:] %}the other {{ effect.bots | length }} bots that were compared.
    {% else %}{{ effect.bots | map("string") | series(8) }}.{% endif %}</p>
{% endfor %}
{% if diff.exempt %}
  <p class="rl-muted">It does not reach the few bots that never follow <code>*</code>, such as
    {{ diff.exempt[0] }}.</p>
{% endif %}
{% if with_other_lines and (diff.removed_lines or diff.added_lines) %}
  <h4>Other lines, which decide no verdict</h4>
  {% for word, lines in (("Removed", diff.removed_lines), ("Added", diff.added_lines)) %}
    {{ other_lines(word, lines[:most_lines]) }}
    {% if lines[most_lines:] %}
      <details{{ " open" if unfolded }}>
        <summary>{{ word }}: {{ count(lines[most_lines:] | length, "more line") }}</summary>
        {{ other_lines(word, lines[most_lines:]) }}
      </details>
    {% endif %}
  {% endfor %}
{% endif %}
""",
    who=who,
    without_logins=without_logins,
    most_effects=_MOST_EFFECTS,
    most_lines=_MOST_LINES,
    headings={
        "closes": "Blocks URLs for",
        "opens": "Opens URLs for",
        "both": "Blocks some URLs and opens others for",
        "not fully checked": "Not fully checked for",
    },
)

_ON_URLS = template(
    """
{% set compared = impacts.comparison %}
{% macro draw(impact) %}
  <details class="rl-impact rl-edge-{{ tones[impact.now_allowed] }}"{{ " open" if unfolded }}>
    <summary>In your list, this edit {{ impact.effect }}.</summary>
    <table class="rl-urls">
    <thead><tr><th>URL</th>{% if compared.weights %}<th class="rl-figure">Clicks</th>{% endif %}
      <th>Deciding rule for {{ impact.bots[0] }}</th></tr></thead>
    {% for row in impact.rows[:most] %}
      {% set rule = compared.deciding_rules(impact.bots[0], row)[1] %}
      <tr><td><code>{{ compared.addresses[row].text | visible }}</code></td>
        {% if compared.weights %}
          <td class="rl-figure">{{ "{:,.0f}".format(compared.weights[row]) }}</td>
        {% endif %}
        <td>{{ tell_new(cite(rule, compared.new, impact.bots[0])) }}</td></tr>
    {% endfor %}
    </table>
    {% if impact.rows | length > most %}
      <p class="rl-muted">And {{ count(impact.rows | length - most, "more URL") }}
        {{- ", none with more clicks" if compared.weights }}.</p>
    {% endif %}
  </details>
{% endmacro %}
{% for impact in impacts[:most_effects] %}{{ draw(impact) }}{% endfor %}
{% if impacts[most_effects:] %}
  <details{{ " open" if unfolded }}>
    <summary>{{ count(impacts[most_effects:] | length, "more set") }} of bots</summary>
    {% for impact in impacts[most_effects:] %}{{ draw(impact) }}{% endfor %}
  </details>
{% endif %}
{% if impacts.notes %}
  <p class="{{ 'rl-impact rl-edge-uncovered' if impacts.unjudged else 'rl-muted' }}">
    {{ impacts.notes | join(" ") | prose }}</p>
{% endif %}
""",
    cite=cite,
    most_effects=_MOST_EFFECTS,
)

_LINE_EDIT = template(
    """
{% macro draw(some) %}
  {% for sign, line in some %}
    <div class="rl-{{ 'added' if sign == '+' else 'removed' }}">{{ sign }}
      {{ without_logins(line | visible) | shorten(200) }}</div>
  {% endfor %}
{% endmacro %}
<div class="rl-patch">
{{ draw(lines[:most]) }}
{% if lines[most:] %}
  <details><summary>{{ count(lines[most:] | length, "more line") }}</summary>
    {{ draw(lines[most:]) }}</details>
{% endif %}
</div>
""",
    most=_MOST_LINES,
    without_logins=without_logins,
)

_PREVIEW = template("""
<div class="rl-preview">
  <p class="rl-lead">{{ fix.title | cited }}</p>
  {{ lines }}
  {% if fix.note %}<p><b>{{ fix.note | prose }}</b></p>{% endif %}
  {% if not diff.flips %}<p>{{ diff.summary | prose }}</p>{% endif %}
  {{ effects }}
  {{ on_urls }}
</div>
""")


def changes(diff: Diff, unfolded: bool = False) -> Markup:
    """A whole comparison, whose new file is the editor's. For print, nothing is folded away."""
    listed = on_urls(diff.impacts, unfolded) if _concerns_urls(diff) else Markup()
    return summary(diff) + listed + effects(diff, unfolded=unfolded)


def summary(diff: Diff) -> Markup:
    return Markup('<p class="rl-lead">{}</p>').format(prose(diff.summary))


def on_urls(impacts: Impacts, unfolded: bool = False) -> Markup:
    """What the edit does to the user's own URLs and clicks."""
    most = 25 if unfolded else 10
    return _ON_URLS(impacts=impacts, unfolded=unfolded, most=most, tell_new=cited)


def effects(diff: Diff, unfolded: bool = False) -> Markup:
    """Every change, bot by bot, with its reach, an example and the deciding lines."""
    return _effects(diff, is_applied=True, few=4, unfolded=unfolded)


def preview(fix: Fix, diff: Diff) -> Markup:
    """A fix to the editor's file, with all that it does. `diff` is from its before to its after."""
    listed = Markup()
    if _concerns_urls(diff):
        listed = _ON_URLS(impacts=diff.impacts, unfolded=False, most=10, tell_new=prose)
    return _PREVIEW(
        fix=fix,
        diff=diff,
        lines=line_edit(fix.before, fix.after),
        effects=_effects(diff, is_applied=False, few=3),
        on_urls=listed,
    )


def _concerns_urls(diff: Diff) -> bool:
    """Where no URL at all changes, it goes without saying that none of the list does."""
    return bool(diff.flips or not diff.complete or diff.impacts.unjudged)


def _effects(diff: Diff, is_applied: bool, few: int, unfolded: bool = False) -> Markup:
    """Links lead to the editor, which holds the new file once the edit is applied."""
    tell_old, tell_new = (prose, cited) if is_applied else (cited, prose)

    def flips(some: object, bot: object) -> Markup:
        return _FLIPS(
            flips=some,
            bot=bot,
            diff=diff,
            explainable=is_applied,
            tell_old=tell_old,
            tell_new=tell_new,
        )

    return _EFFECTS(diff=diff, flips=flips, few=few, unfolded=unfolded, with_other_lines=is_applied)


def line_edit(before: Robots, after: Robots) -> Markup:
    return _LINE_EDIT(lines=changed_lines(before.content, after.content))
