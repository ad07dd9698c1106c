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


def with_edit(scenario: Scenario, content: bytes) -> Scenario:
    """With the editor's new text. While there is text, it decides in place of a server's error."""
    if content == scenario.loaded.content:
        error = None if scenario.loaded.status.is_file else scenario.loaded
        return replace(scenario, draft=editable(scenario.loaded), error=error)
    if scenario.is_waiting:
        return with_unread_text(scenario, content)
    return replace(scenario, draft=scenario.draft.with_content(content), error=None)


def with_unread_text(scenario: Scenario, content: bytes) -> Scenario:
    """With text that stands where the site's file is awaited, and does not look like one."""
    return replace(scenario, draft=scenario.draft.copy(content=content), error=None)


def starting_from_text(scenario: Scenario) -> Scenario:
    """With the editor's text as the file that Changes compares with."""
    pasted = Robots(scenario.draft.content, scenario.draft.origins, Source(SourceKind.PASTED))
    return replace(scenario, draft=pasted, loaded=pasted, error=None, truncated=False)


def with_status(scenario: Scenario, status: int | None) -> Scenario:
    """As if the server gave this status, or None for no answer."""
    simulated = Robots(b"", scenario.draft.origins).with_status(status)
    return replace(scenario, error=None if simulated.status.is_file else simulated)


def with_origin(scenario: Scenario, site: str) -> Scenario:
    """With the site that the file is for."""
    origins = (read_origin(site),)
    draft, loaded = (
        replace(robots, origins=origins, stands_in_for=())
        for robots in (scenario.draft, scenario.loaded)
    )
    others = tuple(other for other in scenario.others if origins[0] not in other.origins)
    error = scenario.error and replace(scenario.error, origins=origins)
    return replace(scenario, draft=draft, loaded=loaded, others=others, error=error)


def with_compared_origin(scenario: Scenario, site: str) -> Scenario:
    """With the site that the second file is for."""
    other = scenario.compared_with and replace(scenario.compared_with, origins=(read_origin(site),))
    return replace(scenario, compared_with=other)


def with_others(scenario: Scenario, files: list[Robots]) -> Scenario:
    by_origin = {file.origin: file for file in (*scenario.others, *files)}
    others = (file for origin, file in by_origin.items() if origin not in scenario.draft.origins)
    return replace(scenario, others=tuple(others)[-MAX_OTHERS:])


def with_list(
    scenario: Scenario, new: LoadedList, instead_of: LoadedList | None = None
) -> Scenario:
    """With one more list. A page's resources add their bots, and end a temporary error status."""
    lists = [each for each in scenario.lists if each.packed != new.packed]
    if instead_of in lists:
        lists[lists.index(instead_of)] = new
    else:
        lists.append(new)
    if len(lists) > MAX_LISTS or sum(len(each.urls) for each in lists) > 2 * MAX_URLS:
        raise RobotsError(
            f"A site can have {MAX_LISTS} lists, with {2 * MAX_URLS:,} rows in all. "
            "Remove one first."
        )
    bot, url = scenario.selected
    typed = scenario.own_typed
    if not scenario.lists and url not in typed.split():
        url = new.urls.addresses[0].text
    return replace(
        scenario,
        lists=LoadedLists(lists),
        lost_lists="",
        others=tuple(file for file in scenario.others if file.status.is_conclusive),
        typed=typed,
        from_example=scenario.from_example._replace(urls=()),
        bots=tuple(dict.fromkeys([*scenario.bots, *new.urls.bots])),
        selected=(bot, url),
    )


def without_list(scenario: Scenario, removed: LoadedList) -> Scenario:
    kept = LoadedLists(each for each in scenario.lists if each is not removed)
    selected = shareable(scenario).selected if removed.is_private else scenario.selected
    return replace(scenario, lists=kept, selected=selected)


def with_typed(scenario: Scenario, text: str, replaces_all: bool = False) -> Scenario:
    """With the text of the URL box. The URL that is being typed is the one to explain.

    A URL is the example's only while its line stays. One that the user types again is their own.
    """
    before, after = (
        read_typed(each, scenario.draft.origin).urls for each in (scenario.typed, text)
    )
    bot, url = scenario.selected
    known = set(before)
    if new := [each for each in after if each not in known]:
        url = new[0]
    elif url in known and url not in after:
        url = after[0] if after else "/"
    lines = Counter(() if replaces_all else map(str.strip, text.splitlines()))
    untouched = tuple(each for each in scenario.from_example.urls if lines[each] == 1)
    from_example = scenario.from_example._replace(urls=untouched)
    return replace(scenario, typed=text, from_example=from_example, selected=(bot, url))


def with_url(scenario: Scenario, url: str) -> Scenario:
    """With this URL selected, and among the user's own."""
    examples = tuple(each for each in scenario.from_example.urls if each != url)
    return replace(
        scenario,
        typed=scenario.typed if scenario.has_url(url) else f"{url}\n{scenario.typed}",
        from_example=scenario.from_example._replace(urls=examples),
        selected=(scenario.selected[0], url),
    )


# Bots. Hiding a purpose keeps its bots, to bring back the very same.


def with_bot(scenario: Scenario, bot: Bot) -> Scenario:
    """With one more bot, selected. A name that is there in another case is that bot."""
    known = {each.name.lower(): each for each in (*scenario.hidden_bots, *scenario.bots)}
    bot = known.get(bot.name.lower(), bot)
    hidden = [each for each in scenario.hidden_bots if each != bot]
    return _with_bots(
        replace(scenario, selected=(bot, scenario.selected[1])), [*scenario.bots, bot], hidden
    )


def without_bot(scenario: Scenario, bot: Bot) -> Scenario:
    return _with_bots(
        scenario, [each for each in scenario.bots if each != bot], scenario.hidden_bots
    )


def with_purpose(scenario: Scenario, purpose: Purpose, is_shown: bool) -> Scenario:
    """Showing brings back the hidden bots, or else the default ones, or else all that we know."""

    def of_purpose(bots: Iterable[Bot]) -> list[Bot]:
        return [bot for bot in bots if bot.purpose is purpose]

    if is_shown:
        back = of_purpose(scenario.hidden_bots) or of_purpose(DEFAULT_BOTS) or of_purpose(CATALOGUE)
        hidden = [bot for bot in scenario.hidden_bots if bot.purpose is not purpose]
        return _with_bots(scenario, [*scenario.bots, *back], hidden)
    shown = [bot for bot in scenario.bots if bot.purpose is not purpose]
    return _with_bots(scenario, shown, [*scenario.hidden_bots, *of_purpose(scenario.bots)])


def _with_bots(scenario: Scenario, shown: Iterable[Bot], hidden: Iterable[Bot]) -> Scenario:
    bots, hidden_bots = tuple(by_purpose(dict.fromkeys(shown))), tuple(dict.fromkeys(hidden))
    if (
        not bots
        or len(bots) > max(MAX_BOTS, len(scenario.bots))
        or len(hidden_bots) > MAX_BOTS + len(CATALOGUE)
    ):
        raise RobotsError(f"The heatmap needs at least one bot, and takes at most {MAX_BOTS}.")
    return replace(scenario, bots=bots, hidden_bots=hidden_bots)
