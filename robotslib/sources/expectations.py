"""Expectation files: the verdicts that a deploy must keep.

A table with a URL in each row, and either a column for each bot, or a `bot` and an `expected`
column. A cell says `allowed` or `blocked`; an empty one expects nothing.
"""

import csv
import io
from collections.abc import Iterator
from typing import NamedTuple

from robotslib.bots import CATALOGUE, Bot, bot_named, find_bot
from robotslib.errors import RobotsError
from robotslib.matrix import Matrix, as_text_field
from robotslib.sources import archives, delimited, tables
from robotslib.sources.unpacking import decoded, gunzipped
from robotslib.wording import quote

_WORDS = {
    **dict.fromkeys(("allowed", "allow", "yes", "true"), True),
    **dict.fromkeys(("blocked", "block", "disallowed", "disallow", "no", "false"), False),
}


class Expectation(NamedTuple):
    row: int
    url: str
    bot: Bot
    allowed: bool


def write_expectations(matrix: Matrix) -> str:
    """The main file's verdicts as they are now. Paths, not URLs, so that they fit staging too."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(["url", *(as_text_field(bot.name) for bot in matrix.bots)])
    columns = [matrix.column(bot).allowed for bot in matrix.bots]
    rows = {url.path: row for row, url in enumerate(matrix.addresses) if matrix.owners[row] == 0}
    for path, row in rows.items():
        writer.writerow([path, *("allowed" if column[row] else "blocked" for column in columns)])
    return out.getvalue()


def read_expectations(content: bytes) -> Iterator[Expectation]:
    content = gunzipped(content)
    is_archive = archives.is_archive(content)
    found = (
        archives.archive_tables(content) if is_archive else [delimited.text_table(decoded(content))]
    )
    table = next((table for table in found if len(table.header) > 1 and table.sample), None)
    if table is None:
        raise RobotsError(
            "An expectations file needs a header such as “url,Googlebot”, and rows such as "
            "“/cart/,blocked”."
        )
    names = [name.lower() for name in table.header]
    positions = range(len(names))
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
        for at in filter(row.cell, verdicts):
            word = row.cell(at)
            if word.lower() not in _WORDS:
                raise RobotsError(
                    f"Line {row.number}: {quote(word)} is not “allowed” or “blocked”."
                )
            bot = row.cell(names.index("bot")) if "bot" in names else table.header[at]
            yield Expectation(row.number, row.cell(url_at), find_bot(bot), _WORDS[word.lower()])


def _holds_verdicts(table: tables.Table, at: int) -> bool:
    """A known bot's column does, whatever is in it. Any other may be for notes."""
    is_known = bot_named(table.header[at]) in CATALOGUE
    return is_known or any(row.cell(at).lower() in _WORDS for row in table.sample)
