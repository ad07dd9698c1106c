"""What `robotslib site` does to a folder, and what it says when a tool is missing or fails."""

import os
import sys

import pytest

from robotslib.cli import main
from robotslib.errors import RobotsError
from robotslib.serving.site import build, downloads


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def tools(tmp_path, monkeypatch):
    """Makes a program from a line of Python. There are no others on PATH."""
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.delenv("UV", raising=False)
    monkeypatch.setattr(downloads, "find_spec", lambda name: None)

    def make(name, line):
        (script := folder / f"{name}_script.py").write_text(f"import pathlib, sys\n{line}\n")
        if os.name == "nt":
            (folder / f"{name}.cmd").write_text(f'@"{sys.executable}" "{script}" %*\n')
        else:
            (folder / name).write_text(f"#!{sys.executable}\n{script.read_text()}")
            (folder / name).chmod(0o755)

    return make


@pytest.fixture
def build_with(monkeypatch):
    """Builds a site of the named files in place of a runtime."""

    def build_files(target, *names):
        def write(site):
            for name in names:
                (site / name).write_text("ours")

        monkeypatch.setattr(build, "write_runtime", write)
        build.build(target, [])

    return build_files


def visible_files(folder):
    return {path.name: path.read_text() for path in folder.glob("[!.]*")}


def test_a_folder_that_we_did_not_make_is_left_alone(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["site", str(tmp_path)]) == 2
    assert "has no site that robotslib built" in capsys.readouterr().err
    assert main(["site", str(tmp_path / "index.html")]) == 2
    assert "Can't build the site" in capsys.readouterr().err
    assert visible_files(tmp_path) == {"index.html": "mine"}


def test_a_rebuild_replaces_our_files_and_keeps_the_users(tmp_path, build_with):
    site = tmp_path / "new" / "site"
    build_with(site, "old.zip")
    (site / "CNAME").write_text("mine")
    (tmp_path / "outside").write_text("mine")
    with (site / build.RECORD).open("a") as record:
        record.write("\n../../outside")
    build_with(site, "new.zip")
    assert visible_files(site) == {"CNAME": "mine", "new.zip": "ours"}
    assert (tmp_path / "outside").exists()
    with pytest.raises(RobotsError, match="would overwrite your own “CNAME”"):
        build_with(site, "CNAME")
    assert visible_files(site) == {"CNAME": "mine", "new.zip": "ours"}


def test_without_npm_or_its_registry_nothing_is_made(tmp_path, tools, capsys):
    assert main(["site", str(tmp_path / "site")]) == 2
    assert "needs npm, which is not on PATH" in capsys.readouterr().err
    tools("npm", "sys.exit('ENOTFOUND')")
    assert main(["site", str(tmp_path / "site")]) == 2
    assert "registry within reach? It said: ENOTFOUND" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_download_is_kept_only_when_whole_and_then_reused(tools):
    wanted = ("msgspec", "==1", "3.14.0", "2026_0")
    with pytest.raises(RobotsError, match="needs pip or uv"):
        downloads.package(*wanted)
    tools("pip", "sys.exit('no route')")
    with pytest.raises(RobotsError, match=r"from the package index\. It said: no route"):
        downloads.package(*wanted)
    tools(
        "pip",
        "at = sys.argv.index('--target'); "
        "pathlib.Path(sys.argv[at + 1], 'got').write_text(sys.argv[at + 2])",
    )
    folder = downloads.package(*wanted)
    assert visible_files(folder) == {"got": "msgspec==1"}
    tools("pip", "sys.exit(1)")
    assert downloads.package(*wanted) == folder
