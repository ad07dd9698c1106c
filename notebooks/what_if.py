import marimo

__generated_with = "0.26.1"
app = marimo.App(width="medium", app_title="What if?")

with app.setup:
    import marimo as mo

    import robotslib


@app.cell(hide_code=True)
def introduction():
    mo.md("""
    # What if?

    Change any cell and run it, and those below follow. To start from your own file, write
    `live = robotslib.load("robots.txt")`, or `robotslib.load("example.com")`.
    """)


@app.cell
def the_file():
    live = robotslib.parse("""\
    User-agent: *
    Disallow: /cart
    Disallow: /*?sort=
    Allow: /products/
    """)
    live
    return (live,)


@app.cell(hide_code=True)
def about_edits():
    mo.md("""
    ## Edit it

    Each edit gives a new file. There are `add_rule`, `replace_line` and `remove_line`.
    """)


@app.cell
def the_edit(live):
    draft = live.replace_line(2, "Disallow: /cart/").add_rule("Disallow: /blog/", bot="GPTBot")
    draft
    return (draft,)


@app.cell(hide_code=True)
def about_results():
    mo.md("""
    ## See what follows

    What changes over every possible URL, who may crawl what, why, and what is still wrong.
    """)


@app.cell
def the_changes(draft, live):
    robotslib.diff(live, draft)


@app.cell
def the_heatmap(draft):
    draft.matrix(robotslib.DEFAULT_BOTS, ["/", "/cart/", "/cartoons", "/blog/", "/sale?sort=price"])


@app.cell
def the_reasons(draft):
    draft.explain("Googlebot", "/products/mugs?sort=price")


@app.cell
def the_problems(draft):
    robotslib.lint(draft)


if __name__ == "__main__":
    app.run()
