"""A whole file in brief: what is closed to whom, the holes in that, and the other lines."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from robotslib.analysis.bot_sets import GOOGLEBOT, Standing, standing_of, who
from robotslib.analysis.lint.linting import lines_with_mistakes
from robotslib.analysis.locales import Hole, holes
from robotslib.analysis.overview.families import Family, Paragraph, fold, paragraphs
from robotslib.analysis.overview.other_lines import Note, other_lines
from robotslib.analysis.overview.treatments import BotSet, Closed, Treatment, bot_sets, treatment
from robotslib.analysis.phrases import in_words
from robotslib.analysis.roles import Role, RuleRole, rule_roles
from robotslib.analysis.shapes import STEPS, Budget, UncheckedError
from robotslib.bots import ANY_OTHER
from robotslib.common.display import Displayable
from robotslib.common.grouping import grouped
from robotslib.common.wording import capitalised, count, on_lines, quote, series
from robotslib.parser import read_rules
from robotslib.robots import Robots, require_files
from robotslib.urls import data_without_logins

MOST_LINES = 150
"""The longest that an overview gets as text."""
_MOST_PATTERNS = 60


@dataclass(frozen=True, eq=False)
class Overview(Displayable):
    """A file summarised, as `overview` gives it. Print it, or start with `summary`.

    If it is not `complete`, the file was too complex to work out fully.
    """

    robots: Robots
    treatments: list[Treatment] = field(repr=False)
    roles: dict[int, RuleRole] = field(repr=False)
    holes: list[Hole] = field(repr=False)
    notes: list[Note] = field(repr=False)
    complete: bool

    @property
    def summary(self) -> str:
        """What Google may not crawl, and who is shut out or has other rules."""
        robots, googles = self.robots, standing_of(self.robots, GOOGLEBOT)
        sentences = (
            []
            if robots.status.is_file
            else [f"There is no file, because robots.txt gives {robots.status}."]
        )
        if googles is Standing.SHUT_OUT:
            sentences.append("Googlebot is blocked from the whole site.")
        elif googles is Standing.CLOSED_BUT_FOR_EXCEPTIONS:
            sentences.append("Googlebot is blocked from the site, with some exceptions.")
        elif self.treatments:
            sentences.append(f"Googlebot can crawl everything{_but(self.treatments[0].listed)}.")
        others = [each.bot_set for each in self.treatments[1:]]
        by_standing = grouped(others, lambda each: standing_of(robots, each.bots[0]))
        for each in by_standing.get(Standing.SHUT_OUT, []):
            sentences.append(f"Blocked from the whole site: {each.name}.")
        closed = by_standing.get(Standing.CLOSED_BUT_FOR_EXCEPTIONS, [])
        if notable := [each.name for each in closed if each.is_notable]:
            sentences.append(f"Blocked from the site, with some exceptions: {series(notable, 3)}.")
        if own := [each for each in by_standing.get(Standing.LET_IN, []) if each.is_notable]:
            named = who(bot for each in own for bot in each.leading)
            general = "most other bots" if any(ANY_OTHER in each.bots for each in own) else ""
            sentences.append(
                f"Other rules apply to {', and to '.join(filter(None, [named, general]))}."
            )
        if not self.complete:
            sentences.append("The file is too complex to summarise fully.")
        return " ".join(sentences)

    @cached_property
    def families(self) -> list[Family]:
        """What is closed to anybody, in the file's order, then the rules that change nothing."""
        every = (f for t in self.treatments for f in fold(self.robots, t.bot_set.closed, t.bot_set))
        closing = []
        for first, *same in grouped(
            every, lambda f: (*f.lines, *(tuple(e.lines) for e in f.exceptions))
        ).values():
            for family in (first, *first.exceptions):
                family.binds.extend(other.binds[0] for other in same)
            closing.append(first)
        idle = [
            Family(role, (rule,), rule.pattern, (), self.robots)
            for rule, role in self.roles.values()
            if role.is_idle
        ]
        return sorted(closing, key=lambda family: family.lines[0]) + idle

    def lists(self, each: Treatment) -> Iterator[tuple[str, list[Paragraph]]]:
        """What to list for some bots, each part under its lead, if it needs one."""
        if each.lifted:
            first = self.treatments[0].bot_set
            yield "Not blocked:", paragraphs(fold(self.robots, each.lifted, first))
        if each.listed:
            lead = "" if each.listed is each.bot_set.closed else "Also blocked:"
            yield lead, paragraphs(fold(self.robots, each.listed, each.bot_set))

    def records(self) -> list[dict[str, object]]:
        """A dict for each rule, with its family, as data frames take them."""
        families = (each for family in self.families for each in (family, *family.exceptions))
        by_line = grouped(((n, f) for f in families for n in f.lines), lambda pair: pair[0])
        records: list[dict[str, object]] = []
        for line, (rule, role) in self.roles.items():
            found = [family for _, family in by_line.get(line, [])]
            sets = dict.fromkeys(bot_set.name for family in found for bot_set in family.binds)
            records.append(
                {
                    "line": line,
                    "rule": str(rule),
                    "role": role.value,
                    "family": found[0].words if found else quote(str(rule)),
                    "bots": "; ".join(sets),
                    "example": (found[0].example if found else None) or "",
                }
            )
        return data_without_logins(records)

    def _as_text(self) -> str:
        ending: list[str] = []
        if self.holes:
            told = (f"{hole.message[:-1]} ({on_lines(hole.lines)})." for hole in self.holes[:5])
            ending += ["", "Rules that some locales lack", *_wrapped(told)]
        if self.notes:
            told = (
                f"{words} ({on_lines(lines)})." if lines else f"{words}."
                for lines, words in self.notes[:12]
            )
            ending += ["", "Other lines", *_wrapped(told)]
        text = _wrapped([self.summary], "")
        for each in self.treatments:
            text += [
                "",
                *_wrapped([each.sentence], ""),
                *_wrapped(self._lists_as_text(each)),
                *_wrapped(each.remarks, ""),
            ]
        room = MOST_LINES - len(ending)
        if len(text) > room:
            text[room - 1 :] = [
                f"… and {count(len(text) - room + 1, 'more line')}, which the app shows."
            ]
        return "\n".join(text + ending)

    def _lists_as_text(self, each: Treatment) -> Iterator[str]:
        for lead, listed in self.lists(each):
            for families, locales, exceptions in listed:
                words = series((quote(family.pattern) for family in families), _MOST_PATTERNS)
                words = f"{capitalised(_after(locales).strip())}: {words}" if locales else words
                opened = [
                    quote(each.pattern) + _after(each.locales, same=locales) for each in exceptions
                ]
                words += f"; except {series(opened, _MOST_PATTERNS)}" if opened else ""
                yield f"{lead} {words}".lstrip()


def overview(robots: Robots, *, steps: int = STEPS) -> Overview:
    """Summarise a file: which bots are treated alike, and what is blocked for each set.

    Args:
        robots: The file.
        steps: The most work to spend. Past it, the result is not `complete`.

    Raises:
        RobotsError: If `robots` is not a `Robots`.
    """
    require_files(robots)
    budget, complete = Budget(steps), True
    roles = {
        rule.line: RuleRole(rule, Role.UNCHECKED)
        for rule in read_rules(x for x in robots.lines if x.is_rule)
        if not rule.implied
    }
    gaps: list[Hole] = []
    sets: list[BotSet] = []
    try:
        # In a file that is cut, no rule is called redundant anyway.
        mistakes = () if robots.cut_line else lines_with_mistakes(robots, budget)
        roles = rule_roles(robots, budget, needed=mistakes)
        gaps = holes(robots, budget)
    except UncheckedError:
        complete = False
    try:
        redundant = {line for line, each in roles.items() if each.role is Role.REDUNDANT}
        sets = bot_sets(robots, redundant, budget.second)
    except UncheckedError:
        complete = False
    treatments = [treatment(robots, each, sets[0]) for each in sets]
    idle = grouped((line for line in roles if roles[line].role.is_idle), lambda n: roles[n].role)
    notes = [
        Note(tuple(lines), f"{count(len(lines), 'rule is', 'rules are')} {role}")
        for role, lines in idle.items()
    ]
    return Overview(robots, treatments, roles, gaps, [*notes, *other_lines(robots)], complete)


def _but(closed: Sequence[Closed]) -> str:
    """' except the folder “/cart/”'. A long list, or one with exceptions, is only counted."""
    if closed[3:] or any(entry.exceptions for entry in closed):
        return f" except what {count(len(closed), 'rule blocks', 'rules block')}"
    return f" except {series(in_words(each.rule.pattern) for each in closed)}" if closed else ""


def _wrapped(entries: Iterable[str], bullet: str = "- ") -> list[str]:
    wrapper = textwrap.TextWrapper(
        100, bullet, " " * len(bullet), break_long_words=False, break_on_hyphens=False
    )
    return [line for entry in entries for line in wrapper.wrap(entry)]


def _after(locales: Sequence[str], same: Sequence[str] = ()) -> str:
    which = "the same locale" if locales == same else series(locales, 500, "or")
    return f" after {which}" if locales else ""
