"""Work belongs to a site: what changes and what stays, for each thing that a user does."""

import pytest

from robotslib.app import loading
from tests.views.page import Page

MINE, THEIRS = "User-agent: *\nDisallow: /mine\n", "User-agent: *\nDisallow: /theirs\n"
ERROR_PAGE = "<html><h1>Service Unavailable</h1></html>"


@pytest.fixture
def client(tab, site, other_site):
    """A site with an export, a URL that was asked about, and an expectation."""
    site.routes["/robots.txt"], other_site.routes["/robots.txt"] = MINE, THEIRS
    tab.fetch(f"{site.url}/mine/asked").expect("/mine/* blocked")
    table = f"Page,Clicks\n{site.url}/theirs/top,4321\n{other_site.url}/on-the-other,7"
    tab.upload(table, "Pages.csv", "upload_list")
    return site


def test_another_site_gets_only_its_own_urls_and_the_rest_waits_in_a_draft(
    profile, tab, client, other_site
):
    before = tab.add_bot("MyBot").now
    assert tab.fetch(other_site.url)["matrix"].urls == [f"{other_site.url}/on-the-other"]
    assert (tab.now.expected, tab.now.bots, tab["why"].bot.name) == ("", before.bots, "Googlebot")
    assert b"4,321" not in tab.download("Report")
    again = profile.explainer().click(client.url, menu="my-files").now
    assert (again.urls.urls, again.urls.weights) == (before.urls.urls, before.urls.weights)
    assert tab.click("Undo").now == before


def test_the_rest_can_be_brought_along_to_staging(tab, client, other_site):
    tab.fetch(other_site.url).click("Bring them along")
    assert tab["matrix"].explain("Googlebot", f"{client.url}/theirs/top").allowed is False
    assert tab.now.expected.strip() == "/mine/* blocked"
    assert tab["get_results"]().review.changed.impacts[0].clicks == 4321


@pytest.mark.parametrize("way", ["upload", "paste"])
def test_another_file_changes_the_file_alone(tab, client, way):
    before = tab.now
    now = tab.upload(THEIRS).now if way == "upload" else tab.paste(THEIRS).click("Start from").now
    assert (now.draft.text, now.draft.origins, now.is_edited) == (THEIRS, (client.url,), False)
    assert (now.selected, now.lists, now.expected) == (
        before.selected,
        before.lists,
        before.expected,
    )
    assert any("/mine" in draft for draft in tab.drafts)


@pytest.mark.parametrize("way", ["upload", "paste"])
def test_a_file_that_is_another_sites_starts_other_work(tab, client, way):
    before = tab.now
    now = getattr(tab, way)(THEIRS).click("It is another site's file").now
    assert (now.draft.text, now.draft.origins, now.urls.urls, now.expected) == (THEIRS, (), [], "")
    assert len(tab.drafts) == 1 and tab.click("Undo").now == before


@pytest.mark.parametrize("name", ["httpdocs-robots.txt", "robots.txt"])
def test_no_fetch_replaces_an_upload_unasked(tab, client, name):
    tab.upload(THEIRS, name).fetch(f"{client.url}/page").fetch(client.url)
    assert tab.now.draft.text == THEIRS and len(client.requests) == 1
    assert tab.click("Fetch the live file").click("Bring mine back").now.draft.text == THEIRS


def test_a_second_page_keeps_the_edits_behind_a_status(tab, client):
    tab.append("Allow: /edited").click("503").fetch(f"{client.url}/edited")
    assert tab.content.endswith(b"/edited") and len(client.requests) == 1


def test_a_second_page_is_judged_by_the_file_that_a_login_gave(tab, site):
    site.routes["/robots.txt"] = MINE
    tab.fetch(f"http://bob:pw@{site.host}/first")
    site.routes["/robots.txt"] = (401, {}, b"")
    why = tab.fetch(f"{site.url}/mine")["why"]
    assert why.allowed is False and "with a login" in why.summary


def test_a_first_fetch_that_fails_keeps_the_pasted_file_and_its_urls(tab, site, monkeypatch):
    monkeypatch.setattr(loading, "IN_BROWSER", True)
    site.routes["/robots.txt"] = lambda handler: None
    tab.paste(MINE).list_urls("/typed").fetch(f"{site.url}/mine")
    assert (tab.now.draft.text, tab["why"].allowed) == (MINE, False)
    assert tab["matrix"].urls == [f"{site.url}/mine", "/typed"]


def test_an_example_carries_no_urls_from_one_site_to_the_next(tab, client, other_site):
    tab.list_urls("/secret-launch").click("A shop").fetch(other_site.url)
    assert "/secret-launch" not in tab["matrix"].urls


def test_an_uploaded_file_is_its_exports_sites_work(tab, site):
    site.routes["/robots.txt"] = THEIRS
    tab.upload(MINE).upload("Page,Clicks\nhttps://a.test/top,4321", "Pages.csv", "upload_list")
    assert not tab.fetch(site.url).now.lists


@pytest.mark.parametrize("status", [403, 503])
def test_a_file_that_was_never_read_has_no_verdict(tab, site, status):
    site.routes["/robots.txt"] = (status, {}, b"")
    tab.fetch(f"{site.url}/page").click("Paste the file")
    assert tab["why"].allowed is None and "no file yet" in tab.click("Report").notice.text
    assert "does not look like" in tab.upload(ERROR_PAGE).notice.text
    assert tab["matrix"].allowed("Googlebot") == [None]
    assert tab.upload(MINE)["why"].allowed is True


def test_staging_against_an_uploaded_copy_of_live_judges_lives_export(tab, site):
    site.routes["/robots.txt"] = MINE
    table = "Page,Clicks\nhttps://live.test/mine,70\nhttps://live.test/b,30"
    tab.fetch(f"{site.url}/page").upload(table, "Pages.csv", "upload_list")
    tab.upload(THEIRS, "live.txt", "compare_upload")
    assert tab["get_results"]().review.changed.impacts[0].clicks == 70
    assert (
        "URLs on https://live.test are judged as if" in Page(tab.download("Report").decode()).text
    )
    assert tab.click(f"It is for {site.url}")["matrix"].allowed("Googlebot") == [True, None, None]


def test_a_second_client_loses_no_list_of_the_same_name_and_finds_its_work_again(
    tab, site, other_site
):
    for each in (site, other_site):
        each.routes["/robots.txt"] = "User-agent: *\nDisallow: /cart/\n"
    tab.fetch(site.url).page.loader.upload_list("Pages.csv", f"{site.url}/a".encode())
    tab.edit("User-agent: *\nDisallow: /mine").fetch(other_site.url)
    bring = dict(tab.notice.buttons)["Bring them along"]
    tab.page.loader.upload_list("Pages.csv", f"{other_site.url}/b".encode())
    bring()
    assert len(tab.now.lists) == 2
    tab.fetch(site.url).click("Open that work")
    assert [each.urls.urls for each in tab.now.lists] == [[f"{site.url}/a"]] and not tab.notice
