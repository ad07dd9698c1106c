"""Moved to `robotslib.robots`."""

from robotslib.robots import Explanation as Explanation
