"""The cases in which an attempt breaks a task's goal.

A goal is two bounds: the loosest and the strictest file that will do. An attempt passes when it
allows nothing that the loosest blocks, and blocks nothing that the strictest allows. Each is a
one-way diff, so every counter-example truly breaks the goal.

Each bot is judged by its own reading, as in the explainer. The lessons teach Google's lengths,
though, so a case that is wrong only by Yandex's reading fails nobody, unless the goal names Yandex.
"""

from typing import NamedTuple

from robotslib.analysis.bot_sets import by_rules, named_bots
from robotslib.analysis.diff.changes import diff
from robotslib.bots import ANY_OTHER, CATALOGUE, Bot
from robotslib.bots.mistaken_names import is_second_name
from robotslib.course.model import Task
from robotslib.explanation import Explanation
from robotslib.readings import GOOGLE, YANDEX
from robotslib.robots import Robots

_STEPS = 600_000  # Marking follows the typing, so it gets a fraction of the usual budget.


class CounterExamples(NamedTuple):
    wrong: list[Explanation]
    """The most familiar first."""
    only_for_yandex: list[Explanation]
    complete: bool
    """Whether there can be none besides."""


def counter_examples(task: Task, attempt: Robots) -> CounterExamples:
    bots = _bots_to_judge(task, attempt)
    # The home page always counts, so that blocking the whole site is no way out.
    cases = [(bot, url) for bot in bots for url in (*task.urls, "/")]
    complete = True
    bounds = dict.fromkeys(_bound(task, allowed) for allowed in (True, False))
    for bound in () if task.only_listed else bounds:
        found = diff(bound, attempt, bots, steps=_STEPS)
        complete = complete and found.complete
        cases += [
            (min(effect.bots, key=bots.index), flip.example)
            for effect in found.effects
            for flip in effect.flips
        ]
    wrong, only_for_yandex = list[Explanation](), list[Explanation]()
    for bot, url in dict.fromkeys(cases):
        if is_wrong(task, attempt, bot, url):
            is_excused = (
                bot.reading is YANDEX
                and "yandex" not in task.goal.lower()
                and not is_wrong(task, attempt, bot.read_as(GOOGLE), url)
            )
            (only_for_yandex if is_excused else wrong).append(attempt.explain(bot, url))
    return CounterExamples(wrong, only_for_yandex, complete)


def is_wrong(task: Task, attempt: Robots, bot: Bot, url: str) -> bool:
    allowed = attempt.allowed(bot, url)
    return _bound(task, allowed).allowed(bot, url) != allowed


def _bound(task: Task, allowed: bool) -> Robots:
    """The file that has to agree with an attempt that gives this verdict."""
    return (task.loosest if allowed else task.strictest) or task.solution


def _bots_to_judge(task: Task, attempt: Robots) -> list[Bot]:
    """The goal's bots and all that a file names: one for each way in which the files treat them."""
    bounds = [bound for bound in (task.solution, task.loosest, task.strictest) if bound]
    files = [task.start, *bounds, attempt]
    named = [bot for bot in named_bots(*files) if not is_second_name(bot)]
    bots = [*(task.bots or (*CATALOGUE, ANY_OTHER)), *named]
    return [alike[0] for alike in by_rules(bots, *files).values()]
