"""What we record of a crawler."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from robotslib.readings import GOOGLE, Reading


class Purpose(StrEnum):
    """Why a bot visits, in the order in which bots are shown."""

    SEARCH = "search engine"
    AI_SEARCH = "AI search"
    USER_REQUEST = "user request"
    TRAINING = "model training"
    LINK_PREVIEW = "link preview"
    ADS = "ads"
    SHOPPING = "shopping"
    SEO_TOOL = "SEO tool"
    OTHER = "other"


class Conduct(StrEnum):
    """How far a verdict binds."""

    OBEYS = "obeys the file"
    TOKEN = "a token with no crawler of its own"
    MAY_IGNORE = "may ignore the file"
    UNKNOWN = "not in our catalogue"


class DelayUse(StrEnum):
    """What a bot makes of a Crawl-delay line."""

    HONOURS = "honours Crawl-delay"
    REPORTEDLY_HONOURS = "reportedly honours Crawl-delay"
    IGNORES = "ignores Crawl-delay"
    UNKNOWN = "is not known to honour Crawl-delay"


class Hint(NamedTuple):
    """Other names that a bot may follow when it is not named itself."""

    names: tuple[str, ...]
    statement: str


@dataclass(frozen=True)
class Bot:
    """A crawler, or a token that stands for one use of what a crawler fetched."""

    name: str
    purpose: Purpose = Purpose.OTHER
    feeds: str = ""
    """What it crawls for, to stand in a sentence: "Google Search"."""
    fallbacks: tuple[str, ...] = ()
    """Other names whose group it follows when it has none of its own."""
    follows_star: bool = True
    conduct: Conduct = Conduct.OBEYS
    note: str = ""
    hints: tuple[Hint, ...] = ()
    operator: str = ""
    link: str = ""
    reading: Reading = GOOGLE
    crawl_delay: DelayUse = DelayUse.UNKNOWN
    takes_delay_from_star: bool = False
    """Whether the Crawl-delay under `*` holds for it even when it has a group of its own."""

    @property
    def is_any_other(self) -> bool:
        """Whether this stands for every crawler that the file does not name."""
        return self.name == ANY_OTHER.name

    @property
    def is_unknown(self) -> bool:
        """Whether it has a name that the catalogue lacks."""
        return self.conduct is Conduct.UNKNOWN and not self.is_any_other

    @property
    def group_names(self) -> tuple[str, ...]:
        """The group names that the bot looks for, in order."""
        if self.is_any_other:
            return ("*",)
        names = (self.name, *self.fallbacks)
        return (*names, "*") if self.follows_star else names

    @property
    def honours_crawl_delay(self) -> bool:
        """Whether the bot is known or reported to obey Crawl-delay."""
        return self.crawl_delay in (DelayUse.HONOURS, DelayUse.REPORTEDLY_HONOURS)

    def read_as(self, reading: Reading) -> "Bot":
        """This bot, if it read a file in another operator's way."""
        return replace(self, reading=reading)

    def __str__(self) -> str:
        return self.name


ANY_OTHER = Bot("any other crawler", conduct=Conduct.UNKNOWN)
