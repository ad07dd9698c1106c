"""Crawlers: what we record of one, the catalogue of those that we know, and finding one by name."""

from robotslib.bots.catalogue import CATALOGUE, DEFAULT_BOTS
from robotslib.bots.mistaken_names import (
    MISTAKEN_NAMES,
    REAL_NAMES,
    is_real,
    meant_by,
    mistaken_for,
    unreal_name,
)
from robotslib.bots.model import ANY_OTHER, Bot, Conduct, DelayUse, Hint, Purpose
from robotslib.bots.names import bot_named, find_bot, find_bots

__all__ = [
    "ANY_OTHER",
    "CATALOGUE",
    "DEFAULT_BOTS",
    "MISTAKEN_NAMES",
    "REAL_NAMES",
    "Bot",
    "Conduct",
    "DelayUse",
    "Hint",
    "Purpose",
    "bot_named",
    "find_bot",
    "find_bots",
    "is_real",
    "meant_by",
    "mistaken_for",
    "unreal_name",
]
