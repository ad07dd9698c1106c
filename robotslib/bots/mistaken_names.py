"""Names that no crawler goes by, and the crawlers that people mean by them."""

import re
from contextlib import suppress
from functools import lru_cache

from robotslib.bots.catalogue import CATALOGUE, DEFAULT_BOTS
from robotslib.bots.model import Bot
from robotslib.bots.names import find_bot
from robotslib.common.wording import quote, series
from robotslib.errors import RobotsError

_ANTHROPIC = ("ClaudeBot", "Claude-SearchBot", "Claude-User")
_OPENAI = ("GPTBot", "OAI-SearchBot", "ChatGPT-User")

MISTAKEN_NAMES = {
    "anthropic-ai": _ANTHROPIC,
    "Claude-Web": _ANTHROPIC,
    "Claude": _ANTHROPIC,
    "Anthropic": _ANTHROPIC,
    "OpenAI": _OPENAI,
    "ChatGPT": _OPENAI,
    "Perplexity": ("PerplexityBot", "Perplexity-User"),
    "MistralBot": ("MistralAI-Training", "MistralAI-Index", "MistralAI-User"),
    "Gemini": ("Google-Extended",),
    "Googlebot-Extended": ("Google-Extended",),
    "Googlebot-Mobile": ("Googlebot",),
    "Google": ("Googlebot",),
    "Bing": ("Bingbot",),
}
"""Retired and invented names, each with the crawlers that people mean by it."""

_MEANT = {name.lower(): meant for name, meant in MISTAKEN_NAMES.items()}
REAL_NAMES = {name.lower(): name for bot in CATALOGUE for name in (bot.name, *bot.fallbacks)}
_SEPARATORS = re.compile(r"[ _-]")
_JOINED = {_SEPARATORS.sub("", key): name for key, name in REAL_NAMES.items()}
# One letter away from a short, little-known name is often another real bot: dotbot and DocBot.
_WORTH_A_GUESS = {
    key: name
    for key, name in REAL_NAMES.items()
    if len(key) >= 9 or (len(key) >= 6 and find_bot(name) in DEFAULT_BOTS)
}


def is_real(bot: Bot) -> bool:
    """False for a retired, invented or mistyped name. One that we don't know counts as real."""
    return not bot.is_unknown or [name.lower() for name in meant_by(bot.name)] in (
        [],
        [bot.name.lower()],
    )


def is_second_name(bot: Bot) -> bool:
    """Whether this is no bot, but a name that some fall back to, as “Yandex” is."""
    return bot.is_unknown and bot.name.lower() in REAL_NAMES


def unreal_name(bot: Bot) -> str:
    """A sentence on a bot that is not real, and nothing for one that is."""
    if is_real(bot):
        return ""
    meant = series(map(quote, meant_by(bot.name)), conjunction="or")
    return f"No bot goes by {quote(bot.name)} today. You may mean {meant}."


def mistaken_for(name: str) -> tuple[str, ...]:
    """The crawlers that people mean by a retired or invented name; none for any other name."""
    return _MEANT.get(name.lower(), ())


@lru_cache(maxsize=1024)
def meant_by(written: str) -> tuple[str, ...]:
    """The real names behind a retired, invented, quoted or mistyped one."""
    name = written.lower().strip("\"'“”")
    if name in ("", "*"):
        return ("*",)
    if meant := mistaken_for(name):
        return meant
    if name.startswith("*") and len(name.split()[0]) > 1:
        return tuple(real for key, real in REAL_NAMES.items() if name.strip("*") in key)[:3]
    if joined := _JOINED.get(_SEPARATORS.sub("", name)):
        return (joined,)
    with suppress(RobotsError):
        if not (bot := find_bot(name.rstrip("*"))).is_unknown and not bot.is_any_other:
            return (bot.name,)
    return tuple(real for key, real in _WORTH_A_GUESS.items() if _is_slip(name, key))[:1]


def _is_slip(typed: str, real: str) -> bool:
    """Whether one letter after the first is missing, added, wrong, or swapped with the next."""
    if typed[0] != real[0] or abs(len(typed) - len(real)) > 1:
        return False
    same = 0
    while typed[same : same + 1] == real[same : same + 1] and same < len(real):
        same += 1
    typed, real = typed[same:], real[same:]
    swapped = typed[1:2] + typed[:1] + typed[2:]
    return real in (typed[1:], swapped) or real[1:] in (typed, typed[1:])
