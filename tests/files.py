"""Small files for tests: written out, or drawn over an alphabet small enough for brute force."""

from itertools import product

from hypothesis import strategies as st

import robotslib

WORKED_EXAMPLE = """\
User-agent: *
Disallow: /cart/
Disallow: /*?sort=

User-agent: Googlebot
Disallow: /blog/
Allow: /blog/guides/
Disallow: /*.pdf$
Disallow: /blog/Guides/seo
"""

# The z is in no pattern, so it stands for every other character.
ALL_PATHS = ["/" + "".join(rest) for size in range(6) for rest in product("ab/z", repeat=size)]
SOME_BOTS = ["Googlebot", "Googlebot-Image", "GPTBot", "*"]

patterns = st.builds(
    "{}{}{}".format,
    st.sampled_from("///*"),
    st.text("ab/*", max_size=3),
    st.sampled_from(["", "", "$"]),
)
rule_lines = st.builds("{}: {}".format, st.sampled_from(["Allow", "Disallow"]), patterns)
agent_lines = st.sampled_from(["User-agent: *", "User-agent: Googlebot", "User-agent: GPTBot"])
any_lines = st.one_of(rule_lines, rule_lines, rule_lines, agent_lines, st.just("Disallow:"))
small_files = st.lists(any_lines, max_size=8).map(lambda lines: for_all(*lines))


def lines(*texts):
    return robotslib.parse("\n".join(texts) + "\n")


def for_all(*rules):
    return lines("User-agent: *", *rules)


def verdicts(robots, bots=SOME_BOTS):
    """Every bot's verdict on every short path."""
    grid = robots.matrix(bots, ALL_PATHS)
    return [grid.allowed(bot) for bot in bots]
