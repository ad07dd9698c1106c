"""Remake the README's screenshot."""

from tests.browser.visitor import Visitor
from tests.serving import ROOT, chromium, script, served

if __name__ == "__main__":
    with served(script("robotslib"), "app") as (url, _), chromium() as browser:
        user = Visitor(browser.new_page(viewport={"width": 1440, "height": 1000}), url).go("")
        user.tile(0, 0).wait_for()
        user.sees("⚠")
        user.page.screenshot(path=ROOT / "docs" / "screenshot.png")
