"""All that users have stored with a release opens through the page."""

import json

import pytest

from tests.browser.test_course import TASK
from tests.serving import STORED_FILES

pytestmark = pytest.mark.slow

RELEASES = sorted(folder.name for folder in STORED_FILES.glob("stored-*"))


def holds_the_stored_file(user, folder):
    content = (folder / "robots.txt").read_bytes()
    user.holds(content.decode("utf-8-sig", "replace").replace("\r\n", "\n"))
    assert user.download("robots.txt") == content


def with_storage(visit, folder, storages):
    user = visit("lessons/")
    for storage in storages:
        kept = json.loads((folder / f"{storage}-storage.json").read_text())
        user.page.evaluate(f"kept => Object.assign({storage}Storage, kept)", kept)
    return user.go("")


@pytest.mark.parametrize("release", RELEASES)
def test_a_scenario_a_link_and_the_browsers_storage_open(visit, release):
    folder, user = STORED_FILES / release, visit()
    user.upload(
        "scenario.robotslib", (folder / "scenario.robotslib").read_bytes(), "Upload a scenario"
    )
    holds_the_stored_file(user, folder)
    user.sees("edited")

    user = visit()
    user.fetch((folder / "share-link.txt").read_text().strip())
    holds_the_stored_file(user, folder)
    user.tab("Changes")
    user.sees("There is nothing to compare with")

    holds_the_stored_file(with_storage(visit, folder, ["local", "session"]), folder)
    if release != "stored-1":  # Its drafts did not outlast the tab.
        holds_the_stored_file(with_storage(visit, folder, ["local"]), folder)


def test_the_bookmarklets_link_and_the_courses_files_open(visit):
    def fragment(release, name):
        return "#" + (STORED_FILES / release / name).read_text().strip().partition("#")[2]

    visit(fragment("stored-2", "bookmarklet-link.txt")).reads("/members/offer")
    for release in ("stored-1", "stored-2"):
        visit("lessons/" + fragment(release, "quiz-link.txt")).sees("Question 1 of")
    by_link = visit("lessons/" + fragment("stored-2", "exercise-link.txt"))
    by_file = visit("lessons/#exercise")
    by_file.upload("a.robotslib", (STORED_FILES / "stored-2" / "exercise.robotslib").read_bytes())
    by_link.sees("Not yet")
    by_file.holds(by_link.editor(TASK).input_value(), TASK)
    with_storage(visit, STORED_FILES / "stored-2", ["local"]).go("lessons/").sees("done: 1 of 14")
