"""What opening a file, a page or another site makes of a piece of work.

Work belongs to a site. Another file for the same site replaces the file alone, in `with_file`.
Another site, a link or a draft replaces everything, in `switched_to`: only the user's bots come
along, and the URLs that are on the new site.
"""

from dataclasses import replace

from robotslib.analysis.examples import sample_urls
from robotslib.app import transitions
from robotslib.app.examples import (
    EXAMPLE_EXPECTATIONS,
    EXAMPLES,
    OPENING_EXAMPLE,
    is_example,
    without_examples,
)
from robotslib.app.scenario import (
    MAX_BOTS,
    MAX_LISTS,
    LoadedList,
    LoadedLists,
    Scenario,
    blank_file,
    editable,
    unread_file,
)
from robotslib.app.visits import Visit
from robotslib.bots import DEFAULT_BOTS, Bot
from robotslib.explain.surprises import most_surprising
from robotslib.provenance import Source, SourceKind
from robotslib.robots import Robots
from robotslib.status import Status
from robotslib.urls import read_url
from robotslib.views.grids import by_purpose

RESOURCES = "the page's resources"
_BOOKMARKLET_KEPT_OUT = (
    "The page's content policy did not let the bookmarklet read it, or it redirects to another "
    "site, or no answer came."
)


def has_own_file(now: Scenario) -> bool:
    """False for an example, and where no file has been read or written yet."""
    has_text = now.draft.was_read and bool(now.draft.content.strip())
    return has_text and not is_example(now.loaded)


def is_another_site(now: Scenario, origins: tuple[str, ...]) -> bool:
    """An own file that names no site is for the site of its URLs, if they have one."""
    known = now.draft.origins
    if not known and has_own_file(now):
        known = tuple(now.urls.origins)
    return bool(known and origins) and set(known).isdisjoint(origins)


def page_in(site: str) -> str | None:
    """The page's URL, when more than a site's name or its robots.txt was given."""
    address = read_url(site)
    is_bare = address.path == "/" and not address.text.endswith("/")
    if is_bare or address.path == "/robots.txt":
        return None
    return f"{address.origin}/" if address.path == "/" else address.text


# The same site


def with_file(
    now: Scenario, robots: Robots, page: str | None = None, truncated: bool = False
) -> Scenario:
    """With another file, explained on `page` if one is given.

    Where the site's file could not be read, the user's own stays in the editor.
    """
    if is_another_site(now, robots.origins):
        now = switched_to(now, new_work(robots.origins))
    now = _without_example(now)
    if not robots.origins:
        robots = robots.copy(origins=now.draft.origins)
    is_file = robots.status.is_file
    if (is_file and robots.was_read) or not has_own_file(now):
        now = replace(now, draft=editable(robots), loaded=robots, truncated=truncated)
    elif robots.origin and not now.draft.origins:
        now = transitions.with_origin(now, robots.origin)
    now = replace(now, error=None if is_file else robots)
    return with_page(now, page) if page else _with_url_to_explain(now)


def _without_example(now: Scenario) -> Scenario:
    """Without the URLs, the expectations and the selected bot that came with an example."""
    bot, url = now.selected
    for example in EXAMPLES.values():
        if now.loaded.content == example.loaded.content and bot == example.selected[0]:
            bot = _first_bot(now.bots)
    expected = "" if now.expected == EXAMPLE_EXPECTATIONS else now.expected
    return replace(now, typed=without_examples(now.typed), expected=expected, selected=(bot, url))


def _first_bot(bots: tuple[Bot, ...]) -> Bot:
    return DEFAULT_BOTS[0] if DEFAULT_BOTS[0] in bots else bots[0]


def with_page(now: Scenario, page: str) -> Scenario:
    """With this URL selected, and listed unless it is the home page among made-up URLs."""
    is_made_up = not now.urls and page == f"{now.draft.origin}/" and not now.is_waiting
    if is_made_up:
        return replace(now, selected=(now.selected[0], "/"))
    if page not in now.typed.splitlines():
        now = replace(now, typed=f"{page}\n{now.typed}", fetched_pages=(*now.fetched_pages, page))
    return replace(now, selected=(now.selected[0], page))


def _with_url_to_explain(now: Scenario) -> Scenario:
    """The selected URL stays if it is the user's, and else one is chosen that the file covers."""
    bot, selected = now.selected
    if now.is_waiting:
        return now
    if not now.urls:
        made_up = sample_urls(now.draft)
        return replace(now, selected=(bot, most_surprising(now.robots, bot, made_up)))
    matrix = now.robots.matrix([], now.urls, now.others, compared_with=now.compared_with)
    if selected in now.urls.rows and matrix.judges[now.urls.rows[selected]]:
        return now
    if matrix.own_rows:
        return replace(now, selected=(bot, now.urls[matrix.own_rows[0]].text))
    return with_page(now, f"{now.draft.origin or ''}/")


def awaiting(now: Scenario, origin: str, page: str | None, cause: str) -> Scenario:
    """After a site's file could not be read, for the given cause."""
    return with_file(now, unread_file((origin,)).copy(status=Status(cause=cause)), page)


def with_visit(now: Scenario, visit: Visit) -> Scenario:
    """With what the bookmarklet saw: the page, its site's file and its resources."""
    if visit.robots is None:
        now = awaiting(now, visit.origin, visit.page, _BOOKMARKLET_KEPT_OUT)
    else:
        now = with_file(now, visit.robots, visit.page, visit.truncated)
    if not visit.resources.addresses:
        return now
    resources = LoadedList(RESOURCES, visit.resources, is_private=True)
    now = transitions.with_list(now, resources, instead_of=list_named(now, RESOURCES))
    return with_page(now, visit.page)


def list_named(now: Scenario, name: str) -> LoadedList | None:
    return next((each for each in now.lists if each.name == name), None)


# Other work


def new_work(origins: tuple[str, ...] = ()) -> Scenario:
    blank = blank_file(origins)
    return Scenario(draft=blank, loaded=blank)


def switched_to(now: Scenario, other: Scenario) -> Scenario:
    """The other work, with the user's bots, and with those of their URLs that are on its site."""
    site = other.draft.origins
    known = other.typed_urls.rows
    on_site = [url.text for url in now.typed_urls if url.origin in site and url.text not in known]
    parts = [part for each in now.lists if (part := _part_on(each, site))]
    bots, hidden_bots = now.bots, now.hidden_bots
    if other.bots != DEFAULT_BOTS and now.bots == DEFAULT_BOTS:
        bots, hidden_bots = other.bots, other.hidden_bots
    elif other.bots != DEFAULT_BOTS:
        both = dict.fromkeys([*now.bots, *other.bots])
        bots = tuple(by_purpose(list(both)[: max(MAX_BOTS, len(now.bots))]))
    return replace(
        other,
        typed=_joined_lines(other.typed, "".join(f"{url}\n" for url in on_site)),
        lists=_joined_lists(parts, list(other.lists)),
        bots=bots,
        hidden_bots=hidden_bots,
    )


def _part_on(loaded: LoadedList, site: tuple[str, ...]) -> LoadedList | None:
    urls = loaded.urls
    if set(urls.origins).isdisjoint(site):
        return None
    rows = [row for row, address in enumerate(urls) if address.origin in site]
    if len(rows) == len(urls):
        return loaded
    weights = urls.weights and [urls.weights[row] for row in rows]
    part = replace(
        urls, addresses=[urls[row] for row in rows], weights=weights, skips=(), skipped=0
    )
    return LoadedList(loaded.name, part, is_private=loaded.is_private)


def leaves_behind(earlier: Scenario, now: Scenario) -> bool:
    """Whether the earlier work has URLs, lists or expectations of the user's that did not come."""
    earlier = _without_example(earlier)
    typed = set(earlier.typed.split()).difference(earlier.fetched_pages, now.typed.split())
    kept = {each.packed for each in now.lists}
    has_lists = any(each.packed not in kept for each in earlier.lists)
    return bool(typed) or has_lists or earlier.expected.strip() not in now.expected


def with_rest_of(now: Scenario, earlier: Scenario) -> Scenario:
    """With the earlier work's URLs, lists and expectations, and its file to compare with.

    That makes this file judge the earlier site's URLs, as staging's does live's.
    """
    can_compare = earlier.loaded.was_read and earlier.loaded.status.is_conclusive
    own_lists = [each for each in now.lists if not _is_part_of_one(each, earlier.lists)]
    earlier = _without_example(earlier)
    return replace(
        now,
        typed=_joined_lines(now.typed, earlier.typed),
        lists=_joined_lists(own_lists, list(earlier.lists)),
        expected=_joined_lines(now.expected, earlier.expected),
        compared_with=earlier.loaded if can_compare else now.compared_with,
    )


def _is_part_of_one(part: LoadedList, lists: LoadedLists) -> bool:
    """As `_part_on` makes them. A name alone won't do: every site's export is “Pages.csv”."""
    return any(
        each.name == part.name and part.urls.rows.keys() <= each.urls.rows.keys() for each in lists
    )


def _joined_lines(first: str, second: str) -> str:
    known = set(first.splitlines())
    new = [line for line in second.splitlines() if line not in known]
    return "".join(f"{line}\n" for line in (*first.splitlines(), *new)) if new else first


def _joined_lists(first: list[LoadedList], second: list[LoadedList]) -> LoadedLists:
    distinct = {each.packed: each for each in (*first, *second)}
    return LoadedLists(list(distinct.values())[-MAX_LISTS:])


def for_another_site(now: Scenario) -> Scenario:
    """New work on the editor's text, once the user has said that it is not this site's."""
    source = Source(SourceKind.PASTED) if now.is_edited else now.draft.source
    file = Robots(now.draft.content, source=source)
    return with_file(switched_to(now, new_work()), file)


def with_example(now: Scenario, example: Scenario) -> Scenario:
    """An example is no site's. The user's URLs stay only if they are no site's either."""
    if now.draft.origins or now.urls.origins:
        return switched_to(now, example)
    now = _without_example(now)
    return replace(
        switched_to(now, example),
        typed=example.typed + now.typed,
        lists=now.lists,
        expected=now.expected,
    )


def with_example_expectations(now: Scenario) -> Scenario:
    return replace(with_example(now, OPENING_EXAMPLE), expected=EXAMPLE_EXPECTATIONS)
