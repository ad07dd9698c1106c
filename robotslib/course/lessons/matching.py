"""Lessons on how a rule matches a URL."""

from robotslib.course.lessons.files import for_all, google, rfc, with_bare_name
from robotslib.course.model import Lesson, Question, Task, Toy
from robotslib.explain.topics import Topic

_PRIVATE = ("Disallow: /private/", "Disallow: /Private/", "Disallow: /en/private/")
_BLOG = ("Disallow: /blog/", "Disallow: /blog/guides/drafts/")
_FILTERS = for_all("Disallow: /*?sort=", "Disallow: /*?*size=", "Allow: /*?color=")
_FILTER_PAIRS = tuple(f"Disallow: /*{sign}{name}=" for name in ("sort", "size") for sign in "?&")

LESSONS = (
    Lesson(
        slug="prefix",
        title="How far a rule reaches",
        source=google("URL matching based on path values", "url-matching-based-on-path-values"),
        intro="Bots are programs that read websites, and Googlebot is the one behind Google "
        "Search. To crawl a page is to fetch and read it. A site's robots.txt tells bots which "
        "pages to stay away from. Its line “User-agent: *” speaks to all bots, and each "
        "“Disallow” line under that is a rule. A page's address, its URL, is written here "
        "without the site's name: “/cart” is short for “example.com/cart”.",
        question=Question(for_all("Disallow: /cart"), "Googlebot", "/cartoons"),
        obvious="Allowed",
        tempting="To a person, “/cart” is a word, and cartoons have nothing to do with it.",
        idea="A bot sees no words and no folders. A rule matches every URL that begins with "
        "its letters. What no rule matches is allowed.",
        play="Put a slash after “/cart”. The cartoons open up, and so do two other URLs.",
        urls=("/cart", "/cart/", "/cart/checkout", "/cartoons", "/cart.html"),
        task=Task(
            goal="Block everything in the folder “/cart/”. All other pages must be open, such as "
            "“/cartoons” and “/cart.html”.",
            start=for_all("Disallow: /cart"),
            solution=for_all("Disallow: /cart/"),
            strictest=for_all(*with_bare_name("Disallow: /cart/")),
            free="the URL “/cart” itself",
            hints=("Which character comes after “/cart” in the folder, but not in “/cartoons”?",),
            urls=("/cartoons", "/cart/checkout", "/cart.html", "/cart/", "/cart/items"),
        ),
        remember="A rule matches every URL that begins with it.",
    ),
    Lesson(
        slug="start-and-case",
        title="Where a rule starts looking",
        source=rfc("2.2.2"),
        teaches=(Topic.ADDRESS,),
        intro="The part of a URL after the site's name is its path, and rules are compared with "
        "that. The path of the home page is a single slash, “/”.",
        question=Question(for_all("Disallow: /private/"), "Googlebot", "/en/private/plans"),
        obvious="Blocked",
        tempting="The text “/private/” is right there in the path, and a search would find it.",
        idea="A rule is not a search. It has to fit from the path's first character on, letter "
        "for letter. Even a capital counts as another letter.",
        play="Change the rule's “/private/” to “/Private/”, then to “/en/”. Click a square to see "
        "why the rule fits or misses.",
        urls=("/private/plans", "/Private/plans", "/en/private/plans", "/en/about"),
        task=Task(
            goal="Block the three folders “/private/”, “/Private/” and “/en/private/”, and no "
            "other.",
            start=for_all("Disallow: /private/"),
            solution=for_all(*_PRIVATE),
            strictest=for_all(*with_bare_name(*_PRIVATE)),
            free="each folder's URL without its last slash",
            hints=("One rule can't stand for two spellings.", "Give each folder its own line."),
            urls=("/Private/plans", "/en/private/plans", "/en/about", "/private-sales"),
        ),
        remember="A rule must fit from the very start of the path, capitals and all.",
    ),
    Lesson(
        slug="longest-wins",
        title="When rules disagree",
        source=rfc("2.2.2"),
        teaches=(Topic.LENGTH,),
        intro="An “Allow” rule says the opposite of a “Disallow”. Several rules can match the same "
        "path, and then only one of them decides.",
        question=Question(
            for_all("Disallow: /blog/", "Allow: /blog/guides/", "Disallow: /blog/guide"),
            "Googlebot",
            "/blog/guides/seo",
        ),
        obvious="Blocked",
        tempting="The first rule says no, the last says no, and it is two against one.",
        idea="Neither the order nor a majority counts. Of the rules that match, the longest wins: "
        "count the characters from the first slash on. If an Allow and a Disallow are equally "
        "long, the Allow wins.",
        play="Reorder the rules: no answer changes. Then make a tie, by adding "
        "“Disallow: /blog/guides/”.",
        urls=("/blog/", "/blog/news", "/blog/guides/seo", "/blog/guidelines"),
        toy=Toy.SHUFFLE,
        task=Task(
            goal="Block the folder “/blog/”. Inside it, keep “/blog/guides/” open, but block "
            "“/blog/guides/drafts/”.",
            start=for_all("Disallow: /blog/"),
            solution=for_all(_BLOG[0], "Allow: /blog/guides/", _BLOG[1]),
            loosest=for_all(*_BLOG, *with_bare_name("Allow: /blog/guides/")),
            strictest=for_all(*with_bare_name(*_BLOG), "Allow: /blog/guides/"),
            free="each folder's URL without its last slash",
            hints=(
                "An exception is a longer rule of the other kind.",
                "An exception can have an exception of its own.",
            ),
            urls=(
                "/blog/guides/seo",
                "/blog/guides/drafts/new",
                "/blog/news",
                "/blog/guides-archive",
                "/blog/guides/drafts-explained",
            ),
        ),
        remember="The longest matching rule wins, and a tie goes to Allow.",
    ),
    Lesson(
        slug="wildcards",
        title="Stars, dollars and queries",
        source=rfc("2.2.3"),
        teaches=(Topic.WILDCARDS,),
        intro="What follows “Disallow:” or “Allow:” is called the pattern. In it, “*” stands for "
        "any characters, or none, and a “$” at the end says that the URL ends there. A query "
        "is the part of a URL from “?” on.",
        question=Question(for_all("Disallow: /*.pdf$"), "Googlebot", "/menu.pdf?from=mail"),
        obvious="Blocked",
        tempting="It is the same PDF, and the query only says where the visitor came from.",
        idea="Rules see the query as part of the URL. This one ends in “mail”, not in “.pdf”.",
        play="Type a pattern, and see which URLs it matches. Try “/*.pdf”, “/*?” and "
        "“/*/menu”. Then try it as a rule in the file.",
        urls=("/menu.pdf", "/menu.pdf?from=mail", "/en/menu.pdf", "/why.pdfs-fail", "/shop?page=2"),
        toy=Toy.PATTERNS,
        task=Task(
            goal="Block every URL that ends in “.pdf”, but keep all of “/guides/” open.",
            start=for_all(),
            solution=for_all("Disallow: /*.pdf$", "Allow: /guides/"),
            strictest=for_all("Disallow: /*.pdf$", "Disallow: /*.pdf?", "Allow: /guides/"),
            free="a PDF with a query, outside “/guides/”",
            hints=("Start with “Disallow: /*.pdf$”.", "Then add an Allow that is no shorter."),
            urls=("/menu.pdf", "/guides/seo.pdf", "/why.pdfs-fail", "/guides/seo", "/en/menu.pdf"),
        ),
        remember="“*” is anything, “$” is the end, and the query is part of the URL.",
    ),
    Lesson(
        slug="pattern-length",
        title="What “longest” means",
        source=google("Order of precedence for rules", "order-of-precedence-for-rules"),
        intro="This shop wants its products crawled, but not every sorted copy of them.",
        question=Question(
            for_all("Allow: /products/", "Disallow: /*?sort="),
            "Googlebot",
            "/products/mugs?sort=price",
        ),
        obvious="Blocked",
        tempting="The Disallow looks more specific, and with its star it covers more of the URL.",
        idea="Length is counted in the pattern as written, where a star is one character, however "
        "much it stands for. “/products/” has ten, and “/*?sort=” has eight.",
        play="Shorten the Allow letter by letter. At which length does the answer change?",
        urls=("/products/mugs", "/products/mugs?sort=price", "/sale?sort=price"),
        task=Task(
            goal="Block every URL with “?sort=” in it, in “/products/” too, and nothing else.",
            start=for_all("Allow: /products/", "Disallow: /*?sort="),
            solution=for_all("Disallow: /*?sort="),
            hints=("Either write a longer Disallow, or ask what the Allow was ever needed for.",),
            urls=("/products/mugs?sort=price", "/sale?sort=price", "/products/mugs"),
        ),
        remember="Count the characters of the pattern, not of what it matches.",
    ),
    Lesson(
        slug="filters",
        title="Filters and parameters",
        source=google(
            "Managing crawling of faceted navigation URLs", page="crawling/docs/faceted-navigation"
        ),
        intro="A shop's filters add parameters to the URL, as in “?color=blue&size=xl”: the "
        "first comes after a “?”, and each further one after an “&”. They make endless copies of "
        "one page. This shop wants the sorted copies and the sizes blocked, and a page for each "
        "color open.",
        question=Question(_FILTERS, "Googlebot", "/mugs?page=2&sort=price"),
        obvious="Blocked",
        tempting="The page is sorted, and there is a rule for “sort=”.",
        idea="“?sort=” matches only when “sort” is the first parameter. Here it comes after an "
        "“&”. Shoppers pick filters in any order, so a parameter needs two rules: one with “?” "
        "and one with “&”.",
        play="The other two rules go wrong as well. “/*?*size=” also catches “resize=”, which "
        "hides the product photos. And the Allow for colors lets in every combination that "
        "starts with a color. Click those squares to see why.",
        urls=(
            "/mugs?sort=price",
            "/mugs?page=2&sort=price",
            "/mugs?size=xl",
            "/photos/mug.jpg?resize=400",
            "/mugs?color=blue",
            "/mugs?color=blue&size=xl",
        ),
        task=Task(
            goal="Block every URL that has the parameter “sort” or “size”, wherever it stands "
            "in the query. All else must be open, such as a color alone, or a photo with "
            "“resize=”.",
            start=_FILTERS,
            solution=for_all(*_FILTER_PAIRS),
            # The stars at the end make the Allow longer than any of the others.
            loosest=for_all(
                *(rule.replace("*&", "*?*&") for rule in _FILTER_PAIRS), f"Allow: /*?*?{'*' * 9}"
            ),
            strictest=for_all(*_FILTER_PAIRS, "Disallow: /*?*?"),
            free="odd URLs that no filter makes: with a second “?”, or “&” before the first",
            hints=(
                "Each parameter needs two rules, such as “/*?sort=” and “/*&sort=”.",
                "What no rule blocks is allowed. Is the Allow needed at all?",
            ),
            urls=(
                "/mugs?page=2&sort=price",
                "/photos/mug.jpg?resize=400",
                "/mugs?color=blue&size=xl",
                "/mugs?color=blue&sort=price",
                "/mugs?sort=price",
                "/mugs?size=xl",
                "/mugs?page=2&size=xl",
                "/mugs?color=blue",
                "/mugs?page=2",
                "/souvenirs?resort=aspen",
                "/size-guide",
                "/mugs?sizechart=open",
                "/mugs?sortiment=new",
            ),
        ),
        remember="Block a parameter with a pair of rules, “/*?name=” and “/*&name=”, and check "
        "what each Allow lets through.",
    ),
)
