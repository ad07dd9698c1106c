"""An exercise or a quiz as text: the fragment of a link, or a file when that is too long.

The text is `exercise=DATA.v1` or `quiz=DATA.v1`, with the data packed by `app/links.py`. The
version stands last so that a link ends in a digit, which no chat or mail program takes for
punctuation. A file is the same text under a heading. An earlier kind of quiz link,
`quiz=NUMBER.SCENARIO`, opens too.

Anybody may have written such a text. Nothing in it is fetched, and an exercise is held to the
same limits as when it was made.
"""

import re
from hashlib import sha256
from typing import Any

from robotslib.app import packing
from robotslib.app.links import (
    COURSE_HEADING,
    Link,
    damage_explained,
    pack_json,
    read_link,
    unpack_json,
)
from robotslib.bots import bot_named
from robotslib.common.wording import shorten, visible
from robotslib.course.exercises import (
    MAX_BOTS,
    MAX_URLS,
    covered_paths,
    for_learners,
    make_exercise,
)
from robotslib.course.model import Task
from robotslib.course.quiz import MAX_NUMBER, MAX_OWN_URLS, Quiz, make_quiz
from robotslib.errors import RobotsError
from robotslib.parser import SIZE_LIMIT
from robotslib.provenance import Source, SourceKind
from robotslib.robots import Robots

_VERSION = 1
_MAX_UNPACKED = 8_000_000
_DATA = re.compile(r"([\w-]+)\.v(\d{1,9})\W*")
_EARLIER_QUIZ = re.compile(r"(\d{1,9})\.(1\.[\w-]+)\.*")


def fragment(work: Task | Quiz) -> str:
    """What follows the “#” in a link to the course."""
    return f"{_kind(work)}={pack_json(_plain(work))}.v{_VERSION}"


def as_file(work: Task | Quiz) -> bytes:
    return f"{COURSE_HEADING}\n{fragment(work)}\n".encode()


def file_name(work: Task | Quiz) -> str:
    return f"{_kind(work)}.robotslib"


def key_of(work: Task | Quiz) -> str:
    """A short name to keep a learner's progress under."""
    digest = sha256(ascii(_plain(work)).encode()).hexdigest()
    return f"{_kind(work)}-{digest[:12]}"


def work_in(link: Link) -> Task | Quiz:
    with damage_explained():
        if earlier := _EARLIER_QUIZ.fullmatch(link.data):
            scenario = packing.unpack(f"{earlier[2]}..", _MAX_UNPACKED)
            return make_quiz(scenario.draft, number=int(earlier[1]))
        parts = _DATA.fullmatch(link.data)
        if parts is None:
            raise ValueError
        if int(parts[2]) > _VERSION:
            raise RobotsError(f"This {link.kind} is from a newer robotslib. Upgrade to open it.")
        plain = unpack_json(parts[1], _MAX_UNPACKED)
        return _exercise(plain) if link.kind == "exercise" else _quiz(plain)


def read_file(content: bytes, name: str = "") -> Task | Quiz:
    """A saved exercise or quiz. Any other file is taken for a robots.txt to make a quiz on."""
    text = content.decode("utf-8-sig", errors="replace").strip()
    link = read_link(text) if text.startswith(COURSE_HEADING) else None
    return (
        work_in(link) if link else make_quiz(Robots(content, source=Source(SourceKind.FILE, name)))
    )


def _kind(work: Task | Quiz) -> str:
    return "quiz" if isinstance(work, Quiz) else "exercise"


def _plain(work: Task | Quiz) -> dict[str, object]:
    """A file's bytes stand in the JSON as Latin-1 text, which keeps every one of them."""
    if isinstance(work, Quiz):
        return {
            "file": work.robots.content[:SIZE_LIMIT].decode("latin-1"),
            "site": work.site,
            "urls": work.urls,
            "number": work.number,
        }
    return {
        "start": work.start.content.decode("latin-1"),
        "solution": work.solution.content.decode("latin-1"),
        "goal": work.goal,
        "hints": work.hints,
        "urls": work.urls,
        "only_listed": work.only_listed,
        "bots": [bot.name for bot in work.bots],
    }


def _exercise(plain: Any) -> Task:
    return make_exercise(
        Robots(plain["start"].encode("latin-1")),
        Robots(plain["solution"].encode("latin-1")),
        plain["goal"],
        hints=_texts(plain["hints"], MAX_URLS),
        urls=_texts(plain["urls"], MAX_URLS),
        only_listed=bool(plain["only_listed"]),
        bots=[bot_named(_name(name)) for name in _texts(plain["bots"], MAX_BOTS)],
        is_handed_out=True,
    )


def _quiz(plain: Any) -> Quiz:
    robots, number = for_learners(Robots(plain["file"].encode("latin-1"))), int(plain["number"])
    if not 0 <= number <= MAX_NUMBER:
        raise ValueError
    urls = covered_paths(robots, _texts(plain["urls"], MAX_OWN_URLS))
    return Quiz(robots, _name(plain["site"]), tuple(urls), number)


def _texts(plain: Any, most: int) -> list[str]:
    if not isinstance(plain, list) or len(plain) > most:
        raise ValueError
    if not all(isinstance(text, str) for text in plain):
        raise ValueError
    return plain


def _name(text: str) -> str:
    return shorten(visible(text), 100)
