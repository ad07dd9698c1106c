"""What a verdict means in practice, by the bot's purpose and the kind of URL."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from robotslib.bots import Conduct, Purpose
from robotslib.explain.topics import Remark, Topic
from robotslib.explain.url_kinds import UrlKind, kind_of

if TYPE_CHECKING:
    from robotslib.explanation import Explanation

_AI_PURPOSES = (Purpose.AI_SEARCH, Purpose.USER_REQUEST, Purpose.TRAINING)

# An entry for one kind of URL comes before the purpose's entry for any kind, None.
_Meanings = dict[tuple[Purpose, UrlKind | None], str]

_IF_ALLOWED: _Meanings = {
    (Purpose.SEARCH, None): (
        "{bot} can crawl this page for {feeds}. That does not guarantee that the page is indexed."
    ),
    (Purpose.SEARCH, UrlKind.ASSET): (
        "{bot} can load this CSS or JavaScript file, so it can render the pages that use the file."
    ),
    (Purpose.SEARCH, UrlKind.DATA): "{bot} can load this data, for any page that needs it.",
    (Purpose.SEARCH, UrlKind.WELL_KNOWN): "{bot} can fetch this file, which is meant for programs.",
    (Purpose.SEARCH, UrlKind.MEDIA): "{bot} can crawl this image or video for {feeds}.",
    (Purpose.SEARCH, UrlKind.FAVICON): "{bot} can fetch this icon, to show beside search results.",
    (Purpose.SEARCH, UrlKind.SITEMAP): "{bot} can fetch this sitemap, and find pages through it.",
    (Purpose.SEARCH, UrlKind.FILTER): (
        "{bot} can crawl this page for {feeds}. The page looks like a filtered or sorted list. "
        "Many such pages can use up crawl budget that the important pages need."
    ),
    (Purpose.AI_SEARCH, None): (
        "This URL can be used for {feeds}. Training AI models is a separate decision."
    ),
    (Purpose.USER_REQUEST, None): "{bot} can fetch this URL when somebody asks {feeds} about it.",
    (Purpose.TRAINING, None): "The content of this URL can be used for {feeds}.",
    (Purpose.LINK_PREVIEW, None): "{bot} can use this URL for the preview of a link on {feeds}.",
}
_IF_BLOCKED: _Meanings = {
    (Purpose.SEARCH, None): (
        "{bot} won't crawl this page, but the URL can still be indexed if other pages link to it. "
        "{bot} never sees a “noindex” tag on a blocked page."
    ),
    (Purpose.SEARCH, UrlKind.ASSET): (
        "{bot} won't load this CSS or JavaScript file. Pages that need the file may look broken or "
        "empty to this bot."
    ),
    (Purpose.SEARCH, UrlKind.DATA): (
        "{bot} won't load this data, so a page that needs it may look incomplete to this bot."
    ),
    (Purpose.SEARCH, UrlKind.WELL_KNOWN): (
        "{bot} won't fetch this file, which is meant for programs."
    ),
    (Purpose.SEARCH, UrlKind.MEDIA): (
        "{bot} won't crawl this image or video. Unlike a blocked page, a blocked image or video "
        "does not appear in this bot's search results."
    ),
    (Purpose.SEARCH, UrlKind.FAVICON): (
        "{bot} won't fetch this icon, so the site's search results may have no icon. Google shows "
        "the icon only if Googlebot-Image can crawl it, and Googlebot can crawl the home page."
    ),
    (Purpose.SEARCH, UrlKind.SITEMAP): (
        "{bot} won't fetch this sitemap, so it has to find the sitemap's pages in other ways."
    ),
    (Purpose.SEARCH, UrlKind.FILTER): (
        "{bot} won't crawl this page, which looks like a filtered or sorted list. Google advises "
        "blocking such pages, as long as the items and one unfiltered list stay allowed. The URL "
        "can still be indexed if other pages link to it."
    ),
    (Purpose.AI_SEARCH, None): (
        "{bot} won't crawl this URL for {feeds}. A plain link to the URL may still appear."
    ),
    (Purpose.USER_REQUEST, None): (
        "{bot} is asked not to fetch this URL, even when somebody asks {feeds} about it."
    ),
    (Purpose.TRAINING, None): (
        "From now on, the content of this URL should not be used for {feeds}. Content that was "
        "collected earlier stays, and search results do not change."
    ),
    (Purpose.LINK_PREVIEW, None): (
        "A shared link to this page should get no preview card on {feeds}."
    ),
    (Purpose.LINK_PREVIEW, UrlKind.MEDIA): "This image should not show as a thumbnail on {feeds}.",
}
_ANY_PURPOSE = {
    True: "{bot} can crawl this URL for {feeds}.",
    False: "{bot} is asked not to crawl this URL for {feeds}. The URL is not secret: anybody can "
    "still open it.",
}
SEARCH_CONSOLES_LABELS = (
    "Search Console has two labels for a blocked page. ‘Blocked by robots.txt’ means that the page "
    "is not indexed, which is fine if you blocked it on purpose. ‘Indexed, though blocked by "
    "robots.txt’ means that the URL is indexed without its content. If that page should rank, "
    "unblock it. To remove it from the index, unblock it and add “noindex”."
)
_CONDUCT = {
    Conduct.TOKEN: Remark(
        Topic.AI,
        "{bot} is a token with no crawler of its own. The token says how the pages that another "
        "bot crawls may be used.",
    ),
    Conduct.MAY_IGNORE: Remark(
        Topic.AI, "{bot} may ignore robots.txt. Only a block on the server is sure to stop it."
    ),
    Conduct.UNKNOWN: Remark(
        Topic.OTHER_READERS,
        "We assume that this bot obeys robots.txt, and reads the file as {reader} does.",
    ),
}


def is_blocked_page(why: Explanation) -> bool:
    """Whether this is the case of a page that may be indexed without being crawled."""
    is_page = kind_of(why.path, why.robots.sitemaps) in (UrlKind.PAGE, UrlKind.FILTER)
    is_for_search = why.bot.purpose is Purpose.SEARCH
    return is_page and is_for_search and why.allowed is False and not why.is_outage


def meaning(why: Explanation) -> Iterator[Remark]:
    """What follows from the verdict, and how far this bot is bound by it."""
    bot = why.bot
    words = {
        "bot": subject(why),
        "feeds": bot.feeds or "its own purposes",
        "reader": bot.reading.name,
    }
    if why.is_outage:
        yield Remark(Topic.STATUS, "The block lasts only as long as the outage.")
        if bot.operator == "Google":
            yield Remark(Topic.STATUS, "After 12 hours, Google goes back to its last good copy.")
    else:
        meanings = _IF_ALLOWED if why.allowed else _IF_BLOCKED
        general = meanings.get((bot.purpose, None), _ANY_PURPOSE[bool(why.allowed)])
        kind = kind_of(why.path, why.robots.sitemaps)
        text = meanings.get((bot.purpose, kind), general)
        topic = Topic.AI if bot.purpose in _AI_PURPOSES else Topic.INDEXING
        yield Remark(topic, text.format(**words))
        if bot.name == "Googlebot" and is_blocked_page(why):
            yield Remark(Topic.INDEXING, SEARCH_CONSOLES_LABELS)
    if conduct := _CONDUCT.get(bot.conduct):
        yield Remark(conduct.topic, conduct.text.format(**words))
    if bot.note:
        yield Remark(Topic.OTHER_READERS, bot.note)


def subject(why: Explanation) -> str:
    """The bot at the start of a sentence."""
    return why.bot.name.capitalize() if why.bot.is_any_other else why.bot.name
