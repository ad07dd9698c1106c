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
        "{bot} may read this page for {feeds}. That is no promise that it will be listed."
    ),
    (Purpose.SEARCH, UrlKind.ASSET): (
        "{bot} may load this style sheet or script, so it can see the pages that use it as "
        "visitors do."
    ),
    (Purpose.SEARCH, UrlKind.DATA): "{bot} may load this data, for any page that needs it.",
    (Purpose.SEARCH, UrlKind.WELL_KNOWN): "{bot} may read this file, which is meant for programs.",
    (Purpose.SEARCH, UrlKind.MEDIA): "{bot} may fetch this image or video for {feeds}.",
    (Purpose.SEARCH, UrlKind.FAVICON): "{bot} may fetch this icon, to show beside search results.",
    (Purpose.SEARCH, UrlKind.SITEMAP): "{bot} may read this sitemap, and find pages through it.",
    (Purpose.SEARCH, UrlKind.FILTER): (
        "{bot} may read this page for {feeds}. It looks like a filtered or sorted list, and a "
        "site can have so many of those that they keep a bot from the pages that matter."
    ),
    (Purpose.AI_SEARCH, None): (
        "This URL can be used for {feeds}. Training AI models is a separate decision."
    ),
    (Purpose.USER_REQUEST, None): "{bot} may open this URL when somebody asks {feeds} about it.",
    (Purpose.TRAINING, None): "What is at this URL may go into {feeds}.",
    (Purpose.LINK_PREVIEW, None): "{bot} may use this URL for the preview of a link on {feeds}.",
}
_IF_BLOCKED: _Meanings = {
    (Purpose.SEARCH, None): (
        "{bot} won't read this page. That does not keep it out of search: if other pages link to "
        "it, its bare URL can still be listed, and a “noindex” tag on it is never seen."
    ),
    (Purpose.SEARCH, UrlKind.ASSET): (
        "{bot} won't load this style sheet or script. Pages that need it may then look broken or "
        "empty to this bot."
    ),
    (Purpose.SEARCH, UrlKind.DATA): (
        "{bot} won't load this data, so a page that needs it may look incomplete to this bot."
    ),
    (Purpose.SEARCH, UrlKind.WELL_KNOWN): (
        "{bot} won't read this file, which is meant for programs."
    ),
    (Purpose.SEARCH, UrlKind.MEDIA): (
        "{bot} won't fetch this image or video. Unlike a blocked page, it then stays out of the "
        "results that this bot feeds."
    ),
    (Purpose.SEARCH, UrlKind.FAVICON): (
        "{bot} won't fetch this icon, so the site's results may show none. For Google to show "
        "it, Googlebot-Image must reach the icon, and Googlebot the home page."
    ),
    (Purpose.SEARCH, UrlKind.SITEMAP): (
        "{bot} won't read this sitemap, so it has to find the pages in it by other means."
    ),
    (Purpose.SEARCH, UrlKind.FILTER): (
        "{bot} won't read this page, which looks like a filtered or sorted list. Google advises "
        "blocking those, as long as the items and one unfiltered list stay open. Like any "
        "blocked page, it can still be listed if other pages link to it."
    ),
    (Purpose.AI_SEARCH, None): (
        "{bot} won't read this URL for {feeds}. A bare link to it may still appear."
    ),
    (Purpose.USER_REQUEST, None): (
        "{bot} is asked not to open this URL, even when somebody asks {feeds} about it."
    ),
    (Purpose.TRAINING, None): (
        "From now on, what is at this URL is not to go into {feeds}. What was collected earlier "
        "stays, and search results do not change."
    ),
    (Purpose.LINK_PREVIEW, None): (
        "A shared link to this page should get no preview card on {feeds}."
    ),
    (Purpose.LINK_PREVIEW, UrlKind.MEDIA): "This image should not show as a thumbnail on {feeds}.",
}
_ANY_PURPOSE = {
    True: "{bot} may read this URL for {feeds}.",
    False: "{bot} is asked not to read this URL for {feeds}. That does not make it secret: anybody "
    "can still open it.",
}
SEARCH_CONSOLES_LABELS = (
    "Search Console calls a blocked page ‘Blocked by robots.txt’ while it is not listed, which is "
    "fine if that is meant. ‘Indexed, though blocked by robots.txt’ is listed without being read: "
    "lift the block if the page should rank, or lift it and add “noindex” if it should go."
)
_CONDUCT = {
    Conduct.TOKEN: Remark(
        Topic.AI,
        "{bot} never visits. It is a name for opting out, which says what may be done with the "
        "pages that another bot has fetched.",
    ),
    Conduct.MAY_IGNORE: Remark(
        Topic.AI, "{bot} may ignore robots.txt. Only a block on the server is sure to stop it."
    ),
    Conduct.UNKNOWN: Remark(
        Topic.OTHER_READERS, "We assume that it obeys robots.txt, and reads it as {reader} does."
    ),
}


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
        if bot.name == "Googlebot" and not why.allowed and kind in (UrlKind.PAGE, UrlKind.FILTER):
            yield Remark(Topic.INDEXING, SEARCH_CONSOLES_LABELS)
    if conduct := _CONDUCT.get(bot.conduct):
        yield Remark(conduct.topic, conduct.text.format(**words))
    if bot.note:
        yield Remark(Topic.OTHER_READERS, bot.note)


def subject(why: Explanation) -> str:
    """The bot at the start of a sentence."""
    return why.bot.name.capitalize() if why.bot.is_any_other else why.bot.name
