"""Filters and totals over a whole list of URLs, which are worked out in a task."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, cast

import marimo as mo

from robotslib.analysis.audit import LOOSE, Audit, Section, Show, Tally
from robotslib.analysis.diff.changes import diff
from robotslib.analysis.examples import sample_urls
from robotslib.app.scenario import Scenario
from robotslib.app.tasks import Tasks
from robotslib.app.urls_to_test import GivenUrls
from robotslib.app.workspace import Workspace
from robotslib.bots import Bot
from robotslib.matrix import Matrix
from robotslib.robots import Robots
from robotslib.views import grids
from robotslib.views.grids import PAGE_SIZE

Grouping = Literal["folder", "parameter"] | None


class Filter(NamedTuple):
    show: Show = Show.ALL
    search: str = ""
    section: str = ""
    rule_line: int | None = None


class Rows(NamedTuple):
    """The positions of those of the given URLs that pass a filter."""

    given: GivenUrls
    positions: Sequence[int]


class Totals(NamedTuple):
    matrix: Matrix
    sentence: str
    sections: Sequence[Section] = ()
    tallies: Sequence[Tally] = ()
    alike: Sequence[tuple[Bot, ...]] = ()

    def is_small(self, section: str) -> bool:
        """Whether a section is better listed than divided further."""
        is_short = any(each.name == section and each.urls <= PAGE_SIZE for each in self.sections)
        return is_short or LOOSE in section or "?" in section


class Totaller:
    """`get_totals` and `get_rows` are marimo states. The rows change only when they differ."""

    def __init__(self, work: Workspace, tasks: Tasks) -> None:
        self._work, self._tasks = work, tasks
        self._filter = Filter()
        self.get_totals, self._set_totals = mo.state(cast(Totals | None, None))
        self.get_rows, self._set_rows = mo.state(cast(Rows | None, None))

    def start(
        self,
        matrix: Matrix,
        given: GivenUrls,
        earlier: Robots,
        bot: Bot,
        only: Filter,
        grouping: Grouping,
    ) -> None:
        def work() -> tuple[Totals, Sequence[int]]:
            audit, impacts = Audit(matrix, weights=given.clicks), None
            if only.show is Show.CHANGED:
                impacts = diff(earlier, matrix.robots, [bot], urls=matrix.addresses).impacts
            rows = audit.rows(
                only.show,
                only.search,
                only.section,
                bot=bot,
                rule_line=only.rule_line,
                impacts=impacts,
            )
            totals = Totals(matrix, str(audit.totals(bot)))
            if grouping:
                divide = audit.sections if grouping == "folder" else audit.parameters
                sections = divide(rows, only.section, only.search)
                totals = totals._replace(
                    sections=sections, tallies=audit.tallies(bot), alike=matrix.alike()
                )
            return totals, rows

        def then(found: tuple[Totals, Sequence[int]]) -> None:
            self._set_totals(found[0])
            self._show(None if only == Filter() else Rows(given, found[1]))
            if only != self._filter and found[1]:
                self._select_among([matrix.addresses[row].text for row in found[1]])
            self._filter = only

        if len(matrix.addresses) > PAGE_SIZE or only != Filter() or grouping:
            self._tasks.start("totals", work, then)
        elif self.get_totals():
            self._tasks.cancel("totals")
            self._set_totals(None)
            self._show(None)

    def _select_among(self, urls: list[str]) -> None:
        """What is explained should be in view."""
        bot, url = self._work.scenario.selected
        if url not in urls:
            self._work.select(bot, urls[0])

    def _show(self, rows: Rows | None) -> None:
        if rows != self.get_rows():
            self._set_rows(rows)


def rows_of(given: GivenUrls, filtered: Rows | None) -> Sequence[int]:
    """The rows to page through. Those of a filter count only for the list that they are of."""
    return (
        filtered.positions if filtered and filtered.given is given else range(len(given.addresses))
    )


def neighbour(
    now: Scenario, given: GivenUrls, filtered: Rows | None, folded: bool, arrow: str
) -> tuple[Bot, str]:
    """The cell that an arrow key leads to from the selected one, also on another page."""
    urls = [given.addresses[row].text for row in rows_of(given, filtered)]
    urls = urls or sample_urls(now.draft)
    bot, url = now.selected
    if url not in urls:
        return bot, urls[0]
    row = urls.index(url)
    start = row // PAGE_SIZE * PAGE_SIZE
    page = now.robots.matrix(now.bots, urls[start : start + PAGE_SIZE], now.others)
    columns = grids.verdict_grid(page, folded=folded)._replace(selected=now.selected).bots
    bot, row = grids.neighbour(columns, bot, row, len(urls), arrow)
    return bot, urls[row]
