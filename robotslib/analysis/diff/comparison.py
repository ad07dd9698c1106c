"""Several files side by side, for one bot: which behave alike on every URL, and where they differ.

Files are compared by path, so each one's own host and Sitemap lines are no difference.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from robotslib.address_list import Urls
from robotslib.analysis.diff.flips import first_flip, search
from robotslib.analysis.shapes import STEPS, Budget, UncheckedError
from robotslib.bots import Bot, find_bot
from robotslib.common.display import Displayable
from robotslib.common.grouping import grouped, in_turns
from robotslib.common.wording import count, quote, series
from robotslib.errors import RobotsError
from robotslib.explain.conditions import NOT_READ
from robotslib.explanation import Explanation
from robotslib.matrix import Matrix
from robotslib.provenance import Source, SourceKind
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook
from robotslib.urls import Address

if TYPE_CHECKING:
    import altair as alt

MAX_FILES = 100
_MOST_TOLD = 20


@dataclass(frozen=True, eq=False)
class Comparison(Displayable):
    """Several files side by side, as `compare` gives them.

    If it is not `complete`, some files were too complex to compare, and may be alike after all.
    """

    bot: Bot
    matrices: dict[str, Matrix] = field(repr=False)
    """Each file's verdicts on the same paths, by its name."""
    alike: list[list[str]]
    """The names in lists that agree on every possible URL, the longest list first."""
    complete: bool

    @property
    def urls(self) -> list[str]:
        """The paths that are shown for every file."""
        return next(iter(self.matrices.values())).urls

    @property
    def summary(self) -> str:
        """A sentence on which files give the same verdicts."""
        largest, *others = self.alike
        differing = [quote(name) for names in others for name in names]
        if len(self.matrices) == 2:
            answer = f"the two files {'differ' if others else 'give the same verdict on every URL'}"
        elif not others:
            answer = f"all {len(largest)} files give the same verdict on every URL"
        elif len(largest) == 1:
            answer = f"all {len(self.matrices)} files differ from each other"
        elif len(differing) == 1:
            answer = (
                f"{len(largest)} files give the same verdict on every URL; {differing[0]} differs"
            )
        else:
            answer = (
                f"{len(largest)} files give the same verdict on every URL; these {len(differing)} "
                f"differ: {series(differing, 12)}"
            )
        if not self.complete:
            return f"For {self.bot}, as far as these complex files could be checked, {answer}."
        return f"For {self.bot}, {answer}."

    @property
    def conditions(self) -> list[str]:
        """What a reader has to know about each file for its verdicts to be true."""
        return [
            f"{quote(name)}: {' '.join(matrix.robots.conditions)}"
            for name, matrix in self.matrices.items()
            if matrix.robots.conditions
        ]

    def explain(self, name: str, url: str | Address) -> Explanation:
        """One file's verdict on a URL's path."""
        if name not in self.matrices:
            names = series(map(quote, self.matrices), conjunction="or")
            raise RobotsError(f"{quote(str(name))} is not one of the files. Try {names}.")
        robots = self.matrices[name].robots
        return robots.explain(self.bot, _as_path(robots.address(url)))

    def rows_by_interest(self) -> list[int]:
        """A row for each way in which the files' verdicts part, then more such, then the rest."""
        by_verdicts = grouped(range(len(self.urls)), self._verdicts().__getitem__)
        disputed = [rows for verdicts, rows in by_verdicts.items() if len(set(verdicts)) > 1]
        agreed = (rows for verdicts, rows in by_verdicts.items() if len(set(verdicts)) == 1)
        return [*in_turns(*disputed), *sorted(row for rows in agreed for row in rows)]

    def _verdicts(self) -> list[tuple[bool | None, ...]]:
        columns = (matrix.column(self.bot).allowed for matrix in self.matrices.values())
        return list(zip(*columns, strict=True))

    def records(self) -> list[dict[str, object]]:
        """A dict for each file and URL: `file`, and then the fields of a matrix's records."""
        return [
            {"file": name, **record}
            for name, matrix in self.matrices.items()
            for record in matrix.records()
        ]

    def chart(self) -> "alt.LayerChart":
        """The heatmap as an Altair chart, with a column for each file."""
        from robotslib.views.grids import comparison_grid
        from robotslib.views.heatmaps import chart

        return chart(comparison_grid(self, len(self.urls)))

    def _as_text(self) -> str:
        lines, urls, verdicts = [self.summary, *self.conditions], self.urls, self._verdicts()
        disputed = [row for row in self.rows_by_interest() if len(set(verdicts[row])) > 1]
        for row in disputed[:_MOST_TOLD]:
            pairs = zip(self.matrices, verdicts[row], strict=True)
            blocking = series((quote(name) for name, allowed in pairs if not allowed), 12)
            lines.append(f"{quote(urls[row])} is blocked only in {blocking}.")
        if disputed[_MOST_TOLD:]:
            lines.append(f"And {count(len(disputed) - _MOST_TOLD, 'more URL')}.")
        return "\n".join(lines)


def compare(
    files: Mapping[str, Robots],
    bot: str | Bot = "Googlebot",
    urls: Iterable[object] = (),
    *,
    steps: int = STEPS,
) -> Comparison:
    """Compare several files side by side, for one bot and over every possible URL.

    Args:
        files: 2 to 100 files by name, as in `{"live": live, "new": new}`.
        bot: The bot whose verdicts are compared.
        urls: The URLs to show. By default there is an example of each difference.
        steps: The most work to spend. Past it, the result is not `complete`.

    Raises:
        RobotsError: If there are too few or too many files, or one is not a `Robots`.
    """
    named = _named(files)
    reader = find_bot(bot, lambda name: any(file.has_group_for(name) for file in named.values()))
    rulebooks = {name: file.choice(reader).rulebook for name, file in named.items()}
    alike, examples, complete = _sorted_by_behaviour(rulebooks, steps)
    given = Urls.of(urls)
    if given:
        paths = Urls(list(dict.fromkeys(map(_as_path, given))))
    else:
        commonest, *others = (rulebooks[names[0]] for names in alike)
        for other in others:
            with suppress(UncheckedError):
                examples.extend(flip.example for flip in search(commonest, other, Budget(steps)))
        paths = Urls.of(dict.fromkeys(["/", *examples]))
    matrices = {name: file.matrix([reader], paths) for name, file in named.items()}
    return Comparison(reader, matrices, alike, complete)


def _named(files: Mapping[str, Robots]) -> dict[str, Robots]:
    """A file that has no source is known by its name from here on."""
    if not isinstance(files, Mapping) or not 2 <= len(files) <= MAX_FILES:
        raise RobotsError(
            f'Give 2 to {MAX_FILES} files by name, as in {{"live": live, "new": new}}.'
        )
    named = {}
    for key, file in files.items():
        name = str(key)
        if not isinstance(file, Robots):
            raise RobotsError(
                f"{quote(name)} is not a parsed file. Use “robotslib.parse” or “robotslib.load”."
            )
        if not file.was_read:
            raise RobotsError(f"{quote(name)}: {NOT_READ}")
        has_source = file.source.kind is not SourceKind.TEXT
        named[name] = file if has_source else file.copy(source=Source(SourceKind.FILE, name))
    return named


def _as_path(address: Address) -> Address:
    return address if address.problem else Address(address.path, None, address.path)


def _sorted_by_behaviour(
    rulebooks: Mapping[str, Rulebook], steps: int
) -> tuple[list[list[str]], list[str], bool]:
    """The names in lists that are alike, paths that tell the lists apart, and whether that is sure.

    A path that parts two files often parts others too, which then need no search.
    """
    alike: list[list[str]] = []
    examples: list[str] = []
    complete = True
    for name, rulebook in rulebooks.items():
        for names in alike:
            known = rulebooks[names[0]]
            if any(known.allows(path) != rulebook.allows(path) for path in examples):
                continue
            try:
                flip = first_flip(known, rulebook, Budget(steps))
            except UncheckedError:
                complete = False
                continue
            if flip is None:
                names.append(name)
                break
            examples.append(flip.example)
        else:
            alike.append([name])
    return sorted(alike, key=len, reverse=True), examples, complete
