"""marimo's controls, set up for our pages."""

from collections.abc import Callable

import marimo as mo
from markupsafe import Markup

from robotslib.app.old.state import Filling
from robotslib.edits import editable_text
from robotslib.views import heatmaps
from robotslib.views.html import does


def show(*parts: Markup | mo.Html) -> mo.Html:
    """HTML fragments and controls as a cell's output. Markdown would eat a pattern's stars."""
    body = "".join(part.text if isinstance(part, mo.Html) else part for part in parts)
    return mo.Html(f'<div class="rl">{body}</div>' if body.strip() else "")


def named(name: str, control: mo.Html) -> Markup:
    """A text box with a name for screen readers, where a heading already shows one."""
    return Markup('<div data-name="{}">{}</div>').format(name, Markup(control.text))


def robots_editor(
    filling: Filling, on_change: Callable[[str], None], height: int | None = None
) -> mo.ui.code_editor:
    return mo.ui.code_editor(
        editable_text(filling.content),
        language="properties",
        placeholder="Paste or type a robots.txt",
        min_height=height or 170,
        max_height=height,
        show_copy_button=False,
        debounce=False,  # A debounce would lose the last keys before a click.
        on_change=on_change,
    )


def url_box(filling: Filling, on_change: Callable[[str], None]) -> mo.ui.text_area:
    return mo.ui.text_area(
        editable_text(filling.content),
        placeholder="URLs or paths, one a line",
        rows=5,
        debounce=False,
        full_width=True,
        on_change=on_change,
    )


def heatmap(grid: heatmaps.Grid, on_pick: Callable[[str, str], None]) -> mo.ui.altair_chart:
    """A chart that tells which bot and row was clicked."""

    def on_change(_: object) -> None:
        # With plain data, the chart's `value` is all of the data. Only `selections` tells.
        if cell := heatmaps.picked(grid, chart.selections.get(heatmaps.PICK, {})):
            on_pick(cell[0].name, cell[1])

    chart = mo.ui.altair_chart(
        heatmaps.chart(grid), chart_selection=False, legend_selection=False, on_change=on_change
    )
    return chart


def framed(chart: mo.Html, follows_review: bool = False) -> Markup:
    """A chart that takes the arrow keys, or else one that is dimmed while its review is stale."""
    if follows_review:
        return Markup('<div class="rl-chart rl-follows-review">{}</div>').format(Markup(chart.text))
    return Markup(
        '<div class="rl-chart rl-keys" tabindex="0" role="application" {} '
        'aria-label="Heatmap. The arrow keys choose a cell.">{}</div>'
    ).format(does("move"), Markup(chart.text))
