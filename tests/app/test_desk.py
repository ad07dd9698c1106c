"""The explainer's behaviour, without marimo or a browser."""

import gzip

import pytest

from robotslib import RobotsError
from robotslib.app import launch, page, tabs
from robotslib.app.actions import actions
from robotslib.app.desk import Tab
from robotslib.app.examples import EXAMPLES

RULES = b"\xef\xbb\xbfUser-agent: *\r\nDisallow: /cart\r\n# caf\xe9\n"
TYPED = "User-agent: *\nDisallow: /cart\n# caf\ufffd\n"


def finished(desk):
    while desk.errands:
        errand = desk.errands[0]
        try:
            outcome = errand.work()
        except RobotsError as error:
            outcome = error
        desk = desk.after(errand, outcome).settled()
    return desk


def do(desk, *action):
    """Do one thing, wait for its errands, and draw every region."""
    desk = finished(actions.apply(desk, *action))
    for draw in (page.toolbar, page.banners, page.file_caption, page.url_notes, page.answer):
        draw(desk)
    for draw in (page.reasons, tabs.above, tabs.heatmap, tabs.below):
        draw(desk)
    return desk


def woken(fragment="", kept=()):
    return do(launch.opening_desk().settled(), "wake", "http://here/", fragment, dict(kept))


@pytest.fixture
def desk(monkeypatch):
    monkeypatch.setenv("ROBOTSLIB_ALLOW_PRIVATE", "1")
    return do(woken(), "upload", "robots.txt", RULES)


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_tab_draws_for_every_example(desk, name):
    desk = do(desk, "open_example", name)
    assert desk.selected[1] in desk.matrix.urls
    for tab in Tab:
        assert "data-stale" not in tabs.above(do(desk, "open_tab", tab))


def test_a_file_without_urls_gets_telling_ones(desk):
    assert desk.matrix.urls == ["/", "/cart", "/cart-and-more"]
    assert desk.selected[1] == "/cart-and-more"


def test_typing_and_deleting_gives_back_the_same_download(desk):
    desk = do(do(desk, "type_file", TYPED + "x"), "type_file", TYPED)
    assert gzip.decompress(do(desk, "save_robots").parcel.gzipped) == RULES


def test_a_stale_review_is_never_shown_as_current(desk):
    desk = actions.apply(do(desk, "open_tab", "Changes"), "type_file", TYPED + "Disallow: /b")
    assert "data-stale" in tabs.above(desk) and "data-stale" in tabs.below(desk)
    assert "data-stale" not in tabs.above(finished(desk))


def test_loading_over_edits_can_be_undone_and_that_too(desk):
    edited = do(do(desk, "type_file", "Disallow: /mine"), "type_urls", "/my-url")
    back = do(do(edited, "open_example", "a shop"), "undo")
    assert (back.draft, back.loaded, back.typed) == (edited.draft, edited.loaded, "/my-url")
    assert back.editor.content == edited.draft.content
    assert do(do(do(back, "type_file", "later"), "redo"), "undo").draft.text.endswith("later")


def test_one_bad_url_does_not_hide_the_others(desk):
    desk = do(desk, "type_urls", "/a\nmailto:x\n/b")
    assert desk.matrix.urls == ["/a", "/b"]
    assert "Line 2:" in page.url_notes(desk)


def test_a_pasted_file_says_so_when_urls_span_sites(desk):
    desk = do(desk, "type_urls", "https://a.test/cart\nhttps://b.test/cart")
    assert "2 different sites" in page.url_notes(desk)
    assert do(desk, "set_origin", "https://a.test").matrix.allowed("GPTBot") == [False, None]


def test_no_answer_changes_nothing_but_a_message(desk, site):
    site.routes["/robots.txt"] = lambda handler: None
    after = do(desk, "fetch_site", site.url)
    assert after.parts() == desk.parts()
    assert after.notices["top"].button[1:] == ("simulate", None)


def test_an_http_error_decides_until_the_user_types(desk, site):
    site.routes["/robots.txt"] = (503, {}, b"")
    after = do(desk, "fetch_site", f"{site.url}/page")
    assert (after.why.allowed, after.editor, after.draft) == (False, desk.editor, desk.draft)
    assert "status 503" in page.banners(after)
    assert do(after, "type_file", TYPED).why.allowed


def test_a_file_cut_at_five_mebibytes_can_not_be_downloaded(desk, site):
    site.routes["/robots.txt"] = RULES + b"#" * 6_000_000
    desk = do(do(desk, "fetch_site", site.url), "save_robots")
    assert desk.parcel is None and "Download is off" in page.toolbar(desk)


def test_an_offer_is_applied_only_on_request_and_can_be_undone(desk):
    offered = do(desk, "offer_flip")
    assert offered.draft == desk.draft
    applied = do(offered, "accept", 0)
    assert applied.why.allowed and applied.draft.content.endswith(b"?\r\n# caf\xe9\n")
    assert do(applied, "undo").draft == desk.draft


def test_comparing_with_a_second_file_before_and_after(desk):
    desk = do(do(desk, "open_tab", "Changes"), "compare_file", "staging.txt", b"")
    assert desk.worked_out.review.diff.flips[0].example == "/cart"
    assert (desk.why.allowed, do(desk, "explain_before", True).why.allowed) == (False, True)


def test_bots_come_and_go(desk):
    desk = do(
        do(desk, "add_bot", "Mozilla/5.0 (compatible; AhrefsBot/7.0)"),
        "toggle_purpose",
        "AI search",
    )
    assert (len(desk.bots), desk.selected[0].name) == (18, "AhrefsBot")
    assert "one short name" in do(desk, "add_bot", "Mozilla/5.0 (X11)").notices["bots"].text


def test_arrow_keys_turn_the_page(desk):
    desk = do(desk, "type_urls", "\n".join(f"/{n}" for n in range(20)))
    desk = do(do(do(desk, "select", "Googlebot", "/14"), "move", "down"), "move", "right")
    assert (desk.selected[0].name, desk.selected[1], desk.page) == ("Googlebot-Image", "/15", 1)


def test_a_reload_and_a_link_restore_the_scenario_without_fetching(desk, site):
    site.routes["/robots.txt"] = RULES
    desk = do(do(desk, "fetch_site", f"{site.url}/cart"), "add_bot", "MyBot")
    assert woken(kept=desk.to_keep()).parts() == desk.parts()
    link = do(desk, "share").notices["top"].link
    assert woken(link.partition("#")[2]).parts() == desk.parts()
    assert len(site.requests) == 1


def test_nothing_is_kept_before_the_browser_has_handed_over_its_draft():
    assert launch.opening_desk().to_keep() == {}


def test_what_is_too_big_for_a_link_travels_as_a_file(desk):
    desk = do(desk, "upload_urls", "a.txt", "\n".join(f"/{n**7:x}" for n in range(2000)).encode())
    offer = do(desk, "share").notices["top"]
    saved = gzip.decompress(do(desk, offer.button[1]).parcel.gzipped)
    assert not offer.link
    assert do(woken(), "upload", "s.robotslib", saved).matrix.urls == desk.matrix.urls


def test_resources_are_judged_by_their_own_hosts(site, other_site, monkeypatch):
    monkeypatch.setenv("ROBOTSLIB_ALLOW_PRIVATE", "1")
    site.routes = {
        "/robots.txt": "User-agent: *\nDisallow: /a.css",
        "/": f"<link rel=stylesheet href=a.css>"
        f'<img src="{other_site.url}/a.css"><img src="{other_site.url}/b">',
    }
    other_site.routes["/robots.txt"] = "User-agent: *\nDisallow: /b"
    desk = do(woken(), "load_resources", site.url)
    assert desk.matrix.allowed("Googlebot") == [True, False, True, False]
    assert do(desk, "select", "Googlebot", f"{other_site.url}/b").why.winner.pattern == "/b"


def test_not_covered_becomes_an_answer_on_request(desk, site):
    desk = do(do(desk, "set_origin", "a.test"), "type_urls", f"{site.url}/cart")
    assert (desk.why.allowed, site.requests) == (None, [])
    assert do(desk, "fetch_other_origins").why.allowed is True


def test_a_sitemap_url_that_is_blocked_is_a_finding(desk, site):
    site.routes["/s.xml"] = f"{site.url}/cart/1"
    desk = do(do(desk, "type_file", f"{TYPED}Sitemap: {site.url}/s.xml"), "load_from_sitemaps")
    assert desk.worked_out.review.findings[0].code == "blocked-in-sitemap"


def test_a_status_is_never_called_an_edit(desk):
    desk = do(do(desk, "open_tab", "Changes"), "simulate", 503)
    assert "no file to look into" in tabs.above(desk)
    assert b"This edit" not in gzip.decompress(do(desk, "save_report").parcel.gzipped)


def test_edits_that_a_load_replaced_outlive_reloads(desk):
    desk = do(do(desk, "type_file", "Disallow: /precious"), "open_example", "a shop")
    desk = woken(kept=woken(kept=desk.to_keep()).to_keep())
    assert do(desk, "undo").draft.text.endswith("/precious")


def test_a_share_link_goes_when_it_is_out_of_date(desk):
    shared = do(desk, "share")
    assert shared.notices and not do(shared, "type_file", "x").notices


def test_a_list_given_to_the_wrong_button_is_still_a_list(desk):
    after = do(desk, "upload", "Pages.csv", b"Page,Clicks\n/a,1")
    assert (after.draft, after.matrix.urls) == (desk.draft, ["/a"])


def test_a_selected_bare_host_does_not_stand_in_the_way_of_another_file(desk):
    desk = do(do(desk, "set_origin", "a.test"), "type_urls", "a.test")
    desk = do(desk, "upload", "other.txt", b"User-agent: *\nDisallow: /")
    assert woken(kept=desk.to_keep()).why.allowed is False
