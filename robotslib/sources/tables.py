"""Tables as people save them: lines, CSV with any separator, spreadsheets, a zip of CSVs."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain, islice
from typing import NamedTuple

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from robotslib.errors import RobotsError
from robotslib.sources.unpacking import decoded, unzipped

MAX_LINES = 5_000_000
MAX_CELLS = 20_000_000
_SAMPLE_ROWS = 1000
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_URL = re.compile(r"(?i)https?://|/(?! )|www\.\S+$|[\w-]+(\.[\w-]+)*\.[a-z]{2,}/\S*$")
_BARE_PATH = re.compile(r"(?i)(?!#|n/a$|.*\burl\b)(?=.*[^\W\d_])[^\s/.]*[/.?][^\s]*")
_NUMBER = re.compile(r"[-+<]?[\d.,'\s]*\d\s?%?")
_CELL_REFERENCE = re.compile(rb'<(?:\w+:)?c\s[^>]*?r="([A-Z]+)(\d+)"[^>]*(?<!/)>')


class Row(NamedTuple):
    number: int
    cells: Sequence[str]

    def cell(self, position: int) -> str:
        return self.cells[position].strip() if position < len(self.cells) else ""


class Table(NamedTuple):
    """Any title rows and header, the first rows under them, and all of those, to read once."""

    name: str
    titles: list[Row]
    header: list[str]
    sample: list[Row]
    rows: Iterator[Row]


def looks_like_url(cell: str) -> bool:
    return _URL.match(cell.strip()) is not None


def could_be_url(cell: str) -> bool:
    """Also true of `blog/post` and `guide.pdf`, which only a list of nothing else makes URLs."""
    return looks_like_url(cell) or _BARE_PATH.fullmatch(cell.strip()) is not None


def is_archive(content: bytes) -> bool:
    """Whether this is a zip or a spreadsheet, rather than text."""
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def archive_tables(content: bytes) -> list[Table]:
    """The sheets of a spreadsheet, or the text files of a zip."""
    if not content.startswith(b"PK"):
        return _sheets(content)
    members = unzipped(content)
    if "xl/workbook.xml" in members:
        for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, members):
            _check_extent(members[name])
        return _sheets(content)
    texts = filter(re.compile(r"(?i)(?!__MACOSX).*\.(csv|tsv|txt)").fullmatch, members)
    return [text_table(decoded(members[name]), name) for name in texts]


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
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [
            book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names
        ]
    except CalamineError:
        raise RobotsError("This spreadsheet is damaged, or locked with a password.") from None
    return [_table(sheet.name, _sheet_rows(sheet)) for sheet in sheets if sheet.height]


def _sheet_rows(sheet: CalamineSheet) -> Iterator[Row]:
    for number, cells in enumerate(sheet.iter_rows(), 1):
        yield Row(number, [_cell_text(cell) for cell in cells])


def _cell_text(value: object) -> str:
    # Four decimals can't be mistaken for a group of thousands.
    return f"{value:.4f}".removesuffix(".0000") if isinstance(value, float) else str(value)


def text_table(text: str, name: str = "") -> Table:
    """CSV with whichever separator it has, or else one cell a line."""
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise RobotsError(f"This file has more than {MAX_LINES:,} lines, the limit. Split it.")
    sample = list(islice(filter(str.strip, _lines(text)), _SAMPLE_ROWS))
    widths = {separator: _evidence(sample, separator) for separator in "\t;,|"}
    separator = max(widths, key=widths.__getitem__)
    if widths[separator]:
        return _table(name, _csv_rows(_lines(text), separator))
    return _table(name, (Row(n, [_unquoted(line)]) for n, line in enumerate(_lines(text), 1)))


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in _LINE.finditer(text))


def _unquoted(line: str) -> str:
    line = line.strip()
    return line[1:-1].replace('""', '"') if len(line) > 1 and line[0] == line[-1] == '"' else line


def _evidence(lines: list[str], separator: str) -> int:
    """How many columns the separator makes, or 0 when it is only a part of some URLs."""
    rows = [next(csv.reader([line[:65536]], delimiter=separator)) for line in lines]
    records = [row for row in rows if any(map(looks_like_url, row))]
    split = [row for row in records if len(row) > 1]
    if len(split) * 2 <= len(records):
        return 0
    width = Counter(map(len, split)).most_common(1)[0][0]
    above = rows[: rows.index(split[len(split) // 2])]
    headers = [row for row in above if row not in records and len(row) >= max(width - 1, 2)]
    alike = all(len(row) == width for row in records)
    figures = any(all(map(_is_figure, row[1:])) for row in split)
    if separator == "\t" or ((alike or headers) and any(map(_is_record, split))):
        return width
    if headers:
        return width if alike or figures else 0
    if (
        alike
        and figures
        and rows == split
        and len(split) > 1
        and not any("?" in row[0] for row in split)
    ):
        if width > 2 or any(row[0].endswith("/") or not row[1].strip() for row in split):
            return width
        raise RobotsError(
            f"Every line ends in a number after “{separator}”, which may or may not be part of its "
            f"URL. Put a header above: “URL” if it is, or “URL{separator}Clicks” if it is not."
        )
    return 0


def _is_figure(cell: str) -> bool:
    return not cell.strip() or _NUMBER.fullmatch(cell) is not None


def _is_record(cells: list[str]) -> bool:
    """Whether a row's cells can't be the pieces of one URL."""
    url, *others = cells
    words = (" " in cell.strip() or cell == "text/html" for cell in others)
    return not looks_like_url(url) or any(words) or ("?" not in url and "://" in others[-1])


def _csv_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    reader, number = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            if reader.line_num > number and any(_holds_rows(cell, separator) for cell in cells):
                raise csv.Error
            yield Row(number, cells)
            number = reader.line_num + 1
    except csv.Error:
        raise RobotsError(
            f"Line {number} has a quotation mark that is never closed, or a cell over 128 KiB."
        ) from None


def _holds_rows(cell: str, separator: str) -> bool:
    later = (line.split(separator) for line in cell.splitlines()[1:])
    return any(len(cells) > 1 and any(re.match("/|https?:", c) for c in cells) for cells in later)


def _table(name: str, rows: Iterable[Row]) -> Table:
    """Drop the empty rows, and take the row with most words above the URLs for the header."""
    filled = (row for row in rows if any(map(str.strip, row.cells)))
    sample = list(islice(filled, _SAMPLE_ROWS))

    def likeness(position: int) -> tuple[bool, int, int]:
        words = [cell for cell in sample[position].cells if not _is_figure(cell)]
        return not any(map(looks_like_url, words)), len(words), position

    top = max(range(_first_record(sample)), key=likeness, default=-1)
    header = [cell.strip() for cell in sample[top].cells] if top >= 0 else []
    body = sample[top + 1 :]
    return Table(name, sample[: max(top, 0)], header, body, chain(body, filled))


def _first_record(sample: list[Row]) -> int:
    """The first row with a URL in the column that has most. A title may hold one elsewhere."""
    urls = Counter(
        position
        for row in reversed(sample)
        for position, cell in enumerate(row.cells)
        if looks_like_url(cell)
    )
    column = urls.most_common(1)[0][0] if urls else 0
    for position, row in enumerate(sample):
        is_title = " " in row.cell(column) and len(row.cells) < len(sample[-1].cells)
        if could_be_url(row.cell(column)) and not is_title:
            return position
    return min(len(sample), 1)
