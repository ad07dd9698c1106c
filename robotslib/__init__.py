"""Read a robots.txt as crawlers do, and say why each verdict is what it is."""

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
    "find_bot",
    "lint",
    "parse",
    "set_policy",
    "suggest",
]
