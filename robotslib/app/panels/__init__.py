"""The explainer's panels. Each is a function from the notebook's values to a cell's output.

A panel makes a small typed value that holds its words and its buttons. The template of the same
name, in `app/templates/`, only loops over that value and prints it.
"""

from robotslib.app.panels.answers import answer
from robotslib.app.panels.chores import connection, footer, lay_out_app, upload_buttons
from robotslib.app.panels.heatmaps import heatmap
from robotslib.app.panels.sidebar import inputs
from robotslib.app.panels.tabs import open_tab
from robotslib.app.panels.toolbar import top

__all__ = [
    "answer",
    "connection",
    "footer",
    "heatmap",
    "inputs",
    "lay_out_app",
    "open_tab",
    "top",
    "upload_buttons",
]
