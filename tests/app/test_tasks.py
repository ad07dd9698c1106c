"""A slow task ends with its result, or with a message."""

import pytest

A, B = "https://a.test", "https://b.test"


@pytest.fixture
def loading(tab, network):
    """The sitemaps of a site are on their way."""
    tab.fetch(A).append("Disallow: /edited")
    network.is_slow = True
    return tab.click("Sitemaps")


def lists(tab):
    return [each.name for each in tab.now.lists]


def test_nothing_arrives_after_erasing(profile, loading, network):
    loading.click("Forget my files").click("Erase them all")
    network.answer_all()
    assert (lists(loading), profile.lasting) == ([], {})
    assert "We stopped loading the sitemaps" in loading.notices


@pytest.mark.parametrize("leave", ["fetch", "example", "undo"])
def test_leaving_the_work_says_what_was_stopped(loading, network, leave):
    network.is_slow = False
    if leave == "fetch":
        loading.fetch(B)
    else:
        loading.click("Undo" if leave == "undo" else "A tie")
    network.answer_all()
    assert lists(loading) == [] and "We stopped loading the sitemaps" in loading.notices


def test_a_question_that_is_left_is_named_too(loading):
    loading.upload(f"{B}/x", "Pages.csv", "upload_list").click("A tie")
    assert "loading the sitemaps and importing Pages.csv" in loading.notices
    assert not loading.offers("Same site")


def test_undo_within_the_work_stops_nothing(loading, network):
    loading.upload("/first", "first.csv", "upload_list")
    loading.page.loader.upload_list("second.csv", b"/second")
    loading.page.work.undo()
    loading.settle()
    network.answer_all()
    assert lists(loading) == ["second.csv", "the sitemaps"]


def test_sitemaps_resources_and_lists_of_one_name_all_arrive(loading, network):
    loading.page.page_field.on_submit("/page")
    for content in (b"/one", b"/two"):
        loading.page.loader.upload_list("Pages.csv", content)
    loading.settle()
    network.answer_all()
    assert sorted(lists(loading)) == [*["Pages.csv"] * 2, "the page's resources", "the sitemaps"]


def test_an_error_outlasts_another_tasks_result(loading, network):
    loading.upload(" ", "empty.csv", "upload_list")
    network.answer_all()
    assert lists(loading) == ["the sitemaps"] and "“empty.csv” was not imported" in loading.notices


@pytest.mark.parametrize("answered", [0, 1], ids=["its file", "its page"])
def test_slow_resources_do_not_replace_a_site_that_was_fetched_later(tab, network, answered):
    network.is_slow = True
    tab.page.page_field.on_submit(f"{A}/page")
    for _ in range(answered):
        tab.settle()
        network.answer_one()
    tab.settle()
    network.is_slow = False
    tab.fetch(B)
    network.answer_all()
    assert (tab.now.draft.origin, lists(tab)) == (B, [])


def test_resources_of_another_site_say_where_the_lists_are(tab, network):
    tab.fetch(A).upload("/mine", "mine.csv", "upload_list").page.page_field.on_submit(f"{B}/page")
    assert lists(tab) == ["the page's resources"] and "My files" in tab.notices
    assert lists(tab.click("Bring them along")) == ["the page's resources", "mine.csv"]
