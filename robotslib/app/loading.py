"""The ways in: a site, an upload, a link, and long lists. Whatever is slow runs as a task."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from robotslib.app import opening, packing, transitions, visits
from robotslib.app.examples import EXAMPLES
from robotslib.app.hosting import IN_BROWSER, settings
from robotslib.app.links import read_link
from robotslib.app.page import Notice, Page
from robotslib.app.scenario import LoadedList, Scenario
from robotslib.app.workspace import Workspace
from robotslib.common.wording import quote
from robotslib.errors import RobotsError
from robotslib.parser import group_lines, read_lines, split_mark
from robotslib.provenance import Source, SourceKind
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

_SITEMAPS = "the sitemaps"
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


def _is_as_fetched(now: Scenario) -> bool:
    """Whether fetching the site's file again would replace nothing of the user's."""
    source = now.draft.source
    is_fetched = source.kind is SourceKind.FETCHED and not source.is_shared
    return not now.draft.content.strip() or (is_fetched and not now.draft.edited)


def _uploaded(name: str, content: bytes) -> Robots:
    return Robots(content, source=Source(SourceKind.FILE, name))


class Loader:
    def __init__(self, page: Page, work: Workspace) -> None:
        self._page, self._work = page, work
        self._login: Login | None = None
        """What the file was fetched with, for its site's sitemaps and pages. No scenario has it."""

    def _switch(self, title: str, other: Scenario, draft_name: str | None = None) -> None:
        """Open a link, a scenario or a draft."""
        earlier = self._work.scenario
        self._page.tasks.cancel(FILE, LIST, COMPARISON, OTHERS)
        self._work.switch(title, opening.switched_to(earlier, other), draft_name)
        if draft_name is None:
            self._work.offer_to_bring(earlier)

    def _take_answer(self, title: str, origins: tuple[str, ...], scenario: Scenario) -> None:
        """Go on with a scenario that has the answer of the site with these origins."""
        work, earlier = self._work, self._work.scenario
        self._page.tasks.cancel(FILE, COMPARISON, OTHERS)
        if opening.is_another_site(earlier, origins):
            self._page.tasks.cancel(LIST)
            work.switch(title, scenario)
            work.offer_to_bring(earlier)
            self._offer_earlier_work(origins[0])
        elif scenario.draft.content == earlier.draft.content or _is_as_fetched(earlier):
            work.change(title, scenario)
        else:
            work.replace_file(title, scenario)
            if opening.has_own_file(earlier):
                text = "This is the site's own file. Yours is under My files."
                self._page.tell(
                    Notice(text, is_error=False, buttons=[("Bring mine back", work.undo)])
                )

    def _offer_earlier_work(self, origin: str) -> None:
        if name := self._work.drafts.latest_work_on(origin):
            notice = self._page.get_notices().messages.get("") or Notice("", is_error=False)
            text = f"You have worked on {origin} before. {notice.text}".strip()
            back = ("Open that work", partial(self.draft, name))
            self._page.tell(notice._replace(text=text, buttons=[back, *notice.buttons]))

    def _start_for_this_site(
        self, name: str, doing: str, work: Callable[[], Any], then: Callable[[Any], None]
    ) -> None:
        """A task whose result is dropped if the user has gone on to other work meanwhile."""
        number = self._work.switches

        def then_if_current(result: object) -> None:
            if self._work.switches == number:
                then(result)

        self._page.tasks.start(name, work, then_if_current, doing)

    # A file

    def example(self, name: str) -> None:
        self._page.tasks.cancel(FILE, LIST, COMPARISON, OTHERS)
        scenario = opening.with_example(self._work.scenario, EXAMPLES[name])
        self._work.switch("opening an example", scenario)

    def draft(self, name: str) -> None:
        drafts = self._work.drafts
        if name not in drafts.all():
            raise RobotsError("That draft is no longer in this browser.")
        self._switch("opening a draft", drafts.scenario_of(drafts.all()[name]), name)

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
            self._switch("opening a link", packing.unpack_link(link.data))
        else:
            visit = visits.read_visit(link.data)
            scenario = opening.with_visit(self._work.scenario, visit)
            self._take_answer("opening a page", (visit.origin,), scenario)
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
            then = partial(self._switch, "opening a scenario")
            self._page.tasks.start(
                FILE, partial(packing.unpack, link.data), then, "Opening the scenario"
            )
        elif is_list and not group_lines(read_lines(content)):
            self.upload_list(name, content)
        else:
            self._upload_file(_uploaded(name, content))

    def _upload_file(self, robots: Robots) -> None:
        work, now, name = self._work, self._work.scenario, quote(robots.source.name)
        if not now.draft.was_read and not robots.is_plainly_a_robots_txt:
            raise RobotsError(f"{name} does not look like a robots.txt: it has no rules.")
        self._page.tasks.cancel(FILE, COMPARISON, OTHERS)
        work.replace_file(f"opening {robots.source}", opening.with_file(now, robots))
        site = now.draft.origin or next(iter(now.urls.origins), None)
        if now.draft.origin or (site and opening.has_own_file(now)):
            buttons = [("It is another site's file", work.start_another_site)]
            self._page.tell(
                Notice(f"We take {name} to be for {site}.", is_error=False, buttons=buttons)
            )

    def site(self, site: str) -> None:
        """Fetch a site's file, and explain the page if one is named. Our own links open as such."""
        if self.link(site):
            return
        now, page = self._work.scenario, opening.page_in(site)
        asks_for_file = page is None or read_login(site) is not None or now.is_waiting
        if read_origin(site) not in now.draft.origins or (asks_for_file and _is_as_fetched(now)):
            self._fetch(site)
            return
        self._page.tasks.cancel(FILE)
        if page:
            self._work.set(opening.with_page(now, page))
        text = "The verdicts are by what this page has for the site already."
        self._page.tell(
            Notice(
                text, is_error=False, buttons=[("Fetch the live file", partial(self._fetch, site))]
            )
        )

    def _fetch(self, site: str) -> None:
        page, before = opening.page_in(site), self._work.scenario.draft

        def open_file(fetched: Fetched) -> None:
            now, robots = self._work.scenario, fetched.robots
            is_kept_out = IN_BROWSER and fetched.status is None
            if is_kept_out:
                now = opening.awaiting(now, read_origin(site), page, robots.status.cause)
            else:
                now = opening.with_file(now, robots, page, fetched.truncated)
            self._login = fetched.login
            self._take_answer(f"opening {robots.source}", robots.origins, now)
            if is_kept_out and not now.is_waiting:
                self._page.complain(f"{fetched} The verdicts are by the file in the editor.")

        def arrived(fetched: Fetched) -> None:
            if fetched.status is None and not IN_BROWSER:
                self._page.tell(self._no_answer(fetched, open_file))
            elif self._work.scenario.draft is not before:
                text = f"{fetched} You have changed the file meanwhile, so it is not opened yet."
                self._page.tell(
                    Notice(text, is_error=False, buttons=(("Open it", lambda: open_file(fetched)),))
                )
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
        self._start_for_this_site(COMPARISON, doing, work, arrived)

    def compare_upload(self, name: str, content: bytes) -> None:
        self._page.tasks.cancel(COMPARISON)
        self._compare_with(_uploaded(name, content))

    def _compare_with(self, other: Robots) -> None:
        def compare() -> None:
            self._page.tell(None)
            self._work.update(compared_with=other)

        if other.is_plainly_something_else:
            text = (
                f"{quote(other.source.name)} does not look like a robots.txt, "
                "so nothing is compared with it yet."
            )
            self._page.tell(Notice(text, buttons=[("Compare all the same", compare)]))
        else:
            compare()

    def paste_other(self, origin: str, box: Any) -> None:
        other = Robots(box.value.encode(errors="replace"), (origin,), Source(SourceKind.PASTED))
        if not other.is_plainly_a_robots_txt:
            raise RobotsError(f"Paste the text of {origin}/robots.txt into the box first.")
        self._work.apply(transitions.with_others, [other])

    def other_sites(self, origins: list[str]) -> None:
        def arrived(found: tuple[list[Robots], list[str]]) -> None:
            files, failures = found
            self._work.set(transitions.with_others(self._work.scenario, files))
            if failures:
                self._page.complain(" ".join(dict.fromkeys([*failures[:3], failures[-1]])))

        work = partial(fetch_others, origins, login=self._login)
        self._start_for_this_site(OTHERS, "Fetching other sites' files", work, arrived)

    # A list

    def _take_list(self, loaded: LoadedList, instead_of: LoadedList | None) -> None:
        scenario = transitions.with_list(self._work.scenario, loaded, instead_of)
        self._work.change(f"loading {loaded.name}", scenario)

    def upload_list(self, name: str, content: bytes) -> None:
        self._read_list(name, content)

    def read_again(self, loaded: LoadedList, column: str | None, encoding: str | None) -> None:
        self._read_list(loaded.name, loaded.upload, column, encoding, instead_of=loaded)

    def _read_list(
        self,
        name: str,
        content: bytes,
        column: str | None = None,
        encoding: str | None = None,
        instead_of: LoadedList | None = None,
    ) -> None:
        def read() -> LoadedList:
            urls = read_urls(content, column, encoding)
            has_choices = len(urls.columns) > 1 or urls.encodings
            return LoadedList(name, urls, content if has_choices else b"")

        take = partial(self._take_list, instead_of=instead_of)
        self._start_for_this_site(f"{LIST} {name}", f"Reading {name}", read, take)

    def sitemaps(self) -> None:
        now = self._work.scenario

        async def load() -> LoadedList:
            with _in_a_browser("You can save a sitemap, and upload it as a list."):
                return LoadedList(_SITEMAPS, await fetch_sitemaps(now.draft, login=self._login))

        take = partial(self._take_list, instead_of=opening.list_named(now, _SITEMAPS))
        self._start_for_this_site(LIST, "Loading sitemaps", load, take)

    def resources(self, page: str) -> None:
        """List what a page loads, and fetch the robots.txt of each other host among that."""
        before = self._work.scenario
        page = page.strip() or before.selected[1]
        page_site = () if page.startswith("/") else (read_origin(page),)
        is_elsewhere = opening.is_another_site(before, page_site)
        takes_live_file = is_elsewhere or not opening.has_own_file(before)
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
                now = opening.with_file(now, live)
                self._take_answer(f"opening {live.source}", live.origins, now)
            elif not now.draft.origins:
                now = transitions.with_origin(now, str(home))
            resources = LoadedList(opening.RESOURCES, replace(urls, notes=tuple(failures)))
            now = transitions.with_list(now, resources, opening.list_named(now, opening.RESOURCES))
            now = replace(now, selected=(now.selected[0], urls.addresses[0].text))
            self._work.change("loading a page's resources", transitions.with_others(now, files))

        self._start_for_this_site(LIST, "Reading the page", load, arrived)
