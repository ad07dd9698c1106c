"""The check on names that no crawler goes by."""

from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher

from robotslib.analysis.checks.values import one_value_each
from robotslib.analysis.findings import Finding, Severity, Subject, check, fold
from robotslib.analysis.fixes import with_value
from robotslib.bots import CATALOGUE, find_bot, mistaken_for
from robotslib.errors import RobotsError
from robotslib.parser import Line
from robotslib.wording import quote, series

_REAL = {bot.name.lower(): bot.name for bot in CATALOGUE}


@check
def mistaken_bot(subject: Subject) -> Iterator[Finding]:
    robots = subject.robots
    meanings = {
        agent: meant
        for group in robots.groups
        for agent in group.agents
        if (meant := _meant_by(agent.value.decode(errors="replace").lower()))
        and not any(map(agent.names, meant))
        and not one_value_each(agent)
    }
    faults: dict[Line, list[bytes] | None] = {}
    for agent, meant in meanings.items():
        if _named_instead(agent) or not robots.group_index.choose(*meant).name:
            # Handing such a group to Googlebot or to everybody is too much to guess at.
            is_clear = len(meant) == 1 and agent.value.lower() not in (b"googlebot-mobile", b"")
            faults[agent] = with_value(agent, meant[0].encode()) if is_clear else None

    def message(agent: Line) -> str:
        named = _named_instead(agent) or "no crawler today"
        meant = series(map(quote, meanings[agent]), conjunction="or")
        return f"{quote(agent.raw.strip())} names {named}. You may mean {meant}."

    yield from fold(robots, "mistaken-bot", Severity.WARNING, faults, message, "Correct the names")


def _named_instead(agent: Line) -> str | None:
    """`Googlebot Image`, with a space, names Googlebot."""
    return next(filter(agent.names, _REAL.values()), None)


def _meant_by(name: str) -> tuple[str, ...]:
    """The real names behind a retired, invented, quoted or mistyped one."""
    name = name.strip("\"'“”")
    if name in ("", "*"):
        return ("*",)
    if meant := mistaken_for(name):
        return meant
    if name.startswith("*") and len(name.split()[0]) > 1:
        return tuple(real for key, real in _REAL.items() if name.strip("*") in key)[:3]
    with suppress(RobotsError):
        if (bot := find_bot(name.rstrip("*"))) in CATALOGUE:
            return (bot.name,)
    return tuple(
        real
        for key, real in _REAL.items()
        if key[:1] == name[:1]
        and abs(len(key) - len(name)) <= 1
        and SequenceMatcher(None, key, name).ratio() > 0.87
    )[:1]
