"""A part of a whole in words: so many of the URLs or the clicks, and which of the bots."""

from collections.abc import Collection, Iterable

from robotslib.bots import ANY_OTHER, Bot, Purpose
from robotslib.common.wording import count, series

_MOST_LEFT_OUT = 6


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


def who(bots: Iterable[Bot], among: Collection[Bot], most: int = 4) -> str:
    """Some of the bots that were compared: by name, search engines first, or as 'all bots'."""
    chosen = dict.fromkeys(bots)
    others = [bot for bot in among if bot not in chosen]
    if (
        len(chosen) > max(most, len(others))
        and len(others) <= _MOST_LEFT_OUT
        and ANY_OTHER in chosen
    ):
        return f"all bots but {series(map(str, others))}" if others else "all bots"
    if len(chosen) > most and not others:
        return f"all {len(chosen):,} bots"
    return series(map(str, sorted(chosen, key=lambda b: b.purpose is not Purpose.SEARCH)), most)
