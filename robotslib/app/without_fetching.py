"""Two ways to a site's file where we can't fetch it: the bookmarklet, and pasting."""

from functools import partial

import traitlets
from markupsafe import Markup

from robotslib.app import transitions as opening
from robotslib.app.hosting import IN_BROWSER
from robotslib.app.layout import Box, button, row
from robotslib.app.widgets.widget import STATIC, Widget
from robotslib.app.workspace import Workspace
from robotslib.views import captions, hosted


class Bookmarklet(Widget):
    """marimo would take a `javascript:` link out of a cell's HTML, so a widget draws it."""

    _esm = (STATIC / "bookmarklet_link.js").read_text("utf-8")
    _css = (STATIC / "bookmarklet_link.css").read_text("utf-8")
    script = traitlets.Unicode((STATIC / "bookmarklet.js").read_text("utf-8")).tag(sync=True)


def footer(bookmarklet: Bookmarklet) -> Box:
    """The bookmarklet on offer, and on the static site where the user's files stay."""
    offer = Box("", hosted.ABOUT_BOOKMARKLET, bookmarklet.view)
    folded = captions.folded("Check any page with one click", Markup(offer.text))
    if IN_BROWSER:
        return Box("", folded, Box("rl-entry", hosted.stays_here(), hosted.WHAT_IF_LINK))
    return Box("", folded)


def paste_panel(work: Workspace, bookmarklet: Bookmarklet) -> Box:
    """In place of all verdicts, while the editor waits for a site's file."""
    now, url = work.scenario, work.scenario.selected[1]
    no_file = button("There is no file (404)", partial(work.apply, opening.with_status, 404))
    return Box(
        "rl-awaiting",
        hosted.how_to_paste(now.loaded, url if url in now.typed.splitlines() else None),
        row("Does that tab say “Not found”?", no_file),
        Box("", captions.subheading("Or use the bookmarklet"), hosted.ABOUT_BOOKMARKLET),
        bookmarklet.view,
    )
