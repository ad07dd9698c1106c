"""A table as people save one: where its title ends, which row is its header, what is a URL."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from robotslib.urls import without_own_login

SAMPLE_ROWS = 1000
_URL = re.compile(r"(?i)https?://|/(?! )|www\.\S+$|[\w-]+(\.[\w-]+)*\.[a-z]{2,}/\S*$")
_BARE_PATH = re.compile(r"(?i)(?!#|n/a$|.*\burl\b)(?=.*[^\W\d_])[^\s/.?]*[/.?]\S*")
_NUMBER = re.compile(r"[-+<]?[\d.,'\s]*\d\s?%?")


class Row(NamedTuple):
    number: int
    cells: Sequence[str]

    def cell(self, position: int) -> str:
        return self.cells[position].strip() if position < len(self.cells) else ""


class Table(NamedTuple):
    """Any title rows and header, the first rows under them, and all of those, to read once."""

    name: str
    titles: list[Row]
    header_row: Row | None
    sample: list[Row]
    rows: Iterator[Row]
    encoding: str | None = None
    """The encoding of its text, where that was guessed or asked for."""

    @property
    def header(self) -> list[str]:
        return [cell.strip() for cell in self.header_row.cells] if self.header_row else []


def looks_like_url(cell: str) -> bool:
    return _URL.match(without_own_login(cell) if "@" in cell else cell.strip()) is not None


def could_be_url(cell: str) -> bool:
    """Also true of `blog/post` and `guide.pdf`, which only a list of nothing else makes URLs."""
    return looks_like_url(cell) or _BARE_PATH.fullmatch(cell.strip()) is not None


def is_figure(cell: str) -> bool:
    return not cell.strip() or _NUMBER.fullmatch(cell) is not None


def table_of(name: str, rows: Iterable[Row]) -> Table:
    """Drop the empty rows, and take the row with most words above the URLs for the header."""
    filled = (row for row in rows if any(map(str.strip, row.cells)))
    sample = list(islice(filled, SAMPLE_ROWS))

    def likeness(position: int) -> tuple[bool, int, int]:
        words = [cell for cell in sample[position].cells if not is_figure(cell)]
        return not any(map(looks_like_url, words)), len(words), position

    top = max(range(_first_record(sample)), key=likeness, default=-1)
    header = sample[top] if top >= 0 else None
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
