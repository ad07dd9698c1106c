"""Parts of a page that the explainer and the course share."""

from collections.abc import Sequence

from markupsafe import Markup

from robotslib.app.old.state import Errand, State
from robotslib.robots import MAX_FILE_SIZE
from robotslib.sources.unpacking import MAX_UNPACKED
from robotslib.views.html import template

_NOTICE = template("""
<div class="rl-notice {{ 'rl-alert' if notice.is_error }}"
  role="{{ 'alert' if notice.is_error else 'status' }}">
  <p>{{ notice.text | prose }}</p>
  {% if notice.link %}
    <input readonly aria-label="The link" value="{{ notice.link }}"
      id="link-{{ notice.link[-16:] }}">
    <button type="button" class="rl-button" data-copy>Copy</button>
  {% endif %}
  {% if notice.button %}{{ button(*notice.button) }}{% endif %}
  {{ button("Dismiss", "dismiss", place, look="rl-link") }}
</div>
""")

_ERRANDS = template("""
{% for errand in errands if errand.status %}
  <div class="rl-errand" role="status"><span class="rl-spinner"></span> {{ errand.status }}…
    {{ button("Cancel", "cancel", errand.name, look="rl-link") if errand.name != "review" }}</div>
{% endfor %}
""")

_UPLOAD = template(
    """
<label class="rl-button rl-upload">{{ label }}<input type="file" {{ does(action) }}
  data-place="{{ place }}" data-limit="{{ limit }}"
  data-robots-limit="{{ limit if place == 'urls' else robots_limit }}"
  data-limits="The limit is 5 MiB for a robots.txt, and 200 MB for a list of URLs."></label>
""",
    limit=MAX_UNPACKED,
    robots_limit=MAX_FILE_SIZE,
)

_FIELD = template("""
<form class="rl-field" {{ does(action) }} {{ "data-reset" if reset }}>
  <input name="text" aria-label="{{ label }}" placeholder="{{ placeholder }}" spellcheck="false"
    autocomplete="off" autocapitalize="off" {% if options %}list="{{ action }}"{% endif %}>
  {% if options %}<datalist id="{{ action }}">
    {% for option in options %}<option value="{{ option }}"></option>{% endfor %}
  </datalist>{% endif %}
  <button class="rl-button">{{ submit }}</button>
</form>
""")


def notice(state: State, place: str) -> Markup:
    found = state.notices.get(place)
    return _NOTICE(notice=found, place=place) if found else Markup()


def errands(running: Sequence[Errand]) -> Markup:
    return _ERRANDS(errands=running)


def upload(label: str, action: str, place: str) -> Markup:
    """A file button. The browser refuses a file past the limit at once, without sending it."""
    return _UPLOAD(label=label, action=action, place=place)


def field(
    label: str,
    placeholder: str,
    submit: str,
    action: str,
    options: Sequence[object] = (),
    reset: bool = False,
) -> Markup:
    """A line to type in, which acts on Enter or on its button."""
    words = {"label": label, "placeholder": placeholder, "submit": submit}
    return _FIELD(**words, action=action, options=options, reset=reset)
