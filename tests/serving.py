"""Starting the apps, and a browser on them, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
STORED_FILES = ROOT / "tests" / "stored"
"""What users have stored with each release, as those releases wrote it."""
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
"""With None, Playwright starts the one that it installed itself."""
CHART = ".rl-keys svg"


@contextmanager
def served(*command, cwd=None, env=None, port=0):
    """Run a command that takes `--headless --port`; gives its URL and its process."""
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    process = subprocess.Popen(
        [*map(str, command), "--headless", "--port", str(port)],
        cwd=cwd,
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
    )
    try:
        deadline = time.monotonic() + 90
        while True:
            with socket.socket() as knock:
                if knock.connect_ex(("127.0.0.1", port)) == 0:
                    break
            assert process.poll() is None and time.monotonic() < deadline, (
                f"{command} did not start"
            )
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/", process
    finally:
        process.kill()
        process.wait()


def script(name):
    return Path(sys.executable).with_name(name)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()
