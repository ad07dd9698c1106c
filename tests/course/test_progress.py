import json

import pytest

from robotslib.course.lessons import LESSONS
from robotslib.course.progress import Progress, erasing, noting, noting_attempt, progress_of
from robotslib.course.results import course_line, exercise_line
from tests.serving import STORED_FILES


def after(*changes):
    merged = {slot: text for change in changes for slot, text in change.items()}
    return {slot: text for slot, text in merged.items() if text is not None}


def test_a_task_that_was_done_stays_done():
    slots = after(
        noting("prefix", guess="Allowed"),
        noting_attempt("prefix", b"right", True),
        noting_attempt("prefix", b"caf\xe9", False),
        noting("prefix", hints=1),
    )
    assert progress_of(slots, "prefix") == Progress("Allowed", None, b"caf\xe9", 1, True)
    assert after(slots, {"draft": "x"}, erasing(slots)) == {"draft": "x"}


def test_progress_of_the_first_release_holds():
    stored = json.loads((STORED_FILES / "stored-1" / "local-storage.json").read_text())
    slots = {name.removeprefix("robotslib:"): text for name, text in stored.items()}
    attempt = b"User-agent: *\nDisallow: /cart/\n# my own answer"
    assert progress_of(slots, "prefix") == Progress("Allowed", None, attempt, 0, True)
    slots = after(slots, noting("prefix", attempt=None, hints=1))
    assert progress_of(slots, "prefix") == Progress("Allowed", None, None, 1, True)


@pytest.mark.parametrize("text", ["", "[", "[1]", '{"guess": 3, "hints": "x", "passed": "no"}'])
def test_progress_that_cannot_be_read_is_none(text):
    assert progress_of({"lasting-1-prefix": text}, "prefix") == Progress()


def test_the_lines_of_results():
    done = {slug: Progress(lesson.question.answer, passed=True) for slug, lesson in LESSONS.items()}
    done |= {"filters": Progress("Blocked", hints=3), "audit": Progress(hints=1)}
    for fact in ("12 of 14 tasks", "6 or 14", "12 of 13 predictions", "3 hints", "1 solution"):
        assert fact in course_line(done)
    line = exercise_line(LESSONS["hosts"].task, Progress(hints=1, passed=True))
    assert ": done" in line and "1 hint" in line and "no solution" in line


def test_an_answer_that_was_stored_under_its_earlier_name_is_still_right():
    guess = progress_of(after(noting("hosts", guess="Not covered")), "hosts").guess
    assert guess == LESSONS["hosts"].question.answer
