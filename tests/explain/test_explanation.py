import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib.explain.topics import Topic
from robotslib.patterns import overlay_to_failure
from robotslib.provenance import Source, SourceKind
from robotslib.status import Status
from tests import naive
from tests.files import WORKED_EXAMPLE, for_all, lines


def test_the_worked_example():
    robots = robotslib.parse(WORKED_EXAMPLE, "example.com")
    why = robots.explain("Googlebot-Image", "https://example.com/blog/guides/seo.pdf#p2")
    assert (why.allowed, why.path) == (True, "/blog/guides/seo.pdf")
    assert [lookup[:3] for lookup in why.lookups] == [
        ("Googlebot-Image", "absent", ()),
        ("Googlebot", "chosen", (5,)),
        ("*", "ignored", (1,)),
    ]
    assert [(rule.line, rule.length) for rule in why.matches] == [(7, 13), (8, 7), (6, 6)]
    assert [miss.rule.line for miss in why.near_misses] == [9]
    assert [step.title for step in why.steps] == [
        "File",
        "URL",
        "Group",
        "Rules",
        "Winner",
        "Meaning",
    ]
    assert all(fact in why.headline for fact in ("line 7", "“Allow: /blog/guides/”", "longest"))
    for phrase in (
        "fragment",
        "(length 13) beats line 8 (length 7)",
        "“G” where the URL has “g”",
    ):
        assert phrase in str(why)
    assert not why.caveats


@pytest.mark.parametrize(
    ("robots", "phrase"),
    [
        (for_all("Disallow: /a", "Allow: /a"), "line 3, “Allow: /a”, ties with line 2"),
        (for_all("Disallow: /b"), "no rule matches"),
        (lines("User-agent: Other", "Disallow: /"), "the file has no group for this bot"),
        (for_all("Disallow: /b", "User-agent: *", "Disallow: /a"), "(lines 1 and 3)"),
        (for_all("Disallow: /a", "User-agent: Googlebot", "Disallow:"), "would match"),
        (for_all("Crawl-delay: 1", "User-agent: CCBot", "Disallow: /"), "in the same group"),
        (for_all("Disallow: /a"), "can still be indexed"),
        (
            for_all("Allow: /").with_status(503),
            "status 503 (simulated), which blocks everything for now",
        ),
        (
            for_all("Disallow: /").with_status(403),
            "status 403 (simulated) means that there is no robots.txt",
        ),
    ],
)
def test_each_case_has_its_own_words(robots, phrase):
    assert phrase in str(robots.explain("Googlebot", "/a"))


def test_a_status_is_explained_without_an_invented_rule():
    why = for_all("Allow: /").with_status(429).explain("Googlebot", "/a")
    assert (why.allowed, why.winner, why.matches) == (False, None, ())


@pytest.mark.parametrize(
    ("bot", "phrase"),
    [
        ("Google-Extended", "no crawler of its own"),
        ("Google-Extended", "We assume that it does"),
        ("ChatGPT-User", "may ignore robots.txt"),
        ("AdsBot-Google", "ignores “User-agent: *”"),
    ],
)
def test_what_is_particular_to_a_bot_is_said(bot, phrase):
    assert phrase in str(for_all("Disallow: /").explain(bot, "/"))


@pytest.mark.parametrize(
    ("pattern", "path", "cause", "quoted"),
    [
        ("/*.PDF", "/a.b.pdf", "case", ["P", "p"]),
        ("/cart/", "/cart", "slash", ["/"]),
        ("/*.pdf$", "/a.pdf?v=2", "query", ["$", "?"]),
        ("/a$", "/ab", "end", ["$"]),
        ("/private/", "/en/private/", "further", []),
        ("/*?sort=", "/a?page=2&sort=up", "parameter", ["?sort=", "&sort="]),
        ("/a?sort=", "/a?page=2&sort=up", "parameter", ["?sort=", "&sort="]),
        ("/*&sort=", "/a?sort=up", "parameter", ["&sort=", "?sort="]),
        ("/a b", "/a b", "encoding", ["%20"]),
        ("/*brand=*,", "/shoes?brand=nike%2Cpuma", "encoding", [",", "%2C"]),
    ],
)
def test_near_misses_have_a_cause_and_come_first(pattern, path, cause, quoted):
    why = for_all("Disallow: /unrelated", f"Disallow: {pattern}").explain("Googlebot", path)
    near, other = why.misses
    assert (why.near_misses, near.cause, other.rule.line) == ((near,), cause, 2)
    assert re.findall("“(.*?)”", near.message)[:2] == quoted


def test_every_miss_has_its_reason_closest_first():
    patterns = ("cart", "/x", "/*.pdf", "/shop/mugs/blue", "/shop/cups", "/shop/*/red")
    why = for_all(*(f"Disallow: {each}" for each in patterns)).explain("Googlebot", "/shop/mug")
    assert [(miss.rule.pattern, miss.message) for miss in why.misses] == [
        ("/shop/mugs/blue", "The URL ends where the rule still needs “s/blue”."),
        ("/shop/cups", "The rule has “c” where the URL has “m”."),
        ("/shop/*/red", "The URL has no “/red” after “/shop/”."),
        ("/x", "The rule has “x” where the URL has “s”."),
        ("/*.pdf", "The URL has no “.pdf”."),
        ("cart", "A rule must start with “/” or “*”, so this rule matches no URL."),
    ]


@given(
    st.lists(st.text("aA/*$?&.", min_size=1, max_size=6), min_size=1, max_size=8),
    st.text("aA/?&.$", max_size=7).map("/".__add__),
)
def test_the_point_of_failure_is_the_plain_matchers(patterns, path):
    why = for_all(*(f"Disallow: {each}" for each in patterns)).explain("Googlebot", path)
    assert sorted(miss.rule.pattern for miss in why.misses) == sorted(
        each for each in patterns if not naive.matches(each, path)
    )
    assert why.misses[: len(why.near_misses)] == why.near_misses
    for miss in why.misses:
        pattern, at = miss.rule.pattern, miss.pattern_stop
        pieces = overlay_to_failure(pattern, path)
        assert "".join(piece.pattern for piece in pieces) == pattern
        assert "".join(piece.path for piece in pieces) == path
        (failed,) = (piece for piece in pieces if piece.kind == "failed")
        end = at + len(failed.pattern)
        assert pattern[at:end] == failed.pattern
        # A star is put after a start of the pattern, so that a “$” there stays a character.
        assert naive.matches(f"{pattern[:at]}$", path[: miss.path_stop])
        assert not naive.matches(pattern[:end] + ("*" if pattern[end:] else ""), path)


def test_a_near_miss_after_a_star_names_the_two_spellings_of_one_character():
    why = for_all("Disallow: /*brand=*,").explain("Googlebot", "/shoes?brand=nike%2Cpuma")
    (miss,) = why.near_misses
    assert re.findall("“(.*?)”", miss.message) == [",", "%2C"]


@pytest.mark.parametrize(
    ("robots", "bot", "path", "phrase"),
    [
        (for_all("Disallow: /r"), "Googlebot", "/robots.txt", "always allows"),
        (for_all("Disallow: /%7Ejo"), "Googlebot", "/~jo", "treats them as the same"),
        (for_all("Disallow: /ü"), "Googlebot", "/%c3%bc", "lower case"),
        (for_all("Disallow: /a%2A"), "Googlebot", "/a*", "plain “*”"),
        (for_all("Disalow: /a"), "Googlebot", "/a", "misspelt"),
        (for_all("Disallow: /d", "Allow: /d/index.html"), "Googlebot", "/d/", "Only Google"),
        (for_all("Crawl-delay: 1", "User-agent: X", "Disallow: /"), "Bingbot", "/", "new group"),
        (for_all().with_status(500), "Amazonbot", "/", "Amazon treats a server error"),
        (lines("User-agent: msnbot", "Disallow: /"), "Bingbot", "/", "2012"),
        (lines("User-agent: anthropic-ai", "Disallow: /"), "ClaudeBot", "/", "2024"),
        (
            lines("User-agent: __usage_ai-training", "Disallow: /"),
            "ClaudeBot",
            "/",
            "Anthropic reportedly honours",
        ),
    ],
)
def test_other_readers_are_mentioned_where_they_would_differ(robots, bot, path, phrase):
    (caveat,) = robots.explain(bot, path).caveats
    assert phrase in caveat


def test_other_readers_are_not_mentioned_where_they_agree():
    robots = for_all("Disalow: /a", "Disallow: /%7Ejo", "User-agent: msnbot", "Disallow: /a")
    assert robots.explain("Bingbot", "/robots.txt").caveats == ()


def test_control_characters_do_not_reach_a_terminal():
    assert "\x1b" not in str(for_all("Disallow: /*", "Disallow: /\x1b[2J").explain("A", "/%1B[2J"))


def test_the_headline_says_what_a_lone_slash_is():
    assert "can crawl the home page (“/”)" in for_all().explain("Googlebot", "/").headline


def test_lines_are_quoted_as_written():
    why = for_all("Disallow: /a%2b", "allow:/a%2B # yes").explain("Googlebot", "/a%2B")
    assert [str(rule) for rule in why.matches] == ["Allow: /a%2B", "Disallow: /a%2b"]
    assert "“Allow: /a%2B”, ties" in why.headline
    assert "counts as “Disallow: /%C3%BC”" in str(
        for_all("Disallow: /ü", "Allow: /").explain("A", "/ü")
    )


SOURCE = Source(SourceKind.FETCHED, "https://a.test/robots.txt")
FETCHED = robotslib.Robots(b"User-agent: *", ("https://a.test",), SOURCE)


@pytest.mark.parametrize(
    ("robots", "said", "unsaid"),
    [
        (FETCHED, "got status 200 (OK) and a file of 13 bytes", "edited"),
        (FETCHED.add_rule("Allow: /"), "an edited copy, and not the live file", "200"),
        (
            FETCHED.with_status(503),
            "simulation: suppose that robots.txt gives status 503",
            "got",
        ),
        (FETCHED.with_status(None), "gives no answer", "got"),
        (replace(FETCHED, status=Status(404)), "got status 404 (Not Found)", "suppose"),
        (
            replace(FETCHED, source=replace(SOURCE, redirected_to="https://b.test/r")),
            "to “https://b.test/r”",
            "login",
        ),
        (
            replace(FETCHED, source=replace(SOURCE, with_login=True)),
            "without that login gets another",
            "edited",
        ),
    ],
)
def test_the_first_step_is_true_to_where_the_file_came_from(robots, said, unsaid):
    step = " ".join(robots.explain("Googlebot", "/").steps[0].sentences)
    assert said in step
    assert unsaid not in step


@pytest.mark.parametrize(
    ("path", "phrase"),
    [
        ("/about", "noindex"),
        ("/app.js?v=2", "CSS or JavaScript"),
        ("/mug.JPG", "does not appear in"),
        ("/favicon.ico", "icon"),
        ("/sitemap_index.xml", "this sitemap"),
        ("/feeds/all", "this sitemap"),
        ("/app.mjs", "CSS or JavaScript"),
        ("/api/products?id=1", "this data"),
        ("/menu.json", "this data"),
        ("/.well-known/security.txt", "for programs"),
        ("/mugs?page=2&color=red", "filtered or sorted"),
    ],
)
def test_what_blocking_means_depends_on_the_kind_of_url(path, phrase):
    robots = for_all("Disallow: /", "Sitemap: https://a.test/feeds/all", "Sitemap: ::")
    meaning = " ".join(robots.explain("Googlebot", path).steps[-1].sentences)
    assert phrase in meaning
    assert ("noindex" in meaning) is (path in ("/about", "/mugs?page=2&color=red"))


def test_an_explanation_can_keep_to_what_has_been_taught():
    why = for_all("Disalow: /cart", "Disallow: /car$").explain("Googlebot", "/cart/")
    first = why.limited_to([])
    assert [step.title for step in first.steps] == ["Rules", "Winner"]
    assert (first.allowed, first.caveats, first.near_misses) == (False, (), ())
    words = " ".join([first.headline, *(s for step in first.steps for s in step.sentences)])
    assert not [word for word in ("group", "status", "*", "length", "noindex") if word in words]
    assert why.limited_to([Topic.GROUPS]).steps[0].title == "Group"
    assert why.limited_to(Topic).steps == why.steps
    assert why.caveats
    assert why.near_misses


@pytest.mark.parametrize("status", [404, 503])
def test_without_a_file_no_rules_are_said_to_be_compared(status):
    why = robotslib.parse("").with_status(status).explain("Googlebot", "/a#b")
    assert why.steps[1].sentences == ("No rules are read, so every path has the verdict of “/a”.",)


def test_the_headline_quotes_the_rule():
    headline = for_all("Disallow: /a", "Disallow: /cart/").explain("Googlebot", "/cart/x").headline
    assert all(fact in headline for fact in ("Blocked", "line 3", "“Disallow: /cart/”", "only"))


@pytest.mark.parametrize(
    ("robots", "facts"),
    [
        (
            robotslib.parse(WORKED_EXAMPLE),
            ["Allowed", "User-agent: Googlebot", "Allow: /blog/guides/", "Disallow: /*.pdf$"],
        ),
        (for_all("Disallow: /blog"), ["Blocked", "User-agent: *", "Disallow: /blog"]),
        (for_all("Disallow: /b", "Allow: /b"), ["Allowed", "User-agent: *", "Allow: /b", "tie"]),
        (for_all("Disallow: /cart"), ["Allowed", "User-agent: *", "No rule"]),
        (lines("User-agent: X", "Disallow: /"), ["Allowed", "no group"]),
        (for_all("Allow: /").with_status(503), ["Blocked", "503", "simulation"]),
    ],
)
def test_the_summary_has_a_line_each_for_verdict_group_rule_and_what_it_beat(robots, facts):
    summary = robots.explain("Googlebot-Image", "/blog/guides/seo.pdf").summary.splitlines()
    assert "Googlebot-Image" in summary[0] and "/blog/guides/seo.pdf" in summary[0]
    for line, fact in zip(summary, facts, strict=True):
        assert fact in line


def test_the_summary_names_the_site_and_gives_no_verdict_on_another():
    robots = robotslib.parse(WORKED_EXAMPLE, "a.test")
    assert "https://a.test" in robots.explain("GPTBot", "/cart/").summary
    assert robots.explain("GPTBot", "https://b.test/cart/").summary.startswith("No verdict")


def test_the_summary_has_the_reason_where_the_verdict_surprises():
    joined = for_all("Crawl-delay: 3", "User-agent: GPTBot", "Disallow: /")
    assert "also names “GPTBot”" in joined.explain("Googlebot", "/").summary
    assert "Google's rules, this URL would be blocked" in joined.explain("Bingbot", "/").summary
    assert "ignores “User-agent: *”" in joined.explain("AdsBot-Google", "/").summary


def test_an_empty_disallow_that_allows_is_explained_in_the_headline():
    assert "as “Allow: /”" in for_all("Disallow:").explain("YandexBot", "/a").headline
