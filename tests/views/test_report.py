import re
from dataclasses import replace

import pytest

import robotslib
from robotslib.status import Status
from robotslib.views.report import client_report
from tests.analysis.written import file_of
from tests.files import for_all
from tests.views.page import Page

MARKUP = '/"><img/src=x>{{7*7}}**a**'
LIVE = robotslib.parse("User-agent: *\nDisallow: /cart/\n", "shop.test")
STAGING = robotslib.parse("User-agent: *\nDisallow: /\n", "staging.shop.test")
FAULTY = file_of("Disallow: /css/ | Disallow: /*?sort= | User-agent: GPTBot | Disallow: /")


def paper_of(robots, **given):
    """What is printed while the appendix is folded."""
    return Page(client_report(robots, **given).partition("<details")[0]).text


def lead_of(robots, **given):
    return Page(client_report(robots, **given).partition('rl-lead">')[2].partition("</p>")[0]).text


def test_the_report_is_self_contained_and_keeps_users_text_as_text():
    robots = for_all(f"Disallow: {MARKUP}", f"Sitemap: {MARKUP}", f"Content-Signal: {MARKUP}")
    urls = [MARKUP, "mailto:<b>", *(f"/section-{n % 7}/{n}" for n in range(299))]
    html = client_report(robots, urls=urls, weights=[1] * 301, earlier=LIVE, earlier_name=MARKUP)
    page = Page(html)
    assert not page.tags & {"img", "button", "script", "link"}
    for part in (
        "1 URL with 1 click",
        "template",
        "/section-3/",
        MARKUP,
    ):
        assert part in page.text


@pytest.mark.parametrize("pair", [(STAGING, LIVE), (LIVE, STAGING)])
def test_staging_against_live_is_a_comparison_whichever_is_in_the_editor(pair):
    given = {"urls": ["https://shop.test/a", "https://shop.test/cart/"], "weights": [90, 10]}
    html = client_report(pair[0], earlier=pair[1], **given)
    assert 'rl-added">Disallow: /<' not in html and "report: https://shop.test" in html
    assert "Delete" not in paper_of(pair[0], earlier=pair[1]) and 'rl-removed">' not in html
    assert "staging.shop.test, Disallow: / blocks 1 URL with 90 clicks" in Page(html).text
    paper = paper_of(pair[0], earlier=pair[1], **given)
    assert "The file of shop.test1 10" in paper and "The file of staging.shop.test2 100" in paper


def test_a_second_file_that_blocks_the_site_is_never_recommended():
    html = client_report(for_all("Disallow: /"), earlier=for_all("Disallow: /cart/"))
    assert 'rl-added">Disallow: /<' not in html and "Do not replace" in html
    assert lead_of(LIVE.add_rule("Disallow: /"), earlier=LIVE).startswith("Do not publish")


@pytest.mark.parametrize("earlier", [None, LIVE])
def test_a_report_has_no_changes_when_nothing_changed(earlier):
    paper = paper_of(LIVE, earlier=earlier)
    assert "We found nothing to fix" in paper and "without any of the site's URLs" in paper
    assert "What to do" not in paper and ("are the same" in paper) is bool(earlier)


def test_a_report_prints_whole_urls_with_their_clicks_and_deciding_rule():
    url = "https://shop.test/cart/?" + "size=large&" * 30
    text = Page(client_report(LIVE, urls=["/", url], weights=[7, 1200])).text
    assert re.search(f"{re.escape(url)} ?1,200 ✕ Blocked for [^:]+: line 2, Disallow: /cart/", text)


def test_example_urls_are_called_so_and_prove_nothing():
    page = Page(client_report(LIVE, sample_urls=["/cart/made-up"], earlier=for_all()))
    assert "Your URLs" not in page.text and "In your list" not in page.text
    assert "/cart/made-up" in page.text.partition("Example URLs")[2]


def test_a_report_on_an_outage_says_that_no_rule_decides():
    text = Page(client_report(LIVE.with_status(503), bots=robotslib.DEFAULT_BOTS, urls=["/"])).text
    assert "simulated" in text and "503" in text and "not any rule" in text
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


def test_notes_and_the_ai_policy_are_in_the_folded_appendix():
    paper, whole = paper_of(FAULTY), Page(client_report(FAULTY)).text
    assert "Disallow: /css/" in paper and "whole site is blocked for GPTBot" in paper
    for part in ("first parameter", "AI policy"):
        assert part in whole and part not in paper
    assert '<details class="rl-appendix">' in client_report(FAULTY)


def test_the_conclusion_tells_google_from_bing():
    robots = file_of("Content-Signal: ai-train=no | User-agent: CCBot | Disallow: /")
    assert lead_of(robots) == "Google can't crawl the site. The change below fixes that."


def test_a_fix_is_lines_to_copy():
    problems = paper_of(file_of("Disallow: cart"))
    assert "Disallow: /cart" in problems


def test_a_report_has_no_codes_and_no_little_known_bots_unless_the_file_names_them():
    text = Page(client_report(FAULTY, urls=["/css/a.css"], earlier=LIVE)).text
    assert not any(finding.code in text for finding in robotslib.lint(FAULTY))
    assert not re.search("Bytespider|CCBot|meta-externalagent|YandexAdditional|APIs-Google", text)
    named = FAULTY.add_rule("Disallow: /", "Bytespider")
    assert "Bytespider" in paper_of(named)


def test_tidying_takes_the_place_of_the_note_on_idle_rules():
    text = Page(client_report(file_of("Disallow: /a | Disallow: /a/b"))).text
    assert "1 line shorter" in text and "can be deleted" not in text


@pytest.mark.parametrize(("comments", "is_left_out"), [(5, False), (500, True)])
def test_a_report_says_when_it_leaves_the_file_out(comments, is_left_out):
    text = Page(client_report(for_all(*["# a remark"] * comments))).text
    assert ("left out" in text, "# a remark" in text) == (is_left_out, not is_left_out)


def test_a_report_has_the_expectations():
    outcomes = robotslib.check(LIVE, {"/blog/*": "blocked"})
    assert "/blog/* should be blocked" in Page(client_report(LIVE, outcomes=outcomes)).text


SHOP = robotslib.parse("User-agent: *\nDisallow: /search\nDisallow: /cart\n", "shop.test")
PAGES = {"urls": ["/cartier", "/cartoon", "/cart/", "/search?q=a"], "weights": [5, 7, 0, 9]}


@pytest.mark.parametrize("is_mended", [False, True])
def test_the_report_opens_with_the_accident_on_the_live_site(is_mended):
    mended = SHOP.replace_line(3, "Disallow: /cart/")
    given = {"robots": mended, "earlier": SHOP} if is_mended else {"robots": SHOP}
    assert lead_of(**given, **PAGES) == (
        "Disallow: /cart blocks 2 URLs with 12 clicks, such as /cartoon. "
        "The change below unblocks them."
    )
    paper = paper_of(**given, **PAGES)
    assert "Today4 21" in paper and "With the change2 9" in paper and "edited copy" not in paper
    accidents, _, others = paper.partition("by accident")[2].partition("Other rules")
    assert "Disallow: /cart" in accidents and "/search" not in accidents and "/search" in others


def test_a_simulated_status_does_not_hide_an_edit():
    paper = paper_of(SHOP.add_rule("Disallow: /new/").with_status(503), earlier=SHOP)
    assert "Disallow: /new/" in paper and "In a simulation" in paper and "503" in paper


def test_a_url_that_only_a_sitemap_has_counts():
    paper = paper_of(LIVE, urls=["/"], sitemap_urls=["/cart/a"])
    assert "against 2 URLs" in paper and "Today1 1" in paper


def test_the_first_page_says_why_a_list_is_partial():
    gap = "“/more.xml”: The server answered with status 500."
    urls = replace(robotslib.read_urls("/a"), partial=True, notes=(gap,))
    assert "/more.xml: The server answered with status 500" in paper_of(LIVE, sitemap_urls=urls)


def test_another_hosts_rule_is_in_the_table():
    cdn = robotslib.parse("User-agent: *\nDisallow: /img/", "cdn.test")
    paper = paper_of(LIVE, urls=["/", "https://cdn.test/img/a"], others=[cdn])
    assert "Disallow: /img/ in the file of https://cdn.test" in paper and "Not tested" not in paper
    assert "Not tested: 1 of 1 URL" in paper_of(LIVE, urls=["https://www.shop.test/a"])


def test_expectations_are_printed_with_their_exceptions_and_failures():
    robots = for_all("Disallow: /cart/", "Allow: /*?brand=")
    outcomes = robotslib.check(robots, {"/x*": "either", "/cart/*": "blocked", "/a/*": "blocked"})
    paper = paper_of(robots, outcomes=outcomes)
    assert "except where Allow: /*?brand= wins" in paper and "1 expectation fails" in paper
    assert not re.search("[Ll]ine [123]|above|earlier", paper.partition("Expectations")[2])


def test_a_site_that_is_blocked_but_for_one_file_needs_fixing():
    assert "only some parts of the site" in lead_of(for_all("Disallow: /", "Allow: /ads.txt"))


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
    assert robotslib.ai_policy(robots)[3].summary == "12 of 13 blocked, with exceptions for 8"
    assert "with some exceptions" in robotslib.overview(robots).summary
    assert "All but a few parts of the site are blocked" in paper_of(robots)


NO_BING = file_of("Disallow: /x/ | User-agent: Bingbot | Disallow: /")


@pytest.mark.parametrize("live", [NO_BING, NO_BING.copy(status=Status(503))])
def test_an_edit_that_blocks_google_is_not_recommended_whatever_is_wrong_today(live):
    html = client_report(live.with_content("User-agent: *\nDisallow: /"), earlier=live)
    assert "Do not publish" in html and 'rl-added">Disallow: /<' not in html


def test_a_fix_for_bing_does_not_hide_what_google_loses():
    edited = NO_BING.with_content("User-agent: *\nDisallow: /x/\nDisallow: /cartier")
    lead = lead_of(edited, earlier=NO_BING, **PAGES)
    assert "Bing can't crawl" in lead and "1 URL with 5 clicks" in lead


def test_an_audit_does_not_recommend_a_correction_that_blocks_the_best_page():
    html = client_report(for_all("Disallow: shop/"), urls=["/", "/shop/a"], weights=[10, 9000])
    assert 'rl-added">' not in html and "Delete the line instead" in html


def test_nothing_to_fix_is_not_said_of_urls_that_were_not_tested_or_are_blocked_elsewhere():
    blog = robotslib.parse("User-agent: *\nDisallow: /cart", "blog.test")
    for others in ([], [blog]):
        paper = paper_of(LIVE, urls=["https://blog.test/cartoon"], others=others)
        assert "nothing to fix" not in paper and ("What to do" in paper) == bool(others)


def test_an_edit_of_a_comment_does_not_hide_a_problem():
    edited = SHOP.with_content(f"{SHOP.text}# A note")
    assert lead_of(edited, earlier=SHOP, **PAGES).startswith("Googlebot is blocked from 2 of")
