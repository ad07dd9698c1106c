import ast
import subprocess
import sys

import pytest

from tests.serving import ROOT

MAY_IMPORT = {
    "core": {"core"},
    "analysis": {"core", "analysis"},
    "sources": {"core", "analysis", "sources"},
    "course": {"core", "analysis", "sources", "course"},
    "views": {"core", "analysis", "course", "views"},
    "app": {"core", "analysis", "sources", "course", "views", "app"},
    "cli": {"core", "analysis", "sources", "app"},
}
INPUT_AND_OUTPUT = {"os", "pathlib", "socket", "subprocess", "asyncio", "shutil", "sys"}
MODULES = sorted(set((ROOT / "robotslib").rglob("*.py")) - {ROOT / "robotslib" / "__init__.py"})


def layer(name):
    return name if name in MAY_IMPORT else "core"


def imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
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
