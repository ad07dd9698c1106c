import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from tests.serving import ROOT

MAY_IMPORT = {
    "core": {"core"},
    "analysis": {"core", "analysis"},
    "sources": {"core", "analysis", "sources"},
    "course": {"core", "analysis", "sources", "course"},
    "views": {"core", "analysis", "sources", "course", "views"},
    "app": {"core", "analysis", "sources", "course", "views", "app"},
    "access": set(),
    "server": {"core", "app", "access"},
    "site": {"core", "sources", "views", "app", "server", "site"},
    "cli": {"core", "analysis", "sources", "app", "server", "site"},
}
INPUT_AND_OUTPUT = {"os", "pathlib", "socket", "subprocess", "asyncio", "shutil", "sys"}
DISPLAY_METHODS = {"_repr_html_", "_display_", "chart"}
MODULES = sorted(set((ROOT / "robotslib").rglob("*.py")) - {ROOT / "robotslib" / "__init__.py"})


def layer(name):
    return name if name in MAY_IMPORT else "core"


def imports(path):
    """All of a module's imports, but for those with which a result displays itself."""
    tree = ast.parse(path.read_text())
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef):
            node.body = [n for n in node.body if getattr(n, "name", "") not in DISPLAY_METHODS]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("path", MODULES, ids=lambda path: str(path.relative_to(ROOT)))
def test_imports_go_one_way(path):
    own = layer(path.relative_to(ROOT / "robotslib").parts[0].removesuffix(".py"))
    imported = list(imports(path))
    assert {layer(name[1]) for name in imported if name[0] == "robotslib"} <= MAY_IMPORT[own]
    if own in ("core", "analysis"):
        allowed = (sys.stdlib_module_names - INPUT_AND_OUTPUT) | {"robotslib", "idna"}
        assert {name[0] for name in imported} <= allowed


def test_importing_the_library_loads_nothing_heavy():
    code = "import robotslib, sys; print({'marimo', 'altair', 'httpx'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_no_import_goes_in_a_circle_or_by_string():
    def name_of(path):
        return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")

    known = {name_of(path) for path in MODULES}
    graph = {}
    for path in MODULES:
        assert "import_module" not in path.read_text()
        named = ((".".join(name), ".".join(name[:-1])) for name in imports(path))
        graph[name_of(path)] = {whole if whole in known else start for whole, start in named}
    assert known <= set(TopologicalSorter(graph).static_order())


@pytest.mark.parametrize("notebook", ["explainer", "lessons"])
def test_opening_a_notebook_loads_no_server_network_or_file_reader(notebook):
    heavy = {"robotslib.serving.server", "httpx", "chardet", "python_calamine", "defusedxml"}
    code = f"import {notebook}, sys; {notebook}.app.run(); print({heavy} & set(sys.modules))"
    loaded = subprocess.check_output(
        [sys.executable, "-c", code], text=True, cwd=ROOT / "notebooks"
    )
    assert loaded == "set()\n"


def test_no_selector_or_event_is_on_markup_that_marimo_does_not_document():
    own = "".join(path.read_text() for path in (ROOT / "robotslib").rglob("*.[cj]s*"))
    assert not re.findall(r"marimo-\w+|#App|#root|\.published|\.output\b|shadowRoot|\.cm-", own)
