"""From one bot's expectations to the rules that an SEO would write for them.

1. Take the expectations from the bottom up. Where one's own shape gets the wrong verdict, add its
   own pattern.
2. Where a new Allow would unblock part of a folder that the file blocks, keep that part blocked.
3. For each of the user's URLs that is still wrong, add the shortest pattern that the expectation
   shares with the rule that wins, and that matches the URL.

No rule is padded with wildcards, and no line of the file is touched. Rules that merely overlap an
expectation are left to `check`, which reports them. A new rule lies inside an expectation, or
changes no verdict of the file as it was, so no other URL changes its verdict.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from robotslib.analysis.expectations.rows import Expectation, ExpectationTable, Scope
from robotslib.analysis.shapes import Budget, Prober, intersect, shapes_of
from robotslib.common.progress import tracked
from robotslib.parser import SIZE_LIMIT, Rule, read_line, read_rules
from robotslib.patterns import matches
from robotslib.readings import Reading
from robotslib.rulebook import Rulebook, precedence

_FOLDER = re.compile(r"(/[^*?$]+/)\**")
_MOST_ROUNDS = 10
_MOST_UNINDEXED = 16


class NewRule(NamedTuple):
    rule: Rule
    expected: Expectation | None
    """The expectation that it is for. None if it keeps a folder blocked."""


def pattern_of(shape: str) -> str:
    """The plainest pattern that matches exactly a shape."""
    if not shape.endswith("*"):
        return f"{shape}$"
    return shape if shape.endswith("$*") else shape.removesuffix("*")


def shared_patterns(scope: Scope, rule: Rule) -> list[str]:
    """Patterns for the URLs that an expectation and a rule have in common, the shortest first."""
    shapes = (
        shared
        for own in scope.covered
        for other in shapes_of(rule.pattern)
        for shared in intersect(own, other, Budget())
    )
    return sorted(dict.fromkeys(map(pattern_of, shapes)), key=len)


class RuleWriter:
    """A bot's rules as the file has them, and the `added` ones."""

    def __init__(self, rulebook: Rulebook, reading: Reading) -> None:
        self._old, self._reading = rulebook, reading
        self.added: list[NewRule] = []
        self._numbers = count(SIZE_LIMIT + 1)  # Past any line of the file.
        # Indexing the new rules again after each one would make the time grow with their square.
        self._indexed, self._unindexed = Rulebook(), list[Rule]()

    def winner(self, path: str) -> Rule | None:
        latest = (rule for rule in self._unindexed if matches(rule.pattern, path))
        found = self._old.winner(path), self._indexed.winner(path), *latest
        return min(filter(None, found), key=precedence, default=None)

    def allows(self, path: str) -> bool:
        return self._old.verdict(self.winner(path))

    def add(self, allow: bool, pattern: str, path: str, expected: Expectation | None) -> bool:
        """Add the rule if it matches the path and wins there, and say whether it did."""
        line = read_line(
            next(self._numbers), f"{'Allow' if allow else 'Disallow'}: {pattern}".encode()
        )
        (rule, *implied), winner = read_rules([line], self._reading), self.winner(path)
        if not matches(rule.pattern, path) or (winner and precedence(winner) < precedence(rule)):
            return False
        self.added.append(NewRule(rule, expected))
        self._unindexed += [rule, *implied]
        if len(self._unindexed) > max(_MOST_UNINDEXED, self._indexed.size // 20):
            self._indexed = Rulebook(self._indexed.in_file_order(), self._unindexed)
            self._unindexed = []
        return True

    def write(
        self, table: ExpectationTable, paths: Iterable[str], readings: Sequence[Rulebook]
    ) -> None:
        """`paths` are the user's. `readings` are the group's rules as each crawler reads them."""
        single = (scope.claimed[0] for _, scope in table.rows if scope.is_one_url)
        claims = {
            path: positions[0]
            for path in tracked([*single, *paths], "Checking your URLs")
            if (positions := table.claims_on(path))
        }
        self._add_own_patterns(table)
        wanted = [path for path, position in claims.items() if table.rows[position][0].allowed]
        self._keep_folders_blocked(wanted, readings)
        for _ in range(_MOST_ROUNDS):  # A rule for one URL can overrule another URL's.
            before = len(self.added)
            for path, position in claims.items():
                self._mend(path, *table.rows[position])
            if len(self.added) == before:
                break

    def _add_own_patterns(self, table: ExpectationTable) -> None:
        for position, (expected, scope) in reversed(list(enumerate(table.rows))):
            for claimed, covered in zip(scope.claimed, scope.covered, strict=False):
                is_wrong = expected.allowed not in (None, self.allows(claimed))
                if is_wrong and not table.is_hidden(claimed, position):
                    self.add(bool(expected.allowed), pattern_of(covered), claimed, expected)

    def _keep_folders_blocked(self, wanted: Sequence[str], readings: Sequence[Rulebook]) -> None:
        """A folder in which the user expects one of their own URLs to be allowed is left alone."""
        allows = [new.rule for new in self.added if new.rule.allow and "*" in new.rule.pattern]
        blocks = (rule for rule in self._old.in_file_order() if allows and not rule.allow)
        folders = dict.fromkeys(
            found[1] for rule in blocks if (found := _FOLDER.fullmatch(rule.pattern))
        )
        probers = [Prober(rulebook, Budget()) for rulebook in readings] if folders else []
        for folder in folders:
            for allow in allows:
                head, _, tail = allow.pattern.partition("*")
                if not folder.startswith(head) or folder == head:
                    continue
                (path,) = shapes_of(f"{folder}*{tail}")
                if self.winner(path) is not allow or self._old.allows(path):
                    continue
                for pattern in _keeping_patterns(folder, tail, probers):
                    is_wanted = any(matches(pattern, url) for url in wanted)
                    if not is_wanted and self.add(False, pattern, path, None):
                        break

    def _mend(self, path: str, expected: Expectation, scope: Scope) -> None:
        winner, allow = self.winner(path), bool(expected.allowed)
        if self._old.verdict(winner) == allow:
            return
        patterns = shared_patterns(scope, winner) if winner else map(pattern_of, scope.covered)
        for pattern in (*patterns, *([] if "*" in path else [f"{path}$"])):
            if self.add(allow, pattern, path, expected):
                return


def _keeping_patterns(folder: str, tail: str, probers: Sequence[Prober]) -> Iterator[str]:
    """One rule, such as `/admin/*page=`, serves for a parameter in any place, if that is safe."""
    if tail.startswith(("?", "&")):
        loose = f"{folder}*{tail[1:].rstrip('$&')}"
        if all(_is_blocked_already(loose, prober.paid_from(Budget())) for prober in probers):
            yield loose
    yield f"{folder}*{tail}"


def _is_blocked_already(pattern: str, prober: Prober) -> bool:
    """Whether a Disallow of this pattern would change no verdict."""
    (shape,) = shapes_of(pattern)
    winner = prober.winner(shape)
    if prober.rulebook.verdict(winner):
        return False
    overlaps = prober.contenders(shape, True, winner)
    return not any(rule.length < len(pattern) and any(shared) for rule, shared in overlaps)
