# /// script
# [tool.marimo.display]
# theme = "system"
# ///

import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Why is this URL blocked?")

with app.setup(hide_code=True):
    import altair as alt
    import marimo as mo

    import robotslib
    from robotslib import ui
    from robotslib.analysis.examples import sample_urls
    from robotslib.app import panels
    from robotslib.app.explainer import Explainer
    from robotslib.app.page import essay
    from robotslib.course import teaching


@app.cell(hide_code=True)
def title_and_inputs(explainer, get_scenario, upload_buttons):
    _title = essay("""
    # Why is this URL blocked?

    A bot picks **one group** of a robots.txt, finds the rules in it that **match** the URL, and
    obeys the **longest**. Paste your own file over the example on the left, and click a square of
    the heatmap. Every cell below follows, and so does any of yours that uses `robots` or `why`.
    """)
    mo.vstack([_title or "", panels.inputs(explainer, get_scenario(), upload_buttons)], gap=0)


@app.cell
def heatmap(explainer, get_view, matrix):
    def _chart(matrix):
        return matrix.chart()  # Add .transform_filter(alt.datum.verdict == "blocked")

    panels.heatmap(explainer, matrix, get_view(), _chart)


@app.cell(hide_code=True)
def answer(explainer, why):
    panels.answer(explainer, why)


@app.cell(hide_code=True)
def toolbar(explainer, get_notices, get_results, get_scenario, get_view, upload_buttons):
    panels.top(explainer, get_scenario(), get_view(), get_results(), get_notices(), upload_buttons)


@app.cell(hide_code=True)
def steps(explainer, matrix, why):
    panels.steps(explainer, matrix, why)


@app.cell(hide_code=True)
def about_the_group():
    essay("""
    ## How it got there

    The bot fetches the site's file, and keeps only the URL's path and query. Then it makes three
    moves, each of which is a function below. The functions are yours to change.

    **The group.** A bot looks for its own name, then for one that it falls back to, then for `*`.
    It stops at the first that the file has, and reads no other group.
    """)


@app.function
def rules_for(bot, robots):
    names = [name for name in bot.group_names if robots.has_group_for(name, bot)]
    return robots.rules_under(names[0], bot) if names else []


@app.cell
def the_group(why):
    mo.stop(ui.is_app())
    mo.vstack(why.steps[:3])  # The file, the URL and the group


@app.cell(hide_code=True)
def about_the_matching_rules():
    essay("""
    **The matching rules.** A rule of that group matches if the path starts with its pattern, in
    which `*` is any text and a closing `$` is the end.
    """)


@app.function
def matching(rules, path):
    return [rule for rule in rules if robotslib.matches(rule.pattern, path)]


@app.cell
def the_matching_rules(why):
    mo.stop(ui.is_app())
    why.step("Rules")


@app.cell(hide_code=True)
def about_the_winner():
    essay("""
    **The winner.** The longest of those decides, and on a tie Allow does. With none, the URL is
    allowed.
    """)


@app.function
def winner(rules):
    return max(rules, key=lambda rule: (rule.length, rule.allow), default=None)


@app.cell
def the_winner(why):
    mo.stop(ui.is_app())
    mo.vstack([why.step("Winner") or "", why.step("Meaning") or ""])


@app.cell(hide_code=True)
def about_the_lengths():
    essay("""
    ## Why the longest

    A longer pattern says more about the URL, so it is taken for the exception. These are the rules
    that your `matching` finds, in the order of the file.
    """)


@app.cell
def the_lengths(why):
    mo.stop(ui.is_app())
    _rules = matching(rules_for(why.bot, why.robots), why.path)
    _bars = [{"rule": str(rule), "length": rule.length, "allows": rule.allow} for rule in _rules]
    alt.Chart({"values": _bars}).mark_bar().encode(
        x="length:Q",
        y=alt.Y("rule:N", sort=None, title=None),
        color=alt.Color("allows:N").scale(domain=[True, False], range=["#0072b2", "#c24e00"]),
    )


@app.cell(hide_code=True)
def about_other_readings():
    essay("""
    ## What if bots read it otherwise?

    Here your three functions judge the URLs, and the heatmap shows where the bots would dispute
    them. As written, that is nowhere. Now try what many people believe:

    - **The first match wins:** in `winner`, return `rules[0] if rules else None`.
    - **Case does not count:** in `matching`, compare `rule.pattern.lower()` with `path.lower()`.
    - **A bot reads `*` as well:** in `rules_for`, add `robots.rules_under("*", bot)` to its rules.
    """)


@app.function
def my_verdict(bot, robots, path):
    rule = winner(matching(rules_for(bot, robots), path))
    return "blocked" if rule and not rule.allow else "allowed"


@app.cell
def the_disputes(bots, robots, urls):
    mo.stop(ui.is_app() or not robots.status.is_file)
    disputes = []
    for _square in robots.matrix(bots, urls[:50]).records():  # Of a long list, the first 50.
        if _square["verdict"] in ("allowed", "blocked"):
            _path = robots.address(_square["url"]).path
            _mine = my_verdict(robotslib.find_bot(_square["bot"]), robots, _path)
            _says = "the same" if _mine == _square["verdict"] else f"{_mine}, and the bot does not"
            disputes.append({"url": _square["url"], "bot": _square["bot"], "you say": _says})

    alt.Chart({"values": disputes}).mark_rect(stroke="white").encode(
        x=alt.X("bot:N", sort=None, title=None).axis(orient="top", labelAngle=-40),
        y=alt.Y("url:N", sort=None, title=None),
        color=alt.Color("you say:N")
        .scale(
            domain=["the same", "allowed, and the bot does not", "blocked, and the bot does not"],
            range=["#d4d7dc", "#0072b2", "#c24e00"],
        )
        .legend(orient="bottom"),
    )
    return (disputes,)


@app.cell(hide_code=True)
def about_the_values():
    essay("""
    ## What goes in

    `robots` is the file in the editor. To use one from your disk, write
    `robots = robotslib.load("robots.txt")`: the heatmap, the tabs and the downloads all follow.
    Until you give `urls`, some are made up from the file's rules. `matrix` has every bot's verdict
    on every URL, and `why` the reasons for the selected square: try `print(why)`.
    """)


@app.cell
def file(get_file):
    robots = get_file()
    return (robots,)


@app.cell
def addresses(get_scenario, robots):
    urls = get_scenario().urls or sample_urls(robots)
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
def about_what_if():
    essay("""
    ## What if?

    An edit gives a new file, and leaves the editor alone. Change the rule below and run the cell:
    it shows what would change over every possible URL, and the heatmap that would result.
    """)


@app.cell
def what_if(bots, robots, urls):
    mo.stop(ui.is_app())
    draft = robots.add_rule("Disallow: /cart/", bot="Googlebot")
    mo.vstack([robotslib.diff(robots, draft), draft.matrix(bots, urls)])
    return (draft,)


@app.cell(hide_code=True)
def about_the_whole_file():
    essay("""
    ## The whole file

    The tabs answer questions about every possible URL, once you pause. In a cell of your own they
    are `robotslib.overview`, `diff`, `lint`, `check` and `ai_policy`.
    """)


@app.cell
def open_tab(explainer, get_results, get_scenario, get_view, upload_buttons):
    panels.open_tab(explainer, get_scenario(), get_view(), get_results(), upload_buttons)


@app.cell(hide_code=True)
def about_the_chores():
    essay("""
    ## Chores

    `explainer` makes the controls once, and they set the states: the file, which changes with each
    key; the rest of the scenario; how it is looked at; what slow tasks found; and notices.
    """)


@app.cell(hide_code=True)
def connection():
    explainer = Explainer()
    get_file, get_scenario = explainer.work.get_file, explainer.work.get_scenario
    get_view, get_has_opened = explainer.work.get_view, explainer.get_has_opened
    get_results, get_notices = explainer.get_results, explainer.get_notices
    panels.connection(explainer)
    return explainer, get_file, get_has_opened, get_notices, get_results, get_scenario, get_view


@app.cell(hide_code=True)
def uploads(explainer, get_scenario):
    upload_buttons = panels.upload_buttons(explainer, get_scenario())
    return (upload_buttons,)


@app.cell(hide_code=True)
def following(explainer, get_results, matrix, why):
    panels.following(explainer, matrix, why, get_results())


@app.cell(hide_code=True)
def footer(explainer, get_has_opened):
    mo.vstack([teaching.panel(explainer, get_has_opened()) or "", panels.footer(explainer)], gap=0)


if __name__ == "__main__":
    app.run()
