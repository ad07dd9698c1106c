"""What Google does, hour by hour, while a site's robots.txt can't be reached."""

from typing import NamedTuple


class Phase(NamedTuple):
    """What Google does from some hour of an outage on."""

    from_hour: int
    title: str
    effect: str


OUTAGE_TIMELINE = (
    Phase(0, "First 12 hours", "Google stops crawling the site, and keeps asking for the file."),
    Phase(
        12,
        "Up to 30 days",
        "Google goes by its last good copy of the file. With no copy, nothing is blocked.",
    ),
    Phase(
        30 * 24,
        "After 30 days",
        "If the rest of the site is up, Google acts as if there were no file. "
        "If not, it stays away.",
    ),
)
