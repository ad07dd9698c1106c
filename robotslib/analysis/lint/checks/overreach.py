"""Checks on rules that block more than was meant: a longer word, a language, or pages that earn."""

import re
from collections.abc import Iterator

from robotslib.analysis.accidents import caught_by_accident, ends_in_a_letter, freeing_edits
from robotslib.analysis.bot_sets import GOOGLEBOT, is_shut_out
from robotslib.analysis.lint.context import Context, deleting, lines_of, rewriting
from robotslib.analysis.lint.findings import WARNING, Aim, Finding
from robotslib.analysis.shapes import blocks_every_path
from robotslib.common.wording import capitalised, count, quote, share_of
from robotslib.explain.steps import cite
from robotslib.parser import Rule

_STAR_AND_LANGUAGE = re.compile(r"/\*([a-z]{2})/\**")


def blocks_by_accident(context: Context) -> Iterator[Finding]:
    found: dict[int, Finding] = {}
    for rulebook, bot in context.main_rulebooks.items() if context.urls else ():
        rules = [rule for rule in rulebook.rules if ends_in_a_letter(rule)]
        matching = context.urls.matching(rule.pattern for rule in rules)
        for rule in (rule for rule in rules if rule.line not in found):
            blocked = [path for path in matching[rule.pattern] if rulebook.winner(path) is rule]
            caught = caught_by_accident(rule, rulebook, blocked, context.is_wanted)
            if not caught:
                continue
            example = max(caught, key=lambda path: context.urls.clicks([path]))
            harm = f"{bot} is blocked from {len(caught):,} of your URLs"
            if clicks := context.urls.clicks(caught):
                harm += f", with {count(clicks, 'click')}"
            edits = freeing_edits(context.robots, rule, caught, blocked)
            found[rule.line] = Finding(
                "blocks-by-accident",
                WARNING,
                (rule.line,),
                harm=f"{harm}, such as {quote(example)}",
                cause=f"{capitalised(cite(rule))}, is a prefix, so it also blocks longer names.",
                action="If the rule is not meant for these URLs, narrow it.",
                candidates=[
                    rewriting(context.robots, title, Aim.OPEN, rewrites)
                    for title, rewrites in edits
                ],
                example=example,
                bot=bot,
            )
    yield from found.values()


def blocks_a_language(context: Context) -> Iterator[Finding]:
    """`/*it/` beside `/*it/carrello` is what a shop writes for a page whose name is empty."""
    found: dict[int, Finding] = {}
    for rulebook, bot in context.main_rulebooks.items():
        for rule in rulebook.rules:
            language = None if rule.allow else _STAR_AND_LANGUAGE.fullmatch(rule.pattern)
            if not language or rule.line in found:
                continue
            folder, start = f"/{language[1]}/", rule.pattern.rstrip("*")
            narrower = [
                other
                for other in rulebook.in_file_order()
                if not other.allow and other.pattern.rstrip("*").startswith(start)
                if other.pattern.rstrip("*") != start
            ]
            if narrower and rulebook.winner(folder) is rule:
                found[rule.line] = Finding(
                    "blocks-language",
                    WARNING,
                    (rule.line,),
                    harm=f"{quote(folder)} and the pages in it are blocked for {bot}",
                    cause=f"{capitalised(cite(rule))}, blocks every folder whose name ends in "
                    f"{quote(language[1])}. That looks like a mistake, because "
                    f"{cite(narrower[0])}, blocks only a part of those folders.",
                    action="If pages in that language should rank, delete the shorter rule.",
                    candidates=[deleting(context.robots, (rule.line,), Aim.OPEN)],
                    example=folder,
                    bot=bot,
                )
    yield from found.values()


def blocks_clicks(context: Context) -> Iterator[Finding]:
    """The clicks are Google's. What a closed site or an accident costs is told with those."""
    urls, rulebook = context.urls, context.robots.choice(GOOGLEBOT).rulebook
    if not urls.total_clicks or is_shut_out(context.robots, GOOGLEBOT):
        return
    earning: dict[Rule, list[str]] = {}
    for paths in urls.blocked_with_clicks(rulebook).values():
        rule = rulebook.winner(paths[0])
        if rule and not blocks_every_path(rule):
            caught = caught_by_accident(rule, rulebook, paths, context.is_wanted)
            meant = [path for path in paths if path not in caught]
            if urls.have_a_real_share(meant):
                earning[rule] = meant
    if not earning:
        return
    worst = max(earning, key=lambda rule: urls.clicks(earning[rule]))
    example = max(earning[worst], key=lambda path: urls.clicks([path]))
    clicks = sum(map(urls.clicks, earning.values()))
    yield Finding(
        "blocks-clicks",
        WARNING,
        lines_of(rule.line for rule in earning),
        harm=f"Googlebot is blocked from URLs with {share_of(clicks, urls.total_clicks, 'click')}",
        cause=f"For example, {cite(worst)}, blocks {quote(example)}.",
        action="If those pages should rank, unblock them.",
        example=example,
        bot=GOOGLEBOT,
    )
