"""How a result shows itself as the last expression of a notebook cell.

The views are looked up by name at the moment of display. That keeps `import robotslib` light, and
it is the only place where the core reaches up to them.
"""

from importlib import import_module


class Displayable:
    """A result that marimo and Jupyter draw."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return str(import_module("robotslib.views.notebook").as_html(self))

    def _display_(self) -> object:
        return import_module("robotslib.views.notebook").for_marimo(self)
