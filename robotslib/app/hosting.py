"""Where the notebooks are running: under plain marimo, on our server, or in the browser."""

from dataclasses import dataclass

import marimo as mo

from robotslib.app.scenario import Scenario
from robotslib.sources.transport import IN_BROWSER as IN_BROWSER


@dataclass
class HostSettings:
    """What our server tells the notebooks. Under plain marimo these defaults hold."""

    serves_both: bool = IN_BROWSER
    """Whether the course is at `lessons/` beside the explainer."""
    opening: Scenario | None = None
    """The file or site that was named on the command line."""
    message: str = ""
    """Why that site could not be opened."""


settings = HostSettings()


def is_editing() -> bool:
    """Whether the notebook is open in marimo's editor. In a browser marimo says so of apps too."""
    return mo.app_meta().mode == "edit" and not IN_BROWSER
