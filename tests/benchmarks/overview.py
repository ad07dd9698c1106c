"""The overview of every reference file, as text, against the lint of the file that is slowest."""

from statistics import median

import robotslib
from tests.benchmarks.measuring import against, real_files, seconds


def overview(content):
    return str(robotslib.overview(robotslib.parse(content)))


def lint(content):
    return robotslib.lint(robotslib.parse(content))


if __name__ == "__main__":
    paths = [*real_files().glob("*.txt"), *real_files().with_name("recent").glob("*.txt")]
    files = {path.name: path.read_bytes() for path in paths}
    overviews = sorted((seconds(overview, content), name) for name, content in files.items())
    lints = sorted((seconds(lint, content), name) for name, content in files.items())
    middle = median(time for time, _ in overviews)
    print(f"{len(files)} files: the median overview takes {middle * 1000:.0f} ms")
    for label, (time, name) in (("overview", overviews[-1]), ("lint", lints[-1])):
        print(f"slowest {label}: {time:.2f} s, on {name}")
    against("slowest overview", overviews[-1][0] / lints[-1][0], "× the slowest lint", at_most=1)
    longest = max(len(overview(content).splitlines()) for content in files.values())
    against("longest text", longest, " lines", at_most=150)
