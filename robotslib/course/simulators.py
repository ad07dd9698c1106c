"""What happens around a verdict: to a page in search results, and during an outage."""

from typing import NamedTuple

from robotslib.outage import OUTAGE_TIMELINE
from robotslib.robots import Robots


class Page(NamedTuple):
    noindex: bool = False
    linked: bool = True
    password: bool = False


class Fate(NamedTuple):
    can_be_listed: bool
    in_search: str
    for_people: str


def fate(crawlable: bool, page: Page) -> Fate:
    """Whether Google can list a page, and who can open it."""
    people = (
        "Only people with the password can open it." if page.password else "Anybody can open it."
    )
    if not crawlable and page.linked:
        unseen = " It never sees the noindex." if page.noindex else ""
        return Fate(True, f"Google can list the bare URL, from the link alone.{unseen}", people)
    if not crawlable:
        return Fate(False, "Not listed for now. One link from anywhere could change that.", people)
    if page.password:
        return Fate(False, "Not listed: Google visits, and meets the password.", people)
    if page.noindex:
        return Fate(False, "Not listed: Google visits, reads the noindex, and drops it.", people)
    when = "" if page.linked else " once it finds the page, in a sitemap perhaps"
    return Fate(True, f"Google can list it, with its title and text{when}.", people)


def during_outage(robots: Robots, hour: float) -> Robots:
    """What Google goes by at this hour of a 503, if it has a good copy and the site is up."""
    _, copy_in_use, given_up = (hour >= phase.from_hour for phase in OUTAGE_TIMELINE)
    return robots.with_status(404 if given_up else 200 if copy_in_use else 503)
