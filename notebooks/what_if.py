import marimo

__generated_with = "0.26.1"
app = marimo.App(width="medium", app_title="What if?")

with app.setup:
    import marimo as mo

    import robotslib
    from robotslib.views.heatmaps import clicked_cell


@app.cell(hide_code=True)
def introduction():
    mo.md("""
    # What if?

    Change any cell and run it, and those below follow. To start from your own file, write
    `live = robotslib.load("robots.txt")`, or `robotslib.load("example.com")`. If the cells
    have not run, press **Run all** once.

    On the static site, paste your file's text into the first cell instead. It stays in your
    browser, and a reload undoes your changes: to keep them, use **Download** in the ☰ menu.
    """)


@app.cell
def the_file():
    live = robotslib.parse("""\
    User-agent: *
    Disallow: /cart
    Disallow: /search
    Disallow: /*?sort=
    Allow: /products/
    """)
    return (live,)


@app.cell
def the_overview(live):
    robotslib.overview(live)


@app.cell(hide_code=True)
def about_edits():
    mo.md("""
    ## Edit it

    Each edit gives a new file. There are `add_rule`, `remove_rule`, `replace_line` and
    `remove_line`.
    """)


@app.cell
def the_edit(live):
    draft = (
        live.replace_line(2, "Disallow: /cart/")
        .add_rule("Disallow: /*?colour=")
        .add_rule("Disallow: /blog/", bot="GPTBot")
    )
    draft
    return (draft,)


@app.cell(hide_code=True)
def about_results():
    mo.md("""
    ## See what follows

    What changes over every possible URL, and what is still wrong.
    """)


@app.cell
def the_changes(draft, live):
    robotslib.diff(live, draft)


@app.cell
def the_problems(draft):
    robotslib.lint(draft)


@app.cell(hide_code=True)
def about_the_heatmap():
    mo.md("""
    ## Who may crawl what, and why

    Click a cell of the heatmap, and the cell below it explains that verdict.
    """)


@app.cell
def the_heatmap(draft):
    matrix = draft.matrix(
        robotslib.DEFAULT_BOTS, ["/", "/cart/", "/cartoons", "/blog/", "/products/mugs?sort=price"]
    )
    heatmap = mo.ui.altair_chart(matrix.chart(), legend_selection=False)
    heatmap
    return heatmap, matrix


@app.cell
def the_reasons(draft, heatmap, matrix):
    bot, url = clicked_cell(matrix, heatmap.selections) or ("Googlebot", matrix.urls[-1])
    draft.explain(bot, url)


@app.cell(hide_code=True)
def about_my_pages():
    mo.md("""
    ## Which of my pages does this edit flip?

    `urls` and `weights` take lists, or the columns of a pandas or Polars data frame, such as Search
    Console's pages and their clicks.
    """)


@app.cell
def my_pages():
    clicks = {
        "/": 5200,
        "/cartoons": 40,
        "/shoes?colour=red": 1900,
        "/shoes?colour=blue": 750,
        "/blog/sizing": 1100,
    }
    return (clicks,)


@app.cell
def the_flipped_pages(clicks, draft, live):
    impacts = robotslib.diff(
        live, draft, ["Googlebot", "GPTBot"], urls=clicks.keys(), weights=clicks.values()
    ).impacts
    mo.vstack([impacts, mo.ui.table(impacts.records(), selection=None)])


@app.cell(hide_code=True)
def about_five_sites():
    mo.md("""
    ## How do five sites' AI policies compare?

    These five are made up. For real ones, write
    `sites = {name: robotslib.load(name) for name in ["example.com", "example.org"]}`.
    """)


@app.cell
def five_sites():
    _shop = robotslib.parse("User-agent: *\nDisallow: /cart/")
    _training, _ai_search = robotslib.Purpose.TRAINING, robotslib.Purpose.AI_SEARCH
    sites = {
        "shop.example": _shop,
        "blog.example": _shop.add_rule("Disallow: /", bot="GPTBot"),
        "recipes.example": robotslib.set_policy(_shop, {_training: False}).after,
        "news.example": robotslib.set_policy(_shop, {_training: False, _ai_search: False}).after,
        "forum.example": robotslib.parse("User-agent: *\nDisallow: /\nAllow: /$"),
    }
    return (sites,)


@app.cell
def the_policies(sites):
    policies = [
        {"site": name} | {str(each.purpose): each.summary for each in robotslib.ai_policy(robots)}
        for name, robots in sites.items()
    ]
    mo.ui.table(policies, selection=None, wrapped_columns=list(policies[0]))


if __name__ == "__main__":
    app.run()
