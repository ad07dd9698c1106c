"""The lessons in order. To add one, add a `Lesson` to the module where it belongs."""

from robotslib.course.lessons import groups, matching, practice
from robotslib.course.model import Lesson
from robotslib.explain.topics import Topic

LESSONS = {
    lesson.slug: lesson for lesson in (*matching.LESSONS, *groups.LESSONS, *practice.LESSONS)
}


def number_of(lesson: Lesson) -> int:
    return list(LESSONS).index(lesson.slug) + 1


def topics_reached(lesson: Lesson) -> frozenset[Topic]:
    """What this lesson and those before it have taught. Its explanations speak of nothing else."""
    so_far = list(LESSONS.values())[: number_of(lesson)]
    return frozenset(topic for earlier in so_far for topic in earlier.teaches)
