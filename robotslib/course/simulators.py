"""What the lessons' toys work out: a page's fate in search, other orders of rules, an outage."""

from typing import NamedTuple

from robotslib.explanation import Explanation
from robotslib.robots import Robots
from robotslib.status import OUTAGE_TIMELINE


class PageFacts(NamedTuple):
    noindex: bool = False
    linked: bool = True
    password: bool = False


class Fate(NamedTuple):
    can_be_listed: bool
    in_search: str
    for_people: str


def fate(crawlable: bool, page: PageFacts) -> Fate:
    """Whether Google can list a page, and who can open it."""
    people = (
        "Only people with the password can open it." if page.password else "Anybody can open it."
    )
    if not crawlable and page.linked:
        unseen = " Google never sees the noindex." if page.noindex else ""
        return Fate(
            True,
            f"Google can index the URL without its content, from the link alone.{unseen}",
            people,
        )
    if not crawlable:
        return Fate(False, "Not indexed for now. One link from anywhere could change that.", people)
    if page.password:
        return Fate(False, "Not indexed: Google can't get past the password.", people)
    if page.noindex:
        return Fate(
            False,
            "Not indexed: Google crawls the page, sees the noindex, and removes the page.",
            people,
        )
    when = "" if page.linked else " once it finds the page, for example in a sitemap"
    return Fate(True, f"Google can index the page, with its title and text{when}.", people)


def rotated(robots: Robots) -> Robots:
    """The file with the first rule of each group moved to that group's end."""
    return robots.rewritten(
        {
            line.number: [group.rule_lines[(position + 1) % len(group.rule_lines)].raw]
            for group in robots.groups
            for position, line in enumerate(group.rule_lines)
        }
    )


def during_outage(robots: Robots, hour: float) -> Robots:
    """What Google goes by at this hour of a 503, if it has a good copy and the site is up.

    That is the 503 itself, then the copy, and at last an empty file.
    """
    _, copy_in_use, given_up = (hour >= phase.from_hour for phase in OUTAGE_TIMELINE)
    if given_up:
        return robots.with_content(b"")
    return robots if copy_in_use else robots.with_status(503)


def outage_reason(why: Explanation, hour: float) -> str:
    """The reason for a verdict of `during_outage`. All the while, the server gives 503."""
    _, copy_in_use, given_up = (hour >= phase.from_hour for phase in OUTAGE_TIMELINE)
    if given_up:
        return "after 30 days of status 503, Google acts as if there were no file"
    if copy_in_use:
        return f"the status is still 503, so Google uses its last good copy, where {why.reason}"
    return why.reason
