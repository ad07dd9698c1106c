# /// script
# [tool.marimo.display]
# theme = "system"
# ///

import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="How robots.txt matching works")

with app.setup:
    import marimo as mo

    from robotslib.app.old import controls, furniture, style
    from robotslib.app.old import course_page as page
    from robotslib.app.old.browser import Browser
    from robotslib.app.old.classroom import Classroom, actions, visit
    from robotslib.app.old.controls import named, show
    from robotslib.app.old.store import Store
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
    show(style.course(), link_to_browser)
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
def toy_control(get_toy, store):
    # Then play. Some lessons have a toy of their own, and two of those need a control.
    pattern = mo.ui.text("/*.pdf$", label="Pattern", debounce=False)
    hours = mo.ui.slider(
        steps=[1, 6, 11, 12, 24, 7 * 24, 29 * 24, 30 * 24, 45 * 24],
        label="Hours since the first 503",
        full_width=True,
        on_change=store.does("set_hour"),
    )
    {Toy.PATTERNS: pattern, Toy.OUTAGE: hours}.get(get_toy())
    return (pattern,)


@app.cell
def toy(pattern, room):
    show(page.toy(room, pattern.value))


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
    show(controls.framed(chart))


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
