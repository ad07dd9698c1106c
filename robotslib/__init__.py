"""Read a robots.txt as crawlers do, and say why each verdict is what it is."""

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
    "Explanation",
    "Matrix",
    "NotCoveredError",
    "Purpose",
    "Robots",
    "RobotsError",
    "Rule",
    "find_bot",
    "parse",
]
