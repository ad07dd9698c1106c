"""The check on an Allow for a type of file that is too short to open a blocked folder."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from robotslib.analysis.lint.checks.assets import assets_aimed_at
from robotslib.analysis.lint.checks.faults import Aim, Fault, Subject, adding, likewise, lines_of
from robotslib.analysis.lint.checks.idle import is_needed_by
from robotslib.analysis.lint.findings import Severity
from robotslib.analysis.shapes import Prober
from robotslib.bots import Bot
from robotslib.common.progress import tracked
from robotslib.common.wording import quote
from robotslib.parser import Rule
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


def weak_allow(subject: Subject) -> Iterator[Fault]:
    sure: list[_Loss] = []
    possible: list[_Loss] = []
    for rulebook, bot in subject.main_rulebooks.items():
        allows = [r for r in rulebook.rules if r.allow and _FOR_A_TYPE.fullmatch(r.pattern)]
        if allows:
            sure += _on_own_urls(subject, rulebook, allows, bot)
            for allow in sorted(allows):
                losses = list(_in_folders(subject, rulebook, allow, bot))
                sure += (loss for loss in losses if loss.path in assets_aimed_at(loss.block))
                # An Allow that ends in `?` is written against rules for queries, not for folders.
                if (
                    losses
                    and "?" not in allow.pattern
                    and not _opens_anything(subject, rulebook, allow)
                ):
                    possible += losses
    if sure:
        yield _fault(subject, Severity.WARNING, sure)
    elif possible:
        yield _fault(subject, Severity.INFO, possible)


def _on_own_urls(
    subject: Subject, rulebook: Rulebook, allows: list[Rule], bot: Bot
) -> Iterator[_Loss]:
    matching = subject.urls.matching(allow.pattern for allow in allows)
    best_allows = {path: allow for allow in reversed(allows) for path in matching[allow.pattern]}
    for path, allow in tracked(best_allows.items(), "Checking Allow rules"):
        block = rulebook.winner(path)
        if block and not block.allow and _FOLDER.fullmatch(block.pattern):
            yield _Loss(allow, block, path, bot)


def _in_folders(subject: Subject, rulebook: Rulebook, allow: Rule, bot: Bot) -> Iterator[_Loss]:
    prober = Prober(rulebook, subject.budget)
    start, _, ending = allow.pattern.rstrip("*$").partition("*")
    for block in sorted(rulebook.rules):
        if block.allow or precedence(allow) < precedence(block):
            continue
        if block.pattern.startswith(start) and _FOLDER.fullmatch(block.pattern):
            path = f"{block.pattern.rstrip('*/')}/main{ending.lstrip('*')}"
            if prober.winner(path) is block:
                yield _Loss(allow, block, path, bot)


def _opens_anything(subject: Subject, rulebook: Rulebook, allow: Rule) -> bool:
    """Whether some path would be blocked without the Allow."""
    return is_needed_by(allow, Prober(rulebook, subject.budget), {allow.line})


def _fault(subject: Subject, severity: Severity, losses: list[_Loss]) -> Fault:
    allow, block, path, bot = losses[0]
    lines = lines_of(loss.allow.line for loss in losses)
    gist = f"{quote(str(allow))} is too short to open {quote(path)}"
    below: dict[int, list[str]] = {}
    for loss in losses:
        below.setdefault(loss.block.line, []).append(loss.longer_allow)
    # With no sign of where such files are, only a single folder leaves no doubt which is meant.
    is_clear = severity is Severity.WARNING or len(below) == 1
    proposal = adding(subject.robots, "Allow these files in that folder", Aim.AS_GUESSED, below)
    return Fault(
        "weak-allow",
        severity,
        lines,
        f"{gist}. The longer rule wins, and that is {quote(str(block))} on line {block.line}. "
        f"{quote(losses[0].longer_allow)} would be longer still.{likewise(lines)}",
        [proposal] if is_clear else [],
        path,
        bot,
        gist,
    )
