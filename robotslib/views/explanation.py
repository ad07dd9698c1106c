"""An explanation drawn: the headline, the six steps, and the file beside them."""

from collections.abc import Iterable

from markupsafe import Markup

from robotslib.analysis.findings import Finding
from robotslib.explanation import Explanation
from robotslib.patterns import overlay
from robotslib.status import OUTAGE_TIMELINE
from robotslib.steps import describe_rung
from robotslib.views.html import template
from robotslib.views.listing import listing

_HEADLINE = template("""
<div class="rl-headline rl-edge-{{ tones[why.allowed] }}">
  <p role="status">{{ badge(why.allowed) }} {{ why.headline.partition(". ")[2] | prose }}</p>
  {% if actions %}<div class="rl-row">{{ actions }}</div>{% endif %}
</div>
""")

_OVERLAY = template("""
<span class="rl-overlay">
{% for piece in pieces %}
  <span class="rl-piece rl-{{ piece.kind }}"><span>{{ piece.pattern | shorten(70) }}</span><span>
  {{- piece.path | shorten(70) }}</span></span>
{% endfor %}
</span>
""")

_LADDER = template(
    """
<ol class="rl-ladder">
{% for rung in why.ladder %}
  <li class="rl-rung-{{ rung.outcome }}"><code>{{ rung.name }}</code> {{ describe(rung) }}</li>
{% endfor %}
</ol>
""",
    describe=describe_rung,
)

_RULES = template("""
{% macro stopped(text, at) %}
  <span>{{ text[:at] | shorten(60) }}<mark>{{ text[at:at + 1] or "␣" }}</mark>
  {{- text[at + 1:] | shorten(40) }}</span>
{% endmacro %}
{% macro kind(rule) %}
  <span class="rl-rule-name">line {{ rule.line }}
    {{ badge(rule.allow, "Allow" if rule.allow else "Disallow") }}</span>
{% endmacro %}
{% macro match(rule) %}
  <div class="rl-rule">
    {{ kind(rule) }}
    {{ draw_overlay(rule.pattern, why.path) }}
    <span class="rl-length"><span class="rl-track"><span class="rl-bar rl-{{ tones[rule.allow] }}"
      style="width: {{ (100 * rule.length / why.matches[0].length) | round(1) }}%"></span></span>
      length {{ rule.length }}</span>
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
  <p class="rl-muted rl-key">Each pattern stands over the address:
    <span class="rl-literal">matched as written</span>
    <span class="rl-star">taken by a *</span>
    <span class="rl-rest">the rest, which plays no part</span></p>
{% endif %}
{% if why.near_misses %}
  <h4>Nearly matched</h4>
  {{ first_few(why.near_misses, miss, 3, "more near miss", "more near misses") }}
{% endif %}
{% if why.other_rules %}
  <details><summary>{{ count(why.other_rules | length, "other rule") }}, not matching</summary>
<pre>{% for rule in why.other_rules[:500] %}
{{ rule.line }}  {{ rule | string | visible | shorten(140) }}
{% endfor %}{% if why.other_rules[500:] %}… and {{ why.other_rules[500:] | length }} more{% endif %}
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
      <p>{{ step.sentences | join(" ") | prose }}</p>
      {{ after.get(step.title, "") }}
    </div></li>
  {% endfor %}
  </ol>
  {{ listing }}
</div>
""")


def headline(why: Explanation, actions: Markup | None = None) -> Markup:
    return _HEADLINE(why=why, actions=actions)


def draw_overlay(pattern: str, path: str) -> Markup:
    """A pattern with the path that it matches drawn under it."""
    return _OVERLAY(pieces=overlay(pattern, path))


def timeline(hour: float = 0) -> Markup:
    """Google's course through an outage, with the phase at that hour marked."""
    return _TIMELINE(current=[phase for phase in OUTAGE_TIMELINE if phase.from_hour <= hour][-1])


def steps(why: Explanation, findings: Iterable[Finding] = (), reached: int | None = None) -> Markup:
    """All steps, or for a presenter only those up to the one `reached`."""
    presenting, reached = reached is not None, reached or len(why.steps)
    after = {"Rules": _RULES(why=why, draw_overlay=draw_overlay)}
    if why.robots.status.is_outage:
        after["File"] = timeline()
    file = listing(why, findings, reached) if why.robots.status.is_file else ""
    drawings = {"before": {"Group": _LADDER(why=why)}, "after": after, "listing": file}
    return _STEPS(why=why, reached=reached, presenting=presenting, **drawings)


def explanation(why: Explanation) -> Markup:
    return headline(why) + steps(why)
