"""The Python that all pages share: Pyodide, an archive for each package, and their lock file.

A package is packed from the copy that is installed here, so the site runs the same versions. Only
what has to be built for the browser is downloaded. marimo reads a notebook's imports, and loads
what the lock file gives for them.
"""

import hashlib
import io
import json
import re
import shutil
import zipfile
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path
from typing import NamedTuple

from marimo._pyodide.pyodide_constraints import PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from robotslib.serving.site import downloads

PYODIDE_MODULE, SERVED_MODULE = "pyodide.asm.mjs", "pyodide.asm.js"
"""A browser runs a module only if it is served as JavaScript, and nginx has no type for `.mjs`."""
_PYODIDE_FILES = ("pyodide.asm.wasm", "python_stdlib.zip")
_PYODIDES_OWN = ("micropip", "pyodide-http")
# rpds-py has builds for Pyodide only from a later version than Python 3.11 can install.
_COMPILED = {"msgspec": "==", "python-calamine": "==", "rpds-py": ">="}
_NOT_IN_A_BROWSER = {
    # Sockets and servers
    *("httpx", "psutil", "socksio", "starlette", "truststore", "uvicorn"),
    # Jupyter's front ends and IPython's terminal, which anywidget brings along
    *("jupyterlab-widgets", "widgetsnbextension", "matplotlib-inline", "prompt-toolkit"),
    *("ipython-pygments-lexers", "stack-data"),
}
_UNUSED_FILE = re.compile(
    r"\.\./|bin/|marimo/_(static|lsp|tutorials)/|robotslib/notebooks/"
    r"|jedi/third_party/(django-stubs|typeshed/stubs)/"
    r"|.*/(__pycache__|tests|sboms)/"
    r"|.*\.dist-info/(RECORD|INSTALLER|REQUESTED|direct_url\.json|uv_\w+\.json)$"
    r"|(?!.*wasm32).*\.(so|pyd|dylib)$"  # The rest of such a package works as pure Python.
)


class Runtime(NamedTuple):
    """Paths from the site's root."""

    folder: str
    lock_file: str


class _Package(NamedTuple):
    version: str
    files: dict[str, bytes]
    depends: list[str]


def write_runtime(site: Path) -> Runtime:
    pyodide = downloads.pyodide(PYODIDE_VERSION)
    stock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    python, abi = stock["info"]["python"], stock["info"]["abi_version"]

    def downloaded(name: str, versions: str) -> Distribution:
        return next(iter(distributions(path=[str(downloads.package(name, versions, python, abi))])))

    found = {
        name: downloaded(name, f"=={stock['packages'][name]['version']}") for name in _PYODIDES_OWN
    }
    wanted = ["robotslib"]
    while wanted:
        if (name := wanted.pop()) not in found:
            found[name] = distribution(name)
            if name in _COMPILED:
                found[name] = downloaded(name, _COMPILED[name] + found[name].version)
            wanted += _needs(found[name], python)

    folder = site / f"python-{PYODIDE_VERSION}"
    folder.mkdir()
    shutil.copyfile(pyodide / PYODIDE_MODULE, folder / SERVED_MODULE)
    for name in _PYODIDE_FILES:
        shutil.copyfile(pyodide / name, folder / name)
    entries = {}
    for name, each in sorted(found.items()):
        depends = sorted(set(_needs(each, python)))
        files = dict(_own_files() if name == "robotslib" else _files_of(each))
        package = _Package(each.version, files, depends)
        entries[_lock_name(name)] = _write_package(folder, name, package)
    lock = json.dumps({"info": stock["info"], "packages": entries}, indent=1).encode()
    return Runtime(f"{folder.name}/", f"{folder.name}/{_write(folder, 'lock', '.json', lock)}")


def _needs(package: Distribution, python: str) -> Iterator[str]:
    browser = {
        "sys_platform": "emscripten",
        "platform_system": "Emscripten",
        "python_version": python.rpartition(".")[0],
        "python_full_version": python,
        "extra": "",
    }
    for need in map(Requirement, package.requires or ()):
        name = canonicalize_name(need.name)
        if name not in _NOT_IN_A_BROWSER and (not need.marker or need.marker.evaluate(browser)):
            yield name


def _files_of(package: Distribution) -> Iterator[tuple[str, bytes]]:
    for file in package.files or ():
        if not _UNUSED_FILE.match(file.as_posix()):
            yield file.as_posix(), file.read_binary()


def _own_files() -> Iterator[tuple[str, bytes]]:
    """From the package's folder, as an editable installation lists none of them."""
    package = Path(__file__).parents[2]
    for file in package.rglob("*"):
        path = file.relative_to(package.parent).as_posix()
        if file.is_file() and not _UNUSED_FILE.match(path):
            yield path, file.read_bytes()


def _lock_name(name: str) -> str:
    """marimo's page asks for itself by the name of its edition without the front end."""
    return "marimo-base" if name == "marimo" else name


def _write_package(folder: Path, name: str, package: _Package) -> dict[str, object]:
    """Write a package's archive, and give its entry for the lock file."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in sorted(package.files.items()):
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    modules = {path.partition("/")[0].removesuffix(".py") for path in package.files}
    return {
        "name": _lock_name(name),
        "version": package.version,
        "file_name": _write(folder, f"{name}-{package.version}", ".zip", packed.getvalue()),
        "sha256": hashlib.sha256(packed.getvalue()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "imports": sorted(filter(str.isidentifier, modules)),
        "depends": list(map(_lock_name, package.depends)),
    }


def _write(folder: Path, stem: str, suffix: str, content: bytes) -> str:
    """Write under a name that changes with the content, so that no browser keeps a stale copy."""
    name = f"{stem}-{hashlib.sha256(content).hexdigest()[:10]}{suffix}"
    (folder / name).write_bytes(content)
    return name
