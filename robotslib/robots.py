"""A robots.txt: its bytes, lines and groups, and the rules that each bot takes from it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from robotslib import directives
from robotslib.address_list import Urls, Weights, origins_of
from robotslib.bots import ANY_OTHER, CATALOGUE, Bot, bot_named, find_bot, find_bots
from robotslib.common.display import Displayable
from robotslib.common.wording import count, quote, series
from robotslib.edit import lines as line_edits
from robotslib.edit import rules as rule_edits
from robotslib.errors import NotCoveredError, RobotsError
from robotslib.explain.conditions import NOT_READ, conditions_of
from robotslib.explain.misformats import Misformat, misformat_of
from robotslib.explanation import Explanation
from robotslib.groups import Choice, GroupIndex
from robotslib.matrix import Matrix
from robotslib.parser import SIZE_LIMIT, Group, Kind, Line, Rule, group_lines, read_lines
from robotslib.provenance import Source, SourceKind
from robotslib.readings import GOOGLE, Reading
from robotslib.status import Status
from robotslib.urls import Address, read_address, read_origin, without_logins

MAX_FILE_SIZE = 5 * 1024 * 1024


def parse(content: bytes | str, origin: str | None = None) -> "Robots":
    """Read the text of a robots.txt. Any text can be read, as bots forgive all mistakes.

    Args:
        content: The file's bytes, or its text.
        origin: The site that it is for, such as `example.com`. URLs on other hosts then get no
            verdict.

    Raises:
        RobotsError: If the content is not text or is over 5 MiB, or the origin can't be read.
    """
    return Robots(_as_bytes(content), () if origin is None else (read_origin(origin),))


@dataclass(frozen=True)
class Robots(Displayable):
    """A parsed robots.txt, which gives verdicts, explanations and edited copies.

    Get one from `parse`, `load` or `fetch`. It never changes: each edit gives a new one.
    """

    content: bytes = field(repr=False)
    origins: tuple[str, ...] = ()
    source: Source = field(default_factory=Source)
    status: Status = field(default_factory=Status)
    stands_in_for: tuple[str, ...] = ()
    """Origins that a matrix took it to be for: live's for staging's file, or its URLs' host."""
    edited: bool = field(default=False, compare=False)
    """Whether these bytes are an edited copy, and not what the `source` gave."""

    _known_lines: list[Line] = field(default_factory=list, init=False, repr=False, compare=False)
    """The lines of the file that this is a copy of, so that only changed ones are read again."""
    _indexes: dict[Reading, GroupIndex] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def __post_init__(self) -> None:
        if len(self.content) > MAX_FILE_SIZE:
            raise RobotsError(
                "This file is larger than 5 MiB, the most that we open. "
                "Bots read only the first 500 KiB of a robots.txt."
            )

    # Verdicts

    def allowed(self, bot: str | Bot, url: str) -> bool:
        """Say whether a bot can crawl a URL.

        Args:
            bot: A name such as "Googlebot", a user-agent string, a `Bot`, or "*" for any other bot.
            url: A full URL, or a path such as `/cart/`.

        Raises:
            NotCoveredError: If the URL is on another host than this file.
            RobotsError: If the bot or the URL can't be read.
        """
        address = self.address(url)
        if not self.was_read:
            raise RobotsError(NOT_READ)
        if not self.covers(address):
            raise NotCoveredError(
                f"{quote(address.text)} is on another host, which has its own robots.txt: "
                f"{address.origin}/robots.txt. This file applies only to {series(self.site)}."
            )
        return self.choice(bot).rulebook.allows(address.path)

    def explain(self, bot: str | Bot, url: str | Address) -> Explanation:
        """Give a bot's verdict on a URL, with all of its reasons.

        Args:
            bot: A name such as "Googlebot", a user-agent string, a `Bot`, or "*" for any other bot.
            url: A full URL or a path. On another host, the result's `allowed` is None.

        Raises:
            RobotsError: If the bot or the URL can't be read.
        """
        return Explanation(self, self.bot(bot), self.address(url))

    def matrix(
        self,
        bots: Iterable[str | Bot],
        urls: Iterable[object],
        others: Iterable["Robots"] = (),
        *,
        weights: Weights = None,
        compared_with: "Robots | None" = None,
        sitemap_urls: Iterable[object] = (),
    ) -> Matrix:
        """The verdicts for every bot on every URL.

        Args:
            bots: Names, user-agent strings or `Bot`s.
            urls: URLs or paths: a list, a data frame's column, or what `read_urls` gives.
            others: The files of other hosts, which judge the URLs there.
            weights: The clicks of each URL.
            compared_with: A file whose site counts as this file's own, so that the live site's
                URLs can test the file of staging.
            sitemap_urls: Further URLs. Those that are not among `urls` come after them.
        """
        home = next(iter(self.site_for(compared_with=compared_with)), None)
        listed = Urls.of(_not_bots(urls), weights, home)
        mapped = self.read_list(sitemap_urls)
        site = self.site_for(listed, mapped, compared_with=compared_with)
        if mapped:
            listed = listed.joined_with(mapped, site)
        adopted = tuple(origin for origin in site if origin not in self.site)
        # That a file with no origin is for the URLs' only host goes without saying.
        is_plain = home is None and len(listed.origins) == 1
        judge = self
        if adopted and not is_plain:
            judge = self.copy(stands_in_for=self.stands_in_for + adopted)
        return Matrix(judge, find_bots(bots, self.has_group_for), listed, tuple(others))

    def read_list(self, urls: Iterable[object]) -> Urls:
        """URLs as a program gives them, for one that has to go through them twice."""
        return Urls.of(_not_bots(urls), home=self.origin)

    def site_for(self, *lists: Urls, compared_with: "Robots | None" = None) -> tuple[str, ...]:
        """The origins whose URLs this file judges in these lists. Only here is that decided."""
        if compared_with and compared_with.site:
            return tuple(dict.fromkeys(self.site + compared_with.site))
        if not self.site:
            return self._likeliest_origin(lists)
        if compared_with and not self.stands_in_for:
            # Where this file's own site has clicks, the URLs are its own and not another site's.
            clicked = [o for o in self.site if any(urls.clicks_by_origin.get(o) for urls in lists)]
            further = () if clicked else compared_with._likeliest_origin(lists)
            return tuple(dict.fromkeys(self.site + further))
        return self.site

    def _likeliest_origin(self, lists: Sequence[Urls]) -> tuple[str, ...]:
        """That of its Sitemap lines if it is among the URLs', and else the largest of those."""
        origins, of_sitemaps = origins_of(*lists), set()
        for sitemap in self.sitemaps if origins[1:] else ():
            with suppress(RobotsError):
                of_sitemaps.add(read_address(sitemap).origin)
        return tuple(sorted(origins, key=lambda origin: origin not in of_sitemaps)[:1])

    def choice(self, bot: str | Bot) -> Choice:
        """The groups that a bot follows, with their rules as that bot reads them."""
        bot = self.bot(bot)
        return self.index(bot.reading).choose(*bot.group_names)

    def index(self, reading: Reading = GOOGLE) -> GroupIndex:
        """The groups in one reading, to be looked up by any name."""
        if reading not in self._indexes:
            googles = None if reading == GOOGLE else self.index(GOOGLE)
            if not self.is_read_by(reading):
                groups: tuple[Group, ...] = ()
            elif googles and reading.reads_lines_as(GOOGLE):
                groups = googles.groups
            else:
                groups = group_lines(self.lines, reading)
            default = not reading.stays_away(self.status)
            self._indexes.setdefault(reading, GroupIndex(groups, default, reading, googles))
        return self._indexes[reading]

    def is_read_by(self, reading: Reading) -> bool:
        """Whether such a crawler takes any rules from this answer."""
        fits = reading.reads_start_of_oversized_file or not self.is_oversized
        return fits and reading.reads_body(self.status)

    def has_group_for(self, name: str, bot: str | Bot = ANY_OTHER) -> bool:
        """Whether some group has this `name`, as the `bot` reads the file."""
        return self.index(find_bot(bot).reading).choose(name).name is not None

    def rules_under(self, name: str, bot: str | Bot = ANY_OTHER) -> list[Rule]:
        """The rules of all groups with this name, in the file's order, as the bot reads them."""
        return list(self.index(find_bot(bot).reading).choose(name).rulebook.in_file_order())

    def bot(self, name: str | Bot) -> Bot:
        """The bot of a name or a user-agent string, in which a name from this file counts."""
        return find_bot(name, self.has_group_for)

    def address(self, url: str | Address) -> Address:
        """Read a URL or a path for this file's site. Raises `RobotsError` if it is neither."""
        if not isinstance(url, str | Address):
            raise RobotsError(f"{url!r:.60} is not text, so it is not a URL.")
        return url if isinstance(url, Address) else read_address(url, self.origin)

    @property
    def origin(self) -> str | None:
        """The site that the file is for, such as `https://example.com`, if that is known."""
        return self.origins[0] if self.origins else None

    @property
    def site(self) -> tuple[str, ...]:
        """The origins whose URLs this file judges. With none, it judges every URL by its path."""
        return self.origins + self.stands_in_for

    def covers(self, address: Address) -> bool:
        """Whether this file gives a verdict on the address."""
        is_on_site = address.origin is None or not self.site or address.origin in self.site
        return is_on_site and self.was_read and not address.problem

    @property
    def was_read(self) -> bool:
        """False where this only holds the place of a site's file. Then there are no verdicts."""
        return self.source.kind is not SourceKind.UNREAD or not self.status.is_file

    @cached_property
    def conditions(self) -> tuple[str, ...]:
        """What a reader has to know for this file's verdicts to be true, a sentence each."""
        return tuple(without_logins(remark.text) for remark in conditions_of(self))

    # What the file holds

    @property
    def text(self) -> str:
        """The `content` as UTF-8 text."""
        return self.content.decode(errors="replace")

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """The lines that bots read, which are those in the first 500 KiB."""
        lines = read_lines(self.content, self._known_lines.copy())
        self._known_lines.clear()
        return lines

    @property
    def groups(self) -> tuple[Group, ...]:
        """The groups that Google sees: none unless the server answered with a file."""
        return self.index().groups

    @cached_property
    def sitemaps(self) -> list[str]:
        """The values of the Sitemap lines, each once."""
        sitemap = Kind.SITEMAP
        values = (line.value for line in self.lines if line.kind is sitemap and line.value)
        return list(dict.fromkeys(value.decode(errors="replace") for value in values))

    @cached_property
    def settings(self) -> directives.Settings:
        """The Crawl-delay, Content-Signal and Content-Usage lines."""
        return directives.Settings(self.lines if self.status.is_file else ())

    @cached_property
    def managed_blocks(self) -> tuple[range, ...]:
        """The numbers of the lines in each block that is marked as Cloudflare's."""
        return directives.managed_blocks(self.lines)

    @cached_property
    def managed_lines(self) -> frozenset[int]:
        """The numbers of the lines in the `managed_blocks`."""
        return frozenset(number for block in self.managed_blocks for number in block)

    @property
    def is_oversized(self) -> bool:
        """Whether the file is longer than the 500 KiB that bots read."""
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

    @property
    def is_plainly_a_robots_txt(self) -> bool:
        """Whether the text is plainly a robots.txt, and not an error page, a table or a URL."""
        has_rules = any(group.rule_lines for group in self.groups)
        return bool(has_rules or self.sitemaps or self.settings.runs) and not self.misformat

    @property
    def is_plainly_something_else(self) -> bool:
        """Whether it has text, of which no line is a User-agent line, a rule or a Sitemap."""
        kinds = {line.kind for line in self.lines if line.text}
        return self.status.is_file and (bool(self.misformat) or kinds == {Kind.OTHER})

    def _as_text(self) -> str:
        return f"<Robots: {self.source}, {self.status}, {count(len(self.lines), 'line')}>"

    # Edits: each gives a copy, in which all other lines keep their bytes

    def add_rule(self, rule: str, bot: str | Bot = "*") -> "Robots":
        """Give a copy with one more rule.

        A bot that has no group yet gets one, with a copy of the rules and the Crawl-delay that it
        followed until now.

        Args:
            rule: Such as "Disallow: /cart/".
            bot: The bot that the rule is for, or "*".

        Raises:
            RobotsError: If the text is not one rule, or the edit would break something.
        """
        return rule_edits.add_rule(self, rule, self.bot(bot))

    def remove_rule(self, rule: str, bot: str | Bot = "*") -> "Robots":
        """Give a copy in which one bot no longer follows a rule.

        If other bots share the group with that rule, this bot gets a group of its own.

        Args:
            rule: Such as "Disallow: /cart/".
            bot: The bot that loses the rule, or "*".

        Raises:
            RobotsError: If the bot does not follow that rule, or the edit would break something.
        """
        return rule_edits.remove_rules(self, [rule], self.bot(bot))

    def remove_line(self, number: int) -> Self:
        """Give a copy without the line with this `number`. Raises if there is none."""
        return self.rewritten({number: []})

    def replace_line(self, number: int, text: str) -> Self:
        """Give a copy with `text` in place of the line with this `number`. Raises `RobotsError` if
        there is none.
        """
        return self.rewritten({number: text.encode(errors="replace").splitlines() or [b""]})

    def rewritten(self, rewrites: line_edits.Rewrites) -> Self:
        """A copy in which other lines take the place of some."""
        if self.cut_line == len(self.lines) and self.cut_line in rewrites:
            # `lines` has only the start of this line. Where that is kept, all of it must be.
            start, whole = self.lines[-1].raw, self.content.splitlines()[self.cut_line - 1]
            new: Sequence[bytes] = rewrites[self.cut_line]
            rewrites = {**rewrites, self.cut_line: [whole if raw == start else raw for raw in new]}
        return self.with_content(line_edits.rewrite(self.content, rewrites))

    def with_content(self, content: bytes | str) -> Self:
        """Another file for the same site, served as a file."""
        had_text = self.was_read and bool(self.content or self.status.is_file)
        source = self.source if had_text else Source(SourceKind.BLANK)
        return self.copy(content=_as_bytes(content), source=source, status=Status(), edited=True)

    def with_status(self, status: int | None) -> Self:
        """The same file behind a server that answers with this status, or None for not at all."""
        if status is not None and not 100 <= status <= 599:
            raise RobotsError(f"{status} is not an HTTP status. Give one such as 200, 404 or 503.")
        is_unread = self.source.is_from_site and not (self.content or self.status.is_conclusive)
        source = (
            Source(SourceKind.UNREAD) if is_unread and not self.status.simulated else self.source
        )
        return self.copy(source=source, status=Status(status, simulated=True))

    def copy(self, **fields: object) -> Self:
        """As `dataclasses.replace`, but lines that stay are not read again."""
        copy = replace(self, **fields)  # type: ignore[arg-type]
        copy._known_lines.extend(vars(self).get("lines", self._known_lines))
        return copy


def require_files(*files: object) -> None:
    """Public functions start with this, since people pass a file's text or its name."""
    if not all(isinstance(file, Robots) for file in files):
        raise RobotsError(
            "Give a parsed file: “robotslib.parse(text)”, or “robotslib.load(file_or_site)”."
        )


def _not_bots(urls: Iterable[object]) -> Iterable[object]:
    """A bot's name in the place of URLs would be judged as a path."""
    given = urls if isinstance(urls, list | tuple) else [urls]
    if given and all(isinstance(e, str | Bot) and bot_named(str(e)) in CATALOGUE for e in given):
        raise RobotsError(f"{quote(str(given[0]))} is a bot, but URLs belong in this place.")
    return urls


def _as_bytes(content: bytes | str) -> bytes:
    if not isinstance(content, str | bytes | bytearray | memoryview):
        raise RobotsError("Give the file's text or its bytes. For a path, use “robotslib.load”.")
    return content.encode(errors="surrogatepass") if isinstance(content, str) else bytes(content)
