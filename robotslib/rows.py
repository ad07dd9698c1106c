"""The rows of a matrix: a list or a dataframe's column of URLs, in which some may be no URL."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, ClassVar

from robotslib.common.wording import shorten, visible
from robotslib.errors import RobotsError
from robotslib.logins import without_logins
from robotslib.urls import Address, read_address, read_addresses

# How Python, NumPy and pandas print a missing value.
_NULLS = ("None", "nan", "<NA>", "NaT")


class NoAddress(Address):
    """A row that is no URL or path. It keeps its place, and gets a reason in place of a verdict."""

    ORIGIN: ClassVar[str] = ""
    reason: str


def read_rows(urls: Iterable[object], home: str | None = None) -> list[Address]:
    """An address for each row, in order. One URL alone is a list of one, not of letters."""
    if hasattr(urls, "columns"):
        raise RobotsError("This is a whole table. Give its column of URLs, as in table[“url”].")
    rows: list[Any] = [urls] if isinstance(urls, str | Address) else list(urls)
    if set(map(type, rows)) <= {str, Address}:
        with suppress(RobotsError):
            return read_addresses(rows, home)
    return [_read_row(row, home) for row in rows]


def _read_row(row: object, home: str | None) -> Address:
    if isinstance(row, Address):
        return row
    if isinstance(row, str):
        try:
            return read_address(row, home)
        except RobotsError as error:
            return _no_address(row, str(error))
    if str(row) in _NULLS:
        return _no_address("", "This row is empty.")
    return _no_address(str(row), "This row is not text, so it is no URL.")


def _no_address(text: str, reason: str) -> NoAddress:
    address = NoAddress(shorten(visible(without_logins(text)), 500), NoAddress.ORIGIN, "")
    address.reason = reason
    return address
