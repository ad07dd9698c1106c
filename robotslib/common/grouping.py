"""Sorting things into lists by a key."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import zip_longest
from typing import TypeVar

_Item = TypeVar("_Item")
_Key = TypeVar("_Key", bound=Hashable)


def grouped(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    """`grouped(["a", "bb", "c"], len)` is `{1: ["a", "c"], 2: ["bb"]}`."""
    groups: dict[_Key, list[_Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def in_turns(*lists: Iterable[_Item]) -> Iterator[_Item]:
    """`in_turns("ab", "xyz")` gives a, x, b, y, z."""
    return (item for turn in zip_longest(*lists) for item in turn if item is not None)
