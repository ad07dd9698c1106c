"""The check on rules for a query parameter that match less, or more, than they seem to.

A parameter can come first in the query, after `?`, or later, after `&`, and its name can be the end
of another's. Each trap below is found on a made-up URL, which makes it a note, and is then looked
for among the user's URLs, which makes it a warning.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from robotslib.analysis.lint.context import Context, lines_of, rewriting
from robotslib.analysis.lint.findings import INFO, WARNING, Aim, Finding
from robotslib.analysis.shapes import allows_every_path
from robotslib.bots import Bot
from robotslib.common.grouping import grouped
from robotslib.common.progress import tracked
from robotslib.common.wording import quote, series
from robotslib.edit.lines import with_value
from robotslib.parser import Rule
from robotslib.rulebook import Rulebook

_ON_A_PARAMETER = re.compile(
    r"(?P<path>[^?&=]*?)(?P<lead>\?\*+|\?|&|\*)(?P<name>[A-Za-z_][\w.%\[\]-]*+)="
    r"(?P<end>\$|[\w.%-]*+\**)"
)
# With these, WordPress and Drupal do serve everything from the home page's address.
_AT_HOME = {"s", "p", "q", "page_id", "attachment_id", "author", "cat", "feed", "rest_route"}
_MOST_COMBINED = 100
# Merchant Center rejects a product whose URL is blocked, with any such parameter that its feed has.
_ON_PRODUCTS = re.compile(r"(?is)utm.*|.*clid|srsltid|[gw]braid|li_fat_id|.*variant.*|.*sku.*")
_ONLY_ON_LISTS = re.compile(r"(?is).*(sort|order|filter|limit|price).*|dir|mode|view|q")


class _Parts(NamedTuple):
    """A pattern that ends in a parameter's name: `/*`, `?`, `sort` and `$` in `/*?sort=$`.

    The end of an Allow may hold a value.
    """

    path: str
    lead: str
    name: str
    end: str

    @property
    def page(self) -> str:
        """A path that the pattern is about, without a query."""
        path = self.path if self.path.startswith("/") else f"/{self.path}"
        return re.sub(r"\*+", "page", path)


class _Trap(NamedTuple):
    """A rule, a test for the URLs that it gets wrong, and a made-up one of those, if telling."""

    rule: Rule
    reach: str
    """A pattern for all URLs that it may get wrong. `catches` picks those that it does."""
    catches: Callable[[str], bool]
    sample: str | None
    cause: str
    """What the rule does, to follow the rule in a sentence."""
    patterns: Sequence[str] = ()
    """What to write in the rule's place."""


class _Kind(NamedTuple):
    find: Callable[[Rulebook, Rule, _Parts], _Trap | None]
    title: str = ""
    aim: Aim = Aim.CLOSE
    needs_proof: bool = True
    """Whether the intent is clear only once one of the user's URLs is caught. Even if not, a
    parameter that may stand on products' URLs needs that."""
    harm: str = "is not blocked"


def _is_left_open(rulebook: Rulebook, path: str) -> bool:
    """Whether the path has a query and is open, and not by an Allow that was written for it."""
    if "?" not in path:
        return False
    winner = rulebook.winner(path)
    return winner is None or allows_every_path(winner)


def _first_only(rulebook: Rulebook, rule: Rule, parts: _Parts) -> _Trap | None:
    path, lead, name, end = parts
    if rule.allow or lead != "?" or end == "$" or path == "/":
        return None
    later = f"{path}&{name}=" if path.endswith("*") else f"{path}?*&{name}="
    return _Trap(
        rule,
        later,
        partial(_is_left_open, rulebook),
        f"{parts.page}?a=1&{name}=x" if path.endswith("*") else None,
        f"matches only if {quote(name)} is the first parameter",
        [rule.pattern, later],
    )


def _later_only(rulebook: Rulebook, rule: Rule, parts: _Parts) -> _Trap | None:
    path, lead, name, end = parts
    if rule.allow or lead != "&" or end or not path.endswith("*"):
        return None
    first = f"{path}?{name}="
    return _Trap(
        rule,
        first,
        partial(_is_left_open, rulebook),
        f"{parts.page}?{name}=x",
        f"does not match if {quote(name)} is the first parameter",
        [rule.pattern, first],
    )


def _home_only(rulebook: Rulebook, rule: Rule, parts: _Parts) -> _Trap | None:
    path, lead, name, end = parts
    if rule.allow or (path, lead) != ("/", "?") or end == "$" or name in _AT_HOME:
        return None
    value = end.rstrip("*")
    return _Trap(
        rule,
        f"/*?{name}={value}",
        partial(_is_left_open, rulebook),
        None if value else f"/page?{name}=x",
        "matches only on the home page",
        [f"/*?{name}={value}", f"/*&{name}={value}"],
    )


def _empty_only(rulebook: Rulebook, rule: Rule, parts: _Parts) -> _Trap | None:
    if rule.allow or parts.end != "$":
        return None
    query = f"a=1&{parts.name}=2" if parts.lead == "&" else f"{parts.name}=2"
    return _Trap(
        rule,
        rule.pattern.removesuffix("$"),
        partial(_is_left_open, rulebook),
        f"{parts.page}?{query}",
        f"matches only if {quote(parts.name)} has no value, because “$” means the end of the URL",
    )


def _longer_names(rulebook: Rulebook, rule: Rule, parts: _Parts) -> _Trap | None:
    path, lead, name, end = parts
    if rule.allow or not lead.endswith("*") or end == "$":
        return None
    start = f"{path}*" if lead == "*" else path
    exact = [f"{start}?{name}=", f"{start}?*&{name}="]

    def catches(url: str) -> bool:
        has_that_name = f"?{name}=" in url or f"&{name}=" in url
        return not has_that_name and "?" in url and rulebook.winner(url) is rule

    return _Trap(
        rule,
        rule.pattern,
        catches,
        None if lead == "*" else f"{parts.page}?{'re' if name == 'size' else 'my_'}{name}=x",
        f"also matches parameters whose names only end in {quote(name)}",
        exact,
    )


def _open_facet(rulebook: Rulebook, rule: Rule, parts: _Parts) -> _Trap | None:
    if not rule.allow or parts.end == "$":
        return None

    def catches(url: str) -> bool:
        page, _, query = url.partition("?")
        others = "&".join(pair for pair in query.split("&") if pair.partition("=")[0] != parts.name)
        opened = others and rulebook.winner(url) is rule
        return bool(opened) and not rulebook.allows(f"{page}?{others}")

    def combined(name: str) -> str:
        pairs = [f"{parts.name}={parts.end.rstrip('*') or 'x'}", f"{name}=x"]
        return f"{parts.page}?{'&'.join(reversed(pairs) if parts.lead == '&' else pairs)}"

    # A rule that the Allow beats is no longer than it, so the shortest are the ones to try.
    shortest = (_parts_of(other) for other in rulebook.rules[-_MOST_COMBINED:] if not other.allow)
    samples = map(combined, (*(other.name for other in shortest if other), "sort"))
    return _Trap(
        rule,
        rule.pattern,
        catches,
        next(filter(catches, samples), None),
        "also allows URLs that have a blocked parameter, because it is the longer rule",
    )


_KINDS = (
    _Kind(_first_only, "Block the parameter in any position", needs_proof=False),
    _Kind(_later_only, "Block the parameter in any position", needs_proof=False),
    _Kind(_home_only, "Block the parameter on every page"),
    _Kind(_empty_only),
    _Kind(_longer_names, "Block only that parameter", Aim.OPEN, harm="is blocked"),
    _Kind(_open_facet),
)


class _Caught(NamedTuple):
    trap: _Trap
    url: str
    bot: Bot
    is_own: bool


def parameter_trap(context: Context) -> Iterator[Finding]:
    caught: dict[_Kind, dict[int, _Caught]] = defaultdict(dict)
    for rulebook, bot in context.main_rulebooks.items():
        on_parameters = {rule: parts for rule in rulebook.rules if (parts := _parts_of(rule))}
        # Each rule is tried on a few made-up URLs, an Allow on many, against all of the others.
        tries = sum(_MOST_COMBINED if rule.allow else 2 for rule in on_parameters)
        context.budget.spend(tries * (5 + len(on_parameters) // 50))
        traps = [
            (kind, trap)
            for rule, parts in on_parameters.items()
            for kind in _KINDS
            if not (kind.aim is Aim.CLOSE and _ON_PRODUCTS.fullmatch(parts.name) and not rule.allow)
            if (trap := kind.find(rulebook, rule, parts))
        ]
        matching = context.urls.matching(
            pattern for _, trap in traps for pattern in (trap.reach, trap.rule.pattern)
        )
        for kind, trap in traps:
            at_stake = [*matching[trap.rule.pattern], *matching[trap.reach]]
            if kind.aim is Aim.CLOSE and context.urls.have_a_real_share(at_stake):
                continue  # Such pages earn clicks, so blocking more of them is no advice.
            own = tracked(matching[trap.reach], "Checking parameters")
            if path := next(filter(trap.catches, own), None):
                caught[kind][trap.rule.line] = _Caught(trap, path, bot, True)
            elif trap.sample and trap.catches(trap.sample):
                caught[kind].setdefault(trap.rule.line, _Caught(trap, trap.sample, bot, False))
    for kind, by_line in caught.items():
        cases = [by_line[line] for line in sorted(by_line)]
        for alike in grouped(cases, partial(_evidence, kind)).values():
            yield _finding(context, kind, alike)


def _evidence(kind: _Kind, case: _Caught) -> tuple[bool, bool]:
    return case.is_own, _is_sure(kind, case)


def _is_sure(kind: _Kind, case: _Caught) -> bool:
    """Whether it is safe to offer the edit."""
    parts = _parts_of(case.trap.rule)
    is_for_lists = parts is not None and bool(_ONLY_ON_LISTS.fullmatch(parts.name))
    return case.is_own or (is_for_lists and not kind.needs_proof)


def _parts_of(rule: Rule) -> _Parts | None:
    pattern = rule.pattern
    # A Disallow with a value means that value alone, though seldom on the home page alone.
    takes_value = rule.allow or pattern.startswith("/?")
    is_on_a_name = "=" in pattern and (takes_value or pattern.rstrip("*$").endswith("="))
    found = is_on_a_name and pattern[0] in "/*" and _ON_A_PARAMETER.fullmatch(pattern)
    return _Parts(*found.groups()) if found else None


def _finding(context: Context, kind: _Kind, cases: list[_Caught]) -> Finding:
    robots = context.robots
    trap, url, bot, is_own = cases[0]
    example = f"your URL {quote(url)}" if is_own else quote(url)
    patterns, is_sure = series(map(quote, trap.patterns)), _is_sure(kind, cases[0])
    instead = f"Write {patterns}." if patterns else "Rewrite or delete the rule."
    if patterns and kind.aim is Aim.CLOSE and not is_sure:
        instead = f"If no page with that parameter should rank, write {patterns}."
    candidates = []
    if kind.title and is_sure:
        rewrites = {
            rule.line: with_value(robots.lines[rule.line - 1], *map(str.encode, patterns))
            for rule, patterns in ((case.trap.rule, case.trap.patterns) for case in cases)
        }
        candidates.append(rewriting(robots, kind.title, kind.aim, rewrites))
    return Finding(
        "parameter-trap",
        WARNING if is_own else INFO,
        lines_of(case.trap.rule.line for case in cases),
        harm=f"{example} {kind.harm}",
        cause=f"{quote(str(trap.rule))} {trap.cause}.",
        action=instead,
        candidates=candidates,
        example=url,
        bot=bot,
    )
