"""The ways in. The page always tells the truth about which file it shows."""

import pytest

from robotslib.app import loading, opening
from robotslib.app.examples import OPENING_EXAMPLE
from robotslib.app.links import pack_json

MINE, THEIRS = "User-agent: *\nDisallow: /mine\n", "User-agent: *\nDisallow: /theirs\n"
ERROR_PAGE = "<html><title>503 Service Unavailable</title><h1>Service Unavailable</h1></html>"


@pytest.fixture
def mine(tab, site):
    """A site whose file has been fetched."""
    site.routes["/robots.txt"] = MINE
    tab.fetch(site.url)
    return site


def verdict(tab):
    return tab["why"].address.text, tab["why"].allowed


# Uploads


def test_a_list_given_to_the_wrong_button_is_still_a_list(tab):
    tab.upload(MINE).upload("Page,Clicks\n/a,1", "Pages.csv")
    assert (tab.now.draft.text, tab["matrix"].urls) == (MINE, ["/a"])


def test_a_picture_and_a_list_of_paths_are_known_for_what_they_are(tab):
    assert tab.upload("/a\n/b\n", "paths.txt").now.lists[0].urls.urls == ["/a", "/b"]
    assert "a picture" in tab.upload(b"\x89PNG\r\n", "logo.png").text("answer")


def test_bad_files_get_a_message(tab):
    assert "larger than 5 MiB" in tab.upload(b"#" * (5 * 2**20 + 1)).notice.text
    assert "UTF-16" in tab.upload("User-agent: *\nDisallow: /".encode("utf-16")).text("answer")
    assert tab["why"].allowed
    assert tab.click("Undo").now == OPENING_EXAMPLE


def test_a_guessed_encoding_is_named_and_can_be_changed(tab):
    tab.upload("/café\n/über\n".encode("mac_roman"), "list.csv", "upload_list")
    assert "encoding is a guess" in tab.text("inputs")
    tab.click(next(label for label, _ in tab.buttons() if "/café" in label))
    assert tab["why"].path == "/caf%C3%A9"


def test_another_column_of_a_list_can_be_taken(tab):
    tab.upload("Address,Canonical\n/a,/b\n/c,/d\n", "crawl.csv", "upload_list")
    assert tab["matrix"].urls == ["/a", "/c"]
    assert tab.click("Canonical")["matrix"].urls == ["/b", "/d"]


def test_a_file_with_no_site_is_taken_for_one_host_and_the_user_can_pick_another(tab):
    tab.upload(MINE).list_urls("https://a.test/mine", "https://b.test/mine")
    assert tab["matrix"].allowed("Googlebot") == [False, None]
    assert "is the robots.txt of https://a.test" in tab.text()
    assert tab.click("It is for https://b.test")["matrix"].allowed("Googlebot") == [None, False]


def test_links_for_the_course_lead_there(tab):
    quiz = tab.click("Make a quiz from this file").notice.link.partition("#")[2]
    assert tab.fetch(f"https://robots.example/lessons/#{quiz}").notice.opens == f"lessons/#{quiz}"
    tab.click("Dismiss").upload(f"robotslib course\r\n{quiz}\r\n", "quiz.robotslib")
    assert tab.notice.opens == f"lessons/#{quiz}"


def test_a_link_to_a_lesson_of_ours_leads_there_and_a_schools_page_is_fetched(tab, site):
    tab.fetch(f"{tab.page.browser.address}lessons/#prefix")
    assert tab.notice.opens == "lessons/#prefix"
    tab.fetch(f"{site.url}/lessons/#intro")
    assert site.requests


# Fetching


def test_no_answer_changes_nothing_but_a_message_until_it_is_simulated(tab, mine, other_site):
    other_site.routes["/robots.txt"] = lambda handler: None
    before = tab.now
    assert tab.fetch(f"{other_site.url}/page").now == before and tab.notice.is_error
    assert verdict(tab.click("Simulate")) == (f"{other_site.url}/page", False)
    assert tab.now.draft.origin == other_site.url


def test_an_error_from_the_editors_own_site_decides_until_the_user_types(tab, mine):
    mine.routes["/robots.txt"] = (503, {}, b"")
    assert (tab.fetch(mine.url)["why"].allowed, tab.now.draft.text) == (False, MINE)
    assert tab.append("#").fetch(f"{mine.url}/page")["why"].allowed


def test_a_404_on_a_second_site_is_about_that_site(tab, mine, other_site):
    page = f"{other_site.url}/page"
    assert (verdict(tab.fetch(page)), tab.content) == ((page, True), b"")
    assert f"{other_site.url}/robots.txt gives status 404" in tab.text("toolbar")
    assert verdict(tab.append("User-agent: *\nDisallow: /page")) == (page, False)
    assert f"{other_site.url}, edited" in tab.text("inputs")
    assert tab.click("Undo").now.draft.text == MINE


@pytest.mark.parametrize("end", ["", "/", "/robots.txt"])
def test_a_second_sites_home_page_is_explained_by_its_own_file(tab, mine, other_site, end):
    other_site.routes["/robots.txt"] = "User-agent: *\nDisallow: /"
    tab.list_urls(f"{mine.url}/mine").fetch(other_site.url + end)
    assert (verdict(tab), tab["why"].robots.origin) == (("/", False), other_site.url)


@pytest.mark.parametrize("status", [404, 503])
def test_a_first_draft_is_never_said_to_have_been_served(tab, site, status):
    site.routes["/robots.txt"] = (status, {}, b"")
    assert f"status {status}" in str(tab.fetch(f"{site.url}/page")["why"])
    assert not tab.offers("robots.txt") and not tab.offers("Use the editor's text")
    assert "a new draft, and not the live file" in str(tab.paste("U")["why"])
    assert f"status {status}" in tab.edit("")["why"].steps[0].sentences[0]
    assert tab.click("200 OK")["why"].allowed is {404: True, 503: None}[status]


def test_a_second_page_of_the_site_is_explained_by_the_edited_file(tab, mine):
    tab.append("Disallow: /new").fetch(f"{mine.url}/new/page")
    assert verdict(tab) == (f"{mine.url}/new/page", False) and len(mine.requests) == 1
    assert verdict(tab.click("Fetch the live file")) == (f"{mine.url}/new/page", True)
    assert any("/new" in draft for draft in tab.drafts)


def test_a_fetch_that_lands_after_an_upload_changes_nothing(tab, site):
    site.routes["/robots.txt"] = THEIRS
    tab.page.loader.test(site.url)
    assert tab.upload(MINE).now.draft.text == MINE and tab.notice is None


def test_a_fetch_that_lands_after_typing_waits_to_be_opened(tab, site):
    site.routes["/robots.txt"] = THEIRS
    tab.upload(MINE).page.loader.test(site.url)
    assert tab.edit(f"{MINE}#").now.draft.text == f"{MINE}#"
    assert tab.click("Open it").now.draft.text == THEIRS


def test_an_edited_copy_is_called_one_also_in_a_link(profile, tab, site):
    site.routes = {"/robots.txt": (301, {"Location": "/moved.txt"}, ""), "/moved.txt": MINE}
    assert "/moved.txt" in tab.fetch(site.url).text("answer")
    assert "an edited copy" in tab.append("Allow: /mine-too").text("answer")
    link = tab.share()
    told = profile.as_somebody_else().explainer(link).text("answer")
    assert "an edited copy" in told and "your edited" not in told


def test_download_comes_back_once_a_cut_file_is_replaced(tab, site):
    site.routes["/robots.txt"] = MINE.encode() + (b"#" * 999 + b"\n") * 5400
    assert not tab.fetch(site.url).offers("robots.txt")
    assert tab.paste(THEIRS).download("robots.txt") == THEIRS.encode()


def test_listed_urls_that_are_blocked_become_a_problem(tab, site):
    site.routes = {
        "/robots.txt": f"{MINE}Sitemap: {site.url}/map.xml\n",
        "/map.xml": f"<urlset><url><loc>{site.url}/mine/a</loc></url></urlset>",
    }
    assert verdict(tab.fetch(site.url).click("Sitemaps")) == (f"{site.url}/mine/a", False)
    (finding,) = tab["get_results"]().review.findings.serious
    assert "sitemap" in finding.message and "/mine/a" in tab.click("Problems").text("open_tab")


# Waiting for a paste

PAGE = "https://shop.example/mine/a"


@pytest.fixture
def waiting(profile):
    """As after a bookmarklet that could not read the file."""
    seen = {"page": PAGE, "file": None, "resources": [], "partial": False}
    return profile.explainer(f"#page=1.{pack_json(seen)}")


def gives_no_verdict(tab):
    return (
        tab.now.is_waiting
        and "rl-headline" not in tab.html("answer")
        and "rl-chart" not in tab.html("heatmap")
    )


@pytest.mark.parametrize(
    "texts", [[ERROR_PAGE], ["503 Service Unavailable"], [PAGE], ["x", ""], ["\n"]], ids=range(5)
)
def test_what_is_no_robots_txt_gives_no_verdict(waiting, texts):
    for text in texts:
        assert gives_no_verdict(waiting.paste(text))
    waiting = waiting.reload()
    assert gives_no_verdict(waiting) and "https://shop.example" in waiting.text("answer")
    assert verdict(waiting.paste(MINE)) == (PAGE, False)


@pytest.mark.parametrize("export", ["Share", "Report", "Matrix as CSV", "Verdicts to expect"])
def test_nothing_is_exported_before_there_is_a_file(waiting, export):
    assert "no file yet" in waiting.click(export).notice.text and not waiting.saved


@pytest.mark.parametrize(
    ("button", "allowed"), [("There is no file", True), ("It shows a server error", False)]
)
def test_the_user_can_say_what_the_site_shows_instead(waiting, button, allowed):
    assert verdict(waiting.click(button)) == (PAGE, allowed) and "rl-headline" in waiting.html(
        "answer"
    )
    assert gives_no_verdict(waiting.click("Paste the file"))


def test_the_user_can_insist_that_an_odd_text_is_the_file(waiting):
    waiting.paste("# nothing here yet").click("Use this text anyway")
    assert verdict(waiting) == (PAGE, True) and waiting.now.draft.origin == "https://shop.example"


def test_in_a_browser_a_second_page_does_not_ask_for_the_paste_again(tab, site, monkeypatch):
    monkeypatch.setattr(loading, "IN_BROWSER", True)
    site.routes["/robots.txt"] = lambda handler: None
    assert gives_no_verdict(tab.fetch(f"{site.url}/first"))
    assert verdict(tab.paste(MINE)) == (f"{site.url}/first", True)
    assert verdict(tab.fetch(f"{site.url}/mine")) == (f"{site.url}/mine", False)
    assert not tab.now.is_waiting


# A second file


def test_a_comparison_stays_with_its_work(tab):
    tab.click("Changes").upload(THEIRS, "staging.txt", "compare_upload")
    assert "against staging.txt" in tab.text("open_tab")
    assert "against staging.txt" in tab.upload(MINE).text("open_tab")


def test_an_old_error_goes_with_a_comparison_that_works(tab, site):
    site.routes["/robots.txt"] = (503, {}, b"")
    tab.page.compare_field.on_submit(site.url)
    assert "no file to compare with" in tab.notice.text
    assert tab.upload(THEIRS, way="compare_upload").notice is None


@pytest.mark.parametrize("content", [ERROR_PAGE, "Page,Clicks\n/a,1\n"], ids=["HTML", "CSV"])
def test_what_is_no_robots_txt_is_not_compared_with_without_a_word(tab, content):
    assert tab.upload(content, "other", "compare_upload").now.compared_with is None
    assert "does not look like a robots.txt" in tab.notice.text
    assert tab.click("Compare anyway").now.compared_with.source.name == "other"


def test_expectations_stay_with_their_site(tab, site, other_site):
    for each in (site, other_site):
        each.routes["/robots.txt"] = (200, {}, b"User-agent: *\nDisallow: /cart")
    tab.fetch(site.url).expect("/merger/* blocked")
    assert tab.fetch(f"{site.url}/page").now.expected
    assert not tab.fetch(other_site.url).now.expected and "My files" in tab.notice.text
    tab.click(site.url, menu="open")
    assert tab.now.expected == "/merger/* blocked"


def test_a_fetch_does_not_replace_an_edited_file_that_came_by_link(profile, tab, site):
    site.routes["/robots.txt"] = (200, {}, b"User-agent: *\n")
    link = tab.fetch(site.url).append("Disallow: /shop/").share()
    colleague = profile.as_somebody_else().explainer(link).fetch(f"{site.url}/shop/x")
    assert colleague.page.why.allowed is False and len(site.requests) == 1


def test_a_file_opens_on_no_oddity_of_yandex(tab):
    tab.upload("User-agent: *\nDisallow: /*?add-to-cart=\n\nUser-agent: *\nDisallow:\n")
    assert tab.page.why.bot.name == "Googlebot"


def test_an_emptied_editor_gives_the_sites_error_back(profile, tab, site):
    site.routes["/robots.txt"] = (503, {}, b"")
    assert tab.fetch(f"{site.url}/cart/x").append("x").page.why.allowed
    assert not tab.page.get_results().review.changed.flips
    assert tab.edit("").page.why.allowed is False and "503" in tab.text("toolbar")


def test_an_upload_is_taken_for_the_file_that_is_awaited_and_a_firewalls_page_is_not(tab):
    page = "https://shop.example/account/orders"
    tab.page.work.apply(opening.awaiting, "https://shop.example", page, "")
    assert tab.paste("Access denied\nUser-Agent: Mozilla/5.0\nReason: bot").now.is_waiting
    why = tab.upload("User-agent: *\nDisallow: /cart").page.why
    assert (why.address.text, why.robots.origin) == (page, "https://shop.example")


def test_an_empty_box_asks_for_the_resources_of_the_explained_page(tab, site):
    site.routes["/robots.txt"] = (200, {}, b"User-agent: *\nDisallow: /cart")
    site.routes["/page"] = (200, {}, b"<script src=/app.js></script>")
    tab.fetch(f"{site.url}/page").page.page_field.on_submit("")
    assert f"{site.url}/app.js" in tab.now.urls.urls
