"""The answer as it is drawn: the verdict, and the steps that matter with their rules over the URL.

Group, Rules and Winner are always there. File and URL appear only when they have more to say than
details. What does not fit three rules and a few sentences is folded.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from robotslib.common.wording import capitalised, count
from robotslib.explain import steps
from robotslib.explain.meanings import is_blocked_page
from robotslib.explain.misses import Miss, miss_of
from robotslib.explain.steps import Step, StepKind
from robotslib.explain.topics import Topic
from robotslib.explanation import Explanation
from robotslib.parser import Rule, read_rules
from robotslib.patterns import Piece, overlay_to_failure
from robotslib.views.controls import Button

_NUMBERED = (StepKind.GROUP, StepKind.RULES, StepKind.WINNER)
_RULES_ON_SHOW = 3
_MOST_FOLDED = 100
_CURSOR_HINT = "Click any rule in the editor to see it against this URL."


class RuleRow(NamedTuple):
    """A rule over the URL, with its length or with the reason why it does not count."""

    rule: Rule
    pieces: Sequence[Piece]
    bar: float | None = None
    """Its length, as a percentage of the longest match."""
    remark: str = ""
    look: str = ""


class Fold(NamedTuple):
    """With no `button` the browser folds it. With one, it is empty until it has been opened."""

    label: str
    rules: Sequence[RuleRow] = ()
    text: str = ""
    button: Button | None = None


class StepRow(NamedTuple):
    number: str
    kind: StepKind
    text: str
    rules: Sequence[RuleRow] = ()
    folds: Sequence[Fold] = ()
    has_timeline: bool = False
    hint: str = ""


class Verdict(NamedTuple):
    allowed: bool | None
    word: str
    """Empty while a presenter hides the verdict. Then `claim` is the question."""
    claim: str
    reason: str = ""


def verdict_of(why: Explanation) -> Verdict:
    word, claim = steps.VERDICT_WORDS[why.allowed], steps.claim(why)
    has_reason = why.robots.was_read and not why.address.problem
    return Verdict(why.allowed, word, claim, f"{capitalised(why.reason)}." if has_reason else "")


def question_of(why: Explanation) -> Verdict:
    return Verdict(None, "", steps.question(why))


def main_steps(why: Explanation) -> list[Step]:
    """The steps that are on show, and that a presenter goes through."""
    return [
        step
        for step in why.steps
        if step.kind in _NUMBERED or (step.kind is not StepKind.MEANING and _text(step, False))
    ]


def row_for(rule: Rule, path: str, remark: str = "") -> RuleRow:
    return RuleRow(rule, overlay_to_failure(rule.pattern, path), remark=remark)


def whole_step(step: Step) -> StepRow:
    """One step alone, under its number among all six, with its details."""
    row = StepRows(step.why).row(step)
    return row._replace(number=str(step.number), text=" ".join(step.sentences))


@dataclass(frozen=True)
class StepRows:
    """The rows of one explanation. A page that can be drawn again passes `toggle`."""

    why: Explanation
    reached: int | None = None
    """How many of the `main_steps` a presenter has shown."""
    cursor: int | None = None
    """The line of the editor's cursor, or 0. None if this file is in no editor."""
    unfolded: Collection[StepKind] = ()
    toggle: Callable[[StepKind], None] | None = None

    def all(self) -> list[StepRow]:
        main = main_steps(self.why)
        rows = [self.row(step) for step in main[: self.reached]]
        meaning = self.why.step(StepKind.MEANING)
        if meaning and rows and len(rows) == len(main):
            rows[-1] = rows[-1]._replace(folds=[*rows[-1].folds, self._meaning(meaning)])
        return rows

    def row(self, step: Step) -> StepRow:
        # The first lessons have no step Group, and start at 1 all the same.
        numbered = [each.kind for each in self.why.steps if each.kind in _NUMBERED]
        number = str(numbered.index(step.kind) + 1) if step.kind in numbered else "!"
        row = StepRow(number, step.kind, _text(step, False))
        if step.kind is StepKind.RULES:
            return self._with_rules(row)
        return row._replace(has_timeline=step.kind is StepKind.FILE and self.why.is_outage)

    def _fold(
        self, kind: StepKind, label: str, content: Callable[[], tuple[list[RuleRow], str]]
    ) -> Fold:
        if self.toggle is None:
            return Fold(label, *content())
        is_open = kind in self.unfolded
        button = Button(label, partial(self.toggle, kind), is_pressed=is_open)
        return Fold(label, *content(), button) if is_open else Fold(label, button=button)

    def _meaning(self, meaning: Step) -> Fold:
        winner = self.why.step(StepKind.WINNER)
        text = " ".join([*meaning.sentences, _text(winner, True) if winner else ""])
        label = "Can it still be indexed?" if is_blocked_page(self.why) else "What does this mean?"
        return self._fold(StepKind.MEANING, label, lambda: ([], text.strip()))

    def _with_rules(self, row: StepRow) -> StepRow:
        why = self.why
        room = _RULES_ON_SHOW - any(step.kind not in _NUMBERED for step in main_steps(why))
        shown = [self.match(rule) for rule in why.matches[:room]]
        # A near miss that would have turned the verdict is often what the reader is looking for.
        turning = [miss for miss in why.near_misses if miss.rule.allow != why.allowed]
        shown += map(self._miss, turning[: room - len(shown)])
        if pointed := self._at_cursor():
            same = [at for at, each in enumerate(shown) if each.rule == pointed.rule]
            at = same[0] if same else min(len(shown), room - 1)
            shown[at : at + 1] = [pointed._replace(look=f"{pointed.look} rl-at-cursor")]
        on_show = {each.rule for each in shown}
        matches = [rule for rule in why.matches if rule not in on_show]
        own = {*why.matches, *on_show}
        misses = sum(not rule.implied and rule not in own for rule in why.rules)

        def content() -> tuple[list[RuleRow], str]:
            rows = [self.match(rule) for rule in matches[:_MOST_FOLDED]]
            others = [miss for miss in why.misses if miss.rule not in on_show]
            rows += map(self._miss, others[: _MOST_FOLDED - len(rows)])
            left = len(matches) + misses - len(rows)
            return rows, f"And {count(left, 'more rule')}." if left else ""

        label = _label_for(len(matches), misses, is_more=any(each.remark for each in shown))
        folds = [self._fold(StepKind.RULES, label, content)] if label else []
        has_room = self.cursor == 0 and len(shown) < room and misses
        return row._replace(rules=shown, folds=folds, hint=_CURSOR_HINT if has_room else "")

    def match(self, rule: Rule) -> RuleRow:
        why, row = self.why, row_for(rule, self.why.path)
        if why.may_tell(Topic.LENGTH):
            row = row._replace(bar=round(100 * rule.length / (why.matches[0].length or 1), 1))
        is_told = self.reached is None or self.reached >= len(main_steps(why))
        return row._replace(look="rl-winner" if is_told and rule == why.winner else "")

    def _miss(self, miss: Miss) -> RuleRow:
        return row_for(miss.rule, self.why.path, miss.message)

    def _at_cursor(self) -> RuleRow | None:
        why, cursor = self.why, self.cursor or 0
        lines = [line for line in why.robots.lines[cursor - 1 : cursor] if line.is_rule]
        rule = next(read_rules(lines, why.bot.reading), None)
        if rule is None:
            return None
        if rule.line in why.choice.rule_lines:
            miss = miss_of(rule, why.path)
            return self._miss(miss) if miss else self.match(rule)
        groups = why.robots.index(why.bot.reading).groups
        if any(lines[0] in group.rule_lines for group in groups):
            return row_for(rule, why.path, f"This rule is in a group that {why.bot} ignores.")
        return row_for(rule, why.path, f"{why.bot} does not read this line as part of any group.")


def _text(step: Step, details: bool) -> str:
    return " ".join(remark.text for remark in step.remarks if remark.is_detail == details)


def _label_for(matches: int, misses: int, is_more: bool) -> str:
    parts = [count(matches, "more rule matches", "more rules match")] if matches else []
    if misses:
        more = "more " if is_more else ""
        parts.append(count(misses, f"{more}rule does not match", f"{more}rules do not match"))
    return ", and ".join(parts) + (": see why" if misses else "")
