"""A login is split off where a URL comes in, and taken out where a file's text goes out."""

import pytest

from robotslib.app import packing
from robotslib.app.links import read_link, unpack_json

FILE = "User-agent: *\nDisallow: /a\nAllow: /a/b\n"
SECRET_URLS = ["https://bob:S3CRET@host.example/s.xml", "https://bob:S3CRET#1@host.example/s.xml"]


def unpacked(text):
    """All that a link or a saved scenario holds."""
    parts = [part for part in read_link(text).data.split(".") if len(part) > 2]
    return str([unpack_json(part, 10**7) for part in parts])


@pytest.mark.parametrize("url", SECRET_URLS)
def test_no_export_has_a_password_of_the_file_but_the_file_itself(tab, url):
    content = f"# see {url}\n{FILE}Sitemap: {url}\n"
    tab.upload(content).upload(content + "Disallow: /c", "live.txt", "compare_upload")
    assert tab.download("robots.txt") == content.encode()
    sent = [
        unpacked(tab.share()),
        unpacked(tab.download("Scenario").decode()),
        unpacked(tab.click("Make a quiz from this file").notice.link),
        tab.download("Report").decode(),
    ]
    for text in sent:
        assert "host.example" in text and "S3CRET" not in text


@pytest.mark.parametrize("url", SECRET_URLS)
@pytest.mark.parametrize("name", ["Overview", "Changes", "Problems"])
def test_no_tab_shows_a_password(tab, url, name):
    tab.upload(FILE).append(f"Sitemap: {url}\nDisallow: {url}\n").click(name)
    assert "S3CRET" not in tab.html("open_tab")


@pytest.mark.parametrize("export", ["Share", "Scenario", "Make a quiz from this file"])
def test_a_rule_that_would_change_is_named_before_anything_is_made(tab, export):
    tab.upload(f"{FILE}Disallow: /go?to={SECRET_URLS[0]}\n").click(export)
    assert "line 4" in tab.notice.text.lower() and not tab.notice.link and not tab.saved
    tab.click("Continue")
    sent = unpacked(tab.saved["scenario.robotslib"].decode() if tab.saved else tab.notice.link)
    assert "/go?to=https://host.example" in sent and "S3CRET" not in sent


def test_a_link_has_no_typed_urls_password(tab):
    tab.upload(FILE).list_urls("https://bob:S3CRET@a.test/a", "bob:S3CRET@a.test/b")
    assert "S3CRET" not in unpacked(tab.share()) + tab.download("Matrix as CSV").decode()


@pytest.mark.parametrize(
    "url",
    ["/login?next=https://example.com&email=jo@b.com", "http://localhost:3000/@alice", "/a@2x.png"],
)
def test_an_at_sign_that_is_no_login_comes_back_from_a_link(profile, tab, url):
    link = tab.upload("User-agent: *\nDisallow: /*@").list_urls(url).share()
    opened = profile.as_somebody_else().explainer(link)
    assert (opened.now.typed, opened["why"].address.text, opened["why"].allowed) == (
        url,
        url,
        False,
    )


@pytest.mark.parametrize("login", ["bob:Tr@{host}/77", "bob:2024#Summer"])
def test_a_password_with_no_clear_end_is_neither_sent_nor_shown_nor_kept(tab, site, login):
    url = f"http://{login.format(host=site.host)}@{site.host}/"
    assert "%40" in tab.upload(FILE).fetch(url).notice.text and site.requests == []
    tab.list_urls(url, "/a")
    assert tab["matrix"].urls == ["/a"] and "bob:" not in tab.text()
    assert "bob" not in packing.unpack(tab.storage["draft"]).typed + unpacked(tab.share())


def test_a_fetch_without_a_login_sends_none(tab, site):
    site.routes["/robots.txt"] = f"{FILE}Sitemap: {site.url}/map.xml"
    site.routes["/map.xml"] = f"{site.url}/a"
    for address in (f"http://bob:S3CRET@{site.host}/page", site.url):
        tab.fetch(address).click("Sitemaps")
        assert "S3CRET" not in tab.html() + unpacked(tab.share())
    assert [login is not None for _, login in site.logins] == [True, True, False, False]


def test_a_fetched_page_goes_when_another_site_is_loaded(tab, site, other_site):
    site.routes["/robots.txt"] = other_site.routes["/robots.txt"] = FILE
    tab.upload(FILE).list_urls("/my-own").fetch(f"{site.url}/page?preview=TOKEN").click("Same site")
    assert "TOKEN" in tab.now.typed
    tab = tab.reload().fetch(other_site.url)
    assert not tab.now.urls and "TOKEN" not in unpacked(tab.share())
