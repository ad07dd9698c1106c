"""A parsed robots.txt: ask it for verdicts and explanations, or for an edited copy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from robotslib import edits
from robotslib.bots import Bot, find_bot, find_bots
from robotslib.display import Displayable
from robotslib.errors import NotCoveredError, RobotsError
from robotslib.explanation import Explanation
from robotslib.groups import Choice, GroupIndex
from robotslib.matrix import Matrix
from robotslib.parser import SIZE_LIMIT, Group, Kind, Line, group_lines, read_line, read_lines
from robotslib.status import Misformat, Status, misformat_of
from robotslib.urls import Address, read_address, read_addresses, read_origin
from robotslib.wording import quote, series

MAX_FILE_SIZE = 5 * 1024 * 1024


def parse(content: bytes | str, origin: str | None = None) -> "Robots":
    """Read a robots.txt. With an origin, URLs on any other are not covered by it."""
    raw = content.encode(errors="surrogatepass") if isinstance(content, str) else bytes(content)
    return Robots(raw, () if origin is None else (read_origin(origin),))


@dataclass(frozen=True)
class Robots(Displayable):
    """A file's bytes, the origins that it covers, where it came from and how it was served."""

    content: bytes = field(repr=False)
    origins: tuple[str, ...] = ()
    source: str = ""
    status: Status = field(default_factory=Status)
    redirected_to: str = ""
    """The URL that served the file in the end, when that is not the `source` that was asked."""
    edited: bool = field(default=False, compare=False)
    """Whether these bytes are an edited copy, and not what the `source` gave."""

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
        return group_lines(self.lines) if self.status.is_file else ()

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

    @cached_property
    def group_index(self) -> GroupIndex:
        return GroupIndex(self.groups, default=not self.status.is_outage)

    def choice(self, bot: str | Bot) -> Choice:
        """The groups that a bot follows."""
        return self.group_index.choose(*find_bot(bot).ladder)

    def address(self, url: str | Address) -> Address:
        return url if isinstance(url, Address) else read_address(url, self.origin)

    def covers(self, origin: str | None) -> bool:
        return not self.origins or origin is None or origin in self.origins

    def allowed(self, bot: str | Bot, url: str) -> bool:
        """Whether the bot may crawl the URL or path."""
        address = self.address(url)
        if not self.covers(address.origin):
            raise NotCoveredError(
                f"{quote(address.text)} is not covered by this file, which speaks only for "
                f"{series(self.origins)}. Its rules are at {address.origin}/robots.txt."
            )
        return self.choice(bot).rulebook.allows(address.path)

    def explain(self, bot: str | Bot, url: str | Address) -> Explanation:
        """The verdict with all of its reasons."""
        return Explanation(self, find_bot(bot), self.address(url))

    def matrix(
        self,
        bots: Iterable[str | Bot],
        urls: Iterable[str | Address],
        others: Iterable["Robots"] = (),
    ) -> Matrix:
        """The verdicts for every bot on every URL. `others` answer for URLs on their origins."""
        addresses = read_addresses([urls] if isinstance(urls, str) else urls, self.origin)
        return Matrix(self, find_bots(bots), addresses, tuple(others))

    # Edits: each gives a copy, in which all other lines keep their bytes

    def with_content(self, content: bytes) -> "Robots":
        """Another file for the same site, served as a file."""
        return replace(self, content=content, status=Status(), edited=True)

    def with_status(self, status: int | None) -> "Robots":
        """The same file behind a server that answers with this status, or None for not at all."""
        return replace(self, status=Status(status))

    def rewritten(self, rewrites: edits.Rewrites) -> "Robots":
        if self.cut_line == len(self.lines) and self.cut_line in rewrites:
            # `lines` has only the start of this line. Where that is kept, all of it must be.
            start, whole = self.lines[-1].raw, self.content.splitlines()[self.cut_line - 1]
            kept = [whole if line == start else line for line in rewrites[self.cut_line]]
            rewrites = {**rewrites, self.cut_line: kept}
        return self.with_content(edits.rewrite(self.content, rewrites))

    def remove_line(self, number: int) -> "Robots":
        return self.rewritten({number: []})

    def replace_line(self, number: int, text: str) -> "Robots":
        return self.rewritten({number: text.encode(errors="replace").splitlines() or [b""]})

    def add_rule(self, rule: str, bot: str | Bot = "*") -> "Robots":
        """Add a rule such as "Disallow: /cart/" under one bot's name, or under `*`.

        A bot that has no group yet gets one, with a copy of the rules that it followed until now.
        """
        line = read_line(0, rule.strip().encode(errors="replace"))
        if not line.is_rule or len(line.raw.splitlines()) > 1:
            raise RobotsError(f"{quote(rule)} is not one rule, such as “Disallow: /cart/”.")
        name, choice = find_bot(bot).ladder[0], self.with_status(200).choice(bot)
        if choice.name != name:
            inherited = [kept.raw for group in choice.groups for kept in group.rule_lines]
            return self.add_group([name], [*inherited, line.raw])
        for group in reversed(choice.groups):
            if all(agent.names(name) for agent in group.agents):
                last = self.lines[group.last_line - 1]
                return self._within_limit(self.rewritten({last.number: [last.raw, line.raw]}))
        return self.add_group([name], [line.raw])

    def add_group(
        self, names: Sequence[str], rules: Sequence[bytes], comment: str = ""
    ) -> "Robots":
        """Add a group at the end, or before a last group that has no rules and would join it."""
        heading = [f"# {line}" for line in comment.splitlines()]
        heading += [f"User-agent: {name}" for name in names]
        block = [*(line.encode() for line in heading), *(rules or [b"Disallow:"])]
        groups = group_lines(self.lines)
        if groups and not groups[-1].rule_lines:
            first = groups[-1].agents[0]
            return self._within_limit(self.rewritten({first.number: [*block, b"", first.raw]}))
        gap = [b""] if self.lines and self.lines[-1].raw.strip() else []
        return self._within_limit(self.with_content(edits.append(self.content, gap + block)))

    def outgrows(self, earlier: "Robots") -> bool:
        """Whether the edit from an earlier file pushed lines out of what crawlers read."""
        return len(self.content) > max(len(earlier.content), SIZE_LIMIT)

    def _within_limit(self, edited: "Robots") -> "Robots":
        if edited.outgrows(self):
            raise RobotsError(
                "This edit would push lines past 500 KiB, where crawlers stop reading. "
                "Shorten the file first."
            )
        return edited
