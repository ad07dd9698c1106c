"""What becomes of a scenario when a file is opened or edited, or a list or the bots change.

The page must always tell the truth about which file it shows. So all that belongs to one file (its
original, its status, what it is compared with) is replaced in one place, `with_file`.
"""

from collections.abc import Iterable
from dataclasses import replace

from robotslib.analysis.examples import sample_urls
from robotslib.app.examples import (
    EXAMPLE_EXPECTATIONS,
    OPENING_EXAMPLE,
    is_example,
    without_examples,
)
from robotslib.app.scenario import (
    AWAITED,
    MAX_BOTS,
    MAX_OTHERS,
    Imported,
    Scenario,
    editable,
    shareable,
)
from robotslib.app.visits import Visit
from robotslib.bots import CATALOGUE, DEFAULT_BOTS, Bot, Purpose
from robotslib.errors import RobotsError
from robotslib.explain.surprises import most_surprising
from robotslib.robots import Robots
from robotslib.sources.lists.reading import read_typed
from robotslib.status import Status
from robotslib.urls import read_origin, read_url
from robotslib.views.grids import by_purpose

PASTED = "Your pasted file"
_BOOKMARKLET_KEPT_OUT = (
    "The page's content policy did not let the bookmarklet read it, or it redirects to another "
    "site, or no answer came."
)


def with_file(
    now: Scenario, robots: Robots, page: str | None = None, truncated: bool = False
) -> Scenario:
    """With another file, explained on `page` if one is given. The user's own URLs stay.

    An error in place of the file leaves the editor alone only if it holds that very site's file.
    """
    is_another_site = now.draft.origins and robots.origin not in (None, *now.draft.origins)
    if is_another_site or now.expected == EXAMPLE_EXPECTATIONS:
        now = replace(now, expected="")  # They stay with the earlier site's draft.
    if robots.origin not in now.draft.origins:
        own = (
            line
            for line in now.typed.splitlines(keepends=True)
            if line.strip() not in now.fetched_pages
        )
        now = replace(now, typed="".join(own), fetched_pages=())
    if robots.status.is_file or robots.origin not in now.draft.origins:
        draft = editable(robots)
        now = replace(
            now, draft=draft, loaded=robots, truncated=truncated, compared_with=None, others=()
        )
    error = None if robots.status.is_file else robots
    now = replace(now, error=error, typed=without_examples(now.typed))
    return explaining(now, page)


def explaining(now: Scenario, page: str | None) -> Scenario:
    """With a selected URL that the file covers: the page, the user's own, or a made-up one."""
    robots, (bot, selected) = now.robots, now.selected
    listed = now.urls
    if not listed and page in (None, f"{robots.origin}/") and not now.is_waiting:
        telling = most_surprising(robots, now.bots, sample_urls(now.draft))
        return replace(now, selected=(now.bots[0], "/") if page else telling)
    if page is None and now.is_waiting:
        return now
    if page is None:
        covered = [address.text for address in listed if robots.covers(address)]
        if covered:
            return replace(now, selected=(bot, selected if selected in covered else covered[0]))
        page = f"{robots.origin}/"
    if page not in now.typed.splitlines():
        now = replace(now, typed=f"{page}\n{now.typed}", fetched_pages=(*now.fetched_pages, page))
    return replace(now, selected=(now.bots[0], page))


def page_in(site: str) -> str | None:
    """The page's URL, when more than a site's name or its robots.txt was given."""
    address = read_url(site)
    is_bare = address.path == "/" and not address.text.endswith("/")
    if is_bare or address.path == "/robots.txt":
        return None
    return f"{address.origin}/" if address.path == "/" else address.text


def has_own_file(now: Scenario) -> bool:
    """False for an example, and for an empty editor that waits for a site's file."""
    is_empty = now.original.status.is_file and not now.original.content.strip()
    return not (is_example(now.loaded) or is_empty)


def awaiting(now: Scenario, origin: str, page: str | None, cause: str) -> Scenario:
    """With an empty editor for a site's file, which we could not read for the given cause."""
    return with_file(now, Robots(b"", (origin,), AWAITED, Status(cause=cause)), page)


def with_visit(now: Scenario, visit: Visit) -> Scenario:
    """With what the bookmarklet saw, in place of the file and the URLs."""
    resources = Imported("the page's resources", visit.resources, is_private=True)
    imported = resources if visit.resources.addresses else None
    now = replace(now, typed="", imported=imported, former_list="")
    if visit.robots is None:
        return awaiting(now, visit.origin, visit.page, _BOOKMARKLET_KEPT_OUT)
    return with_file(now, visit.robots, visit.page, visit.truncated)


def with_edit(now: Scenario, content: bytes) -> Scenario:
    """With the editor's new text, which decides in place of any error until it is deleted."""
    if content == now.loaded.content:
        error = None if now.loaded.status.is_file else now.loaded
        return replace(now, draft=editable(now.loaded), error=error)
    return replace(now, draft=now.draft.with_content(content), error=None)


def with_status(now: Scenario, status: int | None) -> Scenario:
    """As if the server gave this status, or None for no answer."""
    simulated = Robots(b"", now.draft.origins, now.draft.source).with_status(status)
    return replace(now, error=None if simulated.status.is_file else simulated)


def with_origin(now: Scenario, site: str) -> Scenario:
    """With the site that the file is for."""
    origins = (read_origin(site),)
    draft, loaded = (replace(robots, origins=origins) for robots in (now.draft, now.loaded))
    others = tuple(other for other in now.others if origins[0] not in other.origins)
    error = now.error and replace(now.error, origins=origins)
    return replace(now, draft=draft, loaded=loaded, others=others, error=error)


def with_others(now: Scenario, files: list[Robots]) -> Scenario:
    by_origin = {file.origin: file for file in (*now.others, *files)}
    others = (file for origin, file in by_origin.items() if origin not in now.draft.origins)
    return replace(now, others=tuple(others)[-MAX_OTHERS:])


def with_list(now: Scenario, imported: Imported) -> Scenario:
    """With a loaded list. A page's resources bring their bots, and a passing error goes."""
    bots = tuple(dict.fromkeys([*now.bots, *imported.urls.bots]))
    return replace(
        now,
        imported=imported,
        former_list="",
        others=tuple(file for file in now.others if file.status.is_conclusive),
        typed=without_examples(now.typed),
        bots=bots,
        selected=(now.bots[0], imported.urls.addresses[0].text),
    )


def without_list(now: Scenario) -> Scenario:
    return replace(shareable(now), imported=None)


def with_typed(now: Scenario, text: str) -> Scenario:
    """With the text of the URL box. The URL that is being typed is the one to explain."""
    before, after = (read_typed(each, now.draft.origin).urls for each in (now.typed, text))
    bot, url = now.selected
    known = set(before)
    if new := [each for each in after if each not in known]:
        url = new[0]
    elif url in known and url not in after:
        url = after[0] if after else "/"
    return replace(now, typed=text, selected=(bot, url))


def with_example(now: Scenario, example: Scenario) -> Scenario:
    """With an example's file and URLs. The user's own URLs and bots stay."""
    typed = example.typed + without_examples(now.typed)
    return replace(with_file(now, example.draft), typed=typed, selected=example.selected)


def with_example_expectations(now: Scenario) -> Scenario:
    return replace(with_example(now, OPENING_EXAMPLE), expected=EXAMPLE_EXPECTATIONS)


# Bots. Hiding a purpose keeps its bots, to bring back the very same.


def with_bot(now: Scenario, bot: Bot) -> Scenario:
    """With one more bot, selected. A name that is there in another case is that bot."""
    known = {each.name.lower(): each for each in (*now.hidden_bots, *now.bots)}
    bot = known.get(bot.name.lower(), bot)
    hidden = [each for each in now.hidden_bots if each != bot]
    return _with_bots(replace(now, selected=(bot, now.selected[1])), [*now.bots, bot], hidden)


def without_bot(now: Scenario, bot: Bot) -> Scenario:
    return _with_bots(now, [each for each in now.bots if each != bot], now.hidden_bots)


def with_purpose(now: Scenario, purpose: Purpose, is_shown: bool) -> Scenario:
    """Showing brings back the hidden bots, or else the default ones, or else all that we know."""

    def of_purpose(bots: Iterable[Bot]) -> list[Bot]:
        return [bot for bot in bots if bot.purpose is purpose]

    if is_shown:
        back = of_purpose(now.hidden_bots) or of_purpose(DEFAULT_BOTS) or of_purpose(CATALOGUE)
        hidden = [bot for bot in now.hidden_bots if bot.purpose is not purpose]
        return _with_bots(now, [*now.bots, *back], hidden)
    shown = [bot for bot in now.bots if bot.purpose is not purpose]
    return _with_bots(now, shown, [*now.hidden_bots, *of_purpose(now.bots)])


def _with_bots(now: Scenario, shown: Iterable[Bot], hidden: Iterable[Bot]) -> Scenario:
    bots, hidden_bots = tuple(by_purpose(dict.fromkeys(shown))), tuple(dict.fromkeys(hidden))
    if (
        not bots
        or len(bots) > max(MAX_BOTS, len(now.bots))
        or len(hidden_bots) > MAX_BOTS + len(CATALOGUE)
    ):
        raise RobotsError(f"The matrix needs at least one bot, and takes at most {MAX_BOTS}.")
    return replace(now, bots=bots, hidden_bots=hidden_bots)
