"""The lines that change no verdict, and still mean something to somebody.

Crawl-delay, Content-Signal and Content-Usage are *settings*: they are for the User-agent lines
above them. Crawlers that read a setting are taken to end the run of names there, so a setting is
never for a name below it, even where Google joins both names into one group.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from robotslib.bots import CATALOGUE, Bot
from robotslib.common.wording import count, quote, series
from robotslib.parser import Kind, Line
from robotslib.robots_file import RobotsFile

_SECONDS_A_DAY = 24 * 60 * 60
_CRAWL_DELAY = b"crawl-delay"
_PREFERENCE_KEYS = {b"content-signal": "Content-Signal", b"content-usage": "Content-Usage"}
_NUMBER = re.compile(rb"\d{1,9}(\.\d{0,9})?|\.\d{1,9}")
_USES = {
    "search": "search",
    "ai-input": "AI answers",
    "ai-train": "AI training",
    "train-ai": "AI training",
}
_ANSWERS = {"Content-Signal": {"yes": True, "no": False}, "Content-Usage": {"y": True, "n": False}}
_LONGEST_CLEAN_PARAM = 500


class Setting(NamedTuple):
    """A line that is for some names, and the User-agent lines with those: none above the first."""

    line: Line
    agents: tuple[Line, ...]


class CrawlDelay(NamedTuple):
    """A Crawl-delay line. `seconds` is None when its value is no number."""

    line: Line
    agents: tuple[Line, ...]
    seconds: float | None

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

    def __hash__(self) -> int:
        # Thousands of names may stand above each of thousands of lines.
        return hash(self.line)


class Wish(NamedTuple):
    """One `use=value` as written. `allowed` is None for a value that is neither yes nor no."""

    use: str
    value: str
    allowed: bool | None

    def __str__(self) -> str:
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


_ForNames = TypeVar("_ForNames", Setting, CrawlDelay)


def settings(robots: RobotsFile) -> Iterator[Setting]:
    """Every Crawl-delay, Content-Signal and Content-Usage line, in the file's order."""
    run: list[Line] = []
    agents: tuple[Line, ...] = ()
    for line in _keyed_lines(robots):
        if line.kind is Kind.USER_AGENT:
            run.append(line)
        elif line.is_rule or _is_setting(line):
            if run:
                agents, run = tuple(run), []
            if not line.is_rule:
                yield Setting(line, agents)


def settings_for(robots: RobotsFile, bot: str | Bot) -> list[Line]:
    """The settings under the name that the bot follows."""
    name = robots.choice(bot).name
    return [setting.line for setting in _under(name, settings(robots))]


def crawl_delays(robots: RobotsFile) -> list[CrawlDelay]:
    return [
        CrawlDelay(line, agents, float(line.value) if _NUMBER.fullmatch(line.value) else None)
        for line, agents in settings(robots)
        if line.key.lower() == _CRAWL_DELAY
    ]


def crawl_delay_for(robots: RobotsFile, bot: str | Bot) -> CrawlDelay | None:
    """The first valid delay that is for the bot, whether or not it honours one."""
    return _delay_for(robots, robots.bot(bot), crawl_delays(robots))


def delayed_bots(
    robots: RobotsFile, bots: Iterable[Bot] = CATALOGUE
) -> dict[CrawlDelay, list[Bot]]:
    """Every Crawl-delay line, with those of the bots that go by it."""
    delays = crawl_delays(robots)
    delayed: dict[CrawlDelay, list[Bot]] = {delay: [] for delay in delays}
    for bot in bots:
        if bot.honours_crawl_delay and (delay := _delay_for(robots, bot, delays)):
            delayed[delay].append(bot)
    return delayed


def preferences(robots: RobotsFile) -> list[Preference]:
    return [
        _read_preference(line, agents, _PREFERENCE_KEYS[line.key.lower()])
        for line, agents in settings(robots)
        if line.key.lower() in _PREFERENCE_KEYS
    ]


def clean_params(robots: RobotsFile) -> list[CleanParam]:
    """The Clean-param lines, which hold wherever they stand."""
    lines = (line for line in _keyed_lines(robots) if line.key.lower() == b"clean-param")
    return [_read_clean_param(line) for line in lines]


def _keyed_lines(robots: RobotsFile) -> Iterator[Line]:
    lines = robots.lines if robots.status.is_file else ()
    return (line for line in lines if line.key)


def _is_setting(line: Line) -> bool:
    key = line.key.lower()
    return key == _CRAWL_DELAY or key in _PREFERENCE_KEYS


def _under(name: str | None, found: Iterable[_ForNames]) -> Iterator[_ForNames]:
    """Those of the settings that are for this name. Each run of names is looked through once."""
    agents: tuple[Line, ...] = ()
    is_named = False
    for setting in found:
        if setting.agents is not agents:
            agents = setting.agents
            is_named = name is not None and any(agent.names(name) for agent in agents)
        if is_named:
            yield setting


def _delay_for(robots: RobotsFile, bot: Bot, delays: list[CrawlDelay]) -> CrawlDelay | None:
    valid = [delay for delay in delays if delay.seconds is not None]
    own = next(_under(robots.choice(bot).name, valid), None)
    if own is None and bot.takes_delay_from_star:
        return next(_under("*", valid), None)
    return own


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
        problem = "Its path may hold only letters, digits and “.-/*_”."
    elif len(text) > _LONGEST_CLEAN_PARAM:
        problem = f"Yandex reportedly reads at most {_LONGEST_CLEAN_PARAM} characters of it."
    else:
        problem = ""
    return CleanParam(line, parameters, path, problem)
