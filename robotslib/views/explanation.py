"""An explanation drawn: the headline, the six steps, and the file beside them."""

from markupsafe import Markup

from robotslib.explain.steps import describe_lookup
from robotslib.explain.topics import Topic
from robotslib.outage import OUTAGE_TIMELINE
from robotslib.patterns import overlay
from robotslib.robots import Explanation
from robotslib.views.html import TONES, template, without_buttons
from robotslib.views.listing import listing

_VERDICT = template("""
<p role="status">{{ badge(why.allowed) }} {{ why.headline.partition(". ")[2] | cited }}</p>
""")

_OVERLAY = template("""
<span class="rl-overlay">
{% for piece in pieces %}
  <span class="rl-piece rl-{{ piece.kind }}"><span>{{ piece.pattern | shorten(70) }}</span><span>
  {{- piece.path | shorten(70) }}</span></span>
{% endfor %}
</span>
""")

_LOOKUPS = template(
    """
<ol class="rl-lookups">
{% for lookup in why.lookups %}
  <li class="rl-{{ lookup.outcome }}"><code>{{ lookup.name }}</code>
    {{ describe(lookup) | cited }}</li>
{% endfor %}
</ol>
""",
    describe=describe_lookup,
)

_RULES = template("""
{% macro stopped(text, at) %}
  <span>{{ text[:at] | shorten(60) }}<mark>{{ text[at:at + 1] or "␣" }}</mark>
  {{- text[at + 1:] | shorten(40) }}</span>
{% endmacro %}
{% macro kind(rule) %}
  <span class="rl-rule-name">{{ line_link(rule.line) }}
    {{ badge(rule.allow, "Allow" if rule.allow else "Disallow") }}</span>
{% endmacro %}
{% macro match(rule) %}
  {% set longest = why.matches[0].length or 1 %}
  <div class="rl-rule">
    {{ kind(rule) }}
    {{ draw_overlay(rule.pattern, why.path) }}
    {% if why.may_tell(Topic.LENGTH) %}
    <span class="rl-length"><span class="rl-track"><span class="rl-bar rl-{{ tones[rule.allow] }}"
      style="width: {{ (100 * rule.length / longest) | round(1) }}%"></span></span>
      length {{ rule.length }}</span>
    {% endif %}
  </div>
{% endmacro %}
{% macro miss(near) %}
  <div class="rl-rule">
    {{ kind(near.rule) }}
    <span class="rl-stop">{{ stopped(near.rule.pattern, near.pattern_stop) }}
      {{ stopped(why.path, near.path_stop) }}</span>
    <span class="rl-muted">{{ near.message | prose }}</span>
  </div>
{% endmacro %}
{% macro first_few(items, draw, few, noun, plural) %}
  {% for item in items[:few] %}{{ draw(item) }}{% endfor %}
  {% if items[few:] %}
    <details><summary>{{ count(items[few:] | length, noun, plural) }}</summary>
      {% for item in items[few:50] %}{{ draw(item) }}{% endfor %}
      {% if items[50:] %}<p class="rl-muted">Only the first 50 are drawn.</p>{% endif %}
    </details>
  {% endif %}
{% endmacro %}
{% if why.matches %}
  {{ first_few(why.matches, match, 8, "more match", "more matches") }}
  <p class="rl-muted rl-key">Each rule stands over the address:
    <span class="rl-literal">matched as written</span>
    {% if "*" in why.matches | map(attribute="pattern") | join %}
      <span class="rl-star">taken by a *</span>
    {% endif %}
    <span class="rl-rest">the rest, which plays no part</span></p>
{% endif %}
{% if why.near_misses %}
  <h4>Nearly matched</h4>
  {{ first_few(why.near_misses, miss, 3, "more near miss", "more near misses") }}
{% endif %}
{% if why.other_rules %}
  <details><summary>{{ count(why.other_rules | length, "rule that does not match",
    "rules that do not match") }}</summary>
<pre>{% for rule in why.other_rules[:12] %}
{{ line_link(rule.line) }}  {{ rule | string | visible | shorten(140) }}
{% endfor %}{% if why.other_rules[12:] %}… and {{ why.other_rules[12:] | length }} more{% endif %}
</pre></details>
{% endif %}
""")

_TIMELINE = template(
    """
<ol class="rl-timeline" aria-label="What Google does while the outage lasts">
{% for phase in phases %}
  <li{% if phase == current %} aria-current="step"{% endif %}><b>{{ phase.title }}</b>
    {{ phase.effect }}</li>
{% endfor %}
</ol>
""",
    phases=OUTAGE_TIMELINE,
)

_STEPS = template("""
<div class="rl-explanation">
  <ol class="rl-steps {{ 'rl-presenting' if presenting }}">
  {% for step in why.steps[:reached] %}
    <li><h3><span>{{ loop.index }}</span> {{ step.title }}</h3><div>
      {{ before.get(step.title, "") }}
      <p>{{ step.sentences | join(" ") | cited }}</p>
      {{ after.get(step.title, "") }}
    </div></li>
  {% endfor %}
  </ol>
  {{ listing }}
</div>
""")


def verdict(why: Explanation, links: bool = True) -> Markup:
    """The answer in one sentence. `links` says that its lines are those in the editor."""
    return _VERDICT(why=why) if links else without_buttons(lambda: _VERDICT(why=why))


def headline(why: Explanation, links: bool = True) -> Markup:
    markup = Markup('<div class="rl-headline rl-edge-{}">{}</div>')
    return markup.format(TONES[why.allowed], verdict(why, links))


def draw_overlay(pattern: str, path: str) -> Markup:
    """A pattern with the path that it matches drawn under it."""
    return _OVERLAY(pieces=overlay(pattern, path))


def timeline(hour: float = 0) -> Markup:
    """Google's course through an outage, with the phase at that hour marked."""
    return _TIMELINE(current=[phase for phase in OUTAGE_TIMELINE if phase.from_hour <= hour][-1])


def steps(why: Explanation, reached: int | None = None, with_file: bool = False) -> Markup:
    """All steps, or for a presenter those up to the one `reached`, perhaps beside the file."""
    if with_file:
        return without_buttons(lambda: _steps(why, reached, with_file))
    return _steps(why, reached, with_file)


def _steps(why: Explanation, reached: int | None, with_file: bool) -> Markup:
    presenting, reached = reached is not None, reached or len(why.steps)
    after = {"Rules": _RULES(why=why, Topic=Topic, draw_overlay=draw_overlay)}
    if why.is_outage:
        after["File"] = timeline()
    file = listing(why, reached) if with_file and why.reads_file else ""
    drawings = {"before": {"Group": _LOOKUPS(why=why)}, "after": after, "listing": file}
    return _STEPS(why=why, reached=reached, presenting=presenting, **drawings)


def explanation(why: Explanation) -> Markup:
    """The whole explanation, for where there is no editor."""
    return headline(why, links=False) + steps(why, with_file=True)
