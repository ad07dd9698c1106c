"""Where a file came from. What follows from that for a verdict is in `explain/conditions.py`."""

from dataclasses import dataclass, field
from enum import StrEnum

from robotslib.common.wording import capitalised, quote, visible


class SourceKind(StrEnum):
    """The values stand in links and drafts."""

    TEXT = "text"
    """A program gave the text."""
    EXAMPLE = "example"
    BLANK = "blank"
    """It was written from nothing."""
    PASTED = "pasted"
    FILE = "file"
    """It was uploaded, or read from a disk."""
    FETCHED = "fetched"
    BOOKMARKLET = "bookmarklet"
    UNREAD = "unread"
    """It stands for a site's file that we could not read, and gives no verdicts."""


_PHRASES = {
    SourceKind.TEXT: "the file",
    SourceKind.EXAMPLE: "the example",
    SourceKind.BLANK: "a blank file",
    SourceKind.PASTED: "your pasted file",
    SourceKind.UNREAD: "the file to paste",
}


@dataclass(frozen=True)
class Source:
    """`str()` gives a label for a title or a list."""

    kind: SourceKind = SourceKind.TEXT
    name: str = ""
    """The file's name, or the URL that was asked for."""
    redirected_to: str = ""
    """The URL that served the file in the end, if that is another."""
    with_login: bool = field(default=False, compare=False)
    is_shared: bool = False
    """Whether it came in a link, so that only its sender saw the site's answer."""

    @property
    def is_from_site(self) -> bool:
        return self.kind in (SourceKind.FETCHED, SourceKind.BOOKMARKLET)

    @property
    def in_a_sentence(self) -> str:
        return self._words(quote(self.name))

    def __str__(self) -> str:
        name = visible(self.name)
        words = self._words(name)
        return words if words == name else capitalised(words)

    def _words(self, name: str) -> str:
        if self.is_shared:
            return f"a shared copy of {name}"
        if self.kind is SourceKind.BOOKMARKLET:
            return f"the bookmarklet's copy of {name}"
        return _PHRASES.get(self.kind, name)
