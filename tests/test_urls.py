import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib.address_list import Urls
from robotslib.urls import read_address, read_origin

HTTPS = "https://example.com"


@pytest.mark.parametrize(
    ("typed", "origin", "path"),
    [
        (" /a ", None, "/a"),
        ("//a//b?", None, "//a//b?"),
        ("HTTPS://Example.com:443/A#top", HTTPS, "/A"),
        ("https://example.com?a=1", HTTPS, "/?a=1"),
        ("https://user:secret@example.com", HTTPS, "/"),
        ("http://example.com:8080/", "http://example.com:8080", "/"),
        ("https://bücher.de/ü x%c3%bc%2f", "https://xn--bcher-kva.de", "/%C3%BC%20x%C3%BC%2F"),
        ("http://[0:0::1]:80/a", "http://[::1]", "/a"),
        ("example.com/a", HTTPS, "/a"),
        ("www.example.com", "https://www.example.com", "/"),
        ("localhost:8000/a", "https://localhost:8000", "/a"),
        ("blog/post", None, "/blog/post"),
        ("guide.pdf", None, "/guide.pdf"),
        ("index.php/a", None, "/index.php/a"),
        ("v1.2/docs", None, "/v1.2/docs"),
        ("?a=1", None, "/?a=1"),
    ],
)
def test_reading_what_people_type(typed, origin, path):
    assert read_address(typed)[1:] == (origin, path, "")


def test_the_loaded_file_settles_what_has_no_scheme():
    assert read_address("Example.com", "http://example.com")[1:3] == ("http://example.com", "/")
    assert read_address("a.example.com/x", "http://example.com").origin == "http://a.example.com"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "empty"),
        ("example.com", "site or a path"),
        ("john.doe/profile", "site or a path"),
        ("mailto:a@example.com", "not the URL of a web page"),
        ("ftp://example.com/a", "not the URL of a web page"),
        ("https://", "no valid host"),
        ("https://example.com:99999/", "no valid host"),
        ("https://exa mple.com/", "no valid host"),
        ("/a\tb", "tab"),
        ("#top", "fragment"),
        pytest.param("/" + "a" * 16_384, "16 KiB", id="long"),
    ],
)
def test_what_can_not_be_read_gets_its_cause(typed, cause):
    with pytest.raises(robotslib.RobotsError, match=cause):
        read_address(typed)
    assert cause in Urls.of([typed])[0].problem


@given(st.sampled_from(["", "/", "https://", "https://a.com/", "www."]), st.text(max_size=12))
def test_any_text_is_read_alike_by_both_readers_or_refused(start, rest):
    try:
        address = read_address(start + rest)
    except robotslib.RobotsError:
        return
    assert list(Urls.of([start + rest])) == [address]
    assert read_address(f" {start}{rest} ") == address
    assert read_address(address.path).path == address.path


@pytest.mark.parametrize("site", ["example.com", "Example.com/a?b", "https://example.com:443/a"])
def test_a_site_is_a_host_or_any_url_on_it(site):
    assert read_origin(site) == HTTPS


@pytest.mark.parametrize(
    "url", ["http://example.com/", "https://www.example.com/", f"{HTTPS}:8443/"]
)
def test_another_scheme_host_or_port_is_not_covered(url):
    robots = robotslib.parse("User-agent: *\nDisallow: /", origin="example.com")
    assert robots.matrix(["GPTBot"], [url, f"{HTTPS}/", "/"]).allowed("GPTBot") == [
        None,
        False,
        False,
    ]
    assert robots.explain("GPTBot", url).allowed is None
    with pytest.raises(robotslib.NotCoveredError, match="on another host"):
        robots.allowed("GPTBot", url)
    assert robotslib.parse(robots.text).allowed("GPTBot", url) is False
