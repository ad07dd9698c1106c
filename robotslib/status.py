"""What a server answered when asked for its robots.txt."""

from dataclasses import dataclass, field
from http import HTTPStatus
from typing import NamedTuple

_PHRASES = {status.value: status.phrase for status in HTTPStatus}


@dataclass(frozen=True)
class Status:
    """An HTTP status, None for no answer, with a sentence on the cause when the status hides it."""

    code: int | None = 200
    cause: str = ""
    simulated: bool = field(default=False, compare=False)
    """Whether somebody supposed this answer, and no server gave it."""
    is_broken_redirect: bool = False
    """Whether redirects led to no answer. That counts as the `code` 404, which nobody sent."""

    @property
    def is_file(self) -> bool:
        """Google reads the body as the file."""
        return self.code is not None and 200 <= self.code < 300

    @property
    def is_outage(self) -> bool:
        """Google stays away for now. What is neither this nor a file allows everything."""
        return self.code is None or self.code == 429 or self.code >= 500

    @property
    def is_conclusive(self) -> bool:
        """Crawlers most likely get the same: no outage, and no firewall or proxy in our way."""
        return not self.is_outage and self.code not in (401, 403, 407)

    @property
    def described(self) -> str:
        """'status 503 (Service Unavailable)'."""
        if self.code in _PHRASES and not self.is_broken_redirect:
            return f"status {self.code} ({_PHRASES[self.code]})"
        return self._words

    def __str__(self) -> str:
        return f"{self._words} (simulated)" if self.simulated else self._words

    @property
    def _words(self) -> str:
        if self.is_broken_redirect:
            return "a broken redirect"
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
        "Google uses its last good copy of the file. If it has no copy, nothing is blocked.",
    ),
    Phase(
        30 * 24,
        "After 30 days",
        "If the rest of the site works, Google acts as if there were no file. If not, Google "
        "crawls nothing.",
    ),
)
