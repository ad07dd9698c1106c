"""Remake the manual's pictures from the running app."""

from tests.browser.visitor import Visitor
from tests.serving import ROOT, chromium, script, served

SHOP = """\
User-agent: *
Disallow: /cart/
Disallow: /*?sort=
Disallow: /*.js$
Allow: /*?utm_

User-agent: GPTBot
User-agent: CCBot
Disallow: /
"""
EXPORT = b"""\
Top pages,Clicks
https://shop.example/,5200
https://shop.example/sale/mugs,1900
https://shop.example/sale/bowls,1100
https://shop.example/sales-tax-guide,1800
https://shop.example/mugs?page=2&sort=price,0
"""


def save(user, name, clip=None):
    user.page.mouse.move(0, 0)
    user.page.screenshot(path=ROOT / "docs" / name, clip=clip)


def save_part(user, name, first, last):
    """What stands to the right of the editor, from the top of one element to the end of another."""
    top, end = (user.page.locator(each).filter(visible=True) for each in (first, last))
    user.page.wait_for_timeout(2000)  # Results are dimmed until they have caught up.
    top, end = top.first.bounding_box(), end.last.bounding_box()
    clip = {"x": top["x"] - 8, "y": top["y"] - 3, "width": top["width"] + 16}
    save(user, name, clip | {"height": end["y"] + end["height"] + 8 - clip["y"]})


def take_pictures(user):
    user.tile(0, 0).wait_for()
    user.sees("⚠")
    save(user, "screenshot.png")

    user.page.set_viewport_size({"width": 1240, "height": 680})
    user.pick_bot("Bingbot")
    user.fetch("/cartoon-mugs")
    user.reads("/cartoon-mugs is blocked for Bingbot")
    user.click("2 rules do not match")
    save_part(user, "steps.png", ".rl-answer", ".rl-step")

    tall = user.page.context.browser.new_page(viewport={"width": 1240, "height": 1400})
    user = Visitor(tall, user.base).go("")

    user.upload("robots.txt", SHOP.encode())
    user.holds(SHOP)
    user.upload("Pages.csv", EXPORT, "Upload a list")
    user.sees("with clicks from Clicks")
    user.tab("Problems")
    user.sees("problems to fix")
    save_part(user, "problems.png", ".rl-tabs", "[data-cell-name=open_tab] .rl")

    user.tab("Expectations")
    user.write("/cart/* blocked\n?sort= blocked\n/* blocked GPTBot", "Expectations")
    user.sees("✕ fails")
    save_part(user, "expectations.png", ".rl-tabs", ".rl-outcomes")

    user.editor().click()
    user.page.keyboard.press("Control+Home")
    user.page.keyboard.press("End")
    user.page.keyboard.insert_text("\nDisallow: /sale")
    user.sees("Changes 1")
    user.tab("Changes")
    user.page.get_by_text("In your list, this edit").click()
    save_part(user, "changes.png", ".rl-tabs", ".rl-impact")


if __name__ == "__main__":
    with served(script("robotslib"), "app") as (url, _), chromium() as browser:
        take_pictures(
            Visitor(browser.new_page(viewport={"width": 1366, "height": 900}), url).go("")
        )
