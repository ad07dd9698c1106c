import pytest

import robotslib
from robotslib.common import progress
from tests.files import for_all, lines

NBSP = "\u00a0"

# A file, the finding that it must give as (code, severity, lines), and the text after the fix.
CASES = [
    (for_all("Disallow: /"), ("blocks-everything", "error", (2,)), for_all("Disallow:")),
    (
        for_all("Disallow: /*.css$", "Disallow: /x"),
        ("blocks-assets", "warning", (2,)),
        for_all("Disallow: /x"),
    ),
    (for_all("Disallow: /css/"), ("blocks-assets", "warning", (2,)), for_all("Disallow:")),
    (for_all("Disallow: /*.mjs$"), ("blocks-assets", "warning", (2,)), for_all("Disallow:")),
    (for_all("Disallow: /assets/"), ("blocks-assets", "info", (2,)), None),
    (for_all("Disallow: /$"), ("blocks-home-page", "warning", (2,)), for_all("Disallow:")),
    (
        lines("User-agent: BadBot", "User-agent: AdsBot-Google", "Disallow: /"),
        ("blocks-ads", "warning", (2,)),
        lines("User-agent: BadBot", "Disallow: /"),
    ),
    (
        for_all("Disallow: /*&sort="),
        ("parameter-trap", "info", (2,)),
        for_all("Disallow: /*&sort=", "Disallow: /*?sort="),
    ),
    (
        for_all("Disallow: /a", "Disallow: /a"),
        ("redundant-rule", "info", (3,)),
        for_all("Disallow: /a"),
    ),
    (
        for_all("Disallow: /a/", "Allow: /a/b", "User-agent: GPTBot", "Disallow: /c"),
        ("group-drops-rules", "info", (4,)),
        for_all(
            "Disallow: /a/",
            "Allow: /a/b",
            "User-agent: GPTBot",
            "Disallow: /c",
            "Disallow: /a/",
            "Allow: /a/b",
        ),
    ),
    (
        for_all("Crawl-delay: 5", "", "User-agent: CCBot", "Disallow: /"),
        ("accidental-group", "error", (1, 4)),
        for_all("Crawl-delay: 5", "Disallow:", "", "User-agent: CCBot", "Disallow: /"),
    ),
    (
        for_all("Allow: /", "User-agent: *", "Disallow: /"),
        ("cancelled-block", "error", (2, 4)),
        for_all("Allow: /", "User-agent: *", "Disallow: /*"),
    ),
    (lines("Disallow: /a"), ("rule-outside-group", "error", (1,)), for_all("Disallow: /a")),
    (for_all("Disallow: /a", "Allow: /a"), ("dead-rule", "warning", (2,)), None),
    (
        for_all("Disallow: /a", "Disallow: /a/b"),
        ("redundant-rule", "info", (3,)),
        for_all("Disallow: /a"),
    ),
    (
        for_all("Disallow: cart # x"),
        ("unmatchable-pattern", "warning", (2,)),
        for_all("Disallow: /cart # x"),
    ),
    (
        robotslib.parse("User-agent: *\nDisallow: https://a.test/b\n", "a.test"),
        ("unmatchable-pattern", "warning", (2,)),
        for_all("Disallow: /b"),
    ),
    (for_all("Disallow: https://a.test/"), ("unmatchable-pattern", "warning", (2,)), None),
    (
        for_all("Disallow: /a b"),
        ("unmatchable-pattern", "warning", (2,)),
        for_all("Disallow: /a%20b"),
    ),
    (
        for_all(r"Disallow: ^/.*\.pdf$"),
        ("regex-syntax", "warning", (2,)),
        for_all("Disallow: /*.pdf$"),
    ),
    (for_all("Disallow: /p/[0-9]+"), ("regex-syntax", "info", (2,)), None),
    (
        for_all("Disallow: /a, /b"),
        ("several-values", "warning", (2,)),
        for_all("Disallow: /a", "Disallow: /b"),
    ),
    (
        lines("User-agent: GPTBot, CCBot", "Disallow: /"),
        ("several-values", "warning", (1,)),
        lines("User-agent: GPTBot", "User-agent: CCBot", "Disallow: /"),
    ),
    (
        lines(f"User-agent: *{NBSP}"),
        ("invisible-character", "error", (1,)),
        lines("User-agent: * "),
    ),
    (
        robotslib.parse(b"User-agent: *\xa0\n"),
        ("invisible-character", "error", (1,)),
        lines("User-agent: * "),
    ),
    (for_all("Disalow: /a"), ("misspelt-key", "warning", (2,)), for_all("Disallow: /a")),
    (for_all("Disallow /a"), ("misspelt-key", "warning", (2,)), for_all("Disallow: /a")),
    (for_all("Dis-allow: /a"), ("misspelt-key", "error", (2,)), for_all("Disallow: /a")),
    (
        for_all("DisallowAITraining: /a"),
        ("misspelt-key", "error", (2,)),
        for_all("# DisallowAITraining: /a"),
    ),
    (for_all("Disallow=/a"), ("misspelt-key", "error", (2,)), for_all("Disallow: /a")),
    (for_all("Disallow: /a", "/b"), ("misspelt-key", "error", (3,)), None),
    (
        lines("Sitemap https://a.test/s"),
        ("misspelt-key", "error", (1,)),
        lines("Sitemap: https://a.test/s"),
    ),
    (for_all("Disallow: /private /*"), ("several-values", "warning", (2,)), None),
    (for_all('Disallow: "/a"'), ("unmatchable-pattern", "warning", (2,)), for_all("Disallow: /a")),
    (lines('User-agent: "*"'), ("mistaken-bot", "info", (1,)), for_all()),
    (
        lines('User-agent: "*"', "Disallow: /a"),
        ("mistaken-bot", "warning", (1,)),
        for_all("Disallow: /a"),
    ),
    (
        lines("User-agent: Mozilla/5.0 (compatible; bingbot/2.0)", "Disallow: /a"),
        ("mistaken-bot", "warning", (1,)),
        lines("User-agent: Bingbot", "Disallow: /a"),
    ),
    (
        for_all("Disallow: /*.js$", "Disallow: /*.js"),
        ("blocks-assets", "warning", (2, 3)),
        for_all("Disallow:"),
    ),
    (
        for_all("Disallow: /a", "User-agent: Googlebot", "Allow: /*"),
        ("group-drops-rules", "warning", (3,)),
        None,
    ),
    (for_all("Noindex: /a"), ("ignored-directive", "warning", (2,)), None),
    (for_all("Host: a.test"), ("ignored-directive", "info", (2,)), None),
    (lines("User-agent: anthropic-ai", "Disallow: /"), ("mistaken-bot", "warning", (1,)), None),
    (
        lines("User-agent: Googelbot", "Disallow: /a"),
        ("mistaken-bot", "warning", (1,)),
        lines("User-agent: Googlebot", "Disallow: /a"),
    ),
    (
        lines("User-agent: Googlebot Image"),
        ("mistaken-bot", "warning", (1,)),
        lines("User-agent: Googlebot-Image"),
    ),
    (
        robotslib.parse("Sitemap: /s.xml\n", "a.test"),
        ("bad-sitemap", "warning", (1,)),
        lines("Sitemap: https://a.test/s.xml"),
    ),
    (for_all(*["#" * 999] * 513, "Disallow: /a"), ("over-size-limit", "error", (513,)), None),
    (robotslib.parse("User-agent: *\n".encode("utf-16")), ("not-utf8", "error", (1,)), for_all()),
    (robotslib.parse(b"User-agent: *\nDisallow: /caf\xe9"), ("not-utf8", "warning", (2,)), None),
    (lines("<html><body>Hello: you"), ("html-body", "error", (1,)), None),
]


@pytest.mark.parametrize(("robots", "expected", "fixed"), CASES, ids=[case[1][0] for case in CASES])
def test_each_finding_and_its_fix(robots, expected, fixed):
    findings = robotslib.lint(robots)
    (finding,) = (f for f in findings if (f.code, f.severity, f.lines) == expected)
    assert (finding.fix and finding.fix.apply(robots).text) == (fixed and fixed.text)
    if fixed:
        assert finding.code not in [again.code for again in robotslib.lint(fixed)]


def test_findings_about_the_users_urls():
    robots = for_all("Disallow: /Cart/", "Disallow: /old")
    error, warning = robotslib.lint(robots, ["/cart/pay"], sitemap_urls=["/", "/old/1", "/old/2"])
    assert (error.code, error.lines, error.example) == ("blocked-in-sitemap", (3,), "/old/1")
    assert (warning.code, warning.example) == ("case-mismatch", "/cart/pay")
    assert not warning.fix.apply(robots).allowed("Googlebot", "/cart/pay")


@pytest.mark.parametrize(
    "robots",
    [
        lines(""),
        for_all("Allow: /"),
        for_all("Content-Signal: ai-train=no"),
        for_all("Disallow: /backup/"),
        for_all("Disallow: /.*", "User-agent: Googlebot/2.1", "Disallow: /.*"),
        for_all("Disallow: /cart", "Sitemap: https://a.test/s.xml"),
        for_all("Disallow: /wp-admin/", "Allow: /wp-admin/admin-ajax.php"),
        for_all("Disallow: /s/", "Allow: /*.html", "Disallow: /s/drafts/"),
        for_all("Disallow: /*.json$", "Disallow: /*?f[0]=a", "Disallow: /a,b"),
        for_all(
            "Disallow: /a", "User-agent: ClaudeBot", "", "User-agent: anthropic-ai", "Disallow: /"
        ),
        for_all("Disallow: /a", "User-agent: Mediapartners-Google", "Disallow:"),
    ],
)
def test_a_good_file_has_no_findings(robots):
    assert robotslib.lint(robots) == []


def test_a_rule_that_one_bot_of_a_group_needs_is_not_idle():
    robots = lines(
        "User-agent: A", "User-agent: B", "Disallow: /a", "User-agent: A", "Disallow: /a*"
    )
    assert not [finding for finding in robotslib.lint(robots) if 3 in finding.lines]


def test_of_two_rules_that_stand_in_for_each_other_one_stays():
    robots = for_all("Disallow: /a", "Disallow: /a*")
    (finding,) = robotslib.lint(robots)
    assert not finding.fix.apply(robots).allowed("Googlebot", "/a")


def test_deleting_a_groups_last_rule_does_not_join_it_to_the_next():
    robots = for_all("Disallow: /$", "User-agent: CCBot", "Disallow: /")
    (finding,) = robotslib.lint(robots).serious
    assert finding.fix.apply(robots).allowed("Googlebot", "/")


def test_redundant_lines_can_go_without_the_dead_ones():
    robots = for_all("Disallow: /", "Allow: /*", "Disallow: /a/b")
    assert [(f.code, f.lines) for f in robotslib.lint(robots)] == [("dead-rule", (2,))]


def test_thousands_of_rulebooks_run_out_of_budget_not_of_memory():
    names = [f"User-agent: bot{n}x" for n in range(2000)]
    shared = [f"Disallow: /{n}/" for n in range(10_000)]
    robots = lines(*names, *shared, *(f"{name}\nDisallow: /own" for name in names))
    assert not robotslib.lint(robots, steps=200_000).complete
    assert not robotslib.diff(for_all(), robots, steps=200_000).complete


def test_a_fix_refuses_a_file_that_has_changed():
    (finding,) = robotslib.lint(for_all("Disallow: cart"))
    with pytest.raises(robotslib.RobotsError, match="has changed"):
        finding.fix.apply(for_all("# new", "Disallow: cart"))


def test_out_of_budget_is_said():
    assert not robotslib.lint(for_all("Disallow: /a", "Allow: /*b"), steps=3).complete


def test_one_url_is_not_read_letter_by_letter():
    robots = for_all("Disallow: /Cart", "Disallow: /old")
    assert [finding.example for finding in robotslib.lint(robots, "/cart", "/old")] == [
        "/old",
        "/cart",
    ]


def test_records_have_no_empty_fields():
    findings = robotslib.lint(for_all("Disallow: cart", "Disallow: bag", "Disallow: /css/"))
    first, second = findings.records()
    assert first | {"message": ""} == {
        "severity": "warning",
        "code": "unmatchable-pattern",
        "line": 2,
        "lines": "2, 3",
        "message": "",
        "bot": "",
        "example": "",
        "fix": findings[0].fix.title,
    }
    assert (second["bot"], second["example"]) == ("Googlebot", "/css/main.css")


def test_a_long_lint_can_be_cancelled():
    def cancel(message):
        if message.startswith("Checking letter case"):
            raise InterruptedError

    token = progress.listener.set(cancel)
    try:
        with pytest.raises(InterruptedError):
            robotslib.lint(for_all("Disallow: /A"), [f"/{n}" for n in range(3000)])
    finally:
        progress.listener.reset(token)


def test_errors_and_warnings_come_first_and_records_keep_the_notes():
    findings = robotslib.lint(for_all("Disallow: /*?sort=", "Disallow: cart", "Dis-allow: /b"))
    assert [record["severity"] for record in findings.records()] == ["error", "warning", "info"]
    assert [*findings.serious, *findings.notes] == findings and len(findings.notes) == 1
    assert all(each.harm and each.cause and each.action for each in findings.serious)
