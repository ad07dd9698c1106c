"""A whole file in brief: who gets what, what is closed, the holes in it, and the other lines."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from robotslib.analysis.bot_sets import BotSet, bot_sets
from robotslib.analysis.locales import Hole, as_folder, holes, is_locale
from robotslib.analysis.overview.families import Family, families
from robotslib.analysis.overview.other_lines import Note, other_lines
from robotslib.analysis.overview.treatments import Treatment, treatments
from robotslib.analysis.phrases import quoted
from robotslib.analysis.roles import Role, rule_roles
from robotslib.analysis.shapes import STEPS, Budget, UncheckedError
from robotslib.common.display import Displayable
from robotslib.common.wording import count, on_lines, series
from robotslib.logins import without_logins
from robotslib.robots import Robots

MOST_LINES = 150
"""The longest that an overview gets as text. What does not fit is counted."""

_WIDTH = 100
_WILDCARDS = "In a pattern, “*” stands for any text, and “$” for the end of the URL."


class Chapter(NamedTuple):
    """The families that do the same for the same sets of bots."""

    title: str
    families: list[Family]


@dataclass(frozen=True, eq=False)
class Overview(Displayable):
    """A file summed up. Unless `complete`, it was too intricate to work out whole."""

    robots: Robots
    treatments: list[Treatment] = field(repr=False)
    families: list[Family] = field(repr=False)
    """In the file's order. Exceptions are not here, but under the family that they open."""
    holes: list[Hole] = field(repr=False)
    notes: list[Note] = field(repr=False)
    complete: bool

    @property
    def all_families(self) -> list[Family]:
        """Every family, each followed by its exceptions."""
        return [each for family in self.families for each in (family, *family.exceptions)]

    @property
    def locales(self) -> list[str]:
        """The locale folders that patterns are repeated for, the most used first."""
        repeated = [[p for p in family.prefixes if is_locale(p)] for family in self.all_families]
        repeated = sorted((each for each in repeated if len(each) > 3), key=len, reverse=True)
        # `/de/` and `/de/fr/` are two schemes, and only the most used is counted.
        alike = (p for each in repeated for p in each if p.count("/") == repeated[0][0].count("/"))
        return [as_folder(prefix) for prefix in dict.fromkeys(alike)]

    @property
    def hint(self) -> str:
        """How to read a pattern, if the file has any with wildcards."""
        patterns = (rule.pattern for family in self.all_families for rule in family.rules)
        return _WILDCARDS if any("*" in p or "$" in p for p in patterns) else ""

    @property
    def summary(self) -> str:
        """The size of the file and what it comes down to."""
        if not self.robots.status.is_file:
            return f"No rules apply: what crawlers do follows from {self.robots.status}."
        rules, groups = sum(family.size for family in self.families), len(self.all_families)
        if not rules:
            kind = self.robots.misformat
            return f"This file has no rules{': it is not plain text' if kind else ''}."
        words = f"This file has {count(rules, 'rule')}"
        if rules > max(groups, 4):
            words += f", which fold into {count(groups, 'family', 'families')} of similar ones"
        if self.locales:
            words += f". Patterns are repeated for {count(len(self.locales), 'locale')}"
        for treatment in self.treatments:
            if treatment.bot_set.is_shut_out:
                words += f". It shuts out {self._shut_out(treatment.bot_set)}"
        return f"{words}." if self.complete else f"{words}. It is too intricate to check whole."

    def _shut_out(self, bot_set: BotSet) -> str:
        if not bot_set.is_everybody_else:
            return bot_set.name
        return "all bots" if len(self.treatments) == 1 else "all bots but a few"

    @property
    def chapters(self) -> list[Chapter]:
        """The families by what they do and for whom: everybody's first, and the idle ones last."""
        alike = defaultdict(list)
        for family in sorted(self.families, key=_chapter_order):
            alike[family.role, family.binds].append(family)
        by_title: dict[str, list[Family]] = defaultdict(list)
        for members in alike.values():
            by_title[self._title(members[0])] += members
        return [
            Chapter(title, sorted(members, key=lambda family: family.rules[0].line))
            for title, members in by_title.items()
        ]

    def _title(self, family: Family) -> str:
        if family.role is Role.CLOSES:
            return f"Closed to {self._whom(family)}"
        if family.role is Role.WIDE_EXCEPTION:
            return f"Open unless a longer rule closes it, for {self._whom(family)}"
        return (
            "Rules that were not checked"
            if family.role is Role.UNCHECKED
            else "Rules that change nothing"
        )

    def _whom(self, family: Family) -> str:
        """The sets of bots that a family binds, in words."""
        if len(self.treatments) == 1:
            return "all bots"
        # A set with the same rules as another goes without saying.
        binds = [bot_set for bot_set in family.binds if bot_set.original is bot_set]
        if not binds or not binds[0].is_everybody_else:
            return _names_of(binds or family.binds)
        sets = (treatment.bot_set for treatment in self.treatments)
        bound = set(binds)
        spared = [s for s in sets if s.original not in bound and not (s.is_free or s.is_shut_out)]
        if not spared:
            return "bots in general"
        return f"bots in general (these lines do not bind {_names_of(spared)})"

    @staticmethod
    def caption(family: Family, under: Family | None = None) -> str:
        """A family in words, as it stands in its chapter or under the family that it opens."""
        if under is not None and under.role is Role.OVERRULED:
            return f"What wins: {quoted([str(rule) for rule in family.rules])}"
        if under is not None:
            return f"Except {family.words}{_only_for(family, under)}"
        words = family.words if family.role.is_told_in_words else f"{family.role}: {family.words}"
        return words[0].upper() + words[1:]

    def records(self) -> list[dict[str, object]]:
        """A dict for each rule, with its family, as data frames take them."""
        return [
            {
                "line": rule.line,
                "rule": without_logins(str(rule)),
                "role": family.role.value,
                "family": family.words,
                "bots": "; ".join(bot_set.name for bot_set in family.binds),
                "example": without_logins(family.example or ""),
            }
            for family in self.all_families
            for rule in family.rules
        ]

    def __str__(self) -> str:
        return "\n".join(_as_text(self))


def overview(robots: Robots, *, steps: int = STEPS) -> Overview:
    """The whole file in brief. `str()` gives it as text."""
    budget = Budget(steps)
    sets = bot_sets(robots, budget)
    roles = rule_roles(robots, sets, budget)
    complete = all(s.verdicts for s in sets) and all(r.role is not Role.UNCHECKED for r in roles)
    try:
        gaps = holes(robots, budget)
    except UncheckedError:
        gaps, complete = [], False
    told = treatments(robots, sets, roles)
    return Overview(robots, told, families(roles), gaps, other_lines(robots), complete)


def place(lines: Sequence[int]) -> str:
    """'line 3', 'lines 3 and 9', 'lines 5 to 26', '22 lines from line 5'."""
    if len(lines) <= 2:
        return on_lines(lines)
    if lines[-1] - lines[0] == len(lines) - 1:
        return f"lines {lines[0]} to {lines[-1]}"
    return f"{len(lines):,} lines from line {lines[0]}"


def _only_for(exception: Family, under: Family) -> str:
    """For whom an exception holds, unless that is everybody whom the closing family binds."""
    held, bound = ([*dict.fromkeys(s.original for s in f.binds)] for f in (exception, under))
    others = [bot_set for bot_set in bound if bot_set not in held]
    if not others:
        return ""
    if held[0].is_everybody_else:
        return f", but not for {_names_of(others)}"
    return f", only for {_names_of(held)}"


def _names_of(sets: Sequence[BotSet]) -> str:
    names = [bot_set.name for bot_set in sets[:4]]
    if len(sets) > 4:
        names[3] = f"{len(sets) - 3:,} more sets of bots"
    has_lists = any(len(bot_set.named or bot_set.bots) > 1 for bot_set in sets[:4])
    return "; ".join(names) if has_lists else series(names)


def _chapter_order(family: Family) -> tuple[int, list[int], int]:
    kind = {Role.CLOSES: 0, Role.WIDE_EXCEPTION: 1}.get(family.role, 2)
    return kind, [bot_set.position for bot_set in family.binds[:1]], -len(family.binds)


def _as_text(found: Overview) -> list[str]:
    """Each part has its room, and the families take what the others leave."""
    opening = _wrap(found.summary, "")
    if found.locales:
        opening += _wrap(f"The locales: {series(found.locales, 30)}.", "")
    treated = [_wrap(str(treatment)) for treatment in found.treatments]
    opening += _part("Who gets what", treated, 36, ("set of bots", "sets of bots"))
    gaps = [_wrap(_at(hole.message.removesuffix("."), hole.lines)) for hole in found.holes]
    notes = [_wrap(_at(note.words, note.lines)) for note in found.notes]
    ending = _part("Holes", gaps, 12, ("hole", "holes"))
    ending += _part("Other lines", notes, 24, ("remark", "remarks"))
    if found.hint:
        ending += ["", found.hint]
    return [*opening, *_chapters(found, MOST_LINES - len(opening) - len(ending)), *ending]


def _part(title: str, entries: list[list[str]], room: int, nouns: tuple[str, str]) -> list[str]:
    lines = ["", title] if entries else []
    for position, entry in enumerate(entries):
        if len(lines) + len(entry) >= room:
            return [*lines, f"- Left out: {count(len(entries) - position, *nouns)}."]
        lines += entry
    return lines


def _chapters(found: Overview, room: int) -> list[str]:
    """As many families as fit: the largest of each chapter first, and then the largest of all."""
    chapters, room = found.chapters, room - 2
    ranked = [
        (rank > 0, -family.size, family, title)
        for title, members in chapters
        for rank, family in enumerate(sorted(members, key=lambda family: -family.size))
    ]
    headings: dict[str, list[str]] = {}
    entries: dict[Family, list[str]] = {}
    for _, _, family, title in sorted(ranked, key=lambda entry: entry[:2])[: 2 * MOST_LINES]:
        heading = [] if title in headings else ["", *_wrap(title, "")]
        entry = list(_family_lines(found, family))
        if len(heading) + len(entry) <= room:
            room -= len(heading) + len(entry)
            headings.setdefault(title, heading)
            entries[family] = entry
    lines = []
    for title, members in chapters:
        lines += headings.get(title, [])
        lines += [line for family in members for line in entries.get(family, [])]
    if left_out := [family for family in found.families if family not in entries]:
        lines += ["", f"Left out: {_counted(left_out)}."]
    return lines


def _family_lines(found: Overview, family: Family) -> Iterator[str]:
    yield from _wrap(_at(found.caption(family), family.lines))
    shown, rest = family.exceptions[:8], family.exceptions[8:]
    for exception in shown:
        yield from _wrap(_at(found.caption(exception, family), exception.lines), "  - ")
    if rest:
        yield f"  - Left out: {_counted(rest)} of exceptions."


def _counted(left_out: Sequence[Family]) -> str:
    rules = count(sum(family.size for family in left_out), "rule")
    number = sum(1 + len(family.exceptions) for family in left_out)
    return f"{rules} in {count(number, 'family', 'families')}"


def _at(words: str, lines: Sequence[int]) -> str:
    return f"{words} ({place(lines)})." if lines else f"{words}."


def _wrap(text: str, bullet: str = "- ") -> list[str]:
    return textwrap.wrap(
        text,
        _WIDTH,
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_long_words=False,
        break_on_hyphens=False,
    )
