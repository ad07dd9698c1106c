"""The explainer's state: a scenario, how it is being looked at, and what has been worked out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from typing import Any, NamedTuple, Self

from robotslib.analysis.audit import Impact, Section, Show, Tally
from robotslib.analysis.changes import Diff
from robotslib.analysis.fixes import Fix
from robotslib.analysis.review import Review, review
from robotslib.analysis.surprises import telling_urls
from robotslib.app.state import Actions, Errand, Filling, State
from robotslib.bots import Bot
from robotslib.errors import RobotsError
from robotslib.explanation import Explanation
from robotslib.matrix import Matrix
from robotslib.robots import Robots
from robotslib.sources.scenarios import Scenario, pack_for_link, pack_parts
from robotslib.sources.url_lists import UrlList, gather, numbered, read_typed
from robotslib.urls import Address, origins_of
from robotslib.views.heatmaps import PAGE_SIZE, Colouring

SLOTS = ("draft", "list", "files")
_UNDO_STEPS = 20
_TYPING_PAUSE = 0.25


class Tab(StrEnum):
    MATRIX = "Matrix"
    SITE = "Site"
    CHANGES = "Changes"
    PROBLEMS = "Problems"
    POLICY = "AI policy"


class Step(NamedTuple):
    """Something done that can be undone, with the values that it replaced."""

    title: str
    values: dict[str, Any]
    rescued: str = ""
    """The scenario that it replaced, packed, if that had edits: they must outlive a reload."""


class Offer(NamedTuple):
    """An edit with everything that it changes, also among the user's URLs."""

    fix: Fix
    diff: Diff
    impacts: Sequence[Impact]


@dataclass(frozen=True, eq=False)
class Urls:
    """The URLs under test: the typed and then the imported, or else ones made from the rules."""

    made_from: tuple[object, ...] = ()
    typed: UrlList = field(default_factory=UrlList)
    addresses: Sequence[Address] = ()
    weights: Sequence[float] | None = None
    proposed: bool = False
    sitemap: Sequence[Address] = ()
    origins: Sequence[str] = ()


class Case(NamedTuple):
    """All that a review depends on."""

    robots: Robots
    earlier: Robots
    bots: tuple[Bot, ...]
    urls: Urls
    others: tuple[Robots, ...]

    def review(self) -> Review:
        urls = self.urls
        matrix = Matrix(self.robots, self.bots, urls.addresses, self.others)
        own = () if urls.proposed else urls.addresses
        return review(matrix, self.earlier, urls.weights, own, urls.sitemap)


class Filter(NamedTuple):
    show: Show = Show.ALL
    search: str = ""
    section: str = ""


class Question(NamedTuple):
    """What is to be worked out. Only the Site tab asks about one bot's rules."""

    case: Case
    filter: Filter
    bot: Bot | None


class WorkedOut(NamedTuple):
    """A review, the rows that pass the filter, their sections, and the reach of a bot's rules."""

    question: Question
    review: Review
    rows: Sequence[int]
    sections: Sequence[Section]
    tallies: Sequence[Tally]


@dataclass(frozen=True, kw_only=True)
class Desk(Scenario, State):
    editor: Filling = field(default_factory=Filling)
    url_box: Filling = field(default_factory=Filling)
    urls: Urls = field(default_factory=Urls)
    undo: tuple[Step, ...] = ()
    redo: tuple[Step, ...] = ()

    tab: Tab = Tab.MATRIX
    filter: Filter = field(default_factory=Filter)
    page: int = 0
    colouring: Colouring = Colouring.VERDICT
    steps_shown: int | None = None
    """How far a presenter has come; None shows all steps."""
    explains_before: bool = False
    offers: tuple[str, Sequence[Offer]] | None = None

    explained: Explanation | None = None
    asked: Question | None = None
    worked_out: WorkedOut | None = None

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        return cls(**scenario.parts()).filled(**scenario.parts())

    @property
    def robots(self) -> Robots:
        """The file that decides."""
        return self.stand_in or self.draft

    @property
    def earlier(self) -> Robots:
        """The file that the Changes tab compares with. A server's status is not an edit."""
        return self.stand_in or self.compared_with or self.loaded

    @property
    def matrix(self) -> Matrix:
        return Matrix(self.robots, self.bots, self.urls.addresses, self.others)

    @property
    def current_review(self) -> Review | None:
        """The review, if it is about the file and the URLs as they are now."""
        found = self.worked_out
        is_current = found and self.asked and found.question.case == self.asked.case
        return found.review if found and is_current else None

    @property
    def is_answered(self) -> bool:
        """Whether what was worked out is current, and fits the filter and the tab too."""
        return bool(self.worked_out and self.worked_out.question == self.asked)

    @property
    def rows(self) -> Sequence[int]:
        """The positions of the URLs that the matrix pages through."""
        if self.filter == Filter():
            return range(len(self.urls.addresses))
        found = self.worked_out
        return found.rows if found and found.question.case.urls is self.urls else ()

    def on_page(self, items: Sequence[Any]) -> slice:
        """The present page of a list, or its last if it has become shorter."""
        start = min(self.page, max(len(items) - 1, 0) // PAGE_SIZE) * PAGE_SIZE
        return slice(start, min(start + PAGE_SIZE, len(items)))

    @property
    def link(self) -> str:
        return f"{self.page_url}#s={pack_for_link(self)}"

    def following_selection(self) -> Self:
        """With the matrix on the page that has the selected URL."""
        urls, wanted = self.urls.addresses, self.selected[1]
        rows = self.rows if self.tab is Tab.MATRIX else ()
        at = next((at for at, row in enumerate(rows) if urls[row].text == wanted), None)
        return self if at is None else self.but(page=at // PAGE_SIZE)

    @property
    def why(self) -> Explanation:
        """The selected cell's explanation. It is the same object for as long as it is the same."""
        return self.explained or self._explain()

    def _explain(self) -> Explanation:
        bot, url = self.selected
        try:
            address = self.robots.address(url)
        except RobotsError:  # A bare host is a URL only while that site's file is loaded.
            address = self.urls.addresses[0]
        matrix = self.matrix
        if self.explains_before and self.tab is Tab.CHANGES:
            matrix = matrix.under(self.earlier)
        return matrix.file_for(address).explain(bot, address)

    def filled(self, **changes: Any) -> Self:
        """With changes that a button made, and that the text boxes have to follow."""
        if "draft" in changes:
            changes["editor"] = Filling(changes["draft"].content)
        if "typed" in changes:
            changes["url_box"] = Filling(changes["typed"].encode(errors="replace"))
        return self.but(**changes)

    def step(self, title: str, **changes: Any) -> Self:
        """With changes that can be undone."""
        loses_edits = "loaded" in changes and self.draft.content != self.loaded.content
        rescued = pack_parts(self)[0] if loses_edits else ""
        done = Step(title, {name: getattr(self, name) for name in changes}, rescued)
        return self.filled(**changes, undo=(*self.undo, done)[-_UNDO_STEPS:], redo=(), offers=None)

    def settled(self) -> Self:
        desk = self._with_urls()
        if (why := desk._explain()) != desk.explained:
            desk = desk.but(explained=why)
        if (shared := desk.notices.get("top")) and shared.link and shared.link != desk.link:
            desk = desk.telling("top", None)
        case = Case(desk.robots, desk.earlier, desk.bots, desk.urls, desk.others)
        question = Question(case, desk.filter, desk.selected[0] if desk.tab is Tab.SITE else None)
        if question == desk.asked:
            return desk
        work = partial(_work_out, question, desk.worked_out)
        pause = _TYPING_PAUSE if desk.asked and desk.asked.case != case else 0
        errand = Errand("review", "top", "", work, lambda d, found: d.but(worked_out=found), pause)
        return desk.but(asked=question).starting(errand)

    def _with_urls(self) -> Self:
        home, imported = self.robots.origin, self.imported
        made_from = (self.typed, imported, home, self.urls.proposed and self.draft)
        if made_from == self.urls.made_from:
            return self
        try:
            typed = read_typed(self.typed, home)
        except RobotsError as error:
            typed = UrlList(notes=(str(error),))
        listed = typed.joined_with(imported.urls, home) if imported else typed
        proposed = not listed.addresses
        if proposed:
            listed = gather(numbered(telling_urls(self.draft)))
        urls = Urls(
            (*made_from[:3], proposed and self.draft),
            typed,
            listed.addresses,
            listed.weights,
            proposed,
            imported.urls.addresses if imported and imported.urls.is_sitemap else (),
            origins_of(listed.addresses),
        )
        return self.but(urls=urls)

    def to_keep(self) -> dict[str, str]:
        if not self.page_url:
            return {}
        rescued = next((step.rescued for step in reversed(self.undo) if step.rescued), "")
        # A link that was followed leaves the address, so that a reload keeps the edits made since.
        slots = {"#": "", "last-keys": "", "rescued": rescued}
        return slots | dict(zip(SLOTS, pack_parts(self), strict=True))


def _work_out(question: Question, last: WorkedOut | None) -> WorkedOut:
    case, (show, search, section), bot = question
    reviewed = last.review if last and last.question.case == case else case.review()
    audit = reviewed.audit
    rows = audit.rows(show, search, section)
    if bot is None:
        return WorkedOut(question, reviewed, rows, (), ())
    return WorkedOut(question, reviewed, rows, audit.sections(rows, section), audit.tallies(bot))


actions: Actions[Desk] = Actions()
