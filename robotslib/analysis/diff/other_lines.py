"""What an edit changes besides verdicts: Sitemap lines, delays, stated wishes and the like."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from robotslib.analysis.bot_sets import is_shut_out, who
from robotslib.bots import Bot, DelayUse
from robotslib.common.grouping import grouped
from robotslib.common.wording import quote, series
from robotslib.directives import crawl_delay_for, is_crawl_delay, settings_for
from robotslib.parser import Kind, Line
from robotslib.robots import Robots


class SettingChange(NamedTuple):
    """The Crawl-delay and content signals that some bots no longer have, and have now."""

    bots: tuple[Bot, ...]
    lost: tuple[str, ...]
    gained: tuple[str, ...]

    @property
    def words(self) -> str:
        parts = (("no longer", self.lost), ("now", self.gained))
        told = (f"{word} {series(map(quote, lines))}" for word, lines in parts if lines)
        return ", and ".join(told)

    def __str__(self) -> str:
        return f"For {who(self.bots)}: {self.words}."


def lines_only_in(robots: Robots, other: Robots) -> tuple[Line, ...]:
    """The lines that make no rule or group, and that the other file has nowhere."""
    unmatched = Counter(map(_meaning, _other_lines(other)))
    extra = []
    for line in _other_lines(robots):
        unmatched[_meaning(line)] -= 1
        if unmatched[_meaning(line)] < 0:
            extra.append(line)
    return tuple(extra)


def setting_changes(old: Robots, new: Robots, bots: Sequence[Bot]) -> tuple[SettingChange, ...]:
    """A line can stay where it is, and yet a bot loses it by getting a group of its own."""

    def change(bot: Bot) -> tuple[tuple[str, ...], tuple[str, ...]]:
        before, after = _settings(old, bot), _settings(new, bot)
        if before == after or is_shut_out(old, bot) or is_shut_out(new, bot):
            return (), ()
        return tuple(sorted(before - after)), tuple(sorted(after - before))

    changes = grouped(bots, change).items()
    return tuple(SettingChange(tuple(alike), *both) for both, alike in changes if any(both))


def _settings(robots: Robots, bot: Bot) -> set[str]:
    lines = [line for line in settings_for(robots, bot) if not is_crawl_delay(line)]
    if bot.crawl_delay is not DelayUse.IGNORES and (delay := crawl_delay_for(robots, bot)):
        lines.append(delay.line)
    return set(map(_meaning, lines))


def _other_lines(robots: Robots) -> list[Line]:
    lines = robots.lines if robots.status.is_file else ()
    return [line for line in lines if line.key and line.kind in (Kind.SITEMAP, Kind.OTHER)]


def _meaning(line: Line) -> str:
    key = line.kind.value or line.key.decode(errors="replace").capitalize()
    return f"{key}: {line.value.decode(errors='replace')}"
