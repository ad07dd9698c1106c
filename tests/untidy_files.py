"""Small files with every kind of line that Google, Bing and Yandex read differently."""

from itertools import product

from hypothesis import strategies as st

from tests.files import patterns

BOTS = {
    "Googlebot-Image": ["Googlebot-Image", "Googlebot", "*"],
    "GPTBot": ["GPTBot", "*"],
    "Amazonbot": ["Amazonbot", "*"],
    "Bingbot": ["Bingbot", "*"],
    "YandexBot": ["YandexBot", "Yandex", "*"],
    "YandexImages": ["YandexImages", "Yandex", "*"],
}
PATHS = ["/" + "".join(rest) for size in range(4) for rest in product("ab/", repeat=size)]

_rules = st.builds(
    "{} {}".format,
    st.sampled_from(["Allow:", "Allow:", "Disallow:", "Disallow:", "disallow", "Disalow:"]),
    patterns | st.sampled_from(["", "/", "/*", "/a/index.html"]),
)
_agents = st.builds(
    "{} {}".format,
    st.sampled_from(["User-agent:", "User-agent:", "User-agent:", "Useragent:"]),
    st.sampled_from(
        ["*", "* x", "Yandex", "yandexbot", "Yandex/1", "Googlebot", "GPTBot", "bingbot"]
    ),
)
other_lines = st.sampled_from(
    [
        "Crawl-delay: 1",
        "Sitemap: https://a.test/s.xml",
        "Content-Signal: ai-train=no",
        "Host: a.test",
        "",
        "# a: b",
    ]
)
_lines = st.one_of(_rules, _rules, _rules, _agents, _agents, other_lines)
untidy_files = st.lists(_lines, max_size=10).map(lambda lines: "\n".join(["User-agent: *", *lines]))

_names = st.sampled_from(["*", "Bingbot", "GPTBot", "Yandex"]).map("User-agent: {}".format)
_groups = st.builds(
    lambda first, between, second, rules: "\n".join([first, between, second, *rules]),
    _names,
    other_lines,
    _names,
    st.lists(st.sampled_from(["Disallow: /", "Disallow: /a"]) | _rules, min_size=1, max_size=2),
)
parted_files = st.builds(
    lambda first, rest: "\n".join([first, *rest]), _groups, st.lists(_groups | _lines, max_size=3)
)
"""Files in which other lines often stand between two names, where Bing starts a new group."""
