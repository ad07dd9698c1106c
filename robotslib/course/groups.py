"""Lessons on which rules a bot reads."""

from robotslib.course.model import Lesson, Question, Task, file

_OWN_GROUP = """
    User-agent: *
    Disallow: /cart/

    User-agent: Googlebot
    Disallow: /beta/
"""
_BLOCKLIST = """
    User-agent: *
    Crawl-delay: 5

    # Keep AI out
    User-agent: GPTBot
    User-agent: CCBot
    Disallow: /
"""

LESSONS = (
    Lesson(
        slug="groups",
        title="Rules for one bot",
        intro="A User-agent line and the rules under it make a group. A group can be for all bots, "
        "“*”, or name one.",
        question=Question(file(_OWN_GROUP), "Googlebot", "/cart/"),
        obvious="Blocked",
        tempting="“*” seems to mean everybody, with Googlebot's rule added on top.",
        idea="“*” means everybody else. A bot that finds its name reads only the groups with its "
        "name. If there are several, it merges them.",
        play="Add a second “User-agent: Googlebot” group at the end, with “Disallow: /cart/”.",
        urls=("/", "/cart/", "/beta/"),
        bots=("Googlebot", "Bingbot"),
        task=Task(
            "Keep Googlebot out of both “/cart/” and “/beta/”. "
            "Bots that follow “*” stay as they are.",
            file(_OWN_GROUP),
            (file(_OWN_GROUP + "    Disallow: /cart/"),),
            ("Googlebot inherits nothing.", "Repeat the rule inside Googlebot's group."),
        ),
        remember="A bot with a group of its own ignores the group for “*”.",
    ),
    Lesson(
        slug="group-ends",
        title="Where a group ends",
        intro="Somebody pasted a list of AI bots under the old file. “Crawl-delay” asks a bot to "
        "pause between pages.",
        question=Question(file(_BLOCKLIST), "Googlebot", "/"),
        obvious="Allowed",
        tempting="A blank line and a comment make it look like two groups.",
        idea="User-agent lines pile up until an Allow or Disallow line comes. Blank lines, "
        "comments, Sitemap and Crawl-delay don't stop them. This is one group, for all bots.",
        play="Add more blank lines: nothing. Then put “Disallow: /cart/” under the Crawl-delay.",
        urls=("/", "/cart/"),
        bots=("Googlebot", "Bingbot", "GPTBot", "CCBot"),
        task=Task(
            "Block GPTBot and CCBot from the whole site. All other bots may crawl everything.",
            file(_BLOCKLIST),
            (file(_BLOCKLIST.replace("delay: 5", "delay: 5\n    Disallow:")),),
            ("The first group needs a rule to end it.", "“Disallow:” with no path blocks nothing."),
        ),
        remember="Only an Allow or a Disallow ends a list of User-agent lines.",
    ),
    Lesson(
        slug="fallbacks",
        title="Bots that borrow a group",
        intro="Applebot crawls for Siri and Spotlight. This file never mentions it.",
        question=Question(file(_OWN_GROUP), "Applebot", "/cart/"),
        obvious="Blocked",
        tempting="A bot that is not named should follow “*”, and Apple is not Google.",
        idea="Some bots try a second name before “*”. Applebot, Googlebot-Image and Googlebot-News "
        "fall back to Googlebot's group. AdsBot-Google goes the other way: it never follows “*”.",
        play="Rename Googlebot's group to “Googlebot-News”, then to “AdsBot-Google”. Who follows?",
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
            "Keep AdsBot-Google out of “/cart/” too. Keep Googlebot-Image out of both “/cart/” and "
            "“/photos/”. Change nothing for other bots.",
            file("User-agent: *\nDisallow: /cart/"),
            (
                file("""
                    User-agent: *
                    User-agent: AdsBot-Google
                    Disallow: /cart/

                    User-agent: Googlebot-Image
                    Disallow: /cart/
                    Disallow: /photos/
                """),
            ),
            ("AdsBot-Google has to be named.", "Once named, Googlebot-Image needs both rules."),
        ),
        remember="A bot tries its own name, then its fallback, and “*” last, if at all.",
    ),
)
