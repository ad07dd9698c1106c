"""The URL lists that SEOs already have: exports, spreadsheets, sitemaps and pasted lines."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from robotslib.display import Displayable
from robotslib.errors import RobotsError
from robotslib.progress import tracked
from robotslib.sources import archives, delimited, tables
from robotslib.sources.sitemap_xml import is_markup, read_sitemap
from robotslib.sources.unpacking import check_size, decoded, gunzipped
from robotslib.sources.weights import read_numbers, weight_column
from robotslib.urls import Address, read_address
from robotslib.wording import count, quote, series

MAX_URLS = 1_000_000
_SKIPS_KEPT = 50
_SECONDARY = re.compile(
    r"(?i)prev|canonical|redirect|referr|\bsource|found on|^from$|image|\bamp\b|quer(y|ies)|keyword"
    r"|anfrage|requête|consulta|filt"
)


class Skip(NamedTuple):
    row: int
    reason: str


@dataclass(frozen=True, eq=False)
class UrlList(Displayable):
    """URLs in their order, each once, with any clicks, and an account of how they were read."""

    addresses: list[Address] = field(default_factory=list, repr=False)
    weights: list[float] | None = field(default=None, repr=False)
    column: str | None = None
    columns: tuple[str, ...] = ()
    """All columns that hold URLs, for choosing another."""
    weight_column: str | None = None
    repeats: int = 0
    skipped: int = 0
    skips: tuple[Skip, ...] = field(default=(), repr=False)
    """The first of the skipped rows."""
    notes: tuple[str, ...] = ()
    partial: bool = False
    is_sitemap: bool = False

    @property
    def urls(self) -> list[str]:
        return [address.text for address in self.addresses]

    def joined_with(self, other: "UrlList", home: str | None) -> "UrlList":
        """These URLs and then the other's, each once. `home` settles those with no scheme."""
        own = dict(zip(self.urls, range(len(self.addresses)), strict=True))
        for address in other.addresses if own else ():
            own.pop(address.text, None)
        addresses = [self.addresses[row] for row in own.values()] + [
            address if address.text.startswith(("http", "/")) else read_address(address.text, home)
            for address in other.addresses
        ]
        weights = other.weights and [0.0] * len(own) + other.weights
        return UrlList(addresses, weights)

    def __str__(self) -> str:
        parts = [
            ("Partial: " if self.partial else "") + count(len(self.addresses), "URL"),
            f" from the column {quote(self.column)}" if self.column else "",
            f", weighted by {quote(self.weight_column)}" if self.weight_column else "",
            f". {count(self.repeats, 'repeat')} dropped" if self.repeats else "",
            f". {count(self.skipped, 'row')} skipped" if self.skipped else "",
        ]
        return "".join(parts) + "."


class Entry(NamedTuple):
    """A row's URL and weight as written, or why the row is of no use."""

    row: int
    url: str
    weight: str = ""
    fault: str = ""


def read_urls(content: bytes | str, column: str | None = None) -> UrlList:
    """Read any common list of URLs. `column` overrides the one that is found by its content."""
    if isinstance(content, bytes):
        content = gunzipped(content)
        if archives.is_archive(content):
            return _from_tables(archives.archive_tables(content), column)
        content = decoded(content)
    check_size(len(content))
    text = content.removeprefix("\ufeff")
    if not text.strip():
        raise RobotsError("This file is empty.")
    if not is_markup(text):
        return _from_tables([delimited.text_table(text)], column)
    sitemap = read_sitemap(text)
    if sitemap.is_index:
        raise RobotsError(
            "This is a sitemap index: it lists sitemaps, not pages. Use one of those, or name it "
            "in a Sitemap line and load the URLs from the site."
        )
    return replace(_not_empty(gather(numbered(sitemap.urls))), is_sitemap=True)


def read_typed(text: str, home: str | None = None) -> UrlList:
    """What is typed into a box: a URL on each line, or columns pasted from a spreadsheet."""
    if "\t" in text.strip():
        with suppress(RobotsError):
            return read_urls(text)
    return gather(numbered(text.split("\n")), home)


def numbered(urls: Iterable[str]) -> Iterator[Entry]:
    """Entries for plain lines, less the blank ones."""
    return (Entry(number, url.strip()) for number, url in enumerate(urls, 1) if url.strip())


def gather(entries: Iterable[Entry], home: str | None = None, weighted: bool = False) -> UrlList:
    """Keep the order, drop the repeats, add up their weights, and note each row that is skipped."""
    positions: dict[str, int] = {}
    addresses, owners, cells, skips, skipped = [], [], [], [], 0
    for row, url, weight, fault in tracked(entries, "Reading rows"):
        if not fault and url not in positions:
            try:
                addresses.append(read_address(url, home))
                positions[url] = len(positions)
            except RobotsError as error:
                fault = str(error)
            if len(addresses) > MAX_URLS:
                raise RobotsError(
                    f"This list has more than {MAX_URLS:,} URLs, the limit. Split it."
                )
        if fault:
            skipped += 1
            skips += [Skip(row, fault)] * (skipped <= _SKIPS_KEPT)
        else:
            owners.append(positions[url])
            cells.append(weight)
    found = UrlList(
        addresses, repeats=len(owners) - len(addresses), skipped=skipped, skips=(*skips,)
    )
    return _weighed(found, owners, cells) if weighted else found


def _weighed(found: UrlList, owners: list[int], cells: list[str]) -> UrlList:
    weights: list[float] = [0] * len(found.addresses)
    values = read_numbers(cells)
    for owner, cell in zip(owners, cells, strict=True):
        weights[owner] += values[cell] or 0
    unread = sorted(cell for cell, value in values.items() if value is None)
    notes = [f"Not a number, so counted as 0: {series(map(quote, unread))}."] * bool(unread)
    return replace(found, weights=weights, notes=tuple(notes))


class _Column(NamedTuple):
    table: tables.Table
    position: int
    urls: int


def _from_tables(found: list[tables.Table], wanted: str | None) -> UrlList:
    columns = _url_columns(found)
    if not columns:
        headers = [quote(name) for table in found for name in table.header if name]
        raise RobotsError(
            "No URLs found: nothing here starts with “https://”, “http://” or “/”."
            + (f" The file starts with {series(headers)}." if headers else "")
        )
    if wanted is not None and wanted not in columns:
        raise RobotsError(
            f"{quote(wanted)} is no column of URLs. Try {series(map(quote, columns))}."
        )
    most = max(column.urls for column in columns.values())

    def doubts(name: str) -> tuple[bool, bool, bool]:
        urls = columns[name].urls
        return urls * 10 < most, bool(_SECONDARY.search(name)), urls * 2 <= most

    name = wanted or min(columns, key=doubts)
    table, position, _ = columns[name]
    weights_at = weight_column(table, position)
    urls = _not_empty(gather(_entries(table, position, weights_at), None, weights_at is not None))
    return replace(
        urls,
        column=name if table.header or len(table.sample[0].cells) > 1 else None,
        columns=tuple(columns),
        weight_column=None if weights_at is None else table.header[weights_at],
    )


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
                urls[position] += is_url(cell) * (1 + 2 * ("://" in cell))
        for position in sorted(+urls):
            name = "".join(table.header[position : position + 1]) or f"column {position + 1}"
            name = f"{table.name}: {name}" if len(found) > 1 else name
            name += f" (column {position + 1})" * (name in columns)
            columns[name] = _Column(table, position, urls[position])
    return columns


def _entries(table: tables.Table, position: int, weights_at: int | None) -> Iterator[Entry]:
    width = len(table.header)
    for title in table.titles:
        yield Entry(title.number, "", fault=f"{quote(title.cell(0))} was taken for a title.")
    for row in table.rows:
        url, fault = row.cell(position), ""
        if not tables.could_be_url(url):
            fault = f"{quote(url)} is not a URL." if url else "The row has no URL."
        elif width > 1 and any(map(str.strip, row.cells[width:])):
            fault = "The row has more cells than the header. Is there a separator in its URL?"
        yield Entry(row.number, url, "" if weights_at is None else row.cell(weights_at), fault)


def _not_empty(urls: UrlList) -> UrlList:
    if not urls.addresses:
        cause = (
            f"Row {urls.skips[0].row}: {urls.skips[0].reason}" if urls.skips else "It lists none."
        )
        raise RobotsError(f"No URLs found. {cause}")
    return urls
