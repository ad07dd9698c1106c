"""A row of expectations, and the URLs that it speaks for.

A row that starts with `?`, or whose query is only names that end in `=`, lists parameters: in any
order, and among any others. Any other row is a whole path, with `*` for any text. Rows are read
from the top, and a pattern speaks only for URLs that no row above it has.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations, product
from typing import NamedTuple

from robotslib.analysis.shapes import shapes_of
from robotslib.bots import Bot, find_bots
from robotslib.common.wording import quote
from robotslib.errors import RobotsError
from robotslib.parser import Rule
from robotslib.patterns import matches
from robotslib.robots import Robots
from robotslib.urls import without_own_login

REAL_STAR = r"\*"
VERDICTS = {True: "allowed", False: "blocked", None: "either"}
WORDS = {
    **dict.fromkeys(("allowed", "allow", "yes", "true"), True),
    **dict.fromkeys(("blocked", "block", "disallowed", "disallow", "no", "false"), False),
    "either": None,
}
_ONLY_NAMES = re.compile(r"[^?&=*]+=(&[^?&=*]+=)*")
_MOST_PARAMETERS = 3


class Expectation(NamedTuple):
    """A verdict that one bot must get. `row` is its line in the table or the box."""

    row: int
    pattern: str
    bot: Bot
    allowed: bool | None
    """None for `either`, which claims nothing, and hides its URLs from the rows below."""
    is_one_url: bool = False
    """Whether it stands in a table's column `url`, where nothing is a pattern."""
    note: str = ""
    is_recorded: bool = False
    """Whether the app wrote it down, so that a bot which we don't know is surely meant as one."""

    @property
    def verdict(self) -> str:
        return VERDICTS[self.allowed]


def read_verdict(word: str) -> bool | None:
    if word.lower() not in WORDS:
        raise RobotsError(f"{quote(word)} is not “allowed”, “blocked” or “either”.")
    return WORDS[word.lower()]


def rows_of(
    robots: Robots, expected: Mapping[str, str | bool], bots: Iterable[str | Bot]
) -> list[Expectation]:
    """From what a program gives."""
    known = find_bots(bots, robots.has_group_for)
    if not isinstance(expected, Mapping) or not expected or not known:
        raise RobotsError('Give a bot, and expectations such as {"/cart/*": "blocked"}.')
    return [
        Expectation(row, without_own_login(str(pattern)), bot, read_verdict(str(verdict)))
        for row, (pattern, verdict) in enumerate(expected.items(), 1)
        for bot in known
    ]


class Scope(NamedTuple):
    """The shapes that a row makes its claim on, and those that it speaks for.

    The second are a little wider. `Disallow: /*&sort=` is how a later parameter is blocked, and it
    matches `/a&sort=` too, so a row below must not fail on that.
    """

    claimed: tuple[str, ...]
    spoken: tuple[str, ...]
    is_one_url: bool = False


def names_a_folder(pattern: str) -> bool:
    """Such a row is one URL, though people often mean all below it."""
    return pattern.endswith("/") and "*" not in pattern and pattern != "/"


def has_path(shapes: Iterable[str], path: str) -> bool:
    return any(matches(f"{shape}$", path) for shape in shapes)


def scope_of(expected: Expectation, robots: Robots) -> Scope:
    """Raises if the row can be read in two ways, or is for another site."""
    text = expected.pattern
    has_star = "*" in text.replace(REAL_STAR, "")
    if expected.is_one_url or (REAL_STAR in text and not has_star):
        return _one_url(_path_of(text.replace(REAL_STAR, "*"), robots))
    if REAL_STAR in text:
        raise RobotsError(f"A real star, “{REAL_STAR}”, can stand only in a row for one URL.")
    if text.endswith("$") and expected.allowed is not None:
        raise RobotsError("A pattern here is the whole path, so it needs no “$”. Leave that out.")
    starts_anywhere = text.startswith(("*", "?"))
    path = re.sub(r"\*+", "*", _path_of(f"/*{text}" if starts_anywhere else text, robots))
    page, _, query = path.partition("?")
    pages = (page[2:], page) if text.startswith("*") and page.startswith("/*/") else (page,)
    if text.startswith("?") or _ONLY_NAMES.fullmatch(query):
        return _with_parameters(pages, _parameters(query))
    if expected.allowed is not None:
        _check_query(path, query)
    if "*" not in path:
        return _one_url(path.removesuffix("$"))
    shapes = tuple(each + path[len(page) :] for each in pages)
    shapes = tuple(shape.removesuffix("$") for shape in shapes)
    return Scope(shapes, shapes)


def pattern_for(rule: Rule) -> str:
    """An `either` row's pattern that speaks for just what the rule matches."""
    shapes = shapes_of(rule.pattern)
    pattern = shapes[1].removeprefix("/") if shapes[1:] else shapes[0]
    return f"{pattern}$" if pattern.endswith(("=", "$")) else pattern


def _path_of(text: str, robots: Robots) -> str:
    address = robots.address(text)
    if not robots.covers(address):
        raise RobotsError(f"This file does not cover {address.origin or quote(text)}.")
    return address.path


def _one_url(path: str) -> Scope:
    return Scope((path,), () if "*" in path else (path,), is_one_url=True)


def _check_query(path: str, query: str) -> None:
    if query.endswith("*") and _ONLY_NAMES.fullmatch(query.replace("=*", "=")):
        raise RobotsError("End it at the “=”: that means any value, in any place of the query.")
    if path.endswith("="):
        raise RobotsError("Write a parameter as “?name=”, wherever it stands, or end with a “*”.")


def _parameters(query: str) -> list[str]:
    """Each as a shape: `sort=` is `sort=*`."""
    parameters = query.split("&")
    if len(parameters) > _MOST_PARAMETERS:
        raise RobotsError(f"A row can list at most {_MOST_PARAMETERS} parameters.")
    for parameter in parameters:
        if not parameter or "?" in parameter:
            raise RobotsError("Write parameters as “?brand=&colour=”, or “?*” for any query.")
        if "=" not in parameter and not parameter.endswith("*"):
            raise RobotsError(
                f"Write {quote(f'?{parameter}=')} for that parameter, or "
                f"{quote(f'?{parameter}*')} for all whose names start so."
            )
    return [f"{each}*" if each.endswith("=") else each for each in parameters]


def _with_parameters(pages: Sequence[str], parameters: Sequence[str]) -> Scope:
    claimed, spoken = [], []
    for page, query in product(pages, _queries(parameters)):
        first, later = f"{page}?{query}", f"{page}?*&{query}"
        if query.startswith("*"):
            claimed.append(first)
            spoken.append(first)
        else:
            claimed += [first, later]
            spoken += [first, f"{page}&{query}" if page.endswith("*") else later]
    return Scope(tuple(claimed), tuple(spoken))


def _queries(parameters: Sequence[str]) -> Iterator[str]:
    """From the first of the parameters on. A closing star takes in any others that follow it."""
    for *earlier, last in dict.fromkeys(permutations(parameters)):
        starts = [
            [f"{each}&"] if each.endswith("*") else [f"{each}&", f"{each}&*&"] for each in earlier
        ]
        ends = [last] if last.endswith("*") else [last, f"{last}&*"]
        yield from map("".join, product(*starts, ends))
