"""The lessons in order. To add one, add a `Lesson` to the module where it belongs."""

from robotslib.course import groups, matching, practice

LESSONS = {
    lesson.slug: lesson for lesson in (*matching.LESSONS, *groups.LESSONS, *practice.LESSONS)
}
