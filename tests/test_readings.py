from dataclasses import fields

import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib.explain.caveats import DEPARTURES
from robotslib.readings import GOOGLE, YANDEX, Reading
from tests import naive
from tests.files import for_all, lines
from tests.untidy_files import BOTS, PATHS, parted_files, untidy_files

OVERSIZED = for_all("Disallow: /", "#" * 512_000)


@pytest.mark.parametrize("files", [untidy_files, parted_files], ids=["untidy", "parted"])
@given(st.data())
def test_every_way_of_asking_agrees_with_the_naive_reader(files, data):
    text = data.draw(files)
    robots = robotslib.parse(text)
    grid = robots.matrix(BOTS, PATHS)
    for bot, names in BOTS.items():
        yandex = bot.startswith("Yandex")
        rules = naive.rules_for(text, names, yandex, bing=bot == "Bingbot")
        for path, in_matrix, allowed in zip(PATHS, *grid.column(bot), strict=True):
            expected, why = naive.winner(rules, path, yandex), robots.explain(bot, path)
            assert (why.winner and why.winner[:3]) == expected
            assert in_matrix == why.winner == next(iter(why.matches), None)
            assert allowed is why.allowed is (expected is None or expected[1])
            assert not expected or why.winner.length == naive.length(expected[2], yandex)


@pytest.mark.parametrize(
    ("bot", "files"),
    [("YandexBot", untidy_files), ("Bingbot", parted_files)],
    ids=["Yandex", "Bing"],
)
@given(st.data())
def test_google_is_mentioned_exactly_where_it_differs(bot, files, data):
    text = data.draw(files)
    robots = robotslib.parse(text)
    for path in PATHS[:13]:
        why = robots.explain(bot, path)
        differs = naive.allowed(text, BOTS[bot], path) != why.allowed
        assert str(why).count("By Google's rules") == differs


@pytest.mark.parametrize(
    ("robots", "path", "allowed", "phrase"),
    [
        (for_all("Allow: /", "Disallow: /*"), "/a", True, "does not count “*”"),
        (for_all("Disallow:", "Disallow: /"), "/a", True, "empty “Disallow:” as “Allow: /”"),
        (for_all("Disalow: /a"), "/a", True, "misspelt"),
        (lines("User-agent: * extra", "Disallow: /"), "/", True, "more than the name"),
        (for_all("Disallow: /d", "Allow: /d/index.html"), "/d/", False, "index page"),
        (for_all("Disallow: /").with_status(206), "/", True, "only when it comes with status 200"),
        (for_all().with_status(429), "/", True, "status 429"),
        (for_all().with_status(503), "/", True, "server error"),
        (OVERSIZED, "/", True, "over 500 KiB"),
    ],
)
def test_each_departure_turns_a_verdict_and_is_named(robots, path, allowed, phrase):
    why = robots.explain("YandexBot", path)
    assert (why.allowed, robots.allowed("Googlebot", path)) == (allowed, not allowed)
    (caveat,) = why.caveats
    assert caveat.startswith("Yandex ")
    assert phrase in caveat
    assert "blocks everything" not in why.headline


@pytest.mark.parametrize(
    "between",
    ["Crawl-delay: 5", "Sitemap: https://a.test/s.xml", "Content-Signal: ai-train=no", "X: y"],
)
@pytest.mark.parametrize("bot", ["Bingbot", "AdIdxBot"])
def test_to_bing_another_line_ends_a_run_of_names(bot, between):
    robots = for_all(between, "User-agent: __usage_ai-training", "Disallow: /")
    why = robots.explain(bot, "/")
    assert (why.allowed, why.choice.name, robots.allowed("Googlebot", "/")) == (True, "*", False)
    (caveat,) = why.caveats
    assert caveat.startswith("Bing ")
    assert all(fact in caveat for fact in ("new group", "Google", "would be blocked"))


@pytest.mark.parametrize("between", ["", "# note: none", "two words"])
def test_to_bing_too_a_line_without_a_key_ends_nothing(between):
    why = for_all(between, "User-agent: CCBot", "Disallow: /").explain("Bingbot", "/")
    assert (why.allowed, why.caveats) == (False, ())


def test_bing_left_without_rules_does_not_fall_back_to_the_star():
    robots = for_all(
        "Disallow: /a", "User-agent: Bingbot", "Crawl-delay: 5", "User-agent: X", "Disallow: /b"
    )
    assert robots.matrix(["Bingbot"], ["/a", "/b"]).allowed("Bingbot") == [True, True]


def test_every_field_of_a_reading_has_its_words():
    assert set(DEPARTURES) == {field.name for field in fields(Reading)} - {"name"}


@pytest.mark.parametrize(
    ("status", "verdicts"),
    [
        (404, [True, True, True]),
        (429, [False, True, True]),
        (500, [False, True, True]),
        (None, [False, False, True]),
    ],
)
def test_what_google_yandex_and_amazon_make_of_a_status(status, verdicts):
    robots = for_all("Disallow: /").with_status(status)
    assert [robots.allowed(bot, "/") for bot in ("Googlebot", "YandexBot", "Amzn-User")] == verdicts


def test_lengths_are_as_that_crawler_counts_them():
    robots = for_all("Disallow: /*.pdf$")
    records = robots.matrix(["Googlebot", "YandexBot"], ["/a.pdf"]).records()
    assert [record["length"] for record in records] == [7, 5]


def test_any_name_can_be_judged_in_any_reading():
    robots = for_all("Allow: /", "Disallow: /*")
    assert robots.allowed(robotslib.find_bot("*").read_as(YANDEX), "/")
    assert not robots.allowed(robotslib.find_bot("YandexBot").read_as(GOOGLE), "/")


def test_groups_can_be_looked_up_for_a_bots_name():
    robots = robotslib.parse("User-agent: *\nDisalow: /a")
    assert robots.has_group_for("*", "YandexBot") and robots.rules_under("*", "Googlebot")
    assert not robots.rules_under("*", "YandexBot")
