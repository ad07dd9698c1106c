"""Plain rules, held to brute force and to what an SEO would write."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib import RobotsError
from robotslib.analysis.expectations.causes import keeping
from robotslib.analysis.expectations.outcomes import Grade, Outcomes
from robotslib.analysis.expectations.overruling import overruling
from robotslib.analysis.expectations.writing import fix_for, offers_for
from robotslib.edit.lines import changed_lines
from robotslib.sources.lists.typed_expectations import read_typed_expectations, rewritten
from tests.analysis.brute_force import BOTS, PATHS, allowed_paths, files
from tests.analysis.test_expectations import WITH_QUERIES, query_rows, query_rules, speaks_of
from tests.analysis.written import file_of, sample
from tests.files import for_all, lines

GUIDE = "/cart/* blocked | ?sort= blocked | /shoes/*?brand= allowed | ?brand= blocked"
KNOWN = [bot for bot in BOTS if not bot.is_unknown]
verdicts = st.sampled_from(["allowed", "blocked", "allowed", "blocked", "either"])
path_rows = st.sampled_from(
    ["/a", "/a/b", "/a*", "/b*", "/a/*", "/ab*", "/*a", "/*b*", "/*/a*", "/*"]
)


def outcomes_of(robots, typed, urls=()):
    return Outcomes(robots, read_typed_expectations(typed.replace(" | ", "\n"))[0], urls)


def new_rules(fix):
    changes = changed_lines(fix.before.content, fix.after.content)
    assert all(change.is_added for change in changes)
    return [each.raw.decode() for each in changes if each.raw.startswith((b"Allow", b"Disallow"))]


def assert_plain(robots, rows, bot, paths, urls):
    """Whatever is refused or needs no rule, the rest of the table is still compared."""
    urls = sorted(urls)
    for outcome in robotslib.check(robots, rows, [bot]):
        if outcome.problem:
            del rows[outcome.expected.pattern]
    # This expectation always fails, so there is always a rule to write.
    rows = {"/zzz*": "blocked" if robots.allowed(bot, "/zzz") else "allowed"} | rows
    try:
        fix = robotslib.write_rules(robots, rows, [bot], urls)
    except RobotsError as error:
        assert any(step in str(error) for step in ("move the exception up", "Delete", "Move this"))
        return
    # A bot's new group has copies of the owner's rules, however those are written.
    assert not any("**" in rule for rule in set(new_rules(fix)) - set(robots.text.splitlines()))

    def row_for(path):
        return next((row for row in rows if speaks_of(row, path)), None)

    untouched = frozenset(path for path in paths if row_for(path) is None)
    for other in BOTS:
        assert allowed_paths(fix.after, other, untouched) == allowed_paths(robots, other, untouched)
    now = allowed_paths(fix.after, bot, paths)
    for path in paths - untouched:
        row = row_for(path)
        if rows[row] != "either" and (path in now) != (rows[row] == "allowed"):
            name = f"“{row} {rows[row]}”"
            (note, *_) = (note for note in fix.notes if name in note)
            assert path not in urls or "no plain rule" in note, path


@given(
    files,
    st.dictionaries(path_rows, verdicts, min_size=1, max_size=4),
    st.sampled_from(KNOWN),
    st.sets(st.sampled_from(sorted(PATHS)), max_size=6),
)
def test_rules_for_paths_against_brute_force(robots, rows, bot, urls):
    assert_plain(robots, rows, bot, PATHS, urls)


@given(
    st.lists(query_rules, max_size=5),
    st.dictionaries(query_rows, verdicts, min_size=1, max_size=4),
    st.sampled_from(KNOWN),
    st.sets(st.sampled_from(sorted(WITH_QUERIES)), max_size=12),
)
def test_rules_for_parameters_against_brute_force(rules, rows, bot, urls):
    assert_plain(for_all(*rules), rows, bot, WITH_QUERIES, urls)


# What an SEO would write


def test_a_real_shop_takes_fifteen_rules_that_are_right_on_all_of_its_urls(reference):
    typed = (reference / "wishes" / "hottopic-expectations.txt").read_text()
    urls = robotslib.read_urls(reference / "wishes" / "hottopic-pages.csv")
    before = outcomes_of(sample(reference, "real/www.hottopic.com.txt"), typed, urls)
    fix = fix_for(before)
    after = Outcomes(fix.after, before.rows, urls)
    assert (fix.title, len(new_rules(fix))) == ("Write 15 rules", 15)
    assert before.wrong_urls and not (after.wrong_urls or after.failing or after.holds)
    assert fix_for(after) is None

    accepted = rewritten(typed, keeping(after.rows, after.exceptions, after.robots))
    assert outcomes_of(fix.after, accepted, urls).holds


def test_the_guides_example_works_on_every_stock_file(reference):
    for path in (reference / "stock").glob("*.txt"):
        before = outcomes_of(robotslib.load(path), GUIDE)
        fix = fix_for(before)
        assert len(new_rules(fix)) == (6 if "shopify" in path.name else 7), path.name
        assert not Outcomes(fix.after, before.rows).failing, path.name


@pytest.mark.parametrize(
    ("file", "typed", "rules"),
    [
        (
            "Disallow: /wp-admin/ | Allow: /wp-admin/admin-ajax.php",
            "?s= blocked | /tag/* blocked",
            "Disallow: /*?s= | Disallow: /*&s= | Disallow: /tag/",
        ),
        ("Allow: /core/*.css$", "*.pdf blocked", "Disallow: /*.pdf$"),
        (
            "Disallow: /admin/ | Disallow: /*?",
            "?page= allowed",
            "Allow: /*?page= | Allow: /*&page= | Disallow: /admin/*page=",
        ),
        ("Disallow: /cart", "/cartoon* allowed", "Allow: /cartoon"),
        (
            "Disallow:",
            "/cart/help allowed | /cart/* blocked | ?b=x allowed | ?b= blocked",
            "Allow: /cart/help$ | Disallow: /cart/ | Allow: /*?b=x$ | Allow: /*&b=x$"
            " | Allow: /*?b=x& | Allow: /*&b=x& | Disallow: /*?b= | Disallow: /*&b=",
        ),
        (
            "Disallow:",
            "/shop/*?filter.* blocked",
            "Disallow: /shop/*?filter. | Disallow: /shop/*&filter.",
        ),
        (
            "Disallow:",
            "?f[0]= blocked",
            "Disallow: /*?f[0]= | Disallow: /*&f[0]= | Disallow: /*?f%5B0%5D="
            " | Disallow: /*&f%5B0%5D=",
        ),
    ],
)
def test_the_rules_are_plain(file, typed, rules):
    assert new_rules(fix_for(outcomes_of(file_of(file), typed))) == rules.split(" | ")


def test_an_overlap_gets_a_rule_only_for_one_of_the_users_urls():
    robots, rows = file_of("Disallow: /wp-includes/"), {"/*.css": "allowed"}
    assert robotslib.write_rules(robots, rows) is None
    fix = robotslib.write_rules(robots, rows, urls=["/wp-includes/a.css"])
    assert new_rules(fix) == ["Allow: /wp-includes/*.css$"]
    assert "beat “Disallow: /wp-includes/”" in fix.note and "also" not in fix.note


def test_a_folder_in_front_does_not_change_what_a_parameter_means():
    after = robotslib.write_rules(robotslib.parse(""), {"/shop/*?sort=price": "blocked"}).after
    urls = [
        "/shop/a?sort=price",
        "/shop/a?b=1&sort=price&c=2",
        "/shop/a?sort=priced",
        "/?sort=price",
    ]
    assert after.matrix("Googlebot", urls).allowed("Googlebot") == [False, False, True, True]


# Groups


def test_bots_with_the_same_rules_share_one_group():
    robots = file_of("Disallow: /cart/ | Allow: /cart/help")
    fix = fix_for(outcomes_of(robots, "/* blocked GPTBot, CCBot"))
    assert fix.after.text.endswith(
        "\nUser-agent: GPTBot\nUser-agent: CCBot\n# /* is blocked\nDisallow: /\n"
    )
    fix = fix_for(outcomes_of(robots, "/blog/* blocked GPTBot, CCBot"))
    assert (fix.title, len(new_rules(fix))) == ("Write 1 rule, and copy 2 rules", 3)
    changed = robotslib.diff(robots, fix.after).changes
    assert {(change.bot.name, change.reach) for change in changed} == {
        (name, "the folder “/blog/”") for name in ("GPTBot", "CCBot")
    }


@pytest.mark.parametrize(("named", "written"), [("Googlebot", "Googlebot"), ("Bingbot", "*")])
def test_search_engines_that_the_rules_miss_are_named_and_offered(named, written):
    robots = lines(f"User-agent: {named}", "Disallow: /a", "", "User-agent: *", "Disallow: /b")
    own, wider = offers_for(outcomes_of(robots, "/c/* blocked"))
    assert f"Added to “User-agent: {written}”" in own.note and "not apply to Bingbot" in own.note
    assert (own.after.allowed("Googlebot", "/c/"), own.after.allowed("Bingbot", "/c/")) == (
        False,
        True,
    )
    assert not any(wider.after.allowed(bot, "/c/") for bot in ("Googlebot", "Bingbot", "YandexBot"))
    assert "also for Bingbot" in wider.title and "not apply" not in wider.note


# Refusals


@pytest.mark.parametrize(
    ("pattern", "advice"),
    [
        ("/*#reviews", "without the “#” part"),
        ("/#/admin", "without the “#” part"),
        ("/item/:id/edit", "“/item/*/edit”"),
        ("/user/{name}", "“/user/*”"),
        ("/blog/[slug]/", "“/blog/*/”"),
        ("?page=[1-9]", "“?page=”"),
        (float("nan"), "empty cell"),
        (None, "empty cell"),
    ],
)
def test_what_would_make_a_harmful_rule_is_refused(pattern, advice):
    (outcome,) = robotslib.check(for_all(), {pattern: "blocked"})
    assert advice in outcome.problem
    with pytest.raises(RobotsError, match="line 1"):
        robotslib.write_rules(for_all(), {pattern: "blocked"})


def test_a_recorded_url_keeps_its_result():
    (row,) = read_typed_expectations("/item/:id#top allowed")[0]
    assert Outcomes(for_all(), [row._replace(is_one_url=True)]).holds


@pytest.mark.parametrize(
    "content",
    [b"<html><h1>Not found</h1>", "User-agent: *\n".encode("utf-16"), b"Page,Clicks\n/a,1\n"],
    ids=["a web page", "UTF-16", "a table"],
)
def test_rules_are_written_only_into_a_robots_txt(content):
    with pytest.raises(RobotsError, match=r"write rules into|does not look like"):
        robotslib.write_rules(robotslib.parse(content), {"/a*": "blocked"})


@pytest.mark.parametrize("breaker", ["\r", "\x0b", "\u2028", "\\n", "<br>"])
def test_a_comment_never_becomes_a_rule(breaker):
    fix = fix_for(outcomes_of(for_all(), f"/a* blocked # old{breaker}Disallow: /"))
    assert new_rules(fix) == ["Disallow: /a"] and not robotslib.lint(fix.after).serious


@pytest.mark.parametrize(
    ("file", "typed", "message"),
    [
        ("Allow: /cart/", "/cart/* blocked", "line 1, .* Delete or narrow .* line 2 of robots.txt"),
        ("Disallow:", "/cart/* blocked | /cart/help allowed", "line 2, .* move the exception up"),
        ("Disallow: /d/", "/d/index.html allowed", "line 1, .* add “/d/ allowed”"),
        ("Disallow:", "/* blocked", "“Disallow:”, .* Delete that line first"),
    ],
)
def test_a_refusal_names_the_line_and_the_next_step(file, typed, message):
    with pytest.raises(RobotsError, match=message):
        fix_for(outcomes_of(file_of(file), typed))


def test_what_no_plain_rule_can_do_is_in_the_notes_and_the_rest_is_written():
    fix = fix_for(outcomes_of(file_of("Allow: /cart/"), "/cart/* blocked | /private/ blocked"))
    assert new_rules(fix) == ["Disallow: /private/$"]
    assert "“/cart/* blocked”, still fails" in fix.note and "write “/private/*”" in fix.note


# Exceptions, and changing the file


def test_an_overlap_is_an_exception_until_one_of_the_users_urls_is_in_it():
    robots = file_of("Disallow: /cart/ | Allow: /*?utm_")
    found = outcomes_of(robots, "/cart/* blocked")
    assert (found.grade(found[0]), found.holds, found.conflicts) == (
        Grade.WITH_EXCEPTIONS,
        False,
        [],
    )
    found = outcomes_of(robots, "/cart/* blocked", ["/cart/?utm_id=1"])
    assert (found.grade(found[0]), found.exceptions) == (Grade.FAILS, [])


def test_only_the_user_deletes_or_narrows_a_rule():
    found = outcomes_of(file_of("Disallow: /cart"), "/cartoon* allowed")
    fixes = overruling(found, found.conflicts[0])
    assert [fix.title.split()[0] for fix in fixes] == ["Add", "Narrow", "Delete"]
    assert all(Outcomes(fix.after, found.rows).holds for fix in fixes)


def test_an_exception_has_a_fix_of_its_own():
    found = outcomes_of(file_of("Disallow: /cart/ | Allow: /*?utm_"), "/cart/* blocked")
    fix = overruling(found, found.exceptions[0])[0]
    assert new_rules(fix) == ["Disallow: /cart/*?utm_"] and Outcomes(fix.after, found.rows).holds


@given(
    st.lists(query_rules, max_size=5),
    st.dictionaries(query_rows, st.booleans(), min_size=1, max_size=3),
)
def test_accepted_exceptions_are_gone(rules, rows):
    found = robotslib.check(for_all(*rules), rows)
    kept = Outcomes(found.robots, keeping(found.rows, found.exceptions, found.robots))
    assert not kept.exceptions
