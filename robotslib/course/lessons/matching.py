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
        intro="Bots are programs that fetch web pages. Googlebot is the bot of Google Search. To "
        "crawl a page is to fetch it. A site's robots.txt tells bots which pages are "
        "blocked. The line “User-agent: *” addresses all bots, and each “Disallow” line "
        "below it is a rule. Here we write a URL without the site's name: “/cart” is short "
        "for “example.com/cart”.",
        question=Question(for_all("Disallow: /cart"), "Googlebot", "/cartoons"),
        obvious="Allowed",
        tempting="To a person, “/cart” is a word, and cartoons have nothing to do with it.",
        idea="A bot does not see words or folders. A rule is a prefix: it matches every URL that "
        "starts with its characters. If no rule matches a URL, the URL is allowed.",
        play="Put a slash after “/cart”. That unblocks “/cartoons” and two other URLs.",
        urls=("/cart", "/cart/", "/cart/checkout", "/cartoons", "/cart.html"),
        task=Task(
            goal="Block everything in the folder “/cart/”. All other pages must be allowed, such "
            "as “/cartoons” and “/cart.html”.",
            start=for_all("Disallow: /cart"),
            solution=for_all("Disallow: /cart/"),
            strictest=for_all(*with_bare_name("Disallow: /cart/")),
            free="the URL “/cart” itself",
            hints=("Which character comes after “/cart” in the folder, but not in “/cartoons”?",),
            urls=("/cartoons", "/cart/checkout", "/cart.html", "/cart/", "/cart/items"),
        ),
        remember="A rule matches every URL that starts with it.",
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
        idea="A rule is not a search. It has to match from the first character of the path. "
        "Paths are also case-sensitive.",
        play="Change the rule's “/private/” to “/Private/”, then to “/en/”. Click a square to "
        "see why the rule matches or does not match.",
        urls=("/private/plans", "/Private/plans", "/en/private/plans", "/en/about"),
        task=Task(
            goal="Block the three folders “/private/”, “/Private/” and “/en/private/”, and no "
            "other.",
            start=for_all("Disallow: /private/"),
            solution=for_all(*_PRIVATE),
            strictest=for_all(*with_bare_name(*_PRIVATE)),
            free="each folder's URL without its last slash",
            hints=("One rule can't match two spellings.", "Give each folder its own line."),
            urls=("/Private/plans", "/en/private/plans", "/en/about", "/private-sales"),
        ),
        remember="A rule must match from the start of the path, and paths are case-sensitive.",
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
        tempting="The first rule and the last rule both block it, so it is two rules against one.",
        idea="The order of the rules does not matter, and neither does their number. The longest "
        "matching rule wins. Count the characters from the first slash. If an Allow and a "
        "Disallow are equally long, the Allow wins.",
        play="Reorder the rules: no answer changes. Then make a tie, by adding "
        "“Disallow: /blog/guides/”.",
        urls=("/blog/", "/blog/news", "/blog/guides/seo", "/blog/guidelines"),
        toy=Toy.SHUFFLE,
        task=Task(
            goal="Block the folder “/blog/”. Inside it, allow “/blog/guides/”, but block "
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
        remember="The longest matching rule wins. Allow wins a tie.",
    ),
    Lesson(
        slug="wildcards",
        title="Wildcards and queries",
        source=rfc("2.2.3"),
        teaches=(Topic.WILDCARDS,),
        intro="The text after “Disallow:” or “Allow:” is called the pattern. In a pattern, the "
        "wildcard “*” stands for any text, or none. A final “$” means that the URL ends "
        "there. A query is the part of a URL that starts with “?”.",
        question=Question(for_all("Disallow: /*.pdf$"), "Googlebot", "/menu.pdf?from=mail"),
        obvious="Blocked",
        tempting="It is the same PDF, and the query only says where the visitor came from.",
        idea="Rules treat the query as part of the URL. This URL ends in “mail”, not in “.pdf”.",
        play="Type a pattern, and see which URLs it matches. Try “/*.pdf”, “/*?” and "
        "“/*/menu”. Then try it as a rule in the file.",
        urls=("/menu.pdf", "/menu.pdf?from=mail", "/en/menu.pdf", "/why.pdfs-fail", "/shop?page=2"),
        toy=Toy.PATTERNS,
        task=Task(
            goal="Block every URL that ends in “.pdf”, but allow everything in “/guides/”.",
            start=for_all(),
            solution=for_all("Disallow: /*.pdf$", "Allow: /guides/"),
            strictest=for_all("Disallow: /*.pdf$", "Disallow: /*.pdf?", "Allow: /guides/"),
            free="a PDF with a query, outside “/guides/”",
            hints=(
                "Start with “Disallow: /*.pdf$”.",
                "Then add an Allow that is at least as long.",
            ),
            urls=("/menu.pdf", "/guides/seo.pdf", "/why.pdfs-fail", "/guides/seo", "/en/menu.pdf"),
        ),
        remember="“*” is any text, “$” is the end, and the query is part of the URL.",
    ),
    Lesson(
        slug="pattern-length",
        title="What “longest” means",
        source=google("Order of precedence for rules", "order-of-precedence-for-rules"),
        intro="This shop wants its products crawled, but not the sorted copies of those pages.",
        question=Question(
            for_all("Allow: /products/", "Disallow: /*?sort="),
            "Googlebot",
            "/products/mugs?sort=price",
        ),
        obvious="Blocked",
        tempting="The Disallow looks more specific, and its wildcard covers more of the URL.",
        idea="The length is that of the pattern as written. A wildcard counts as one character, "
        "however much text it matches. “/products/” has ten characters, and “/*?sort=” has "
        "eight.",
        play="Shorten the Allow one character at a time. At which length does the answer change?",
        urls=("/products/mugs", "/products/mugs?sort=price", "/sale?sort=price"),
        task=Task(
            goal="Block every URL that contains “?sort=”, also in “/products/”. Block nothing "
            "else.",
            start=for_all("Allow: /products/", "Disallow: /*?sort="),
            solution=for_all("Disallow: /*?sort="),
            hints=("Either write a longer Disallow, or check whether the Allow is needed at all.",),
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
        intro="A shop's filters add parameters to the URL, as in “?color=blue&size=xl”. The "
        "first parameter comes after a “?”, and each further one after an “&”. Filters "
        "make countless copies of one page. This shop wants to block the sorted copies and "
        "the sizes, and to allow one page for each color.",
        question=Question(_FILTERS, "Googlebot", "/mugs?page=2&sort=price"),
        obvious="Blocked",
        tempting="The page is sorted, and there is a rule for “sort=”.",
        idea="“?sort=” matches only when “sort” is the first parameter. Here “sort” comes after "
        "an “&”. Shoppers pick filters in any order, so a parameter needs two rules: one "
        "with “?” and one with “&”.",
        play="The other two rules are wrong too. “/*?*size=” also matches “resize=”, so it "
        "blocks the product photos. The Allow for colors allows every combination that "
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
            goal="Block every URL that has the parameter “sort” or “size”, in any position. "
            "Allow all other URLs, such as one with only a color, or a photo with “resize=”.",
            start=_FILTERS,
            solution=for_all(*_FILTER_PAIRS),
            # The stars at the end make the Allow longer than any of the others.
            loosest=for_all(
                *(rule.replace("*&", "*?*&") for rule in _FILTER_PAIRS), f"Allow: /*?*?{'*' * 9}"
            ),
            strictest=for_all(*_FILTER_PAIRS, "Disallow: /*?*?"),
            free="unusual URLs that no filter makes, with a second “?”, or with “&” before the "
            "first “?”",
            hints=(
                "Each parameter needs two rules, such as “/*?sort=” and “/*&sort=”.",
                "A URL that no rule blocks is allowed. Is the Allow needed at all?",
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
        "what each Allow unblocks.",
    ),
)
