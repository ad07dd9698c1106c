"""A list of URLs, wherever they came from: in order, each once, with their clicks."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import NamedTuple, Self

from robotslib.address_list import Urls
from robotslib.bots import Bot
from robotslib.common.display import Displayable
from robotslib.common.progress import tracked
from robotslib.common.wording import count, quote, series
from robotslib.errors import RobotsError
from robotslib.sources.lists.encodings import Encoding
from robotslib.sources.lists.weights import read_numbers
from robotslib.sources.transport import IN_BROWSER
from robotslib.urls import Address, read_address, without_logins

MAX_URLS = 200_000 if IN_BROWSER else 1_000_000
_SKIPS_KEPT = 50
_NEEDS_NO_HOME = re.compile(r"(?i)https?://|/")


class Skip(NamedTuple):
    row: int
    reason: str


@dataclass(frozen=True, eq=False)
class UrlList(Urls, Displayable):
    """URLs in their order, each once, with any clicks, and an account of how they were read."""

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
    encodings: tuple[Encoding, ...] = field(default=(), repr=False)
    """Where URLs depend on a guessed or chosen encoding: that one, and then others to choose."""
    fetched_by: Mapping[str, tuple[Bot, ...]] = field(default_factory=dict, repr=False)
    """For a page's resources, the bots that fetch each URL."""

    @property
    def encoding(self) -> Encoding | None:
        """The encoding that was taken, with a URL that depends on it. None when none does."""
        return self.encodings[0] if self.encodings else None

    @property
    def bots(self) -> tuple[Bot, ...]:
        """For a page's resources, the bots to judge them for."""
        return tuple(dict.fromkeys(bot for bots in self.fetched_by.values() for bot in bots))

    def on_site(self, home: str | None) -> Self:
        """With the URLs that have no scheme read again, now that the file's origin is known."""
        addresses = self.addresses.copy()
        for row, address in enumerate(addresses):
            if not _NEEDS_NO_HOME.match(address.text):
                with suppress(RobotsError):  # An earlier home's bare host stays that site.
                    addresses[row] = read_address(address.text, home)
        return self if addresses == self.addresses else replace(self, addresses=addresses)

    def adding(self, other: "UrlList", site: Collection[str], in_front: bool = False) -> "UrlList":
        """`joined_with` the other, and with what a report has to say of both."""
        both = self.joined_with(other, site, in_front)
        if both is self or both is other:
            return self if both is self else other
        return UrlList(
            both.addresses,
            both.weights,
            weight_column=self.weight_column or other.weight_column,
            notes=self.gaps + other.gaps,
            partial=self.partial or other.partial,
            fetched_by={**self.fetched_by, **other.fetched_by},
        )

    @property
    def gaps(self) -> tuple[str, ...]:
        """Why the list is partial."""
        return self.notes if self.partial else ()

    def _as_text(self) -> str:
        parts = [
            ("Partial: " if self.partial else "") + count(len(self.addresses), "URL"),
            f" from the column {quote(self.column)}" if self.column else "",
            f", with clicks from {quote(self.weight_column)}" if self.weight_column else "",
            f", read as {self.encoding.label}" if self.encoding else "",
            f". {count(self.repeats, 'repeat')} dropped" if self.repeats else "",
            f". {count(self.skipped, 'row')} skipped" if self.skipped else "",
        ]
        return "".join(parts) + "."


def merged(lists: Iterable[UrlList], site: Collection[str]) -> UrlList:
    """Several lists as one, in which each page stands once."""
    return reduce(lambda joined, each: joined.adding(each, site), lists, UrlList())


class Entry(NamedTuple):
    """A row's URL and weight as written, or why the row is of no use."""

    row: int
    url: str
    weight: str = ""
    fault: str = ""


def numbered(urls: Iterable[str]) -> Iterator[Entry]:
    """Entries for plain lines, less the blank ones."""
    return (Entry(number, url.strip()) for number, url in enumerate(urls, 1) if url.strip())


def gather(entries: Iterable[Entry], home: str | None = None, weighted: bool = False) -> UrlList:
    """Keep the order, drop the repeats, add up their weights, and note each row that is skipped."""
    positions: dict[str, int] = {}
    addresses: list[Address] = []
    owners, cells, skips, skipped = [], [], [], 0
    for row, url, weight, fault in tracked(entries, "Reading rows"):
        if not fault and url not in positions:
            try:
                address = read_address(url, home)
            except RobotsError as error:
                fault = str(error)
            else:
                url = address.text
                if positions.setdefault(url, len(addresses)) == len(addresses):
                    addresses.append(address)
            if len(addresses) > MAX_URLS:
                raise RobotsError(
                    f"This list has more than {MAX_URLS:,} URLs, the limit. Split it."
                )
        if fault:
            skipped += 1
            if skipped <= _SKIPS_KEPT:
                skips.append(Skip(row, fault))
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
    unread = sorted(without_logins(cell) for cell, value in values.items() if value is None)
    note = f"Not a number, so counted as 0: {series(map(quote, unread))}."
    return replace(found, weights=weights, notes=(note,) if unread else ())


def not_empty(urls: UrlList) -> UrlList:
    """The list, or an error that says why it has no URLs."""
    if not urls.addresses:
        cause = (
            f"Row {urls.skips[0].row}: {urls.skips[0].reason}" if urls.skips else "It lists none."
        )
        raise RobotsError(f"No URLs found. {cause}")
    return urls
