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
from robotslib.common.wording import quote, series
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
from robotslib.urls import Address, Login, read_address, read_login, read_origin, read_url
from robotslib.views.controls import Button

FILE, COMPARISON, RESOURCES, SITEMAPS = "file", "comparison", "resources", "the sitemaps"
"""The names of tasks. A later way in of the same kind replaces an earlier one."""

_LIST_NAME = re.compile(r"(?i).*\.(csv|tsv|xlsx?|zip|xml)(\.gz)?")


@contextmanager
def _in_a_browser(way_out: str) -> Iterator[None]:
    """On the static site most downloads fail, so add the other way to the error message."""
    try:
        yield
    except RobotsError as error:
        if IN_BROWSER:
            raise RobotsError(f"{error} {way_out}") from None
        raise


def _is_as_fetched(scenario: Scenario) -> bool:
    """Whether fetching the site's file again would replace nothing of the user's."""
    source = scenario.draft.source
    is_fetched = source.kind is SourceKind.FETCHED and not source.is_shared
    return not scenario.draft.content.strip() or (is_fetched and not scenario.draft.edited)


def _uploaded(name: str, content: bytes) -> Robots:
    return Robots(content, source=Source(SourceKind.FILE, name))


def _nothing() -> None:
    pass


def _address_in(text: str, home: str | None) -> Address:
    """What could be a site or a path, as “example.com” could, is taken for a site."""
    if not text.strip():
        raise RobotsError("Type a path such as “/blog/”, a URL, or a site such as “example.com”.")
    try:
        return read_address(text, home)
    except RobotsError:
        return read_url(text)


class Loader:
    def __init__(self, page: Page, work: Workspace) -> None:
        self._page, self._work = page, work
        self._login: Login | None = None
        """What the file was fetched with, for its site's sitemaps and pages. No scenario has it."""

    def _ask_whose(
        self,
        name: str,
        doing: str,
        question: str,
        same: Callable[[], object],
        another: Callable[[], object],
    ) -> None:
        """Ask whether something is for the same site. That replaces the task of this name."""
        text = f"{question} For another site, your work so far stays apart, under My files."
        buttons = [Button("Same site", same), Button("Another site", another)]
        self._page.tasks.cancel(name)
        self._page.notify(Notice(text, is_error=False, buttons=buttons, holds_up=doing), name)

    @property
    def _this_site(self) -> str:
        return self._work.scenario.draft.origin or "the same site as the file in the editor"

    def _take_answer(
        self, title: str, origins: tuple[str, ...], with_answer: Callable[[Scenario], Scenario]
    ) -> None:
        """Take what the site with these origins gave for its robots.txt."""
        work, earlier = self._work, self._work.scenario
        if opening.is_other_work(earlier, origins):
            work.open(title, with_answer(opening.new_work(origins)))
            self._offer_earlier_work(origins[0])
            return
        scenario = with_answer(earlier)
        if scenario.draft.content == earlier.draft.content or _is_as_fetched(earlier):
            work.change(title, scenario)
        else:
            work.replace_file(title, scenario)
            if earlier.has_own_file:
                text = "This is the site's own file. Yours is under My files."
                self._page.notify(
                    Notice(text, is_error=False, buttons=[Button("Bring mine back", work.undo)])
                )

    def _offer_earlier_work(self, origin: str) -> None:
        if name := self._work.drafts.latest_work_on(origin):
            buttons = [Button("Open that work", partial(self.draft, name))]
            text = f"You have worked on {origin} before."
            self._page.notify(Notice(text, is_error=False, buttons=buttons))

    # A file

    def example(self, name: str) -> None:
        self._work.open("opening an example", EXAMPLES[name])

    def draft(self, name: str) -> None:
        drafts = self._work.drafts
        if name not in drafts.all():
            raise RobotsError("That draft is no longer in this browser.")
        self._work.open("opening a draft", drafts.scenario_of(drafts.all()[name]), name)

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
            self._work.open("opening a link", packing.unpack_link(link.data))
        else:
            visit = visits.read_visit(link.data)
            self._page.tasks.cancel(FILE)
            with_visit = partial(opening.with_visit, visit=visit)
            self._take_answer("opening a page", (visit.origin,), with_visit)
        return True

    def _offer_course(self, fragment: str) -> None:
        if not settings.serves_both:
            raise RobotsError("This is for the course. Start that with “robotslib lessons”.")
        text = "This is for the course, which opens in a tab of its own."
        self._page.notify(Notice(text, is_error=False, opens=f"lessons/#{fragment}"))

    def upload(self, name: str, content: bytes) -> None:
        """A robots.txt, or else a scenario or a list of URLs that came in by the same button."""
        text = split_mark(content)[1].lstrip()
        link = read_link(text.decode("latin-1")) if text.startswith(b"robotslib ") else None
        is_list = _LIST_NAME.fullmatch(name) or text.startswith((b"http://", b"https://", b"/"))
        if link and link.is_for_course:
            self._offer_course(str(link))
        elif link:
            then = partial(self._work.open, "opening a scenario")
            self._page.tasks.start(
                FILE, partial(packing.unpack, link.data), then, "Opening the scenario"
            )
        elif is_list and not group_lines(read_lines(content)):
            self.upload_list(name, content)
        else:
            self._upload_file(_uploaded(name, content))

    def _upload_file(self, robots: Robots) -> None:
        work, scenario, name = self._work, self._work.scenario, quote(robots.source.name)
        if not scenario.draft.was_read and not robots.is_plainly_a_robots_txt:
            raise RobotsError(f"{name} does not look like a robots.txt: it has no rules.")
        title = f"opening {robots.source}"

        def same() -> None:
            work.replace_file(title, opening.with_file(work.scenario, robots))

        def another() -> None:
            work.open(title, opening.with_file(opening.new_work(), robots))

        if opening.file_could_mix(scenario):
            question = f"Is {name} for {self._this_site}?"
            self._ask_whose(FILE, f"Opening {name}", question, same, another)
        else:
            self._page.tasks.cancel(FILE)
            same()

    def test(self, text: str) -> None:
        """Explain a path or a URL, or open a site or one of our links."""
        if self.link(text):
            return
        work, scenario = self._work, self._work.scenario
        address = _address_in(text, scenario.draft.origin)
        explain = partial(work.apply, transitions.with_url, address.text)
        if address.origin is None:
            explain()
        elif opening.page_in(text) and not read_login(text) and not scenario.is_waiting:
            self._on_site_of(address.origin, explain, partial(self.fetch, text))
        elif address.origin not in scenario.draft.origins or _is_as_fetched(scenario):
            self.fetch(text)
        else:
            self._page.tasks.cancel(FILE)
            if opening.page_in(text):
                explain()
            words = "The verdicts come from the file in the editor, which may not be the live file."
            buttons = [Button("Fetch the live file", partial(self.fetch, text))]
            self._page.notify(Notice(words, is_error=False, buttons=buttons))

    def _on_site_of(self, origin: str, then: Callable[[], None], fetch: Callable[[], None]) -> None:
        """Go on if the editor has a file for this site, and else `fetch` the site's file."""
        work, scenario = self._work, self._work.scenario

        def same() -> None:
            work.change("naming the site", transitions.with_origin(work.scenario, origin))
            then()

        if opening.url_could_mix(scenario, origin):
            question = f"Is the file in the editor the robots.txt of {origin}?"
            self._ask_whose(FILE, f"Testing a URL of {origin}", question, same, fetch)
        elif origin in scenario.draft.origins or (
            scenario.has_own_file and not scenario.draft.origins
        ):
            self._page.tasks.cancel(FILE)
            then()
        else:
            fetch()

    def fetch(self, site: str, then: Callable[[], None] = _nothing) -> None:
        """Open a site's live file, on the page if one is named."""
        page, origin, before = opening.page_in(site), read_origin(site), self._work.scenario.draft
        doing = f"Fetching {origin}/robots.txt"

        def open_file(fetched: Fetched) -> None:
            robots, is_kept_out = fetched.robots, IN_BROWSER and fetched.status is None

            def with_answer(scenario: Scenario) -> Scenario:
                if is_kept_out:
                    return opening.awaiting(scenario, origin, page, robots.status.cause)
                return opening.with_file(scenario, robots, page, fetched.truncated)

            self._login = fetched.login
            self._take_answer(f"opening {robots.source}", robots.origins, with_answer)
            if is_kept_out and not self._work.scenario.is_waiting:
                self._page.show_error(
                    f"{fetched} The verdicts come from the file in the editor.", FILE
                )
            then()

        def arrived(fetched: Fetched) -> None:
            if fetched.status is None and not IN_BROWSER:
                self._page.notify(self._no_answer(fetched, open_file), FILE)
            elif self._work.scenario.draft is not before:
                text = f"{fetched} You have changed the file meanwhile, so it is not opened yet."
                buttons = [Button("Open it", partial(open_file, fetched))]
                self._page.notify(Notice(text, False, buttons, holds_up=doing), FILE)
            else:
                open_file(fetched)

        self._page.notify(None)
        self._page.tasks.start(FILE, partial(fetch_robots, site), arrived, doing)

    def _no_answer(self, fetched: Fetched, open_file: Callable[[Fetched], None]) -> Notice:
        text = str(fetched)
        if not fetched.fault_is_ours:
            text += " What we get is not always what bots get."
        unreachable = replace(fetched, robots=fetched.robots.with_status(None))
        buttons = [Button("Simulate “unreachable”", partial(open_file, unreachable))]
        if fetched.try_instead:
            scheme = fetched.try_instead.partition(":")[0]
            buttons.insert(0, Button(f"Try {scheme}", partial(self.fetch, fetched.try_instead)))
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
        self._page.tasks.start(COMPARISON, work, arrived, doing)

    def compare_upload(self, name: str, content: bytes) -> None:
        self._page.tasks.cancel(COMPARISON)
        self._compare_with(_uploaded(name, content))

    def _compare_with(self, other: Robots) -> None:
        def compare() -> None:
            self._work.update(compared_with=other)

        if other.is_plainly_something_else:
            text = (
                f"{quote(other.source.name)} does not look like a robots.txt, "
                "so nothing is compared with it yet."
            )
            self._page.notify(Notice(text, buttons=[Button("Compare anyway", compare)]), COMPARISON)
        else:
            compare()

    def paste_other(self, origin: str, box: Any) -> None:
        other = Robots(box.value.encode(errors="replace"), (origin,), Source(SourceKind.PASTED))
        if not other.is_plainly_a_robots_txt:
            raise RobotsError(f"Paste the text of {origin}/robots.txt into the box first.")
        self._work.apply(transitions.with_others, [other])

    def other_sites(self, origins: list[str]) -> None:
        name = " ".join(["files of", *origins])

        def arrived(found: tuple[list[Robots], list[str]]) -> None:
            files, failures = found
            self._work.set(transitions.with_others(self._work.scenario, files))
            if failures:
                self._page.show_error(" ".join(dict.fromkeys([*failures[:3], failures[-1]])), name)

        work = partial(fetch_others, origins, login=self._login)
        self._page.tasks.start(name, work, arrived, "Fetching other hosts' files")

    # A list

    def _take_list(self, loaded: LoadedList, instead_of: LoadedList | None = None) -> None:
        scenario = transitions.with_list(self._work.scenario, loaded, instead_of)
        self._work.change(f"loading {loaded.name}", scenario)

    def upload_list(self, name: str, content: bytes) -> None:
        task, doing = _task_for_list(content), f"Importing {name}"

        def arrived(loaded: LoadedList) -> None:
            same = partial(self._take_list, loaded)
            if not opening.list_could_mix(self._work.scenario, loaded.urls):
                same()
                return
            hosts = series(loaded.urls.origins, most=3)
            question = f"The URLs in {quote(name)} are on {hosts}. Is that {self._this_site}?"
            another = partial(self._work.open, f"importing {name}", opening.for_list(loaded))
            self._ask_whose(task, doing, question, same, another)

        self._page.tasks.start(task, partial(_read_list, name, content), arrived, doing)

    def read_again(self, loaded: LoadedList, column: str | None, encoding: str | None) -> None:
        read = partial(_read_list, loaded.name, loaded.upload, column, encoding)
        take = partial(self._take_list, instead_of=loaded)
        self._page.tasks.start(_task_for_list(loaded.upload), read, take, f"Reading {loaded.name}")

    def sitemaps(self) -> None:
        draft = self._work.scenario.draft

        async def load() -> LoadedList:
            with _in_a_browser("You can save a sitemap, and upload it as a list."):
                return LoadedList(SITEMAPS, await fetch_sitemaps(draft, login=self._login))

        def arrived(loaded: LoadedList) -> None:
            self._take_list(loaded, opening.list_named(self._work.scenario, SITEMAPS))

        self._page.tasks.start(SITEMAPS, load, arrived, "Loading the sitemaps")

    def resources(self, page: str) -> None:
        """List what a page loads. A page of another site first opens that site."""
        scenario = self._work.scenario
        page = page.strip() or scenario.selected[1]
        load = partial(self._load_resources, page)
        if page.startswith("/"):
            load()
        else:
            self._on_site_of(read_origin(page), load, partial(self.fetch, page, load))

    def _load_resources(self, page: str) -> None:
        """Also fetch the robots.txt of each other host among the resources."""
        draft = self._work.scenario.draft
        self._login = read_login(page) or self._login

        async def load() -> tuple[UrlList, list[Robots]]:
            with _in_a_browser("The bookmarklet, at the foot of this page, works on any site."):
                urls = await fetch_resources(page, draft.origin, login=self._login)
            own = draft.origins or (read_origin(page),)
            wanted = [origin for origin in urls.origins if origin not in own]
            files, failures = await fetch_others(wanted, login=self._login)
            return replace(urls, notes=tuple(failures)), files

        def arrived(found: tuple[UrlList, list[Robots]]) -> None:
            (urls, files), scenario = found, self._work.scenario
            if not scenario.draft.origins:
                scenario = transitions.with_origin(scenario, draft.origin or page)
            resources = LoadedList(opening.RESOURCES, urls)
            scenario = transitions.with_list(
                scenario, resources, opening.list_named(scenario, opening.RESOURCES)
            )
            scenario = replace(scenario, selected=(scenario.selected[0], urls.addresses[0].text))
            self._work.change(
                "loading a page's resources", transitions.with_others(scenario, files)
            )

        self._page.tasks.start(RESOURCES, load, arrived, "Loading the page's resources")


def _task_for_list(content: bytes) -> str:
    """The task's name. A file's name won't do, as every site's export is “Pages.csv”."""
    return f"list {hash(content)}"


def _read_list(
    name: str, content: bytes, column: str | None = None, encoding: str | None = None
) -> LoadedList:
    try:
        urls = read_urls(content, column, encoding)
    except RobotsError as error:
        raise RobotsError(f"{quote(name)} was not imported. {error}") from None
    has_choices = len(urls.columns) > 1 or urls.encodings
    return LoadedList(name, urls, content if has_choices else b"")
