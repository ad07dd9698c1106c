"""What users keep: scenarios, share links and expectation files."""

from dataclasses import replace

import pytest
from linkify_it import LinkifyIt

import robotslib
from robotslib.app import scenario as scenarios
from robotslib.app.links import pack_json
from robotslib.app.scenario import Imported, Scenario
from robotslib.sources.lists.expectations import read_expectations, write_expectations
from tests.files import for_all

DRAFT = robotslib.parse(b"\xef\xbb\xbfUser-agent: *\r\nDisallow: /caf\xe9\r\n", "a.test")
SCENARIO = Scenario(
    draft=DRAFT,
    loaded=for_all("Disallow: /secret"),
    error=for_all().with_status(503),
    typed="/ü\n/b",
    imported=Imported("a.csv", robotslib.read_urls("Page,Clicks\n/a,3\n/c,4")),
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


@pytest.mark.parametrize("text", [scenarios.pack(SCENARIO), FORMAT_1], ids=["today", "format 1"])
def test_a_scenario_opens_whole(text):
    opened = scenarios.unpack(text)
    assert replace(opened, imported=None) == replace(SCENARIO, imported=None)
    assert (opened.imported.urls.urls, opened.imported.urls.weights) == (["/a", "/c"], [3, 4])


def test_a_link_does_not_carry_deleted_lines():
    assert scenarios.unpack(scenarios.pack_for_link(SCENARIO)).loaded == DRAFT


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
        scenarios.unpack(text, scenarios.MAX_LINK_UNPACKED)


WRITTEN = write_expectations(
    for_all("Disallow: /a").matrix(["Googlebot"], ["https://a.test/a,b", "/c", "c"])
)


@pytest.mark.parametrize(
    "content",
    [
        WRITTEN.encode(),
        b'url,Googlebot\r\n"/a,b",blocked\r\n/c,allowed\r\n',
        "Launch checks\n\nNotes;GOOGLEBOT;URL\nx;Blocked;/a,b\n;;\ny;yes;/c".encode("utf-16"),
        b"url\tbot\texpected\n/a,b\tgooglebot\tdisallow\n/c\tGooglebot\tallow",
    ],
)
def test_expectations(content):
    assert [(e.url, e.bot.name, e.allowed) for e in read_expectations(content)] == [
        ("/a,b", "Googlebot", False),
        ("/c", "Googlebot", True),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"url,Googlebot\n/a,maybe", "Line 2: “maybe”"),
        (b"url,Googlebot\n/a,b,blocked", "more cells"),
        (b'url,Googlebot\n"/a\n/b",blocked', "Line 2 has a line break inside a cell"),
        (b"url,expected\n/a,blocked", "bots' names"),
        (b"/a,blocked\n/b,allowed", "needs a header"),
    ],
)
def test_unclear_expectations_are_refused(content, cause):
    with pytest.raises(robotslib.RobotsError, match=cause):
        list(read_expectations(content))


@pytest.mark.parametrize(
    "rows", [b'/a,no,"one\ntwo"\n/b,no', b'"/a\n",no,\n"/b\n",no,', b"/a,no,why\n/b,no"]
)
def test_notes_on_several_lines_and_short_rows_are_read(rows):
    assert [e.url for e in read_expectations(b"url,Googlebot,note\n" + rows)] == ["/a", "/b"]


def test_a_first_row_without_a_leading_slash_is_not_lost():
    assert [e.url for e in read_expectations(b"url,Googlebot\ncart/,no\n/a,no")] == ["cart/", "/a"]


@pytest.mark.parametrize("others", [(), SCENARIO.others], ids=["one part", "an empty part inside"])
def test_a_link_survives_an_auto_linker(others):
    for number in range(200):
        scenario = replace(SCENARIO, typed=f"/{number}", imported=None, others=others)
        link = f"https://example.com/#s={scenarios.pack_for_link(scenario)}"
        assert LinkifyIt().match(f"See {link}.")[0].url == link


def test_an_old_link_opens_with_or_without_its_dots():
    old = ".".join(FORMAT_1.split(".")[:2])
    assert scenarios.unpack(f"{old}..") == scenarios.unpack(old)
    assert scenarios.unpack(old).draft == DRAFT
