"""Parsing and judging, side by side with Protego and texting_robots; and how that scales."""

import tracemalloc
from statistics import geometric_mean

from protego import Protego
from texting_robots import Robot

import robotslib
from tests.benchmarks.measuring import against, in_fresh_process, real, seconds
from tests.sites import urls_for

SITES = [
    "www.pdfonline.com",
    "www.volvocars.com",
    "www.next.co.uk",
    "www.etsy.com",
    "www.eventbrite.com",
    "www.runescape.com",
]
TWENTY = [bot.name for bot in robotslib.DEFAULT_BOTS]


def ours(content, bots, urls):
    grid = robotslib.parse(content, "https://example.com").matrix(bots, urls)
    return [grid.allowed(bot) for bot in bots]


def texting_robots(content, bots, urls):
    return [list(map(Robot(bot, content).allowed, urls)) for bot in bots]


def protego(content, bots, urls):
    parsed = Protego.parse(content.decode(errors="replace"))
    return [[parsed.can_fetch(url, bot) for url in urls] for bot in bots]


def side_by_side(bots, target):
    print(f"\n{len(bots)} × 10,000 URLs, in seconds: robotslib, texting_robots, Protego")
    ratios = []
    for site in SITES:
        content = real(site)
        job = content, bots, urls_for(robotslib.parse(content), 10_000)
        own, rust = seconds(ours, *job), seconds(texting_robots, *job)
        python = seconds(protego, *job, runs=1)
        print(f"  {site:20} {own:7.3f} {rust:7.3f} {python:8.3f}")
        ratios.append((rust / own, python / own))
    print(f"  against Protego: {geometric_mean(ratio for _, ratio in ratios):.1f}×")
    against("against texting_robots", geometric_mean(r for r, _ in ratios), "×", at_least=target)


def cost(content, urls):
    time = seconds(ours, content, TWENTY, urls)
    tracemalloc.start()
    ours(content, TWENTY, urls)
    memory = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return time, memory


def file_of(rules):
    shapes = ["Disallow: /s{}/", "Allow: /s{}/open", "Disallow: /*?p{}=", "Disallow: /d{}/*.pdf$"]
    return "\n".join(["User-agent: *", *(shapes[n % 4].format(n) for n in range(rules))]).encode()


def twenty_on_100_000():
    content = real("www.eventbrite.com")
    ours(content, TWENTY, urls_for(robotslib.parse(content), 100_000))


def one_look(robots):
    """What the page needs after a key: fifteen rows of verdicts and one whole explanation."""
    list(robots.matrix(TWENTY, [f"/en/cloud/{n}" for n in range(15)]).cells())
    why = robots.explain("Googlebot", "/cds/")
    return str(why), why.near_misses


def keystroke():
    content = real("docs.oracle.com")
    earlier, edited = robotslib.parse(content), b"\n" + content
    one_look(earlier)
    own = seconds(lambda: one_look(earlier.with_content(edited)))
    peer = seconds(Protego.parse, edited[:512_000].decode())
    print(f"\nA new line in docs.oracle.com, judged and explained: {own * 1000:.0f} ms")
    print(f"  {own / peer:.2f}× the time that Protego takes to parse it")


def scaling():
    print()
    etsy, small, large = real("www.etsy.com"), file_of(500), file_of(5000)
    for grown, jobs in {
        "URLs": [(etsy, 10_000), (etsy, 100_000)],
        "rules": [(small, 10_000), (large, 10_000)],
    }.items():
        before, after = (cost(file, urls_for(robotslib.parse(file), n)) for file, n in jobs)
        for what, a, b in zip(("time", "memory"), before, after, strict=True):
            print(f"  ten times the {grown}: {b / a:.1f}× the {what}")
    against(
        "20 × 100,000, whole process", in_fresh_process(twenty_on_100_000)[1], " MB", at_most=300
    )


if __name__ == "__main__":
    side_by_side(["Googlebot"], 1.2)
    side_by_side(TWENTY, 20)
    keystroke()
    scaling()
