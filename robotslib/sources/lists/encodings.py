"""From bytes to text, and what to tell the user when the encoding is a guess."""

import codecs
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from robotslib.common.wording import quote
from robotslib.errors import RobotsError

# What spreadsheets and editors save in, by Python's names.
_COMMON = {
    "utf-8": "UTF-8",
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac Roman)",
    "cp850": "Western (DOS 850)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}


class Decoded(NamedTuple):
    text: str
    encoding: str | None
    """The encoding that was guessed or asked for. None when the bytes leave no doubt."""


class Encoding(NamedTuple):
    """A name that `read_urls` takes, a label to show, and how one URL of a list reads in it."""

    name: str
    label: str
    example: str


def decoded(content: bytes, encoding: str | None = None) -> Decoded:
    """The text, in the encoding given or else in whichever it was saved."""
    if encoding is None:
        encoding = _detected(content)
        if encoding.startswith(("utf-8", "utf-16", "utf-32")):
            return Decoded(content.decode(encoding, errors="replace"), None)
    try:
        return Decoded(content.decode(encoding, errors="replace"), codecs.lookup(encoding).name)
    except (LookupError, ValueError):
        raise RobotsError(
            f"{quote(encoding)} is not an encoding that we know. Try “utf-8”, “cp1252” or "
            "“mac-roman”."
        ) from None


def _detected(content: bytes) -> str:
    import chardet

    encoding = chardet.detect(
        content,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(content) or 1,
        prefer_superset=True,
    )["encoding"]
    if encoding is None:
        raise RobotsError("This is not a text file, a spreadsheet or a sitemap.")
    return codecs.lookup(encoding).name


def telling_url(urls: Iterable[str]) -> str | None:
    """The first URL that reads differently in another encoding."""
    return next((url for url in urls if not url.isascii()), None)


def choices(taken: str, url: str) -> tuple[Encoding, ...]:
    """The encoding in which the URL was read, and then the common ones that can read it too."""
    written = url.encode(taken, errors="replace")
    readings = {taken: url}
    # The broken character that kept a file from passing for UTF-8 may be in this very URL.
    readings.setdefault("utf-8", written.decode(errors="replace"))
    for name in _COMMON:
        with suppress(UnicodeError):
            if (reading := written.decode(name)).isprintable():
                readings.setdefault(name, reading)
    return tuple(Encoding(name, _COMMON.get(name, name), url) for name, url in readings.items())


def guess_note(guessed: str | None, urls: Iterable[str]) -> str:
    """A sentence on a guess, or nothing when there was none or no URL depends on it."""
    if guessed is None or (url := telling_url(urls)) is None:
        return ""
    return (
        f"The file's encoding is a guess: {_COMMON.get(guessed, guessed)}. If {quote(url)} is "
        "misspelt, the guess is wrong, and verdicts may be too."
    )
