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
    assert "AhrefsBot is shut out" in finding.harm and "SiteAuditBot" in finding.cause


def test_googlebots_losing_15_of_16_rules_is_a_warning(reference):
    findings = robotslib.lint(sample(reference, "recent/openlibrary.txt"))
    (finding,) = findings_of("group-drops-rules", findings.serious)
    assert finding.bot.name == "Googlebot" and "15 of the 16" in finding.harm
    assert "Bingbot" in finding.message and "If those rules are for all bots" in finding.action


def test_core_is_a_folder_of_assets(reference):
    findings = robotslib.lint(sample(reference, "recent/backdrop.txt"))
    (finding,) = findings_of("blocks-assets", findings)
    assert finding.example.startswith("/core/")


def test_a_repair_that_would_close_the_site_is_warned_of_and_not_offered(reference):
    findings = robotslib.lint(sample(reference, "real/www.evanscycles.com.txt"))
    (finding,) = findings_of("several-values", findings)
    assert "the whole site is closed to Googlebot" in finding.action and finding.fix is None


def test_a_copied_block_is_not_said_to_be_written_by_cloudflare(reference):
    robots = sample(reference, "stock/bazzite-docs.txt")
    told = f"{robotslib.lint(robots)} {robotslib.overview(robots)}"
    mentions = re.findall(r"(\w+ \w+) Cloudflare", told)
    assert "marked as" in mentions and set(mentions) <= {"marked as"}
