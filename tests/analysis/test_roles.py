import pytest
from hypothesis import example, given

import robotslib
from robotslib.analysis.lint.linting import lines_with_mistakes
from robotslib.analysis.roles import Role
from robotslib.analysis.shapes import Budget
from tests.analysis.brute_force import all_verdicts, files
from tests.analysis.written import file_of, findings_of
from tests.files import small_files


def lines_with(role, robots):
    return {line for line, each in robotslib.overview(robots).roles.items() if each.role is role}


def lines_of(code, findings):
    return {line for finding in findings_of(code, findings) for line in finding.lines}


def assert_the_lint_and_the_overview_agree(robots):
    findings = robotslib.lint(robots)
    roles = robotslib.overview(robots).roles
    assert lines_of("dead-rule", findings) <= lines_with(Role.OVERRULED, robots)
    redundant = lines_of("redundant-rule", findings)
    assert all(roles[line].role.is_idle for line in redundant)
    if not findings.serious:
        assert redundant == lines_with(Role.REDUNDANT, robots)


@example(file_of("Disallow: / | User-agent: * | Disallow: /a | Disallow: /"))
@example(file_of("Disallow: /a | Disalow: /a"))
@given(small_files | files)
def test_the_lint_and_the_overview_agree_on_idle_rules(robots):
    assert_the_lint_and_the_overview_agree(robots)


@pytest.mark.slow
def test_they_agree_on_real_files(reference):
    for folder in ("real", "recent", "stock"):
        for path in sorted(reference.glob(f"{folder}/*.txt")):
            assert_the_lint_and_the_overview_agree(robotslib.parse(path.read_bytes()))


@given(small_files | files)
def test_idle_rules_can_go_together(robots):
    findings, roles = robotslib.lint(robots), robotslib.overview(robots).roles
    for idle in (
        lines_of("dead-rule", findings) | lines_of("redundant-rule", findings),
        lines_with(Role.REDUNDANT, robots),
        {line for line, each in roles.items() if each.role.is_idle},
    ):
        # An empty rule with the same key keeps the groups as they are, in every reading.
        keys = {n: robots.lines[n - 1].key for n in idle}
        empty = {n: [b"Disalow:" if key == b"Disalow" else b"Allow:"] for n, key in keys.items()}
        assert all_verdicts(robots.rewritten(empty)) == all_verdicts(robots)


@example(file_of("Disallow: / | Disallow: /a"))
@given(small_files)
def test_where_no_rule_is_idle_each_one_is_needed(robots):
    if any(each.role.is_idle for each in robotslib.overview(robots).roles.values()):
        return
    # A line that shows a mistake is left for its owner, and so is never called idle. As it may yet
    # be corrected, another rule is needed also if only that line does its work.
    mistakes = lines_with_mistakes(robots, Budget())
    mended = robots.rewritten({number: [b"Allow:"] for number in mistakes})
    for group in (group for group in robots.groups if len(group.rule_lines) > 1):
        for rule in (rule for rule in group.rules if rule.line not in mistakes):
            files = (robots, mended)
            assert any(robotslib.diff(each, each.remove_line(rule.line)).flips for each in files)
