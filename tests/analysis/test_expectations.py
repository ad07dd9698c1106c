import re
from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib.analysis.expectations.checking import Checker
from robotslib.analysis.expectations.rows import Expectation
from tests.analysis.brute_force import BOTS, PATHS, allowed_paths, files, is_allowed
from tests.analysis.written import file_of, sample
from tests.files import for_all

LEAKY = file_of("Disallow: /cart/ | Allow: /*?utm_")
SHOP = {
    "/cart/*": "blocked",
    "?sort=": "blocked",
    "/shoes/*?brand=": "allowed",
    "/*.css": "allowed",
}
QUERIES = ["a=1", "b=1", "ba=1", "c=1"]
WITH_QUERIES = frozenset(
    page + "?" * bool(pairs) + "&".join(pairs)
    for page in ("/", "/s/", "/s/x", "/x")
    for size in range(4)
    for pairs in product(QUERIES, repeat=size)
)


def speaks_of(row, path):
    """Whether a row is about the path, by the manual's words and a regular expression."""

    def is_like(pattern, text):
        return bool(re.fullmatch(".*".join(map(re.escape, pattern.split("*"))), text))

    page, _, query = row.partition("?")
    if row.startswith("*/"):
        return is_like(row, path) or is_like(row[1:], path)
    if page and not row.endswith("="):
        return is_like(row, path)
    wanted = [f"{each}*" if each.endswith("=") else each for each in query.split("&")]
    # As to a rule, any “?” may be the one that starts the query.
    for mark in re.finditer(r"\?", path):
        place, pairs = path[: mark.start()], path[mark.end() :].split("&")
        has_all = any(all(map(is_like, wanted, each)) for each in permutations(pairs, len(wanted)))
        if is_like(page or "/*", place) and has_all:
            return True
    return False


def assert_exact(robots, rows, bot, paths):
    allowed, above = allowed_paths(robots, bot, paths), []
    for outcome, row in zip(robotslib.check(robots, rows, [bot]), rows, strict=True):
        is_pattern = "*" in row or "=" in row
        hiding = above if is_pattern else []

        def is_claimed(path, row=row, hiding=hiding):
            return speaks_of(row, path) and not any(speaks_of(each, path) for each in hiding)

        claimed = set(filter(is_claimed, paths))
        if outcome.problem:
            assert "Earlier lines" in outcome.problem and not claimed and not outcome.holds
        elif outcome.holds:
            assert all((path in allowed) == rows[row] for path in claimed)
        else:
            assert is_claimed(outcome.example)
            assert is_allowed(robots, bot, outcome.example) != rows[row]
            assert outcome.rule == robots.explain(bot, outcome.example).winner
        above.append(row)


plain_rows = st.text("ab/*", max_size=3).map("/{}".format)
query_rows = st.sampled_from(
    [
        *("?a=", "?b=", "/s/*?a=", "/s/*?b=", "/s/?a=", "/s/*", "/*", "/*?*"),
        *("?a=*", "?a=1", "?b*", "?a=&b=", "?a=&a=", "*/s/*"),
    ]
)
query_rules = st.builds(
    "{}: {}{}".format,
    st.sampled_from(["Allow", "Disallow"]),
    st.sampled_from(["/*", "/s/", "/s/*"]),
    st.sampled_from(["", "?", "?a=", "&a=", "?*a=", "?b=", "&b=", "?*&b=", "?a=1$"]),
)


@given(files, st.dictionaries(plain_rows, st.booleans(), min_size=1, max_size=4))
def test_rows_against_brute_force_in_every_reading(robots, rows):
    for bot in (bot for bot in BOTS if bot.name in ("Googlebot", "Bingbot", "YandexBot")):
        assert_exact(robots, rows, bot, PATHS)


@given(
    st.lists(query_rules, max_size=5),
    st.dictionaries(query_rows, st.booleans(), min_size=1, max_size=4),
    st.sampled_from([bot for bot in BOTS if not bot.is_unknown]),
)
def test_rows_on_parameters_against_brute_force(rules, rows, bot):
    assert_exact(for_all(*rules), rows, bot, WITH_QUERIES)


def test_a_star_is_any_text_and_a_failure_has_a_real_url_and_its_line():
    results = robotslib.check(LEAKY, {"/cart/*": "blocked"})
    (outcome,) = results
    assert not results.holds and not outcome.holds and outcome.rule.line == 3
    assert re.fullmatch(r"/cart/\w*\?utm_\w+=\w+", outcome.example)
    assert LEAKY.allowed("Googlebot", outcome.example)


def test_the_shops_wishes_fail_on_a_first_draft_and_hold_on_a_good_one():
    draft = file_of("Disallow: /cart/ | Disallow: /*?sort=")
    (failure,) = robotslib.check(draft, SHOP).failures
    assert failure.expected.pattern == "?sort="
    assert re.fullmatch(r"/\w*\?\w+=\w+&sort=\w*", failure.example)
    assert robotslib.check(draft.add_rule("Disallow: /*&sort="), SHOP).holds


def test_a_row_speaks_only_for_what_no_row_above_it_has_but_one_url_always_counts():
    robots = file_of("Disallow: /a/ | Allow: /a/help")
    assert robotslib.check(robots, {"/a/help*": "allowed", "/a/*": "blocked"}).holds
    results = robotslib.check(robots, {"/*": "allowed", "/a/1": "allowed", "/a/2": "blocked"})
    assert [outcome.holds for outcome in results] == [False, False, True]


def test_each_bot_is_checked_in_its_own_reading():
    robots = file_of("Crawl-delay: 1 | User-agent: CCBot | Allow: / | Disallow: /*")
    results = robotslib.check(robots, {"/*": "blocked"}, ["Googlebot", "Bingbot", "YandexBot"])
    assert [outcome.holds for outcome in results] == [True, False, False]


@pytest.mark.parametrize(
    ("rows", "steps", "words"),
    [
        ({"/*": "allowed", "/a/*": "allowed"}, 1000, "Earlier lines"),
        ({"/*.css$": "allowed"}, 1000, "“$”"),
        ({"/a/*": "allowed"}, 1, "too complex"),
        ({"https://b.test/*": "allowed"}, 1000, "https://b.test"),
    ],
)
def test_what_cannot_be_checked_gets_a_message_and_no_pass(rows, steps, words):
    results = robotslib.check(robotslib.parse("", "a.test"), rows, steps=steps)
    assert not results.holds and results[-1].example is None
    assert words in results[-1].problem and words in str(results)


@pytest.mark.parametrize("rows", [{}, ["/a"], {"/a": "perhaps"}])
def test_what_is_no_expectation_is_refused(rows):
    with pytest.raises(robotslib.RobotsError):
        robotslib.check(LEAKY, rows)


def test_a_star_in_a_column_of_urls_is_unclear_only_if_it_would_fail_as_a_pattern():
    def outcome(robots, url):
        return Checker(robots).outcome(Expectation(1, url, BOTS[0], False, is_one_url=True))

    problem = outcome(LEAKY, "/cart/*").problem
    assert "“pattern”" in problem and r"\*" in problem
    assert outcome(LEAKY, r"/cart/\*").holds
    assert outcome(file_of("Disallow: /cart/"), "/cart/*").holds


def test_results_have_a_record_for_each_row_and_a_line_for_each_failure():
    results = robotslib.check(LEAKY, SHOP)
    first, *others = results.records()
    assert len(others) == 3 and all(None not in record.values() for record in others)
    assert (first["pattern"], first["holds"], first["line"]) == ("/cart/*", False, 3)
    assert len(str(results).splitlines()) == len(results.failures) + 1 == 3


def test_fifty_rows_on_a_huge_file_take_less_than_one_lints_budget(reference):
    (path,) = reference.glob("real/*eventbrite.com*")
    rows = {f"/section-{n}/*": "allowed" for n in range(25)}
    rows |= {f"?filter{n}=": "blocked" for n in range(25)}
    results = robotslib.check(sample(reference, path), rows, steps=100_000)
    assert len(results) == 50 and not any(outcome.problem for outcome in results)


def test_a_row_that_holds_by_the_exceptions_above_it_says_so():
    robots = robotslib.parse("User-agent: *\nDisallow: /cart/\nAllow: /cart/help")
    first, second = robotslib.check(robots, {"/cart/help*": "allowed", "/cart/*": "blocked"})
    assert first.holds and second.holds
    assert "except" in second.message and "except" not in first.message


def test_a_bot_that_we_do_not_know_is_pointed_out():
    (outcome,) = robotslib.check(robotslib.parse(""), {"/": "allowed"}, ["GTPBot"])
    assert "GPTBot" in outcome.problem


def test_a_file_type_in_a_query_is_a_value():
    robots = robotslib.parse("User-agent: *\nDisallow: /*?sort=")
    assert robotslib.check(robots, {"/*.css": "allowed"})[0].example.endswith("=example.css")


def test_a_parameter_that_is_blocked_only_in_first_place_and_a_wrong_name_never_pass():
    robots = file_of("Disallow: /*?sort= | User-agent: Googlebot | Disallow: /")
    (outcome,) = robotslib.check(robots, {"/*?sort=*": "blocked"}, "Bingbot")
    assert not outcome.holds and "&sort=" in outcome.example
    assert "Googlebot" in robotslib.check(robots, {"/a": "allowed"}, "Google")[0].problem
    for row in ("&sort=", "sort=", "/*&sort="):
        assert "“?name=”" in robotslib.check(robots, {row: "allowed"}, "Bingbot")[0].problem
    for name in ("all", "not"):
        assert not robotslib.check(robots, {"/a": "allowed"}, name).holds
    assert robotslib.check(robots.add_rule("Allow: /", "OurBot"), {"/a": "allowed"}, "OurBot").holds


def test_a_folder_without_a_star_is_said_to_be_one_url():
    (outcome,) = robotslib.check(file_of("Disallow: /a/ | Allow: /a/b"), {"/a/": "blocked"})
    assert outcome.holds and "“/a/*”" in outcome.message


@pytest.mark.parametrize(
    ("rules", "row", "verdict", "example"),
    [
        ("Disallow: /*/cart/", "*/cart/*", "blocked", "/cart/"),
        ("Disallow: /*& | Allow: /*?utm_", "?utm_*", "allowed", "&utm_"),
        ("Disallow: /*?sort=price", "?sort=price", "blocked", "&sort=price"),
        ("Disallow: /*?sort", "?sort*", "blocked", "&sort"),
        ("Disallow: /*?sort=", "?sort=*", "blocked", "&sort="),
        ("Disallow: /*brand=*&colour=", "?brand=&colour=", "blocked", "?colour="),
    ],
)
def test_a_row_is_about_every_place(rules, row, verdict, example):
    (outcome,) = robotslib.check(file_of(rules), {row: verdict})
    assert example in outcome.example


def test_a_name_alone_is_ambiguous():
    (outcome,) = robotslib.check(file_of("Disallow: /*?sort"), {"?sort": "blocked"})
    assert "“?sort=”" in outcome.problem and "“?sort*”" in outcome.problem


def test_failures_are_listed_by_their_rule_and_the_users_urls_come_first():
    robots = file_of("Disallow: /*.php$ | Disallow: /wishlist/ | Disallow: /*?page=")
    rows = {"?brand=": "allowed", "?colour=": "allowed", "/cart/*": "blocked"}
    urls = robotslib.read_urls(
        "Page,Clicks\n/a?page=2&brand=x,40\n/b?page=3&colour=y,2\n/c?page=2,9"
    )
    first, *others = robotslib.check(robots, rows, urls=urls).causes
    assert (first.rule.line, first.rows, first.urls, first.clicks) == (4, [1, 2], 2, 42)
    assert first.example == "/a?page=2&brand=x"
    assert others[0].rule is None and {cause.rule.line for cause in others[1:]} == {2, 3}


def test_either_claims_nothing_and_hides_its_urls():
    robots = file_of("Disallow: /wishlist/")
    results = robotslib.check(robots, {"/wishlist/*": "either", "?brand=": "allowed"})
    assert results.holds and len(results) == 1


def test_a_file_with_no_origin_is_checked_for_one_host():
    rows = {"https://www.a.com/cart/": "blocked", "https://blog.a.com/cart/": "blocked"}
    first, second = robotslib.check(LEAKY, rows)
    assert first.holds and "does not apply to https://blog.a.com" in second.problem
