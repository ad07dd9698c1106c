"""Moved to `robotslib.robots` and `robotslib.verdicts`."""

from robotslib.robots import Matrix as Matrix
from robotslib.verdicts import Cell as Cell
from robotslib.verdicts import Column as Column
from robotslib.verdicts import Verdict as Verdict
from robotslib.verdicts import as_text_field as as_text_field
