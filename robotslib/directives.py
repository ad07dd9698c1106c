"""The lines that change no verdict, and still mean something to somebody.

Crawl-delay, Content-Signal and Content-Usage are *settings*: they are for the User-agent lines
above them. Crawlers that read a setting are taken to end the run of names there, so a setting is
never for a name below it, even where Google joins both names into one group.
"""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from robotslib.bots import Bot
from robotslib.common.wording import count, quote, series
from robotslib.groups import GroupIndex
from robotslib.parser import Group, Kind, Line

if TYPE_CHECKING:
    from robotslib.robots import Robots

_SECONDS_A_DAY = 24 * 60 * 60
_CRAWL_DELAY = b"crawl-delay"
_PREFERENCE_KEYS = {b"content-signal": "Content-Signal", b"content-usage": "Content-Usage"}
_NUMBER = re.compile(rb"\d{1,9}(\.\d{0,9})?|\.\d{1,9}")
_USES = {
    "search": "search",
    "ai-input": "AI answers",
    "ai-use": "AI answers",
    "ai-train": "AI training",
    "train-ai": "AI training",
}
_ANSWERS = {"Content-Signal": {"yes": True, "no": False}, "Content-Usage": {"y": True, "n": False}}
_LEVELS_OF_USE = ("immediate", "reference", "full")
_LONGEST_CLEAN_PARAM = 500
_CLOUDFLARE = re.compile(
    rb"\s*#\s*(BEGIN|END) Cloudflare (?:Managed content|Bot Preference Sync)", re.IGNORECASE
)


class Settings:
    """A file's settings, in `runs`: each is some User-agent lines with the settings below them."""

    def __init__(self, lines: Iterable[Line]) -> None:
        runs: list[tuple[list[Line], list[Line]]] = [([], [])]
        takes_names = False
        for line in lines:
            if line.kind is Kind.USER_AGENT:
                if not takes_names:
                    runs.append(([], []))
                takes_names = True
                runs[-1][0].append(line)
            elif line.is_rule:
                takes_names = False
            elif line.key.lower() in (_CRAWL_DELAY, *_PREFERENCE_KEYS):
                takes_names = False
                runs[-1][1].append(line)
        self.runs = [(tuple(agents), tuple(settings)) for agents, settings in runs if settings]
        self._index = GroupIndex([Group(agents, below, ()) for agents, below in self.runs])

    def under(self, name: str | None) -> list[Line]:
        """The settings for one name."""
        groups = self._index.choose(name).groups if name else ()
        return [line for group in groups for line in group.rule_lines]


class CrawlDelay(NamedTuple):
    """A Crawl-delay line. `seconds` is None when its value is no number."""

    line: Line

    @property
    def seconds(self) -> float | None:
        return float(self.line.value) if _NUMBER.fullmatch(self.line.value) else None

    @property
    def pages_a_day(self) -> int | None:
        """The most pages that a crawler which honours it fetches; None when it sets no limit."""
        return int(_SECONDS_A_DAY / self.seconds) if self.seconds else None

    @property
    def pace(self) -> str:
        """The limit that it sets, in words."""
        if self.pages_a_day is None:
            return "any number of pages a day"
        if self.pages_a_day == 0:
            return "less than one page a day"
        return f"at most {count(self.pages_a_day, 'page')} a day"


class Wish(NamedTuple):
    """One `use=value` as written. `allowed` is None for a value that is neither yes nor no."""

    use: str
    value: str
    allowed: bool | None

    def __str__(self) -> str:
        if self.use == "use" and self.value in _LEVELS_OF_USE:
            return f"yes to {self.value} use of the content"
        if self.allowed is None or self.use not in _USES:
            return quote(f"{self.use}={self.value}" if self.value else self.use)
        return f"{'yes' if self.allowed else 'no'} to {_USES[self.use]}"


class Preference(NamedTuple):
    """A Content-Signal or Content-Usage line: stated wishes, which block nobody."""

    line: Line
    agents: tuple[Line, ...]
    key: str
    path: str
    """What the wishes are about; empty for the whole site."""
    wishes: tuple[Wish, ...]

    @property
    def summary(self) -> str:
        """'yes to search and no to AI training, under “/blog/”'."""
        wishes = series(map(str, self.wishes)) or "nothing"
        return f"{wishes}, under {quote(self.path)}" if self.path else wishes


class CleanParam(NamedTuple):
    """Parameters that make no other page, for Yandex alone, and any `problem` with the line."""

    line: Line
    parameters: tuple[str, ...]
    path: str
    problem: str


def settings_for(robots: "Robots", bot: str | Bot) -> list[Line]:
    """The settings under the name that the bot follows."""
    return robots.settings.under(robots.choice(bot).name)


def crawl_delays(robots: "Robots") -> list[CrawlDelay]:
    return _delays(line for _, settings in robots.settings.runs for line in settings)


def crawl_delay_for(robots: "Robots", bot: str | Bot) -> CrawlDelay | None:
    """The first valid delay that is for the bot, whether or not it honours one."""
    lines = settings_for(robots, bot)
    if robots.bot(bot).takes_delay_from_star:
        lines += robots.settings.under("*")
    return next((delay for delay in _delays(lines) if delay.seconds is not None), None)


def is_crawl_delay(line: Line) -> bool:
    return line.key.lower() == _CRAWL_DELAY


def _delays(settings: Iterable[Line]) -> list[CrawlDelay]:
    return [CrawlDelay(line) for line in settings if is_crawl_delay(line)]


def preferences(robots: "Robots") -> list[Preference]:
    return [
        _read_preference(line, agents, _PREFERENCE_KEYS[line.key.lower()])
        for agents, settings in robots.settings.runs
        for line in settings
        if line.key.lower() in _PREFERENCE_KEYS
    ]


def clean_params(robots: "Robots") -> list[CleanParam]:
    """The Clean-param lines, which hold wherever they stand."""
    lines = robots.lines if robots.status.is_file else ()
    return [_read_clean_param(line) for line in lines if line.key.lower() == b"clean-param"]


def managed_blocks(lines: Iterable[Line]) -> tuple[range, ...]:
    """The numbers of the lines from each “# BEGIN Cloudflare Managed content” to its “# END”.

    Cloudflare puts such a block in front of a site's own file, and an edit there would be lost.
    Some owners have copied it into their file, and the text does not tell which it is.
    """
    blocks, start = [], None
    for line in lines:
        marker = None if line.key else _CLOUDFLARE.match(line.raw)
        if marker and marker[1].upper() == b"BEGIN":
            start = start or line.number
        elif marker and start:
            blocks.append(range(start, line.number + 1))
            start = None
    return tuple(blocks)


def _read_preference(line: Line, agents: tuple[Line, ...], key: str) -> Preference:
    text, path = line.value.decode(errors="replace"), ""
    if text.startswith("/"):
        path = text.split(maxsplit=1)[0]
    wishes = []
    for pair in text.removeprefix(path).lower().split(","):
        use, _, value = map(str.strip, pair.partition("="))
        if use:
            wishes.append(Wish(use, value, _ANSWERS[key].get(value)))
    return Preference(line, agents, key, path, tuple(wishes))


def _read_clean_param(line: Line) -> CleanParam:
    text = line.value.decode(errors="replace")
    names, *paths = text.split() or [""]
    parameters = tuple(name for name in names.split("&") if name)
    path = " ".join(paths)
    if not parameters:
        problem = "It names no parameter."
    elif "/" in names or "," in names or len(paths) > 1:
        problem = "Names are joined by “&”, and one space comes before the path."
    elif not re.fullmatch(r"[A-Za-z0-9./*_-]*", path):
        problem = "Its path may contain only letters, digits and “.-/*_”."
    elif len(text) > _LONGEST_CLEAN_PARAM:
        problem = f"Yandex reportedly reads at most {_LONGEST_CLEAN_PARAM} characters of it."
    else:
        problem = ""
    return CleanParam(line, parameters, path, problem)
