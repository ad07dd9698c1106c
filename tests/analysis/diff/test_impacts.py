import pandas
import polars
import pytest
from hypothesis import given

import robotslib
from tests.files import ALL_PATHS, SOME_BOTS, for_all, small_files

LIVE = robotslib.parse("User-agent: *\nDisallow: /cart/\n", "shop.test")
STAGING = robotslib.parse("User-agent: *\nDisallow: /blog/\n", "staging.shop.test")
URLS = ["https://shop.test/", "https://shop.test/blog/a", "https://staging.shop.test/blog/b"]


@given(small_files, small_files)
def test_just_the_urls_flip_that_the_matrices_differ_on(old, new):
    bots, paths = [*SOME_BOTS, "YandexBot"], ALL_PATHS[:85]
    before, after = old.matrix(bots, paths), new.matrix(bots, paths)
    records = robotslib.diff(old, new, bots, urls=paths).impacts.records()
    assert sorted((r["url"], r["bot"], r["after"] == "allowed") for r in records) == sorted(
        (now.address.text, now.bot.name, now.allowed)
        for was, now in zip(before.cells(), after.cells(), strict=True)
        if was.allowed != now.allowed
    )


def test_the_urls_of_either_site_are_judged_by_their_paths():
    impacts = robotslib.diff(LIVE, STAGING, urls=URLS, weights=[473_850, 927, 148_000]).impacts
    assert str(impacts) == (
        "This edit blocks 2 URLs with 148,927 of 622,777 clicks (24%) for all bots.\n"
        "Every URL was judged, by its path alone, though they are on https://shop.test and "
        "https://staging.shop.test."
    )
    assert (impacts[0].urls, impacts[0].clicks) == ([URLS[2], URLS[1]], 148_927)


def test_an_all_clear_speaks_only_for_what_was_judged():
    urls = ["/cart/", "https://www.shop.test/blog/a", "mailto:a@shop.test"]
    impacts = robotslib.diff(LIVE, STAGING, urls=urls, weights=[10, 90, 0]).impacts
    assert impacts.notes == [
        "None of the 10 clicks that could be judged goes to a URL that this edit blocks for a "
        "search engine.",
        "2 of 3 URLs, with 90 of 100 clicks (90%), could not be judged: neither file speaks for "
        "https://www.shop.test, and some rows, such as “mailto:a@shop.test”, are no web address.",
    ]


def test_there_is_no_all_clear_without_a_check():
    elsewhere = robotslib.diff(LIVE, STAGING, urls=["https://b.test/blog/"], weights=[5]).impacts
    assert [note.partition(":")[0] for note in elsewhere.notes] == [
        "1 of 1 URL, with 5 of 5 clicks (100%), could not be judged"
    ]
    no_search = robotslib.diff(LIVE, STAGING, "GPTBot", urls=["/blog/"], weights=[5]).impacts
    assert no_search.notes == ["Every URL in the list was judged."]
    assert robotslib.diff(LIVE, STAGING).impacts.notes == []


def test_an_outage_flips_urls_that_no_rule_matches():
    (impact,) = robotslib.diff(LIVE, LIVE.with_status(503), "GPTBot", urls=["/", "/cart/"]).impacts
    assert impact.urls == ["/"]


@pytest.mark.parametrize(
    "table",
    [
        polars.DataFrame,
        pandas.DataFrame,
        lambda data: pandas.DataFrame(data, index=[7, 3, 5]).convert_dtypes(),
    ],
)
def test_columns_go_straight_in_and_records_straight_out(table):
    pages = table({"url": ["/blog/a", None, "/blog/b"], "clicks": [None, 1, 40]})
    found = robotslib.diff(LIVE, STAGING, "Googlebot", urls=pages["url"], weights=pages["clicks"])
    flipped = polars.DataFrame(found.impacts.records())
    assert flipped["url", "clicks", "rule_after"].rows() == [
        ("/blog/b", 40, "Disallow: /blog/"),
        ("/blog/a", 0, "Disallow: /blog/"),
    ]
    assert found.impacts.unjudged == [1]


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1], "There are 2 URLs and 1 weight"),
        ([1, "1,200"], "'1,200' is not"),
        ([1, -3], "-3 is not"),
        ([1, float("inf")], "inf is not"),
        ("clicks", "as a list or a column"),
        (5, "as a list or a column"),
    ],
)
def test_bad_weights_are_refused(weights, message):
    with pytest.raises(robotslib.RobotsError, match=message):
        robotslib.diff(for_all(), for_all(), urls=["/a", "/b"], weights=weights)


def test_the_heatmap_of_a_change_has_the_users_pages_on_either_site():
    before, after = robotslib.diff(LIVE, STAGING, urls=URLS).matrices(["Googlebot"], most=3)
    assert after.urls == ["/blog/a", "/blog/", "/cart/"]
    assert before.allowed("Googlebot") == [True, True, False]
    assert after.allowed("Googlebot") == [False, False, True]
