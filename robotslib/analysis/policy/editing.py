"""Edits that shut some bots out of a whole site, and let them in again.

Shutting out adds a group with `Disallow: /`. That merges with any group that a bot has already,
where an Allow would beat it, so the bot's lines there are turned into marked comments. Letting in
takes the new group away and turns those comments back into lines, and all is as it was.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import takewhile

from robotslib.analysis.shapes import allows_nothing, blocks_every_path
from robotslib.bots import Bot
from robotslib.common.wording import series
from robotslib.directives import settings
from robotslib.errors import RobotsError
from robotslib.parser import Group, Kind, Line, group_lines, read_line
from robotslib.robots import Robots

_MARK = b"# Off while blocked: "


def is_shut_out(robots: Robots, bot: Bot) -> bool:
    return allows_nothing(robots.choice(bot).rulebook)


def is_shut_out_by_cloudflare(robots: Robots, bot: Bot) -> bool:
    """Whether the managed block names the bot and shuts it out, which no edit here can lift."""
    choice = robots.choice(bot)
    blankets = (number for group in choice.groups for number in _blanket_lines(group))
    return choice.name != "*" and any(map(robots.is_managed, blankets)) and is_shut_out(robots, bot)


def shut_out(robots: Robots, bots: Sequence[Bot], title: str) -> Robots:
    if all(is_shut_out(robots, bot) for bot in bots):
        return robots
    bots = [bot for bot in bots if not _is_shut_out_by_name(robots, bot)]
    opening = (group for group in robots.groups if any(map(_may_open, group.rule_lines)))
    naming = {a.number for g in opening for a in _naming(g.agents, bots)}
    off = {a.number for a in _agents_off(robots)} | {n for n in naming if not robots.is_managed(n)}
    names = [bot.name for bot in bots]
    edited = _with_agents_off(robots, off).add_group(names, [b"Disallow: /"], f"{title}: blocked")
    if edited.outgrows(robots):
        raise RobotsError("This edit would push lines past 500 KiB. Shorten the file first.")
    if left := [bot.name for bot in bots if not is_shut_out(edited, bot)]:
        if any(map(robots.is_managed, naming)):
            cause = "Cloudflare's managed block lets it in. Change that in Cloudflare's dashboard."
        else:
            cause = "it reads these lines in its own way. Mend the file's problems first."
        raise RobotsError(f"No edit here shuts out {series(left)}: {cause}")
    return edited


def let_in(robots: Robots, bots: Sequence[Bot], title: str) -> Robots:
    blocked = [
        bot
        for bot in bots
        if is_shut_out(robots, bot) and not is_shut_out_by_cloudflare(robots, bot)
    ]
    robots = _without_our_groups(robots, blocked, title)
    off = _agents_off(robots)
    back = _naming(off, blocked)
    if back:
        robots = _with_agents_off(robots, {agent.number for agent in off if agent not in back})
    return _lifting(robots, [bot for bot in blocked if is_shut_out(robots, bot)], title)


def _is_shut_out_by_name(robots: Robots, bot: Bot) -> bool:
    """A bot that is blocked only through `*`, or by a slip, would get in once that is mended."""
    why = robots.explain(bot, "/")
    return why.choice.name == bot.name and not why.joined_to and is_shut_out(robots, bot)


def _may_open(line: Line) -> bool:
    """Whether some crawler could take this line over a `Disallow: /`."""
    return bool(line.value) if line.kind is Kind.ALLOW else not line.value


def _naming(agents: Iterable[Line], bots: Sequence[Bot]) -> list[Line]:
    return [agent for agent in agents if any(agent.names(bot.name) for bot in bots)]


# Marked comments


def _unmarked(line: Line) -> Line:
    is_marked = line.raw.startswith(_MARK)
    return read_line(line.number, line.raw.removeprefix(_MARK)) if is_marked else line


def _agents_off(robots: Robots) -> list[Line]:
    """The User-agent lines that stand in marked comments, as they would be read without."""
    marked = (_unmarked(line) for line in robots.lines if line.raw.startswith(_MARK))
    return [line for line in marked if line.kind is Kind.USER_AGENT]


def _with_agents_off(robots: Robots, off: Set[int]) -> Robots:
    """The file with just these User-agent lines as comments, and what is for nobody else.

    That is worked out afresh, so two purposes that share a group can come back in either order.
    """
    marked = (line for line in robots.lines if line.raw.startswith(_MARK))
    whole = robots.rewritten({line.number: [_unmarked(line).raw] for line in marked})
    numbers = set(off)
    for group in group_lines(whole.lines):
        if all(agent.number in off for agent in group.agents):
            numbers.update(line.number for line in group.rule_lines)
    for line, agents in settings(whole):
        if agents and all(agent.number in off for agent in agents):
            numbers.add(line.number)
    return whole.rewritten({n: [_MARK + whole.lines[n - 1].raw] for n in numbers})


# Taking blocks away


def _without_our_groups(robots: Robots, bots: Sequence[Bot], title: str) -> Robots:
    """Undo what `shut_out` added for these bots, with its comment and its blank line."""
    gone: list[int] = []
    for group in robots.groups:
        first, last = group.first_line, group.last_line
        is_ours = first > 1 and robots.lines[first - 2].raw == f"# {title}: blocked".encode()
        if not is_ours or len(_blanket_lines(group)) < len(group.rule_lines):
            continue
        naming = _naming(group.agents, bots)
        gone += [agent.number for agent in naming]
        if len(naming) == len(group.agents):
            gone += [first - 1, *(line.number for line in group.rule_lines)]
            beside = (*robots.lines[max(first - 3, 0) : first - 2], *robots.lines[last : last + 1])
            gone += [line.number for line in beside if not line.raw][:1]
    return robots.rewritten({number: [] for number in gone})


def _lifting(robots: Robots, bots: Sequence[Bot], title: str) -> Robots:
    """Lift the file's own blocks of the whole site. Paths closed to everybody stay closed."""
    rewrites: dict[int, list[bytes]] = {}
    for group in robots.groups:
        if _blanket_lines(group) and not robots.is_managed(group.first_line):
            naming = _naming(group.agents, bots)
            if len(naming) == len(group.agents):
                rewrites |= _unblocking(robots, group)
            else:
                rewrites |= {agent.number: [] for agent in naming}
    robots = robots.rewritten(rewrites)
    for bot in bots:
        if is_shut_out(robots, bot):  # Through `*`, or through another bot's name.
            choice = robots.choice(bot)
            alike = [other.name for other in bots if robots.choice(other).groups == choice.groups]
            robots = robots.add_group(alike, _but_for_blankets(choice.groups), f"{title}: allowed")
    return robots


def _unblocking(robots: Robots, group: Group) -> dict[int, list[bytes]]:
    """Take a group that only blocks away. In any other, the rules for `*` replace the block."""
    blankets = _blanket_lines(group)
    rewrites: dict[int, list[bytes]] = {number: [] for number in blankets}
    if len(list(_body(robots, group))) == len(blankets):
        return rewrites | {agent.number: [] for agent in group.agents}
    present = {line.raw for line in group.rule_lines}
    general = [raw for raw in _but_for_blankets(robots.choice("*").groups) if raw not in present]
    if general or len(blankets) == len(group.rule_lines):
        rewrites[blankets[0]] = general or [b"Disallow:"]
    return rewrites


def _body(robots: Robots, group: Group) -> Iterator[Line]:
    """What a group says to its bots, up to the next one: its rules, Crawl-delay and the like."""
    later = robots.lines[group.last_line :]
    after = takewhile(lambda line: line.kind is not Kind.USER_AGENT, later)
    for line in (*robots.lines[group.first_line : group.last_line], *after):
        if line.key and line.kind not in (Kind.USER_AGENT, Kind.SITEMAP):
            yield line


def _but_for_blankets(groups: Sequence[Group]) -> list[bytes]:
    blankets = {number for group in groups for number in _blanket_lines(group)}
    lines = (line for group in groups for line in group.rule_lines)
    return [line.raw for line in lines if line.value and line.number not in blankets]


def _blanket_lines(group: Group) -> list[int]:
    return [rule.line for rule in group.rules if blocks_every_path(rule)]
