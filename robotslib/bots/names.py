"""From what somebody typed, a name or a whole user-agent string, to a bot."""

import re
from collections.abc import Callable, Iterable

from robotslib.bots.catalogue import CATALOGUE
from robotslib.bots.model import ANY_OTHER, Bot, Conduct
from robotslib.common.wording import quote
from robotslib.errors import RobotsError
from robotslib.readings import GOOGLE, YANDEX

_BY_NAME = {bot.name.lower(): bot for bot in (*CATALOGUE, ANY_OTHER)}
# Search Console and Google's pages call these bots by a title. No User-agent line can.
_BY_TITLE = {
    "googlebot smartphone": "Googlebot",
    "googlebot desktop": "Googlebot",
    "googlebot image": "Googlebot-Image",
    "googlebot news": "Googlebot-News",
    "googlebot video": "Googlebot-Video",
}
_NAME_AND_VERSION = re.compile(r"(\w[\w .!-]{0,99})(/[\w.]*)?")
_LONGEST_USER_AGENT = 1000
_NOT_ITS_NAME = re.compile(
    r"(?i)(https?://|www\.)[^\s;)]*|(?<![^\s;(])[^\s;(@]+@[^\s;)]+|\blike [\w-]+"
)
_WORD = re.compile(r"(?<![\w./-])[^\W\d][\w.-]{0,99}(?![\w.-])")
_BROWSER_WORD = re.compile(
    r"mozilla|compatible|applewebkit|khtml|gecko|(headless)?chrom(e|ium)|crios|safari|firefox|edg.?"
    r"|opera|opr|version|mobile|msie|trident|build|windows|macintosh|linux|android|iphone|ipad",
    re.IGNORECASE,
)


def bot_named(name: str) -> Bot:
    """The catalogue's bot of exactly this name, in any case, or else a custom one."""
    if known := _BY_NAME.get(name.lower()):
        return known
    # All of Yandex's bots share one parser, and only they follow the name `Yandex`.
    reading = YANDEX if name.lower().startswith("yandex") else GOOGLE
    return Bot(name, conduct=Conduct.UNKNOWN, reading=reading)


def find_bots(
    names: Iterable[str | Bot] | Bot, in_file: Callable[[str], bool] | None = None
) -> tuple[Bot, ...]:
    """Several bots, each once in any letter case. One name alone is a list of one."""
    bots: dict[object, Bot] = {}
    for name in [names] if isinstance(names, str | Bot) else names:
        bot = find_bot(name, in_file)
        bots.setdefault((bot.name.lower(), bot.reading), bot)
    return tuple(bots.values())


def find_bot(name: str | Bot, in_file: Callable[[str], bool] | None = None) -> Bot:
    """Look a bot up. A name that the catalogue lacks gives a custom bot.

    Args:
        name: A name in any letter case, a full user-agent string, or "*" for any other bot.
        in_file: Tells whether a robots.txt has a group for a name. It helps to find the name in a
            user-agent string.

    Raises:
        RobotsError: If the text names no bot.
    """
    if isinstance(name, Bot):
        return name
    text = name.strip() if isinstance(name, str) else ""
    plain = _NAME_AND_VERSION.fullmatch(text)
    if plain and plain[1].lower() != "mozilla":
        title = " ".join(plain[1].lower().split())
        return bot_named(_BY_TITLE.get(title, plain[1].strip()))
    if text == "*":
        return ANY_OTHER
    is_user_agent = ("/" in text or "(" in text) and len(text) <= _LONGEST_USER_AGENT
    if is_user_agent and (found := _name_in(text, in_file)):
        return bot_named(found)
    raise RobotsError(
        f"{quote(str(name))} names no bot. Give one short name, the one that would "
        "stand after “User-agent:” in a robots.txt, such as “Googlebot” or “ExampleBot”."
    )


def _name_in(user_agent: str, in_file: Callable[[str], bool] | None) -> str | None:
    """The word that the catalogue knows, else one that the file names, else the product's name."""
    text = _NOT_ITS_NAME.sub("", user_agent)
    words = [word for word in _WORD.finditer(text) if not _BROWSER_WORD.fullmatch(word[0])]
    known = [word for word in words if word[0].lower() in _BY_NAME]
    named = [word for word in words if in_file and in_file(word[0])]
    declared = [word for word in words if re.search(r"compatible[;,] *$", text[: word.start()])]
    products = [word for word in words if word.start() == 0 or text.startswith("/", word.end())]
    return next((word[0] for word in (*known, *named, *declared, *products)), None)
