"""Lessons on what lies around the rules: hosts, servers, the index, AI, and a whole audit."""

from robotslib.course.lessons.files import (
    GOOGLEBOT_FOLLOWERS,
    MUST_BE_NAMED,
    file,
    for_all,
    google,
    group,
    with_bare_name,
)
from robotslib.course.model import Lesson, Question, Task, Toy
from robotslib.course.simulators import PageFacts
from robotslib.explain.topics import Topic

_CART, _OFFER = "Disallow: /cart/", "Disallow: /old-offer"
_RELAUNCH = file("""
    User-agent: *
    Disallow: /Checkout/
    Disallow: search/
    Disallow: /assets/

    # Copied from staging
    User-agent: Bingbot
    Disallow: /

    User-agent: Googlebot
    Crawl-delay: 5

    User-agent: GPTBot
    Disallow: /

    Sitemap: https://example.com/sitemap.xml
""")
_PRIVATE_FOLDERS = ("Disallow: /checkout/", "Disallow: /search/")
_NO_GPTBOT = group("GPTBot", "Disallow: /")

LESSONS = (
    Lesson(
        slug="hosts",
        title="Which URLs a file speaks for",
        source=google("File location and range of validity", "file-location-and-range-of-validity"),
        teaches=(Topic.HOSTS,),
        intro="This file is at “https://www.example.com/robots.txt”. The same company has a shop. "
        "There is a third answer this time: a URL is not covered if the file has no say on it.",
        question=Question(
            file(group("*", _CART), origin="https://www.example.com"),
            "Googlebot",
            "https://shop.example.com/cart/",
        ),
        obvious="Blocked",
        tempting="It is one company and one domain, and the path fits the rule.",
        idea="A file speaks only for the site where it is found, and three things must agree: the "
        "scheme (http or https), the host (the whole name, with or without www) and the port (a "
        "number after the host, rarely written). Every other site has its own file.",
        play="Try “Disallow: /”. No rule can reach the grey squares. Capitals in a host don't "
        "count, and 443 is the port that https has anyway.",
        urls=(
            "https://www.example.com/cart/",
            "https://WWW.example.com:443/cart/",
            "https://example.com/cart/",
            "http://www.example.com/cart/",
            "https://www.example.com:8443/cart/",
            "https://shop.example.com/cart/",
        ),
        task=Task(
            goal="This is the shop's own file. Make it block the shop's folder “/cart/”, and "
            "nothing else.",
            start=for_all("Disallow: https://shop.example.com/cart/"),
            solution=for_all(_CART),
            strictest=for_all(*with_bare_name(_CART)),
            free="the URL “/cart” itself",
            hints=("Where the file is says which host it is for.", "A rule holds only a path."),
            urls=("/cart/", "/cart/checkout", "/cartoons"),
        ),
        remember="Each scheme, host and port has its own robots.txt.",
    ),
    Lesson(
        slug="status-codes",
        title="When the file does not arrive",
        source=google("Handling of errors and HTTP status codes", "http-status-codes"),
        teaches=(Topic.STATUS,),
        intro="A server answers each request with a number, its status: 200 for fine, 404 for not "
        "found, 503 for out of order. For the last hour, a bot that asks for this robots.txt has "
        "got a 503 in its place. The site's pages are fine.",
        question=Question(for_all(_CART).with_status(503), "Googlebot", "/products/"),
        obvious="Allowed",
        tempting="No rule blocks the products, and a file that is missing blocks nothing.",
        idea="A 404, and even a 403 (forbidden), tells Google that there is no file: all is "
        "allowed. A 429 (too many requests) or anything from 500 up tells it that there may be "
        "rules which it can't read, so all is blocked for now. Even a file that arrives has "
        "limits: Google keeps a copy for up to 24 hours, and reads only the first 500 KiB, about "
        "half a megabyte.",
        play="The 503 goes on and on. Drag the slider through it. The file below is the last good "
        "copy that Google has.",
        urls=("/products/", "/cart/"),
        toy=Toy.OUTAGE,
        task=Task(
            goal="A script lists every print page in this file, which will soon pass 500 KiB. "
            "Block “/recipes/ANY-NAME/print” for all recipes, future ones too, so that the list "
            "can go. All other pages stay open.",
            start=for_all(
                *(f"Disallow: /recipes/{dish}/print" for dish in ("soup", "stew", "tart"))
            ),
            solution=for_all("Disallow: /recipes/*/print"),
            loosest=for_all("Disallow: /recipes/*/print$"),
            free="URLs that go on after such a “/print”",
            hints=("What stands for any name?",),
            urls=("/recipes/pie/print", "/recipes/pie", "/shop/cards/print", "/recipes/printable"),
        ),
        remember="A missing file allows everything; a server error blocks everything.",
    ),
    Lesson(
        slug="indexing",
        title="Getting a page out of Google",
        source=google(
            "Block Search indexing with noindex",
            page="search/docs/crawling-indexing/block-indexing",
        ),
        teaches=(Topic.INDEXING,),
        intro="“noindex” is a tag inside a page that asks search engines not to list it. This "
        "page has one, and is blocked for good measure. Other sites link to it.",
        question=Question(for_all(_OFFER), "Googlebot", "/old-offer", PageFacts(noindex=True)),
        obvious="No",
        tempting="Two locks seem safer than one.",
        idea="The block keeps Google from reading the page, and so from seeing the noindex. It "
        "still knows the URL from links, and can list that. Nor is a block secret: anybody can "
        "read a robots.txt, and open what it names.",
        play="Which switches get the page out of Google? Which one makes it private?",
        urls=("/old-offer",),
        toy=Toy.INDEXING,
        task=Task(
            goal="“/old-offer” has a noindex. Let Googlebot see it. “/cart/” stays blocked, for "
            "Googlebot too.",
            start=for_all(_CART, _OFFER),
            solution=for_all(_CART),
            strictest=file(
                group(["*", *GOOGLEBOT_FOLLOWERS], _CART, _OFFER),
                group("Googlebot", _CART, _OFFER, "Allow: /old-offer$"),
            ),
            free="whether other bots may crawl that page, and other URLs that start with "
            "“/old-offer”",
            hints=("Google has to crawl a page to see what is inside it.",),
            urls=("/old-offer", "/cart/"),
        ),
        remember="Block to stop crawling, noindex to stop listing, a password to keep secret.",
    ),
    Lesson(
        slug="ai-crawlers",
        title="AI crawlers",
        source=google(
            "Common crawlers: Google-Extended",
            "google-extended",
            "crawling/docs/crawlers-fetchers/google-common-crawlers",
        ),
        teaches=(Topic.AI, Topic.OTHER_READERS),
        intro="This site does not want its pages to train Google's AI. Googlebot is the bot "
        "behind Google's rankings, and behind the AI Overviews above them.",
        question=Question(file(group("Google-Extended", "Disallow: /")), "Googlebot", "/guide"),
        obvious="Blocked",
        tempting="“Extended” sounds like all of Google and then some.",
        idea="Google-Extended never visits. It is a name for opting out, and only says whether "
        "Gemini may use your pages. Rankings and AI Overviews don't change. OpenAI has a bot for "
        "each job: GPTBot collects pages for training, OAI-SearchBot finds pages to cite, and "
        "ChatGPT-User opens a page when somebody asks, perhaps without reading this file. "
        "Anthropic's bot for training is ClaudeBot. A shared opt-out is on its way: a group for "
        "“__usage_ai-training”. Anthropic has reportedly begun to honour it, and Microsoft, Google "
        "and OpenAI have said that they will. Until they do, name each bot as well.",
        play="Add a group that blocks “GPTBot” too. Can ChatGPT's search still cite the guide? "
        "Click OAI-SearchBot's square.",
        urls=("/", "/guide"),
        bots=(
            "Googlebot",
            "OAI-SearchBot",
            "ChatGPT-User",
            "GPTBot",
            "ClaudeBot",
            "Google-Extended",
            "__usage_ai-training",
        ),
        task=Task(
            goal="Keep the whole site out of model training by OpenAI, Anthropic and Google. "
            "Change nothing for search, AI search, user requests or any other bot.",
            start=for_all(_CART),
            solution=file(
                group("*", _CART), group(["GPTBot", "ClaudeBot", "Google-Extended"], "Disallow: /")
            ),
            strictest=file(
                group("*", _CART),
                group(
                    ["GPTBot", "ClaudeBot", "Google-Extended", "__usage_ai-training"], "Disallow: /"
                ),
            ),
            free="whether you add the shared opt-out, “__usage_ai-training”",
            hints=(
                "Each company's name stands under “model training” above.",
                "They can share one group.",
            ),
            urls=("/", "/guide", "/cart/"),
        ),
        remember="Training, AI search and user requests are three separate decisions.",
    ),
    Lesson(
        slug="audit",
        title="A final audit",
        source=google("Order of precedence for user agents", "order-of-precedence-for-user-agents"),
        intro="This shop wants to be found in every search engine. It wants bots out of its "
        "folders “/checkout/” and “/search/”, and GPTBot out of the whole site. All else is to be "
        "open, also “/assets/”, which holds the styles and scripts that its pages need. This file "
        "went live with a relaunch, and traffic has fallen since.",
        question=Question(_RELAUNCH, "Googlebot", "/products/"),
        obvious="Allowed",
        tempting="Googlebot's group seems to hold nothing but a harmless Crawl-delay.",
        idea="Googlebot shares GPTBot's rule, and that is one of five mistakes. Audit a file bot "
        "by bot: first which group it reads, then which rule wins.",
        play="Find the other four. Look for squares that are not what the shop wants, and click "
        "them.",
        urls=("/", "/products/", "/assets/site.css", "/checkout/pay", "/search/mugs"),
        bots=("Googlebot", "Bingbot", "DuckDuckBot", "GPTBot"),
        task=Task(
            goal="Fix the file. GPTBot stays out of the whole site. Every other bot stays out of "
            "“/checkout/” and “/search/”, and may crawl all else.",
            start=_RELAUNCH,
            solution=file(
                group("*", *_PRIVATE_FOLDERS), _NO_GPTBOT, f"Sitemap: {_RELAUNCH.sitemaps[0]}"
            ),
            strictest=file(
                group(
                    ["*", *MUST_BE_NAMED],
                    *with_bare_name(*_PRIVATE_FOLDERS, "Disallow: /Checkout/"),
                ),
                _NO_GPTBOT,
            ),
            free="“/Checkout/” with a capital; each folder's URL without its last slash; and "
            "those folders for bots that never follow “*”",
            hints=(
                "Two of the groups are not needed at all.",
                "Without its styles and scripts, a search engine sees a broken page.",
                "One rule has a capital too many, and one does not start as a path does.",
            ),
            urls=(
                "/products/",
                "/assets/site.css",
                "/checkout/pay",
                "/search/mugs",
                "/search-tips",
            ),
        ),
        mistakes=(
            "“/Checkout/” has a capital, so it missed the real folder, “/checkout/”.",
            "“search/” does not start with a slash, so it matched nothing.",
            "“/assets/” was blocked, so search engines saw the pages without styles and scripts.",
            "A group left over from the test site shut Bingbot out of everything.",
            "No rule ended Googlebot's group, so it shared GPTBot's “Disallow: /”.",
        ),
        remember="Compare the old file with the new before you publish, not after.",
        afterword="To publish a change, upload the file as UTF-8 text to “/robots.txt” on each "
        "host, and fetch it once to see that it gives status 200. Google and most others notice "
        "within a day; in Search Console you can request a recrawl. Amazonbot may take 30 days.",
    ),
)
