"""The explainer's headings, captions and hints."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from robotslib.analysis.audit import Section, trail
from robotslib.bots import Bot
from robotslib.robots import Robots
from robotslib.views.grids import Grid
from robotslib.views.html import prose, template

TITLE = Markup("<h1>Why is this URL blocked?</h1>")
COURSE_LINK = Markup('<a class="rl-button" href="lessons/">Course</a>')
DIMMING = Markup("<style>.rl .rl-result { opacity: .35; pointer-events: none; }</style>")

# Not `mo.ui.tabs`, which opens its last tab whenever the Tab key passes through it.
_TABS = template("""
<nav aria-label="Views">
{% for tab, number in counts.items() %}
  <button type="button" data-link='{{ {"tab": tab} | tojson }}'
    aria-pressed="{{ (tab == open_tab) | lower }}">
    {{- tab }}{% if number %} <span class="rl-count rl-result">{{ number }}</span>{% endif -%}
  </button>
{% endfor %}
</nav>
""")

_FILE_NAME = template("""
<h2>robots.txt</h2>
<span class="rl-muted rl-name" title="{{ robots.source }}">
  {{- (robots.origin or robots.source) | visible }}{{ ", edited" if is_edited }}</span>
""")

_SERVER_ERROR = template("""
<p><b>{{ "In this simulation, robots.txt" if status.simulated else robots.source }} gives
  {{ status }}.</b>
  {% if status.is_outage %}Most crawlers take everything as blocked, for now,
  {%- else %}Crawlers take everything as allowed,{% endif %}
  and the text in the editor plays no part until you type.
  {% if not status.simulated and not status.is_conclusive %}
    {{ status.cause | prose or "A firewall may answer us otherwise than it does crawlers." }}
  {% endif %}</p>
""")

_HINT = template("""
{% if grid.marked_rows %}
  <span role="status">The rule on {{ line_link(cursor) }} decides
    {{ count(grid.marked_rows | length, "URL") }} in view, marked ▶.</span>
{% elif is_rule %}
  <span role="status">The rule on {{ line_link(cursor) }} decides no URL in view.</span>
{% else %}Click a cell, or use the arrow keys.
{% endif %}
◇ a token, not a crawler. △ may ignore the file.
""")

_FILTERED = template("""
{% if steps %}
  <span>{{ link("Whole site", section="") }}
    {% for label, name in steps %} › {{ link(label, section=name) }}{% endfor %}</span>
{% endif %}
{% if rule_line %}
  <span>decided by {{ line_link(rule_line) }} {{ link("Clear", rule_line=none) }}</span>
{% endif %}
""")

_SITE_LINKS = template("""
<div class="rl-row">{{ link("List these URLs", tab="Matrix") }}</div>
<details><summary>Go into a section</summary><div class="rl-row">
  {% for each in sections %}{{ link(each.title | shorten(50), section=each.name) }}{% endfor %}
</div></details>
<details><summary>Another bot's rules</summary><div class="rl-row">
  {% for bot in bots %}{{ link(bot.name, bot=bot.name) }}{% endfor %}
</div></details>
<h4>What each rule decides for {{ selected }}, over all URLs</h4>
""")


def heading(text: str) -> Markup:
    return Markup('<h2 class="rl-grow">{}</h2>').format(prose(text))


def subheading(text: str) -> Markup:
    return Markup("<h4>{}</h4>").format(text)


def folded(summary: str, body: Markup) -> Markup:
    return Markup("<details><summary>{}</summary>{}</details>").format(summary, body)


def new_tab_link(label: str, address: str) -> Markup:
    markup = Markup('<a class="rl-button" href="{}" target="_blank" rel="noreferrer">{}</a>')
    return markup.format(address, label)


def tabs(counts: Mapping[str, int], open_tab: str) -> Markup:
    return _TABS(counts=counts, open_tab=open_tab)


def file_name(robots: Robots, is_edited: bool) -> Markup:
    return _FILE_NAME(robots=robots, is_edited=is_edited)


def server_error(robots: Robots) -> Markup:
    return _SERVER_ERROR(robots=robots, status=robots.status)


def no_file(robots: Robots) -> Markup:
    markup = Markup('<p class="rl-lead">With {} there is no file to look into.</p>')
    return markup.format(robots.status)


def misformat(robots: Robots) -> Markup:
    """A warning for a file that is not plain text, whose verdicts would otherwise mislead."""
    if not robots.misformat:
        return Markup()
    markup = Markup('<div class="rl-notice rl-alert" role="alert"><b>{}</b></div>')
    return markup.format(prose(robots.misformat.message))


def heatmap_hint(grid: Grid, robots: Robots, cursor: int) -> Markup:
    """How to read the heatmap, and what the rule under the editor's cursor decides in it."""
    is_rule = 0 < cursor <= len(robots.lines) and robots.lines[cursor - 1].is_rule
    return _HINT(grid=grid, cursor=cursor, is_rule=is_rule)


def filtered_by(section: str, rule_line: int | None) -> Markup:
    return _FILTERED(steps=trail(section), rule_line=rule_line)


def site_links(sections: Sequence[Section], bots: Sequence[Bot], selected: Bot) -> Markup:
    """What a click on the Site tab's heatmap does, for the keyboard."""
    return _SITE_LINKS(sections=sections, bots=bots, selected=selected)
