"""One pattern repeated under many locales, and the locales that were missed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from robotslib.analysis.bot_sets import GOOGLEBOT, named_bots, readers
from robotslib.analysis.examples import example_of
from robotslib.analysis.shapes import Budget, Prober, shapes_of
from robotslib.bots import ANY_OTHER, Bot
from robotslib.common.wording import quote, series
from robotslib.parser import Rule
from robotslib.robots import Robots

MANY = 3
_CODE = r"/[A-Za-z]{2}(?:[-_][A-Za-z]{2,4})?(?=\*?/[/*$]*[^/*$])"  # A name must follow it.
_LOCALES = re.compile(f"({_CODE})({_CODE})?")
_ANY_CODE = re.compile(r"/[A-Za-z]{2}(?:[-_][A-Za-z]{2,4})?(?=\*?/)")


class Hole(NamedTuple):
    """Locales that lack a rule which most have, so that the `example` gets the other verdict."""

    lines: tuple[int, ...]
    missing: tuple[str, ...]
    patterns: tuple[str, ...]
    """The patterns that would close the hole."""
    allow: bool
    example: str
    bot: Bot
    message: str


def locales_of(pattern: str) -> list[str]:
    """What may be the pattern's locale: `/ch/fr/cart` gives `/ch` and `/ch/fr`."""
    found = _LOCALES.match(pattern)
    return list(dict.fromkeys([found[1], found[0]])) if found else []


def holes(robots: Robots, budget: Budget) -> list[Hole]:
    """Rules that at least two in three of the file's locales have, and some lack to real effect."""
    found: dict[tuple[int, ...], Hole] = {}
    for rulebook, bot in readers([GOOGLEBOT, ANY_OTHER, *named_bots(robots)], robots).items():
        for hole in _holes_for(bot, Prober(rulebook, budget)):
            found.setdefault(hole.lines, hole)
    return [found[lines] for lines in sorted(found)]


def _holes_for(bot: Bot, prober: Prober) -> Iterator[Hole]:
    # `/de/…` and `/de/fr/…` are two schemes: a locale is compared only with those of its depth.
    stems: dict[tuple[int, bool, str], dict[str, Rule]] = defaultdict(dict)
    for rule in prober.rulebook.in_file_order():
        for locale in () if rule.implied else locales_of(rule.pattern):
            stem = rule.pattern.removeprefix(locale)
            stems[locale.count("/"), rule.allow, stem].setdefault(locale, rule)
    # A locale with `/shop/de/` does not lack the `/shop/en/` of the others.
    own = {
        (locale, allow, _ANY_CODE.sub("/", stem))
        for (_, allow, stem), rules in stems.items()
        for locale in rules
    }
    locales: dict[int, dict[str, None]] = defaultdict(dict)
    for (depth, _, _), rules in stems.items():
        if len(rules) >= MANY:
            locales[depth] |= dict.fromkeys(rules)
    for (depth, allow, stem), rules in stems.items():
        known = locales[depth]
        having = [rule for locale, rule in rules.items() if locale in known]
        if len(known) > len(having) >= max(2, len(known) * 2 / 3):
            kind = _ANY_CODE.sub("/", stem)
            tried = {name: name + stem for name in known if (name, allow, kind) not in own}
            examples = {
                locale: example
                for locale, pattern in tried.items()
                if (example := _contrary_example(pattern, allow, prober))
            }
            if examples and all(_holds(rule, prober) for rule in having):
                yield Hole(
                    lines=tuple(rule.line for rule in having),
                    missing=tuple(examples),
                    patterns=tuple(tried[locale] for locale in examples),
                    allow=allow,
                    example=next(iter(examples.values())),
                    bot=bot,
                    message=_message(len(known), allow, stem, list(examples)),
                )


def _holds(rule: Rule, prober: Prober) -> bool:
    """Whether the rule's verdict stands on its own shape."""
    verdicts = (prober.rulebook.verdict(prober.winner(s)) for s in shapes_of(rule.pattern))
    return rule.allow in verdicts


def _contrary_example(pattern: str, allow: bool, prober: Prober) -> str | None:
    def fits(path: str) -> bool:
        return prober.rulebook.verdict(prober.winner(path)) != allow

    return example_of(filter(fits, shapes_of(pattern)), fits)


def _message(locales: int, allow: bool, stem: str, missing: list[str]) -> str:
    names = series(quote(f"{locale}/") for locale in missing)
    return (
        f"{locales - len(missing)} of {locales} locales {'allow' if allow else 'block'} "
        f"{quote(stem)}; {names} {'does' if len(missing) == 1 else 'do'} not."
    )
