"""Which bots the matrix shows. Hiding a purpose keeps its bots, to bring back the very same."""

from collections.abc import Iterable
from dataclasses import replace

from robotslib.app.scenario import MAX_BOTS, Scenario
from robotslib.bots import CATALOGUE, DEFAULT_BOTS, Bot, Purpose
from robotslib.errors import RobotsError
from robotslib.views.grids import by_purpose


def with_bot(now: Scenario, bot: Bot) -> Scenario:
    """With one more bot, selected. A name that is there in another case is that bot."""
    known = {each.name.lower(): each for each in (*now.hidden_bots, *now.bots)}
    bot = known.get(bot.name.lower(), bot)
    hidden = [each for each in now.hidden_bots if each != bot]
    return _with_bots(replace(now, selected=(bot, now.selected[1])), [*now.bots, bot], hidden)


def without_bot(now: Scenario, bot: Bot) -> Scenario:
    return _with_bots(now, [each for each in now.bots if each != bot], now.hidden_bots)


def with_purpose(now: Scenario, purpose: Purpose, is_shown: bool) -> Scenario:
    """Showing brings back the hidden bots, or else the default ones, or else all that we know."""

    def of_purpose(bots: Iterable[Bot]) -> list[Bot]:
        return [bot for bot in bots if bot.purpose is purpose]

    if is_shown:
        back = of_purpose(now.hidden_bots) or of_purpose(DEFAULT_BOTS) or of_purpose(CATALOGUE)
        hidden = [bot for bot in now.hidden_bots if bot.purpose is not purpose]
        return _with_bots(now, [*now.bots, *back], hidden)
    shown = [bot for bot in now.bots if bot.purpose is not purpose]
    return _with_bots(now, shown, [*now.hidden_bots, *of_purpose(now.bots)])


def _with_bots(now: Scenario, shown: Iterable[Bot], hidden: Iterable[Bot]) -> Scenario:
    bots, hidden_bots = tuple(by_purpose(dict.fromkeys(shown))), tuple(dict.fromkeys(hidden))
    if not bots or max(len(bots), len(hidden_bots)) > MAX_BOTS:
        raise RobotsError(f"The matrix needs at least one bot, and takes at most {MAX_BOTS}.")
    bot, url = now.selected
    selected = (bot if bot in bots else bots[0], url)
    return replace(now, bots=bots, hidden_bots=hidden_bots, selected=selected)
