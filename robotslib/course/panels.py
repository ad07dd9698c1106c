"""The course's panels. Their HTML is in `templates/course.html`."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import marimo as mo

from robotslib.analysis.lint.linting import lint
from robotslib.app import packing
from robotslib.app.page import Notices, lay_out
from robotslib.app.scenario import Scenario
from robotslib.bots import DEFAULT_BOTS, find_bots
from robotslib.course import progress, results, simulators
from robotslib.course.activity import Activity, Answers, Play
from robotslib.course.learner import Learner, Place, Screen, fragment_of
from robotslib.course.lessons import LESSONS, number_of, topics_reached
from robotslib.course.marking import Marking
from robotslib.course.model import Question, Task, Toy
from robotslib.course.progress import Progress
from robotslib.explain.surprises import rule_for_others
from robotslib.explanation import Explanation
from robotslib.matrix import Matrix
from robotslib.patterns import encode, matches, overlay_to_failure
from robotslib.robots import Robots
from robotslib.views import grids, listing, marks
from robotslib.views.controls import Button, Menu, MenuPart
from robotslib.views.html import Macros

Output = mo.Html | None
_TEMPLATES = Path(__file__).with_name("templates")


def _excerpt_for(question: Question) -> listing.Excerpt:
    """The lines that bear on a question, with their groups' names. Marks would give it away."""
    why = question.why
    rules = [*why.matches[:8], *(miss.rule for miss in why.near_misses[:3]), rule_for_others(why)]
    lines = {rule.line for rule in (*rules, *(each.would_match for each in why.lookups)) if rule}
    lines |= {line for lookup in why.lookups for line in lookup.lines[:3]}
    groups = (g for g in why.robots.groups if any(g.first_line <= n <= g.last_line for n in lines))
    lines |= {agent.number for group in groups for agent in group.agents[-4:]}
    return listing.excerpt(why.robots, lines, marks.NO_MARKS)


_html = Macros(
    "course/templates/course.html",
    Screen=Screen,
    Toy=Toy,
    lint=lint,
    number_of=number_of,
    topics_reached=topics_reached,
    LESSONS=LESSONS,
    results=results,
    simulators=simulators,
    excerpt_for=_excerpt_for,
    matches=matches,
    overlay_to_failure=overlay_to_failure,
)


def connection(learner: Learner) -> Output:
    return learner.connection(_TEMPLATES / "lessons.css")


def lay_out_app() -> None:
    lay_out(_TEMPLATES / "course.css")


def contents(learner: Learner, place: Place | None, done: Mapping[str, Progress]) -> Output:
    return learner.draw(_html.contents, learner, done, fragment_of(place))


def heading(learner: Learner, activity: Activity, notices: Notices, upload: mo.ui.file) -> Output:
    """The title, the ways to open a quiz or an exercise, and any notice."""
    return learner.draw(
        _html.heading, learner, activity, fragment_of(activity.place), notices, upload
    )


def upload_button(learner: Learner, place: Place | None) -> mo.ui.file:
    """It is made anew for each `place`, as one that has been used goes on naming its file."""
    return learner.upload("Upload", learner.open_file, learner.refresh)


def prediction(learner: Learner, activity: Activity, answers: Answers) -> Output:
    return learner.draw(_html.prediction, activity, answers.guess) if activity.is_lesson else None


def playground(
    learner: Learner,
    activity: Activity,
    answers: Answers,
    play: Play,
    matrix: Matrix,
    why: Explanation,
) -> Output:
    if not (activity.is_lesson and answers.guess):
        return None
    shown = marks.marks_of(why) if why.robots is play.file else marks.plain_marks(play.file)
    activity.play_editor.show(play.file.content, shown, progress.slot_of(activity.key, "played"))
    grid = grids.verdict_grid(matrix)._replace(selected=(why.bot, why.address.text))
    in_use = {tile.key for column in grid.columns for tile in column.tiles}
    grid = grid._replace(
        legend={key: swatch for key, swatch in grid.legend.items() if key in in_use}
    )
    question = activity.lesson.question
    # Whether the page is blocked is a fact of the file, so this switch edits the file.
    files = {True: question.robots.content, False: b"User-agent: *\nDisallow:\n"}
    is_blocked = not matrix.robots.explain(question.bot, question.url).allowed
    blocked = mo.ui.switch(
        is_blocked, label="Blocked in robots.txt", on_change=lambda on: activity.play(files[on])
    )
    return learner.draw(
        _html.playground,
        activity,
        play,
        matrix,
        why,
        move=partial(activity.move, grid),
        chart=learner.clickable_chart(grid, activity.select),
        blocked=blocked,
        is_blocked=is_blocked,
        pattern=encode(play.pattern.strip().encode(errors="replace")),
        explainer_link=_explainer_link(play.file, matrix, why) if learner.serves_both else "",
    )


def _explainer_link(played: Robots, matrix: Matrix, why: Explanation) -> str:
    """A link that shows the same verdicts in the explainer, if there is one that would."""
    in_force = matrix.robots
    if in_force.content != played.content:
        return ""
    scenario = Scenario(
        draft=played,
        loaded=played,
        typed="\n".join(matrix.urls),
        bots=find_bots([*DEFAULT_BOTS, *matrix.bots]),
        selected=(why.bot, why.address.text),
    )
    scenario = scenario if in_force.status.is_file else replace(scenario, error=in_force)
    return f"../#s={packing.pack_for_link(scenario)}"


def task(
    learner: Learner, activity: Activity, answers: Answers, attempt: Robots, marking: Marking
) -> Output:
    if not (isinstance(activity.place, Task) or (activity.is_lesson and answers.guess)):
        return None
    why = marking.counter_example
    if why and activity.is_lesson:
        why = why.limited_to(topics_reached(activity.lesson))
    shown = marks.marks_of(why) if why else marks.plain_marks(attempt)
    activity.task_editor.show(attempt.content, shown, progress.slot_of(activity.key, "attempt"))
    activity.keep_attempt(attempt, marking)
    done = Progress(hints=answers.hints, passed=activity.stored().passed or marking.passed)
    return learner.draw(_html.task, learner, activity, marking, done)


def quiz(learner: Learner, activity: Activity, answers: Answers) -> Output:
    if activity.quiz is None:
        return None
    if answers.position == len(activity.quiz.items):
        return learner.draw(_html.quiz_score, learner, activity, answers.quiz_guesses)
    item = activity.quiz.items[answers.position]
    return learner.draw(_html.quiz_question, activity, answers, item)


def course_results(learner: Learner, place: Place | None, done: Mapping[str, Progress]) -> Output:
    if place is not Screen.RESULTS:
        return None
    erase = Button("Erase my progress", learner.erase, "All answers and quizzes in this browser.")
    start_over = Menu("Start over", [MenuPart(entries=[erase])])
    return learner.draw(_html.course_results, learner, done, start_over)
