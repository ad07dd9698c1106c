"""Lessons on what lies around the rules: hosts, servers, the index, AI, and a whole audit."""

from robotslib.course.matching import for_all
from robotslib.course.model import Lesson, Question, Task, Toy, file
from robotslib.course.simulators import Page

_AUDIT = file("""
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
_AUDITED = (
    "User-agent: *\nDisallow: /checkout/\nDisallow: /search/\n{}\nUser-agent: GPTBot\nDisallow: /"
)

LESSONS = (
    Lesson(
        slug="hosts",
        title="Which URLs a file speaks for",
        intro="This file is at “https://www.example.com/robots.txt”. The same company has a shop.",
        question=Question(
            file("User-agent: *\nDisallow: /cart/", "https://www.example.com"),
            "Googlebot",
            "https://shop.example.com/cart/",
        ),
        obvious="Blocked",
        tempting="It is one company and one domain, and the path fits the rule.",
        idea="A file speaks for one scheme (http or https), one host (the whole name, with or "
        "without www) and one port (a number after the host). All others have their own file.",
        play="Try “Disallow: /”. No rule can reach the grey cells.",
        urls=(
            "https://www.example.com/cart/",
            "https://WWW.example.com:443/cart/",
            "https://example.com/cart/",
            "http://www.example.com/cart/",
            "https://www.example.com:8443/cart/",
            "https://shop.example.com/cart/",
        ),
        task=Task(
            "This is the shop's own file. Make it block the shop's “/cart/” folder.",
            for_all("Disallow: https://shop.example.com/cart/"),
            (for_all("Disallow: /cart/"),),
            ("Where the file is says which host it is for.", "A rule holds only a path."),
        ),
        remember="Each scheme, host and port has its own robots.txt.",
    ),
    Lesson(
        slug="status-codes",
        title="When the file does not arrive",
        intro="A server answers each request with a number, its status: 200 for fine, 404 for not "
        "found, 503 for out of order. Since an hour ago, this file gives 503. The pages are fine.",
        question=Question(for_all("Disallow: /cart/").with_status(503), "Googlebot", "/products/"),
        obvious="Allowed",
        tempting="No rule blocks the products, and a file that is missing blocks nothing.",
        idea="A 404, and even a 403 (forbidden), means no file: all is allowed. A 429 or anything "
        "from 500 up means that there may be rules which can't be read, so all is blocked for now. "
        "Even a good file has limits: Google keeps a copy for up to 24 hours, and reads only the "
        "first 500 KiB.",
        play="Drag the slider through the outage. The file below is Google's last good copy.",
        urls=("/products/", "/cart/"),
        toy=Toy.OUTAGE,
        task=Task(
            "A script lists every print page here, and will soon pass 500 KiB. Block "
            "“/recipes/ANY-NAME/print” for all recipes, future ones too, so that the list can go.",
            for_all(*(f"Disallow: /recipes/{dish}/print" for dish in ("soup", "stew", "tart"))),
            (for_all("Disallow: /recipes/*/print"), for_all("Disallow: /recipes/*/print$")),
            ("What stands for any name?",),
            ("/recipes/pie/print", "/recipes/pie", "/shop/cards/print"),
        ),
        remember="A missing file allows everything; a server error blocks everything.",
    ),
    Lesson(
        slug="indexing",
        title="Getting a page out of Google",
        intro="“noindex” is a tag inside a page that asks search engines not to list it. This "
        "page has one, and is blocked for good measure. Other sites link to it.",
        question=Question(
            for_all("Disallow: /old-offer"), "Googlebot", "/old-offer", Page(noindex=True)
        ),
        obvious="No",
        tempting="Two locks seem safer than one.",
        idea="The block keeps Google from reading the page, and so from seeing the noindex. It "
        "still knows the URL from links, and can list that. Nor is a block secret: anybody can "
        "read a robots.txt, and open what it names.",
        play="Which switches get the page out of Google? Which one makes it private?",
        urls=("/old-offer",),
        toy=Toy.INDEXING,
        task=Task(
            "“/old-offer” has a noindex. Let Google see it. “/cart/” stays blocked.",
            for_all("Disallow: /cart/", "Disallow: /old-offer"),
            (
                for_all("Disallow: /cart/"),
                for_all("Disallow: /cart/", "Disallow: /old-offer", "Allow: /old-offer$"),
            ),
            ("Google has to crawl a page to see what is inside it.",),
        ),
        remember="Block to stop crawling, noindex to stop listing, a password to keep secret.",
    ),
    Lesson(
        slug="ai-crawlers",
        title="AI crawlers",
        intro="This site does not want to train Google's AI. Googlebot is the crawler behind "
        "Google's rankings and its AI Overviews.",
        question=Question(file("User-agent: Google-Extended\nDisallow: /"), "Googlebot", "/guide"),
        obvious="Blocked",
        tempting="“Extended” sounds like all of Google and then some.",
        idea="Google-Extended is a token: a name that never visits, and only says whether Gemini "
        "may use your pages. Rankings and AI Overviews don't change. OpenAI has a name for each "
        "job: GPTBot trains models, OAI-SearchBot finds pages to cite, and ChatGPT-User opens a "
        "page when somebody asks, perhaps without reading this file.",
        play="Block “GPTBot” too. Can ChatGPT's search still cite the guide? Click its cell.",
        urls=("/", "/guide"),
        bots=(
            "Googlebot",
            "OAI-SearchBot",
            "ChatGPT-User",
            "GPTBot",
            "ClaudeBot",
            "Google-Extended",
        ),
        task=Task(
            "Keep the whole site out of model training by OpenAI, Anthropic and Google. Change "
            "nothing for search, AI search, user requests or any other bot.",
            for_all("Disallow: /cart/"),
            (
                file("""
                    User-agent: *
                    Disallow: /cart/

                    User-agent: GPTBot
                    User-agent: ClaudeBot
                    User-agent: Google-Extended
                    Disallow: /
                """),
            ),
            ("The three names stand under “model training” above.", "They can share one group."),
            either_way=("anthropic-ai", "Claude-Web"),
        ),
        remember="Training, AI search and user requests are three separate decisions.",
    ),
    Lesson(
        slug="audit",
        title="A final audit",
        intro="This file went live with a relaunch, and traffic has fallen since. The site's "
        "styles and scripts are in “/assets/”.",
        question=Question(_AUDIT, "Googlebot", "/products/"),
        obvious="Allowed",
        tempting="Googlebot's group seems to hold nothing but a harmless Crawl-delay.",
        idea="Googlebot shares GPTBot's rule, and that is one of five mistakes. Audit a file bot "
        "by bot: first which group it reads, then which rule wins.",
        play="Find the other four. Look for cells that you did not expect, and click them.",
        urls=("/", "/products/", "/assets/site.css", "/checkout/pay", "/search/mugs"),
        bots=("Googlebot", "Bingbot", "YandexBot", "GPTBot"),
        task=Task(
            "Mend it. GPTBot stays out of the whole site. Every other bot stays out of "
            "“/checkout/” and “/search/”, and may crawl all else.",
            _AUDIT,
            (file(_AUDITED.format("")), file(_AUDITED.format("Disallow: /Checkout/\n"))),
            (
                "Two of the groups are not needed at all.",
                "Without its styles and scripts, a search engine sees a broken page.",
                "One rule has the wrong case, and one does not start as a path does.",
            ),
            ("/products/", "/assets/site.css", "/checkout/pay", "/search/mugs"),
            either_way=("AdsBot-Google", "AdsBot-Google-Mobile", "Mediapartners-Google"),
        ),
        remember="Compare the old file with the new before you publish, not after.",
        afterword="To publish a change, upload the file as UTF-8 text to “/robots.txt” on each "
        "host, and fetch it once to see that it gives status 200. Google and most others notice "
        "within a day; in Search Console you can request a recrawl. Amazonbot may take 30 days.",
    ),
)
