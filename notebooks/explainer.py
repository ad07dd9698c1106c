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
    # All that a visitor has done is one value, the desk. Controls change it through actions.
    # A cell that reads only a part of it, such as the editor's filling, runs only for that part.
    store = Store(launch.opening_desk(), actions)
    get_desk = store.watch(lambda desk: desk)
    get_truncated = store.watch(lambda desk: desk.truncated)
    get_file_filling = store.watch(lambda desk: desk.editor)
    get_url_filling = store.watch(lambda desk: desk.url_box)
    get_heatmap = store.watch(tabs.heatmap)
    get_why = store.watch(lambda desk: desk.why)
    bell = store.bell

    browser = Browser(store.do)
    link_to_browser = mo.ui.anywidget(browser)
    show(style.EXPLAINER, link_to_browser)
    return (
        bell,
        browser,
        get_desk,
        get_file_filling,
        get_heatmap,
        get_truncated,
        get_url_filling,
        get_why,
        store,
    )


@app.cell
def toolbar(get_truncated):
    show(page.toolbar(get_truncated()))


@app.cell
def banners(get_desk):
    show(page.banners(get_desk()))


@app.cell
def file_caption(get_desk):
    # On the left, what goes in: a file, and the URLs to test.
    show(page.file_caption(get_desk()))


@app.cell
def editor(get_file_filling, store):
    file_editor = controls.robots_editor(get_file_filling(), store.does("type_file"), height=320)
    show(named("robots.txt", file_editor))


@app.cell
def url_box(get_url_filling, store):
    url_editor = controls.url_box(get_url_filling(), store.does("type_urls"))
    show(page.url_caption(), named("URLs to test", url_editor))


@app.cell
def url_notes(get_desk):
    show(page.url_notes(get_desk()))


@app.cell
def above_heatmap(get_desk):
    # On the right, the open tab: every bot on every URL, or what is worked out from that.
    show(tabs.above(get_desk()))


@app.cell
def heatmap(get_heatmap, store):
    grid, follows_review = get_heatmap()
    mo.stop(grid is None)
    chart = controls.heatmap(grid, store.does("pick"))
    show(controls.with_arrow_keys(chart, follows_review))


@app.cell
def below_heatmap(get_desk):
    show(tabs.below(get_desk()))


@app.cell
def answer(get_desk, get_why):
    # Underneath, the selected cell: first the verdict, then the steps that lead to it.
    show(page.answer(get_desk(), get_why()))


@app.cell
def reasons(get_desk, get_why):
    show(page.reasons(get_desk(), get_why()))


@app.cell
def reference():
    show(tabs.reference())


@app.cell
def errands(bell, store):
    # Fetching and long analyses run in threads, so that typing never waits. They ring when done.
    bell()
    show(furniture.errands(store.run_errands()))


@app.cell
def keeping(browser, get_desk):
    # The browser keeps the draft for a reload, and saves what was asked for.
    browser.hand_over(get_desk().to_keep(), get_desk().parcel)


if __name__ == "__main__":
    app.run()
