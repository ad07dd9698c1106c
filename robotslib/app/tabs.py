"""The explainer's tabs. Each has a part above its heatmap, the heatmap, and a part below."""

import re
from dataclasses import replace

from markupsafe import Markup

from robotslib.analysis.audit import LOOSE, Show
from robotslib.analysis.review import Review
from robotslib.app import furniture, launch
from robotslib.app.desk import Desk, Filter, Tab
from robotslib.bots import CATALOGUE, DEFAULT_BOTS, Purpose
from robotslib.views import changes, heatmaps, tables
from robotslib.views.heatmaps import PAGE_SIZE, Colouring, Grid
from robotslib.views.html import template
from robotslib.views.policy import policy
from robotslib.views.problems import problems

_CHANGED_ROWS = 8
_STATUSES = {"200 OK": 200, "404": 404, "403": 403, "429": 429, "503": 503, "unreachable": None}

_TAB_BAR = template(
    """
<div class="rl-tabs">
  <nav aria-label="Views">
  {% for tab, number in counts.items() %}
    <button type="button" {{ does("open_tab", tab) }}
      aria-pressed="{{ (tab == desk.tab) | lower }}">
      {{- tab }}{% if number %} <span class="rl-count">{{ number }}</span>{% endif %}</button>
  {% endfor %}
  </nav>
  <details class="rl-menu"><summary class="rl-button rl-link">Bots</summary><div>
    <h4>Show</h4>
    <div class="rl-row">{% for purpose in purposes %}
      {{ button(purpose, "toggle_purpose", purpose, pressed=purpose in shown_purposes) }}
    {% endfor %}</div>
    <h4>Add one</h4>
    {{ add_bot }}
    {{ notice(desk, "bots") }}
    <div class="rl-row">{% for bot in desk.bots if bot not in default_bots %}
      {{ button("Remove " ~ bot, "remove_bot", bot.name, look="rl-link") }}
    {% endfor %}</div>
  </div></details>
  <details class="rl-menu rl-closing"><summary class="rl-button rl-link">Colours</summary><div>
    <h4>Colour the matrix by</h4>
    <div class="rl-row">{% for colouring in colourings %}
      {{ button(colouring, "colour_by", colouring, pressed=colouring == desk.colouring) }}
    {% endfor %}</div>
  </div></details>
  <details class="rl-menu rl-closing"><summary class="rl-button rl-link">Server status</summary>
    <div>
    <h4>What if asking for robots.txt gave…</h4>
    <div class="rl-row">{% for label, status in statuses.items() %}
      {{ button(label, "simulate", status, pressed=status == desk.robots.status.code) }}
    {% endfor %}</div>
  </div></details>
</div>
""",
    purposes=list(Purpose),
    default_bots=DEFAULT_BOTS,
    colourings=list(Colouring),
    statuses=_STATUSES,
    notice=furniture.notice,
    add_bot=furniture.field(
        "Bot to add", "A name, or a full user-agent string", "Add", "add_bot", CATALOGUE, reset=True
    ),
)

_FILTERS = template(
    """
<div class="rl-row rl-filters">
  {{ search }}
  {% for show in shows %}
    {{ button(show, "show_only", show, pressed=show == filter.show) }}
  {% endfor %}
  {% if trail %}
    <span>{{ button("Whole site", "enter_section", "", look="rl-link") }}
    {% for name, section in trail %} › {{ button(name, "enter_section", section, look="rl-link") }}
    {% endfor %}</span>
  {% endif %}
  {% if filter.search %}
    <span>containing <code>{{ filter.search | shorten(30) }}</code></span>
  {% endif %}
  {% if is_on %}{{ button("Clear", "clear_filter", look="rl-link") }}{% endif %}
</div>
""",
    shows=list(Show),
    search=furniture.field("Search the URLs", "Part of a URL", "Search", "search", reset=True),
)

_PAGER = template(
    """
<div class="rl-row rl-pager">
  <span class="rl-muted"><b class="rl-on-phones">Swipe for more bots. </b>{{ hint }}</span>
  {% if total > size or filtered %}
    <span>
      {{ "{:,}–{:,} of ".format(page.start + 1, page.stop) if total }}{{ count(total, noun) }}
    </span>
  {% endif %}
  {% if total > size %}
    {{ button("Previous", "turn_to", page.start // size - 1) }}
    {{ button("Next", "turn_to", [page.start // size + 1, (total - 1) // size] | min) }}
  {% endif %}
</div>
""",
    size=PAGE_SIZE,
)

_SITE = template("""
<div class="rl-row">{{ button("List these URLs", "open_tab", "Matrix") }}
  <details class="rl-menu rl-closing"><summary class="rl-button">Go into</summary><ul>
    {% for section in sections %}
      <li>{{ button(section.title | shorten(50), "enter_section", section.name) }}</li>
    {% endfor %}
  </ul></details>
  <details class="rl-menu rl-closing"><summary class="rl-button">Another bot's rules</summary>
    <div class="rl-row">{% for bot in desk.bots %}
      {{ button(bot, "select", bot.name, desk.selected[1], pressed=bot == desk.selected[0]) }}
    {% endfor %}</div>
  </details></div>
<h4>What each rule decides for {{ desk.selected[0] }}, over all URLs</h4>
<div class="rl-pane">{{ tallies }}</div>
""")

_COMPARISON = template(
    """
<div class="rl-row rl-pager">
  <span class="rl-muted">The editor against
    {{ (desk.compared_with.source | visible) if desk.compared_with else "the file as loaded" }},
      over every possible URL.</span>
  {% if desk.compared_with %}
    {{ button("Back to the file as loaded", "compare_loaded", look="rl-link") }}
  {% endif %}
  <details class="rl-menu rl-closing">
    <summary class="rl-button rl-link">Compare with another</summary><ul>
    <li>{{ field("Site to compare with", "example.com", "Fetch and compare", "compare_site") }}</li>
    <li>{{ upload("Upload and compare", "compare_file", "compare") }}</li>
  </ul></details>
</div>
{{ notice(desk, "compare") }}
""",
    field=furniture.field,
    upload=furniture.upload,
    notice=furniture.notice,
)

_NO_FILE = template("""
<p class="rl-lead">With {{ desk.robots.status }} there is no file to look into.</p>
{{ button("Use the editor's text", "simulate", 200) }}
""")

_QUIZ_LINK = Markup('<p><a href="lessons/#quiz-from-explainer">Make a quiz from this file</a></p>')


def above(desk: Desk) -> Markup:
    """The tab bar, and what the open tab has above its heatmap."""
    review = desk.worked_out.review if desk.worked_out else None
    purposes = {bot.purpose for bot in desk.bots}
    bar = _TAB_BAR(desk=desk, counts=_counts(desk, review), shown_purposes=purposes)
    if desk.tab in (Tab.MATRIX, Tab.SITE):
        return bar + _filters(desk)
    if desk.stand_in:
        return bar + _NO_FILE(desk=desk)
    if review is None:
        return bar + _dimmed_if_stale(desk, Markup())
    if desk.tab is Tab.CHANGES:
        found = changes.summary(review.diff)
        if review.diff.differs and not desk.urls.proposed:
            found += changes.impacts(review.audit, review.impacts)
        return bar + _dimmed_if_stale(desk, found) + _COMPARISON(desk=desk)
    found = problems(review.findings) if desk.tab is Tab.PROBLEMS else policy(review.stances)
    return bar + _dimmed_if_stale(desk, found, scrolls=True)


def _counts(desk: Desk, review: Review | None) -> dict[Tab, object]:
    counts: dict[Tab, object] = dict.fromkeys(Tab)
    if review and not desk.stand_in:
        changes = len(review.diff.flips) + len(review.diff.removed_lines + review.diff.added_lines)
        numbers = {Tab.CHANGES: changes, Tab.PROBLEMS: len(review.findings.serious)}
        counts |= {tab: n if desk.current_review else n and "…" for tab, n in numbers.items()}
    if len(desk.urls.addresses) <= PAGE_SIZE and desk.tab is not Tab.SITE:
        del counts[Tab.SITE]
    return counts


def _filters(desk: Desk) -> Markup:
    if len(desk.urls.addresses) <= PAGE_SIZE and desk.filter == Filter():
        return Markup()
    trail, section = [], ""
    for name in re.findall(rf"(?:\w+://)?/?[^/{LOOSE}]*/|{LOOSE}", desk.filter.section):
        section += name
        trail.append((name.replace(LOOSE, "directly in it"), section))
    return _FILTERS(filter=desk.filter, trail=trail, is_on=desk.filter != Filter())


def _dimmed_if_stale(desk: Desk, content: Markup, scrolls: bool = False) -> Markup:
    """What was worked out for an earlier text stays in view, but dimmed, labelled and inert."""
    stale = Markup("" if desk.is_answered else ' inert="inert" data-stale="Checking…"')
    markup = Markup('<div class="rl-worked-out{}"{}>{}</div>')
    return markup.format(" rl-pane" * scrolls, stale, content)


def heatmap(desk: Desk) -> tuple[Grid | None, bool]:
    """The open tab's heatmap, if it has one, and whether it has to wait for the review."""
    return _grid(desk), desk.tab is not Tab.MATRIX


def _grid(desk: Desk) -> Grid | None:
    found = desk.worked_out
    if desk.tab is Tab.MATRIX and desk.rows:
        shown = desk.matrix.part(desk.rows[desk.on_page(desk.rows)])
        return heatmaps.verdict_grid(shown, desk.colouring)._replace(selected=desk.selected)
    if desk.tab is Tab.SITE and found and found.sections:
        shown_sections = found.sections[desk.on_page(found.sections)]
        return heatmaps.section_grid(shown_sections, found.review.audit.now.bots)
    if desk.tab is Tab.CHANGES and not desk.stand_in and found and found.review.diff.flips:
        audit, diff = found.review.audit, found.review.diff
        rows = [row for impact in found.review.impacts for row in impact.rows[:_CHANGED_ROWS]]
        own = audit.now.part(list(dict.fromkeys(rows))[: _CHANGED_ROWS // 2]).addresses
        examples = [diff.new.address(flip.example) for flip in diff.flips[:_CHANGED_ROWS]]
        addresses = list({url.path: url for url in (*own, *examples, *own)}.values())[
            :_CHANGED_ROWS
        ]
        before, after = (replace(m, addresses=addresses) for m in (audit.before, audit.now))
        return heatmaps.change_grid(before, after)._replace(selected=desk.selected)
    return None


def below(desk: Desk) -> Markup:
    """What the open tab has below its heatmap."""
    found, filtered = desk.worked_out, desk.filter != Filter()
    if desk.tab is Tab.MATRIX:
        hint = (
            "Click a cell, or use the arrow keys. ◇ a token, not a crawler. △ may ignore the file."
        )
        hint = hint if desk.rows else "No URL passes this search and filter."
        page = desk.on_page(desk.rows)
        pager = _PAGER(hint=hint, page=page, total=len(desk.rows), noun="URL", filtered=filtered)
        return _dimmed_if_stale(desk, pager) if filtered else pager
    if desk.tab is Tab.SITE and found:
        hint = "The percent of each section that is blocked. Click to go into one."
        page = desk.on_page(found.sections)
        pager = _PAGER(
            hint=hint, page=page, total=len(found.sections), noun="section", filtered=True
        )
        tallies = tables.tallies(found.tallies, weighted=bool(desk.urls.weights))
        rest = _SITE(sections=found.sections[page], desk=desk, tallies=tallies)
        return _dimmed_if_stale(desk, pager + rest)
    if desk.tab is Tab.CHANGES and not desk.stand_in and found:
        return _dimmed_if_stale(desk, changes.effects(found.review.diff), scrolls=True)
    return Markup()


def reference() -> Markup:
    """What stands folded at the foot of the page."""
    folded = Markup("<details><summary>What does each bot do?</summary>{}</details>")
    quiz = _QUIZ_LINK if launch.settings.serves_both else ""
    return folded.format(tables.catalogue(CATALOGUE)) + quiz
