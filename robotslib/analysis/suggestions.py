"""The smallest edits that give one bot the opposite verdict on one URL."""

import re
from collections.abc import Iterator
from contextlib import suppress

from robotslib.analysis.fixes import Fix, delete_rules, with_value
from robotslib.errors import RobotsError
from robotslib.explanation import Explanation
from robotslib.parser import Rule
from robotslib.patterns import overlay, recased
from robotslib.robots import Robots
from robotslib.wording import on_lines, quote, series

_Edits = Iterator[tuple[str, Robots]]


def suggest(why: Explanation) -> list[Fix]:
    """Edits that the matcher confirms, best first: mending a rule comes before an exception."""
    if why.allowed is None or not why.robots.status.is_file:
        return []
    fixes: dict[bytes, Fix] = {}
    for propose in (_narrow, _widen, _delete_if_exact, _add_exception, _delete):
        with suppress(RobotsError):  # The file has no room for this kind of edit.
            for title, edited in propose(why):
                flips = edited.explain(why.bot, why.address).allowed != why.allowed
                if flips and not edited.outgrows(why.robots):
                    fixes.setdefault(edited.content, Fix(title, why.robots, edited))
    return list(fixes.values())


def _narrow(why: Explanation) -> _Edits:
    """A rule that caught the URL in the middle of a word, as `/cart` catches `/cartoons`."""
    rule = why.winner
    if rule is None or rule.implied or not rule.pattern[-1].isalnum():
        return
    last = overlay(rule.pattern, why.path)[-1]
    if last.kind == "rest" and last.path[0] not in "/?":
        endings = "$?" if re.search(r"\.\w+$", rule.pattern) else "/$?"
        yield _respell(why, rule, "Narrow", *(rule.pattern + ending for ending in endings))


def _widen(why: Explanation) -> _Edits:
    """A rule of the wanted kind that nearly matched."""
    for rule, cause, *_ in [m for m in why.near_misses if m.rule.allow != why.allowed][:2]:
        pattern = rule.pattern
        sibling = {
            "case": recased(pattern, why.path),
            "slash": pattern.rstrip("*$").removesuffix("/") + ("?" if "?" in why.path else "$"),
            "query": pattern.removesuffix("$") + "?",
        }.get(cause)
        if sibling and not sibling.endswith(("*$", "*?")):
            yield _respell(why, rule, "Widen", pattern, sibling)
        elif not pattern.startswith(("/", "*")):
            yield _respell(why, rule, "Mend", f"/{pattern}")


def _respell(why: Explanation, rule: Rule, verb: str, *patterns: str) -> tuple[str, Robots]:
    lines = with_value(why.robots.lines[rule.line - 1], *(p.encode() for p in patterns))
    title = f"{verb} line {rule.line} to {series(map(quote, patterns))}"
    return title, why.robots.rewritten({rule.line: lines})


def _delete_if_exact(why: Explanation) -> _Edits:
    if why.winner and why.winner.pattern.rstrip("*$") == why.path:
        yield from _delete(why)


def _delete(why: Explanation) -> _Edits:
    """Every matching rule that stands in the way of the other verdict."""
    cutoff = why.matches.index(why.opponent) if why.opponent else None
    if obstacles := why.matches[:cutoff]:
        lines = {rule.line for rule in obstacles}
        written = (quote(why.robots.lines[number - 1].raw.strip()) for number in sorted(lines))
        title = f"Delete {on_lines(lines)}, {series(written, most=3)}"
        yield title, delete_rules(why.robots, lines)


def _add_exception(why: Explanation) -> _Edits:
    robots, choice, allow = why.robots, why.choice, not why.allowed
    # Stars add length. A Disallow has to be longer than the rule that it overrides, not as long.
    needed = why.winner.length + (not allow) if why.winner else 0
    rule = str(Rule(0, allow, why.path.ljust(needed - 1, "*") + "$"))
    own_group = choice.name == why.bot.ladder[0]
    carried = "" if own_group or not choice.rulebook.rules else ", with the rules it follows now"
    place = "" if own_group else " in a group of its own"
    yield f"Add {quote(rule)} for {why.bot}{place}{carried}", robots.add_rule(rule, why.bot)
    if choice.groups and not own_group:
        beside = robots.lines[(why.winner.line if why.winner else choice.groups[-1].last_line) - 1]
        title = f"Add {quote(rule)} for every bot that follows {quote(choice.name or '')}"
        yield title, robots.rewritten({beside.number: [beside.raw, rule.encode()]})
