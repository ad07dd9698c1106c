"""Results as the last expression of a marimo or Jupyter cell."""

from markupsafe import Markup

from robotslib.analysis.diff.changes import Diff, diff
from robotslib.analysis.diff.impacts import Impacts
from robotslib.analysis.lint.findings import Finding, Findings
from robotslib.analysis.overview.summary import Overview
from robotslib.analysis.policy.reading import Policy
from robotslib.edit.fix import Fix
from robotslib.robots import Explanation, Matrix, Robots
from robotslib.views import changes, grids, tables
from robotslib.views.explanation import explanation
from robotslib.views.html import prose, without_buttons
from robotslib.views.listing import plain_listing
from robotslib.views.overview import overview
from robotslib.views.policy import policy
from robotslib.views.problems import problems
from robotslib.views.style import RESULTS

_MOST_URLS = 50


def as_html(result: object) -> str:
    return _styled(without_buttons(lambda: _draw(result)))


def for_marimo(result: object) -> object:
    """In marimo a matrix is an Altair heatmap. Elsewhere it is a table, which needs no scripts."""
    import marimo as mo

    from robotslib.views.heatmaps import chart

    if not isinstance(result, Matrix) or not (result.addresses and result.bots):
        return mo.Html(as_html(result))
    grid, note = _first_urls(result)
    return mo.vstack(
        [mo.ui.altair_chart(chart(grid), legend_selection=False), mo.Html(_styled(note))]
    )


def _styled(body: Markup) -> str:
    """A plain string: marimo can't send a subclass of one, such as Markup."""
    return f'<style>{RESULTS}</style><div class="rl">{body}</div>'


def _draw(result: object) -> Markup:
    match result:
        case Explanation():
            return explanation(result)
        case Matrix():
            grid, note = _first_urls(result)
            return tables.grid_table(grid) + note
        case Robots():
            return plain_listing(result)
        case Diff():
            return changes.changes(result)
        case Impacts():
            return changes.on_urls(result)
        case Overview():
            return overview(result)
        case Findings():
            return problems(result)
        case Finding():
            return problems(Findings([result]))
        case Fix():
            return changes.preview(result, diff(result.before, result.after))
        case Policy():
            return policy(result)
        case _:
            return prose(result)


def _first_urls(matrix: Matrix) -> tuple[grids.Grid, Markup]:
    total = len(matrix.addresses)
    note = f"The first {_MOST_URLS} of {total:,} URLs." if total > _MOST_URLS else ""
    return grids.verdict_grid(matrix.part(range(min(total, _MOST_URLS)))), prose(note)
