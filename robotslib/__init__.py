"""Read a robots.txt as crawlers do, and say why each verdict is what it is."""

from importlib import import_module
from typing import TYPE_CHECKING

from robotslib.analysis.changes import Diff, diff
from robotslib.analysis.findings import Finding
from robotslib.analysis.lint import lint
from robotslib.analysis.policy import ai_policy, set_policy
from robotslib.analysis.suggestions import suggest
from robotslib.bots import CATALOGUE, DEFAULT_BOTS, Bot, Purpose, find_bot
from robotslib.errors import NotCoveredError, RobotsError
from robotslib.explanation import Explanation
from robotslib.matrix import Matrix
from robotslib.parser import Rule
from robotslib.robots import Robots, parse

if TYPE_CHECKING:
    from robotslib.sources.fetching import fetch
    from robotslib.sources.files import load
    from robotslib.sources.resources import page_resources
    from robotslib.sources.sitemaps import load_sitemaps
    from robotslib.sources.url_lists import read_urls

# These need httpx or a file reader, so they are imported when first used.
_SOURCES = {
    "fetch": "fetching",
    "load": "files",
    "load_sitemaps": "sitemaps",
    "page_resources": "resources",
    "read_urls": "url_lists",
}

__all__ = [
    "CATALOGUE",
    "DEFAULT_BOTS",
    "Bot",
    "Diff",
    "Explanation",
    "Finding",
    "Matrix",
    "NotCoveredError",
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
    "page_resources",
    "parse",
    "read_urls",
    "set_policy",
    "suggest",
]


def __getattr__(name: str) -> object:
    if name not in _SOURCES:
        raise AttributeError(f"module 'robotslib' has no attribute {name!r}")
    return getattr(import_module(f"robotslib.sources.{_SOURCES[name]}"), name)
