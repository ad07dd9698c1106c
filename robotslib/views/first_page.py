"""The first page of a report: what is wrong on the live site, and what to do about it.

There are three kinds of report. An audit has one file, and recommends the fixes of its problems. A
report on an edit recommends that edit. A comparison has two sites' files, and recommends neither.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from robotslib.address_list import Urls
from robotslib.analysis.bot_sets import (
    GOOGLEBOT,
    MAIN_BOTS,
    Standing,
    named_bots,
    names_in,
    standing_of,
    who,
)
from robotslib.analysis.diff.changes import Diff, diff
from robotslib.analysis.diff.impacts import left_out
from robotslib.analysis.lint.findings import ERROR, Finding, Findings
from robotslib.analysis.lint.linting import lint
from robotslib.analysis.triage import RuleTotal, Triage
from robotslib.bots import ANY_OTHER, DEFAULT_BOTS, Bot, find_bots
from robotslib.common.grouping import grouped
from robotslib.common.wording import capitalised, count, quote, series
from robotslib.edit.lines import combined
from robotslib.matrix import Matrix
from robotslib.robots import Robots

WELL_KNOWN = find_bots(
    ["Googlebot", "Bingbot", "ChatGPT-User", "GPTBot", "ClaudeBot", "PerplexityBot"]
)
_TODAY, _CHANGED = "Today", "With the change"
_LET_IN = "can crawl the site"


class Version:
    """One file on the report's URLs. All versions judge the same URLs, so their figures compare."""

    def __init__(self, file: Robots, matrix: Matrix, sitemap_urls: Urls) -> None:
        self.file, self._sitemap_urls = file, sitemap_urls
        further = tuple(origin for origin in matrix.robots.site if origin not in file.origins)
        self.matrix = replace(matrix, robots=file.copy(stands_in_for=further))
        self.rules = Triage(self.matrix, GOOGLEBOT, sitemap_urls)

    def with_file(self, file: Robots) -> "Version":
        return Version(file, self.matrix, self._sitemap_urls)

    @cached_property
    def findings(self) -> Findings:
        matrix = self.matrix
        return lint(matrix.robots, matrix.addresses, self._sitemap_urls, others=matrix.others)

    def changes_to(self, other: "Version") -> Diff:
        files = self.matrix.robots, other.matrix.robots
        compared = [*WELL_KNOWN, *names_in(files), *self.matrix.bots, ANY_OTHER]
        return diff(*files, compared, urls=self.matrix.addresses)

    @property
    def blocked_urls(self) -> int:
        return sum(len(each.rows) for each in self.rules.blocking)

    @property
    def blocked_clicks(self) -> float:
        return sum(each.clicks for each in self.rules.blocking)

    @property
    def blocked_in_sitemap(self) -> int:
        return sum(each.in_sitemap for each in self.rules.blocking)

    def blocks_more_than(self, other: "Version") -> dict[RuleTotal, list[int]]:
        """The URLs that Googlebot can crawl under the other file, by the rule that blocks them."""
        allowed = other.matrix.column(GOOGLEBOT).allowed
        rows = {each: [row for row in each.rows if allowed[row]] for each in self.rules.blocking}
        return {each: some for each, some in rows.items() if some}


class Action(NamedTuple):
    text: str
    edit: tuple[Robots, Robots] | None = None
    """The file before and after."""
    notes: Sequence[str] = ()


class FirstPage(NamedTuple):
    sentence: str
    versions: Sequence[tuple[str, Version]]
    """The live file and the one to set against it, if there is any, each with its label."""
    actions: Sequence[Action]
    changes: Diff | None = None
    """From the first of the files to the second, where the user gave both."""
    is_comparison: bool = False
    on_line_numbers: str = ""

    @property
    def live(self) -> Version:
        return self.versions[0][1]

    @property
    def suspect_rules(self) -> list[RuleTotal]:
        """Those that block by accident, and those whose URLs a problem's fix unblocks."""
        problems = (each for each in self.live.findings.serious if each.fix and each.fix.is_to_open)
        lines = {line for each in problems for line in each.lines}
        return [
            each
            for each in self.live.rules.blocking
            if each.is_suspect or (each.rule and each.rule.line in lines and not each.other_host)
        ]

    @property
    def other_rules(self) -> list[RuleTotal]:
        suspects = self.suspect_rules
        return [each for each in self.live.rules.blocking if each not in suspects]

    @property
    def basis(self) -> list[str]:
        """What was checked, and whom the live file keeps out."""
        matrix = self.live.matrix
        checked = "We checked the file without any of the site's URLs."
        if matrix.judged_rows:
            clicks = f" with {count(matrix.judged_clicks, 'click')}" if matrix.judged_clicks else ""
            checked = (
                f"We checked the file against {count(len(matrix.judged_rows), 'URL')}{clicks}."
            )
        unchecked = "" if self.live.findings.complete else "The file is too complex to check fully."
        sentences = [checked, left_out(matrix), unchecked, *_on_other_bots(self.live.file)]
        return list(filter(None, sentences))


def audit(live: Version) -> FirstPage:
    problems = live.findings.serious
    costly = [each for each in problems if _fix_costs_clicks(each, live)]
    fixable = [each for each in problems if each.fix and each not in costly]
    further = [*map(_without_lines, costly), *_on_other_hosts(live)]
    edits = (each.fix.after.content for each in fixable if each.fix)
    content = combined(live.file.content, edits) if fixable else None
    if content is None:
        actions = [_action(each) for each in problems if each not in costly] + further
        sentences = on_access(live.file) or _on_problems(live)
        return FirstPage(" ".join(sentences), [(_TODAY, live)], actions)
    changed = live.with_file(live.file.with_content(content))
    unfixed = {each.code for each in problems if not each.fix}
    left = [each for each in changed.findings.serious if each.code in unfixed]
    return FirstPage(
        " ".join(_on_change(live, changed) or _on_problems(live)),
        [(_TODAY, live), (_CHANGED, changed)],
        [*map(_action, fixable), *further, *map(_action, left)],
        on_line_numbers=_on_line_numbers(len(fixable) + len(further), left),
    )


def _on_problems(live: Version) -> list[str]:
    if problems := live.findings.serious:
        return [problems[0].headline, f"We found {count(len(problems), 'problem')} to fix."]
    if not live.matrix.addresses:
        return ["We found nothing to fix."]
    if not live.rules or any(each.is_suspect for each in live.rules):
        return [live.rules.total]
    return ["We found nothing to fix.", live.rules.total]


def _fix_costs_clicks(finding: Finding, live: Version) -> bool:
    """Making a broken rule work can block the site's best pages. The trial then has a remark."""
    if not (finding.fix and finding.fix.remarks):
        return False
    blocked = live.with_file(finding.fix.after).blocks_more_than(live)
    return any(map(live.matrix.addresses.clicks, blocked.values()))


def _without_lines(finding: Finding) -> Action:
    advice = "Do not correct this if the pages should rank. Delete the line instead."
    remarks = finding.fix.remarks if finding.fix else ()
    notes = [f"If you correct it: {remark}" for remark in remarks]
    return Action(f"{finding.headline} {finding.cause} {advice}", notes=notes)


def _on_other_hosts(live: Version) -> Iterator[Action]:
    for each in live.rules:
        if each.is_suspect and each.other_host:
            yield Action(
                f"Check {quote(str(each.rule))} in the robots.txt of {each.other_host}. "
                "It probably blocks some of your URLs by accident."
            )


def _on_line_numbers(edits: int, left: Sequence[Finding]) -> str:
    if left:
        return f"From action {edits + 1} on, line numbers are those of the changed file."
    return "Line numbers are those of today's file."


def on_edit(live: Version, changed: Version) -> FirstPage:
    changes, problems = live.changes_to(changed), changed.findings.serious
    versions = [(_TODAY, live), (_CHANGED, changed)]
    if errors := new_errors(live, changed):
        sentence = f"Do not publish the edited file yet: with it, {errors[0].harm}."
        in_order = sorted(problems, key=lambda each: each not in errors)
        actions = [_action(each, "In the edited file: ") for each in in_order]
        return FirstPage(sentence, versions, actions, changes)
    sentences = _on_change(live, changed) or [changes.summary_for("The change below")]
    if problems and not changes.flips:
        sentences = [problems[0].headline, "Action 1 does not change that, but see action 2."]
    text = "Change these lines in robots.txt."
    if live.file.status.is_outage:
        text = "Fix the server so that robots.txt gives status 200, and has these lines."
    elif not live.file.status.is_file:
        text = "Publish a robots.txt with these lines."
    edit = Action(text, (live.file, changed.file), [changes.summary_for("The change")])
    return FirstPage(
        " ".join(sentences),
        versions,
        [edit, *(_action(each, "After action 1: ") for each in problems)],
        changes,
        on_line_numbers=_on_line_numbers(1, problems),
    )


def comparison(live: Version, other: Version, names: Mapping[Version, str]) -> FirstPage:
    """`names` are for use inside a sentence, such as "the file of https://shop.example"."""
    changes, actions = live.changes_to(other), []
    sentences = [changes.summary_for(f"Compared with {names[live]}, {names[other]}")]
    if not changes.flips:
        sentences.insert(0, f"We compared {names[other]} with {names[live]}.")
    for first, second in ((other, live), (live, other)):
        if blocked := first.blocks_more_than(second):
            sentences = [
                f"In {names[first]}, {_rules_block(blocked)} {_urls(blocked, first)}.",
                f"{capitalised(names[second])} allows {_them(blocked)}.",
            ]
            break
    if any(effect.hurts_search for effect in changes.effects):
        text = f"Do not replace {names[live]} with {names[other]}, unless you want this result:"
        actions.append(Action(text, notes=[changes.summary_for("Replacing the file")]))
    shared = {(each.code, each.harm) for each in live.findings}
    # A staging site is blocked on purpose, and the first action has said not to publish that.
    only_there = [
        each
        for each in other.findings.serious
        if (each.code, each.harm) not in shared and each.code != "blocks-everything"
    ]
    for version, problems in ((other, only_there), (live, live.findings.serious)):
        actions += [_action(each, f"In {names[version]}: ") for each in problems]
    versions = [(capitalised(names[each]), each) for each in (live, other)]
    return FirstPage(" ".join(sentences), versions, actions, changes, is_comparison=True)


def new_errors(before: Version, after: Version) -> list[Finding]:
    """Errors of a new kind, and those that Google or Bing did not have on that URL before."""
    findings = before.findings if before.file.status.is_file else []
    known = {each.code for each in findings if each.severity is ERROR}

    def is_new(finding: Finding) -> bool:
        url = finding.example or "/"
        was, now = ([v.matrix.explain(b, url).allowed for b in MAIN_BOTS] for v in (before, after))
        return finding.code not in known or (True, False) in zip(was, now, strict=True)

    return [each for each in after.findings if each.severity is ERROR and is_new(each)]


def _action(finding: Finding, lead: str = "") -> Action:
    text, fix = lead + finding.message, finding.fix
    return Action(text, (fix.before, fix.after), fix.notes) if fix else Action(text)


def _on_change(live: Version, changed: Version) -> list[str]:
    """What is wrong today for Googlebot, and what the change does to that."""
    sentences = []
    if any(_access(live.file, bot) != _LET_IN for bot in MAIN_BOTS):
        is_mended = not on_access(changed.file)
        sentences = [
            *on_access(live.file),
            *(["The change below fixes that."] if is_mended else []),
        ]
        if _access(live.file, GOOGLEBOT) != _LET_IN:
            return sentences
    if unblocked := live.blocks_more_than(changed):
        sentences += [
            f"{capitalised(_rules_block(unblocked))} {_urls(unblocked, live)}.",
            f"The change below unblocks {_them(unblocked)}.",
        ]
    if blocked := changed.blocks_more_than(live):
        sentences += (
            [f"It also blocks {_urls(blocked, live)}."]
            if unblocked
            else [
                f"Today Googlebot can crawl {_urls(blocked, live)}.",
                f"The change below blocks {_them(blocked)}.",
            ]
        )
    return sentences


def _rules_block(blocked: dict[RuleTotal, list[int]]) -> str:
    """'“Disallow: /cart” blocks', with the rule first that has most clicks."""

    def size(each: RuleTotal) -> tuple[float, int]:
        return each.matrix.addresses.clicks(blocked[each]), len(blocked[each])

    first, *others = sorted(blocked, key=size, reverse=True)
    name = quote(str(first.rule)) if first.rule else first.name
    return f"{name} and {count(len(others), 'more rule')} block" if others else f"{name} blocks"


def _urls(blocked: dict[RuleTotal, list[int]], version: Version) -> str:
    """'22 URLs with 2,431 clicks, such as “/cartier-watch”'."""
    urls, rows = version.matrix.addresses, [row for some in blocked.values() for row in some]
    clicks = f" with {count(urls.clicks(rows), 'click')}" if urls.clicks(rows) else ""
    example = quote(urls[max(rows, key=lambda row: urls.clicks([row]))].path)
    return f"{count(len(rows), 'URL')}{clicks}" + (
        f", such as {example}" if rows[1:] else f" ({example})"
    )


def _them(blocked: dict[RuleTotal, list[int]]) -> str:
    return "them" if sum(map(len, blocked.values())) > 1 else "that URL"


def on_access(robots: Robots) -> list[str]:
    """Whether Google and Bing get into the site. Nothing, if a file simply lets them."""
    by_access = grouped(MAIN_BOTS, lambda bot: _access(robots, bot))
    sentences = [
        f"{series(bot.reading.name for bot in bots)} {words}."
        for words, bots in by_access.items()
        if words != _LET_IN or not robots.status.is_file
    ]
    if robots.status.is_outage:
        sentences.append(f"The cause is that robots.txt gives {robots.status}, and not any rule.")
    elif not robots.status.is_file:
        sentences.append(f"robots.txt gives {robots.status}, which means that nothing is blocked.")
    return sentences


def _access(robots: Robots, bot: Bot) -> str:
    match standing_of(robots, bot):
        case Standing.SHUT_OUT:
            return "can't crawl the site"
        case Standing.CLOSED_BUT_FOR_EXCEPTIONS:
            return "can crawl only some parts of the site"
        case Standing.LET_IN:
            is_home_open = robots.choice(bot).rulebook.allows("/")
            return _LET_IN if is_home_open else "can't crawl the home page"


def _on_other_bots(robots: Robots) -> Iterator[str]:
    if not robots.status.is_file:
        return
    named = [bot for bot in named_bots(robots) if bot not in MAIN_BOTS]
    named.sort(key=lambda bot: (bot not in WELL_KNOWN, bot not in DEFAULT_BOTS))
    by_standing = grouped(named, lambda bot: standing_of(robots, bot))
    for standing, words in (
        (Standing.SHUT_OUT, "The whole site is blocked"),
        (Standing.CLOSED_BUT_FOR_EXCEPTIONS, "All but a few parts of the site are blocked"),
    ):
        if standing_of(robots, ANY_OTHER) is standing:
            yield f"{words} for most bots."
        elif bots := by_standing.get(standing):
            yield f"{words} for {who(bots, most=6)}."
