"""In the browser: packages that are downloaded only when something imports them."""

import importlib
import io
import sys
import sysconfig
import zipfile
from importlib.machinery import ModuleSpec, PathFinder

from robotslib.errors import RobotsError

ON_FIRST_USE = {
    "chardet": "chardet",
    "defusedxml": "defusedxml",
    "docutils": "docutils",
    "python-calamine": "python_calamine",
}
"""Each package with the name that it is imported by."""


class _Downloader:
    """The last of the import system's finders, so it is asked only for what is not there yet."""

    def find_spec(self, module: str, *_: object) -> ModuleSpec | None:
        for package, its_module in ON_FIRST_USE.items():
            if module == its_module:
                with zipfile.ZipFile(io.BytesIO(_download(package))) as archive:
                    archive.extractall(sysconfig.get_path("purelib"))
                importlib.invalidate_caches()
                return PathFinder.find_spec(module)
        return None


def _download(package: str) -> bytes:
    """An import can't await. A worker, where Python runs, may make a request that blocks."""
    import js
    import pyodide_js
    from pyodide.ffi import JsException

    file_name = getattr(pyodide_js.lockfile.packages, package).file_name
    request = js.XMLHttpRequest.new()
    request.open("GET", pyodide_js.lockfileBaseUrl + file_name, False)
    request.responseType = "arraybuffer"
    try:
        request.send()
    except JsException:
        raise RobotsError(f"This needs {package}, and there is no connection to load it.") from None
    if request.status != 200:
        raise RobotsError(f"This needs {package}, which could not be loaded. Reload the page.")
    return bytes(request.response.to_bytes())


def install() -> None:
    sys.meta_path.append(_Downloader())
