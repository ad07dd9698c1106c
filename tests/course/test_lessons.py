from itertools import product

import pytest

import robotslib
from robotslib.course.lessons import LESSONS
from robotslib.course.quiz import make_quiz
from robotslib.course.simulators import Page, during_outage, fate
from tests.files import WORKED_EXAMPLE, for_all

# For each task, a solution written another way, and a tempting mistake. Each is read after
# `User-agent: *`; a | is a line end, and A, D and U stand for the keys.
ATTEMPTS = {
    "prefix": ("D /cart/*", "D /cart$"),
    "start-and-case": ("D /en/private/*|D /Private/|D /private/", "D /*rivate/"),
    "longest-wins": (
        "D /blog/guides/drafts/|A /blog/guides/*|D /blog/",
        "D /blog/|A /blog/guides/|D /*/drafts/",
    ),
    "wildcards": ("A /guides/*.pdf$|D *.pdf$", "D /*.pdf|A /guides/"),
    "pattern-length": ("D /*?sort=", "D /*?sort=*|A /products/"),
    "groups": (
        "U Googlebot|D /cart/|U Googlebot|D /beta/",
        "D /cart/|D /beta/|U Googlebot|D /beta/",
    ),
    "group-ends": ("A /|U CCBot|D /|U GPTBot|D *", "Crawl-delay: 5|||U GPTBot|U CCBot|D /"),
    "fallbacks": (
        "D /cart/|U AdsBot-Google|D /cart/|U Googlebot-Image|D /photos/|D /cart/",
        "D /cart/|U AdsBot-Google|D /cart/|U Googlebot-Image|D /photos/",
    ),
    "hosts": ("D /cart/*", "D shop.example.com/cart/"),
    "status-codes": ("D /recipes/*/print*", "D /*/print"),
    "indexing": ("D /cart/|D /old-offer|A /old-offer", "D /cart/|D /old-offer|Noindex: /old-offer"),
    "ai-crawlers": (
        "D /cart/|U Google-Extended|D /|U ClaudeBot|D /|U GPTBot|D /",
        "D /cart/|U GPTBot|U OAI-SearchBot|U ClaudeBot|U Google-Extended|D /",
    ),
    "audit": (
        "U Bingbot|U Googlebot|D /search/|D /checkout/|U GPTBot|D /",
        "D /checkout/|D /search/|D /assets/|U GPTBot|D /",
    ),
}
KEYS = {"A ": "Allow: ", "D ": "Disallow: ", "U ": "User-agent: "}
each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


def attempt(short):
    return for_all(*(KEYS.get(line[:2], line[:2]) + line[2:] for line in short.split("|")))


@each_lesson
def test_the_obvious_answer_is_a_choice_and_wrong(lesson):
    assert lesson.obvious != lesson.question.answer
    assert {lesson.obvious, lesson.question.answer} <= set(lesson.question.choices)


@each_lesson
def test_a_task_takes_any_file_with_the_effect_and_no_other(lesson):
    task, (different, tempting) = lesson.task, map(attempt, ATTEMPTS[lesson.slug])
    assert different not in task.solutions
    assert all(task.mark(robots).passed for robots in (*task.solutions, different))
    for wrong in (task.start, tempting):
        passed, message, why = task.mark(wrong)
        assert not passed and why.path in message
        assert any(good.allowed(why.bot, why.path) != why.allowed for good in task.solutions)


def test_a_counter_example_says_which_way_it_errs():
    marking = LESSONS["wildcards"].task.mark(attempt("D /*.pdf$|A /guides/|D /guides/a"))
    assert marking.message == "Not yet: this also blocks “/guides/a.html” for Googlebot."


def test_a_quiz_is_seeded_and_varied():
    robots = robotslib.parse(WORKED_EXAMPLE + "Allow: /tie\nDisallow: /tie\n")
    quiz = make_quiz(robots, seed=7)
    assert quiz == make_quiz(robots, seed=7) != make_quiz(robots, seed=8)
    assert len({item.question.url for item in quiz}) == 8
    assert {"longest-wins", "groups", "fallbacks"} <= {item.lesson for item in quiz} <= set(LESSONS)


@pytest.mark.parametrize("rule", ["Disallow:", "Disallow: /"])
def test_a_plain_file_makes_no_quiz(rule):
    assert make_quiz(for_all(rule)) == []


def test_what_gets_a_page_listed():
    for crawlable, noindex, linked, password in product([True, False], repeat=4):
        outcome = fate(crawlable, Page(noindex, linked, password))
        assert outcome.can_be_listed == (not (noindex or password) if crawlable else linked)
        assert outcome.for_people.startswith("Anybody") != password


@pytest.mark.parametrize(
    ("hour", "expected"),
    [(11, [False, False]), (12, [True, False]), (719, [True, False]), (720, [True, True])],
)
def test_googles_course_through_an_outage(hour, expected):
    robots = during_outage(for_all("Disallow: /a"), hour)
    assert [robots.allowed("Googlebot", path) for path in ("/", "/a")] == expected
