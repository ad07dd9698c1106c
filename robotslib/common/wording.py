"""Small phrases that explanations, findings and pages share.

Messages are plain text. A literal, such as a pattern or a URL, stands in “curly quotes”, which the
views set as code.
"""

import unicodedata
from collections.abc import Iterable


def visible(text: str | bytes) -> str:
    """The text with every invisible or control character spelt out, as in ⟨U+00A0⟩."""
    if isinstance(text, bytes):
        text = text.decode(errors="replace")
    if text.isprintable():
        return text
    return "".join(
        char
        if char in " \t" or unicodedata.category(char)[0] not in "CZ"
        else f"⟨U+{ord(char):04X}⟩"
        for char in text
    )


def shorten(text: str, width: int) -> str:
    """The text cut in the middle to fit the width: both ends of a URL tell most."""
    if len(text) <= width:
        return text
    head = (width - 1) // 2
    return f"{text[:head]}…{text[head + 1 - width :]}"


def quote(text: str | bytes) -> str:
    """Somebody's text as a literal in a message."""
    return f"“{shorten(visible(text), 120)}”"


def count(number: float, noun: str, plural: str = "") -> str:
    """'1 rule', '1,200 rules'."""
    return f"{number:,.0f} {noun if round(number) == 1 else plural or noun + 's'}"


def series(words: Iterable[str], most: int = 6, conjunction: str = "and") -> str:
    """'a, b and c', or past `most` words 'a, b and 7 more'."""
    shown = list(words)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1:,} more"]
    if len(shown) < 2:
        return "".join(shown)
    return f"{', '.join(shown[:-1])} {conjunction} {shown[-1]}"


def on_lines(numbers: Iterable[int]) -> str:
    """'line 3', 'lines 3, 5 and 9', 'lines 5 to 26'."""
    distinct = sorted(set(numbers))
    if len(distinct) > 3 and distinct[-1] - distinct[0] == len(distinct) - 1:
        return f"lines {distinct[0]} to {distinct[-1]}"
    return f"{'line' if len(distinct) == 1 else 'lines'} {series(map(str, distinct))}"


def file_size(size: int) -> str:
    """'312 bytes', '30.3 KiB'."""
    return count(size, "byte") if size < 1024 else f"{size / 1024:,.1f} KiB"


def percent(share: float) -> str:
    """A share that is rounded to 0% or 100% only when it is just that."""
    if 0 < share < 0.01:
        return "<1%"
    if 0.99 < share < 1:
        return ">99%"
    return f"{share:.0%}"


def share_of(part: float, whole: float, noun: str) -> str:
    """'148,927 of 622,777 clicks (24%)'."""
    return f"{part:,.0f} of {count(whole, noun)} ({percent(part / whole if whole else 0)})"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
