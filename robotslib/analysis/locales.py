"""One pattern repeated under many prefixes, such as locales, and the locales that were missed."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from robotslib.analysis.diff.changes import named_bots
from robotslib.analysis.shapes import Budget, Prober, UncheckedError, example_of, shapes_of
from robotslib.bots import ANY_OTHER, DEFAULT_BOTS, Bot
from robotslib.common.wording import quote, series
from robotslib.parser import Rule
from robotslib.robots import Robots
from robotslib.rulebook import Rulebook

_MANY = 3
_CODE = r"/[A-Za-z]{2}(?:[-_][A-Za-z]{2,4})?"
_LOCALE = re.compile(f"(?:{_CODE}){{1,2}}")
_ANY_CODE = re.compile(rf"{_CODE}(?=\*?/)")
_FOLDER = r"(/[^/*?$]+)(?=\*?/[/*$]*[^/*$])"  # Something with a name must follow it.
_LEADING_FOLDERS = re.compile(f"{_FOLDER}(?:{_FOLDER})?")
_PATH_AS_QUERY = "/?q="  # How Drupal spells a path where the server does not rewrite URLs.


class Split(NamedTuple):
    """A pattern as a prefix, which is empty at the site's root, and the stem that it repeats."""

    prefix: str
    stem: str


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


def is_locale(prefix: str) -> bool:
    """Whether the prefix looks like `/de`, `/en-gb` or `/ch/fr`."""
    return bool(_LOCALE.fullmatch(prefix))


def as_folder(prefix: str) -> str:
    return prefix if prefix == _PATH_AS_QUERY else f"{prefix}/"


def split_prefixes(patterns: Collection[str]) -> dict[str, Split]:
    """The patterns that repeat a stem, each split at the stem that is repeated most."""
    repeats = Counter(stem for pattern in patterns for _, stem in _splits(pattern))
    best: dict[str, Split] = {}
    for pattern in patterns:
        most = 1
        for prefix, stem in _splits(pattern):
            if repeats[stem] > most:
                best[pattern], most = Split(prefix, stem), repeats[stem]
    prefixes = defaultdict(set)
    for prefix, stem in best.values():
        prefixes[stem].add(prefix)
    pairs = Counter(frozenset(found) for found in prefixes.values() if len(found) == 2)

    def is_repeated(stem: str) -> bool:
        found = prefixes[stem]
        if len(found) != 2:
            return len(found) >= _MANY
        # Two are a habit only where the file has several such pairs.
        return pairs[frozenset(found)] >= _MANY and ("" in found or all(map(is_locale, found)))

    return {pattern: split for pattern, split in best.items() if is_repeated(split.stem)}


def _splits(pattern: str) -> Iterator[tuple[str, str]]:
    yield "", pattern
    if pattern.startswith(_PATH_AS_QUERY):
        yield _PATH_AS_QUERY, f"/{pattern.removeprefix(_PATH_AS_QUERY)}"
    elif found := _LEADING_FOLDERS.match(pattern):
        yield found[1], pattern[found.end(1) :]
        if found[2]:
            yield found[0], pattern[found.end() :]


def holes(robots: Robots, budget: Budget | None = None) -> list[Hole]:
    """Rules that at least two in three of the file's locales have, and some lack to real effect."""
    budget = budget or Budget()
    readers: dict[Rulebook, Bot] = {}
    for bot in (DEFAULT_BOTS[0], ANY_OTHER, *named_bots(robots)):
        readers.setdefault(robots.choice(bot).rulebook, bot)
    found: dict[tuple[int, ...], Hole] = {}
    for rulebook, bot in readers.items():
        for hole in _holes_for(bot, Prober(rulebook, budget)):
            found.setdefault(hole.lines, hole)
    return [found[lines] for lines in sorted(found)]


def _holes_for(bot: Bot, prober: Prober) -> Iterator[Hole]:
    # `/de/…` and `/de/fr/…` are two schemes: a locale is compared only with those of its depth.
    stems: dict[tuple[int, bool, str], dict[str, Rule]] = defaultdict(dict)
    for rule in prober.rulebook.in_file_order():
        if _ANY_CODE.match(rule.pattern) and not rule.implied:
            for prefix, stem in _splits(rule.pattern):
                if is_locale(prefix):
                    stems[prefix.count("/"), rule.allow, stem].setdefault(prefix, rule)
    # A locale with `/shop/de/` does not lack the `/shop/en/` of the others.
    own = {
        (locale, allow, _ANY_CODE.sub("/", stem))
        for (_, allow, stem), rules in stems.items()
        for locale in rules
    }
    locales: dict[int, dict[str, None]] = defaultdict(dict)
    for (depth, _, _), rules in stems.items():
        if len(rules) >= _MANY:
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

    for shape in filter(fits, shapes_of(pattern)):
        try:
            return example_of(shape, fits)
        except UncheckedError:
            continue
    return None


def _message(locales: int, allow: bool, stem: str, missing: list[str]) -> str:
    names = series(quote(as_folder(locale)) for locale in missing)
    return (
        f"{locales - len(missing)} of {locales} locales {'allow' if allow else 'block'} "
        f"{quote(stem)}; {names} {'does' if len(missing) == 1 else 'do'} not."
    )
