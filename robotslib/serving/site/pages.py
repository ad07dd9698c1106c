"""A notebook as a page: marimo's export, pointed at our runtime, under a first screen."""

import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Literal, NamedTuple

from markupsafe import Markup

from robotslib.errors import RobotsError
from robotslib.serving.site.downloads import run
from robotslib.serving.site.runtime import PYODIDE_MODULE, SERVED_MODULE, Runtime

_STYLESHEET = re.compile(r'<link rel="stylesheet"[^>]*>')
_OWN_STYLE = Path(__file__).with_name("static") / "site.css"
_SETTINGS = """
[tool.marimo]
display.theme = "system"
sharing = { html = false, wasm = false, molab = false }
"""
# It binds the page and not Python's worker, which fetches what the user asks for.
_NO_OTHER_HOST = (
    """<meta http-equiv="Content-Security-Policy" content="connect-src 'self' blob: data:">"""
)


class SitePage(NamedTuple):
    folder: str
    """From the site's root: nothing, or a name and a slash."""
    notebook: Path
    mode: Literal["run", "edit"]
    first_screen: Markup


def write_page(site: Path, page: SitePage, runtime: Runtime) -> None:
    """Write the page, and marimo's scripts and styles if they are not there yet."""
    with tempfile.TemporaryDirectory() as scratch:
        exported = _export(page, Path(scratch))
        if not (site / "assets").exists():
            shutil.move(exported / "assets", site)
            _rename_pyodides_module(site / "assets")
        (site / page.folder).mkdir(exist_ok=True)
        for icon in ("favicon.ico", "apple-touch-icon.png"):
            shutil.move(exported / icon, site / page.folder)
        html = (exported / "index.html").read_text("utf-8")
    (site / page.folder / "index.html").write_text(_adapted(html, page, runtime), "utf-8")


def _rename_pyodides_module(assets: Path) -> None:
    """In marimo's workers, which load it."""
    workers = [each for each in assets.glob("*.js") if PYODIDE_MODULE.encode() in each.read_bytes()]
    if not workers:
        raise RobotsError(f"This version of marimo does not load “{PYODIDE_MODULE}”.")
    for worker in workers:
        worker.write_bytes(
            worker.read_bytes().replace(PYODIDE_MODULE.encode(), SERVED_MODULE.encode())
        )


def _export(page: SitePage, scratch: Path) -> Path:
    """From a folder of its own, so that no project's settings for marimo get into the page."""
    shutil.copyfile(page.notebook, scratch / "notebook.py")
    (scratch / "pyproject.toml").write_text(_SETTINGS)
    export = (sys.executable, "-m", "marimo", "export", "html-wasm", "notebook.py", "--no-sandbox")
    failure = f"marimo could not export {page.notebook.name}."
    run(failure, *export, "--mode", page.mode, "--output", "exported", cwd=scratch)
    return scratch / "exported"


def _adapted(html: str, page: SitePage, runtime: Runtime) -> str:
    root = "../" if page.folder else "./"
    html = html.replace('="./assets/', f'="{root}assets/')
    # Below the first screen, marimo's styles don't keep it from being drawn.
    stylesheets = "".join(_STYLESHEET.findall(html))
    stylesheets += f"<style>{_OWN_STYLE.read_text('utf-8')}</style>"
    html = _STYLESHEET.sub("", html)
    sources = (
        f'data-pyodide-index-url="{root}{runtime.folder}" '
        f'data-pyodide-lockfile-url="{root}{runtime.lock_file}" '
        f'data-pypi-index-url="{root}{runtime.folder}"'
    )
    replacements = {
        "<marimo-wasm ": f"<marimo-wasm {sources} ",
        '<link rel="manifest" href="./manifest.json" />': _NO_OTHER_HOST,
        '"autosave": "off"': '"autosave": "after_delay"',
        '"auto_instantiate": false': '"auto_instantiate": true',
        'content="a marimo app"': 'content="Which robots.txt rule decides a URL, and why"',
        '<div id="root">': f'{page.first_screen}{stylesheets}<div id="root">',
    }
    for old, new in replacements.items():
        if html.count(old) != 1:
            raise RobotsError(f"This version of marimo exports a page without “{old}”.")
        html = html.replace(old, new)
    return html
