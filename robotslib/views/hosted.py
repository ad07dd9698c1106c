"""What the pages say of running in a browser, which may not read most sites' files."""

from markupsafe import Markup

from robotslib.robots import Robots
from robotslib.views.html import template

_STAYS_HERE = template("""
<p class="rl-muted">All of this runs in your browser. Your files, URLs and clicks never leave it,
  and no other site is asked for anything but what you fetch.</p>
""")

WHAT_IF_LINK = Markup(
    '<p class="rl-muted">If you write Python, try <a href="what-if/">the what-if notebook</a>.</p>'
)

_HOW_TO_PASTE = template("""
<h2>Paste the robots.txt of {{ awaited.origin }}</h2>
<p>We could not read it from here, so there is no verdict yet. {{ awaited.status.cause }}</p>
<ol>
  <li><a class="rl-button" href="{{ awaited.origin }}/robots.txt" target="_blank" rel="noreferrer">
    Open the file in a new tab</a></li>
  <li>Select all of it there, and copy it.</li>
  <li>Paste it into the empty editor on this page.
    {% if url %}We then explain <code>{{ url | visible | shorten(120) }}</code>.{% endif %}</li>
</ol>
""")

ABOUT_BOOKMARKLET = Markup(
    "<p>Drag this button to your bookmarks bar. Click it on any page, and the explainer opens on "
    "that page, with its site's robots.txt and the CSS, scripts and images that it loaded. It uses "
    "your own login, so it works on staging and behind a firewall too.</p>"
)


def stays_here() -> Markup:
    return _STAYS_HERE()


def how_to_paste(awaited: Robots, url: str | None) -> Markup:
    return _HOW_TO_PASTE(awaited=awaited, url=url)
