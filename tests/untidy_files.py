"""Small files with every kind of line that Google and Yandex read differently."""

from itertools import product

from hypothesis import strategies as st

from tests.files import patterns

BOTS = {
    "Googlebot-Image": ["Googlebot-Image", "Googlebot", "*"],
    "GPTBot": ["GPTBot", "*"],
    "Amazonbot": ["Amazonbot", "*"],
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
    st.sampled_from(["*", "* x", "Yandex", "yandexbot", "Yandex/1", "Googlebot", "GPTBot"]),
)
_lines = st.one_of(_rules, _rules, _rules, _agents, _agents, st.just("Crawl-delay: 1"))
untidy_files = st.lists(_lines, max_size=10).map(lambda lines: "\n".join(["User-agent: *", *lines]))
