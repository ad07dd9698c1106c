"""Whether an attempt meets a task's goal, and what to tell the learner if it does not."""

from typing import NamedTuple

from robotslib.analysis.bot_sets import GOOGLEBOT, MAIN_BOTS, is_let_in, is_shut_out
from robotslib.course.bounds import counter_examples, is_wrong
from robotslib.course.causes import Slips, cause_of
from robotslib.course.model import Task
from robotslib.explain.caveats import departure
from robotslib.explain.steps import VERDICT_VALUES, describe_path
from robotslib.explanation import Explanation
from robotslib.readings import GOOGLE
from robotslib.robots import Robots

_CASES_TRIED = 6


class Marking(NamedTuple):
    passed: bool
    message: str
    counter_example: Explanation | None = None
    cause: str = ""
    slips: tuple[str, ...] = ()
    """What is badly written in the learner's lines, other than the cause."""


def mark(task: Task, attempt: Robots) -> Marking:
    slips, (wrong, only_for_yandex, complete) = (
        Slips(task, attempt),
        counter_examples(task, attempt),
    )
    if not wrong:
        if not complete:
            return Marking(False, "This file is too complex to check. Try a simpler one.")
        scope = "the URLs that count" if task.only_listed else "every possible URL"
        if only_for_yandex:
            remarks = (_on_yandex(only_for_yandex[0]), *slips.messages())
            return Marking(True, f"Correct by Google's rules, for {scope}.", slips=remarks)
        return Marking(True, f"Correct, for {scope}.", slips=slips.messages())

    def rank(why: Explanation) -> tuple[bool, ...]:
        """Grave harm comes first; then what the goal still lacks, before what the attempt broke."""
        is_googlebots_too = any(w.bot == GOOGLEBOT and w.path == why.path for w in wrong[:200])
        return (
            not _is_grave(why, task),
            not is_wrong(task, attempt, why.bot.read_as(GOOGLE), why.path),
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


def _on_yandex(why: Explanation) -> str:
    return (
        f"Yandex {departure(why)}. So {describe_path(why.path)} is "
        f"{VERDICT_VALUES[why.allowed]} for {why.bot}."
    )


def _is_grave(why: Explanation, task: Task) -> bool:
    """Whether the attempt blocks Google or Bing from the site, even if with exceptions."""
    if why.allowed or why.bot not in MAIN_BOTS or is_let_in(why.robots, why.bot):
        return False
    return is_shut_out(why.robots, why.bot) or is_let_in(task.solution, why.bot)


def _follows_a_needless_group(why: Explanation, task: Task) -> bool:
    """A rule under the wrong name affects two bots. Tell of the bot that lacks the rule first."""
    needed = (task.solution.choice(why.bot).name, "*", None)
    return why.bot != GOOGLEBOT and why.choice.name not in needed


def _is_as_at_start(task: Task, why: Explanation) -> bool:
    return task.start.allowed(why.bot, why.path) == why.allowed


def _what_is_wrong(task: Task, why: Explanation) -> str:
    if _is_grave(why, task):
        lead, when = ("Stop", "now") if is_let_in(task.start, why.bot) else ("Not yet", "still")
        site = "the whole site" if is_shut_out(why.robots, why.bot) else "nearly the whole site"
        return f"{lead}: {site} is {when} blocked for {why.bot}, which crawls for {why.bot.feeds}."
    url, verdict = describe_path(why.path), VERDICT_VALUES[why.allowed]
    if _is_as_at_start(task, why):
        return f"Not yet: {url} is still {verdict} for {why.bot}."
    wanted = VERDICT_VALUES[not why.allowed]
    return f"Not yet: {url} is now {verdict} for {why.bot}. It has to stay {wanted}."
