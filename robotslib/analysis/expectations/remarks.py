"""What to know about written rules before applying them."""

from collections.abc import Iterator, Mapping, Sequence

from robotslib.analysis.bot_sets import BINGBOT, GOOGLEBOT, is_shut_out, who
from robotslib.analysis.expectations.outcomes import Grade, Outcomes
from robotslib.analysis.expectations.plain_rules import NewRule
from robotslib.analysis.expectations.rows import Expectation, ExpectationTable, names_a_folder
from robotslib.analysis.shapes import allows_every_path
from robotslib.bots import ANY_OTHER, Bot, bot_named, find_bot
from robotslib.common.wording import quote, series
from robotslib.explain.steps import VERDICT_VALUES
from robotslib.parser import Rule
from robotslib.readings import GOOGLE
from robotslib.robots import Robots

_YANDEXBOT = find_bot("YandexBot")
_OTHER_ENGINES = (BINGBOT, _YANDEXBOT, find_bot("Applebot"))


def remarks_on(
    before: Outcomes, after: Outcomes, written: Mapping[tuple[Bot, ...], list[NewRule]]
) -> tuple[str, ...]:
    return (
        *(_on_group(before.robots, bots) for bots in written),
        *on_failures(after),
        *_on_missed_engines(after),
        *_on_overruled(before, after.robots),
        *_on_exceptions(after),
        *_on_folders(after.rows),
        *_on_yandex(after),
    )


def _on_group(before: Robots, bots: Sequence[Bot]) -> str:
    names = [bot.group_names[0] for bot in bots]
    added = f"Added to {series(quote(f'User-agent: {name}') for name in names)}."
    followed = before.choice(bots[0]).name
    if followed in (None, names[0]):
        return added
    return (
        f"{added} That is a new group, so later changes to {quote(f'User-agent: {followed}')} "
        f"won't apply to {who(bots)}."
    )


def on_failures(outcomes: Outcomes) -> Iterator[str]:
    """For each expectation that fails by more than exceptions: why, and what to do."""
    urls = outcomes.matrix.addresses
    wrong = {expected: urls[rows[0]].path for (expected, _), rows in outcomes.wrong_urls.items()}
    for outcome in outcomes.failing:
        expected = outcome.expected
        start = (
            f"The expectation on line {expected.row}, {expected}, still fails for {expected.bot}."
        )
        if outcome.problem:
            yield f"{start} {outcome.problem}"
            continue
        own_shape = next((each.example for each in outcome.breaches if each.is_own_shape), "")
        why = outcomes.robots.explain(expected.bot, wrong.get(expected, own_shape))
        found = f"{quote(why.path)} is {VERDICT_VALUES[why.allowed]}"
        if why.winner:
            yield (
                f"{start} {found} by {quote(str(why.winner))}, and no plain rule can beat that. "
                f"Delete or narrow that rule, which is on line {why.winner.line} of robots.txt."
            )
        else:
            yield f"{start} {found}, and no plain rule matches only that URL. Use a wildcard."


def _on_exceptions(outcomes: Outcomes) -> Iterator[str]:
    excepted = [each for each in outcomes if outcomes.grade(each) is Grade.WITH_EXCEPTIONS]
    if excepted:
        names = list(dict.fromkeys(str(each.expected) for each in excepted))
        (rule, example, _), verb = excepted[0].breaches[0], "pass" if names[1:] else "passes"
        yield (
            f"{series(names, len(names))} {verb} with exceptions, where other rules overlap. For "
            f"example, {quote(str(rule))} decides a URL such as {quote(example)}."
        )


def _on_overruled(before: Outcomes, edited: Robots) -> Iterator[str]:
    overruled: dict[Rule, None] = {}
    for outcome in before:
        rulebook = edited.choice(outcome.expected.bot).rulebook
        for rule, example, _ in outcome.breaches:
            if rule and not allows_every_path(rule) and rulebook.allows(example) != rule.allow:
                overruled[rule] = None
    if rules := dict.fromkeys(quote(str(rule)) for rule in overruled):
        yield f"On the URLs of your expectations, the new rules beat {series(rules, 4)}."


def _on_folders(rows: Sequence[Expectation]) -> Iterator[str]:
    for pattern in dict.fromkeys(each.pattern for each in rows if each.allowed is not None):
        if names_a_folder(pattern):
            folder = quote(f"{pattern}*")
            yield f"{quote(pattern)} is one URL. For the whole folder, write {folder}."


def _wrong_shapes(robots: Robots, table: ExpectationTable, bot: Bot) -> Iterator[Expectation]:
    rulebook = robots.choice(bot).rulebook
    for position, (expected, scope) in enumerate(table.rows):
        for shape in scope.claimed if expected.allowed is not None else ():
            if rulebook.allows(shape) != expected.allowed and not table.is_hidden(shape, position):
                yield expected


def missed_engines(edited: Robots, rows: Sequence[Expectation]) -> dict[Bot, Bot]:
    """The search engines that follow another group than Googlebot, and so lack its new rules.

    Each comes with the bot whose name that group has.
    """
    table = ExpectationTable((each for each in rows if each.bot == GOOGLEBOT), edited)
    named, googles = {each.bot for each in rows}, edited.choice(GOOGLEBOT).name
    failing_for_google = set(_wrong_shapes(edited, table, GOOGLEBOT))
    missed = {}
    for bot in _OTHER_ENGINES:
        name = edited.choice(bot).name or "*"
        if bot in named or name == googles or is_shut_out(edited, bot):
            continue
        if not failing_for_google.issuperset(_wrong_shapes(edited, table, bot.read_as(GOOGLE))):
            missed[bot] = ANY_OTHER if name == "*" else bot_named(name)
    return missed


def _on_missed_engines(after: Outcomes) -> Iterator[str]:
    for bot in missed_engines(after.robots, after.rows):
        name = after.robots.choice(bot).name
        reason = f"follows {quote(f'User-agent: {name}')}" if name else "has no group"
        yield f"The new rules do not apply to {bot}, which {reason}."


def _on_yandex(after: Outcomes) -> Iterator[str]:
    """Yandex counts no wildcards, so another rule can win there."""
    robots = after.robots
    if robots.choice(GOOGLEBOT).name != robots.choice(_YANDEXBOT).name:
        return
    table = ExpectationTable((each for each in after.rows if each.bot == GOOGLEBOT), robots)
    for_google = set(_wrong_shapes(robots, table, GOOGLEBOT))
    failing = (each for each in _wrong_shapes(robots, table, _YANDEXBOT) if each not in for_google)
    if names := dict.fromkeys(map(str, failing)):
        yield f"Yandex reads the file in its own way, and does not follow {series(names)}."
