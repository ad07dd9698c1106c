# /// script
# [tool.marimo.display]
# theme = "system"
# ///

import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Why is this URL blocked?")

with app.setup:
    from functools import partial

    import marimo as mo

    import robotslib
    from robotslib.analysis.audit import Show
    from robotslib.analysis.diff.changes import default_bots
    from robotslib.analysis.examples import sample_urls
    from robotslib.app import hosting, panels, totals, without_fetching
    from robotslib.app.drafts import Drafts
    from robotslib.app.examples import EXAMPLES
    from robotslib.app.exports import Exports
    from robotslib.app.layout import (
        Box,
        Pager,
        button,
        choice,
        essay,
        heatmap,
        menu,
        result,
        row,
        show,
        style,
        upload,
    )
    from robotslib.app.loading import Loader
    from robotslib.app.notices import notice, running
    from robotslib.app.previews import Previews
    from robotslib.app.tasks import Tasks
    from robotslib.app.urls_to_test import given_urls, list_notice, sites_notice
    from robotslib.app.widgets.browser import Browser
    from robotslib.app.widgets.editor import Editor
    from robotslib.app.widgets.field import Field
    from robotslib.app.workspace import Workspace
    from robotslib.course import teaching
    from robotslib.views import captions, changes, explanation, grids, marks, tables
    from robotslib.views.html import TONES
    from robotslib.views.lists import typed_faults
    from robotslib.views.overview import overview
    from robotslib.views.policy import policy
    from robotslib.views.problems import problems

    is_editing = hosting.is_editing()


@app.cell(hide_code=True)
def about_this():
    essay("""
    # Why is this URL blocked?

    A crawler reaches its verdict in three moves. It picks **one group** of the robots.txt, finds
    the rules in it that **match** the URL, and obeys the **longest**. This notebook goes from a
    file to those moves. Type in the editor on the left, and every cell follows. So does any cell
    that you add, with `robots`, `urls`, `bots`, `matrix` or `why` in it.

    ## Load a file

    Fetch a site's file, upload one, or paste it into the editor. The file, your URLs and your bots
    make up a *scenario*, whose parts are marimo states. The browser keeps it, so that a reload
    loses nothing, and **Download** and **Share** hand it over.
    """)


@app.cell(hide_code=True)
def toolbar(
    drafts,
    exports,
    file_upload,
    get_has_no_text,
    get_is_cut,
    get_recent,
    loader,
    site_field,
    work,
):
    _examples = [
        choice(button(name[0].upper() + name[1:], partial(loader.example, name)))
        for name in EXAMPLES
    ]
    top_row = show(
        Box(
            "rl-row rl-toolbar",
            None if is_editing else captions.TITLE,
            Box("rl-grow", site_field.view),
            file_upload,
            menu("Examples", *_examples),
            panels.drafts_menu(get_recent(), drafts, work),
            exports.menu(get_is_cut(), get_has_no_text()),
            button("Share", exports.share),
            captions.COURSE_LINK if hosting.settings.serves_both else None,
        )
    )
    top_row


@app.cell(hide_code=True)
def notices(browser, get_error, get_notice, work):
    mo.stop(get_notice() is None and get_error() is None)
    browser.reveal(".rl-arriving.rl-notice")
    messages = show(
        notice(get_notice(), partial(work.tell, None)),
        panels.error_banner(get_error(), work),
    )
    messages


@app.cell(hide_code=True)
def about_inputs():
    essay("""
    ## What goes in

    The editor holds the file's bytes, as a crawler would get them. Under it are the URLs to test.
    """)


@app.cell(hide_code=True)
def inputs(
    editor,
    get_former_list,
    get_history,
    get_is_edited,
    get_list,
    get_loaded,
    get_others,
    given,
    list_upload,
    loader,
    page_field,
    url_box,
    work,
):
    _many = menu(
        "Load many",
        choice(
            list_upload,
            "An export from Search Console or an SEO tool, a spreadsheet, or a sitemap.",
        ),
        choice(
            button("From the sitemaps", work.action(loader.sitemaps)),
            "Fetches those that the file's Sitemap lines name.",
        ),
        Box(
            "rl-entry",
            page_field.view,
            Box("rl-muted", "Its CSS, JavaScript and images, each against its own host's file."),
        ),
        look="rl-link",
    )
    input_column = show(
        Box(
            "rl-inputs",
            None if is_editing else captions.TITLE,
            panels.file_caption(get_loaded(), get_is_edited(), get_history(), work),
            editor.view,
            row(captions.heading("URLs to test"), _many),
            Box("rl-url-box", url_box.view),
            typed_faults(given.typed),
            None
            if given.addresses
            else Box(
                "rl-muted", "Until you give your own, the URLs are made up from the file's rules."
            ),
            list_notice(get_list(), get_former_list(), work, loader),
            sites_notice(given, get_loaded(), get_others(), work, loader),
        )
    )
    mo.sidebar(input_column, width="420px") if is_editing else input_column


@app.cell(hide_code=True)
def awaiting(
    bookmarklet,
    drafts,
    editor,
    get_is_waiting,
    get_loaded,
    set_paused,
    set_review,
    work,
):
    # A browser may not read most sites' files. Then the editor waits for a paste.
    mo.stop(not get_is_waiting())
    set_review(None)
    set_paused(None)
    editor.show(work.scenario.draft.content, marks.plain_marks(get_loaded()), drafts.unsent_slot)
    editor.focus()
    how_to_paste = show(without_fetching.paste_panel(work, bookmarklet))
    how_to_paste


@app.cell(hide_code=True)
def about_values():
    essay("""
    ## Five values

    `robots` is the file in the editor, read into lines and groups. If the server answers with an
    error, that decides in its place. To try a file of your own here, write
    `robots = robotslib.load("robots.txt")`.
    """)


@app.cell
def the_file(get_draft, get_error, get_is_waiting):
    mo.stop(get_is_waiting())
    robots = get_error() or get_draft()
    return (robots,)


@app.cell(hide_code=True)
def about_urls():
    essay("""
    Until you give URLs, some are made up from the file's own rules. `bots` are the columns.
    """)


@app.cell
def the_urls(given, robots):
    urls = given.addresses or sample_urls(robots)
    return (urls,)


@app.cell
def the_bots(get_bots):
    bots = get_bots()
    return (bots,)


@app.cell(hide_code=True)
def about_matrix():
    essay("""
    `matrix` has every bot's verdict on every URL, and works out only those that are asked for.
    `why` has the reasons for the selected cell: try `why.winner`, `why.matches` or `print(why)`.
    """)


@app.cell
def the_matrix(bots, get_others, robots, urls):
    matrix = robots.matrix(bots, urls, others=get_others())
    return (matrix,)


@app.cell
def the_reasons(get_selected, matrix):
    why = matrix.explain(*get_selected())
    return (why,)


@app.cell(hide_code=True)
def about_heatmap():
    essay("""
    ## Who may crawl what

    Each row is a URL, and each column a bot. Bots differ because they choose different groups.
    Click a cell to make it `why`.
    """)


@app.cell(hide_code=True)
def tabs(
    bots_menu,
    colours_menu,
    fold,
    get_is_waiting,
    get_review,
    get_tab,
    given,
    status_menu,
):
    mo.stop(get_is_waiting())
    _has_site = len(given.addresses) > grids.PAGE_SIZE or get_tab() == "Site"
    _has_heatmap = get_tab() in ("Matrix", "Site", "Changes")
    show(
        Box(
            "rl-row rl-tabs",
            captions.tabs(panels.tab_counts(get_review(), _has_site), get_tab()),
            row(
                fold if _has_heatmap else None,
                bots_menu if _has_heatmap else None,
                colours_menu if get_tab() == "Matrix" else None,
                status_menu,
            ),
        )
    )


@app.cell(hide_code=True)
def filters(
    by_parameter,
    get_is_waiting,
    get_rule,
    get_section,
    get_tab,
    get_totals,
    given,
    search,
    showing,
):
    _is_on = search.value or showing.value is not Show.ALL or get_section() or get_rule()
    mo.stop(
        get_is_waiting()
        or get_tab() not in ("Matrix", "Site")
        or not (_is_on or len(given.addresses) > grids.PAGE_SIZE)
    )
    _totals = get_totals()
    show(
        row(
            search,
            showing,
            by_parameter if get_tab() == "Site" else None,
            captions.filtered_by(get_section(), get_rule() and get_rule().number),
        ),
        Box("rl-result", _totals.sentence if _totals else "Counting…"),
    )


@app.cell(hide_code=True)
def verdicts(
    colouring,
    fold,
    get_cursor,
    get_page,
    get_selected,
    get_tab,
    given,
    matrix,
    pager,
    robots,
    rows,
    work,
):
    mo.stop(get_tab() != "Matrix")
    _are_given = len(matrix.addresses) == len(given.addresses)
    _shown = matrix.part((rows if _are_given else range(len(matrix.addresses)))[get_page()])
    mo.stop(not _shown.addresses, show("No URL passes this search and filter."))
    _grid = grids.verdict_grid(_shown, colouring.value, folded=fold.value)
    _grid = _grid._replace(selected=get_selected()).marking(get_cursor())
    verdict_chart = show(
        captions.misformat(robots),
        heatmap(_grid, work.select),
        pager.view(captions.heatmap_hint(_grid, robots, get_cursor())),
    )
    verdict_chart


@app.cell(hide_code=True)
def about_whole_file():
    essay("""
    ## The whole file

    Some questions are about every possible URL: what did my edit change, and what is wrong here?
    On a large file or a long list these take a moment, so they are worked out in a task, once you
    pause. Choose a tab above: the cell for each one stops unless its tab is open.
    """)


@app.cell
def comparing(get_compared_with, get_error, get_loaded):
    # A server's status is not an edit, so with an error there is nothing to compare.
    earlier = get_error() or get_compared_with() or get_loaded()
    return (earlier,)


@app.cell(hide_code=True)
def pausing(earlier, given, matrix, set_paused, tasks):
    tasks.cancel("review", "totals")
    tasks.after(0.6, "pause", partial(set_paused, (matrix, given, earlier)))


@app.cell
def reviewing(get_paused, set_review, tasks):
    def _review(matrix, given, earlier):
        robots = matrix.robots
        findings = robotslib.lint(robots, given.own, given.in_sitemaps)
        everybody = [*default_bots(earlier, robots), *matrix.bots]
        changed = robotslib.diff(earlier, robots, everybody, urls=given.own, weights=given.clicks)
        return panels.Review(matrix, findings, changed)

    mo.stop(get_paused() is None)
    tasks.start("review", partial(_review, *get_paused()), then=set_review)


@app.cell(hide_code=True)
def open_review(get_is_waiting, get_review, get_tab):
    review = get_review()
    reviewed = review.matrix.robots if review else None
    open_tab = get_tab() if reviewed and reviewed.status.is_file else None
    if not (open_tab or get_is_waiting() or get_tab() in ("Matrix", "Site")):
        mo.output.replace(show(captions.no_file(reviewed) if reviewed else "Checking…"))
    elif reviewed and reviewed.misformat and get_tab() != "Matrix":
        mo.output.replace(show(captions.misformat(reviewed)))
    return open_tab, review, reviewed


@app.cell
def overview_tab(open_tab, reviewed):
    mo.stop(open_tab != "Overview")
    result(overview(robotslib.overview(reviewed)))


@app.cell
def problems_tab(open_tab, review):
    mo.stop(open_tab != "Problems")
    result(problems(review.findings))


@app.cell
def policy_tab(open_tab, reviewed):
    mo.stop(open_tab != "AI policy")
    result(policy(robotslib.ai_policy(reviewed)))


@app.cell(hide_code=True)
def changes_tab(
    compare_field,
    compare_upload,
    fold,
    get_compared_with,
    get_selected,
    open_tab,
    review,
    work,
):
    mo.stop(open_tab != "Changes")
    _found, _chart = review.changed, None
    if _found.flips:
        _before, _after = _found.matrices(review.matrix.bots)
        _grid = grids.change_grid(_before, _after, folded=fold.value)
        _chart = heatmap(_grid._replace(selected=get_selected()), work.select, takes_keys=False)
    changes_body = show(
        panels.comparison(get_compared_with(), compare_field.view, compare_upload, work),
        result(
            changes.summary(_found),
            changes.on_urls(_found.impacts),
            _chart,
            changes.effects(_found),
        ),
    )
    changes_body


@app.cell(hide_code=True)
def site_tab(
    fold,
    follow,
    get_is_waiting,
    get_selected,
    get_site_page,
    get_tab,
    get_totals,
    given,
    site_pager,
    work,
):
    _totals = get_totals()
    mo.stop(get_is_waiting() or get_tab() != "Site" or _totals is None)
    _sections, _matrix = _totals.sections[get_site_page()], _totals.matrix
    _grid = grids.section_grid(_sections, _matrix.bots, alike=_totals.alike if fold.value else ())

    def _enter(bot, section):
        work.select(bot, work.scenario.selected[1])
        follow({"section": section})

    site_body = result(
        heatmap(_grid, _enter, takes_keys=False) if _sections else None,
        site_pager.view("The percent of each section that is blocked. Click to go into one."),
        captions.site_links(_sections, _matrix.bots, get_selected()[0]),
        tables.tallies(_totals.tallies, weighted=bool(given.clicks))
        if _matrix.robots.status.is_file
        else captions.no_file(_matrix.robots),
    )
    site_body


@app.cell(hide_code=True)
def about_verdict():
    essay("""
    ## The three moves

    This is `why`, drawn; the editor marks the same reasons on the lines themselves.

    1. `why.choice` is **the group**. A bot looks for its own name, then for one that it falls back
       to, then for `*`. It stops at the first that it finds, and reads no other group.
    2. `why.matches` are **the rules** of that group whose pattern starts the URL's path.
    3. `why.winner` is **the longest** of them, and Allow on a tie. With none, it is allowed.
    """)


@app.cell(hide_code=True)
def answer(
    earlier,
    flip_buttons,
    get_explained_on,
    get_step,
    get_tab,
    matrix,
    moment,
    robots,
    step_buttons,
    step_by_step,
    why,
):
    _on_changes = get_tab() == "Changes" and earlier != robots
    mo.stop(not (_on_changes or get_tab() in ("Matrix", get_explained_on())))
    is_before = _on_changes and moment.value == "Before"
    shown = matrix.under(earlier).explain(why.bot, why.address) if is_before else why
    is_in_editor = not is_before and why.robots is robots and robots.status.is_file
    _actions = (
        step_buttons if get_step() else flip_buttons.get(why.allowed) if is_in_editor else None
    )
    show(
        Box(
            f"rl-headline rl-edge-{TONES[shown.allowed]}",
            explanation.verdict(shown, links=is_in_editor),
            row(moment if _on_changes else None, _actions, step_by_step),
        )
    )
    return is_in_editor, shown


@app.cell(hide_code=True)
def steps(get_step, is_in_editor, shown):
    show(explanation.steps(shown, reached=get_step() or None, with_file=not is_in_editor))


@app.cell(hide_code=True)
def reference(bookmarklet, browser, tasks, work):
    footer = show(
        captions.folded("What does each bot do?", tables.catalogue(robotslib.CATALOGUE)),
        teaching.panel(work, tasks, browser) if hosting.settings.serves_both else None,
        without_fetching.footer(bookmarklet),
    )
    footer


@app.cell(hide_code=True)
def about_wiring():
    essay("""
    ## Behind the page

    These cells make the states and controls that the cells above use. marimo runs cells by what
    they need, not by where they stand, so you can pass over them to the last one.
    """)


@app.cell(hide_code=True)
def scenario():
    work = Workspace.of_session()
    get_history, get_notice = work.get_history, work.get_notice
    get_draft, get_loaded, get_is_edited = (
        work.state("draft"),
        work.state("loaded"),
        work.state("is_edited"),
    )
    get_error, get_is_cut = work.state("error"), work.state("lacks_its_end")
    get_has_no_text = work.state("has_no_text")
    get_compared_with, get_others = work.state("compared_with"), work.state("others")
    get_typed, get_list = work.state("typed"), work.state("imported")
    get_former_list, get_is_waiting = work.state("former_list"), work.state("is_waiting")
    get_bots, get_selected = work.state("bots"), work.state("selected")
    return (
        get_bots,
        get_compared_with,
        get_draft,
        get_error,
        get_former_list,
        get_has_no_text,
        get_history,
        get_is_cut,
        get_is_edited,
        get_is_waiting,
        get_list,
        get_loaded,
        get_notice,
        get_others,
        get_selected,
        get_typed,
        work,
    )


@app.cell(hide_code=True)
def view_states():
    # How the scenario is being looked at.
    get_tab, set_tab = mo.state("Matrix")
    get_explained_on, set_explained_on = mo.state("Matrix")
    get_cursor, set_cursor = mo.state(0)
    get_uploads, set_uploads = mo.state(0, allow_self_loops=True)
    # What there was to check at the last pause in typing, and what a task has made of it.
    get_paused, set_paused = mo.state(None)
    get_review, set_review = mo.state(None)
    return (
        get_cursor,
        get_explained_on,
        get_paused,
        get_review,
        get_tab,
        get_uploads,
        set_cursor,
        set_explained_on,
        set_paused,
        set_review,
        set_tab,
        set_uploads,
    )


@app.cell(hide_code=True)
def connections(work):
    # What marimo lacks: slow work in the background, and the browser's storage.
    tasks, browser = Tasks(work.complain), Browser()
    loader, drafts = Loader(work, tasks), Drafts(work, browser)
    exports, previews, totaller = (
        Exports(work, tasks, browser),
        Previews(work, tasks),
        totals.Totaller(work, tasks),
    )
    get_running, get_recent, get_preview = (
        tasks.get_running,
        drafts.get_recent,
        previews.get_preview,
    )
    get_totals, get_rows = totaller.get_totals, totaller.get_rows

    def _follow(fragment):
        work.action(loader.link)(fragment)
        browser.set_fragment("")  # A reload must keep the edits made since.
        drafts.keep()

    def _opened(fragment):
        work.action(drafts.restore)()
        _follow(fragment)

    browser.when_opened, browser.when_fragment_changes = _opened, _follow
    browser.when_other_tab_keeps, browser.when_storage_full = drafts.list_recent, drafts.say_full
    browser.when_closed = tasks.cancel_all
    # After a key, the page is drawn first. Meanwhile the editor itself would keep the text.
    work.when_changed = lambda by_key: tasks.after(0.25 if by_key else 0, "keep", drafts.keep)
    show(style("explainer.css"), browser.view)
    return (
        browser,
        drafts,
        exports,
        get_preview,
        get_recent,
        get_rows,
        get_running,
        get_totals,
        loader,
        previews,
        tasks,
        totaller,
    )


@app.cell(hide_code=True)
def fields(loader, work):
    site_field = Field(
        "Site or page to fetch", "example.com, or a page's URL", "Fetch", work.action(loader.site)
    )
    page_field = Field(
        "Page whose resources to test",
        "A page's URL",
        "Its resources",
        work.action(loader.resources),
    )
    compare_field = Field(
        "Site to compare with", "example.com", "Fetch and compare", work.action(loader.compare_site)
    )
    bot_field = Field(
        "Bot to add",
        "A name, or a full user-agent string",
        "Add",
        work.action(panels.add_bot, work),
        choices=[bot.name for bot in robotslib.CATALOGUE],
    )
    bookmarklet = without_fetching.Bookmarklet()
    return bookmarklet, bot_field, compare_field, page_field, site_field


@app.cell(hide_code=True)
def uploads(get_uploads, loader, set_uploads, work):
    _used = partial(set_uploads, get_uploads() + 1)
    file_upload = upload("Upload", work.action(loader.upload), _used)
    list_upload = upload("Upload a list", loader.upload_list, _used)
    compare_upload = upload("Upload and compare", work.action(loader.compare_upload), _used)
    return compare_upload, file_upload, list_upload


@app.cell(hide_code=True)
def editors(set_cursor, work):
    editor = Editor("robots.txt", work.action(work.take_edit), on_move=set_cursor)
    url_box = Editor(
        "URLs to test",
        work.action(work.take_urls),
        follows_links=False,
        placeholder="URLs or paths, one a line",
    )
    return editor, url_box


@app.cell(hide_code=True)
def typed_urls(drafts, get_history, get_typed, url_box):
    get_history()  # With each change, the draft may get another name.
    url_box.show(get_typed().encode(errors="replace"), marks.NO_MARKS, drafts.unsent_urls_slot)


@app.cell(hide_code=True)
def listed_urls(get_list, get_loaded, get_typed):
    given = given_urls(get_typed(), get_list(), home=get_loaded().origin)
    return (given,)


@app.cell(hide_code=True)
def view_controls(get_list):
    # A new list starts with no filter, and a long one with like bots folded together.
    _is_long = get_list() is not None and len(get_list().urls.addresses) > grids.PAGE_SIZE
    fold = mo.ui.switch(_is_long, label="Merge equal columns")
    colouring = mo.ui.radio({each.value: each for each in grids.Colouring}, "verdict")
    return colouring, fold


@app.cell(hide_code=True)
def filter_controls(get_list, get_loaded):
    get_list(), get_loaded()
    search = mo.ui.text(placeholder="Search the URLs", debounce=250)
    showing = mo.ui.radio({each.value: each for each in Show}, "all", inline=True)
    by_parameter = mo.ui.switch(label="By query parameter")
    get_section, set_section = mo.state("")
    get_rule, set_rule = mo.state(None)
    return (
        by_parameter,
        get_rule,
        get_section,
        search,
        set_rule,
        set_section,
        showing,
    )


@app.cell(hide_code=True)
def view_menus(bot_field, colouring, get_bots, get_error, work):
    bots_menu = panels.bots_menu(get_bots(), bot_field.view, work)
    status_menu = panels.status_menu(get_error(), work)
    colours_menu = menu(
        "Colours", captions.subheading("Colour the matrix by"), colouring, look="rl-link"
    )
    return bots_menu, colours_menu, status_menu


@app.cell(hide_code=True)
def paging(get_rows, get_selected, given):
    # The rows that pass the filter, on the page that has the selected URL.
    rows = totals.rows_of(given, get_rows())
    _url = get_selected()[1]
    _found = (at for at, position in enumerate(rows) if given.addresses[position].text == _url)
    pager = Pager(len(rows), "URL", showing=next(_found, 0))
    get_page = pager.get_page
    return get_page, pager, rows


@app.cell(hide_code=True)
def totalling(
    by_parameter,
    get_paused,
    get_rule,
    get_section,
    get_selected,
    get_tab,
    search,
    set_rule,
    showing,
    totaller,
):
    mo.stop(get_paused() is None)
    if get_rule() and get_rule() not in get_paused()[0].robots.lines:
        set_rule(None)  # It has been changed or moved.
    _filter = totals.Filter(
        showing.value, search.value, get_section(), get_rule() and get_rule().number
    )
    _by = "parameter" if by_parameter.value else "folder"
    totaller.start(*get_paused(), get_selected()[0], _filter, _by if get_tab() == "Site" else None)


@app.cell(hide_code=True)
def site_paging(get_totals):
    site_pager = Pager(len(get_totals().sections) if get_totals() else 0, "section")
    get_site_page = site_pager.get_page
    return get_site_page, site_pager


@app.cell(hide_code=True)
def verdict_controls():
    step_by_step = mo.ui.switch(label="Step by step")
    moment = mo.ui.radio(["Before", "After"], "After", inline=True)
    return moment, step_by_step


@app.cell(hide_code=True)
def presenting(get_selected, previews, step_by_step):
    # A presenter starts again at the first step for each cell.
    get_selected()
    get_step, _set_step = mo.state(1 if step_by_step.value else 0)
    flip_buttons = {
        True: button("Block this…", previews.offer_flip),
        False: button("Allow this…", previews.offer_flip),
    }
    step_buttons = Box(
        "rl-row rl-presenter",
        button("Back", lambda: _set_step(max(get_step() - 1, 1))),
        button("Next step", lambda: _set_step(min(get_step() + 1, 6))),
    )
    return flip_buttons, get_step, step_buttons


@app.cell(hide_code=True)
def marking(
    drafts,
    editor,
    get_draft,
    get_explained_on,
    get_loaded,
    get_review,
    get_selected,
    get_step,
    get_tab,
    get_totals,
    matrix,
    why,
):
    _draft, _review, _step = get_draft(), get_review(), get_step() or None
    _is_explained = why.robots is _draft and get_tab() in ("Matrix", "Changes", get_explained_on())
    _marks = marks.marks_of(why, _step) if _is_explained else marks.plain_marks(_draft)
    editor.show(_draft.content, _marks, drafts.unsent_slot)
    if _is_explained:
        editor.reveal(
            marks.deciding_line(why, _step), occasion=(get_selected(), _step, get_loaded())
        )
    if _review and _review.matrix.robots is _draft:
        editor.show_problems(marks.problem_marks(_review.findings))

    # What was worked out for an earlier text stays in view, but is dimmed.
    _result = get_totals() if get_tab() in ("Matrix", "Site") else _review
    show(captions.DIMMING) if _result and _result.matrix is not matrix else None


@app.cell(hide_code=True)
def links(
    browser,
    fold,
    get_review,
    get_rows,
    get_tab,
    get_totals,
    given,
    previews,
    set_explained_on,
    set_rule,
    set_section,
    set_tab,
    work,
):
    def follow(wanted):
        """Do what a link in a result asks for, or an arrow key on the heatmap."""
        match wanted:
            case {"bot": bot, "url": url}:
                work.select(bot, url)
                set_explained_on(get_tab())
            case {"bot": bot}:
                work.select(bot, work.scenario.selected[1])
            case {"arrow": arrow}:
                work.select(*totals.neighbour(work.scenario, given, get_rows(), fold.value, arrow))
            case {"add_url": url}:
                work.add_url(url, shown=sample_urls(work.scenario.draft))
            case {"tab": tab}:
                set_tab(tab)
            case {"section": section}:
                set_section(section)
                if get_totals() and get_totals().is_small(section):
                    set_tab("Matrix")
            case {"rule_line": line}:
                set_rule(line and get_totals().matrix.robots.lines[line - 1])
                set_tab("Matrix")
            case {"fix": position}:
                previews.offer_fix(get_review().findings[position])
            case {"purpose": purpose, "allow": allow}:
                previews.offer_policy(purpose, allow)

    browser.when_link_clicked = work.action(follow)
    return (follow,)


@app.cell(hide_code=True)
def progress(get_running, tasks):
    under_way = show(running(get_running(), tasks))
    under_way


@app.cell(hide_code=True)
def preview(get_paused, get_preview, previews, work):
    get_paused()
    previews.close_unless_for(work.scenario.draft)
    mo.stop(get_preview() is None)
    preview_panel = show(previews.panel(get_preview()))
    preview_panel


@app.cell(hide_code=True)
def about_what_if():
    essay("""
    ## What if?

    An edit gives a new file, and leaves the editor alone. Change the rule below and run the cell:
    it shows what would change over every possible URL, and the heatmap that would result.
    """)


@app.cell
def what_if(bots, robots, urls):
    mo.stop(not is_editing)
    draft = robots.add_rule("Disallow: /products/", bot="GPTBot")
    mo.vstack([robotslib.diff(robots, draft), draft.matrix(bots, urls[:15]).chart()])


if __name__ == "__main__":
    app.run()
