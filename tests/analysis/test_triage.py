from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given

import robotslib
from robotslib.cli import main
from tests.files import ALL_PATHS, for_all, lines, small_files
from tests.views.page import Page

SHOP = for_all("Disallow: /cart", "Disallow: /*?sort=", "Allow: /cart/help")
CLICKS = {f"/cart/item-{number}": 0 for number in range(500)}
CLICKS |= {
    "/cartier-watch-1": 30,
    "/cartier-watch-2": 20,
    "/carts": 0,
    "/mugs?sort=up": 1,
    "/": 900,
}


def test_each_rule_has_its_sums_and_unlike_examples():
    sitemap = ["https://shop.test/cartier-watch-1", "https://shop.test/cart/help"]
    rules = robotslib.triage(SHOP, list(CLICKS), sitemap, weights=CLICKS.values())
    records = rules.records()
    examples = records[0].pop("examples")
    assert records[0] == {
        "line": 2,
        "rule": "Disallow: /cart",
        "verdict": "blocked",
        "urls": 503,
        "clicks": 50.0,
        "in_sitemap": 1,
        "other_host": "",
    }
    assert examples[0].endswith("/cartier-watch-1") and "/cartier-watch-2" not in examples
    assert [(each["line"], each["urls"]) for each in records[1:]] == [(3, 1), (0, 1), (4, 1)]
    assert "Indexed, though blocked" in Page(rules._repr_html_()).text and "503 URLs" in str(rules)


@given(small_files)
def test_the_sums_are_the_matchers(robots):
    paths = ALL_PATHS[:200]
    explained = [robots.explain("YandexBot", path) for path in paths]
    counted = Counter((why.winner, why.allowed) for why in explained)
    rules = robotslib.triage(robots, paths, bot="YandexBot")
    assert {(each.rule, each.allowed): len(each.rows) for each in rules} == counted


def test_the_edit_frees_the_accidents_and_no_other_url():
    first = robotslib.triage(SHOP, list(CLICKS))[0]
    assert list(first.accidents) == ["/cartier-watch-1", "/cartier-watch-2"]
    assert [fix.title.split()[0] for fix in first.fixes()] == ["Narrow", "Add"]
    for fix in first.fixes():
        (impact,) = robotslib.diff(SHOP, fix.after, "Googlebot", urls=list(CLICKS)).impacts
        assert impact.urls == list(first.accidents)


@pytest.mark.parametrize(
    ("pattern", "url", "is_accident"),
    [
        ("/cart", "/cartier-watch", True),
        ("/manual/v*", "/manual/vue-setup", True),
        ("/*.js", "/data.json", True),
        ("/manual/v*", "/manual/v2/setup", False),
        ("/cart", "/carts/1", False),
        ("/search", "/searches", False),
        ("/cart", "/cart-summary", False),
        ("/*.htm", "/a.html", False),
        ("/*cart", "/cartier/cart/", False),
        ("/*?sort", "/a?sortby=1", False),
    ],
)
def test_a_rule_that_ends_inside_a_word_is_a_warning(pattern, url, is_accident):
    findings = robotslib.lint(for_all(f"Disallow: {pattern}"), [url])
    found = [finding for finding in findings if finding.code == "blocks-by-accident"]
    assert [each.fix.after.allowed("Googlebot", url) for each in found] == [True] * is_accident


def codes(robots, clicks):
    table = "Page,Clicks\n" + "".join(f"{url},{number}\n" for url, number in clicks.items())
    return [finding.code for finding in robotslib.lint(robots, robotslib.read_urls(table))]


def test_a_real_share_of_the_clicks_is_a_warning_and_no_more_is_blocked_then():
    robots = for_all("Disallow: /*?p=")
    assert codes(robots, {"/": 10, "/a?p=2": 990, "/a?x=1&p=2": 0}) == ["blocks-clicks"]
    assert codes(robots, {"/": 995, "/a?p=2": 5, "/a?x=1&p=2": 0}) == ["parameter-trap"]


def test_no_fix_blocks_more_urls_that_products_may_have(reference):
    robots = robotslib.load(reference / "current" / "deco-storefront.txt")
    urls = [f"/mug/p?x=1&{name}=1" for name in ("utm_source", "gclid", "srsltid", "skuId", "sc")]
    for finding in robotslib.lint(robots):
        after = finding.fix.after if finding.fix else robots
        assert not robotslib.diff(robots, after, urls=urls).impacts and "utm" not in finding.action


def test_a_closed_language_is_a_warning_and_tidy_leaves_the_narrower_rule():
    robots = for_all("Disallow: /*it/carrello", "Disallow: /*it/")
    (finding,) = robotslib.lint(robots)
    assert (finding.code, finding.fix.after.text) == (
        "blocks-language",
        for_all("Disallow: /*it/carrello").text,
    )
    assert robotslib.tidy(robots) is None


def test_tidy_leaves_the_rules_that_a_warnings_fix_would_need():
    assert robotslib.tidy(for_all("Disallow: /", "Disallow: /admin/")) is None
    robots = for_all("Disallow: /cart", "Disallow: /cartier-admin/")
    assert robotslib.tidy(robots) and not robotslib.tidy(
        robots, robotslib.lint(robots, ["/cartoon"])
    )


def test_tidy_leaves_a_group_that_is_to_be_renamed(reference):
    robots = robotslib.load(reference / "real" / "www.crutchfield.com.txt")
    fix = robotslib.tidy(robots)

    def rules_to_rename(file):
        numbers = robotslib.lint(file).serious[0].lines
        groups = (g for g in file.groups if any(agent.number in numbers for agent in g.agents))
        return [[str(rule) for rule in group.rules] for group in groups]

    assert rules_to_rename(fix.after if fix else robots) == rules_to_rename(robots)


def test_a_pasted_ai_list_that_has_a_link_preview_bot_is_a_warning():
    robots = lines("User-agent: GPTBot", "User-agent: facebookexternalhit", "Disallow: /")
    (finding,) = robotslib.lint(robots)
    assert finding.fix.after.text == lines("User-agent: GPTBot", "Disallow: /").text
    assert not robotslib.lint(lines("User-agent: facebookexternalhit", "Disallow: /"))


def test_another_hosts_file_that_closes_it_is_a_warning():
    blog = robotslib.parse("User-agent: *\nDisallow: /", "blog.test")
    (finding,) = robotslib.lint(
        robotslib.parse("", "a.test"), ["https://blog.test/a"], others=[blog]
    )
    assert finding.code == "blocks-other-host"


def test_correcting_a_name_says_what_that_would_open(reference):
    (finding,) = robotslib.lint(
        robotslib.load(reference / "real" / "www.citibank.com.hk.txt")
    ).serious
    assert "unblock URLs such as" in finding.message


def test_every_fix_says_what_it_does_on_the_side():
    why = for_all("Disallow: /cart", "Allow: /*.js").explain("Googlebot", "/cartoons")
    narrow = robotslib.suggest(why)[0]
    assert narrow.title.startswith("Narrow") and "also blocks URLs such as “/cart/" in narrow.note
    (renaming,) = robotslib.lint(lines(SHOP.text, "User-agent: GTPBot", "Disallow: /x")).serious
    assert "also unblocks URLs such as" in renaming.fix.note
    slowed = lines("User-agent: Bingbot", "User-agent: GPTBot", "Crawl-delay: 5", "Disallow: /")
    lifting = robotslib.lint(slowed).serious[0].fix
    assert "“Crawl-delay: 5” then no longer applies to Bingbot" in lifting.note


def test_a_command_takes_several_lists(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "r.txt").write_text("User-agent: *\nDisallow: /a/")
    (tmp_path / "old.csv").write_text("Page,Clicks\nhttps://s.test/a/1,500\nhttps://s.test/,50")
    (tmp_path / "new.csv").write_text("Page,Clicks\nhttps://s.test/a/1,70")
    (tmp_path / "map.xml").write_text("<urlset><url><loc>https://s.test/a/2</loc></url></urlset>")
    main(["lint", "r.txt", "--urls", "old.csv", "--urls", "new.csv", "--urls", "map.xml"])
    said = capsys.readouterr().out
    assert "500 of 550 clicks" in said and "1 URL in your sitemap" in said


@pytest.mark.parametrize("name", ["pages.csv", Path("pages.csv")])
def test_a_files_name_is_no_list(name):
    with pytest.raises(robotslib.RobotsError, match="read_urls"):
        robotslib.triage(robotslib.parse(""), name)


def test_a_fix_keeps_no_page_blocked_that_has_clicks_or_is_in_a_sitemap():
    robots, urls = for_all("Disallow: /cart"), ["/cartier", "/cart-tote", "/cart-items", "/cart/"]
    table = robotslib.read_urls("URL,Clicks\n/cartier,5\n/cart-tote,9\n/cart-items,0\n/cart/,0")
    by_clicks = robotslib.triage(robots, table).blocking[0].fixes()
    by_sitemap = robotslib.triage(robots, urls, ["/cart-tote"]).blocking[0].fixes()
    of_lint = robotslib.lint(robots, table).serious[0].fix
    assert by_clicks and by_sitemap
    for fix in (*by_clicks, *by_sitemap, of_lint):
        assert fix.after.matrix("Googlebot", urls).allowed("Googlebot") == [
            True,
            True,
            False,
            False,
        ]


def test_a_fix_tells_when_it_unblocks_what_another_rule_blocks():
    robots = for_all("Disallow: /cart", "Disallow: /*?s=")
    narrowing, allowing = robotslib.triage(robots, ["/cartier"]).blocking[0].fixes()
    assert not narrowing.notes and "“Disallow: /*?s=” blocks today" in allowing.note


@pytest.mark.parametrize(
    "rules",
    [["Disallow: /*sort"], ["Disallow: /"], ["Disallow: /*sort***********", "Disallow: /r"]],
)
def test_any_blocked_sitemap_url_can_be_unblocked(rules):
    (entry,) = robotslib.triage(for_all(*rules), [], ["/resort-dress"]).blocking
    fixes = entry.fixes()
    assert fixes and all(fix.after.allowed("Googlebot", "/resort-dress") for fix in fixes)


def test_a_bots_name_is_not_taken_for_urls():
    for arguments in (["Googlebot"], [["/a"], "Bingbot"], [robotslib.DEFAULT_BOTS]):
        with pytest.raises(robotslib.RobotsError, match="is a bot"):
            robotslib.triage(SHOP, *arguments)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        *((name, []) for name in ("lint", "overview", "tidy", "ai_policy", "client_report")),
        *((name, []) for name in ("sample_urls", "suggest")),
        *((name, [{"/a": "blocked"}]) for name in ("check", "write_rules", "set_policy")),
        ("triage", [["/a"]]),
        ("diff", [SHOP]),
    ],
)
def test_text_in_place_of_a_file_gets_a_clear_error(name, arguments):
    with pytest.raises(robotslib.RobotsError, match="Give a"):
        getattr(robotslib, name)("User-agent: *", *arguments)
