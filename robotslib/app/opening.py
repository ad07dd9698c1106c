"""What opening a file, a page or another site makes of a piece of work.

A piece of work is a file with its URLs, lists and expectations. Another file for the same work
replaces the file alone, in `with_file`. Other work replaces everything but the user's bots. Nothing
moves from one piece of work to another, except in `with_rest_of`, when the user asks for it.
"""

from dataclasses import replace

from robotslib.address_list import Urls
from robotslib.analysis.examples import sample_urls
from robotslib.app import transitions
from robotslib.app.examples import EXAMPLE_EXPECTATIONS, OPENING_EXAMPLE
from robotslib.app.scenario import (
    MAX_BOTS,
    MAX_LISTS,
    FromExample,
    LoadedList,
    LoadedLists,
    Scenario,
    blank_file,
    editable,
    unread_file,
)
from robotslib.app.visits import Visit
from robotslib.bots import DEFAULT_BOTS, Bot
from robotslib.errors import RobotsError
from robotslib.explain.surprises import most_surprising
from robotslib.provenance import Source, SourceKind
from robotslib.robots import Robots
from robotslib.status import Status
from robotslib.urls import read_url
from robotslib.views.grids import by_purpose

RESOURCES = "the page's resources"
_BOOKMARKLET_KEPT_OUT = (
    "The bookmarklet could not read the file. The page's content policy may forbid that, the "
    "file may redirect to another site, or the server did not answer."
)


def is_other_work(scenario: Scenario, origins: tuple[str, ...]) -> bool:
    """Whether a site's own file opens other work. A first file joins what has been typed so far."""
    if scenario.draft.origins:
        return set(scenario.draft.origins).isdisjoint(origins)
    return scenario.has_own_file


def file_could_mix(scenario: Scenario) -> bool:
    """Whether an uploaded file would take over anything that belongs to the user's own."""
    return scenario.has_own_file and bool(
        scenario.draft.origins or scenario.has_own_rows or scenario.compared_with
    )


def url_could_mix(scenario: Scenario, origin: str) -> bool:
    """Whether this is a first full URL for a file of the user's that has no site."""
    return (
        scenario.has_own_file and not scenario.draft.origins and scenario.urls.origins != [origin]
    )


def list_could_mix(scenario: Scenario, urls: Urls) -> bool:
    """Whether no URL of a list is known to be on this work's site. A path is on any site."""
    known = {*scenario.draft.site, *scenario.urls.origins}
    known.update(scenario.compared_with.site if scenario.compared_with else ())
    if None in urls.by_origin or known.intersection(urls.origins):
        return False
    return bool(known) or (scenario.has_own_file and scenario.has_own_rows)


def page_in(site: str) -> str | None:
    """The page's URL, when more than a site's name or its robots.txt was given."""
    address = read_url(site)
    is_bare = address.path == "/" and not address.text.endswith("/")
    if is_bare or address.path == "/robots.txt":
        return None
    return f"{address.origin}/" if address.path == "/" else address.text


# The same work


def with_file(
    scenario: Scenario, robots: Robots, page: str | None = None, truncated: bool = False
) -> Scenario:
    """With another file, explained on `page` if one is given.

    Where the site's file could not be read, the user's own stays in the editor.
    """
    scenario = _without_example(scenario)
    if not robots.origins:
        robots = robots.copy(origins=scenario.draft.origins)
    is_file = robots.status.is_file
    if (is_file and robots.was_read) or not scenario.has_own_file:
        scenario = replace(scenario, draft=editable(robots), loaded=robots, truncated=truncated)
    scenario = replace(scenario, error=None if is_file else robots)
    return with_page(scenario, page) if page else _with_url_to_explain(scenario)


def _without_example(scenario: Scenario) -> Scenario:
    """Without the URLs, the expectations and the selected bot that came with an example."""
    bot, url = scenario.selected
    return replace(
        scenario,
        typed=scenario.own_typed,
        expected=scenario.own_expected,
        from_example=FromExample(),
        selected=(_first_bot(scenario.bots) if bot.name == scenario.from_example.bot else bot, url),
    )


def _first_bot(bots: tuple[Bot, ...]) -> Bot:
    return DEFAULT_BOTS[0] if DEFAULT_BOTS[0] in bots else bots[0]


def with_page(scenario: Scenario, page: str) -> Scenario:
    """With this URL selected, and listed unless it is the home page among made-up URLs."""
    is_made_up = (
        not scenario.urls and page == f"{scenario.draft.origin}/" and not scenario.is_waiting
    )
    if is_made_up:
        return replace(scenario, selected=(scenario.selected[0], "/"))
    if page not in scenario.typed.splitlines():
        scenario = replace(
            scenario,
            typed=f"{page}\n{scenario.typed}",
            fetched_pages=(*scenario.fetched_pages, page),
        )
    return replace(scenario, selected=(scenario.selected[0], page))


def _with_url_to_explain(scenario: Scenario) -> Scenario:
    """The selected URL stays if it is the user's, and else one is chosen that the file covers."""
    bot, selected = scenario.selected
    if scenario.is_waiting:
        return scenario
    if not scenario.urls:
        made_up = sample_urls(scenario.draft)
        return replace(scenario, selected=(bot, most_surprising(scenario.robots, bot, made_up)))
    matrix = scenario.robots.matrix(
        [], scenario.urls, scenario.others, compared_with=scenario.compared_with
    )
    if (row := matrix.row_of(selected)) is not None and matrix.judges[row]:
        return scenario
    if matrix.own_rows:
        return replace(scenario, selected=(bot, scenario.urls[matrix.own_rows[0]].text))
    return with_page(scenario, f"{scenario.draft.origin or ''}/")


def awaiting(scenario: Scenario, origin: str, page: str | None, cause: str) -> Scenario:
    """After a site's file could not be read, for the given cause."""
    return with_file(scenario, unread_file((origin,)).copy(status=Status(cause=cause)), page)


def with_visit(scenario: Scenario, visit: Visit) -> Scenario:
    """With what the bookmarklet saw: the page, its site's file and its resources."""
    if visit.robots is None:
        scenario = awaiting(scenario, visit.origin, visit.page, _BOOKMARKLET_KEPT_OUT)
    else:
        scenario = with_file(scenario, visit.robots, visit.page, visit.truncated)
    if not visit.resources.addresses:
        return scenario
    resources = LoadedList(RESOURCES, visit.resources, is_private=True)
    scenario = transitions.with_list(
        scenario, resources, instead_of=list_named(scenario, RESOURCES)
    )
    return with_page(scenario, visit.page)


def list_named(scenario: Scenario, name: str) -> LoadedList | None:
    return next((each for each in scenario.lists if each.name == name), None)


# Other work


def new_work(origins: tuple[str, ...] = ()) -> Scenario:
    blank = blank_file(origins)
    return Scenario(draft=blank, loaded=blank)


def with_bots_of(other: Scenario, scenario: Scenario) -> Scenario:
    """The other work, with the bots that the user has on show, and any more that it shows."""
    bots, hidden_bots = scenario.bots, scenario.hidden_bots
    if other.bots != DEFAULT_BOTS and scenario.bots == DEFAULT_BOTS:
        bots, hidden_bots = other.bots, other.hidden_bots
    elif other.bots != DEFAULT_BOTS:
        both = dict.fromkeys([*scenario.bots, *other.bots])
        bots = tuple(by_purpose(list(both)[: max(MAX_BOTS, len(scenario.bots))]))
    return replace(other, bots=bots, hidden_bots=hidden_bots)


def leaves_behind(earlier: Scenario, scenario: Scenario) -> bool:
    """Whether the earlier work has URLs, lists or expectations of the user's that this lacks."""
    typed = set(earlier.own_typed.split()).difference(
        earlier.fetched_pages, scenario.own_typed.split()
    )
    kept = {each.packed for each in scenario.lists}
    has_lists = any(each.packed not in kept for each in earlier.lists)
    return bool(typed) or has_lists or earlier.own_expected.strip() not in scenario.expected


def with_rest_of(scenario: Scenario, earlier: Scenario) -> Scenario:
    """With the earlier work's URLs, lists and expectations, and its file to compare with.

    That makes this file judge the earlier site's URLs, as staging's does live's.
    """
    is_comparable = earlier.loaded.was_read and earlier.loaded.status.is_conclusive
    is_comparable = is_comparable and not (scenario.is_example or earlier.is_example)
    return replace(
        scenario,
        typed=_joined_lines(scenario.own_typed, earlier.own_typed),
        lists=_joined_lists(scenario.lists, earlier.lists),
        expected=_joined_lines(scenario.own_expected, earlier.own_expected),
        from_example=FromExample(),
        compared_with=earlier.loaded if is_comparable else scenario.compared_with,
    )


def _joined_lines(first: str, second: str) -> str:
    known = set(first.splitlines())
    new = [line for line in second.splitlines() if line not in known]
    return "".join(f"{line}\n" for line in (*first.splitlines(), *new)) if new else first


def _joined_lists(first: LoadedLists, second: LoadedLists) -> LoadedLists:
    distinct = {each.packed: each for each in (*first, *second)}
    if len(distinct) > MAX_LISTS:
        raise RobotsError(f"That would make more than {MAX_LISTS} lists. Remove some first.")
    return LoadedLists(distinct.values())


def for_another_site(scenario: Scenario) -> Scenario:
    """New work on the editor's text, once the user has said that it is not this site's."""
    file = Robots(scenario.draft.content, source=Source(SourceKind.PASTED))
    return with_bots_of(with_file(new_work(), file), scenario)


def for_list(loaded: LoadedList) -> Scenario:
    """New work on a list of another site, which waits for that site's file."""
    origin = loaded.urls.origins[0]
    return transitions.with_list(awaiting(new_work(), origin, None, ""), loaded)


EXAMPLE_WITH_EXPECTATIONS = replace(
    OPENING_EXAMPLE,
    expected=EXAMPLE_EXPECTATIONS,
    from_example=OPENING_EXAMPLE.from_example._replace(expected=EXAMPLE_EXPECTATIONS),
)
