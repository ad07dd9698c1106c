"""The check on the files of other hosts among the user's URLs, such as a CDN's."""

from collections.abc import Iterator

from robotslib.analysis.bot_sets import GOOGLEBOT, is_shut_out
from robotslib.analysis.lint.checks.assets import COST
from robotslib.analysis.lint.findings import WARNING, Finding
from robotslib.common.wording import count, quote
from robotslib.explain.url_kinds import UrlKind, kind_of
from robotslib.matrix import Matrix
from robotslib.robots import Robots
from robotslib.urls import Address


def blocked_on_other_hosts(matrix: Matrix) -> Iterator[Finding]:
    for file in matrix.others:
        verdicts = matrix.column(GOOGLEBOT).allowed
        blocked = [
            url
            for url, judge, allowed in zip(matrix.addresses, matrix.judges, verdicts, strict=True)
            if judge is file and not allowed
        ]
        if assets := [url for url in blocked if kind_of(url.path) is UrlKind.ASSET]:
            files = count(len(assets), "CSS or JavaScript file")
            harm = f"Googlebot is blocked from {files} on {file.origin}, {COST}"
            action = "Ask that host to change its robots.txt, or serve the files from another host."
            yield _finding("blocks-assets", file, assets[0], harm, action)
        elif blocked and is_shut_out(file, GOOGLEBOT):
            harm = (
                f"all of {file.origin} is blocked for Googlebot, including {len(blocked):,} of "
                "your URLs"
            )
            action = "If that host should rank, change its robots.txt."
            yield _finding("blocks-other-host", file, blocked[0], harm, action)


def _finding(code: str, file: Robots, example: Address, harm: str, action: str) -> Finding:
    cause = f"That host's own robots.txt blocks URLs such as {quote(example.path)}."
    if file.status.is_outage:
        cause = f"That host's robots.txt gives {file.status}, which blocks everything."
        action = "The error may be temporary. If it lasts, ask the host to fix it."
    return Finding(
        code, WARNING, (), harm, cause=cause, action=action, example=example.text, bot=GOOGLEBOT
    )
