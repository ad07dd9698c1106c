"""Downloads and share links."""

import gzip
import io
from collections.abc import Callable
from typing import TextIO

from robotslib.app.desk import Desk, actions
from robotslib.app.state import Errand, Notice, Parcel
from robotslib.errors import RobotsError
from robotslib.sources import scenarios
from robotslib.sources.expectations import write_expectations
from robotslib.views.report import report

_MOST_CELLS_UNPACKED = 4_000_000  # Past this a browser would have to hold gigabytes of CSV.

NOT_LIVE_YET = (
    "The live site is unchanged until you upload this file. Crawlers then take up to a day to "
    "notice; in Search Console you can request a recrawl."
)
TOO_LONG_TO_SAVE = "Download is off: the file goes on past 5 MiB, and we hold only its start."


@actions.at("top")
def save_robots(desk: Desk) -> Desk:
    if desk.truncated:
        raise RobotsError(TOO_LONG_TO_SAVE)
    return desk.but(parcel=Parcel("robots.txt", gzip.compress(desk.draft.content, 1)))


@actions.at("top")
def save_matrix(desk: Desk) -> Desk:
    is_huge = len(desk.urls.addresses) * len(desk.bots) > _MOST_CELLS_UNPACKED
    name = "matrix.csv.gz" if is_huge else "matrix.csv"
    return _saving(desk, name, desk.matrix.write_csv, "utf-8-sig")


@actions.at("top")
def save_expectations(desk: Desk) -> Desk:
    return _saving(desk, "expectations.csv", lambda out: out.write(write_expectations(desk.matrix)))


@actions.at("top")
def save_report(desk: Desk) -> Desk:
    def write(out: TextIO) -> None:
        assert desk.asked
        partial = bool(desk.imported and desk.imported.urls.partial)
        out.write(report(desk.current_review or desk.asked.case.review(), partial))

    return _saving(desk, "robots-report.html", write)


@actions.at("top")
def save_scenario(desk: Desk) -> Desk:
    header = scenarios.FILE_HEADER.decode() + "\n"
    return _saving(desk, "scenario.robotslib", lambda out: out.write(header + scenarios.pack(desk)))


def _saving(
    desk: Desk, name: str, write: Callable[[TextIO], object], encoding: str = "utf-8"
) -> Desk:
    def work() -> Parcel:
        packed = io.BytesIO()
        with gzip.open(packed, "wt", 1, encoding, errors="replace", newline="") as out:
            write(out)
        return Parcel(name, packed.getvalue())

    return desk.starting(Errand(name, "top", f"Writing {name}", work, lambda d, p: d.but(parcel=p)))


@actions.at("top")
def share(desk: Desk) -> Desk:
    link = desk.link
    if len(link) > scenarios.MAX_LINK_LENGTH:
        text = "This is too big for a link. Send it as a file, which opens with Upload."
        return desk.telling("top", Notice(text, False, ("Download the scenario", "save_scenario")))
    text = "This link holds the file, your URLs with any clicks, the bots and the selected cell."
    return desk.telling("top", Notice(text, is_error=False, link=link))
