import re
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib.analysis.bot_sets import GOOGLEBOT
from robotslib.analysis.overview.families import fold, paragraphs
from robotslib.analysis.overview.summary import MOST_LINES
from robotslib.analysis.phrases import in_words
from robotslib.analysis.roles import Role
from robotslib.analysis.shapes import shapes_of
from tests.analysis.brute_force import PATHS, allowed_paths, files, matched_by
from tests.analysis.written import file_of, sample
from tests.files import for_all, lines, small_files
from tests.untidy_files import untidy_files

LOCALES = ["/de", "/fr", "/en-gb", "/pl"]
LOCAL_PATHS = frozenset(
    f"{locale}/{''.join(rest)}"
    for locale in ("", "/it", "/de-ch", *LOCALES)
    for size in range(5)
    for rest in product("ab/", repeat=size)
)


def closing(*patterns):
    return for_all(*(f"Disallow: {pattern}" for pattern in patterns))


def treatment_of(found, name):
    (treatment,) = (each for each in found.treatments if robotslib.find_bot(name) in each.bots)
    return treatment


def written(entries):
    return {e.rule.pattern: [rule.pattern for rule in e.exceptions] for e in entries}


def patterns_of(entry):
    return entry.rule.pattern, frozenset(rule.pattern for rule in entry.exceptions)


def closed_by(entries, paths):
    """The paths that match some entry's pattern, and none of that entry's exceptions."""
    closed = set()
    for pattern, exceptions in entries:
        closed |= matched_by(pattern, paths).difference(*(matched_by(e, paths) for e in exceptions))
    return closed


def as_read(paragraphs):
    """The entries that a reader unfolds from the paragraphs, going by their words."""
    for families, locales, exceptions in paragraphs:
        for family, locale in product(families, locales or [""]):
            yield (
                locale + family.pattern,
                [
                    prefix + each.pattern
                    for each in exceptions
                    for prefix in ([locale] if each.locales == locales else each.locales or [""])
                ],
            )


def assert_exact(robots, paths=PATHS):
    found = robotslib.overview(robots)
    assert found.complete
    check_families(robots, found)
    googles = found.treatments[0].bot_set
    for each in found.treatments:
        allowed = allowed_paths(robots, each.bots[0], paths)
        assert all(allowed_paths(robots, bot, paths) == allowed for bot in each.bots)
        if paths is PATHS:
            assert (each.what == "blocked from the whole site") == (not allowed)
            assert (each.what == "nothing is blocked") == (allowed == paths)
        if each.what == "blocked from the whole site":
            assert not allowed
            continue
        own = {patterns_of(entry) for entry in each.bot_set.closed}
        assert closed_by(own, paths) == paths - allowed
        told = {patterns_of(entry) for entry in each.listed}
        if "Googlebot" in each.what:
            told |= {patterns_of(entry) for entry in googles.closed if entry not in each.lifted}
        assert closed_by(told, paths) == paths - allowed
        for entry in each.lifted:
            assert all(robots.allowed(each.bots[0], s) for s in shapes_of(entry.rule.pattern))
        for entries, bot_set in ((each.listed, each.bot_set), (each.lifted, googles)):
            unfolded = as_read(paragraphs(fold(robots, entries, bot_set)))
            assert closed_by(unfolded, paths) == closed_by(map(patterns_of, entries), paths)
    allowed = allowed_paths(robots, robotslib.find_bot("Googlebot"), paths)
    assert "Googlebot is blocked from the whole site" not in found.summary or not allowed
    assert "Googlebot can crawl everything." not in found.summary or allowed == paths


def check_families(robots, found):
    numbers = [record["line"] for record in found.records()]
    assert numbers == [line.number for line in robots.lines if line.is_rule and line.value]
    for family in (each for top in found.families for each in (top, *top.exceptions)):
        if not family.role.is_idle and family.example:
            why = robots.explain(family.bot, family.example)
            assert why.allowed == (family.role is not Role.CLOSES)
            assert {rule.line for rule in why.matches} & set(family.lines)


@given(small_files | untidy_files.map(robotslib.parse))
def test_small_files_against_brute_force(robots):
    assert_exact(robots)


@given(files)
def test_files_that_crawlers_read_differently_against_brute_force(robots):
    assert_exact(robots)


local_rules = st.builds(
    lambda key, locales, stem: [f"{key}: {locale}{stem}" for locale in locales],
    st.sampled_from(["Disallow", "Disallow", "Allow"]),
    st.lists(st.sampled_from(["", *LOCALES]), min_size=1, unique=True) | st.just(LOCALES),
    st.sampled_from(["/a", "/a/", "/b", "/a/b", "/a/bb", "/*b", "/a/*a", "*/b", "/a$"]),
)


@given(st.lists(local_rules, min_size=1, max_size=4), local_rules)
def test_folding_locales_loses_nothing(general, more):
    rules = [rule for alike in general for rule in alike]
    assert_exact(for_all(*rules, "User-agent: GPTBot", *rules[1:], *more), LOCAL_PATHS)


@pytest.mark.slow
def test_every_reference_file_is_told_whole_and_briefly(reference):
    for path in [*reference.glob("real/*.txt"), *reference.glob("recent/*.txt")]:
        robots = robotslib.parse(path.read_bytes())
        found = robotslib.overview(robots)
        check_families(robots, found)
        assert found.complete and len(str(found).splitlines()) <= 150, path.name
        assert all(f.example for f in found.families if not f.role.is_idle), path.name


def test_etsy_is_a_few_patterns_for_21_locales_and_one_banned_bot(reference):
    found = robotslib.overview(sample(reference, "real/www.etsy.com.txt"))
    assert len(str(found).splitlines()) <= 90 and "Spinn3r: blocked from the whole site." in str(
        found
    )
    assert max(len(family.locales) for family in found.families) == 21 and not found.holes
    ((_, listed),) = found.lists(found.treatments[0])
    assert len(listed) <= 10


@pytest.mark.parametrize(
    ("text", "closed"),
    [
        ("Disallow: /feed | Disallow: */feed", {"*/feed": []}),
        (
            "Disallow: /search | Allow: /search/ | Disallow: /search/?*",
            {"/search": ["/search/"], "/search/?*": []},
        ),
        (
            "Disallow: /cart/ | Disallow: /*? | Allow: /*?utm_",
            {"/cart/": ["/*?utm_"], "/*?": ["/*?utm_"]},
        ),
        ("Disallow: /a/ | Disallow: /b/ | Allow: /b/x", {"/a/": [], "/b/": ["/b/x"]}),
    ],
)
def test_rules_are_listed_as_written_each_with_all_its_exceptions(text, closed):
    found = robotslib.overview(file_of(text))
    assert written(found.treatments[0].listed) == closed
    assert all(f"“{x}”" in str(found) for rule in closed for x in (rule, *closed[rule]))


def test_bingbot_is_not_bound_on_openlibrary(reference):
    found = robotslib.overview(sample(reference, "recent/openlibrary.txt"))
    assert written(treatment_of(found, "Googlebot").listed) == {"/*.rdf$": []}
    assert treatment_of(found, "Bingbot").what == "nothing is blocked"
    assert "Bingbot" in found.summary


def test_an_intricate_pattern_is_shown_and_not_paraphrased(reference):
    text = str(robotslib.overview(sample(reference, "stock/shopify.txt")))
    assert "“/*/*?*ls%3d*%3fls%3d*”" in text.lower() and "and then" not in text


def test_the_summary_leads_with_google_and_names_who_is_shut_out():
    found = robotslib.overview(file_of("Disallow: /a | User-agent: CCBot | Disallow: /"))
    assert found.summary.startswith("Googlebot") and "whole site: CCBot" in found.summary


def test_bots_with_the_same_rules_are_one_set_on_whichever_lines():
    blocklist = [line for n in range(160) for line in (f"User-agent: b-{n:03}", "Disallow: /")]
    robots = lines(
        "User-agent: Bingbot", "Disallow: /a*", "User-agent: *", "Disallow: /a", *blocklist
    )
    everybody, shut_out, ignoring_star = robotslib.overview(robots).treatments
    assert "Bingbot" in everybody.who
    assert (len(shut_out.bots), shut_out.what) == (160, "blocked from the whole site")
    assert ignoring_star.what == "nothing is blocked"
    assert "never follow “User-agent: *”" in ignoring_star.remarks[0]


USUAL = "Disallow: /a/ | Disallow: /b/ | Disallow: /c/ | Disallow: /d/"


@pytest.mark.parametrize(
    ("own", "what", "listed", "lifted"),
    [
        (USUAL, "blocked from", {}, {"/cart/": []}),
        (f"{USUAL} | Disallow: /cart/ | Disallow: /*.pdf$", "blocked from", {"/*.pdf$": []}, {}),
        (f"{USUAL} | Disallow: /cart/x", "blocked from", {"/cart/x": []}, {"/cart/": []}),
        ("Disallow: /e", "blocked from", {"/e": []}, {}),
        ("Disallow: / | Allow: /$", "blocked from", {"/": ["/$"]}, {}),
        ("Disallow: /* | Disallow: /b", "blocked from the whole site", {}, {}),
        ("Disallow:", "nothing is blocked", {}, {}),
    ],
)
def test_who_gets_what(own, what, listed, lifted):
    robots = file_of(f"{USUAL} | Disallow: /cart/ | User-agent: GPTBot | {own}")
    treatment = treatment_of(robotslib.overview(robots), "GPTBot")
    assert treatment.what.startswith(what)
    assert ("Googlebot" in treatment.what) == own.startswith(USUAL)
    assert (written(treatment.listed), written(treatment.lifted)) == (listed, lifted)


@pytest.mark.parametrize(
    ("text", "is_apart"),
    [
        ("Disallow: /a* | Allow: /about", False),
        ("Disallow: /*a* | Allow: /a", False),
        ("User-agent: * | User-agent: Yandex | Disallow: /*a* | Allow: /a", True),
        ("Allow: / | Disallow: /*", True),
    ],
)
def test_yandex_is_apart_only_if_named_or_if_the_whole_site_is_at_stake(text, is_apart):
    _, *others = robotslib.overview(file_of(text)).treatments
    assert any(robotslib.find_bot("YandexBot") in each.bots for each in others) == is_apart


def test_an_outage_is_told_as_such():
    found = robotslib.overview(closing("/a").with_status(503))
    assert "503" in found.summary and not found.families
    assert [each.what for each in found.treatments] == [
        "blocked from the whole site",
        "nothing is blocked",
    ]


def test_one_pattern_under_many_locales_is_one_family():
    robots = closing(*(f"{locale}/cart" for locale in ("", *LOCALES)))
    plain, folded = robotslib.overview(robots).families
    assert (plain.pattern, plain.locales) == ("/cart", ())
    assert (folded.pattern, list(folded.locales), folded.lines) == ("/cart", LOCALES, [3, 4, 5, 6])


def test_a_crowded_folder_is_one_paragraph_but_for_a_rule_with_an_exception():
    robots = for_all(*(f"Disallow: /docs/{n}/" for n in range(300)), "Allow: /docs/7/intro")
    found = robotslib.overview(robots)
    ((_, (crowd, opened)),) = found.lists(found.treatments[0])
    assert (len(crowd.families), crowd.exceptions) == (299, [])
    assert (opened.families[0].words, opened.exceptions[0].lines) == (
        "the folder “/docs/7/”",
        [302],
    )


def test_exceptions_stand_under_the_rule_that_they_open():
    robots = for_all(
        "Disallow: /a/", "Disallow: /b/", "Disallow: /c/", "Allow: /b/x", "Allow: /*.woff2"
    )
    found = robotslib.overview(robots)
    assert [(f.role, f.lines, [e.lines for e in f.exceptions]) for f in found.families] == [
        (Role.CLOSES, [2], [[6]]),
        (Role.CLOSES, [3], [[5], [6]]),
        (Role.CLOSES, [4], [[6]]),
    ]


def test_rules_that_change_nothing_are_not_told_as_closed():
    robots = lines("Disallow: /a", "User-agent: *", "Disallow: /", "Allow: /", "Disallow: cart")
    found = robotslib.overview(robots)
    assert found.treatments[0].what == "nothing is blocked"
    assert [each.role for each in found.roles.values()] == [
        Role.UNREAD,
        Role.OVERRULED,
        Role.OPENS,
        Role.MATCHES_NOTHING,
    ]


def test_a_locale_that_lacks_a_rule_is_a_hole():
    patterns = [locale + stem for stem in ("/api/", "/cart") for locale in LOCALES][:-1]
    (hole,) = robotslib.overview(closing(*patterns)).holes
    assert hole.message == "3 of 4 locales block “/cart”; “/pl/” does not."
    assert (hole.lines, hole.patterns, hole.example) == ((6, 7, 8), ("/pl/cart",), "/pl/cart")
    assert hole.message[:-1] in str(robotslib.overview(closing(*patterns)))
    assert not robotslib.overview(closing(*patterns, "/pl/c")).holes


def test_a_locale_with_a_variant_of_its_own_has_no_hole():
    shops = [f"{locale}/shop/en/" for locale in LOCALES[:3]]
    robots = closing(*(f"{locale}/api/" for locale in LOCALES), *shops, "/pl/shop/pl/")
    assert not robotslib.overview(robots).holes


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
    assert managed.lines == (1, 2, 3, 4, 5) and sitemaps.lines == (9,)
    assert "17,280 pages a day" in delay.words and "Bingbot" in delay.words
    assert "yes to search and no to AI training" in wishes.words
    assert "Yandex" in clean.words and clean.lines == (8,)


def test_what_does_not_fit_the_text_is_counted():
    pairs = [line for n in range(300) for line in (f"Disallow: /f{n}/", f"Allow: /f{n}/{n}x")]
    groups = [line for n in range(99) for line in (f"User-agent: b-{n:02}", f"Disallow: /{n}x")]
    text = str(robotslib.overview(for_all(*pairs, *groups)))
    assert len(text.splitlines()) <= MOST_LINES and re.search(r"and \d+ more lines", text)


@pytest.mark.parametrize("steps", [0, 40, 150, 300])
def test_a_spent_budget_is_owned_up_to_and_loses_no_rule(steps):
    robots = for_all(
        *(f"Disallow: /*a*{n}" for n in range(5)),
        "Allow: /*b*c*d",
        "User-agent: GPTBot",
        "Disallow: /*e",
    )
    found = robotslib.overview(robots, steps=steps)
    assert not found.complete and "too complex" in found.summary
    assert "may crawl everything." not in found.summary
    check_families(robots, found)


def test_a_login_in_the_file_is_not_passed_on():
    url = "https://name:s3cret@example.com/a"
    found = robotslib.overview(for_all(f"Disallow: {url}", f"Sitemap: {url}"))
    for shown in (str(found), found._repr_html_()):
        assert "s3cret" not in shown


def test_records_have_a_row_for_each_rule():
    assert robotslib.overview(closing("/cart/")).records() == [
        {
            "line": 2,
            "rule": "Disallow: /cart/",
            "role": "closes",
            "family": "the folder “/cart/”",
            "bots": "Googlebot, Bingbot and most other bots",
            "example": "/cart/",
        }
    ]


def test_each_remark_names_the_bots_that_it_is_about():
    (_, apart) = robotslib.overview(file_of("Disallow: /* | Allow: /")).treatments
    on_yandex, on_ads = sorted(apart.remarks, key=lambda remark: "Yandex's" not in remark)
    assert on_yandex.startswith("YandexBot") and "AdsBot" not in on_yandex
    assert on_ads.startswith("AdsBot-Google") and "YandexBot" not in on_ads


@given(files)
def test_the_summary_lists_what_is_closed_only_where_that_is_all(robots):
    found = robotslib.overview(robots)
    if "nothing is blocked" in found.summary and " except what " not in found.summary:
        rules = [entry.rule for entry in found.treatments[0].bot_set.closed]
        assert all(in_words(rule.pattern) in found.summary for rule in rules)
        as_told = file_of(" | ".join(["Allow:", *map(str, rules)]))
        assert allowed_paths(as_told, GOOGLEBOT) == allowed_paths(robots, GOOGLEBOT)


def test_what_a_wider_rule_blocks_is_not_said_to_be_unblocked(reference):
    found = robotslib.overview(robotslib.load(reference / "real" / "www.eventbrite.com.txt"))
    bings = treatment_of(found, "Bingbot")
    assert "*?s*" in written(bings.listed) and "*?sort*" not in written(bings.lifted)
