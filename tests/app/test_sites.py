"""Work belongs to a site: what changes and what stays, for each thing that a user does."""

import pytest

from robotslib.app import loading
from tests.app.test_passwords import unpacked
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


def test_another_site_gets_no_urls_and_the_work_waits_in_a_draft(profile, tab, client, other_site):
    before = tab.add_bot("MyBot").now
    assert tab.fetch(other_site.url).now.urls.urls == []
    assert (tab.now.expected, tab.now.bots, tab["why"].bot.name) == ("", before.bots, "Googlebot")
    assert b"4,321" not in tab.download("Report")
    again = profile.explainer().click(client.url, menu="open").now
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
    now = getattr(tab, way)(THEIRS).click("Same site" if way == "upload" else "Start from").now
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
    now = getattr(tab, way)(THEIRS).click("Another site" if way == "upload" else "It is an").now
    assert (now.draft.text, now.draft.origins, now.urls.urls, now.expected) == (THEIRS, (), [], "")
    assert len(tab.drafts) == 1 and tab.click("Undo").now == before


@pytest.mark.parametrize("name", ["httpdocs-robots.txt", "robots.txt"])
def test_no_fetch_replaces_an_upload_unasked(tab, client, name):
    tab.upload(THEIRS, name).click("Same site").fetch(f"{client.url}/page").fetch(client.url)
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


def test_a_pasted_file_is_not_relabelled_as_a_site_that_can_not_be_read(tab, site, monkeypatch):
    monkeypatch.setattr(loading, "IN_BROWSER", True)
    site.routes["/robots.txt"] = lambda handler: None
    before = tab.paste(MINE).list_urls("/typed").now
    assert tab.fetch(site.url).now.is_waiting and "Open the file in a new tab" in tab.text()
    assert tab.click("Undo").now == before and not before.draft.origins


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
    tab.fetch(f"{site.url}/page").upload(table, "Pages.csv", "upload_list").click("Same site")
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
    tab.fetch(site.url).upload(f"{site.url}/a", "Pages.csv", "upload_list")
    tab.edit("User-agent: *\nDisallow: /mine").fetch(other_site.url)
    tab.upload(f"{other_site.url}/b", "Pages.csv", "upload_list").click("Bring them along")
    assert len(tab.now.lists) == 2
    tab.fetch(site.url).click("Open that work")
    assert [each.urls.urls for each in tab.now.lists] == [[f"{site.url}/a"]]


# Asking, where two sites' work could mix

A, B = "https://a.test", "https://b.test"


def sent_by(tab):
    """All that the report and the share link hold."""
    return tab.download("Report").decode() + unpacked(tab.share())


@pytest.fixture
def uploaded(tab):
    """A file that names no site, with a list of paths and an expectation."""
    paths = "Landing page,Sessions\n/secret-page,4321"
    return tab.upload(MINE).upload(paths, "ga.csv", "upload_list").expect("/secret-plan/* blocked")


@pytest.mark.parametrize(
    "go_on",
    [
        lambda tab: tab.fetch(B),
        lambda tab: tab.fetch(f"{B}/page").click("Another site"),
        lambda tab: tab.upload(THEIRS).click("Another site"),
        lambda tab: tab.upload(f"{B}/x", "b.csv", "upload_list").click("Another site").fetch(B),
    ],
    ids=["its name", "its page", "its file", "its export"],
)
def test_paths_stay_with_an_uploaded_file(uploaded, network, go_on):
    assert "secret" in sent_by(uploaded)
    assert "secret" not in sent_by(go_on(uploaded))
    assert "secret-page" in sent_by(uploaded.click("Bring them along"))


@pytest.mark.parametrize(
    "step",
    [
        lambda tab: tab.fetch(f"{A}/page"),
        lambda tab: tab.upload(THEIRS),
        lambda tab: tab.upload(f"{A}/x", "a.csv", "upload_list"),
    ],
    ids=["a URL", "a file", "a list"],
)
def test_nothing_changes_before_the_answer(uploaded, network, step):
    before = uploaded.now
    assert step(uploaded).now == before and uploaded.offers("Another site")
    assert uploaded.click("Cancel").now == before and not uploaded.notices
    now = step(uploaded).click("Same site").now
    assert now != before and "/secret-page" in now.urls.urls and now.expected == before.expected
    assert network.requests == []


def test_a_second_click_on_an_answer_does_nothing(uploaded):
    ((_, number),) = uploaded.upload(THEIRS).buttons("Another site")
    before = uploaded.now
    for _ in range(2):
        uploaded.page.browser.on_link(number, [])
    assert uploaded.click("Undo").now == before


def test_another_sites_export_does_not_join_this_one(profile, tab, network):
    tab.fetch(A).append("# ours").upload(f"Page,Clicks\n{B}/secret,9", "Pages.csv", "upload_list")
    assert tab.click("Another site").now.is_waiting
    assert tab.click("Fetch it")["matrix"].urls == [f"{B}/secret"]
    assert "secret" not in sent_by(tab.click(A, menu="open"))


@pytest.mark.parametrize("key_by_key", [False, True])
def test_typed_urls_are_the_users_even_if_an_example_has_them_too(tab, key_by_key):
    text = "/\n/pricing\n/admin/\n/cart/\n/blog"
    for end in range(1 if key_by_key else len(text), len(text) + 1):
        tab.type_in(tab.page.url_box, text[:end], replaces_all=end == 1 or not key_by_key)
    assert tab.reload().upload(MINE)["matrix"].urls == text.split()


def test_urls_added_to_an_examples_join_the_first_file_alone(tab):
    tab.type_in(tab.page.url_box, tab.now.typed + "/added").fetch("/tested")
    assert tab.reload().upload(MINE)["matrix"].urls == ["/tested", "/added"]


def test_a_path_or_a_url_of_this_site_is_tested_with_no_request(tab, network):
    tab.fetch(A).append("Disallow: /new")
    for text in ("/new/a", "new/b", f"{A}/new/c", "a.test/new/d"):
        why = tab.fetch(text)["why"]
        assert (why.address.text, why.allowed, tab.notices) == (text, False, "")
    assert len(network.requests) == 1
