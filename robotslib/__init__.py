"""Read a robots.txt as crawlers do, and say why each verdict is what it is."""

import sys
from typing import TYPE_CHECKING

from robotslib.analysis.diff.changes import Diff, diff
from robotslib.analysis.diff.impacts import Impacts
from robotslib.analysis.lint.findings import Finding, Findings
from robotslib.analysis.lint.linting import lint
from robotslib.analysis.overview.summary import Overview, overview
from robotslib.analysis.policy.reading import Policy, ai_policy, set_policy
from robotslib.bots import CATALOGUE, DEFAULT_BOTS, Bot, Purpose, find_bot
from robotslib.edit.fix import Fix
from robotslib.edit.suggestions import suggest
from robotslib.errors import NotCoveredError, RobotsError
from robotslib.parser import Rule
from robotslib.robots import Explanation, Matrix, Robots, parse

if TYPE_CHECKING:
    from robotslib.sources.fetching import fetch
    from robotslib.sources.files import load
    from robotslib.sources.lists.reading import read_urls
    from robotslib.sources.resources import page_resources
    from robotslib.sources.sitemaps import load_sitemaps

__all__ = [
    "CATALOGUE",
    "DEFAULT_BOTS",
    "Bot",
    "Diff",
    "Explanation",
    "Finding",
    "Findings",
    "Fix",
    "Impacts",
    "Matrix",
    "NotCoveredError",
    "Overview",
    "Policy",
    "Purpose",
    "Robots",
    "RobotsError",
    "Rule",
    "ai_policy",
    "diff",
    "fetch",
    "find_bot",
    "lint",
    "load",
    "load_sitemaps",
    "overview",
    "page_resources",
    "parse",
    "read_urls",
    "set_policy",
    "suggest",
]


if sys.platform == "emscripten":
    from robotslib.serving.site import first_use

    first_use.install()


def __getattr__(name: str) -> object:
    """The sources need httpx or a file reader, so each is imported when it is first used."""
    if name == "fetch":
        from robotslib.sources.fetching import fetch

        return fetch
    if name == "load":
        from robotslib.sources.files import load

        return load
    if name == "load_sitemaps":
        from robotslib.sources.sitemaps import load_sitemaps

        return load_sitemaps
    if name == "page_resources":
        from robotslib.sources.resources import page_resources

        return page_resources
    if name == "read_urls":
        from robotslib.sources.lists.reading import read_urls

        return read_urls
    raise AttributeError(f"module 'robotslib' has no attribute {name!r}")
