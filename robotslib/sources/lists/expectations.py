"""Expectation files: the verdicts that a deploy must keep.

A table with a URL in each row, and either a column for each bot, or a `bot` and an `expected`
column. A cell says `allowed` or `blocked`; an empty one expects nothing. A row with an origin in
the column `other site` is about that site's robots.txt, and not about the file that is checked.
"""

import csv
import io
from collections.abc import Iterator
from typing import NamedTuple

from robotslib.bots import CATALOGUE, Bot, bot_named, find_bot
from robotslib.common.wording import count, quote, series
from robotslib.errors import RobotsError
from robotslib.matrix import as_text_field
from robotslib.robots import Matrix
from robotslib.rows import NoAddress
from robotslib.sources.lists import archives, delimited, tables
from robotslib.sources.lists.compression import gunzipped

OTHER_SITE = "other site"
_WORDS = {
    **dict.fromkeys(("allowed", "allow", "yes", "true"), True),
    **dict.fromkeys(("blocked", "block", "disallowed", "disallow", "no", "false"), False),
}
_CELLS = {True: "allowed", False: "blocked", None: ""}


class Expectation(NamedTuple):
    row: int
    url: str
    bot: Bot
    allowed: bool
    other_site: str = ""
    encoding: str | None = None
    """The encoding that the file was read in, where that was guessed or asked for."""


def write_expectations(matrix: Matrix) -> str:
    """The verdicts as they are now. The main file's URLs are paths, so that they fit staging too.

    A URL that no file covers has a row with no verdicts: `without_verdicts` says so.
    """
    rows = {
        (address.path, "" if owner == 0 else address.origin): row
        for row, (address, owner) in enumerate(zip(matrix.addresses, matrix.owners, strict=True))
        if not isinstance(address, NoAddress)
    }
    has_others = any(site for _, site in rows)
    columns = [matrix.column(bot).allowed for bot in matrix.bots]
    out = io.StringIO()
    writer = csv.writer(out)
    names = [as_text_field(bot.name) for bot in matrix.bots]
    writer.writerow(["url", OTHER_SITE, *names] if has_others else ["url", *names])
    for (path, site), row in rows.items():
        verdicts = [_CELLS[column[row]] for column in columns]
        writer.writerow([path, site, *verdicts] if has_others else [path, *verdicts])
    return out.getvalue()


def without_verdicts(matrix: Matrix) -> str:
    """A sentence on the URLs of which `write_expectations` can expect nothing, if there are any."""
    unreadable = sum(isinstance(address, NoAddress) for address in matrix.addresses)
    if not (uncovered := matrix.owners.count(None) - unreadable):
        return ""
    return (
        f"No verdict is expected for {count(uncovered, 'URL')} on "
        f"{series(matrix.uncovered_origins, most=3)}, which this robots.txt does not cover. "
        "Fetch the other sites' files first to have them checked too."
    )


def read_expectations(content: bytes, encoding: str | None = None) -> Iterator[Expectation]:
    content = gunzipped(content)
    if archives.is_archive(content):
        found = archives.archive_tables(content, encoding)
    else:
        found = [delimited.saved_table(content, encoding, has_columns=True)]
    table = next((table for table in found if len(table.header) > 1 and table.sample), None)
    if table is None:
        raise RobotsError(
            "An expectations file needs a header such as “url,Googlebot”, and rows such as "
            "“/cart/,blocked”."
        )
    names = [name.lower() for name in table.header]
    positions = [at for at, name in enumerate(names) if name != OTHER_SITE] or [0]
    url_at = max(
        positions, key=lambda at: sum(tables.looks_like_url(r.cell(at)) for r in table.sample)
    )
    if "bot" not in names:
        verdicts = [at for at in positions if at != url_at and _holds_verdicts(table, at)]
    else:
        verdicts = [names.index(n) for n in ("expected", "verdict") if n in names][:1]
    if not verdicts or ("bot" not in names and "expected" in names):
        raise RobotsError("The header needs bots' names, or the columns “bot” and “expected”.")
    for row in table.rows:
        if any(map(str.strip, row.cells[len(names) :])):
            raise RobotsError(f"Line {row.number} has more cells than the header.")
        if any(len(row.cell(at).splitlines()) > 1 for at in (url_at, *verdicts)):
            raise RobotsError(
                f"Line {row.number} has a line break inside a cell. Give each URL a row of its own."
            )
        for at in filter(row.cell, verdicts):
            word = row.cell(at)
            if word.lower() not in _WORDS:
                raise RobotsError(
                    f"Line {row.number}: {quote(word)} is not “allowed” or “blocked”."
                )
            bot = row.cell(names.index("bot")) if "bot" in names else table.header[at]
            site = row.cell(names.index(OTHER_SITE)) if OTHER_SITE in names else ""
            url, allowed = row.cell(url_at), _WORDS[word.lower()]
            yield Expectation(row.number, url, find_bot(bot), allowed, site, table.encoding)


def _holds_verdicts(table: tables.Table, at: int) -> bool:
    """A known bot's column does, whatever is in it. Any other may be for notes."""
    is_known = bot_named(table.header[at]) in CATALOGUE
    return is_known or any(row.cell(at).lower() in _WORDS for row in table.sample)
