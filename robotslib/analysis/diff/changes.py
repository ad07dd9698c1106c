"""What an edit changes, for every bot, over every possible URL."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from robotslib.address_list import Weights
from robotslib.analysis.bot_sets import GOOGLEBOT, by_rules, names_in, who_is_affected
from robotslib.analysis.diff.flips import Flip, all_flips
from robotslib.analysis.diff.impacts import Impacts, flip_record
from robotslib.analysis.diff.other_lines import SettingChange, lines_only_in, setting_changes
from robotslib.analysis.diff.reach import Reach
from robotslib.analysis.shapes import STEPS, Budget
from robotslib.bots import ANY_OTHER, CATALOGUE, DEFAULT_BOTS, Bot, Purpose, find_bot, find_bots
from robotslib.bots.mistaken_names import unreal_name
from robotslib.common.display import Displayable
from robotslib.common.wording import capitalised, count, visible
from robotslib.errors import RobotsError
from robotslib.explain.steps import VERDICT_VALUES, decider
from robotslib.matrix import Matrix
from robotslib.parser import Line, Rule
from robotslib.robots import Robots, require_files
from robotslib.urls import data_without_logins


class Change(NamedTuple):
    """A flip for one bot, with its reach in words."""

    bot: Bot
    example: str
    now_allowed: bool
    before: Rule | None
    after: Rule | None
    reach: str


class Effect(NamedTuple):
    """What the edit does to some bots, all alike. Unless `complete`, there may be more flips.

    The flips have the rules as the first of the bots reads them.
    """

    bots: tuple[Bot, ...]
    flips: tuple[Flip, ...]
    complete: bool

    @property
    def opens(self) -> bool:
        return any(flip.now_allowed for flip in self.flips)

    @property
    def closes(self) -> bool:
        return any(not flip.now_allowed for flip in self.flips)

    @property
    def hurts_search(self) -> bool:
        return self.closes and any(bot.purpose is Purpose.SEARCH for bot in self.bots)

    @property
    def heading(self) -> str:
        """The words before the bots' names."""
        return {
            "closes": "Blocks URLs for",
            "opens": "Unblocks URLs for",
            "both": "Blocks some URLs and unblocks others for",
        }.get(self.direction, f"{capitalised(self.direction)} for")

    @property
    def direction(self) -> str:
        if self.opens:
            return "both" if self.closes else "opens"
        if self.closes:
            return "closes"
        return "unchanged" if self.complete else "not fully checked"


@dataclass(frozen=True)
class Diff(Displayable):
    """What an edit changes, as `diff` gives it. Start with `summary`, `changes` and `impacts`."""

    old: Robots
    new: Robots
    effects: tuple[Effect, ...]
    removed_lines: tuple[Line, ...]
    """Lines that decide no verdict, such as Sitemap and Crawl-delay; likewise `added_lines`."""
    added_lines: tuple[Line, ...]
    settings: tuple[SettingChange, ...]
    impacts: Impacts = field(compare=False)
    """What the edit does to the URLs that were given."""

    @property
    def bots(self) -> tuple[Bot, ...]:
        """The bots that were compared."""
        return self.impacts.matrix.bots

    @property
    def changes(self) -> list[Change]:
        """Every flip for every bot, with the rules as that bot reads them."""
        changes = []
        for effect in self.effects:
            reaches = [str(flip.reach) for flip in effect.flips]
            for bot in effect.bots:
                old, new = self.old.choice(bot).rulebook, self.new.choice(bot).rulebook
                for flip, reach in zip(effect.flips, reaches, strict=True):
                    rules = flip.before, flip.after
                    if bot.reading != effect.bots[0].reading:
                        rules = old.winner(flip.example), new.winner(flip.example)
                    changes.append(Change(bot, flip.example, flip.now_allowed, *rules, reach))
        return changes

    @cached_property
    def flips(self) -> list[Flip]:
        """The changes, each once, whichever bots it is for."""
        distinct: dict[object, Flip] = {}
        for effect in self.effects:
            for flip in effect.flips:
                distinct.setdefault(flip.identity, flip)
        return list(distinct.values())

    @property
    def size(self) -> int:
        """How many things differ: the flips and the other lines."""
        return len(self.flips) + (len(self.removed_lines + self.added_lines) or len(self.settings))

    @property
    def complete(self) -> bool:
        """False if the files were too complex to find every change."""
        return all(effect.complete for effect in self.effects)

    @property
    def differs(self) -> bool:
        """Whether a verdict, a setting or a line such as Sitemap differs."""
        return self.size > 0

    @property
    def blocks_whole_site(self) -> bool:
        """Whether the edit blocks the whole site for some bot."""
        return any(not flip.now_allowed and flip.reach.is_whole_site for flip in self.flips)

    @property
    def exempt(self) -> list[Bot]:
        """The bots that a change for any other crawler misses, since they never follow `*`."""
        if not any(effect.flips and ANY_OTHER in effect.bots for effect in self.effects):
            return []
        files = (self.old, self.new)
        return [
            b
            for b in CATALOGUE
            if all(f.status.is_file and not (b.follows_star or f.choice(b).name) for f in files)
        ]

    def effect_on(self, bot: str | Bot) -> Effect:
        """What the edit does to one bot. Raises `RobotsError` if that was not compared."""
        wanted = find_bot(bot)
        for effect in self.effects:
            if any(
                (known.name.lower(), known.reading) == (wanted.name.lower(), wanted.reading)
                for known in effect.bots
            ):
                return effect
        raise RobotsError(f"{bot} is not among the bots that were compared.")

    @cached_property
    def in_order(self) -> list[Effect]:
        """The effects as they are told, Googlebot's first if anything changes for it."""
        return sorted(self.effects, key=lambda each: not (each.flips and GOOGLEBOT in each.bots))

    def who(self, bots: Iterable[Bot], most: int = 4) -> str:
        """Words for some of the compared bots, in a sentence on what the edit does to them."""
        return who_is_affected(bots, self.bots, self._unchanged, most)

    @cached_property
    def _unchanged(self) -> list[Bot]:
        return [bot for each in self.effects if each.direction == "unchanged" for bot in each.bots]

    @property
    def on_unreal_names(self) -> list[str]:
        """A group may change whose name no crawler has."""
        changed = (bot for effect in self.effects if effect.flips for bot in effect.bots)
        return list(filter(None, map(unreal_name, changed)))[:3]

    @property
    def summary(self) -> str:
        """The whole diff in brief: what it blocks and what it unblocks, Googlebot's part first."""
        return self.summary_for("This edit")

    def summary_for(self, subject: str) -> str:
        """The `summary`, with another subject in place of "This edit"."""
        directions = dict.fromkeys(
            now_allowed
            for effect in self.in_order
            for now_allowed in sorted({flip.now_allowed for flip in effect.flips})
        )
        if directions:
            clauses = {now_allowed: self._reach_and_bots(now_allowed) for now_allowed in directions}
            sentences = [
                f"{lead} {'unblocks' if now_allowed else 'blocks'} {what} for {whom}."
                for lead, (now_allowed, (what, whom)) in zip(
                    (subject, "It"), clauses.items(), strict=False
                )
            ]
            if len(clauses) == 2 and clauses[True] == clauses[False]:
                sentences = [
                    f"{subject} blocks some URLs and unblocks others for {clauses[True][1]}."
                ]
            if not self.complete:
                sentences.append("There may be more: the files are too complex to check fully.")
            return " ".join(sentences)
        if not self.complete:
            return "These files are too complex to compare, so they are not fully checked."
        rest = f" The files differ in {count(self.size, 'other way')}." if self.size else ""
        return f"No URL changes its verdict.{rest}"

    def _reach_and_bots(self, now_allowed: bool) -> tuple[str, str]:
        """What is blocked or unblocked, and for whom. One reach is named, if it says it all."""
        bots, reaches = list[Bot](), list[Reach]()
        for effect in self.in_order:
            if own := [flip.reach for flip in effect.flips if flip.now_allowed == now_allowed]:
                bots += effect.bots
                reaches += own[:1] if own[0].is_whole_site else own
        what = "URLs"
        if len({reach.patterns for reach in reaches}) == 1:
            if all(reach.checked and not reach.kept for reach in reaches):
                what = reaches[0].scope
            elif reaches[0].is_whole_site and all(reach.checked for reach in reaches):
                what = "the whole site, with exceptions,"
        return what, self.who(bots)

    def records(self) -> list[dict[str, object]]:
        """A dict for each change and bot, as `pandas.DataFrame` and `polars.DataFrame` take."""
        records = [
            {
                "reach": change.reach,
                "example": change.example,
                **flip_record(change.bot, change.now_allowed, change.before, change.after),
            }
            for change in self.changes
        ]
        return data_without_logins(records)

    def matrices(self, bots: Iterable[str | Bot], most: int = 8) -> tuple[Matrix, Matrix]:
        """Some paths that flip, before and after: the list's gravest, and the changes' examples."""
        addresses = self.impacts.matrix.addresses
        own = [addresses[row].path for impact in self.impacts for row in impact.rows[:most]]
        examples = [flip.example for flip in self.flips[:most]]
        paths = list(dict.fromkeys([*own[: most // 2], *examples, *own]))[:most]
        after = self.new.matrix(bots, paths)
        return self.old.matrix(after.bots, paths), after

    def _as_text(self) -> str:
        lines = [self.summary, *self.on_unreal_names, *map(str, self.impacts), *self.impacts.notes]
        for effect in self.in_order:
            lines += ["", f"{effect.heading} {self.who(effect.bots, most=12)}"]
            for flip in effect.flips:
                before = decider(flip.before, self.old, effect.bots[0])
                after = decider(flip.after, self.new, effect.bots[0])
                lines.append(f"  now {VERDICT_VALUES[flip.now_allowed]}: {flip.reach}")
                lines.append(f"    for example {flip.example} (before: {before}; after: {after})")
        if self.removed_lines or self.added_lines or self.settings:
            lines += ["", *map(str, self.settings)]
        for word, others in (("removed", self.removed_lines), ("added", self.added_lines)):
            for line in others:
                lines.append(f"{word} line {line.number}: {visible(line.raw)}")
        return "\n".join(lines)


def diff(
    old: Robots,
    new: Robots,
    bots: Iterable[str | Bot] | None = None,
    *,
    urls: Iterable[object] = (),
    weights: Weights = None,
    steps: int = STEPS,
) -> Diff:
    """Compare two files over every possible URL.

    Args:
        old: The file before the edit.
        new: The file after the edit.
        bots: By default the twenty of `DEFAULT_BOTS`, every name in either file, and any other bot.
        urls: The site's URLs. The result's `impacts` say which of them change their verdict.
        weights: The clicks of each URL.
        steps: The most work to spend. Past it, the result is not `complete`.

    Raises:
        RobotsError: If a file is no `Robots`, or a bot's name or the weights can't be read.
    """
    require_files(old, new)
    compared = find_bots(
        default_bots(old, new) if bots is None else bots,
        lambda name: old.has_group_for(name) or new.has_group_for(name),
    )
    matrix = new.matrix(compared, urls, weights=weights, compared_with=old)
    return Diff(
        old,
        new,
        _effects(old, new, compared, Budget(steps)),
        lines_only_in(old, new),
        lines_only_in(new, old),
        setting_changes(old, new, compared),
        Impacts(old, matrix),
    )


def default_bots(old: Robots, new: Robots) -> list[Bot]:
    """The twenty, every name in either file, and any other: one at least for each set of rules."""
    bots = [*DEFAULT_BOTS, *names_in([old, new]), ANY_OTHER]
    # Where YandexBot is named, nobody else among these reads the other groups as Yandex does.
    seen = by_rules(bots, old, new)
    others = by_rules((bot for bot in CATALOGUE if bot.follows_star), old, new)
    return [
        *bots[:-1],
        *(alike[0] for books, alike in others.items() if books not in seen),
        ANY_OTHER,
    ]


def _effects(old: Robots, new: Robots, bots: Iterable[Bot], budget: Budget) -> tuple[Effect, ...]:
    results: dict[object, tuple[tuple[Flip, ...], bool]] = {}
    affected: dict[object, list[Bot]] = {}
    for (before, after), sharing in by_rules(bots, old, new).items():
        flips, complete = all_flips(before, after, budget)
        key = tuple(flip.identity for flip in flips), complete
        results.setdefault(key, (flips, complete))
        affected.setdefault(key, []).extend(sharing)
    effects = (Effect(tuple(affected[each]), *result) for each, result in results.items())
    return tuple(sorted(effects, key=lambda e: (not e.hurts_search, not e.closes, not e.opens)))
