"""One page for a team to keep: how a verdict comes about, and a quiz's cases with the answers."""

from datetime import date

from robotslib.course.quiz import Quiz
from robotslib.urls import without_logins
from robotslib.views.html import Macros


def handout(quiz: Quiz) -> str:
    html = Macros("course/templates/handout.html").handout(quiz, date.today().isoformat())
    return without_logins(str(html).strip())
