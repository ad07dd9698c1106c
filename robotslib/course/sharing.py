"""Handing out a quiz or an exercise, from either page."""

import gzip
from functools import partial

from robotslib.app.notices import Notice
from robotslib.app.scenario import MAX_LINK_LENGTH
from robotslib.app.widgets.browser import Browser
from robotslib.course import links
from robotslib.course.model import Task
from robotslib.course.quiz import Quiz

_ONLY_HERE = (
    "This link opens only on this machine. For a room, start robotslib with “--host 0.0.0.0”, open "
    "the address that it prints, and make the link there."
)


def link_notice(work: Task | Quiz, browser: Browser, course_address: str) -> Notice:
    """The link to copy, or a file to download when a link would be too long to send."""
    link = f"{course_address}#{links.fragment(work)}"
    opens = "" if course_address == browser.address else link
    if len(link) > MAX_LINK_LENGTH:
        text = "This is too big for a link. Send it as a file, which opens in the course by Upload."
        save = partial(browser.save, links.file_name(work), gzip.compress(links.as_file(work)))
        return Notice(text, False, (("Download it", save),), opens=opens)
    if browser.is_local:
        return Notice(_ONLY_HERE, link=link, opens=opens)
    same = "questions" if isinstance(work, Quiz) else "exercise"
    text = f"Everybody who opens this link gets the same {same}."
    return Notice(text, is_error=False, link=link, opens=opens)
