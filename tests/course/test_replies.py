"""Each task's solution with one slip put in: the reply is about the learner's own lines."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib.course.exercises import make_exercise
from robotslib.course.handout import handout
from robotslib.course.lessons import LESSONS
from robotslib.course.marking import mark
from robotslib.course.quiz import make_quiz
from tests.files import for_all

SLIPS = {
    "an invented key": lambda key, path: f"{'Permit' if key == 'Allow' else 'Block'}: {path}",
    "a key for the page": lambda key, path: f"{'Index' if key == 'Allow' else 'Noindex'}: {path}",
    "a misspelt key": lambda key, path: f"{key[0]}{key[2:]}: {path}",
    "no colon": lambda key, path: f"{key}={path}",
    "no slash": lambda key, path: f"{key}: {path[1:]}",
    "a whole URL": lambda key, path: f"{key}: https://example.com{path}",
    "capitals": lambda key, path: f"{key}: {path.upper()}",
    "under another bot": None,
}


def with_slip(lines, at, slip):
    """The lines, and the number of the one that has the slip."""
    lines = list(lines)
    if SLIPS[slip] is None:
        rule, lines[at] = lines[at], "Allow:"
        return [*lines, "", "User-agent: AhrefsBot", rule], len(lines) + 3
    lines[at] = SLIPS[slip](*lines[at].split(": "))
    return lines, at + 1


def places_for(slip, lines):
    """“/” has no capitals, and is another rule without its slash. “/*a” needs no slash."""
    rule = "(Dis)?allow: /" + {"no slash": "[^*]", "capitals": "."}.get(slip, "")
    return [at for at, line in enumerate(lines) if re.match(rule, line, re.IGNORECASE)]


CASES = [
    (slug, slip)
    for slug, lesson in LESSONS.items()
    for slip in SLIPS
    if places_for(slip, lesson.task.solution.text.splitlines())
]


@pytest.mark.parametrize(("slug", "slip"), CASES)
@given(st.integers(0, 2), st.data())
def test_a_reply_is_about_the_learners_lines(slug, slip, comments, data):
    task = LESSONS[slug].task
    right = ["# A note"] * comments + task.solution.text.splitlines()
    at = data.draw(st.sampled_from(places_for(slip, right)))
    lines, slipped = with_slip(right, at, slip)
    marking = mark(task, robotslib.parse("\n".join(lines)))
    if marking.passed:  # Google forgives this slip, and the reply still points it out.
        assert any(f"“{lines[slipped - 1]}”" in each for each in marking.slips), marking
        return
    reply = " ".join([marking.cause, *marking.slips])
    for number, text in re.findall(r"[Ll]ine (\d+), “(.*?)”", reply):
        assert lines[int(number) - 1] == text, reply
    for text, number in re.findall(r"“([^”]*?)” on line (\d+)", reply):
        assert lines[int(number) - 1] == text, reply
    named = {int(number) for number in re.findall(r"[Ll]ines? (\d+)", reply)}
    assert all(lines[number - 1].strip("# Anote") for number in named), reply
    assert slipped in named or f"“{lines[slipped - 1]}”" in reply, reply

    why = marking.counter_example
    if f"“{lines[slipped - 1]}”" in marking.cause and SLIPS[slip]:
        assert robotslib.parse("\n".join(right)).allowed(why.bot, why.path) != why.allowed, reply
    for written in re.findall(r"Write “(.*?)”\.$", marking.cause):
        lines[slipped - 1] = written
        assert robotslib.parse("\n".join(lines)).allowed(why.bot, why.path) != why.allowed, reply


@pytest.mark.parametrize(
    ("slug", "rules", "meant"),
    [
        ("prefix", ["Disallow: /cart /"], "Disallow: /cart/"),
        ("wildcards", ["Disallow: / *.pdf$", "Allow: /guides/"], "Disallow: /*.pdf$"),
    ],
)
def test_a_space_in_a_path_is_to_be_removed(slug, rules, meant):
    marking = mark(LESSONS[slug].task, for_all(*rules))
    reply = " ".join([marking.cause, *marking.slips])
    assert f"“{meant}”" in reply and "“Disallow: /”" not in reply and "own line" not in reply


@pytest.mark.parametrize(
    ("slug", "rules"),
    [
        ("pattern-length", ["Allow: /products/", "Disallow: /*?sort=***"]),
        (
            "filters",
            [f"Disallow: /*{at}{name}=" for name in ("sort", "size") for at in ("?", "?*&")]
            + ["Allow: /*?color="],
        ),
    ],
)
def test_an_answer_that_is_wrong_only_by_yandexs_reading_passes_with_a_remark(slug, rules):
    task = LESSONS[slug].task
    marking = mark(task, for_all(*rules))
    assert marking.passed and "Yandex" in marking.slips[0]
    strict = mark(replace(task, goal=f"{task.goal} Yandex counts too."), for_all(*rules))
    assert not strict.passed and strict.counter_example.bot.reading.name == "Yandex"


def test_a_site_that_is_blocked_but_for_one_file_is_told_first():
    ajax = "Allow: /wp-admin/admin-ajax.php"
    start = for_all("Disallow: /wp-admin/", ajax)
    task = make_exercise(start, start.add_rule("Disallow: /tag/"), "Block the tags.")
    marking = mark(task, for_all("Disallow: /", ajax))
    assert not marking.counter_example.allowed and "nearly the whole site" in marking.message


@pytest.mark.parametrize("number", range(1, 6))
def test_a_quiz_has_at_most_one_question_on_yandex_and_explains_it(reference, number):
    quiz = make_quiz(robotslib.load(reference / "stock" / "woocommerce-yoast.txt"), number=number)
    on_yandex = [item for item in quiz.items if item.question.why.bot.reading.name == "Yandex"]
    assert len(quiz.items) == 8 and len(on_yandex) <= 1
    assert all("Yandex" in item.remark for item in on_yandex)
    page = handout(quiz)
    assert page.count("Group: ") == 8 and f"quiz number {number}." in page
