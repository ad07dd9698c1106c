# /// script
# [tool.marimo.display]
# theme = "system"
# ///

import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="How robots.txt matching works")

with app.setup:
    import marimo as mo

    from robotslib.app import controls, furniture, style
    from robotslib.app import course_page as page
    from robotslib.app.browser import Browser
    from robotslib.app.classroom import Classroom, actions, visit
    from robotslib.app.controls import named, show
    from robotslib.app.store import Store
    from robotslib.course.model import Toy


@app.cell
def state():
    # All that a learner has done is one value, the room. The lessons are in robotslib.course.
    store = Store(visit(Classroom()), actions)
    get_room = store.watch(lambda room: room)
    get_toy = store.watch(lambda room: room.unlocked and room.lesson.toy)
    get_play_filling = store.watch(lambda room: room.unlocked and room.play_editor)
    get_task_filling = store.watch(lambda room: room.unlocked and room.task_editor)
    get_grid = store.watch(page.play_grid)
    bell = store.bell

    browser = Browser(store.do)
    link_to_browser = mo.ui.anywidget(browser)
    show(style.COURSE, link_to_browser)
    return (
        bell,
        browser,
        get_grid,
        get_play_filling,
        get_room,
        get_task_filling,
        get_toy,
        store,
    )


@app.cell
def predict(get_room):
    # First a prediction. Nothing below appears until it is made.
    room = get_room()
    show(page.contents(room), page.quiz(room) if room.in_quiz else page.predict(room))
    return (room,)


@app.cell
def toy_controls(get_toy):
    # Then play. Three lessons have a toy of their own.
    toy = get_toy()
    pattern = mo.ui.text("/*.pdf$", label="Pattern", debounce=False)
    hour = mo.ui.slider(
        steps=[1, 6, 11, 12, 24, 7 * 24, 29 * 24, 30 * 24, 45 * 24],
        label="Time since the first 503",
        full_width=True,
    )
    switches = mo.ui.array(
        [
            mo.ui.switch(True, label="Blocked in robots.txt"),
            mo.ui.switch(True, label="Has a noindex"),
            mo.ui.switch(True, label="Linked from elsewhere"),
            mo.ui.switch(False, label="Behind a password"),
        ]
    )
    {
        Toy.PATTERNS: pattern,
        Toy.OUTAGE: hour,
        Toy.INDEXING: switches.hstack(justify="start", gap=1.5, wrap=True),
    }.get(toy)
    return hour, pattern, switches, toy


@app.cell
def toy_result(hour, pattern, room, switches, toy):
    mo.stop(toy not in (Toy.PATTERNS, Toy.OUTAGE, Toy.INDEXING))
    if toy is Toy.PATTERNS:
        outcome = page.playground(room, pattern.value)
    elif toy is Toy.OUTAGE:
        outcome = page.outage(room, hour.value)
    else:
        outcome = page.indexing(*switches.value)
    show(outcome)


@app.cell
def play_editor(get_play_filling, store):
    # Every lesson has the live file, and a heatmap that follows it.
    mo.stop(not get_play_filling())
    live_file = controls.robots_editor(get_play_filling(), store.does("type_play"))
    show(named("The file to play with", live_file))


@app.cell
def play_heatmap(get_grid, store):
    mo.stop(not get_grid())
    chart = controls.heatmap(get_grid(), store.does("pick"))
    show(controls.with_arrow_keys(chart))


@app.cell
def play_answer(room):
    # Last, a task. Any file with the wanted effect passes.
    mo.stop(not room.unlocked)
    show(page.play_answer(room), page.task(room))


@app.cell
def task_editor(get_task_filling, store):
    mo.stop(not get_task_filling())
    attempt = controls.robots_editor(get_task_filling(), store.does("type_task"))
    show(named("Your answer to the task", attempt))


@app.cell
def task_marking(room):
    mo.stop(not room.unlocked)
    show(page.marking(room))


@app.cell
def farewell(room):
    mo.stop(not room.unlocked)
    show(page.farewell(room))


@app.cell
def errands(bell, store):
    # Fetching a file and setting a quiz run in threads. They ring when done.
    bell()
    show(furniture.errands(store.run_errands()))


@app.cell
def keeping(browser, room):
    # The browser keeps the progress, and shows the lesson's own link as its address.
    browser.hand_over(room.to_keep())


if __name__ == "__main__":
    app.run()
