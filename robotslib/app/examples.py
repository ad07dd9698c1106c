"""The example files. Each opens on a verdict that surprises."""

from robotslib.app.scenario import FromExample, Scenario
from robotslib.bots import find_bot
from robotslib.provenance import Source, SourceKind
from robotslib.robots import Robots


def _example(name: str, text: str, urls: str, bot: str, url: str) -> tuple[str, Scenario]:
    robots = Robots(text.lstrip().encode(), source=Source(SourceKind.EXAMPLE))
    typed = "\n".join(urls.split()) + "\n"
    return name, Scenario(
        draft=robots,
        loaded=robots,
        typed=typed,
        from_example=FromExample(tuple(urls.split()), bot=bot),
        selected=(find_bot(bot), url),
    )


EXAMPLES = dict(
    [
        _example(
            "a shop",
            """
User-agent: *
Disallow: /cart
Disallow: /*?sort=
Allow: /products/

User-agent: Googlebot
Allow: /blog/guides/
Disallow: /blog/
Disallow: /blog/*/drafts/
Disallow: /*.pdf$
Allow: /blog/guides/Drafts/

User-agent: GPTBot
User-agent: CCBot
Disallow: /

Sitemap: https://shop.example/sitemap.xml
""",
            """/blog/guides/drafts/new /blog/guides/seo.pdf /blog/news /cartoon-mugs /cart/
            /products/mugs?sort=price /sale?sort=price /price-list.pdf?v=2 /""",
            "Googlebot",
            "/blog/guides/drafts/new",
        ),
        _example(
            "a publisher with an AI policy",
            """
User-agent: *
Disallow: /search
Disallow: /subscribers/
Allow: /subscribers/join

# No model training
User-agent: GPTBot
User-agent: ClaudeBot
User-agent: Google-Extended
User-agent: Applebot-Extended
User-agent: CCBot
Disallow: /

# AI search is welcome
User-agent: OAI-SearchBot
User-agent: PerplexityBot
Allow: /

Sitemap: https://news.example/sitemap.xml
""",
            "/ /2026/budget-vote /search?q=budget /subscribers/join /subscribers/briefing",
            "OAI-SearchBot",
            "/subscribers/briefing",
        ),
        _example(
            "a staging leftover",
            """
User-agent: Googlebot
Disallow: /assets/
Disallow: /preview/

# Remove before launch
User-agent: *
Disallow: /
""",
            "/ /pricing /assets/site.css /preview/new-home",
            "Bingbot",
            "/pricing",
        ),
        _example(
            "a tie, from a CDN",
            """
# Added by the CDN
User-agent: *
Allow: /

# Our own file: keep everybody out
User-agent: *
Disallow: /
Disallow: /admin/
""",
            "/ /pricing /admin/",
            "Googlebot",
            "/pricing",
        ),
    ]
)


OPENING_EXAMPLE = next(iter(EXAMPLES.values()))


EXAMPLE_EXPECTATIONS = (
    "/cart/* blocked\n?sort= blocked Bingbot\n/cartoon-mugs allowed Bingbot\n/blog/news blocked\n"
)
