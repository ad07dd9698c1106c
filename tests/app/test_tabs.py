"""The answer, long lists, edits on offer and expectations, as the page shows them."""

import pytest

import robotslib
from robotslib import Purpose, cli
from robotslib.app.examples import EXAMPLE_EXPECTATIONS
from tests.sites import search_console_export
from tests.views.page import Page

CART = "User-agent: *\nDisallow: /cart/\nAllow: /*?utm_\n"


def test_the_answer_quotes_its_rule_and_can_be_copied(tab):
    tab.upload(CART).list_urls("/cart/?utm_source=x")
    assert "Allow: /*?utm_" in tab.text("answer")
    (answer,) = tab.to_copy("answer")
    assert answer == tab["why"].summary and 3 <= len(answer.splitlines()) <= 4
    for fact in ("Allowed", "/cart/?utm_source=x", "User-agent: *", "/*?utm_", "Disallow: /cart/"):
        assert fact in answer


def test_the_steps_show_only_where_they_explain_something(tab):
    for name in ("Problems", "AI policy", "Overview"):
        assert "rl-step" not in tab.click(name).html("answer")
    assert "/cart" in tab.click("/cart").text("answer") and "rl-step" in tab.html("answer")
    assert "Other lines" in tab.text("open_tab")


def test_the_rule_under_the_cursor_says_what_it_decides(tab):
    tab.upload(CART).list_urls("/cart/a", "/cart/b", "/").page.editor.on_cursor(2)
    assert "decides 2 URLs" in tab.text("heatmap")


# A long list


@pytest.fixture
def audit(tab):
    urls = [f"/{folder}/{n}" for folder in "ab" for n in range(20)] + ["/b/?sort=up"]
    tab.upload("User-agent: *\nDisallow: /a/\nDisallow: /*?sort=")
    return tab.upload(search_console_export(urls), "Pages.csv", "upload_list")


def listed(tab):
    matrix = tab["matrix"]
    return [matrix.urls[row] for row in tab["get_view"]().rows(matrix)]


def test_a_long_list_is_filtered_searched_and_paged(audit):
    assert "21 of 41 URLs" in audit.text("answer") and audit["get_view"]().is_merged
    assert "1–15 of 20 URLs" in audit.click("allowed").text("heatmap")
    assert "16–20 of 20 URLs" in audit.click("Next").text("heatmap")
    assert audit["why"].path == "/b/15"
    audit.page.search_field.on_submit("/19")
    assert listed(audit) == ["/b/19"] == [audit["why"].path]
    audit.page.search_field.on_submit("nowhere")
    assert "No URL passes" in audit.text("heatmap")


def test_a_rule_lists_the_urls_that_it_counted_whatever_section_is_open(audit):
    audit.click("Site").click("/a/")
    assert audit["get_view"]().filter.section
    assert listed(audit.click("List its URLs", nth=1)) == ["/b/?sort=up"]


def test_a_list_by_rule_does_not_go_on_under_a_line_that_has_moved(audit):
    assert listed(audit.click("Site").click("List its URLs", nth=1)) == ["/b/?sort=up"]
    audit.edit(f"\n{audit.now.draft.text}")
    assert len(listed(audit)) == 41


def test_a_click_counts_though_its_panel_was_drawn_again_meanwhile(audit):
    audit.page.search_field.on_submit("/b/")
    ((_, site),) = audit.buttons("Site", cell="toolbar")
    audit.click("Clear").page.browser.on_link(site, [])
    assert audit["get_view"]().tab == "Site"


def test_a_site_divides_by_query_parameter(audit):
    assert "sort=" in audit.click("Site").click("by query parameter").text("open_tab")
    assert [
        each.urls for each in audit["get_results"]().summary.sections if "sort" in each.name
    ] == [1]


# Edits on offer


def offered(tab):
    return [offer.fix for offer in tab["get_results"]().offers]


def test_an_offer_is_applied_and_taken_back(tab):
    tab.upload(CART).list_urls("/cart/a").click("Unblock…")
    assert tab.click("Apply")["why"].allowed and not offered(tab)
    assert tab.click("Undo").now.draft.text == CART


def test_offers_go_with_their_file(tab):
    assert offered(tab.click("Unblock…"))
    assert not offered(tab.paste(CART)) and not tab.offers("Apply")


def test_an_offer_names_every_bot_that_it_touches(tab):
    tab.upload(CART).list_urls("/page")
    assert tab["why"].bot.name == "Googlebot"
    shown = tab.click("Block…").text("answer")
    fix = next(fix for fix in offered(tab) if fix.after.allowed("Bingbot", "/page"))
    touched = [bot.name for bot in robotslib.CATALOGUE if not fix.after.allowed(bot, "/page")]
    assert "Applebot" in touched and "Applebot" in fix.title and "alone" not in fix.title
    assert [name for name in touched if name not in shown] == []


def policy(tab, allow):
    tab.page.offer_policy(Purpose.TRAINING, allow)
    return tab


def test_allow_first_takes_back_only_what_block_wrote(tab, reference):
    content = (reference / "recent" / "otwarchive.txt").read_bytes()
    policy(tab.upload(content).click("AI policy"), allow=False).click("Apply")
    assert not tab["robots"].allowed("ClaudeBot", "/")
    first, second = offered(policy(tab, allow=True))
    for bot in ("GPTBot", "CCBot"):
        assert not first.after.allowed(bot, "/") and second.after.allowed(bot, "/")
        assert bot in " ".join([second.title, *second.notes])
    assert not robotslib.diff(robotslib.parse(content), tab.click("Apply")["robots"]).flips


def test_a_bot_that_is_let_in_gets_no_more_than_googlebot(tab, reference):
    tab.upload((reference / "recent" / "lobsters.txt").read_bytes())
    after = policy(tab, allow=True).click("Apply", nth=-1)["robots"]
    assert after.allowed("GPTBot", "/") and not after.allowed("GPTBot", "/search")


def test_changes_tell_of_a_lost_crawl_delay_and_not_of_a_moved_sitemap(tab):
    rules, sitemap = "Crawl-delay: 5\nDisallow: /a\n", "Sitemap: https://a.test/map.xml\n"
    tab.upload(f"User-agent: *\n{sitemap}{rules}").click("Changes")
    assert "Crawl-delay" not in tab.edit(f"{sitemap}User-agent: *\n{rules}").text("open_tab")
    tab.append("User-agent: ClaudeBot\nDisallow: /a\n")
    assert "Crawl-delay" in tab.text("open_tab") and "ClaudeBot" in tab.text("open_tab")


# Expectations


def holds(tab):
    return [outcome.holds for outcome in tab["get_results"]().review.outcomes]


def test_rows_are_marked_as_the_file_is_edited_and_the_tab_counts_the_failures(tab):
    tab.upload(CART).expect("/cart/* blocked", "/*.css blocked GPTBot", "/ allowed")
    assert holds(tab) == [False, False, True] and tab.offers("Expectations 1")
    assert "1 passes, 1 passes with exceptions and 1 fails" in tab.text("open_tab")
    tab.edit("User-agent: *\nDisallow: /cart/\nUser-agent: GPTBot\nDisallow: /*.css")
    assert holds(tab) == [True] * 3 and tab.buttons("Expectations")[-1][0] == "Expectations"


def test_a_cross_opens_its_counter_example(tab):
    why = tab.upload(CART).expect("/cart/* blocked Bingbot").click("See why")["why"]
    assert (why.bot.name, why.allowed, why.winner.line) == ("Bingbot", True, 3)
    assert why.path.startswith("/cart/") and why.path in tab.text("answer")


def test_a_row_that_can_not_be_read_or_proved_gets_a_message_and_no_tick(tab):
    tab.upload(CART).expect("/cart/* maybe", "/*.pdf$ allowed")
    assert tab.text("open_tab").count("? unclear") == 2 and "✓" not in tab.text("open_tab")
    assert "“/cart/*” can't be checked" in tab.click("Expectations").notice.text and not tab.saved


def test_the_empty_tab_teaches_with_the_examples_own_mistakes(tab):
    assert tab.click("Expectations", nth=-1).click("Try that").now.expected == EXAMPLE_EXPECTATIONS
    assert False in holds(tab) and tab.shown_in(tab.page.expectation_box) == EXAMPLE_EXPECTATIONS


def test_the_rows_are_in_links_scenarios_and_the_report(profile, tab):
    tab.upload(CART).expect("/cart/* blocked")
    link, scenario = tab.share(), tab.download("Scenario")
    assert "/cart/*" in Page(tab.download("Report").decode()).text
    from_link = profile.as_somebody_else().explainer(link)
    from_file = profile.as_somebody_else().explainer().upload(scenario, "scenario.robotslib")
    for opened in (from_link, from_file):
        assert opened.shown_in(opened.page.expectation_box) == "/cart/* blocked"
        assert holds(opened) == [False]


@pytest.mark.parametrize(("entry", "status"), [("Expectations", 1), ("Verdicts to expect", 0)])
def test_download_gives_the_file_that_the_command_checks(tab, tmp_path, entry, status):
    tab.upload(CART).list_urls("/cart/*", "/a").expect("/cart/* blocked")
    for name in (entry, "robots.txt"):
        (tmp_path / name).write_bytes(tab.download(name))
    assert cli.main(["check", str(tmp_path / "robots.txt"), str(tmp_path / entry)]) == status


def test_a_preview_says_when_an_edit_would_break_one(tab):
    tab.upload("User-agent: *\nDisallow: /cart/").list_urls("/cart/a")
    assert "break an expectation" not in tab.click("Unblock…").text("answer")
    tab.click("Close").expect("/cart/* blocked").click("Explain").click("Unblock…")
    assert "break an expectation" in tab.text("answer")


def test_a_row_that_cannot_be_read_is_counted_and_reported_and_a_comma_will_do(tab):
    tab.expect("/blog/news blocked", "/cart/*,blocked", "/private/* closed")
    _, with_comma, unread = tab.page.get_results().review.outcomes
    assert with_comma.example and unread.problem
    assert "/private/*" in tab.download("Report").decode()


def test_an_offers_title_and_its_preview_name_the_same_bots(tab):
    tab.press("down").click("Block…")
    fix, changed, _ = tab.page.get_results().offers[1]
    reached = [bot.name for effect in changed.effects if effect.flips for bot in effect.bots]
    assert len(reached) == 9 and all(name in fix.title for name in reached)


def test_a_double_click_on_apply_is_one_step_to_undo(tab):
    before = tab.content
    fix = tab.click("Unblock…").page.get_results().offers[0].fix
    for _ in range(2):
        tab.page.apply(fix)
    assert tab.settle().click("Undo").content == before


def test_from_wishes_to_rules_without_typing_one(tab):
    tab.upload("User-agent: *\nDisallow: /admin/\nDisallow: /*.php$\nDisallow: /help\n")
    tab.expect(
        "# Brand pages rank", "?brand= allowed", "/help allowed  # Ours", "", "/cart/* blocked"
    )
    tab.click("Keep the rule").click("Write the rules").click("Apply")
    assert tab.content.endswith(b"# /cart/* is blocked\nDisallow: /cart/\n")
    rows = tab.click("Accept the exceptions").shown_in(tab.page.expectation_box).splitlines()
    assert set(rows[1:5]) == {"/admin/* either", "/*.php either", "/help* either", "/cart/* either"}
    assert rows[5:7] == ["?brand= allowed", "/help either  # Ours"]
    assert "2 expectations: 2 pass." in tab.text("open_tab")
    assert b"?brand=,allowed,Brand pages rank" in tab.download("Expectations")
    assert b"Brand pages rank" in tab.download("Report")
