"""No fix does harm: by example, on random files, and on real ones."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import robotslib
from robotslib.directives import crawl_delay_for
from robotslib.readings import GOOGLE, YANDEX
from robotslib.robots import MAX_FILE_SIZE
from tests.analysis import brute_force
from tests.analysis.written import file_of
from tests.files import lines

BEGIN, END = "# BEGIN Cloudflare Managed content", "# END Cloudflare Managed Content"

OPENING = {
    "blocks-everything",
    "blocks-assets",
    "blocks-favicon",
    "blocks-sitemap",
    "weak-allow",
    "blocks-home-page",
    "blocks-ads",
}
CLOSING = {"group-drops-rules"}
TIDYING = {"dead-rule", "redundant-rule", "bad-sitemap"}
MAY_UNCOVER = {
    "accidental-group",
    "cancelled-block",
    "invisible-character",
    "misspelt-key",
    "mistaken-bot",
    "not-utf8",
    "regex-syntax",
    "rule-outside-group",
    "several-values",
    "template-leftover",
    "unmatchable-pattern",
}


def only(robots, code):
    (finding,) = (finding for finding in robotslib.lint(robots) if finding.code == code)
    return finding


def test_a_cause_is_told_alone_with_the_severity_of_its_effect():
    robots = file_of("User-agent: Googlebot | Crawl-delay: 5 | User-agent: GPTBot | Disallow: /")
    (finding,) = robotslib.lint(robots).serious
    assert (finding.code, finding.severity) == ("accidental-group", "error")
    assert finding.effects == ("blocks-everything",)
    assert "whole site is blocked for Googlebot" in finding.message
    fixed = finding.fix.apply(robots)
    assert fixed.allowed("Googlebot", "/") and not fixed.allowed("GPTBot", "/")


def test_lifting_a_shared_block_leaves_the_others_shut_out():
    robots = file_of("User-agent: Bingbot | User-agent: GPTBot | Disallow: /")
    fixed = only(robots, "blocks-everything").fix.apply(robots)
    assert fixed.text == "User-agent: GPTBot\nDisallow: /\n"


def test_lifting_a_bots_block_gives_it_the_rules_for_all():
    robots = file_of("Disallow: /cart | User-agent: Googlebot | Disallow: /")
    fixed = only(robots, "blocks-everything").fix.apply(robots)
    assert fixed.allowed("Googlebot", "/") and not fixed.allowed("Googlebot", "/cart")


def test_a_site_for_invited_bots_is_not_opened_to_all_for_the_sake_of_one():
    robots = file_of("Disallow: / | User-agent: Googlebot | Allow: /")
    assert only(robots, "blocks-everything").fix is None


@pytest.mark.parametrize("rules", ["Disallow: /css/ | Disallow: /*.xml$", "Disallow: /*.xml$"])
def test_lost_rules_are_not_copied_where_they_would_close_css_or_a_sitemap(rules):
    robots = file_of(f"{rules} | User-agent: Googlebot | Allow: /")
    assert only(robots, "group-drops-rules").fix is None


@pytest.mark.parametrize(
    "rest",
    [
        "User-agent: * | Disallow: /w/",
        "User-agent: CCBot | Disallow: / | User-agent: * | Disallow: /w/",
    ],
)
def test_a_bot_that_is_only_slowed_down_keeps_the_rules_for_all(rest):
    robots = file_of(f"User-agent: SemrushBot | Crawl-delay: 5 | {rest}")
    fixed = only(robots, "accidental-group").fix.apply(robots)
    assert fixed.allowed("SemrushBot", "/") and not fixed.allowed("SemrushBot", "/w/")
    assert crawl_delay_for(fixed, "SemrushBot").seconds == 5


@pytest.mark.parametrize("origin", [None, "www.example.com"])
@pytest.mark.parametrize(
    "pattern", ["https://staging.example.com/blog/", "example.com/blog/", "/{{ admin }}/"]
)
def test_an_unclear_intent_gets_no_fix(pattern, origin):
    (finding,) = robotslib.lint(robotslib.parse(f"User-agent: *\nDisallow: {pattern}", origin))
    assert (finding.severity, finding.fix) == ("warning", None)


def test_a_guess_never_closes_the_site_to_search():
    assert only(file_of("User-agent: Google | Disallow: /"), "mistaken-bot").fix is None


def test_a_bot_that_gets_a_group_of_its_own_keeps_its_delay():
    robots = file_of("Crawl-delay: 5 | Disallow: | User-agent: ClaudBot | Disallow: /a")
    fixed = only(robots, "mistaken-bot").fix.apply(robots)
    assert not fixed.allowed("ClaudeBot", "/a")
    assert crawl_delay_for(fixed, "ClaudeBot").seconds == 5


def test_no_fix_edits_what_cloudflare_writes():
    finding = only(lines(BEGIN, "User-agent: *", "Disallow: cart", END), "unmatchable-pattern")
    assert finding.fix is None and "dashboard" in finding.message


def test_a_fix_that_uncovers_something_says_so():
    robots = lines(BEGIN, "User-agent: *", "Allow: /", END, "User-agent: *", "Disallow: /")
    fix = only(robots, "cancelled-block").fix
    assert fix.after.text.endswith("Disallow: /*\n")
    google, yandex = fix.notes
    assert "the whole site is blocked for Googlebot, Bingbot" in google
    assert "allowed for Yandex" in yandex and fix.after.allowed("YandexBot", "/")


def test_a_fix_does_not_claim_as_new_what_was_so_before():
    robots = file_of("Disallow: /css/ | Disallow: /*.ico$ | Dis-allow: /$")
    (note,) = only(robots, "misspelt-key").fix.notes
    assert "home page" in note


def test_deleting_a_repeated_block_does_not_open_the_site_to_yandex():
    robots = file_of("User-agent: Yandex | Disallow: / | User-agent: Yandex | Disallow: /")
    fixes = [robotslib.tidy(robots), *(finding.fix for finding in robotslib.lint(robots))]
    assert {fix.after.allowed("YandexBot", "/") for fix in fixes if fix} == {False}


@pytest.mark.parametrize(
    "start", [b"Disallow: /a\n", b"User-agent: *\nHost: a\nUser-agent: B\nAllow: /\n"]
)
def test_a_file_that_no_fix_may_grow(start):
    findings = robotslib.lint(robotslib.parse(start.ljust(MAX_FILE_SIZE, b"#")))
    assert len(findings.serious) >= 1 and not any(finding.fix for finding in findings)


def test_no_rule_is_deleted_that_keeps_one_of_the_users_urls_from_a_warning():
    robots = file_of("Disallow: /Cart | Allow: /cart")
    assert robotslib.lint(robots, ["/other"])[0].fix
    assert not any(finding.fix for finding in robotslib.lint(robots, ["/other", "/cart"]))


def weight(findings, code):
    return sum(len(finding.lines) for finding in findings if finding.code == code)


def rule_count(robots):
    return sum(line.is_rule and bool(line.value) for line in robots.lines)


def serious_codes(findings):
    return {code for finding in findings.serious for code in (finding.code, *finding.effects)}


def check_fix(robots, urls, findings, finding):
    """Hold one fix to its promises, by the public diff and a second lint."""
    fixed = finding.fix.apply(robots)
    again = robotslib.lint(fixed, urls)
    alike = [other for other in again if other.severity == finding.severity]
    if finding.code == "redundant-rule":
        # With these gone, a line may no longer show a mistake, and so be called redundant too.
        assert rule_count(fixed) == rule_count(robots) - len(finding.lines)
    else:
        assert weight(alike, finding.code) < weight(findings, finding.code)
    new = {other.code for other in again.serious} - serious_codes(findings) - {"crawlers-disagree"}
    assert not new or finding.code in MAY_UNCOVER
    # A bot that could crawl the URL before the fix as well is no news.
    news = [x for x in again.serious if x.code in new and x.code != "group-drops-rules"]
    told = {(x.code, x.harm) for x in findings}
    assert told.issuperset((x.code, x.harm) for x in news) or finding.fix.note
    changes = robotslib.diff(robots, fixed).changes
    if finding.code in TIDYING:
        assert not changes
    if finding.code in OPENING | CLOSING:
        assert {change.now_allowed for change in changes} <= {finding.code in OPENING}
    for change in changes:
        choice = robots.choice(change.bot)
        if finding.code == "blocks-everything":
            assert (
                change.bot.purpose == "search engine"
                or choice.name != change.bot.name
                or change.bot.name == "Yandex"
            )
        elif finding.code == "blocks-ads":
            assert choice.name.startswith("AdsBot-Google")
        elif finding.code == "blocks-link-previews":
            assert any(robots.lines[number - 1].names(change.bot.name) for number in finding.lines)
        elif finding.code == "group-drops-rules":
            assert choice.name != "*"
        elif finding.code not in MAY_UNCOVER:
            # Yandex is in the group of a misspelt line, though it skips the line itself.
            as_written = robots.choice(change.bot.read_as(GOOGLE)).rule_lines
            # The empty rule that takes such a line's place also parts names that Yandex had joined.
            is_parted = change.bot.reading is YANDEX and any(
                robots.lines[number - 1].is_misspelt for number in finding.lines
            )
            assert is_parted or (choice.rule_lines | as_written).intersection(finding.lines)


def check_all_fixes(robots, order=0, urls=()):
    findings = robotslib.lint(robots, urls)
    for finding in findings:
        if finding.fix:
            check_fix(robots, urls, findings, finding)
    seen = {robots.content}
    while fixes := [finding.fix for finding in findings if finding.fix]:
        robots = fixes[order % len(fixes)].apply(robots)
        assert robots.content not in seen and len(seen) < 30
        seen.add(robots.content)
        findings = robotslib.lint(robots, urls)


names = st.sampled_from(
    [
        "*",
        "*",
        "*",
        "Googlebot",
        "Googlebot-Image",
        "Bingbot",
        "Yandex",
        "GPTBot",
        "GTPBot",
        "A, B",
        "AdsBot-Google",
    ]
)
keys = st.sampled_from([*["Disallow"] * 6, *["Allow"] * 3, "Disalow", "Dis-allow"])
patterns = st.sampled_from(
    [
        *("", "/", "/", "/", "/*", "/$", "/a", "/a/", "/a*", "/a/b", "/a/index.html"),
        *("/css/", "/assets/", "/wp-", "/*.js", "/*.css$", "/*.xml$", "/*.ico$"),
        *("/*?", "/*?sort=", "/*?*size=", "/?view=", "a", "^/a.*", "/a<br>", "/a /b"),
    ]
)
rules = st.builds("{}: {}".format, keys, patterns)
others = st.sampled_from(["", "Crawl-delay: 5", "Sitemap: https://shop.org/sitemap.xml", "Host: a"])
groups = st.tuples(
    st.lists(names.map("User-agent: {}".format), max_size=2),
    st.lists(st.one_of(rules, rules, rules, others), max_size=4),
)
messy_files = st.lists(groups, min_size=1, max_size=4).map(
    lambda drawn: lines(*(line for group in drawn for part in group for line in part))
)


own_urls = st.sampled_from(
    [
        "/A/b",
        "/a/app.js",
        "/assets/a.css?v=1",
        "/a/favicon.ico",
        "/a?b=1&sort=1",
        "/a?resize=1&view=2",
    ]
)


@example(lines("Disallow: /a"), 0, ["/A/b"])
@example(file_of("Disallow: /a | Allow: /$ | Disalow: /"), 0, [])
@example(file_of("Disallow: /$ | Dis-allow: /"), 0, [])
@example(file_of("Disallow: / | Allow: a"), 0, [])
@given(messy_files, st.integers(-1, 1), st.lists(own_urls, max_size=3))
def test_fixes_on_random_files(robots, order, urls):
    check_all_fixes(robots, order, urls)


@example(file_of("Disallow: /a | User-agent: Googlebot | Allow: / | Allow: | Allow: /a"))
@example(file_of("User-agent: Yandex | Disalow: / | Allow: /"))
@given(brute_force.files)
def test_fixes_against_brute_force(robots):
    check_all_fixes(robots)
    for finding in (finding for finding in robotslib.lint(robots) if finding.fix):
        verdicts = map(brute_force.all_verdicts, (robots, finding.fix.after))
        for was, now in zip(*verdicts, strict=True):
            assert was <= now or finding.code not in OPENING | TIDYING
            assert now <= was or finding.code not in CLOSING | TIDYING


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["real", "recent", "stock"])
def test_fixes_on_real_files(reference, folder):
    for path in sorted((reference / folder).glob("*.txt")):
        robots = robotslib.parse(path.read_bytes())
        findings = robotslib.lint(robots)
        assert findings.complete and len(findings) <= 10, path.name
        for finding in findings:
            if finding.code.startswith("blocks-"):
                assert not robots.allowed(finding.bot, finding.example), path.name
        check_all_fixes(robots)
