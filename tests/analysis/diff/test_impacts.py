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
    bots, paths = [*SOME_BOTS, "YandexBot", "Bingbot"], ALL_PATHS[:85]
    before, after = old.matrix(bots, paths), new.matrix(bots, paths)
    records = robotslib.diff(old, new, bots, urls=paths).impacts.records()
    assert sorted((r["url"], r["bot"], r["after"] == "allowed") for r in records) == sorted(
        (now.address.text, now.bot.name, now.allowed)
        for was, now in zip(before.cells(), after.cells(), strict=True)
        if was.allowed != now.allowed
    )


def test_the_urls_of_either_site_are_judged_by_their_paths():
    impacts = robotslib.diff(LIVE, STAGING, urls=URLS, weights=[473_850, 927, 148_000]).impacts
    assert "blocks 2 URLs with 148,927 of 622,777 clicks (24%) for Googlebot, Bingbot and" in str(
        impacts
    )
    assert not impacts.unjudged
    assert (impacts[0].urls, impacts[0].clicks) == ([URLS[2], URLS[1]], 148_927)


def test_an_all_clear_speaks_only_for_what_was_judged():
    urls = ["/cart/", "https://www.shop.test/blog/a", "mailto:a@shop.test"]
    impacts = robotslib.diff(LIVE, STAGING, urls=urls, weights=[10, 90, 0]).impacts
    all_clear, left_out = impacts.notes
    assert "None of your 10 clicks on this site" in all_clear
    for part in ("2 of 3 URLs", "90 of 100 clicks", "https://www.shop.test", "mailto:a@shop.test"):
        assert part in left_out


def test_there_is_no_all_clear_without_a_check():
    elsewhere = robotslib.diff(LIVE, STAGING, urls=["https://b.test/blog/"], weights=[5]).impacts
    (left_out,) = elsewhere.notes
    assert "1 of 1 URL, with 5 of 5 clicks" in left_out and elsewhere.unjudged == [0]
    no_search = robotslib.diff(LIVE, STAGING, "GPTBot", urls=["/blog/"], weights=[5]).impacts
    assert no_search.notes == []
    assert robotslib.diff(LIVE, STAGING).impacts.notes == []


def test_two_files_with_no_origin_are_for_one_host_and_say_which():
    impacts = robotslib.diff(for_all(), for_all("Disallow: /blog/"), urls=URLS).impacts
    assert impacts.rows() == [1]
    assert impacts.matrix.robots.stands_in_for == ("https://shop.test",)
    assert "https://staging.shop.test" in impacts.notes[-1]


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
