import re

import pytest

import robotslib
from robotslib.views.report import client_report
from tests.analysis.written import file_of
from tests.files import for_all
from tests.views.page import Page

MARKUP = '/"><img/src=x>{{7*7}}**a**'
LIVE = robotslib.parse("User-agent: *\nDisallow: /cart/\n", "shop.test")
STAGING = robotslib.parse("User-agent: *\nDisallow: /\n", "staging.shop.test")
FAULTY = file_of("Disallow: /css/ | Disallow: /*?sort= | User-agent: GPTBot | Disallow: /")


def test_the_report_is_self_contained_and_keeps_users_text_as_text():
    robots = for_all(f"Disallow: {MARKUP}", f"Sitemap: {MARKUP}", f"Content-Signal: {MARKUP}")
    urls = [MARKUP, "mailto:<b>", *(f"/section-{n % 7}/{n}" for n in range(299))]
    html = client_report(robots, urls=urls, weights=[1] * 301, earlier=LIVE, earlier_name=MARKUP)
    page = Page(html)
    assert not page.tags & {"img", "button", "script", "link"}
    for part in (
        "blocks 1 URL with 1 of 301 clicks (<1%)",
        "template",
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
    assert "URLs on https://shop.test are judged as if" in text
    assert "2 of 2 URLs (100%) blocked" in own and "not covered" not in own.lower()


@pytest.mark.parametrize("earlier", [None, LIVE])
def test_a_report_has_no_changes_when_nothing_changed(earlier):
    page = Page(client_report(LIVE, earlier=earlier))
    assert page.headings == ["AI policy", "What is closed, and to whom", "Appendix"]
    assert ("differs from an earlier version of https://shop.test" in page.text) is bool(earlier)


def test_a_report_prints_whole_urls_with_their_clicks_and_deciding_rule():
    url = "https://shop.test/cart/?" + "size=large&" * 30
    text = Page(client_report(LIVE, urls=["/", url], weights=[7, 1200])).text
    assert re.search(f"{re.escape(url)} ?1,200 ✕ Blocked for [^:]+: line 2, Disallow: /cart/", text)


def test_made_up_urls_are_called_so_and_prove_nothing():
    page = Page(client_report(LIVE, sample_urls=["/cart/made-up"], earlier=for_all()))
    assert "Your URLs" not in page.text and "In your list" not in page.text
    assert "/cart/made-up" in page.text.partition("These URLs are made up")[2]


def test_a_report_on_an_outage_says_that_no_rule_decides():
    text = Page(client_report(LIVE.with_status(503), bots=robotslib.DEFAULT_BOTS, urls=["/"])).text
    assert "simulated" in text and "503" in text and "not from any rule" in text
    assert re.search("Allowed for YandexBot and Amazonbot: [^:]*status 503", text)


def test_a_password_in_the_file_or_the_list_stays_out_of_the_report():
    robots = for_all("Disallow: /a", "Sitemap: https://me:s3cret@shop.test/s.xml")
    html = client_report(robots, urls=["https://me:s3cret@shop.test/a"], earlier=for_all())
    assert "shop.test/s.xml" in html
    assert "s3cret" not in html + str(robotslib.diff(for_all(), robots))


@pytest.mark.parametrize("password", ["s3cret", "s3cret#1", "s3cret&<1>"])
@pytest.mark.parametrize("line", ["Sitemap: {}", "# see {}", "Disallow: {}", "Allow: /go?to={}"])
def test_no_line_of_the_file_brings_a_password_into_the_report(line, password):
    robots = for_all("Disallow: /go", line.format(f"https://bob:{password}@host.test/s.xml"))
    assert "s3cret" not in client_report(robots, earlier=for_all())


def test_the_conclusion_comes_first_and_the_appendix_last():
    page = Page(client_report(FAULTY, earlier=LIVE))
    assert page.headings == [
        "What to fix",
        "Changes",
        "AI policy",
        "What is closed, and to whom",
        "Appendix",
    ]
    opening = page.text.partition("What to fix")[0]
    for part in ("We found 1 problem", "none of the site's URLs", "shuts out GPTBot"):
        assert part in opening
    body, _, appendix = page.text.partition("Appendix")
    assert "first parameter" in appendix and "first parameter" not in body


def test_the_conclusion_tells_google_from_bing():
    robots = file_of("Content-Signal: ai-train=no | User-agent: CCBot | Disallow: /")
    opening = Page(client_report(robots)).text.partition("What to fix")[0]
    assert "Google can't crawl the site" in opening and "Bing" not in opening


def test_a_fix_is_lines_to_copy():
    problems = Page(client_report(file_of("Disallow: cart"))).text.partition("AI policy")[0]
    assert "Disallow: /cart" in problems


def test_a_report_has_no_codes_and_no_little_known_bots_unless_the_file_names_them():
    text = Page(client_report(FAULTY, urls=["/css/a.css"], earlier=LIVE)).text
    assert not any(finding.code in text for finding in robotslib.lint(FAULTY))
    assert not re.search("Bytespider|CCBot|meta-externalagent|YandexAdditional|APIs-Google", text)
    named = FAULTY.add_rule("Disallow: /", "Bytespider")
    assert "Bytespider" in Page(client_report(named)).text.partition("What to fix")[0]


def test_tidying_takes_the_place_of_the_note_on_idle_rules():
    text = Page(client_report(file_of("Disallow: /a | Disallow: /a/b"))).text
    assert "1 line shorter" in text and "can go" not in text


@pytest.mark.parametrize(("comments", "is_left_out"), [(5, False), (500, True)])
def test_a_report_says_when_it_leaves_the_file_out(comments, is_left_out):
    text = Page(client_report(for_all(*["# a remark"] * comments))).text
    assert ("left out" in text, "# a remark" in text) == (is_left_out, not is_left_out)


def test_a_report_has_the_expectations():
    outcomes = robotslib.check(LIVE, {"/blog/*": "blocked"})
    assert "/blog/* should be blocked" in Page(client_report(LIVE, outcomes=outcomes)).text


def test_the_conclusion_has_a_costly_change_and_counts_a_failed_expectation():
    old, new = robotslib.parse(""), robotslib.parse("User-agent: *\nDisallow: /shop/")
    failed = robotslib.check(new, {"/shop/*": "allowed"})
    html = client_report(new, urls=["/shop/a"], weights=[70], earlier=old, outcomes=failed)
    opening = html.partition("<h2>")[0]
    assert "70 of 70 clicks" in opening and "1 of 1 expectation not met" in opening


def test_a_site_that_is_closed_but_for_one_file_needs_fixing():
    assert "We found 1 problem" in client_report(for_all("Disallow: /", "Allow: /ads.txt"))


def test_the_conclusion_has_the_clicks_that_are_blocked():
    html = client_report(for_all("Disallow: /p"), urls=["/", "/products/a"], weights=[1, 99])
    conclusion = html.partition('class="rl-lead">')[2].partition("</p>")[0]
    assert "99 of 100 clicks" in conclusion and "Nothing needs" not in conclusion


def opening_of(robots, **given):
    return Page(client_report(robots, **given).partition("<h2")[0]).text


def test_the_opening_says_which_urls_were_judged_and_names_the_rule_with_most_at_stake():
    robots = robotslib.parse("User-agent: *\nDisallow: /a/\nDisallow: /b/", "shop.test")
    urls = ["https://shop.test/a/1", "https://shop.test/a/2", "https://shop.test/b/1"]
    opening = opening_of(robots, urls=urls, weights=[0, 1, 4])
    assert "may not crawl 3 of your 3 URLs on https://shop.test" in opening
    assert "Most is at stake in line 3, Disallow: /b/" in opening
    opening = opening_of(robots, urls=["https://www.shop.test/a/1"])
    assert "None of your 1 URL was judged" in opening and "none of the site's URLs" in opening


def test_an_edit_is_given_as_lines_before_the_appendix():
    html = client_report(for_all("Disallow: /new"), earlier=for_all("Disallow: /old"))
    body = html.partition("Appendix")[0]
    assert 'rl-removed">Disallow: /old' in body and 'rl-added">Disallow: /new' in body


def test_an_image_is_judged_for_the_bot_that_fetches_images():
    cdn = robotslib.parse("User-agent: Googlebot-Image\nDisallow: /", "cdn.test")
    text = Page(client_report(LIVE, urls=["https://cdn.test/a.jpg"], others=[cdn])).text
    assert "Blocked for Googlebot-Image" in text


def test_all_three_tell_a_bot_that_is_kept_out_but_for_exceptions(reference):
    robots = robotslib.load(reference / "current" / "courtlistener.txt")
    assert robotslib.ai_policy(robots)[3].summary == "closed to 12 of 13, with exceptions for 8"
    assert "losed but for exceptions" in robotslib.overview(robots).summary
    assert "closed but for exceptions" in opening_of(robots)
