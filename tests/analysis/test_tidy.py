import pytest
from hypothesis import given

import robotslib
from robotslib.analysis.policy.editing import policy_offers
from robotslib.directives import crawl_delay_for, settings_for
from tests.analysis.brute_force import BOTS, all_verdicts, files
from tests.analysis.written import file_of, sample
from tests.files import lines
from tests.untidy_files import untidy_files


def delays_and_signals(robots, bots):
    delays = (crawl_delay_for(robots, bot) for bot in bots)
    settings = [{(x.key.lower(), x.value) for x in settings_for(robots, bot)} for bot in bots]
    return [delay and delay.seconds for delay in delays], settings


def assert_does_the_same(robots, fix, bots):
    tidied = fix.apply(robots)
    assert f" {len(robots.lines) - len(tidied.lines):,} line" in fix.title
    assert len(tidied.lines) < len(robots.lines) and tidied.sitemaps == robots.sitemaps
    assert delays_and_signals(tidied, bots) == delays_and_signals(robots, bots)
    found = robotslib.diff(robots, tidied)
    assert found.complete and not found.changes and not found.settings
    left = {line.raw for line in tidied.lines}
    for finding in robotslib.lint(robots).serious:
        assert {robots.lines[number - 1].raw for number in finding.lines} <= left


@given(files | untidy_files.map(robotslib.parse))
def test_tidying_against_brute_force(robots):
    if fix := robotslib.tidy(robots):
        assert all_verdicts(fix.after) == all_verdicts(robots)
        assert_does_the_same(robots, fix, BOTS)


@pytest.mark.slow
def test_tidying_real_files(reference):
    for folder in ("real", "recent", "stock"):
        for path in sorted(reference.glob(f"{folder}/*.txt")):
            robots = robotslib.parse(path.read_bytes())
            if fix := robotslib.tidy(robots):
                assert_does_the_same(robots, fix, robotslib.CATALOGUE)


def test_indeed_gets_about_half_as_long(reference):
    robots = sample(reference, "real/www.indeed.com.txt")
    fix = robotslib.tidy(robots)
    assert len(robots.lines) == 424 and len(fix.after.lines) <= 220
    assert_does_the_same(robots, fix, robotslib.CATALOGUE)


@pytest.mark.parametrize(
    ("text", "tidied"),
    [
        ("Disallow: /a | Disallow: /a/b | Disallow: /a", "Disallow: /a"),
        (
            "# shop | Disallow: /a |  | # old | Disallow: /a/b |  | # news | Disallow: /n",
            "# shop | Disallow: /a |  | # news | Disallow: /n",
        ),
        (
            "User-agent: GPTBot | Disallow: / | # why | User-agent: CCBot | Disallow: /",
            "User-agent: GPTBot | # why | User-agent: CCBot | Disallow: /",
        ),
    ],
)
def test_redundant_rules_go_and_groups_join_with_their_comments(text, tidied):
    assert robotslib.tidy(file_of(text)).after.text == file_of(tidied).text


@pytest.mark.parametrize(
    "text",
    [
        "Disallow: /a",
        "Disallow: /a | Allow: /a",
        "Disallow: /a | Disallow: cart",
        "Disallow: /a | Disallow: /a b",
        "User-agent: A | Crawl-delay: 5 | Disallow: /a | User-agent: B | Disallow: /a",
        "User-agent: A | Content-Signal: search=no | Disallow: /a | User-agent: B | Disallow: /a",
        "User-agent: Yandex | Allow: / | Disallow: /*",
    ],
)
def test_mistakes_delays_and_signals_leave_nothing_to_gain(text):
    assert robotslib.tidy(file_of(text)) is None


def test_the_managed_block_stays():
    block = ["User-agent: *", "Disallow: /a", "Disallow: /a/b"]
    managed = ["# BEGIN Cloudflare Managed content", *block, "# END Cloudflare Managed Content"]
    robots = lines(*managed, "User-agent: GPTBot", "Disallow: /c", "Disallow: /c/d")
    assert robotslib.tidy(robots).after == lines(*managed, "User-agent: GPTBot", "Disallow: /c")


def test_nothing_is_offered_without_a_proof():
    robots = file_of("Disallow: /a | Disallow: /a/b")
    assert robotslib.tidy(robots, steps=3) is None
    assert robotslib.tidy(robots.with_status(503)) is None


def test_what_block_wrote_can_be_taken_back_after_tidying():
    training = robotslib.Purpose.TRAINING
    owners = file_of("Disallow: /a | Disallow: /a/b | User-agent: GPTBot | Disallow: /")
    tidied = robotslib.tidy(robotslib.set_policy(owners, {training: False}).after).after
    back = policy_offers(tidied, training, True)[0]
    assert "Remove the lines" in back.title and back.after.text == robotslib.tidy(owners).after.text
