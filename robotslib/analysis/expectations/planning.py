"""From one bot's rows to the rules that it needs, and those that have to go.

The rows are taken from the bottom up, so that each overrules those below. For a shape of a row that
fails: delete the opposite rules that lie wholly inside it; add its own pattern, or those that it
shares with the rules that outrank it, if a few natural ones do; else add its own pattern with stars
as padding, until it is long enough. An `either` row gets back the verdicts that it had. Last, the
new rules that change nothing are dropped.

Whatever is added or deleted lies inside some row's shape, so no other URL can change its verdict.
"""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import chain, count, islice
from typing import NamedTuple

from robotslib.analysis.expectations.checking import Above
from robotslib.analysis.expectations.rows import Expectation, Scope, has_path
from robotslib.analysis.roles import is_needed
from robotslib.analysis.shapes import Budget, Prober, intersect, shapes_of
from robotslib.common.grouping import grouped
from robotslib.common.wording import quote
from robotslib.errors import RobotsError
from robotslib.parser import SIZE_LIMIT, Rule, read_line, read_rules
from robotslib.readings import Reading
from robotslib.rulebook import Rulebook, length_to_beat, precedence

_FEW = 3
_MOST_WITHOUT_PADDING = 40
"""Shared patterns for one shape, where stars can't make a rule longer."""
_MOST_ROUNDS = 100
_MOST_PASSES = 5
_UNNATURAL = re.compile(r"[^?&]*[?&][^?]*\?")
"""A pattern that has a “?” after its query has begun."""


class NewRule(NamedTuple):
    rule: Rule
    expected: Expectation
    """The row that it is for."""

    @property
    def is_padded(self) -> bool:
        return "**" in self.rule.pattern or self.rule.pattern.endswith("*")


class Plan(NamedTuple):
    added: list[NewRule]
    """In the order of the rows, but those for `either` rows last."""
    deleted: list[Rule]
    lengthened: int
    """How many of the deleted rules are among the added ones, with more stars."""


def plan(
    rows: Sequence[tuple[Expectation, Scope]],
    rulebook: Rulebook,
    reading: Reading,
    fixed_lines: Set[int],
    budget: Budget,
) -> Plan:
    """`fixed_lines` are those that may not be deleted."""
    planner = _Planner(Prober(rulebook, budget), reading, fixed_lines)
    for _ in range(_MOST_PASSES):
        planner.has_lengthened = False
        planner.take(rows)
        # A longer rule may have overruled a row that was settled.
        if not planner.has_lengthened:
            break
    return planner.finished([expected for expected, _ in rows])


class _Planner:
    """The bot's rules as they were, less the `deleted` lines, and with the `added` rules."""

    def __init__(self, old: Prober, reading: Reading, fixed_lines: Set[int]) -> None:
        self._old, self._reading, self._fixed_lines = old, reading, fixed_lines
        self._budget = old.budget
        self._deleted: dict[int, Rule] = {}
        self._added: list[NewRule] = []
        self._new_book = Rulebook()
        self._numbers = count(SIZE_LIMIT + 1)  # Past any line of the file.
        self._longer_forms: dict[int, list[NewRule]] = {}
        """For each line that was deleted only to be written again with more stars."""
        self.has_lengthened = False

    def take(self, rows: Sequence[tuple[Expectation, Scope]]) -> None:
        # By verdict, where an old rule may get longer: in `either` rows, with no row in between
        # that claims the opposite.
        kept: dict[bool, list[str]] = {True: [], False: []}
        for position, (expected, scope) in reversed(list(enumerate(rows))):
            above = Above()
            for _, higher in rows[:position]:
                above.add(higher)
            if expected.allowed is None:
                for shapes in kept.values():
                    shapes += scope.spoken
                self._restore(expected, scope, above, kept)
            else:
                self._meet(expected, scope, Above() if scope.is_one_url else above)
                kept[not expected.allowed].clear()

    # The rules as they stand

    def _winner(self, path: str) -> Rule | None:
        candidates = self._old.winner(path, self._deleted.keys()), self._new_book.winner(path)
        return min(filter(None, candidates), key=precedence, default=None)

    def _allows(self, path: str) -> bool:
        return self._old.rulebook.verdict(self._winner(path))

    def _contenders(
        self, shape: str, allow: bool, to_beat: Rule | None
    ) -> Iterator[tuple[Rule, Iterator[str]]]:
        for rule, shared in self._old.contenders(shape, allow, to_beat):
            if rule.line not in self._deleted:
                yield rule, shared
        yield from Prober(self._new_book, self._budget).contenders(shape, allow, to_beat)

    def _set_added(self, added: list[NewRule]) -> None:
        self._added, self._new_book = added, Rulebook(each.rule for each in added)

    def _new_rules(
        self, expected: Expectation, allow: bool, patterns: Sequence[str]
    ) -> list[NewRule]:
        """As the bot reads such lines, with any rule that one implies."""
        key = "Allow" if allow else "Disallow"
        lines = [read_line(next(self._numbers), f"{key}: {each}".encode()) for each in patterns]
        return [NewRule(rule, expected) for rule in read_rules(lines, self._reading)]

    def _delete(self, rule: Rule) -> None:
        if rule.line > SIZE_LIMIT:
            self._set_added([each for each in self._added if each.rule.line != rule.line])
        elif not rule.implied and rule.line not in self._fixed_lines:
            self._deleted[rule.line] = rule

    # A row that claims a verdict

    def _meet(self, expected: Expectation, scope: Scope, above: Above) -> None:
        allow = bool(expected.allowed)
        if not scope.spoken and self._allows(scope.claimed[0]) != allow:
            raise in_the_way(expected, "No rule can name a URL that has a real star.")
        for claimed, spoken in zip(scope.claimed, scope.spoken, strict=False):
            if not self._breaches(claimed, allow, above):
                continue
            for rule, _ in list(self._contenders(spoken, not allow, None)):
                shapes = shapes_of(rule.pattern)
                is_inside = all(has_path(scope.spoken, shape) for shape in shapes)
                if is_inside and not all(map(above.has, shapes)):
                    self._delete(rule)
            if self._breaches(claimed, allow, above):
                self._add_for(expected, claimed, spoken, above)

    def _breaches(self, shape: str, allow: bool, above: Above) -> bool:
        return any(self._broken_shapes(shape, allow, above))

    def _broken_shapes(self, shape: str, allow: bool, above: Above) -> Iterator[str]:
        shared = (shapes for _, shapes in self._contenders(shape, not allow, self._winner(shape)))
        for each in chain([shape], chain.from_iterable(shared)):
            self._budget.spend(len(above.shapes) // 4)
            if self._allows(each) != allow and not above.has(each):
                yield each

    def _add_for(self, expected: Expectation, claimed: str, spoken: str, above: Above) -> None:
        allow, before = bool(expected.allowed), self._added
        own = [_as_pattern(spoken)]

        def is_enough(patterns: Sequence[str]) -> bool:
            self._set_added([*before, *self._new_rules(expected, allow, patterns)])
            return not self._breaches(claimed, allow, above)

        if is_enough(own):
            return
        can_pad = self._reading.counts_wildcards and "*" in spoken
        most = _FEW if can_pad else _MOST_WITHOUT_PADDING
        broken = list(islice(self._broken_shapes(spoken, allow, above), most + 1))
        shared = list(dict.fromkeys(map(_as_pattern, broken)))
        is_natural = not any(map(_UNNATURAL.match, shared))
        if len(broken) <= most and (is_natural or not can_pad) and is_enough([*own, *shared]):
            return
        self._set_added(before)
        opponents = [
            rule
            for rule, shapes in self._contenders(claimed, not allow, None)
            if any(not above.has(shape) for shape in shapes)
        ]
        strongest = min(opponents, key=precedence)
        if not (can_pad and is_enough([_padded(own[0], strongest)])):
            raise self._outranked(expected, strongest)

    def _outranked(self, expected: Expectation, opponent: Rule) -> RobotsError:
        cause = f"No rule for just its URLs is longer than {quote(str(opponent))}"
        if not self._reading.counts_wildcards:
            cause += f", as {self._reading.name} counts no stars"
        return in_the_way(expected, f"{cause}.")

    # A row that keeps the verdicts which it had

    def _restore(
        self, expected: Expectation, scope: Scope, above: Above, kept: Mapping[bool, list[str]]
    ) -> None:
        for _ in range(_MOST_ROUNDS):
            turned = next(self._turned_shapes(scope, above), None)
            if turned is None:
                return
            was, now = self._old.winner(turned), self._winner(turned)
            allow = self._old.rulebook.verdict(was)
            if was and now and self._can_lengthen(was, kept[allow]):
                self._lengthen(was, now, expected)
            else:
                pattern = _as_pattern(turned) if was else self._widest_unruled(turned, scope)
                if (
                    now
                    and self._reading.counts_wildcards
                    and ("*" in pattern or pattern[-1] != "$")
                ):
                    pattern = _padded(pattern, now)
                self._set_added([*self._added, *self._new_rules(expected, allow, [pattern])])
            if self._allows(turned) != allow:
                raise self._outranked(expected, now) if now else in_the_way(expected, "")
        raise in_the_way(expected, "It would take too many rules to keep its URLs as they are.")

    def _can_lengthen(self, rule: Rule, kept: Sequence[str]) -> bool:
        if rule.implied or rule.line in self._fixed_lines or not self._reading.counts_wildcards:
            return False
        return all("*" in shape and has_path(kept, shape) for shape in shapes_of(rule.pattern))

    def _lengthen(self, rule: Rule, opponent: Rule, expected: Expectation) -> None:
        earlier = self._longer_forms.get(rule.line, [])
        longer = self._new_rules(expected, rule.allow, [_padded(rule.pattern, opponent)])
        self._deleted[rule.line], self._longer_forms[rule.line] = rule, longer
        self._set_added([*(each for each in self._added if each not in earlier), *longer])
        self.has_lengthened = True

    def _widest_unruled(self, turned: str, scope: Scope) -> str:
        """A whole shape of the row takes fewer rules than each part of it that a new rule turns."""
        for shape in scope.spoken:
            is_tried = any(_same_but_for_padding(each.rule.pattern, shape) for each in self._added)
            if has_path([shape], turned) and not self._old.winner(shape) and not is_tried:
                return _as_pattern(shape)
        return _as_pattern(turned)

    def _turned_shapes(self, scope: Scope, above: Above) -> Iterator[str]:
        """Wherever a verdict has turned, the old winner is deleted or the new one is added."""
        changed = [*(each.rule for each in self._added), *self._deleted.values()]
        for shape in scope.claimed:
            for rule in changed:
                for own in shapes_of(rule.pattern):
                    for part in intersect(shape, own, self._budget):
                        yield from self._turned_in(part, rule, above)

    def _turned_in(self, part: str, rule: Rule, above: Above) -> Iterator[str]:
        if rule.line in self._deleted:
            others = self._contenders(part, not rule.allow, None)
        elif self._winner(part) is rule:
            others = self._old.contenders(part, not rule.allow, self._old.winner(part))
        else:
            return
        for shape in chain([part], chain.from_iterable(shapes for _, shapes in others)):
            if self._allows(shape) != self._old.rulebook.allows(shape) and not above.has(shape):
                yield shape

    # The result

    def finished(self, rows: Sequence[Expectation]) -> Plan:
        kept = (
            rule for rule in self._old.rulebook.in_file_order() if rule.line not in self._deleted
        )
        book = Rulebook(kept, self._new_book.rules, default=self._old.rulebook.default)
        prober, gone = Prober(book, self._budget), set[int]()
        for line, same in grouped(self._added, lambda each: each.rule.line).items():
            gone.add(line)
            if any(is_needed(each.rule, prober, gone) for each in same):
                gone.remove(line)
        added = [
            each for each in self._added if each.rule.line not in gone and not each.rule.implied
        ]
        # A rule that was deleted and written again stays where it is.
        again = {str(each.rule) for each in added} & set(map(str, self._deleted.values()))
        position = {expected: at for at, expected in enumerate(rows)}
        return Plan(
            sorted(
                (each for each in added if str(each.rule) not in again),
                key=lambda each: (each.expected.allowed is None, position[each.expected]),
            ),
            [rule for rule in self._deleted.values() if str(rule) not in again],
            sum(longer[0] in added for longer in self._longer_forms.values()),
        )


def _as_pattern(shape: str) -> str:
    if not shape.endswith("*"):
        return f"{shape}$"
    return shape if shape.endswith("$*") else shape.removesuffix("*")


def _same_but_for_padding(pattern: str, shape: str) -> bool:
    return shapes_of(pattern) == (shape,)


def _padded(pattern: str, opponent: Rule) -> str:
    """Long enough to win."""
    stars = "*" * (length_to_beat(opponent) - len(pattern))
    if not pattern.endswith("$"):
        return pattern + stars
    head, star, tail = pattern.rpartition("*")
    return head + star + stars + tail


def in_the_way(expected: Expectation, cause: str) -> RobotsError:
    row = f"Row {expected.row}, {quote(expected.pattern)},"
    return RobotsError(
        f"{row} is in the way: no rules can meet it for {expected.bot}. {cause}".strip()
    )
