import gzip
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from tests.files import for_all, lines


@pytest.mark.parametrize(
    "content",
    [
        b"User-agent: *\rDisallow: /a",
        b"User-agent: *\r\nDisallow: /a\r\n",
        b"\xef\xbb\xbfUser-agent: *\nDisallow: /a",
        b"\xef\xbbUser-agent: *\nDisallow: /a",
        b"\xefUser-agent: *\nDisallow: /a",
        b"  USER-AGENT\t: * # all\n\x0bdisallow:/a#b",
        b"useragent *\nDisallow\t/a",
        b"User agent: * and more\nDissalow: /a",
        b"User-agents: *\nDisallowAITraining: /a",
        b"User-agent: * #caf\xe9\nDisallow: /a\0b",
    ],
)
def test_lenient_spellings_make_the_same_rule(content):
    assert robotslib.parse(content).explain("Googlebot", "/a").winner[:3] == (2, False, "/a")


@pytest.mark.parametrize(
    "content",
    [
        "User-agent: *\u00a0\nDisallow: /a",
        "User-agent: *\x0cDisallow: /a",
        "User-agent: *\u2028Disallow: /a",
        "User-agent: *bot\nDisallow: /a",
        "User-agent: *\nDisallow /a /b",
        "User-agent: *\n\ufeffDisallow: /a",
        "Disallow: /a\nUser-agent: *",
        "User-agent: *\nDisallow:",
        "User-agent: *\nDisallow: a",
        "User-agent: *\nDisallow: /a".encode("utf-16"),
    ],
)
def test_what_only_looks_like_a_rule_blocks_nothing(content):
    assert robotslib.parse(content).allowed("Googlebot", "/a")


@pytest.mark.parametrize("between", ["", "# note", "Crawl-delay: 5", "Sitemap: https://a.test/s"])
def test_only_a_rule_ends_a_run_of_agents(between):
    joined = for_all(between, "User-agent: CCBot", "Disallow: /")
    parted = for_all(between, "Allow:", "User-agent: CCBot", "Disallow: /")
    assert (joined.allowed("Googlebot", "/"), parted.allowed("Googlebot", "/")) == (False, True)


@pytest.mark.parametrize(
    ("value", "bot", "named"),
    [
        ("googlebot/2.1", "Googlebot", True),
        ("Googlebot*", "Googlebot", True),
        ("Googlebot Image", "Googlebot", True),
        ("Googlebot-Image", "Googlebot", False),
        ("Googlebot_x", "Googlebot", False),
        ("Googlebots", "Googlebot", False),
        ("A, B", "A", True),
        ("A, B", "B", False),
        ("MJ12bot", "mj12bot", True),
        ("spider", "Bytespider", False),
    ],
)
def test_which_values_name_a_bot(value, bot, named):
    assert lines(f"User-agent: {value}", "Disallow: /").allowed(bot, "/") is not named


def test_a_line_is_cut_at_its_limit():
    robots = for_all("Disallow: /" + "a" * 20_000)
    assert robots.groups[0].rules[0].length == 16_663 - len("Disallow: ")


@pytest.mark.slow
def test_a_file_is_cut_at_its_limit_and_kept_whole():
    head = b"User-agent: *\n" + b"#\n" * 255_987
    robots = robotslib.parse(head + b"Disallow: /abc\nDisallow: /z\n")
    assert [rule.pattern for rule in robots.groups[0].rules] == ["/a"]
    assert robots.cut_line == 255_989
    assert robots.text.endswith("/z\n")
    assert robotslib.parse(b"#\n" * 256_000).cut_line is None
    assert robotslib.parse(b"#\n" * 256_001).cut_line == 256_001


def test_over_five_mebibytes_is_refused():
    with pytest.raises(robotslib.RobotsError, match="5 MiB"):
        robotslib.parse(b"#" * (5 * 2**20 + 1))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("User-agent: *".encode("utf-16"), "UTF-16"),
        ("User-agent: *".encode("utf-16-le"), "UTF-16"),
        (gzip.compress(b"User-agent: *", mtime=0), "gzip"),
        (b"\n<!DOCTYPE html><title>Shop</title>", "web page"),
    ],
)
def test_an_unreadable_file_has_its_cause_named(content, cause):
    assert cause in str(robotslib.parse(content).explain("Googlebot", "/"))


fragments = st.sampled_from(
    [b"User-agent:", b"Allow:", b"Disallow:", b"*", b"/", b"\n", b"\r", b"$"]
)


@given(st.lists(fragments | st.binary(max_size=4)).map(b"".join))
def test_any_bytes_parse_explain_and_lint(content):
    robots = robotslib.parse(content)
    why = robots.explain("Googlebot", "/a")
    assert robots.content == content
    assert why.allowed is robots.allowed("Googlebot", "/a")
    assert why.headline in str(why)
    assert all(finding.message for finding in robotslib.lint(robots, ["/a"]))


@pytest.mark.parametrize("content", [Path("robots.txt"), 5, None])
def test_what_is_neither_text_nor_bytes_is_refused(content):
    with pytest.raises(robotslib.RobotsError, match="text or its bytes"):
        robotslib.parse(content)
