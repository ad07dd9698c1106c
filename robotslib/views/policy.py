"""A file's AI policy, drawn."""

from markupsafe import Markup

from robotslib.analysis.policy.reading import Policy, Stance, Standing
from robotslib.bots import Purpose
from robotslib.views.grids import MARKS
from robotslib.views.html import template

_POLICY = template(
    """
{% for stance in policy %}
  {% set look, glyph = look_of(stance) %}
  <div class="rl-stance">
    <div class="rl-row">
      <h4>{{ stance.stake.title }}</h4>
      <span class="rl-badge {{ look }}">{{ glyph }} {{ stance.summary }}</span>
      <span class="rl-row" role="group" aria-label="{{ stance.stake.title }}">
        {% if stance.shut_out | length > stance.managed | length %}
          {{ link("Allow…", purpose=stance.purpose, allow=true) }}
        {% endif %}
        {% if stance.left and stance.purpose != search %}
          {{ link("Block…", purpose=stance.purpose, allow=false) }}
        {% endif %}
      </span>
    </div>
    <p>{{ meaning(stance) }}</p>
    <ul class="rl-muted">
    {% for standing in standings if stance.having(standing) %}
      <li><b>{{ (standing[0] | upper ~ standing[1:]) | prose }}:</b>
      {% for bot in stance.having(standing) %}
        {{ bot.name }}{{ " " ~ marks[bot.conduct] if bot.conduct in marks }}
        {{- "." if loop.last else "," }}
      {% endfor %}
      {% if standing == "shut out" and stance.managed %}
        Cloudflare's managed block does that for
        {{ "all of them" if stance.managed | length == stance.shut_out | length
          else stance.managed | map("string") | series }}, and is changed in its dashboard.
      {% endif %}
      </li>
    {% endfor %}
    </ul>
  </div>
{% endfor %}
{% if policy.wishes %}
  <div class="rl-stance">
    <h4>Stated wishes</h4>
    <p>These lines say how the site would like its pages to be used. They block nobody, and few
      operators say that they honour them.</p>
    <ul>
    {% for wish in policy.wishes %}
      <li><code>{{ wish.key }}</code> on {{ line_link(wish.line.number) }}
        {%- if wish.agents %}, for
          <code>{{ wish.agents | map(attribute="value") | map("visible") | series(4) }}</code>
        {%- endif %}: {{ wish.summary | prose }}.</li>
    {% endfor %}
    </ul>
  </div>
{% endif %}
<p class="rl-muted">This holds for every possible URL and every bot that we know. Blocking training
  and blocking AI search are separate decisions. Bots marked △ may ignore the file, and those marked
  ◇ are tokens that never visit. A CDN or firewall may block a bot whatever the file says.</p>
""",
    marks=MARKS,
    standings=list(Standing),
    search=Purpose.SEARCH,
)

_CLOSED = (Standing.SHUT_OUT, Standing.HOME_ONLY)


def policy(found: Policy) -> Markup:
    return _POLICY(policy=found, look_of=_look, meaning=_meaning)


def _look(stance: Stance) -> tuple[str, str]:
    """The badge's class and glyph."""
    if len(stance.having(*_CLOSED, Standing.APART)) == len(stance.standings):
        return "rl-blocked", "✕"
    if stance.having(*_CLOSED, Standing.LESS, Standing.DIFFERENT):
        return "rl-partly", "◐"
    return "rl-allowed", "✓"


def _meaning(stance: Stance) -> str:
    stake = stance.stake
    if not stance.having(*_CLOSED):
        if stance.purpose is Purpose.SEARCH:
            return stake.if_open
        return f"{stake.if_open} {stake.if_blocked}"
    if len(stance.having(*_CLOSED, Standing.APART)) == len(stance.standings):
        return stake.if_blocked
    return stake.if_mixed
