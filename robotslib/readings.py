"""The ways in which crawlers read a robots.txt, as a table.

A bot is judged as Google would judge it, unless its operator's documentation, published code or own
tester shows otherwise. The parser and the group index are given one of these rows; they turn lines
into rules by it, and from there on every crawler's rules are matched alike.
"""

from dataclasses import dataclass, replace

from robotslib.status import Status


@dataclass(frozen=True, repr=False)
class Reading:
    """One operator's way from a server's answer to rules. The defaults are Google's."""

    name: str
    counts_wildcards: bool = True
    """Whether each `*` and a closing `$` add to a rule's length."""
    accepts_misspelt_keys: bool = True
    accepts_text_after_name: bool = True
    """Whether `User-agent: Googlebot/2.1` names Googlebot."""
    other_lines_part_names: bool = False
    """Whether a Crawl-delay, a Sitemap or an unknown line ends a run of User-agent lines."""
    empty_disallow_allows: bool = False
    """Whether `Disallow:` is `Allow: /`, and not just no rule."""
    index_page_allows_folder: bool = True
    reads_start_of_oversized_file: bool = True
    """If not, a file over the size limit counts as none."""
    reads_any_2xx: bool = True
    stays_away_on_429: bool = True
    stays_away_on_5xx: bool = True
    stays_away_on_no_answer: bool = True

    def length(self, pattern: str) -> int:
        """How long this crawler takes an encoded pattern to be."""
        if self.counts_wildcards:
            return len(pattern)
        return len(pattern.removesuffix("$")) - pattern.count("*")

    def reads_body(self, status: Status) -> bool:
        """Whether what came with this status is read as the file."""
        return status.is_file if self.reads_any_2xx else status.code == 200

    def stays_away(self, status: Status) -> bool:
        """Whether this status blocks everything."""
        if status.code is None:
            return self.stays_away_on_no_answer
        if status.code == 429:
            return self.stays_away_on_429
        return status.is_outage and self.stays_away_on_5xx

    def reads_lines_as(self, other: "Reading") -> bool:
        """Whether the two differ only in what they make of a server's error."""
        return other == replace(
            self,
            name=other.name,
            stays_away_on_429=other.stays_away_on_429,
            stays_away_on_5xx=other.stays_away_on_5xx,
            stays_away_on_no_answer=other.stays_away_on_no_answer,
        )

    def __repr__(self) -> str:
        return f"<{self.name}'s reading>"


GOOGLE = Reading("Google")
YANDEX = Reading(
    "Yandex",
    counts_wildcards=False,
    accepts_misspelt_keys=False,
    accepts_text_after_name=False,
    empty_disallow_allows=True,
    index_page_allows_folder=False,
    reads_start_of_oversized_file=False,
    reads_any_2xx=False,
    stays_away_on_429=False,
    stays_away_on_5xx=False,
)
BING = Reading("Bing", other_lines_part_names=True)
AMAZON = Reading(
    "Amazon", stays_away_on_429=False, stays_away_on_5xx=False, stays_away_on_no_answer=False
)

READINGS = (GOOGLE, BING, YANDEX, AMAZON)
