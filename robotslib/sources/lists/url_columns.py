"""From tables to a list of URLs: which column holds them, and which rows are of no use."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from robotslib.common.grouping import grouped
from robotslib.common.wording import quote, series
from robotslib.errors import RobotsError
from robotslib.sources.lists import tables
from robotslib.sources.lists.url_list import Entry, UrlList, gather, not_empty, numbered
from robotslib.sources.lists.weights import weight_column
from robotslib.urls import without_logins, without_own_login

_SECONDARY = re.compile(
    r"(?i)prev|canonical|redirect|referr|\bsource|found on|^from$|image|\bamp\b|filt"
)
# People search for URLs too, and `site_url` is the name of a property in Search Console.
_NEVER_PAGES = re.compile(
    r"(?i)site_url$|(?!.*(url|page|seite)).*(quer(y|ies)|keyword|anfrage|requête|consulta)"
)
_TEXT_FILE = re.compile(r"(?i).*\.(csv|tsv|txt)")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
SEARCH_CONSOLE_ROWS = 1000
_CUT_BY_SEARCH_CONSOLE = (
    f"Search Console exports at most {SEARCH_CONSOLE_ROWS:,} rows, and this export has that many. "
    "The site probably has more URLs."
)


class _Column(NamedTuple):
    table: tables.Table
    position: int
    urls: int


def joined_parts(found: list[tables.Table]) -> list[tables.Table]:
    """A bulk export is cut into files with one header. These become one table again."""

    def kind(table: tables.Table) -> object:
        return tuple(table.header) if table.header and _TEXT_FILE.match(table.name) else table.name

    return [
        parts[0]._replace(
            sample=[row for part in parts for row in part.sample],
            rows=chain.from_iterable(part.rows for part in parts),
        )
        for parts in grouped(found, kind).values()
    ]


def from_tables(
    found: list[tables.Table], wanted: str | None, home: str | None = None
) -> tuple[UrlList, tables.Table]:
    """The URLs in the wanted column or else the likeliest, and the table that has it."""
    columns = _url_columns(found)
    if not columns and any(_NEVER_PAGES.match(name) for table in found for name in table.header):
        raise RobotsError("No URLs found. This file has search queries. Export the pages instead.")
    if not columns:
        headers = [quote(name) for table in found for name in table.header if name]
        raise RobotsError(
            "No URLs found: nothing here starts with “https://”, “http://” or “/”."
            + (f" The file starts with {series(headers)}." if headers else "")
        )
    if wanted is not None and wanted not in columns:
        raise RobotsError(
            f"{quote(wanted)} is not a column of URLs. Try {series(map(quote, columns))}."
        )
    most = max(column.urls for column in columns.values())

    def doubts(name: str) -> tuple[bool, bool, bool]:
        urls = columns[name].urls
        return urls * 10 < most, bool(_SECONDARY.search(name)), urls * 2 <= most

    name = wanted or min(columns, key=doubts)
    table, position, _ = columns[name]
    weights_at = weight_column(table, position)
    urls = replace(
        not_empty(gather(_entries(table, position, weights_at), home, weights_at is not None)),
        column=name if table.header or len(table.sample[0].cells) > 1 else None,
        columns=tuple(columns),
        weight_column=None if weights_at is None else table.header[weights_at],
    )
    rows = len(urls) + urls.repeats + urls.skipped - len(table.titles)
    if rows == SEARCH_CONSOLE_ROWS and _is_from_search_console(table, position):
        urls = replace(urls, partial=True, notes=(_CUT_BY_SEARCH_CONSOLE, *urls.notes))
    return urls, table


def _is_from_search_console(table: tables.Table, url_column: int) -> bool:
    """In any language, its URLs come first, with a CTR or with only the date of the last crawl."""
    first = table.sample[0]
    has_ctr = "CTR" in " ".join(table.header) or first.cell(3).endswith("%")
    has_date = len(table.header) == 2 and bool(_DATE.match(first.cell(1)))
    return url_column == 0 and bool(table.header) and (has_ctr or has_date)


def _url_columns(found: list[tables.Table]) -> dict[str, _Column]:
    """Each column that holds URLs, by a name to show, with how many it has in the first rows."""
    columns = {}
    for table in found:
        is_list = all(len(row.cells) == 1 for row in table.sample)
        is_url = tables.could_be_url if is_list else tables.looks_like_url
        # A full URL counts for more than a search query that looks like one.
        urls: Counter[int] = Counter()
        for row in table.sample:
            for position, cell in enumerate(row.cells):
                if is_url(cell):
                    urls[position] += 3 if "://" in cell else 1
        for position in sorted(urls):
            name = "".join(table.header[position : position + 1]) or f"column {position + 1}"
            if _NEVER_PAGES.match(name):
                continue
            name = f"{table.name}: {name}" if len(found) > 1 else name
            if name in columns:
                name += f" (column {position + 1})"
            columns[name] = _Column(table, position, urls[position])
    return columns


def entries_above(lines: list[str]) -> Iterator[Entry]:
    """Entries for the lines above a table, each of which is a URL or a title."""
    for entry in numbered(lines):
        yield entry if tables.could_be_url(entry.url) else _title(entry.row, entry.url)


def _title(row: int, text: str) -> Entry:
    return Entry(
        row, "", fault=f"{quote(without_own_login(without_logins(text)))} was taken for a title."
    )


def _entries(table: tables.Table, position: int, weights_at: int | None) -> Iterator[Entry]:
    width = len(table.header)
    for title in table.titles:
        yield _title(title.number, title.cell(0))
    for row in table.rows:
        url, fault = row.cell(position), ""
        if not tables.could_be_url(url):
            fault = (
                f"{quote(without_own_login(url))} is not a URL." if url else "The row has no URL."
            )
        elif "\ufffd" in url:
            fault = f"{quote(without_own_login(url))} has a broken character."
        elif width > 1 and any(map(str.strip, row.cells[width:])):
            fault = "The row has more cells than the header. Is there a separator in its URL?"
        yield Entry(row.number, url, "" if weights_at is None else row.cell(weights_at), fault)
