"""The static site's start, side by side with a notebook of one bare chart that is built alike.

Then a key on the site against the same key on the server, and what a long list costs.
"""

import gzip
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.parse import unquote, urlsplit

import robotslib
from robotslib.serving.site import first_screens
from robotslib.serving.site.build import build, our_pages
from robotslib.serving.site.pages import SitePage
from tests.benchmarks.keystrokes import latencies
from tests.benchmarks.measuring import against, real
from tests.browser.visitor import Visitor
from tests.serving import script, served
from tests.sites import search_console_export, urls_for
from tests.static_site import file_server, shut_in_chromium

ROUNDS = 3
MOST_URLS = 200_000
GLYPHS = "svg .mark-text.role-mark"
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"
WATCH_PAUSES = """() => {
  let last = performance.now();
  self.longestPause = 0;
  setInterval(() => {
    self.longestPause = Math.max(self.longestPause, performance.now() - last);
    last = performance.now();
  }, 10);
}"""


def cursor_in_the_floor(page):
    page.locator(".cm-content").click()


def cursor_in_a_deciding_rule(page):
    """At the end of the example's `Disallow: /cart`, where an x turns many verdicts."""
    editor = page.get_by_role("textbox", name="robots.txt", exact=True)
    editor.click()
    for key in ("Control+Home", "ArrowDown", "End"):
        page.keyboard.press(key)


def started(browser, url, place_cursor):
    """A first visit: the page, and the seconds until it has answered a key."""
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    start = time.perf_counter()
    page.goto(url, wait_until="commit")
    page.wait_for_selector(GLYPHS, timeout=120_000)
    page.wait_for_selector(".rl-first-screen", state="detached")
    place_cursor(page)
    latencies(page, keys=1, pause=0)
    seconds = time.perf_counter() - start
    page.keyboard.press("Backspace")
    return page, seconds


def megabytes(folder, asked):
    """Of the files that were asked for: as they are, and as a host that compresses sends them."""
    paths = {folder / unquote(urlsplit(path).path).lstrip("/") for path in asked}
    files = [(path / "index.html" if path.is_dir() else path).read_bytes() for path in paths]
    sent = sum(len(gzip.compress(file, 6)) for file in files)
    return f"{sum(map(len, files)) / 1e6:.1f} MB, or {sent / 1e6:.1f} MB with gzip"


def compare_starts(browser, folder, base, asked):
    pages = {"floor/?rows=9": cursor_in_the_floor, "ours/": cursor_in_a_deciding_rule}
    starts, paints = {path: [] for path in pages}, []
    for turn in range(ROUNDS):
        for path, place_cursor in pages.items():
            asked.clear()
            page, seconds = started(browser, base + path, place_cursor)
            starts[path].append(seconds)
            if path == "ours/":
                paints.append(page.evaluate(FIRST_PAINT))
            page.close()
            if turn == 0:
                print(f"{path} sends {megabytes(folder, asked)}")
    floor, ours = map(median, starts.values())
    against("the first screen", median(paints), " s", at_most=2)
    print(f"the first key is answered after {ours:.1f} s, and the floor's after {floor:.1f} s")
    against("the start", ours / floor, "×", at_most=1.25)


def compare_keys(browser, site):
    with served(script("robotslib"), "app") as (server, _):
        pages = [started(browser, url, cursor_in_a_deciding_rule)[0] for url in (server, site)]
        times = [[], []]
        for _ in range(ROUNDS):
            for page, own in zip(pages, times, strict=True):
                page.wait_for_timeout(1500)
                own += latencies(page)
    on_server, on_site = map(median, times)
    print(f"a key takes {on_site:.0f} ms on the site, and {on_server:.0f} ms on the server")
    against("a key", on_site / on_server, "×", at_most=1.5)
    for page in pages:
        page.close()


def long_list(browser, site):
    """The longest list that the site takes, on a real file of 1,500 lines."""
    content = real("www.eventbrite.com")
    export = search_console_export(urls_for(robotslib.parse(content), MOST_URLS))
    page, _ = started(browser, site, cursor_in_a_deciding_rule)
    page.set_default_timeout(600_000)
    user, python = Visitor(page, site), page.workers[0]
    user.upload("robots.txt", content)
    user.names_the_file("robots.txt")
    python.evaluate(WATCH_PAUSES)
    start = time.perf_counter()
    user.upload("pages.csv", export, "Upload a list")
    for label, text in {"rows": "1–15 of", "totals": " URLs ("}.items():
        page.get_by_text(text).first.wait_for()
        print(f"{MOST_URLS:,} URLs: the {label} after {time.perf_counter() - start:.1f} s")
    user.editor().click()
    page.keyboard.press("Control+Home")
    page.keyboard.insert_text("User-agent: Googlebot\nDisallow: /\n")
    page.keyboard.press("ArrowLeft")
    page.get_by_text("wins, length 1", exact=True).wait_for()
    page.wait_for_timeout(1500)
    print(f"a key takes {median(latencies(page)):.0f} ms")
    print(f"Python's longest pause so far: {python.evaluate('self.longestPause') / 1000:.1f} s")
    start = time.perf_counter()
    user.download("Matrix as CSV")
    print(f"the CSV takes {time.perf_counter() - start:.0f} s")
    print(f"Python's memory: {python.evaluate('pyodide._module.HEAP8.length') / 1e6:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder, bare = Path(scratch), Path(__file__).with_name("floor_notebook.py")
        build(folder / "ours", our_pages())
        screen = first_screens.screen("The floor", "One bare chart.", "[data-cell-role=output]")
        build(folder / "floor", [SitePage("", bare, "run", screen)])
        with file_server(folder) as (base, asked), shut_in_chromium() as browser:
            compare_starts(browser, folder, base, asked)
            compare_keys(browser, f"{base}ours/")
            long_list(browser, f"{base}ours/")
