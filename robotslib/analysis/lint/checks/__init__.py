"""The lint's checks. To add one, write a function from a `Context` to its findings, and list it.

`crawlers.slow_crawl_delay` is a short one to copy. Its code goes into the table in
`docs/reference.md`, and its test into `tests/analysis/lint/`. Start the code with `blocks-` if the
harm is a blocked URL: `trial.py` then counts it against a fix that raises it, even as a note.
"""

from robotslib.analysis.lint.checks import (
    assets,
    closed,
    crawlers,
    file,
    groups,
    keys,
    lost_rules,
    names,
    overreach,
    parameters,
    rules,
    sitemaps,
    values,
)
from robotslib.analysis.lint.context import Context
from robotslib.analysis.lint.findings import INFO, UNCHECKED, Finding
from robotslib.analysis.shapes import UncheckedError
from robotslib.common.progress import report

# Both lists are in the order of cause and effect: from the bytes to the lines, groups and verdicts.
ON_SPELLING = (
    file.invisible_character,
    file.template_leftover,
    keys.misspelt_key,
    values.several_values,
    values.unmatchable_pattern,
    values.regex_syntax,
    values.placeholder,
    values.cut_by_comment,
    groups.rule_outside_group,
    names.mistaken_bot,
    keys.ignored_directive,
)
"""Lines that are not read as they were meant, whatever the file is for. The course runs these."""

_CHECKS = (
    file.over_size_limit,
    file.not_plain_utf8,
    *ON_SPELLING,
    groups.accidental_group,
    groups.cancelled_block,
    rules.weak_allow,
    sitemaps.bad_sitemap,
    closed.blocks_everything,
    closed.blocks_home_page,
    closed.blocks_ads,
    closed.blocks_link_previews,
    overreach.blocks_a_language,
    overreach.blocks_by_accident,
    overreach.blocks_clicks,
    rules.case_mismatch,
    assets.blocks_assets,
    assets.blocks_favicon,
    sitemaps.blocks_sitemap,
    sitemaps.blocked_in_sitemap,
    lost_rules.group_drops_rules,
    parameters.parameter_trap,
    rules.uneven_locales,
    crawlers.slow_crawl_delay,
    crawlers.crawlers_disagree,
    rules.overruled_rule,
)

TOO_INTRICATE = Finding(
    UNCHECKED,
    INFO,
    (),
    harm="this file is too complex to check fully",
    cause="It may have more problems.",
)


def run_checks(context: Context) -> list[Finding]:
    findings: list[Finding] = []
    complete = True
    for check in _CHECKS:
        report("Looking for problems")
        try:
            findings += check(context)
        except UncheckedError:
            complete = False
    return findings if complete else [*findings, TOO_INTRICATE]
