import httpx
from playwright.sync_api import expect

from tests.serving import ROOT, script, served
from tests.sites import search_console_export


def test_it_runs_under_plain_marimo(visit):
    with served(script("marimo"), "run", "explainer.py", cwd=ROOT / "notebooks") as (url, _):
        user = visit(base=url)
        user.reads("Googlebot-Image may crawl /blog/guides/seo.pdf")
        user.page.close()


def test_the_first_screen_has_editor_heatmap_and_answer(visit):
    user = visit()
    for part in (user.editor(), user.tile(8, 19), user.headline):
        expect(part).to_be_in_viewport(ratio=1)
    user.page.mouse.move(900, 600)
    user.page.mouse.wheel(0, 2000)
    expect(user.page.locator(".rl-steps > li").last).to_be_in_viewport()
    expect(user.editor()).to_be_in_viewport(ratio=1)


def test_a_phone_needs_no_sideways_scrolling(visit):
    user = visit(size=(390, 800), color_scheme="dark")
    expect(user.headline).to_be_in_viewport()
    expect(user.tile(0, 0)).to_be_attached()
    assert user.page.evaluate("document.getElementById('App').scrollWidth") == 390


def test_the_keyboard_reaches_and_moves_on_the_heatmap(visit):
    user = visit()
    user.editor().click()
    for _ in range(25):
        user.page.keyboard.press("Tab")
        if user.page.evaluate("document.activeElement.matches('.rl-keys')"):
            break
    user.page.keyboard.press("ArrowDown")
    user.reads("/price-list.pdf")
    user.page.keyboard.press("ArrowRight")
    user.reads("Googlebot-News")


def test_every_control_has_a_name(visit):
    user = visit()
    expect(user.tile(0, 0)).to_be_visible()
    devtools = user.page.context.new_cdp_session(user.page)
    roles = ("button", "textbox", "combobox", "link", "application", "checkbox", "switch")
    for menu in ("Load many", "Bots"):
        user.click(menu)
        nodes = devtools.send("Accessibility.getFullAXTree")["nodes"]
        names = [n["name"]["value"] for n in nodes if n.get("role", {}).get("value") in roles]
        assert "Fetch" in names
        assert names.count("") == 1  # The button of marimo's own menu.
        user.page.keyboard.press("Escape")


def test_users_text_stays_text(visit):
    user, url = visit(), "/<img/src=x>*a*&amp;"
    user.write(f"User-agent: *\nDisallow: {url}")
    user.url_box.fill(url)
    user.reads(f"may not crawl {url}")
    expect(user.tiles).to_have_count(20)
    user.tile(0, 0).hover()
    expect(user.page.locator("#vg-tooltip-element")).to_contain_text(f"Disallow: {url}")
    expect(user.page.locator("#App img, #vg-tooltip-element img")).to_have_count(0)


def test_bad_files_get_a_message(visit):
    user = visit()
    user.upload("big.txt", b"#" * (5 * 2**20 + 1))
    user.sees("larger than 5 MiB")
    user.upload("wide.txt", "User-agent: *\nDisallow: /".encode("utf-16"))
    user.sees("saved as UTF-16")
    user.reads("Allowed")
    user.click("Undo")
    user.reads("line 8")


def test_a_password_guards_both_pages(visit, command):
    with served(command, "lessons", env={"ROBOTSLIB_PASSWORD": "open-sesame"}) as (url, _):
        user = visit(
            "lessons/#groups",
            base=url,
            http_credentials={"username": "a", "password": "open-sesame"},
        )
        expect(user.page.locator(".rl-title")).to_be_visible()
        user.go("").reads("Googlebot-Image")
        user.page.close()
        for path in ("", "lessons/", "ws"):
            assert httpx.get(url + path).status_code == 401
            assert httpx.get(url + path, auth=("a", "guess")).status_code == 401


def test_another_website_can_not_use_the_app(server):
    assert httpx.get(server, headers={"Origin": "https://elsewhere.test"}).status_code == 403


def test_hiding_a_purpose_keeps_the_bots_that_were_added(visit):
    user = visit()
    for name, shown in (("MyBot", "MyBot"), ("MistralAI-Training", "Mistral"), ("mybot", "MyBot")):
        user.click("Bots")
        user.enter("Bot to add", name)
        user.reads(shown)
    expect(user.tiles).to_have_count(9 * 22)
    user.click("Bots")
    user.switch("model training")
    expect(user.tiles).to_have_count(9 * 13)
    user.switch("model training")
    expect(user.tiles).to_have_count(9 * 22)


def test_a_long_list_is_filtered_for_the_selected_bot_and_paged(visit):
    user = visit()
    user.upload("robots.txt", b"User-agent: *\nDisallow: /a/\nDisallow: /*?sort=")
    urls = [f"/{folder}/{n}" for folder in "ab" for n in range(20)] + ["/b/?sort=up"]
    user.upload("Pages.csv", search_console_export(urls), "Upload a list")
    user.sees("For Googlebot: 21 of 41 URLs")
    expect(user.tiles).to_have_count(15)
    user.switch("allowed")
    user.sees("1–15 of 20 URLs")
    user.click("Next")
    user.sees("16–20 of 20 URLs")
    user.tile(0, 0, columns=1).click()
    user.reads("may crawl /b/15")
    user.page.keyboard.press("ArrowUp")
    user.reads("may crawl /b/14")
    user.sees("1–15 of 20 URLs")
    user.switch("all")
    user.tab("Site")
    user.switch("By query parameter")
    user.sees("with sort= (1)")
    user.page.get_by_role("row", name="/*?sort=").get_by_text("List its URLs").click()
    user.sees("decided by line 3")
    expect(user.tiles).to_have_count(1)
    user.reads("/b/?sort=up")
    user.editor().press("Control+Home")
    user.editor().press("Enter")
    user.sees("31–41 of 41 URLs")


def test_a_guessed_encoding_is_named_and_can_be_changed(visit):
    user = visit()
    user.upload("list.csv", "/café\n/über\n".encode("mac_roman"), "Upload a list")
    user.sees("encoding is a guess")
    user.click("/café", menu="Another encoding")
    user.reads("/caf%C3%A9")


def test_the_steps_show_only_where_they_explain_something(visit):
    user = visit()
    for tab in ("Problems", "AI policy", "Overview"):
        user.tab(tab)
        expect(user.page.locator(".rl-steps")).to_have_count(0)
    user.click("Explain an example")
    expect(user.headline).to_be_in_viewport()
    user.sees("Who gets what")
