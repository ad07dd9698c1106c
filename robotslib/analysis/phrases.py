"""A pattern in words. Only the simplest forms get any: an SEO reads `/*?sort=` best as it is."""

import re

from robotslib.analysis.shapes import EVERY_PATH, shapes_of
from robotslib.common.wording import quote


def in_words(pattern: str) -> str:
    """`/cart/` is 'the folder “/cart/”', and `/*?sort=` is 'URLs that match “/*?sort=”'."""
    shapes = shapes_of(pattern)
    shape = shapes[0] if len(shapes) == 1 else ""
    if shape == EVERY_PATH:
        return "the whole site"
    if shape == "/":
        return "the home page"
    if re.fullmatch(r"[^*]+", shape):
        return f"the URL {quote(shape)}"
    if re.fullmatch(r"[^*?]+/\*", shape):
        return f"the folder {quote(shape[:-1])}"
    if re.fullmatch(r"[^*]+\*", shape):
        return f"URLs that start with {quote(shape[:-1])}"
    if re.fullmatch(r"/\*\.\w+", shape):
        return f"URLs that end in {quote(shape[2:])}"
    return f"URLs that match {quote(pattern)}"
