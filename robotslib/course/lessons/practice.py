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
        title="Which URLs a file applies to",
        source=google("File location and range of validity", "file-location-and-range-of-validity"),
        teaches=(Topic.HOSTS,),
        intro="This file is at “https://www.example.com/robots.txt”. The same company has a "
        "shop. This time there is a third answer: the file gives no verdict on a URL that "
        "it does not apply to.",
        question=Question(
            file(group("*", _CART), origin="https://www.example.com"),
            "Googlebot",
            "https://shop.example.com/cart/",
        ),
        obvious="Blocked",
        tempting="It is one company and one domain, and the path matches the rule.",
        idea="A file applies only to the site that serves it. Three things must be the same: the "
        "scheme (http or https), the host (the whole name, with or without www) and the "
        "port (a number after the host, rarely written). Every other site has its own file.",
        play="Try “Disallow: /”. No rule changes the grey squares. Hosts are not case-sensitive, "
        "and 443 is the default port of https.",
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
            hints=(
                "The file's own address says which host it applies to.",
                "A rule takes only a path.",
            ),
            urls=("/cart/", "/cart/checkout", "/cartoons"),
        ),
        remember="Each scheme, host and port has its own robots.txt.",
    ),
    Lesson(
        slug="status-codes",
        title="When the file does not arrive",
        source=google("Handling of errors and HTTP status codes", "http-status-codes"),
        teaches=(Topic.STATUS,),
        intro="A server answers each request with a number, called its status: 200 means OK, 404 "
        "means not found, and 503 means unavailable. For the last hour, this robots.txt "
        "has given a 503. The site's pages still work.",
        question=Question(for_all(_CART).with_status(503), "Googlebot", "/products/"),
        obvious="Allowed",
        tempting="No rule blocks the products, and a file that is missing blocks nothing.",
        idea="A 404 tells Google that there is no file, so everything is allowed. The same is "
        "true of a 403 (forbidden). A 429 (too many requests), or any status from 500 up, "
        "tells Google that there may be rules which it can't read. So everything is blocked "
        "for now. A file that does arrive has limits too. Google keeps a copy for up to 24 "
        "hours, and reads only the first 500 KiB, about half a megabyte.",
        play="The 503 continues. Drag the slider to see what happens over time. The file below "
        "is the last good copy that Google has.",
        urls=("/products/", "/cart/"),
        toy=Toy.OUTAGE,
        task=Task(
            goal="A script lists every print page in this file, so the file will soon be larger "
            "than 500 KiB. Replace the list with one rule that blocks "
            "“/recipes/ANY-NAME/print” for all recipes, including future ones. All other "
            "pages stay allowed.",
            start=for_all(
                *(f"Disallow: /recipes/{dish}/print" for dish in ("soup", "stew", "tart"))
            ),
            solution=for_all("Disallow: /recipes/*/print"),
            loosest=for_all("Disallow: /recipes/*/print$"),
            free="URLs that continue after such a “/print”",
            hints=("What stands for any name?",),
            urls=("/recipes/pie/print", "/recipes/pie", "/shop/cards/print", "/recipes/printable"),
        ),
        remember="A missing file allows everything. A server error blocks everything.",
    ),
    Lesson(
        slug="indexing",
        title="Removing a page from Google",
        source=google(
            "Block Search indexing with noindex",
            page="search/docs/crawling-indexing/block-indexing",
        ),
        teaches=(Topic.INDEXING,),
        intro="“noindex” is a tag inside a page that asks search engines not to index it. This "
        "page has the tag, and is also blocked in robots.txt. Other sites link to the page.",
        question=Question(for_all(_OFFER), "Googlebot", "/old-offer", PageFacts(noindex=True)),
        obvious="No",
        tempting="Two protections seem safer than one.",
        idea="Google can't crawl a blocked page, so it never sees the noindex. Google still "
        "knows the URL from links, and can index that URL. A block is not secret either: "
        "anybody can read a robots.txt, and open the URLs in it.",
        play="Which switches remove the page from Google? Which switch makes it private?",
        urls=("/old-offer",),
        toy=Toy.INDEXING,
        task=Task(
            goal="“/old-offer” has a noindex. Let Googlebot see that tag. “/cart/” stays "
            "blocked, also for Googlebot.",
            start=for_all(_CART, _OFFER),
            solution=for_all(_CART),
            strictest=file(
                group(["*", *GOOGLEBOT_FOLLOWERS], _CART, _OFFER),
                group("Googlebot", _CART, _OFFER, "Allow: /old-offer$"),
            ),
            free="that page for other bots, and other URLs that start with “/old-offer”",
            hints=("Google has to crawl a page to see what is inside it.",),
            urls=("/old-offer", "/cart/"),
        ),
        remember="Use Disallow to stop crawling, noindex to stop indexing, and a password to "
        "keep a page secret.",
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
        tempting="“Extended” sounds like all of Google's bots, and more.",
        idea="Google-Extended is a token with no crawler of its own. It only says whether Gemini "
        "may use your pages. It does not affect rankings or AI Overviews. OpenAI has a bot "
        "for each job: GPTBot collects pages for training, and OAI-SearchBot finds pages to "
        "cite. ChatGPT-User fetches a page when a user asks, and may ignore this file. "
        "Anthropic's bot for training is ClaudeBot. A shared opt-out is planned: a group "
        "for “__usage_ai-training”. Anthropic has reportedly begun to follow it. Microsoft, "
        "Google and OpenAI have said that they will. Until they do, name each bot as well.",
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
            goal="Block the whole site for the model training of OpenAI, Anthropic and Google. "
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
            free="the shared opt-out, “__usage_ai-training”",
            hints=(
                "The three names are under “model training” in the heatmap above.",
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
        intro="This shop wants to rank in every search engine. It wants to block its folders "
        "“/checkout/” and “/search/” for all bots, and the whole site for GPTBot. "
        "Everything else should be allowed. That includes “/assets/”, which has the CSS "
        "and JavaScript that its pages need. This file went live with a relaunch, and "
        "traffic has fallen since then.",
        question=Question(_RELAUNCH, "Googlebot", "/products/"),
        obvious="Allowed",
        tempting="Googlebot's group seems to contain only a harmless Crawl-delay.",
        idea="Googlebot shares GPTBot's rule. That is one of five mistakes. Audit a file one bot "
        "at a time: first find the group that the bot follows, and then the rule that wins.",
        play="Find the other four. Look for squares that are not what the shop wants, and click "
        "them.",
        urls=("/", "/products/", "/assets/site.css", "/checkout/pay", "/search/mugs"),
        bots=("Googlebot", "Bingbot", "DuckDuckBot", "GPTBot"),
        task=Task(
            goal="Fix the file. Block the whole site for GPTBot. For every other bot, block "
            "“/checkout/” and “/search/”, and allow everything else.",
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
                "Without its CSS and JavaScript, a page looks broken to a search engine.",
                "One rule has a wrong capital letter, and one does not start with a slash.",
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
            "“/Checkout/” has a capital letter, so it did not match the real folder, “/checkout/”.",
            "“search/” does not start with a slash, so it matched nothing.",
            "“/assets/” was blocked, so search engines saw the pages without CSS and JavaScript.",
            "A group left over from the test site blocked the whole site for Bingbot.",
            "No rule ended Googlebot's group, so it shared GPTBot's “Disallow: /”.",
        ),
        remember="Compare the old file with the new before you publish, not after.",
        afterword="To publish a change, upload the file as UTF-8 text to “/robots.txt” on each "
        "host. Then fetch it once, to check that it gives status 200. Google and most "
        "other bots notice the change within a day. In Search Console you can request "
        "a recrawl. Amazonbot may take 30 days.",
    ),
)
