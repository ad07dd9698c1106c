"""Expectations in the app's box: a line each, such as `/* blocked GPTBot, CCBot  # No training`.

A line that is only a comment goes with the rows below it, up to a blank line or the next comment.
"""

import re
from collections.abc import Sequence

from robotslib.analysis.bot_sets import GOOGLEBOT
from robotslib.analysis.expectations.checking import Outcome
from robotslib.analysis.expectations.rows import WORDS, Expectation, read_verdict
from robotslib.bots import find_bot
from robotslib.common.grouping import grouped
from robotslib.errors import RobotsError
from robotslib.urls import without_logins, without_own_login

MAX_TYPED = 500
_AFTER_PATTERN = re.compile(r"\s+|,(?=allowed\b|blocked\b|either\b)")


def read_typed_expectations(text: str) -> tuple[list[Expectation], list[Outcome]]:
    """The rows, and an outcome with a problem for each line that is none."""
    found, unread, heading = list[Expectation](), [], ""
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            heading = line.lstrip("# ")
            continue
        written, *rest = _AFTER_PATTERN.split(line, maxsplit=1)
        words, _, comment = "".join(rest).partition("#")
        note = without_logins(comment.strip() or heading)
        row = Expectation(number, without_own_login(written), GOOGLEBOT, True, note=note)
        try:
            rows = _for_each_bot(row, words.replace(",", " ").split())
            if len(found) + len(rows) > MAX_TYPED:
                raise RobotsError(f"The limit is {MAX_TYPED} expectations.")
            found += rows
        except RobotsError as error:
            unread.append(Outcome(row, problem=str(error)))
    return found, unread


def _for_each_bot(row: Expectation, words: list[str]) -> list[Expectation]:
    verdicts = [word for word in words if word.lower() in WORDS]
    if len(verdicts) != 1:
        raise RobotsError(
            "Write a pattern and then “allowed” or “blocked”, as in “/cart/* blocked”."
        )
    names = [word for word in words if word not in (*verdicts, "for", "and")]
    bots = [find_bot(name) for name in names] or [GOOGLEBOT]
    return [row._replace(bot=bot, allowed=read_verdict(verdicts[0])) for bot in bots]


def rewritten(text: str, rows: Sequence[Expectation]) -> str:
    """The text, with a line written anew where the rows with its number are not what it says."""
    lines = text.split("\n")
    before = grouped(read_typed_expectations(text)[0], lambda each: each.row)
    for number, now in grouped(rows, lambda each: each.row).items():
        if now != before[number]:
            *new, own = grouped(now, lambda each: (each.pattern, each.allowed)).values()
            is_untouched = own == before[number]
            comment = "".join(re.findall(r"(?<!\s)\s+#.*", lines[number - 1]))
            last = lines[number - 1] if is_untouched else _line(own) + comment
            lines[number - 1] = "\n".join([*map(_line, new), last])
    return "\n".join(lines)


def _line(rows: Sequence[Expectation]) -> str:
    line = f"{rows[0].pattern} {rows[0].verdict}"
    if [each.bot for each in rows] == [GOOGLEBOT]:
        return line
    return f"{line} {', '.join('*' if each.bot.is_any_other else each.bot.name for each in rows)}"
