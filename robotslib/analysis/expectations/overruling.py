"""The edits by which a user can overrule one rule that breaks expectations."""

from collections.abc import Iterator
from contextlib import suppress

from robotslib.analysis.accidents import ends_in_a_letter, narrowing
from robotslib.analysis.examples import example_of, looks_real
from robotslib.analysis.expectations.causes import Cause
from robotslib.analysis.expectations.outcomes import Outcomes
from robotslib.analysis.expectations.plain_rules import RuleWriter, shared_patterns
from robotslib.analysis.expectations.rows import scope_of
from robotslib.analysis.fix import Fix
from robotslib.analysis.shapes import UncheckedError, shapes_of
from robotslib.common.wording import count, quote
from robotslib.edit.check import checked
from robotslib.edit.rules import delete_keeping_groups
from robotslib.errors import RobotsError
from robotslib.explain.steps import cite
from robotslib.parser import Rule
from robotslib.robots import Robots

_MOST_PATTERNS = 8
_WIDER = "This can also change URLs that no expectation applies to."


def overruling(outcomes: Outcomes, cause: Cause) -> list[Fix]:
    """Each gives the cause's example its expected verdict. The smallest change comes first."""
    robots, rule, bot, fixes = outcomes.matrix.robots, cause.rule, cause.bot, []
    if rule is None or bot is None:
        return []
    for propose in (_adding, _narrowing, _deleting):
        with suppress(RobotsError, UncheckedError):  # This kind of edit would break something.
            for title, edited, remarks in propose(outcomes, cause, rule):
                if edited.choice(bot).rulebook.allows(cause.example) != rule.allow:
                    fixes.append(
                        Fix(title, robots, checked(edited, robots), remarks, is_exact=True)
                    )
    if not fixes:
        raise RobotsError(
            f"No small edit overrules {cite(rule)}. Edit that line yourself, or keep the rule."
        )
    return fixes


_Edits = Iterator[tuple[str, Robots, tuple[str, ...]]]


def _adding(outcomes: Outcomes, cause: Cause, rule: Rule) -> _Edits:
    """Longer rules for the URLs that the rule shares with the expectations, below that rule."""
    robots, bot = outcomes.matrix.robots, cause.bots[0]
    writer = RuleWriter(robots.choice(bot).rulebook, bot.reading)
    for expected in cause.broken:
        for pattern in shared_patterns(scope_of(expected, outcomes.robots), rule):
            (shape,) = shapes_of(pattern)
            if writer.winner(shape) == rule and _may_exist(shape):
                writer.add(not rule.allow, pattern, shape, expected)
    if 0 < len(writer.added) <= _MOST_PATTERNS * len(cause.rows):
        new = [str(each.rule).encode() for each in writer.added]
        edited = robots.rewritten({rule.line: [robots.lines[rule.line - 1].raw, *new]})
        yield f"Add {count(len(new), 'rule')}, and keep {quote(str(rule))}", edited, ()


def _may_exist(shape: str) -> bool:
    """False of a shape that only a URL with two “?” can have, and the like."""
    return shape.count("?") < 2 and looks_real(example_of([shape], lambda _: True) or "")


def _narrowing(outcomes: Outcomes, cause: Cause, rule: Rule) -> _Edits:
    if ends_in_a_letter(rule):
        title, rewrites = narrowing(outcomes.matrix.robots, rule)
        yield title, outcomes.matrix.robots.rewritten(rewrites), (_WIDER,)


def _deleting(outcomes: Outcomes, cause: Cause, rule: Rule) -> _Edits:
    edited = delete_keeping_groups(outcomes.matrix.robots, [rule.line])
    yield f"Delete {cite(rule)}", edited, (_WIDER,)
