"""The check on a rule that most locales have, and some lack."""

from collections import defaultdict
from collections.abc import Iterator

from robotslib.analysis.lint.checks.faults import Aim, Fault, Subject, adding, lines_of
from robotslib.analysis.lint.findings import Severity
from robotslib.analysis.locales import Hole, holes
from robotslib.common.wording import count, quote


def uneven_locales(subject: Subject) -> Iterator[Fault]:
    found = holes(subject.robots, subject.budget)
    own_urls = _own_urls_in(subject, found)
    alike: dict[tuple[bool, bool], list[Hole]] = defaultdict(list)
    for hole in found:
        alike[hole.allow, hole in own_urls].append(hole)
    for (allow, is_shown), same in alike.items():
        first = same[0]
        example = own_urls.get(first, first.example)
        message = (
            f"{first.message} So {'your URL ' if is_shown else ''}{quote(example)} is "
            f"{'blocked' if allow else 'open'}."
        )
        if same[1:]:
            message += f" Likewise for {count(len(same) - 1, 'more rule')}."
        key, aim = ("Allow", Aim.OPEN) if allow else ("Disallow", Aim.CLOSE)
        missing = {max(h.lines): [f"{key}: {pattern}" for pattern in h.patterns] for h in same}
        yield Fault(
            "uneven-locales",
            Severity.WARNING if is_shown else Severity.INFO,
            lines_of(line for hole in same for line in hole.lines),
            message,
            [adding(subject.robots, "Add the missing locales", aim, missing)],
            example,
            first.bot,
        )


def _own_urls_in(subject: Subject, found: list[Hole]) -> dict[Hole, str]:
    """For each hole that one of the user's URLs falls into, the first that does."""
    matching = subject.urls.matching(pattern for hole in found for pattern in hole.patterns)
    own_urls: dict[Hole, str] = {}
    for hole in found:
        rulebook = subject.robots.choice(hole.bot).rulebook
        paths = (path for pattern in hole.patterns for path in matching[pattern])
        if path := next((path for path in paths if rulebook.allows(path) != hole.allow), None):
            own_urls[hole] = path
    return own_urls
