"""Text that stands for other text in a route or a regular expression, and in no robots.txt."""

import re

# Brackets after a name, as in “f[0]=” or “filter[colour]=”, are real.
_PLACEHOLDER = re.compile(
    r"(?<=[/=]):[A-Za-z_]\w*|\{[\w:.-]{0,40}\}|<[\w:-]{1,40}>|(?<=[/=])\[\[?[\w.-]{1,40}\]\]?"
)
RANGE = re.compile(r"\[\^?\w-\w[^]]{0,40}\]")
"""Such as “[1-9]” or “[a-f0-9]”."""


def placeholder_in(pattern: str) -> str | None:
    """The first of “:id”, “{name}”, “<id>” or “[slug]” in a pattern."""
    found = _PLACEHOLDER.search(pattern)
    return found[0] if found else None


def with_wildcards(pattern: str) -> str:
    return _PLACEHOLDER.sub("*", pattern)
