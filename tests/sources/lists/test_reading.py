import gzip
import io
import json
import subprocess
import sys
import zipfile

import pytest

import robotslib
from robotslib import RobotsError, read_urls
from robotslib.sources.lists import url_list
from robotslib.sources.lists.reading import read_typed
from tests.sources.lists.spreadsheets import workbook, zipped

A, B = "https://a.test/menü?x=1,2", "https://a.test/B%2f/"


def test_the_reference_lists(reference):
    folder = reference / "url-lists"
    expected = json.loads((folder / "expected.json").read_text())
    for path in set(folder.iterdir()) - {folder / "expected.json"}:
        found = read_urls(path.read_bytes())
        clicks = expected["clicks"] if path.name in expected["files_with_clicks"] else None
        assert (found.urls, found.weights) == (expected["urls"], clicks), path.name


@pytest.mark.parametrize(
    "content",
    [
        f" {A} \r\n\r\n{B}\r{A}\n",
        f'My pages, March\nURL\n"{A}"\n{B}',
        f"{A}\n{B}".encode("utf-16"),
        gzip.compress(f"\ufeff{A}\n{B}".encode(), mtime=0),
        f"Previous URL|Current URL\n/old|{A}\n/older|{B}",
        f'"shoes","{A}"\n"hats","{B}"',
        f"<urlset><url><loc><![CDATA[{A}]]></loc></url><url><loc>{B}</loc></url></urlset>",
        f"<rss><channel><link>/</link><item><link>{A}</link></item><item><link>{B}</link></item></channel></rss>",
    ],
)
def test_plain_lists(content):
    found = read_urls(content)
    assert (found.urls, found.weights) == ([A, B], None)


@pytest.mark.parametrize(
    "content",
    [
        f'Page,Clicks\n"{A}","1,200"\n{B},7',
        f"Export;\n\nSeite;Klicks\n{A};1.000\n;\n{B};7\n{A};200".encode("cp1252"),
        f"sep=\t\nKeyword\tTraffic (%)\tTraffic\tURL\nx\t0.5\t1 200\t{A}\ny\t0.1\t7\t{B}".encode(
            "utf-16"
        ),
        f'Lapas,Spaudimai,Rodymai,PR,Vieta\n"{A}",1200,9,5%,1\n{B},7,9,5%,1',
        f'Site:,https://a.test/\nURL,Clicks,2025,2026\n"{A}",1.2E+03,1,1\n{B},7,1,1',
        f'https://a.test/ - top pages\n\nURL,Clicks\n"{A}",1200\n{B},7',
        f"Clicks,Paid traffic,Organic traffic,Note,URL\n"
        f'9,0,1200,"a,\nb, www.c.test","{A}"\n9,0,7,,{B}',
        f"Resource URL;Found on;Profondeur de clic;Clics\n{A};/;1;1200\n{B};/;2;7".encode("cp1252"),
        f'Page,Traffic\n"{A}",1.2K\n{B},7.0',
        zipped(
            {
                "Queries.csv": "Query,Clicks\nhttps://a.test/login,1\nwww.a.test,1",
                "Pages.csv": f'Page,Clicks\n"{A}",1200\n{B},7',
            }
        ),
        workbook(
            {"A1": "Report", "B3": "Page", "C3": "Clicks", "B4": A, "C4": 1200, "B5": B, "C5": 7}
        ),
    ],
    ids=range(11),
)
def test_tables_with_clicks(content):
    found = read_urls(content)
    assert (found.urls, found.weights) == ([A, B], [1200, 7])


def test_commas_inside_plain_urls_are_not_separators():
    urls = ["https://a.test/map?at=1,2", "https://a.test/map?at=3,4"]
    assert read_urls("\n".join(urls)).urls == urls
    urls = ["https://a.test/a,b", "https://a.test/c,d", "https://a.test/e"]
    assert read_urls("\n".join(["To check, March", *urls])).urls == urls


def test_the_column_can_be_changed():
    content = f"Address;Canonical\n{A};{B}"
    assert (read_urls(content).column, read_urls(content).columns) == (
        "Address",
        ("Address", "Canonical"),
    )
    assert read_urls(content, column="Canonical").urls == [B]


def test_skipped_rows_are_counted_and_shown():
    found = read_urls(f"Page,Clicks\n{B},n/a\n(not set),1\n{A},2\nhttps://,3\n")
    assert (found.urls, found.skipped, [skip.row for skip in found.skips]) == ([B], 3, [3, 4, 5])
    assert "“n/a”" in found.notes[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        ("https://a.test/news,123\nhttps://a.test/sport,456", "may or may not be part"),
        ("Query,Clicks\nshoes,3", "No URLs found"),
        ("<!doctype html><a href='/a'>", "web page"),
        ("<sitemapindex><sitemap><loc>/s.xml</loc></sitemap></sitemapindex>", "sitemap index"),
        ("<urlset></urlset>", "lists none"),
        ("<urlset><url><loc>/a?b&c</loc></url></urlset>", "not valid XML"),
        ('<!DOCTYPE a [<!ENTITY e "x">]><urlset>&e;</urlset>', "entities"),
        (f'Title,URL\n"open,{B}\nnext,{B}x\n', "never closed"),
        (gzip.compress(b"/a" * 99, mtime=0)[:-9], "damaged"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
    ids=range(11),
)
def test_a_file_without_urls_gets_its_cause(content, cause):
    with pytest.raises(robotslib.RobotsError, match=cause):
        read_urls(content)


@pytest.mark.slow
def test_the_limits_on_size():
    with pytest.raises(robotslib.RobotsError, match="200 MB"):
        read_urls(gzip.compress(b"\n" * 10_000_000) * 21)
    with pytest.raises(robotslib.RobotsError, match="5,000,000 lines"):
        read_urls("/a\n" * 5_000_001)


def test_the_limit_on_urls(monkeypatch):
    monkeypatch.setattr(url_list, "MAX_URLS", 2)
    assert len(read_urls("/a\n/b\n/a").urls) == 2
    with pytest.raises(robotslib.RobotsError, match="more than 2 URLs"):
        read_urls("/a\n/b\n/c")


CAFE = "https://a.test/café"


@pytest.mark.parametrize(
    ("content", "right"),
    [
        (f"{B}\n{CAFE}".encode("mac-roman"), "mac-roman"),
        (zipped({"Pages.csv": f"{B}\n{CAFE}".encode("mac-roman")}), "mac-roman"),
        (f"URL,Title\n{B},\xff\n".encode("latin-1") + f"{CAFE},x".encode(), "utf-8"),
        (
            f"<urlset><url><loc>{B}</loc></url><url><loc>{CAFE}</loc></url></urlset>".encode(
                "mac-roman"
            ),
            "mac-roman",
        ),
    ],
    ids=["mac", "zip", "broken", "undeclared"],
)
def test_a_guessed_encoding_is_owned_and_can_be_changed(content, right):
    guessed = read_urls(content)
    assert guessed.encoding.example == guessed.urls[1]
    assert guessed.encoding.label in guessed.notes[0] and guessed.urls[1] in guessed.notes[0]
    assert {choice.name: choice.example for choice in guessed.encodings}[right] == CAFE
    chosen = read_urls(content, encoding=right)
    assert (chosen.urls, chosen.notes, chosen.encoding.name) == ([B, CAFE], (), right)


@pytest.mark.parametrize(
    "content",
    [
        B.encode(),
        *(CAFE.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16")),
        f"URL,Größe\n{B},groß".encode("cp1252"),
    ],
)
def test_nothing_is_said_when_no_url_rests_on_a_guess(content):
    found = read_urls(content)
    assert (found.encoding, found.notes) == (None, ())


def test_a_url_with_a_broken_character_gets_no_verdict():
    found = read_urls(CAFE.encode() + b"\n/a\xff", encoding="UTF8")
    assert found.urls == [CAFE] and "broken character" in found.skips[0].reason


@pytest.mark.parametrize("name", ["klingon", "base64", "", "\0"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(robotslib.RobotsError, match="not an encoding that we know"):
        read_urls(b"/a", encoding=name)


@pytest.mark.parametrize(
    ("declared", "saved_as", "path"),
    [
        ("macintosh", "mac-roman", "/café"),
        ("ISO-8859-15", "iso8859-15", "/€"),
        ("KOI8-R", "koi8-r", "/да"),
        ("Shift_JIS", "shift_jis", "/商品"),
        ("UTF-8", "utf-16", "/café"),
        ("nonsense", "utf-8", "/café"),
    ],
)
def test_a_sitemaps_declared_encoding(declared, saved_as, path):
    xml = f'\n<?xml version="1.0" encoding="{declared}"?>'
    xml += f"<urlset><url><loc>{path}</loc></url></urlset>"
    assert read_urls(xml.encode(saved_as)).urls == [path]


@pytest.mark.parametrize("number_format", [14, 21, 46])
@pytest.mark.parametrize("days", [3e6, 1e10, -1e10, 1e300])
def test_a_date_out_of_range_is_read_or_named(days, number_format):
    try:
        assert read_urls(workbook({"A1": "URL", "A2": B, "B2": days}, number_format)).urls == [B]
    except robotslib.RobotsError as error:
        assert "Row 2 of the sheet “Pages” has a date" in str(error)


@pytest.mark.parametrize(
    ("typed", "listed", "weights"),
    [
        ("URL\tClicks\n/a\t5\n/b\t6", "URL,Clicks\n/b,7\n/c,8", [5, 7, 8]),
        ("URL\tClicks\n/a\t5\n/b\t6", "/b\n/c", [5, 6, 0]),
        ("/a\n/b", "URL,Clicks\n/b,7\n/c,8", [0, 7, 8]),
        ("/a\n/c", "/b\n/c", None),
    ],
)
def test_a_join_keeps_the_clicks_of_both(typed, listed, weights):
    listed = read_urls(listed)
    for _ in range(2):
        joined = listed.joined_with(read_typed(typed), (), in_front=True)
        assert (joined.urls, joined.weights) == (["/a", "/b", "/c"], weights)


def test_a_url_typed_above_pasted_columns_leaves_their_clicks():
    found = read_typed("Top pages\n/a\nURL\tClicks\n/b\t6\n(not set)\t1\n/c")
    assert (found.urls, found.weights) == (["/a", "/b", "/c"], [0, 6, 0])
    assert [skip.row for skip in found.skips] == [1, 5]


def test_no_reader_is_loaded_until_it_is_used():
    code = """
import sys
from robotslib.sources.lists import expectations
from robotslib.sources.lists import reading as url_lists
from robotslib.sources import files, other_sites, resources, sitemaps
url_lists.read_typed("URL\\tClicks\\n/a\\t1")
print({"chardet", "python_calamine", "defusedxml", "httpx", "truststore"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_search_consoles_bulk_export_is_read_from_its_pages():
    rows = [("2026-12-01", "a", 3), ("2026-12-02", "a", 4), ("2026-12-01", "b", 5)]
    text = "data_date,site_url,url,query,impressions,clicks\n" + "".join(
        f"{day},https://a.com/,https://a.com/{page},mugs,90,{clicks}\n"
        for day, page, clicks in rows
    )
    urls = read_urls(text)
    assert (urls.urls, urls.weights) == (["https://a.com/a", "https://a.com/b"], [7, 5])


def test_a_path_is_read_and_a_files_name_is_refused(tmp_path):
    (path := tmp_path / "Table.csv").write_text("URL\n/a\n")
    assert read_urls(path).urls == ["/a"] and read_urls("/feed.xml").urls == ["/feed.xml"]
    for name in ("Table.csv", "exports/Table.XLSX", str(path)):
        with pytest.raises(RobotsError, match="name of a file"):
            read_urls(name)


@pytest.mark.parametrize(
    ("member", "said"), [("Index/Document.iwa", "Numbers"), ("sitemap.xml", "unzip")]
)
def test_a_zip_of_another_format_is_named(member, said):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(member, "<urlset/>")
    with pytest.raises(RobotsError, match=said):
        read_urls(packed.getvalue())


def test_the_spreadsheet_reader_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "python_calamine.py").write_text("open('ran', 'w')")
    assert read_urls(workbook({"A1": "URL", "A2": "/a"})).urls == ["/a"]
    assert not (tmp_path / "ran").exists()


def test_a_url_with_no_scheme_follows_the_site():
    listed = read_urls("httpbin.org/a")
    assert listed.on_site(None)[0].origin == "https://httpbin.org"
    assert listed.on_site("http://a.test")[0].origin == "http://httpbin.org"


@pytest.mark.parametrize(
    ("header", "cells", "rows", "partial"),
    [
        ("Top pages,Clicks,Impressions,CTR,Position", "3,90,3.3%,8", 1000, True),
        ("Top pages,Clicks,Impressions,CTR,Position", "3,90,3.3%,8", 999, False),
        ("URL,Zuletzt gecrawlt", "2026-12-01", 1000, True),
        ("Address,Status Code", "200", 1000, False),
    ],
)
def test_a_full_export_from_search_console_is_partial(header, cells, rows, partial):
    urls = read_urls("\n".join([header, *(f"https://a.test/{n},{cells}" for n in range(rows))]))
    assert (urls.partial, bool(urls.gaps)) == (partial, partial)


def test_every_part_of_a_bulk_export_is_read_and_no_query_is_a_page():
    def zipped(files):
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        return packed.getvalue()

    sites = {"site_0.csv": "site_url,query,clicks\n" + "https://a.test/,a.test/login,9\n" * 50}
    pages = {
        f"url_{part}.csv": f"site_url,url,query,clicks\nhttps://a.test/,https://a.test/{page},x,2\n"
        for part, page in enumerate("aba")
    }
    urls = read_urls(zipped(sites | pages))
    assert (urls.urls, urls.weights) == (["https://a.test/a", "https://a.test/b"], [4, 2])
    with pytest.raises(robotslib.RobotsError, match="search queries"):
        read_urls(zipped(sites))
