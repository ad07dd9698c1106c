"""The smallest edits that give one bot the opposite verdict on one URL."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from robotslib.analysis.accidents import narrowing
from robotslib.analysis.fix import Fix
from robotslib.bots import CATALOGUE
from robotslib.common.wording import on_lines, quote, series
from robotslib.edit.check import checked
from robotslib.edit.lines import with_value
from robotslib.edit.rules import delete_keeping_groups
from robotslib.errors import RobotsError
from robotslib.explanation import Explanation
from robotslib.parser import Rule
from robotslib.patterns import overlay, recased
from robotslib.robots import Robots
from robotslib.rulebook import is_tie, length_to_beat

_MOST_PARAMETERS = 3
_FILE_TYPE = re.compile(r"\.[A-Za-z]\w{0,7}$")
_PARAMETER = re.compile(r"(?:^|&)([^&=*]+=)")

_Edits = Iterator[tuple[str, Robots]]


def suggest(why: Explanation) -> list[Fix]:
    """List edits that give one bot the opposite verdict on one URL, the best first.

    Changing a rule comes before adding one. A new group for the bot comes last, since it has to
    repeat all rules that the bot followed. The matcher has confirmed each edit.

    Args:
        why: What `robots.explain(bot, url)` gives.

    Raises:
        RobotsError: If `why` is not an `Explanation`.
    """
    if not isinstance(why, Explanation):
        raise RobotsError("Give an explanation, as “robots.explain(bot, url)” returns it.")
    if why.allowed is None or not why.robots.status.is_file:
        return []
    fixes: dict[bytes, Fix] = {}
    kinds = (_narrow, _widen, _delete_if_exact, _add_for_url, _block_more, _add_own_group, _delete)
    for propose in kinds:
        with suppress(RobotsError):  # This kind of edit would break something.
            for title, edited in propose(why):
                if _flips(why, edited):
                    fixes.setdefault(
                        edited.content,
                        Fix(
                            title,
                            why.robots,
                            checked(edited, why.robots),
                            is_to_open=not why.allowed,
                            lines=[rule.line for rule in why.matches],
                        ),
                    )
    return list(fixes.values())


def _flips(why: Explanation, edited: Robots) -> bool:
    return edited.explain(why.bot, why.address).allowed != why.allowed


# Mending and deleting


def _narrow(why: Explanation) -> _Edits:
    """A rule that caught the URL in the middle of a word, as `/cart` catches `/cartoons`."""
    rule = why.winner
    if rule is None or rule.implied or not rule.pattern[-1].isalnum():
        return
    last = overlay(rule.pattern, why.path)[-1]
    if last.kind == "rest" and last.path[0] not in "/?":
        title, rewrites = narrowing(why.robots, rule)
        yield title, why.robots.rewritten(rewrites)


def _widen(why: Explanation) -> _Edits:
    """A rule of the wanted kind that nearly matched."""
    for miss in [miss for miss in why.near_misses if miss.rule.allow != why.allowed][:2]:
        pattern = miss.rule.pattern
        sibling = {
            "case": recased(pattern, why.path),
            "slash": pattern.rstrip("*$").removesuffix("/") + ("?" if "?" in why.path else "$"),
            "query": pattern.removesuffix("$") + "?",
        }.get(miss.cause)
        if sibling and not sibling.endswith(("*$", "*?")):
            yield from _respell(why, miss.rule, "Widen", pattern, sibling)
        elif not pattern.startswith(("/", "*")):
            yield from _respell(why, miss.rule, "Correct", f"/{pattern}")


def _respell(why: Explanation, rule: Rule, verb: str, *patterns: str) -> _Edits:
    if not rule.implied:
        lines = with_value(why.robots.lines[rule.line - 1], *(p.encode() for p in patterns))
        title = f"{verb} line {rule.line} to {series(map(quote, patterns))}"
        yield title, why.robots.rewritten({rule.line: lines})


def _delete_if_exact(why: Explanation) -> _Edits:
    """Deleting a rule that was written for this very URL. `Disallow: /` is for more than that."""
    pattern = why.winner.pattern if why.winner else ""
    if pattern.rstrip("*$") == why.path and (why.path != "/" or pattern == "/$"):
        yield from _delete(why)


def _delete(why: Explanation) -> _Edits:
    """Every matching rule that stands in the way of the other verdict."""
    cutoff = why.matches.index(why.opponent) if why.opponent else None
    lines = sorted({rule.line for rule in why.matches[:cutoff]})
    if lines:
        written = (quote(why.robots.lines[number - 1].raw.strip()) for number in lines)
        groups = (g for g in why.choice.groups if any(rule.line in lines for rule in g.rules))
        names = [quote(agent.value) for group in groups for agent in group.agents]
        whom = f", for {series(dict.fromkeys(names), len(names))}" if len(set(names)) > 1 else ""
        title = f"Delete {on_lines(lines)}, {series(written, most=3)}{whom}"
        yield title, delete_keeping_groups(why.robots, lines)


# Adding


def _add_for_url(why: Explanation) -> _Edits:
    title, edited = _add(why, _exact_target(why), [_exact_pattern(why)])
    if why.winner and why.winner.allow and not _flips(why, edited):
        # To a crawler that counts no stars, no rule for the URL is longer than one that spells it.
        ties = [r.line for r in why.matches if r.allow and is_tie(r, why.winner)]
        rule = _rule(why, f"{why.path}$")
        edited = delete_keeping_groups(why.robots, ties).add_rule(rule, why.choice.name or why.bot)
        title = f"Replace {on_lines(ties)} with {quote(rule)} for {_with_followers(why, edited)}"
    yield title, edited


def _add_own_group(why: Explanation) -> _Edits:
    if why.choice.name not in (None, why.bot.group_names[0]):
        rule = _rule(why, _exact_pattern(why))
        edited = why.robots.add_rule(rule, why.bot)
        carried = ", with the rules it follows now" if why.choice.rulebook.rules else ""
        title = f"{_verb(why)} {_exact_target(why)} for {_with_followers(why, edited)}"
        yield f"{title}: add {quote(rule)} in a group of its own{carried}", edited


def _with_followers(why: Explanation, edited: Robots) -> str:
    """The bot, and all that we know to follow the same name in the edited file."""
    name = edited.choice(why.bot).name
    if name == "*":
        return "every bot that follows “*”"
    followers = [bot.name for bot in CATALOGUE if edited.choice(bot).name == name]
    names = list(dict.fromkeys([why.bot.name, *followers]))
    return series(names, most=len(names)) if names[1:] else f"{why.bot} alone"


def _block_more(why: Explanation) -> _Edits:
    """The URL's folder, its file type and its parameters."""
    if not why.allowed:
        return
    path, _, query = why.path.partition("?")
    folder = path[: path.rindex("/") + 1]
    if folder != "/":
        yield _add(why, "this folder", [folder + _stars_to_win(why, len(folder))])
    kinds = []
    if file_type := _FILE_TYPE.search(path):
        endings = "$?" if "?" in why.path else "$"
        kinds.append(("this file type", [f"*{file_type[0]}{ending}" for ending in endings]))
    for name in list(dict.fromkeys(_PARAMETER.findall(query)))[:_MOST_PARAMETERS]:
        kinds.append((f"the parameter {quote(name[:-1])}", [f"*?{name}", f"*&{name}"]))
    for what, tails in kinds:
        title, edited = _add(why, what, [f"/{tail}" for tail in tails])
        if not _flips(why, edited):  # An Allow is longer, so start the patterns further down.
            title, edited = _add(why, f"{what} in this folder", [folder + tail for tail in tails])
        yield title, edited


def _add(why: Explanation, what: str, patterns: Sequence[str]) -> tuple[str, Robots]:
    """Add rules under the name that the bot follows, or under its own if it follows none."""
    name, edited = why.choice.name, why.robots
    is_own = name in (None, why.bot.group_names[0])
    rules = [_rule(why, pattern) for pattern in patterns]
    for rule in rules:
        edited = edited.add_rule(rule, why.bot if is_own or name is None else name)
    whom = _with_followers(why, edited)
    return f"{_verb(why)} {what}: add {series(map(quote, rules))} for {whom}", edited


def _exact_pattern(why: Explanation) -> str:
    """The pattern for the URL alone, unless it takes stars to outrank the winner."""
    return f"{why.path}{_stars_to_win(why, len(why.path) + 1)}$"


def _stars_to_win(why: Explanation, length: int) -> str:
    """What a pattern of this length lacks."""
    if why.winner is None or not why.bot.reading.counts_wildcards:
        return ""
    return "*" * max(length_to_beat(why.winner) - length, 0)


def _exact_target(why: Explanation) -> str:
    """What that pattern is for. With stars it is wider than one URL, and a title must say so."""
    is_wider = "*" in _exact_pattern(why)
    return "this URL and all URLs that start with it" if is_wider else "this URL"


def _rule(why: Explanation, pattern: str) -> str:
    return f"{'Disallow' if why.allowed else 'Allow'}: {pattern}"


def _verb(why: Explanation) -> str:
    return "Block" if why.allowed else "Allow"
