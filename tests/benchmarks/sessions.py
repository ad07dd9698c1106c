"""The server's memory while thirty visitors each load 50,000 URLs, and after they have left."""

import time

import psutil
from playwright.sync_api import expect

from robotslib.serving.server import SESSION_GRACE
from tests.browser.visitor import Visitor
from tests.serving import chromium, script, served
from tests.sites import search_console_export

VISITORS, URLS = 30, 50_000


def visit(browser, url, number):
    user = Visitor(browser.new_page(), url).go("")
    urls = [f"https://example.com/{number}/page-{n}" for n in range(URLS)]
    user.upload("Pages.csv", search_console_export(urls), "Upload a list")
    user.sees(f"of {URLS:,} URLs (")
    user.page.close()


if __name__ == "__main__":
    expect.set_options(timeout=120_000)
    with served(script("robotslib"), "app") as (url, process), chromium() as browser:

        def megabytes(wait=0):
            time.sleep(wait)
            return psutil.Process(process.pid).memory_info().rss / 1e6

        visit(browser, url, 0)
        print(f"one visitor: {megabytes():.0f} MB; gone: {megabytes(SESSION_GRACE + 5):.0f} MB")
        peak = 0
        for number in range(1, VISITORS + 1):
            visit(browser, url, number)
            peak = max(peak, megabytes())
        print(
            f"{VISITORS} more: at most {peak:.0f} MB; gone: {megabytes(SESSION_GRACE + 5):.0f} MB"
        )
