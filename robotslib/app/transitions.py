"""What an edit, a list or a choice of bots makes of a piece of work.

What becomes of it when a file or a site is opened is in `opening.py`.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from robotslib.app.scenario import (
    MAX_BOTS,
    MAX_LISTS,
    MAX_OTHERS,
    LoadedList,
    LoadedLists,
    Scenario,
    editable,
    shareable,
)
from robotslib.bots import CATALOGUE, DEFAULT_BOTS, Bot, Purpose
from robotslib.errors import RobotsError
from robotslib.provenance import Source, SourceKind
from robotslib.robots import Robots
from robotslib.sources.lists.reading import read_typed
from robotslib.sources.lists.url_list import MAX_URLS
from robotslib.urls import read_origin
from robotslib.views.grids import by_purpose


def with_edit(now: Scenario, content: bytes) -> Scenario:
    """With the editor's new text, which decides in place of any error until it is deleted."""
    if content == now.loaded.content:
        error = None if now.loaded.status.is_file else now.loaded
        return replace(now, draft=editable(now.loaded), error=error)
    if now.is_waiting:
        return with_unread_text(now, content)
    return replace(now, draft=now.draft.with_content(content), error=None)


def with_unread_text(now: Scenario, content: bytes) -> Scenario:
    """With text that stands where the site's file is awaited, and does not look like one."""
    return replace(now, draft=now.draft.copy(content=content), error=None)


def starting_from_text(now: Scenario) -> Scenario:
    """With the editor's text as the file that Changes compares with."""
    pasted = Robots(now.draft.content, now.draft.origins, Source(SourceKind.PASTED))
    return replace(now, draft=pasted, loaded=pasted, error=None, truncated=False)


def with_status(now: Scenario, status: int | None) -> Scenario:
    """As if the server gave this status, or None for no answer."""
    simulated = Robots(b"", now.draft.origins).with_status(status)
    return replace(now, error=None if simulated.status.is_file else simulated)


def with_origin(now: Scenario, site: str) -> Scenario:
    """With the site that the file is for."""
    origins = (read_origin(site),)
    draft, loaded = (
        replace(robots, origins=origins, stands_in_for=()) for robots in (now.draft, now.loaded)
    )
    others = tuple(other for other in now.others if origins[0] not in other.origins)
    error = now.error and replace(now.error, origins=origins)
    return replace(now, draft=draft, loaded=loaded, others=others, error=error)


def with_compared_origin(now: Scenario, site: str) -> Scenario:
    """With the site that the second file is for."""
    other = now.compared_with and replace(now.compared_with, origins=(read_origin(site),))
    return replace(now, compared_with=other)


def with_others(now: Scenario, files: list[Robots]) -> Scenario:
    by_origin = {file.origin: file for file in (*now.others, *files)}
    others = (file for origin, file in by_origin.items() if origin not in now.draft.origins)
    return replace(now, others=tuple(others)[-MAX_OTHERS:])


def with_list(now: Scenario, new: LoadedList, instead_of: LoadedList | None = None) -> Scenario:
    """With one more list. A page's resources bring their bots, and a passing error goes."""
    lists = [each for each in now.lists if each.packed != new.packed]
    if instead_of in lists:
        lists[lists.index(instead_of)] = new
    else:
        lists.append(new)
    if len(lists) > MAX_LISTS or sum(len(each.urls) for each in lists) > 2 * MAX_URLS:
        raise RobotsError(
            f"A site can have {MAX_LISTS} lists, with {2 * MAX_URLS:,} rows in all. "
            "Remove one first."
        )
    bot, url = now.selected
    typed = now.own_typed
    if not now.lists and url not in typed.split():
        url = new.urls.addresses[0].text
    return replace(
        now,
        lists=LoadedLists(lists),
        lost_lists="",
        others=tuple(file for file in now.others if file.status.is_conclusive),
        typed=typed,
        from_example=now.from_example._replace(urls=()),
        bots=tuple(dict.fromkeys([*now.bots, *new.urls.bots])),
        selected=(bot, url),
    )


def without_list(now: Scenario, removed: LoadedList) -> Scenario:
    kept = LoadedLists(each for each in now.lists if each is not removed)
    selected = shareable(now).selected if removed.is_private else now.selected
    return replace(now, lists=kept, selected=selected)


def with_typed(now: Scenario, text: str, replaces_all: bool = False) -> Scenario:
    """With the text of the URL box. The URL that is being typed is the one to explain.

    A URL is the example's only while its line stays. One that the user types again is their own.
    """
    before, after = (read_typed(each, now.draft.origin).urls for each in (now.typed, text))
    bot, url = now.selected
    known = set(before)
    if new := [each for each in after if each not in known]:
        url = new[0]
    elif url in known and url not in after:
        url = after[0] if after else "/"
    lines = Counter(() if replaces_all else map(str.strip, text.splitlines()))
    untouched = tuple(each for each in now.from_example.urls if lines[each] == 1)
    from_example = now.from_example._replace(urls=untouched)
    return replace(now, typed=text, from_example=from_example, selected=(bot, url))


def with_url(now: Scenario, url: str) -> Scenario:
    """With this URL selected, and among the user's own."""
    examples = tuple(each for each in now.from_example.urls if each != url)
    return replace(
        now,
        typed=now.typed if now.has_url(url) else f"{url}\n{now.typed}",
        from_example=now.from_example._replace(urls=examples),
        selected=(now.selected[0], url),
    )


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
        raise RobotsError(f"The heatmap needs at least one bot, and takes at most {MAX_BOTS}.")
    return replace(now, bots=bots, hidden_bots=hidden_bots)
