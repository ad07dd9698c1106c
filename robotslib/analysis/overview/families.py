"""Rules as they are written, folded only where nothing is lost: one pattern under many locales."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from robotslib.analysis.examples import example_of
from robotslib.analysis.locales import MANY, locales_of
from robotslib.analysis.overview.treatments import BotSet, Closed
from robotslib.analysis.phrases import in_words
from robotslib.analysis.roles import Role
from robotslib.analysis.shapes import UncheckedError, shapes_of
from robotslib.bots import Bot
from robotslib.common.grouping import grouped
from robotslib.common.wording import count, quote
from robotslib.parser import Rule
from robotslib.patterns import matches
from robotslib.robots import Robots


@dataclass(frozen=True, eq=False)
class Family:
    """One rule, or one `pattern` under several `locales`, and the sets of bots it `binds`."""

    role: Role
    rules: tuple[Rule, ...] = field(repr=False)
    pattern: str
    locales: tuple[str, ...]
    robots: Robots = field(repr=False)
    binds: list[BotSet] = field(default_factory=list, repr=False)
    exceptions: list["Family"] = field(default_factory=list, repr=False)

    @property
    def lines(self) -> list[int]:
        return [rule.line for rule in self.rules]

    @property
    def words(self) -> str:
        if self.role.is_idle:
            return quote(str(self.rules[0]))
        if self.locales:
            return f"{quote(self.pattern)} under {count(len(self.locales), 'locale')}"
        return in_words(self.pattern)

    @property
    def bot(self) -> Bot | None:
        return self.binds[0].bots[0] if self.binds else None

    @property
    def example(self) -> str | None:
        """A URL that the first rule matches, and on which `bot` gets that rule's verdict."""
        if self.bot is None:
            return None
        rule, rulebook = self.rules[0], self.robots.choice(self.bot).rulebook

        def fits(path: str) -> bool:
            return matches(rule.pattern, path) and rulebook.allows(path) == rule.allow

        with suppress(UncheckedError):
            return example_of(filter(fits, shapes_of(rule.pattern)), fits)
        return None


class Paragraph(NamedTuple):
    """Families with the same locales and the same exceptions, which are said once for them all."""

    families: list[Family]
    locales: tuple[str, ...]
    exceptions: list[Family]


def fold(robots: Robots, entries: Sequence[Closed], bot_set: BotSet) -> list[Family]:
    """Entries whose rule and exceptions differ only in their locale become one family."""

    def without(locale: str, entry: Closed) -> tuple[str, frozenset[tuple[str, bool]]]:
        """Its patterns less the locale, and of each exception whether it had that."""
        exceptions = ((_stem(rule, locale), _has(rule, locale)) for rule in entry.exceptions)
        return _stem(entry.rule, locale), frozenset(exceptions)

    repeats = Counter(
        without(x, entry) for entry in entries for x in locales_of(entry.rule.pattern)
    )

    def locale_of(entry: Closed) -> str:
        counted = ((repeats[without(x, entry)], x) for x in locales_of(entry.rule.pattern))
        most, locale = max(counted, default=(0, ""))
        return locale if most >= MANY else ""

    def own_locale(rule: Rule, likely: Sequence[str]) -> str:
        possible = locales_of(rule.pattern)
        return next((locale for locale in possible if locale in likely), "".join(possible[:1]))

    def family(role: Role, locales: dict[Rule, str]) -> Family:
        first, *others = locales
        if not others:
            return Family(role, (first,), first.pattern, (), robots, [bot_set])
        stem = _stem(first, locales[first])
        return Family(
            role, tuple(locales), stem, tuple(filter(None, locales.values())), robots, [bot_set]
        )

    families = []
    pairs = [(locale_of(entry), entry) for entry in entries]
    for alike in grouped(pairs, lambda pair: (bool(pair[0]), without(*pair))).values():
        closing = family(Role.CLOSES, {entry.rule: locale for locale, entry in alike})
        allows = dict.fromkeys(rule for _, entry in alike for rule in entry.exceptions)
        located = [(own_locale(rule, closing.locales), rule) for rule in allows]
        for same in grouped(
            located, lambda pair: (bool(pair[0]), _stem(pair[1], pair[0]))
        ).values():
            for part in [same] if len(same) >= MANY else ([pair] for pair in same):
                closing.exceptions.append(family(Role.OPENS, {rule: x for x, rule in part}))
        families.append(closing)
    return families


def paragraphs(families: Iterable[Family]) -> list[Paragraph]:
    def frame(family: Family) -> object:
        exceptions = frozenset((each.pattern, each.locales) for each in family.exceptions)
        return frozenset(family.locales), exceptions

    found = [Paragraph(x, x[0].locales, x[0].exceptions) for x in grouped(families, frame).values()]
    return sorted(found, key=lambda paragraph: bool(paragraph.locales))


def _has(rule: Rule, locale: str) -> bool:
    return locale in locales_of(rule.pattern)


def _stem(rule: Rule, locale: str) -> str:
    return rule.pattern.removeprefix(locale) if _has(rule, locale) else rule.pattern
