"""Crawlers: what we record of one, the catalogue of those that we know, and finding one by name."""

from robotslib.bots.catalogue import CATALOGUE, DEFAULT_BOTS
from robotslib.bots.model import ANY_OTHER, Bot, Conduct, DelayUse, Hint, Purpose
from robotslib.bots.names import MISTAKEN_NAMES, bot_named, find_bot, find_bots, mistaken_for

__all__ = [
    "ANY_OTHER",
    "CATALOGUE",
    "DEFAULT_BOTS",
    "MISTAKEN_NAMES",
    "Bot",
    "Conduct",
    "DelayUse",
    "Hint",
    "Purpose",
    "bot_named",
    "find_bot",
    "find_bots",
    "mistaken_for",
]
