"""What users keep: scenarios, share links, and what earlier versions stored."""

import json
import time
from dataclasses import replace

import pytest
from linkify_it import LinkifyIt

import robotslib
from robotslib.app import packing, transitions
from robotslib.app.examples import OPENING_EXAMPLE
from robotslib.app.links import pack_json, unpack_json
from robotslib.app.scenario import MAX_BOTS, MAX_OTHERS, LoadedList, LoadedLists, Scenario
from robotslib.provenance import Source, SourceKind
from tests.files import for_all
from tests.serving import STORED_FILES

DRAFT = robotslib.parse(b"\xef\xbb\xbfUser-agent: *\r\nDisallow: /caf\xe9\r\n", "a.test")
SCENARIO = Scenario(
    draft=DRAFT,
    loaded=for_all("Disallow: /secret"),
    error=for_all().with_status(503),
    typed="/ü\n/b",
    lists=LoadedLists([LoadedList("a.csv", robotslib.read_urls("Page,Clicks\n/a,3\n/c,4"))]),
    bots=(robotslib.find_bot("GPTBot"), robotslib.find_bot("My Bot")),
    selected=(robotslib.find_bot("My Bot"), "/b"),
    others=(robotslib.parse("", "cdn.test"),),
)
# Written by format 1. It must open whole in every later version.
FORMAT_1 = (
    "1.eF6NkEFLBDEMhf_KkKNUW1Y82KMIngQP62lnkUwnXQdKuzQpsiz7320LgiMoXkJ4fc33kjPMGb2APYNLUSjWFsZi"
    "DPlWp6lX_8qUr_FQn-1wNeYxPi6MIaQPO2iH3Ur3TQcFKS-HJTLYHbyLHNlqjTdCLLBXwKlkR5VRjSwopfo2xihwWL"
    "jrFwUh4UzzOtM6wXc-k8skP9D_RUku0aE0msfA1FPF-W2Jf-JXa_7CujO367XkdGwc0O1c3o1RT3XOlKTf6ull-5Ck"
    "Cs-noTVtKgVyPdvuS1VQP-0vn7M7jOg.eF49jLEOgzAMRP_l5qgMZcrKD3SvKmRFhlp1AsKBDlX_HSMkxnt3735YFz"
    "XEJxpCQJPwCviyjO960HtoPadJ11wQ8aCRfXX2_YU7lfQxL8pU-dDcmWmpQoo4kBoHiPUmlTPNFyqU2U_plmzDfwfZ"
    "vSzq.eF4lyk0KgCAUReG93LGUNHQr0UBMSpBn-K5NpL33N_3O6ajp9BlOWs4GhXusCjd3hCKMQjjg8Zq2JG_ATh7qx"
    "jGsMjAqsRhoaTXEf1V6tuecrDUIvunn13Ldm40i6Q"
)


@pytest.mark.parametrize("text", [packing.pack(SCENARIO), FORMAT_1], ids=["today", "format 1"])
def test_a_scenario_opens_whole(text):
    opened = packing.unpack(text)
    assert replace(opened, lists=LoadedLists()) == replace(SCENARIO, lists=LoadedLists())
    assert (opened.lists[0].urls.urls, opened.lists[0].urls.weights) == (["/a", "/c"], [3, 4])


def test_a_link_of_an_edit_shows_the_same_changes(profile, tab):
    link = (
        tab.upload("User-agent: *\nDisallow: /old\n").edit("User-agent: *\nDisallow: /new").share()
    )
    assert "lines that you deleted" in tab.notice.text
    changes = profile.as_somebody_else().explainer(link).click("Changes").text("open_tab")
    assert changes == tab.click("Changes").text("open_tab") and "now blocked" in changes


@pytest.mark.parametrize("name", ["stored-1", "stored-2", "stored-3", "stored-4"])
def test_an_old_link_has_nothing_to_compare_with(profile, name):
    tab = profile.explainer((STORED_FILES / name / "share-link.txt").read_text().strip())
    assert "nothing to compare with" in tab.click("Changes").text("open_tab")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "damaged"),
        ("1.ü..", "damaged"),
        (FORMAT_1[:60] + "..", "damaged"),
        (f"1.{pack_json([1])}..", "damaged"),
        ("2.abc", "newer"),
        (f"1.{pack_json('x' * 13_000_000)}..", "more than 12 MB"),
    ],
    ids=range(6),
)
def test_a_bad_link_gets_a_message(text, cause):
    with pytest.raises(robotslib.RobotsError, match=cause):
        packing.unpack(text, packing.MAX_LINK_UNPACKED)


@pytest.mark.parametrize("others", [(), SCENARIO.others], ids=["one part", "an empty part inside"])
def test_a_link_survives_an_auto_linker(others):
    for number in range(200):
        scenario = replace(SCENARIO, typed=f"/{number}", lists=LoadedLists(), others=others)
        link = f"https://example.com/#s={packing.pack_for_link(scenario)}"
        assert LinkifyIt().match(f"See {link}.")[0].url == link


def test_an_old_link_opens_with_or_without_its_dots():
    old = ".".join(FORMAT_1.split(".")[:2])
    assert packing.unpack(f"{old}..") == packing.unpack(old)
    assert packing.unpack(old).draft == DRAFT


def test_a_link_goes_before_the_latest_draft_and_then_leaves_the_address(profile, tab):
    link = tab.paste("User-agent: GPTBot\nDisallow: /cart").add_bot("Bingbot").share()
    reader = profile.as_somebody_else().explainer().paste("User-agent: *\nDisallow: /mine")
    opened = profile.explainer(link)
    assert (opened["why"].bot.name, opened.fragment) == ("Bingbot", "")
    assert opened.append("\nAllow: /cart/x").reload().content.endswith(b"/cart\nAllow: /cart/x")
    assert reader.fetch(link)["why"].bot.name == "Bingbot"


def test_what_is_too_big_for_a_link_goes_as_a_file(tab):
    tab.list_urls(*(f"/{number**5 % 1_000_003:x}" for number in range(3000)))
    assert not tab.share()
    assert len(packing.unpack(tab.download("Download the").decode().split()[-1]).urls) > 2900


# Limits


def test_sixty_bots_and_a_pages_resources_open_again(profile, tab, site):
    site.routes["/"] = '<meta property="og:image" content="/a.png">'
    for number in range(MAX_BOTS - len(robotslib.DEFAULT_BOTS)):
        tab.page.pick_bot(f"Bot-{chr(97 + number // 26)}{chr(97 + number % 26)}")
    assert "at most 60" in tab.add_bot("OneMore").notice.text
    tab.page.page_field.on_submit(site.url)
    bots, link, saved = tab["bots"], tab.share(), tab.download("Scenario")
    assert len(bots) > MAX_BOTS
    assert tab.reload()["bots"] == bots
    assert profile.as_somebody_else().explainer(link)["bots"] == bots
    assert profile.as_somebody_else().explainer().upload(saved)["bots"] == bots


def test_a_link_holds_only_so_many_other_sites_files(profile):
    files = [robotslib.parse("", f"host-{number}.test") for number in range(MAX_OTHERS + 1)]
    written = transitions.with_others(OPENING_EXAMPLE, files)
    assert packing.unpack_link(packing.pack_for_link(written)).others == written.others
    link = "#s=" + packing.pack(replace(OPENING_EXAMPLE, others=tuple(files)))
    tab = profile.explainer(link)
    assert f"more than {MAX_OTHERS} other sites" in tab.notice.text and not tab.now.others


@pytest.mark.slow
def test_a_short_link_can_not_keep_the_server_busy(profile):
    names = [f"Bot{a}{b}" for a in "abcdefghijklmnopqrst" for b in "abcdefghijklmnopqrstuvwxy"]
    shared = [f"User-agent: {name}" for name in names] + [f"Disallow: /{n}/" for n in range(500)]
    own = [f"User-agent: {name}\nAllow: /{n}/x" for n, name in enumerate(names)]
    draft = robotslib.parse("\n".join(shared + own))
    link = "#s=" + packing.pack(Scenario(draft=draft, loaded=for_all()))
    started = time.process_time()
    assert profile.explainer(link).click("Changes").text("open_tab")
    assert time.process_time() - started < 10


# What earlier versions stored

STORED = {
    "stored-1": ("/kept-draft/a\n/open", {"/kept-draft/b": 900, "/shop": 100}),
    "stored-2": ("/kept-draft/\n/sale/mugs", {"/sale/mugs": 120, "/about": 30}),
}


def slots_in(path):
    kept = json.loads(path.read_text()).items()
    return {key.removeprefix("robotslib:"): text for key, text in kept if "robotslib:" in key}


def clicks(now):
    return dict(zip(now.lists[0].urls.urls, now.lists[0].urls.weights, strict=True))


@pytest.mark.parametrize("way", ["scenario", "tab"])
@pytest.mark.parametrize("name", STORED)
def test_a_stored_scenario_or_tab_opens_whole(profile, name, way):
    folder = STORED_FILES / name
    if way == "tab":
        tab = profile.explainer(storage=slots_in(folder / "session-storage.json"))
    else:
        tab = profile.explainer().upload(
            (folder / "scenario.robotslib").read_bytes(), "a.robotslib"
        )
    content = (folder / "robots.txt").read_bytes()
    assert tab.download("robots.txt") == content and tab.notice is None
    assert tab.now.loaded.content == content[: content.rindex(b"Disallow")]
    assert (tab.shown_in(tab.page.url_box), clicks(tab.now)) == STORED[name]
    assert (len(tab["bots"]), tab["why"].bot.name, tab["why"].allowed) == (20, "Googlebot", False)
    assert tab["why"].path == next(iter(STORED[name][1]))


@pytest.mark.parametrize(
    ("name", "cell"),
    [("stored-1", ("GPTBot", "/kept-draft/a")), ("stored-2", ("Googlebot", "/sale/mugs"))],
)
def test_a_stored_link_opens_whole(profile, name, cell):
    tab = profile.explainer((STORED_FILES / name / "share-link.txt").read_text().strip())
    assert tab.download("robots.txt") == (STORED_FILES / name / "robots.txt").read_bytes()
    assert (tab["why"].bot.name, tab["why"].path, tab["why"].allowed) == (*cell, False)
    assert tab.now.typed == STORED[name][0] and len(tab["bots"]) == 20
    assert name == "stored-1" or clicks(tab.now) == STORED[name][1]


def test_stored_drafts_open_whole_and_are_not_copied(profile):
    stored = slots_in(STORED_FILES / "stored-2" / "local-storage.json")
    profile.lasting.update(stored)
    tab = profile.explainer()
    assert tab.content == (STORED_FILES / "stored-2" / "robots.txt").read_bytes()
    assert (tab.now.typed, tab.now.lost_lists) == (STORED["stored-2"][0], "pages.csv")
    assert tab.click("older.txt, edited").content.endswith(b"Allow: /older-draft/open")
    assert tab.now.is_edited and profile.lasting.keys() == stored.keys()


def test_a_link_from_an_earlier_bookmarklet_opens(profile):
    tab = profile.explainer(
        (STORED_FILES / "stored-2" / "bookmarklet-link.txt").read_text().strip()
    )
    assert (tab["why"].address.text, tab["why"].allowed) == (
        "https://shop.example/members/offer",
        False,
    )
    assert tab.now.draft.origin == "https://shop.example" and tab.now.lists[0].is_private


def opened_by(profile, folder, way):
    if way == "scenario":
        return profile.explainer().upload((folder / "scenario.robotslib").read_bytes(), "a")
    if way == "tab":
        return profile.explainer(storage=slots_in(folder / "session-storage.json"))
    if way == "link":
        return profile.explainer((folder / "share-link.txt").read_text().strip())
    profile.lasting.update(slots_in(folder / "local-storage.json"))
    return profile.explainer()


@pytest.mark.parametrize("way", ["scenario", "tab", "link", "draft"])
def test_stored_lists_and_either_rows_open_whole(profile, way):
    folder = STORED_FILES / "stored-4"
    tab = opened_by(profile, folder, way)
    assert tab.download("robots.txt") == (folder / "robots.txt").read_bytes()
    assert tab.download("Expectations") == (folder / "expectations.csv").read_bytes()
    assert len(tab.now.lists) == 2 and " either" in tab.now.expected
    assert tab.now.is_edited == (way != "link")


@pytest.mark.parametrize("way", ["scenario", "tab", "link", "draft"])
def test_stored_rows_of_patterns_open_whole(profile, way):
    folder = STORED_FILES / "stored-3"
    tab = opened_by(profile, folder, way)
    assert tab.download("robots.txt") == (folder / "robots.txt").read_bytes()
    rows = [row.rpartition(b",") for row in tab.download("Expectations").splitlines()]
    assert [row[0] for row in rows] == (folder / "expectations.csv").read_bytes().splitlines()
    assert rows[1][2].endswith(b"wishes")
    assert [outcome.holds for outcome in tab["get_results"]().review.outcomes] == [True] * 5


@pytest.mark.parametrize(
    ("label", "source"),
    [
        ("httpdocs-robots.txt", Source(SourceKind.FILE, "httpdocs-robots.txt")),
        ("https://a.test/robots.txt", Source(SourceKind.FETCHED, "https://a.test/robots.txt")),
        ("Your pasted file", Source(SourceKind.PASTED)),
        ("The file to paste", Source(SourceKind.UNREAD)),
        ("The bookmarklet's copy of https://a", Source(SourceKind.BOOKMARKLET, "https://a")),
        ("A shared copy of https://a", Source(SourceKind.FETCHED, "https://a", is_shared=True)),
    ],
)
def test_an_earlier_versions_label_becomes_a_source(label, source):
    core = unpack_json(FORMAT_1.split(".")[1], 10_000)
    core["draft"]["source"] = label
    assert packing.unpack(f"1.{pack_json(core)}").draft.source == source


def test_several_lists_travel_in_a_link_a_scenario_and_a_draft(profile, tab):
    tab.upload("User-agent: *\nDisallow: /a")
    for table in ("Page,Clicks\n/a,3\n/b,4", "Page,Clicks\n/b,9\n/c,1"):
        tab.upload(table, "Pages.csv", "upload_list")
    tab.upload("<urlset><url><loc>https://a.test/c</loc></url></urlset>", "map.xml", "upload_list")
    tab.click("Same site")
    link, saved = tab.share(), tab.download("Scenario")
    opened = [tab.reload(), profile.explainer(), profile.as_somebody_else().explainer(link)]
    opened.append(profile.as_somebody_else().explainer().upload(saved))
    for each in opened:
        assert each.now.urls.urls == ["/a", "/b", "https://a.test/c"]
        assert each.now.urls.weights == [3, 9, 1]
        assert each.now.lists.sitemap_urls.urls == ["https://a.test/c"]
    assert opened[-1].click("Remove", nth=1).now.urls.weights == [3, 4, 0]
