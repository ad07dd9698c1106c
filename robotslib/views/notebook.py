"""Results as the last expression of a marimo or Jupyter cell."""

from collections.abc import Iterable

from markupsafe import Markup

from robotslib.analysis.diff.changes import Diff, diff
from robotslib.analysis.diff.comparison import Comparison
from robotslib.analysis.diff.impacts import Impacts
from robotslib.analysis.expectations.outcomes import Outcomes
from robotslib.analysis.fix import Fix
from robotslib.analysis.lint.findings import Finding, Findings
from robotslib.analysis.overview.summary import Overview
from robotslib.analysis.policy.reading import Policy
from robotslib.analysis.triage import Triage
from robotslib.explain.steps import Step
from robotslib.explanation import Explanation
from robotslib.matrix import Matrix
from robotslib.parser import Rule
from robotslib.robots import Robots
from robotslib.urls import without_logins
from robotslib.views.answer import whole_step
from robotslib.views.grids import MOST_ROWS, Grid, comparison_grid, verdict_grid
from robotslib.views.html import STYLE, Macros, prose
from robotslib.views.listing import excerpt

_macros, _explanation, _changes, _results = (
    Macros(f"views/templates/{name}.html")
    for name in ("macros", "explanation", "changes", "results")
)


def as_html(result: object) -> str:
    return _styled(_draw(result))


def for_marimo(result: object) -> object:
    """In marimo a matrix is an Altair heatmap. Elsewhere it is a table, which needs no scripts."""
    import marimo as mo

    from robotslib.views import heatmaps

    if not isinstance(result, Matrix | Comparison):
        return mo.Html(as_html(result))
    grid, note = first_rows(result)
    if not (grid.rows and grid.columns):
        return mo.Html(as_html(result))
    chart = mo.ui.altair_chart(heatmaps.for_page(heatmaps.chart(grid)), legend_selection=False)
    opening = _results.comparison(result) if isinstance(result, Comparison) else Markup()
    return mo.vstack([mo.Html(_styled(opening + prose(note))), chart])


def beside_the_bot(
    why: Explanation, yours: Iterable[Rule] | Rule | None, bots: Iterable[Rule] | Rule | None
) -> object:
    """For a notebook that teaches: the rules that a reader's function gives, beside the bot's."""
    import marimo as mo

    mine, theirs = ({each} if isinstance(each, Rule) else set(each or ()) for each in (yours, bots))
    # Of a long file, the rules on which the two differ are those to show.
    shown = sorted(sorted(mine | theirs, key=lambda rule: rule in mine and rule in theirs)[:12])
    rows = [(rule, rule in mine, rule in theirs) for rule in shown]
    left_out = len(mine | theirs) - len(shown)
    return mo.Html(_styled(_explanation.beside_the_bot(why, rows, mine == theirs, left_out)))


def _styled(html: Markup) -> str:
    """A plain string: marimo can't send a subclass of one, such as Markup."""
    return f'<style>{STYLE}</style><div class="rl">{without_logins(str(html))}</div>'


def _draw(result: object) -> Markup:
    match result:
        case Explanation():
            return _explanation.whole(result)
        case Step():
            return _explanation.step(whole_step(result), False)
        case Matrix():
            grid, note = first_rows(result)
            return _results.grid_table(grid) + note
        case Comparison():
            grid, note = first_rows(result)
            return _results.comparison(result) + _results.grid_table(grid) + note
        case Robots():
            return _macros.file_listing(excerpt(result))
        case Diff():
            return _changes.changes(result)
        case Impacts():
            return _changes.on_urls(result)
        case Fix():
            return _changes.preview(result, diff(result.before, result.after))
        case Overview():
            return _results.overview(result)
        case Findings():
            return _results.problems(result)
        case Finding():
            return _results.finding(result)
        case Policy():
            return _results.policy(result)
        case Triage():
            return _results.triage(result)
        case Outcomes():
            return _results.outcomes(result)
        case _:
            return prose(result)


def first_rows(result: Matrix | Comparison, most: int | None = MOST_ROWS) -> tuple[Grid, str]:
    """A grid that is short enough to show, and a sentence on the URLs that it leaves out."""
    total = len(result.urls) if isinstance(result, Comparison) else len(result.addresses)
    shown = min(total, most or total)
    if isinstance(result, Comparison):
        grid = comparison_grid(result, shown)
        note = f"{shown} of {total:,} URLs, chosen to show the differences."
    else:
        grid = verdict_grid(result.part(range(shown)))
        note = f"The first {shown} of {total:,} URLs."
    return grid, note if shown < total else ""
