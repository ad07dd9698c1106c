import gzip

import pytest

import robotslib
from robotslib.common import progress
from robotslib.sources import sitemaps


def index(*urls):
    entries = "".join(f"<sitemap><loc>{url}</loc></sitemap>" for url in urls)
    return f"<sitemapindex>{entries}</sitemapindex>"


def robots_for(site, *paths):
    return robotslib.parse("".join(f"Sitemap: {site.url}{path}\n" for path in paths), site.url)


def test_indexes_entities_gzip_and_a_failure(site):
    site.routes |= {
        "/index": index(*(site.url + path for path in ("/index", "/a", "/gone", "/b"))),
        "/a": gzip.compress(b"<urlset><url><loc>https://a.test/?x=1&amp;y=2</loc></url></urlset>"),
        "/b": "https://a.test/b\n",
    }
    found = robotslib.load_sitemaps(robots_for(site, "/index"), allow_private=True)
    assert found.urls == ["https://a.test/?x=1&y=2", "https://a.test/b"]
    assert found.partial and "status 404" in found.notes[0]
    assert len(site.requests) == 4


@pytest.mark.parametrize(
    ("limit", "note"), [("MAX_SITEMAPS", "first 3 sitemaps"), ("MAX_URLS", "3 URLs")]
)
def test_past_a_limit_the_result_is_marked_partial(site, monkeypatch, limit, note):
    monkeypatch.setattr(sitemaps, limit, 3)
    site.routes |= {f"/{n}": f"https://a.test/{n}" for n in range(9)}
    found = robotslib.load_sitemaps(robots_for(site, *site.routes), allow_private=True)
    assert (len(found.urls), found.partial) == (3, True)
    assert note in found.notes[0]


def test_cancelling_stops_the_requests(site):
    def cancel(message):
        raise InterruptedError(message)

    token = progress.listener.set(cancel)
    with pytest.raises(InterruptedError, match="Loading sitemaps: 0 of 50"):
        robotslib.load_sitemaps(robots_for(site, *(f"/{n}" for n in range(50))), allow_private=True)
    progress.listener.reset(token)
    assert len(site.requests) <= 4


def test_sitemaps_and_pages_go_through_the_guard(site):
    with pytest.raises(robotslib.RobotsError, match="not a public address"):
        robotslib.load_sitemaps(robots_for(site, "/a"))
    with pytest.raises(robotslib.RobotsError, match="not a public address"):
        robotslib.page_resources(site.url)
    assert site.requests == []


def test_a_sitemaps_encoding_is_the_declared_one_or_a_guess_that_is_owned(site):
    xml = '<?xml version="1.0" encoding="macintosh"?><urlset><url><loc>/café</loc></url></urlset>'
    site.routes |= {"/a": xml.encode("mac-roman"), "/b": "https://a.test/menü".encode("cp1252")}
    found = robotslib.load_sitemaps(robots_for(site, "/a", "/b"), allow_private=True)
    assert (found.urls, found.partial) == (["/café", "https://a.test/menü"], False)
    (note,) = found.notes
    assert "/b”: The file's encoding is a guess" in note


def test_a_page_is_read_in_the_charset_that_it_is_served_in(site):
    for charset, saved_as in [("macintosh", "mac-roman"), ("nonsense", "utf-8")]:
        headers = {"Content-Type": f"text/html; charset={charset}"}
        site.routes["/"] = (200, headers, "<img src=/café.png>".encode(saved_as))
        found = robotslib.page_resources(site.url, allow_private=True)
        assert found.urls[1:] == [f"{site.url}/café.png"]


def test_a_pages_resources(site):
    site.routes["/shop/"] = """
        <link rel=canonical href=/no><LINK REL="Stylesheet" href="a.css?v=1&amp;b"><a href=/no></a>
        <script src="//cdn.test/app.js"></script><script>"<img src=/no>"</script>
        <img src="data:image/gif;base64,AA" srcset="/w_1,h_1/s.png 1x, /l.png 2x"><![odd]>"""
    own = [site.url + path for path in ("/shop/", "/shop/a.css?v=1&b", "/w_1,h_1/s.png", "/l.png")]
    found = robotslib.page_resources("/shop/", site.url, allow_private=True)
    assert found.urls == [*own[:2], "http://cdn.test/app.js", *own[2:]]


def test_the_icon_and_the_preview_image_have_bots_of_their_own(site):
    site.routes["/"] = """
        <link rel="Shortcut Icon" href=/f.ico><link rel=apple-touch-icon href=/t.png>
        <meta property="og:image" content=" /card.png "><meta property=og:image:width content=9>
        <meta name=twitter:image content=/both.png><img src=/both.png><script src=/a.js></script>"""
    found = robotslib.page_resources(site.url, allow_private=True)
    previews = {"facebookexternalhit", "Twitterbot", "LinkedInBot", "Slackbot-LinkExpanding"}
    assert {
        url.removeprefix(site.url): {bot.name for bot in found.fetched_by[url]}
        for url in found.urls
    } == {
        "/": {"Googlebot", *previews},
        "/f.ico": {"Googlebot-Image"},
        "/t.png": {"Googlebot-Image"},
        "/card.png": previews,
        "/both.png": {"Googlebot", "Googlebot-Image", *previews},
        "/a.js": {"Googlebot"},
    }
    assert {bot.name for bot in found.bots} == {"Googlebot", "Googlebot-Image", *previews}
