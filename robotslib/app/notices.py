"""What a page says of its own accord: a message at the top, and what it is busy with."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from robotslib.app.layout import Box, Part, button, copy_box, row
from robotslib.app.tasks import Tasks
from robotslib.views import captions
from robotslib.views.html import prose


class Notice(NamedTuple):
    """A message at the top of the page, with buttons by their labels, or a link to copy."""

    text: str
    is_error: bool = True
    buttons: tuple[tuple[str, Callable[[], object]], ...] = ()
    link: str = ""
    opens: str = ""
    """An address to offer in a new tab."""


def notice(told: Notice | None, dismiss: Callable[[], None]) -> Part:
    if told is None:
        return None
    return Box(
        "rl-notice rl-arriving" + (" rl-alert" if told.is_error else ""),
        Box("", prose(told.text)),
        copy_box("The link", told.link) if told.link else None,
        captions.new_tab_link("Open it", told.opens) if told.opens else None,
        *(button(label, action) for label, action in told.buttons),
        button("Dismiss", dismiss),
        attributes=f'role="{"alert" if told.is_error else "status"}"',
    )


def running(doing: Mapping[str, str], tasks: Tasks) -> Box:
    """What the tasks that take long are doing."""

    def cancel(name: str) -> Part:
        is_asked_for = name not in ("review", "totals")
        return button("Cancel", partial(tasks.cancel, name)) if is_asked_for else None

    rows = (row(Box("rl-spinner"), f"{text}…", cancel(name)) for name, text in doing.items())
    return Box("rl-running", *rows, attributes='role="status"')
