"""The ways in: a site, an upload, a link, and long lists. Whatever is slow runs as a task."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from robotslib.app import scenario as scenarios
from robotslib.app import transitions, visits
from robotslib.app.examples import EXAMPLE_EXPECTATIONS, EXAMPLES
from robotslib.app.hosting import IN_BROWSER, settings
from robotslib.app.links import read_link
from robotslib.app.page import Notice, Page
from robotslib.app.scenario import BLANK, Imported, Scenario
from robotslib.app.workspace import Workspace
from robotslib.common.wording import quote
from robotslib.errors import RobotsError
from robotslib.parser import group_lines, read_lines, split_mark
from robotslib.robots import Robots
from robotslib.sources.fetching import Fetched, fetch_robots
from robotslib.sources.lists.reading import read_urls
from robotslib.sources.lists.url_list import UrlList
from robotslib.sources.other_sites import fetch_others
from robotslib.sources.resources import fetch_resources
from robotslib.sources.sitemaps import fetch_sitemaps
from robotslib.urls import Login, read_login, read_origin

FILE, LIST, COMPARISON, OTHERS = "file", "list", "comparison", "others"
"""The names of the tasks. A later way in of the same kind cancels an earlier one."""

_LIST_NAME = re.compile(r"(?i).*\.(csv|tsv|xlsx?|zip|xml)(\.gz)?")


@contextmanager
def _in_a_browser(way_out: str) -> Iterator[None]:
    """Around a download, which in a browser fails on most sites."""
    try:
        yield
    except RobotsError as error:
        if IN_BROWSER:
            raise RobotsError(f"{error} {way_out}") from None
        raise


class Loader:
    def __init__(self, page: Page, work: Workspace) -> None:
        self._page, self._work = page, work
        self._login: Login | None = None
        """What the file was fetched with, for its site's sitemaps and pages. No scenario has it."""

    def _open(self, title: str, scenario: Scenario) -> None:
        self._page.tasks.cancel(FILE, COMPARISON, OTHERS)
        had_rows = self._work.scenario.expected.strip() not in ("", EXAMPLE_EXPECTATIONS.strip())
        self._work.change(title, scenario)
        if had_rows and not scenario.expected:
            text = "Your expectations stay with the earlier file, under My files."
            self._page.tell(Notice(text, is_error=False))

    def _start_for_this_file(
        self, name: str, doing: str, work: Callable[[], Any], then: Callable[[Any], None]
    ) -> None:
        """A task whose result is dropped if another file has been opened meanwhile."""
        loaded = self._work.scenario.loaded

        def then_if_current(result: object) -> None:
            if self._work.scenario.loaded is loaded:
                then(result)

        self._page.tasks.start(name, work, then_if_current, doing)

    # A file

    def example(self, name: str) -> None:
        self._open(
            "opening an example", transitions.with_example(self._work.scenario, EXAMPLES[name])
        )

    def link(self, text: str) -> bool:
        """Open the text if it is a link of ours, and say whether it was."""
        link = read_link(text)
        if lesson := text.strip().partition(f"{self._page.browser.address}lessons/#")[2]:
            self._offer_course(lesson)
        elif link is None:
            return False
        elif link.is_for_course:
            self._offer_course(str(link))
        elif link.kind == "s":
            self._open("opening a link", scenarios.unpack_link(link.data))
        else:
            visit = visits.read_visit(link.data)
            self._open("opening a page", transitions.with_visit(self._work.scenario, visit))
            if visit.robots:
                text = (
                    f"This comes from the bookmarklet, on {visit.origin}. "
                    "A bot without your login may get another answer."
                )
                self._page.tell(Notice(text, is_error=False))
        return True

    def _offer_course(self, fragment: str) -> None:
        if not settings.serves_both:
            raise RobotsError("This is for the course. Start that with “robotslib lessons”.")
        text = "This is for the course, which opens in a tab of its own."
        self._page.tell(Notice(text, is_error=False, opens=f"lessons/#{fragment}"))

    def upload(self, name: str, content: bytes) -> None:
        """A robots.txt, or else a scenario or a list of URLs that came in by the same button."""
        text = split_mark(content)[1].lstrip()
        link = read_link(text.decode("latin-1")) if text.startswith(b"robotslib ") else None
        is_list = _LIST_NAME.fullmatch(name) or text.startswith((b"http://", b"https://", b"/"))
        if link and link.is_for_course:
            self._offer_course(str(link))
        elif link:
            then = partial(self._open, "opening a scenario")
            self._page.tasks.start(
                FILE, partial(scenarios.unpack, link.data), then, "Opening the scenario"
            )
        elif is_list and not group_lines(read_lines(content)):
            self.upload_list(name, content)
        else:
            now, robots = self._work.scenario, Robots(content, source=name)
            if now.is_waiting and robots.looks_like_one:
                robots = robots.copy(origins=now.draft.origins)
            self._open(f"opening {name}", transitions.with_file(now, robots))

    def site(self, site: str) -> None:
        """Fetch a site's file, and explain the page if one is named. Our own links open as such."""
        if self.link(site):
            return
        now, page = self._work.scenario, transitions.page_in(site)
        # A fetch would replace what the user has edited or pasted, or got by the bookmarklet.
        is_users = now.draft.edited or not now.draft.source.startswith(("http", BLANK))
        if (
            is_users
            and read_origin(site) in now.draft.origins
            and not (now.error or now.is_waiting)
        ):
            self._work.set(transitions.explaining(now, page))
            text = "The editor already holds this site's file, so the verdicts are by that."
            self._page.tell(
                Notice(text, False, [("Fetch the live file", partial(self._fetch, site))])
            )
        else:
            self._fetch(site)

    def _fetch(self, site: str) -> None:
        page, before = transitions.page_in(site), self._work.scenario.draft
        self._login = read_login(site)

        def open_file(fetched: Fetched) -> None:
            now, robots = self._work.scenario, fetched.robots
            if IN_BROWSER and fetched.status is None:
                now = transitions.awaiting(now, read_origin(site), page, robots.status.cause)
            else:
                now = transitions.with_file(now, robots, page, fetched.truncated)
            self._open(f"opening {robots.source}", now)

        def arrived(fetched: Fetched) -> None:
            if fetched.status is None and not IN_BROWSER:
                self._page.tell(self._no_answer(fetched, open_file))
            elif self._work.scenario.draft is not before:
                text = f"{fetched} You have changed the file meanwhile, so it is not opened yet."
                self._page.tell(Notice(text, False, (("Open it", lambda: open_file(fetched)),)))
            else:
                open_file(fetched)

        self._page.tell(None)
        doing = f"Fetching {read_origin(site)}/robots.txt"
        self._page.tasks.start(FILE, partial(fetch_robots, site), arrived, doing)

    def _no_answer(self, fetched: Fetched, open_file: Callable[[Fetched], None]) -> Notice:
        text = str(fetched)
        if not fetched.fault_is_ours:
            text += " What we get is not always what bots get."
        unreachable = replace(fetched, robots=fetched.robots.with_status(None))
        buttons = [("Simulate “unreachable”", partial(open_file, unreachable))]
        if fetched.try_instead:
            scheme = fetched.try_instead.partition(":")[0]
            buttons.insert(0, (f"Try {scheme}", partial(self.site, fetched.try_instead)))
        return Notice(text, buttons=tuple(buttons))

    # A second file

    def compare_site(self, site: str) -> None:
        def arrived(fetched: Fetched) -> None:
            if not fetched.robots.status.is_conclusive:
                with _in_a_browser("You can save the file, and upload it."):
                    raise RobotsError(f"{fetched} There is no file to compare with.")
            self._compare_with(fetched.robots)

        doing = f"Fetching {read_origin(site)}/robots.txt"
        work = partial(fetch_robots, site)
        self._start_for_this_file(COMPARISON, doing, work, arrived)

    def compare_upload(self, name: str, content: bytes) -> None:
        self._page.tasks.cancel(COMPARISON)
        self._compare_with(Robots(content, source=name))

    def _compare_with(self, other: Robots) -> None:
        def compare() -> None:
            self._page.tell(None)
            self._work.update(compared_with=other)

        if other.is_something_else:
            text = (
                f"{quote(other.source)} does not look like a robots.txt, "
                "so nothing is compared with it yet."
            )
            self._page.tell(Notice(text, buttons=[("Compare all the same", compare)]))
        else:
            compare()

    def paste_other(self, origin: str, box: Any) -> None:
        other = Robots(
            box.value.encode(errors="replace"), (origin,), f"Your pasted file for {origin}"
        )
        if not other.looks_like_one:
            raise RobotsError(f"Paste the text of {origin}/robots.txt into the box first.")
        self._work.apply(transitions.with_others, [other])

    def other_sites(self, origins: list[str]) -> None:
        def arrived(found: tuple[list[Robots], list[str]]) -> None:
            files, failures = found
            self._work.set(transitions.with_others(self._work.scenario, files))
            if failures:
                self._page.complain(" ".join(dict.fromkeys([*failures[:3], failures[-1]])))

        work = partial(fetch_others, origins, login=self._login)
        self._start_for_this_file(OTHERS, "Fetching other sites' files", work, arrived)

    # A list

    def _take_list(self, imported: Imported) -> None:
        scenario = transitions.with_list(self._work.scenario, imported)
        self._work.change(f"loading {imported.name}", scenario)

    def upload_list(
        self, name: str, content: bytes, column: str | None = None, encoding: str | None = None
    ) -> None:
        def read() -> Imported:
            urls = read_urls(content, column, encoding)
            has_choices = len(urls.columns) > 1 or urls.encodings
            return Imported(name, urls, content if has_choices else b"")

        self._page.tasks.start(LIST, read, self._take_list, f"Reading {name}")

    def sitemaps(self) -> None:
        draft = self._work.scenario.draft

        async def load() -> Imported:
            with _in_a_browser("You can save a sitemap, and upload it as a list."):
                return Imported("the sitemaps", await fetch_sitemaps(draft, login=self._login))

        self._start_for_this_file(LIST, "Loading sitemaps", load, self._take_list)

    def resources(self, page: str) -> None:
        """List what a page loads, and fetch the robots.txt of each other host among that."""
        before = self._work.scenario
        page = page.strip() or before.selected[1]
        takes_live_file = not transitions.has_own_file(before)
        self._login = read_login(page) or self._login

        async def load() -> tuple[UrlList, list[Robots], list[str]]:
            with _in_a_browser("The bookmarklet, at the foot of this page, works on any site."):
                urls = await fetch_resources(page, before.draft.origin, login=self._login)
            origins = list(dict.fromkeys(str(address.origin) for address in urls.addresses))
            # The user's own file, if it is of no known site, is taken for the page's.
            own = () if takes_live_file else before.draft.origins or origins[:1]
            wanted = [origin for origin in origins if origin not in own]
            return urls, *await fetch_others(wanted, login=self._login)

        def arrived(found: tuple[UrlList, list[Robots], list[str]]) -> None:
            (urls, files, failures), now = found, self._work.scenario
            home = urls.addresses[0].origin
            if takes_live_file:
                live = next((file for file in files if file.origin == home), None)
                if live is None:
                    raise RobotsError(failures[0])
                now = transitions.with_file(now, live)
            elif not now.draft.origins:
                now = transitions.with_origin(now, str(home))
            imported = Imported("a page's resources", replace(urls, notes=tuple(failures)))
            now = transitions.with_others(transitions.with_list(now, imported), files)
            self._work.change("loading a page's resources", now)

        self._start_for_this_file(LIST, "Reading the page", load, arrived)
