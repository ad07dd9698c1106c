"""What no edit of ours may break, whatever it is for. None of it shows in Google's verdicts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from robotslib.bots import CATALOGUE, Bot
from robotslib.directives import crawl_delay_for
from robotslib.errors import RobotsError
from robotslib.parser import SIZE_LIMIT, Kind, Line
from robotslib.patterns import encode
from robotslib.readings import YANDEX

if TYPE_CHECKING:
    from robotslib.robots import Robots


def checked(edited: Robots, before: Robots) -> Robots:
    """The edited file, or an error that says what the edit would break."""
    require_plain_text(edited)
    if len(edited.content) > max(len(before.content), SIZE_LIMIT):
        raise RobotsError(
            "This edit would push lines past 500 KiB, where bots stop reading. "
            "Shorten the file first."
        )
    if _managed_text(edited) != _managed_text(before):
        raise RobotsError(
            "This edit would change the block that is marked as Cloudflare's. If Cloudflare adds "
            "that block, change it in Cloudflare's dashboard. If it is part of your own file, "
            "delete its “# BEGIN” line first."
        )
    for bot in CATALOGUE:
        if bot.honours_crawl_delay and _loses_delay(bot, before, edited):
            raise RobotsError(f"This edit would take {bot}'s Crawl-delay away.")
        if empty_disallow_opens_site(bot, edited) and not empty_disallow_opens_site(bot, before):
            raise RobotsError(
                f"After this edit an empty “Disallow:” would cancel “Disallow: /” for {bot}. "
                "Delete the empty line first."
            )
    return edited


def require_plain_text(robots: Robots) -> None:
    if robots.misformat:
        raise RobotsError(f"We can't write rules into this file. {robots.misformat.message}")


def is_empty_disallow(line: Line) -> bool:
    return line.kind is Kind.DISALLOW and not line.value


def is_cancellable(line: Line) -> bool:
    """Whether this is a Disallow too short to beat `Allow: /`, as Yandex counts."""
    is_rule = line.kind is Kind.DISALLOW and line.value.startswith((b"/", b"*"))
    return is_rule and YANDEX.length(encode(line.value)) <= 1


def _managed_text(robots: Robots) -> list[bytes]:
    return [robots.lines[number - 1].raw for block in robots.managed_blocks for number in block]


def _loses_delay(bot: Bot, before: Robots, edited: Robots) -> bool:
    """Whether the bot moves to another group where it may crawl, and leaves its delay behind."""
    name, _, _, rulebook = edited.choice(bot)
    if name in (None, before.choice(bot).name) or not crawl_delay_for(before, bot):
        return False
    may_crawl = rulebook.allows("/*") or any(rule.allow for rule in rulebook.in_file_order())
    return may_crawl and not crawl_delay_for(edited, bot)


def empty_disallow_opens_site(bot: Bot, robots: Robots) -> bool:
    if not bot.reading.empty_disallow_allows:
        return False
    lines = [line for group in robots.choice(bot).groups for line in group.rule_lines]
    return any(map(is_empty_disallow, lines)) and any(map(is_cancellable, lines))
