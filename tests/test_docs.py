"""The manual's examples run, and its lists are whole."""

import doctest
import re
import shlex

import pytest

import robotslib
from robotslib.cli import main
from robotslib.course.lessons import LESSONS
from tests.serving import ROOT

PAGES = {path.name: path for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}
BLOCK = re.compile(r"^```(\S+)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def page_text(name):
    return PAGES[name].read_text("utf-8")


def source_of(folder, *endings):
    files = (path for path in (ROOT / folder).rglob("*") if path.suffix in endings)
    return "".join(path.read_text("utf-8") for path in files)


@pytest.mark.parametrize(
    "name", [name for name in PAGES if re.search("```(pycon|console)", page_text(name))]
)
def test_examples(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    blocks = BLOCK.findall(page_text(name))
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


@pytest.mark.parametrize("name", PAGES)
def test_commands_that_start_something_are_well_formed(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "robots.txt").touch()
    monkeypatch.setattr("robotslib.serving.server.serve", lambda *_: None)
    monkeypatch.setattr("robotslib.serving.site.build.build", lambda *_: None)
    monkeypatch.setattr("robotslib.app.hosting.settings.opening", None)
    shell = "".join(text for label, text in BLOCK.findall(page_text(name)) if label == "sh")
    for command in re.findall(r"robotslib ([^#\n]*)", shell):
        assert main(shlex.split(command.replace("example.com", "robots.txt"))) == 0


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page_text(name)):
        target = PAGES[name].parent / path if path else PAGES[name]
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_table_of_problem_codes_has_the_checks_codes():
    hyphenated = re.findall(
        r'(?<!b)"([a-z]+(?:-[a-z0-9]+)+)"', source_of("robotslib/analysis/lint", ".py")
    )
    codes = set(hyphenated) - {"utf-16", "group-drops"} | {"placeholder"}
    table = page_text("reference.md").partition("### Problem codes")[2].partition("\n## ")[0]
    assert sorted(re.findall(r"^\| `([a-z0-9-]+)` \|", table, re.MULTILINE)) == sorted(codes)


def test_the_reference_has_every_public_name_command_and_option():
    cli = (ROOT / "robotslib" / "cli.py").read_text("utf-8")
    of_commands = re.findall(r'(?:command|takes|add_argument)\(\s*"([a-z-]+)"', cli)
    names = {*robotslib.__all__, *of_commands} - {"source", "expectations"}
    assert names - set(re.findall(r"[\w-]+", page_text("reference.md"))) == set()


def test_the_guide_plans_every_lesson_and_uses_the_pages_own_labels():
    guide = page_text("guide.md")
    assert sorted(re.findall(r"`#([a-z-]+)`", guide)) == sorted([*LESSONS, "quiz"])
    assert guide.index("`#indexing`") < guide.index("\n| 2 |")
    pages = source_of("robotslib", ".py", ".html")
    labels = (" ".join(label.split()) for label in re.findall(r"\*\*([^*]+)\*\*", guide))
    assert [label for label in labels if label not in pages] == []


def test_the_architecture_names_files_and_tests_that_exist():
    text, tests = page_text("architecture.md"), source_of("tests", ".py")
    paths = re.findall(r"`([\w/]+(?:\.py|/))`", text)
    missing = [p for p in paths if not ((ROOT / p).exists() or (ROOT / "robotslib" / p).exists())]
    missing += [name for name in re.findall(r"`(test_\w+)`", text) if f"def {name}(" not in tests]
    assert missing == []


def test_the_three_cells_in_the_reference_are_those_that_are_tested():
    tested = {line.strip() for line in (ROOT / "tests" / "three_cells.py").read_text().splitlines()}
    cells = [text for label, text in BLOCK.findall(page_text("reference.md")) if label == "python"]
    assert len(cells) == 3 and set("".join(cells).splitlines()) <= tested
