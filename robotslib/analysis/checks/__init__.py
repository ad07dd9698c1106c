"""The lint checks, by what they look at."""

from robotslib.analysis.checks import file, groups, idle, keys, names, reach, values

__all__ = ["file", "groups", "idle", "keys", "names", "reach", "values"]
