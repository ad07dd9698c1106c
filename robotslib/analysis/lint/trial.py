"""The trial that every finding's fix has passed.

A candidate edit is made, compared with the file over all URLs, and checked again. It is a fix when

- it passes the check of all edits, in `edit/check.py`, and its finding is gone;
- verdicts flip only for the bots that the finding is about, and only in the way that it aims at;
- it raises no error or warning, and blocks nothing that search engines need. An edit that only
  makes lines work as their author wrote them may uncover such a problem, and then says so.

What can't be settled within the budget is not offered.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from robotslib.analysis.bot_sets import by_rules
from robotslib.analysis.diff.flips import search
from robotslib.analysis.fix import Fix
from robotslib.analysis.lint.checks import TOO_INTRICATE, run_checks
from robotslib.analysis.lint.context import Context
from robotslib.analysis.lint.findings import ERROR, INFO, Aim, Finding
from robotslib.analysis.shapes import Budget, UncheckedError
from robotslib.bots import Bot
from robotslib.edit.check import checked
from robotslib.errors import RobotsError
from robotslib.readings import READINGS, Reading
from robotslib.robots import Robots

_STEPS_PER_LINE = 20


class Result(NamedTuple):
    fix: Fix | None
    effects: Sequence[Finding]
    """The other findings that are gone once this one is fixed."""
    danger: str
    """A sentence on the obvious repair, if that would close the site to a search engine."""


class _Linted:
    """A file and its findings. An edit renumbers lines, so those are counted by their text."""

    def __init__(self, context: Context, findings: Sequence[Finding]) -> None:
        self.context, self.robots, self.findings = context, context.robots, findings
        self.sizes: Counter[tuple[str, str]] = Counter()
        self.texts: Counter[tuple[str, bytes]] = Counter()
        for finding in findings:
            self.sizes[finding.code, finding.severity] += len(finding.lines) or 1
            self.texts.update(self.texts_of(finding))

    def size_of_kind(self, finding: Finding) -> int:
        return self.sizes[finding.code, finding.severity]

    def texts_of(self, finding: Finding) -> Counter[tuple[str, bytes]]:
        lines = self.robots.lines
        return Counter((finding.code, lines[n - 1].raw) for n in finding.lines if n <= len(lines))


class Trials:
    """Tries the candidates of one file's findings."""

    def __init__(self, context: Context, findings: Sequence[Finding], budget: Budget) -> None:
        self._before, self._budget = _Linted(context, findings), budget

    def run(self, finding: Finding, others: Sequence[Finding]) -> Result:
        """The first candidate that passes is the fix."""
        robots, effects, danger = self._before.robots, list[Finding](), ""
        for title, aim, edit in finding.candidates:
            try:
                self._budget.spend(_STEPS_PER_LINE * len(robots.lines))
                trial = _Trial(finding, aim, self._before, edit(), self._budget)
                passes = trial.passes()
                is_trusted = aim is Aim.AS_WRITTEN or (passes and aim is Aim.AS_GUESSED)
                # On a closed site most findings are gone, though none is mended.
                if is_trusted and not trial.closing:
                    effects = [other for other in others if trial.removes(other)]
                if passes:
                    fix = Fix(
                        title, robots, trial.edited, trial.notes, aim.opens, lines=finding.lines
                    )
                    return Result(fix, effects, "")
                if aim.repairs and trial.closing:
                    danger = f"Be careful: if you do only that, {trial.closing.harm}."
            except (RobotsError, UncheckedError):
                continue  # The edit makes the file too large, or is too intricate to check.
        return Result(None, effects, danger)


class _Trial:
    """One edit, made for one finding."""

    def __init__(
        self, finding: Finding, aim: Aim, before: _Linted, edited: Robots, budget: Budget
    ) -> None:
        self._finding, self._aim, self._before, self._budget = finding, aim, before, budget
        self.edited = edited
        self._context = replace(before.context, robots=edited, budget=budget)

    def passes(self) -> bool:
        old = self._before.robots
        try:
            checked(self.edited, old)
        except RobotsError:
            return False
        # In a file that is cut, any edit would move the cut.
        is_cut = self.edited.cut_line or (old.cut_line and not old.misformat)
        return (
            not is_cut
            and self._flips_as_aimed()
            and (self._finding not in self._before.findings or self.removes(self._finding))
            and all(map(self._may_raise, self.raised))
        )

    @property
    def notes(self) -> tuple[str, ...]:
        known = {(finding.code, finding.harm) for finding in self._before.findings}
        return tuple(
            dict.fromkeys(
                f"{'After this' if self._is_new(finding) else 'Even then'}, {finding.harm}."
                for finding in self.raised
                if (finding.code, finding.harm) not in known
                if self._is_new(finding) or finding.code == "blocks-home-page"
            )
        )

    def _is_new(self, finding: Finding) -> bool:
        """A finding can be new while its verdict is not: another problem was hiding it."""
        is_on_a_verdict = finding.code.startswith(("blocks-", "group-drops"))
        if finding is self.closing or not (is_on_a_verdict and finding.bot and finding.example):
            return True
        files = (self._before.robots, self.edited)
        return len({file.explain(finding.bot, finding.example).allowed for file in files}) > 1

    # The findings before and after

    @cached_property
    def _after(self) -> _Linted:
        findings = run_checks(self._context)
        if TOO_INTRICATE in findings:
            raise UncheckedError
        return _Linted(self._context, findings)

    def removes(self, finding: Finding) -> bool:
        before, after = self._before, self._after
        texts = before.texts_of(finding)
        fewer = before.size_of_kind(finding) - after.size_of_kind(finding) >= (
            len(finding.lines) or 1
        )
        return fewer and all(after.texts[key] <= before.texts[key] - texts[key] for key in texts)

    @cached_property
    def raised(self) -> list[Finding]:
        """The findings that count against a fix and are new or on more lines, gravest first."""
        raised = (
            finding
            for finding in self._after.findings
            if self._after.size_of_kind(finding) > self._before.size_of_kind(finding)
            and (finding.severity is not INFO or finding.code.startswith("blocks-"))
        )
        return sorted(raised, key=lambda finding: finding.severity.rank)

    @property
    def closing(self) -> Finding | None:
        """The finding that the edit closes the whole site to Google or Bing, if it does."""
        closing = (f for f in self.raised if (f.code, f.severity) == ("blocks-everything", ERROR))
        return next(closing, None)

    def _may_raise(self, finding: Finding) -> bool:
        if finding.code == "crawlers-disagree" or self._aim is Aim.AS_WRITTEN:
            return True
        return self._aim is Aim.AS_GUESSED and finding.severity is not ERROR

    # The verdicts before and after

    def _flips_as_aimed(self) -> bool:
        bots = dict.fromkeys([*self._before.context.bots, *self._context.bots])
        for (old, new), sharing in by_rules(bots, self._before.robots, self.edited).items():
            aim = self._aim if all(map(self._is_about, sharing)) else Aim.NO_CHANGE
            flips = () if aim.repairs else search(old, new, self._budget)
            if not all(aim.permits(flip.now_allowed) for flip in flips):
                return False
        return True

    def _is_about(self, bot: Bot) -> bool:
        """Whether the bot follows the finding's lines, or a name that the edit brings to life."""
        choice, about = self._before.robots.choice(bot), self._finding.about
        if self._aim.repairs and any(
            a.raw in self._new_text for a in self.edited.choice(bot).agents
        ):
            return True
        if about:
            return not about.isdisjoint(choice.lines)
        return any(
            group.first_line in self._groups_at_fault[bot.reading] for group in choice.groups
        )

    @cached_property
    def _groups_at_fault(self) -> dict[Reading, set[int]]:
        """In each reading, the first line of each group that holds a line of the finding."""
        found = {}
        for reading in READINGS:
            starts = [0, *(group.first_line for group in self._before.robots.index(reading).groups)]
            found[reading] = {
                starts[bisect_right(starts, line) - 1] for line in self._finding.lines
            }
        return found

    @cached_property
    def _new_text(self) -> Counter[bytes]:
        old = Counter(line.raw for line in self._before.robots.lines)
        return Counter(line.raw for line in self.edited.lines) - old
