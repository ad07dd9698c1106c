"""The apps as a user has them: a wheel, installed outside the checkout, open in Chromium."""

import os
import shutil
import subprocess
import sys
import sysconfig
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tests.browser.visitor import Visitor
from tests.serving import CHROMIUM, ROOT, chromium, served

expect.set_options(timeout=30_000)


def pytest_collection_modifyitems(items):
    """These go last: once Playwright has started, no other event loop can run in this thread."""
    items.sort(key=lambda item: "browser" in item.fixturenames)


@pytest.fixture(scope="session")
def browser():
    with ExitStack() as stack:
        try:
            started = stack.enter_context(chromium())
        except Error:
            if CHROMIUM or os.environ.get("CI") == "true":
                raise
            pytest.skip("there is no chromium on PATH, and none from “playwright install chromium”")
        yield started


@pytest.fixture(scope="session")
def command(browser, tmp_path_factory):
    """The `robotslib` command of a fresh installation."""
    home = tmp_path_factory.mktemp("installed")
    uv = os.environ.get("UV") or shutil.which("uv")

    def run(*arguments):
        subprocess.run([uv, "--quiet", *arguments], cwd=home, check=True, stdout=subprocess.DEVNULL)

    run("build", "--wheel", "--out-dir", home, ROOT)
    run(
        "export",
        "--project",
        ROOT,
        "--frozen",
        "--no-hashes",
        "--no-emit-project",
        "-o",
        home / "locked",
    )
    run("venv", "--python", sys.executable, "venv")
    run("pip", "install", "--python", "venv", "--constraint", "locked", *home.glob("*.whl"))
    scripts = sysconfig.get_path("scripts", "venv", {"base": home / "venv"})
    return Path(scripts) / "robotslib"


@pytest.fixture(scope="session")
def server(command):
    with served(command, "app", "--allow-private", cwd=command.parent) as (url, _):
        yield url


@pytest.fixture
def visit(browser, server):
    """Opens a page as a new person. No page may log an error, or ask another host for anything."""
    visitors = []

    def open_page(path="", size=(1440, 900), base=server, **options):
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        visitors.append(Visitor(context.new_page(), base))
        return visitors[-1].go(path)

    yield open_page
    for visitor in visitors:
        visitor.page.context.close()
    assert [trouble for visitor in visitors for trouble in visitor.troubles] == []
