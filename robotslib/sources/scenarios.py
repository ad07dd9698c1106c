"""A scenario as text: for a share link, a saved file, and the draft that a browser keeps.

Format 1 is `1.CORE.LIST.FILES`. Each part is JSON, deflated, in URL-safe Base64, and the last two
may be empty. They are packed apart so that a keystroke repacks only the first. A file's bytes
stand in the JSON as Latin-1 text, which keeps every one of them.
"""

import base64
import json
import math
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Any

from robotslib.bots import DEFAULT_BOTS, Bot, find_bot
from robotslib.errors import RobotsError
from robotslib.robots import Robots
from robotslib.sources.unpacking import MAX_UNPACKED
from robotslib.sources.url_lists import UrlList, gather, numbered
from robotslib.status import Status
from robotslib.urls import read_origin

VERSION = "1"
MAX_LINK_LENGTH = 8000
MAX_LINK_UNPACKED = 12_000_000
MAX_BOTS = 60
FILE_HEADER = b"robotslib scenario"

_LIST_FACTS: dict[str, Callable[[Any], Any]] = {
    "column": lambda name: name and str(name),
    "weight_column": lambda name: name and str(name),
    "notes": lambda notes: tuple(map(str, notes)),
    "partial": bool,
    "is_sitemap": bool,
}


@dataclass(frozen=True, eq=False)
class Imported:
    """A list of URLs from a file or a site, as opposed to the typed ones."""

    name: str
    urls: UrlList
    upload: bytes = field(default=b"", repr=False)
    """The file as it came, while there is another column to choose from it."""
    packed: str = field(init=False, repr=False)

    def __post_init__(self) -> None:
        urls = self.urls
        data = {name: getattr(urls, name) for name in ("urls", "weights", *_LIST_FACTS)}
        object.__setattr__(self, "packed", _pack_json(data | {"name": self.name}))


@dataclass(frozen=True, kw_only=True)
class Scenario:
    """A file, the URLs and bots that it is tried on, and the cell that is explained."""

    draft: Robots
    loaded: Robots
    """The file as it was before any edits."""
    truncated: bool = False
    stand_in: Robots | None = None
    """A server's answer other than the file, real or simulated, which decides in its place."""
    typed: str = ""
    imported: Imported | None = None
    bots: tuple[Bot, ...] = DEFAULT_BOTS
    selected: tuple[Bot, str] = (DEFAULT_BOTS[0], "/")
    compared_with: Robots | None = None
    """A second file to compare with, in place of the one as loaded."""
    others: tuple[Robots, ...] = ()

    def parts(self) -> dict[str, Any]:
        return {part.name: getattr(self, part.name) for part in fields(Scenario)}


def pack_parts(scenario: Scenario) -> tuple[str, str, str]:
    core = {
        "draft": _plain(scenario.draft),
        "loaded": None if scenario.loaded == scenario.draft else _plain(scenario.loaded),
        "truncated": scenario.truncated,
        "stand_in": scenario.stand_in and _plain(scenario.stand_in),
        "typed": scenario.typed,
        "bots": [bot.name for bot in scenario.bots],
        "selected": [scenario.selected[0].name, scenario.selected[1]],
    }
    listed = scenario.imported.packed if scenario.imported else ""
    return (
        f"{VERSION}.{_pack_json(core)}",
        listed,
        _pack_files(scenario.compared_with, scenario.others),
    )


def pack(scenario: Scenario) -> str:
    return ".".join(pack_parts(scenario))


def pack_for_link(scenario: Scenario) -> str:
    """Only the draft travels: lines that were deleted before sharing must not come along."""
    return pack(replace(scenario, loaded=scenario.draft, compared_with=None))


@lru_cache(maxsize=8)
def _pack_files(compared_with: Robots | None, others: tuple[Robots, ...]) -> str:
    if compared_with is None and not others:
        return ""
    return _pack_json(
        {"rival": compared_with and _plain(compared_with), "others": list(map(_plain, others))}
    )


def unpack(text: str, limit: int = MAX_UNPACKED) -> Scenario:
    """The scenario in a text that anybody may have written. Nothing in it is fetched."""
    version, _, rest = text.strip().partition(".")
    if version.isdigit() and version != VERSION:
        raise RobotsError("This scenario is from a newer robotslib. Upgrade to open it.")
    with _damage_explained():
        core, listed, files = (_unpack_json(part, limit) for part in rest.split("."))
        draft, (bot, url) = _robots(core["draft"]), core["selected"]
        if not 0 < len(core["bots"]) <= MAX_BOTS:
            raise ValueError
        return Scenario(
            draft=draft,
            loaded=_robots(core["loaded"]) if core["loaded"] else draft,
            truncated=bool(core["truncated"]),
            stand_in=_robots(core["stand_in"]) if core["stand_in"] else None,
            typed=str(core["typed"]),
            imported=_imported(listed, draft.origin) if listed else None,
            bots=tuple(dict.fromkeys(map(find_bot, core["bots"]))),
            selected=(find_bot(bot), str(url)),
            compared_with=_robots(files["rival"]) if files and files["rival"] else None,
            others=tuple(map(_robots, files["others"])) if files else (),
        )


def _plain(robots: Robots) -> dict[str, object]:
    return {
        "content": robots.content.decode("latin-1"),
        "origins": robots.origins,
        "source": robots.source,
        "status": robots.status.code,
        "cause": robots.status.cause,
    }


def _robots(plain: Any) -> Robots:
    status = Status(None if plain["status"] is None else int(plain["status"]), str(plain["cause"]))
    origins = tuple(map(read_origin, plain["origins"]))
    return Robots(plain["content"].encode("latin-1"), origins, str(plain["source"]), status)


def _imported(plain: Any, home: str | None) -> Imported:
    urls, weights = gather(numbered(plain["urls"]), home), plain["weights"]
    if weights and (len(weights) != len(urls.addresses) or not all(map(math.isfinite, weights))):
        raise ValueError
    facts = {name: read(plain[name]) for name, read in _LIST_FACTS.items()}
    return Imported(str(plain["name"]), replace(urls, weights=weights or None, **facts))


def _pack_json(data: object) -> str:
    packed = zlib.compress(json.dumps(data, separators=(",", ":")).encode(), level=3)
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def _unpack_json(text: str, limit: int) -> Any:
    if not text:
        return None
    inflater = zlib.decompressobj()
    data = inflater.decompress(base64.urlsafe_b64decode(text + "=="), limit)
    if inflater.unconsumed_tail:
        raise RobotsError(f"This unpacks to more than {limit // 10**6} MB, the limit.")
    return json.loads(data)


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except RobotsError:
        raise
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        OverflowError,
        RecursionError,
        zlib.error,
    ):
        raise RobotsError("This link or file is damaged. Was it cut short when copied?") from None
