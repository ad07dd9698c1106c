"""The tables in a spreadsheet, or in a zip of text files."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from robotslib.common.wording import quote
from robotslib.errors import RobotsError
from robotslib.sources.lists.compression import unzipped
from robotslib.sources.lists.delimited import saved_table
from robotslib.sources.lists.tables import Row, Table, table_of

MAX_CELLS = 20_000_000
_CELL_REFERENCE = re.compile(rb'<(?:\w+:)?c\s[^>]*?r="([A-Z]+)(\d+)"[^>]*(?<!/)>')


def is_archive(content: bytes) -> bool:
    """Whether this is a zip or a spreadsheet, rather than text."""
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def archive_tables(content: bytes, encoding: str | None = None) -> list[Table]:
    """The sheets of a spreadsheet, or the text files of a zip."""
    if not content.startswith(b"PK"):
        return _sheets(content)
    members = unzipped(content)
    if "xl/workbook.xml" in members:
        for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, members):
            _check_extent(members[name])
        return _sheets(content)
    texts = filter(re.compile(r"(?i)(?!__MACOSX).*\.(csv|tsv|txt)").fullmatch, members)
    return [saved_table(members[name], encoding, name) for name in texts]


def _check_extent(sheet: bytes) -> None:
    """Calamine fills the whole rectangle around a sheet's cells, so a far cell takes gigabytes."""
    columns, height = set(), 0
    for reference in _CELL_REFERENCE.finditer(sheet):
        columns.add(reference[1][-4:])
        height = max(height, int(reference[2][:9]))
    numbers = (reduce(lambda n, letter: n * 26 + letter - 64, name, 0) for name in columns)
    width = max(numbers, default=0)
    if width * height > MAX_CELLS:
        raise RobotsError(f"A sheet spans more than {MAX_CELLS:,} cells. Save it as CSV.")


def _sheets(content: bytes) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [
            book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names
        ]
    except CalamineError:
        raise RobotsError("This spreadsheet is damaged, or locked with a password.") from None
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
