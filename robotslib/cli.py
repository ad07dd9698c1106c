"""The command line. Exit status: 0 all is well, 1 something was found, 2 we could not tell."""

import argparse
import io
import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from robotslib.analysis.diff.changes import diff
from robotslib.analysis.diff.impacts import left_out
from robotslib.analysis.expectations.checking import Outcome
from robotslib.analysis.expectations.outcomes import Outcomes
from robotslib.analysis.lint.linting import lint
from robotslib.analysis.overview.summary import overview
from robotslib.common.grouping import grouped
from robotslib.common.wording import count, quote, visible
from robotslib.errors import RobotsError
from robotslib.parser import Line, Rule
from robotslib.robots import Robots
from robotslib.sources import guard
from robotslib.sources.fetching import fetch
from robotslib.sources.files import load, names_a_site, read_file
from robotslib.sources.lists.compression import MAX_UNPACKED
from robotslib.sources.lists.encodings import guess_note
from robotslib.sources.lists.expectations import TableRow, read_expectations
from robotslib.sources.lists.reading import read_urls
from robotslib.sources.lists.url_list import UrlList, merged
from robotslib.urls import data_without_logins, read_origin, without_logins


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets UTF-8, also on Windows. A terminal shows what it can.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    arguments = _parser().parse_args(argv)
    try:
        status: int = arguments.run(arguments)
    except RobotsError as error:
        _say(f"robotslib: {error}", to_errors=True)
        return 2
    except (KeyboardInterrupt, BrokenPipeError):
        return 2
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="robotslib", description="Explain a robots.txt.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Callable[[argparse.Namespace], int]) -> Callable[..., object]:
        added = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
        added.set_defaults(run=run)
        if run not in (what_if, site):
            added.add_argument(
                "--allow-private", action="store_true", help="also fetch from localhost and staging"
            )
        if run in (app, lessons):
            added.add_argument("--host", default="127.0.0.1")
            added.add_argument("--port", type=int, default=2718)
            added.add_argument("--headless", action="store_true", help="don't open a browser")
        if run in (show_diff, show_lint):
            added.add_argument("--json", action="store_true")
        if run in (show_diff, show_lint, report):
            added.add_argument(
                "--urls",
                metavar="FILE",
                action="append",
                default=[],
                help="an export, a sitemap or a plain list; may be given more than once",
            )
        if run in (show_diff, show_lint, report, check):
            added.add_argument(
                "--site", metavar="SITE", help="the site that a file on this disk is for"
            )
        return added.add_argument

    command("app", app)("source", metavar="FILE|SITE", nargs="?")
    command("lessons", lessons)
    takes = command("explain", explain)
    takes("source", metavar="FILE|SITE")
    takes("url", metavar="URL")
    takes("--bot", default="Googlebot", metavar="NAME")
    command("overview", show_overview)("source", metavar="FILE|SITE")
    takes = command("diff", show_diff)
    takes("old", metavar="OLD")
    takes("new", metavar="NEW")
    takes = command("lint", show_lint)
    takes("source", metavar="FILE|SITE")
    takes("--all", action="store_true", help="list the notes too")
    takes = command("report", report)
    takes("source", metavar="FILE|SITE")
    takes(
        "--compare",
        metavar="FILE|SITE",
        help="the live file: to compare with, or to recommend an edit of",
    )
    takes("--output", "-o", metavar="FILE", default="robots-report.html")
    takes = command("check", check)
    takes("source", metavar="FILE|SITE")
    takes("expectations", metavar="EXPECTATIONS")
    takes("--encoding", metavar="NAME", help="of the expectations, such as mac-roman")
    command("what-if", what_if)("target", metavar="NOTEBOOK", nargs="?", default="what_if.py")
    command("site", site)("target", metavar="DIR")
    return parser


def app(arguments: argparse.Namespace) -> int:
    """Start the explainer, and the course beside it."""
    from robotslib.app import hosting, opening
    from robotslib.app.examples import OPENING_EXAMPLE

    source = arguments.source
    if source and names_a_site(source):
        fetched = fetch(source, arguments.allow_private)
        if fetched.status is None:
            hosting.settings.message = str(fetched)
        else:
            hosting.settings.opening = opening.with_file(
                OPENING_EXAMPLE, fetched.robots, opening.page_in(source), fetched.truncated
            )
    elif source:
        hosting.settings.opening = opening.with_file(OPENING_EXAMPLE, load(source))
    return _serve(arguments, "")


def lessons(arguments: argparse.Namespace) -> int:
    """Start the course, and the explainer beside it."""
    return _serve(arguments, "lessons/")


def _serve(arguments: argparse.Namespace, page: str) -> int:
    from robotslib.serving import server

    if arguments.allow_private:
        os.environ[guard.ALLOW_PRIVATE] = "1"
    password = os.environ.get("ROBOTSLIB_PASSWORD") or None
    server.serve(arguments.host, arguments.port, arguments.headless, password, page)
    return 0


def explain(arguments: argparse.Namespace) -> int:
    """Say step by step why a bot may or may not crawl a URL."""
    robots = _robots_txt(arguments.source, arguments)
    _say(robots.explain(arguments.bot, arguments.url))
    return 0


def show_overview(arguments: argparse.Namespace) -> int:
    """Sum up a whole file: which bots get what, and what is closed."""
    robots = _conclusive_file(arguments.source, arguments)
    _say_conditions(robots)
    found = overview(robots)
    _say(found)
    return 0 if found.complete else 2


def show_diff(arguments: argparse.Namespace) -> int:
    """Say what changes between two files or sites, over every possible URL."""
    old, new = (_conclusive_file(source, arguments) for source in (arguments.old, arguments.new))
    urls, _ = _lists(arguments, new, old)
    found = diff(old, new, urls=urls)
    _say_conditions(old, found.impacts.matrix.robots)
    if arguments.json:
        changes = [
            change._asdict()
            | {"bot": change.bot.name, "before": _rule(change.before), "after": _rule(change.after)}
            for change in found.changes
        ]
        lines = {"removed_lines": found.removed_lines, "added_lines": found.added_lines}
        others = {name: list(map(_line, listed)) for name, listed in lines.items()}
        impacts = [
            {
                "bots": list(map(str, each.bots)),
                "now_allowed": each.now_allowed,
                "clicks": each.clicks,
                "urls": each.urls,
            }
            for each in found.impacts
        ]
        summary = {"summary": found.summary, "complete": found.complete, "changes": changes}
        _dump(summary | others | {"settings": list(map(str, found.settings)), "impacts": impacts})
    else:
        _say(found)
    return 1 if found.differs else 0 if found.complete else 2


def show_lint(arguments: argparse.Namespace) -> int:
    """List a file's problems."""
    robots = _conclusive_file(arguments.source, arguments)
    urls, sitemap_urls = _lists(arguments, robots)
    matrix = robots.matrix([], urls)
    _say_conditions(matrix.robots)
    findings = lint(robots, urls, sitemap_urls)
    if note := left_out(matrix):
        _say(note, to_errors=arguments.json)
    if arguments.json:
        plain = ("code", "severity", "lines", "message", "example", "effects")
        _dump(
            [
                {name: getattr(finding, name) for name in plain}
                | {
                    "bot": finding.bot and finding.bot.name,
                    "fix": finding.fix and finding.fix.title,
                    "fix_note": (finding.fix and finding.fix.note) or None,
                }
                for finding in findings
            ]
        )
    elif arguments.all or not findings.notes:
        _say(findings)
    else:
        serious = (f"{finding}\n\n" for finding in findings.serious)
        _say(
            f"{''.join(serious)}{findings.summary} {count(len(findings.notes), 'note')}, "
            "which --all lists."
        )
    return 1 if findings.serious else 0 if findings.complete else 2


def check(arguments: argparse.Namespace) -> int:
    """Check a file or site against a table of expected verdicts, for URLs and patterns."""
    robots = _conclusive_file(arguments.source, arguments)
    _say_conditions(robots)
    content = read_file(arguments.expectations, MAX_UNPACKED)
    rows = list(read_expectations(content, arguments.encoding))
    checked: list[Outcome] = []
    filled = (row for row in rows if row.expectations)
    for (sheet, site), alike in grouped(filled, lambda row: (row.sheet, row.other_site)).items():
        file = _require_conclusive(fetch(site, arguments.allow_private).robots) if site else robots
        if site:
            _say_conditions(file)
        outcomes = Outcomes(file, [each for row in alike for each in row.expectations])
        place = (f" of {quote(sheet)}" if sheet else "") + (f", on {site}" if site else "")
        for outcome in outcomes.failures:
            _say(f"Expectation on line {outcome.expected.row}{place}: {outcome.message}")
        # Where each failure has a rule of its own, the lines above have named all causes.
        if len(outcomes.causes) < len(outcomes.failures) or any(o.breaches[1:] for o in outcomes):
            for cause in outcomes.causes:
                _say(f"Cause: {cause.message}")
        checked += outcomes
    for note in _notes_on(rows, checked, is_guess=not arguments.encoding):
        _say(f"Note: {note}")
    if not checked:
        raise RobotsError("The expectations file expects nothing.")
    passing = sum(outcome.holds for outcome in checked)
    _say(f"{passing:,} of {count(len(checked), 'verdict')} as expected.")
    if any(outcome.problem for outcome in checked):
        return 2
    return 0 if passing == len(checked) else 1


def _notes_on(
    rows: Sequence[TableRow], checked: Sequence[Outcome], is_guess: bool
) -> Iterator[str]:
    bots = (each.expected.bot for each in checked if not each.problem)
    for name in dict.fromkeys(bot.name for bot in bots if bot.is_unknown):
        yield f"{quote(name)} is not in our catalogue."
    guesses = (
        guess_note(row.encoding, [each.pattern for each in row.expectations]) for row in rows
    )
    if is_guess and (guess := next(filter(None, guesses), None)):
        yield f"{guess} Name another with --encoding."
    if empty := sum(not row.expectations for row in rows):
        yield f"{count(empty, 'line expects', 'lines expect')} nothing."


def report(arguments: argparse.Namespace) -> int:
    """Write a report for a client, as one HTML file."""
    from robotslib.views.report import client_report, is_report

    robots = _conclusive_file(arguments.source, arguments)
    earlier = _conclusive_file(arguments.compare, arguments) if arguments.compare else None
    urls, sitemap_urls = _lists(arguments, robots, earlier)
    html = client_report(robots, urls=urls, sitemap_urls=sitemap_urls, earlier=earlier)
    if os.path.isfile(arguments.output) and not is_report(read_file(arguments.output, 1000)):
        raise RobotsError(
            f"{quote(arguments.output)} exists, and is not a report. Name another file."
        )
    try:
        Path(arguments.output).write_text(html, "utf-8", errors="replace")
    except OSError as error:
        raise RobotsError(f"Can't write {quote(arguments.output)}: {error.strerror}.") from None
    _say(f"Wrote {arguments.output}.")
    return 0


def what_if(arguments: argparse.Namespace) -> int:
    """Make your own copy of the notebook for trying edits in cells."""
    from robotslib.serving import server

    target = Path(arguments.target)
    try:
        with server.notebook("what_if.py").open("rb") as original, target.open("xb") as copy:
            shutil.copyfileobj(original, copy)
    except OSError as error:
        raise RobotsError(f"Can't write {quote(str(target))}: {error.strerror}.") from None
    marimo = [sys.executable, "-m", "marimo"]
    command = [*marimo, "edit", "--config", "runtime.auto_instantiate=true", str(target)]
    _say(f"Wrote {target}. Open it with: {_for_this_shell(command)}")
    return 0


def site(arguments: argparse.Namespace) -> int:
    """Build the explainer, the course and the what-if notebook as a static site."""
    from robotslib.serving.site.build import build, our_pages

    _say("Building the site. The first time, this downloads Python for the browser.")
    build(Path(arguments.target), our_pages())
    command = [sys.executable, "-m", "http.server", "-b", "127.0.0.1", "-d", arguments.target]
    _say(f"Put {arguments.target} on any static host, or try it with: {_for_this_shell(command)}")
    return 0


def _for_this_shell(command: list[str]) -> str:
    return subprocess.list2cmdline(command) if sys.platform == "win32" else shlex.join(command)


def _lists(
    arguments: argparse.Namespace, robots: Robots, compared_with: Robots | None = None
) -> tuple[UrlList, UrlList]:
    """All that `--urls` names as one list, and the sitemaps among it as another."""
    lists = []
    for name in arguments.urls:
        urls = read_urls(read_file(name, MAX_UNPACKED))
        _say("\n".join([f"robotslib: {name}: {urls}", *urls.notes]), to_errors=True)
        lists.append(urls)
    site = robots.site_for(*lists, compared_with=compared_with)
    return merged(lists, site), merged((urls for urls in lists if urls.is_sitemap), site)


def _robots_txt(source: str, arguments: argparse.Namespace) -> Robots:
    """What a site serves is its robots.txt, whatever it is. A file on disk may be a wrong one."""
    robots = load(source, arguments.allow_private)
    names_the_format = robots.misformat and arguments.run in (show_lint, explain)
    if robots.is_plainly_something_else and not robots.origins and not names_the_format:
        raise RobotsError(f"{quote(source)} does not look like a robots.txt: it has no rules.")
    return robots


def _conclusive_file(source: str, arguments: argparse.Namespace) -> Robots:
    robots = _require_conclusive(_robots_txt(source, arguments))
    if getattr(arguments, "site", None) and not robots.origins:
        return robots.copy(origins=(read_origin(arguments.site),))
    return robots


def _require_conclusive(robots: Robots) -> Robots:
    if robots.status.code is None:
        raise RobotsError(f"{robots.source} could not be fetched. {robots.status.cause}")
    if not robots.status.is_conclusive:
        raise RobotsError(
            f"{robots.source} gave {robots.status}, which may not be what bots get. "
            f"{robots.status.cause}".strip()
        )
    return robots


def _say_conditions(*files: Robots) -> None:
    for robots in files:
        for condition in robots.conditions:
            _say(f"robotslib: {robots.source}: {condition}", to_errors=True)


def _rule(rule: Rule | None) -> dict[str, object] | None:
    return rule and {"line": rule.line, "rule": str(rule)}


def _line(line: Line) -> dict[str, object]:
    return {"line": line.number, "text": line.raw.decode(errors="replace")}


def _dump(data: object) -> None:
    print(json.dumps(data_without_logins(data), indent=2))


def _say(result: object, to_errors: bool = False) -> None:
    """Print with no logins, and with control characters spelt out."""
    lines = without_logins(str(result)).split("\n")
    print("\n".join(map(visible, lines)), file=sys.stderr if to_errors else sys.stdout)
