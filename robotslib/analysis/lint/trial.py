"""The one gate that every finding's fix has passed.

A proposed edit is made, compared with the file over all URLs, and checked again. It is a fix when

- its fault is gone;
- verdicts flip only for the bots that the fault is about, and only in the way that it aims at;
- it raises no error or warning, and blocks nothing that search engines need. An edit that only
  makes lines work as their author wrote them may uncover such a fault, and then says so;
- it loses nothing: no line past the size limit, no edit to a part that a CDN writes, no bot's
  Crawl-delay, and no block of the whole site to an empty Disallow, which Yandex reads as Allow.

What can't be settled within the budget is not offered.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from robotslib.analysis.diff.flips import compare
from robotslib.analysis.lint.checks import find_faults
from robotslib.analysis.lint.checks.faults import Aim, Fault, Subject
from robotslib.analysis.lint.findings import Severity
from robotslib.analysis.shapes import Budget, UncheckedError, blocks_every_path
from robotslib.bots import ANY_OTHER, Bot
from robotslib.directives import crawl_delay_for
from robotslib.edit.fix import Fix
from robotslib.errors import RobotsError
from robotslib.parser import Kind
from robotslib.readings import READINGS, Reading
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook

_STEPS_PER_LINE = 20
_HARMS = {"blocks-everything", "blocks-assets", "blocks-favicon", "blocks-sitemap"}
"""Faults that no fix may raise, even as an info."""


class Outcome(NamedTuple):
    """A fault's fix, if one passed, and the other faults that mending it removes."""

    fix: Fix | None = None
    effects: Sequence[Fault] = ()


class Gate:
    """Tries the edits that are proposed for the faults of one file."""

    def __init__(self, subject: Subject, faults: Sequence[Fault], budget: Budget) -> None:
        self._before = _Checked(subject, faults)
        self._budget = budget

    def judge(self, fault: Fault, others: Sequence[Fault]) -> Outcome:
        """The first proposal that passes, and which of the other faults this one causes."""
        effects: list[Fault] = []
        for proposal in fault.proposals:
            try:
                self._budget.spend(_STEPS_PER_LINE * len(self._before.robots.lines))
                trial = _Trial(fault, proposal.aim, self._before, proposal.edit(), self._budget)
                passes = trial.passes()
                if proposal.aim is Aim.AS_WRITTEN or (passes and proposal.aim is Aim.AS_GUESSED):
                    effects = [other for other in others if trial.removes(other)]
            except (RobotsError, UncheckedError):
                continue  # The edit makes the file too large, or is too intricate to check.
            if passes:
                fix = Fix(proposal.title, self._before.robots, trial.edited, trial.note)
                return Outcome(fix, effects)
        return Outcome(None, effects)


class _Checked:
    """A file and its faults. An edit renumbers lines, so faults are counted by their text."""

    def __init__(self, subject: Subject, faults: Sequence[Fault]) -> None:
        self.subject, self.robots, self.faults = subject, subject.robots, faults
        self.sizes: Counter[tuple[str, Severity]] = Counter()
        self.texts: Counter[tuple[str, bytes]] = Counter()
        for fault in faults:
            self.sizes[fault.kind] += fault.size
            self.texts.update(self.texts_of(fault))

    def texts_of(self, fault: Fault) -> Counter[tuple[str, bytes]]:
        lines = self.robots.lines
        return Counter((fault.code, lines[n - 1].raw) for n in fault.lines if n <= len(lines))


class _Trial:
    """One edit, made for one fault."""

    def __init__(
        self, fault: Fault, aim: Aim, before: _Checked, edited: Robots, budget: Budget
    ) -> None:
        self._fault, self._aim, self._before, self._budget = fault, aim, before, budget
        self.edited = edited
        # Redundant rules are infos, so they matter only where the edit may be the end of some.
        had_some = ("redundant-rule", Severity.INFO) in before.sizes
        seeks = had_some and (aim.mends or fault.code == "redundant-rule")
        # An edit that may flip no verdict can't block more of a sitemap, which is slow to judge.
        listed = () if aim is Aim.TIDY else before.subject.sitemap_urls
        self._subject = Subject(edited, before.subject.urls, listed, budget, seeks)
        self._bots = list(dict.fromkeys([*before.subject.bots, *self._subject.bots, ANY_OTHER]))

    def passes(self) -> bool:
        return (
            self._loses_nothing()
            and self._flips_as_aimed()
            and self.removes(self._fault)
            and all(map(self._may_raise, self._raised))
        )

    @property
    def note(self) -> str:
        lead = "Once these lines work," if self._aim.mends else "After this edit,"
        return " ".join(
            fault.told_after("Also," if position else lead)
            for position, fault in enumerate(self._raised)
        )

    # The faults before and after

    @cached_property
    def _after(self) -> _Checked:
        faults = find_faults(self._subject)
        if any(fault.code == "not-fully-checked" for fault in faults):
            raise UncheckedError
        return _Checked(self._subject, faults)

    def removes(self, fault: Fault) -> bool:
        before, after = self._before, self._after
        texts = before.texts_of(fault)
        fewer = after.sizes[fault.kind] <= before.sizes[fault.kind] - fault.size
        return fewer and all(after.texts[key] <= before.texts[key] - texts[key] for key in texts)

    @cached_property
    def _raised(self) -> list[Fault]:
        """The faults that count against a fix and are new, or on more lines: the gravest first."""
        raised = (
            fault
            for fault in self._after.faults
            if self._after.sizes[fault.kind] > self._before.sizes[fault.kind]
            and (fault.severity is not Severity.INFO or fault.code in _HARMS)
        )
        return sorted(raised, key=lambda fault: fault.severity.rank)

    def _may_raise(self, fault: Fault) -> bool:
        if fault.code == "crawlers-disagree" or self._aim is Aim.AS_WRITTEN:
            return True
        return self._aim is Aim.AS_GUESSED and fault.severity is not Severity.ERROR

    # The verdicts before and after

    def _flips_as_aimed(self) -> bool:
        may_become: dict[tuple[Rulebook, Rulebook], set[bool]] = defaultdict(lambda: {True, False})
        for bot in self._bots:
            pair = self._before.robots.choice(bot).rulebook, self.edited.choice(bot).rulebook
            may_become[pair] &= self._aim.verdicts if self._is_about(bot) else set()
        for (old, new), verdicts in may_become.items():
            if len(verdicts) < 2:
                flips, complete = compare(old, new, self._budget)
                if not complete or any(flip.now_allowed not in verdicts for flip in flips):
                    return False
        return True

    def _is_about(self, bot: Bot) -> bool:
        """Whether the bot follows the fault's lines, or a name that the edit brings to life."""
        robots, about = self._before.robots, self._fault.about
        if self._aim.mends and any(a.raw in self._new_text for a in self.edited.choice(bot).agents):
            return True
        if about:
            return not about.isdisjoint(robots.choice(bot).lines)
        at_fault = self._groups_at_fault[bot.reading]
        return any(group.first_line in at_fault for group in robots.choice(bot).groups)

    @cached_property
    def _groups_at_fault(self) -> dict[Reading, set[int]]:
        """In each reading, the first line of each group that holds a line of the fault."""
        found = {}
        for reading in READINGS:
            starts = [0, *(group.first_line for group in self._before.robots.index(reading).groups)]
            found[reading] = {starts[bisect_right(starts, line) - 1] for line in self._fault.lines}
        return found

    @cached_property
    def _new_text(self) -> Counter[bytes]:
        old = Counter(line.raw for line in self._before.robots.lines)
        return Counter(line.raw for line in self.edited.lines) - old

    # What no verdict shows

    def _loses_nothing(self) -> bool:
        old, new = self._before.robots, self.edited
        # In a file that is cut, any edit would move the cut.
        is_cut = new.cut_line or (old.cut_line and not old.misformat)
        return (
            not is_cut
            and _managed_text(old) == _managed_text(new)
            and not any(_loses_delay(old, self._subject, bot) for bot in self._bots)
            and _emptied_blocks(new, self._bots) <= _emptied_blocks(old, self._bots)
        )


def _managed_text(robots: Robots) -> list[bytes]:
    return [robots.lines[number - 1].raw for block in robots.managed_blocks for number in block]


def _loses_delay(old: Robots, new: Subject, bot: Bot) -> bool:
    """Whether the bot moves to another group where it may crawl, and leaves its delay behind."""
    if not bot.honours_crawl_delay or new.robots.choice(bot).name in (None, old.choice(bot).name):
        return False
    had_one = crawl_delay_for(old, bot) and not new.is_shut_out(bot)
    return bool(had_one) and not crawl_delay_for(new.robots, bot)


def _emptied_blocks(robots: Robots, bots: Sequence[Bot]) -> set[Bot]:
    """The bots whose groups have both an empty Disallow and a block of the whole site."""
    empty, closed = set(), set()
    for group in robots.groups:
        if any(line.kind is Kind.DISALLOW and not line.value for line in group.rule_lines):
            empty.add(group.first_line)
        if any(map(blocks_every_path, group.rules)):
            closed.add(group.first_line)
    followed = {bot: {group.first_line for group in robots.choice(bot).groups} for bot in bots}
    return {bot for bot, starts in followed.items() if starts & empty and starts & closed}
