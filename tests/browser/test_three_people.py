"""A newcomer, a trainer and a consultant each do their work from start to end."""

import pytest
from playwright.sync_api import expect

import robotslib
from robotslib import Purpose
from tests.sites import search_console_export, urls_for

pytestmark = pytest.mark.slow


def test_a_newcomer_learns_why_one_url_is_blocked(visit, site):
    site.routes["/robots.txt"] = "User-agent: *\nDisallow: /cart\n"
    user = visit()
    user.enter("URL to test", f"{site.url}/cartoons/")
    user.reads("/cartoons/ is blocked for Googlebot")
    expect(user.headline).to_be_in_viewport()
    user.click("Unblock…")
    user.sees("Narrow line 2")
    user.click("Apply")
    user.reads("Googlebot can crawl /cartoons/")


def test_a_trainer_shows_a_tie_a_fallback_and_a_503(visit):
    user = visit(size=(1280, 720))
    user.click("A tie", menu="Open")
    user.reads("Allow wins a tie")
    user.click("Step by step")
    expect(user.page.locator(".rl-step")).to_have_count(0)
    button = user.page.get_by_role("button", name="Next step")
    place = button.bounding_box()
    for step in ("Group", "Rules", "Winner"):
        user.click("Next step")
        expect(user.page.locator(".rl-step").last).to_contain_text(step)
        expect(user.page.locator(".rl-step").last).to_be_in_viewport(ratio=0.99)
        assert button.bounding_box() == place
    user.reload().sees("both have length 1")
    expect(user.page.locator(".rl-keys .mark-text.role-mark text", has_text="?")).to_have_count(59)
    user.click("Step by step")
    user.click("A shop", menu="Open")
    user.sees("drafts/new")
    user.tile(1, 1).click()
    user.sees("falls back to User-agent: Googlebot")
    user.click("503", menu="Server status")
    user.reads("status 503 (simulated), which blocks everything for now")
    expect(user.headline).to_be_in_viewport(ratio=1)
    user.sees("First 12 hours")


def test_a_consultant_audits_a_site_and_hands_it_over(visit, reference):
    content = (reference / "real" / "www.eventbrite.com.txt").read_bytes()
    live = robotslib.parse(content)
    user = visit()
    user.upload("robots.txt", content)
    user.sees("example URLs until you add your own")
    user.upload("Pages.csv", search_console_export(urls_for(live, 100_000)), "Upload a list")
    user.sees("100,000 URLs from the column Top pages, with clicks from Clicks")
    user.tab("Site")
    user.sees("blocks the most clicks")

    user.tab("AI policy")
    user.page.get_by_role("group", name="Model training").get_by_text("Block…").click()
    user.click("Apply")
    user.names_the_file("robots.txt, edited")
    user.tab("Problems")
    user.sees("So Slurp on line 945")
    user.click("Fix: Give each group rules of its own")
    user.click("Apply")
    expect(user.page.get_by_text("So Slurp on line 945")).to_have_count(0)
    user.tab("Changes")
    user.sees("goes to a URL that this edit blocks for a search engine")

    draft = robotslib.parse(user.download("robots.txt"))
    search = [bot for bot in robotslib.DEFAULT_BOTS if bot.purpose is Purpose.SEARCH]
    assert all(change.now_allowed for change in robotslib.diff(live, draft, search).changes)
    assert robotslib.ai_policy(draft)[-1].access == "fully blocked"
    assert b"100,000 URLs" in user.download("Report")
