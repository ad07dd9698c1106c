"""How a result shows itself as the last expression of a notebook cell.

The views are imported at the moment of display, which keeps `import robotslib` light.
"""


class Displayable:
    """A result that marimo and Jupyter draw."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from robotslib.views.notebook import as_html

        return as_html(self)

    def _display_(self) -> object:
        from robotslib.views.notebook import for_marimo

        return for_marimo(self)
