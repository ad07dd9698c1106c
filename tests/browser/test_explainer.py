import re
import subprocess
import threading

import httpx
from playwright.sync_api import expect

from tests.serving import ROOT, script, served

UNTIDY = b"\xef\xbb\xbfUser-agent: *\r\n# caf\xe9\nDisallow: /cart\r\n"


def test_it_runs_under_plain_marimo(visit):
    with served(script("marimo"), "run", "explainer.py", cwd=ROOT / "notebooks") as (url, _):
        user = visit(base=url)
        user.reads("Googlebot-Image may crawl /blog/guides/seo.pdf")
        user.page.close()


def test_the_first_screen_has_editor_heatmap_and_answer(visit):
    user = visit()
    for part in (user.editor(), user.tile(8, 19), user.headline):
        expect(part).to_be_in_viewport(ratio=1)
    expect(user.page.get_by_test_id("notebook-actions-dropdown")).to_be_hidden()


def test_a_phone_needs_no_sideways_scrolling(visit):
    user = visit(size=(390, 800), color_scheme="dark")
    expect(user.headline).to_be_in_viewport()
    expect(user.tile(0, 0)).to_be_attached()
    assert user.page.evaluate("document.getElementById('App').scrollWidth") == 390


def test_no_key_focus_or_selection_is_lost_while_typing(visit):
    user = visit()
    user.tile(0, 3).click()
    user.reads("Bingbot may crawl /:")
    user.append("User-agent: Bingbot\nDisallow: /$", delay=40)
    user.reads("Bingbot may not crawl /: line 18")
    expect(user.tile(0, 3)).to_have_attribute("fill", "#c24e00")
    expect(user.editor()).to_be_focused()


def test_the_keyboard_reaches_and_moves_on_the_heatmap(visit):
    user = visit()
    user.editor().click()
    for _ in range(15):
        user.page.keyboard.press("Tab")
        if user.page.evaluate("document.activeElement.matches('.rl-keys')"):
            break
    user.page.keyboard.press("ArrowDown")
    user.reads("/price-list.pdf")
    user.page.keyboard.press("ArrowRight")
    user.reads("Googlebot-News")


def test_every_control_has_a_name(visit):
    user = visit()
    expect(user.editor()).to_be_visible()
    for menu in ("Load many", "Bots"):
        user.page.locator("summary", has_text=menu).click()
        tree = user.page.locator("#App").aria_snapshot()
        assert 'button "Fetch"' in tree
        assert not re.findall(r"- (?:button|textbox|combobox|link|application)(?! \").*", tree)


def test_untouched_bytes_survive_typing_a_reload_and_download(visit):
    user = visit()
    user.upload("robots.txt", UNTIDY)
    user.reads("/cart-and-more")
    user.append("Allow: /cart-!")
    user.page.keyboard.press("Backspace")
    user.reload().reads("line 4 is the longest")
    assert user.download("robots.txt") == UNTIDY + b"Allow: /cart-"


def test_typing_goes_on_during_a_fetch(visit, site):
    released = threading.Event()
    site.routes["/robots.txt"] = lambda handler: released.wait(60)
    user = visit()
    user.enter("Site or page to fetch", site.url)
    user.sees("Fetching")
    user.write("User-agent: *\nDisallow: /blog")
    user.reads("may not crawl")
    released.set()
    user.click("Simulate “unreachable”")
    user.reads("no answer")
    expect(user.editor()).to_contain_text("Disallow: /blog")


def test_users_text_stays_text(visit):
    user, url = visit(), "/<img/src=x>*a*&amp;"
    user.write(f"User-agent: *\nDisallow: {url}")
    user.editor("URLs to test").fill(url)
    user.reads(f"may not crawl {url}")
    expect(user.tiles).to_have_count(20)
    user.tile(0, 0).hover()
    expect(user.page.locator("#vg-tooltip-element")).to_contain_text(f"Disallow: {url}")
    expect(user.page.locator("#App img, #vg-tooltip-element img")).to_have_count(0)


def test_bad_files_get_a_message(visit):
    user = visit()
    user.upload("big.txt", b"#" * (5 * 2**20 + 1))
    user.sees("The limit is 5 MiB")
    user.upload("wide.txt", "User-agent: *\nDisallow: /".encode("utf-16"))
    user.sees("saved as UTF-16")
    user.reads("Allowed")
    user.click("Undo")
    user.reads("line 8")


def test_a_share_link_restores_the_cell_for_somebody_else(visit):
    sender = visit()
    sender.write("User-agent: GPTBot\nDisallow: /cart")
    sender.reads("no User-agent line speaks")
    sender.tile(2, 12).click()
    sender.reads("GPTBot may not crawl /cartoon-mugs")
    sender.click("Share")
    visit(sender.page.get_by_label("The link").input_value()).reads(
        "GPTBot may not crawl /cartoon-mugs"
    )


def test_a_password_guards_both_pages(visit, command):
    with served(command, "lessons", env={"ROBOTSLIB_PASSWORD": "open-sesame"}) as (url, _):
        user = visit(
            "lessons/#groups",
            base=url,
            http_credentials={"username": "a", "password": "open-sesame"},
        )
        user.sees("Rules for one bot")
        user.go("").reads("Googlebot-Image")
        user.page.close()
        for path in ("", "lessons/", "ws"):
            assert httpx.get(url + path).status_code == 401
            assert httpx.get(url + path, auth=("a", "guess")).status_code == 401


def test_another_website_can_not_use_the_app(server):
    assert httpx.get(server, headers={"Origin": "https://elsewhere.test"}).status_code == 403


def test_the_what_if_notebook_draws_its_results(visit, command):
    subprocess.run([command, "what-if"], cwd=command.parent, check=True)
    with served(command.with_name("marimo"), "run", "what_if.py", cwd=command.parent) as (url, _):
        user = visit()
        user.base = url
        user.page.goto(url)
        user.reads("line 4 is the longest match")
        user.sees("This edit blocks URLs for GPTBot")
        expect(user.page.locator("svg.marks")).to_be_visible()
        user.page.close()
