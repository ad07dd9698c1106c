"""Verdicts for many bots on many URLs, each URL by the file that applies to it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple, Self, TextIO

from robotslib.address_list import Urls
from robotslib.bots import Bot
from robotslib.common.display import Displayable
from robotslib.common.grouping import grouped
from robotslib.common.progress import tracked
from robotslib.common.tables import as_csv, write_table
from robotslib.common.wording import count
from robotslib.explain.conditions import NOT_READ
from robotslib.explain.steps import VERDICT_VALUES, decider
from robotslib.explanation import Explanation
from robotslib.parser import Rule
from robotslib.rulebook import Rulebook
from robotslib.urls import Address, data_without_logins, may_hold_login

if TYPE_CHECKING:
    import altair as alt

    from robotslib.robots import Robots

COLUMNS = (
    "url",
    "bot",
    "purpose",
    "verdict",
    "group",
    "line",
    "rule",
    "length",
    "reason",
    "conditions",
)


class Cell(NamedTuple):
    """One bot on one URL, and the file that judged it, if any did."""

    address: Address
    bot: Bot
    allowed: bool | None
    group: str | None
    winner: Rule | None
    file: "Robots | None"

    @property
    def reason(self) -> str:
        """Why the cell has its verdict, or none, where the file's rules were not what decided."""
        if self.address.problem:
            return self.address.problem
        if self.file is None and self.address.origin:
            return (
                "It is on another host, which has its own robots.txt: "
                f"{self.address.origin}/robots.txt."
            )
        if self.file is None:
            return NOT_READ
        if self.winner or self.file.is_read_by(self.bot.reading):
            return ""
        return f"Decided by {decider(None, self.file, self.bot)}."


class Column(NamedTuple):
    """For each URL the deciding rule, if any, and the verdict: None where it is not covered."""

    winners: list[Rule | None]
    allowed: list[bool | None]


@dataclass(frozen=True, eq=False)
class Matrix(Displayable):
    """The verdicts of many bots on many URLs, as `Robots.matrix` gives them.

    Start with `allowed`, `records` and `chart`. Verdicts are worked out when first asked for.
    """

    robots: "Robots"
    bots: tuple[Bot, ...]
    addresses: Urls = field(repr=False)
    others: tuple["Robots", ...] = ()
    """The files of other origins, for the URLs there."""
    _columns: dict[tuple[Rulebook, ...], Column] = field(
        default_factory=dict, repr=False, init=False
    )

    @property
    def urls(self) -> list[str]:
        """The URLs as they were given, but without any login."""
        return self.addresses.urls

    # Which file judges a URL. Diffs, findings, reports and exports all ask here.

    def file_for(self, address: Address) -> "Robots | None":
        """The file of the address's own host, else the main file if it covers it, else none."""
        for file in self.files:
            if address.origin in file.site and file.was_read:
                return file
        return self.robots if self.robots.covers(address) else None

    @property
    def site(self) -> tuple[str, ...]:
        """The origins whose URLs the main file judges."""
        return self.robots.site_for(self.addresses)

    def row_of(self, url: str | Address) -> int | None:
        """The row that has this page, in any spelling."""
        return next(self.rows_of(Urls.of([url], home=self.robots.origin)), None)

    def rows_of(self, urls: Urls) -> Iterator[int]:
        """The rows of those of the URLs that this matrix has."""
        site = self.site
        rows = (self.addresses.row_of(address, site) for address in urls)
        return (row for row in rows if row is not None)

    @property
    def host(self) -> str | None:
        """The origin that the main file is for. None if neither it nor the URLs name one."""
        return next(iter(self.site), None)

    def for_its_host(self) -> "Robots":
        """The main file, such that it judges no other host than `host`."""
        if self.robots.site or self.host is None:
            return self.robots
        return self.robots.copy(stands_in_for=(self.host,))

    @property
    def files(self) -> tuple["Robots", ...]:
        """The main file, and then those of other hosts."""
        return (self.robots, *self.others)

    @cached_property
    def judges(self) -> list["Robots | None"]:
        """`file_for` each of the URLs."""
        if len(self.addresses.by_origin) == 1:
            return [self.file_for(self.addresses[0])] * len(self.addresses)
        one_of_each = {address.origin: address for address in self.addresses}
        by_origin = {origin: self.file_for(address) for origin, address in one_of_each.items()}
        return [by_origin[address.origin] for address in self.addresses]

    @cached_property
    def own_rows(self) -> list[int]:
        """The positions of the URLs that the main file judges."""
        return [row for row, file in enumerate(self.judges) if file is self.robots]

    @cached_property
    def other_rows(self) -> list[int]:
        """The positions of the rows that are on another site, or are no URL."""
        return [row for row, file in enumerate(self.judges) if file is not self.robots]

    @cached_property
    def judged_rows(self) -> list[int]:
        """The positions of the URLs that have a verdict. Every total and share is of these."""
        if not self.others:
            return self.own_rows
        return [row for row, file in enumerate(self.judges) if file is not None]

    @cached_property
    def judged_clicks(self) -> float:
        """The clicks of the URLs that have a verdict."""
        return self.addresses.clicks(self.judged_rows)

    @property
    def uncovered_origins(self) -> list[str]:
        """The origins that no file covers, the largest first."""
        homes = (Address(origin, origin, "/") for origin in self.addresses.origins)
        return [home.text for home in homes if self.file_for(home) is None]

    # Verdicts

    def column(self, bot: str | Bot) -> Column:
        """One bot's deciding rule and verdict for each URL."""
        books = self._rulebooks(bot)
        if books not in self._columns:
            self._columns[books] = self._judge(books)
        return self._columns[books]

    def _rulebooks(self, bot: str | Bot) -> tuple[Rulebook, ...]:
        return tuple(file.choice(bot).rulebook for file in self.files)

    def _judge(self, books: tuple[Rulebook, ...]) -> Column:
        addresses = tracked(self.addresses, "Judging URLs")
        if len(self.own_rows) == len(self.addresses):
            winners = list(map(books[0].winner, map(attrgetter("path"), addresses)))
            return Column(winners, list(map(books[0].verdict, winners)))
        book_of = {id(file): book for file, book in zip(self.files, books, strict=True)}
        column = Column([], [])
        for address, file in zip(addresses, self.judges, strict=True):
            book = book_of.get(id(file))
            winner = book.winner(address.path) if book else None
            column.winners.append(winner)
            column.allowed.append(book.verdict(winner) if book else None)
        return column

    def allowed(self, bot: str | Bot) -> list[bool | None]:
        """The bot's verdicts in the order of the URLs; None where the URL is not covered."""
        return self.column(bot).allowed.copy()

    def explain(self, bot: str | Bot, url: str | Address) -> Explanation:
        """The reasons for one cell, from the file that covers its URL."""
        address = self.robots.address(url)
        return (self.file_for(address) or self.robots).explain(bot, address)

    def alike(self) -> list[tuple[Bot, ...]]:
        """The bots in sets that have the same rules and get the same verdicts on these URLs."""

        def rules_and_verdicts(bot: Bot) -> tuple[object, ...]:
            return *(book.stated for book in self._rulebooks(bot)), tuple(self.column(bot).allowed)

        return [tuple(bots) for bots in grouped(self.bots, rules_and_verdicts).values()]

    def cells(self) -> Iterator[Cell]:
        """Every cell, URL by URL."""
        columns = [
            (bot, {id(file): file.choice(bot).name for file in self.files}, *self.column(bot))
            for bot in self.bots
        ]
        for row, address in enumerate(tracked(self.addresses, "Writing URLs")):
            file = self.judges[row]
            for bot, groups, winners, allowed in columns:
                yield Cell(address, bot, allowed[row], groups.get(id(file)), winners[row], file)

    # Other matrices, and other forms

    def part(self, rows: Iterable[int]) -> Self:
        """The matrix of only some of the URLs."""
        return replace(self, addresses=Urls([self.addresses[row] for row in rows]))

    def chart(self) -> "alt.LayerChart":
        """The heatmap as an Altair chart, to show, save or change."""
        from robotslib.views.grids import verdict_grid
        from robotslib.views.heatmaps import chart

        return chart(verdict_grid(self))

    def _as_text(self) -> str:
        return f"<Matrix: {count(len(self.bots), 'bot')} by {count(len(self.addresses), 'URL')}>"

    def records(self) -> list[dict[str, object]]:
        """A dict for each cell, as `pandas.DataFrame` and `polars.DataFrame` take them."""
        return [dict(zip(COLUMNS, fields, strict=True)) for fields in self._fields()]

    def _fields(self) -> Iterator[Sequence[object]]:
        """What `records` and the CSV have for each cell."""
        fields = map(_fields_of, self.cells())
        return map(data_without_logins, fields) if self.may_hold_logins else fields

    @property
    def may_hold_logins(self) -> bool:
        """A query or a rule can hold another URL with a login. Few do, and looking is slow."""
        return any(map(may_hold_login, (*(file.text for file in self.files), *self.urls)))

    def to_csv(self) -> str:
        """The `records` as CSV."""
        return as_csv(COLUMNS, self._fields())

    def write_csv(self, out: TextIO) -> None:
        """Write `to_csv` to an open text file, without holding all of it in memory."""
        write_table(out, COLUMNS, self._fields())


def _fields_of(cell: Cell) -> tuple[object, ...]:
    # No field is None: Polars types a column by its first hundred rows, and then refuses others.
    address, bot, allowed, group, rule, file = cell
    verdict = "no verdict" if address.problem else VERDICT_VALUES[allowed]
    deciding = (rule.line, str(rule), rule.length, "") if rule else (0, "", 0, cell.reason)
    conditions = " ".join(file.conditions) if file else ""
    return address.text, bot.name, bot.purpose.value, verdict, group or "", *deciding, conditions
