# /// script
# [tool.marimo.display]
# theme = "system"
# ///

import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="How robots.txt works")

with app.setup:
    import uuid
    from dataclasses import replace
    from functools import partial

    import marimo as mo

    import robotslib
    from robotslib.app import hosting
    from robotslib.app.layout import (
        Box,
        button,
        choice,
        essay,
        heatmap,
        menu,
        row,
        show,
        style,
        upload,
    )
    from robotslib.app.notices import notice, running
    from robotslib.app.widgets.editor import Editor
    from robotslib.app.widgets.field import Field
    from robotslib.course import parts, progress, replies, results, simulators
    from robotslib.course import views as lessons
    from robotslib.course.learner import Learner, Screen, fragment_of, key_of
    from robotslib.course.lessons import topics_reached
    from robotslib.course.marking import mark
    from robotslib.course.model import Lesson, Task, Toy
    from robotslib.course.quiz import Quiz
    from robotslib.status import Status
    from robotslib.views import explanation, grids, hosted, marks


@app.cell(hide_code=True)
def about_this():
    essay("""
    # A course on robots.txt

    In each lesson you predict a verdict, see why, play with the file, and do a task. The lessons
    are data, in `robotslib.course`, and hold no answers: the library works each one out. The
    address says which `page` is open, and every cell follows from that.
    """)


@app.cell(hide_code=True)
def connections():
    learner = Learner()
    get_page, get_done, get_notice = learner.get_page, learner.get_done, learner.get_notice
    get_running = learner.tasks.get_running
    get_uploads, set_uploads = mo.state(0, allow_self_loops=True)
    show(style("course.css"), learner.browser.view)
    return (
        get_done,
        get_notice,
        get_page,
        get_running,
        get_uploads,
        learner,
        set_uploads,
    )


@app.cell
def the_page(get_page):
    page = get_page()
    return (page,)


@app.cell(hide_code=True)
def page_states(learner, page):
    # Each page starts from what the browser has kept of it.
    key = key_of(page)
    kept = progress.progress_of(learner.slots, key)
    get_guess, set_guess = mo.state(kept.guess, allow_self_loops=True)
    get_hints, set_hints = mo.state(kept.hints, allow_self_loops=True)
    get_restarts, set_restarts = mo.state(0)
    return (
        get_guess,
        get_hints,
        get_restarts,
        kept,
        key,
        set_guess,
        set_hints,
        set_restarts,
    )


@app.cell(hide_code=True)
def contents(get_done, page):
    _contents = lessons.contents(get_done(), fragment_of(page), hosting.settings.serves_both)
    show(Box("rl-contents", _contents, hosted.stays_here() if hosting.IN_BROWSER else None))


@app.cell(hide_code=True)
def heading(page):
    mo.stop(page is None)
    show(parts.heading(page))


@app.cell(hide_code=True)
def ways_in(get_uploads, learner, page, set_uploads):
    mo.stop(page not in (Screen.QUIZ, Screen.EXERCISE) and not isinstance(page, Quiz))
    _used = partial(set_uploads, get_uploads() + 1)
    if page is Screen.EXERCISE:
        _field = Field("Link to an exercise", "The link", "Open", learner.open_link)
    else:
        _field = Field(
            "Site to fetch",
            "example.com, or a quiz's link",
            "Fetch",
            learner.action(learner.open_site),
        )
    _parts = [Box("rl-grow rl-field", _field.view), upload("Upload", learner.open_file, _used)]
    if isinstance(page, Quiz) and page.items:
        _renumber = partial(learner.renumber, page)
        _number = Field("Quiz number", f"Number {page.number}", "Other questions", _renumber)
        _share = button("Link for the room", partial(learner.share, page))
        _parts += [Box("rl-number-field", _number.view), _share]
    openers = show(row(*_parts))
    openers


@app.cell(hide_code=True)
def notices(get_notice, learner):
    message = show(notice(get_notice(), partial(learner.tell, None)))
    message


@app.cell(hide_code=True)
def busy(get_running, learner):
    spinners = show(running(get_running(), learner.tasks))
    spinners


@app.cell(hide_code=True)
def about_predicting():
    essay("""
    ## Predict, and see why

    Nothing more appears until the prediction is made. Explanations speak only of the `topics`
    that the course has reached.
    """)


@app.cell
def the_lesson(page):
    mo.stop(not isinstance(page, Lesson))
    lesson = page
    return (lesson,)


@app.cell(hide_code=True)
def prediction(get_guess, key, learner, lesson, set_guess):
    def _guess(answer):
        first = progress.progress_of(learner.slots, key).guess or answer  # Another tab's, perhaps.
        learner.keep(progress.noting(key, guess=first))
        set_guess(first)

    _comment = lessons.temptation(lesson, get_guess())
    question = show(parts.question(lesson.question, get_guess(), _guess, _comment))
    question


@app.cell(hide_code=True)
def reasons(get_guess, lesson):
    mo.stop(not get_guess())
    topics = topics_reached(lesson)
    _why = lesson.question.why.limited_to(topics)
    show(
        lessons.stage("Why", lesson.idea),
        explanation.explanation(_why),
        lessons.stage("Play", lesson.play),
    )
    return (topics,)


@app.cell(hide_code=True)
def about_playing():
    essay("""
    ## Play

    `robots` is the file in the editor, `matrix` its verdicts on the lesson's URLs, and `why` the
    reasons for the selected cell. Some lessons have a toy as well.
    """)


@app.cell(hide_code=True)
def play_controls(get_guess, kept, key, learner, lesson):
    mo.stop(not get_guess())
    _first = replace(lesson.question.robots, status=Status())
    get_played, _set_played = mo.state(
        _first if kept.played is None else _first.with_content(kept.played), allow_self_loops=True
    )
    get_urls, _set_urls = mo.state(lesson.urls)
    get_selected, set_selected = mo.state(
        (lesson.question.why.bot, lesson.question.url), allow_self_loops=True
    )

    @learner.action
    def play(content):
        _set_played(_first.with_content(content))
        learner.keep(progress.noting(key, played=content))

    @learner.action
    def _try_url(typed):
        url = _first.address(typed).text
        _set_urls(tuple(dict.fromkeys([*get_urls(), url]))[-grids.PAGE_SIZE :])
        set_selected((get_selected()[0], url))

    play_editor = Editor("The file to play with", lambda edit: play(edit.content))
    url_field = Field("A URL to try", "/your/own/page", "Try it", _try_url)
    _reorder = button("Reorder the rules", lambda: play(simulators.rotated(get_played()).content))
    play_buttons = row(
        _reorder if lesson.toy is Toy.SHUFFLE else None,
        button("Reset", partial(play, _first.content)),
        Box("rl-grow rl-field", url_field.view),
    )
    return (
        get_played,
        get_selected,
        get_urls,
        play,
        play_buttons,
        play_editor,
        set_selected,
    )


@app.cell(hide_code=True)
def toy_controls(get_guess, lesson):
    mo.stop(not get_guess())
    pattern = mo.ui.text("/*.pdf$", label="Pattern", debounce=False)
    hours = mo.ui.slider(
        steps=[1, 6, 11, 12, 24, 7 * 24, 29 * 24, 30 * 24, 45 * 24],
        label="Time since the first 503",
        full_width=True,
    )
    noindex = mo.ui.switch(True, label="Has a noindex")
    linked = mo.ui.switch(True, label="Linked from elsewhere")
    password = mo.ui.switch(False, label="Behind a password")
    toy = lesson.toy
    return hours, linked, noindex, password, pattern, toy


@app.cell
def the_file(get_played, hours, toy):
    robots = get_played()
    if toy is Toy.OUTAGE:
        robots = simulators.during_outage(robots, hours.value)
    return (robots,)


@app.cell
def the_matrix(get_urls, lesson, robots):
    matrix = robots.matrix(lesson.bots, get_urls())
    return (matrix,)


@app.cell
def the_reasons(get_selected, robots, topics):
    why = robots.explain(*get_selected()).limited_to(topics)
    return (why,)


@app.cell(hide_code=True)
def pattern_toy(matrix, pattern, toy):
    mo.stop(toy is not Toy.PATTERNS)
    _paths = [address.path for address in matrix.addresses]
    show(Box("rl-toy", pattern, lessons.pattern_trial(pattern.value, _paths)))


@app.cell(hide_code=True)
def outage_toy(hours, toy):
    mo.stop(toy is not Toy.OUTAGE)
    show(Box("rl-toy", hours, lessons.outage(hours.value)))


@app.cell(hide_code=True)
def indexing_toy(lesson, linked, noindex, password, play, robots, toy):
    mo.stop(toy is not Toy.INDEXING)
    # Whether the page is blocked is a fact of the file, so this switch edits the file.
    _is_open = robots.allowed(lesson.question.bot, lesson.question.url)
    _files = {True: lesson.question.robots.content, False: b"User-agent: *\nDisallow:\n"}
    _blocked = mo.ui.switch(
        not _is_open, label="Blocked in robots.txt", on_change=lambda is_on: play(_files[is_on])
    )
    _fate = simulators.fate(_is_open, simulators.Page(noindex.value, linked.value, password.value))
    switches = show(
        Box("rl-toy", row(_blocked, noindex, linked, password), lessons.page_fate(_fate))
    )
    switches


@app.cell(hide_code=True)
def playground(
    get_played,
    learner,
    lesson,
    matrix,
    play_buttons,
    play_editor,
    set_selected,
    why,
):
    _played = get_played()
    play_editor.show(
        _played.content,
        marks.marks_of(why) if why.robots is _played else marks.plain_marks(_played),
    )
    _grid = lessons.grid(matrix, why)
    learner.when_arrow = lambda arrow: set_selected(parts.neighbour(_grid, arrow))
    _chart = heatmap(_grid, lambda bot, url: set_selected((bot, url)))
    play_area = show(
        Box(
            "rl-pair",
            Box("", parts.sized(play_editor, lesson.question.robots), play_buttons),
            Box("rl-wider", _chart, lessons.heatmap_key(matrix.bots)),
        )
    )
    play_area


@app.cell(hide_code=True)
def play_verdict(get_played, hours, matrix, toy, why):
    _verdict = lessons.verdict(why)
    if toy is Toy.OUTAGE:
        _verdict = lessons.verdict_in_outage(why, hours.value)
    show(_verdict, parts.explainer_link(get_played(), matrix, why))


@app.cell(hide_code=True)
def about_the_task():
    essay("""
    ## A task

    A goal is two files: the loosest and the strictest that will do. `marking` compares the
    `attempt` with both, over all possible URLs. A trainer's exercise is a task with no lesson.
    """)


@app.cell
def the_task(get_guess, page):
    mo.stop(not (isinstance(page, Task) or get_guess()))
    task = page if isinstance(page, Task) else page.task
    return (task,)


@app.cell(hide_code=True)
def task_controls(get_restarts, key, learner, task):
    get_restarts()
    sitting, before = uuid.uuid4().hex[:8], progress.progress_of(learner.slots, key)
    first_attempt = (
        task.start if before.attempt is None else task.start.with_content(before.attempt)
    )
    get_attempt, _set_attempt = mo.state(first_attempt)

    @learner.action
    def _take(edit):
        _set_attempt(get_attempt().with_content(edit.content))

    task_editor = Editor("Your answer to the task", _take, follows_links=False)
    return before, first_attempt, get_attempt, sitting, task_editor


@app.cell
def the_attempt(get_attempt):
    attempt = get_attempt()
    return (attempt,)


@app.cell
def the_marking(attempt, task):
    marking = mark(task, attempt)
    return (marking,)


@app.cell(hide_code=True)
def keeping(attempt, before, first_attempt, key, learner, marking, sitting):
    if attempt is not first_attempt or (marking.passed and not before.passed):
        learner.keep(progress.noting_attempt(key, sitting, attempt.content, marking.passed))
    is_done = marking.passed or before.passed
    return (is_done,)


@app.cell(hide_code=True)
def hints(
    get_hints,
    get_restarts,
    key,
    learner,
    set_hints,
    set_restarts,
    task,
):
    def _ask():
        learner.keep(progress.noting(key, hints=asked + 1))
        set_hints(asked + 1)

    def _restart():
        learner.keep(progress.noting(key, attempt=None))
        set_restarts(get_restarts() + 1)

    asked = get_hints()
    _ask_button = button("Give me a hint" if asked < len(task.hints) else "Show a solution", _ask)
    help_box = Box(
        "rl-help",
        replies.hints(task, asked),
        row(_ask_button if asked <= len(task.hints) else None, button("Start again", _restart)),
    )
    return asked, help_box


@app.cell(hide_code=True)
def workbench(attempt, before, help_box, marking, page, task, task_editor):
    task_editor.show(attempt.content, parts.task_marks(page, attempt, marking))
    show(
        lessons.stage("Your task") if isinstance(page, Lesson) else None,
        replies.goal(task),
        Box(
            "rl-pair",
            parts.sized(task_editor, task.start, task.solution),
            Box("", replies.reply(marking, before.passed), help_box),
        ),
    )


@app.cell(hide_code=True)
def ending(asked, is_done, page, task):
    _done = progress.Progress(hints=asked, passed=is_done)
    mo.stop(isinstance(page, Task), show(parts.to_send(results.exercise_line(task, _done))))
    _is_over = is_done or results.saw_solution(task, _done)
    show(replies.mistakes(page) if page.mistakes and _is_over else None, lessons.close(page))


@app.cell(hide_code=True)
def about_the_quiz():
    essay("""
    ## A quiz, and results

    `quiz.items` are questions on a file of the learner's own, with as many allowed as blocked.
    """)


@app.cell
def the_quiz(page):
    mo.stop(not isinstance(page, Quiz))
    quiz = page
    return (quiz,)


@app.cell(hide_code=True)
def quiz_states(key, learner, quiz):
    _guesses = [progress.quiz_guess(learner.slots, key, item.question) for item in quiz.items]
    get_guesses, set_guesses = mo.state(_guesses, allow_self_loops=True)
    get_position, set_position = mo.state([*_guesses, None].index(None), allow_self_loops=True)
    return get_guesses, get_position, set_guesses, set_position


@app.cell(hide_code=True)
def quiz_question(
    get_guesses,
    get_position,
    key,
    learner,
    quiz,
    set_guesses,
    set_position,
):
    mo.stop(get_position() == len(quiz.items))
    _position, _guesses = get_position(), get_guesses()
    _question, _given = quiz.items[_position].question, _guesses[_position]

    def _guess(answer):
        learner.keep(progress.noting_quiz_guess(key, _question, answer))
        set_guesses([*_guesses[:_position], answer, *_guesses[_position + 1 :]])

    _next = button("Next", partial(set_position, _position + 1))
    asking = show(
        lessons.stage(f"Question {_position + 1} of {len(quiz.items)}"),
        parts.question(_question, _given, _guess, lessons.on_others_rule(_question), _next),
        explanation.explanation(_question.why) if _given else None,
    )
    asking


@app.cell(hide_code=True)
def quiz_score(
    get_guesses,
    get_position,
    key,
    learner,
    quiz,
    set_guesses,
    set_position,
):
    mo.stop(not quiz.items, show(replies.no_quiz(robotslib.lint(quiz.robots).serious)))
    mo.stop(get_position() < len(quiz.items))

    def _again():
        learner.keep(progress.erasing(learner.slots, key))
        set_guesses([None] * len(quiz.items))
        set_position(0)

    _guesses = get_guesses()
    score = show(
        lessons.stage(f"You got {results.quiz_score(quiz, _guesses)} of {len(_guesses)} right."),
        replies.to_revisit(results.to_revisit(quiz, _guesses)),
        parts.to_send(results.quiz_line(quiz, _guesses)),
        row(button("Take it again", _again)),
    )
    score


@app.cell(hide_code=True)
def course_results(get_done, learner, page):
    mo.stop(page is not Screen.RESULTS)
    _note = "This forgets all of your answers and quizzes in this browser."
    summary = show(
        parts.to_send(results.course_line(get_done())),
        replies.course_table(get_done()),
        row(
            lessons.next_button("quiz", "a quiz on your own file"),
            menu("Start over", choice(button("Erase my progress", learner.erase), _note)),
        ),
    )
    summary


if __name__ == "__main__":
    app.run()
