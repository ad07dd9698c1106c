import json
from dataclasses import fields
from pathlib import Path

import pytest

import robotslib
from robotslib.cli import main
from robotslib.sources.lists.expectations import without_verdicts, write_expectations
from tests.files import WORKED_EXAMPLE


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.txt").write_text(WORKED_EXAMPLE)
    Path("new.txt").write_text(WORKED_EXAMPLE + "Disallow: /products/\n")
    Path("good.txt").write_text("User-agent: *\nDisallow: /cart/\n")
    Path("expected.csv").write_text("url,Googlebot,Bingbot\n/products/,allowed,\n/cart/,,blocked\n")


@pytest.mark.parametrize(
    ("command", "status", "says"),
    [
        ("explain old.txt /cart/ --bot GPTBot", 0, "✕ Blocked. GPTBot may not crawl"),
        ("explain old.txt mailto:a", 2, "not a web address"),
        ("explain missing.txt /", 2, "Can't read “missing.txt”"),
        ("diff old.txt old.txt", 0, "No URL changes its verdict"),
        ("diff old.txt new.txt", 1, "now blocked: everything that starts with “/products/”"),
        ("overview old.txt", 0, "Googlebot"),
        ("overview robots.prod", 2, "Can't read “robots.prod”"),
        ("lint good.txt", 0, "No problems"),
        ("lint old.txt", 1, "group-drops-rules"),
        ("check old.txt expected.csv", 0, "2 of 2 verdicts as expected"),
        ("check new.txt expected.csv", 1, "Line 10, “Disallow: /products/”"),
        ("check old.txt good.txt", 2, "needs a header"),
    ],
)
def test_status_and_output(command, status, says, capsys):
    assert main(command.split()) == status
    assert says in "".join(capsys.readouterr())


def test_json(capsys):
    main(["diff", "old.txt", "new.txt", "--json"])
    assert json.loads(capsys.readouterr().out)["changes"][0] == {
        "bot": "Googlebot",
        "example": "/products/",
        "now_allowed": False,
        "before": None,
        "after": {"line": 10, "rule": "Disallow: /products/"},
        "reach": "everything that starts with “/products/”, except “/*.pdf$”, which was blocked "
        "already",
    }
    main(["lint", "old.txt", "--json"])
    assert [(f["code"], f["lines"]) for f in json.loads(capsys.readouterr().out)] == [
        ("group-drops-rules", [5]),
        ("parameter-trap", [3]),
        ("redundant-rule", [9]),
    ]


def test_json_has_all_that_a_finding_holds(capsys):
    Path("merged.txt").write_text("User-agent: *\nCrawl-delay: 5\nUser-agent: GPTBot\nDisallow: /")
    main(["lint", "merged.txt", "--json"])
    finding = json.loads(capsys.readouterr().out)[0]
    assert set(finding) == {"fix_note", *(field.name for field in fields(robotslib.Finding))}
    assert finding["effects"] == ["blocks-everything"]


@pytest.mark.parametrize("status", [401, 403, 429, 503])
def test_a_gate_can_not_tell_from_an_unclear_answer(site, status):
    site.routes["/robots.txt"] = (status, {}, b"")
    for command in (
        ["lint", site.url],
        ["overview", site.url],
        ["diff", "old.txt", site.url],
        ["check", site.url, "expected.csv"],
    ):
        assert main([*command, "--allow-private"]) == 2
    assert main(["explain", site.url, "/", "--allow-private"]) == 0


def test_expectations_keep_other_sites_urls(site, capsys):
    site.routes["/robots.txt"] = "User-agent: *\nDisallow: /app.js"
    urls = ["https://shop.test/app.js", f"{site.url}/app.js", "https://blog.test/cart/", "mailto:a"]
    robots = robotslib.parse(Path("good.txt").read_text(), "shop.test")
    grid = robots.matrix(["Googlebot"], urls, [robotslib.load(site.url, allow_private=True)])
    assert write_expectations(grid).splitlines() == [
        "url,other site,Googlebot",
        "/app.js,,allowed",
        f"/app.js,{site.url},blocked",
        "/cart/,https://blog.test,",
    ]
    assert "1 URL on https://blog.test" in without_verdicts(grid)
    assert without_verdicts(grid.part([0, 1, 3])) == ""
    Path("expected.csv").write_text(write_expectations(grid))
    command = ["check", "good.txt", "expected.csv", "--allow-private"]
    assert main(command) == 0
    site.routes["/robots.txt"] = ""
    assert main(command) == 1
    assert f"Expected “/app.js” on {site.url} to be blocked" in capsys.readouterr().out


def test_a_guess_at_the_expectations_encoding_is_owned(capsys):
    Path("good.txt").write_bytes("User-agent: *\nDisallow: /café".encode())
    Path("expected.csv").write_bytes("url,GPTBot\n/café,blocked".encode("mac-roman"))
    main(["check", "good.txt", "expected.csv"])
    assert "encoding is a guess" in capsys.readouterr().out
    assert main(["check", "good.txt", "expected.csv", "--encoding", "mac-roman"]) == 0
    assert "guess" not in capsys.readouterr().out


def test_a_private_site_needs_the_flag(site, capsys):
    assert main(["lint", site.url]) == 2
    assert "--allow-private" in capsys.readouterr().err
    assert main(["lint", site.url, "--allow-private"]) == 0


def test_the_what_if_copy_never_overwrites():
    assert main(["what-if"]) == 0
    assert "robotslib.diff" in Path("what_if.py").read_text()
    assert main(["what-if", "old.txt"]) == 2
    assert Path("old.txt").read_text() == WORKED_EXAMPLE
