"""How a result shows itself: printed, or as the last expression of a notebook cell.

What is imported here is imported at the moment of display, which keeps `import robotslib` light.
"""


class Displayable:
    """A result that `print`, marimo and Jupyter show, with no password in it."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        """Jupyter saves a result's `repr`, and a list's or a dataclass's own has every field."""
        cls.__repr__ = Displayable.__str__  # type: ignore[assignment,method-assign]

    def _as_text(self) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        from robotslib.urls import without_logins

        return without_logins(self._as_text())

    def _repr_html_(self) -> str:
        from robotslib.views.notebook import as_html

        return as_html(self)

    def _display_(self) -> object:
        from robotslib.views.notebook import for_marimo

        return for_marimo(self)
