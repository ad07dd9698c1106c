"""How a list of URLs was read, and what is wrong with the typed ones."""

from markupsafe import Markup

from robotslib.sources.lists.url_list import UrlList
from robotslib.views.html import template

_ACCOUNT = template("""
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

_FAULTS = template("""
{% for skip in typed.skips[:3] %}
  <p class="rl-notice rl-alert" role="alert">
    <span>Row {{ skip.row }}: {{ skip.reason | prose }}</span></p>
{% endfor %}
{% if typed.skipped > 3 %}
  <p class="rl-muted">And {{ count(typed.skipped - 3, "more such row") }}.</p>
{% endif %}
{% for note in typed.notes %}
  <p class="rl-notice rl-alert"><span>{{ note | prose }}</span></p>
{% endfor %}
""")


def list_account(urls: UrlList) -> Markup:
    return _ACCOUNT(urls=urls)


def typed_faults(typed: UrlList) -> Markup:
    return _FAULTS(typed=typed)
