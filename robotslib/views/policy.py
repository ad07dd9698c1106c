"""A file's AI policy, drawn."""

from collections.abc import Sequence

from markupsafe import Markup

from robotslib.analysis.policy import Access, Stance
from robotslib.views.heatmaps import MARKS
from robotslib.views.html import template

_POLICY = template(
    """
{% for stance in stances %}
  <div class="rl-stance">
    <div><h4>{{ stance.stake.title }}</h4>
      <span class="rl-badge {{ looks[stance.access] }}">{{ glyphs[stance.access] }}
        {{ stance.access }}</span></div>
    <div>
      <p>{{ stance.stake.if_open if stance.access != "fully blocked" }}
        {{ stance.stake.if_blocked if stance.access != "open" else "If you block them: "
           ~ stance.stake.if_blocked }}</p>
      <p class="rl-muted">
      {% for access in looks if access in stance.bots.values() %}
        <b>{{ access | capitalize }}:</b>
        {% for bot in stance.bots if stance.bots[bot] == access %}
          {{ (bot.name ~ " " ~ marks.get(bot.conduct, "")) | trim }}{{ "." if loop.last else "," }}
        {% endfor %}
      {% endfor %}
      </p>
    </div>
    <div class="rl-row" role="group" aria-label="{{ stance.stake.title }}">
      {{ button("Allow…", "offer_policy", stance.purpose, true)
        if "fully blocked" in stance.bots.values() }}
      {{ button("Block…", "offer_policy", stance.purpose, false)
        if stance.access != "fully blocked" }}
    </div>
  </div>
{% endfor %}
<p class="rl-muted">This holds for every possible URL, not just your list. Blocking training and
  blocking AI search are separate decisions. Bots marked △ may ignore the file, and those marked ◇
  are tokens that never visit. A CDN or firewall may block a bot whatever the file says.</p>
""",
    marks=MARKS,
    glyphs={Access.OPEN: "✓", Access.PARTLY: "◐", Access.BLOCKED: "✕"},
    looks={Access.OPEN: "rl-allowed", Access.PARTLY: "rl-partly", Access.BLOCKED: "rl-blocked"},
)


def policy(stances: Sequence[Stance]) -> Markup:
    return _POLICY(stances=stances)
