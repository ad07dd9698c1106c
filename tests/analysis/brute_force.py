"""Verdicts on every short path by the naive reader, and random files to try them on."""

from functools import cache

from hypothesis import strategies as st

import robotslib
from tests import naive
from tests.files import ALL_PATHS, patterns

PATHS = frozenset([*ALL_PATHS, "/a/index.html", "/a/index.htmlz"])
NAMES = ["*", "Googlebot", "Bingbot", "Yandex", "YandexBot", "GPTBot", "Other"]
BOTS = [
    robotslib.find_bot(name)
    for name in (
        *("Googlebot", "Googlebot-Image", "Bingbot", "AdIdxBot", "YandexBot", "YandexImages"),
        *("GPTBot", "Amazonbot", "Other", "*"),
    )
]


@cache
def matched_by(pattern, paths=PATHS):
    return frozenset(path for path in paths if naive.matches(pattern, path))


def rules_for(robots, bot):
    return naive.rules_for(robots.text, bot.group_names, **naive.reading_of(bot))


def is_allowed(robots, bot, path):
    return naive.allowed(robots.text, bot.group_names, path, **naive.reading_of(bot))


def allowed_paths(robots, bot, paths=PATHS):
    """Each rule paints over the paths that it matches, the strongest last."""
    is_yandex = naive.reading_of(bot)["yandex"]
    ranked = (
        (naive.length(pattern, is_yandex), allow, pattern)
        for _, allow, pattern in rules_for(robots, bot)
        if pattern
    )
    allowed = paths
    for _, allow, pattern in sorted(ranked):
        matched = matched_by(pattern, paths)
        allowed = allowed | matched if allow else allowed - matched
    return allowed


def all_verdicts(robots):
    return [allowed_paths(robots, bot) for bot in BOTS]


other_lines = st.sampled_from(
    [
        "Crawl-delay: 1",
        "Crawl-delay: 2",
        "Content-Signal: ai-train=no",
        "Sitemap: https://shop.org/s.xml",
        "Host: shop.org",
        "# a comment",
        "",
    ]
)
rule_lines = st.builds(
    "{} {}".format,
    st.sampled_from([*["Allow:"] * 4, *["Disallow:"] * 7, "Disalow:"]),
    patterns | st.sampled_from(["", "/", "/", "/*", "/a", "/a/", "/a/index.html"]),
)


@st.composite
def files_naming(draw, names):
    """Groups that often repeat each other's rules, with other lines among their names."""
    usual = draw(st.lists(rule_lines, min_size=1, max_size=4))
    lines = []
    for position in range(draw(st.integers(1, 4))):
        for name in draw(st.lists(st.sampled_from(names), min_size=1, max_size=2)):
            lines += [f"User-agent: {name if lines or position else '*'}"]
            lines += draw(st.lists(other_lines, max_size=1))
        lines += usual * draw(st.booleans())
        lines += draw(st.lists(rule_lines, max_size=3))
        lines += draw(st.lists(other_lines, max_size=1))
    return robotslib.parse("\n".join(lines) + "\n")


files = files_naming(NAMES)
