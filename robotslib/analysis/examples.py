"""Example URLs, made up from shapes and from a file's own rules.

They have to look like addresses that a site could have, or nobody learns from them. So a star is
filled with what usually stands in its place, and a path that is still odd is the last resort.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, product, zip_longest

from robotslib.analysis.shapes import UncheckedError, shapes_of
from robotslib.bots import ANY_OTHER, DEFAULT_BOTS, Bot
from robotslib.common.grouping import grouped, in_turns
from robotslib.errors import RobotsError
from robotslib.parser import Rule
from robotslib.patterns import matches
from robotslib.robots import Robots, require_files
from robotslib.urls import read_address

_RULES_READ = 2000  # Of each bot's. So a huge file costs no more than a large one.
_PAIRS_TRIED = 20_000
_LONGEST_PATH = 200
SHAPES_TRIED = 12
"""How many shapes are searched for an example that looks real."""

_PARAMETER = re.compile(r"[\w\[\]%-]+=")
_FILE_NAME = re.compile(r"[^?]*\.[A-Za-z][A-Za-z0-9]{1,4}")
_BARE_FILE_TYPE = re.compile(r"\*([a-z][a-z0-9]{1,3})$")
_ODD = re.compile(
    r"""[*$"<>\\^`{|}()] | %7B  # not in URLs as sites write them
    | ^[^?]*(//|&|/\.$)  # an empty folder, or a parameter with no query
    | \?.*\? | [?&][&=] | =[^&]*=""",
    re.VERBOSE,
)


def example_of(shapes: Iterable[str], fits: Callable[[str], bool]) -> str | None:
    """A path of one of the shapes that fits, real-looking if possible. None if there is no shape.

    `["/*.pdf"]` gives `/example.pdf`, and `["/*&sort=*"]` gives `/example?page=2&sort=1`.
    """
    odd, has_shapes = None, False
    for shape in islice(shapes, SHAPES_TRIED):
        has_shapes, natural = True, _filled(shape)
        plain = (shape.replace("*", filler) for filler in ("", "x", "~", "*"))
        for path in (natural, f"{natural}example", *plain):
            if _can_be_typed(path) and fits(path):
                if looks_real(path):
                    return path
                odd = odd or path
    if has_shapes and odd is None:
        raise UncheckedError
    return odd


def _can_be_typed(path: str) -> bool:
    with suppress(RobotsError):
        return read_address(path).path == path
    return False


def looks_real(path: str) -> bool:
    return len(path) <= _LONGEST_PATH and not _ODD.search(path)


def sample_urls(
    robots: Robots, most: int = 12, bots: Iterable[Bot] = (*DEFAULT_BOTS, ANY_OTHER)
) -> list[str]:
    """Make example paths for a file: the home page, and paths that its rules match or nearly match.

    Args:
        robots: The file.
        most: The largest number of paths.
        bots: The bots whose groups to take rules from.

    Raises:
        RobotsError: If `robots` is not a `Robots`.
    """
    require_files(robots)
    made_up = in_turns(*map(_paths_for, _rule_sets(robots, bots)))
    paths = dict.fromkeys(["/", *islice(made_up, most * 5)])
    return list(paths)[:most]


def contested_urls(robots: Robots, bots: Iterable[Bot]) -> Iterator[str]:
    """Paths where a rule with a star reaches into the folder of a rule that says the opposite."""
    for rules in _rule_sets(robots, bots):
        folders = [rule for rule in rules if re.fullmatch(r"[^*?]*/", rule.pattern)]
        starred = [rule for rule in rules if "*" in rule.pattern.rstrip("*")]
        for folder, rule in islice(product(folders, starred), _PAIRS_TRIED):
            head, _, tail = rule.pattern.partition("*")
            if folder.allow != rule.allow and folder.pattern.startswith(head):
                path = _sample_path(f"{folder.pattern}*{tail}")
                if path:
                    yield path


def _sample_path(pattern: str) -> str | None:
    """A path that the pattern matches and that a site could have, if we can think of one."""
    path = next(map(_filled, reversed(shapes_of(pattern))), None)
    return path if path and looks_real(path) and matches(pattern, path) else None


def _filled(shape: str) -> str:
    shape = _BARE_FILE_TYPE.sub(r"*.\1", shape)
    path, *parts = shape.removesuffix("*").split("*")
    for part in parts:
        path += _between(path, part) + part
    return path + _ending(path) if shape.endswith("*") else path


def _between(path: str, following: str) -> str:
    """What a star most likely stands for, from the text on either side of it."""
    starts_parameter = following.startswith("&") or _PARAMETER.match(following)
    if following.startswith("="):
        return "id"
    if "?" in path:
        if following.startswith("&"):
            return _ending(path)
        if following.startswith("."):
            return "example" if path.endswith("=") else f"{_ending(path)}&file=example"
        return "" if path.endswith(("?", "&")) else f"{_ending(path)}&"
    if following.startswith("&"):
        return f"{_ending(path)}?page=2"
    if starts_parameter or (_FILE_NAME.fullmatch(path) and following[0].isalpha()):
        return f"{_ending(path)}?"
    if path[-1].isalnum():
        return "-" if following[0].isalnum() else ""
    return "" if following[0].isalnum() else "example"


def _ending(path: str) -> str:
    """What completes a path that breaks off: a value for its parameter, or the rest of a word."""
    if "?" not in path:
        return "example" if path.endswith(("-", "_", ":")) else "html" if path[-1] == "." else ""
    parameter = re.split("[?&]", path)[-1]
    if not parameter:
        return "page=2" if path.endswith("?") else "ref=mail"
    if parameter.endswith("="):
        return "1"
    if "=" in parameter:
        return ""
    return "id=1" if parameter.endswith(("-", "_", ".")) else "=1"


def _rule_sets(robots: Robots, bots: Iterable[Bot]) -> list[list[Rule]]:
    """The rules that the bots follow, each set once, in the file's order."""
    choices = (robots.choice(bot).groups for bot in bots)
    distinct = {tuple(group.first_line for group in groups): groups for groups in choices}
    return [
        list(islice(chain.from_iterable(group.rules for group in groups), _RULES_READ))
        for groups in distinct.values()
    ]


def _paths_for(rules: Sequence[Rule]) -> Iterator[str]:
    """Paths for the rules of each sort in turn, so that many of one sort can't hide the others."""
    sorts = grouped(rules, lambda rule: (rule.allow, "*" in rule.pattern, rule.pattern[-1] in "/$"))
    for turn, one_of_each in enumerate(zip_longest(*sorts.values())):
        for rule in filter(None, one_of_each):
            if path := _sample_path(rule.pattern):
                yield path
                if turn % 3 == 0 and (neighbour := _just_beside(rule, path)):
                    yield neighbour


def _just_beside(rule: Rule, path: str) -> str | None:
    """A path that differs a little, in a way that people tend to misjudge."""
    page, _, query = path.partition("?")
    if query:
        return f"{page}?lang=en&{query}" if "?" in rule.pattern else None
    if rule.pattern.endswith("$") or _FILE_NAME.fullmatch(path):
        return f"{page}?ref=mail"
    if path.endswith("/"):
        return path[:-1]
    return f"{path}-guide" if re.search(r"/[A-Za-z-]*[a-z]$", path) else None
