import pytest
from hypothesis import example, given, reject
from hypothesis import strategies as st

import robotslib
from robotslib import CATALOGUE, Purpose, RobotsError
from robotslib.analysis.bot_sets import GOOGLEBOT, is_let_in, is_shut_out
from robotslib.analysis.policy.editing import policy_offers
from robotslib.analysis.policy.reading import CONSEQUENCES, BotAccess
from robotslib.directives import crawl_delay_for
from robotslib.readings import YANDEX
from tests.analysis.brute_force import allowed_paths, files_naming
from tests.analysis.written import file_of, sample
from tests.files import WORKED_EXAMPLE, for_all, lines, rule_lines
from tests.untidy_files import untidy_files

NAMES = ["*", "GPTBot", "CCBot", "OAI-SearchBot", "Googlebot", "Yandex", "YandexBot", "Other"]
any_lines = st.one_of(
    rule_lines,
    st.sampled_from(["Disallow: /", "Disallow:", "Allow: /", "Crawl-delay: 5"]),
    st.sampled_from([f"User-agent: {name}" for name in NAMES]),
)
files = st.lists(any_lines, max_size=10).map(lambda some: for_all(*some))
parted_files = files_naming([*NAMES, "Bingbot"])
purposes = st.sampled_from(list(CONSEQUENCES))
CLOUDFLARE = [
    "# BEGIN Cloudflare Managed content",
    "User-agent: *",
    "Content-Signal: search=yes, ai-train=no",
    "Allow: /",
    "User-agent: GPTBot",
    "Disallow: /",
    "# END Cloudflare Managed Content",
]

TRAINERS = sum(bot.purpose is Purpose.TRAINING for bot in robotslib.CATALOGUE)


def applied(robots, *steps):
    for purpose, allow in steps:
        robots = robotslib.set_policy(robots, {purpose: allow}).apply(robots)
    return robots


def applied_unless_faulty(robots, purpose, allow):
    """An edit may be refused for another bot's sake, if the file has a problem to fix first."""
    try:
        return applied(robots, (purpose, allow))
    except RobotsError as error:
        codes = {finding.code for finding in robotslib.lint(robots)}
        assert "problems first" in str(error)
        assert codes & {"accidental-group", "misspelt-key", "crawlers-disagree"}
        reject()


def still_shut_out(robots, purpose, bots):
    """But for those of whom Allow says so, as they read Googlebot's rules in their own way."""
    note = robotslib.set_policy(robots, {purpose: True}).note
    told = note.partition("is still blocked for")[2]
    return [bot for bot in bots if bot.reading is not YANDEX or bot.name not in told]


def were_let_in(robots, bots):
    """Allow also opens the site to a bot that has only exceptions, where Googlebot has more."""
    if is_let_in(robots, GOOGLEBOT):
        return [bot for bot in bots if is_let_in(robots, robots.bot(bot))]
    return [bot for bot in bots if not is_shut_out(robots, bot)]


def cancelled_names(robots):
    """The names under which an empty Disallow stands with “Disallow: /”."""
    found = set()
    for name in {*NAMES, *(bot.name for bot in CATALOGUE)}:
        groups = robots.index().choose(name).groups
        if {b"Disallow:", b"Disallow: /"} <= {x.raw for g in groups for x in g.rule_lines}:
            found.add(name)
    return found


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


@pytest.mark.parametrize(
    ("rules", "summary"),
    [
        ("Disallow: /cart/", "allowed, like other bots"),
        ("Disallow: /a | User-agent: GPTBot | Disallow: /a*", "allowed, like other bots"),
        ("Disallow: /", f"{TRAINERS - 1} of {TRAINERS} blocked, like other bots"),
        ("Disallow: / | Allow: /$", "only the home page allowed"),
        (
            "Disallow: /a | User-agent: GPTBot | User-agent: AI2Bot | Disallow: /",
            f"2 of {TRAINERS} blocked",
        ),
        (
            "Disallow: | User-agent: CCBot | Disallow: / | Allow: /$",
            f"only the home page allowed for 1 of {TRAINERS}",
        ),
        (
            "Disallow: /a | User-agent: CCBot | Allow: /",
            f"allowed, with fewer limits than other bots: 1 of {TRAINERS}",
        ),
        (
            "Allow: / | User-agent: CCBot | Disallow: /b",
            f"allowed, with more limits than other bots: 1 of {TRAINERS}",
        ),
        (
            "Disallow: /a | User-agent: CCBot | Disallow: /b",
            f"allowed, with rules of their own: 1 of {TRAINERS}",
        ),
    ],
)
def test_the_summary_tells_sites_apart(rules, summary):
    assert stance(for_all(*rules.split(" | ")), Purpose.TRAINING).summary == summary


def test_the_summary_goes_by_the_whole_catalogue_and_access_by_the_twenty():
    robots = for_all("Disallow: /a")
    edited = robotslib.set_policy(robots, {Purpose.TRAINING: False}, robotslib.DEFAULT_BOTS).after
    found = stance(edited, Purpose.TRAINING)
    assert (found.access, found.summary) == ("fully blocked", f"8 of {TRAINERS} blocked")
    assert "MistralAI-Training" in map(str, found.left)
    assert [bot.name for bot in found.having(BotAccess.APART)] == ["__usage_ai-training"]
    whole = robotslib.ai_policy(applied(robots, (Purpose.TRAINING, False)))
    assert whole.records()[3] == {
        "purpose": "model training",
        "summary": f"all {TRAINERS} blocked",
        "access": "fully blocked",
        "bots": TRAINERS,
        "shut_out": TRAINERS,
        "left": "",
    }


def test_yandex_counts_as_any_crawler_though_it_reads_the_lines_its_own_way():
    robots = for_all("Allow: /a", "Disallow: /a*")
    assert stance(robots, Purpose.SEARCH).summary == "allowed, like other bots"


def test_wishes_are_stated_and_block_nobody():
    found = robotslib.ai_policy(for_all("Content-Signal: ai-train=no", "Allow: /"))
    assert str(found).splitlines()[3:] == [
        "Model training: allowed, like other bots.",
        "Content-Signal on line 2: no to AI training.",
    ]


@given(files, purposes, st.booleans())
def test_a_policy_holds_touches_no_other_purpose_and_is_written_once(robots, purpose, allow):
    edited = applied_unless_faulty(robots, purpose, allow)
    found = stance(edited, purpose)
    assert not (still_shut_out(robots, purpose, found.shut_out) if allow else found.left)
    concerned = {bot.name for bot in found.standings}
    others = [bot for bot in CATALOGUE if concerned.isdisjoint(bot.group_names)]
    assert not robotslib.diff(robots, edited, [*others, "Other", "*"]).changes
    assert applied(edited, (purpose, allow)) == edited
    assert cancelled_names(edited) <= cancelled_names(robots)


@example(file_of("Allow: / | Disallow: / | Disallow:"), [Purpose.SEARCH], False)
@example(file_of("Disallow: / | Allow: /a | User-agent: Googlebot"), [Purpose.SEARCH], False)
@given(files, st.lists(purposes, min_size=1, max_size=2, unique=True), st.booleans())
def test_block_then_allow_restores_every_bot_that_was_not_shut_out(robots, chosen, backwards):
    restored = robots
    for purpose in chosen:
        restored = applied_unless_faulty(restored, purpose, False)
    for purpose in chosen[::-1] if backwards else chosen:
        restored = applied_unless_faulty(restored, purpose, True)
    were_in = were_let_in(robots, [*CATALOGUE, "Other", "*"])
    assert not robotslib.diff(robots, restored, were_in).changes
    assert "Off while blocked" not in restored.text


@given(untidy_files.map(robotslib.parse), purposes)
def test_the_round_trip_holds_where_crawlers_read_the_lines_differently(robots, purpose):
    blocked = applied_unless_faulty(robots, purpose, False)
    assert not stance(blocked, purpose).left
    restored = applied_unless_faulty(blocked, purpose, True)
    assert not still_shut_out(blocked, purpose, stance(restored, purpose).shut_out)
    were_in = were_let_in(robots, CATALOGUE)
    assert not robotslib.diff(robots, restored, were_in).changes


def test_block_can_be_taken_back_where_the_owners_block_cannot_be_lifted():
    robots = file_of("Crawl-delay: 1 | User-agent: GPTBot | Disallow: /*")
    (back,) = policy_offers(applied(robots, (Purpose.TRAINING, False)), Purpose.TRAINING, True)
    assert back.after.content.strip() == robots.content.strip()


def test_blocking_keeps_a_bots_rules_as_comments_that_come_back_in_either_order():
    shared = ["User-agent: GPTBot", "User-agent: OAI-SearchBot", "Crawl-delay: 2", "Allow: /"]
    robots = for_all("Disallow: /admin/", *shared, "Disallow: /admin/", "Disallow: /premium/")
    one = applied(robots, (Purpose.TRAINING, False))
    assert "\n# Off while blocked: User-agent: GPTBot\nUser-agent: OAI-SearchBot\n" in one.text
    assert applied(one, (Purpose.TRAINING, True)) == robots
    half = applied(one, (Purpose.AI_SEARCH, False), (Purpose.TRAINING, True))
    assert half.matrix(["GPTBot"], ["/", "/premium/"]).allowed("GPTBot") == [True, False]
    assert applied(half, (Purpose.AI_SEARCH, True)) == robots


def test_no_policy_edits_cloudflares_block():
    robots = lines(*CLOUDFLARE, "User-agent: CCBot", "Disallow: /")
    opened = robotslib.set_policy(robots, {Purpose.TRAINING: True})
    assert opened.after == lines(*CLOUDFLARE)
    assert "Cloudflare" in opened.note and "GPTBot" in opened.note
    closed = applied(robots, (Purpose.TRAINING, False))
    assert closed.content.startswith(robots.content)
    assert stance(closed, Purpose.TRAINING).summary == f"all {TRAINERS} blocked"
    welcoming = lines(*CLOUDFLARE[:5], "Allow: /", CLOUDFLARE[-1])
    with pytest.raises(RobotsError, match=r"GPTBot: .*Cloudflare"):
        robotslib.set_policy(welcoming, {Purpose.TRAINING: False})


@pytest.mark.slow
def test_the_round_trip_holds_on_real_files(reference):
    for path in sorted([*reference.glob("real/*.txt"), *reference.glob("recent/*.txt")]):
        robots = robotslib.parse(path.read_bytes())
        if robots.is_oversized:
            continue
        if robots.misformat:
            with pytest.raises(robotslib.RobotsError, match="can't write rules into this file"):
                robotslib.set_policy(robots, {Purpose.TRAINING: False})
            continue
        restored = applied(robots, (Purpose.TRAINING, False), (Purpose.TRAINING, True))
        were_in = [bot for bot in CATALOGUE if not is_shut_out(robots, bot)]
        assert not robotslib.diff(robots, restored, were_in).changes, path.name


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
def test_a_bot_that_is_let_in_keeps_its_delay_and_gets_the_general_rules(rest):
    robots = for_all("Disallow: /cart/", "User-agent: GPTBot", *rest)
    opened = robotslib.set_policy(robots, {Purpose.TRAINING: True}).apply(robots)
    assert opened.matrix(["GPTBot"], ["/", "/cart/"]).allowed("GPTBot") == [True, False]
    assert crawl_delay_for(opened, "GPTBot").seconds == 5
    assert opened.text.count("User-agent: GPTBot") == 1


@example(
    file_of("Disallow: / | User-agent: Googlebot | Allow: / | Disallow: /* | Allow: /a"),
    Purpose.SEARCH,
    True,
)
@example(file_of("Disallow: / | Allow: *"), Purpose.AI_SEARCH, True)
@example(file_of("Disalow: /a | User-agent: Yandex | Disallow: /"), Purpose.SEARCH, True)
@example(
    file_of("Allow: / | Disallow: /$ | User-agent: Yandex | Disallow: /"), Purpose.SEARCH, True
)
@example(file_of("Disallow: /*a | Disallow: / | Allow: *a*"), Purpose.SEARCH, True)
@given(parted_files, purposes, st.booleans())
def test_a_policy_and_its_offers_against_brute_force(robots, purpose, allow):
    concerned = [bot for bot in CATALOGUE if bot.purpose is purpose]
    names = {bot.name for bot in concerned}
    everybody = [*CATALOGUE, *map(robotslib.find_bot, ["Other", "*"])]
    whole = applied_unless_faulty(robots, purpose, allow)
    for edited in (whole, *(fix.after for fix in policy_offers(robots, purpose, allow))):
        for bot in (bot for bot in everybody if names.isdisjoint(bot.group_names)):
            assert allowed_paths(edited, bot) == allowed_paths(robots, bot), bot.name
    googles = allowed_paths(robots, robotslib.find_bot("Googlebot"))
    for bot in concerned:
        was, now = allowed_paths(robots, bot), allowed_paths(whole, bot)
        assert bool(now) == allow or (allow and not still_shut_out(robots, purpose, [bot]))
        is_closed = is_let_in(robots, GOOGLEBOT) and not is_let_in(robots, bot)
        if allow and was and not is_closed:
            assert now == was, bot.name
        elif allow and googles:
            assert now <= googles, bot.name


def test_the_first_offer_takes_back_only_what_block_wrote(reference):
    robots = sample(reference, "recent/otwarchive.txt")
    (block,) = policy_offers(robots, Purpose.TRAINING, False)
    back, lift = policy_offers(block.after, Purpose.TRAINING, True)
    assert back.after.content == robots.content
    assert "GPTBot" in lift.title and "CCBot" in lift.title and "ClaudeBot" not in lift.title
    assert lift.after.allowed("GPTBot", "/") and lift.after.allowed("CCBot", "/")
    assert not lift.after.allowed("ChatGPT-User", "/")


@pytest.mark.parametrize("name", ["lobsters", "otwarchive"])
def test_a_bot_that_is_let_in_gets_no_more_than_googlebot(reference, name):
    robots = sample(reference, f"recent/{name}.txt")
    opened = applied(robots, (Purpose.TRAINING, True))
    urls = ["/", "/search", "/page/2", "/comments/page/2", "/works/1?a=b", "/downloads/a"]
    matrix = opened.matrix(["Googlebot", "GPTBot", "CCBot"], urls)
    assert matrix.allowed("GPTBot") == matrix.allowed("CCBot") == matrix.allowed("Googlebot")
    assert True in matrix.allowed("GPTBot") and False in matrix.allowed("GPTBot")


def test_a_bot_that_alone_reads_the_site_as_open_is_not_like_the_others():
    robots = file_of("Crawl-delay: 5 | User-agent: CCBot | Disallow: /")
    standing = robotslib.ai_policy(robots)[0].standings[robotslib.find_bot("Bingbot")]
    assert "fewer limits" in standing


def test_a_site_that_is_closed_but_for_one_file_is_not_called_allowed():
    robots = file_of("Disallow: / | Allow: /ads.txt")
    assert {(each.summary, each.is_closed) for each in robotslib.ai_policy(robots)} == {
        ("mostly blocked", True)
    }
    assert "changes nothing" in robotslib.set_policy(robots, {robotslib.Purpose.SEARCH: True}).note


@pytest.mark.parametrize("purpose_bots", [["GPTBot"], CATALOGUE], ids=["alone", "with others"])
def test_a_block_is_taken_back_after_an_exception_was_made_to_it(purpose_bots):
    robots = file_of("Disallow: /cart/")
    blocked = robotslib.set_policy(robots, {Purpose.TRAINING: False}, purpose_bots).after
    excepted = robotslib.suggest(blocked.explain("GPTBot", "/about"))[0].after
    assert robotslib.ai_policy(excepted)[3].closed_to
    back = policy_offers(excepted, Purpose.TRAINING, True)[0]
    assert (
        back.title.startswith("Remove the lines") and not robotslib.diff(robots, back.after).flips
    )
