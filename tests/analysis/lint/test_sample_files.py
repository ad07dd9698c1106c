"""What the owners of some real files are told."""

import re

import robotslib
from tests.analysis.written import findings_of, sample


def test_the_default_files_of_platforms_have_no_errors_or_warnings(reference):
    paths = sorted(reference.glob("stock/*.txt"))
    assert {"shopify.txt", "squarespace.txt"} <= {path.name for path in paths}
    for path in paths:
        findings = robotslib.lint(robotslib.parse(path.read_bytes()))
        assert findings.complete and not findings.serious, path.name


def test_bookwyrm_is_told_that_ahrefsbot_is_shut_out(reference):
    findings = robotslib.lint(sample(reference, "recent/bookwyrm.txt"))
    (finding,) = findings_of("accidental-group", findings.serious)
    assert "whole site is blocked for AhrefsBot" in finding.harm and "SiteAuditBot" in finding.cause


def test_googlebots_losing_15_of_16_rules_is_a_warning(reference):
    findings = robotslib.lint(sample(reference, "recent/openlibrary.txt"))
    (finding,) = findings_of("group-drops-rules", findings.serious)
    assert finding.bot.name == "Googlebot" and "15 of the 16" in finding.harm
    assert (
        "Bingbot" in finding.message and "If those rules are meant for all bots" in finding.action
    )


def test_core_is_a_folder_of_assets(reference):
    findings = robotslib.lint(sample(reference, "recent/backdrop.txt"))
    (finding,) = findings_of("blocks-assets", findings)
    assert finding.example.startswith("/core/")


def test_a_block_that_stands_before_its_bots_name_is_given_to_that_bot_alone(reference):
    findings = robotslib.lint(sample(reference, "real/www.evanscycles.com.txt"))
    (finding,) = findings_of("several-values", findings)
    before, after = finding.fix.before, finding.fix.after
    assert not robotslib.diff(before, after, ["Googlebot", "Bingbot", "*"]).flips
    assert not after.allowed("MJ12bot", "/") and "YandexBot" in finding.fix.note


def test_such_a_line_is_only_deleted_where_a_new_group_would_take_over_rules():
    robots = robotslib.parse("User-agent: *\nDisallow: / User-agent: MJ12bot\nDisallow: /a/")
    (finding,) = robotslib.lint(robots).serious
    assert not robotslib.diff(robots, finding.fix.after).flips


def test_a_copied_block_is_not_said_to_be_written_by_cloudflare(reference):
    robots = sample(reference, "stock/bazzite-docs.txt")
    told = f"{robotslib.lint(robots)} {robotslib.overview(robots)}"
    mentions = re.findall(r"(\w+ \w+) Cloudflare", told)
    assert "marked as" in mentions and set(mentions) <= {"marked as"}
