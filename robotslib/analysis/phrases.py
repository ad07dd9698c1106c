"""Patterns in plain words.

A pattern is read as a *phrase*: a form ("that end in"), the scope before its first `*` ("/core/")
and the item that fills the form (".css"). Patterns that differ only in the item share one clause,
and twins such as `?sort=` and `&sort=` become one phrase.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import Enum
from itertools import dropwhile
from typing import NamedTuple

from robotslib.common.wording import quote, series
from robotslib.patterns import Glob

_PARAMETER = re.compile(r"[?&][^?&/]+")
_FILE_TYPE = re.compile(r"\.[A-Za-z0-9]{1,8}")
_DOCUMENT = re.compile(r"[^?]*\.(txt|md|html?|pdf|xml|docx?|xlsx?|ico|png|gif|jpe?g)", re.I)
_ROOM = 250  # The letters that a list of items may take before the rest is only counted.


class Form(Enum):
    """What a pattern asks of a URL. The value is its wording."""

    SITE = "the whole site"
    HOME = "the home page"
    FOLDER = "the folder{s} {all}"
    DOCUMENT = "the file{s} {all}"
    PAGE = "just the URL{s} {all}"
    PAGE_AND_FOLDER = "the page{s} {all} with everything below"
    QUERIED = "{any} with any query string"
    STARTS = "URLs that start with {any}"
    QUERY = "{urls} with any query string"
    CONTAINS = "{urls} that contain {any}"
    DEEP = "{urls} below {subfolders}"
    DEEPER = "{urls} with {any} below {subfolders}"
    ENDS = "{urls} that end in {any}"
    FILE_TYPE = "{urls} that end in {any}, with or without a query string"
    PARAMETER = "{urls} with {parameter}"
    FIRST_PARAMETER = "{urls} with {parameter} in first place"
    LATER_PARAMETER = "{urls} with {parameter} after an “&”"
    IN_QUERY = "{urls} with {any} anywhere in the query"


class Phrase(NamedTuple):
    """A pattern's form and scope, and the texts that must follow one another in a URL."""

    form: Form
    scope: str = ""
    texts: tuple[str, ...] = ()
    anchored: bool = False
    """Whether the last of several texts must end the URL."""
    depth: int = 0
    """How many subfolders must come between the scope and the texts."""

    @property
    def kind(self) -> tuple[Form, str, int]:
        """What the phrases of one clause have in common."""
        return self.form, self.scope, self.depth

    @property
    def subject(self) -> tuple[str, tuple[str, ...]]:
        """What twins have in common: `?x=` and `&x=`, `.css$` and `.css?`, `/a$` and `/a/`."""
        if len(self.texts) != 1:
            return self.scope, (self.form.name, *self.texts)
        return self.scope, (self.texts[0].lstrip("?&").removesuffix("?").removesuffix("/"),)

    @property
    def is_file_type(self) -> bool:
        return len(self.texts) == 1 and bool(_FILE_TYPE.fullmatch(self.texts[0].removesuffix("?")))


def phrase_of(pattern: str) -> Phrase:
    """How a pattern that can match something is put in words."""
    glob = Glob.of(pattern)
    head, *rest = glob.parts
    anchored = glob.anchored and not (rest and not rest[-1])
    later = tuple(part for part in rest if part)
    if not later:
        return _without_star(head, anchored)
    if anchored and len(later) == 1 and not later[0].startswith("/"):
        return Phrase(Form.ENDS, head, later)
    if anchored and _FILE_TYPE.fullmatch(later[-1]):
        return Phrase(Form.ENDS, "*".join(glob.parts[:-1]), later[-1:])
    if not anchored and (in_query := _in_query(head, later)):
        return in_query
    if head.endswith("/") and later[0].startswith("/"):
        return _in_subfolder(head, later, anchored)
    return Phrase(Form.CONTAINS, head, later, anchored)


def _in_subfolder(head: str, later: tuple[str, ...], anchored: bool) -> Phrase:
    texts = tuple(dropwhile("/".__eq__, later))
    if anchored and not texts:
        texts = ("/",)
    depth = len(later) - len(texts)
    if not texts:
        return Phrase(Form.DEEP, head, depth=depth)
    return Phrase(Form.DEEPER, head, texts, anchored, depth + texts[0].startswith("/"))


def _without_star(path: str, anchored: bool) -> Phrase:
    if path in ("", "/"):
        return Phrase(Form.HOME if anchored else Form.SITE)
    if anchored:
        return Phrase(Form.PAGE, texts=(path,))
    if path.endswith("/") and "?" not in path:
        return Phrase(Form.FOLDER, texts=(path,))
    if path.endswith("?"):
        return Phrase(Form.QUERIED, texts=(path[:-1],))
    return Phrase(Form.DOCUMENT if _DOCUMENT.fullmatch(path) else Form.STARTS, texts=(path,))


def _in_query(head: str, later: tuple[str, ...]) -> Phrase | None:
    match later:
        case ("?",):
            return Phrase(Form.QUERY, head)
        case (text,) | ("?", text) if text.startswith("&") and _PARAMETER.fullmatch(text):
            return Phrase(Form.LATER_PARAMETER, head, (text[1:],))
        case (text,) if _PARAMETER.fullmatch(text):
            return Phrase(Form.FIRST_PARAMETER, head, (text[1:],))
        case ("?", text):
            return Phrase(Form.IN_QUERY, head, (text,))
    return None


def joined(twins: Iterable[Phrase]) -> list[Phrase]:
    """Phrases with one subject, as few as say the same."""
    distinct = list(dict.fromkeys(twins))
    by_form = {phrase.form: phrase for phrase in distinct}
    if len(by_form) < len(distinct) or len(distinct) == 1:
        return distinct
    forms = set(by_form)
    if forms == {Form.FIRST_PARAMETER, Form.LATER_PARAMETER}:
        return [distinct[0]._replace(form=Form.PARAMETER)]
    if forms == {Form.ENDS, Form.CONTAINS}:
        ending = by_form[Form.ENDS]
        if by_form[Form.CONTAINS].texts == (f"{ending.texts[0]}?",):
            return [ending._replace(form=Form.FILE_TYPE)]
    if Form.STARTS in forms:
        start = by_form[Form.STARTS]
        if all(phrase.texts[0].startswith(start.texts[0]) for phrase in distinct):
            return [start]
    if {Form.PAGE, Form.FOLDER} == forms:
        return [by_form[Form.PAGE]._replace(form=Form.PAGE_AND_FOLDER)]
    return distinct


def in_words(patterns: Iterable[str]) -> str:
    """The URLs that these patterns match: a clause for each form and scope."""
    by_subject = defaultdict(list)
    for phrase in map(phrase_of, patterns):
        by_subject[phrase.subject].append(phrase)
    by_clause = defaultdict(list)
    for twins in by_subject.values():
        for phrase in joined(twins):
            by_clause[phrase.kind].append(phrase)
    return ", and ".join(map(_clause, by_clause.values()))


def _clause(phrases: Sequence[Phrase]) -> str:
    form, scope, depth = phrases[0].kind
    items = [_item(phrase) for phrase in phrases]
    return form.value.format(
        s="s" if len(items) > 1 else "",
        all=listed(items),
        any=listed(items, "or"),
        urls=_urls(scope),
        subfolders="a subfolder" if depth == 1 else f"{depth} levels of subfolders",
        parameter=_parameter([text for phrase in phrases for text in phrase.texts]),
    )


def _item(phrase: Phrase) -> str:
    chain = " and then ".join(map(quote, phrase.texts))
    return f"{chain} at the very end" if phrase.anchored else chain


def _urls(scope: str) -> str:
    if scope in ("", "/"):
        return "URLs"
    return f"URLs {'in' if scope.endswith('/') else 'starting with'} {quote(scope)}"


def _parameter(texts: Sequence[str]) -> str:
    if all(text.endswith("=") for text in texts):
        return f"the parameter {quoted([text[:-1] for text in texts], 'or')}"
    return f"a parameter that starts with {quoted(texts, 'or')}"


def quoted(texts: Sequence[str], conjunction: str = "and", room: int = _ROOM) -> str:
    """Users' texts, `listed` as literals. Only so many are quoted as could fit."""
    return listed([*map(quote, texts[:room]), *texts[room:]], conjunction, room)


def listed(items: Sequence[str], conjunction: str = "and", room: int = _ROOM) -> str:
    """As many of the items as fit the room, and at least two; the rest is counted."""
    fitting = 0
    for item in items:
        room -= len(item) + 2
        if room < 0:
            break
        fitting += 1
    return series(items, max(fitting, 2) + 1, conjunction)
