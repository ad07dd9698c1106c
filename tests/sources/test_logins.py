import base64
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib.cli import main
from robotslib.sources import web
from robotslib.sources.blocking import wait_for
from robotslib.sources.lists.reading import read_typed
from robotslib.sources.other_sites import fetch_others
from robotslib.urls import read_address, read_login, read_url, without_logins

RULES = b"User-agent: *\nDisallow: /cart/\n"
BASIC = "Basic " + base64.b64encode(b"ann:s3cret").decode()
NEXT = "/login?next=https://example.com&email=jo@b.com"


def with_login(site, path=""):
    return f"http://ann:s3cret@{site.host}{path}"


def locked(body):
    def route(handler):
        handler.send_response(200 if handler.headers["Authorization"] == BASIC else 401)
        handler.end_headers()
        handler.wfile.write(body)

    return route


def assert_no_login(*things):
    shown = " ".join(f"{thing} {thing!r}" for thing in things)
    assert "s3" not in shown and "ann:" not in shown


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("ann:s3cret", b"ann:s3cret"),
        ("token", b"token:"),
        (":s3cret", b":s3cret"),
        ("ann@a.test:s3@cret", b"ann@a.test:s3@cret"),
        ("ann:s3%40cr%C3%A9t", "ann:s3@crét".encode()),
        ("CORP\\ann:s3:cret", b"CORP\\ann:s3:cret"),
        *((f"ann:s3{mark}cret", f"ann:s3{mark}cret".encode()) for mark in " ,"),
        ("ann:s3%2F%23%3Fcret", b"ann:s3/#?cret"),
    ],
)
def test_a_login_as_people_type_it(written, sent):
    url, bare = f"https://{written}@a.test/logo@2x.png", "https://a.test/logo@2x.png"
    assert read_address(url) == (bare, "https://a.test", "/logo@2x.png", "")
    assert (read_login(url).origin, read_login(url).credentials) == ("https://a.test", sent)
    assert without_logins(f"Sitemap: {url} # me@a.test\r\n") == f"Sitemap: {bare} # me@a.test\r\n"
    if " " not in written:  # Elsewhere in a text, a URL ends at a space.
        assert without_logins(f"{url}\t3") == f"{bare}\t3"


UNCLEAR = [
    *(f"https://ann:s3{mark}cret@a.test/" for mark in "/#?"),
    "ann:s3/cret@a.test:8443",
    "https://ann:s3@in.test/77@a.test/",
    "https://ann:2024#s3cret@a.test/",
    "https://ann:s3cret#1@a.test/s.xml",
]


@pytest.mark.parametrize("url", UNCLEAR)
def test_a_password_with_no_clear_end_is_refused_and_nothing_is_asked_or_shown(
    url, monkeypatch, capsys
):
    monkeypatch.setattr(web, "download", lambda *_, **__: pytest.fail("A request was made."))
    for read in (
        read_address,
        read_url,
        read_login,
        robotslib.fetch,
        robotslib.load,
        robotslib.page_resources,
    ):
        with pytest.raises(robotslib.RobotsError, match=r"%40.*%2F.*%3F.*%23") as refusal:
            read(url)
        assert_no_login(refusal.value)
    grid = robotslib.parse(RULES).matrix(["GPTBot"], [url])
    assert grid.allowed("GPTBot") == [None]
    for listed in (read_typed(f"/a\n{url}"), robotslib.read_urls(f"URL,Clicks\n/a,1\n{url},2")):
        assert (listed.urls, listed.skipped) == (["/a"], 1)
        assert_no_login(listed.skips)
    assert main(["lint", url]) == 2
    assert_no_login(grid.records(), grid.explain("GPTBot", grid.addresses[0]), *capsys.readouterr())


@pytest.mark.parametrize(
    ("url", "path"),
    [
        ("http://localhost:3000/@alice", "/@alice"),
        ("http://localhost:3000/logo@2x.png", "/logo@2x.png"),
        ("/logo@2x.png", "/logo@2x.png"),
        (NEXT, NEXT),
        (f"https://a.test{NEXT}", NEXT),
    ],
)
def test_an_at_sign_in_a_path_is_never_rewritten(url, path):
    why = robotslib.parse(RULES).explain("GPTBot", url)
    assert (why.address.text, why.path) == (url, path)
    assert read_typed(url).urls == robotslib.read_urls(url).urls == [url]
    assert without_logins(url) == url
    assert path in str(why) and path in why.summary


@pytest.mark.parametrize("start", ["", " ", "https://"])
def test_a_login_goes_from_a_listed_url_with_a_scheme_or_none(start):
    url, bare = f"{start}ann:s3cret@a.test/b", f"{start.strip()}a.test/b"
    assert read_typed(f"/a\n{url}").urls == ["/a", bare]
    assert robotslib.read_urls(f'Rank,URL\n1,/a\n2,"{url}"').urls == ["/a", bare]


@pytest.mark.parametrize(
    "start", ["ftp://", "https:/", "Sitemap: ", "Sitemap: //", "/?to=http://", "# https://"]
)
def test_a_login_goes_from_a_files_text_with_any_scheme_or_none(start):
    assert without_logins(f"/a\n{start}ann:s3cret@a.test/b") == f"/a\n{start}a.test/b"


def test_a_site_may_have_a_login_and_no_scheme():
    assert read_url("ann:s3%2Fcret@a.test:8443").text == "https://a.test:8443"
    assert read_login("ann:s3cret@a.test:8443").origin == "https://a.test:8443"
    assert read_login("a.test/?to=http://ann:s3cret@b.test") is None


@pytest.mark.parametrize(
    "text",
    [
        "https://a.test/@ann",
        "https://a.test:8080/@ann?to=me@a.test",
        "https://a.test?to=me@a.test",
        "http://[::1]:8080/@ann",
        "/a//logo@2x.png",
        "# See https://a.test, or write to me@a.test or mailto:me@a.test",
        "# https://a.test: ask me@a.test",
        "https://a.test,me@a.test",
        "Disallow:/a@b/\nDisallow:*@a.test/\nUser-agent:bot@a.test",
        "a.test:8080/@ann",
        "mailto:me@a.test",
    ],
)
def test_what_is_no_login_stays(text):
    assert without_logins(text) == text


@given(
    st.sampled_from(["https://", "HTTP://", "ftp://", "", "//", " https://"]),
    st.text("ab1:@%!,'", max_size=4),
    st.sampled_from(["a.test", "a.test:99999", "a test", "[::1]", "a..b"]),
    st.sampled_from(["", "/", "/a\x00b", "#a", "/" + "a" * 17_000]),
)
def test_neither_an_address_nor_its_refusal_holds_the_login(scheme, more, host, rest):
    for read in (read_address, read_url):
        try:
            assert_no_login(read(f"{scheme}ann:s3{more}@{host}{rest}"))
        except robotslib.RobotsError as error:
            assert_no_login(error)


def test_a_list_holds_no_login():
    url = "https://ann:s3cret@a.test/a"
    found = robotslib.read_urls(
        f"Report for {url}\nURL,Clicks\n{url},1\nhttps://a.test/a,2\n"
        f"ann:s3cret@a.test/b,{url}\nftp://ann:s3cret@a.test x,1\nhttps://ann:s3cret@a..b/,1"
    )
    assert (found.urls, found.weights) == (["https://a.test/a", "a.test/b"], [3, 0])
    grid = robotslib.parse(RULES).matrix(["GPTBot"], [url])
    assert_no_login(found, found.urls, found.skips, grid.records(), grid.to_csv())
    assert read_typed(f"{url}\nhttps://a.test/a\nann:s3cret@a.test/a").urls == [
        "https://a.test/a",
        "a.test/a",
    ]


def test_the_login_is_sent_and_kept_out_of_the_result(site):
    site.routes |= {"/robots.txt": (302, {"Location": "/real"}, b""), "/real": locked(RULES)}
    fetched = robotslib.fetch(with_login(site, "/page"), allow_private=True)
    assert fetched.robots.content == RULES
    assert site.logins == [("/robots.txt", BASIC), ("/real", BASIC)]
    why = fetched.robots.explain("GPTBot", with_login(site, "/cart/"))
    assert "another answer" in str(fetched) and str(why).count("another answer") == 1
    assert_no_login(fetched, fetched.login, vars(fetched.robots), why)


def test_a_fetch_without_a_login_sends_none_after_one_with(site):
    robotslib.fetch(with_login(site), allow_private=True)
    robotslib.fetch(site.url, allow_private=True)
    assert site.logins == [("/robots.txt", BASIC), ("/robots.txt", None)]


def test_a_401_says_what_became_of_the_login(site, other_site):
    site.routes["/robots.txt"] = locked(RULES)
    assert "asks for a login" in str(robotslib.fetch(site.url, allow_private=True))
    assert "did not accept" in str(robotslib.fetch(f"http://a:b@{site.host}", allow_private=True))
    other_site.routes["/robots.txt"] = (302, {"Location": with_login(site, "/robots.txt")}, b"")
    fetched = robotslib.fetch(with_login(other_site), allow_private=True)
    assert f"Give a login for {site.url}" in str(fetched)
    assert_no_login(fetched)


def test_the_login_never_crosses_to_another_origin_nor_comes_back(site, other_site):
    site.routes["/robots.txt"] = (302, {"Location": f"{other_site.url}/away"}, b"")
    other_site.routes["/away"] = (302, {"Location": f"{site.url}/back"}, b"")
    robotslib.fetch(with_login(site), allow_private=True)
    assert site.logins == [("/robots.txt", BASIC), ("/back", None)]
    assert other_site.logins == [("/away", None)]


def test_the_login_serves_its_own_origins_sitemaps_pages_and_file(site, other_site):
    site.routes |= {
        "/robots.txt": locked(f"Sitemap: /s\nSitemap: {other_site.url}/s".encode()),
        "/s": locked(with_login(site, "/listed").encode()),
        "/page": locked(f"<img src=a.png><img src={with_login(other_site, '/b.png')}>".encode()),
    }
    fetched = robotslib.fetch(with_login(site), allow_private=True)
    given = {"allow_private": True, "login": fetched.login}
    assert robotslib.load_sitemaps(fetched.robots, **given).urls == [f"{site.url}/listed"]
    resources = [f"{site.url}/page", f"{site.url}/a.png", f"{other_site.url}/b.png"]
    assert robotslib.page_resources("/page", site.url, **given).urls == resources
    assert robotslib.page_resources(with_login(site, "/page"), None, True).urls == resources
    files, _ = wait_for(fetch_others([site.url, other_site.url], **given))
    assert [file.status.code for file in files] == [200, 404]
    assert other_site.logins == [("/s", None), ("/robots.txt", None)]
    with pytest.raises(robotslib.RobotsError, match="asks for a login"):
        robotslib.load_sitemaps(fetched.robots, allow_private=True)


def test_a_sitemap_lines_login_serves_the_sitemaps_that_it_lists(site):
    entries = "".join(
        f"<sitemap><loc>{url}</loc></sitemap>" for url in ("/a", with_login(site, "/gone"))
    )
    site.routes["/index"] = locked(f"<sitemapindex>{entries}</sitemapindex>".encode())
    site.routes["/a"] = locked(b"https://a.test/a")
    robots = robotslib.parse(f"Sitemap: {with_login(site, '/index')}", site.url)
    found = robotslib.load_sitemaps(robots, allow_private=True)
    assert (found.urls, len(found.notes)) == (["https://a.test/a"], 1)
    assert_no_login(found)


def test_the_commands_print_no_login(site, capsys, tmp_path):
    site.routes["/robots.txt"] = locked(RULES)
    (old := tmp_path / "old.txt").write_text(f"Sitemap: {with_login(site, '/s.xml')}")
    (expected := tmp_path / "expected.csv").write_text(f"url,GPTBot\n{with_login(site, '/a')},no")
    assert main(["lint", with_login(site), "--allow-private"]) == 0
    assert "another answer" in capsys.readouterr().err
    assert main(["check", with_login(site), str(expected), "--allow-private"]) == 1
    assert main(["explain", with_login(site), with_login(site, "/a"), "--allow-private"]) == 0
    for form in ([], ["--json"]):
        assert main(["diff", str(old), with_login(site), "--allow-private", *form]) == 1
    assert main(["lint", with_login(site)]) == 2
    assert main(["lint", "ftp://ann:s3cret@a.test"]) == 2
    assert_no_login(*capsys.readouterr())


def file_with(url):
    """A login in a rule, a comment, a Sitemap line and a line that is none of these."""
    return (
        f"User-agent: *\nDisallow: /*?to={url}\nDisallow: {url}\nDisallow: /cart/ # {url}\n"
        f"Sitemap: {url}\n{url}\n"
    )


IN_A_FILE = {
    "plain": "https://ann:s3cret@a.test/s.xml",
    "with a hash": "https://ann:s3cret#1@a.test/s.xml",
    "with a slash": "https://ann:s3/cret@a.test/s.xml",
    "with an at sign": "https://ann:s3@s3.test/77@a.test/s.xml",
    "shortened inside the password": f"https://ann:s3cret{'s3' * 30}@a.test/{'x' * 70}.xml",
    "shortened before the password": f"https://{'n' * 80}ann:s3cret@a.test/{'x' * 30}.xml",
}


@pytest.mark.parametrize("url", IN_A_FILE.values(), ids=IN_A_FILE)
def test_no_result_prints_a_login_that_is_in_the_file(url):
    robots = robotslib.parse(file_with(url), "a.test")
    why, findings = robots.explain("Googlebot", "/cart/"), robotslib.lint(robots)
    results = [
        *(robots, why, why.summary, findings, *findings, *robotslib.suggest(why)),
        *(robotslib.overview(robots), robotslib.ai_policy(robots), robotslib.tidy(robots)),
        robotslib.diff(robotslib.parse(""), robots),
        robotslib.check(robots, {"/*?to=": "allowed", url: "blocked"}),
    ]
    assert_no_login(*map(str, results))
    assert robots.content == file_with(url).encode()


@pytest.mark.parametrize("url", IN_A_FILE.values(), ids=IN_A_FILE)
def test_no_command_prints_a_login_that_is_in_the_file(url, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("new.txt").write_text(file_with(url))
    Path("old.txt").write_bytes(RULES)
    Path("expected.csv").write_text("pattern,GPTBot\n?to=,allowed")
    for command in (
        *("explain new.txt /cart/", "overview new.txt", "check new.txt expected.csv"),
        *("lint new.txt --all", "lint new.txt --json"),
        *("diff old.txt new.txt", "diff old.txt new.txt --json"),
    ):
        main(command.split())
        assert_no_login(*capsys.readouterr())


def test_a_host_line_loses_its_login_too():
    assert without_logins("Host: bob:S3CRET@host.example\n") == "Host: host.example\n"
