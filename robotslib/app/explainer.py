"""The explainer's controls, made once, and what they and the links in its panels do."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import marimo as mo

from robotslib.analysis.audit import LOOSE
from robotslib.analysis.examples import sample_urls
from robotslib.analysis.expectations.causes import Cause, keeping
from robotslib.analysis.expectations.outcomes import Outcomes
from robotslib.analysis.expectations.overruling import overruling
from robotslib.analysis.expectations.writing import offers_for
from robotslib.analysis.fix import Fix
from robotslib.analysis.policy.editing import policy_offers
from robotslib.analysis.suggestions import suggest
from robotslib.analysis.triage import RuleTotal
from robotslib.app import hosting, review, transitions
from robotslib.app.edits import Edits
from robotslib.app.examples import OPENING_EXAMPLE
from robotslib.app.exports import Exports
from robotslib.app.history import History
from robotslib.app.loading import Loader
from robotslib.app.page import Notice, Page
from robotslib.app.review import Results, Summary
from robotslib.app.scenario import LoadedLists, Scenario
from robotslib.app.view import Filter, Presentation, Tab
from robotslib.app.widgets.bookmarklet import Bookmarklet
from robotslib.app.widgets.editor import Edit, Editor
from robotslib.app.widgets.field import Field
from robotslib.app.widgets.question import QuestionBox
from robotslib.app.workspace import Workspace
from robotslib.bots import Bot, Purpose, unreal_name
from robotslib.common.wording import count
from robotslib.errors import RobotsError
from robotslib.explain.steps import StepKind
from robotslib.explanation import Explanation
from robotslib.matrix import Matrix
from robotslib.robots import Robots
from robotslib.sources.lists.typed_expectations import read_typed_expectations, rewritten
from robotslib.views import marks
from robotslib.views.answer import main_steps
from robotslib.views.controls import Button
from robotslib.views.grids import PAGE_SIZE, Grid

PAUSE = 0.5
"""Seconds without a key before slow work starts."""


class Explainer(Page):
    """`matrix` and `why` are the notebook's, as `follow` last got them. All that is exported,
    offered or moved by an arrow key comes from those two.
    """

    work: Workspace
    _last_edited: ClassVar["Explainer | None"] = None

    def __init__(self) -> None:
        super().__init__()
        earlier = Explainer._last_edited
        start = earlier.work.scenario if earlier else hosting.settings.opening or OPENING_EXAMPLE
        self.work = work = Workspace(self, start)
        self.drafts, self.loader, self.edits = work.drafts, Loader(self, work), Edits(self, work)
        self.exports = Exports(self)
        if earlier:
            work.history = earlier.work.history
            self.drafts.carry_on_from(earlier.work.drafts)
        if self.is_editing:
            Explainer._last_edited = (
                self  # In marimo's editor a cell can be run again, and that must not lose the work.
            )
        if hosting.settings.message:
            self.show_error(hosting.settings.message)

        self.get_results, self._set_results = mo.state(Results(), allow_self_loops=True)
        self.get_has_opened, self._set_has_opened = mo.state(False, allow_self_loops=True)
        self.matrix = start.robots.matrix(start.bots, start.urls)
        self.why = self.matrix.explain(start.bots[0], "/")
        self.follows_editor = True
        """Whether the cells last ran on the editor's file, and not on one that a reader gave."""
        self._samples: tuple[Robots | None, list[str]] = None, []
        """The last file that example URLs were made from, and those URLs."""
        self._started: dict[str, tuple[Matrix, tuple[object, ...]]] = {}
        self.browser.when_opened = self._open
        self.browser.when_fragment_changes = self._open
        self.browser.when_other_tab_keeps = self._follow_other_tab
        self.browser.when_storage_full = self.drafts.say_full
        self._make_controls()

    def _make_controls(self) -> None:
        work, loader, act = self.work, self.loader, self.action

        def text_of(edit: Edit) -> str:
            return edit.content.decode(errors="replace")

        self.editor = Editor(
            "robots.txt",
            act(self.edits.take),
            on_move=lambda line: work.change_view(cursor=line),
            on_problem=partial(self.open_tab, Tab.PROBLEMS),
            follows_links=True,
        )
        self.url_box = Editor(
            "URLs",
            act(lambda edit: work.apply(transitions.with_typed, text_of(edit), edit.replaces_all)),
            placeholder="URLs or paths, one a line",
            holds_urls=True,
        )
        self.expectation_box = Editor(
            "Expectations",
            lambda edit: work.update(expected=text_of(edit)),
            placeholder="/cart/* blocked",
        )
        self.question = QuestionBox(act(self.test), act(self.pick_bot))
        self.page_field = Field(
            "Page whose resources to import", "A page's URL", "Import", act(loader.resources)
        )
        self.compare_field = Field(
            "Site to compare with", "example.com", "Fetch and compare", act(loader.compare_site)
        )
        self.search_field = Field(
            "Search the URLs", "Search the URLs", "Search", lambda text: self.narrow(search=text)
        )
        self.bookmarklet = Bookmarklet()
        self.other_file = mo.ui.text_area(
            label="The other site's robots.txt", full_width=True, debounce=False
        )

    def _open(self, fragment: str) -> None:
        if not self.drafts.is_restored:
            self.action(self._restore)()
        if not self.get_has_opened():
            self._set_has_opened(True)
        self.action(self.loader.link, f"#{fragment}")()
        self.browser.set_fragment("")  # A reload must keep the edits made since.
        self.work.save()

    def _restore(self) -> None:
        try:
            if scenario := self.drafts.restore(opens_latest=hosting.settings.opening is None):
                self.work.go_to(History(), scenario)
            self.work.restore_presentation()
        finally:
            self.drafts.is_restored = True
            self.work.refresh()

    def _follow_other_tab(self) -> None:
        self.drafts.part_from_other_tabs()
        self._set_notices(self.get_notices())  # This draws My files again.

    def ask_to_forget(self) -> None:
        drafts = count(len(self.drafts.all()), "draft")
        text = f"Erase {drafts} from this browser, and the file on this page? That can't be undone."
        self.notify(Notice(text, buttons=[Button("Erase them all", self.work.erase_all)]))

    # Following the notebook's cells

    def follow(self, matrix: Matrix, why: Explanation) -> None:
        """Take the notebook's values, mark the editor, and start the slow work that they need."""
        self.matrix, self.why = matrix, why
        self.follows_editor = self.editor_decides(matrix)
        scenario, view, results = self.shown_scenario(), self.work.get_view(), self.get_results()
        self._mark_editor()
        self.question.show(why.bot, why.address.text, self.explains_example_url)
        if scenario.is_waiting:
            self.editor.reveal(1, scenario.loaded, focus=True)
            return
        self._start_if_new(
            "review",
            matrix,
            details=(),
            work=partial(review.review, matrix, scenario),
            then=lambda found: self._found(review=found),
        )
        is_long = len(matrix.addresses) > PAGE_SIZE
        if is_long or scenario.lists or view.filter != Filter() or view.tab is Tab.SITE:
            self._start_if_new(
                "totals",
                matrix,
                details=(why.bot, view.filter, view.tab is Tab.SITE, view.by_parameter),
                work=partial(review.summary, matrix, scenario, why.bot, view),
                then=self._summed,
            )
        elif results.summary:
            self._found(summary=None)
        if results.offers and results.offers[0].fix.before.content != matrix.robots.content:
            self.close_offers()

    def _start_if_new(
        self,
        name: str,
        matrix: Matrix,
        details: tuple[object, ...],
        work: Callable[[], Any],
        then: Callable[[Any], None],
    ) -> None:
        """Start a task, unless the last of that name was for the same matrix and details."""
        last_matrix, last_details = self._started.get(name, (None, ()))
        is_new_matrix = matrix is not last_matrix
        if is_new_matrix or details != last_details:
            self._started[name] = matrix, details
            # A new matrix comes with each key, so it waits for a pause in the typing.
            self.tasks.start(name, work, then, delay=PAUSE if is_new_matrix else 0)

    def _found(self, **parts: Any) -> None:
        self._set_results(self.get_results()._replace(**parts))

    def _summed(self, summary: Summary) -> None:
        self._found(summary=summary)
        is_filtered = self.work.get_view().filter != Filter()
        self.work.change_view(
            filtered=(summary.matrix.addresses, summary.rows) if is_filtered else None
        )

    def _mark_editor(self) -> None:
        scenario, view, last = self.work.scenario, self.work.get_view(), self.get_results().review
        slot, step = self.drafts.unsent_slots[0], view.reached
        if self.shows_steps and self.is_in_editor(self.why):
            self.editor.show(scenario.draft.content, marks.marks_of(self.why, step), slot)
            self.editor.reveal(
                marks.deciding_line(self.why, step),
                (view.selected, view.example, step, scenario.loaded),
            )
        else:
            self.editor.show(scenario.draft.content, marks.plain_marks(scenario.draft), slot)
        if last and last.matrix is self.matrix and self.editor_decides(self.matrix):
            self.editor.show_problems(marks.problem_marks(last.findings))

    def editor_decides(self, matrix: Matrix) -> bool:
        """False once a reader has made `robots` another file in its cell."""
        own, shown = self.work.scenario.robots, matrix.robots
        return (own.content, own.status) == (shown.content, shown.status)

    def is_in_editor(self, why: Explanation) -> bool:
        draft = self.work.scenario.draft
        is_draft = (why.robots.content, why.robots.origins) == (draft.content, draft.origins)
        return is_draft and why.robots.status.is_file

    def example_urls(self, matrix: Matrix) -> Collection[str]:
        """Those of the matrix's URLs that came with an example, or that we made from the rules."""
        given = self.work.get_scenario().urls
        if given:
            return self.work.scenario.from_example.urls if matrix.addresses is given else ()
        if matrix.robots is not self._samples[0]:
            self._samples = matrix.robots, sample_urls(matrix.robots)
        return matrix.urls if matrix.urls == self._samples[1] else ()

    @property
    def explains_example_url(self) -> bool:
        """A tab's example counts as one, unless the user has it among their own URLs."""
        url = self.why.address.text
        is_from_tab = self.work.get_view().example and self.matrix.row_of(url) is None
        return bool(is_from_tab) or url in self.example_urls(self.matrix)

    @property
    def shows_steps(self) -> bool:
        view = self.work.get_view()
        is_asked = self.is_editing or view.tab is Tab.EXPLAIN or view.example is not None
        return is_asked and not self.work.scenario.is_waiting

    def shown_scenario(self) -> Scenario:
        """The scenario, with whatever a reader has put into the cells in place of its parts."""
        scenario, matrix = self.work.scenario, self.matrix
        if not self.follows_editor:
            scenario = replace(
                scenario, draft=matrix.robots, loaded=matrix.robots, error=None, truncated=False
            )
        given = self.work.get_scenario().urls
        if matrix.addresses is not given and not self.example_urls(matrix):
            typed = "\n".join([*matrix.urls, ""])
            from_example = scenario.from_example._replace(urls=())
            scenario = replace(
                scenario, typed=typed, lists=LoadedLists(), from_example=from_example
            )
        return replace(scenario, bots=matrix.bots, selected=(self.why.bot, self.why.address.text))

    # Looking

    def test(self, text: str) -> None:
        self.loader.test(text)
        self.work.change_view(
            tab=Tab.EXPLAIN, example=None, filter=Filter(), filtered=None, cursor=0
        )
        self.editor.reveal_again()

    def pick_bot(self, name: str) -> None:
        """Explain the same URL for another bot, which gets a column if it has none."""
        bot, example = self.work.scenario.draft.bot(name), self.work.get_view().example
        self.work.apply(transitions.with_bot, bot)
        if example:
            self.work.change_view(example=(bot, example[1]))
        if no_such_bot := unreal_name(bot):
            self.show_error(no_such_bot)

    def open_tab(self, tab: Tab) -> None:
        self.work.change_view(tab=tab, example=None)

    def select(self, bot: Bot, url: str) -> None:
        self.work.update(selected=(bot, url))
        self.work.change_view(example=None)

    def select_position(self, position: int, bot: Bot | None = None) -> None:
        row = self.work.get_view().rows(self.matrix)[position]
        self.select(bot or self.why.bot, self.matrix.addresses[row].text)

    def move(self, grid: Grid, arrow: str) -> None:
        view = self.work.get_view()
        bot, _ = replace(view, example=None).cell_in(self.matrix)
        grid = grid._replace(selected=(bot, ""))
        bot, position = grid.neighbour(
            bot, view.position(self.matrix), len(view.rows(self.matrix)), arrow
        )
        self.select_position(position, bot)

    def explain_example(self, bot: Bot, url: str) -> None:
        self.work.change_view(example=(bot, url))
        self.browser.reveal(".rl-headline")

    def toggle_fold(self, kind: StepKind) -> None:
        self.work.change_view(unfolded=self.work.get_view().unfolded ^ {kind})

    def show_steps(self, reached: int) -> None:
        """Show this many steps in Step by step. The last step reveals the square's verdict."""
        why, steps = self.why, len(main_steps(self.why))
        revealed = (self.work.get_view().presentation or Presentation()).revealed
        square = {(why.bot.name, why.address.text)}
        revealed = revealed | square if reached >= steps else revealed - square
        self.work.present(Presentation(min(max(reached, 0), steps), revealed))

    def narrow(self, **parts: Any) -> None:
        self.work.change_view(filter=self.work.get_view().filter._replace(**parts), first_section=0)

    def enter_section(self, bot: Bot, name: str) -> None:
        """Go into a section, or list its URLs if there is little in it to divide."""
        summary = self.get_results().summary
        is_small = summary and any(s.name == name and s.urls <= PAGE_SIZE for s in summary.sections)
        self.select(bot, self.why.address.text)
        self.narrow(section=name)
        if is_small or LOOSE in name or "?" in name:
            self.open_tab(Tab.EXPLAIN)

    def show_sections_from(self, position: int) -> None:
        self.work.change_view(first_section=position)

    def list_urls_of(self, rule_line: int) -> None:
        """A rule's URLs are counted over the whole list, so no other filter may stay."""
        self.work.change_view(filter=Filter(rule_line=rule_line), tab=Tab.EXPLAIN)

    # Changing the scenario

    def add_url(self, url: str) -> None:
        self.change("adding a URL", transitions.with_url, url)

    def change(self, title: str, transition: Callable[..., Scenario], *arguments: object) -> None:
        self.work.change(title, transition(self.work.scenario, *arguments))

    # Edits on offer

    def offer(self, fix: Fix) -> None:
        self._offer(lambda: [fix])

    def offer_flip(self) -> None:
        """Edits that turn the explained verdict."""
        self._offer(partial(suggest, self.why))

    def offer_freeing(self, decided: RuleTotal) -> None:
        """Edits that unblock the URLs which a rule probably blocks by accident."""
        self._offer(decided.fixes)

    def offer_rules(self, outcomes: Outcomes) -> None:
        self._offer(partial(offers_for, outcomes))

    def offer_overruling(self, outcomes: Outcomes, cause: Cause) -> None:
        self._offer(partial(overruling, outcomes, cause))

    def keep_rules(self, outcomes: Outcomes, causes: Sequence[Cause]) -> None:
        """Write `either` rows, unless the rows have changed since, as a double click does."""
        scenario = self.work.scenario
        if read_typed_expectations(scenario.expected)[0] == outcomes.rows:
            text = rewritten(scenario.expected, keeping(outcomes.rows, causes, outcomes.robots))
            self.work.change("keeping rules", replace(scenario, expected=text))

    def offer_policy(self, purpose: Purpose, allow: bool) -> None:
        self._offer(partial(policy_offers, self.matrix.robots, purpose, allow))

    def _offer(self, propose: Callable[[], Sequence[Fix]]) -> None:
        matrix, scenario = self.matrix, self.shown_scenario()

        def work() -> list[review.Offer]:
            if not (fixes := propose()):
                raise RobotsError(
                    "No small edit does this. If the file is near 500 KiB, shorten it."
                )
            return [review.offer(fix, matrix, scenario) for fix in fixes]

        self.tasks.start(
            "offers",
            work,
            lambda found: self._found(offers=found),
            "Checking what the edit changes",
        )

    def close_offers(self) -> None:
        self._found(offers=())

    def apply(self, fix: Fix) -> None:
        self.close_offers()
        draft = self.work.scenario.draft
        if (content := fix.apply(draft).content) != draft.content:  # A double click applies once.
            self.change(fix.title, transitions.with_edit, content)
