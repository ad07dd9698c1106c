"""The block that Cloudflare puts in front of a site's own robots.txt.

It is changed in Cloudflare's dashboard, and written anew at each request.
"""

import re
from collections.abc import Iterable

from robotslib.parser import Line

_MARKER = re.compile(
    rb"\s*#\s*(BEGIN|END) Cloudflare (?:Managed content|Bot Preference Sync)", re.IGNORECASE
)


def managed_blocks(lines: Iterable[Line]) -> tuple[range, ...]:
    """The line numbers of each block, its two markers included."""
    blocks, start = [], None
    for line in lines:
        marker = None if line.key else _MARKER.match(line.raw)
        if marker and marker[1].upper() == b"BEGIN":
            start = start or line.number
        elif marker and start:
            blocks.append(range(start, line.number + 1))
            start = None
    return tuple(blocks)
