"""Choosing the URLs to test: typed, uploaded, from sitemaps, or from a page."""

from dataclasses import replace

from robotslib.app.actions.files import opened, set_origin
from robotslib.app.desk import Desk, Filter, Tab, actions
from robotslib.app.examples import EXAMPLES, without_examples
from robotslib.app.state import Errand, Notice
from robotslib.robots import Robots
from robotslib.sources.fetching import fetch_others
from robotslib.sources.resources import page_resources
from robotslib.sources.scenarios import Imported
from robotslib.sources.sitemaps import load_sitemaps
from robotslib.sources.url_lists import UrlList, read_urls


@actions.at()
def type_urls(desk: Desk, text: str) -> Desk:
    """The URL that is being typed is the one to explain."""
    known = set(desk.urls.typed.urls)
    desk = desk.but(typed=text).settled()
    new = next((url for url in desk.urls.typed.urls if url not in known), None)
    if new is None and desk.selected[1] in known.difference(desk.urls.typed.urls):
        new = desk.urls.addresses[0].text
    return desk.but(selected=(desk.selected[0], new)).following_selection() if new else desk


@actions.at("urls")
def add_url(desk: Desk, url: str) -> Desk:
    lines = desk.matrix.urls if desk.urls.proposed else desk.typed.splitlines()
    return desk.step("adding a URL", typed="\n".join([*lines, *{url}.difference(lines), ""]))


def _with_list(desk: Desk, imported: Imported) -> Desk:
    selected, typed = (desk.bots[0], imported.urls.addresses[0].text), without_examples(desk.typed)
    desk = desk.step(f"loading {imported.name}", imported=imported, typed=typed, selected=selected)
    return desk.but(page=0, filter=Filter())


@actions.at("urls")
def upload_urls(desk: Desk, name: str, content: bytes = b"", column: str | None = None) -> Desk:
    def read() -> Imported:
        urls = read_urls(content, column)
        return Imported(name, urls, content if len(urls.columns) > 1 else b"")

    return desk.starting(Errand("urls", "urls", f"Reading {name}", read, _with_list))


@actions.at("urls")
def choose_column(desk: Desk, column: str) -> Desk:
    imported = desk.imported
    return upload_urls(desk, imported.name, imported.upload, column) if imported else desk


@actions.at("urls")
def remove_list(desk: Desk) -> Desk:
    return desk.step("removing the list", imported=None).but(filter=Filter())


@actions.at("urls")
def load_from_sitemaps(desk: Desk) -> Desk:
    def load() -> Imported:
        return Imported("the sitemaps", load_sitemaps(desk.draft))

    return desk.starting(Errand("urls", "urls", "Loading sitemaps", load, _with_list))


@actions.at("urls")
def load_resources(desk: Desk, page: str) -> Desk:
    """List what a page loads, and fetch the robots.txt of each other host among that."""
    is_example = any(desk.draft == example.draft for example in EXAMPLES.values())

    def load() -> tuple[UrlList, list[Robots], list[str]]:
        urls = page_resources(page, desk.draft.origin)
        origins = dict.fromkeys(str(address.origin) for address in urls.addresses)
        # A file of no known site is taken for the page's own, unless it is just an example.
        own = desk.draft.origins or [*origins][: not is_example]
        return urls, *fetch_others([origin for origin in origins if origin not in own])

    def then(desk: Desk, found: tuple[UrlList, list[Robots], list[str]]) -> Desk:
        urls, files, failures = found
        home = urls.addresses[0].origin
        if not desk.draft.origins:
            live = [file for file in files if file.origin == home]
            if is_example and not live:
                return desk.telling("urls", Notice(" ".join(failures[:1])))
            desk = opened(desk, live[0]) if is_example else set_origin(desk, home)
        imported = Imported("a page's resources", replace(urls, notes=tuple(failures)))
        return _with_others(_with_list(desk, imported), files).but(tab=Tab.MATRIX)

    return desk.starting(Errand("urls", "urls", "Reading the page", load, then))


@actions.at("urls")
def fetch_other_origins(desk: Desk) -> Desk:
    def work() -> tuple[list[Robots], list[str]]:
        return fetch_others(desk.matrix.uncovered_origins)

    def then(desk: Desk, found: tuple[list[Robots], list[str]]) -> Desk:
        files, failures = found
        notice = Notice(" ".join(dict.fromkeys([*failures[:3], *failures[-1:]])))
        return _with_others(desk, files).telling("urls", notice if failures else None)

    return desk.starting(Errand("others", "urls", "Fetching other sites' files", work, then))


def _with_others(desk: Desk, files: list[Robots]) -> Desk:
    others = {file.origin: file for file in (*desk.others, *files)}
    return desk.but(others=tuple(f for f in others.values() if f.origin not in desk.robots.origins))
