"""An expectation, and the URLs that it applies to.

An expectation is a whole path, with `*` for any text. Its query is a list of parameters, in any
order and among any others, unless the expectation is one URL: a path with no `*` whose parameters
have values. Expectations are read from the top, and the first that matches a URL applies.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import permutations, product
from typing import NamedTuple

from robotslib.address_list import is_missing
from robotslib.analysis.placeholders import RANGE, placeholder_in, with_wildcards
from robotslib.analysis.shapes import shapes_of
from robotslib.bots import Bot, find_bots
from robotslib.common.wording import quote
from robotslib.errors import RobotsError
from robotslib.explain.steps import VERDICT_VALUES
from robotslib.parser import Rule
from robotslib.patterns import matches
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook
from robotslib.urls import without_own_login

REAL_STAR = r"\*"
VERDICTS = VERDICT_VALUES | {None: "either"}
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

    def __str__(self) -> str:
        return quote(f"{self.pattern} {self.verdict}")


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
    """The shapes that an expectation makes its claim on, and those that it hides from later ones.

    The second are a little wider. `Disallow: /*&sort=` is how a later parameter is blocked, and it
    also matches `/a&sort=`, so a later expectation must not fail on that URL.
    """

    claimed: tuple[str, ...]
    covered: tuple[str, ...]
    is_one_url: bool = False


def names_a_folder(pattern: str) -> bool:
    """Such an expectation is one URL, though people often mean the whole folder."""
    return pattern.endswith("/") and "*" not in pattern and pattern != "/"


def has_path(shapes: Iterable[str], path: str) -> bool:
    return any(matches(f"{shape}$", path) for shape in shapes)


def scope_of(expected: Expectation, robots: Robots) -> Scope:
    """Raises if the expectation can be read in two ways, or is for another site."""
    text = expected.pattern
    has_star = "*" in text.replace(REAL_STAR, "")
    if expected.is_one_url:
        return _one_url(_path_of(text.replace(REAL_STAR, "*"), robots))
    _check_writable(expected)
    if REAL_STAR in text and has_star:
        raise RobotsError(f"A literal asterisk, “{REAL_STAR}”, can be used only for a single URL.")
    if REAL_STAR in text:
        return _one_url(_path_of(text.replace(REAL_STAR, "*"), robots))
    starts_anywhere = text.startswith(("*", "?"))
    path = re.sub(r"\*+", "*", _path_of(f"/*{text}" if starts_anywhere else text, robots))
    page, _, query = path.partition("?")
    pages = (page[2:], page) if text.startswith("*") and page.startswith("/*/") else (page,)
    if text.startswith("?") or _ONLY_NAMES.fullmatch(query):
        return _with_parameters(pages, _parameters(query))
    if path.endswith("=") and not query and expected.allowed is not None:
        raise RobotsError("Write a parameter as “?name=”, wherever it stands, or end with a “*”.")
    if "*" not in path:
        return _one_url(path.removesuffix("$"))
    if query and expected.allowed is not None:
        return _with_parameters(pages, _parameters(query))
    # An `either` that stands for a rule is that rule's pattern, and ends in “$” or “=*”.
    if query and not query.endswith(("$", "=*")):
        with suppress(RobotsError):
            return _with_parameters(pages, _parameters(query))
    shapes = tuple((each + path[len(page) :]).removesuffix("$") for each in pages)
    return Scope(shapes, shapes)


def _check_writable(expected: Expectation) -> None:
    """Refuse what would become a rule that does something else than it seems to."""
    text = expected.pattern
    if is_missing(text):
        raise RobotsError("This is an empty cell of a table. Remove the empty rows first.")
    if "#" in text:
        raise RobotsError(
            "Bots never send the part of a URL from “#” on, so robots.txt can't block or allow it. "
            "Remove this line, or write the URL of the page without the “#” part."
        )
    if expected.allowed is None:
        return
    if text.endswith("$"):
        raise RobotsError("An expectation is the whole path, so it needs no “$”. Remove the “$”.")
    found = RANGE.search(text)
    if placeholder := found[0] if found else placeholder_in(text):
        with_wildcard = re.sub(r"=\*+(?=&|$)", "=", with_wildcards(RANGE.sub("*", text)))
        raise RobotsError(
            f"robots.txt has no placeholder such as {quote(placeholder)}, only the wildcard “*”. "
            f"For any text in that place, write {quote(with_wildcard)}."
        )


def pattern_for(rule: Rule) -> str:
    """The pattern of an `either` that applies to exactly what the rule matches."""
    shapes = shapes_of(rule.pattern)
    pattern = shapes[1].removeprefix("/") if shapes[1:] else shapes[0]
    is_like_parameters = "?" in pattern and not pattern.endswith("=*")
    return f"{pattern}$" if is_like_parameters or pattern.endswith("$") else pattern


class ExpectationTable:
    """One bot's expectations with their scopes, to be looked up by a path."""

    def __init__(self, rows: Iterable[Expectation], robots: Robots) -> None:
        self.rows: list[tuple[Expectation, Scope]] = []
        for expected in rows:
            with suppress(RobotsError):  # `Checker` reports an expectation that can't be read.
                self.rows.append((expected, scope_of(expected, robots)))
        # As rules that are numbered by their position, all shapes are looked up at once.
        self._shapes = Rulebook(
            Rule(position, False, f"{shape}$")
            for position, (_, scope) in enumerate(self.rows)
            for shape in scope.covered
        )

    def positions(self, path: str) -> list[int]:
        """Of the expectations that cover a path or a shape, from the top."""
        return sorted({rule.line for rule in self._shapes.matches(path)})

    def is_hidden(self, path: str, position: int) -> bool:
        """Whether an earlier expectation than this one applies to the path."""
        return any(earlier < position for earlier in self.positions(path))

    def claims_on(self, path: str) -> list[int]:
        """The first expectation that matches, and any that is this one URL. Not an `either`."""
        positions = self.positions(path)
        return [
            at
            for at in positions
            if at == positions[0] or self.rows[at][1].is_one_url
            if self.rows[at][0].allowed is not None and has_path(self.rows[at][1].claimed, path)
        ]


def _path_of(text: str, robots: Robots) -> str:
    address = robots.address(text)
    if not robots.covers(address):
        raise RobotsError(f"This file does not apply to {address.origin or quote(text)}.")
    return address.path


def _one_url(path: str) -> Scope:
    return Scope((path,), () if "*" in path else (path,), is_one_url=True)


def _parameters(query: str) -> list[str]:
    """Each as a shape: `sort=` is `sort=*`."""
    parameters = query.split("&")
    if len(parameters) > _MOST_PARAMETERS:
        raise RobotsError(f"An expectation can have at most {_MOST_PARAMETERS} parameters.")
    for parameter in parameters:
        if not parameter or "?" in parameter:
            raise RobotsError("Write parameters as “?brand=&colour=”, or “?*” for any query.")
        if "=" not in parameter and not parameter.endswith("*"):
            raise RobotsError(
                f"Write {quote(f'?{parameter}=')} for that parameter, or "
                f"{quote(f'?{parameter}*')} for all parameters whose names start with that text."
            )
    return [f"{each}*" if each.endswith("=") else each for each in parameters]


def _with_parameters(pages: Sequence[str], parameters: Sequence[str]) -> Scope:
    claimed, covered = [], []
    queries = dict.fromkeys(each for query in _queries(parameters) for each in _spellings(query))
    for page, query in product(pages, queries):
        first, later = f"{page}?{query}", f"{page}?*&{query}"
        if query.startswith("*"):
            claimed.append(first)
            covered.append(first)
        else:
            claimed += [first, later]
            covered += [first, f"{page}&{query}" if page.endswith("*") else later]
    return Scope(tuple(claimed), tuple(covered))


def _spellings(query: str) -> tuple[str, str]:
    """Sites write the brackets of “f[0]=” in either way, and a rule matches only one of them."""
    plain = query.replace("%5B", "[").replace("%5D", "]")
    return plain, plain.replace("[", "%5B").replace("]", "%5D")


def _queries(parameters: Sequence[str]) -> Iterator[str]:
    """From the first of the parameters on. A final wildcard includes any others that follow it."""
    for *earlier, last in dict.fromkeys(permutations(parameters)):
        starts = [
            [f"{each}&"] if each.endswith("*") else [f"{each}&", f"{each}&*&"] for each in earlier
        ]
        ends = [last] if last.endswith("*") else [last, f"{last}&*"]
        yield from map("".join, product(*starts, ends))
