"""A table in text: CSV with any separator, or plain lines whose URLs may hold commas."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from robotslib.errors import RobotsError
from robotslib.sources.lists.encodings import decoded
from robotslib.sources.lists.tables import (
    SAMPLE_ROWS,
    Row,
    Table,
    is_figure,
    looks_like_url,
    table_of,
)

MAX_LINES = 5_000_000
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def saved_table(
    content: bytes, encoding: str | None, name: str = "", *, has_columns: bool = False
) -> Table:
    """`text_table` for a file's bytes."""
    text, taken = decoded(content, encoding)
    table = text_table(text.removeprefix("\ufeff"), name, has_columns=has_columns)
    return table._replace(encoding=taken)


def text_table(text: str, name: str = "", *, has_columns: bool = False) -> Table:
    """CSV with whichever separator it has, or else one cell a line, unless it `has_columns`."""
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise RobotsError(f"This file has more than {MAX_LINES:,} lines, the limit. Split it.")
    sample = list(islice(filter(str.strip, _lines(text)), SAMPLE_ROWS))
    widths = {separator: _evidence(sample, separator) for separator in "\t;,|"}
    if has_columns and sample and not any(widths.values()):
        widths = {separator: sample[0].count(separator) for separator in widths}
    separator = max(widths, key=widths.__getitem__)
    if widths[separator]:
        return table_of(name, _csv_rows(_lines(text), separator))
    return table_of(name, (Row(n, [_unquoted(line)]) for n, line in enumerate(_lines(text), 1)))


def pasted_table(text: str) -> Table:
    """Cells as a spreadsheet copies them, with tabs between."""
    return table_of("", _csv_rows(_lines(text), "\t"))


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
    figures = any(all(map(is_figure, row[1:])) for row in split)
    if separator == "\t" or ((alike or headers) and any(map(_is_record, split))):
        return width
    if headers:
        return width if alike or figures else 0
    in_query = any("?" in row[0] for row in split)
    if alike and figures and rows == split and len(split) > 1 and not in_query:
        if width > 2 or any(row[0].endswith("/") or not row[1].strip() for row in split):
            return width
        raise RobotsError(
            f"Every line ends in a number after “{separator}”, which may or may not be part of its "
            f"URL. Put a header above: “URL” if it is, or “URL{separator}Clicks” if it is not."
        )
    return 0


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
