from playwright.sync_api import expect

from robotslib.course.lessons import LESSONS
from tests.files import WORKED_EXAMPLE

TASK, PLAY = "Your answer to the task", "The file to play with"


def test_the_whole_course_by_a_learner_who_gets_things_wrong(visit):
    user = visit("lessons/")
    for number, lesson in enumerate(LESSONS.values(), 1):
        user.sees(f"{number}. {lesson.title}")
        user.click(lesson.obvious)
        user.sees("Why it was tempting")
        user.sees("Not yet")
        user.click("Give me a hint")
        user.sees("Hint 1")
        user.write(lesson.task.solution.text, TASK)
        user.sees("That does it")
        user.click("Next:")
    user.sees("A quiz on your own file")
    user.reload().sees("Predictions right: 0 of 13 · Tasks done: 13 of 13")


def test_two_learners_never_see_each_others_edits(visit):
    learners = {name: visit("lessons/#prefix") for name in ("first", "second")}
    for name, user in learners.items():
        user.click("Allowed")
        user.write(f"User-agent: *\nDisallow: /cart/\nDisallow: /{name}", TASK)
    for name, user in learners.items():
        user.sees(f"also blocks /{name}")
        user.page.wait_for_timeout(300)
        user.reload().sees(f"also blocks /{name}")
    assert "/first" not in learners["second"].page.locator("#App").aria_snapshot()
    assert "/second" not in learners["first"].page.locator("#App").aria_snapshot()


def test_the_toys(visit):
    user = visit("lessons/#wildcards")
    user.click("Allowed")
    user.page.get_by_label("Pattern").fill("/*?")
    expect(user.page.locator("[data-cell-name=toy] .rl-star").last).to_have_text("*shop")
    user.go("lessons/#status-codes").sees("10. When")
    user.click("Blocked")
    user.page.get_by_role("slider").press("End")
    user.sees("45 days in")
    expect(user.tile(1, 0, columns=1)).to_have_attribute("fill", "#c6e2f4")
    user.go("lessons/#indexing").sees("11. Getting")
    user.click("Yes")
    user.click("Blocked in robots.txt")
    user.sees("reads the noindex")
    user.go("lessons/#longest-wins").sees("3. When")
    user.click("Allowed")
    user.click("Reorder the rules")
    expect(user.editor(PLAY).locator(".cm-line").nth(1)).to_have_text("Allow: /blog/guides/")


def test_a_lessons_file_opens_in_the_explainer(visit):
    user = visit("lessons/#fallbacks")
    user.click("Blocked")
    with user.page.expect_popup() as opened:
        user.page.get_by_role("link", name="Open in the explainer").click()
    expect(opened.value.locator(".rl-headline")).to_contain_text("Applebot may crawl /cart/")


def test_a_room_gets_the_same_quiz_from_the_explainers_file(visit):
    trainer = visit()
    trainer.upload("robots.txt", WORKED_EXAMPLE.encode())
    trainer.sees("made up from the file's rules")
    trainer.page.get_by_role("link", name="Make a quiz from this file").click()
    trainer.click("Link for the room")
    learner = visit(trainer.page.get_by_label("The link").input_value())
    expect(learner.page.locator(".rl-lead")).to_have_text(
        trainer.page.locator(".rl-lead").inner_text()
    )
    for number in range(1, 9):
        learner.sees(f"Question {number} of 8")
        learner.click("Blocked")
        learner.click("Next")
    learner.sees("Lessons to revisit")
    learner.reload().sees("of 8 right")
