import pytest

import robotslib
from robotslib.provenance import Source, SourceKind
from robotslib.views.report import client_report
from tests.files import for_all
from tests.views.page import Page

ATTACK = '/"><img/src=x>{{7*7}}**a**'
HOSTILE = for_all(
    f"Disallow: {ATTACK}", f"Disallow: {ATTACK}/", f"Sitemap: {ATTACK}", f"{ATTACK}: x"
)
EVERYWHERE = for_all(
    f"Content-Signal: {ATTACK}",
    f"Crawl-delay: {ATTACK}",
    *(f"Disallow: /{locale}{ATTACK}" for locale in ("de", "fr", "it")),
    *(f"Disallow: /{locale}/a" for locale in ("de", "fr", "it", "pl")),
    f"Allow: /de/a{ATTACK}",
    f"User-agent: {ATTACK}",
    f"User-agent: bot{ATTACK}",
    f"Content-Signal: ai-train={ATTACK}",
    f"Disallow: /b # {ATTACK}",
).copy(source=Source(SourceKind.FILE, ATTACK))


@pytest.mark.parametrize(
    "result",
    [
        HOSTILE,
        HOSTILE.explain("Googlebot", ATTACK),
        HOSTILE.matrix(["Googlebot"], [ATTACK]),
        robotslib.diff(for_all(), HOSTILE),
        robotslib.lint(HOSTILE),
        robotslib.lint(HOSTILE)[0],
        robotslib.overview(HOSTILE),
        robotslib.overview(EVERYWHERE),
        robotslib.ai_policy(EVERYWHERE),
        robotslib.diff(EVERYWHERE, for_all()),
        robotslib.check(HOSTILE, {ATTACK: "allowed", f"{ATTACK}$": "blocked"}),
        robotslib.diff(for_all(), HOSTILE, urls=[ATTACK]).impacts,
        robotslib.suggest(HOSTILE.explain("Googlebot", ATTACK))[0],
        robotslib.read_urls(f"a {ATTACK}\tb\n/a\t1"),
    ],
    ids=lambda result: type(result).__name__,
)
def test_results_display_themselves_with_users_text_as_text(result):
    page = Page(result._repr_html_())
    assert "<img/src=x>{{7*7}}**a**" in page.text
    assert not page.tags & {"img", "button", "script"} and "src" not in page.attributes


def test_users_text_stays_text_in_every_part_of_a_report():
    html = client_report(
        EVERYWHERE,
        urls=[ATTACK],
        sample_urls=[ATTACK],
        earlier=HOSTILE,
        outcomes=robotslib.check(EVERYWHERE, {ATTACK: "blocked"}),
    )
    page = Page(html)
    assert ATTACK in page.text
    assert not page.tags & {"img", "button", "script"} and "src" not in page.attributes


@pytest.mark.parametrize("password", ["s3cret", "s3cret#1"])
def test_no_result_displays_a_password(password):
    url = f"https://bob:{password}@host.test/a"
    robots = for_all(f"Disallow: {url}", f"Disallow: /go?to={url}", f"Sitemap: {url}", f"# {url}")
    for result in (
        robots,
        robots.explain("Googlebot", "/go"),
        robotslib.lint(robots),
        robotslib.overview(robots),
        robotslib.diff(for_all(), robots),
        robotslib.check(robots, {"/*": "allowed"}),
    ):
        assert "s3cret" not in str(result) + result._repr_html_(), type(result).__name__


def test_the_winner_is_told_at_its_own_step():
    why = for_all("Disallow: /a", "Allow: /a/b").explain("Googlebot", "/a/b")
    rules, winner = (Page(why.step(title)._repr_html_()).text for title in ("Rules", "Winner"))
    assert ("wins" in rules, "wins" in winner, "Meaning" in winner) == (False, True, False)


def test_a_long_file_is_listed_by_its_relevant_lines():
    why = for_all(*(f"Disallow: /{n}/" for n in range(5000))).explain("Googlebot", "/2500/")
    text = Page(why._repr_html_()).text
    assert "4,999 rules do not match" in text and "⋯ 2,498 lines" in text
