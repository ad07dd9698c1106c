import re

import pytest

import robotslib
from robotslib.analysis.examples import contested_urls, example_of, sample_urls
from robotslib.analysis.shapes import shapes_of
from robotslib.bots import DEFAULT_BOTS
from tests.files import WORKED_EXAMPLE, for_all


@pytest.mark.parametrize(
    ("pattern", "path"),
    [
        ("/cart", "/cart"),
        ("/*.pdf$", "/example.pdf"),
        ("/*/print/", "/example/print/"),
        ("/*?sort=", "/example?sort=1"),
        ("*&height*", "/?page=2&height=1"),
        ("/*?*size=", "/example?size=1"),
        ("/search*ship_to=*", "/search?ship_to=1"),
        ("/*.html*replyto", "/example.html?replyto=1"),
        ("/misc/*.css?", "/misc/example.css?page=2"),
        ("/wiki/Special:", "/wiki/Special:example"),
        ("cart/", None),
        ("/a?b?c", None),
        ("/{{admin}}/", None),
    ],
)
def test_a_made_up_path_is_one_that_a_site_could_have(pattern, path):
    assert sample_urls(for_all(f"Disallow: {pattern}"))[1:2] == ([path] if path else [])


def test_an_example_is_the_most_natural_path_that_fits():
    assert example_of(["/*.pdf"], lambda path: True) == "/example.pdf"
    assert example_of(["/a*"], lambda path: path != "/a").startswith("/a")
    assert example_of(shapes_of("cart"), lambda path: True) is None


def test_every_group_in_use_is_tried():
    urls = sample_urls(robotslib.parse(WORKED_EXAMPLE))
    assert urls[0] == "/" and len(urls) == 12
    assert {"/cart/", "/cart", "/blog/guides/", "/example.pdf?ref=mail"} <= set(urls)


def test_rules_meet_only_where_a_url_could_be():
    robots = for_all("Disallow: /*webm$", "Allow: /sitemap.xml", "Allow: /videos/")
    assert list(contested_urls(robots, DEFAULT_BOTS)) == ["/videos/example.webm"]


@pytest.mark.slow
def test_no_real_file_gives_an_odd_url(reference):
    for path in sorted((reference / "real").iterdir()):
        robots = robotslib.parse(path.read_bytes())
        for url in sample_urls(robots):
            assert robots.address(url).path == url
            assert not re.search(r"[*$]|\?.*\?|[?&=]$|^[^?]*&", url) or f"{url}$" in robots.text
