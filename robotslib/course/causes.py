"""Why an attempt gets a case wrong. A line is the cause only if correcting it turns that case."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from robotslib.analysis.bot_sets import MAIN_BOTS, is_shut_out, named_bots
from robotslib.analysis.lint.checks import ON_SPELLING
from robotslib.analysis.lint.context import Context
from robotslib.analysis.lint.findings import INFO, Finding
from robotslib.analysis.lint.own_urls import OwnUrls
from robotslib.analysis.shapes import Budget, UncheckedError
from robotslib.bots import bot_named, meant_by, mistaken_for
from robotslib.common.wording import capitalised, quote, series
from robotslib.course.bounds import counter_examples, is_wrong
from robotslib.course.model import Task
from robotslib.edit.lines import with_value
from robotslib.errors import RobotsError
from robotslib.explain.misses import Miss
from robotslib.explain.steps import cite, why_it_wins
from robotslib.explain.surprises import in_another_group
from robotslib.explanation import Explanation
from robotslib.parser import Group, Kind, Line, Rule
from robotslib.patterns import matches
from robotslib.robots import Robots
from robotslib.rulebook import precedence

_MOST_SLIPS = 8
_IGNORED = "ignored-directive"
_NOTES_WORTH_TELLING = ("mistaken-bot", "regex-syntax", _IGNORED)
_WORDS_FOR_ALLOW = (b"permit", b"unblock", b"open", b"index", b"include", b"accept", b"enable")
"""Any other invented key is taken for a Disallow."""


class Diagnosis(NamedTuple):
    message: str
    line: int = 0
    is_learners: bool = False
    """Whether it names a line that the learner wrote."""


class _Slip(NamedTuple):
    line: Line
    message: str
    corrections: list[list[bytes]]
    """What the line may have been meant to be."""
    advisable: Sequence[list[bytes]] = ()
    """Those of the corrections that make nothing else wrong."""


class Slips:
    """Lines of an attempt that are not read as they were meant, the learner's own first."""

    def __init__(self, task: Task, attempt: Robots) -> None:
        self._task, self._attempt = task, attempt
        self._given = {line.raw for line in task.start.lines}

    def is_learners(self, number: int) -> bool:
        return self._attempt.lines[number - 1].raw not in self._given

    def is_misplaced(self, rule: Rule, group: Group) -> bool:
        """Whether neither the start nor the solution has such a rule under the group's names."""
        return not any(
            str(rule) == str(given)
            for file in (self._task.start, self._task.solution)
            for agent in group.agents
            if (name := agent.value.decode(errors="replace")) and file.has_group_for(name)
            for given in file.rules_under(name)
        )

    def messages(self, but: int = 0) -> tuple[str, ...]:
        own = (s for s in self.found if self.is_learners(s.line.number) and s.line.number != but)
        return tuple(dict.fromkeys(slip.message for slip in own))

    @cached_property
    def found(self) -> list[_Slip]:
        numbers = {number for finding in _on_spelling(self._attempt) for number in finding.lines}
        first = sorted(numbers, key=lambda number: (not self.is_learners(number), number))
        return [
            slip
            for number in first[:_MOST_SLIPS]
            for slip in self._alone(self._attempt.lines[number - 1])
        ]

    def _alone(self, line: Line) -> Iterator[_Slip]:
        """The slip in one line. The lint words a finding for its first line, so it gets this line
        alone.
        """
        if line.kind is Kind.USER_AGENT and (meant := self._names_meant(line)):
            corrections = [[f"User-agent: {name}".encode()] for name in meant]
            message = f"{quote(line.text)} is not the name of any bot."
            if harmless := [name for name in meant if not self._would_shut_out(line, name)]:
                message += f" You may mean {series(map(quote, harmless), 6, 'or')}."
            yield _Slip(line, message, corrections)
            return
        # The line keeps its number and its group's name. All other lines are blank.
        agents = [a for g in self._attempt.groups for a in g.agents if a.number < line.number]
        kept = [line] if line.kind is Kind.USER_AGENT else [*agents[-1:], line]
        rows = [b""] * line.number
        for each in kept:
            rows[each.number - 1] = each.raw
        site = re.findall(r"https?://[^/\s]+", line.text)  # So a full URL is cut to its path.
        findings = _on_spelling(Robots(b"\n".join(rows), tuple(site)))
        finding = next((each for each in findings if line.number in each.lines), None)
        is_later_stray = any(each.is_rule for each in self._attempt.lines[: line.number - 1])
        # One User-agent line above the first of them fixes all rules that have none.
        if finding is None or (finding.code == "rule-outside-group" and is_later_stray):
            return
        corrections = []
        for candidate in finding.candidates:
            with suppress(RobotsError):
                edited = candidate.edit().content.splitlines()
                corrections.append([raw for raw in edited[line.number - 1 :] if raw])
        if finding.code == _IGNORED and line.value.startswith(b"/"):
            key = b"Allow: " if line.key.lower() in _WORDS_FOR_ALLOW else b"Disallow: "
            corrections = [[key + line.value]]
        advisable = [each for each in corrections if self._breaks_nothing(line, each)]
        if not advisable and len(words := line.value.split()) > 1 and line.is_rule:
            joined = with_value(line, b"".join(words))
            if self._breaks_nothing(line, joined):
                message = f"{quote(line.text)} has a space inside its path. Remove the space."
                yield _Slip(line, message, [joined], [joined])
                return
        if corrections and not advisable:
            finding = replace(finding, action="")
        yield _Slip(line, finding.message, corrections, advisable)

    def _breaks_nothing(self, line: Line, correction: list[bytes]) -> bool:
        """Whether every case that is wrong with the correction is wrong without it too."""
        task, corrected = self._task, self._attempt.rewritten({line.number: correction})
        wrong = counter_examples(task, corrected).wrong
        return all(is_wrong(task, self._attempt, why.bot, why.path) for why in wrong)

    def _names_meant(self, line: Line) -> list[str]:
        """For a company's name, those of its bots that the goal is about, if there are any."""
        written = line.value.decode(errors="replace")
        meant = meant_by(written)
        if any(map(line.names, meant)) or "*" in meant or written.startswith("*"):
            return []
        operators = {bot_named(name).operator for name in mistaken_for(written)} - {""}
        in_goal = [bot.name for bot in named_bots(self._task.solution) if bot.operator in operators]
        return in_goal or list(meant)

    def _would_shut_out(self, line: Line, name: str) -> bool:
        """Whether the name, in place of the line's, would block the site for Google or Bing."""
        renamed = self._attempt.replace_line(line.number, f"User-agent: {name}")
        return bot_named(name) in MAIN_BOTS and is_shut_out(renamed, bot_named(name))


def _on_spelling(robots: Robots) -> list[Finding]:
    findings: list[Finding] = []
    with suppress(UncheckedError):
        context = Context(robots, OwnUrls(), (), Budget())
        for check in ON_SPELLING:
            findings += check(context)
    return [f for f in findings if f.severity is not INFO or f.code in _NOTES_WORTH_TELLING]


def cause_of(why: Explanation, slips: Slips) -> Diagnosis:
    """A line whose correction would turn the verdict, or else the verdict's plain reason."""

    def turns(number: int, lines: list[bytes]) -> bool:
        return why.robots.rewritten({number: lines}).allowed(why.bot, why.path) != why.allowed

    causes = []
    for slip in slips.found:
        number = slip.line.number
        if correction := next((each for each in slip.corrections if turns(number, each)), None):
            message = _with_what_to_write(slip, correction)
            causes.append(Diagnosis(message, number, slips.is_learners(number)))
    if misplaced := _rule_in_another_group(why, slips):
        causes.append(
            Diagnosis(in_another_group(misplaced, why.bot), misplaced.line, is_learners=True)
        )
    misses = [miss for miss in why.near_misses if miss.rule.allow != why.allowed]
    # A rule for a parameter's other place is right as it is, so any other miss goes first.
    for miss in sorted(misses, key=lambda miss: miss.cause == "parameter")[:_MOST_SLIPS]:
        if turns(miss.rule.line, [_corrected(miss, why.path)]):
            message = f"{capitalised(cite(miss.rule))}, does not match that URL. {miss.message}"
            causes.append(Diagnosis(message, miss.rule.line, slips.is_learners(miss.rule.line)))
    learners = next((cause for cause in causes if cause.is_learners), None)
    if learners or (causes and not why.winner):
        return learners or causes[0]
    return Diagnosis(_plain_reason(why))


def _with_what_to_write(slip: _Slip, correction: list[bytes]) -> str:
    written = series(quote(raw.strip()) for raw in correction)
    keeps_the_line = slip.line.raw in correction
    if correction not in slip.advisable or keeps_the_line or written in slip.message:
        return slip.message
    return f"{slip.message} Write {written}."


def _rule_in_another_group(why: Explanation, slips: Slips) -> Rule | None:
    """A rule of the learner's that would turn the verdict, under a name that is not the bot's."""
    own_lines = {group.first_line for group in why.choice.groups}
    looked_up = {lookup.would_match for lookup in why.lookups}
    for group in why.robots.index(why.bot.reading).groups:
        for rule in () if group.first_line in own_lines else group.rules:
            would_win = why.winner is None or precedence(rule) < precedence(why.winner)
            would_turn = rule.allow != why.allowed and would_win and matches(rule.pattern, why.path)
            if would_turn and rule not in looked_up and slips.is_misplaced(rule, group):
                return rule
    return None


def _corrected(miss: Miss, path: str) -> bytes:
    """A rule that matches the path, and is as long as the near miss would be if it did."""
    length = len(miss.rule.pattern)
    if miss.cause == "star":
        length += 1
    elif miss.cause == "further":
        length += max(path.find(miss.rule.pattern.partition("*")[0].removesuffix("$")), 0)
    key, pattern = "Allow" if miss.rule.allow else "Disallow", path[:length].ljust(length, "*")
    return f"{key}: {pattern}".encode()


def _plain_reason(why: Explanation) -> str:
    winner, opponent = why.winner, why.opponent
    cited = f"{capitalised(cite(winner))}," if winner else ""
    if winner and opponent:
        reading = why.bot.reading
        reason = f"{cited} beats line {opponent.line}, because {why_it_wins(winner, opponent)}."
        if reading.counts_wildcards:
            return reason
        return f"{reason} {reading.name} does not count “*” or “$”."
    if winner and (joined := why.joined_to):
        return (
            f"There is no Allow or Disallow between lines {why.choice.lines[0]} and "
            f"{joined.number}, so they are one group. {cited} applies to that whole group."
        )
    for lookup in why.lookups:
        if (rule := lookup.would_match) and rule.allow != why.allowed:
            own = f"It follows only {quote(f'User-agent: {why.choice.name}')}."
            return (
                f"{capitalised(cite(rule))}, is in the group for {quote(lookup.name)}. {why.bot} "
                f"ignores that group. {own if why.choice.name else 'It has to be named.'}"
            )
    if winner:
        is_shared = any(g.agents[1:] and winner in g.rules for g in why.choice.groups)
        if is_shared:
            return f"{cited} matches that URL, and applies to all bots named above it."
        return f"{cited} matches that URL."
    if why.choice.name is None:
        return f"No group applies to {why.bot}, so no rule does."
    return f"No rule for {why.bot} matches that URL, so it is allowed."
