"""The diff and the lint, against the time that Protego takes for 20 bots × 1,000 URLs."""

from itertools import pairwise

import robotslib
from tests.benchmarks.matching import TWENTY, protego
from tests.benchmarks.measuring import against, in_fresh_process, real, real_files, seconds
from tests.sites import urls_for

EDITS = ["Disallow: /products/", "Allow: /*.html", "Disallow: /*/*?*page="]


def diff(old, new):
    assert robotslib.diff(robotslib.parse(old), robotslib.parse(new), TWENTY).complete


def diff_on_urls(old, new, urls):
    found = robotslib.diff(robotslib.parse(old), robotslib.parse(new), TWENTY, urls=urls)
    return found.impacts


def lint(content):
    return robotslib.lint(robotslib.parse(content))


def diff_for_googlebot(old, new):
    return robotslib.diff(robotslib.parse(old), robotslib.parse(new), "Googlebot").changes


def compare(contents):
    return robotslib.compare({at: robotslib.parse(each) for at, each in enumerate(contents)})


def every_file():
    """The slowest lint and diff, and how many ran out of budget. Each is diffed with the next."""
    files = sorted(real_files().iterdir())
    lints, diffs, unchecked = [], [], 0
    for pair in pairwise([*files, files[0]]):
        old, new = (robotslib.parse(file.read_bytes()) for file in pair)
        lints.append(seconds(robotslib.lint, old, runs=1))
        diffs.append(seconds(robotslib.diff, old, new, runs=1))
        unchecked += (not robotslib.lint(old).complete) + (not robotslib.diff(old, new).complete)
    return len(files), max(lints), max(diffs), unchecked


if __name__ == "__main__":
    for site in ("www.etsy.com", "www.eventbrite.com"):
        content = real(site)
        robots = robotslib.parse(content)
        peer = seconds(protego, content, TWENTY, urls_for(robots, 1000))
        edited = [robots.add_rule(rule).content for rule in EDITS]
        edited += [robots.remove_line(robots.choice("*").rulebook.rules[-1].line).content]
        slowest = max(seconds(diff, content, new) for new in edited)
        print(f"{site}: Protego takes {peer:.2f} s")
        against("slowest one-line diff", slowest / peer, "× that", at_most=1)
        urls = urls_for(robots, 100_000)
        slowest = max(seconds(diff_on_urls, content, new, urls, runs=1) for new in edited)
        print(f"       the same, with 100,000 URLs: {slowest / peer:.2f}× that")
        against("lint", seconds(lint, content) / peer, "× that", at_most=1)
    rows = {f"/{word}/*": "allowed" for word in range(25)}
    rules = robots.choice("Googlebot").rulebook.rules
    rows |= {f"{rule.pattern.rstrip('*$')}*": "blocked" for rule in rules[:: len(rules) // 25][:25]}
    checking = seconds(lambda: robotslib.check(robotslib.parse(content), rows))
    against(f"{len(rows)} expectations", checking / seconds(lint, content), "× the lint", at_most=1)
    rows = {f"/section-{n}/*": "blocked" for n in range(20)}
    rows |= {f"?filter{n}=": "blocked" for n in range(20)}
    rows |= {f"{rule.pattern.rstrip('*$')}*": "allowed" for rule in rules[:: len(rules) // 10][:10]}
    writing = seconds(lambda: robotslib.write_rules(robotslib.parse(content), rows))
    against(
        f"rules for {len(rows)} rows", writing / seconds(lint, content), "× the lint", at_most=3
    )
    twelve = [file.read_bytes() for file in sorted(real_files().iterdir())[::12][:12]]
    diffs = sum(seconds(diff_for_googlebot, twelve[0], other) for other in twelve[1:])
    against("twelve files", seconds(compare, twelve) / diffs, "× eleven diffs", at_most=1)
    (files, lint_time, diff_time, unchecked), memory = in_fresh_process(every_file)
    print(f"{files} files: slowest lint {lint_time:.2f} s, slowest diff {diff_time:.2f} s")
    print(f"not fully checked: {unchecked}")
    against("whole process", memory, " MB", at_most=500)
