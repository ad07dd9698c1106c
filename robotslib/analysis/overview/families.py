"""A file's rules, folded into families. Every Allow and Disallow with a value is in exactly one.

Only rules that do the same for the same sets of bots are folded together, in three rounds: one
pattern under many prefixes becomes a stem; twins such as `?x=` and `&x=` become a unit; and units
that are alike (file types, parameters, the pages of one folder) become a family.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from robotslib.analysis.bot_sets import BotSet
from robotslib.analysis.locales import as_folder, is_locale, split_prefixes
from robotslib.analysis.phrases import Phrase, in_words, phrase_of, quoted
from robotslib.analysis.roles import Role, RuleRole
from robotslib.bots import Bot
from robotslib.common.wording import count, quote
from robotslib.parser import Rule

_A_RUN = 3
_A_CROWD = 200  # So many plain paths in one folder are one family, with no closer look.
_MOST_SINGLE_STEMS = 60  # Up to here, each pattern that is repeated for locales stays apart.
_FIRST_FOLDER = re.compile(r"/[^/*?]+/(?=.*[^*$])")

_Item = TypeVar("_Item")
_Key = TypeVar("_Key", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Family:
    """Rules that say one thing. `example` is a URL that they decide, if any, for `bot`."""

    role: Role
    words: str
    rules: tuple[Rule, ...] = field(repr=False)
    binds: tuple[BotSet, ...] = field(repr=False)
    example: str | None
    bot: Bot | None
    prefixes: tuple[str, ...]
    """What its patterns are repeated under: the empty one stands for the site's root."""
    exceptions: list["Family"] = field(default_factory=list, repr=False)

    @property
    def lines(self) -> list[int]:
        return [rule.line for rule in self.rules]

    @property
    def size(self) -> int:
        """Its rules and those of its exceptions."""
        return len(self.rules) + sum(exception.size for exception in self.exceptions)


class _Unit(NamedTuple):
    """A stem with its twins. One that has exceptions stands alone, so that they can follow it."""

    stems: list[str]
    phrases: list[Phrase]
    has_exceptions: bool


def families(roles: Sequence[RuleRole]) -> list[Family]:
    """The families in the file's order, each exception under the family that it opens."""
    opened = {role.opens for role in roles if role.opens is not None}
    found = _fold([role for role in roles if role.opens is None], opened)
    by_line = {line: family for family in found for line in family.lines}
    exceptions = [role for role in roles if role.opens is not None]
    for family, members in _grouped(exceptions, lambda role: by_line[role.opens or 0]).items():
        family.exceptions.extend(_fold(members, set()))
    return found


def _fold(roles: Iterable[RuleRole], opened: set[int]) -> list[Family]:
    # A pattern that stands in several groups is told once, for all whom any of its lines binds.
    repeated = _grouped(roles, lambda role: (role.role, role.pattern)).values()
    found: list[Family] = []
    for alike in _grouped(repeated, lambda same: (same[0].role, _audience(same))).values():
        if alike[0][0].role.is_told_in_words:
            found += _fold_alike({same[0].pattern: same for same in alike}, opened)
        else:
            words = quoted([str(same[0].rule) for same in alike])
            found.append(_family(words, [role for same in alike for role in same], ()))
    return sorted(found, key=lambda family: family.rules[0].line)


def _fold_alike(by_pattern: dict[str, list[RuleRole]], opened: set[int]) -> Iterator[Family]:
    splits = split_prefixes(by_pattern)
    unrepeated = {pattern: same for pattern, same in by_pattern.items() if pattern not in splits}
    yield from _fold_stems(unrepeated, ("",), opened)
    by_stem: dict[str, list[RuleRole]] = defaultdict(list)
    prefixes_of: dict[str, list[str]] = defaultdict(list)
    for pattern, (prefix, stem) in splits.items():
        by_stem[stem] += by_pattern[pattern]
        prefixes_of[stem].append(prefix)
    for stems in _grouped(by_stem, lambda stem: frozenset(prefixes_of[stem])).values():
        prefixes = tuple(prefixes_of[stems[0]])
        yield from _fold_stems({stem: by_stem[stem] for stem in stems}, prefixes, opened)


def _fold_stems(
    by_stem: dict[str, list[RuleRole]], prefixes: tuple[str, ...], opened: set[int]
) -> Iterator[Family]:
    """The families of stems that are all repeated under the same prefixes."""
    apart = {stem for stem, same in by_stem.items() for role in same if role.rule.line in opened}

    def family(words: str, stems: Iterable[str]) -> Family:
        members = [role for stem in stems for role in by_stem[stem]]
        return _family(words + _under(prefixes), members, prefixes)

    def plain_folder(stem: str) -> str | None:
        return None if "*" in stem or stem in apart else _first_folder(stem)

    phrases: dict[str, Phrase] = {}
    for folder, stems in _grouped(by_stem, plain_folder).items():
        if folder is not None and len(stems) >= _A_CROWD:
            yield family(_parts_of_folder(stems), stems)
        else:
            phrases |= {stem: phrase_of(stem) for stem in stems}
    in_order = (stem for stem in by_stem if stem in phrases)
    units = [
        _Unit(twins, [phrases[stem] for stem in twins], not apart.isdisjoint(twins))
        for twins in _grouped(in_order, lambda stem: phrases[stem].subject).values()
    ]
    stay_apart = sum(map(is_locale, prefixes)) >= _A_RUN and len(units) <= _MOST_SINGLE_STEMS
    for words, stems in _runs(units, stay_apart):
        yield family(words, stems)


def _runs(units: list[_Unit], stay_apart: bool) -> Iterator[tuple[str, list[str]]]:
    """The stems in runs of a kind, each run with its words."""
    alone = [unit for unit in units if unit.has_exceptions]
    rest = [unit for unit in units if not unit.has_exceptions]
    rounds: list[tuple[Callable[[_Unit], Hashable], int, Callable[[list[str]], str]]] = [
        (_file_type_kind, 2, in_words),
        (_wildcard_kind, _A_RUN, in_words),
        (lambda unit: _first_folder(unit.stems[0]), _A_RUN, _parts_of_folder),
    ]
    if not stay_apart:
        rounds.append((_kind, 2, in_words))
    for key, least, words in rounds:
        runs, rest = _grouped(rest, key), []
        for kind, run in runs.items():
            if kind is not None and len(run) >= least:
                stems = [stem for unit in run for stem in unit.stems]
                yield words(stems), stems
            else:
                rest += run
    for unit in (*alone, *rest):
        yield in_words(unit.stems), unit.stems


def _kind(unit: _Unit) -> Hashable:
    """The forms and the scope, for a unit whose texts can stand in a list with others."""
    if any(len(phrase.texts) != 1 for phrase in unit.phrases):
        return None
    return frozenset(phrase.kind for phrase in unit.phrases)


def _file_type_kind(unit: _Unit) -> Hashable:
    return unit.phrases[0].scope if unit.phrases[0].is_file_type else None


def _wildcard_kind(unit: _Unit) -> Hashable:
    return _kind(unit) if "*" in unit.stems[0].rstrip("*$") else None


def _first_folder(stem: str) -> str | None:
    found = _FIRST_FOLDER.match(stem)
    return found[0] if found else None


def _parts_of_folder(written: list[str]) -> str:
    stems = list(dict.fromkeys(stem.rstrip("*") for stem in written))
    folder = _shared_folder(stems)
    parts = quoted([stem.removeprefix(folder) for stem in stems], room=190)
    return f"{count(len(stems), 'part')} of the folder {quote(folder)}: {parts}"


def _shared_folder(stems: Sequence[str]) -> str:
    """The deepest folder that all of the stems are inside of."""
    first = stems[0].partition("*")[0].partition("?")[0]
    folders = [first[: slash.end()] for slash in re.finditer("/", first)]
    return next(
        folder
        for folder in reversed(folders)
        if all(stem.startswith(folder) and stem != folder for stem in stems) or folder == "/"
    )


def _under(prefixes: Sequence[str]) -> str:
    named = [prefix for prefix in prefixes if prefix]
    if not named:
        return ""
    if len(named) > _A_RUN and all(map(is_locale, named)):
        places = count(len(named), "locale")
    else:
        places = quoted([as_folder(prefix) for prefix in named], room=100)
    return f", also under {places}" if "" in prefixes else f", under each of {places}"


def _family(words: str, members: list[RuleRole], prefixes: tuple[str, ...]) -> Family:
    members = sorted(members, key=lambda role: role.rule.line)
    tried = ((role.example(), role.bot) for role in members[:10])
    example, bot = next((found for found in tried if found[0]), (None, None))
    rules = tuple(role.rule for role in members)
    return Family(members[0].role, words, rules, _bound(members), example, bot, prefixes)


def _bound(members: Sequence[RuleRole]) -> tuple[BotSet, ...]:
    sets = {bot_set for role in members for bot_set in role.binds}
    return tuple(sorted(sets, key=lambda bot_set: bot_set.position))


def _audience(members: Sequence[RuleRole]) -> frozenset[BotSet]:
    """Whom the rules bind. Another reading of the same rules does not part a family."""
    return frozenset(bot_set.original for role in members for bot_set in role.binds)


def _grouped(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
