"""Short ways to write the small files of the lessons, and their sources."""

from collections.abc import Sequence
from textwrap import dedent

from robotslib.bots import CATALOGUE
from robotslib.course.model import Passage
from robotslib.robots import Robots, parse

GOOGLEBOT_FOLLOWERS = tuple(bot.name for bot in CATALOGUE if "Googlebot" in bot.fallbacks)
"""The bots that follow Googlebot's group unless they have their own."""
MUST_BE_NAMED = tuple(bot.name for bot in CATALOGUE if not bot.follows_star)


def file(*blocks: str, origin: str | None = None) -> Robots:
    """A robots.txt from groups, or from indented text, with a blank line between each two."""
    return parse("\n\n".join(dedent(block).strip() for block in blocks) + "\n", origin)


def group(names: str | Sequence[str], *rules: str) -> str:
    agents = [names] if isinstance(names, str) else names
    return "\n".join([*(f"User-agent: {name}" for name in agents), *rules])


def for_all(*rules: str) -> Robots:
    """A file with one group, for `*`."""
    return file(group("*", *rules))


def with_bare_name(*rules: str) -> list[str]:
    """Rules for folders, each with the two that take in its address without the last slash."""
    return [rule.removesuffix("/") + ending for rule in rules for ending in "/$?"]


def rfc(section: str) -> Passage:
    url = f"https://www.rfc-editor.org/rfc/rfc9309.html#section-{section}"
    return Passage(f"the robots.txt standard, RFC 9309, section {section}", url)


def google(
    title: str, anchor: str = "", page: str = "crawling/docs/robots-txt/robots-txt-spec"
) -> Passage:
    return Passage(
        f"Google, “{title}”", f"https://developers.google.com/{page}#{anchor}".rstrip("#")
    )
