"""Downloads and the share link."""

import gzip
import io
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TextIO

import marimo as mo

from robotslib.analysis.examples import sample_urls
from robotslib.app import scenario as scenarios
from robotslib.app import transitions as opening
from robotslib.app.layout import Box, button, choice, menu
from robotslib.app.notices import Notice
from robotslib.app.scenario import Scenario
from robotslib.app.tasks import Tasks
from robotslib.app.urls_to_test import urls_of
from robotslib.app.widgets.browser import Browser
from robotslib.app.workspace import Workspace
from robotslib.matrix import Matrix

_MOST_CELLS_UNPACKED = 4_000_000  # Past this a browser would have to hold gigabytes of CSV.
_NOT_LIVE_YET = (
    "The live site is unchanged until you upload this file. Crawlers then take up to a day to "
    "notice; in Search Console you can request a recrawl."
)
_EMPTY = "Download is off: the editor is empty, and an empty file would open the whole site."
_TOO_LONG = "Download is off: the file is too long, and we hold only its start."
_ABOUT_TOKENS = "The URLs of the page's resources can hold tokens from your login. Include them?"


class Exports:
    """Each export is of the scenario as it is at the click."""

    def __init__(self, work: Workspace, tasks: Tasks, browser: Browser) -> None:
        self._work, self._tasks, self._browser = work, tasks, browser

    def menu(self, is_cut: bool, is_empty: bool) -> Box:
        work = self._work
        file = mo.download(
            lambda: io.BytesIO(work.scenario.draft.content),
            "robots.txt",
            label="robots.txt",
            disabled=is_cut or is_empty,
        )
        return menu(
            "Download",
            choice(file, _TOO_LONG if is_cut else _EMPTY if is_empty else _NOT_LIVE_YET),
            choice(
                button("Matrix as CSV", partial(self._export, self._matrix)),
                "Every URL and bot, with group, line and rule.",
            ),
            choice(
                button("Report", partial(self._export, self._report)),
                "One page for a client. It reads offline, and prints.",
            ),
            choice(
                button("Expectations", partial(self._export, self._expectations)),
                "These verdicts, for a deploy pipeline to check.",
            ),
            choice(
                button("Scenario", partial(self._export, self._scenario)),
                "All that is on this page, to open again with Upload.",
            ),
        )

    def share(self) -> None:
        self._export(self._link)

    def _export(self, make: Callable[[Scenario], None]) -> None:
        """Make an export, once the user has said whether a private list goes into it."""
        now = self._work.scenario

        def answer(includes: bool) -> None:
            self._work.tell(None)
            scenario = self._work.scenario
            if includes and scenario.imported:
                scenario = replace(scenario, imported=replace(scenario.imported, is_private=False))
            make(scenarios.shareable(scenario))

        if now.is_waiting:
            self._work.complain(opening.NO_FILE_YET)
        elif now.imported and now.imported.is_private:
            buttons = (
                ("Leave them out", partial(answer, False)),
                ("Include them", partial(answer, True)),
            )
            self._work.tell(Notice(_ABOUT_TOKENS, False, buttons))
        else:
            make(now)

    def _matrix(self, now: Scenario) -> None:
        matrix = _matrix_of(now)
        is_huge = len(matrix.addresses) * len(matrix.bots) > _MOST_CELLS_UNPACKED
        self._save("matrix.csv.gz" if is_huge else "matrix.csv", matrix.write_csv, "utf-8-sig")

    def _expectations(self, now: Scenario) -> None:
        from robotslib.sources.lists.expectations import without_verdicts, write_expectations

        matrix = _matrix_of(now)
        if note := without_verdicts(matrix):
            self._work.complain(note)
        self._save("expectations.csv", lambda out: out.write(write_expectations(matrix)))

    def _report(self, now: Scenario) -> None:
        from robotslib.views.report import client_report

        urls = urls_of(now)
        write = partial(
            client_report,
            now.robots,
            bots=now.bots,
            urls=urls.own,
            weights=urls.clicks,
            sample_urls=() if urls.own else urls.addresses or sample_urls(now.draft),
            earlier=None if now.error else now.compared_with or now.loaded,
            earlier_name=now.compared_with.source if now.compared_with else "the file as loaded",
            others=now.others,
            sitemap_urls=urls.in_sitemaps,
            partial=bool(now.imported and now.imported.urls.partial),
        )
        self._save("robots-report.html", lambda out: out.write(write()))

    def _scenario(self, now: Scenario) -> None:
        self._save("scenario.robotslib", lambda out: out.write(scenarios.as_file(now).decode()))

    def _save(self, name: str, write: Callable[[TextIO], object], encoding: str = "utf-8") -> None:
        def gzipped() -> bytes:
            packed = io.BytesIO()
            with gzip.open(packed, "wt", 1, encoding, errors="replace", newline="") as out:
                write(out)
            return packed.getvalue()

        self._tasks.start(name, gzipped, partial(self._browser.save, name), f"Writing {name}")

    def _link(self, now: Scenario) -> None:
        link = f"{self._browser.address}#s={scenarios.pack_for_link(now)}"
        if len(link) > scenarios.MAX_LINK_LENGTH:
            text = "This is too big for a link. Send it as a file, which opens with Upload."
            download = partial(self._scenario, now)
            self._work.tell(Notice(text, False, (("Download the scenario", download),)))
            return
        text = (
            "This link holds the file, your URLs with any clicks, the bots and the selected cell."
        )
        if self._browser.is_local:
            text += (
                " It opens only on this machine. Somebody who runs robotslib too can paste it "
                "into the box at the top."
            )
        self._work.tell(Notice(text, is_error=False, link=link))


def _matrix_of(scenario: Scenario) -> Matrix:
    urls = urls_of(scenario).addresses or sample_urls(scenario.draft)
    return scenario.robots.matrix(scenario.bots, urls, scenario.others)
