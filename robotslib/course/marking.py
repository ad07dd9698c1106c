"""Whether an attempt meets a task's goal, and what to tell the learner if it does not.

A goal is two bounds: the loosest and the strictest file that will do. An attempt passes when it
opens nothing that the loosest blocks, and blocks nothing that the strictest opens. Each is a
one-way diff, so every counter-example truly breaks the goal. All bots are taken to read a file as
Google does, since that is what the course teaches.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from robotslib.analysis.diff.changes import diff, named_bots
from robotslib.analysis.lint.checks.faults import Fault
from robotslib.bots import ANY_OTHER, CATALOGUE, Bot, mistaken_for
from robotslib.common.wording import quote
from robotslib.course.model import Task
from robotslib.course.slips import WRONG_NAME, mending_turns, slips_in
from robotslib.explain.steps import describe_path
from robotslib.explanation import Explanation
from robotslib.parser import Rule
from robotslib.readings import GOOGLE
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook

_STEPS = 600_000  # Marking follows the typing, so it gets a fraction of the usual budget.
_KNOWN_BOTS = tuple(bot.read_as(GOOGLE) for bot in CATALOGUE)


class Marking(NamedTuple):
    passed: bool
    message: str
    counter_example: Explanation | None = None
    cause: str = ""
    slips: tuple[str, ...] = ()
    """What is badly written in the attempt, other than the cause."""


class _Breach(NamedTuple):
    """A case that the attempt gets wrong, and the bound that it oversteps."""

    why: Explanation
    bound: Robots


def mark(task: Task, attempt: Robots) -> Marking:
    slips = slips_in(attempt)
    breaches, complete = _breaches(task, attempt, _bots_to_judge(task, attempt, slips))
    if not breaches:
        if not complete:
            return Marking(False, "This file is too intricate to check. Try a simpler one.")
        scope = "the URLs that count" if task.only_listed else "every possible URL"
        return Marking(True, f"That does it, for {scope}.", slips=_new(slips, task, attempt))
    # What the task asked for comes before what the attempt broke on the way.
    breach = min(breaches, key=lambda breach: not _is_as_at_start(task, breach.why))
    culprit = next((slip for slip in slips if _explains(slip, breach)), None)
    cause = culprit.message if culprit else _cause(breach.why)
    others = _new([slip for slip in slips if slip is not culprit], task, attempt)
    return Marking(False, _what_is_wrong(task, breach.why), breach.why, cause, others)


def _bots_to_judge(task: Task, attempt: Robots, slips: Sequence[Fault]) -> list[Bot]:
    """Of the goal's bots, or of all, one for each way in which the files treat them."""
    if task.bots:
        bots = [bot.read_as(GOOGLE) for bot in task.bots]
    else:
        bots = [*_KNOWN_BOTS, *_other_bots_named(attempt, slips), ANY_OTHER]
    files = [task.start, task.solution, task.loosest, task.strictest, attempt]
    indexes = [file.index() for file in files if file is not None]
    alike: dict[tuple[Rulebook, ...], Bot] = {}
    for bot in bots:
        names = bot.group_names
        alike.setdefault(tuple(index.choose(*names).rulebook for index in indexes), bot)
    return list(alike.values())


def _other_bots_named(attempt: Robots, slips: Sequence[Fault]) -> Iterator[Bot]:
    """A name that no crawler has is a slip, and no bot."""
    numbers = [number for slip in slips if slip.code == WRONG_NAME for number in slip.lines]
    wrong = [attempt.lines[number - 1] for number in numbers]
    for bot in named_bots(attempt):
        if not mistaken_for(bot.name) and not any(line.names(bot.name) for line in wrong):
            yield bot.read_as(GOOGLE)


def _breaches(task: Task, attempt: Robots, bots: Sequence[Bot]) -> tuple[list[_Breach], bool]:
    """Counter-examples, the most familiar first, and whether there can be none besides."""
    # By the attempt's verdict, the bound that has to agree with it.
    bounds = {True: task.loosest or task.solution, False: task.strictest or task.solution}
    cases = [(bot, url) for bot in bots for url in _urls(task)]
    complete = True
    if not task.only_listed:
        for bound in dict.fromkeys(bounds.values()):
            found = diff(bound, attempt, bots, steps=_STEPS)
            complete = complete and found.complete
            cases += [
                (min(effect.bots, key=bots.index), flip.example)
                for effect in found.effects
                for flip in effect.flips
            ]
    breaches = []
    for bot, url in cases:
        why = attempt.explain(bot, url)
        bound = bounds[bool(why.allowed)]
        if bound.allowed(bot, url) != why.allowed:
            breaches.append(_Breach(why, bound))
    return breaches, complete


def _urls(task: Task) -> list[str]:
    """The home page always counts, so that closing the whole site is no way out."""
    return [*task.urls, "/"]


def _is_as_at_start(task: Task, why: Explanation) -> bool:
    return task.start.allowed(why.bot, why.path) == why.allowed


def _what_is_wrong(task: Task, why: Explanation) -> str:
    url, verb = describe_path(why.path), why.verb
    if _is_as_at_start(task, why):
        can = "may still" if why.allowed else "still may not"
        return f"Not yet: {why.bot} {can} {verb} {url}."
    can, wanted = ("may now", "blocked") if why.allowed else ("may no longer", "open")
    return f"Not yet: {why.bot} {can} {verb} {url}. That has to stay {wanted}."


def _explains(slip: Fault, breach: _Breach) -> bool:
    """Whether the slip is why the case goes wrong."""
    why, bound = breach
    if mending_turns(slip, why):
        return True
    if slip.code == WRONG_NAME:
        return bound.choice(why.bot).name == why.bot.name != why.choice.name
    idle = [rule for rule in why.choice.rulebook.rules if rule.line in slip.lines]
    return why.winner is None and any(rule.allow != why.allowed for rule in idle)


def _cause(why: Explanation) -> str:
    """Why the attempt gives this verdict, with any rule that was probably meant to prevent it."""
    winner, opponent = why.winner, why.opponent
    if winner and opponent:
        if winner.length == opponent.length:
            return f"{_cite(winner)} is as long as line {opponent.line}, and a tie goes to Allow."
        return (
            f"{_cite(winner)} wins over line {opponent.line}, as it is longer: "
            f"{winner.length} characters against {opponent.length}."
        )
    for miss in why.near_misses:
        if miss.rule.allow != why.allowed:
            return f"{_cite(miss.rule)} misses it. {miss.message}"
    if winner and (joined := why.joined_to):
        return (
            f"No Allow or Disallow stands between lines {why.choice.lines[0]} and {joined.number}, "
            f"so they are one group. {_cite(winner)} is a rule for all of it."
        )
    for lookup in why.lookups:
        if lookup.would_match and lookup.would_match.allow != why.allowed:
            return (
                f"{_cite(lookup.would_match)} is for {quote(lookup.name)}, and {why.bot} does not "
                f"read that: {_what_it_reads(why)}."
            )
    if winner:
        return f"{_cite(winner)} matches it."
    if why.choice.name is None:
        return f"No User-agent line speaks to {why.bot}, so no rule binds it."
    return f"No rule for {why.bot} matches it, and what no rule blocks is allowed."


def _what_it_reads(why: Explanation) -> str:
    if why.choice.name is None:
        return "it has to be named"
    return f"it reads only the rules under {quote(f'User-agent: {why.choice.name}')}"


def _cite(rule: Rule) -> str:
    return f"Line {rule.line}, {quote(str(rule))},"


def _new(slips: Sequence[Fault], task: Task, attempt: Robots) -> tuple[str, ...]:
    """The slips in lines that the learner wrote. Those of the starting file are not theirs."""
    given = {line.raw for line in task.start.lines}
    return tuple(
        slip.message
        for slip in slips
        if any(attempt.lines[number - 1].raw not in given for number in slip.lines)
    )
