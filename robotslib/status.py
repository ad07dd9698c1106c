"""What a server answered when asked for its robots.txt, and what crawlers make of that."""

import re
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Status:
    """An HTTP status, None for no answer, with a sentence on the cause when the status hides it."""

    code: int | None = 200
    cause: str = ""

    @property
    def is_file(self) -> bool:
        """The body is read as the file."""
        return self.code is not None and 200 <= self.code < 300

    @property
    def is_outage(self) -> bool:
        """Everything is blocked for now. What is neither this nor a file allows everything."""
        return self.code is None or self.code == 429 or self.code >= 500

    @property
    def is_conclusive(self) -> bool:
        """Crawlers most likely get the same: it is no outage, and no firewall keeping us out."""
        return not self.is_outage and self.code not in (401, 403)

    def __str__(self) -> str:
        return "no answer" if self.code is None else f"status {self.code}"


class Phase(NamedTuple):
    """What Google does from some hour of an outage on."""

    from_hour: int
    title: str
    effect: str


OUTAGE_TIMELINE = (
    Phase(0, "First 12 hours", "Google stops crawling the site, and keeps asking for the file."),
    Phase(
        12,
        "Up to 30 days",
        "Google goes by its last good copy of the file. With no copy, nothing is blocked.",
    ),
    Phase(
        30 * 24,
        "After 30 days",
        "If the rest of the site is up, Google acts as if there were no file. "
        "If not, it stays away.",
    ),
)


class Misformat(NamedTuple):
    """A kind of file that gets served in place of plain text, known by how it starts."""

    name: str
    start: re.Pattern[bytes]
    message: str


_MISFORMATS = (
    Misformat(
        "utf-16",
        re.compile(rb"\xff\xfe|\xfe\xff|\0\0\xfe\xff|(?:[^\0]\0){4}|(?:\0[^\0]){4}"),
        "This file is saved as UTF-16. Crawlers read UTF-8, so they find no rules in it. "
        "Save it as UTF-8.",
    ),
    Misformat(
        "gzip",
        re.compile(rb"\x1f\x8b"),
        "This file is compressed with gzip, and nothing tells crawlers so: they see noise, not "
        "rules. Serve it as plain text, or with the header “Content-Encoding: gzip”.",
    ),
    Misformat(
        "html",
        re.compile(
            rb"(?:\xef\xbb\xbf)?\s*(?:<!--[^>]*>\s*)*"
            rb"<(?:!doctype|\?xml|html|head|body|title|meta|script|div|h1)",
            re.IGNORECASE,
        ),
        "This is a web page, not a robots.txt. Crawlers still read it line by line, and follow "
        "only what happens to look like a rule. Serve plain text at “/robots.txt”.",
    ),
    Misformat(
        "document",
        re.compile(rb"\{\\rtf|PK\x03\x04|%PDF-"),
        "This is a document or an archive, not plain text, so crawlers can't read it as it was "
        "meant. Save it as plain text in UTF-8.",
    ),
)


def misformat_of(content: bytes) -> Misformat | None:
    """What the content is, when it is not the plain text that crawlers expect."""
    return next((kind for kind in _MISFORMATS if kind.start.match(content)), None)
