from pathlib import Path

import pytest

import robotslib
from robotslib.sources.files import names_a_site


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "name",
    ["robots.prod", "Robots.live/a", "v1.2/robots.txt", "backup.2026", "1.2.3", "robts.txt", "a/b"],
)
def test_a_missing_file_is_not_fetched(name):
    assert not names_a_site(name)
    with pytest.raises(robotslib.RobotsError, match="No such file"):
        robotslib.load(name)


@pytest.mark.parametrize(
    "name",
    [
        "a.test",
        "a.test/robots.txt",
        "a.test?x=1",
        "https://robots.test",
        "127.0.0.1/robots.txt",
        "web.stage1:8080",
        "localhost",
        "[::1]:8080",
        "ann:s3cret@a.test",
    ],
)
def test_what_names_a_site(name):
    assert names_a_site(name)


def test_a_path_is_always_a_file():
    with pytest.raises(robotslib.RobotsError, match="No such file"):
        robotslib.load(Path("a.test"))
    Path("a.test").write_text("User-agent: *\nDisallow: /")
    assert robotslib.load(Path("a.test")) == robotslib.load("a.test")
    assert robotslib.load(Path("a.test")).allowed("GPTBot", "/") is False
