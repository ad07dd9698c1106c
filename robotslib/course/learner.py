"""Where a learner is in the course, and the browser that keeps what they have done."""

import gzip
from collections.abc import Callable
from enum import StrEnum
from functools import partial

import marimo as mo

from robotslib.app import hosting
from robotslib.app.links import MAX_LINK_LENGTH, read_link
from robotslib.app.page import Notice, Page, too_big_for_a_link
from robotslib.app.widgets.browser import Browser
from robotslib.app.widgets.field import Field
from robotslib.course import links, progress
from robotslib.course.handout import save_handout
from robotslib.course.lessons import LESSONS
from robotslib.course.model import Lesson, Task
from robotslib.course.progress import Changes, Progress, Slots
from robotslib.course.quiz import Quiz, make_quiz
from robotslib.errors import RobotsError
from robotslib.sources.fetching import Fetched, fetch_robots
from robotslib.urls import read_origin

_OPENING = "opening"
_ONLY_HERE = (
    "This link opens only on this machine. For a room, start robotslib with “--host 0.0.0.0”, open "
    "the address that it prints, and make the link there."
)


class Screen(StrEnum):
    """The pages that are no lesson, by their fragments. The last two lead on to the latest one."""

    RESULTS = "results"
    QUIZ = "quiz"
    EXERCISE = "exercise"


Place = Lesson | Task | Quiz | Screen


def key_of(place: Place | None) -> str:
    """What the progress on a place is kept under."""
    return links.key_of(place) if isinstance(place, Task | Quiz) else fragment_of(place)


def fragment_of(place: Place | None) -> str:
    """The entry of the contents that leads to a place."""
    if isinstance(place, Lesson):
        return place.slug
    if isinstance(place, Task | Quiz):
        return Screen.QUIZ if isinstance(place, Quiz) else Screen.EXERCISE
    return place or ""


class Learner(Page):
    """The address says which place is open, so Back and a reload lead where they should.

    `get_place` and `get_done` are marimo states.
    """

    def __init__(self) -> None:
        super().__init__()
        # An app shows no lesson until the browser has said which one.
        is_app = mo.running_in_notebook() and not hosting.is_editing()
        first: Place | None = None if is_app else next(iter(LESSONS.values()))
        self.get_place, self._set_place = mo.state(first, allow_self_loops=True)
        self.get_done, self._set_done = mo.state(self._done(), allow_self_loops=True)
        self._if_unreadable = Screen.QUIZ
        """Where a link that can't be opened leads."""
        self.site_field = Field(
            "Site to fetch", "example.com, or a quiz's link", "Fetch", self.action(self.open_site)
        )
        self.link_field = Field(
            "Link to an exercise", "The link", "Open", self.action(self.open_link)
        )
        self.number_field = Field(
            "Quiz number", "Any number", "Other questions", self.action(self.renumber)
        )
        self.browser.when_opened = self._arrive
        self.browser.when_fragment_changes = self._follow
        self.browser.when_other_tab_keeps = self._count
        self.browser.when_storage_full = lambda slot: self.show_error(
            "The browser has no room left, so this will be gone when you close the tab."
        )

    def show_error(self, text: str, subject: str = "") -> None:
        super().show_error(text, subject)
        if self.get_place() is None:
            self._set_place(self._if_unreadable)

    def refresh(self) -> None:
        self._set_place(self.get_place())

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

    def _arrive(self, fragment: str) -> None:
        self._count()
        if not fragment:
            unfinished = (slug for slug, done in self.get_done().items() if not done.passed)
            fragment = next(unfinished, Screen.RESULTS)
            self.browser.set_fragment(fragment)
        self._follow(fragment)

    def _follow(self, fragment: str) -> None:
        self.tasks.cancel(_OPENING)
        self.notify(None)
        fragment = progress.latest(self.slots, fragment) or fragment
        if (link := read_link(f"#{fragment}")) and link.is_for_course:
            self._if_unreadable = Screen(link.kind)
            self._set_place(None)
            self._prepare(partial(links.work_in, link), is_new_page=False)
        elif fragment in list(Screen):
            self._set_place(Screen(fragment))
        else:
            self._set_place(LESSONS.get(fragment) or next(iter(LESSONS.values())))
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
            self.notify(None)
            self._set_place(work)

        self.tasks.start(_OPENING, prepared, show, "Getting it ready")

    # Quizzes and exercises

    def open_file(self, name: str, content: bytes) -> None:
        self._prepare(partial(links.read_file, content, name))

    def open_link(self, link: str) -> None:
        found = read_link(link)
        if not (found and found.is_for_course):
            raise RobotsError("That is not a link to an exercise or a quiz.")
        self._prepare(partial(links.work_in, found))

    def open_site(self, site: str) -> None:
        """Make a quiz on a site's file. A link to a quiz or an exercise opens as such."""
        if read_link(site):
            self.open_link(site)
            return

        def arrived(fetched: Fetched) -> None:
            if fetched.robots.status.is_file:
                self._prepare(partial(make_quiz, fetched.robots))
            elif hosting.IN_BROWSER and fetched.status is None:
                text = f"{fetched} Open the file, save it, and upload it here."
                self.notify(Notice(text, opens=fetched.robots.source.name))
            else:
                self.show_error(f"{fetched} There is no file to ask about.")

        doing = f"Fetching {read_origin(site)}/robots.txt"
        self.tasks.start(_OPENING, partial(fetch_robots, site), arrived, doing)

    def renumber(self, typed: str) -> None:
        if isinstance(quiz := self.get_place(), Quiz):
            self._prepare(partial(quiz.numbered, typed))

    def give_handout(self, quiz: Quiz) -> None:
        save_handout(self.browser, quiz)

    def share(self, work: Task | Quiz) -> None:
        self.notify(link_notice(work, self.browser, self.browser.address))


def link_notice(work: Task | Quiz, browser: Browser, course_address: str) -> Notice:
    """The link to copy, or a file to download when a link would be too long to send."""
    link = f"{course_address}#{links.fragment(work)}"
    opens = "" if course_address == browser.address else link
    if len(link) > MAX_LINK_LENGTH:
        save = partial(browser.save, links.file_name(work), gzip.compress(links.as_file(work)))
        return too_big_for_a_link("Download it", save, opens)
    if browser.is_local:
        return Notice(_ONLY_HERE, link=link, opens=opens)
    same = "questions" if isinstance(work, Quiz) else "exercise"
    return Notice(
        f"Everybody who opens this link gets the same {same}.",
        is_error=False,
        link=link,
        opens=opens,
    )
