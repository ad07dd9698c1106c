"""Lessons on which rules a bot reads."""

from robotslib.course.lessons.files import (
    GOOGLEBOT_FOLLOWERS,
    file,
    for_all,
    google,
    group,
    rfc,
    with_bare_name,
)
from robotslib.course.model import Lesson, Question, Task
from robotslib.explain.topics import Topic

_CART, _BETA, _PHOTOS = "Disallow: /cart/", "Disallow: /beta/", "Disallow: /photos/"
_OWN_GROUP = file(group("*", _CART), group("Googlebot", _BETA))
_AI_BOTS = "# Keep AI out\n" + group(["GPTBot", "CCBot"], "Disallow: /")
_PASTED_LIST = file(group("*", "Crawl-delay: 5"), _AI_BOTS)

LESSONS = (
    Lesson(
        slug="groups",
        title="Rules for one bot",
        source=rfc("2.2.1"),
        teaches=(Topic.GROUPS,),
        intro="A User-agent line and the rules under it make a group. So far there was one group, "
        "for “*”. A group can also name a bot, such as Googlebot, or Bing's Bingbot.",
        question=Question(_OWN_GROUP, "Googlebot", "/cart/"),
        obvious="Blocked",
        tempting="“*” seems to mean everybody, with Googlebot's rule added on top.",
        idea="“*” means everybody else. A bot that finds its own name follows only that group. "
        "If several groups have its name, the bot combines them.",
        play="Add a second “User-agent: Googlebot” group at the end, with “Disallow: /cart/”.",
        urls=("/", "/cart/", "/beta/"),
        bots=("Googlebot", "Bingbot"),
        task=Task(
            goal="Block both “/cart/” and “/beta/” for Googlebot. Change nothing for Bingbot and "
            "the other bots that follow “*”.",
            start=_OWN_GROUP,
            solution=file(group("*", _CART), group("Googlebot", _BETA, _CART)),
            loosest=file(
                group("*", _CART),
                group("Googlebot", _BETA, _CART),
                group(GOOGLEBOT_FOLLOWERS, _BETA),
            ),
            strictest=file(group("*", _CART), group("Googlebot", *with_bare_name(_BETA, _CART))),
            free="for Googlebot, each folder's URL without its last slash",
            hints=("Googlebot ignores the group for “*”.", "Repeat the rule in Googlebot's group."),
            urls=("/cart/", "/beta/", "/cartoons"),
        ),
        remember="A bot with a group of its own ignores the group for “*”.",
    ),
    Lesson(
        slug="group-ends",
        title="Where a group ends",
        source=google("Grouping of lines and rules", "grouping-of-lines-and-rules"),
        intro="Somebody pasted a list of two AI bots below the old file. “Crawl-delay” asks a "
        "bot to pause between pages. A line that starts with “#” is a comment, for people "
        "only.",
        question=Question(_PASTED_LIST, "Googlebot", "/"),
        obvious="Allowed",
        tempting="A blank line and a comment make it look like two groups.",
        idea="Several User-agent lines can share one set of rules. The list of names continues "
        "until the first Allow or Disallow line. Blank lines, comments and Crawl-delay "
        "don't end the list. So this is one group, and its “Disallow: /” blocks the whole "
        "site for Google and most other bots. Bing is the exception. Bing ends the group at "
        "the Crawl-delay, so Bingbot can still crawl the site.",
        play="Add more blank lines: nothing changes. Then put “Disallow: /cart/” under the "
        "Crawl-delay.",
        urls=("/", "/cart/"),
        bots=("Googlebot", "Bingbot", "GPTBot", "CCBot"),
        task=Task(
            goal="Block GPTBot and CCBot from the whole site. Allow everything for all other bots.",
            start=_PASTED_LIST,
            solution=file(group("*", "Crawl-delay: 5", "Disallow:"), _AI_BOTS),
            hints=(
                "The first group needs a rule to end it.",
                "“Disallow:” with nothing after it is a rule that blocks nothing.",
            ),
            urls=("/", "/cart/"),
        ),
        remember="Only an Allow or a Disallow ends a list of User-agent lines.",
    ),
    Lesson(
        slug="fallbacks",
        title="Bots that follow another bot's group",
        source=google(
            "Common crawlers: Googlebot Image",
            "googlebot-image",
            "crawling/docs/crawlers-fetchers/google-common-crawlers",
        ),
        teaches=(Topic.FALLBACKS,),
        intro="Applebot crawls for Apple's Siri and Spotlight. This file never mentions it.",
        question=Question(_OWN_GROUP, "Applebot", "/cart/"),
        obvious="Blocked",
        tempting="A bot that is not named should follow “*”, and Apple is not Google.",
        idea="Some bots look for a second name before they follow “*”. Applebot, Googlebot-Image "
        "and Googlebot-News fall back to Googlebot's group. AdsBot-Google, which checks the "
        "landing pages of ads, is different: it never follows “*”.",
        play="Rename Googlebot's group to “Googlebot-News”, then to “AdsBot-Google”. Which bots "
        "follow it each time?",
        urls=("/", "/cart/", "/beta/"),
        bots=(
            "Googlebot",
            "Googlebot-Image",
            "Googlebot-News",
            "Applebot",
            "Bingbot",
            "AdsBot-Google",
        ),
        task=Task(
            goal="Block “/cart/” for AdsBot-Google too. Block both “/cart/” and “/photos/” for "
            "Googlebot-Image. Change nothing for other bots.",
            start=for_all(_CART),
            solution=file(
                group(["*", "AdsBot-Google"], _CART), group("Googlebot-Image", _CART, _PHOTOS)
            ),
            strictest=file(
                group("*", _CART),
                group(["AdsBot-Google", "AdsBot-Google-Mobile"], *with_bare_name(_CART)),
                group("Googlebot-Image", *with_bare_name(_CART, _PHOTOS)),
            ),
            free="for those two bots, each folder's URL without its last slash; and the cart "
            "for AdsBot-Google-Mobile",
            hints=(
                "AdsBot-Google has to be named.",
                "A bot with its own group needs all of its rules in that group.",
            ),
            urls=("/cart/", "/photos/mug.jpg", "/cartoons"),
        ),
        remember="A bot looks for its own name first, then for its fallback, and last for “*”. A "
        "few bots never follow “*”.",
    ),
)
