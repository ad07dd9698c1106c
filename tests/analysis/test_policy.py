import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib import DEFAULT_BOTS, Purpose
from robotslib.analysis.policy import STAKES
from tests.files import WORKED_EXAMPLE, for_all, small_files


def stance(robots, purpose):
    return next(stance for stance in robotslib.ai_policy(robots) if stance.purpose is purpose)


@pytest.mark.parametrize(
    ("rules", "access"),
    [
        ([], "open"),
        (["Disallow: /a", "Allow: /a*", "Disallow: never"], "open"),
        (["Disallow: /*.zip$"], "partly blocked"),
        (["Disallow: /", "Allow: /$"], "partly blocked"),
        (["Disallow:", "User-agent: GPTBot", "Disallow: /"], "partly blocked"),
        (["Disallow: *"], "fully blocked"),
        (["Disallow: /***", "Allow: /a"], "fully blocked"),
    ],
)
def test_access_is_exact(rules, access):
    assert stance(for_all(*rules), Purpose.TRAINING).access == access


@given(small_files, st.sampled_from(list(STAKES)), st.booleans())
def test_a_policy_holds_touches_no_other_purpose_and_is_written_once(robots, purpose, allow):
    edited = robotslib.set_policy(robots, {purpose: allow}).apply(robots)
    blocked = {access == "fully blocked" for access in stance(edited, purpose).bots.values()}
    assert blocked == {not allow}
    others = [bot for bot in DEFAULT_BOTS if bot.purpose is not purpose]
    assert not robotslib.diff(robots, edited, [*others, "*"]).changes
    assert robotslib.set_policy(edited, {purpose: allow}).apply(edited) == edited


def test_blocking_is_a_commented_group_that_allowing_takes_away_again():
    robots = robotslib.parse(WORKED_EXAMPLE)
    blocked = robotslib.set_policy(robots, {Purpose.TRAINING: False}).apply(robots)
    assert blocked.text.startswith(
        f"{WORKED_EXAMPLE}\n# Model training: blocked\nUser-agent: GPTBot\n"
    )
    assert robotslib.set_policy(blocked, {Purpose.TRAINING: True}).apply(blocked) == robots


def test_letting_bots_in_keeps_the_paths_closed_to_everybody():
    robots = for_all("Disallow: /", "Disallow: /cart/")
    opened = robotslib.set_policy(robots, {Purpose.SEARCH: True}).apply(robots)
    assert opened.matrix(["Bingbot"], ["/", "/cart/"]).allowed("Bingbot") == [True, False]


@pytest.mark.parametrize(
    "rest", [["Crawl-delay: 5", "Disallow: /"], ["Disallow: /", "Crawl-delay: 5"]]
)
def test_a_group_that_says_more_stays_and_gets_the_general_rules(rest):
    robots = for_all("Disallow: /cart/", "User-agent: GPTBot", *rest)
    opened = robotslib.set_policy(robots, {Purpose.TRAINING: True}).apply(robots)
    assert opened.text == robots.text.replace("Disallow: /\n", "Disallow: /cart/\n")
