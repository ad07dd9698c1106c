"""Downloads and the share link. Each is of the matrix that the page shows at the click."""

import gzip
import io
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TextIO

from robotslib.app import packing, review
from robotslib.app.links import MAX_LINK_LENGTH, rules_with_logins
from robotslib.app.page import Notice, too_big_for_a_link
from robotslib.app.scenario import LoadedLists, Scenario, shareable
from robotslib.common.wording import capitalised, count, on_lines, series
from robotslib.errors import RobotsError
from robotslib.matrix import Matrix
from robotslib.sources.lists.expectations import write_expectations, write_patterns
from robotslib.sources.lists.typed_expectations import read_typed_expectations
from robotslib.views.controls import Button
from robotslib.views.report import client_report, known_to_client

if TYPE_CHECKING:
    from robotslib.app.explainer import Explainer

_MOST_CELLS_UNPACKED = 4_000_000  # Past this a browser would have to hold gigabytes of CSV.
_ABOUT_TOKENS = "The URLs of the page's resources can contain tokens from your login. Include them?"

Export = Callable[[Scenario, Matrix], None]


class Exports:
    def __init__(self, page: "Explainer") -> None:
        self._page = page

    def file(self) -> None:
        content = self._shown().draft.content
        self._page.browser.save("robots.txt", gzip.compress(content, 1))

    def make(self, export: Export) -> None:
        """Make an export, once the user has said whether a private list goes into it."""
        if self._shown().lists.are_private:
            answers = (("Leave them out", False), ("Include them", True))
            buttons = [
                Button(label, partial(self.make_as_answered, export, includes))
                for label, includes in answers
            ]
            self._page.notify(Notice(_ABOUT_TOKENS, is_error=False, buttons=buttons))
        else:
            self.make_as_answered(export, includes_private=False)

    def make_as_answered(self, export: Export, includes_private: bool) -> None:
        scenario, matrix = self._shown(), self._page.matrix
        if scenario.lists.are_private and includes_private:
            public = LoadedLists(replace(each, is_private=False) for each in scenario.lists)
            scenario = replace(scenario, lists=public)
        elif scenario.lists.are_private:
            scenario = shareable(scenario)
            matrix = replace(matrix, addresses=scenario.urls)
        self._page.notify(None)
        export(scenario, matrix)

    def send_file(self, scenario: Scenario, then: Callable[[], object]) -> None:
        """Go on to pack the file for somebody else, but first say which rules that would change."""
        if lines := rules_with_logins(scenario.draft):
            text = (
                f"{capitalised(on_lines(lines))}: a rule contains a password. We leave the "
                "password out of what you send, and that changes the rule."
            )
            self._page.notify(Notice(text, buttons=[Button("Continue", then)]))
        else:
            then()

    def _shown(self) -> Scenario:
        scenario = self._page.shown_scenario()
        if scenario.is_waiting:
            raise RobotsError("There is no file yet. Paste it into the editor first.")
        return scenario

    # What `make` makes

    def csv(self, scenario: Scenario, matrix: Matrix) -> None:
        is_huge = len(matrix.addresses) * len(matrix.bots) > _MOST_CELLS_UNPACKED
        self._save("matrix.csv.gz" if is_huge else "matrix.csv", matrix.write_csv, "utf-8-sig")

    def verdicts(self, scenario: Scenario, matrix: Matrix) -> None:
        if origins := matrix.uncovered_origins:
            left = sum(
                file is None and not url.problem
                for url, file in zip(matrix.addresses, matrix.judges, strict=True)
            )
            self._page.show_error(
                f"No verdict is expected for {count(left, 'URL')} on "
                f"{series(origins, most=3)}, which has its own robots.txt. "
                "Fetch that file first to have them checked too."
            )
        self._save("expectations.csv", lambda out: out.write(write_expectations(matrix)))

    def expectations(self, scenario: Scenario, matrix: Matrix) -> None:
        expectations, unread = read_typed_expectations(scenario.expected)
        if unread:
            raise RobotsError(unread[0].message)
        self._save("patterns.csv", lambda out: out.write(write_patterns(expectations)))

    def report(self, scenario: Scenario, matrix: Matrix) -> None:
        def write(out: TextIO) -> None:
            own = review.own_urls(matrix, scenario)
            robots, earlier = matrix.robots, None
            if scenario.has_comparison and (
                scenario.error is None or scenario.error.status.simulated
            ):
                earlier = scenario.compared_with or scenario.original
                if (
                    scenario.error
                ):  # The report is on the edit, and tells of the simulation beside it.
                    robots = scenario.draft.with_status(scenario.error.status.code)
            html = client_report(
                robots,
                bots=known_to_client(matrix.bots, robots) or matrix.bots,
                urls=own,
                sample_urls=() if own else matrix.addresses,
                earlier=earlier,
                is_comparison=scenario.compared_with is not None,
                others=matrix.others,
                sitemap_urls=scenario.lists.sitemap_urls,
                outcomes=review.outcomes(scenario.draft if earlier else robots, scenario, own),
            )
            out.write(html)

        self._save("robots-report.html", write)

    def scenario(self, scenario: Scenario, matrix: Matrix) -> None:
        write = partial(
            self._save, "scenario.robotslib", lambda out: out.write(packing.as_file(scenario))
        )
        self.send_file(scenario, write)

    def link(self, scenario: Scenario, matrix: Matrix) -> None:
        link = f"{self._page.browser.address}#s={packing.pack_for_link(scenario)}"
        if len(link) > MAX_LINK_LENGTH:
            download = partial(self.scenario, scenario, matrix)
            self._page.notify(too_big_for_a_link("Download the scenario", download))
            return
        files = "the file"
        if scenario.is_edited:
            files = "the file before and after your edit, including the lines that you deleted"
        text = (
            f"This link contains {files}. It also contains your URLs, their clicks and your "
            "expectations."
        )
        if other := scenario.compared_with:
            text += f" The file to compare with, {other.source.in_a_sentence}, is in the link too."
        if self._page.browser.is_local:
            text += (
                " The link opens only on this computer. Somebody who also runs robotslib can "
                "paste it into the box at the top."
            )
        self.send_file(
            scenario, partial(self._page.notify, Notice(text, is_error=False, link=link))
        )

    def _save(self, name: str, write: Callable[[TextIO], object], encoding: str = "utf-8") -> None:
        def gzipped() -> bytes:
            packed = io.BytesIO()
            with gzip.open(packed, "wt", 1, encoding, errors="replace", newline="") as out:
                write(out)
            return packed.getvalue()

        self._page.tasks.start(
            name, gzipped, partial(self._page.browser.save, name), f"Writing {name}"
        )
