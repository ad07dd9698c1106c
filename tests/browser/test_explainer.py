import httpx
import pytest
from playwright.sync_api import expect

from tests.serving import ROOT, script, served
from tests.sites import search_console_export

pytestmark = pytest.mark.slow


def test_it_runs_under_plain_marimo(visit):
    with served(script("marimo"), "run", "explainer.py", cwd=ROOT / "notebooks") as (url, _):
        user = visit(base=url)
        user.reads("/blog/guides/drafts/new is blocked for Googlebot")
        user.page.close()


@pytest.mark.parametrize("is_example", [True, False], ids=["the example", "Shopify"])
def test_the_first_screen_has_the_question_the_answer_and_the_heatmap(visit, request, is_example):
    user = visit(size=(1366, 768))
    if not is_example:
        user.write((request.getfixturevalue("reference") / "stock" / "shopify.txt").read_text())
        user.names_the_file("Your pasted file")
    box, steps = user.page.get_by_label("URL to test"), user.page.locator(".rl-step")
    expect(steps).to_have_count(3)
    for part in (box, user.editor(), user.headline, *steps.all(), user.tile(3, 19)):
        expect(part).to_be_in_viewport(ratio=0.99)
    place = user.tile(0, 1).bounding_box()["y"]
    for row, column, bot in ((2, 3, "Bingbot"), (1, 12, "GPTBot"), (3, 14, "Google-Extended")):
        user.tile(row, column).click()
        user.reads(bot)
        user.reads(box.input_value())
        expect(user.page.get_by_label("Bot", exact=True)).to_have_value(bot)
        assert user.tile(0, 1).bounding_box()["y"] == place


def test_a_path_is_tested_against_a_pasted_file(visit):
    user = visit()
    user.write("User-agent: *\nDisallow: /cart\nUser-agent: GPTBot\nDisallow: /blog")
    user.names_the_file("Your pasted file")
    user.click("example URL: test your own")
    user.page.keyboard.type("/cartier\n")
    user.reads("/cartier is blocked for Googlebot")
    expect(user.page.get_by_text("example URL").filter(visible=True)).to_have_count(0)
    user.pick_bot("GPTBot")
    user.reads("GPTBot can crawl /cartier")
    user.editor().click(position={"x": 60, "y": 34})
    user.sees("This rule is in a group that GPTBot ignores")


def test_on_a_phone_the_whole_heatmap_fits(visit):
    user = visit(size=(390, 800), color_scheme="dark")
    expect(user.page.locator(".rl-step-winner")).to_be_in_viewport()
    expect(user.tile(0, 0)).to_be_attached()
    assert user.page.evaluate("document.getElementById('App').scrollWidth") == 390
    last = user.tile(0, 19)
    last.scroll_into_view_if_needed()
    box = last.bounding_box()
    assert box["x"] + box["width"] <= 390 and user.tile(0, 0).bounding_box()["x"] >= 0
    last.click()
    user.reads("Amazonbot")


def test_the_keyboard_reaches_and_moves_on_the_heatmap(visit):
    user = visit()
    user.page.get_by_label("URL to test").click()
    user.reaches(user.page.locator(".rl-keys"), most=40)
    user.page.keyboard.press("ArrowDown")
    user.reads("/blog/guides/seo.pdf")
    user.page.keyboard.press("ArrowRight")
    user.reads("Googlebot-Image")


def test_every_control_has_a_name(visit):
    user = visit()
    expect(user.tile(0, 0)).to_be_visible()
    devtools = user.page.context.new_cdp_session(user.page)
    roles = ("button", "textbox", "combobox", "link", "application", "checkbox", "switch")
    for menu in ("Import", "Bots"):
        user.click(menu)
        nodes = devtools.send("Accessibility.getFullAXTree")["nodes"]
        names = [n["name"]["value"] for n in nodes if n.get("role", {}).get("value") in roles]
        assert "Test" in names
        assert names.count("") == 1  # The button of marimo's own menu.
        user.page.keyboard.press("Escape")


def test_users_text_stays_text(visit):
    user, url = visit(), "/<img/src=x>*a*&amp;"
    user.write(f"User-agent: *\nDisallow: {url}")
    user.url_box.fill(url)
    user.reads(f"{url} is blocked")
    expect(user.tiles).to_have_count(20)
    user.tile(0, 0).hover()
    expect(user.page.locator("#vg-tooltip-element")).to_contain_text(url.replace("<", "<\u2060"))
    expect(user.page.locator("#App img, #vg-tooltip-element img")).to_have_count(0)


def test_a_password_guards_both_pages(visit, command):
    with served(command, "lessons", env={"ROBOTSLIB_PASSWORD": "open-sesame"}) as (url, _):
        user = visit(
            "lessons/#groups",
            base=url,
            http_credentials={"username": "a", "password": "open-sesame"},
        )
        expect(user.page.locator(".rl-title")).to_be_visible()
        user.go("").reads("is blocked for Googlebot")
        user.page.close()
        for path in ("", "lessons/", "ws"):
            assert httpx.get(url + path).status_code == 401
            assert httpx.get(url + path, auth=("a", "guess")).status_code == 401


def test_another_website_can_not_use_the_app(server):
    assert httpx.get(server, headers={"Origin": "https://elsewhere.test"}).status_code == 403


def test_the_keyboard_reaches_every_entry_of_every_menu(visit):
    user = visit()
    user.write("User-agent: *\nDisallow: /mine")
    user.names_the_file("Your pasted file")
    user.click("A shop", menu="Open")
    user.names_the_file("Example: paste yours here")
    user.tab("Changes")
    user.sees("There is nothing to compare with")
    menus = user.page.locator(".rl-menu")
    assert menus.count() >= 5
    for menu in menus.all():
        menu.locator("> button").press("Enter")
        entries = menu.locator("[popover]").locator("button, input, textarea").filter(visible=True)
        # Tab stops at one of a set of radio buttons, and the arrow keys do the rest.
        entries = entries.and_(user.page.locator(":not([aria-hidden], [role=radio], [type=file])"))
        expect(entries.first).to_be_visible()
        reached = set()
        for _ in range(entries.count() + 3):
            user.page.keyboard.press("Tab")
            reached.add(entries.evaluate_all("all => all.findIndex(e => e.matches(':focus'))"))
        assert reached >= set(range(entries.count())), menu.inner_text()
        user.page.keyboard.press("Escape")

    user.page.get_by_role("button", name="Download").press("Enter")
    user.reaches(user.page.get_by_role("button", name="robots.txt", exact=True), most=2)
    with user.page.expect_download() as started:
        user.page.keyboard.press("Enter")
    assert started.value.suggested_filename == "robots.txt"


def test_the_menus_hide_a_purpose_merge_columns_and_change_the_colours(visit):
    user = visit()
    user.pick_bot("MyBot")
    user.reads("MyBot")
    expect(user.tiles).to_have_count(9 * 21)
    user.click("Bots")
    training = user.page.locator("#rl-menu-bots").get_by_text("model training", exact=True)
    training.click()
    expect(user.tiles).to_have_count(9 * 13)
    training.click()
    expect(user.tiles).to_have_count(9 * 21)
    user.page.keyboard.press("Escape")
    user.switch("Merge equal columns")
    expect(user.tiles).to_have_count(9 * 3)
    user.click("Display")
    user.switch("group")
    expect(user.page.locator(".rl-keys")).to_contain_text("User-agent: Googlebot")


def test_a_long_list_is_searched_paged_and_divided(visit):
    user = visit()
    user.upload("robots.txt", b"User-agent: *\nDisallow: /a/\nDisallow: /*?sort=")
    user.names_the_file("robots.txt")
    urls = [f"/{folder}/{n}" for folder in "ab" for n in range(20)] + ["/b/?sort=up"]
    user.upload("Pages.csv", search_console_export(urls), "Upload a list")
    user.sees("21 of 41 URLs")
    expect(user.tiles).to_have_count(15)
    user.enter("Search the URLs", "/b/")
    user.sees("1–15 of 21 URLs")
    user.click("Next")
    expect(user.tiles).to_have_count(6)
    user.tile(1, 0, columns=1).click()
    user.reads("can crawl /b/16")
    for row in (15, 14):
        user.page.keyboard.press("ArrowUp")
        user.reads(f"can crawl /b/{row}")
    user.sees("1–15 of 21 URLs")
    user.click("Clear")
    user.sees("of 41 URLs")
    user.tab("Site")
    user.switch("by query parameter")
    user.sees("with sort= (1")
    user.page.get_by_role("row", name="/*?sort=").get_by_text("List its URLs").click()
    user.sees("decided by line 3")
    expect(user.tiles).to_have_count(1)
    user.reads("/b/?sort=up")


def test_expectations_are_marked_while_their_box_keeps_the_keyboard(visit):
    user = visit()
    user.tab("Expectations")
    user.append("/cart/* blocked", "Expectations", delay=15)
    user.sees("✕ fails")
    user.page.keyboard.type("\n/blog/news blocked", delay=15)
    user.sees("✓ passes")
    user.holds("/cart/* blocked\n/blog/news blocked", "Expectations")
    user.page.get_by_role("button", name="See why", exact=True).click()
    user.reads("Googlebot can crawl /cart/")
    expect(user.headline).to_be_in_viewport()
    user.append("User-agent: Googlebot\nDisallow: /cart/")
    expect(user.page.get_by_text("✓ passes")).to_have_count(2)


def test_the_answer_goes_to_the_clipboard(visit):
    user = visit(permissions=["clipboard-read"])
    user.click("Copy")
    copied = user.page.evaluate("navigator.clipboard.readText()")
    assert "is blocked for Googlebot" in copied and "Allow: /blog/guides/" in copied
