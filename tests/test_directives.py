import pytest

from robotslib import CATALOGUE
from robotslib.directives import clean_params, crawl_delay_for, crawl_delays, preferences
from tests.files import for_all, lines


@pytest.mark.parametrize(
    ("value", "seconds", "pages"),
    [("5", 5, 17_280), ("0.5", 0.5, 172_800), ("0", 0, None), ("5s", None, None), ("", None, None)],
)
def test_a_delay_in_pages_a_day(value, seconds, pages):
    (delay,) = crawl_delays(for_all(f"crawl-delay: {value}"))
    assert (delay.seconds, delay.pages_a_day) == (seconds, pages)


def test_a_delay_is_for_the_names_above_it():
    robots = lines(
        *("Crawl-delay: 1", "User-agent: CCBot", "Crawl-delay: 2"),
        *("User-agent: Slurp", "User-agent: Googlebot", "Disallow: /a", "Crawl-delay: 3"),
        *("User-agent: Bingbot", "User-agent: ClaudeBot", "Disallow: /b"),
        *("User-agent: *", "Crawl-delay: 4"),
    )
    delayed = {delay.seconds: set() for delay in crawl_delays(robots)}
    for bot in CATALOGUE:
        if bot.honours_crawl_delay and (delay := crawl_delay_for(robots, bot)):
            delayed[delay.seconds].add(bot.name)
    assert (delayed[1], delayed[2], delayed[3]) == (set(), {"CCBot"}, {"Slurp"})
    assert {"Bingbot", "AhrefsBot"} <= delayed[4]
    assert crawl_delay_for(robots, "ClaudeBot") is None
    assert crawl_delay_for(robots, "Googlebot").seconds == 3
    assert crawl_delays(robots.with_status(404)) == []


@pytest.mark.parametrize(
    ("line", "summary"),
    [
        ("Content-Signal: search=yes,ai-train=NO", "yes to search and no to AI training"),
        ("content-signal: /blog/ ai-input = no", "no to AI answers, under “/blog/”"),
        (
            "Content-Signal: use=reference, search=y",
            "yes to reference use of the content and “search=y”",
        ),
        ("Content-Signal: use=immediate", "yes to immediate use of the content"),
        ("Content-Signal: use=full", "yes to full use of the content"),
        ("Content-Signal: use=some", "“use=some”"),
        ("Content-Usage: ai-use=n", "no to AI answers"),
        ("Content-Usage: train-ai=n", "no to AI training"),
        ("Content-Usage:", "nothing"),
    ],
)
def test_preferences_in_words(line, summary):
    assert [preference.summary for preference in preferences(for_all(line))] == [summary]


@pytest.mark.parametrize(
    ("value", "problem"),
    [
        ("ref&utm_source /shop/*.php", ""),
        ("", "no parameter"),
        ("ref, sid", "joined by"),
        ("ref/shop", "joined by"),
        ("ref /shop?x", "only letters"),
        ("a" * 501, "500 characters"),
    ],
)
def test_clean_param_holds_anywhere_and_knows_its_faults(value, problem):
    (found,) = clean_params(lines(f"Clean-param: {value}"))
    assert problem in found.problem
    if not problem:
        assert found[1:] == (("ref", "utm_source"), "/shop/*.php", "")
