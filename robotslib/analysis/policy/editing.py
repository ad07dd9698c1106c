"""Edits that shut a purpose's bots out of a whole site, and let them in again.

Shutting out adds a group with `Disallow: /`. That merges with any group that a bot has already,
where an Allow would beat it, so the bot's lines there are turned into marked comments. Letting in
takes the new group away and turns those comments back into lines, and all is as it was.
"""

from collections.abc import Iterable, Mapping, Sequence, Set

from robotslib.analysis.bot_sets import GOOGLEBOT, every_bot, is_let_in, is_shut_out
from robotslib.analysis.diff.flips import all_flips, search
from robotslib.analysis.fix import Fix
from robotslib.analysis.policy.reading import CONSEQUENCES, is_shut_out_by_cloudflare
from robotslib.analysis.shapes import (
    EVERY_PATH,
    Budget,
    UncheckedError,
    allows_every_path,
    blocks_every_path,
)
from robotslib.bots import ANY_OTHER, CATALOGUE, Bot, Purpose, find_bots
from robotslib.common.grouping import grouped
from robotslib.common.wording import capitalised, quote, series
from robotslib.directives import settings_for
from robotslib.edit.check import checked
from robotslib.edit.rules import add_group
from robotslib.errors import RobotsError
from robotslib.parser import Group, Kind, Line, group_lines, read_line
from robotslib.robots import Robots, require_files

_MARK = b"# Off while blocked: "


def set_policy(
    robots: Robots, allow: Mapping[Purpose, bool], bots: Iterable[str | Bot] = CATALOGUE
) -> Fix:
    """Make an edit that blocks or unblocks the whole site for the bots of some purposes.

    A bot that this function blocked earlier gets its old rules back. Any other unblocked bot gets
    no more than Googlebot has.

    Args:
        robots: The file.
        allow: For each `Purpose` to change, True to unblock its bots or False to block them.
        bots: The bots to consider. By default the whole catalogue.

    Raises:
        RobotsError: If a purpose has no policy, or the edit would change other bots' rules.
    """
    require_files(robots)
    edited, known = robots.with_status(200), find_bots(bots)
    clauses, managed = [], list[str]()
    for purpose, allowed in allow.items():
        if purpose not in CONSEQUENCES:
            raise RobotsError(
                f"A policy is for {series(map(quote, CONSEQUENCES), conjunction='or')}."
            )
        concerned, title = (
            [bot for bot in known if bot.purpose == purpose],
            CONSEQUENCES[purpose].title,
        )
        if allowed:
            managed += [bot.name for bot in concerned if is_shut_out_by_cloudflare(edited, bot)]
            edited = _taken_back(edited, concerned, title)
            changed = _let_in(edited, concerned, title)
        else:
            changed = _shut_out(edited, concerned, title)
        edited = _checked_for(concerned, changed, edited)
        clauses.append(f"{'allow' if allowed else 'block'} {purpose} bots")
    note = f"The block marked as Cloudflare's still blocks {series(managed, len(managed))}."
    notes = [note] if managed else []
    to_let_in = [bot for bot in known if allow.get(bot.purpose) and bot.name not in managed]
    if left := [bot.name for bot in to_let_in if is_shut_out(edited, bot)]:
        notes.append(
            f"The whole site is still blocked for {series(left)}, which read Googlebot's "
            "rules in another way."
        )
    if edited.content == robots.content and not notes:
        notes.append("This changes nothing. It can only block or unblock the whole site.")
    aims = set(allow.values())
    is_to_open = aims.pop() if len(aims) == 1 else None
    return Fix(capitalised(series(clauses)), robots, edited, tuple(notes), is_to_open)


def policy_offers(robots: Robots, purpose: Purpose, allow: bool) -> list[Fix]:
    """As `set_policy`, but taking back our own block is offered apart from lifting the owner's."""
    if not allow:
        return [set_policy(robots, {purpose: allow})]
    bots = [bot for bot in CATALOGUE if bot.purpose is purpose]
    back, offers = _taken_back(robots, bots, CONSEQUENCES[purpose].title), []
    if back.content != robots.content:
        offers.append(Fix("Remove the lines that “Block” added", robots, back, is_to_open=True))
    try:
        everything = set_policy(robots, {purpose: allow})
    except RobotsError:
        if not offers:
            raise
        return offers  # The owner's blocks can't be lifted safely, but ours can be taken back.
    lifted = [
        b.name for b in bots if _is_kept_out(back, b) and not _is_kept_out(everything.after, b)
    ]
    if lifted:
        title = f"Unblock {series(lifted, len(lifted))}, which the file's own lines block"
        offers.append(Fix(title, robots, everything.after, everything.remarks, is_to_open=True))
    return offers


def _checked_for(bots: Sequence[Bot], edited: Robots, before: Robots) -> Robots:
    """The edit, if it leaves the rules of all alone but these bots and those that follow them."""
    names, budget = {bot.name for bot in bots}, Budget()
    for bot in every_bot(before):
        old, new = before.choice(bot), edited.choice(bot)
        is_concerned = names.intersection(bot.group_names) or _naming(old.agents, bots)
        is_moved = old.rulebook.essence != new.rulebook.essence
        if (
            is_moved
            and not is_concerned
            and all_flips(old.rulebook, new.rulebook, budget) != ((), True)
        ):
            raise RobotsError(f"This edit would change {bot}'s rules too. Fix the problems first.")
    return checked(edited, before)


def _shut_out(robots: Robots, bots: Sequence[Bot], title: str) -> Robots:
    if all(is_shut_out(robots, bot) for bot in bots):
        return robots
    bots = [bot for bot in bots if not _is_shut_out_by_name(robots, bot)]
    opening = (group for group in robots.groups if any(map(_may_open, group.rule_lines)))
    naming = {agent.number for group in opening for agent in _naming(group.agents, bots)}
    off = {agent.number for agent in _agents_off(robots)} | (naming - robots.managed_lines)
    names = [bot.name for bot in bots]
    edited = add_group(_with_agents_off(robots, off), names, [b"Disallow: /"], _comment(title))
    if left := [bot.name for bot in bots if not is_shut_out(edited, bot)]:
        if naming & robots.managed_lines:
            cause = "the block marked as Cloudflare's allows that bot."
        else:
            cause = "that bot reads these lines in its own way. Fix the file's problems first."
        raise RobotsError(f"No edit here can block {series(left)}: {cause}")
    return edited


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


def _comment(title: str) -> str:
    """What stands above a group that `_shut_out` adds."""
    return f"{title}: blocked"


def is_our_comment(line: Line) -> bool:
    """Whether `_shut_out` wrote this line, by which its work is found and taken back."""
    headings = (f"# {_comment(each.title)}".encode() for each in CONSEQUENCES.values())
    return line.raw.startswith(_MARK) or line.raw in headings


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
    numbers = _with_their_lines(whole, off)
    return whole.rewritten({n: [_MARK + whole.lines[n - 1].raw] for n in numbers})


def _with_their_lines(robots: Robots, agents: Set[int]) -> set[int]:
    """These User-agent lines, and the rules and settings that are for no other."""
    numbers = set(agents)
    rules = [(group.agents, group.rule_lines) for group in group_lines(robots.lines)]
    for names, below in (*rules, *robots.settings.runs):
        if names and all(name.number in agents for name in names):
            numbers.update(line.number for line in below)
    return numbers


# Letting in


def _taken_back(robots: Robots, bots: Sequence[Bot], title: str) -> Robots:
    """The file without what `_shut_out` did for these bots."""
    blocked = [bot for bot in bots if not is_let_in(robots, bot)]
    edited = _without_our_groups(robots, blocked, title)
    off = _agents_off(edited)
    if back := _naming(off, blocked):
        edited = _with_agents_off(edited, {agent.number for agent in off if agent not in back})
    # A bot that was given an exception to our block has a group left that has nothing but Allows.
    for bot in blocked:
        was_ours = len(edited.choice(bot).rule_lines) < len(robots.choice(bot).rule_lines)
        if was_ours and _has_only_exceptions(edited, bot):
            edited = _without_names(edited, [bot])
    return edited


def _has_only_exceptions(robots: Robots, bot: Bot) -> bool:
    """Whether a group of its own keeps the bot from the rules for `*`, and blocks nothing."""
    choice = robots.choice(bot)
    rules = list(choice.rulebook.in_file_order())
    is_narrow = bool(rules) and all(rule.allow and not allows_every_path(rule) for rule in rules)
    return choice.name == bot.name and is_narrow and is_let_in(robots, ANY_OTHER)


def _without_names(robots: Robots, bots: Sequence[Bot]) -> Robots:
    agents = (agent for group in robots.groups for agent in _naming(group.agents, bots))
    names = {agent.number for agent in agents} - robots.managed_lines
    return robots.rewritten({number: [] for number in _with_their_lines(robots, names)})


def _without_our_groups(robots: Robots, bots: Sequence[Bot], title: str) -> Robots:
    """Undo what `_shut_out` added for these bots, with its comment and its blank line."""
    gone: list[int] = []
    for group in robots.groups:
        first, last = group.first_line, group.last_line
        is_ours = first > 1 and robots.lines[first - 2].raw == f"# {_comment(title)}".encode()
        naming, blocks = _naming(group.agents, bots), _site_blocks(group)
        if not is_ours:
            continue
        if len(blocks) < len(group.rule_lines):
            # An exception has been added since. That stays, and the block goes.
            gone += [first - 1, *blocks] if len(naming) == len(group.agents) else []
            continue
        gone += [agent.number for agent in naming]
        if len(naming) == len(group.agents):
            gone += [first - 1, *(line.number for line in group.rule_lines)]
            beside = (*robots.lines[max(first - 3, 0) : first - 2], *robots.lines[last : last + 1])
            gone += [line.number for line in beside if not line.raw][:1]
    return robots.rewritten({number: [] for number in gone})


def _let_in(robots: Robots, bots: Sequence[Bot], title: str) -> Robots:
    """Take the bots out of their groups. One that needs a new group keeps its narrower rules."""
    bots = [b for b in bots if _is_kept_out(robots, b) and not is_shut_out_by_cloudflare(robots, b)]

    def to_keep(bot: Bot) -> tuple[bytes, ...]:
        if robots.choice(bot).name != bot.name:
            return ()
        return *_narrow_rules(robots, bot, Kind.DISALLOW), *(
            x.raw for x in settings_for(robots, bot)
        )

    edited = _without_names(robots, bots)
    for kept, sharing in grouped(bots, to_keep).items():
        if needing := [bot.name for bot in sharing if kept or _needs_group(edited, bot)]:
            rules = [
                *_narrow_rules(edited, GOOGLEBOT, Kind.ALLOW, Kind.DISALLOW),
                *_narrow_rules(edited, ANY_OTHER, Kind.DISALLOW),
                *kept,
            ]
            edited = add_group(edited, needing, list(dict.fromkeys(rules)), f"{title}: allowed")
    return edited


def _is_kept_out(robots: Robots, bot: Bot) -> bool:
    """Exceptions are all that a bot can be given where they are all that Googlebot has."""
    if is_let_in(robots, GOOGLEBOT):
        return not is_let_in(robots, bot)
    return is_shut_out(robots, bot)


def _needs_group(robots: Robots, bot: Bot) -> bool:
    """Whether the bot is still kept out, or may crawl something that Googlebot may not."""
    if _is_kept_out(robots, bot) or is_shut_out(robots, GOOGLEBOT):
        return _is_kept_out(robots, bot)
    googles, own = robots.choice(GOOGLEBOT).rulebook, robots.choice(bot)
    try:
        return any(flip.now_allowed for flip in search(googles, own.rulebook, Budget()))
    except UncheckedError:
        return True


def _narrow_rules(robots: Robots, bot: Bot, *kinds: Kind) -> list[bytes]:
    """The bot's lines of these kinds, less those on the whole site.

    A `Disallow: /` stays only if Googlebot is let in by exceptions to it. An `Allow: /` never does,
    as to Yandex it would beat a short Disallow.
    """
    groups, book = robots.choice(bot).groups, robots.choice(bot).rulebook
    left_out = {rule.line for group in groups for rule in group.rules if allows_every_path(rule)}
    if bot != GOOGLEBOT or is_shut_out(robots, bot) or book.allows(EVERY_PATH):
        left_out |= {number for group in groups for number in _site_blocks(group)}
    lines = (line for group in groups for line in group.rule_lines if line.number not in left_out)
    return [line.well_spelt for line in lines if line.value and line.kind in kinds]


def _site_blocks(group: Group) -> list[int]:
    """The numbers of the group's lines that close the whole site."""
    return [rule.line for rule in group.rules if blocks_every_path(rule)]
