"""Comparisons, previews, problems, the overview and the AI policy, as they are drawn."""

import re

import robotslib
from robotslib.analysis.fix import Fix
from robotslib.views.html import Macros
from tests.analysis.written import file_of
from tests.files import for_all
from tests.views.page import Page, in_app

changes, results = (Macros(f"views/templates/{name}.html") for name in ("changes", "results"))
LIVE = robotslib.parse("User-agent: *\nDisallow: /cart/\n", "shop.test")
STAGING = robotslib.parse("User-agent: *\nDisallow: /\n", "staging.shop.test")


def test_every_change_can_be_read():
    new = for_all(*(f"Disallow: /{n}/" for n in range(120)), *["Host: a"] * 30, "Host: last")
    page = Page(changes.changes(robotslib.diff(for_all(), new)))
    assert all(f"the folder /{n}/ " in page.text for n in range(120))
    assert "Host: last" in page.text


def test_line_links_lead_only_to_the_file_in_the_editor():
    old = for_all("Disallow: /account")
    fix = Fix("Open the page", old, old.add_rule("Allow: /account$"), ("Mind the sitemap.",))
    found = robotslib.diff(old, fix.after, urls=["/account", "/account/a"], weights=[5, 15])
    preview = in_app(changes.preview, fix, found)
    assert (preview.lines, preview.clicks) == ([2], [])
    assert set(in_app(changes.changes, found).lines) == {3}
    for part in (
        "Allow: /account$",
        "Mind the sitemap.",
        "now allowed the URL /account",
        "unblocks 1 URL with 5 of 20 clicks (25%) for Googlebot, Bingbot and most other bots",
    ):
        assert part in preview.text


def test_search_engines_can_be_let_in_and_not_blocked():
    def offered(robots):
        clicks = in_app(results.policy, robotslib.ai_policy(robots)).clicks
        return [allow for _, purpose, allow in clicks if purpose == "search engine"]

    assert (offered(LIVE), offered(STAGING)) == ([], [True])


def test_a_policy_names_who_is_left_and_shows_wishes_apart():
    robots = for_all("Content-Signal: ai-train=no", "Allow: /", "User-agent: GPTBot", "Disallow: /")
    text = Page(results.policy(robotslib.ai_policy(robots))).text
    assert re.search(r"\b1 of \d+ blocked", text)
    assert "Blocked from the whole site: GPTBot. Allowed, like other bots: ClaudeBot," in text
    assert "Content-Signal on line 2, for *: no to AI training." in text.partition("Stated pref")[2]


def test_all_bots_is_not_said_of_those_that_never_follow_the_star():
    closed = for_all("Disallow: /")
    assert closed.allowed("AdsBot-Google", "/")
    by_rule, by_outage = (
        Page(changes.changes(robotslib.diff(for_all(), new))).text
        for new in (closed, for_all().with_status(None))
    )
    assert "all bots" not in by_rule
    assert "Googlebot, Bingbot and most other bots" in by_rule
    assert "never follow" not in by_outage


def test_bots_that_a_heading_leaves_out_unfold():
    names = [f"bot{n}x" for n in range(30)]
    new = file_of(" | ".join([*(f"User-agent: {name}" for name in names), "Disallow: /"]))
    text = Page(changes.changes(robotslib.diff(for_all(), new))).text
    assert all(name in text for name in names)


def test_problems_link_to_their_lines_and_fixes():
    findings = robotslib.lint(for_all("Disallow: <i>", "Disallow: /a", "Allow: /a"))
    page = in_app(results.problems, findings)
    assert {2, 4} <= set(page.lines) and "i" not in page.tags
    assert ("offer", findings[0].fix) in page.clicks


def test_notes_are_folded_and_tidying_takes_the_place_of_idle_rules():
    robots = file_of("Disallow: cart | Disallow: /*?sort= | Disallow: /a | Disallow: /a/b")
    findings, tidy = robotslib.lint(robots), robotslib.tidy(robots)
    shown, _, folded = results.problems(findings).partition("<details>")
    assert (
        "matches no URL" in shown and "2 notes" in folded and findings.notes[-1].harm[:20] in folded
    )
    page = in_app(results.problems, findings, tidy)
    assert ("offer", tidy) in page.clicks
    assert "1 note" in page.text and "redundant-rule" not in page.text


def test_a_pattern_of_the_overview_leads_to_an_example():
    found = robotslib.overview(for_all("Disallow: /*?x=", "Disallow: /*&x="))
    examples = [found.robots.explain(*case) for _, *case in in_app(results.overview, found).clicks]
    assert [(why.allowed, why.winner.line) for why in examples] == [(False, 2), (False, 3)]
    assert not Page(results.overview(found, True)).tags & {"details", "button"}


def test_a_failed_expectation_leads_to_its_counter_example():
    found = robotslib.check(LIVE, {"/cart/*": "blocked", "/blog/*": "blocked"})
    page = in_app(results.outcomes, found)
    assert ("explain_example", found[1].expected.bot, found[1].example) in page.clicks
    assert [click[0] for click in page.clicks] == ["offer_rules", "explain_example"]


def test_bots_and_lines_that_a_sentence_leaves_out_unfold():
    names = [f"Bot{letter}" for letter in "ABCDEFGH"]
    groups = [line for name in names for line in (f"User-agent: {name}", "Disallow: /b")]
    robots = for_all("Crawl-delay: 5", "Disallow: /a", *groups)
    lost = robotslib.lint(robots)._repr_html_()
    assert "4 more" in lost and all(name in lost for name in names) and "18 </span>" in lost
    slowed = robotslib.diff(robots, robots.replace_line(2, "Crawl-delay: 9"))._repr_html_()
    assert " more</summary>" in slowed and "CCBot" in slowed


def test_an_empty_rule_that_an_edit_adds_is_explained():
    (finding,) = robotslib.lint(for_all("Disallow: /$"))
    assert "nothing after its colon" in finding.fix._repr_html_()
