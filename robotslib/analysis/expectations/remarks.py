"""What to know about written rules before applying them, beyond the wishes that they meet."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from robotslib.analysis.expectations.outcomes import Outcomes
from robotslib.analysis.expectations.rows import Expectation, names_a_folder
from robotslib.bots import ANY_OTHER, Bot, find_bot
from robotslib.common.grouping import grouped
from robotslib.common.wording import quote, series
from robotslib.robots import Robots

_YANDEXBOT = find_bot("YandexBot")


def remarks_on(before: Robots, edited: Robots, rows: Sequence[Expectation]) -> tuple[str, ...]:
    by_bot = grouped(rows, lambda expected: expected.bot)
    return (
        *_on_overruled(before, rows),
        *dict.fromkeys(_on_groups(before, edited, by_bot)),
        *_on_folders(rows),
        *_on_yandex(edited, by_bot),
    )


def _on_overruled(before: Robots, rows: Sequence[Expectation]) -> Iterator[str]:
    causes = Outcomes(before, rows).causes
    if rules := [quote(str(each.rule)) for each in causes if each.is_owners_choice]:
        yield f"For the rows' URLs, it overrules {series(rules, 4)}."


def _on_groups(before: Robots, edited: Robots, bots: Collection[Bot]) -> Iterator[str]:
    for bot in bots:
        was, now = before.choice(bot), edited.choice(bot)
        if now.name == "*" and ANY_OTHER not in bots:
            yield "The rules stand under “*”, so they hold for all bots that follow that."
        elif was.name not in (None, now.name):
            yield (
                f"{bot} gets a group of its own, with a copy of the rules that it followed. Later "
                f"changes under {quote(was.name or '')} won't reach it."
            )


def _on_folders(rows: Sequence[Expectation]) -> Iterator[str]:
    for pattern in dict.fromkeys(each.pattern for each in rows if each.allowed is not None):
        if names_a_folder(pattern):
            yield f"{quote(pattern)} is one URL. For all below it, write {quote(pattern + '*')}."


def _on_yandex(edited: Robots, by_bot: Mapping[Bot, Sequence[Expectation]]) -> Iterator[str]:
    for bot, rows in by_bot.items():
        if _YANDEXBOT not in by_bot and edited.choice(bot).name == edited.choice(_YANDEXBOT).name:
            outcomes = Outcomes(edited, [each._replace(bot=_YANDEXBOT) for each in rows])
            if failing := [outcome for outcome in outcomes if outcome.example]:
                numbers = series(str(outcome.expected.row) for outcome in failing)
                verdict = "blocked" if failing[0].expected.allowed else "allowed"
                yield (
                    f"Yandex reads the result otherwise: for it, "
                    f"{quote(failing[0].example or '')} is {verdict}, and "
                    f"{'rows' if failing[1:] else 'row'} {numbers} would fail."
                )
                return
