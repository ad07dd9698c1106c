"""The static site, built by the installed command, on a plain file server under a sub-path.

Python takes many seconds to start in a browser, so each test is one long visit.
"""

import os
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

import robotslib
from robotslib.course.lessons import LESSONS
from tests.browser.test_bookmarklet import PAGE, bookmarklet_of, click_on, shop  # noqa: F401
from tests.browser.test_course import TASK
from tests.browser.test_teaching import make_exercise
from tests.browser.visitor import Visitor
from tests.files import WORKED_EXAMPLE
from tests.serving import CHROMIUM
from tests.sites import search_console_export, urls_for
from tests.sources.lists.spreadsheets import workbook
from tests.static_site import NGINX, ONLY_LOOPBACK, file_server, nginx

pytestmark = pytest.mark.slow

FOR_ALL = {"Access-Control-Allow-Origin": "*"}


@pytest.fixture(scope="module")
def folder(request, tmp_path_factory):
    if shutil.which("npm") is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("there is no npm on PATH, and building the site needs it")
    folder = tmp_path_factory.mktemp("host")
    command = request.getfixturevalue("command")
    subprocess.run([command, "site", "team/robots"], cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module")
def host(folder):
    """The site's URL, and the paths that its server is asked for."""
    with file_server(folder) as (url, asked):
        yield f"{url}team/robots/", asked


@pytest.fixture(scope="module")
def shut_in_browser(browser):
    with browser.browser_type.launch(executable_path=CHROMIUM, args=[ONLY_LOOPBACK]) as started:
        yield started


@pytest.fixture
def user(host, shut_in_browser):
    with shut_in_browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        visitor = Visitor(context.new_page(), host[0])
        host[1].clear()
        yield visitor
    assert visitor.troubles == []


def forgive(user, site):
    """The user asked for this site, so requests to it, and their refusal, are no trouble."""
    user.troubles[:] = [
        t for t in user.troubles if site.host not in t and "Failed to load" not in t
    ]


def test_the_main_job_and_links_to_and_from_a_server(user, visit):
    user.page.goto(user.base, wait_until="commit")
    first_screen = user.page.locator(".rl-first-screen")
    expect(first_screen).to_contain_text("/blog/guides/drafts/new is blocked for Googlebot")
    expect(first_screen.get_by_role("progressbar")).to_be_visible()
    user.ready()
    expect(first_screen).to_have_count(0)
    user.sees("never leave it")

    user.write(WORKED_EXAMPLE)
    user.url_box.fill("/sale/mugs")
    user.reads("Googlebot can crawl /sale/mugs")
    user.append("Disallow: /sale/")
    user.reads("/sale/mugs is blocked")
    edited = WORKED_EXAMPLE + "Disallow: /sale/"
    for tab, text in {
        "Overview": "can crawl everything except",
        "Changes": "/sale/",
        "Problems": "Warning",
        "AI policy": "Model training",
    }.items():
        user.tab(tab)
        expect(user.page.locator(".rl-result", has_text=text).first).to_be_visible()
    user.tab("Explain")
    assert user.download("robots.txt") == edited.encode()
    assert b"/sale/mugs" in user.download("Report")

    colleague = visit("#" + user.share().partition("#")[2])
    colleague.holds(edited)
    colleague.append("x")
    colleague.reads("can crawl /sale/mugs")
    user.fetch(colleague.share())
    user.holds(f"{edited}x")

    user.upload("pages.xlsx", workbook({"A1": "Page", "A2": "/blog/a"}), "Upload a list")
    user.sees("1 URL from the column")
    user.tile(1, 0).click()
    user.reads("/blog/a is blocked")
    assert b"/blog/a,Googlebot,search engine,blocked" in user.download("Matrix as CSV")
    user.reload().holds(f"{edited}x")
    user.reads("/blog/a is blocked")


def test_a_long_list_shows_progress_and_can_be_cancelled(user):
    urls = urls_for(robotslib.parse(WORKED_EXAMPLE), 200_001)
    user.go("").write(WORKED_EXAMPLE)
    user.upload("all.csv", search_console_export(urls), "Upload a list")
    user.sees("Reading rows:")
    user.click("Cancel")
    expect(user.page.get_by_text("Reading rows:")).to_have_count(0)

    user.upload("some.csv", search_console_export(urls[:20_000]), "Upload a list")
    user.sees("of 20,000 URLs (")
    user.tab("Site")
    user.sees("blocks the most clicks")
    user.upload("all.csv", search_console_export(urls), "Upload a list")
    expect(user.page.get_by_text("200,000 URLs, the limit")).to_be_visible(timeout=180_000)


def test_fetching_pasting_and_the_bookmarklet(user, shop, other_site):  # noqa: F811
    other_site.routes = {
        "/robots.txt": (301, FOR_ALL | {"Location": "/moved.txt"}, ""),
        "/moved.txt": (200, FOR_ALL, f"{WORKED_EXAMPLE}Sitemap: {other_site.url}/map.xml\n"),
        "/map.xml": (200, FOR_ALL, f"<urlset><url><loc>{other_site.url}/a</loc></url></urlset>"),
    }
    user.go("").fetch(f"{other_site.url}/blog/news")
    user.reads("/blog/news is blocked for Googlebot")
    user.sees("robots.txt redirects to")
    user.click("Sitemaps", menu="Import")
    user.sees("1 URL.")
    assert {headers["Referer"] for _, headers in other_site.requests} == {None}

    user.fetch(shop.url + PAGE)
    user.sees("(CORS)")
    expect(user.page.locator(".rl-verdict, .rl-chart")).to_have_count(0)
    link = user.page.get_by_role("link", name="Open the file in a new tab")
    expect(link).to_have_attribute("href", f"{shop.url}/robots.txt")
    expect(user.editor()).to_be_focused()
    user.sees("it shows a server error")
    for no_file in ("<h1>503 Service Unavailable</h1>", shop.url, "x", " "):
        user.write(no_file)
        user.page.wait_for_timeout(1000)
        expect(user.page.locator(".rl-verdict, .rl-chart")).to_have_count(0)
    user.reload().sees("(CORS)")
    expect(user.page.get_by_text("is not defined")).to_have_count(0)
    user.write("User-agent: *\nDisallow: /account")
    user.reads("/account/orders is blocked for Googlebot")
    user.names_the_file(shop.url)

    opened = click_on(user, shop.url + PAGE, bookmarklet_of(user))
    opened.sees("The bookmarklet read this file")
    opened.sees("/late.png")
    assert opened.page.url == user.base
    forgive(user, shop)
    forgive(user, other_site)


def test_a_lesson_a_quiz_and_an_exercise(user, visit):
    lesson = next(iter(LESSONS.values()))
    user.go("lessons/").page.get_by_role("button", name=lesson.obvious, exact=True).click()
    user.sees("Why it was tempting")
    user.write(lesson.task.solution.text, TASK)
    user.sees("Tasks done: 1 of")

    user.click("A quiz on your own file")
    user.upload("robots.txt", WORKED_EXAMPLE.encode())
    user.sees("Question 1 of 8")

    trainer = visit()
    trainer.upload("shop.example.txt", WORKED_EXAMPLE.encode())
    trainer.names_the_file("shop.example.txt")
    trainer.switch("Teach with this file")
    make_exercise(trainer, "Close the sale.")
    link = trainer.page.get_by_role("link", name="Open it").get_attribute("href")
    user.go("lessons/#" + link.partition("#")[2]).sees("Close the sale.")
    user.append("Disallow: /sale/", TASK)
    expect(user.page.locator(".rl-right")).to_be_visible()


def test_the_what_if_notebook_can_be_changed_and_kept_and_asks_no_other_host(user):
    def run(cell, code):
        user.page.locator(".cm-content", has_text=cell).click()
        user.page.keyboard.press("Control+a")
        user.page.keyboard.insert_text(code)
        user.page.keyboard.press("Control+Enter")

    user.page.goto(user.base + "what-if/")
    expect(user.page.locator(".rl-first-screen")).to_have_count(0, timeout=90_000)
    user.sees("can crawl everything except")
    user.write("User-agent: *\nDisallow: /pasted")
    user.sees("except URLs that start with /pasted.")
    user.page.reload()
    expect(user.page.locator(".rl-first-screen")).to_have_count(0, timeout=90_000)
    user.sees("except URLs that start with /pasted.")
    with user.page.expect_download() as started:
        user.page.get_by_text("Download the edited file", exact=True).click()
    assert "Disallow: /pasted" in started.value.path().read_text()
    run("live = editor.value", 'live = robotslib.parse("User-agent: *\\nDisallow: /mine")')
    user.sees("except URLs that start with /mine.")
    user.minds_errors = False  # The browser logs the request that it refuses.
    run("robotslib.overview(live)", "import pandas")
    user.sees("Missing packages")
    user.page.wait_for_timeout(3000)
    user.page.get_by_test_id("remove-banner-button").click()
    with user.page.expect_download() as started:
        user.page.get_by_text("Download this notebook", exact=True).click()
    assert "Disallow: /mine" in started.value.path().read_text()
    user.page.get_by_test_id("notebook-menu-dropdown").click()
    user.sees("Restart kernel")
    expect(user.page.get_by_role("menuitem", name="Export")).to_have_count(0)
    with user.page.expect_event("dialog") as asked:
        user.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"


DENY_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw Error('denied') } })"


@pytest.mark.parametrize(
    ("script", "missing", "said"),
    [
        (DENY_STORAGE, None, "denies the page its storage"),
        ("delete window.WebAssembly", None, "Python could not start"),
        (None, "**/pyodide.asm.wasm", "Python could not start"),
        (None, "**/marimo-0*.zip", "Python could not start"),
    ],
)
def test_a_page_that_cannot_start_says_why(user, script, missing, said):
    user.minds_errors = False
    if script:
        user.page.add_init_script(script)
    else:
        user.page.context.route(missing, lambda route: route.fulfill(status=404))
    user.page.goto(user.base)
    user.sees(said)
    expect(user.page.get_by_text("Starting in your browser")).to_be_hidden()


def test_it_starts_on_a_stock_nginx(folder, shut_in_browser, tmp_path):
    if NGINX is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("there is no nginx")
    with nginx(folder, tmp_path) as url, shut_in_browser.new_context() as context:
        user = Visitor(context.new_page(), f"{url}team/robots/").go("")
        user.write("User-agent: *\nDisallow: /on-nginx")
        user.sees("/on-nginx")
        assert user.troubles == []
