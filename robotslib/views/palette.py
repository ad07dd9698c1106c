"""Colours that colour-blind readers can tell apart (after Okabe and Ito), on light and on dark."""

from typing import NamedTuple


class Swatch(NamedTuple):
    fill: str
    ink: str


_DARK, _LIGHT = "#16202c", "#ffffff"

ALLOWED_BY_RULE = Swatch("#0072b2", _LIGHT)
ALLOWED = Swatch("#c6e2f4", _DARK)
BLOCKED = Swatch("#c24e00", _LIGHT)
NEUTRAL = Swatch("#d4d7dc", _DARK)
SHARES = tuple(Swatch(fill, _DARK) for fill in ("#fde8d7", "#f9c9a3", "#f2a369", "#e57f33"))
CATEGORIES = (
    Swatch("#e69f00", _DARK),
    Swatch("#007a5a", _LIGHT),
    Swatch("#cc79a7", _DARK),
    Swatch("#f0e442", _DARK),
    Swatch("#332288", _LIGHT),
    Swatch("#882255", _LIGHT),
    Swatch("#44aa99", _DARK),
    Swatch("#999933", _DARK),
)
OTHER = Swatch("#5d6673", _LIGHT)
MARKED = CATEGORIES[0]
SELECTED = "light-dark(#16202c, #ff4fa8)"
"""The ring around the selected square. On a dark page, white would not show beside pale blue."""
