import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib.edit.lines import changed_lines
from tests.files import ALL_PATHS, SOME_BOTS, for_all, lines, small_files


@given(small_files, st.sampled_from([*SOME_BOTS, "YandexBot"]), st.sampled_from(ALL_PATHS[:85]))
def test_there_is_always_a_suggestion_and_each_flips_the_verdict(robots, bot, path):
    why = robots.explain(bot, path)
    assert {fix.apply(robots).allowed(bot, path) for fix in robotslib.suggest(why)} == {
        not why.allowed
    }


@pytest.mark.parametrize(
    ("rules", "path", "mended"),
    [
        (
            ["Disallow: /cart"],
            "/cartoons",
            ["Disallow: /cart/", "Disallow: /cart$", "Disallow: /cart?"],
        ),
        (["Disallow: /Cart/ # x"], "/cart/a", ["Disallow: /Cart/ # x", "Disallow: /cart/"]),
        (["Disallow: /cart/"], "/cart", ["Disallow: /cart/", "Disallow: /cart$"]),
        (["Disallow: /*.pdf$"], "/a.pdf?v=1", ["Disallow: /*.pdf$", "Disallow: /*.pdf?"]),
        (["Disallow: /old", "Disallow: /b"], "/old", ["Disallow: /b"]),
    ],
)
def test_mending_a_rule_comes_first(rules, path, mended):
    robots = for_all(*rules)
    assert robotslib.suggest(robots.explain("GPTBot", path))[0].apply(robots) == for_all(*mended)


def test_a_group_of_its_own_carries_the_inherited_rules():
    robots = for_all("Disallow: /a/", "Disallow: /b/")
    (own,) = (f for f in robotslib.suggest(robots.explain("GPTBot", "/a/1")) if "alone" in f.title)
    changes = robotslib.diff(robots, own.apply(robots)).changes
    assert [(change.bot.name, change.example) for change in changes] == [("GPTBot", "/a/1")]


def added_lines(fix):
    return [line.raw.decode() for line in changed_lines(fix.before.content, fix.after.content)]


def test_blocking_leads_with_one_line_in_the_group_that_the_bot_follows():
    robots = for_all(*(f"Disallow: /{n}/" for n in range(1000)))
    fixes = robotslib.suggest(robots.explain("GPTBot", "/docs/a.pdf?lang=en"))
    assert [(fix.title.partition(":")[0], added_lines(fix)[:2]) for fix in fixes] == [
        ("Block this URL", ["Disallow: /docs/a.pdf?lang=en$"]),
        ("Block this folder", ["Disallow: /docs/"]),
        ("Block this file type", ["Disallow: /*.pdf$", "Disallow: /*.pdf?"]),
        ("Block the parameter “lang”", ["Disallow: /*?lang=", "Disallow: /*&lang="]),
        ("Block this URL for GPTBot alone", ["", "User-agent: GPTBot"]),
    ]


def test_a_folder_and_a_file_type_are_blocked_even_under_an_allow():
    why = for_all("Disallow: /", "Allow: /guides/").explain("*", "/guides/a.pdf")
    offered = list(map(added_lines, robotslib.suggest(why)))
    assert offered[1:3] == [["Disallow: /guides/*"], ["Disallow: /guides/*.pdf$"]]


def test_opening_the_home_page_does_not_lead_with_opening_the_site():
    first = robotslib.suggest(for_all("Disallow: /").explain("Googlebot", "/"))[0]
    assert added_lines(first) == ["Allow: /$"]


def test_a_title_owns_up_to_a_pattern_that_stars_had_to_widen():
    first = robotslib.suggest(for_all("Disallow: /*a*b*").explain("*", "/ab"))[0]
    assert first.title.startswith(
        "Allow this URL and all URLs that start with it: add “Allow: /ab**$”"
    )


@pytest.mark.parametrize("path", ["/cart", "/cartoons", "/Cart", "/a/b.pdf?c=d"])
def test_nothing_is_edited_inside_cloudflares_block(path):
    block = ["# BEGIN Cloudflare Managed content", "User-agent: *", "Allow: /", "Disallow: /cart"]
    robots = lines(*block, "# END Cloudflare Managed Content")
    fixes = robotslib.suggest(robots.explain("GPTBot", path))
    assert fixes
    assert all(fix.after.content.startswith(robots.content) for fix in fixes)


def test_no_edit_is_suggested_against_a_status():
    assert robotslib.suggest(for_all().with_status(503).explain("GPTBot", "/")) == []


def test_widening_a_rule_never_takes_in_the_whole_site():
    why = for_all("Disallow: /*/").explain("*", "/page")
    assert all(fix.after.allowed("*", "/") for fix in robotslib.suggest(why))


def test_a_title_names_every_bot_that_follows_the_one_that_is_blocked():
    robots = for_all("Disallow: /a")
    (own,) = (f for f in robotslib.suggest(robots.explain("Googlebot", "/b")) if "own" in f.title)
    blocked = [bot.name for bot in robotslib.CATALOGUE if not own.after.allowed(bot, "/b")]
    assert "Applebot" in blocked and "alone" not in own.title
    assert all(name in own.title for name in blocked)


def test_deleting_a_shared_rule_names_all_that_share_it():
    robots = robotslib.parse("User-agent: GPTBot\nUser-agent: CCBot\nDisallow: /\n")
    titles = [fix.title for fix in robotslib.suggest(robots.explain("GPTBot", "/a"))]
    assert [title for title in titles if title.startswith("Delete") and "CCBot" in title]
