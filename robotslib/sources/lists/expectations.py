"""Expectations as a table in a file.

A table has a column `pattern`, a column of URLs, or both; and either a column for each bot, or a
`bot` and an `expected` column. A cell says `allowed`, `blocked` or `either`; an empty one expects
nothing. A row with an origin in the column `other site` is about that site's robots.txt.

Such a file gates a deploy, so no cell is passed over: what can't be read is an error. Only a title
above the header and a column of notes are not checked.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from robotslib.analysis.expectations.rows import REAL_STAR, WORDS, Expectation, read_verdict
from robotslib.bots import CATALOGUE, Bot, bot_named, find_bot, meant_by
from robotslib.common.grouping import grouped
from robotslib.common.tables import as_csv
from robotslib.common.wording import quote
from robotslib.errors import RobotsError
from robotslib.explain.steps import VERDICT_VALUES
from robotslib.matrix import COLUMNS, Matrix
from robotslib.sources.lists import archives, delimited, tables
from robotslib.sources.lists.compression import gunzipped
from robotslib.urls import may_hold_login, without_logins, without_own_login

OTHER_SITE, PATTERN, NOTE = "other site", "pattern", "note"
_CELLS = VERDICT_VALUES | {None: ""}
_FOR_NOTES = re.compile(r"#.*|notes?|comments?|remarks?|why|reason|description")
_NAMES_NO_BOT = re.compile(
    r"(?is).*(status|state|result|allow|block|expect|verdict|access|able|index|robots).*|crawl|ok"
)
_NO_HEADER = (
    "An expectations file needs a header such as “pattern,Googlebot”, and rows such as "
    "“/cart/*,blocked”."
)


class TableRow(NamedTuple):
    """One row of a table, with an expectation for each cell that is not empty."""

    expectations: list[Expectation]
    other_site: str
    encoding: str | None
    """The encoding that the file was read in, where that was guessed or asked for."""
    sheet: str = ""
    """Its table's name, where the file has several. Each is read from its own top."""


def write_patterns(expectations: Iterable[Expectation]) -> str:
    """Typed expectations as a table."""
    rows = list(grouped(expectations, lambda each: each.row).values())
    bots = list(dict.fromkeys(each.bot for row in rows for each in row))
    has_notes = any(row[0].note for row in rows)

    def cells(row: list[Expectation]) -> list[str]:
        verdicts = {each.bot: each.verdict for each in row}
        own = [row[0].pattern, *(verdicts.get(bot, "") for bot in bots)]
        return [*own, row[0].note] if has_notes else own

    header = [PATTERN, *(bot.name for bot in bots)]
    return _csv([*header, NOTE] if has_notes else header, map(cells, rows))


def write_expectations(matrix: Matrix) -> str:
    """The verdicts as they are now. The main file's URLs are paths, so that they fit staging too.

    A URL that no file covers has a row with no verdicts.
    """
    rows = {
        (
            address.path.replace("*", REAL_STAR),
            "" if file is matrix.robots else str(address.origin),
        ): row
        for row, (address, file) in enumerate(zip(matrix.addresses, matrix.judges, strict=True))
        if not address.problem
    }
    places = 2 if any(site for _, site in rows) else 1
    columns = [matrix.column(bot).allowed for bot in matrix.bots]
    cells = (
        [*place[:places], *(_CELLS[column[row]] for column in columns)]
        for place, row in rows.items()
    )
    return _csv([*("url", OTHER_SITE)[:places], *(bot.name for bot in matrix.bots)], cells)


def _csv(header: list[str], rows: Iterable[Iterable[str]]) -> str:
    cleaned = ([without_logins(c) if may_hold_login(c) else c for c in row] for row in rows)
    return as_csv(header, cleaned)


def read_expectations(content: bytes, encoding: str | None = None) -> Iterator[TableRow]:
    content = gunzipped(content)
    if archives.is_archive(content):
        found = archives.archive_tables(content, encoding)
    else:
        found = [delimited.saved_table(content, encoding, has_columns=True)]
    if not found:
        raise RobotsError(_NO_HEADER)
    for table in found:
        sheet = table.name if found[1:] else ""
        try:
            yield from _Sheet(table, sheet).read()
        except RobotsError as error:
            raise RobotsError(f"{quote(sheet)}: {error}" if sheet else str(error)) from None


class _Sheet:
    """One table, and what each of its columns is for."""

    def __init__(self, table: tables.Table, name: str) -> None:
        self._name, self._encoding = name, table.encoding
        first = [*table.titles, *([table.header_row] if table.header_row else []), *table.sample]
        top = _header_position(first)
        self._header = [cell.strip() for cell in first[top].cells]
        self._sample = first[top + 1 :]
        above_sample = first[top + 1 : len(first) - len(table.sample)]
        self._rows = (
            row for row in chain(above_sample, table.rows) if row.number > first[top].number
        )
        self._names = [heading.lower() for heading in self._header]
        self._url_at = self._url_column()
        self._verdicts_at = self._verdict_columns()
        self._is_as_downloaded = self._has_the_form_of_our_download()

    def _url_column(self) -> int | None:
        names = self._names
        if "url" in names or PATTERN in names:
            return names.index("url") if "url" in names else None
        urls = [
            sum(tables.looks_like_url(row.cell(at)) for row in self._sample)
            if name != OTHER_SITE
            else -1
            for at, name in enumerate(names)
        ]
        position = urls.index(max(urls))
        if bot_named(names[position]) in CATALOGUE:
            raise RobotsError("The header needs a column “url” or “pattern”.")
        return position

    def _verdict_columns(self) -> list[int]:
        """Every column that has no other use. With `bot`, that must be one."""
        names = self._names
        left = [
            at
            for at, name in enumerate(names)
            if at != self._url_at and name not in (PATTERN, OTHER_SITE, "bot")
            if not _FOR_NOTES.fullmatch(name)
        ]
        if "bot" in names:
            # Matrix as CSV has further columns, which only explain its verdicts.
            left = [at for at in left if names[at] == "verdict" or names[at] not in COLUMNS]
        has_expected = any(names[at] in ("expected", "verdict") for at in left)
        if not left or has_expected != ("bot" in names):
            raise RobotsError("The header needs bots' names, or the columns “bot” and “expected”.")
        return left

    def _has_the_form_of_our_download(self) -> bool:
        return self._header[0] == "url" and all(
            row.cell(0).startswith("/") and row.cell(at) in _CELLS.values()
            for row in self._sample
            for at in self._verdicts_at
        )

    def read(self) -> Iterator[TableRow]:
        for row in self._rows:
            try:
                yield self._read(row)
            except RobotsError as error:
                raise RobotsError(f"Line {row.number}: {error}") from None

    def _read(self, row: tables.Row) -> TableRow:
        cells = {name: row.cell(at) for at, name in enumerate(self._names)}
        url = "" if self._url_at is None else row.cell(self._url_at)
        pattern = cells.get(PATTERN, "").removeprefix("'")
        verdicts = [at for at in self._verdicts_at if row.cell(at)]
        if any(map(str.strip, row.cells[len(self._names) :])):
            raise RobotsError("It has more cells than the header.")
        if any(len(cell.splitlines()) > 1 for cell in (url, pattern, *map(row.cell, verdicts))):
            raise RobotsError("It has a line break inside a cell. Give each URL a row of its own.")
        if url and pattern:
            raise RobotsError("It has both a URL and a pattern. Give each a row of its own.")
        expectations = []
        for at in verdicts:
            allowed, bot = self._verdict(row, at), self._bot(cells, at)
            expectations.append(
                Expectation(
                    row.number,
                    without_own_login(url or pattern),
                    bot,
                    allowed,
                    is_one_url=not pattern,
                    note=cells.get(NOTE, ""),
                    is_recorded=bot.is_unknown and self._is_recorded(bot),
                )
            )
        return TableRow(expectations, cells.get(OTHER_SITE, ""), self._encoding, self._name)

    def _verdict(self, row: tables.Row, at: int) -> bool | None:
        try:
            return read_verdict(row.cell(at))
        except RobotsError as error:
            heading = self._header[at]
            if bot_named(heading) in CATALOGUE or heading.lower() in ("expected", "verdict"):
                raise
            column = f"the column {quote(heading)}" if heading else f"column {at + 1}"
            raise RobotsError(
                f"In {column}, {error} If that is for notes, head it “note”."
            ) from None

    def _bot(self, cells: dict[str, str], at: int) -> Bot:
        if "bot" in cells and self._names[at] not in ("expected", "verdict"):
            raise RobotsError(
                f"Beside “bot”, only “expected” can hold verdicts, not {quote(self._header[at])}."
            )
        if not cells.get("bot", self._header[at]):
            raise RobotsError(f"Column {at + 1} has a verdict, and no bot is named for it.")
        return find_bot(cells.get("bot", self._header[at]))

    def _is_recorded(self, bot: Bot) -> bool:
        """Whether a name that we don't know is a bot which the user added in the app.

        A heading such as “Status” is none. Nor is “Google”, unless Googlebot is checked as well.
        """
        if tuple(self._names[:4]) == COLUMNS[:4]:
            return True
        meant = {name.lower() for name in meant_by(bot.name)}
        is_a_slip = bool(meant) and meant.isdisjoint(self._names)
        is_a_heading = _NAMES_NO_BOT.fullmatch(bot.name) and not bot.name.lower().endswith("bot")
        return self._is_as_downloaded and not is_a_slip and not is_a_heading


def _header_position(rows: list[tables.Row]) -> int:
    """Of the rows above the first verdict, the one that is most like a header."""

    def has_verdict(row: tables.Row) -> bool:
        words = [cell.strip().lower() for cell in row.cells]
        return not {"url", PATTERN} & set(words) and any(word in WORDS for word in words)

    def likeness(position: int) -> tuple[bool, bool, int]:
        words = [cell.strip().lower() for cell in rows[position].cells if cell.strip()]
        has_urls = any(map(tables.looks_like_url, words))
        return bool({"url", PATTERN} & set(words)), not has_urls, len(words)

    first_verdict = next((at for at, row in enumerate(rows) if has_verdict(row)), len(rows))
    top = max(range(first_verdict), key=likeness, default=None)
    if top is None or len(rows[top].cells) < 2 or not rows[top + 1 :] or not likeness(top)[1]:
        raise RobotsError(_NO_HEADER)
    return top
