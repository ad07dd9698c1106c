"""What the product is for, in a real browser. The other tests in this folder are marked `slow`."""

from playwright.sync_api import expect

from tests.browser.test_course import RIGHT, TASK
from tests.files import WORKED_EXAMPLE

BLOCKED = "#c24e00"


def test_load_a_file_click_a_cell_read_why_edit_and_see_it_change(visit):
    user = visit()
    user.upload("shop.txt", WORKED_EXAMPLE.encode())
    user.holds(WORKED_EXAMPLE)
    user.url_box.fill("/blog/news\n/cart/pay")
    expect(user.tiles).to_have_count(2 * 20)

    user.tile(1, 3).click()
    user.reads("/cart/pay is blocked for Bingbot")
    user.reads("Disallow: /cart/")
    expect(user.mark(2)).to_contain_text("wins")
    expect(user.page.locator(".rl-step-group")).to_contain_text("follows User-agent: *")
    expect(user.tile(1, 3)).to_have_attribute("fill", BLOCKED)

    user.append("User-agent: Bingbot\nDisallow: /b")
    user.reads("Bingbot can crawl /cart/pay")
    expect(user.tile(0, 3)).to_have_attribute("fill", BLOCKED)
    expect(user.tile(1, 3)).not_to_have_attribute("fill", BLOCKED)
    expect(user.editor()).to_be_focused()
    user.tab("Changes")
    user.sees("now allowed")
    assert user.download("robots.txt").decode() == user.editor().input_value()


def test_a_lesson(visit):
    user = visit("lessons/")
    user.page.get_by_role("button", name="Allowed", exact=True).click()
    user.sees("Why it was tempting")
    user.sees("Not yet")
    user.write(RIGHT, TASK)
    user.sees("Tasks done: 1 of 14")
    user.reload().holds(RIGHT, TASK)
    user.click("Next:")
    expect(user.page.get_by_role("heading", name="2. Where a rule")).to_be_in_viewport()
