"""A line to type in, with its button beside it.

marimo's text box acts when it loses the focus too, which must not start a fetch, and its form
stacks the button underneath.
"""

from collections.abc import Callable

import traitlets

from robotslib.app.widgets.widget import STATIC, Widget


class Field(Widget):
    """It acts on Enter or on its button."""

    _esm = (STATIC / "field.js").read_text("utf-8")
    _css = (STATIC / "field.css").read_text("utf-8")
    words = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        label: str,
        placeholder: str,
        button: str,
        on_change: Callable[[str], None],
    ) -> None:
        super().__init__(words={"label": label, "placeholder": placeholder, "button": button})
        self._on_change = on_change

    def on_submit(self, text: str) -> None:
        self._on_change(text)
