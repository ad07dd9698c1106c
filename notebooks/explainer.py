# /// script
# [tool.marimo.display]
# theme = "system"
# ///

import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="robots.txt explainer")

with app.setup(hide_code=True):
    import altair as alt
    import marimo as mo

    import robotslib
    from robotslib import ui
    from robotslib.app import panels
    from robotslib.app.explainer import Explainer
    from robotslib.course import teaching
    from robotslib.views.notebook import beside_the_bot

    panels.lay_out_app()


@app.cell(hide_code=True)
def about_the_notebook():
    mo.md("""
    # Why is this URL blocked?

    A bot picks **one group** of a robots.txt, finds the rules in it that **match** the URL, and
    obeys the **longest**. Paste your own file on the left, or click a square. Every cell follows.
    """)


@app.cell(hide_code=True)
def heatmap(explainer, get_view, matrix):
    panels.heatmap(explainer, matrix, get_view())


@app.cell(hide_code=True)
def answer(explainer, get_results, matrix, why):
    panels.answer(explainer, matrix, why, get_results())


@app.cell(hide_code=True)
def about_the_group():
    mo.md("""
    Each of the three steps is a function that you can change. Under it, your result stands beside
    the bot's, for the selected URL.

    **1. The group.** A bot looks for its own name, then for a name that it falls back to, then for
    `*`. It follows the first of those that the file has, and ignores all other groups.

    *Many people believe that a bot also reads `*`. To try that, add
    `+ robots.rules_under("*", bot)` to the last line, and run the cell.*
    """)


@app.function
def rules_for(bot, robots):
    names = [name for name in bot.group_names if robots.has_group_for(name, bot)]
    return robots.rules_under((names or [bot.name])[0], bot)


@app.cell
def the_group(why):
    mo.stop(ui.is_app())
    beside_the_bot(why, yours=rules_for(why.bot, why.robots), bots=why.rules)


@app.cell(hide_code=True)
def about_the_matching_rules():
    mo.md("""
    **2. The matching rules.** A rule matches if the path starts with its pattern. The wildcard `*`
    is any text, and a final `$` is the end of the URL.

    *Many people believe that case does not matter. To try that, add this as the first line:
    `pattern, path = pattern.lower(), path.lower()`.*
    """)


@app.function
def matches(pattern, path):
    if pattern.endswith("$"):  # A line break stands for the end, as no URL has one.
        pattern, path = pattern[:-1] + "\n", path + "\n"
    first, *later = pattern.split("*")
    fits, rest = path.startswith(first), path[len(first) :]
    for piece in filter(None, later):
        fits, rest = fits and piece in rest, rest.partition(piece)[2]
    return fits


@app.cell
def the_matching_rules(why):
    mo.stop(ui.is_app())
    _mine = [rule for rule in why.rules if matches(rule.pattern, why.path)]
    beside_the_bot(why, yours=_mine, bots=why.matches)


@app.cell(hide_code=True)
def about_the_winner():
    mo.md("""
    **3. The winner.** The longest matching rule decides, because it says most about the URL. Allow
    wins a tie. If no rule matches, the URL is allowed.

    *Many people believe that the first match wins. To try that, return
    `rules[0] if rules else None`.*
    """)


@app.function
def winner(rules):
    return max(rules, key=lambda rule: (rule.length, rule.allow), default=None)


@app.cell
def the_winner(why):
    mo.stop(ui.is_app())
    _rules = sorted(why.matches)  # In the order of the file.
    _bars = [{"rule": f"line {r.line}, {r}", "length": r.length, "Allow": r.allow} for r in _rules]
    _lengths = alt.Chart({"values": _bars}).mark_bar()
    mo.vstack(
        [
            beside_the_bot(why, yours=winner(_rules), bots=why.winner),
            _lengths.encode(
                x=alt.X("length:Q", stack=None),
                y=alt.Y("rule:N", sort=None, title=None),
                color=alt.Color("Allow:N").scale(
                    domain=[True, False], range=["#0072b2", "#c24e00"]
                ),
            ),
        ]
    )


@app.cell(hide_code=True)
def about_all_urls():
    mo.md("""
    **All three together.** Here your functions give every verdict of the heatmap. A coloured square
    is a verdict on which the real bot disagrees with you. There is none until you change one
    of the functions.
    """)


@app.function
def my_verdict(bot, robots, path):
    rule = winner([rule for rule in rules_for(bot, robots) if matches(rule.pattern, path)])
    return "blocked" if rule and not rule.allow else "allowed"


@app.cell
def the_disputes(bots, robots, urls):
    mo.stop(ui.is_app() or not robots.status.is_file)
    disputes = []
    for _square in robots.matrix(bots, urls[:50]).records():  # Of a long list, the first 50.
        if _square["verdict"] in ("allowed", "blocked"):
            _path = robots.address(_square["url"]).path
            _mine = my_verdict(robotslib.find_bot(_square["bot"]), robots, _path)
            _says = "the same" if _mine == _square["verdict"] else f"wrongly {_mine}"
            disputes.append({"url": _square["url"], "bot": _square["bot"], "yours": _says})

    alt.Chart({"values": disputes}).mark_rect(stroke="white").encode(
        x=alt.X("bot:N", sort=None, title=None).axis(orient="top", labelAngle=-40),
        y=alt.Y("url:N", sort=None, title=None),
        color=alt.Color("yours:N")
        .scale(
            domain=["the same", "wrongly allowed", "wrongly blocked"],
            range=["#d4d7dc", "#0072b2", "#c24e00"],
        )
        .legend(orient="bottom"),
    )
    return (disputes,)


@app.cell(hide_code=True)
def about_what_if():
    mo.md("""
    **What if?** An edit gives a new file, and does not change the editor. Change the rule below and
    run the cell. It shows what would change over every possible URL, and the new heatmap.
    """)


@app.cell
def what_if(bots, robots, urls):
    mo.stop(ui.is_app())
    draft = robots.add_rule("Disallow: /cart/", bot="Googlebot")
    mo.vstack([robotslib.diff(robots, draft), draft.matrix(bots, urls[:50]).chart()])
    return (draft,)


@app.cell(hide_code=True)
def about_the_values():
    mo.md("""
    **What goes in.** `robots` is the file in the editor. To use a file from your disk, write
    `robots = robotslib.load("robots.txt")`, and the heatmap, the tabs and the downloads all follow.
    Until you give `urls`, example URLs are made from the file's rules. `matrix` has every bot's
    verdict on every URL, and `why` has the reasons for the selected square. Try `print(why)`.
    """)


@app.cell
def file(get_file):
    robots = get_file()
    return (robots,)


@app.cell
def addresses(get_scenario, robots):
    urls = get_scenario().urls or robotslib.sample_urls(robots)
    return (urls,)


@app.cell
def crawlers(get_scenario):
    bots = get_scenario().bots
    return (bots,)


@app.cell
def verdicts(bots, get_scenario, robots, urls):
    matrix = robots.matrix(
        bots, urls, others=get_scenario().others, compared_with=get_scenario().compared_with
    )
    return (matrix,)


@app.cell
def reasons(get_view, matrix):
    why = matrix.explain(*get_view().cell_in(matrix))
    return (why,)


@app.cell(hide_code=True)
def about_the_app():
    mo.md("""
    **The rest of the app.** The lesson ends here. The cells below draw the menus and the tabs, and
    connect the page to your browser. In a cell of your own, the tabs are `robotslib.overview`,
    `diff`, `lint`, `check` and `ai_policy`.
    """)


@app.cell(hide_code=True)
def toolbar(explainer, get_notices, get_results, get_scenario, get_view, upload_buttons):
    panels.top(explainer, get_scenario(), get_view(), get_results(), get_notices(), upload_buttons)


@app.cell(hide_code=True)
def open_tab(explainer, get_results, get_scenario, get_view, upload_buttons):
    panels.open_tab(explainer, get_scenario(), get_view(), get_results(), upload_buttons)


@app.cell(hide_code=True)
def footer(explainer, get_has_opened):
    mo.vstack([teaching.panel(explainer, get_has_opened()) or "", panels.footer(explainer)], gap=0)


@app.cell(hide_code=True)
def inputs(explainer, get_scenario, upload_buttons):
    panels.inputs(explainer, get_scenario(), upload_buttons)


@app.cell(hide_code=True)
def uploads(explainer, get_scenario):
    upload_buttons = panels.upload_buttons(explainer, get_scenario())
    return (upload_buttons,)


@app.cell(hide_code=True)
def connection():
    explainer = Explainer()
    get_file, get_scenario = explainer.work.get_file, explainer.work.get_scenario
    get_view, get_has_opened = explainer.work.get_view, explainer.get_has_opened
    get_results, get_notices = explainer.get_results, explainer.get_notices
    panels.connection(explainer)
    return explainer, get_file, get_has_opened, get_notices, get_results, get_scenario, get_view


if __name__ == "__main__":
    app.run()
