import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# A module imports from its own level and those below. What is not named here is the library, at 0.
LEVELS = {"analysis": 1, "views": 2, "sources": 2, "course": 3, "app": 3, "ui": 3}
LEVELS |= {"cli": 4, "serving": 4, "notebooks": 4}
INPUT_AND_OUTPUT = {"os", "pathlib", "socket", "subprocess", "asyncio", "shutil", "sys"}
PLAIN = (sys.stdlib_module_names - INPUT_AND_OUTPUT) | {"robotslib", "idna"}
DISPLAY_METHODS = {"__str__", "_repr_html_", "_display_", "chart"}


def level(module):
    return LEVELS.get(module.removeprefix("robotslib.").partition(".")[0], 0)


def imports(node):
    """The full names imported, but for types alone and for a result to display itself."""
    children = ast.iter_child_nodes(node)
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert not node.level, "A relative import would go unchecked."
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        children = node.orelse
    elif isinstance(node, ast.ClassDef):
        children = [each for each in node.body if getattr(each, "name", "") not in DISPLAY_METHODS]
    for child in children:
        yield from imports(child)


def test_imports_go_one_way():
    files = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (ROOT / "robotslib").rglob("*.py")
    }
    graph, wrong = {}, []
    for module, path in files.items():
        imported = set(imports(ast.parse(path.read_text("utf-8"))))
        graph[module] = {name if name in files else name.rpartition(".")[0] for name in imported}
        # The package's front offers the analysis, and loads a source by its name on first use.
        is_front = module == "robotslib"
        own = LEVELS["analysis"] if is_front else level(module)
        for name in imported:
            package = name.partition(".")[0]
            goes_up = package in ("robotslib", "notebooks") and level(name) > own
            is_not_plain = own <= LEVELS["analysis"] and package not in PLAIN
            is_by_string = name.endswith(("importlib", "import_module")) and not is_front
            if goes_up or is_not_plain or is_by_string:
                wrong.append(f"{module} imports {name}")
    assert wrong == []
    TopologicalSorter(graph).prepare()  # Raises on a circle.
    code = "import robotslib, sys; print({'marimo', 'altair', 'httpx'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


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
