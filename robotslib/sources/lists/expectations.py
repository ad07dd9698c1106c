"""Expectations as people write them: a table in a file, or a line each in the app's box.

A table has a column `pattern`, a column of URLs, or both; and either a column for each bot, or a
`bot` and an `expected` column. A cell says `allowed` or `blocked`; an empty one expects nothing.
A row with an origin in the column `other site` is about that site's robots.txt.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from robotslib.analysis.bot_sets import GOOGLEBOT
from robotslib.analysis.expectations import REAL_STAR, WORDS, Expectation, Outcome, read_verdict
from robotslib.bots import CATALOGUE, bot_named, find_bot
from robotslib.common.grouping import grouped
from robotslib.errors import RobotsError
from robotslib.matrix import Matrix, as_text_field
from robotslib.sources.lists import archives, delimited, tables
from robotslib.sources.lists.compression import gunzipped
from robotslib.urls import without_own_login

OTHER_SITE, PATTERN = "other site", "pattern"
MAX_TYPED = 500
_AFTER_PATTERN = re.compile(r"\s+|,(?=allowed\b|blocked\b)")
_CELLS = {True: "allowed", False: "blocked", None: ""}


class Row(NamedTuple):
    """One row of a table, with an expectation for each cell that is not empty."""

    expectations: list[Expectation]
    other_site: str
    encoding: str | None
    """The encoding that the file was read in, where that was guessed or asked for."""


def read_typed_expectations(text: str) -> tuple[list[Expectation], list[Outcome]]:
    """Lines such as `/cart/* blocked` or `/* blocked GPTBot, CCBot`; and those with a problem."""
    found, unread = list[Expectation](), []
    for number, line in enumerate(text.split("\n"), 1):
        pattern, *rest = _AFTER_PATTERN.split(line.strip(), maxsplit=1)
        words = "".join(rest).partition("#")[0].replace(",", " ").split()
        if not pattern or pattern.startswith("#"):
            continue
        verdicts = [word for word in words if word.lower() in WORDS]
        names = [word for word in words if word not in (*verdicts, "for", "and")]
        try:
            if len(verdicts) != 1:
                raise RobotsError(
                    "Write a pattern and then “allowed” or “blocked”, as in “/cart/* blocked”."
                )
            bots = [find_bot(name) for name in names] or [GOOGLEBOT]
            if len(found) + len(bots) > MAX_TYPED:
                raise RobotsError(f"The limit is {MAX_TYPED} expectations.")
            allowed = read_verdict(verdicts[0])
            found += [Expectation(number, without_own_login(pattern), bot, allowed) for bot in bots]
        except RobotsError as error:
            row = Expectation(number, without_own_login(pattern), GOOGLEBOT, True)
            unread.append(Outcome(row, problem=str(error)))
    return found, unread


def write_patterns(expectations: Iterable[Expectation]) -> str:
    """Typed expectations as a table."""
    rows = grouped(expectations, lambda each: each.row).values()
    bots = list(dict.fromkeys(each.bot for row in rows for each in row))
    cells = (
        [row[0].pattern, *(row[0].verdict * any(each.bot == bot for each in row) for bot in bots)]
        for row in rows
    )
    return _csv([PATTERN, *(bot.name for bot in bots)], cells)


def write_expectations(matrix: Matrix) -> str:
    """The verdicts as they are now. The main file's URLs are paths, so that they fit staging too.

    A URL that no file covers has a row with no verdicts.
    """
    rows = {
        (address.path.replace("*", REAL_STAR), "" if file is matrix.robots else address.origin): row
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


def _csv(header: list[str], rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(map(as_text_field, row) for part in ([header], rows) for row in part)
    return out.getvalue()


def read_expectations(content: bytes, encoding: str | None = None) -> Iterator[Row]:
    table = _table(gunzipped(content), encoding)
    names = [name.lower() for name in table.header]
    others = [at for at, name in enumerate(names) if name not in (OTHER_SITE, PATTERN)] or [0]
    url_at: int | None = max(
        others, key=lambda at: sum(tables.looks_like_url(r.cell(at)) for r in table.sample)
    )
    if PATTERN in names:
        url_at = names.index("url") if "url" in names else None
    elif url_at is not None and bot_named(table.header[url_at]) in CATALOGUE:
        raise RobotsError("The header needs a column “url” or “pattern”.")
    if "bot" not in names:
        verdicts = [at for at in others if at != url_at and _holds_verdicts(table, at)]
    else:
        verdicts = [names.index(n) for n in ("expected", "verdict") if n in names][:1]
    if not verdicts or ("bot" not in names and {"expected", "verdict"} & set(names)):
        raise RobotsError("The header needs bots' names, or the columns “bot” and “expected”.")

    def read(row: tables.Row) -> Row:
        cells = dict(zip(names, map(row.cell, range(len(names))), strict=True))
        url, pattern = "" if url_at is None else row.cell(url_at), cells.get(PATTERN, "")
        if any(map(str.strip, row.cells[len(names) :])):
            raise RobotsError("It has more cells than the header.")
        if any(len(cell.splitlines()) > 1 for cell in (url, pattern, *map(row.cell, verdicts))):
            raise RobotsError("It has a line break inside a cell. Give each URL a row of its own.")
        if url and pattern:
            raise RobotsError("It has both a URL and a pattern. Give each a row of its own.")
        expectations = [
            Expectation(
                row.number,
                url or pattern,
                find_bot(cells.get("bot", table.header[at])),
                read_verdict(row.cell(at)),
                is_one_url=not pattern,
            )
            for at in filter(row.cell, verdicts)
        ]
        return Row(expectations, cells.get(OTHER_SITE, ""), table.encoding)

    for row in table.rows:
        try:
            yield read(row)
        except RobotsError as error:
            raise RobotsError(f"Line {row.number}: {error}") from None


def _table(content: bytes, encoding: str | None) -> tables.Table:
    if archives.is_archive(content):
        found = archives.archive_tables(content, encoding)
    else:
        found = [delimited.saved_table(content, encoding, has_columns=True)]
    for table in found:
        if len(table.header) > 1 and table.sample:
            return table
    raise RobotsError(
        "An expectations file needs a header such as “pattern,Googlebot”, and rows such as "
        "“/cart/*,blocked”."
    )


def _holds_verdicts(table: tables.Table, at: int) -> bool:
    """A known bot's column does, whatever is in it. Any other may be for notes."""
    is_known = bot_named(table.header[at]) in CATALOGUE
    return is_known or any(row.cell(at).lower() in WORDS for row in table.sample)
