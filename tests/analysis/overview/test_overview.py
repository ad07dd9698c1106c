import re

import pytest
from hypothesis import given

import robotslib
from robotslib.analysis.locales import holes
from robotslib.analysis.overview.summary import MOST_LINES
from robotslib.analysis.phrases import in_words
from robotslib.analysis.roles import Role
from robotslib.patterns import matches
from tests.files import ALL_PATHS, for_all, lines, small_files
from tests.untidy_files import untidy_files

LOCALES = ["/de", "/fr", "/en-gb", "/pl"]
PATHS = ["/a/index.html", "/a/index.htmlz", *ALL_PATHS]


def closing(*patterns):
    return for_all(*(f"Disallow: {pattern}" for pattern in patterns))


def told(robots):
    """What each set of bots gets, by the set's short name."""
    return {each.bot_set.name: each.what for each in robotslib.overview(robots).treatments}


def captions(robots):
    found = robotslib.overview(robots)
    return [found.caption(family) for family in found.families]


def check_families(robots, found):
    numbers = [line for family in found.all_families for line in family.lines]
    assert sorted(numbers) == [line.number for line in robots.lines if line.is_rule and line.value]
    for family in found.all_families:
        if family.role.is_told_in_words and family.example:
            assert robots.allowed(family.bot, family.example) == (family.role is not Role.CLOSES)
            why = robots.explain(family.bot, family.example)
            assert {rule.line for rule in why.matches} & set(family.lines)


def test_every_reference_file_is_told_whole_and_briefly(reference):
    for path in [*reference.glob("real/*.txt"), *reference.glob("recent/*.txt")]:
        robots = robotslib.parse(path.read_bytes())
        found = robotslib.overview(robots)
        check_families(robots, found)
        assert found.complete and len(str(found).splitlines()) <= 150, path.name
        assert all(f.example for f in found.all_families if f.role.is_told_in_words), path.name


def test_etsy_is_a_few_patterns_for_21_locales_and_one_banned_bot(reference):
    found = robotslib.overview(robotslib.parse((reference / "real/www.etsy.com.txt").read_bytes()))
    assert len(str(found).splitlines()) <= 90 and "Spinn3r: shut out." in str(found)
    assert len(found.locales) == 21 and len(found.all_families) < 50 and not found.holes


@given(small_files | untidy_files.map(robotslib.parse))
def test_sets_of_bots_and_what_is_said_of_them_are_exact(robots):
    found = robotslib.overview(robots)
    check_families(robots, found)
    bots = [bot for treatment in found.treatments for bot in treatment.bots]
    matrix = robots.matrix(bots, PATHS)
    for treatment in found.treatments:
        bot_set, verdicts = treatment.bot_set, matrix.allowed(treatment.bots[0])
        assert all(matrix.allowed(bot) == verdicts for bot in treatment.bots)
        assert (treatment.what == "shut out") == (not any(verdicts))
        assert (treatment.what == "may crawl everything") == all(verdicts)
        closers = [
            rule.pattern
            for family in found.families
            if family.role is Role.CLOSES and bot_set in family.binds
            for rule in family.rules
        ]
        for path, allowed in zip(PATHS[:400], verdicts, strict=False):
            assert allowed or any(matches(pattern, path) for pattern in closers)
        for flip in bot_set.flips:
            assert robots.allowed(treatment.bots[0], flip.example) == flip.now_allowed
            assert robots.allowed("*", flip.example) != flip.now_allowed


def test_bots_with_the_same_rules_are_one_set_on_whichever_lines():
    blocklist = [line for n in range(160) for line in (f"User-agent: b-{n:03}", "Disallow: /")]
    robots = lines(
        "User-agent: Bingbot", "Disallow: /a*", "User-agent: *", "Disallow: /a", *blocklist
    )
    everybody, shut_out, ignoring_star = robotslib.overview(robots).treatments
    assert "Bingbot" in str(everybody)
    assert (len(shut_out.bots), shut_out.what) == (160, "shut out")
    assert str(ignoring_star).endswith("may crawl everything. They ignore the rules for “*”.")


@pytest.mark.parametrize(
    ("own", "what"),
    [
        (["Disallow: /a/"], "like everybody else, but may also crawl the folder “/cart/”"),
        (
            ["Disallow: /a/", "Disallow: /cart/", "Disallow: /*.pdf$"],
            "like everybody else, but may not crawl URLs that end in “.pdf”",
        ),
        (
            ["Disallow: /a/", "Disallow: /cart/x"],
            "like everybody else, but may also crawl everything that starts with “/cart/”, "
            "except “/cart/x”",
        ),
        (["Disallow: /b"], "may crawl everything but URLs that start with “/b”"),
        ([f"Disallow: /{n}/" for n in range(12)], "only the 12 paths below are closed"),
        (["Disallow: /", "Allow: /$"], "shut out of everything but the home page"),
        (["Disallow: /*", "Disallow: /b"], "shut out"),
        (["Disallow:"], "may crawl everything"),
    ],
)
def test_who_gets_what(own, what):
    assert (
        told(for_all("Disallow: /a/", "Disallow: /cart/", "User-agent: GPTBot", *own))["GPTBot"]
        == what
    )


def test_yandex_is_apart_only_where_its_reading_changes_a_verdict():
    assert len(told(for_all("Disallow: /a*", "Allow: /about"))) == 2
    yandex = robotslib.overview(for_all("Disallow: /*a*", "Allow: /a")).treatments[1]
    assert yandex.bots[0].name == "YandexBot" and yandex.what.endswith("“/a” is allowed there")


def test_an_outage_is_told_as_such():
    found = robotslib.overview(closing("/a").with_status(503))
    assert "503" in found.summary and not found.families
    assert [each.what for each in found.treatments] == ["shut out", "may crawl everything"]


@pytest.mark.parametrize(
    ("patterns", "words"),
    [
        (["/*"], "the whole site"),
        (["/cart/*"], "the folder “/cart/”"),
        (["/cart*$"], "URLs that start with “/cart”"),
        (["/cart$"], "just the URL “/cart”"),
        (["/cart$", "/cart/"], "the page “/cart” with everything below"),
        (["/*?"], "URLs with any query string"),
        (["/*?sort="], "URLs with the parameter “sort” in first place"),
        (["/*?sort=", "/*&sort="], "URLs with the parameter “sort”"),
        (["/*?*size="], "URLs with “size=” anywhere in the query"),
        (["/*.js$", "/*.js?"], "URLs that end in “.js”, with or without a query string"),
        (["*/print"], "URLs that contain “/print”"),
        (["/*/print"], "URLs with “/print” below a subfolder"),
        (["/a/*/*/"], "URLs in “/a/” below 2 levels of subfolders"),
        (["/a*b*c$"], "URLs starting with “/a” that contain “b” and then “c” at the very end"),
    ],
)
def test_patterns_in_words(patterns, words):
    assert in_words(patterns) == words


@pytest.mark.parametrize(
    ("patterns", "caption"),
    [
        (
            [f"{locale}/cart" for locale in ("", *LOCALES)],
            "URLs that start with “/cart”, also under 4 locales",
        ),
        (
            ["/shop-a/cart/", "/shop-b/cart/", "/shop-c/cart/"],
            "The folder “/cart/”, under each of “/shop-a/”, “/shop-b/” and “/shop-c/”",
        ),
        (["/*.pdf$", "/*.doc$", "/*.xls$"], "URLs that end in “.pdf”, “.doc” or “.xls”"),
        (["/*?x=", "/*&x="], "URLs with the parameter “x”"),
        (
            ["/a/b/one", "/a/b/two.html", "/a/b/three/"],
            "3 parts of the folder “/a/b/”: “one”, “two.html” and “three/”",
        ),
    ],
)
def test_rules_fold_into_one_family(patterns, caption):
    assert captions(closing(*patterns)) == [caption]


def test_a_crowded_folder_is_one_family_but_for_a_rule_with_an_exception():
    robots = for_all(*(f"Disallow: /docs/{n}/" for n in range(300)), "Allow: /docs/7/intro")
    crowd, opened = robotslib.overview(robots).families
    assert crowd.words.startswith("299 parts of the folder “/docs/”: “0/”, “1/”")
    assert (opened.words, opened.exceptions[0].lines) == ("the folder “/docs/7/”", [302])


def test_exceptions_stand_under_the_rule_that_they_open():
    robots = for_all(
        "Disallow: /a/", "Disallow: /b/", "Disallow: /c/", "Allow: /b/x", "Allow: /*.woff2"
    )
    found = robotslib.overview(robots)
    assert [(f.role, f.lines, [e.lines for e in f.exceptions]) for f in found.families] == [
        (Role.CLOSES, [2, 4], []),
        (Role.CLOSES, [3], [[5]]),
        (Role.WIDE_EXCEPTION, [6], []),
    ]


def test_rules_that_change_nothing_are_not_told_as_closed():
    robots = lines("Disallow: /a", "User-agent: *", "Disallow: /", "Allow: /", "Disallow: cart")
    found = robotslib.overview(robots)
    assert "“Disallow: /” (line 3).\n  - What wins: “Allow: /” (line 4)." in str(found)
    assert [family.role for family in found.all_families] == [
        Role.UNREAD,
        Role.OVERRULED,
        Role.EXCEPTION,
        Role.MATCHES_NOTHING,
    ]


def test_a_locale_that_lacks_a_rule_is_a_hole():
    patterns = [locale + stem for stem in ("/api/", "/cart") for locale in LOCALES][:-1]
    (hole,) = holes(closing(*patterns))
    assert hole.message == "3 of 4 locales block “/cart”; “/pl/” does not."
    assert (hole.lines, hole.patterns, hole.example) == ((6, 7, 8), ("/pl/cart",), "/pl/cart")
    assert hole.message[:-1] in str(robotslib.overview(closing(*patterns)))
    assert not holes(closing(*patterns, "/pl/c"))


def test_a_locale_with_a_variant_of_its_own_has_no_hole():
    shops = [f"{locale}/shop/en/" for locale in LOCALES[:3]]
    assert not holes(closing(*(f"{locale}/api/" for locale in LOCALES), *shops, "/pl/shop/pl/"))


def test_the_other_lines():
    robots = lines(
        "# BEGIN Cloudflare Managed content",
        "User-agent: *",
        "Content-Signal: search=yes, ai-train=no",
        "Allow: /",
        "# END Cloudflare Managed content",
        "User-agent: Bingbot",
        "Crawl-delay: 5",
        "Clean-param: ref&sid /shop/",
        "Sitemap: https://example.com/map.xml",
    )
    managed, sitemaps, delay, wishes, clean = robotslib.overview(robots).notes
    assert managed.lines == (1, 2, 3, 4, 5) and "https://example.com/map.xml" in sitemaps.words
    assert "17,280 pages a day. It slows Bingbot (reportedly)" in delay.words
    assert "yes to search and no to AI training" in wishes.words
    assert "“/shop/”" in clean.words and "“ref” or “sid”" in clean.words


def test_what_does_not_fit_the_text_is_counted():
    pairs = [line for n in range(300) for line in (f"Disallow: /f{n}/", f"Allow: /f{n}/{n}x")]
    groups = [line for n in range(99) for line in (f"User-agent: b-{n:02}", f"Disallow: /{n}x")]
    text = str(robotslib.overview(for_all(*pairs, *groups)))
    assert len(text.splitlines()) <= MOST_LINES and re.search(r"Left out: \d+ sets of bots", text)
    shown = len(re.findall(r"\(line \d+\)\.", text))
    assert f"Left out: {699 - shown} rules in {699 - shown} families." in text


@pytest.mark.parametrize("steps", [0, 40, 150, 300])
def test_a_spent_budget_is_owned_up_to_and_loses_no_rule(steps):
    robots = for_all(
        *(f"Disallow: /*a*{n}" for n in range(5)),
        "Allow: /*b*c*d",
        "User-agent: GPTBot",
        "Disallow: /*e",
    )
    found = robotslib.overview(robots, steps=steps)
    assert not found.complete and "too intricate" in found.summary
    check_families(robots, found)


def test_a_login_in_the_file_is_not_passed_on():
    url = "https://name:s3cret@example.com/a"
    found = robotslib.overview(for_all(f"Disallow: {url}", f"Sitemap: {url}"))
    for shown in (str(found), str(found.records()), found._repr_html_()):
        assert "example.com/a" in shown and "s3cret" not in shown


def test_records_have_a_row_for_each_rule():
    assert robotslib.overview(closing("/cart/")).records() == [
        {
            "line": 2,
            "rule": "Disallow: /cart/",
            "role": "closes",
            "family": "the folder “/cart/”",
            "bots": "everybody else",
            "example": "/cart/",
        }
    ]
