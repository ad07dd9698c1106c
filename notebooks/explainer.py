# /// script
# [tool.marimo.display]
# theme = "system"
# ///

import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Why is this URL blocked?")

with app.setup:
    import marimo as mo

    from robotslib.app import controls, furniture, launch, page, style, tabs
    from robotslib.app.actions import actions
    from robotslib.app.browser import Browser
    from robotslib.app.controls import named, show
    from robotslib.app.store import Store


@app.cell
def state():
    # All that a visitor has done is one value, the desk, which controls change through actions.
    store = Store(launch.opening_desk(), actions)
    bell = store.bell
    browser = Browser(store.do)
    link_to_browser = mo.ui.anywidget(browser)
    show(style.explainer(), link_to_browser)
    return bell, browser, store


@app.cell
def regions(store):
    # Each region of the page is a function of the desk. Its cell runs only when its value changes,
    # so a keystroke redraws what it touches, and never the editor.
    get_toolbar = store.watch(page.toolbar)
    get_banners = store.watch(page.banners)
    get_file_caption = store.watch(page.file_caption)
    get_file_filling = store.watch(lambda desk: desk.editor)
    get_url_filling = store.watch(lambda desk: desk.url_box)
    get_url_notes = store.watch(page.url_notes)
    get_above = store.watch(tabs.above)
    get_heatmap = store.watch(tabs.heatmap)
    get_below = store.watch(tabs.below)
    get_answer = store.watch(page.answer)
    get_reasons = store.watch(page.reasons)
    get_handover = store.watch(lambda desk: (desk.to_keep(), desk.parcel))
    return (
        get_above,
        get_answer,
        get_banners,
        get_below,
        get_file_caption,
        get_file_filling,
        get_handover,
        get_heatmap,
        get_reasons,
        get_toolbar,
        get_url_filling,
        get_url_notes,
    )


@app.cell
def toolbar(get_toolbar):
    show(get_toolbar())


@app.cell
def banners(get_banners):
    show(get_banners())


@app.cell
def file_caption(get_file_caption):
    # On the left, what goes in: a file, and the URLs to test.
    show(get_file_caption())


@app.cell
def editor(get_file_filling, store):
    file_editor = controls.robots_editor(get_file_filling(), store.does("type_file"), height=320)
    show(named("robots.txt", file_editor))


@app.cell
def url_box(get_url_filling, store):
    url_editor = controls.url_box(get_url_filling(), store.does("type_urls"))
    show(page.url_caption(), named("URLs to test", url_editor))


@app.cell
def url_notes(get_url_notes):
    show(get_url_notes())


@app.cell
def above_heatmap(get_above):
    # On the right, the open tab: every bot on every URL, or what is worked out from that.
    show(get_above())


@app.cell
def heatmap(get_heatmap, store):
    grid, follows_review = get_heatmap()
    mo.stop(grid is None)
    chart = controls.heatmap(grid, store.does("pick"))
    show(controls.framed(chart, follows_review))


@app.cell
def below_heatmap(get_below):
    show(get_below())


@app.cell
def answer(get_answer):
    # Underneath, the selected cell: first the verdict, then the steps that lead to it.
    show(get_answer())


@app.cell
def reasons(get_reasons):
    show(get_reasons())


@app.cell
def reference():
    show(tabs.reference())


@app.cell
def errands(bell, store):
    # Fetching and long analyses run in threads, so that typing never waits. They ring when done.
    bell()
    show(furniture.errands(store.run_errands()))


@app.cell
def keeping(browser, get_handover):
    # The browser keeps the draft for a reload, and saves what was asked for.
    browser.hand_over(*get_handover())


if __name__ == "__main__":
    app.run()
