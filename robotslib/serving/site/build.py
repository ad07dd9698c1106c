"""Building the site into a folder."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from robotslib.common.wording import quote, series
from robotslib.errors import RobotsError
from robotslib.serving.server import notebook
from robotslib.serving.site import first_screens
from robotslib.serving.site.pages import SitePage, write_page
from robotslib.serving.site.runtime import write_runtime

RECORD = ".robotslib-site"
"""Lists the files that a build made, which are all that the next build may replace."""


def our_pages() -> list[SitePage]:
    return [
        SitePage("", notebook("explainer.py"), "run", first_screens.explainer()),
        SitePage("lessons/", notebook("lessons.py"), "run", first_screens.course()),
        SitePage("what-if/", notebook("what_if.py"), "edit", first_screens.what_if()),
    ]


def build(target: Path, pages: Sequence[SitePage]) -> None:
    """Build into a new or empty folder, or over an earlier build, which stays if this one fails."""
    try:
        earlier = _earlier_build(target)
        with tempfile.TemporaryDirectory() as scratch:
            site = Path(scratch)
            runtime = write_runtime(site)
            for page in pages:
                write_page(site, page, runtime)
            (site / ".nojekyll").touch()  # Jekyll would leave out files that start with “_”.
            _replace(target, earlier, site)
    except OSError as error:
        where = quote(str(error.filename or target))
        raise RobotsError(f"Can't build the site: {where}: {error.strerror or error}.") from None


def _files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _earlier_build(target: Path) -> set[str]:
    """The files in the folder that are ours to replace."""
    if (target / RECORD).is_file():
        return _files_in(target).intersection((target / RECORD).read_text("utf-8").splitlines())
    if target.exists() and any(target.iterdir()):
        raise RobotsError(
            f"{quote(str(target))} is not empty, and has no site that robotslib built. Name a new "
            "folder."
        )
    return set()


def _replace(target: Path, earlier: set[str], site: Path) -> None:
    """Whatever the user has added since the earlier build, such as a CNAME, stays."""
    files = _files_in(site)
    if theirs := sorted(name for name in files - earlier if (target / name).exists()):
        raise RobotsError(f"The site would overwrite your own {series(map(quote, theirs))}.")
    target.mkdir(parents=True, exist_ok=True)
    (target / RECORD).write_text("\n".join(sorted(files | earlier)), "utf-8")
    for name in files:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(site / name, target / name)
    for name in earlier - files:
        (target / name).unlink()
    (target / RECORD).write_text("\n".join(sorted(files)), "utf-8")
