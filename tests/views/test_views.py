from html.parser import HTMLParser

import pytest

import robotslib
from robotslib.views import explanation
from tests.files import WORKED_EXAMPLE, for_all

ATTACK = '/"><img/src=x>{{7*7}}**a**'
HOSTILE = for_all(
    f"Disallow: {ATTACK}", f"Disallow: {ATTACK}/", f"Sitemap: {ATTACK}", f"{ATTACK}: x"
)
EXAMPLE = robotslib.parse(WORKED_EXAMPLE)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(
    "result",
    [
        HOSTILE,
        HOSTILE.explain("Googlebot", ATTACK),
        HOSTILE.matrix(["Googlebot"], [ATTACK]),
        robotslib.diff(for_all(), HOSTILE),
        robotslib.lint(HOSTILE),
        robotslib.overview(HOSTILE),
        robotslib.diff(for_all(), HOSTILE, urls=[ATTACK]).impacts,
        robotslib.suggest(HOSTILE.explain("Googlebot", ATTACK))[0],
        robotslib.read_urls(f"a {ATTACK}\tb\n/a\t1"),
    ],
    ids=lambda result: type(result).__name__,
)
def test_results_display_themselves_with_users_text_as_text(result):
    page = Page(result._repr_html_())
    assert "<img/src=x>{{7*7}}**a**" in page.text
    assert not page.tags & {"img", "button", "script"}


def test_a_presenter_reveals_the_winner_only_at_its_step():
    why = EXAMPLE.explain("Googlebot", "/blog/guides/seo.pdf")
    early, late = (Page(explanation.steps(why, step, with_file=True)).text for step in (4, 5))
    assert ("wins" in early, "wins" in late, "Meaning" in late) == (False, True, False)


def test_a_long_file_is_listed_by_its_relevant_lines():
    why = for_all(*(f"Disallow: /{n}/" for n in range(5000))).explain("Googlebot", "/2500/")
    text = Page(explanation.steps(why, with_file=True)).text
    assert "4,999 rules that do not match" in text and "⋯ 2,498 lines" in text
