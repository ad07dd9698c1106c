"""The manual's examples run, and its lists are whole."""

import doctest
import re
import shlex

import pytest

from robotslib.cli import main
from robotslib.course.lessons import LESSONS
from tests.serving import ROOT

PAGES = {path.name: path for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}
BLOCK = re.compile(r"^```(\S+)\n(.*?)^```", re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "name",
    [name for name, page in PAGES.items() if re.search("```(pycon|console)", page.read_text())],
)
def test_examples(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    blocks = BLOCK.findall(PAGES[name].read_text())
    for label, text in blocks:
        if "." in label:
            (tmp_path / label).write_text(text)
    for session in (text for label, text in blocks if label == "console"):
        for command, expected in re.findall(r"\$ robotslib (.*)\n([^$]*)", session):
            main(shlex.split(command))
            assert doctest.OutputChecker().check_output(
                expected, capsys.readouterr().out, doctest.ELLIPSIS
            )
    failed, attempted = doctest.testfile(str(PAGES[name]), module_relative=False, encoding="utf-8")
    assert not failed
    assert attempted or "console" in dict(blocks)


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_commands_that_start_something_are_well_formed(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "robots.txt").touch()
    monkeypatch.setattr("robotslib.serving.server.serve", lambda *_: None)
    monkeypatch.setattr("robotslib.serving.site.build.build", lambda *_: None)
    monkeypatch.setattr("robotslib.app.hosting.settings.opening", None)
    shell = "".join(text for label, text in BLOCK.findall(page.read_text()) if label == "sh")
    for command in re.findall(r"robotslib ([^#\n]*)", shell):
        assert main(shlex.split(command.replace("example.com", "robots.txt"))) == 0


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text()):
        assert (page.parent / path).exists()
        assert (
            not anchor
            or f"# {anchor.replace('-', ' ')}\n" in (page.parent / path).read_text().lower()
        )


def test_every_lesson_and_problem_code_is_listed():
    assert re.findall(r"`#([a-z-]+)`", PAGES["teaching.md"].read_text()) == [*LESSONS, "quiz"]
    source = "".join(path.read_text() for path in (ROOT / "robotslib" / "analysis").rglob("*.py"))
    codes = set(re.findall(r'(?i)"([a-z]+(?:-[a-z0-9]+)+)"(?=,\s+severity| if misformat)', source))
    assert codes == set(
        re.findall(r"^\| `([a-z0-9-]+)` \|", PAGES["problems.md"].read_text(), re.MULTILINE)
    )
