"""Comparisons, previews, the AI policy and the client's report, as they are drawn."""

import json
from html.parser import HTMLParser

import pytest

import robotslib
from robotslib.edit.fix import Fix
from robotslib.views import changes
from robotslib.views.policy import policy
from robotslib.views.report import client_report
from tests.files import for_all

MARKUP = '/"><img/src=x>{{7*7}}**a**'
LIVE = robotslib.parse("User-agent: *\nDisallow: /cart/\n", "shop.test")
STAGING = robotslib.parse("User-agent: *\nDisallow: /\n", "staging.shop.test")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.lines, self.headings, self._parts = set(), [], [], [], []
        self.feed(html)
        self.text = " ".join("".join(self._parts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [json.loads(value) for name, value in attributes if name == "data-link"]
        self.lines += [int(value) for name, value in attributes if name == "data-line"]

    def handle_data(self, data):
        if self.lasttag != "style":
            self._parts.append(data)
        if self.lasttag == "h2" and data.strip():
            self.headings.append(data)


def test_every_change_can_be_read():
    new = for_all(*(f"Disallow: /{n}/" for n in range(120)), *["Host: a"] * 30, "Host: last")
    page = Page(changes.changes(robotslib.diff(for_all(), new)))
    assert all(f"everything that starts with /{n}/ " in page.text for n in range(120))
    assert "Host: last" in page.text


def test_line_links_lead_only_to_the_file_in_the_editor():
    old = for_all("Disallow: /account")
    fix = Fix("Open the page", old, old.add_rule("Allow: /account$"), "Mind the sitemap.")
    found = robotslib.diff(old, fix.after, urls=["/account", "/account/a"], weights=[5, 15])
    preview = Page(changes.preview(fix, found))
    assert (preview.lines, preview.links) == ([2], [])
    assert set(Page(changes.changes(found)).lines) == {3}
    for part in (
        "+ Allow: /account$",
        "Mind the sitemap.",
        "now allowed this one URL, /account",
        "opens 1 URL with 5 of 20 clicks (25%) for all bots",
    ):
        assert part in preview.text


def test_search_engines_can_be_let_in_and_not_blocked():
    def offered(robots):
        links = Page(policy(robotslib.ai_policy(robots))).links
        return [link["allow"] for link in links if link["purpose"] == "search engine"]

    assert (offered(LIVE), offered(STAGING)) == ([], [True])


def test_a_policy_names_who_is_left_and_shows_wishes_apart():
    robots = for_all("Content-Signal: ai-train=no", "Allow: /", "User-agent: GPTBot", "Disallow: /")
    text = Page(policy(robotslib.ai_policy(robots))).text
    assert "1 of 12 shut out" in text
    assert "Shut out: GPTBot. Treated like any crawler: ClaudeBot," in text
    assert "Content-Signal on line 2, for *: no to AI training." in text.partition("Stated wish")[2]


def test_the_report_is_self_contained_and_keeps_users_text_as_text():
    robots = for_all(f"Disallow: {MARKUP}", f"Sitemap: {MARKUP}", f"Content-Signal: {MARKUP}")
    urls = [MARKUP, "mailto:<b>", *(f"/section-{n % 7}/{n}" for n in range(299))]
    html = client_report(robots, urls=urls, weights=[1] * 301, earlier=LIVE, earlier_name=MARKUP)
    page = Page(html)
    assert not page.tags & {"img", "button", "script", "link"}
    for part in (
        "blocks 1 URL with 1 of 301 clicks (<1%)",
        "template-leftover",
        "/section-3/",
        MARKUP,
    ):
        assert part in page.text


def test_a_report_on_staging_says_what_lives_urls_would_lose():
    urls = ["https://shop.test/a", "https://shop.test/cart/"]
    text = Page(client_report(STAGING, urls=urls, weights=[90, 10], earlier=LIVE)).text
    assert "Compared with https://shop.test," in text
    assert "blocks 1 URL with 90 of 100 clicks (90%)" in text
    own = text.partition("Your URLs")[2]
    assert "URLs on https://shop.test are judged by their paths" in own
    assert "2 of 2 URLs (100%) blocked" in own and "does not speak for" not in own


@pytest.mark.parametrize("earlier", [None, LIVE])
def test_a_report_has_no_changes_when_nothing_changed(earlier):
    page = Page(client_report(LIVE, earlier=earlier))
    assert page.headings == ["Overview", "Problems", "AI policy", "The file"]
    assert ("differs from an earlier version of https://shop.test" in page.text) is bool(earlier)


def test_a_report_prints_whole_urls_with_their_clicks_and_deciding_rule():
    url = "https://shop.test/cart/?" + "size=large&" * 30
    text = Page(client_report(LIVE, urls=["/", url], weights=[7, 1200])).text
    assert f"{url} 1,200 ✕ Blocked for all 20 bots: line 2, Disallow: /cart/" in text


def test_made_up_urls_are_called_so_and_prove_nothing():
    page = Page(client_report(LIVE, sample_urls=["/cart/made-up"], earlier=for_all()))
    assert "Your URLs" not in page.headings and "In your list" not in page.text
    assert "/cart/made-up" in page.text.partition("These URLs are made up")[2]


def test_a_report_on_an_outage_says_that_no_rule_decides():
    text = Page(client_report(LIVE.with_status(503), urls=["/"])).text
    assert "follow from a simulated status 503, not from any rule" in text
    assert "Allowed for YandexBot and Amazonbot: status 503" in text


def test_all_bots_is_not_said_of_those_that_never_follow_the_star():
    by_rule, by_outage = (
        Page(changes.changes(robotslib.diff(for_all(), new))).text
        for new in (for_all("Disallow: /"), for_all().with_status(None))
    )
    assert "never follow *, such as AdsBot-Google" in by_rule
    assert "never follow" not in by_outage


def test_a_password_in_the_file_or_the_list_stays_out_of_the_report():
    robots = for_all("Disallow: /a", "Sitemap: https://me:s3cret@shop.test/s.xml")
    html = client_report(robots, urls=["https://me:s3cret@shop.test/a"], earlier=for_all())
    assert "shop.test/s.xml" in html
    assert "s3cret" not in html + str(robotslib.diff(for_all(), robots))
