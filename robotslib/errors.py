"""What a user can get wrong. Every message is fit to show as it is."""


class RobotsError(ValueError):
    """Input that can't be used, and why."""


class NotCoveredError(RobotsError):
    """A URL on another scheme, host or port than the file's: neither allowed nor blocked."""
