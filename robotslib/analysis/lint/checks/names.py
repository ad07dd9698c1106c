"""The check on names that no crawler goes by."""

from collections.abc import Iterator, Mapping
from functools import cache, partial

from robotslib.analysis.bot_sets import readers
from robotslib.analysis.diff.flips import first_flip, search
from robotslib.analysis.lint.checks.values import one_value_each
from robotslib.analysis.lint.context import Context, on_bad_lines
from robotslib.analysis.lint.findings import INFO, WARNING, Finding
from robotslib.analysis.shapes import blocks_every_path
from robotslib.bots import REAL_NAMES, find_bot, meant_by
from robotslib.common.grouping import grouped
from robotslib.common.wording import quote, series
from robotslib.directives import crawl_delay_for, is_crawl_delay
from robotslib.edit.lines import Rewrites, with_value
from robotslib.parser import Kind, Line
from robotslib.readings import GOOGLE
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook


def mistaken_bot(context: Context) -> Iterator[Finding]:
    robots = context.robots
    meanings = {
        agent: meant
        for agent in context.plain_lines
        if agent.kind is Kind.USER_AGENT
        and (meant := meant_by(agent.value.decode(errors="replace")))
        and not any(map(agent.names, meant))
        and not one_value_each(agent)
    }
    repairs: dict[Line, list[bytes] | None] = {}
    for agent, meant in meanings.items():
        # A retired name beside the new one is there to be safe, and needs no remark.
        is_covered = robots.index().choose(*meant).name and not _has_wildcard(agent)
        if _named_instead(agent) or not is_covered:
            repairs[agent] = _corrected(agent, meant)

    def tell(agent: Line) -> tuple[str, str]:
        meant = f"You may mean {series(map(quote, meanings[agent]), conjunction='or')}."
        if named := _named_instead(agent):
            return f"bots read {quote(agent.text)} as {named}", meant
        if _has_wildcard(agent):
            meant = "A “*” inside a name is not a wildcard. Each bot needs its own User-agent line."
        elif not repairs[agent] and (opened := opened_by_renaming(agent)):
            meant += (
                " Be careful: with that name, this group would replace the rules that "
                f"{meanings[agent][0]} has now. That would unblock URLs such as {quote(opened)}."
            )
        return f"no bot follows the rules under {quote(agent.text)}", meant

    def rules_under(agent: Line) -> Rulebook:
        return Rulebook(*(group.rules for group in robots.groups if agent in group.agents))

    def opened_by_renaming(agent: Line) -> str | None:
        choice = robots.choice(meanings[agent][0])
        if choice.name == meanings[agent][0]:
            return None
        flips = search(choice.rulebook, rules_under(agent), context.budget)
        return next((flip.example for flip in flips if flip.now_allowed), None)

    def does_harm(agent: Line) -> bool:
        """Whether a bot that was meant is treated otherwise than the line's group says."""
        wanted = rules_under(agent)
        rulebooks = readers((find_bot(name).read_as(GOOGLE) for name in meanings[agent]), robots)
        differs = any(first_flip(wanted, rulebook, context.budget) for rulebook in rulebooks)
        return differs or bool(_named_instead(agent))

    for is_harmful, agents in grouped(repairs, does_harm).items():
        some = {agent: repairs[agent] for agent in agents}
        severity, delays = WARNING if is_harmful else INFO, _kept_delays(robots, some)
        yield from on_bad_lines(
            robots, "mistaken-bot", severity, some, tell, "Correct the name", also=delays
        )


def _corrected(agent: Line, meant: tuple[str, ...]) -> list[bytes] | None:
    # Handing such a group to Googlebot or to everybody is too much to guess at.
    too_wide = agent.value.lower() in (b"googlebot-mobile", b"") or _has_wildcard(agent)
    # A tool that poses as Googlebot adds its own name after the brackets.
    poses = b")" in agent.value[:-1]
    if len(meant) > 1 or too_wide or poses:
        return None
    return with_value(agent, meant[0].encode())


def _kept_delays(robots: Robots, repairs: Mapping[Line, list[bytes] | None]) -> Rewrites:
    """The Crawl-delay that each corrected bot has now, to go at the end of its new group."""
    rewrites = {}
    timed = {
        agent
        for agents, below in robots.settings.runs
        if any(map(is_crawl_delay, below))
        for agent in agents
    }
    delay_for = cache(partial(crawl_delay_for, robots))
    for group in robots.groups if timed else ():
        agent, *others = group.agents
        if others or agent in timed or not repairs.get(agent) or not group.rule_lines:
            continue
        delay = delay_for(meant_by(agent.value.decode(errors="replace"))[0])
        if delay and not any(map(blocks_every_path, group.rules)):
            rewrites[group.last_line] = [group.rule_lines[-1].raw, delay.line.raw]
    return rewrites


def _has_wildcard(agent: Line) -> bool:
    return agent.value.startswith(b"*")


def _named_instead(agent: Line) -> str | None:
    """`Googlebot Image`, with a space, names Googlebot."""
    return next(filter(agent.names, REAL_NAMES.values()), None)
