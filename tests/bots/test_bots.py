import pytest

import robotslib
from robotslib import find_bot
from robotslib.bots import MISTAKEN_NAMES, Conduct, Purpose, find_bots
from robotslib.readings import BING


def test_the_catalogue():
    assert len(robotslib.DEFAULT_BOTS) == 20
    assert all(find_bot(bot.name.upper()) is bot and bot.feeds for bot in robotslib.CATALOGUE)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)", "Bingbot"),
        ("Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; GPTBot/1.2", "GPTBot"),
        ("Googlebot-Image/1.0", "Googlebot-Image"),
        (" MyBot/2 ", "MyBot"),
        ("Reader/1.0 (like Googlebot)", "Reader"),
        ("Mozilla/5.0 (compatible; Acme-Bot/2.1; +https://acme.test/googlebot)", "Acme-Bot"),
        ("Mozilla/5.0 (compatible; Acme; bingbot@acme.test)", "Acme"),
        ("Mozilla/5.0 (X11; Linux x86_64) Chrome/120.0 Safari/537.36 AcmeAudit/3", "AcmeAudit"),
        ("Mozilla/5.0 (compatible; YandexImages/3.0; +http://yandex.com/bots)", "YandexImages"),
        ("Screaming Frog SEO Spider", "Screaming Frog SEO Spider"),
    ],
)
def test_names_and_user_agent_strings(typed, name):
    assert find_bot(typed).name == name


@pytest.mark.parametrize(
    "typed",
    ["", "A, B", "Mozilla/5.0 (X11; Linux) Chrome/120", "a\nb"],
)
def test_what_names_no_one_bot_gets_help(typed):
    with pytest.raises(robotslib.RobotsError, match="one short name"):
        find_bot(typed)


def test_a_user_agent_string_gives_the_name_that_the_file_has_for_it():
    agent = "Mozilla/5.0 (compatible; Acme/2.1; acme-news; Linux)"
    robots = robotslib.parse("User-agent: Mozilla\nUser-agent: Acme-News\nDisallow: /")
    assert find_bot(agent).name == "Acme"
    assert robots.explain(agent, "/").bot.name == "acme-news"
    assert robots.matrix([agent], ["/"]).allowed(agent) == [robots.allowed(agent, "/")] == [False]


def test_a_name_in_another_case_is_the_same_bot():
    assert len(find_bots(["MyBot", "mybot", "gptbot", "GPTBot"])) == 2


def test_a_mistaken_name_is_no_bot_and_points_to_real_ones():
    known = {bot.name for bot in robotslib.CATALOGUE}
    assert len(known) == len(robotslib.CATALOGUE)
    assert not known & set(MISTAKEN_NAMES)
    assert known >= {name for meant in MISTAKEN_NAMES.values() for name in meant}


@pytest.mark.parametrize(
    ("name", "purpose", "conduct"),
    [
        ("Google-Agent", Purpose.USER_REQUEST, Conduct.MAY_IGNORE),
        ("Google-GeminiNotebook", Purpose.USER_REQUEST, Conduct.MAY_IGNORE),
        ("Kimi-User", Purpose.USER_REQUEST, Conduct.OBEYS),
        ("Kimi-SearchBot", Purpose.AI_SEARCH, Conduct.OBEYS),
        ("KimiBot", Purpose.TRAINING, Conduct.OBEYS),
        ("__usage_ai-training", Purpose.TRAINING, Conduct.TOKEN),
    ],
)
def test_what_the_newer_names_are_for(name, purpose, conduct):
    assert (find_bot(name).purpose, find_bot(name).conduct) == (purpose, conduct)


def test_the_training_token_says_who_honours_it_from_when():
    note = find_bot("__usage_ai-training").note
    for fact in ("Anthropic", "Microsoft", "1 February 2027", "Google", "early 2027", "OpenAI"):
        assert fact in note


def test_bings_reading_is_for_its_own_two_bots():
    assert {bot.name for bot in robotslib.CATALOGUE if bot.reading is BING} == {
        "Bingbot",
        "AdIdxBot",
    }
