"""The URL lists that SEOs already have: exports, spreadsheets, sitemaps and pasted lines."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from robotslib.address_list import is_name_of_a_list
from robotslib.common.wording import quote
from robotslib.errors import RobotsError
from robotslib.sources.files import read_file
from robotslib.sources.lists import archives, delimited, encodings
from robotslib.sources.lists.compression import MAX_UNPACKED, check_size, gunzipped
from robotslib.sources.lists.sitemap_xml import Sitemap, as_declared, is_markup, read_sitemap
from robotslib.sources.lists.url_columns import entries_above, from_tables, joined_parts
from robotslib.sources.lists.url_list import UrlList, gather, not_empty, numbered

__all__ = ["UrlList", "gather", "numbered", "read_typed", "read_urls"]


def read_urls(
    content: bytes | str | Path, column: str | None = None, encoding: str | None = None
) -> UrlList:
    """Read a list of URLs with their clicks: an export, a spreadsheet, a sitemap or plain lines.

    Args:
        content: A `Path`, or the file's bytes or text. A string is never a file's name.
        column: The column with the URLs, if the first choice is wrong. See the result's `columns`.
        encoding: Such as "cp1252", if the guess is wrong. See the result's `encodings`.

    Raises:
        RobotsError: If the file can't be read, has no URL, or is past a limit.
    """
    if isinstance(content, Path):
        content = read_file(str(content), MAX_UNPACKED)
    if isinstance(content, str):
        _refuse_file_name(content)
        return _from_text(content, column)
    if not isinstance(content, bytes | bytearray):
        raise RobotsError("Give the list as a Path, or its bytes or its text.")
    content = gunzipped(bytes(content))
    if archives.is_archive(content):
        urls, table = from_tables(joined_parts(archives.archive_tables(content, encoding)), column)
        taken = table.encoding
    elif encoding is None and (sitemap := as_declared(content)):
        return _from_sitemap(sitemap)
    else:
        text, taken = encodings.decoded(content, encoding)
        urls = _from_text(text, column)
    return urls if taken is None else _with_encoding(urls, taken, is_guess=encoding is None)


def _refuse_file_name(text: str) -> None:
    """“/sitemap.xml” is a URL's path, unless this disk has such a file."""
    name = text.strip()
    if is_name_of_a_list(name) or (is_name_of_a_list(name.lstrip("/")) and os.path.isfile(name)):
        raise RobotsError(
            f"{quote(name)} looks like the name of a file. Give it as “pathlib.Path(…)”."
        )


def read_typed(text: str, home: str | None = None) -> UrlList:
    """What is typed into a box: a URL on each line, or columns pasted from a spreadsheet."""
    lines = text.split("\n")
    start = next((at for at, line in enumerate(lines) if "\t" in line.strip()), None)
    if start is not None:
        with suppress(RobotsError):
            return _from_pasted(lines[:start], lines[start:], home)
    return gather(numbered(lines), home)


def _from_pasted(above: list[str], rows: list[str], home: str | None) -> UrlList:
    """Lines above pasted columns are read apart: among them, a URL would hide the header."""
    table = delimited.pasted_table("\n" * len(above) + "\n".join(rows))
    pasted, _ = from_tables([table], None, home)
    typed = gather(entries_above(above), home)
    both = pasted.joined_with(typed, [home] if home else pasted.origins[:1], in_front=True)
    return replace(
        pasted,
        addresses=both.addresses,
        weights=both.weights,
        skipped=typed.skipped + pasted.skipped,
        skips=typed.skips + pasted.skips,
    )


def _from_text(text: str, column: str | None) -> UrlList:
    check_size(len(text))
    text = text.removeprefix("\ufeff")
    if not text.strip():
        raise RobotsError("This file is empty.")
    if is_markup(text):
        return _from_sitemap(read_sitemap(text))
    return from_tables([delimited.text_table(text)], column)[0]


def _from_sitemap(sitemap: Sitemap) -> UrlList:
    if sitemap.is_index:
        raise RobotsError(
            "This is a sitemap index: it lists sitemaps, not pages. Use one of those, or name it "
            "in a Sitemap line and load the URLs from the site."
        )
    return replace(not_empty(gather(numbered(sitemap.urls))), is_sitemap=True)


def _with_encoding(urls: UrlList, taken: str, is_guess: bool) -> UrlList:
    """With the choice of another encoding, unless this one is a guess that changes nothing."""
    example = encodings.telling_url(address.text for address in urls.addresses)
    if not is_guess:
        return replace(urls, encodings=encodings.choices(taken, example or urls.addresses[0].text))
    if example is None:
        return urls
    notes = (encodings.guess_note(taken, [example]), *urls.notes)
    return replace(urls, encodings=encodings.choices(taken, example), notes=notes)
