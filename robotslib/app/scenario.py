"""A scenario as text: for a share link, a saved file, and the draft that a browser keeps.

Format 1 is `1.CORE.LIST.FILES`. Each part is packed JSON. The last two may be empty, and then the
dots at the end may be left out. They are packed apart so that a keystroke repacks only the first.
A file's bytes stand in the JSON as Latin-1 text, which keeps every one of them. Keys that are read
with `get` are optional.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from robotslib.app.links import (
    MAX_LINK_UNPACKED,
    SCENARIO_HEADING,
    damage_explained,
    pack_json,
    unpack_json,
    without_file_logins,
)
from robotslib.bots import CATALOGUE, DEFAULT_BOTS, Bot, find_bot, find_bots
from robotslib.errors import RobotsError
from robotslib.parser import SIZE_LIMIT
from robotslib.robots import Robots
from robotslib.sources.lists.compression import MAX_UNPACKED
from robotslib.sources.lists.reading import read_typed
from robotslib.sources.lists.url_list import UrlList, gather, numbered
from robotslib.status import Status
from robotslib.urls import Urls, read_origin, split_login, without_logins, without_own_login

VERSION = "1"
MAX_BOTS = 60
MAX_OTHERS = 100
BLANK = "A blank file"
AWAITED = "The file to paste"
"""The source of an empty file in place of one that we could not read."""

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
    """The file as it came, while another column or encoding can be chosen for it."""
    is_private: bool = False
    """Its URLs were seen behind a login and can hold tokens, so `shareable` leaves them out."""
    packed: str = field(init=False, repr=False)

    def __post_init__(self) -> None:
        urls = self.urls
        data = {name: getattr(urls, name) for name in ("urls", "weights", *_LIST_FACTS)}
        data["column"] = urls.column and without_logins(urls.column)
        own = {"name": self.name, "private": self.is_private}
        object.__setattr__(self, "packed", pack_json(data | own))


@dataclass(frozen=True, kw_only=True)
class Scenario:
    """A file, the URLs and bots that it is tried on, and the cell that is explained."""

    draft: Robots
    loaded: Robots
    """The file as it was before any edits, or the error that its site gave."""
    truncated: bool = False
    """Whether the site's file goes on past what we hold of it."""
    error: Robots | None = None
    """A server's answer other than the file, real or simulated, which decides in its place."""
    typed: str = ""
    fetched_pages: tuple[str, ...] = ()
    """Those of the typed URLs that Fetch put there. They go with their site's file."""
    imported: Imported | None = None
    former_list: str = ""
    """The name of a list that belongs here, but was not kept."""
    bots: tuple[Bot, ...] = DEFAULT_BOTS
    hidden_bots: tuple[Bot, ...] = ()
    selected: tuple[Bot, str] = (DEFAULT_BOTS[0], "/")
    compared_with: Robots | None = None
    """A second file to compare with, in place of the one as loaded."""
    others: tuple[Robots, ...] = ()
    expected: str = ""
    """The expectations, as typed."""

    @property
    def robots(self) -> Robots:
        """The file that decides."""
        return self.error or self.draft

    @property
    def is_edited(self) -> bool:
        return self.draft.content != self.loaded.content

    @property
    def is_waiting(self) -> bool:
        """Whether the editor waits for a paste. That is no empty file, and gives no verdict."""
        return self.draft.source == AWAITED and not self.error

    @property
    def original(self) -> Robots:
        """That a site has no file is something to compare a first draft with. An outage is not."""
        return self.loaded if self.loaded.status.is_conclusive else editable(self.loaded)

    @property
    def earlier(self) -> Robots:
        """The file to compare with. A server's status is no edit, so it is compared with itself."""
        return self.error or self.compared_with or self.original

    @cached_property
    def typed_urls(self) -> UrlList:
        try:
            return read_typed(self.typed, self.draft.origin)
        except RobotsError as error:
            return UrlList(notes=(str(error),))

    @cached_property
    def urls(self) -> Urls:
        """The typed URLs, and then the loaded list."""
        typed = self.typed_urls
        return typed.joined_with(self.imported.urls, self.draft.origin) if self.imported else typed

    @property
    def sitemap_urls(self) -> Urls:
        return self.imported.urls if self.imported and self.imported.urls.is_sitemap else Urls()

    @property
    def lacks_its_end(self) -> bool:
        """Whether the draft is still the start of a longer file, and not a text in its place."""
        return self.truncated and len(self.draft.content) > SIZE_LIMIT


def editable(robots: Robots) -> Robots:
    """The file, or in place of an error a blank one for that site, which no server gave."""
    return robots if robots.status.is_file else Robots(b"", robots.origins, BLANK)


def pack_parts(scenario: Scenario) -> tuple[str, str, str]:
    """The version with the core, the list, and the other files. No typed URL keeps a password."""
    bot, url = scenario.selected
    core = {
        "draft": _plain(scenario.draft),
        "loaded": None if scenario.loaded == scenario.draft else _plain(scenario.loaded),
        "truncated": scenario.truncated,
        "stand_in": scenario.error and _plain(scenario.error),
        "typed": re.sub(r"[^\t\n]+", _cell_without_login, scenario.typed),
        "fetched_pages": scenario.fetched_pages,
        "expected": without_logins(scenario.expected),
        "former_list": scenario.former_list,
        "bots": [bot.name for bot in scenario.bots],
        "hidden_bots": [bot.name for bot in scenario.hidden_bots],
        "selected": [bot.name, url],
    }
    files = {
        "rival": scenario.compared_with and _plain(scenario.compared_with),
        "others": list(map(_plain, scenario.others)),
    }
    return (
        f"{VERSION}.{pack_json(core)}",
        scenario.imported.packed if scenario.imported else "",
        pack_json(files) if any(files.values()) else "",
    )


def _cell_without_login(cell: re.Match[str]) -> str:
    """What was typed, less any login. Of one that is unclear or unfinished, nothing is kept."""
    try:
        url, login = split_login(cell[0].strip())
    except RobotsError:
        return ""
    return url if login else cell[0]


def pack(scenario: Scenario) -> str:
    return ".".join(pack_parts(scenario)).rstrip(".")


def shareable(scenario: Scenario) -> Scenario:
    """Without a private list, and without any of its URLs as the selected one."""
    if not (scenario.imported and scenario.imported.is_private):
        return scenario
    (bot, url), typed = scenario.selected, scenario.typed.split()
    if url in scenario.imported.urls.urls and url not in typed:
        url = typed[0] if typed else "/"
    return replace(scenario, imported=None, selected=(bot, url))


def pack_for_link(scenario: Scenario) -> str:
    """Only the draft travels: lines that were deleted before sharing must not come along."""
    scenario = shareable(scenario)
    return _pack_for_others(
        replace(scenario, loaded=scenario.draft, compared_with=None, former_list="")
    )


def as_file(scenario: Scenario) -> str:
    return f"{SCENARIO_HEADING}\n{_pack_for_others(scenario)}"


def _pack_for_others(now: Scenario) -> str:
    def clean(file: Robots) -> Robots:
        return replace(file, content=without_file_logins(file.content))

    files = {
        name: clean(file)
        for name in ("draft", "loaded", "compared_with")
        if (file := getattr(now, name))
    }
    return pack(replace(now, **files, others=tuple(map(clean, now.others))))  # type: ignore[arg-type]


def unpack(text: str, limit: int = MAX_UNPACKED) -> Scenario:
    """The scenario in a text that anybody may have written. Nothing in it is fetched."""
    version, *parts = text.strip().rstrip(".").split(".")
    if version.isdigit() and version != VERSION:
        raise RobotsError("This scenario is from a newer robotslib. Upgrade to open it.")
    with damage_explained():
        parts += [""] * (3 - len(parts))
        core, listed, files = (unpack_json(part, limit) for part in parts)
        draft, (bot, url) = _robots(core["draft"]), core["selected"]
        if files and len(files["others"]) > MAX_OTHERS:
            raise RobotsError(f"This holds more than {MAX_OTHERS} other sites' files, the limit.")
        loaded = _robots(core["loaded"]) if core["loaded"] else draft
        if draft.content != loaded.content:
            draft = replace(draft, edited=True)
        return Scenario(
            draft=draft,
            loaded=loaded,
            truncated=bool(core["truncated"]),
            error=_robots(core["stand_in"]) if core["stand_in"] else None,
            typed=re.sub(r"[^\t\n]+", _cell_without_login, str(core["typed"])),
            fetched_pages=tuple(map(str, core.get("fetched_pages", ()))),
            expected=str(core.get("expected", "")),
            imported=_imported(listed, draft.origin) if listed else None,
            former_list=str(core.get("former_list", "")),
            bots=_bots(core["bots"], least=1),
            hidden_bots=_bots(core.get("hidden_bots", ()), least=0),
            selected=(find_bot(bot), without_own_login(str(url))),
            compared_with=_robots(files["rival"]) if files and files["rival"] else None,
            others=tuple(map(_robots, files["others"])) if files else (),
        )


def unpack_link(text: str) -> Scenario:
    """The scenario in a link. That a site served its file is only its sender's word."""
    scenario = unpack(text, MAX_LINK_UNPACKED)
    if scenario.draft.edited or not scenario.draft.source.startswith(("http://", "https://")):
        return scenario
    copy = replace(scenario.draft, source=f"A shared copy of {scenario.draft.source}")
    return replace(scenario, draft=copy, loaded=copy)


def _bots(names: Any, least: int) -> tuple[Bot, ...]:
    # A page's resources bring their own bots along, past the limit on those that a user adds.
    if not least <= len(names) <= MAX_BOTS + len(CATALOGUE):
        raise ValueError
    return find_bots(names)


def _plain(robots: Robots) -> dict[str, object]:
    return {
        "content": robots.content.decode("latin-1"),
        "origins": robots.origins,
        "source": robots.source,
        "status": robots.status.code,
        "cause": robots.status.cause,
        "simulated": robots.status.simulated,
        "redirected_to": robots.redirected_to,
        "edited": robots.edited,
        "login": robots.fetched_with_login,
    }


def _robots(plain: Any) -> Robots:
    code = None if plain["status"] is None else int(plain["status"])
    return Robots(
        plain["content"].encode("latin-1"),
        tuple(map(read_origin, plain["origins"])),
        str(plain["source"]),
        Status(code, str(plain["cause"]), bool(plain.get("simulated"))),
        redirected_to=str(plain.get("redirected_to", "")),
        edited=bool(plain.get("edited")),
        fetched_with_login=bool(plain.get("login")),
    )


def _imported(plain: Any, home: str | None) -> Imported:
    urls, weights = gather(numbered(plain["urls"]), home), plain["weights"]
    if weights and (len(weights) != len(urls.addresses) or not all(map(math.isfinite, weights))):
        raise ValueError
    facts = {name: read(plain[name]) for name, read in _LIST_FACTS.items()}
    urls = replace(urls, weights=weights or None, **facts)
    return Imported(str(plain["name"]), urls, is_private=bool(plain.get("private")))
