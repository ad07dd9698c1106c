"""The course's page, without a browser."""

import pytest

import robotslib
from notebooks.lessons import app
from robotslib.course import links
from robotslib.course.exercises import make_exercise
from robotslib.course.lessons import LESSONS
from robotslib.course.quiz import make_quiz
from tests.app.test_stored_formats import slots_in
from tests.files import WORKED_EXAMPLE, for_all
from tests.serving import STORED_FILES

RIGHT = "User-agent: *\nDisallow: /cart/"


def exercise(start, solution, goal="Close the sale."):
    return make_exercise(for_all(*start), for_all(*solution), goal, hints=["It is a folder."])


def test_as_a_program_it_opens_on_the_first_lesson():
    _, values = app.run()
    assert values["attempt"] == LESSONS["prefix"].task.start and not values["marking"].passed


def test_the_whole_course_by_a_learner_who_gets_things_wrong(profile):
    tab = profile.course()
    for number, lesson in enumerate(LESSONS.values(), 1):
        assert f"{number}. {lesson.title}" in tab.text("heading") and not tab.text("task")
        assert "Why it was tempting" in tab.click(lesson.obvious).text("prediction")
        assert lesson.source.url in tab.html("prediction")
        assert not tab["marking"].passed and "Hint 1" in tab.click("Give me a hint").text("task")
        assert "mistakes" not in tab.text("task")
        assert f"Tasks done: {number} of 14" in tab.answer(lesson.task.solution.text).text()
        assert ("The 5 mistakes" in tab.text("task")) == bool(lesson.mistakes)
        tab.click("Next:")
    tab = tab.reload()
    (line,) = tab.to_copy("course_results")
    for fact in ("14 of 14 tasks", "0 of 14 predictions", "14 hints", "0 solutions"):
        assert fact in line
    assert "Tasks done: 0 of 14" in tab.click("Erase my progress").text() and not profile.lasting


def test_the_first_lesson_uses_nothing_that_comes_later(profile):
    tab = profile.course().click("Blocked")
    for cell in ("prediction", "playground", "task"):
        text = tab.text(cell).lower()
        assert text and not [w for w in ("status", "group", "noindex", "length") if w in text]


@pytest.mark.parametrize("slug", [slug for slug in LESSONS if "Bingbot" in LESSONS[slug].bots])
def test_a_lessons_bingbot_is_the_explainers(profile, slug):
    tab = profile.course(f"#{slug}").click("Blocked")
    link = tab.html("playground").partition('href="../')[2].partition('"')[0]
    in_explainer = profile.explainer(link)["matrix"]
    assert tab["matrix"].urls == in_explainer.urls
    assert tab["matrix"].allowed(tab["matrix"].bots[LESSONS[slug].bots.index("Bingbot")]) == (
        in_explainer.allowed("Bingbot")
    )


def test_a_task_stays_done_while_the_learner_plays_on(profile):
    tab = profile.course("#prefix").click("Allowed")
    assert "Tasks done: 1 of" in tab.answer(RIGHT).text()
    assert "still counts" in tab.answer(f"{RIGHT}checkout").text()
    tab = tab.reload()
    assert "Tasks done: 1 of" in tab.text() and tab.attempt == f"{RIGHT}checkout"


def test_a_second_tab_erases_no_pass_and_changes_no_guess(profile):
    first, second = profile.course("#prefix"), profile.course("#prefix")
    first.click("Allowed").answer(RIGHT)
    assert not second.click("Blocked").answer("User-agent: *\nDisallow: /wrong")["marking"].passed
    for tab in (first, second):
        text = tab.reload().text("contents")
        assert "Tasks done: 1 of 14" in text and "Predictions right: 0 of 1" in text


def test_a_second_tab_does_not_lower_the_count_of_solutions_looked_at(profile):
    first = profile.course("#prefix").click("Allowed")
    second = profile.course("#prefix")
    first.click("Give me a hint").click("Show a solution")
    (line,) = second.click("Give me a hint").click("Your results").to_copy("course_results")
    assert "1 solution" in line


def test_an_outage_stays_a_503(profile):
    tab = profile.course("#status-codes").click("Blocked")
    link = tab.html("playground").partition('href="../')[2].partition('"')[0]
    why = profile.explainer(link)["why"]
    assert (why.path, why.allowed, why.robots.status.code) == ("/products/", False, 503)


# Exercises and quizzes


def test_a_solution_shows_the_line_that_it_deletes(profile):
    task = exercise(["Disallow: /a/", "Disallow: /gone/"], ["Disallow: /a/"])
    tab = profile.course(f"#{links.fragment(task)}").click("Give me a hint")
    assert '"rl-removed">Disallow: /gone/' in tab.click("Show a solution").html("task")


def test_another_exercise_can_be_opened_after_the_first(profile):
    first, second, third = (exercise([], ["Disallow: /sale/"], goal) for goal in "ABC")
    tab = profile.course(f"#{links.fragment(first)}").click("Your trainer's exercise")
    assert tab["activity"].place == first and tab["upload_button"].text in tab.html("heading")
    tab.page.open_file("exercise.robotslib", links.as_file(second))
    assert tab["activity"].place == second
    tab.page.link_field.on_submit(f"https://team.example/lessons/#{links.fragment(third)}")
    assert tab["activity"].place == third


def test_a_link_that_was_cut_short_says_so(profile):
    link = links.fragment(exercise([], ["Disallow: /sale/"]))
    assert "cut short" in profile.course(f"#{link[:-20]}").text("heading")


def test_a_quiz_outlasts_its_tab_and_has_other_questions_by_number(profile):
    tab = profile.course("#" + links.fragment(make_quiz(robotslib.parse(WORKED_EXAMPLE))))
    for number in range(1, 9):
        assert f"Question {number} of 8" in tab.text("quiz")
        tab = tab.click("Blocked").click("Next")
        tab = tab.reload() if number == 2 else tab
    again = profile.course().click("A quiz on your own file")
    assert "4 of 8" in again.to_copy("quiz")[0]
    again.page.number_field.on_submit("2")
    assert "Question 1 of 8" in again.text("quiz")


def test_the_first_answer_in_a_quiz_stands_against_a_second_tab(profile):
    link = "#" + links.fragment(make_quiz(robotslib.parse(WORKED_EXAMPLE)))
    first, second = profile.course(link), profile.course(link)
    right = first["activity"].quiz.items[0].question.answer
    wrong = "Allowed" if right == "Blocked" else "Blocked"
    first.click(wrong)
    assert f"you said “{wrong}”" in second.click(right).text("quiz")


def test_a_quiz_on_a_fetched_or_an_uploaded_file(profile, site):
    site.routes["/robots.txt"] = WORKED_EXAMPLE
    tab = profile.course("#quiz")
    tab.page.site_field.on_submit(site.url)
    assert site.host in tab.text("heading") and "Question 1 of 8" in tab.text("quiz")
    tab.page.open_file("robots.txt", b"User-agent: *\nDisallow:\n")
    assert "can't make a quiz" in tab.text("quiz") and not tab.offers("Link for the room")


def test_the_trainer_gets_no_link_for_a_file_that_makes_no_quiz(profile, reference):
    tab = profile.explainer().upload((reference / "real" / "www.foreca.com.txt").read_bytes())
    notice = tab.click("Make a quiz from this file").notice
    assert "make a quiz" in notice.text and not notice.link and not notice.opens


# What earlier versions stored


@pytest.mark.parametrize(("name", "guess"), [("stored-1", "Allowed"), ("stored-2", "Blocked")])
def test_stored_progress_opens(profile, name, guess):
    profile.lasting.update(slots_in(STORED_FILES / name / "local-storage.json"))
    tab = profile.course("#prefix")
    assert "Tasks done: 1 of 14" in tab.text() and tab["get_answers"]().guess == guess
    assert tab.attempt.rstrip() == f"{RIGHT}\n# my own answer"


@pytest.mark.parametrize("way", ["link", "file", "latest"])
def test_a_stored_exercise_opens_with_its_answer(profile, way):
    folder = STORED_FILES / "stored-2"
    profile.lasting.update(slots_in(folder / "local-storage.json"))
    link = {"link": (folder / "exercise-link.txt").read_text().strip(), "latest": "#exercise"}
    tab = profile.course(link.get(way, "#prefix"))
    if way == "file":
        tab.page.open_file("exercise.robotslib", (folder / "exercise.robotslib").read_bytes())
    task = tab["activity"].task
    assert (task.goal, task.hints) == ("Close the sale folder.", ("It is a folder.",))
    assert task.solution.content == (folder / "robots.txt").read_bytes()
    assert tab.attempt.endswith("# my exercise answer") and ": done" in tab.to_copy("task")[0]


@pytest.mark.parametrize("name", ["stored-1", "stored-2"])
def test_a_stored_quiz_link_opens(profile, name):
    tab = profile.course((STORED_FILES / name / "quiz-link.txt").read_text().strip())
    assert "Question 1 of 8" in tab.text("quiz")
