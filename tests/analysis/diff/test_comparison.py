import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib import RobotsError, ui
from tests.files import for_all, small_files
from tests.views.page import Page


def site(host, *rules):
    text = for_all(*rules, f"Sitemap: https://{host}/map.xml").text
    return robotslib.parse(text, host)


SITES = {
    "de": site("shop.de", "Disallow: /cart/"),
    "fr": site("shop.fr", "Disallow: /cart/*", "Disallow: /cart/pay"),
    "it": site("shop.it", "Disallow: /cart"),
    "es": site("shop.es", "Disallow: /cart/", "Disallow: /blog/"),
}


def test_hosts_sitemaps_and_spellings_are_no_difference():
    found = robotslib.compare(SITES)
    assert found.alike == [["de", "fr"], ["it"], ["es"]]
    assert "2 files give the same verdict on every URL; these 2 differ" in found.summary
    assert {"/cart", "/blog/"} <= set(found.urls) and "/blog/” is blocked only in “es”" in str(
        found
    )
    assert Page(found._repr_html_()).text.startswith("For Googlebot, 2 files give")


def test_the_users_urls_count_by_their_paths():
    found = robotslib.compare(SITES, urls=["https://shop.de/cartier", "/cartier", "mailto:a@b.c"])
    verdicts = [
        (each["file"], each["verdict"]) for each in found.records() if each["url"] == "/cartier"
    ]
    assert verdicts == [("de", "allowed"), ("fr", "allowed"), ("it", "blocked"), ("es", "allowed")]
    why = found.explain("it", "https://shop.de/cartier")
    assert why.winner.pattern == "/cart" and ui.heatmap(found, selected=why).value == why
    assert found.chart().to_dict(validate=True)["layer"][0]["encoding"]["x"]["field"] == "file"


@pytest.mark.parametrize("files", [[], {"a": for_all()}, {"a": for_all(), "b": "Disallow: /"}])
def test_bad_input_gets_a_message(files):
    with pytest.raises(RobotsError):
        robotslib.compare(files)


@given(st.lists(small_files, min_size=2, max_size=4), st.sampled_from(["Googlebot", "YandexBot"]))
def test_files_are_alike_exactly_when_no_url_parts_them(files, bot):
    found = robotslib.compare({str(number): file for number, file in enumerate(files)}, bot)
    list_of = {int(name): names for names in found.alike for name in names}
    for first, one in enumerate(files):
        for second, other in enumerate(files):
            is_alike = list_of[first] is list_of[second]
            assert is_alike == (not robotslib.diff(one, other, bot).flips)
            parting = [
                url for url in found.urls if one.allowed(bot, url) != other.allowed(bot, url)
            ]
            assert is_alike == (not parting)
