"""What the site needs that is not installed here: Pyodide, and packages built for it.

They come through npm and through pip or uv, as the user has set those up, and are kept in a cache.
"""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from robotslib.errors import RobotsError


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """A folder in the cache. It is filled the first time, and appears only once it is whole."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "robotslib"
    if not (cache / name).exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            (folder := Path(scratch, name)).mkdir()
            fill(folder)
            if not (cache / name).exists():  # Another build may have been quicker.
                folder.rename(cache / name)
    return cache / name


def run(failure: str, *command: str | Path, cwd: Path | None = None) -> None:
    """Run a program. If it fails, the error is `failure` and the program's last words."""
    done = subprocess.run(
        command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
    )
    if done.returncode:
        said = " ".join((done.stderr or done.stdout).split())
        raise RobotsError(f"{failure} It said: {said[-600:]}")


def node_program(name: str) -> str:
    """The path of `npm` or `node`."""
    if found := shutil.which(name):
        return found
    raise RobotsError(f"Building the site needs {name}, which is not on PATH. Install Node.js.")


def pyodide(version: str) -> Path:
    """The files of the npm package `pyodide`."""

    def fill(folder: Path) -> None:
        failure = f"npm could not download Pyodide {version}. Is its registry within reach?"
        destination = f"--pack-destination={folder}"
        run(failure, node_program("npm"), "pack", f"pyodide@{version}", destination)
        (packed,) = folder.iterdir()
        with tarfile.open(packed) as archive:
            for member in archive:
                if content := archive.extractfile(member):
                    (folder / Path(member.name).name).write_bytes(content.read())
        packed.unlink()

    return cached(f"pyodide-{version}", fill)


def package(name: str, versions: str, python: str, abi: str) -> Path:
    """A folder with one package from the package index, in its build for Pyodide."""

    def fill(folder: Path) -> None:
        failure = f"{name}{versions} for the browser could not be had from the package index."
        options = ("--no-deps", "--only-binary", ":all:", "--python-version", python)
        run(failure, *_installer(abi), *options, "--target", folder, name + versions)

    return cached(f"{name}-{versions.lstrip('>=')}-{abi}", fill)


def _installer(abi: str) -> list[str]:
    # pip would hold each package to the Python that runs it, and not to the browser's.
    pip = ["install", "--no-compile", "--ignore-requires-python"]
    pip += ["--platform", f"pyemscripten_{abi}_wasm32"]
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", *pip]
    if uv := os.environ.get("UV") or shutil.which("uv"):
        platform = f"--python-platform=wasm32-pyemscripten_{abi}"
        return [uv, "pip", "install", "--link-mode=copy", "--python", sys.executable, platform]
    if on_path := shutil.which("pip"):
        return [on_path, *pip]
    raise RobotsError("Building the site needs pip or uv, and neither is installed.")
