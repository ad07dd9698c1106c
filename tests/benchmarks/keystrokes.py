"""From a keystroke to the repainted heatmap, side by side with a notebook that only redraws one."""

from pathlib import Path
from statistics import median

from playwright.sync_api import expect

import robotslib
from tests.benchmarks.measuring import against, real
from tests.browser.visitor import Visitor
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


def cursor_in_a_deciding_rule(user):
    """Put `Disallow: /` for Googlebot at the top: an x after it then turns many verdicts."""
    user.editor().click()
    user.page.keyboard.press("Control+Home")
    user.page.keyboard.insert_text("User-agent: Googlebot\nDisallow: /\n")
    user.page.keyboard.press("ArrowLeft")
    user.page.wait_for_timeout(4000)


def compare(label, user, floor_url, target):
    """Against a floor with as many rows, and with all twenty columns in both."""
    cursor_in_a_deciding_rule(user)
    rows, rest = divmod(user.tiles.count(), 20)
    assert rows and not rest
    floor = opened(user.page.context.browser, f"{floor_url}?rows={rows}", "svg.marks")
    floor.locator(".cm-content").click()
    ours, bare = [], []
    for _ in range(ROUNDS):
        bare += latencies(floor)
        ours += latencies(user.page)
        user.page.wait_for_timeout(4000)
    print(f"{label}: median {median(ours):.0f} ms, floor {median(bare):.0f} ms")
    against(label, median(ours) / median(bare), "×", at_most=target)
    floor.close()
    user.page.close()


def with_file(browser, url, site):
    user = Visitor(opened(browser, url, CHART), url)
    user.upload(f"{site}.txt", real(site))
    user.names_the_file(f"{site}.txt")
    return user


if __name__ == "__main__":
    expect.set_options(timeout=60_000)
    marimo, bare_notebook = script("marimo"), Path(__file__).with_name("floor_notebook.py")
    with (
        served(marimo, "run", ROOT / "notebooks" / "explainer.py") as (app, _),
        served(marimo, "run", bare_notebook) as (bare, _),
        served(marimo, "run", ROOT / "tests" / "three_cells.py") as (three_cells, _),
        chromium() as browser,
    ):
        own = Visitor(opened(browser, three_cells, "svg.marks"), three_cells)
        own.tiles = own.page.locator(".mark-rect.role-mark path")
        compare("the three cells", own, bare, 1.2)

        compare("the opening example", Visitor(opened(browser, app, CHART), app), bare, 1.3)

        user = with_file(browser, app, "www.eventbrite.com")
        urls = urls_for(robotslib.parse(real("www.eventbrite.com")), 10_000)
        user.upload("a.csv", search_console_export(urls), "Upload a list")
        user.sees("of 10,000 URLs")
        user.switch("Merge equal columns")
        compare("eventbrite, 10,000 URLs", user, bare, 1.5)

        compare("docs.oracle.com", with_file(browser, app, "docs.oracle.com"), bare, 3)
