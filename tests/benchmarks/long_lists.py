"""Reading, judging and joining a million URLs; and input past the limits, under a cap on memory."""

import gzip
import tempfile
from pathlib import Path

import robotslib
from robotslib.sources.lists.reading import read_typed
from tests.benchmarks.measuring import against, in_fresh_process, real, seconds
from tests.sites import search_console_export, urls_for


def read_and_judge(path):
    def work():
        urls = robotslib.read_urls(path.read_bytes())
        grid = robotslib.parse(real("www.etsy.com")).matrix(robotslib.DEFAULT_BOTS, urls.addresses)
        return [grid.allowed(bot) for bot in grid.bots]

    robotslib.read_urls("/warm-up")
    return seconds(work, runs=2)


def triage_against_matrix(path):
    robots, urls = robotslib.parse(real("www.etsy.com")), robotslib.read_urls(path)
    judging = seconds(lambda: robots.matrix("Googlebot", urls).allowed("Googlebot"))
    return seconds(lambda: robotslib.triage(robots, urls).records()) / judging


def join_against_copy(path):
    """A key in the URL box, against a bare copy of the list's URLs and clicks."""
    listed, typed = robotslib.read_urls(path.read_bytes()), read_typed("/a\n/b")
    listed.joined_with(typed, listed.origins, in_front=True)
    copy = seconds(lambda: (listed.addresses.copy(), listed.weights.copy()), runs=9)
    return seconds(lambda: listed.joined_with(typed, listed.origins, in_front=True), runs=9) / copy


def refusal(path):
    def work():
        try:
            robotslib.read_urls(path.read_bytes())
        except robotslib.RobotsError:
            return
        raise AssertionError(f"{path.name} was not refused")

    return seconds(work, runs=1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path, results = Path(folder) / "list", []
        for number in (100_000, 1_000_000):
            path.write_bytes(
                search_console_export(urls_for(robotslib.parse(real("www.etsy.com")), number))
            )
            results.append(in_fresh_process(read_and_judge, path))
            print(f"{number:,} URLs: {results[-1][0]:.1f} s, {results[-1][1]:,.0f} MB")
            ratio, _ = in_fresh_process(triage_against_matrix, path)
            against("its triage", ratio, "× one bot's matrix", at_most=2)
        against("ten times the URLs", results[1][0] / results[0][0], "× the time", at_most=12)
        against("a million, whole process", results[1][1], " MB", at_most=1500)
        ratio, _ = in_fresh_process(join_against_copy, path)
        against("joining typed URLs to a million", ratio, "× a copy", at_most=2)
        for name, content in {
            "5 GB of gzip": gzip.compress(b"/a\n" * 17_000_000) * 100,
            "2,000,000 URLs": "".join(f"/page/{n}\n" for n in range(2_000_000)).encode(),
            "60,000,000 rows": gzip.compress(b"/a\n" * 60_000_000),
        }.items():
            path.write_bytes(content)
            time, memory = in_fresh_process(refusal, path, cap=1500 * 10**6)
            print(f"{name}: refused in {time:.1f} s, {memory:,.0f} MB")
