"""Getting a file into the editor, changing it, and taking that back."""

from dataclasses import replace
from functools import partial

from robotslib.analysis.surprises import most_surprising, telling_urls
from robotslib.app.desk import Desk, Filter, Step, actions
from robotslib.app.examples import without_examples
from robotslib.app.state import Notice
from robotslib.edits import carry_over
from robotslib.errors import RobotsError
from robotslib.robots import Robots
from robotslib.sources.fetching import Fetched
from robotslib.urls import read_origin, read_url

SIMULATED = "In this simulation, robots.txt"


@actions.at("editor")
def type_file(desk: Desk, text: str) -> Desk:
    draft = desk.draft.with_content(carry_over(desk.editor.content, text))
    return desk.but(draft=draft, stand_in=None, explains_before=False, offers=None)


def opened(desk: Desk, robots: Robots, url: str | None = None, truncated: bool = False) -> Desk:
    """With another file in the editor. The user's own URLs stay, and an example's go."""
    typed = without_examples(desk.typed)
    if url and url not in typed.splitlines():
        typed = f"{url}\n{typed}"
    changes: dict[str, object] = {
        "typed": typed,
        "stand_in": None if robots.status.is_file else robots,
    }
    if robots.status.is_file:
        changes |= {"draft": robots, "loaded": robots, "truncated": truncated, "others": ()}
    if url:
        changes["selected"] = desk.bots[0], url
    elif not typed.strip() and not desk.imported:
        changes["selected"] = most_surprising(robots, desk.bots, telling_urls(robots))
    title = f"opening {robots.source}"
    return desk.step(title, **changes).but(page=0, filter=Filter(), explains_before=False)


@actions.at("top")
def fetch_site(desk: Desk, site: str) -> Desk:
    """Fetch the site's file. When a page's URL was given, explain that page."""
    return desk.fetching(site, "open", "top", partial(arrived, url=page_in(site)))


def page_in(site: str) -> str | None:
    """The page's URL, when more than a site was given."""
    address = read_url(site)
    return None if address.path in ("/", "/robots.txt") else address.text


def arrived(desk: Desk, fetched: Fetched, url: str | None = None) -> Desk:
    if fetched.status is None:
        text = (
            f"{fetched} That may be a typo, a firewall or this machine's connection, so crawlers "
            "may well get an answer."
        )
        return desk.telling(
            "top", Notice(text, button=("Simulate “unreachable”", "simulate", None))
        )
    desk = opened(desk, fetched.robots, url, fetched.truncated)
    return desk.telling("top", Notice(f"Fetched {fetched}", is_error=False))


@actions.at("top")
def simulate(desk: Desk, status: int | None) -> Desk:
    if status == 200:
        return desk.but(stand_in=None)
    return desk.but(stand_in=Robots(b"", desk.robots.origins, SIMULATED).with_status(status))


@actions.at("urls")
def set_origin(desk: Desk, site: str | None) -> Desk:
    """Say which site the file is for; with None, judge every URL by its path."""
    origins = (read_origin(site),) if site else ()
    draft, loaded = (replace(robots, origins=origins) for robots in (desk.draft, desk.loaded))
    others = tuple(other for other in desk.others if origins and origins[0] not in other.origins)
    return desk.step("naming the site", draft=draft, loaded=loaded, others=others, stand_in=None)


@actions.at("compare")
def compare_site(desk: Desk, site: str) -> Desk:
    def then(desk: Desk, fetched: Fetched) -> Desk:
        if not fetched.robots.status.is_conclusive:
            raise RobotsError(f"{fetched} There is no file to compare with.")
        return desk.but(compared_with=fetched.robots)

    return desk.fetching(site, "compare", "compare", then)


@actions.at("compare")
def compare_file(desk: Desk, name: str, content: bytes = b"") -> Desk:
    return desk.but(compared_with=Robots(content, source=name))


@actions.at("compare")
def compare_loaded(desk: Desk) -> Desk:
    return desk.but(compared_with=None)


@actions.at("top")
def undo(desk: Desk) -> Desk:
    return _take_back(desk, "undo", "redo")


@actions.at("top")
def redo(desk: Desk) -> Desk:
    return _take_back(desk, "redo", "undo")


def _take_back(desk: Desk, source: str, target: str) -> Desk:
    """Put a step's values back. What they replace, even later typing, goes on the other pile."""
    if not getattr(desk, source):
        return desk
    *rest, (title, values, _) = getattr(desk, source)
    reverse = Step(title, {name: getattr(desk, name) for name in values})
    return desk.filled(**values, **{source: tuple(rest), target: (*getattr(desk, target), reverse)})
