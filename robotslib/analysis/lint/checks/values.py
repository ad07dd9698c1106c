"""Checks on what stands after the colon: names and patterns."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from robotslib.analysis.lint.checks.faults import Fault, Subject, fold
from robotslib.analysis.lint.findings import Severity
from robotslib.analysis.shapes import blocks_every_path, shapes_of
from robotslib.bots import CATALOGUE
from robotslib.common.wording import quote
from robotslib.edit.fix import with_value
from robotslib.parser import Kind, Line, read_line, read_rules
from robotslib.patterns import encode
from robotslib.robots import Robots

_KNOWN_NAMES = {bot.name.lower() for bot in CATALOGUE}
_NEXT_DIRECTIVE = re.compile(rb"(?i)(?<![a-z/=-])(?=(?:user-agent|disallow|allow|sitemap) ?:)")
_NEXT_PATH = re.compile(rb"(?<!\s)(?:\s*+[,;]\s++(?=[/*])|\s++(?=/|\*.)|,(?=/\w))")
_FULL_URL = re.compile(
    rb"(?i)(?:https?://|(?=www\.|[\w-]+\.[\w.-]+\.\w+/|[\w.-]+\.[a-z]{2,}/))([^/]*)(.*)"
)
_REGEX = re.compile(
    rb"^/?\^|\\[.dw?/]|\[\^?\w-\w[^]]{0,40}\]|\([^()|]*+\|[^()]*+\)|\{\d+(,\d*)?\}"
    # `/.*` and `/*/.*` alone are the usual rules for hidden files.
    rb"|(?<=[\w-])/\.[*+]|/\.[*+](?!$)"
)
# A word for how much, a phrase, a list, or a path with a remark after it.
_NOT_ONE_PATH = re.compile(
    rb"(?i)^(all|none|nothing|everything|yes|no|true|false)$|^[\w-]+\s[^/.]*$|[,;|/$]\s|\s[-|]\s"
)
# Every site has an /admin or a /private: naming those gives nothing away.
_PRIVATE = re.compile(
    rb"(?i)/(secrets?|confidential|backups?|staging|\.git|\.env)(?![a-z-])|\w\.(sql|bak)\b"
)


def _rule_lines(subject: Subject) -> list[Line]:
    return [line for line in subject.plain_lines if line.is_rule and line.value]


def _safe(repair: list[bytes]) -> list[bytes] | None:
    """A guess at what was meant, unless it would close the whole site."""
    rules = read_rules(line for raw in repair if (line := read_line(0, raw)).is_rule)
    return None if any(map(blocks_every_path, rules)) else repair


def several_values(subject: Subject) -> Iterator[Fault]:
    robots = subject.robots
    yield from fold(
        robots,
        "several-values",
        Severity.WARNING,
        {line: _safe(lines) for line in subject.plain_lines if (lines := one_value_each(line))},
        lambda line: (
            f"{quote(line.raw.strip())} puts several things on one line. A line takes one name or "
            "one path, so this does not do what it says."
        ),
        "Give each its own line",
    )


def one_value_each(line: Line) -> list[bytes] | None:
    if line.kind is not Kind.USER_AGENT and not line.is_rule:
        return None
    first, *directives = (part.strip() for part in _NEXT_DIRECTIVE.split(line.value))
    if line.is_rule:
        values = [first] if first.startswith(b":") else _NEXT_PATH.split(first)
    elif b"(" in first:
        values = [first]
    else:
        words = first.decode(errors="replace").lower().split()
        all_known = _KNOWN_NAMES.issuperset(words)
        values = re.split(rb"\s+" if all_known else rb"(?<!\s)\s*+[,;|]\s*+(?=\S)", first)
    return with_value(line, *values) + directives if directives or len(values) > 1 else None


def unmatchable_pattern(subject: Subject) -> Iterator[Fault]:
    causes: dict[str, dict[Line, list[bytes] | None]] = defaultdict(dict)
    for line in _rule_lines(subject):
        value = line.value
        if shapes_of(encode(value)) or one_value_each(line) or _REGEX.search(value):
            continue
        if url := _FULL_URL.fullmatch(value):
            cause, value = "a rule holds only the path, not the whole URL", url[2] or b"/"
            if not _is_here(subject.robots, url[1]):
                cause += ". Write the path alone, in the robots.txt of the site that it is on"
                causes[cause][line] = None
                continue
        elif not value.startswith((b"/", b"*")):
            cause = "every path starts with “/”, and this pattern does not"
            value = (
                value.strip(b"\"': ").replace(b"\\", b"/").removeprefix(b"./").removeprefix(b"/")
            )
            value = (b"/*" if re.match(rb"[?&]|\.\w+\$?$", value) else b"/") + value
        else:
            cause = "in a URL a space is always written “%20”"
        repair = _safe(with_value(line, re.sub(rb"\s", b"%20", value)))
        causes[cause][line] = None if _NOT_ONE_PATH.search(line.value) else repair
    for cause, faults in causes.items():
        yield from fold(
            subject.robots,
            "unmatchable-pattern",
            Severity.WARNING,
            faults,
            partial(_matches_nothing, cause),
            "Rewrite the patterns so that they match",
        )


def _is_here(robots: Robots, host: bytes) -> bool:
    """Whether a full URL may be cut to its path: staging's `/blog/` is not the live site's."""
    name = host.decode(errors="replace").lower()
    return any(origin.endswith(f"//{name}") for origin in robots.origins)


def _matches_nothing(cause: str, line: Line) -> str:
    return f"{quote(line.value)} matches no URL: {cause}."


def regex_syntax(subject: Subject) -> Iterator[Fault]:
    faults: dict[Line, list[bytes] | None] = {}
    for line in _rule_lines(subject):
        if _REGEX.search(line.value):
            plain = re.sub(rb"\\([.?/])", rb"\1", re.sub(rb"^\^|(?<!\\)\.(?=\*)", b"", line.value))
            faults[line] = None if _REGEX.search(plain) else _safe(with_value(line, plain))
    yield from fold(
        subject.robots,
        "regex-syntax",
        Severity.WARNING,
        faults,
        lambda line: (
            f"{quote(line.value)} looks like a regular expression. A robots.txt knows only “*” "
            "and a closing “$”; every other character stands for itself."
        ),
        "Rewrite them with “*” alone",
    )


def advertises_private_path(subject: Subject) -> Iterator[Fault]:
    blocking = (line for line in _rule_lines(subject) if line.kind is Kind.DISALLOW)
    yield from fold(
        subject.robots,
        "advertises-private-path",
        Severity.INFO,
        {
            line: None
            for line in blocking
            if _PRIVATE.search(line.value) and b"//" not in line.value
        },
        lambda line: (
            f"Anybody can read this file, and it points them to {quote(line.value)}. A robots.txt "
            "is no lock: what must stay private needs a password."
        ),
    )
