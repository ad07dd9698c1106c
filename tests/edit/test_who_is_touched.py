"""A suggestion changes the verdicts of the bots that it names, and of no other."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from tests import naive
from tests.files import for_all, lines
from tests.untidy_files import BOTS, PATHS, parted_files, untidy_files


def naive_verdicts(robots, name):
    bot = robotslib.find_bot(name)
    reading = naive.reading_of(bot)
    rules = naive.rules_for(robots.text, bot.group_names, **reading)
    winners = (naive.winner(rules, path, reading["yandex"]) for path in PATHS)
    return [winner is None or winner[1] for winner in winners]


@pytest.mark.parametrize("files", [untidy_files, parted_files], ids=["untidy", "parted"])
@given(st.sampled_from(list(BOTS)), st.sampled_from(PATHS), st.data())
def test_a_suggestion_changes_no_bot_that_it_does_not_speak_of(files, bot, path, data):
    robots = robotslib.parse(data.draw(files))
    before = {name: naive_verdicts(robots, name) for name in BOTS}
    for fix in robotslib.suggest(robots.explain(bot, path)):
        after = {name: naive_verdicts(fix.after, name) for name in BOTS}
        assert after[bot][PATHS.index(path)] != before[bot][PATHS.index(path)], fix.title
        if "follows “*”" in fix.title:
            spoken_of = {name for name in BOTS if fix.after.choice(name).name == "*"}
        elif ": add " in fix.title:
            spoken_of = {name for name in BOTS if name in fix.title}
        else:  # It names lines, and so is for whoever reads them.
            numbers = set(map(int, re.findall(r"\d+", fix.title.partition("“")[0])))
            spoken_of = {name for name in BOTS if numbers & robots.choice(name).rule_lines}
        assert {name for name in BOTS if after[name] != before[name]} <= spoken_of, fix.title


@pytest.mark.parametrize(
    "robots", [for_all("Disallow: /a"), lines("User-agent: Googlebot", "Disallow: /a")]
)
def test_a_title_names_every_bot_that_follows(robots):
    fixes = robotslib.suggest(robots.explain("Googlebot", "/page"))
    (fix,) = [fix for fix in fixes if "Googlebot" in fix.title]
    blocked = [bot.name for bot in robotslib.CATALOGUE if not fix.after.allowed(bot, "/page")]
    assert {"Googlebot", "Applebot"} < set(blocked)
    assert [name for name in blocked if name not in fix.title] == []
    assert "alone" not in fix.title and " more" not in fix.title


def test_a_title_says_alone_when_nobody_follows():
    fixes = robotslib.suggest(for_all("Disallow: /a").explain("GPTBot", "/page"))
    (fix,) = [fix for fix in fixes if "GPTBot alone" in fix.title]
    assert [bot.name for bot in robotslib.CATALOGUE if not fix.after.allowed(bot, "/page")] == [
        "GPTBot"
    ]


def test_replacing_a_line_that_bing_does_not_read_leaves_bing_alone_or_says_so():
    robots = for_all("Crawl-delay: 1", "User-agent: GPTBot", "Allow: /")
    for fix in robotslib.suggest(robots.explain("YandexBot", "/")):
        assert fix.after.allowed("Bingbot", "/") or "follows “*”" in fix.title, fix.title
