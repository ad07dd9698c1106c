# /// script
# [tool.marimo.display]
# theme = "system"
# ///

import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Why is this URL blocked?")

with app.setup(hide_code=True):
    import marimo as mo

    import robotslib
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
    obeys the **longest**. Paste your own file over the example on the left, and click a cell. Every
    cell below follows, and so does any of yours that uses `robots`, `matrix` or `why`.
    """)
    mo.vstack([_title or "", panels.inputs(explainer, get_scenario(), upload_buttons)], gap=0)


@app.cell
def heatmap(explainer, get_view, matrix):
    panels.heatmap(explainer, matrix, get_view())


@app.cell
def answer(explainer, why):
    panels.answer(explainer, why)


@app.cell(hide_code=True)
def toolbar(explainer, get_notices, get_results, get_scenario, get_view, upload_buttons):
    panels.top(explainer, get_scenario(), get_view(), get_results(), get_notices(), upload_buttons)


@app.cell(hide_code=True)
def about_the_address():
    essay("""
    ## How it got there

    The bot fetches the site's file, and keeps only the URL's path and query: `why.path`.
    """)


@app.cell
def file_and_address(explainer, why):
    panels.file_and_address(explainer, why)


@app.cell(hide_code=True)
def about_the_group():
    essay("""
    **Move 1: the group.** A bot looks for its own name, then for one that it falls back to, then
    for `*`. It stops at the first that the file has, and reads no other group.
    """)


@app.cell
def the_group(explainer, why):
    names_tried = why.lookups  # each has a name, its lines, and "absent", "chosen" or "ignored"
    panels.group(explainer, why, names_tried)
    return (names_tried,)


@app.cell(hide_code=True)
def about_the_matching_rules():
    essay("""
    **Move 2: the matching rules.** A rule of that group matches if the path starts with its
    pattern, in which `*` is any text and a closing `$` is the end.
    """)


@app.cell
def the_matching_rules(explainer, why):
    matching_rules = why.choice.rulebook.matches(why.path)
    panels.matching_rules(explainer, why, matching_rules)
    return (matching_rules,)


@app.cell(hide_code=True)
def about_the_winner():
    essay("""
    **Move 3: the winner.** The longest of those decides, and on a tie Allow does. With none, the
    URL is allowed. Change `max` to `min` below, and the step says that a bot would not agree.
    """)


@app.cell
def the_winner(explainer, matching_rules, why):
    longest_rule = max(matching_rules, key=lambda rule: (rule.length, rule.allow), default=None)
    panels.winner(explainer, why, longest_rule)
    return (longest_rule,)


@app.cell
def the_meaning(explainer, why):
    panels.meaning(explainer, why)


@app.cell(hide_code=True)
def about_the_values():
    essay("""
    ## What goes in

    `robots` is the file in the editor. To use one from your disk, write
    `robots = robotslib.load("robots.txt")`: the heatmap, the tabs and the downloads all follow.
    Until you give `urls`, some are made up from the file's rules. `matrix` has every bot's verdict
    on every URL, and `why` the reasons for the selected cell: try `print(why)`.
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
def what_if(bots, explainer, robots, urls):
    mo.stop(not explainer.is_editing)
    draft = robots.add_rule("Disallow: /cart/", bot="Googlebot")
    mo.vstack([robotslib.diff(robots, draft), draft.matrix(bots, urls[:15]).chart()])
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

    `explainer` makes the controls once, and they set five states: the file, which changes with each
    key; the rest of the scenario; how it is looked at; what slow tasks found; and notices.
    """)


@app.cell(hide_code=True)
def connection():
    explainer = Explainer()
    get_file, get_scenario = explainer.work.get_file, explainer.work.get_scenario
    get_view = explainer.work.get_view
    get_results, get_notices = explainer.get_results, explainer.get_notices
    panels.connection(explainer)
    return explainer, get_file, get_notices, get_results, get_scenario, get_view


@app.cell(hide_code=True)
def uploads(explainer, get_scenario):
    upload_buttons = panels.upload_buttons(explainer, get_scenario())
    return (upload_buttons,)


@app.cell(hide_code=True)
def following(explainer, get_results, matrix, why):
    panels.following(explainer, matrix, why, get_results())


@app.cell(hide_code=True)
def footer(explainer):
    mo.vstack([teaching.panel(explainer) or "", panels.footer(explainer)], gap=0)


if __name__ == "__main__":
    app.run()
