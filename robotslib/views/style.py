"""The look of results, wherever they are drawn: the palette, and every sheet in `styles/`.

Tints are translucent, to suit light and dark.
"""

from pathlib import Path

from robotslib.views import palette

_COLOURS = f""".rl {{
  --allowed: {palette.ALLOWED_BY_RULE.fill}; --blocked: {palette.BLOCKED.fill};
  --uncovered: {palette.OTHER.fill}; --caution: {palette.CATEGORIES[0].fill};
}}
"""
_SHEETS = sorted(Path(__file__).with_name("styles").glob("*.css"))

RESULTS = _COLOURS + "".join(sheet.read_text("utf-8") for sheet in _SHEETS)
