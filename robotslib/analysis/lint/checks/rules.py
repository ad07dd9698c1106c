"""Rules that miss their aim: too short, overruled, in another case, or lacking a locale."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from robotslib.analysis.bot_sets import readers
from robotslib.analysis.examples import example_of
from robotslib.analysis.lint.checks.assets import assets_aimed_at
from robotslib.analysis.lint.checks.groups import blocks_tied_by_merging
from robotslib.analysis.lint.context import Context, adding, lines_of, rewriting
from robotslib.analysis.lint.findings import INFO, WARNING, Aim, Finding, Severity
from robotslib.analysis.locales import Hole, holes
from robotslib.analysis.roles import is_needed, overruled_rules
from robotslib.analysis.shapes import Prober, allows_every_path, blocks_every_path, shapes_of
from robotslib.bots import DEFAULT_BOTS, Bot
from robotslib.common.grouping import grouped
from robotslib.common.progress import tracked
from robotslib.common.wording import capitalised, quote
from robotslib.edit.check import empty_disallow_opens_site
from robotslib.edit.lines import with_value
from robotslib.explain.steps import VERDICT_VALUES, cite, why_it_wins
from robotslib.parser import Kind, Rule
from robotslib.patterns import matches, recased
from robotslib.readings import YANDEX
from robotslib.rulebook import Rulebook, precedence

_FOR_A_TYPE = re.compile(r"(?P<start>[^*?]*)\*+(?P<type>\.\w{1,5})(?P<end>\$|\??\**)")
_FOLDER = re.compile(r"/[^*?$.]+\**")


class _Loss(NamedTuple):
    """An Allow, a longer Disallow of a folder, and a path in there on which the Allow loses."""

    allow: Rule
    block: Rule
    path: str
    bot: Bot

    @property
    def longer_allow(self) -> str:
        ending = self.allow.pattern.rstrip("*").rpartition("*")[2]
        return f"Allow: {self.block.pattern.rstrip('*')}*{ending}"


def weak_allow(context: Context) -> Iterator[Finding]:
    sure: list[_Loss] = []
    possible: list[_Loss] = []
    for rulebook, bot in context.main_rulebooks.items():
        allows = [r for r in rulebook.rules if r.allow and _FOR_A_TYPE.fullmatch(r.pattern)]
        if allows:
            sure += _on_own_urls(context, rulebook, allows, bot)
            for allow in sorted(allows):
                losses = list(_in_folders(context, rulebook, allow, bot))
                sure += (loss for loss in losses if loss.path in assets_aimed_at(loss.block))
                # An Allow that ends in `?` is written against rules for queries, not for folders.
                if (
                    losses
                    and "?" not in allow.pattern
                    and not _opens_anything(context, rulebook, allow)
                ):
                    possible += losses
    if sure:
        yield _finding(context, WARNING, sure)
    elif possible:
        yield _finding(context, INFO, possible)


def _on_own_urls(
    context: Context, rulebook: Rulebook, allows: list[Rule], bot: Bot
) -> Iterator[_Loss]:
    matching = context.urls.matching(allow.pattern for allow in allows)
    best_allows = {path: allow for allow in reversed(allows) for path in matching[allow.pattern]}
    for path, allow in tracked(best_allows.items(), "Checking Allow rules"):
        block = rulebook.winner(path)
        if block and not block.allow and _FOLDER.fullmatch(block.pattern):
            yield _Loss(allow, block, path, bot)


def _in_folders(context: Context, rulebook: Rulebook, allow: Rule, bot: Bot) -> Iterator[_Loss]:
    prober = Prober(rulebook, context.budget)
    start, _, ending = allow.pattern.rstrip("*$").partition("*")
    for block in sorted(rulebook.rules):
        if block.allow or precedence(allow) < precedence(block):
            continue
        if block.pattern.startswith(start) and _FOLDER.fullmatch(block.pattern):
            path = f"{block.pattern.rstrip('*/')}/main{ending.lstrip('*')}"
            if prober.winner(path) is block:
                yield _Loss(allow, block, path, bot)


def _opens_anything(context: Context, rulebook: Rulebook, allow: Rule) -> bool:
    """Whether some path would be blocked without the Allow."""
    return is_needed(allow, Prober(rulebook, context.budget), {allow.line})


def _finding(context: Context, severity: Severity, losses: list[_Loss]) -> Finding:
    allow, block, path, bot = losses[0]
    lines = lines_of(loss.allow.line for loss in losses)
    below: dict[int, list[str]] = {}
    for loss in losses:
        below.setdefault(loss.block.line, []).append(loss.longer_allow)
    # With no sign of where such files are, only a single folder leaves no doubt which is meant.
    is_clear = severity is WARNING or len(below) == 1
    candidate = adding(context.robots, "Allow these files in that folder", Aim.AS_GUESSED, below)
    return Finding(
        "weak-allow",
        severity,
        lines,
        harm=f"{quote(path)} is blocked in spite of {quote(str(allow))}",
        cause=f"The longer rule wins, and that is {cite(block)}.",
        action=f"Add {quote(losses[0].longer_allow)}, which is even longer.",
        candidates=[candidate] if is_clear else [],
        example=path,
        bot=bot,
    )


def overruled_rule(context: Context) -> Iterator[Finding]:
    robots, cancelled = context.robots, {rule.line for rule in blocks_tied_by_merging(context)}
    overruled = (
        (rule, bot, is_idle)
        for rule, bot, is_idle in overruled_rules(robots, context.budget)
        if rule.line not in cancelled and not allows_every_path(rule)
        # What Yandex makes of an empty Disallow is told by `crawlers_disagree`.
        if not (blocks_every_path(rule) and empty_disallow_opens_site(bot, robots))
    )
    for is_idle, alike in grouped(overruled, lambda each: each[2]).items():
        (rule, bot, _), lines = alike[0], lines_of(rule.line for rule, _, _ in alike)
        yield _overruling(context, rule, bot, lines, is_idle)


def _overruling(
    context: Context, rule: Rule, bot: Bot, lines: tuple[int, ...], is_idle: bool
) -> Finding:
    rulebook, shape = context.robots.choice(bot).rulebook, shapes_of(rule.pattern)[0]
    winner = rulebook.winner(shape) or rule
    whom = "" if is_idle else f" for {bot}"
    return Finding(
        "dead-rule" if is_idle else "overruled-rule",
        WARNING,
        lines,
        harm=f"{cite(rule)}, {'allows' if rule.allow else 'blocks'} nothing{whom}",
        cause=f"{capitalised(cite(winner))}, matches all of the same URLs, and "
        f"{why_it_wins(winner, rule)}.",
        action="Delete the rule that you don't want, or make the other one longer.",
        example=example_of([shape], lambda path: rulebook.winner(path) is winner),
        bot=bot,
    )


def uneven_locales(context: Context) -> Iterator[Finding]:
    found = holes(context.robots, context.budget)
    matching = context.urls.matching(pattern for hole in found for pattern in hole.patterns)

    def own_url_in(hole: Hole) -> str | None:
        rulebook = context.robots.choice(hole.bot).rulebook
        paths = (path for pattern in hole.patterns for path in matching[pattern])
        return next((path for path in paths if rulebook.allows(path) != hole.allow), None)

    for (allow, is_shown), same in grouped(found, lambda h: (h.allow, bool(own_url_in(h)))).items():
        example = own_url_in(same[0]) or same[0].example
        key, aim = ("Allow", Aim.OPEN) if allow else ("Disallow", Aim.CLOSE)
        missing = {max(h.lines): [f"{key}: {pattern}" for pattern in h.patterns] for h in same}
        yield Finding(
            "uneven-locales",
            WARNING if is_shown else INFO,
            lines_of(line for hole in same for line in hole.lines),
            harm=f"{'your URL ' if is_shown else ''}{quote(example)} is "
            f"{VERDICT_VALUES[not allow]}, unlike the same page in most locales",
            cause=same[0].message,
            action="Add the missing locales.",
            candidates=[adding(context.robots, "Add the missing locales", aim, missing)],
            example=example,
            bot=same[0].bot,
        )


def case_mismatch(context: Context) -> Iterator[Finding]:
    if not context.urls:
        return
    robots = context.robots
    missed: dict[int, dict[str, tuple[Rule, str, Bot]]] = {}
    rulebooks = readers((bot for bot in DEFAULT_BOTS if bot.reading is not YANDEX), robots)
    paths = context.urls.missed_by_case(rule.pattern for book in rulebooks for rule in book.rules)
    for rulebook, bot in rulebooks.items():
        for rule, path in _misjudged(paths, rulebook):
            spelling = recased(rule.pattern, path) or rule.pattern
            missed.setdefault(rule.line, {}).setdefault(spelling, (rule, path, bot))
    for kind, aim in ((Kind.DISALLOW, Aim.CLOSE), (Kind.ALLOW, Aim.OPEN)):
        lines = [robots.lines[n - 1] for n in sorted(missed) if robots.lines[n - 1].kind is kind]
        if not lines:
            continue
        rewrites = {
            line.number: with_value(line, line.value, *map(str.encode, missed[line.number]))
            for line in lines
        }
        rule, path, bot = next(iter(missed[lines[0].number].values()))
        yield Finding(
            "case-mismatch",
            WARNING,
            lines_of(rewrites),
            harm=f"{quote(str(rule))} does not match your URL {quote(path)}",
            cause="Paths are case-sensitive.",
            action="Add a rule with the other spelling.",
            candidates=[rewriting(robots, "Add the other spelling", aim, rewrites)],
            example=path,
            bot=bot,
        )


def _misjudged(paths: list[str], rulebook: Rulebook) -> Iterator[tuple[Rule, str]]:
    """The paths whose verdict letter case turns, each with the rule that would have decided."""
    folded = Rulebook(rule._replace(pattern=rule.pattern.lower()) for rule in rulebook.rules)
    written = {rule.line: rule for rule in rulebook.rules if not rule.implied}
    for path in tracked(paths, "Checking letter case"):
        meant = folded.winner(path.lower())
        rule = written[meant.line] if meant and not meant.implied else None
        if rule and not matches(rule.pattern, path) and rule.allow != rulebook.allows(path):
            yield rule, path
