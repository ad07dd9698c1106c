"""A shorter file that does the same: no redundant rules, and one group for each set of rules.

Both steps are then proved by the diff, for every bot in its own reading.
"""

from collections.abc import Iterable, Set
from contextlib import suppress

from robotslib.analysis.bot_sets import by_rules, every_bot
from robotslib.analysis.diff.flips import first_flip
from robotslib.analysis.fix import Fix
from robotslib.analysis.lint.findings import Finding
from robotslib.analysis.lint.linting import lines_with_mistakes, serious_lines
from robotslib.analysis.policy.editing import is_our_comment
from robotslib.analysis.roles import Role, rule_roles
from robotslib.analysis.shapes import STEPS, Budget, UncheckedError
from robotslib.common.grouping import grouped
from robotslib.common.wording import count
from robotslib.directives import settings_for
from robotslib.edit.check import checked
from robotslib.errors import RobotsError
from robotslib.parser import Kind, Line
from robotslib.robots import Robots, require_files


def tidy(robots: Robots, findings: Iterable[Finding] = (), *, steps: int = STEPS) -> Fix | None:
    """Make an edit that shortens the file and changes nothing for any bot, or give None.

    A line with a mistake stays, so that its owner can correct it.

    Args:
        robots: The file.
        findings: What `lint` gave with the site's URLs, which can show further mistakes.
        steps: The most work to spend. What can't be proved within it stays as it is.

    Raises:
        RobotsError: If `robots` is not a `Robots`.
    """
    require_files(robots)
    if robots.misformat or robots.cut_line or not robots.status.is_file:
        return None
    tidied, numbers = robots, serious_lines(robots, findings)
    warned_of = {line.raw for line in robots.lines if line.number in numbers}
    for step in (_without_redundant_rules, _with_groups_joined):
        with suppress(UncheckedError, RobotsError):
            mistakes = lines_with_mistakes(tidied, Budget(steps))
            mistakes.update(line.number for line in tidied.lines if line.raw in warned_of)
            shorter = checked(step(tidied, mistakes, Budget(steps)), robots)
            if len(shorter.lines) < len(tidied.lines) and _does_the_same(robots, shorter, steps):
                tidied = shorter
    if tidied is robots:
        return None
    gain = count(len(robots.lines) - len(tidied.lines), "line")
    title = f"This file can be {gain} shorter, with the same verdict for every bot on every URL"
    return Fix(title, robots, tidied)


def _does_the_same(old: Robots, new: Robots, steps: int) -> bool:
    def settings(file: Robots) -> list[list[bytes]]:
        return [_meaning(settings_for(file, bot)) for bot in bots]

    bots, budget = every_bot(old), Budget(steps)
    flips = (first_flip(before, after, budget) for before, after in by_rules(bots, old, new))
    return settings(old) == settings(new) and not any(flips)


def _meaning(lines: Iterable[Line]) -> list[bytes]:
    return list(dict.fromkeys(line.key.lower() + b":" + line.value for line in lines))


def _is_comment(line: Line) -> bool:
    return line.raw.lstrip().startswith(b"#")


def _not_the_owners(robots: Robots) -> set[int]:
    """Cloudflare's lines, and the comments by which Allow finds what Block wrote."""
    return {*robots.managed_lines, *(x.number for x in robots.lines if is_our_comment(x))}


def _without_redundant_rules(robots: Robots, mistakes: Set[int], budget: Budget) -> Robots:
    roles = rule_roles(robots, budget, needed=mistakes)
    gone = {line for line, each in roles.items() if each.role is Role.REDUNDANT}
    # A comment that heads nothing but deleted rules goes with them.
    for group in robots.groups:
        comments: list[int] = []
        headed: list[int] = []
        for line in (*robots.lines[group.agents[-1].number : group.last_line], Line(0, b"")):
            if headed and not line.key:
                gone.update(comments if gone.issuperset(headed) else ())
                comments, headed = [], []
            if _is_comment(line):
                comments.append(line.number)
            elif line.key:
                headed.append(line.number)
            else:
                comments = []
    return _rewritten(robots, gone - _not_the_owners(robots), {})


def _with_groups_joined(robots: Robots, mistakes: Set[int], _budget: Budget) -> Robots:
    """Of the groups that say the same, one gets the names and the comments of all."""
    to_leave = {*mistakes, *_not_the_owners(robots)}
    sections = [each for each in _sections(robots) if _can_be_joined(each, to_leave)]
    gone, rewritten = set[int](), {}
    for alike in grouped(sections, _what_it_says).values():
        kept, *others = sorted(alike, key=lambda section: not _is_for_everybody(section))
        known, heading = {line.raw for line in kept}, []
        for line in (line for section in others for line in section):
            gone.add(line.number)
            if (line.kind is Kind.USER_AGENT or _is_comment(line)) and line.raw not in known:
                known.add(line.raw)
                heading.append(line.raw)
        # `*` stays last among the names, as a comment after it looks like the end of its group.
        last = [line for line in kept if line.kind is Kind.USER_AGENT][-1]
        rewritten[last.number] = [*heading, last.raw] if last.names("*") else [last.raw, *heading]
    return _rewritten(robots, gone, rewritten)


def _sections(robots: Robots) -> Iterable[list[Line]]:
    """Each group with the comments right above it and the settings below, but no Sitemap line."""
    lines, groups = robots.lines, robots.groups
    for group, following in zip(groups, (*groups[1:], None), strict=False):
        start, end = group.first_line - 1, group.last_line
        while start and _is_comment(lines[start - 1]):
            start -= 1
        below = lines[end : following.first_line - 1 if following else None]
        end = max((line.number for line in below if _is_for_group(line)), default=end)
        yield [line for line in lines[start:end] if line.kind is not Kind.SITEMAP]


def _is_for_group(line: Line) -> bool:
    return bool(line.key) and line.kind is not Kind.SITEMAP


def _can_be_joined(section: list[Line], mistakes: Set[int]) -> bool:
    """Whether all names come first, and then some rules."""
    keyed = [line for line in section if line.key]
    names = [line for line in keyed if line.kind is Kind.USER_AGENT]
    return (
        keyed[: len(names)] == names
        and any(line.is_rule for line in keyed)
        and mistakes.isdisjoint(line.number for line in section)
    )


def _is_for_everybody(section: list[Line]) -> bool:
    return any(line.kind is Kind.USER_AGENT and line.names("*") for line in section)


def _what_it_says(section: list[Line]) -> frozenset[bytes]:
    return frozenset(_meaning(x for x in section if x.key and x.kind is not Kind.USER_AGENT))


def _rewritten(robots: Robots, gone: Set[int], rewritten: dict[int, list[bytes]]) -> Robots:
    """Without some lines, or blank ones that this leaves double, and with others rewritten."""
    rewrites = dict(rewritten)
    after_blank = False
    for line in robots.lines:
        is_blank = not line.raw.strip()
        if line.number in gone or (is_blank and after_blank and line.number - 1 in rewrites):
            rewrites[line.number] = []
        else:
            after_blank = is_blank
    return robots.rewritten(rewrites)
