"""The explainer's page, all but the tabs: toolbar, banners, the inputs' captions, the answer."""

from markupsafe import Markup

from robotslib.app import furniture, launch
from robotslib.app.actions.files import SIMULATED
from robotslib.app.actions.handing_over import NOT_LIVE_YET, TOO_LONG_TO_SAVE
from robotslib.app.desk import Desk, Tab
from robotslib.app.examples import EXAMPLES
from robotslib.steps import describe_cut
from robotslib.views import changes, explanation
from robotslib.views.html import template

_SHARED = {"notice": furniture.notice, "field": furniture.field, "upload": furniture.upload}

_TOOLBAR = template(
    """
{% macro item(label, action, note) %}
  <li>{{ button(label, action) }}<p class="rl-muted">{{ note }}</p></li>
{% endmacro %}
<header class="rl-toolbar">
  <h1>Why is this URL blocked?</h1>
  {{ field("Site or page to fetch", "example.com, or a page's URL", "Fetch", "fetch_site") }}
  {{ upload("Upload", "upload", "top") }}
  <details class="rl-menu rl-closing"><summary class="rl-button">Examples</summary><ul>
    {% for name in examples %}<li>{{ button(name[0] | upper ~ name[1:], "open_example",
      name) }}</li>
    {% endfor %}
  </ul></details>
  <details class="rl-menu rl-closing"><summary class="rl-button">Download</summary><ul>
    {% if truncated %}
      <li>
        <button class="rl-button" disabled>robots.txt</button><p class="rl-muted">{{ off }}</p>
      </li>
    {% else %}{{ item("robots.txt", "save_robots", not_live_yet) }}{% endif %}
    {{ item("Matrix as CSV", "save_matrix", "Every URL and bot, with group, line and rule.") }}
    {{ item("Report", "save_report", "One page for a client. It reads offline, and prints.") }}
    {{ item("Expectations", "save_expectations",
      "These verdicts, for a deploy pipeline to check.") }}
    {{ item("Scenario", "save_scenario", "All that is on this page, to open again with Upload.") }}
  </ul></details>
  {{ button("Share", "share") }}
  {% if with_course %}<a class="rl-button" href="lessons/">Course</a>{% endif %}
</header>
""",
    examples=EXAMPLES,
    not_live_yet=NOT_LIVE_YET,
    off=TOO_LONG_TO_SAVE,
    **_SHARED,
)

_BANNERS = template(
    """
{% set robots = desk.robots %}
{{ notice(desk, "top") }}
{% if desk.stand_in %}
  <div class="rl-notice rl-alert" role="alert">
    <p><b>{{ robots.source }} gives {{ robots.status }}.</b>
      Crawlers take everything as {{ "blocked, for now"
        if robots.status.is_outage else "allowed" }},
      and the text in the editor plays no part.
      {% if robots.source != simulated and not robots.status.is_conclusive %}
        A firewall may give us an answer that it does not give to crawlers.{% endif %}</p>
    {{ button("Use the editor's text", "simulate", 200) }}
  </div>
{% elif robots.misformat %}
  <div class="rl-notice rl-alert" role="alert">
    <p><b>{{ robots.misformat.message | prose }}</b></p>
  </div>
{% elif robots.cut_line %}
  <div class="rl-notice rl-alert">
    <p>{{ describe_cut(robots) | prose }} {{ off if desk.truncated else "We keep it whole." }}</p>
  </div>
{% endif %}
""",
    simulated=SIMULATED,
    describe_cut=describe_cut,
    off=TOO_LONG_TO_SAVE,
    **_SHARED,
)

_FILE_CAPTION = template(
    """
<div class="rl-caption"><h2>robots.txt</h2>
  <span class="rl-muted" title="{{ desk.draft.source }}">
    {{- (desk.draft.origin or desk.draft.source) | visible }}
    {{- ", edited" if desk.draft.content != desk.loaded.content }}</span>
  {% for name, steps in (("undo", desk.undo), ("redo", desk.redo)) if steps %}
    <button type="button" class="rl-button rl-link" {{ does(name) }}
      title="{{ name | capitalize }}: {{ steps[-1].title }}">{{ name | capitalize }}</button>
  {% endfor %}
</div>
{{ notice(desk, "editor") }}
""",
    **_SHARED,
)

_URL_CAPTION = template(
    """
<div class="rl-caption"><h2>URLs to test</h2><span></span>
  <details class="rl-menu rl-closing"><summary class="rl-button rl-link">Load many</summary><ul>
    <li>{{ upload("Upload a list", "upload_urls", "urls") }}
      <p class="rl-muted">An export from Search Console, Screaming Frog, Ahrefs or Semrush, a
        spreadsheet, or a sitemap.</p></li>
    <li>{{ button("From the sitemaps", "load_from_sitemaps") }}
      <p class="rl-muted">Fetches those that the file's Sitemap lines name.</p></li>
    <li>{{ field("Page whose resources to test", "A page's URL", "Its resources",
      "load_resources") }}
      <p class="rl-muted">Its CSS, JavaScript and images, each against its own host's file.</p></li>
  </ul></details>
</div>
""",
    **_SHARED,
)

_URL_LIST = template("""
<p>{{ urls | prose }}</p>
{% for note in urls.notes[:5] %}<p class="rl-muted">{{ note | prose }}</p>{% endfor %}
{% if urls.notes[5:] %}
  <p class="rl-muted">And {{ urls.notes[5:] | length }} more such.</p>
{% endif %}
{% if urls.skips %}
  <details><summary>Skipped rows</summary><ul>
    {% for skip in urls.skips %}<li>Row {{ skip.row }}: {{ skip.reason | prose }}</li>{% endfor %}
  </ul></details>
{% endif %}
""")

_URL_NOTES = template(
    """
{% set typed, imported = desk.urls.typed, desk.imported %}
{{ notice(desk, "urls") }}
{% for skip in typed.skips[:3] %}
  <p class="rl-notice rl-alert" role="alert">
    <span>Line {{ skip.row }}: {{ skip.reason | prose }}</span>
  </p>
{% endfor %}
{% if typed.skipped > 3 %}
  <p class="rl-muted">And {{ typed.skipped - 3 }} more such lines.</p>
{% endif %}
{% for note in typed.notes %}
  <p class="rl-notice rl-alert"><span>{{ note | prose }}</span></p>
{% endfor %}
{% if desk.urls.proposed %}
  <p class="rl-muted">Until you give your own, the URLs are made up from the file's rules.</p>
{% endif %}
{% if imported %}
  <div class="rl-notice"><div>
    <b>{{ imported.name | visible | shorten(40) }}</b> {{ button("Remove", "remove_list",
      look="rl-link") }}
    {{ url_list(urls=imported.urls) }}
    {% if imported.upload %}
      <details><summary>Take another column</summary><div class="rl-row">
        {% for column in imported.urls.columns[:20] %}
          {{ button(column | shorten(40), "choose_column", column,
            pressed=column == imported.urls.column) }}
        {% endfor %}
      </div></details>
    {% endif %}
  </div></div>
{% endif %}
{% if uncovered %}
  <div class="rl-notice"><p>This file does not cover {{ uncovered | series(3) }}.</p>
    {{ button("Fetch their own files", "fetch_other_origins") }}
    {{ button("Judge by path alone", "set_origin", none, look="rl-link") }}</div>
{% elif origins[1:] and not desk.robots.origins %}
  <div class="rl-notice"><p>These URLs are on {{ origins | length }} different sites, and each site
    has its own robots.txt. For now all are judged by this one. Which is it for?</p>
    {% for origin in origins[:3] %}{{ button(origin, "set_origin", origin) }}{% endfor %}</div>
{% endif %}
{% if desk.others %}
  <p class="rl-muted">
    Judged by their own files: {{ desk.others | map(attribute="origin") | series(4) }}.
  </p>
{% endif %}
""",
    url_list=_URL_LIST,
    **_SHARED,
)

_ANSWER_BUTTONS = template("""
{% if can_compare %}
  {{ button("Before", "explain_before", true, pressed=desk.explains_before) }}
  {{ button("After", "explain_before", false, pressed=not desk.explains_before) }}
{% endif %}
{% if desk.steps_shown %}
  {% set at, last = [desk.steps_shown, why.steps | length] | min, why.steps | length %}
  {{ button("Back", "reveal", at - 1) }}
  {{ button("Next step", "reveal", [at + 1, last] | min, look="rl-primary") }}
  {{ button("Show all", "reveal", none) }}
  <span class="rl-muted">Step {{ at }} of {{ last }}</span>
{% else %}
  {% if why.covered and why.robots == desk.draft %}
    {{ button("Block this…" if why.allowed else "Allow this…", "offer_flip") }}
  {% endif %}
  {{ button("Step by step", "reveal", 1) }}
{% endif %}
""")

_OFFERS = template(
    """
<dialog {{ does("decline") }} aria-label="{{ title }}">
  <div class="rl-caption">
    <h2>{{ title | prose }}</h2><span></span>{{ button("Close", "decline") }}
  </div>
  {% for fix, diff, impacts in offers %}
    <section class="rl-offer">
      <div class="rl-caption"><h3>{{ fix.title | prose }}</h3><span></span>
        {{ button("Apply", "accept", loop.index0, look="rl-primary") }}</div>
      {{ line_edit(fix.before, fix.after) }}
      {% if not diff.flips %}<h4>{{ diff.summary }}</h4>{% endif %}
      {{ effects(diff, explainable=false, few=2) }}
      {% for impact in impacts[:3] %}<p>In your list it {{ impact.effect }}.</p>{% endfor %}
    </section>
  {% endfor %}
</dialog>
""",
    line_edit=changes.line_edit,
    effects=changes.effects,
)


def toolbar(desk: Desk) -> Markup:
    return _TOOLBAR(truncated=desk.truncated, with_course=launch.settings.serves_both)


def banners(desk: Desk) -> Markup:
    dialog = _OFFERS(title=desk.offers[0], offers=desk.offers[1]) if desk.offers else Markup()
    return Markup("<div>{}</div>{}").format(_BANNERS(desk=desk), dialog)


def file_caption(desk: Desk) -> Markup:
    return _FILE_CAPTION(desk=desk)


def url_caption() -> Markup:
    return _URL_CAPTION()


def url_notes(desk: Desk) -> Markup:
    origins = desk.urls.origins
    files = (desk.robots, *desk.others)
    uncovered = [origin for origin in origins if not any(file.covers(origin) for file in files)]
    return _URL_NOTES(desk=desk, origins=origins, uncovered=uncovered)


def answer(desk: Desk) -> Markup:
    why = desk.why
    can_compare = desk.tab is Tab.CHANGES and desk.earlier != desk.robots
    return explanation.headline(why, _ANSWER_BUTTONS(desk=desk, why=why, can_compare=can_compare))


def reasons(desk: Desk) -> Markup:
    review = desk.current_review
    findings = review.findings if review and desk.why.robots == desk.robots else ()
    return explanation.steps(desk.why, findings, desk.steps_shown)
