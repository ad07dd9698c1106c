"""A trainer's quizzes and exercises, from the explainer to the learner and back."""

from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from robotslib.course import exercises, links
from tests.browser.test_course import TASK, results_line
from tests.files import WORKED_EXAMPLE, for_all

pytestmark = pytest.mark.slow


def answer(user, numbers):
    for number in numbers:
        user.sees(f"Question {number} of 8")
        user.page.get_by_role("button", name="Blocked", exact=True).click()
        user.page.get_by_role("button", name="Next", exact=True).click()


def trainer_with(visit, content):
    trainer = visit()
    trainer.upload("shop.example.txt", content.encode())
    trainer.names_the_file("shop.example.txt")
    trainer.switch("Teach with this file")
    return trainer


def make_exercise(trainer, goal):
    trainer.page.get_by_label("The goal, in your words").fill(goal)
    trainer.page.get_by_label("Hints, one a line").fill("It is a folder.")
    trainer.click("Make the exercise")
    trainer.sees("There is nothing to do yet")
    trainer.append("Disallow: /sale/")
    trainer.names_the_file("shop.example.txt, edited")
    trainer.sees("Changes 1")  # The last key has arrived.
    trainer.click("Make the exercise")


def test_a_quiz_survives_back_and_closing_the_tab(visit):
    trainer = trainer_with(visit, WORKED_EXAMPLE)
    trainer.click("Make a quiz from this file")
    learner = visit(trainer.page.get_by_label("The link").inner_text())
    learner.sees("A quiz on the robots.txt of shop.example")
    answer(learner, [1, 2])
    learner.sees("Question 3 of 8")
    learner.click("1. How far")
    learner.sees("Bots are programs")
    learner.page.go_back()
    answer(learner, range(3, 9))
    learner.sees("You got 4 of 8 right")
    again = learner.new_tab("lessons/")
    learner.page.close()
    again.click("A quiz on your own file")
    expect(results_line(again)).to_contain_text("quiz 1 on shop.example: 4 of 8")
    again.click("Link for the room")
    again.sees("opens only on this machine")
    again.enter("Quiz number", "2")
    again.sees("Question 1 of 8")
    again.page.go_back()
    again.sees("You got 4 of 8 right")


def test_an_exercise_goes_to_the_learner_as_a_link(visit):
    trainer, goal = trainer_with(visit, "User-agent: *\n"), "Close *the* <b>sale</b>."
    make_exercise(trainer, goal)
    link = trainer.page.get_by_label("The link").inner_text()
    learner = visit(link)
    learner.sees(goal)
    learner.sees("Not yet: /sale/ is still allowed for Googlebot")
    learner.click("Give me a hint")
    learner.sees("It is a folder.")
    learner.append("Disallow: /sale/*", TASK)
    line = f'"{goal}": done; 1 hint'
    expect(results_line(learner)).to_contain_text(line)
    expect(results_line(learner.new_tab("lessons/#exercise"))).to_contain_text(line)
    learner.go(link[:-20]).sees("Was it cut short when copied?")


def test_a_long_exercise_goes_as_a_file(visit):
    other = exercises.make_exercise(for_all(), for_all("Disallow: /a"), "Another goal.")
    random = Random(0)
    rules = "".join(f"Disallow: /{random.randbytes(20).hex()}/\n" for _ in range(400))
    trainer = trainer_with(visit, f"User-agent: *\n{rules}")
    make_exercise(trainer, "Close the sale.")
    with trainer.page.expect_download() as started:
        trainer.click("Download it")
    learner = visit("lessons/#" + links.fragment(other))
    learner.sees("Another goal.")
    learner.upload("exercise.robotslib", Path(started.value.path()).read_bytes())
    learner.sees("Close the sale.")
    learner.click("Give me a hint")
    learner.click("Show a solution")
    learner.sees("Disallow: /sale/")


def test_a_presenters_button_stays_put_with_the_lines_in_view(visit):
    filler = "".join(f"Disallow: /folder-{number}/\n" for number in range(80))
    user = visit(size=(1280, 720))
    user.upload("robots.txt", f"User-agent: *\n{filler}Disallow: /sale/\n".encode())
    user.names_the_file("robots.txt")
    user.url_box.fill("/sale/mugs")
    user.reads("/sale/mugs is blocked")
    user.switch("Step by step")
    button, places = user.page.get_by_role("button", name="Next step"), []
    expect(user.page.locator(".rl-step")).to_have_count(0)
    for title, line in {"Group": 1, "Rules": 82, "Winner": 82}.items():
        places.append(button.bounding_box())
        button.click()
        step = user.page.locator(".rl-step").filter(
            has=user.page.get_by_role("heading", name=title)
        )
        expect(step).to_be_in_viewport(ratio=0.9)
        expect(user.mark(line)).to_be_in_viewport()
    assert places == [button.bounding_box()] * 3
