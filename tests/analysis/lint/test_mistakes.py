"""The mistakes that people report, and the remarks that an owner would dismiss."""

import pytest
from hypothesis import given

import robotslib
from robotslib.readings import GOOGLE
from tests.analysis.written import file_of
from tests.files import verdicts
from tests.untidy_files import untidy_files

SITEMAP = "Sitemap: https://shop.org/sitemap.xml"
LOCALES = " | ".join(
    [f"Disallow: /{locale}/login" for locale in ("de", "fr", "it", "pl")]
    + [f"Disallow: /{locale}/cart" for locale in ("de", "fr", "it")]
)

# A file, the user's URLs, and the severity of the finding.
MISTAKES = {
    "blocks-sitemap": [
        (f"Disallow: /*.xml$ | {SITEMAP}", [], "warning"),
        (f"Disallow: /sitemap.xml | {SITEMAP}", [], "warning"),
        ("Disallow: /*.xml$", [], "info"),
    ],
    "blocks-assets": [
        ("Disallow: /_astro/", [], "warning"),
        ("Disallow: /wp-", [], "warning"),
        ("Disallow: /wp-admin/ | Disallow: /*?", [], "warning"),
        ("Disallow: /_", [], "info"),
        ("Disallow: /scripts/", [], "info"),
        ("Allow: /$ | Allow: /about$ | Disallow: /", [], "warning"),
        ("Allow: /blog/ | Disallow: /", [], "info"),
        ("Disallow: /lib/", ["/lib/app.js"], "warning"),
        ("Disallow: /*?", ["/app.css?v=2"], "warning"),
    ],
    "blocks-favicon": [
        ("Disallow: /*.ico$", [], "warning"),
        ("Disallow: /favicon.ico", [], "warning"),
        ("Disallow: /*.png$", [], "info"),
        ("Disallow: /img/", ["/img/favicon-32.png"], "warning"),
    ],
    "weak-allow": [
        ("Disallow: /members/ | Allow: /*.js", [], "info"),
        ("Disallow: /members/ | Allow: /*.js", ["/members/app.js"], "warning"),
        ("Disallow: /assets/ | Allow: *.css$", [], "warning"),
    ],
    "parameter-trap": [
        ("Disallow: /*?sort=", [], "info"),
        ("Disallow: /*?sort=", ["/a?page=2&sort=up"], "warning"),
        ("Disallow: /shop?sort=", ["/shop?page=2&sort=up"], "warning"),
        ("Disallow: /*?*size=", ["/a?size=1"], "info"),
        ("Disallow: /*?*size=", ["/a?resize=1"], "warning"),
        ("Disallow: /*?page=$", [], "info"),
        ("Disallow: /*?page=$", ["/a?page=2"], "warning"),
        ("Disallow: /?view=", [], "info"),
        ("Disallow: /?view=", ["/a?view=grid"], "warning"),
        ("Disallow: /*? | Allow: /*?color=", ["/a?color=red"], "info"),
        ("Disallow: /*?size= | Disallow: /*&size= | Allow: /*?color=", [], "info"),
        ("Disallow: /*?size= | Disallow: /*&size= | Allow: /*?color=red", [], "info"),
        ("Disallow: /*? | Allow: /*?color=red", ["/a?color=red&size=9"], "warning"),
        ("Disallow: /*? | Allow: /*?color=", ["/a?color=red&size=9"], "warning"),
    ],
    "template-leftover": [
        ("Disallow: /{{ admin }}/", [], "warning"),
        ("Disallow: ${PRIVATE}", [], "warning"),
        ("Sitemap: {{ site.url }}/sitemap.xml", [], "warning"),
        ("{% if staging %}", [], "warning"),
        ("Disallow: /a<br>", [], "warning"),
        (r"Disallow: /a\nDisallow: /b", [], "warning"),
        (r"User-agent: *\nDisallow: /a", [], "error"),
    ],
    "bad-sitemap": [
        ("Sitemap: http://localhost:3000/sitemap.xml", [], "warning"),
        ("Sitemap: http://192.168.1.5/sitemap.xml", [], "warning"),
        ("Sitemap: https://www.yourdomain.com/sitemap.xml", [], "warning"),
        ("Sitemap: https://example.com/sitemap.xml", [], "info"),
    ],
    "mistaken-bot": [
        (f"User-agent: {name} | Disallow: /a", [], "warning")
        for name in ("GTPBot", "ClaudBot", "GPT-Bot", "Gemini", "Perplexity", "*bot", "Bingbott")
    ],
    "slow-crawl-delay": [
        ("Crawl-delay: 30", [], "info"),
        ("Crawl-delay: 10", [f"/{n}" for n in range(61_000)], "warning"),
        ("Crawl-delay: 600", [], "warning"),
        ("Crawl-delay: 30", [f"/{n}" for n in range(3000)], "warning"),
    ],
    "uneven-locales": [(LOCALES, [], "info"), (LOCALES, ["/pl/cart/1"], "warning")],
    "crawlers-disagree": [
        ("Allow: / | Disallow: /*", [], "warning"),
        ("Disallow: | Disallow: /", [], "warning"),
        ("Allow: /shop | Disallow: /*.pdf", [], "info"),
        ("User-agent: Yandex | Allow: /shop | Disallow: /*.pdf", [], "warning"),
    ],
}
CASES = [(code, *case) for code, cases in MISTAKES.items() for case in cases]


@pytest.mark.parametrize(("code", "text", "urls", "severity"), CASES, ids=[c[1] for c in CASES])
def test_a_reported_mistake(code, text, urls, severity):
    findings = robotslib.lint(file_of(text), urls)
    assert [finding.severity for finding in findings if finding.code == code] == [severity]


@pytest.mark.parametrize(
    ("text", "urls", "opened", "closed"),
    [
        (f"Disallow: /*.xml$ | {SITEMAP}", [], "/sitemap.xml", "/feed.xml"),
        ("Disallow: /wp-", [], "/wp-includes/a.js?ver=2", "/wp-admin/"),
        ("Allow: /$ | Disallow: /", [], "/a/main.css", "/data.json"),
        ("Disallow: /lib/", ["/lib/app.js"], "/lib/app.js", "/lib/"),
        ("Disallow: /*?", ["/app.css?v=2"], "/app.css?v=2", "/a?v=2"),
        ("Disallow: /*.ico$", [], "/favicon.ico", "/other.ico"),
        ("Disallow: /members/ | Allow: /*.js", [], "/members/app.js", "/members/"),
        (LOCALES, [], "/pl/", "/pl/cart"),
        ("Disallow: /*?sort=", [], "/a?page=2", "/a?page=2&sort=up"),
        ("Disallow: /*?*size=", ["/a?resize=1"], "/a?resize=1", "/a?b=1&size=1"),
        ("Disallow: /?view=", ["/a?view=grid"], "/a", "/a?view=grid"),
        (r"Disallow: /news\nDisallow: /b<br>", [], "/a", "/b"),
    ],
)
def test_its_fix_reaches_no_further_than_it_must(text, urls, opened, closed):
    robots = file_of(text)
    fixed = robotslib.lint(robots, urls)[0].fix.apply(robots)
    assert fixed.allowed("Googlebot", opened) and not fixed.allowed("Googlebot", closed)


@pytest.mark.parametrize(
    "text",
    [
        "Allow: / | Disallow: /admin | Disallow: /user/password | Disallow: /private/",
        "Allow: /*.css | Allow: /*.js? | Disallow: /cart",
        "Crawl-delay: 2 | Disallow: /a",
        "Crawl-delay: 10 | Disallow: /a",
        "Disallow: /*?sort= | Disallow: /*&sort= | Disallow: /?s= | Disallow: /?q=admin",
        f"Disallow: /*.xml$ | Allow: /sitemap.xml | {SITEMAP}",
        "Disallow: /wp-admin/ | Disallow: /*%7B%7B",
        "Disallow: /a | User-agent: Twitterbot | Disallow: | User-agent: IsraBot | Allow: /",
        "User-agent: DocBot | User-agent: Pingbot | User-agent: SemrushBot-BA | Disallow: /",
        "User-agent: Googlebot | User-agent: Bingbot | User-agent: Yandex | Allow: / "
        "| User-agent: * | Disallow: /",
    ],
)
def test_what_an_owner_would_dismiss_is_not_said(text):
    assert robotslib.lint(file_of(text)) == []


def test_a_group_that_repeats_some_rules_for_all_is_probably_meant():
    text = "Disallow: /a | Disallow: /b | User-agent: Googlebot | Disallow: /a"
    (finding,) = robotslib.lint(file_of(text))
    assert (finding.code, finding.severity, finding.fix) == ("group-drops-rules", "info", None)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Disallow: /a%2B | Disallow: /a%2b", "“Disallow: /a%2b” on line 3"),
        ("Disallow: /", "closed to all bots."),
        ("Disallow: / | User-agent: Twitterbot | Allow: /", "all bots but Twitterbot."),
        ("Crawl-delay: 30", "2,880 pages a day"),
    ],
)
def test_wording(text, words):
    assert words in robotslib.lint(file_of(text))[0].message


def test_a_sitemap_of_another_site_is_not_under_this_file():
    text = f"User-agent: *\nDisallow: /*.xml$\n{SITEMAP}"
    assert robotslib.lint(robotslib.parse(text, "www.shop.org")) == []


def test_a_rule_that_only_yandex_needs_is_not_idle():
    rules = "Allow: / | Disallow: /a** | Allow: /a"
    for name, idle in (("*", []), ("Googlebot", [(4,)])):
        findings = robotslib.lint(file_of(f"User-agent: {name} | {rules}"))
        assert [finding.lines for finding in findings if finding.code == "dead-rule"] == idle


@given(untidy_files.map(robotslib.parse))
def test_crawlers_disagree_against_brute_force(robots):
    yandex = robotslib.find_bot("YandexBot")
    own, googles = verdicts(robots, [yandex]), verdicts(robots, [yandex.read_as(GOOGLE)])
    findings = robotslib.lint(robots)
    told = [finding for finding in findings if finding.code == "crawlers-disagree"]
    assert own == googles or told or any("crawlers-disagree" in f.effects for f in findings)
    for finding in told:
        as_google = robots.allowed(finding.bot.read_as(GOOGLE), finding.example)
        assert robots.allowed(finding.bot, finding.example) != as_google and not finding.fix


@pytest.mark.parametrize("value", ["admin, cart", "/admin, cart", "all", "/tmp/ (old)", "my pages"])
def test_what_is_not_one_path_is_not_mended_into_one(value):
    (finding,) = robotslib.lint(file_of(f"Disallow: {value}"))
    assert (finding.code, finding.fix) == ("unmatchable-pattern", None)


@pytest.mark.parametrize(
    ("text", "urls", "words"),
    [
        ("Crawl-delay: 100000", [], "fetch less than one page a day"),
        ("Disalow /a", [], "as “Disallow: /a”"),
        ("Allow: /shop | Disallow: /*.pdf", ["/shop/", "/a.pdf"], "only if the site has such URLs"),
        ("Allow: /shop | Disallow: /*.pdf", ["/a.pdf", "/shop/a.pdf"], "Your URL “/shop/a.pdf” is"),
    ],
)
def test_a_message_says_no_more_than_is_so(text, urls, words):
    assert words in robotslib.lint(file_of(text), urls)[0].message
