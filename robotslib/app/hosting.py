"""Where the notebooks are running: under plain marimo, on our server, or in the browser."""

import sys
from dataclasses import dataclass

from robotslib.sources.scenarios import Scenario

IN_BROWSER = sys.platform == "emscripten"


@dataclass
class Settings:
    """What our server tells the notebooks. Under plain marimo these defaults hold."""

    serves_both: bool = IN_BROWSER
    """Whether the course is at `lessons/` beside the explainer."""
    opening: Scenario | None = None
    """The file or site that was named on the command line."""
    message: str = ""
    """Why that site could not be opened."""


settings = Settings()
