"""A robots.txt as data: its bytes, lines and groups, and the rules that each bot takes from it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from robotslib.bots import Bot, find_bot
from robotslib.edit import lines as edits
from robotslib.errors import RobotsError
from robotslib.explain.misformats import Misformat, misformat_of
from robotslib.groups import Choice, GroupIndex
from robotslib.managed import managed_blocks
from robotslib.parser import SIZE_LIMIT, Group, Kind, Line, group_lines, read_lines
from robotslib.readings import GOOGLE, Reading
from robotslib.status import Status
from robotslib.urls import Address, read_address

MAX_FILE_SIZE = 5 * 1024 * 1024


@dataclass(frozen=True)
class RobotsFile:
    """A file's bytes, the origins that it covers, where it came from and how it was served."""

    content: bytes = field(repr=False)
    origins: tuple[str, ...] = ()
    source: str = ""
    status: Status = field(default_factory=Status)
    redirected_to: str = ""
    """The URL that served the file in the end, when that is not the `source` that was asked."""
    edited: bool = field(default=False, compare=False)
    """Whether these bytes are an edited copy, and not what the `source` gave."""
    fetched_with_login: bool = field(default=False, compare=False)
    """Whether the `source` was asked with a name and a password, which crawlers don't have."""
    _known_lines: list[Line] = field(default_factory=list, init=False, repr=False, compare=False)
    """The lines of the file that this is a copy of, until its own have been read."""
    _indexes: dict[Reading, GroupIndex] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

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
        lines = read_lines(self.content, self._known_lines.copy())
        self._known_lines.clear()
        return lines

    @property
    def groups(self) -> tuple[Group, ...]:
        """The groups that Google sees: none unless the server answered with a file."""
        return self.group_index.groups

    @cached_property
    def sitemaps(self) -> list[str]:
        sitemap = Kind.SITEMAP
        values = (line.value for line in self.lines if line.kind is sitemap and line.value)
        return list(dict.fromkeys(value.decode(errors="replace") for value in values))

    @property
    def is_oversized(self) -> bool:
        return len(self.content) > SIZE_LIMIT

    @property
    def cut_line(self) -> int | None:
        """The first line that crawlers do not read whole, when the file is over their limit."""
        if not self.is_oversized:
            return None
        at_line_end = any(end in self.content[SIZE_LIMIT - 1 : SIZE_LIMIT + 1] for end in b"\r\n")
        return len(self.lines) + at_line_end

    @property
    def misformat(self) -> Misformat | None:
        """What the file is instead of plain text, if anything: UTF-16, HTML, gzip."""
        return misformat_of(self.content)

    @cached_property
    def managed_blocks(self) -> tuple[range, ...]:
        """The numbers of the lines that Cloudflare puts in, where an edit would be lost."""
        return managed_blocks(self.lines)

    def is_managed(self, number: int) -> bool:
        return number in self._managed_lines

    @cached_property
    def _managed_lines(self) -> frozenset[int]:
        return frozenset(number for block in self.managed_blocks for number in block)

    # What a bot takes from it

    def is_read_by(self, reading: Reading) -> bool:
        """Whether such a crawler takes any rules from this answer."""
        fits = reading.reads_start_of_oversized_file or not self.is_oversized
        return fits and reading.reads_body(self.status)

    def index(self, reading: Reading) -> GroupIndex:
        """The groups in one reading, to be looked up by any name."""
        if reading not in self._indexes:
            beside = None if reading == GOOGLE else self.group_index
            if not self.is_read_by(reading):
                groups: tuple[Group, ...] = ()
            elif beside and reading.makes_same_rules(GOOGLE):
                groups = beside.groups
            else:
                groups = group_lines(self.lines, reading)
            default = not reading.stays_away(self.status)
            self._indexes.setdefault(reading, GroupIndex(groups, default, reading, beside))
        return self._indexes[reading]

    @property
    def group_index(self) -> GroupIndex:
        """The groups as Google reads them."""
        return self.index(GOOGLE)

    def has_group_for(self, name: str) -> bool:
        return self.group_index.choose(name).name is not None

    def bot(self, name: str | Bot) -> Bot:
        """The bot of a name or a user-agent string, in which a name from this file counts."""
        return find_bot(name, self.has_group_for)

    def choice(self, bot: str | Bot) -> Choice:
        """The groups that a bot follows, with their rules as that bot reads them."""
        bot = self.bot(bot)
        return self.index(bot.reading).choose(*bot.group_names)

    def address(self, url: str | Address) -> Address:
        return url if isinstance(url, Address) else read_address(url, self.origin)

    def covers(self, origin: str | None) -> bool:
        return not self.origins or origin is None or origin in self.origins

    # Copies, in which all other lines keep their bytes

    def with_content(self, content: bytes | str) -> Self:
        """Another file for the same site, served as a file."""
        copy = replace(self, content=as_bytes(content), status=Status(), edited=True)
        return self._handing_lines_to(copy)

    def with_status(self, status: int | None) -> Self:
        """The same file behind a server that answers with this status, or None for not at all."""
        if status is not None and not 100 <= status <= 599:
            raise RobotsError(f"{status} is no HTTP status. Give one such as 200, 404 or 503.")
        return self._handing_lines_to(replace(self, status=Status(status, simulated=True)))

    def _handing_lines_to(self, copy: Self) -> Self:
        copy._known_lines.extend(vars(self).get("lines", self._known_lines))
        return copy

    def rewritten(self, rewrites: edits.Rewrites) -> Self:
        """A copy in which other lines take the place of some."""
        if self.cut_line == len(self.lines) and self.cut_line in rewrites:
            # `lines` has only the start of this line. Where that is kept, all of it must be.
            start, whole = self.lines[-1].raw, self.content.splitlines()[self.cut_line - 1]
            kept = [whole if line == start else line for line in rewrites[self.cut_line]]
            rewrites = {**rewrites, self.cut_line: kept}
        return self.with_content(edits.rewrite(self.content, rewrites))

    def outgrows(self, earlier: "RobotsFile") -> bool:
        """Whether the edit from an earlier file pushed lines out of what crawlers read."""
        return len(self.content) > max(len(earlier.content), SIZE_LIMIT)


def as_bytes(content: bytes | str) -> bytes:
    return content.encode(errors="surrogatepass") if isinstance(content, str) else bytes(content)
