"""Checks on what stands after the colon: names and patterns."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import dropwhile

from robotslib.analysis.bot_sets import GOOGLEBOT, MAIN_BOTS
from robotslib.analysis.lint.context import Context, deleting, lines_of, on_bad_lines, rewriting
from robotslib.analysis.lint.findings import INFO, WARNING, Aim, Finding
from robotslib.analysis.placeholders import RANGE, placeholder_in, with_wildcards
from robotslib.analysis.shapes import shapes_of
from robotslib.bots import CATALOGUE
from robotslib.common.grouping import grouped
from robotslib.common.wording import quote
from robotslib.edit.lines import with_value
from robotslib.parser import Kind, Line
from robotslib.patterns import encode
from robotslib.robots import Robots

_KNOWN_NAMES = {bot.name.lower() for bot in CATALOGUE}
_NEXT_DIRECTIVE = re.compile(rb"(?i)(?<![a-z/=-])(?=(?:user-agent|disallow|allow|sitemap) ?:)")
_BLOCK_AND_NAME = re.compile(rb"(?i)/\s+user-agent ?:[^:]+")
_NEXT_PATH = re.compile(rb"(?<!\s)(?:\s*+[,;]\s++(?=[/*])|\s++(?=/|\*.)|,(?=/\w))")
_FULL_URL = re.compile(
    rb"(?i)(?:https?://|(?=www\.|[\w-]+\.[\w.-]+\.\w+/|[\w.-]+\.[a-z]{2,}/))([^/]*)(.*)"
)
_REGEX = re.compile(
    rb"^/?\^|\\[.dw?/]|\[[?&]{2}\]|\[\^?\w-\w[^]]{0,40}\]|\([^()|]*+\|[^()]*+\)|\{\d+(,\d*)?\}"
    # `/.*`, `/.*/` and `/*/.*` are the usual rules for hidden files.
    rb"|(?<=[\w-])/\.[*+]|/\.[*+](?!/?$)"
)
_RANGES = re.compile(f"(?:{RANGE.pattern})+".encode())
# A word for how much, a phrase, a list, or a path with a remark after it.
_NOT_ONE_PATH = re.compile(
    rb"(?i)^(all|none|nothing|everything|yes|no|true|false)$|^[\w-]+\s[^/.]*$|[,;|/$]\s|\s[-|]\s"
)


def _rule_lines(context: Context) -> list[Line]:
    return [line for line in context.plain_lines if line.is_rule and line.value]


def several_values(context: Context) -> Iterator[Finding]:
    repairs = {line: lines for line in context.plain_lines if (lines := one_value_each(line))}
    reversed_groups = [line for line in repairs if _is_reversed_group(context.robots, line)]
    if reversed_groups:
        yield _on_reversed_groups(context.robots, reversed_groups)
    yield from on_bad_lines(
        context.robots,
        "several-values",
        WARNING,
        {line: lines for line, lines in repairs.items() if line not in reversed_groups},
        lambda line: (
            f"{quote(line.raw.strip())} does not do what it says",
            "A line takes one name or one path, and this line has several.",
        ),
        "Put each one on its own line",
    )


def _is_reversed_group(robots: Robots, line: Line) -> bool:
    """`Disallow: / User-agent: X` in the group of a search engine is meant for X alone."""
    return (
        line.kind is Kind.DISALLOW
        and bool(_BLOCK_AND_NAME.fullmatch(line.value))
        and any(line in g.rule_lines for bot in MAIN_BOTS for g in robots.choice(bot).groups)
    )


def _on_reversed_groups(robots: Robots, lines: list[Line]) -> Finding:
    """A new group would take over any rule below it, so then the lines can only be deleted."""
    numbers = lines_of(line.number for line in lines)
    rules_below = [
        rule
        for group in robots.groups
        for rule in dropwhile(lambda each: each not in lines, group.rule_lines)
        if rule not in lines
    ]
    groups = {line.number: [b"", line.value[1:].strip(), b"Disallow: /"] for line in lines}
    swapping = rewriting(robots, "Give each bot a group of its own", Aim.AS_GUESSED, groups)
    return Finding(
        "several-values",
        WARNING,
        numbers,
        harm=f"{quote(lines[0].raw.strip())} blocks nothing",
        cause="Bots read the whole line as one path.",
        action="To block that bot, write its User-agent line first, and “Disallow: /” below it. "
        "In the present order, “Disallow: /” on its own line would block search engines too.",
        candidates=[*([] if rules_below else [swapping]), deleting(robots, numbers, Aim.NO_CHANGE)],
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


def unmatchable_pattern(context: Context) -> Iterator[Finding]:
    causes: dict[str, dict[Line, list[bytes] | None]] = defaultdict(dict)
    for line in _rule_lines(context):
        value = line.value
        if shapes_of(encode(value)) or one_value_each(line) or _REGEX.search(value):
            continue
        if url := _FULL_URL.fullmatch(value):
            cause, value = "A rule takes only the path, not the full URL.", url[2] or b"/"
            if not _is_here(context.robots, url[1]):
                cause += " The rule belongs in the robots.txt of that URL's site."
                if value == b"/" and line.kind is Kind.DISALLOW:
                    cause += " Be careful: its path is “/”, which would block that whole site."
                causes[cause][line] = None
                continue
        elif not value.startswith((b"/", b"*")):
            cause = "A path has to start with “/”. To match it anywhere in a URL, start with “/*”."
            value = (
                value.strip(b"\"': ").replace(b"\\", b"/").removeprefix(b"./").removeprefix(b"/")
            )
            value = (b"/*" if re.match(rb"[?&]|\.\w+\$?$", value) else b"/") + value
        else:
            cause = "In a URL a space is always written “%20”."
        repair = with_value(line, re.sub(rb"\s", b"%20", value))
        causes[cause][line] = None if _NOT_ONE_PATH.search(line.value) else repair
    for cause, repairs in causes.items():
        yield from on_bad_lines(
            context.robots,
            "unmatchable-pattern",
            WARNING,
            repairs,
            partial(_matches_nothing, cause),
            "Rewrite the rule so that it matches",
        )


def _is_here(robots: Robots, host: bytes) -> bool:
    """Whether a full URL may be cut to its path: staging's `/blog/` is not the live site's."""
    name = host.decode(errors="replace").lower()
    return any(origin.endswith(f"//{name}") for origin in robots.origins)


def _matches_nothing(cause: str, line: Line) -> tuple[str, str]:
    return f"{quote(line.text)} matches no URL", cause


def regex_syntax(context: Context) -> Iterator[Finding]:
    repairs: dict[Line, list[bytes] | None] = {}
    for line in _rule_lines(context):
        if _REGEX.search(line.value):
            plain = re.sub(rb"\\([.?/])", rb"\1", re.sub(rb"^\^|(?<!\\)\.(?=\*)", b"", line.value))
            repairs[line] = None if _REGEX.search(plain) else with_value(line, plain)

    def does_harm(line: Line) -> bool:
        """A range such as `[0-9]` picks out a few URLs, which the site need not have."""
        wider = _RANGES.sub(b"*", line.value)
        if _REGEX.search(wider):
            return True
        paths = context.urls.matching([encode(wider)])[encode(wider)]
        rulebook = context.robots.choice(GOOGLEBOT).rulebook
        return any(rulebook.allows(path) != (line.kind is Kind.ALLOW) for path in paths)

    for is_harmful, lines in grouped(repairs, does_harm).items():
        yield from on_bad_lines(
            context.robots,
            "regex-syntax",
            WARNING if is_harmful else INFO,
            {line: repairs[line] for line in lines},
            lambda line: (
                f"{quote(line.text)} does not match what it seems to",
                "The rule is a regular expression, but robots.txt knows only the wildcard “*” "
                "and a final “$”.",
            ),
            "Rewrite the rule with only “*”",
        )


def cut_by_comment(context: Context) -> Iterator[Finding]:
    robots, lines = context.robots, [line for line in _rule_lines(context) if line.cut_off]
    if lines:
        first, numbers = lines[0], lines_of(line.number for line in lines)
        verb = "allows" if first.kind is Kind.ALLOW else "blocks"
        yield Finding(
            "cut-by-comment",
            WARNING,
            numbers,
            harm=f"{quote(first.raw.strip())} {verb} more than it seems to",
            cause=f"“#” starts a comment, so bots read only {quote(first.text)}.",
            action="Bots never send the “#” part of a URL, so no rule can match it. Delete the "
            "line. If the text is a comment, put a space before the “#”.",
            candidates=[deleting(robots, numbers, Aim.AS_GUESSED)],
        )


def placeholder(context: Context) -> Iterator[Finding]:
    found = {
        line: text
        for line in _rule_lines(context)
        if not _REGEX.search(line.value) and (text := placeholder_in(encode(line.value)))
    }
    # A wildcard in place of all that the rule has would block the whole site.
    for is_all, lines in grouped(
        found, lambda line: not _with_wildcards(line).strip(b"/*$")
    ).items():
        yield from on_bad_lines(
            context.robots,
            "placeholder",
            WARNING,
            {line: None if is_all else with_value(line, _with_wildcards(line)) for line in lines},
            lambda line: (
                f"{quote(line.text)} does not match the URLs that it seems to",
                f"Bots look for the exact text {quote(found[line])}. "
                "robots.txt has no placeholders.",
            ),
            "Write the real text in its place" if is_all else "Use the wildcard “*” for any text",
        )


def _with_wildcards(line: Line) -> bytes:
    return with_wildcards(encode(line.value)).encode()
