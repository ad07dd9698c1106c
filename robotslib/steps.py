"""An explanation in words: the headline and the six steps. Pages and the terminal share them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from robotslib.bots import Conduct, Purpose
from robotslib.parser import Rule
from robotslib.wording import count, file_size, on_lines, quote, series, visible

if TYPE_CHECKING:
    from robotslib.explanation import Explanation, Rung
    from robotslib.robots import Robots

VERDICT_WORDS = {True: "Allowed", False: "Blocked", None: "Not covered"}
GLYPHS = {True: "✓", False: "✕", None: "–"}

# For each purpose: what allowing a URL does, and what blocking it does.
_CONSEQUENCES = {
    Purpose.SEARCH: (
        "{bot} may read this URL for {feeds}. That does not promise that it will be indexed.",
        "{bot} won't read this URL for {feeds}. Blocked is not unindexed: if other pages link to "
        "it, the bare URL can still be listed. To remove it, allow it and add “noindex”.",
    ),
    Purpose.AI_SEARCH: (
        "This URL can be used for {feeds}. That is a separate decision from model training.",
        "{bot} won't read this URL for {feeds}, though a bare link to it may still appear.",
    ),
    Purpose.USER_REQUEST: (
        "{bot} may open this URL when somebody asks {feeds} about it.",
        "{bot} is asked not to open this URL, even when somebody asks {feeds} about it.",
    ),
    Purpose.TRAINING: (
        "What is on this URL may go into {feeds}.",
        "This URL is not to go into {feeds} from now on. What was collected earlier stays, and "
        "search listings do not change.",
    ),
}
_ANY_PURPOSE = (
    "{bot} may read this URL for {feeds}.",
    "{bot} is asked not to read this URL for {feeds}. Blocked is not unindexed, and not secret.",
)
_CONDUCT = {
    Conduct.OBEYS: "",
    Conduct.TOKEN: "{bot} is a token, not a crawler: it never visits, and only says what may be "
    "done with pages that a crawler fetched.",
    Conduct.MAY_IGNORE: "{bot} may ignore robots.txt. To be sure, block it on the server.",
    Conduct.UNKNOWN: "We assume that it reads robots.txt as Google does, and obeys it.",
}


class Step(NamedTuple):
    title: str
    sentences: tuple[str, ...]


def headline(why: Explanation) -> str:
    """The verdict and its main reason, in one line."""
    verdict, path = VERDICT_WORDS[why.allowed], quote(why.path)
    if not why.covered:
        return f"{verdict}. This file says nothing about {quote(why.address.origin or '')}."
    bot = why.bot.name.capitalize() if why.bot.ladder == ("*",) else why.bot.name
    return f"{verdict}. {bot} may {'' if why.allowed else 'not '}{why.verb} {path}: {reason(why)}."


def reason(why: Explanation) -> str:
    status, winner, opponent = why.robots.status, why.winner, why.opponent
    if status.is_outage:
        return f"robots.txt gives {status}, which blocks everything for now"
    if not status.is_file:
        return f"{status} means that there is no robots.txt"
    if why.choice.name is None:
        return "no User-agent line speaks to it"
    if winner is None:
        return "no rule in its group matches"
    if opponent and opponent.length == winner.length:
        return f"lines {winner.line} and {opponent.line} tie, and a tie goes to Allow"
    return f"line {winner.line} is the {'longest' if len(why.matches) > 1 else 'only'} match"


def tell(why: Explanation) -> tuple[Step, ...]:
    """The six steps, less those that play no part: without a file there are no groups or rules."""
    tellers = {"File": _file, "Address": _address}
    if why.covered and why.robots.status.is_file:
        tellers |= {"Group": _group, "Rules": _rules, "Winner": _winner}
    if why.covered:
        tellers |= {"Meaning": _meaning}
    return tuple(Step(title, tuple(filter(None, teller(why)))) for title, teller in tellers.items())


def _file(why: Explanation) -> Iterator[str]:
    robots, status = why.robots, why.robots.status
    source = visible(robots.source or "This file")
    if status.is_file:
        size = file_size(len(robots.content))
        fetched = robots.source.startswith(("http://", "https://"))
        yield f"{source} gave {status}, and has {size}." if fetched else f"{source} has {size}."
        yield robots.misformat.message if robots.misformat else ""
        yield describe_cut(robots)
    else:
        yield f"{source} gives {status}."
        yield status.cause
        if status.is_outage:
            yield "Crawlers can't tell what is off limits, so they stay away from everything."
        else:
            yield "Crawlers take that as having no robots.txt, so everything is allowed."
    if not why.covered:
        yield (
            f"It covers only {series(map(quote, robots.origins))}. Each scheme, host and port has "
            f"its own file, and this URL's is {quote(f'{why.address.origin}/robots.txt')}."
        )
    elif robots.origins:
        yield f"It covers {series(map(quote, robots.origins))}, and so this URL."
    elif status.is_file:
        yield "We take it to be the file of this URL's site, served normally (status 200)."


def _address(why: Explanation) -> Iterator[str]:
    typed, fragment, _ = why.address.text.partition("#")
    yield f"{'Compared as' if why.covered else 'Its own file would see'} {quote(why.path)}."
    if why.address.origin:
        yield "Rules see only the path and the query."
    elif not typed.startswith("/"):
        yield "It was read as a path, with “/” put in front."
    if fragment:
        yield "The fragment, from “#” on, was dropped: crawlers never send it."
    if " " in typed or (not typed.isascii() and "%" in why.path):
        yield "Spaces and characters beyond ASCII are percent-encoded first."
    if any(escape != escape.upper() for escape in re.findall(r"%[0-9a-fA-F]{2}", typed)):
        yield "Escapes are put in upper case."


def _group(why: Explanation) -> Iterator[str]:
    bot, choice = why.bot, why.choice
    if choice.name is None:
        looked_for = series(map(quote, bot.ladder), conjunction="or")
        yield f"No group is for {looked_for}."
    elif choice.name == bot.name:
        yield f"{bot} has a group of its own, and reads no other."
    elif choice.name == "*":
        yield f"No group names {bot}, so it follows the one for everybody else, “*”."
    else:
        yield f"No group names {bot}, so it falls back to {choice.name}'s, and reads no other."
    if len(choice.groups) > 1:
        yield f"The groups on {on_lines(choice.lines)} have that name, and are merged into one."
    if not bot.follows_star and choice.name is None:
        yield f"{bot} never follows “*”."
    if bot.conduct is Conduct.TOKEN and choice.name == "*":
        yield f"{bot.operator} does not say whether this token follows “*”. We assume that it does."
    if joined := why.joined_to:
        yield (
            f"Only an Allow or Disallow line ends a run of User-agent lines, so "
            f"{quote(joined.value)} on line {joined.number} is in the same group, with its rules."
        )
    for rung in why.ladder:
        if rule := rung.would_match:
            yield (
                f"{_cite(rule)} would have matched, but it is in the group for "
                f"{quote(rung.name)}, which {bot} ignores."
            )


def _rules(why: Explanation) -> Iterator[str]:
    total = len({rule.line for rule in why.choice.rulebook.rules})
    matching = len({rule.line for rule in why.matches})
    if not total:
        yield "There are no rules to try."
    elif total == 1:
        yield f"The group's only rule {'matches' if matching else 'does not match'}."
    else:
        verb = "match" if matching > 1 else "matches"
        yield f"{matching or 'None'} of the group's {count(total, 'rule')} {verb}."
    for rule in why.matches[:3]:
        if rule.implied:
            yield f"Line {rule.line} allows an index page, which also allows {quote(rule.pattern)}."


def _winner(why: Explanation) -> Iterator[str]:
    winner, opponent = why.winner, why.opponent
    if why.choice.name is None:
        yield "With no group to follow, everything is allowed."
    elif winner is None:
        yield "No rule matched, and what no rule blocks is allowed."
    elif len(why.matches) == 1:
        yield f"{_cite(winner)} is the only rule that matches, so it decides."
    elif opponent and opponent.length == winner.length:
        yield (
            f"A tie: lines {winner.line} and {opponent.line} both have length {winner.length}. "
            f"On a tie Allow wins, so {quote(str(winner))} decides."
        )
    elif opponent:
        yield f"{_cite(winner)} wins: length {winner.length} beats {opponent.length}."
        yield "The longest pattern wins. Order in the file plays no part."
    else:
        yield f"{_cite(winner)} is the longest, at {winner.length}. The other matches agree."


def _meaning(why: Explanation) -> Iterator[str]:
    bot = why.bot
    if_allowed, if_blocked = _CONSEQUENCES.get(bot.purpose, _ANY_PURPOSE)
    consequence = if_allowed if why.allowed else if_blocked
    if why.robots.status.is_outage:
        yield "The block lasts only as long as the outage, and Google eases it after 12 hours."
    else:
        yield consequence.format(bot=bot, feeds=bot.feeds or "its own purposes")
    yield _CONDUCT[bot.conduct].format(bot=bot)
    yield bot.note
    yield from why.caveats


def _cite(rule: Rule) -> str:
    return f"Line {rule.line}, {quote(str(rule))},"


def describe_cut(robots: Robots) -> str:
    """Where crawlers stop reading a file that is too long; nothing for any other."""
    if robots.cut_line is None:
        return ""
    last, place = robots.lines[-1], f"before line {robots.cut_line}"
    if last.number == robots.cut_line:
        place = f"inside line {last.number}, which they see as {quote(last.raw)}"
    return f"Crawlers stop after 500 KiB, {place}. The rest plays no part."


def describe_rung(rung: Rung) -> str:
    """What came of looking for one group name."""
    if rung.outcome == "absent":
        return "no group"
    return f"{on_lines(rung.lines)}, {rung.outcome}"


def as_text(why: Explanation) -> str:
    """The whole explanation for a terminal or an email."""
    details = {
        "Group": [" → ".join(f"{rung.name}: {describe_rung(rung)}" for rung in why.ladder)],
        "Rules": [
            *(f"line {rule.line}: {rule}  (length {rule.length})" for rule in why.matches),
            *(f"near miss, line {m.rule.line}: {m.rule}  {m.message}" for m in why.near_misses),
        ],
    }
    lines = [f"{GLYPHS[why.allowed]} {why.headline}"]
    for number, step in enumerate(why.steps, 1):
        lines += ["", f"{number}. {step.title}"]
        lines += [f"   {line}" for line in (*step.sentences, *details.get(step.title, []))]
    return "\n".join(map(visible, lines))
