"""Whether an attempt meets a task's goal, and what to tell the learner if it does not.

A goal is two bounds: the loosest and the strictest file that will do. An attempt passes when it
opens nothing that the loosest blocks, and blocks nothing that the strictest opens. Each is a
one-way diff, so every counter-example truly breaks the goal. Each bot is marked by its own
reading, as in the explainer.
"""

from collections.abc import Sequence
from typing import NamedTuple

from robotslib.analysis.bot_sets import GOOGLEBOT, MAIN_BOTS, by_rules, is_shut_out, named_bots
from robotslib.analysis.diff.changes import diff
from robotslib.bots import ANY_OTHER, CATALOGUE, Bot
from robotslib.bots.mistaken_names import is_second_name
from robotslib.course.causes import Slips, cause_of
from robotslib.course.model import Task
from robotslib.explain.steps import describe_path
from robotslib.explanation import Explanation
from robotslib.readings import GOOGLE
from robotslib.robots import Robots

_STEPS = 600_000  # Marking follows the typing, so it gets a fraction of the usual budget.
_CASES_TRIED = 6


class Marking(NamedTuple):
    passed: bool
    message: str
    counter_example: Explanation | None = None
    cause: str = ""
    slips: tuple[str, ...] = ()
    """What is badly written in the learner's lines, other than the cause."""


def mark(task: Task, attempt: Robots) -> Marking:
    slips, bots = Slips(task, attempt), _bots_to_judge(task, attempt)
    wrong, complete = _counter_examples(task, attempt, bots)
    if not wrong:
        if not complete:
            return Marking(False, "This file is too intricate to check. Try a simpler one.")
        scope = "the URLs that count" if task.only_listed else "every possible URL"
        return Marking(True, f"That does it, for {scope}.", slips=slips.messages())

    def rank(why: Explanation) -> tuple[bool, ...]:
        """Grave harm comes first; then what the goal still lacks, before what the attempt broke."""
        is_googlebots_too = any(w.bot == GOOGLEBOT and w.path == why.path for w in wrong[:200])
        return (
            not _is_grave(why),
            not _is_as_taught(why, task),
            _follows_a_needless_group(why, task),
            why.bot != GOOGLEBOT and is_googlebots_too,
            not _is_as_at_start(task, why),
        )

    ranked = sorted(((rank(why), why) for why in wrong[:1000]), key=lambda pair: pair[0])
    best = [why for each, why in ranked if each == ranked[0][0]][:_CASES_TRIED]
    why, cause = min(
        ((why, cause_of(why, slips)) for why in best), key=lambda pair: not pair[1].is_learners
    )
    return Marking(
        False, _what_is_wrong(task, why), why, cause.message, slips.messages(but=cause.line)
    )


def _bots_to_judge(task: Task, attempt: Robots) -> list[Bot]:
    """The goal's bots and all that a file names: one for each way in which the files treat them."""
    bounds = [bound for bound in (task.solution, task.loosest, task.strictest) if bound]
    files = [task.start, *bounds, attempt]
    named = [bot for bot in named_bots(*files) if not is_second_name(bot)]
    bots = [*(task.bots or (*CATALOGUE, ANY_OTHER)), *named]
    return [alike[0] for alike in by_rules(bots, *files).values()]


def _counter_examples(
    task: Task, attempt: Robots, bots: Sequence[Bot]
) -> tuple[list[Explanation], bool]:
    """The most familiar first, and whether there can be none besides."""
    # By the attempt's verdict, the bound that has to agree with it.
    bounds = {True: task.loosest or task.solution, False: task.strictest or task.solution}
    # The home page always counts, so that closing the whole site is no way out.
    cases = [(bot, url) for bot in bots for url in (*task.urls, "/")]
    complete = True
    for bound in () if task.only_listed else dict.fromkeys(bounds.values()):
        found = diff(bound, attempt, bots, steps=_STEPS)
        complete = complete and found.complete
        cases += [
            (min(e.bots, key=bots.index), flip.example) for e in found.effects for flip in e.flips
        ]
    explained = (attempt.explain(bot, url) for bot, url in dict.fromkeys(cases))
    return [
        w for w in explained if bounds[bool(w.allowed)].allowed(w.bot, w.path) != w.allowed
    ], complete


def _is_grave(why: Explanation) -> bool:
    """Whether the attempt shuts Google or Bing out of the whole site."""
    return why.bot in MAIN_BOTS and is_shut_out(why.robots, why.bot)


def _is_as_taught(why: Explanation, task: Task) -> bool:
    """Whether this is a mistake in Google's reading too, which is what the course teaches."""
    bot = why.bot.read_as(GOOGLE)
    return why.robots.allowed(bot, why.path) != task.solution.allowed(bot, why.path)


def _follows_a_needless_group(why: Explanation, task: Task) -> bool:
    """A rule under the wrong name wrongs two bots. The one that misses the rule is the point."""
    needed = (task.solution.choice(why.bot).name, "*", None)
    return why.bot != GOOGLEBOT and why.choice.name not in needed


def _is_as_at_start(task: Task, why: Explanation) -> bool:
    return task.start.allowed(why.bot, why.path) == why.allowed


def _what_is_wrong(task: Task, why: Explanation) -> str:
    if _is_grave(why):
        lead, when = ("Not yet", "still") if is_shut_out(task.start, why.bot) else ("Stop", "now")
        return f"{lead}: the whole site is {when} closed to {why.bot}, and so to {why.bot.feeds}."
    url = describe_path(why.path)
    if _is_as_at_start(task, why):
        may = "may still" if why.allowed else "still may not"
        return f"Not yet: {why.bot} {may} {why.verb} {url}."
    may, wanted = ("may now", "blocked") if why.allowed else ("may no longer", "open")
    return f"Not yet: {why.bot} {may} {why.verb} {url}. That has to stay {wanted}."
