"""Where a learner is in the course, and the browser that keeps what they have done."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar, cast

import marimo as mo

from robotslib.app import hosting
from robotslib.app.notices import Notice
from robotslib.app.tasks import Tasks
from robotslib.app.widgets.browser import Browser
from robotslib.course import links, progress
from robotslib.course.lessons import LESSONS
from robotslib.course.model import Lesson, Task
from robotslib.course.progress import Changes, Progress, Slots
from robotslib.course.quiz import Quiz, make_quiz
from robotslib.course.sharing import link_notice
from robotslib.errors import RobotsError
from robotslib.sources.fetching import Fetched, fetch_robots
from robotslib.urls import read_origin

_OPENING = "opening"
_Given = TypeVar("_Given")


class Screen(StrEnum):
    """The pages that are no lesson, by their fragments. The last two lead on to the latest one."""

    RESULTS = "results"
    QUIZ = "quiz"
    EXERCISE = "exercise"


Page = Lesson | Task | Quiz | Screen


def key_of(page: Page | None) -> str:
    """What the progress on a page is kept under."""
    return links.key_of(page) if isinstance(page, Task | Quiz) else fragment_of(page)


def fragment_of(page: Page | None) -> str:
    """The entry of the contents that leads to a page."""
    if isinstance(page, Lesson):
        return page.slug
    if isinstance(page, Task | Quiz):
        return Screen.QUIZ if isinstance(page, Quiz) else Screen.EXERCISE
    return page or ""


class Learner:
    """The address says which page is open, so Back and a reload lead where they should.

    `get_page`, `get_done` and `get_notice` are marimo states.
    """

    def __init__(self) -> None:
        self.browser, self.tasks = Browser(), Tasks(self.complain)
        # An app shows no lesson until the browser has said which one.
        is_app = mo.running_in_notebook() and not hosting.is_editing()
        first: Page | None = None if is_app else next(iter(LESSONS.values()))
        self.get_page, self._set_page = mo.state(first, allow_self_loops=True)
        self.get_done, self._set_done = mo.state(self._done(), allow_self_loops=True)
        self.get_notice, self.tell = mo.state(cast(Notice | None, None), allow_self_loops=True)
        self._if_unreadable = Screen.QUIZ
        """Where a link that can't be opened leads."""
        self.when_arrow: Callable[[str], None] = lambda arrow: None
        self.browser.when_link_clicked = self._follow_link
        self.browser.when_opened = self._arrive
        self.browser.when_fragment_changes = self._follow
        self.browser.when_other_tab_keeps = self._count
        self.browser.when_storage_full = lambda slot: self.complain(
            "The browser has no room left, so this will be gone when you close the tab."
        )

    def complain(self, message: str) -> None:
        self.tell(Notice(message))
        if self.get_page() is None:
            self._set_page(self._if_unreadable)

    def action(self, function: Callable[[_Given], None]) -> Callable[[_Given], None]:
        """The function, with what the learner can get wrong in it shown as a notice."""

        def guarded(given: _Given) -> None:
            if self.get_notice():
                self.tell(None)
            try:
                function(given)
            except RobotsError as error:
                self.complain(str(error))

        return guarded

    # Progress

    @property
    def slots(self) -> Slots:
        return self.browser.slots["lasting"]

    def keep(self, changes: Changes) -> None:
        self.browser.keep("lasting", changes)
        self._count()

    def erase(self) -> None:
        self.keep(progress.erasing(self.slots))
        self.go(next(iter(LESSONS)))

    def _done(self) -> dict[str, Progress]:
        """The progress on each lesson, less the texts, which change with every key."""
        each = {slug: progress.progress_of(self.slots, slug) for slug in LESSONS}
        return {slug: done._replace(played=None, attempt=None) for slug, done in each.items()}

    def _count(self) -> None:
        if (done := self._done()) != self.get_done():
            self._set_done(done)

    # Pages

    def go(self, fragment: str) -> None:
        self.browser.set_fragment(fragment, as_new_page=True)
        self._follow(fragment)

    def _follow_link(self, wanted: dict[str, Any]) -> None:
        if "go" in wanted:
            self.go(wanted["go"])
        elif "arrow" in wanted:
            self.when_arrow(wanted["arrow"])

    def _arrive(self, fragment: str) -> None:
        self._count()
        if not fragment:
            unfinished = (slug for slug, done in self.get_done().items() if not done.passed)
            fragment = next(unfinished, Screen.RESULTS)
            self.browser.set_fragment(fragment)
        self._follow(fragment)

    def _follow(self, fragment: str) -> None:
        self.tasks.cancel(_OPENING)
        self.tell(None)
        fragment = progress.latest(self.slots, fragment) or fragment
        if links.holds_work(fragment):
            self._if_unreadable = Screen(fragment.partition("=")[0])
            self._set_page(None)
            self._prepare(partial(links.read_fragment, fragment), is_new_page=False)
        elif fragment in list(Screen):
            self._set_page(Screen(fragment))
        else:
            self._set_page(LESSONS.get(fragment) or next(iter(LESSONS.values())))
        self.browser.reveal(".rl-title")

    def _prepare(self, make: Callable[[], Task | Quiz], is_new_page: bool = True) -> None:
        def prepared() -> tuple[Task | Quiz, str]:
            work = make()
            if isinstance(work, Quiz):
                _ = work.items  # They take a moment, which is better spent here.
            return work, links.fragment(work)

        def show(found: tuple[Task | Quiz, str]) -> None:
            work, fragment = found
            self.keep(progress.noting_latest(fragment))
            self.browser.set_fragment(fragment, as_new_page=is_new_page)
            self.tell(None)
            self._set_page(work)

        self.tasks.start(_OPENING, prepared, show, "Getting it ready")

    # Quizzes and exercises

    def open_file(self, name: str, content: bytes) -> None:
        self._prepare(partial(links.read_file, content, name))

    def open_link(self, link: str) -> None:
        self._prepare(partial(links.read_fragment, link.strip().partition("#")[2]))

    def open_site(self, site: str) -> None:
        """Make a quiz on a site's file. A link to a quiz or an exercise opens as such."""
        if links.holds_work(site.partition("#")[2]):
            self.open_link(site)
            return

        def arrived(fetched: Fetched) -> None:
            if fetched.robots.status.is_file:
                self._prepare(partial(make_quiz, fetched.robots))
            elif hosting.IN_BROWSER and fetched.status is None:
                text = f"{fetched} Open the file, save it, and upload it here."
                self.tell(Notice(text, opens=fetched.robots.source))
            else:
                self.complain(f"{fetched} There is no file to ask about.")

        doing = f"Fetching {read_origin(site)}/robots.txt"
        self.tasks.start(_OPENING, partial(fetch_robots, site), arrived, doing)

    def renumber(self, quiz: Quiz, typed: str) -> None:
        self._prepare(partial(quiz.numbered, typed))

    def share(self, work: Task | Quiz) -> None:
        self.tell(link_notice(work, self.browser, self.browser.address))
