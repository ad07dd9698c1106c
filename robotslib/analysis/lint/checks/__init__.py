"""The lint's checks. To add one, write a function from a `Subject` to its faults, and list it."""

from robotslib.analysis.lint.checks import (
    assets,
    crawlers,
    file,
    groups,
    idle,
    keys,
    locales,
    lost_rules,
    names,
    parameters,
    reach,
    sitemaps,
    templates,
    values,
    weak_allows,
)
from robotslib.analysis.lint.checks.faults import Fault, Subject
from robotslib.analysis.lint.findings import Severity
from robotslib.analysis.shapes import UncheckedError
from robotslib.common.progress import report

# In the order of cause and effect: from the bytes to the lines, the groups and the verdicts.
_CHECKS = (
    file.over_size_limit,
    file.not_plain_utf8,
    file.invisible_character,
    templates.template_leftover,
    keys.misspelt_key,
    values.several_values,
    values.unmatchable_pattern,
    values.regex_syntax,
    groups.rule_outside_group,
    groups.accidental_group,
    names.mistaken_bot,
    groups.cancelled_block,
    weak_allows.weak_allow,
    sitemaps.bad_sitemap,
    keys.ignored_directive,
    values.advertises_private_path,
    reach.blocks_everything,
    reach.case_mismatch,
    assets.blocks_assets,
    assets.blocks_favicon,
    sitemaps.blocks_sitemap,
    sitemaps.blocked_in_sitemap,
    lost_rules.group_drops_rules,
    parameters.parameter_trap,
    locales.uneven_locales,
    crawlers.slow_crawl_delay,
    crawlers.crawlers_disagree,
    idle.idle_rules,
)

_UNCHECKED = Fault(
    "not-fully-checked",
    Severity.INFO,
    (),
    "This file is too intricate to check whole. It may have more problems than are listed here, "
    "such as rules that do nothing, or that a named bot loses.",
)


def find_faults(subject: Subject) -> list[Fault]:
    """What all checks find."""
    faults: list[Fault] = []
    complete = True
    for check in _CHECKS:
        report("Looking for problems")
        try:
            faults += check(subject)
        except UncheckedError:
            complete = False
    return faults if complete else [*faults, _UNCHECKED]
