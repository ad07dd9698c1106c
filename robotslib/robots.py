"""The three objects that a user holds: a parsed file, an explanation and a matrix.

Each leads to the others, so they share this module. Their data is in the classes that they extend,
and their wording in `steps.py`; none of that knows of them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from robotslib.bots import Bot, find_bots
from robotslib.common.display import Displayable
from robotslib.common.wording import quote, series
from robotslib.edit import rules as rule_edits
from robotslib.errors import NotCoveredError
from robotslib.explain import steps
from robotslib.explain.caveats import caveats
from robotslib.explain.steps import Step
from robotslib.explain.topics import Topic
from robotslib.explanation import Reasons
from robotslib.matrix import VerdictTable
from robotslib.robots_file import MAX_FILE_SIZE as MAX_FILE_SIZE
from robotslib.robots_file import RobotsFile, as_bytes
from robotslib.rows import read_rows
from robotslib.urls import Address, read_origin


def parse(content: bytes | str, origin: str | None = None) -> "Robots":
    """Read a robots.txt. With an origin, URLs on any other are not covered by it."""
    return Robots(as_bytes(content), () if origin is None else (read_origin(origin),))


class Robots(RobotsFile, Displayable):
    """A parsed robots.txt: ask it for verdicts and explanations, or for an edited copy."""

    def allowed(self, bot: str | Bot, url: str) -> bool:
        """Whether the bot may crawl the URL or path."""
        address = self.address(url)
        if not self.covers(address.origin):
            raise NotCoveredError(
                f"{quote(address.text)} is not covered by this file, which speaks only for "
                f"{series(self.origins)}. Its rules are at {address.origin}/robots.txt."
            )
        return self.choice(bot).rulebook.allows(address.path)

    def explain(self, bot: str | Bot, url: str | Address) -> "Explanation":
        """The verdict with all of its reasons."""
        return Explanation(self, self.bot(bot), self.address(url))

    def matrix(
        self, bots: Iterable[str | Bot], urls: Iterable[object], others: Iterable["Robots"] = ()
    ) -> "Matrix":
        """The verdicts for every bot on every URL. `others` answer for URLs on their origins."""
        known = find_bots(bots, self.has_group_for)
        return Matrix(self, known, read_rows(urls, self.origin), tuple(others))

    # Edits: each gives a copy, in which all other lines keep their bytes

    def remove_line(self, number: int) -> Self:
        return self.rewritten({number: []})

    def remove_lines(self, numbers: Iterable[int]) -> Self:
        """Delete lines. A group's last rule leaves an empty one, to keep it from the next."""
        return rule_edits.remove_lines(self, numbers)

    def replace_line(self, number: int, text: str) -> Self:
        return self.rewritten({number: text.encode(errors="replace").splitlines() or [b""]})

    def add_rule(self, rule: str, bot: str | Bot = "*") -> Self:
        """Add a rule such as "Disallow: /cart/" under one bot's name, or under `*`.

        A bot that has no group yet gets one, with a copy of the rules and the Crawl-delay that it
        followed until now.
        """
        return rule_edits.add_rule(self, rule, self.bot(bot))

    def remove_rule(self, rule: str, bot: str | Bot = "*") -> Self:
        """Take a rule away from one bot, or from `*`.

        A bot that has the rule from a group which is not its alone gets a group of its own.
        """
        return rule_edits.remove_rule(self, rule, self.bot(bot))

    def add_group(self, names: Sequence[str], rules: Sequence[bytes], comment: str = "") -> Self:
        """Add a group. A name that had none keeps its Crawl-delay, unless it is now shut out."""
        return rule_edits.add_group(self, names, rules, comment)


@dataclass(frozen=True)
class Explanation(Reasons, Displayable):
    """A verdict, its reasons as data, and the same in words."""

    robots: Robots

    def limited_to(self, topics: Iterable[Topic]) -> Self:
        """The same explanation, speaking only of these topics and of what needs none."""
        return replace(self, topics=frozenset(topics))

    @property
    def headline(self) -> str:
        return steps.headline(self)

    @property
    def reason(self) -> str:
        return steps.reason(self)

    @cached_property
    def caveats(self) -> tuple[str, ...]:
        """Where another reader of the file would reach the other verdict on this very case."""
        is_told = self.covered and self.may_tell(Topic.OTHER_READERS)
        return tuple(caveats(self)) if is_told else ()

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return steps.tell(self)

    def __str__(self) -> str:
        return steps.as_text(self, self.steps)


class Matrix(VerdictTable[Robots], Displayable):
    """The verdicts of many bots on many URLs."""

    def explain(self, bot: str | Bot, url: str | Address) -> Explanation:
        """The reasons for one cell, from the file that covers its URL."""
        address = self.robots.address(url)
        return self.file_for(address).explain(bot, address)

    def chart(self) -> Any:
        """The heatmap as an Altair chart, to show, save or change."""
        from robotslib.views.grids import verdict_grid
        from robotslib.views.heatmaps import chart

        return chart(verdict_grid(self))
