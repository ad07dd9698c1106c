"""A list of addresses with their clicks: from what a program gives, and joined with another."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any, SupportsFloat, overload

from robotslib.common.progress import tracked
from robotslib.common.wording import count, quote, shorten, visible
from robotslib.errors import RobotsError
from robotslib.urls import Address, read_address, without_own_login

_LIST_ENDINGS = (".csv", ".tsv", ".txt", ".xls", ".xlsx", ".ods", ".numbers", ".xml", ".gz", ".zip")
Weights = Iterable[SupportsFloat | None] | None


@dataclass(frozen=True, eq=False)
class Urls(Sequence[Address]):
    """A list of addresses and, if known, the clicks of each. A row is a position in it."""

    addresses: list[Address] = field(default_factory=list, repr=False)
    weights: list[float] | None = field(default=None, repr=False)

    @staticmethod
    def of(urls: Iterable[object], weights: Weights = None, home: str | None = None) -> "Urls":
        """From lists or a data frame's columns. One URL alone is a list of one, not of letters."""
        if isinstance(urls, Urls) and weights is None:
            return urls
        if not isinstance(urls, Urls) and hasattr(urls, "columns"):
            raise RobotsError("This is a whole table. Give its column of URLs, as in table[“url”].")
        if hasattr(urls, "__fspath__") or (isinstance(urls, str) and is_name_of_a_list(urls)):
            raise RobotsError(
                f"{quote(str(urls))} looks like a file. Read it with “read_urls(pathlib.Path(…))”."
            )
        rows = [urls] if isinstance(urls, str | Address) else urls
        addresses = [_read_row(row, home) for row in rows]
        return Urls(addresses, None if weights is None else _read_weights(weights, len(addresses)))

    @property
    def urls(self) -> list[str]:
        return [address.text for address in self.addresses]

    @cached_property
    def rows(self) -> dict[str, int]:
        """The row of each URL, as it is written and as its `page`."""
        rows = {address.text: row for row, address in enumerate(self.addresses)}
        for row, address in enumerate(self.addresses):
            rows.setdefault(address.page, row)
        return rows

    def row_of(self, address: Address, site: Collection[str]) -> int | None:
        """The row that has the same page. A path is the same page as its URL on the `site`."""
        rows = map(self.rows.get, (address.text, *_spellings(address, site)))
        return next((row for row in rows if row is not None), None)

    def joined_with(self, other: "Urls", site: Collection[str], in_front: bool = False) -> "Urls":
        """These URLs, with the other list's further pages after them or `in_front`.

        This is the one place where lists are merged. Within the other list, the clicks of a page's
        spellings add up. Between the lists the larger figure counts, since both may cover the
        same days. Only the other list is gone through, so a short one joins a long one quickly.
        """
        if not other:
            return self
        has_paths_too = None in other.by_origin and bool(other.origins)
        if not (self or has_paths_too) and len({each.page for each in other}) == len(other):
            return other
        added: dict[str, int] = {}
        addresses, clicks = dict[int, Address](), defaultdict[int, float](float)
        for position, address in enumerate(tracked(other.addresses, "Joining the lists")):
            spellings, end = _spellings(address, site), len(self) + len(added)
            known = (self.rows.get(each, added.get(each)) for each in spellings)
            row = next((row for row in known if row is not None), end)
            if row == end:
                added[spellings[0]] = row
            if row == end or (address.origin and not (addresses.get(row) or self[row]).origin):
                addresses[row] = address  # A full URL takes the place of its path.
            if other.weights:
                clicks[row] += other.weights[position]
        return self._with_rows(addresses, clicks, len(added), in_front)

    def _with_rows(
        self, addresses: dict[int, Address], clicks: dict[int, float], new: int, in_front: bool
    ) -> "Urls":
        """A copy with some rows changed, and with `new` further ones, numbered from the end."""
        further, size = range(len(self), len(self) + new), len(self) + new

        def padded(old: list[Any], extra: list[Any]) -> list[Any]:
            return extra + old if in_front else old + extra

        joined = padded(self.addresses, [addresses[row] for row in further])
        shift = new if in_front else 0
        for row, address in addresses.items():
            joined[(row + shift) % size] = address
        if not (self.weights or clicks):
            return Urls(joined)
        weights = padded(self.weights or [0] * len(self), [0] * new)
        for row, figure in clicks.items():
            at = (row + shift) % size
            weights[at] = max(weights[at], figure)
        return Urls(joined, weights)

    @cached_property
    def by_origin(self) -> Counter[str | None]:
        """How many rows each `Address.origin` has."""
        return Counter(map(attrgetter("origin"), self.addresses))

    @cached_property
    def clicks_by_origin(self) -> Mapping[str | None, float]:
        if len(self.by_origin) == 1:
            return dict.fromkeys(self.by_origin, self.clicks())
        clicks: dict[str | None, float] = defaultdict(float)
        for address, weight in zip(self.addresses, self.weights or (), strict=False):
            clicks[address.origin] += weight
        return dict(clicks)

    @cached_property
    def origins(self) -> list[str]:
        return origins_of(self)

    def clicks(self, rows: Iterable[int] | None = None) -> float:
        """The clicks of some rows, or of all."""
        weights = self.weights
        if not weights:
            return 0
        return sum(weights if rows is None else map(weights.__getitem__, rows))

    def __len__(self) -> int:
        return len(self.addresses)

    def __iter__(self) -> Iterator[Address]:
        return iter(self.addresses)

    @overload
    def __getitem__(self, row: int) -> Address: ...
    @overload
    def __getitem__(self, row: slice) -> list[Address]: ...
    def __getitem__(self, row: int | slice) -> Address | list[Address]:
        return self.addresses[row]


def origins_of(*lists: Urls) -> list[str]:
    """The origins in the lists: first by their clicks, and then by their number of URLs."""

    def size(origin: str) -> tuple[float, int]:
        clicks = sum(urls.clicks_by_origin.get(origin, 0) for urls in lists)
        return clicks, sum(urls.by_origin[origin] for urls in lists)

    origins = dict.fromkeys(origin for urls in lists for origin in urls.by_origin if origin)
    return sorted(origins, key=size, reverse=True)


def _spellings(address: Address, site: Collection[str]) -> list[str]:
    if address.origin is None:
        return [address.page, *(origin + address.path for origin in site)]
    return [address.page, address.path] if address.origin in site else [address.page]


def is_name_of_a_list(text: str) -> bool:
    """Whether a text is the name of an export or a sitemap on disk, rather than a URL."""
    is_url = text.startswith("/") or "://" in text or "\n" in text
    return not is_url and text.lower().endswith(_LIST_ENDINGS)


def _read_row(row: object, home: str | None) -> Address:
    if isinstance(row, str):
        try:
            return read_address(row, home)
        except RobotsError as error:
            text, problem = without_own_login(row), str(error)
    elif isinstance(row, Address):
        return row
    elif is_missing(row):
        text, problem = "", "This row is empty."
    else:
        text, problem = str(row), "This row is not text, so it is no URL."
    return Address(shorten(visible(text), 500), "", "", problem)


def is_missing(value: object) -> bool:
    """Whether this is how Python, NumPy or pandas marks a gap in a column."""
    return str(value) in ("None", "nan", "<NA>", "NaT")


def _read_weights(weights: Iterable[Any], urls: int) -> list[float]:
    if isinstance(weights, str | dict) or not isinstance(weights, Iterable):
        raise RobotsError("Give the weights as a list or a column, with a number for each URL.")
    read = [_read_weight(weight) for weight in weights]
    if len(read) != urls:
        raise RobotsError(
            f"There are {count(urls, 'URL')} and {count(len(read), 'weight')}. "
            "Give one weight for each URL, in the same order."
        )
    return read


def _read_weight(weight: Any) -> float:
    if is_missing(weight):
        return 0.0
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(weight, str) and 0 <= float(weight) < math.inf:
            return float(weight)
    raise RobotsError(f"A weight must be a number, 0 or more, and {weight!r:.60} is not.")
