import re
from collections import Counter

import pytest

import robotslib
from robotslib.app.links import read_link
from robotslib.course.handout import handout
from robotslib.course.lessons import LESSONS
from robotslib.course.links import work_in
from robotslib.course.quiz import make_quiz
from robotslib.course.results import quiz_line
from robotslib.provenance import Source, SourceKind
from robotslib.robots import Robots
from tests.files import WORKED_EXAMPLE, for_all
from tests.serving import STORED_FILES
from tests.views.page import Page

SHOP = robotslib.parse(WORKED_EXAMPLE + "Allow: /tie\nDisallow: /tie\n", "https://shop.example")


def asked(quiz):
    return [(str(item.question.bot), item.question.url) for item in quiz.items]


def test_a_quiz_goes_by_its_number_and_is_varied():
    quiz = make_quiz(SHOP, number=7)
    assert asked(quiz) == asked(make_quiz(SHOP, number=7)) != asked(make_quiz(SHOP, number=8))
    assert len({url for _, url in asked(quiz)}) == 8
    lessons = {item.lesson for item in quiz.items}
    assert len(lessons) >= 4 and lessons <= set(LESSONS)


def test_the_users_own_urls_come_first():
    folders = ("cart", "blog", "blog/guides", "mugs")
    own = [f"https://shop.example/{folder}/{n}" for folder in folders for n in range(5000)]
    quiz = make_quiz(SHOP, ["https://other.example/x", "mailto:a@b.example", *own])
    assert len(quiz.items) == 8
    assert sum(f"https://shop.example{url}" in own for _, url in asked(quiz)) >= 4


@pytest.mark.parametrize("rule", ["Disallow:", "Disallow: /"])
def test_a_file_with_one_answer_makes_no_quiz(rule):
    assert make_quiz(for_all(rule)).items == []


@pytest.mark.parametrize(
    ("robots", "site"),
    [
        (SHOP, "shop.example"),
        (Robots(b"", source=Source(SourceKind.FILE, "/home/ann/www.etsy.com.txt")), "www.etsy.com"),
        (
            Robots(
                b"Sitemap: https://a.example/map.xml", source=Source(SourceKind.FILE, "robots.txt")
            ),
            "a.example",
        ),
        (Robots(b"", source=Source(SourceKind.PASTED)), "your site"),
        (Robots(b"Sitemap: https://[/map.xml"), "your site"),
    ],
)
def test_a_quiz_names_its_site(robots, site):
    assert make_quiz(robots).site == site


def test_the_line_of_results():
    quiz = make_quiz(SHOP)
    right = [item.question.answer for item in quiz.items]
    assert "quiz 1 on shop.example: 8 of 8" in quiz_line(quiz, right)
    assert "revisit" not in quiz_line(quiz, right)
    assert re.search("4 of 8.*revisit", quiz_line(quiz, ["Allowed"] * 8))


TRAPPED = for_all(
    *("Disallow: /cart/", "Disallow: /search", "Disallow: /*?sort=", "Disallow: /admin/"),
    *("User-agent: Bingbot", "Crawl-delay: 5", "Allow: /"),
)


@pytest.mark.parametrize("number", range(1, 6))
def test_a_warning_comes_first_and_no_bot_meets_a_rule_twice(number):
    sitemap = [f"/blog/post-{n}" for n in range(500)]
    whys = [item.question.why for item in make_quiz(TRAPPED, sitemap, number).items]
    assert (whys[0].bot.name, whys[0].allowed) == ("Bingbot", True)
    assert not TRAPPED.allowed("Googlebot", whys[0].path)
    assert len({(why.bot, why.winner) for why in whys}) == len(whys) == 8
    assert sum(why.path in sitemap for why in whys) <= 2


def test_the_handout_has_the_quizs_cases_and_keeps_text_as_text():
    quiz = make_quiz(TRAPPED.add_rule("Disallow: /<script>"), ["/<script>x"])
    page = Page(handout(quiz))
    assert "does not remove a page from the index" in page.text and not page.tags & {
        "script",
        "button",
    }
    cases = re.split(r"\d\. Can ", page.text)[1:]
    for case, item in zip(cases, quiz.items, strict=True):
        why = item.question.why
        assert case.startswith(why.bot.name) and item.question.answer in case
        assert not why.winner or f"line {why.winner.line}" in case


@pytest.mark.parametrize(
    ("name", "site", "rule"),
    [("stored-1", "r", "/quizzed"), ("stored-2", "shop.example", "/sale/")],
)
def test_a_stored_link_opens_its_file(name, site, rule):
    quiz = work_in(read_link((STORED_FILES / name / "quiz-link.txt").read_text()))
    assert quiz.site == site and rule in quiz.robots.text and len(quiz.items) == 8


@pytest.mark.slow
def test_no_one_answer_does_well_on_a_real_file(reference):
    lengths = {}
    for path in sorted((reference / "real").iterdir()):
        robots = robotslib.parse(path.read_bytes())
        items = make_quiz(robots).items
        for question, *_ in items:
            assert question.why.allowed == robots.allowed(str(question.bot), question.url)
        answers = Counter(item.question.answer for item in items)
        assert abs(answers["Allowed"] - answers["Blocked"]) <= 1, path.name
        lengths[path.name] = len(items)
    assert lengths["www.crutchfield.com.txt"] == lengths["www.volvocars.com.txt"] == 8


def test_a_quiz_on_an_edited_file_says_so():
    assert "edited copy" in Page(handout(make_quiz(SHOP.add_rule("Disallow: /new")))).text
