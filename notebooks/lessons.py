# /// script
# [tool.marimo.display]
# theme = "system"
# ///

import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="How robots.txt works")

with app.setup(hide_code=True):
    import marimo as mo

    from robotslib.course import panels, simulators
    from robotslib.course.activity import Activity
    from robotslib.course.learner import Learner
    from robotslib.course.lessons import topics_reached
    from robotslib.course.marking import mark

    panels.lay_out_app()


@app.cell(hide_code=True)
def about_the_course():
    mo.md("""
    # A course on robots.txt

    In each lesson you predict a verdict, see why, play with the file, and do a task. The lessons
    are data, in `robotslib.course.lessons`, and hold no answers: the library works each one out.
    """)


@app.cell(hide_code=True)
def contents(get_done, get_place, learner):
    panels.contents(learner, get_place(), get_done())


@app.cell(hide_code=True)
def heading(get_notices, learner, activity, upload_button):
    panels.heading(learner, activity, get_notices(), upload_button)


@app.cell
def prediction(get_answers, learner, activity):
    panels.prediction(learner, activity, get_answers())


@app.cell(hide_code=True)
def about_playing():
    mo.md("""
    **Play.** `robots` is the file in the editor, `matrix` its verdicts on the lesson's URLs,
    and `why` the reasons for the selected cell, as far as the course has taught them.
    """)


@app.cell
def verdicts(get_play, activity):
    play, lesson = get_play(), activity.lesson
    robots = simulators.during_outage(play.file, play.hour) if play.hour else play.file
    matrix = robots.matrix(lesson.bots, play.urls)
    why = robots.explain(*play.selected).limited_to(topics_reached(lesson))
    return matrix, play, robots, why


@app.cell
def playground(get_answers, learner, matrix, play, activity, why):
    panels.playground(learner, activity, get_answers(), play, matrix, why)


@app.cell(hide_code=True)
def about_the_task():
    mo.md("""
    **A task.** A goal is two files: the loosest and the strictest that will do. `marking`
    compares the `attempt` with both, over all possible URLs. A trainer's exercise is a task with no
    lesson.
    """)


@app.cell
def task(get_answers, get_attempt, learner, activity):
    attempt = get_attempt()
    marking = mark(activity.task, attempt)
    panels.task(learner, activity, get_answers(), attempt, marking)
    return attempt, marking


@app.cell(hide_code=True)
def quiz(get_answers, learner, activity):
    panels.quiz(learner, activity, get_answers())


@app.cell(hide_code=True)
def course_results(get_done, get_place, learner):
    panels.course_results(learner, get_place(), get_done())


@app.cell(hide_code=True)
def about_the_chores():
    mo.md("""
    **Chores.** The address says which place of the course is open. Each visit to one is an
    `activity`, which starts from what the browser has kept.
    """)


@app.cell(hide_code=True)
def connection():
    learner = Learner()
    get_place, get_done, get_notices = learner.get_place, learner.get_done, learner.get_notices
    panels.connection(learner)
    return get_done, get_notices, get_place, learner


@app.cell(hide_code=True)
def visit(get_place, learner):
    activity = Activity(learner, get_place())
    get_answers, get_play, get_attempt = (
        activity.get_answers,
        activity.get_play,
        activity.get_attempt,
    )
    upload_button = panels.upload_button(learner, get_place())
    return get_answers, get_attempt, get_play, activity, upload_button


if __name__ == "__main__":
    app.run()
