"""An explanation in words: the headline and the six steps. Pages and the terminal share them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from robotslib.bots import Bot, Conduct, unreal_name
from robotslib.common.display import Displayable
from robotslib.common.wording import capitalised, count, file_size, on_lines, quote, series, visible
from robotslib.explain.caveats import on_its_reading
from robotslib.explain.conditions import NOT_READ, conditions_of
from robotslib.explain.meanings import meaning, subject
from robotslib.explain.topics import Remark, Topic
from robotslib.parser import Rule
from robotslib.patterns import has_wildcards
from robotslib.provenance import SourceKind
from robotslib.rulebook import is_tie

if TYPE_CHECKING:
    from robotslib.explanation import Explanation, Lookup
    from robotslib.robots import Robots


VERDICT_WORDS = {True: "Allowed", False: "Blocked", None: "No verdict"}
VERDICT_VALUES = {True: "allowed", False: "blocked", None: "not covered"}
"""For records, CSV files and the data of a chart."""
GLYPHS = {True: "✓", False: "✕", None: "–"}


class StepKind(StrEnum):
    """The steps in their order. A value is the step's title."""

    FILE = "File"
    URL = "URL"
    GROUP = "Group"
    RULES = "Rules"
    WINNER = "Winner"
    MEANING = "Meaning"


@dataclass(frozen=True)
class Step(Displayable):
    """One of the steps by which a verdict is reached."""

    number: int
    kind: StepKind
    remarks: tuple[Remark, ...]
    why: Explanation = field(repr=False, compare=False)

    @property
    def title(self) -> str:
        return self.kind.value

    @property
    def sentences(self) -> tuple[str, ...]:
        return tuple(remark.text for remark in self.remarks)

    def _as_text(self) -> str:
        why, details = self.why, []
        if self.kind is StepKind.GROUP:
            details = [" → ".join(f"{each.name}: {describe_lookup(each)}" for each in why.lookups)]
        elif self.kind is StepKind.RULES:
            details = [f"line {rule.line}: {rule}  (length {rule.length})" for rule in why.matches]
            for miss in why.near_misses:
                details.append(f"near miss, line {miss.rule.line}: {miss.rule}  {miss.message}")
        lines = [f"   {visible(line)}" for line in (*self.sentences, *details)]
        return "\n".join([f"{self.number}. {self.title}", *lines])


def headline(why: Explanation) -> str:
    """The verdict and its main reason, in one line."""
    return f"{VERDICT_WORDS[why.allowed]}. {statement(why)}"


def question(why: Explanation) -> str:
    return f"Can {why.bot} {why.verb} {describe_path(why.address.text)}?"


def statement(why: Explanation) -> str:
    """The headline after its first word."""
    return _obstacle(why) or f"{claim(why)}: {reason(why)}."


def claim(why: Explanation, url: str = "") -> str:
    """The verdict as a sentence with no full stop. `url` takes the place of the quoted path."""
    if obstacle := _obstacle(why):
        return obstacle.removesuffix(".")
    if not why.covered:
        return f"This file does not apply to {quote(why.address.origin or '')}"
    if why.allowed:
        return f"{subject(why)} can {why.verb} {url or describe_path(why.path)}"
    return f"{capitalised(url or describe_path(why.path))} is blocked for {why.bot}"


def _obstacle(why: Explanation) -> str:
    """Why there can be no verdict at all, if so."""
    return why.address.problem if why.robots.was_read else NOT_READ


def describe_path(path: str) -> str:
    """A path in a sentence. Not every reader knows what a lone slash is."""
    return "the home page (“/”)" if path == "/" else quote(path)


def reason(why: Explanation) -> str:
    status, winner, opponent = why.robots.status, why.winner, why.opponent
    reader = why.bot.reading.name
    if obstacle := _obstacle(why):
        return obstacle
    if not why.covered:
        return "that host has its own robots.txt"
    if why.is_outage:
        return f"robots.txt gives {status}, which blocks everything for now"
    if not why.bot.reading.reads_body(status):
        to_whom = f"to {reader}, " if status.is_file or status.is_outage else ""
        return f"{to_whom}{status} means that there is no robots.txt"
    if not why.reads_file:
        return f"{reader} ignores a file that is over 500 KiB"
    if why.choice.name is None:
        if why.lookups[-1].outcome == "ignored":
            return "the file has no group for this bot, which ignores “User-agent: *”"
        return "the file has no group for this bot"
    if winner is None:
        return "no rule matches"
    if winner.implied and why.bot.reading.empty_disallow_allows:
        return _on_empty_disallow(winner, why.bot)
    if opponent and why.is_tie:
        return f"{cite(winner)}, ties with line {opponent.line}, and Allow wins a tie"
    return f"{cite(winner)}, is the {'longest' if why.matches[1:] else 'only'} matching rule"


def why_it_wins(winner: Rule, opponent: Rule) -> str:
    if is_tie(winner, opponent):
        return "both are equally long, and Allow wins a tie"
    return f"the longer rule wins: {winner.length} characters against {opponent.length}"


def _on_empty_disallow(rule: Rule, bot: Bot) -> str:
    return f"{bot.reading.name} reads line {rule.line}, an empty Disallow, as “Allow: /”"


def cite(rule: Rule) -> str:
    """'line 2, “Disallow: /cart”'."""
    return f"line {rule.line}, {quote(str(rule))}"


def decider(rule: Rule | None, robots: Robots, bot: Bot) -> str:
    """What decided a bot's verdict in this file: the rule, or why there is none."""
    if rule is not None:
        return cite(rule)
    if robots.is_read_by(bot.reading):
        return "no rule matches"
    if bot.reading.reads_body(robots.status):
        return "the file's size, over 500 KiB"
    return f"the server's answer, {robots.status}"


def summary(why: Explanation) -> str:
    """The verdict, the group, the winning rule and what it beat, and then the conditions."""
    if _obstacle(why):
        return headline(why)
    lines = list(_verdict_in_brief(why)) if why.covered else [headline(why)]
    if no_such_bot := unreal_name(why.bot):
        lines.append(no_such_bot)
    return "\n".join([*lines, *why.robots.conditions])


def _verdict_in_brief(why: Explanation) -> Iterator[str]:
    site = f" on {why.robots.origin}" if why.robots.origin and not why.address.origin else ""
    yield f"{VERDICT_WORDS[why.allowed]}: {claim(why, quote(why.address.text) + site)}."
    name, winner, opponent = why.choice.name, why.winner, why.opponent
    if name is None:
        yield f"{capitalised(reason(why))}."
        return
    unnamed = "" if name == why.bot.group_names[0] else ", because no group names this bot"
    yield f"{subject(why)} follows the group {quote(f'User-agent: {name}')}{unnamed}."
    if joined := why.joined_to:
        yield f"That group also names {quote(joined.value)}, so both have the same rules."
    if winner is None:
        yield "No rule of that group matches. A URL that no rule blocks is allowed."
    else:
        yield f"The rule that decides is {quote(str(winner))}, on line {winner.line}."
    if winner:
        yield from _how_it_is_read(why, winner)
    if winner and opponent:
        yield f"That rule beats {quote(str(opponent))} because {why_it_wins(winner, opponent)}."
    if sentence := on_its_reading(why):
        yield sentence


def _how_it_is_read(why: Explanation, rule: Rule) -> Iterator[str]:
    """Where a line makes another rule than the one that it seems to."""
    line = why.robots.lines[rule.line - 1]
    if rule.implied and line.value:
        folder = quote(rule.pattern.removesuffix("$"))
        yield f"Line {rule.line} allows an index page, so Google also allows the folder {folder}."
    elif rule.implied:
        yield f"{_on_empty_disallow(rule, why.bot)}."
    if line.cut_off:
        yield f"“#” starts a comment, so bots read line {rule.line} as {quote(line.text)}."


def steps_of(why: Explanation) -> tuple[Step, ...]:
    """The six steps, less those that play no part: without a file there are no groups or rules."""
    if obstacle := _obstacle(why):
        kind = StepKind.URL if why.robots.was_read else StepKind.FILE
        return (Step(1, kind, (Remark(None, obstacle),), why),)
    tellers: dict[StepKind, Callable[[Explanation], Iterator[Remark]]] = {
        StepKind.FILE: _file,
        StepKind.URL: _address,
    }
    if why.covered and why.reads_file:
        tellers |= {StepKind.GROUP: _group, StepKind.RULES: _rules, StepKind.WINNER: _winner}
    if why.covered:
        tellers |= {StepKind.MEANING: _meaning}
    steps: list[Step] = []
    for kind, teller in tellers.items():
        if remarks := tuple(remark for remark in teller(why) if why.may_tell(remark.topic)):
            steps.append(Step(len(steps) + 1, kind, remarks, why))
    return tuple(steps)


def _detail(topic: Topic | None, text: str) -> Remark:
    return Remark(topic, text, is_detail=True)


def _file(why: Explanation) -> Iterator[Remark]:
    robots = why.robots
    for sentence in _provenance(robots):
        yield Remark(Topic.STATUS, sentence, is_detail=robots.status.is_file)
    if target := robots.source.redirected_to:
        yield Remark(Topic.STATUS, f"The site's robots.txt redirects to {quote(target)}.")
    yield from conditions_of(robots)
    for sentence in _reception(why):
        yield Remark(Topic.STATUS, sentence)
    site = series(map(quote, robots.site))
    if not why.covered:
        yield Remark(
            None,
            f"This file applies only to {site}. Each host, port and scheme (http or https) has its "
            f"own robots.txt. For this URL, that is {quote(f'{why.address.origin}/robots.txt')}.",
        )
    elif robots.stands_in_for:
        return  # That is among the conditions.
    elif robots.origins:
        yield _detail(Topic.HOSTS, f"This file applies to {site}, so it applies to this URL.")
    elif robots.status.is_file:
        yield _detail(Topic.HOSTS, "We assume that this file is the robots.txt of this URL's site.")


def _provenance(robots: Robots) -> Iterator[str]:
    """Where the answer came from. Only what a server really sent is put down to that server."""
    status, source, size = robots.status, robots.source, file_size(len(robots.content))
    if status.simulated and status.code != 200:
        return
    if not status.is_file:
        yield f"The request for {quote(source.name or 'robots.txt')} got {status.described}."
    elif robots.edited and source.kind is not SourceKind.TEXT:
        yield f"This text started as {source.in_a_sentence}, and has {size}."
    elif source.kind is SourceKind.FETCHED and not (status.simulated or source.is_shared):
        yield f"The request for {quote(source.name)} got {status.described} and a file of {size}."
    else:
        yield f"{capitalised(source.in_a_sentence)} has {size}."


def _reception(why: Explanation) -> Iterator[str]:
    """What the bot makes of the answer, unless it simply reads all of it."""
    if why.is_outage:
        yield f"{subject(why)} can't read the rules, so it crawls nothing on the site."
    elif not why.bot.reading.reads_body(why.robots.status):
        yield f"{subject(why)} treats that answer as no robots.txt, so everything is allowed."
    elif not why.reads_file:
        yield f"{subject(why)} ignores a file over 500 KiB, so everything is allowed."


def _address(why: Explanation) -> Iterator[Remark]:
    typed, fragment, _ = why.address.text.partition("#")
    path = quote(why.path)
    if why.covered and not why.reads_file:
        yield _detail(Topic.ADDRESS, f"No rules are read, so every path has the verdict of {path}.")
        return
    changes = []
    if not (why.address.origin or typed.startswith("/")):
        changes.append("We added a “/” in front, because every path starts with one.")
    if fragment:
        changes.append("Bots never send the fragment, which starts at “#”.")
    if " " in typed or (not typed.isascii() and "%" in why.path):
        changes.append("Spaces, accents and other special characters are sent as “%” codes.")
    if any(escape != escape.upper() for escape in re.findall(r"%[0-9a-fA-F]{2}", typed)):
        changes.append("“%” codes are compared in upper case.")
    whose = "The rules" if why.covered else "That host's rules"
    yield Remark(Topic.ADDRESS, f"{whose} are compared with {path}.", is_detail=not changes)
    if why.path == "/":
        yield _detail(Topic.ADDRESS, "That is the home page.")
    if why.address.origin:
        yield _detail(Topic.ADDRESS, "Rules see only what comes after the host.")
    yield from (Remark(Topic.ADDRESS, sentence) for sentence in changes)


def _group(why: Explanation) -> Iterator[Remark]:
    bot, choice = why.bot, why.choice
    if no_such_bot := unreal_name(bot):
        yield Remark(None, no_such_bot)
    yield _group_chosen(why)
    if len(choice.groups) > 1:
        yield Remark(Topic.GROUPS, "Groups with the same name count as one.")
    if not bot.follows_star and choice.name is None:
        yield Remark(Topic.GROUPS, f"{bot} always ignores “User-agent: *”.")
    if bot.conduct is Conduct.TOKEN and choice.name == "*":
        yield Remark(
            Topic.AI,
            f"{bot.operator} does not say whether {bot} follows “*”. We assume that it does.",
        )
    if joined := why.joined_to:
        yield Remark(
            Topic.GROUPS,
            f"{quote(joined.value)} on line {joined.number} is in the same group, because no Allow "
            "or Disallow line comes between the two names.",
        )
    for lookup in why.lookups:
        if rule := lookup.would_match:
            yield Remark(
                Topic.GROUPS, f"{capitalised(cite(rule))}, would match, but is in an ignored group."
            )


def _group_chosen(why: Explanation) -> Remark:
    bot, name = why.bot, why.choice.name
    if name is None:
        looked_for = series(map(quote, bot.group_names), conjunction="or")
        return Remark(Topic.GROUPS, f"The file has no group for {looked_for}.")
    lines = on_lines(why.choice.lines)
    group = f"{quote(f'User-agent: {name}')} ({lines})"
    if bot.is_any_other:
        return Remark(Topic.GROUPS, f"A bot that no group names follows {group}.")
    if name == "*":
        return Remark(Topic.GROUPS, f"No group names {bot}, so it follows {group}.")
    others = (each.name for each in why.lookups if each.outcome == "ignored")
    ignored = series(quote(f"User-agent: {each}") for each in others)
    if name == bot.name:
        consequence = f", so it ignores {ignored}" if ignored else ""
        return Remark(Topic.GROUPS, f"{bot} has its own group ({lines}){consequence}.")
    consequence = f", and ignores {ignored}" if ignored else ""
    return Remark(
        Topic.FALLBACKS, f"No group names {bot}, so it falls back to {group}{consequence}."
    )


def _rules(why: Explanation) -> Iterator[Remark]:
    total = len({rule.line for rule in why.choice.rulebook.in_file_order()})
    matching = len({rule.line for rule in why.matches})
    if not total:
        sentence = f"There are no rules for {why.bot}."
    elif total == 1:
        sentence = f"The only rule {'matches' if matching else 'does not match'}."
    elif matching == total:
        sentence = f"{'Both' if total == 2 else f'All {total:,}'} rules for {why.bot} match."
    else:
        verb = "match" if matching > 1 else "matches"
        sentence = f"{matching or 'None'} of the {count(total, 'rule')} for {why.bot} {verb}."
    yield Remark(None, sentence, is_detail=bool(matching))
    for rule in why.matches[:3]:
        yield from (Remark(None, sentence) for sentence in _how_it_is_read(why, rule))


def _winner(why: Explanation) -> Iterator[Remark]:
    winner, opponent = why.winner, why.opponent
    if winner is None:
        yield Remark(None, "No rule wins. A URL that no rule blocks is allowed.")
        return
    line = f"line {winner.line}"
    if len(why.matches) == 1:
        yield Remark(None, f"Only {line} matches, so it decides.")
        return
    if opponent is None:
        yield Remark(None, f"All matching rules agree, and {line} decides.")
        yield _detail(Topic.LENGTH, f"That rule is the longest, with length {winner.length}.")
    elif not why.may_tell(Topic.LENGTH):
        yield Remark(None, f"Line {winner.line} beats line {opponent.line}.")
    elif why.is_tie:
        yield Remark(
            Topic.LENGTH,
            f"Allow wins a tie: {line} beats line {opponent.line}, and both have length "
            f"{winner.length}.",
        )
    else:
        yield Remark(
            Topic.LENGTH,
            f"The longest matching rule wins: {line} (length {winner.length}) beats line "
            f"{opponent.line} (length {opponent.length}).",
        )
        yield _detail(Topic.LENGTH, "The order of the lines does not matter.")
    yield from _counting(why, [winner, opponent] if opponent else [winner])


def _counting(why: Explanation, rules: list[Rule]) -> Iterator[Remark]:
    """Why the lengths are not what a reader would count."""
    reading = why.bot.reading
    if any(has_wildcards(rule.pattern) for rule in rules):
        if reading.counts_wildcards:
            yield _detail(Topic.LENGTH, "A “*” or “$” counts as one character.")
        else:
            yield Remark(Topic.LENGTH, f"{reading.name} does not count “*” or a final “$”.")
    for rule in rules:
        if rule.implied or len(rule.pattern) != len(why.robots.lines[rule.line - 1].value):
            counted = quote(str(Rule(rule.line, rule.allow, rule.pattern)))
            yield Remark(Topic.LENGTH, f"Line {rule.line} counts as {counted}.")


def _meaning(why: Explanation) -> Iterator[Remark]:
    yield from meaning(why)
    yield from (Remark(Topic.OTHER_READERS, caveat) for caveat in why.caveats)


def describe_lookup(lookup: Lookup) -> str:
    """What came of looking for one group name."""
    if lookup.outcome == "absent":
        return "no group"
    return f"{on_lines(lookup.lines)}, {lookup.outcome}"


def as_text(why: Explanation) -> str:
    """The whole explanation for a terminal or an email."""
    return "\n\n".join([visible(f"{GLYPHS[why.allowed]} {headline(why)}"), *map(str, why.steps)])
