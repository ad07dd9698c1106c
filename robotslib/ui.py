"""The editor and the heatmap, for anybody's marimo notebook. The explainer uses the same two.

Neither keeps anything on the server, so a notebook can have several, and a server many visitors.
"""

import textwrap
from hashlib import sha256
from typing import Any, NoReturn

import marimo as mo

from robotslib.analysis.diff.comparison import Comparison
from robotslib.app.widgets.editor import Edit, Editor
from robotslib.errors import RobotsError
from robotslib.explanation import Explanation
from robotslib.matrix import Matrix
from robotslib.robots import MAX_FILE_SIZE, Robots, parse
from robotslib.sources.transport import IN_BROWSER
from robotslib.views import heatmaps, marks
from robotslib.views.grids import MOST_ROWS, Grid
from robotslib.views.notebook import first_rows

__all__ = ["editor", "heatmap", "is_app"]

# marimo copies a control for these, and takes the copy's raw value, so ours would never be seen.
_NO_COPY = (
    "This control does not work in “mo.ui.array”, “mo.ui.dictionary”, a batch or a form. "
    "Give each one its own variable, and arrange them with “mo.hstack”."
)


class editor(mo.ui.anywidget):
    """A robots.txt to type in. Cells that use its `value` run again with each key.

    Args:
        file: What the editor starts with: a `Robots`, text or bytes.
        label: Its name, which is shown above it.
        keeps_text: Whether the browser's tab keeps what is typed. That text then comes back when
            the cell runs again with the same `file` and `label`, and after a reload.

    Raises:
        RobotsError: If the file is over 5 MiB, or the editor is put into `mo.ui.array` or a form.
    """

    def __init__(
        self, file: Robots | str | bytes = "", label: str = "robots.txt", keeps_text: bool = False
    ) -> None:
        self._first = self._file = file if isinstance(file, Robots) else parse(file)
        self._marked: Explanation | None = None
        self._editor = Editor(label, self._take, runs_cells=True)
        self._editor.shows_label = True
        if keeps_text:
            self._editor.tab_slot = f"editor:{label}:{sha256(self._first.content).hexdigest()}"
        self._show()
        super().__init__(self._editor)

    def __deepcopy__(self, memo: object) -> NoReturn:
        raise RobotsError(_NO_COPY)

    @property  # type: ignore[misc]
    def value(self) -> Robots:  # type: ignore[override]
        """The file as it stands in the editor."""
        return self._file

    @property
    def marked(self) -> Explanation | None:
        """What `mark` was last given. Pass it to `heatmap`, and the choice outlasts an edit."""
        return self._marked

    def mark(self, why: Explanation) -> None:
        """Mark the group and the rules, if the explanation is about this editor's text."""
        if not isinstance(why, Explanation):
            raise RobotsError("Give an explanation, such as the heatmap's “value”.")
        self._marked = why
        self._show()

    def _take(self, edit: Edit) -> None:
        if edit.content == self._first.content:
            self._file = self._first
        elif len(edit.content) > MAX_FILE_SIZE:
            mo.status.toast("That would make the file larger than 5 MiB, so we undid it.")
            self._show()
        else:
            self._file = self._file.with_content(edit.content)

    def _show(self) -> None:
        why, content = self._marked, self._file.content
        if why and why.robots.content == content:
            self._editor.show(content, marks.marks_of(why))
            self._editor.reveal(marks.deciding_line(why), (why.bot, why.path))
        else:
            self._editor.show(content, marks.plain_marks(self._file))


class heatmap(mo.ui.altair_chart):
    """The verdicts of a matrix or a comparison, to click on.

    Args:
        verdicts: What `robots.matrix` or `compare` gives. Up to 50 of its URLs are shown.
        selected: The square to start on. A chart that is drawn again forgets its click.
        chart: A changed `verdicts.chart()` to show.

    Raises:
        RobotsError: If there is no bot or no URL, or the heatmap is put into an array or a form.
    """

    def __init__(
        self,
        verdicts: Matrix | Comparison,
        selected: Explanation | None = None,
        chart: Any = None,
    ) -> None:
        if not isinstance(verdicts, Matrix | Comparison):
            raise RobotsError("Give a matrix or a comparison, such as “robots.matrix(bots, urls)”.")
        if not isinstance(selected, Explanation | None):
            raise RobotsError("“selected” takes an explanation, such as “editor.marked”.")
        grid, note = first_rows(verdicts, None if chart is not None else MOST_ROWS)
        if not (grid.rows and grid.columns):
            raise RobotsError("A heatmap needs at least one bot and one URL.")
        self._verdicts, self._grid = verdicts, _with_selection(grid, verdicts, selected)
        if chart is None:
            chart = heatmaps.chart(self._grid)
            answer = [verdicts.summary] if isinstance(verdicts, Comparison) else []
            if lines := textwrap.wrap(heatmaps.as_text(" ".join([*answer, note])), 90):
                chart.title = {"text": lines, "color": "currentColor", "anchor": "start"}
        elif chart.data == heatmaps.data_of(grid):
            chart = chart.copy(deep=False)
            chart.data = heatmaps.data_of(self._grid)
        super().__init__(heatmaps.for_page(chart), chart_selection=False, legend_selection=False)

    def __deepcopy__(self, memo: object) -> NoReturn:
        raise RobotsError(_NO_COPY)

    @property  # type: ignore[misc]
    def value(self) -> Explanation:  # type: ignore[override]
        """The reasons for the square that was clicked, or else the selected or the first one."""
        grid = self._grid
        column, row = (
            heatmaps.clicked_square(grid, self.selections) or grid.selected_square or (0, 0)
        )
        if isinstance(self._verdicts, Comparison):
            return self._verdicts.explain(grid.columns[column].title, grid.addresses[row])
        return self._verdicts.explain(grid.bots[column], grid.addresses[row])


def _with_selection(grid: Grid, verdicts: Matrix | Comparison, why: Explanation | None) -> Grid:
    """Where the bot, the file or the URL has gone, the first takes its place."""
    bot = why.bot if why and why.bot in grid.bots else grid.bots[0]
    urls = [url for url in (why.address.text, why.path) if url in grid.rows] if why else []
    grid = grid._replace(selected=(bot, urls[0] if urls else grid.rows[0]))
    if isinstance(verdicts, Matrix):
        return grid

    def likeness(name: str) -> tuple[bool, bool]:
        file = verdicts.matrices[name].robots
        return bool(why and file.source == why.robots.source), bool(why and file == why.robots)

    names = [column.title for column in grid.columns]
    return grid._replace(selected_file=max(names, key=likeness))


def is_app() -> bool:
    """Whether the notebook is served by `marimo run` or as a static site, with no code on show."""
    return mo.app_meta().mode == "run" or IN_BROWSER
