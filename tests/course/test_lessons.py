import re
from itertools import product

import pytest

from robotslib.bots import find_bot
from robotslib.course.lessons import LESSONS, topics_reached
from robotslib.course.simulators import PageFacts, during_outage, fate
from robotslib.explain.topics import Topic
from robotslib.readings import GOOGLE
from tests.files import for_all

each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
TAUGHT_IN = {
    r"\bpaths?\b": "start-and-case",
    r"\blength|\blongest": "longest-wins",
    r"\bquery|\bpattern": "wildcards",
    r"\bgroup": "groups",
    r"\bhost|\bscheme": "hosts",
    r"\bstatus": "status-codes",
    r"noindex": "indexing",
    r"\btoken|AI Overviews": "ai-crawlers",
}


@each_lesson
def test_the_obvious_answer_is_a_choice_and_wrong(lesson):
    assert lesson.obvious != lesson.question.answer
    assert {lesson.obvious, lesson.question.answer} <= set(lesson.question.choices)


@each_lesson
def test_no_word_is_used_before_it_is_taught(lesson):
    task, question = lesson.task, lesson.question
    texts = [lesson.intro, lesson.tempting, lesson.idea, lesson.play, lesson.remember]
    texts += [task.goal, task.free, *task.hints]
    for bot, url in product(lesson.bots, [question.url, *lesson.urls]):
        why = question.robots.explain(bot, url).limited_to(topics_reached(lesson))
        texts += [why.headline, *(sentence for step in why.steps for sentence in step.sentences)]
    later = list(LESSONS)[list(LESSONS).index(lesson.slug) + 1 :]
    for word, slug in TAUGHT_IN.items():
        assert slug not in later or not [text for text in texts if re.search(word, text)]


def test_the_explanation_grows_with_the_course():
    first, *_, last = LESSONS.values()
    why = first.question.why.limited_to(topics_reached(first))
    assert [step.title for step in why.steps] == ["Rules", "Winner"]
    assert topics_reached(last) == set(Topic)


def test_a_question_says_what_a_lone_slash_is():
    assert "the home page" in LESSONS["group-ends"].question.prompt


@each_lesson
def test_a_lesson_links_to_what_it_teaches(lesson):
    sources = ("https://developers.google.com/", "https://www.rfc-editor.org/rfc/rfc9309")
    assert lesson.source.url.startswith(sources) and lesson.source.title


def test_the_ai_lesson_has_the_shared_opt_out():
    lesson = LESSONS["ai-crawlers"]
    assert "__usage_ai-training" in lesson.idea and "__usage_ai-training" in lesson.bots


@each_lesson
def test_a_solution_does_for_bingbot_what_the_course_says(lesson):
    solution, bingbot = lesson.task.solution, find_bot("Bingbot")
    for url in ("/", *lesson.task.urls):
        assert solution.allowed(bingbot, url) == solution.allowed(bingbot.read_as(GOOGLE), url)


def test_what_gets_a_page_listed():
    for crawlable, noindex, linked, password in product([True, False], repeat=4):
        outcome = fate(crawlable, PageFacts(noindex, linked, password))
        assert outcome.can_be_listed == (not (noindex or password) if crawlable else linked)
        assert outcome.for_people.startswith("Anybody") != password


@pytest.mark.parametrize(
    ("hour", "expected"),
    [(11, [False, False]), (12, [True, False]), (719, [True, False]), (720, [True, True])],
)
def test_googles_course_through_an_outage(hour, expected):
    robots = during_outage(for_all("Disallow: /a"), hour)
    assert [robots.allowed("Googlebot", path) for path in ("/", "/a")] == expected
