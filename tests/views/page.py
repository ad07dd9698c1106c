from html.parser import HTMLParser
from types import SimpleNamespace

from robotslib.app.panels.result_buttons import PageButtons
from robotslib.views.html import canvas


class Page(HTMLParser):
    """Some HTML as its reader gets it: the text, the headings, and the lines that it links to."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes = set(), set()
        self.lines, self.headings, self._parts = [], [], []
        self.feed(html)
        self.text = " ".join("".join(self._parts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)
        self.lines += [int(value) for name, value in attributes if name == "data-line"]

    def handle_data(self, data):
        if self.lasttag != "style":
            self._parts.append(data)
        if self.lasttag == "h2" and data.strip():
            self.headings.append(data)


class _Methods:
    def __getattr__(self, name):
        return lambda *arguments: (name, *arguments)


def in_app(macro, *arguments):
    """A macro drawn with the app's buttons. `clicks` has each one's method and arguments."""
    held = []
    actions = {"actions": PageButtons(_Methods())} if "actions" in macro.arguments else {}
    token = canvas.set(SimpleNamespace(hold=held.append))
    try:
        page = Page(macro(*arguments, **actions))
    finally:
        canvas.reset(token)
    page.clicks = [click() for click in held]
    return page
