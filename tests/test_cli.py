import json
import os
import re
import shlex
import subprocess
import sys
import zipfile
from functools import partial
from importlib import import_module
from pathlib import Path

import pytest

import robotslib
from robotslib import cli
from robotslib.cli import main
from robotslib.sources.lists.expectations import write_expectations
from tests.files import WORKED_EXAMPLE
from tests.serving import script


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.txt").write_text(WORKED_EXAMPLE)
    Path("new.txt").write_text(WORKED_EXAMPLE + "Disallow: /products/\n")
    Path("good.txt").write_text("User-agent: *\nDisallow: /cart/\n")
    Path("expected.csv").write_text("url,Googlebot,Bingbot\n/products/,allowed,\n/cart/,,blocked\n")
    Path("leaky.txt").write_text("User-agent: *\nDisallow: /cart/\nAllow: /*?utm_\n")
    Path("clicks.csv").write_text("Page,Clicks\n/products/mug,1200\n/products/cup,34\n/about,900\n")


@pytest.fixture
def run(capsys):
    """The exit status of a command, and what it printed."""
    return lambda command: (main(command.split()), capsys.readouterr().out)


@pytest.fixture
def check(run):
    def check(source, *rows):
        Path("rows.csv").write_text("\n".join(rows))
        return run(f"check {source} rows.csv")

    return check


@pytest.mark.parametrize(
    ("command", "status", "says"),
    [
        ("explain old.txt /cart/ --bot GPTBot", 0, "is blocked for GPTBot"),
        ("explain old.txt mailto:a", 2, "not the URL of a web page"),
        ("explain missing.txt /", 2, "Can't read “missing.txt”"),
        ("diff old.txt old.txt", 0, "No URL changes its verdict"),
        ("diff old.txt new.txt", 1, "now blocked: the folder “/products/”"),
        ("overview old.txt", 0, "Googlebot"),
        ("overview robots.prod", 2, "Can't read “robots.prod”"),
        ("lint good.txt", 0, "No errors"),
        ("lint old.txt", 1, "group-drops-rules"),
        ("check old.txt expected.csv", 0, "2 of 2 verdicts as expected"),
        ("check new.txt expected.csv", 1, "line 10, “Disallow: /products/”"),
        ("check old.txt good.txt", 2, "needs a header"),
    ],
)
def test_status_and_output(command, status, says, capsys):
    assert main(command.split()) == status
    assert says in "".join(capsys.readouterr())


def test_json(capsys):
    main(["diff", "old.txt", "new.txt", "--json"])
    change = json.loads(capsys.readouterr().out)["changes"][0]
    assert re.search(r"“/products/”.* except “/\*.pdf\$”.* already", change.pop("reach"))
    assert change == {
        "bot": "Googlebot",
        "example": "/products/",
        "now_allowed": False,
        "before": None,
        "after": {"line": 10, "rule": "Disallow: /products/"},
    }
    main(["lint", "old.txt", "--json"])
    assert [(f["code"], f["lines"]) for f in json.loads(capsys.readouterr().out)] == [
        ("group-drops-rules", [5]),
        ("parameter-trap", [3]),
    ]


def test_json_has_all_that_a_finding_holds(capsys):
    Path("merged.txt").write_text("User-agent: *\nCrawl-delay: 5\nUser-agent: GPTBot\nDisallow: /")
    main(["lint", "merged.txt", "--json"])
    finding = json.loads(capsys.readouterr().out)[0]
    assert set(finding) == {
        *("code", "severity", "lines", "message", "example", "bot"),
        *("fix", "fix_note", "effects"),
    }
    found = robotslib.lint(robotslib.load("merged.txt"))[0]
    assert all(part in finding["message"] for part in (found.harm[1:], found.cause, found.action))
    assert finding["effects"] == ["blocks-everything"]


@pytest.mark.parametrize("status", [401, 403, 429, 503])
def test_a_gate_can_not_tell_from_an_unclear_answer(site, status):
    site.routes["/robots.txt"] = (status, {}, b"")
    for command in (
        ["lint", site.url],
        ["overview", site.url],
        ["diff", "old.txt", site.url],
        ["check", site.url, "expected.csv"],
        ["report", site.url],
        ["report", "old.txt", "--compare", site.url],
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
    assert grid.uncovered_origins == ["https://blog.test"]
    assert grid.part([0, 1, 3]).uncovered_origins == []
    Path("expected.csv").write_text(write_expectations(grid))
    command = ["check", "good.txt", "expected.csv", "--allow-private"]
    assert main(command) == 0
    site.routes["/robots.txt"] = ""
    assert main(command) == 1
    (failure,) = [line for line in capsys.readouterr().out.splitlines() if "/app.js" in line]
    assert site.url in failure and "should be blocked" in failure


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


@pytest.mark.parametrize(
    ("platform", "quoted"), [("win32", '"my copy.py"'), ("linux", shlex.quote("my copy.py"))]
)
def test_a_printed_command_is_quoted_for_the_shell_at_hand(platform, quoted, monkeypatch, capsys):
    import_module("robotslib.serving.server")  # While the platform is still the real one.
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(sys, "executable", r"venv\Scripts/python")
    assert main(["what-if", "my copy.py"]) == 0
    said = capsys.readouterr().out.strip()
    assert said.endswith(quoted)
    assert ("'" in said) is (platform != "win32")


@pytest.mark.parametrize("command", ["overview leaky.txt", "lint leaky.txt"])
def test_a_budget_that_runs_out_is_no_pass(command, run, monkeypatch):
    Path("leaky.txt").write_text("User-agent: *\nDisallow: /cart/\nAllow: /cart/help/\n")
    name = command.split()[0]
    assert run(command)[0] == 0
    monkeypatch.setattr(cli, name, partial(getattr(cli, name), steps=1))
    assert run(command)[0] == 2


def test_a_pattern_holds_for_every_url_or_fails_with_one(check):
    rows = "pattern,Googlebot", "/cart/*,blocked"
    assert check("good.txt", *rows)[0] == 0
    status, said = check("leaky.txt", *rows)
    assert status == 1
    assert all(fact in said for fact in ("line 2", "?utm_", "line 3", "Allow: /*?utm_", "0 of 1"))


def test_a_star_under_url_that_would_fail_as_a_pattern_is_unclear(check):
    status, said = check("leaky.txt", "url,Googlebot", "/cart/*,blocked")
    assert status == 2
    assert "“pattern”" in said and r"“\*”" in said
    assert check("leaky.txt", "url,Googlebot", r"/cart/\*,blocked")[0] == 0
    assert check("good.txt", "url,Googlebot", "/cart/*,blocked")[0] == 0


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["/cart/*,blocked", "/cart/a*,blocked"], "Earlier lines"),
        (["/cart/*.pdf$,blocked"], "“$”"),
        (["/cart/*,blocked", ",allowed"], "empty"),
    ],
)
def test_a_row_that_can_not_be_checked_is_no_pass(check, rows, cause):
    status, said = check("good.txt", "pattern,Googlebot", *rows)
    assert status == 2 and cause in said


def test_rows_that_expect_nothing_are_counted_and_are_no_pass_alone(check):
    status, said = check("good.txt", "url,Googlebot", "/a,", "/b,", "/cart/,blocked")
    assert status == 0 and "2 lines expect nothing" in said and "1 of 1" in said
    status, said = check("good.txt", "url,Googlebot", "/a,", "/b,")
    assert status == 2 and "2 lines expect nothing" in said


def test_each_failure_takes_one_line_and_their_cause_another(check):
    status, said = check("good.txt", "pattern,Googlebot", *(f"/{n}/*,blocked" for n in range(8)))
    *failures, cause, total = said.splitlines()
    assert (status, len(failures)) == (1, 8) and cause.startswith("Cause: ")
    assert all(f"“/{n}/*”" in line for n, line in enumerate(failures))
    assert "0 of 8" in total


def test_lint_counts_its_notes_and_lists_them_on_request(run):
    notes = robotslib.lint(robotslib.load("old.txt")).notes
    (status, brief), (status_of_all, full) = run("lint old.txt"), run("lint old.txt --all")
    assert (status, status_of_all) == (1, 1)
    assert notes and f"{len(notes)} note" in brief and "--all" in brief
    assert all(note.code in full and note.code not in brief for note in notes)


def test_notes_alone_fail_nothing(run):
    Path("noted.txt").write_text("User-agent: *\nDisallow: /cart/\nDisallow: /cart/a\n")
    status, said = run("lint noted.txt --all")
    assert (status, run("lint noted.txt")[0]) == (0, 0) and "redundant-rule" in said


def test_lint_takes_the_sites_urls(run):
    Path("page.txt").write_text("/\n/cart/app.js\n")
    status, said = run("lint good.txt --urls page.txt")
    assert status == 1 and "/cart/app.js" in said


def test_lint_takes_a_sitemap_for_one(run):
    Path("s.xml").write_text("<urlset><url><loc>https://a.test/cart/a</loc></url></urlset>")
    status, said = run("lint good.txt --urls s.xml --json")
    assert status == 1 and any("sitemap" in each["code"] for each in json.loads(said))


def test_diff_gives_the_clicks_at_stake(run):
    status, said = run("diff old.txt new.txt --urls clicks.csv")
    assert status == 1 and "2 URLs" in said and "1,234 of 2,134 clicks" in said
    (impact,) = json.loads(run("diff old.txt new.txt --urls clicks.csv --json")[1])["impacts"]
    assert (impact["clicks"], impact["now_allowed"]) == (1234, False)
    assert impact["urls"] == ["/products/mug", "/products/cup"] and "Googlebot" in impact["bots"]


@pytest.mark.parametrize("command", ["lint old.txt", "diff old.txt new.txt", "report old.txt"])
def test_a_list_that_can_not_be_read_stops_the_command(command, run):
    Path("words.csv").write_text("Query,Clicks\nshoes,3")
    assert run(f"{command} --urls missing.csv") == run(f"{command} --urls words.csv") == (2, "")


def test_the_report(run):
    status, said = run("report new.txt")
    assert status == 0 and "robots-report.html" in said
    assert "Disallow: /products/" in Path("robots-report.html").read_text("utf-8")
    assert run("report new.txt --urls clicks.csv --compare old.txt -o full.html")[0] == 0
    report = Path("full.html").read_text("utf-8")
    assert all(fact in report for fact in ("/products/mug", "1,234", "old.txt"))
    assert run("report new.txt -o missing/report.html")[0] == 2


def test_the_report_holds_no_login(run):
    Path("new.txt").write_text(WORKED_EXAMPLE + "Sitemap: https://ann:s3cret@a.test/s.xml\n")
    Path("clicks.csv").write_text("https://ann:s3cret@a.test/cart/")
    assert run("report new.txt --compare old.txt --urls clicks.csv")[0] == 0
    assert "s3cret" not in Path("robots-report.html").read_text("utf-8")


def test_a_file_that_is_no_robots_txt_is_refused(capsys):
    Path("page.html").write_text("<!doctype html><p>Hello")
    for command in (
        "lint clicks.csv",
        "diff page.html new.txt",
        "report new.txt --compare clicks.csv",
    ):
        assert main(command.split()) == 2
        assert "does not look like a robots.txt" in capsys.readouterr().err
    assert main(["lint", "page.html"]) == 1


def test_a_report_overwrites_an_earlier_one_and_nothing_else(run):
    assert [run("report good.txt -o a.html")[0] for _ in range(2)] == [0, 0]
    assert run("report old.txt -o old.txt")[0] == 2
    assert Path("old.txt").read_text() == WORKED_EXAMPLE


def test_a_column_of_verdicts_needs_a_bot(check):
    assert check("good.txt", "pattern,verdict", "/a*,allowed")[0] == 2


def test_the_lint_counts_the_urls_that_it_does_not_judge(run, site):
    site.routes["/robots.txt"] = (200, {}, b"User-agent: *\nDisallow: /cart/\n")
    Path("other.txt").write_text("https://b.example/a.css\nhttps://b.example/\n")
    assert "Not tested: 2 of 2 URLs" in run(f"lint {site.url} --allow-private --urls other.txt")[1]


CLOSED_TO_GOOGLE = "User-agent: Googlebot\nDisallow: /\n"


@pytest.fixture
def gate(capsys):
    """The exit status of a check, and all that it said, errors too."""
    return lambda name: (main(["check", "closed.txt", name]), "".join(capsys.readouterr()))


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ("url,Status\n/a,allowed", "Status"),
        ("url,Google\n/a,allowed", "You may mean “Googlebot”"),
        ("url,Bingbot,Google\n/a,allowed,allowed", "You may mean “Googlebot”"),
        ("url,Blocked\n/a,yes", "Blocked"),
        ("URL,MyBot\n/a,Allowed", "MyBot"),
        ("pattern,Bingbot,Google Search\n/a,allowed,ok", "the column “Google Search”"),
        ("url,Bingbot,\n/a,allowed,allowed", "no bot is named"),
        ("url,bot,expected,Googlebot\n/a,Bingbot,allowed,allowed", "only “expected”"),
    ],
)
def test_the_gate_names_what_it_can_not_read(gate, table, said):
    Path("closed.txt").write_text(CLOSED_TO_GOOGLE)
    Path("rows.csv").write_text(table)
    status, output = gate("rows.csv")
    assert status == 2 and said in output


@pytest.mark.parametrize("header", ["url", "pattern", "Page"])
def test_the_gate_checks_a_first_row_without_a_slash(run, header):
    Path("closed.txt").write_text(CLOSED_TO_GOOGLE)
    Path("rows.csv").write_text(f"{header},Googlebot\ncart,allowed\n/a,blocked\n/b,blocked")
    assert run("check closed.txt rows.csv")[0] == 1


def test_the_gate_checks_every_table_of_a_workbook(gate):
    Path("closed.txt").write_text(CLOSED_TO_GOOGLE)
    for second, status in (("url,Googlebot\n/a,allowed", 1), ("Read me first", 2)):
        with zipfile.ZipFile("rows.zip", "w") as archive:
            archive.writestr("one.csv", "url,Googlebot\n/a,blocked")
            archive.writestr("two.csv", second)
        found, output = gate("rows.zip")
        assert found == status and "two.csv" in output


@pytest.mark.parametrize("bots", [["MyBot"], ["Googlebot", "Google", "MyBot"]])
def test_what_the_app_wrote_keeps_its_result_with_a_custom_bot(run, bots):
    Path("closed.txt").write_text(CLOSED_TO_GOOGLE)
    matrix = robotslib.load("closed.txt").matrix(bots, ["/a", "/b"])
    for table in (write_expectations(matrix), matrix.to_csv()):
        Path("rows.csv").write_text(table)
        assert run("check closed.txt rows.csv")[0] == 0


def test_a_report_overwrites_only_a_report(run):
    own = "<!doctype html>\n<title>My shop</title>"
    Path("index.html").write_text(own)
    assert run("report good.txt -o index.html")[0] == 2 and Path("index.html").read_text() == own
    assert run("report good.txt")[0] == run("report old.txt")[0] == 0


def test_redirected_output_is_utf_8_whatever_the_system_says():
    Path("ru.txt").write_text("User-agent: *\nDisallow: /корзина", "utf-8")
    command = [script("robotslib"), "explain", "ru.txt", "/корзина"]
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "корзина".encode() in subprocess.run(command, env=env, capture_output=True).stdout


def test_explain_refuses_a_table(run):
    Path("pages.csv").write_text("URL,Clicks\n/a,3\n")
    assert run("explain pages.csv /a")[0] == 2
