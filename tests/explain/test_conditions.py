"""Every exit prints the conditions under which its verdict is true."""

import csv
import io

import pytest

import robotslib
from robotslib.cli import main
from robotslib.provenance import Source, SourceKind
from robotslib.views.report import client_report
from tests.files import for_all, lines
from tests.sites import closed_port
from tests.views.page import Page

PLAIN = for_all("Disallow: /sale")
URL = "https://example.org/robots.txt"
CASES = {
    "This is a simulation": PLAIN.with_status(503),
    "with a login": PLAIN.copy(source=Source(SourceKind.FETCHED, URL, with_login=True)),
    "any login that the browser had": PLAIN.copy(source=Source(SourceKind.BOOKMARKLET, URL)),
    "came in a link": PLAIN.copy(source=Source(SourceKind.FETCHED, URL, is_shared=True)),
    "was not fetched": PLAIN.copy(origins=("https://a.com",), source=Source(SourceKind.FILE, "a")),
    "an edited copy": PLAIN.add_rule("Allow: /x"),
    "stop after 500 KiB": robotslib.parse(PLAIN.text + ("#" * 99 + "\n") * 5200),
    "a web page": robotslib.parse("<html>Not found</html>"),
    "UTF-16": robotslib.parse(PLAIN.text.encode("utf-16")),
}


@pytest.mark.parametrize("words", CASES)
def test_each_exit_has_the_condition(words):
    robots = CASES[words]
    why, (row,) = robots.explain("Googlebot", "/sale"), rows_of(robots.matrix("Googlebot", "/sale"))
    exits = (str(why), why.summary, row["conditions"], Page(client_report(robots)).text)
    assert [words in text for text in exits] == [True] * 4


def rows_of(matrix):
    return list(csv.DictReader(io.StringIO(matrix.to_csv())))


def test_a_plain_file_has_none():
    assert PLAIN.conditions == ()


def test_a_copied_answer_says_whose_addition_opens_a_folder():
    why = for_all("Disallow: /", "Allow: /d/index.html").explain("Googlebot", "/d/")
    assert "Google also allows the folder" in why.summary


def test_a_redirect_loop_is_not_told_as_a_404(site, capsys):
    site.routes["/robots.txt"] = (302, {"Location": "/robots.txt"}, b"")
    why = robotslib.load(site.url, allow_private=True).explain("Googlebot", "/")
    assert why.allowed and "a broken redirect" in why.headline and "in a loop" in why.summary
    assert main(["lint", site.url, "--allow-private"]) == 0
    assert "in a loop" in capsys.readouterr().err


def test_load_raises_when_no_answer_comes():
    with closed_port() as port:
        with pytest.raises(robotslib.RobotsError, match="connection failed"):
            robotslib.load(f"http://127.0.0.1:{port}", allow_private=True)
        assert robotslib.fetch(f"http://127.0.0.1:{port}", allow_private=True).status is None


def test_supposing_a_200_gives_no_verdicts_by_a_file_that_never_came(site):
    site.routes["/robots.txt"] = (503, {}, b"")
    unread = robotslib.load(site.url, allow_private=True).with_status(200)
    assert unread.explain("Googlebot", "/").headline.startswith("No verdict")
    for ask in (lambda: unread.allowed("Googlebot", "/"), lambda: client_report(unread)):
        with pytest.raises(robotslib.RobotsError, match="has not been read"):
            ask()


URLS = ["https://example.org/", "https://example.org/sale/x", "https://blog.example.org/sales-tips"]


def test_a_file_with_no_origin_is_for_the_host_with_most_clicks_and_then_most_urls():
    for weights, host in (([1000, 100, 5000], "blog.example.org"), ([1, 0, 1], "example.org")):
        text = Page(client_report(PLAIN, urls=URLS, weights=weights)).text
        assert f"is the robots.txt of https://{host}" in text and "5,100" not in text


def test_a_sitemap_line_says_which_host_it_is_for():
    robots = lines(PLAIN.text, "Sitemap: https://blog.example.org/map.xml")
    assert robots.matrix("Googlebot", URLS).allowed("Googlebot") == [None, None, False]


def test_a_command_can_be_told_the_host(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "r.txt").write_text(PLAIN.text)
    (tmp_path / "urls.txt").write_text("\n".join(URLS))
    main(["lint", "r.txt", "--urls", "urls.txt"])
    assert "robots.txt of https://example.org" in capsys.readouterr().err
    main(["lint", "r.txt", "--urls", "urls.txt", "--site", "blog.example.org"])
    assert "its own robots.txt: https://example.org" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("title", "name"),
    [("Googlebot Smartphone", "Googlebot"), ("googlebot image", "Googlebot-Image")],
)
def test_search_consoles_titles_name_their_bots(title, name):
    assert robotslib.find_bot(title) == robotslib.find_bot(name)


def test_a_name_that_no_bot_has_is_not_shut_out():
    robots = lines("User-agent: ChatGPT", "Disallow: /")
    assert "ChatGPT" not in robotslib.overview(robots).summary
    assert "blocked for ChatGPT." not in Page(client_report(robots)).text
    assert "No bot goes by “ChatGPT”" in str(robotslib.diff(lines(), robots))
    assert "No bot goes by “ChatGPT”" in robots.explain("ChatGPT", "/").summary
