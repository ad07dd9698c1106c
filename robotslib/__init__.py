"""Read a robots.txt as crawlers do, and say why each verdict is what it is."""

from importlib import import_module
from typing import TYPE_CHECKING

from robotslib.analysis.diff.changes import Diff, diff
from robotslib.analysis.diff.comparison import Comparison, compare
from robotslib.analysis.diff.impacts import Impacts
from robotslib.analysis.examples import sample_urls
from robotslib.analysis.expectations.outcomes import Outcomes, check
from robotslib.analysis.expectations.writing import write_rules
from robotslib.analysis.fix import Fix
from robotslib.analysis.lint.findings import Finding, Findings
from robotslib.analysis.lint.linting import lint
from robotslib.analysis.overview.summary import Overview, overview
from robotslib.analysis.policy.editing import set_policy
from robotslib.analysis.policy.reading import Policy, ai_policy
from robotslib.analysis.suggestions import suggest
from robotslib.analysis.tidy import tidy
from robotslib.analysis.triage import Triage, triage
from robotslib.bots import CATALOGUE, DEFAULT_BOTS, Bot, Purpose, find_bot
from robotslib.errors import NotCoveredError, RobotsError
from robotslib.explanation import Explanation
from robotslib.matrix import Matrix
from robotslib.parser import Rule
from robotslib.patterns import matches
from robotslib.robots import Robots, parse

if TYPE_CHECKING:
    from robotslib.sources.fetching import fetch
    from robotslib.sources.files import load
    from robotslib.sources.lists.reading import read_urls
    from robotslib.sources.resources import page_resources
    from robotslib.sources.sitemaps import load_sitemaps
    from robotslib.views.report import client_report

__all__ = [
    "CATALOGUE",
    "DEFAULT_BOTS",
    "Bot",
    "Comparison",
    "Diff",
    "Explanation",
    "Finding",
    "Findings",
    "Fix",
    "Impacts",
    "Matrix",
    "NotCoveredError",
    "Outcomes",
    "Overview",
    "Policy",
    "Purpose",
    "Robots",
    "RobotsError",
    "Rule",
    "Triage",
    "ai_policy",
    "check",
    "client_report",
    "compare",
    "diff",
    "fetch",
    "find_bot",
    "lint",
    "load",
    "load_sitemaps",
    "matches",
    "overview",
    "page_resources",
    "parse",
    "read_urls",
    "sample_urls",
    "set_policy",
    "suggest",
    "tidy",
    "triage",
    "write_rules",
]


_LOADED_LATER = {
    "client_report": "views.report",
    "fetch": "sources.fetching",
    "load": "sources.files",
    "load_sitemaps": "sources.sitemaps",
    "page_resources": "sources.resources",
    "read_urls": "sources.lists.reading",
}


def __getattr__(name: str) -> object:
    """What needs marimo, httpx, Jinja or a file reader is imported when it is first used."""
    if name == "ui":
        return import_module("robotslib.ui")
    if name not in _LOADED_LATER:
        raise AttributeError(f"module 'robotslib' has no attribute {name!r}")
    return getattr(import_module(f"robotslib.{_LOADED_LATER[name]}"), name)
