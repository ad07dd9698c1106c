"""Lessons on how a rule matches a URL."""

from robotslib.course.model import Lesson, Question, Task, Toy, file
from robotslib.robots import Robots


def for_all(*rules: str) -> Robots:
    """A file with one group, for `*`."""
    return file("\n".join(["User-agent: *", *rules]))


LESSONS = (
    Lesson(
        slug="prefix",
        title="How far a rule reaches",
        intro="A robots.txt tells bots, the programs that read websites, which addresses to stay "
        "away from. “User-agent: *” means: for all bots. Each “Disallow” line under it is a rule. "
        "To crawl a page is to fetch and read it.",
        question=Question(for_all("Disallow: /cart"), "Googlebot", "/cartoons"),
        obvious="Allowed",
        tempting="To a person, “/cart” is a word, and cartoons have nothing to do with it.",
        idea="A bot sees no words and no folders. A rule matches every address that begins with "
        "its letters.",
        play="Put a slash after “/cart”. The cartoons open up, but so does something else.",
        urls=("/cart", "/cart/", "/cart/checkout", "/cartoons", "/cart.html"),
        task=Task(
            "Block everything in the folder “/cart/”. Pages such as “/cartoons” must be open.",
            for_all("Disallow: /cart"),
            (
                for_all("Disallow: /cart/"),
                for_all("Disallow: /cart/", "Disallow: /cart$"),
                for_all("Disallow: /cart/", "Disallow: /cart$", "Disallow: /cart?"),
            ),
            ("Which character comes after “/cart” in the folder, but not in “/cartoons”?",),
            ("/cartoons", "/cart/checkout", "/cart.html"),
        ),
        remember="A rule matches every address that begins with it.",
    ),
    Lesson(
        slug="start-and-case",
        title="Where a rule starts looking",
        intro="The part of a URL after the site's name is its path. Rules are compared with that.",
        question=Question(for_all("Disallow: /private/"), "Googlebot", "/en/private/plans"),
        obvious="Blocked",
        tempting="The text “/private/” is right there in the path, and a search would find it.",
        idea="A rule is not a search. It has to fit from the path's first character on, letter "
        "for letter. Even a capital counts as another letter.",
        play="Change the rule to “/Private/”, then to “/en/”. Click a cell to see where it stops.",
        urls=("/private/plans", "/Private/plans", "/en/private/plans", "/en/about"),
        task=Task(
            "Block the three folders “/private/”, “/Private/” and “/en/private/”, and no other.",
            for_all("Disallow: /private/"),
            (for_all("Disallow: /private/", "Disallow: /Private/", "Disallow: /en/private/"),),
            ("One rule can't stand for two spellings.", "Give each folder a line of its own."),
            ("/Private/plans", "/en/private/plans", "/en/about"),
        ),
        remember="A rule must fit from the very start of the path, capitals and all.",
    ),
    Lesson(
        slug="longest-wins",
        title="When rules disagree",
        intro="An “Allow” rule says the opposite of a “Disallow”. Several can match one path.",
        question=Question(
            for_all("Disallow: /blog/", "Allow: /blog/guides/", "Disallow: /blog/guide"),
            "Googlebot",
            "/blog/guides/seo",
        ),
        obvious="Blocked",
        tempting="The first rule says no, the last says no, and it is two against one.",
        idea="Order and numbers play no part. Of the rules that match, the one with the most "
        "characters wins. If an Allow and a Disallow are equally long, the Allow wins.",
        play="Reorder the rules, and watch nothing move. Then make a tie: add "
        "“Disallow: /blog/guides/”.",
        urls=("/blog/", "/blog/news", "/blog/guides/seo", "/blog/guidelines"),
        toy=Toy.SHUFFLE,
        task=Task(
            "Block “/blog/”. Keep “/blog/guides/” open, but block “/blog/guides/drafts/”.",
            for_all("Disallow: /blog/"),
            (
                for_all(
                    "Disallow: /blog/", "Allow: /blog/guides/", "Disallow: /blog/guides/drafts/"
                ),
            ),
            ("An exception is a longer rule of the other kind.", "An exception can have its own."),
            ("/blog/guides/seo", "/blog/guides/drafts/new", "/blog/news"),
        ),
        remember="The longest matching rule wins, and a tie goes to Allow.",
    ),
    Lesson(
        slug="wildcards",
        title="Stars, dollars and queries",
        intro="What follows “Disallow:” is called the pattern. In it, “*” stands for any "
        "characters, or none, and a “$” at the end says that the address ends there. A query is "
        "the part of a URL from “?” on.",
        question=Question(for_all("Disallow: /*.pdf$"), "Googlebot", "/menu.pdf?from=mail"),
        obvious="Blocked",
        tempting="It is the same PDF, and the query only says where the visitor came from.",
        idea="Rules see the query as part of the address. This one ends in “mail”, not in “.pdf”.",
        play="Type a pattern and watch what it takes. Try “/*.pdf”, “/*?” and “/*/menu”.",
        urls=("/menu.pdf", "/menu.pdf?from=mail", "/en/menu.pdf", "/why.pdfs-fail", "/shop?page=2"),
        toy=Toy.PATTERNS,
        task=Task(
            "Block every address that ends in “.pdf”, but keep all of “/guides/” open.",
            for_all("Disallow:"),
            (
                for_all("Disallow: /*.pdf$", "Allow: /guides/"),
                for_all("Disallow: /*.pdf$", "Disallow: /*.pdf?", "Allow: /guides/"),
            ),
            ("Start with “Disallow: /*.pdf$”.", "Then add an Allow that is at least as long."),
            ("/menu.pdf", "/guides/seo.pdf", "/why.pdfs-fail", "/guides/a.html"),
        ),
        remember="“*” is anything, “$” is the end, and the query is part of the address.",
    ),
    Lesson(
        slug="pattern-length",
        title="What “longest” means",
        intro="This shop wants its products crawled, but not every sorted copy of them.",
        question=Question(
            for_all("Allow: /products/", "Disallow: /*?sort="),
            "Googlebot",
            "/products/mugs?sort=price",
        ),
        obvious="Blocked",
        tempting="The Disallow looks more specific, and with its star it covers more of the URL.",
        idea="Length is counted in the pattern as written, where a star is one character, however "
        "much it takes. “/products/” has ten, and “/*?sort=” has eight.",
        play="Shorten the Allow letter by letter. At which length does the verdict turn?",
        urls=("/products/mugs", "/products/mugs?sort=price", "/sale?sort=price"),
        task=Task(
            "Block every address with “?sort=” in it, in “/products/” too, and nothing else.",
            for_all("Allow: /products/", "Disallow: /*?sort="),
            (for_all("Allow: /products/", "Disallow: /*?sort=", "Disallow: /products/*?sort="),),
            ("Either write a longer Disallow…", "…or ask what the Allow was ever needed for."),
            ("/products/mugs?sort=price", "/sale?sort=price", "/products/mugs"),
        ),
        remember="Count the characters of the pattern, not of what it matches.",
    ),
)
