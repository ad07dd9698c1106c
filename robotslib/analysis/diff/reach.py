"""How far a change reaches: all the URLs that it flips, as a pattern and in words.

Where one rule gives way to another, the verdict flips on every path that both match, but for those
that a stronger rule takes: in the new file one that keeps the old verdict, and in the old file one
that gave the new verdict already.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from robotslib.analysis.phrases import in_words
from robotslib.analysis.shapes import (
    EVERY_PATH,
    Prober,
    UncheckedError,
    includes,
    intersect,
    shapes_of,
)
from robotslib.common.wording import quote, series
from robotslib.explain.steps import VERDICT_VALUES
from robotslib.parser import Rule

_MOST_NAMED = 3


@dataclass(frozen=True)
class Exceptions:
    """Patterns inside a reach where the verdict does not flip. Only the first few are named."""

    patterns: tuple[str, ...] = ()
    exact: bool = True
    """False if there are more, or if one of these has exceptions of its own."""

    def __bool__(self) -> bool:
        return bool(self.patterns)

    def __str__(self) -> str:
        return series(map(quote, self.patterns))


@dataclass(frozen=True)
class Reach:
    """The paths that match all of `patterns`, one or two, less the exceptions."""

    now_allowed: bool
    patterns: tuple[str, ...]
    kept: Exceptions = Exceptions()
    """Where the new file gives the opposite verdict."""
    already: Exceptions = Exceptions()
    """Where the old file gave this verdict too."""
    checked: bool = True
    """False when the budget ran out before the exceptions were known."""

    @property
    def is_whole_site(self) -> bool:
        return self.patterns == (EVERY_PATH,)

    @property
    def scope(self) -> str:
        """The patterns in words, without the exceptions."""
        if len(self.patterns) == 1:
            return in_words(self.patterns[0])
        return f"URLs that match both {series(map(quote, self.patterns))}"

    def __str__(self) -> str:
        if not self.checked:
            return f"{self.scope}, or a part of that (not fully checked)"
        verdict = VERDICT_VALUES[self.now_allowed]
        exceptions = []
        if self.kept and self.kept.exact:
            exceptions.append(str(self.kept))
        elif self.kept:
            verb = "block" if self.now_allowed else "allow"
            shortest = min(self.kept.patterns, key=len)
            exceptions.append(f"what other rules {verb} (such as {quote(shortest)})")
        if self.already and self.already.exact and not self.kept:
            verb = "were" if len(self.already.patterns) > 1 else "was"
            exceptions.append(f"{self.already}, which {verb} {verdict} already")
        elif self.already:
            exceptions.append(f"what was {verdict} already")
        return f"{self.scope}, except {series(exceptions)}" if exceptions else self.scope


def reach_of(old: Prober, new: Prober, before: Rule | None, after: Rule | None) -> Reach:
    """The reach of the flip where `before` won in the old rules and `after` wins in the new."""
    now_allowed, patterns = new.rulebook.verdict(after), patterns_of(before, after)
    try:
        shapes = shapes_of(patterns[0])
        if len(patterns) > 1:
            pairs = product(shapes, shapes_of(patterns[1]))
            shapes = tuple(shared for a, b in pairs for shared in intersect(a, b, new.budget))
        kept = _exceptions(new, shapes, not now_allowed, after, ())
        already = _exceptions(old, shapes, now_allowed, before, kept.patterns if kept.exact else ())
    except UncheckedError:
        return Reach(now_allowed, patterns, checked=False)
    return Reach(now_allowed, patterns, kept, already)


def patterns_of(*rules: Rule | None) -> tuple[str, ...]:
    """The rules' patterns, less any that adds no condition to the other."""
    patterns = [EVERY_PATH]
    for rule in rules:
        if rule is not None and not any(includes(rule.pattern, known) for known in patterns):
            patterns = [known for known in patterns if not includes(known, rule.pattern)]
            patterns.append(rule.pattern)
    return tuple(patterns)


def _exceptions(
    prober: Prober, shapes: Sequence[str], allow: bool, to_beat: Rule | None, told: Sequence[str]
) -> Exceptions:
    """The rules of one kind that win somewhere on the shapes, but for what is `told` already."""
    named: list[Rule] = []
    for rule in _winners(prober, shapes, allow, to_beat):
        wider = (*told, *(other.pattern for other in named))
        if any(includes(pattern, rule.pattern) for pattern in wider):
            continue
        if len(named) == _MOST_NAMED:
            return Exceptions(tuple(rule.pattern for rule in named), exact=False)
        named.append(rule)
    exact = not any(_is_overruled(prober, shapes, rule) for rule in named)
    return Exceptions(tuple(rule.pattern for rule in named), exact)


def _is_overruled(prober: Prober, shapes: Sequence[str], rule: Rule) -> bool:
    """Whether the opposite verdict holds anywhere on what the rule shares with the shapes."""
    for shape, own in product(shapes, shapes_of(rule.pattern)):
        for opponent, in_both in prober.contenders(shape, not rule.allow, rule):
            in_all = (path for both in in_both for path in intersect(own, both, prober.budget))
            if any(prober.winner(path) is opponent for path in in_all):
                return True
    return False


def _winners(
    prober: Prober, shapes: Sequence[str], allow: bool, to_beat: Rule | None
) -> Iterator[Rule]:
    for shape in shapes:
        for rule, shared in prober.contenders(shape, allow, to_beat):
            if any(prober.winner(path) is rule for path in shared):
                yield rule
