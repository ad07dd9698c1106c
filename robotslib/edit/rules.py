"""Adding and removing rules for one bot, so that nothing else changes for any crawler.

Three things stand in the way. A bot that gets a group of its own stops reading the one that it
followed, so its rules and settings are copied. Yandex reads an empty Disallow as `Allow: /`, which
cancels a `Disallow: /` under the same name; an empty Allow ends a run of User-agent lines just as
well, and is no rule to anybody. And whatever is written inside Cloudflare's block would be lost.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from robotslib.bots import CATALOGUE, Bot, bot_named
from robotslib.common.grouping import grouped
from robotslib.common.wording import quote
from robotslib.directives import settings_for
from robotslib.edit.check import checked, is_cancellable, is_empty_disallow
from robotslib.edit.lines import Rewrites, append
from robotslib.errors import RobotsError
from robotslib.parser import Group, Kind, Line, group_lines, read_line
from robotslib.patterns import encode
from robotslib.readings import GOOGLE, READINGS, YANDEX

if TYPE_CHECKING:
    from robotslib.robots import Robots

_EMPTY_DISALLOW, _EMPTY_ALLOW = b"Disallow:", b"Allow:"


def add_rule(robots: Robots, rule: str, bot: Bot) -> Robots:
    return add_rules(robots, [_read_rule(rule).raw], bot)


def add_rules(robots: Robots, new: Sequence[bytes], bot: Bot) -> Robots:
    """Rules and comments, into the last group that is the bot's alone, or else into a new one."""
    name = bot.group_names[0]
    robots = _as_served(robots)
    _check_read(robots, bot)
    choice = robots.choice(bot)
    if choice.name != name:
        return add_group(robots, [name], [*rules_to_copy(choice.groups, bot), *new])
    undisputed = _in_every_reading(robots)
    for group in reversed(choice.groups):
        is_own = all(agent.names(name, bot.reading) for agent in group.agents)
        if is_own and group.agents in undisputed and group.last_line not in robots.managed_lines:
            last = robots.lines[group.last_line - 1]
            edited = robots.rewritten({last.number: [last.raw, *new]})
            return checked(_uncancelled(edited, [name], [read_line(0, raw) for raw in new]), robots)
    return add_group(robots, [name], new)


def remove_rules(robots: Robots, rules: Sequence[str], bot: Bot) -> Robots:
    wanted = {(line.kind, encode(line.value)) for line in map(_read_rule, rules)}
    name = bot.group_names[0]
    robots = _as_served(robots)
    choice = robots.choice(bot)
    numbers = {
        line.number
        for group in choice.groups
        for line in group.rule_lines
        if (line.kind, encode(line.value)) in wanted
    }
    if not numbers:
        raise RobotsError(f"{quote(rules[0])} is not among the rules that {bot} follows.")
    if choice.name != name:
        return add_group(robots, [name], rules_to_copy(choice.groups, bot, without=numbers))
    having = [g for g in choice.groups if any(line.number in numbers for line in g.rule_lines)]
    # A group that others share stays as it is, and the bot leaves it.
    shared = [g for g in having if not all(agent.names(name, bot.reading) for agent in g.agents)]
    leaving = {a.number for group in shared for a in group.agents if a.names(name, bot.reading)}
    kept = {line.number for group in shared for line in group.rule_lines}
    removed = leaving | (numbers - kept)
    edited = delete_keeping_groups(robots, removed)
    _check_others_unchanged(robots, edited, name)
    if not shared:
        return checked(edited, robots)
    left = {line.raw for line in settings_for(edited, bot) if edited.choice(bot).name == name}
    carried = [line.raw for line in settings_for(robots, bot) if line.raw not in left]
    block = [*_heading([name]), *(rules_to_copy(shared, bot, numbers) or [_EMPTY_ALLOW]), *carried]
    return checked(_with_block(edited, block), robots)


def delete_keeping_groups(robots: Robots, numbers: Iterable[int]) -> Robots:
    return robots.rewritten(deletions(robots, numbers))


def deletions(robots: Robots, numbers: Iterable[int]) -> Rewrites:
    """Delete lines. A group's last rule leaves an empty one, to keep it apart from the next."""
    rewrites: dict[int, list[bytes]] = {number: [] for number in numbers}
    groups = group_lines(robots.lines)
    may_cancel = any(
        is_cancellable(line) and line.number not in rewrites
        for group in groups
        for line in group.rule_lines
    )
    for group in (*groups, *group_lines(robots.lines, YANDEX)):
        is_emptied = all(rewrites.get(line.number) == [] for line in group.rule_lines)
        has_names = any(agent.number not in rewrites for agent in group.agents)
        if group.rule_lines and is_emptied and has_names:
            rewrites[group.last_line] = [_EMPTY_ALLOW if may_cancel else _EMPTY_DISALLOW]
    return rewrites


def add_group(
    robots: Robots, names: Sequence[str], rules: Sequence[bytes], comment: str = ""
) -> Robots:
    """Add a group. A name that had none keeps its Crawl-delay, unless it is now shut out."""
    robots = _as_served(robots)
    lines = [read_line(0, raw) for raw in rules]
    if not any(line.is_rule for line in lines):
        lines.insert(0, read_line(0, _EMPTY_DISALLOW))
    by_settings = grouped(names, lambda name: _settings_to_keep(robots, name, lines))
    block = [f"# {line}".encode() for line in comment.splitlines()]
    for kept, sharing in by_settings.items():
        block += [*_heading(sharing), *(line.raw for line in lines), *kept, b""]
    return checked(_uncancelled(_with_block(robots, block[:-1]), names, lines), robots)


def _read_rule(rule: str) -> Line:
    line = read_line(0, rule.strip().encode(errors="replace"))
    if not line.is_rule or len(line.raw.splitlines()) > 1:
        raise RobotsError(f"{quote(rule)} is not one rule, such as “Disallow: /cart/”.")
    return read_line(0, line.well_spelt)


def _as_served(robots: Robots) -> Robots:
    """The file's own lines count in an edit, whatever the server answered."""
    return robots if robots.status.code == 200 else robots.with_status(200)


def _check_read(robots: Robots, bot: Bot) -> None:
    if not robots.is_read_by(bot.reading):
        raise RobotsError(f"{bot} ignores a file that goes past 500 KiB. Shorten the file first.")


def _check_others_unchanged(robots: Robots, edited: Robots, name: str) -> None:
    """A misspelt line, or one between two names, makes crawlers disagree on who is in a group."""
    for reading in READINGS:
        before, after = robots.index(reading), edited.index(reading)
        for agent in (agent for group in before.groups for agent in group.agents):
            other = agent.value.decode(errors="replace")
            is_same = before.choose(other).rulebook.essence == after.choose(other).rulebook.essence
            if not is_same and not agent.names(name):
                raise RobotsError(
                    f"To {reading.name}, this would change the rules for {quote(other)} too, on "
                    f"line {agent.number}. Fix the file's problems first."
                )


def _heading(names: Iterable[str]) -> list[bytes]:
    return [f"User-agent: {name}".encode() for name in names]


def _in_every_reading(robots: Robots) -> set[tuple[Line, ...]]:
    """The runs of User-agent lines that make a group to every crawler that reads the file."""
    indexes = (robots.index(reading) for reading in READINGS if robots.is_read_by(reading))
    return set.intersection(*({group.agents for group in index.groups} for index in indexes))


def rules_to_copy(groups: Sequence[Group], bot: Bot, without: Collection[int] = ()) -> list[bytes]:
    """The groups' rules for a group of the bot's own, saying outright what an empty one does."""
    lines = [line for group in groups for line in group.rule_lines if line.number not in without]
    copied = [line.raw for line in lines if line.value]
    cancels = any(map(is_empty_disallow, lines)) and any(map(is_cancellable, lines))
    if cancels and bot.reading.empty_disallow_allows:
        copied.append(b"Allow: /")
    return copied


def _settings_to_keep(robots: Robots, name: str, lines: Sequence[Line]) -> tuple[bytes, ...]:
    """The settings that a name would lose by getting its first group, with these lines."""
    bot = bot_named(name)
    is_shut_out = any(line.kind is Kind.DISALLOW and line.value == b"/" for line in lines)
    if is_shut_out and not any(line.kind is Kind.ALLOW and line.value for line in lines):
        return ()
    if name == "*" or robots.choice(bot).name == bot.name:
        return ()
    given = {line.key.lower() for line in lines}
    return tuple(line.raw for line in settings_for(robots, bot) if line.key.lower() not in given)


def _with_block(robots: Robots, block: list[bytes]) -> Robots:
    """The file with a new group, where it joins no run of User-agent lines."""
    last = [group for r in (GOOGLE, YANDEX) for group in group_lines(robots.lines, r)[-1:]]
    unclosed = [group.agents[0] for group in last if not group.rule_lines]
    if (
        unclosed[1:]
        and unclosed[0] == unclosed[1]
        and unclosed[0].number not in robots.managed_lines
    ):
        first = unclosed[0]
        return robots.rewritten({first.number: [*block, b"", first.raw]})
    if unclosed:
        block = [_EMPTY_ALLOW, b"", *block]
    elif robots.lines and robots.lines[-1].raw.strip():
        block = [b"", *block]
    return robots.with_content(append(robots.content, block))


def _uncancelled(robots: Robots, names: Sequence[str], added: Sequence[Line]) -> Robots:
    """The file without any empty Disallow that the added lines brought beside a `Disallow: /`."""
    if not any(is_empty_disallow(line) or is_cancellable(line) for line in added):
        return robots
    rewrites: dict[int, list[bytes]] = {}
    for name in names:
        groups = robots.index().choose(name).groups
        if not any(is_cancellable(line) for group in groups for line in group.rule_lines):
            continue
        for group in groups:
            is_needed = not any(line.value and not line.is_misspelt for line in group.rule_lines)
            for line in filter(is_empty_disallow, group.rule_lines):
                rewrites[line.number] = [_EMPTY_ALLOW] if is_needed else []
    # A line that opens the site to a crawler which this edit is not about has to stay.
    for bot in CATALOGUE:
        if bot.reading.empty_disallow_allows and robots.choice(bot).name not in names:
            lines = [line for group in robots.choice(bot).groups for line in group.rule_lines]
            if any(map(is_cancellable, lines)):
                for line in lines:
                    rewrites.pop(line.number, None)
    rewrites = {
        number: new for number, new in rewrites.items() if number not in robots.managed_lines
    }
    return robots.rewritten(rewrites) if rewrites else robots
