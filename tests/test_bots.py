import pytest

import robotslib
from robotslib import find_bot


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
