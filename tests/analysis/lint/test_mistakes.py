"""The mistakes that people report, and the remarks that an owner would dismiss."""

import pytest
from hypothesis import example, given

import robotslib
from robotslib.readings import GOOGLE
from tests.analysis.brute_force import allowed_paths, files, is_allowed
from tests.analysis.written import file_of, findings_of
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
        ("Disallow: /*.*", [], "warning"),
        ("Disallow: /wp-admin/ | Disallow: /*?", [], "warning"),
        ("Disallow: /_", [], "info"),
        ("Disallow: /cdn/wpm/*.js", [], "info"),
        ("Disallow: /assets/", ["/assets/app.css"], "warning"),
        ("Disallow: /lib/", ["/lib/app.mjs"], "warning"),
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
        ("Disallow: /?view=list", ["/shop/?view=list"], "warning"),
        ("Disallow: /*&rev=", ["/a?rev=2"], "warning"),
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
    "regex-syntax": [
        ("Disallow: /p/[0-9]", ["/p/1"], "warning"),
        ("Disallow: /*[?&]sort=", [], "warning"),
    ],
    "blocks-home-page": [("Disallow: / | Allow: /ads.txt", [], "warning")],
    "overruled-rule": [
        ("Allow: /blog/ | Disallow: /blog/*", [], "warning"),
        ("Allow: /shop/ | Disallow: /*shop/", [], "warning"),
        ("Disallow: /admin/ | Allow: /admin*", [], "warning"),
    ],
    "group-drops-rules": [
        ("Disallow: /a | User-agent: AhrefsBot | Crawl-delay: 10", [], "info"),
        ("Disallow: /a | User-agent: Bingbot | Crawl-delay: 10", [], "warning"),
        ("Disallow: /a | Disallow: /b | User-agent: Googlebot | Disallow: /a", [], "info"),
    ],
    "redundant-rule": [("Allow: / | Disallow: /admin", [], "info")],
    "uneven-locales": [(LOCALES, [], "info"), (LOCALES, ["/pl/cart/1"], "warning")],
    "crawlers-disagree": [
        ("Allow: / | Disallow: /*", [], "warning"),
        ("Disallow: | Disallow: /", [], "warning"),
        ("Allow: /shop | Disallow: /*.pdf", ["/shop/a.pdf"], "info"),
        ("User-agent: Yandex | Allow: /shop | Disallow: /*.pdf", [], "info"),
        ("User-agent: Yandex | Allow: /shop | Disallow: /*.pdf", ["/shop/a.pdf"], "warning"),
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
        "Allow: /shop | Disallow: /*.pdf",
        "Disallow: /.*/",
        "Disallow: /admin | Disallow: /user/password | Disallow: /private/",
        "Allow: /*.css | Allow: /*.js? | Disallow: /cart",
        "Crawl-delay: 2 | Disallow: /a",
        "Crawl-delay: 10 | Disallow: /a",
        "Disallow: /*?sort= | Disallow: /*&sort= | Disallow: /?s= | Disallow: /?q=admin",
        f"Disallow: /*.xml$ | Allow: /sitemap.xml | {SITEMAP}",
        "Disallow: /wp-admin/ | Disallow: /*%7B%7B",
        "Disallow: /a | User-agent: Twitterbot | Disallow:",
        "User-agent: Twitterbot | Disallow: | User-agent: IsraBot | Allow: /",
        "User-agent: DocBot | User-agent: Pingbot | User-agent: SemrushBot-BA | Disallow: /",
        "User-agent: Googlebot | User-agent: Bingbot | User-agent: Yandex | Allow: / "
        "| User-agent: * | Disallow: /",
    ],
)
def test_what_an_owner_would_dismiss_is_not_said(text):
    assert robotslib.lint(file_of(text)) == []


def test_lost_rules_are_counted_in_good_english_and_no_intent_is_guessed():
    (finding,) = robotslib.lint(file_of("Disallow: /a | User-agent: Googlebot | Disallow: /b"))
    assert finding.harm.endswith("it ignores every Disallow rule for other bots")
    assert finding.action.startswith("If those rules are meant for all bots")


@pytest.mark.parametrize("between", ["Content-Signal: ai-train=no", "Crawl-delay: 5", SITEMAP])
def test_an_accidental_group_that_bing_does_not_see(between):
    robots = file_of(f"{between} | User-agent: __usage_ai-training | Disallow: /")
    (finding,) = robotslib.lint(robots).serious
    assert (finding.code, finding.severity) == ("accidental-group", "error")
    assert "Googlebot" in finding.harm and "Bing" not in finding.harm
    assert "not for Bing" in finding.cause and robots.allowed("Bingbot", "/")
    fixed = finding.fix.apply(robots)
    assert fixed.allowed("Googlebot", "/") and not fixed.allowed("__usage_ai-training", "/")


def test_a_blank_line_ends_no_group_for_bing_either():
    robots = file_of(" | User-agent: CCBot | Disallow: /")
    (finding,) = robotslib.lint(robots)
    assert finding.code == "accidental-group" and finding.cause.startswith("For bots, a blank line")
    assert not robots.allowed("Bingbot", "/")


def test_bingbot_is_not_said_to_be_harmed_by_a_group_that_it_does_not_join():
    robots = file_of("User-agent: Bingbot | Crawl-delay: 5 | User-agent: GPTBot | Disallow: /")
    assert robotslib.lint(robots) == []
    robots = file_of("User-agent: Bingbot | Crawl-delay: 5 | User-agent: * | Disallow: /admin")
    (finding,) = robotslib.lint(robots)
    assert finding.code == "group-drops-rules"
    assert not finding.fix.after.allowed("Bingbot", "/admin")


def test_an_accidental_group_is_not_blamed_for_what_a_group_of_its_own_loses():
    rules = "Disallow: /api | Disallow: /*.rdf$"
    groups = "User-agent: Baiduspider | Crawl-delay: 9 | User-agent: Googlebot | Disallow: /*.rdf$"
    findings = {f.code: f for f in robotslib.lint(file_of(f"{rules} | {groups}"))}
    assert (findings["accidental-group"].example, findings["accidental-group"].fix) == (None, None)
    assert findings["group-drops-rules"].example == "/api"


def test_an_outage_of_another_host_is_not_blamed_on_its_rules():
    cdn = robotslib.parse("", "https://cdn.a.com").with_status(503)
    robots = robotslib.parse("User-agent: *\nDisallow: /x", "https://a.com")
    (finding,) = robotslib.lint(robots, ["https://cdn.a.com/a.css"], others=[cdn])
    assert "status 503" in finding.cause and finding.action.endswith("ask the host to fix it.")


def test_a_full_url_whose_path_would_close_the_site_says_so():
    assert (
        "would block that whole site"
        in robotslib.lint(file_of("Disallow: https://a.com/"))[0].message
    )
    assert "close" not in robotslib.lint(file_of("Disallow: https://a.com/b/"))[0].message


@example(file_of("Disallow: /a | Allow: / | User-agent: Yandex | Allow: * | Disallow: /"))
@given(files)
def test_a_bot_that_is_said_to_be_shut_out_or_kept_from_a_url_is(robots):
    for finding in robotslib.lint(robots):
        if "shut out" in finding.harm or "whole site is blocked" in finding.harm:
            assert not allowed_paths(robots, finding.bot)
        elif " crawl " in finding.harm:
            may_crawl = "may not crawl" not in finding.harm
            assert is_allowed(robots, finding.bot, finding.example) == may_crawl


def test_a_near_miss_names_the_two_spellings_of_one_character():
    why = file_of("Disallow: /*brand=*,").explain("Googlebot", "/shoes?brand=nike%2Cpuma")
    (near,) = why.near_misses
    assert "“,”" in near.message and "“%2C”" in near.message and "“n”" not in near.message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Disallow: /a%2B | Disallow: /a%2b", "“Disallow: /a%2b”"),
        ("Disallow: /", "blocked for Googlebot, Bingbot and most other bots"),
        ("Disallow: / | User-agent: Bingbot | Allow: /", "blocked for Googlebot, "),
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


@given(untidy_files.map(robotslib.parse) | files)
def test_crawlers_disagree_against_brute_force(robots):
    yandex = robotslib.find_bot("YandexBot")
    differing = allowed_paths(robots, yandex) ^ allowed_paths(robots, yandex.read_as(GOOGLE))
    findings = robotslib.lint(robots)
    told = findings_of("crawlers-disagree", findings)
    is_told = told or any("crawlers-disagree" in finding.effects for finding in findings)
    is_named, is_whole_site = "yandex" in robots.text.lower(), "/zzzz" in differing
    if differing and (is_named or is_whole_site):
        assert is_told
    if not is_named and not is_whole_site:
        assert not is_told
    for finding in told:
        as_google = is_allowed(robots, finding.bot.read_as(GOOGLE), finding.example)
        assert is_allowed(robots, finding.bot, finding.example) != as_google and not finding.fix


@pytest.mark.parametrize("value", ["admin, cart", "/admin, cart", "all", "/tmp/ (old)", "my pages"])
def test_what_is_not_one_path_is_not_mended_into_one(value):
    (finding,) = robotslib.lint(file_of(f"Disallow: {value}"))
    assert (finding.code, finding.fix) == ("unmatchable-pattern", None)


@pytest.mark.parametrize(
    ("text", "urls", "words"),
    [
        ("Crawl-delay: 100000", [], "fetch less than one page a day"),
        ("Disalow /a", [], "as “Disallow: /a”"),
        (
            "User-agent: Yandex | Allow: /shop | Disallow: /*.pdf",
            ["/shop/", "/a.pdf"],
            "URL such as",
        ),
        ("Allow: /shop | Disallow: /*.pdf", ["/a.pdf", "/shop/a.pdf"], "Your URL “/shop/a.pdf” is"),
    ],
)
def test_a_message_says_no_more_than_is_so(text, urls, words):
    assert words in robotslib.lint(file_of(text), urls)[0].message


def test_a_block_that_yandex_takes_as_cancelled_is_told_once_and_not_deleted():
    (finding,) = robotslib.lint(file_of("User-agent: Yandex | Disallow: / | Disallow:")).serious
    assert (finding.code, finding.fix) == ("crawlers-disagree", None)


def test_no_rules_are_copied_that_would_overrule_the_bots_own_allow():
    robots = file_of("Disallow: /build/ | User-agent: Googlebot | Allow: /*.css")
    (finding,) = findings_of("group-drops-rules", robotslib.lint(robots))
    assert finding.fix is None


def test_rules_that_fall_into_cloudflares_last_group():
    block = "# BEGIN Cloudflare Managed content | User-agent: GPTBot | Disallow: /"
    text = f"{block} | # END Cloudflare Managed content | Disallow: /admin/".replace(" | ", "\n")
    (finding,) = robotslib.lint(robotslib.parse(text)).serious
    assert (finding.code, finding.lines) == ("rule-outside-group", (5,))
    assert not finding.fix.after.allowed("Googlebot", "/admin/")


@pytest.mark.parametrize("slip", ["User-agnet: GPTBot | Disallow: /", "DisallowAITraining: /"])
def test_a_slip_that_closes_the_site_says_that_first(slip):
    (finding,) = robotslib.lint(file_of(f"Disallow: /admin/ | {slip}")).serious
    assert finding.code == "misspelt-key" and "whole site is blocked" in finding.harm


def test_nothing_is_guessed_for_a_wildcard_name_or_an_overruled_block():
    (finding,) = robotslib.lint(file_of("Disallow: /a | User-agent: *bot* | Disallow: /")).serious
    assert "Googlebot" not in finding.message
    (finding,) = robotslib.lint(file_of("User-agent: GPTBot | Disallow: / | Allow: /")).serious
    assert (finding.code, finding.fix) == ("dead-rule", None)


def test_a_fix_that_would_close_the_site_says_so_and_hides_no_other_problem():
    slip, home = robotslib.lint(file_of("Disallow: /$ | Dis-allow: /")).serious
    assert "whole site is blocked" in slip.fix.note and home.code == "blocks-home-page"


@pytest.mark.parametrize(
    ("rule", "read"), [("Disallow: /docs/#old", "/docs/"), ("Disallow: /#/admin", "/")]
)
def test_a_rule_that_a_comment_sign_cuts_short_is_told(rule, read):
    robots = robotslib.parse(f"User-agent: *\n{rule}\nDisallow: /a # why\nDisallow: /b#no more b")
    (finding,) = robotslib.lint(robots).serious
    assert (finding.code, finding.lines) == ("cut-by-comment", (2,))
    assert finding.fix.after.allowed("Googlebot", "/docs/")
    why = robots.explain("Googlebot", "/docs/")
    assert f"“{rule}”" in why.headline
    assert all(f"line 2 as “Disallow: {read}”" in text for text in (str(why), why.summary))


def test_a_placeholder_is_told_and_brackets_of_a_parameter_are_not():
    rules = ("/plugins/:slug", "/wiki/Special:Search", "/*?f[0]=", "/*?tags[]=")
    robots = robotslib.parse("\n".join(["User-agent: *", *(f"Disallow: {r}" for r in rules)]))
    (finding,) = robotslib.lint(robots).serious
    assert (finding.code, finding.lines) == ("placeholder", (2,))
    assert not finding.fix.after.allowed("Googlebot", "/plugins/seo")


def test_a_placeholder_that_is_the_whole_rule_is_never_to_become_a_wildcard():
    (finding,) = robotslib.lint(file_of("Disallow: *{card}*")).serious
    assert finding.code == "placeholder" and finding.fix is None and "*" not in finding.action
