"""The edit after which every row holds, and every URL that no row speaks for is as it was."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from robotslib.analysis.bot_sets import GOOGLEBOT
from robotslib.analysis.expectations.causes import Cause, keeping
from robotslib.analysis.expectations.checking import Outcome
from robotslib.analysis.expectations.outcomes import Outcomes
from robotslib.analysis.expectations.planning import NewRule, Plan, in_the_way, plan
from robotslib.analysis.expectations.remarks import remarks_on
from robotslib.analysis.expectations.rows import Expectation, Scope, has_path, rows_of, scope_of
from robotslib.analysis.fix import Fix
from robotslib.analysis.shapes import STEPS, Budget, UncheckedError
from robotslib.bots import ANY_OTHER, Bot
from robotslib.common.grouping import grouped
from robotslib.common.wording import capitalised, count, quote, series, visible
from robotslib.edit.check import checked
from robotslib.edit.rules import add_rules, remove_rules
from robotslib.errors import RobotsError
from robotslib.explain.conditions import NOT_READ
from robotslib.robots import Robots

_ON_PADDING = (
    "# Extra stars match nothing more. They make a rule longer, and the longest rule wins."
)
_ON_KEPT_RULES = "# These keep earlier verdicts, which the new rules would overrule"


def write_rules(
    robots: Robots,
    expected: Mapping[str, str | bool],
    bots: Iterable[str | Bot] = ("Googlebot",),
    *,
    steps: int = STEPS,
) -> Fix | None:
    """Rules for expectations as `check` takes them, or None if all of those hold already."""
    outcomes = Outcomes(robots, rows_of(robots, expected, bots), steps=steps)
    _require_clear(outcomes)
    return None if outcomes.holds else _written(robots, outcomes.rows, steps)


def write_uncontradicted(outcomes: Outcomes) -> Fix:
    """Rules for the rows that no rule of the owner's breaks. The others stay as they are."""
    if not outcomes.uncontradicted:
        raise RobotsError(
            "A rule of the file contradicts each row that fails. Keep or change those rules first."
        )
    return _written_for(outcomes, outcomes.uncontradicted, outcomes.rows)


def overrule(outcomes: Outcomes, cause: Cause) -> Fix:
    """The edit that mends this one cause, and overrules no other rule of the owner's."""
    others = [
        Cause(each.rule, broken)
        for each in outcomes.causes
        if each is not cause and each.is_owners_choice
        if (broken := [expected for expected in each.broken if expected in cause.broken])
    ]
    return _written_for(outcomes, cause.broken, keeping(outcomes.rows, others, outcomes.robots))


def _written_for(
    outcomes: Outcomes, wanted: Sequence[Expectation], rows: Sequence[Expectation]
) -> Fix:
    _require_clear(outcomes)
    left = {outcome.expected for outcome in outcomes.failures}.difference(wanted)
    rows = [each._replace(allowed=None) if each in left else each for each in rows]
    return _written(outcomes.robots, rows, STEPS)


def _require_clear(outcomes: Outcomes) -> None:
    if not outcomes.robots.was_read:
        raise RobotsError(NOT_READ)
    for outcome in outcomes:
        if outcome.problem:
            raise RobotsError(f"Row {outcome.expected.row}: {outcome.message}")


def _written(robots: Robots, rows: Sequence[Expectation], steps: int) -> Fix:
    if not robots.status.is_conclusive:
        raise RobotsError(f"With {robots.status} there is no file to write rules into.")
    edited = served = robots if robots.status.is_file else robots.with_content(b"")
    plans: list[Plan] = []
    by_bot = grouped(rows, lambda expected: expected.bot)
    in_turn = sorted(
        by_bot, key=lambda bot: (bot != ANY_OTHER, bot != GOOGLEBOT, bool(bot.fallbacks))
    )
    for bot in in_turn:
        scoped = [(expected, scope_of(expected, robots)) for expected in by_bot[bot]]
        try:
            rulebook = edited.choice(bot).rulebook
            found = plan(scoped, rulebook, bot.reading, edited.managed_lines, Budget(steps))
        except UncheckedError:
            raise RobotsError(
                "These rows are too intricate to write rules for this file."
            ) from None
        edited = _applied(edited, found, _whose_group(bot, edited, in_turn))
        plans.append(found)
        _check_folders(served, edited, bot, scoped)
    for outcome in Outcomes(edited, rows, steps=steps):
        if outcome.breaches:
            raise in_the_way(outcome.expected, _obstacle(outcome, rows, robots))
    remarks = remarks_on(served, edited, rows)
    return Fix(_title(plans), robots, checked(edited, served), remarks, is_to_open=False)


def _obstacle(outcome: Outcome, rows: Sequence[Expectation], robots: Robots) -> str:
    expected, example = outcome.expected, outcome.example or ""
    for higher in rows[: rows.index(expected)]:
        if higher.bot == expected.bot and has_path(scope_of(higher, robots).spoken, example):
            return f"Row {higher.row} speaks for {quote(example)} too. Move the exception above it."
    return f"With the rules for the other rows, {quote(example)} would break it."


def _whose_group(bot: Bot, robots: Robots, all_bots: Sequence[Bot]) -> Bot:
    """Googlebot's rows are the site's own wishes, and go under `*` if that is what it follows.

    Any other bot is meant alone, and gets a group of its own if it has none.
    """
    follows_star = robots.choice(bot).name in (None, "*")
    return ANY_OTHER if bot == GOOGLEBOT and follows_star and ANY_OTHER not in all_bots else bot


def _applied(robots: Robots, found: Plan, bot: Bot) -> Robots:
    if found.added:
        robots = add_rules(robots, [line.encode() for line in _lines(found.added)], bot)
    if found.deleted:
        robots = remove_rules(robots, list(map(str, found.deleted)), bot)
    return robots


def _lines(added: Sequence[NewRule]) -> Iterator[str]:
    if any(each.is_padded for each in added):
        yield _ON_PADDING
    for comment, rules in grouped(added, lambda each: _comment(each.expected)).items():
        yield comment
        yield from (str(each.rule) for each in rules)


def _comment(expected: Expectation) -> str:
    if expected.note:
        return f"# {visible(' '.join(expected.note.split()))}"
    if expected.allowed is None:
        return _ON_KEPT_RULES
    return f"# {visible(expected.pattern)} is {expected.verdict}"


def _check_folders(
    before: Robots, edited: Robots, bot: Bot, rows: Sequence[tuple[Expectation, Scope]]
) -> None:
    """Allowing an index page opens its folder too, and that may lie outside every row."""
    books = before.choice(bot).rulebook, edited.choice(bot).rulebook
    implied = {rule.pattern for book in books for rule in book.in_file_order() if rule.implied}
    for path in (pattern.removesuffix("$") for pattern in sorted(implied)):
        is_spoken_for = any(has_path(scope.spoken, path) for _, scope in rows)
        if books[0].allows(path) != books[1].allows(path) and not is_spoken_for:
            expected = next((each for each, _ in rows if "index.htm" in each.pattern), rows[0][0])
            cause = f"To Google, an index page takes {quote(path)} with it. Give that a row too."
            raise in_the_way(expected, cause)


def _title(plans: Sequence[Plan]) -> str:
    lengthened = sum(each.lengthened for each in plans)
    numbers = {
        "write": sum(len(each.added) for each in plans) - lengthened,
        "lengthen": lengthened,
        "delete": sum(len(each.deleted) for each in plans) - lengthened,
    }
    clauses = [f"{verb} {count(number, 'rule')}" for verb, number in numbers.items() if number]
    return capitalised(series(clauses) or "change nothing")
