"""Results as the last expression of a marimo or Jupyter cell."""

from markupsafe import Markup

from robotslib.analysis.diff.changes import Diff, diff
from robotslib.analysis.diff.impacts import Impacts
from robotslib.analysis.expectations import Outcomes
from robotslib.analysis.lint.findings import Finding, Findings
from robotslib.analysis.overview.summary import Overview
from robotslib.analysis.policy.reading import Policy
from robotslib.edit.fix import Fix
from robotslib.explanation import Explanation
from robotslib.matrix import Matrix
from robotslib.robots import Robots
from robotslib.urls import without_logins
from robotslib.views.grids import verdict_grid
from robotslib.views.html import STYLE, Macros, prose
from robotslib.views.listing import excerpt

_MOST_URLS = 50
_macros, _explanation, _changes, _results = (
    Macros(f"views/templates/{name}.html")
    for name in ("macros", "explanation", "changes", "results")
)


def as_html(result: object) -> str:
    """A plain string: marimo can't send a subclass of one, such as Markup."""
    return f'<style>{STYLE}</style><div class="rl">{without_logins(str(_draw(result)))}</div>'


def for_marimo(result: object) -> object:
    """In marimo a matrix is an Altair heatmap. Elsewhere it is a table, which needs no scripts."""
    import marimo as mo

    if not isinstance(result, Matrix) or not (result.addresses and result.bots):
        return mo.Html(as_html(result))
    first, note = _first_urls(result)
    return mo.vstack(
        [mo.ui.altair_chart(first.chart(), legend_selection=False), mo.Html(as_html(note))]
    )


def _draw(result: object) -> Markup:
    match result:
        case Explanation():
            return _explanation.whole(result)
        case Matrix():
            first, note = _first_urls(result)
            return _results.grid_table(verdict_grid(first)) + note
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
        case Outcomes():
            return _results.outcomes(result)
        case _:
            return prose(result)


def _first_urls(matrix: Matrix) -> tuple[Matrix, str]:
    total = len(matrix.addresses)
    note = f"The first {_MOST_URLS} of {total:,} URLs." if total > _MOST_URLS else ""
    return matrix.part(range(min(total, _MOST_URLS))), note
