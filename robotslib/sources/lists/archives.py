"""The tables in a spreadsheet, or in a zip of text files."""

import io
import os
import re
import signal
import sys
import tempfile
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from subprocess import DEVNULL

from robotslib.common.wording import quote
from robotslib.errors import RobotsError
from robotslib.sources.lists.compression import unzipped
from robotslib.sources.lists.delimited import saved_table
from robotslib.sources.lists.tables import Row, Table, table_of
from robotslib.sources.transport import IN_BROWSER

MAX_CELLS = 20_000_000
_TOO_WIDE = (
    "A sheet of this file spans too many cells: one may lie far from the others. Save it as CSV."
)
_ABORTED = (-signal.SIGABRT, 0xC0000409)
"""How Calamine ends when it is refused memory, on Unix and on Windows."""
_LOAD_ALL_SHEETS = """
import io, sys, python_calamine
try:
    book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
except python_calamine.CalamineError:
    pass
"""


def is_archive(content: bytes) -> bool:
    """Whether this is a zip or a spreadsheet, rather than text."""
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def archive_tables(content: bytes, encoding: str | None = None) -> list[Table]:
    """The sheets of a spreadsheet, or the text files of a zip."""
    members = unzipped(content) if content.startswith(b"PK") else {"": content}
    if members.keys().isdisjoint(["", "xl/workbook.xml", "content.xml"]):
        texts = filter(re.compile(r"(?i)(?!__MACOSX).*\.(csv|tsv|txt)").fullmatch, members)
        tables = [saved_table(members[name], encoding, name) for name in texts]
        if not tables:
            raise RobotsError(_on_other_zip(members))
        return tables
    if IN_BROWSER:
        _check_declared_size(members.values())
    else:
        _try_loading(content, most_memory=150_000_000 + 8 * sum(map(len, members.values())))
    return _sheets(content)


def _on_other_zip(names: Collection[str]) -> str:
    if any(name.endswith(".iwa") for name in names):
        return "We can't read the format of Apple's Numbers. Export it from there as CSV or Excel."
    if any(name.lower().endswith((".xml", ".xml.gz")) for name in names):
        return (
            "This zip contains XML, and no table. If that is a sitemap, unzip it and use the file."
        )
    return "This zip contains no CSV, TSV or text file."


def _try_loading(content: bytes, most_memory: int) -> None:
    """Calamine fills the whole rectangle around a sheet's cells, so a far cell takes gigabytes.

    It can't be asked for the size first. So another process loads the file, under a cap.
    """
    import psutil

    with tempfile.TemporaryFile() as file:
        file.write(content)
        file.seek(0)
        # Without -P, Python would import from the current folder first.
        command = [sys.executable, "-P", "-c", _LOAD_ALL_SHEETS]
        child, is_too_big = psutil.Popen(command, stdin=file, stderr=DEVNULL), False
        with suppress(psutil.NoSuchProcess):
            while child.poll() is None:
                # On Windows, a virtual environment's Python starts the real one.
                family = [child, *child.children()] if os.name == "nt" else [child]
                if sum(each.memory_info().rss for each in family) > most_memory:
                    is_too_big = True
                    for each in family:
                        each.kill()
                time.sleep(0.005)
        status = child.wait()
    if is_too_big or status in _ABORTED:
        raise RobotsError(_TOO_WIDE)
    if status:
        raise RobotsError(f"The spreadsheet reader failed, with status {status}. Save it as CSV.")


def _check_declared_size(members: Iterable[bytes]) -> None:
    """A browser has no other process. There only the user's own tab is at stake."""
    for member in members:
        found = re.search(rb"<dimension ref=.\w+:([A-Z]+)(\d+)", member[:4096])
        if found and 26 ** (len(found[1]) - 1) * int(found[2]) > MAX_CELLS:
            raise RobotsError(_TOO_WIDE)


def _sheets(content: bytes) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [
            book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names
        ]
    except CalamineError:
        raise RobotsError(
            "This spreadsheet is damaged, is locked with a password, "
            "or spans more than we can read. Save it as CSV."
        ) from None
    filled = (sheet for sheet in sheets if sheet.height)
    return [table_of(sheet.name, _sheet_rows(sheet.name, sheet.iter_rows())) for sheet in filled]


def _sheet_rows(sheet: str, rows: Iterable[Sequence[object]]) -> Iterator[Row]:
    number = 0
    try:
        for number, cells in enumerate(rows, 1):
            yield Row(number, [_cell_text(cell) for cell in cells])
    except (OverflowError, ValueError):
        raise RobotsError(
            f"Row {number + 1} of the sheet {quote(sheet)} has a date or a time that is out of "
            "range. Format that cell as a number, or save the sheet as CSV."
        ) from None


def _cell_text(value: object) -> str:
    # Four decimals can't be mistaken for a group of thousands.
    return f"{value:.4f}".removesuffix(".0000") if isinstance(value, float) else str(value)
