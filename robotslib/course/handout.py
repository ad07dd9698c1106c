"""A quiz with its answers, as one page to print."""

import gzip
from datetime import date

from robotslib.app.widgets.browser import Browser
from robotslib.course.quiz import Quiz
from robotslib.explanation import Explanation
from robotslib.urls import without_logins
from robotslib.views.answer import RuleRow, StepRows, row_for
from robotslib.views.html import Macros


def handout(quiz: Quiz) -> str:
    html = Macros("course/templates/handout.html", rules_of=_rules_of)
    return without_logins(str(html.handout(quiz, date.today().isoformat())).strip())


def save_handout(browser: Browser, quiz: Quiz) -> None:
    browser.save("robots-handout.html", gzip.compress(handout(quiz).encode(errors="replace")))


def _rules_of(why: Explanation) -> list[RuleRow]:
    """The winner and the rule that it beats; or else the rules that seem to match, and don't."""
    if why.winner:
        return [StepRows(why).match(rule) for rule in (why.winner, why.opponent) if rule]
    ignored = f"This rule is in a group that {why.bot} ignores."
    return [
        *(row_for(miss.rule, why.path, miss.message) for miss in why.near_misses[:1]),
        *(row_for(each.would_match, why.path, ignored) for each in why.lookups if each.would_match),
    ]
