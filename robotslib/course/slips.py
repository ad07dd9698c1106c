"""Lines of a learner's answer that are not read as they were meant, whatever the goal is."""

from contextlib import suppress

from robotslib.analysis.lint.checks import file, groups, keys, names, templates, values
from robotslib.analysis.lint.checks.faults import Fault, Subject
from robotslib.analysis.lint.checks.own_urls import OwnUrls
from robotslib.analysis.lint.findings import Severity
from robotslib.analysis.shapes import Budget
from robotslib.errors import RobotsError
from robotslib.explanation import Explanation
from robotslib.robots import Robots

WRONG_NAME = "mistaken-bot"

# The lint's other checks judge what a file does. Here the goal does that.
_CHECKS = (
    file.invisible_character,
    templates.template_leftover,
    keys.misspelt_key,
    values.several_values,
    values.unmatchable_pattern,
    values.regex_syntax,
    groups.rule_outside_group,
    names.mistaken_bot,
    keys.ignored_directive,
)


def slips_in(attempt: Robots) -> list[Fault]:
    subject = Subject(attempt, OwnUrls(), (), Budget())
    faults = (fault for check in _CHECKS for fault in check(subject))
    return [fault for fault in faults if fault.severity is not Severity.INFO]


def mending_turns(slip: Fault, why: Explanation) -> bool:
    """Whether the verdict would be the other one, had the lines been written as meant."""
    for proposal in slip.proposals:
        with suppress(RobotsError):
            if proposal.edit().allowed(why.bot, why.path) != why.allowed:
                return True
    return False
