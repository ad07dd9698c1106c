"""Files that get served in place of a plain-text robots.txt."""

import re
from typing import NamedTuple


class Misformat(NamedTuple):
    """A kind of file that gets served in place of plain text, known by how it starts."""

    name: str
    start: re.Pattern[bytes]
    message: str


_MISFORMATS = (
    Misformat(
        "utf-16",
        re.compile(rb"\xff\xfe|\xfe\xff|\0\0\xfe\xff|(?:[^\0]\0){4}|(?:\0[^\0]){4}"),
        "This file is saved as UTF-16. Bots read UTF-8, so they find no rules in it. "
        "Save it as UTF-8.",
    ),
    Misformat(
        "gzip",
        re.compile(rb"\x1f\x8b"),
        "This file is compressed with gzip, and nothing tells bots so: they see noise, not "
        "rules. Serve it as plain text, or with the header “Content-Encoding: gzip”.",
    ),
    Misformat(
        "html",
        re.compile(
            rb"(?:\xef\xbb\xbf)?\s*(?:<!--[^>]*>\s*)*"
            rb"<(?:!doctype|\?xml|html|head|body|title|meta|script|div|h1)",
            re.IGNORECASE,
        ),
        "This is a web page, not a robots.txt. Bots still read it line by line, and follow "
        "only what happens to look like a rule. Serve plain text at “/robots.txt”.",
    ),
    Misformat(
        "document",
        re.compile(rb"\{\\rtf|PK\x03\x04|%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a"),
        "This is a document, a picture or an archive, not plain text, so bots can't read it "
        "as it was meant. Save it as plain text in UTF-8.",
    ),
)


def misformat_of(content: bytes) -> Misformat | None:
    """What the content is, when it is not the plain text that crawlers expect."""
    return next((kind for kind in _MISFORMATS if kind.start.match(content)), None)
