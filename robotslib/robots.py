"""A parsed robots.txt: ask it for verdicts and explanations, or for an edited copy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from robotslib import edits
from robotslib.answers import Answer, Misformat, misformat_of
from robotslib.bots import Bot, find_bot
from robotslib.display import Displayable
from robotslib.errors import NotCoveredError, RobotsError
from robotslib.explanation import Explanation
from robotslib.matrix import Matrix
from robotslib.parser import SIZE_LIMIT, Group, Kind, Line, group_lines, read_line, read_lines
from robotslib.rulebook import Rulebook, choose
from robotslib.urls import Address, read_address, read_origin
from robotslib.wording import quote, series

MAX_FILE_SIZE = 5 * 1024 * 1024


def parse(content: bytes | str, origin: str | None = None) -> "Robots":
    """Read a robots.txt. With an origin, URLs on any other are not covered by it."""
    raw = content.encode(errors="surrogatepass") if isinstance(content, str) else bytes(content)
    return Robots(raw, () if origin is None else (read_origin(origin),))


class Choice(NamedTuple):
    """The group name that a bot settled on, if any, all groups with it, and their merged rules."""

    name: str | None
    groups: tuple[Group, ...]
    rulebook: Rulebook

    @property
    def lines(self) -> list[int]:
        """The User-agent lines that have the name, one for each group."""
        naming = (group.line_naming(self.name or "") for group in self.groups)
        return [line.number for line in naming if line]


@dataclass(frozen=True)
class Robots(Displayable):
    """A file's bytes, the origins that it covers, where it came from and how it was served."""

    content: bytes = field(repr=False)
    origins: tuple[str, ...] = ()
    source: str = field(default="", compare=False)
    answer: Answer = field(default_factory=Answer)

    def __post_init__(self) -> None:
        if len(self.content) > MAX_FILE_SIZE:
            raise RobotsError(
                "This file is larger than 5 MiB, the most that we open. "
                "Crawlers read only the first 500 KiB of a robots.txt."
            )

    # What the file holds

    @property
    def text(self) -> str:
        return self.content.decode(errors="replace")

    @property
    def origin(self) -> str | None:
        return self.origins[0] if self.origins else None

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return read_lines(self.content)

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        """The groups that crawlers see: none unless the server answered with a file."""
        return group_lines(self.lines) if self.answer.is_file else ()

    @property
    def sitemaps(self) -> list[str]:
        values = (line.value for line in self.lines if line.kind is Kind.SITEMAP and line.value)
        return list(dict.fromkeys(value.decode(errors="replace") for value in values))

    @property
    def cut_line(self) -> int | None:
        """The first line that crawlers do not read whole, when the file is over their limit."""
        if len(self.content) <= SIZE_LIMIT:
            return None
        at_line_end = any(end in self.content[SIZE_LIMIT - 1 : SIZE_LIMIT + 1] for end in b"\r\n")
        return len(self.lines) + at_line_end

    @property
    def misformat(self) -> Misformat | None:
        """What the file is instead of plain text, if anything: UTF-16, HTML, gzip."""
        return misformat_of(self.content)

    # Verdicts

    def choice(self, bot: str | Bot) -> Choice:
        """The groups that a bot follows. Bots that follow the same ones share one rulebook."""
        ladder = find_bot(bot).ladder
        if ladder not in self._choices:
            name, positions = choose(self.groups, ladder)
            groups = tuple(self.groups[position] for position in positions)
            if positions not in self._rulebooks:
                rules = (rule for group in groups for rule in group.rules)
                self._rulebooks[positions] = Rulebook(rules, default=not self.answer.is_outage)
            self._choices[ladder] = Choice(name, groups, self._rulebooks[positions])
        return self._choices[ladder]

    @cached_property
    def _choices(self) -> dict[tuple[str, ...], Choice]:
        return {}

    @cached_property
    def _rulebooks(self) -> dict[tuple[int, ...], Rulebook]:
        return {}

    def address(self, url: str | Address) -> Address:
        return url if isinstance(url, Address) else read_address(url, self.origin)

    def covers(self, address: Address) -> bool:
        return not self.origins or address.origin is None or address.origin in self.origins

    def allowed(self, bot: str | Bot, url: str) -> bool:
        """Whether the bot may crawl the URL or path."""
        address = self.address(url)
        if not self.covers(address):
            raise NotCoveredError(
                f"{quote(address.text)} is not covered by this file, which speaks only for "
                f"{series(self.origins)}. Its rules are at {address.origin}/robots.txt."
            )
        return self.choice(bot).rulebook.allows(address.path)

    def explain(self, bot: str | Bot, url: str | Address) -> Explanation:
        """The verdict with all of its reasons."""
        return Explanation(self, find_bot(bot), self.address(url))

    def matrix(self, bots: Iterable[str | Bot], urls: Iterable[str | Address]) -> Matrix:
        """The verdicts for every bot on every URL."""
        if isinstance(bots, str) or isinstance(urls, str):
            raise RobotsError("A matrix takes a list of bots and a list of URLs, not one string.")
        home = self.origin
        addresses = [read_address(url, home) if isinstance(url, str) else url for url in urls]
        return Matrix(self, tuple(dict.fromkeys(map(find_bot, bots))), addresses)

    # Edits: each gives a copy, in which all other lines keep their bytes

    def with_content(self, content: bytes) -> "Robots":
        """Another file for the same site, served as a file."""
        return replace(self, content=content, answer=Answer())

    def with_status(self, status: int | None) -> "Robots":
        """The same file behind a server that answers with this status, or None for not at all."""
        return replace(self, answer=Answer(status))

    def rewritten(self, rewrites: edits.Rewrites) -> "Robots":
        return self.with_content(edits.rewrite(self.content, rewrites))

    def remove_line(self, number: int) -> "Robots":
        return self.rewritten({number: []})

    def replace_line(self, number: int, text: str) -> "Robots":
        return self.rewritten({number: text.encode().splitlines() or [b""]})

    def add_rule(self, rule: str, bot: str | Bot = "*") -> "Robots":
        """Add a rule such as "Disallow: /cart/" under one bot's name, or under `*`.

        A bot that has no group yet gets one, with a copy of the rules that it followed until now.
        """
        line = read_line(0, rule.strip().encode())
        if not line.is_rule or len(line.raw.splitlines()) > 1:
            raise RobotsError(f"{quote(rule)} is not one rule, such as “Disallow: /cart/”.")
        name, choice = find_bot(bot).ladder[0], self.choice(bot)
        if choice.name != name:
            inherited = [kept.raw for group in choice.groups for kept in group.rule_lines]
            return self.add_group([name], [*inherited, line.raw])
        for group in reversed(choice.groups):
            alone = all(agent.names(name) for agent in group.agents)
            if alone and group.last_line < (self.cut_line or len(self.lines) + 1):
                last = self.lines[group.last_line - 1]
                return self.rewritten({last.number: [last.raw, line.raw]})
        return self.add_group([name], [line.raw])

    def add_group(
        self, names: Sequence[str], rules: Sequence[bytes], comment: str = ""
    ) -> "Robots":
        """Add a group, placed where it joins no other and crawlers still read it."""
        heading = [f"# {line}" for line in comment.splitlines()]
        heading += [f"User-agent: {name}" for name in names]
        block = [*(line.encode() for line in heading), *(rules or [b"Disallow:"])]
        groups = group_lines(self.lines)
        if groups and self.cut_line:
            following = groups[0]
        elif groups and not groups[-1].rule_lines:
            following = groups[-1]
        else:
            gap = [b""] if self.lines and self.lines[-1].raw.strip() else []
            return self.with_content(edits.append(self.content, gap + block))
        return self.rewritten({following.first_line: [*block, b"", following.agents[0].raw]})
