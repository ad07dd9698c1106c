"""From a keystroke to the repainted heatmap, side by side with a notebook that only redraws one."""

from pathlib import Path
from statistics import median

import robotslib
from tests.benchmarks.measuring import against, real, real_files
from tests.serving import CHART, ROOT, chromium, script, served
from tests.sites import search_console_export, urls_for

ROUNDS, KEYS = 3, 14

# Resolves in the first frame after a key in which the heatmap's glyphs are other than they were.
WATCH = """() => {
  const glyphs = () => document.querySelector("marimo-vega")?.shadowRoot
    ?.querySelector("svg .mark-text.role-mark")?.textContent;
  const before = glyphs();
  window.latency = new Promise((done) => addEventListener("keydown", ({ timeStamp }) => {
    const look = () => glyphs() && glyphs() !== before
      ? requestAnimationFrame(() => done(performance.now() - timeStamp))
      : requestAnimationFrame(look);
    look();
  }, { capture: true, once: true }));
}"""


def latencies(page, keys=KEYS, pause=300):
    """Type and delete an x at the cursor. Every key must change a verdict."""
    times = []
    for turn in range(keys):
        page.evaluate(WATCH)
        page.keyboard.press("Backspace" if turn % 2 else "x")
        times.append(page.evaluate("window.latency"))
        page.wait_for_timeout(pause)
    return times


def opened(browser, url, ready):
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(url)
    page.wait_for_selector(ready, timeout=120_000)
    return page


def cursor_in_a_deciding_rule(page):
    """Put `Disallow: /` for Googlebot at the top: an x after it then turns many verdicts."""
    page.locator(".cm-content").click()
    page.keyboard.press("Control+Home")
    page.keyboard.insert_text("User-agent: Googlebot\nDisallow: /\n")
    page.keyboard.press("ArrowLeft")
    page.wait_for_timeout(2000)


def compare(label, page, floor, target):
    cursor_in_a_deciding_rule(page)
    floor.locator(".cm-content").click()
    ours, bare = [], []
    for _ in range(ROUNDS):
        bare += latencies(floor)
        ours += latencies(page)
        page.wait_for_timeout(2000)
    print(f"{label}: median {median(ours):.0f} ms, floor {median(bare):.0f} ms")
    against(label, median(ours) / median(bare), "×", at_most=target)
    floor.close()


if __name__ == "__main__":
    marimo, bare_notebook = script("marimo"), Path(__file__).with_name("floor_notebook.py")
    with (
        served(marimo, "run", ROOT / "notebooks" / "explainer.py") as (app, _),
        served(marimo, "run", bare_notebook) as (bare, _),
        chromium() as browser,
    ):
        page = opened(browser, app, CHART)
        compare("the opening example", page, opened(browser, f"{bare}?rows=9", "svg.marks"), 1.5)

        urls = urls_for(robotslib.parse(real("www.eventbrite.com")), 10_000)
        export = {"name": "a.csv", "mimeType": "text/csv", "buffer": search_console_export(urls)}
        page.locator(".rl-toolbar [type=file]").set_input_files(
            real_files() / "www.eventbrite.com.txt"
        )
        page.locator("[data-cell-name=url_box] [type=file]").set_input_files(export)
        page.get_by_text("of 10,000 URLs").wait_for()
        compare("eventbrite, 10,000 URLs", page, opened(browser, f"{bare}?rows=15", "svg.marks"), 3)
