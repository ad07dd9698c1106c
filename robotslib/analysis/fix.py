"""An edit that is offered, not yet made, and what it would do on the side."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from robotslib.analysis.bot_sets import is_shut_out, who
from robotslib.analysis.diff.changes import Diff, Effect, default_bots, diff
from robotslib.analysis.diff.flips import Flip
from robotslib.bots import CATALOGUE, Bot, is_real
from robotslib.common.display import Displayable
from robotslib.common.grouping import grouped
from robotslib.common.wording import quote
from robotslib.directives import crawl_delay_for
from robotslib.edit.rules import delete_keeping_groups
from robotslib.errors import RobotsError
from robotslib.parser import Kind
from robotslib.robots import Robots

_MOST_TOLD = 3


@dataclass(frozen=True)
class Fix(Displayable):
    """An edit on offer: its `title`, the files `before` and `after`, and `notes` on it."""

    title: str
    before: Robots = field(repr=False)
    after: Robots = field(repr=False)
    remarks: tuple[str, ...] = ()
    """What its maker knows of it, such as each problem that it uncovers."""
    is_to_open: bool | None = None
    """Whether it is meant to unblock URLs, or to block some. None if it is for neither."""
    is_exact: bool = False
    """Whether it changes only what was asked for, or its `remarks` tell of the rest."""
    lines: Collection[int] = ()
    """The lines of the rules whose URLs it is meant to unblock."""

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """What else to know before applying it."""
        return (
            *self.remarks,
            *self._unmeant_flips(),
            *self._outranked_rules(),
            *self._moved_delays(),
        )

    @property
    def note(self) -> str:
        """The `notes` as one text."""
        return "\n".join(self.notes)

    def apply(self, robots: Robots) -> Robots:
        """Give the edited file.

        Args:
            robots: The file that this fix was made for.

        Raises:
            RobotsError: If that file's text has changed since.
        """
        if robots.content not in (self.before.content, self.after.content):
            raise RobotsError("The file has changed since this fix was worked out. Check it again.")
        return robots.with_content(self.after.content)

    def _as_text(self) -> str:
        return "\n".join([f"{self.title}.", *self.notes])

    def _unmeant_flips(self) -> list[str]:
        if self.is_exact or not self.before.status.is_file:
            return []
        bots = [bot for bot in default_bots(self.before, self.after) if is_real(bot)]
        changed = diff(self.before, self.after, bots)
        flips = {f.example: f for effect in changed.effects for f in self._worth_telling(effect)}
        told = [self._sentence(flip, changed) for flip in list(flips.values())[:_MOST_TOLD]]
        if not changed.complete:
            told.append("The file is too complex to check all that this edit changes.")
        return told

    def _sentence(self, flip: Flip, changed: Diff) -> str:
        def is_allowed(file: Robots, bot: Bot) -> bool:
            return file.choice(bot).rulebook.allows(flip.example)

        bots = changed.who(
            bot
            for bot in changed.bots
            if is_allowed(self.before, bot) != is_allowed(self.after, bot) == flip.now_allowed
        )
        verb = "unblocks" if flip.now_allowed else "blocks"
        return f"This edit also {verb} URLs such as {quote(flip.example)} for {bots}."

    def _worth_telling(self, effect: Effect) -> list[Flip]:
        """An example with two “?” is told only if there is no other."""
        unmeant = [flip for flip in effect.flips if self._is_unmeant(flip, effect)]
        return [flip for flip in unmeant if flip.example.count("?") < 2][:2] or unmeant[:1]

    def _is_unmeant(self, flip: Flip, effect: Effect) -> bool:
        """An edit with no aim may still cost a bot the rules of the group that it leaves."""
        if self.is_to_open is not None:
            return flip.now_allowed != self.is_to_open
        bot = effect.bots[0]
        return flip.now_allowed and self.before.choice(bot).name != self.after.choice(bot).name

    def _outranked_rules(self) -> list[str]:
        """A new Allow also wins over the shorter Disallows that the edit is not about."""
        rules = [each for each in self.before.lines if each.is_rule]
        meant = {each.value for each in rules if each.number in self.lines}
        lines = [each for each in rules if each.value in meant]
        allows = [
            sum(each.kind is Kind.ALLOW for each in f.lines) for f in (self.before, self.after)
        ]
        if not (self.is_to_open and lines and allows[1] > allows[0]):
            return []
        without_them = delete_keeping_groups(self.before, (each.number for each in lines))
        told = {
            str(flip.before): f"This edit also unblocks URLs such as {quote(flip.example)}, which "
            f"{quote(str(flip.before))} blocks today."
            for effect in diff(without_them, self.after).effects
            for flip in reversed(effect.flips)
            if flip.now_allowed and not self.before.allowed(effect.bots[0], flip.example)
        }
        return list(told.values())[:_MOST_TOLD]

    def _moved_delays(self) -> Iterator[str]:
        def delays(bot: Bot) -> tuple[str, str]:
            before, after = (crawl_delay_for(file, bot) for file in (self.before, self.after))
            return before.line.text if before else "", after.line.text if after else ""

        slowed = [b for b in CATALOGUE if b.honours_crawl_delay and not is_shut_out(self.after, b)]
        for (before, after), bots in grouped(slowed, delays).items():
            if before and not after:
                yield f"{quote(before)} then no longer applies to {who(bots)}."
            elif after != before:
                yield f"{quote(after)} then applies to {who(bots)}."
