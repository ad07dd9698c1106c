"""The bookmarklet, as a button to drag to the bookmarks bar."""

import traitlets

from robotslib.app.widgets.widget import STATIC, Widget


class Bookmarklet(Widget):
    """marimo would take a `javascript:` link out of a cell's HTML, so a widget draws it."""

    _esm = (STATIC / "bookmarklet_button.js").read_text("utf-8")
    _css = (STATIC / "bookmarklet_button.css").read_text("utf-8")
    script = traitlets.Unicode((STATIC / "bookmarklet.js").read_text("utf-8")).tag(sync=True)
