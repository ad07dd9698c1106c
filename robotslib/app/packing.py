"""A scenario as text: for a share link, a saved file, and the draft that a browser keeps.

Format 1 is `1.CORE.LIST.FILES`, and then a part for each further list. Each part is packed JSON.
All but the first may be empty, and then the dots at the end may be left out. They are packed apart
so that a keystroke repacks only the first. A file's bytes stand in the JSON as Latin-1 text, which
keeps every one of them. Keys that are read with `get` are optional.
"""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from robotslib.app.links import (
    MAX_LINK_UNPACKED,
    SCENARIO_HEADING,
    damage_explained,
    pack_json,
    unpack_json,
    without_file_logins,
)
from robotslib.app.scenario import (
    MAX_BOTS,
    MAX_LISTS,
    MAX_OTHERS,
    FromExample,
    LoadedList,
    LoadedLists,
    Scenario,
    editable,
    shareable,
)
from robotslib.bots import CATALOGUE, Bot, find_bot, find_bots
from robotslib.errors import RobotsError
from robotslib.provenance import Source, SourceKind
from robotslib.robots import Robots
from robotslib.sources.lists.compression import MAX_UNPACKED
from robotslib.sources.lists.url_list import gather, numbered
from robotslib.status import Status
from robotslib.urls import (
    data_without_logins,
    may_hold_login,
    read_origin,
    split_login,
    without_logins,
    without_own_login,
)

VERSION = "1"


class Parts(NamedTuple):
    """With dots between them, these make the text."""

    core: str
    first_list: str
    files: str
    further_lists: str


def pack_parts(scenario: Scenario) -> Parts:
    """No typed URL keeps a password."""
    bot, url = scenario.selected
    core = {
        "draft": _plain(scenario.draft),
        "loaded": None if scenario.loaded == scenario.draft else _plain(scenario.loaded),
        "truncated": scenario.truncated,
        "stand_in": scenario.error and _plain(scenario.error),
        "typed": _without_typed_logins(scenario.typed),
        "fetched_pages": data_without_logins(scenario.fetched_pages),
        "from_example": scenario.from_example._asdict(),
        "expected": without_logins(scenario.expected),
        "former_list": scenario.lost_lists,
        "bots": [bot.name for bot in scenario.bots],
        "hidden_bots": [bot.name for bot in scenario.hidden_bots],
        "selected": [bot.name, without_logins(url)],
    }
    files = {
        "rival": scenario.compared_with and _plain(scenario.compared_with),
        "others": list(map(_plain, scenario.others)),
    }
    return Parts(
        core=f"{VERSION}.{pack_json(core)}",
        first_list=pack_lists(scenario.lists[:1]),
        files=pack_json(files) if any(files.values()) else "",
        further_lists=pack_lists(scenario.lists[1:]),
    )


def pack(scenario: Scenario) -> str:
    return ".".join(pack_parts(scenario)).rstrip(".")


def pack_lists(lists: Iterable[LoadedList]) -> str:
    return ".".join(each.packed for each in lists)


def pack_for_link(scenario: Scenario) -> str:
    """With the file as loaded and any second file, so that the reader sees the same changes."""
    return _pack_for_others(replace(shareable(scenario), lost_lists=""))


def as_file(scenario: Scenario) -> str:
    return f"{SCENARIO_HEADING}\n{_pack_for_others(scenario)}"


def _pack_for_others(scenario: Scenario) -> str:
    def clean(file: Robots) -> Robots:
        return replace(file, content=without_file_logins(file.content))

    return pack(
        replace(
            scenario,
            draft=clean(scenario.draft),
            loaded=clean(scenario.loaded),
            compared_with=scenario.compared_with and clean(scenario.compared_with),
            others=tuple(map(clean, scenario.others)),
        )
    )


def _without_typed_logins(typed: str) -> str:
    """The typed URLs without passwords. If a password has no clear end, its URL is dropped."""

    def without_login(cell: re.Match[str]) -> str:
        try:
            url, login = split_login(cell[0].strip())
        except RobotsError:
            return ""
        kept = url if login else cell[0]
        return without_logins(kept) if may_hold_login(kept) else kept

    return re.sub(r"[^\t\n]+", without_login, typed)


def _plain(robots: Robots) -> dict[str, object]:
    return {
        "content": robots.content.decode("latin-1"),
        "origins": robots.origins,
        "stands_in_for": robots.stands_in_for,
        "kind": robots.source.kind,
        "name": robots.source.name,
        "redirected_to": robots.source.redirected_to,
        "login": robots.source.with_login,
        "shared": robots.source.is_shared,
        "status": robots.status.code,
        "cause": robots.status.cause,
        "simulated": robots.status.simulated,
        "broken_redirect": robots.status.is_broken_redirect,
        "edited": robots.edited,
    }


def unpack(text: str, limit: int = MAX_UNPACKED) -> Scenario:
    """The scenario in a text that anybody may have written. Nothing in it is fetched."""
    version, *parts = text.strip().rstrip(".").split(".")
    if version.isdigit() and version != VERSION:
        raise RobotsError("This scenario is from a newer robotslib. Upgrade to open it.")
    with damage_explained():
        parts += [""] * (3 - len(parts))
        packed_core, first_list, packed_files, *further_lists = parts
        core, files = unpack_json(packed_core, limit), unpack_json(packed_files, limit)
        if files and len(files["others"]) > MAX_OTHERS:
            raise RobotsError(
                f"This contains more than {MAX_OTHERS} other sites' files, the limit."
            )
        draft, (bot, url) = _robots(core["draft"]), core["selected"]
        loaded = _robots(core["loaded"]) if core["loaded"] else draft
        error = _robots(core["stand_in"]) if core["stand_in"] else None
        if draft.content != loaded.content:
            draft = replace(draft, edited=True)
        is_blank = draft.source.kind is SourceKind.BLANK and not draft.content
        if is_blank and error and not error.status.simulated:
            draft = editable(error)
        return Scenario(
            draft=draft,
            loaded=loaded,
            truncated=bool(core["truncated"]),
            error=error,
            typed=_without_typed_logins(str(core["typed"])),
            fetched_pages=tuple(map(str, core.get("fetched_pages", ()))),
            from_example=_from_example(core.get("from_example", {})),
            expected=str(core.get("expected", "")),
            lists=unpack_lists(".".join([first_list, *further_lists]), draft.origin, limit),
            lost_lists=str(core.get("former_list", "")),
            bots=_bots(core["bots"], least=1),
            hidden_bots=_bots(core.get("hidden_bots", ()), least=0),
            selected=(find_bot(bot), without_own_login(str(url))),
            compared_with=_robots(files["rival"]) if files and files["rival"] else None,
            others=tuple(map(_robots, files["others"])) if files else (),
        )


def unpack_lists(text: str, home: str | None, limit: int = MAX_UNPACKED) -> LoadedLists:
    parts = list(filter(None, text.split(".")))
    if len(parts) > MAX_LISTS:
        raise RobotsError(f"This contains more than {MAX_LISTS} lists, the limit.")
    with damage_explained():
        return LoadedLists([_list(unpack_json(part, limit), home) for part in parts])


def unpack_link(text: str) -> Scenario:
    """The scenario in a link. Its files are marked as shared, since we did not fetch them."""

    def shared(file: Robots) -> Robots:
        if not file.source.is_from_site:
            return file
        return replace(file, source=replace(file.source, is_shared=True))

    scenario = unpack(text, MAX_LINK_UNPACKED)
    return replace(
        scenario,
        draft=shared(scenario.draft),
        loaded=shared(scenario.loaded),
        error=scenario.error and shared(scenario.error),
        compared_with=scenario.compared_with and shared(scenario.compared_with),
        others=tuple(map(shared, scenario.others)),
    )


def _from_example(plain: Any) -> FromExample:
    urls = tuple(map(str, plain.get("urls", ())))
    return FromExample(urls, str(plain.get("expected", "")), str(plain.get("bot", "")))


def _bots(names: Any, least: int) -> tuple[Bot, ...]:
    # A page's resources bring their own bots along, past the limit on those that a user adds.
    if not least <= len(names) <= MAX_BOTS + len(CATALOGUE):
        raise ValueError
    return find_bots(names)


def _robots(plain: Any) -> Robots:
    if "kind" not in plain:
        plain = plain | _from_label(str(plain["source"]), str(plain["cause"]))
    source = Source(
        SourceKind(plain["kind"]),
        str(plain["name"]),
        redirected_to=str(plain.get("redirected_to", "")),
        with_login=bool(plain.get("login")),
        is_shared=bool(plain.get("shared")),
    )
    status = Status(
        None if plain["status"] is None else int(plain["status"]),
        str(plain["cause"]),
        simulated=bool(plain.get("simulated")),
        is_broken_redirect=bool(plain.get("broken_redirect")),
    )
    return Robots(
        plain["content"].encode("latin-1"),
        tuple(map(read_origin, plain["origins"])),
        source,
        status,
        stands_in_for=tuple(map(read_origin, plain.get("stands_in_for", ()))),
        edited=bool(plain.get("edited")),
    )


_KINDS_BY_LABEL = {
    "": SourceKind.TEXT,
    "The example": SourceKind.EXAMPLE,
    "A blank file": SourceKind.BLANK,
    "Your pasted file": SourceKind.PASTED,
    "The file to paste": SourceKind.UNREAD,
}


def _from_label(label: str, cause: str) -> dict[str, object]:
    """The keys for what versions up to 0.3 stored as English."""
    for start, kind in (
        ("A shared copy of ", SourceKind.FETCHED),
        ("The bookmarklet's copy of ", SourceKind.BOOKMARKLET),
        ("Your pasted file for ", SourceKind.PASTED),
    ):
        if label.startswith(start):
            is_shared = kind is SourceKind.FETCHED
            return {"kind": kind, "name": label[len(start) :], "shared": is_shared, "cause": ""}
    if label in _KINDS_BY_LABEL:
        return {"kind": _KINDS_BY_LABEL[label], "name": ""}
    if label.startswith(("http://", "https://")):
        is_broken = cause.endswith("which bots count as status 404.")
        return {"kind": SourceKind.FETCHED, "name": label, "broken_redirect": is_broken}
    return {"kind": SourceKind.FILE, "name": label}


def _list(plain: Any, home: str | None) -> LoadedList:
    urls, weights = gather(numbered(plain["urls"]), home), plain["weights"]
    if weights and (len(weights) != len(urls.addresses) or not all(map(math.isfinite, weights))):
        raise ValueError
    urls = replace(
        urls,
        weights=weights or None,
        column=plain["column"] and str(plain["column"]),
        weight_column=plain["weight_column"] and str(plain["weight_column"]),
        notes=tuple(map(str, plain["notes"])),
        partial=bool(plain["partial"]),
        is_sitemap=bool(plain["is_sitemap"]),
    )
    return LoadedList(str(plain["name"]), urls, is_private=bool(plain.get("private")))
