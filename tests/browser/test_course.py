import pytest
from playwright.sync_api import expect

from robotslib.course.lessons import LESSONS
from robotslib.views.grids import MARKS

pytestmark = pytest.mark.slow

TASK, PLAY = "Your answer to the task", "The file to play with"
RIGHT = "User-agent: *\nDisallow: /cart/"


def results_line(user):
    return user.page.get_by_label("Your results in one line")


def test_each_lesson_opens_at_its_top_and_can_be_passed(visit):
    user = visit("lessons/", size=(1280, 720))
    for number, lesson in enumerate(LESSONS.values(), 1):
        title = user.page.get_by_role("heading", name=f"{number}. {lesson.title}")
        expect(title).to_be_in_viewport()
        user.page.get_by_role("button", name=lesson.obvious, exact=True).click()
        user.holds(lesson.task.start.text, TASK)
        user.write(lesson.task.solution.text, TASK)
        user.sees(f"Tasks done: {number} of 14")
        user.click("Next:")
    expect(results_line(user)).to_be_visible()
    expect(results_line(user.reload())).to_contain_text("14 of 14 tasks")
    user.click("Erase my progress", menu="Start over")
    user.sees("Tasks done: 0 of 14")
    user.page.wait_for_function("!Object.keys(localStorage).some(k => k.includes('lasting'))")


def test_a_second_tab_erases_no_pass_and_another_learner_sees_nothing(visit):
    first = visit("lessons/#prefix")
    second = first.new_tab("lessons/#prefix")
    first.click("Allowed")
    first.write(RIGHT, TASK)
    first.sees("Tasks done: 1 of")
    second.sees("Tasks done: 1 of")
    second.click("Blocked")
    second.write("User-agent: *\nDisallow: /wrong", TASK)
    second.sees("is now allowed")
    second.reload().sees("Tasks done: 1 of 14 · Predictions right: 0 of 1")
    visit("lessons/#prefix").sees("Tasks done: 0 of 14 · Predictions right: 0 of 0")


def test_back_leads_through_the_lessons_and_out_of_the_course(visit):
    user = visit()
    user.go("lessons/").sees("Bots are programs")
    user.click("3. When rules disagree")
    user.sees("says the opposite")
    user.page.go_back()
    user.sees("Bots are programs")
    user.page.go_back()
    expect(user.page).to_have_url(user.base)


def test_a_lesson_that_was_begun_opens_at_its_top(visit):
    user = visit("lessons/#start-and-case", size=(1280, 720))
    user.click("Blocked")
    user.sees("Not yet")
    user.click("1. How far")
    user.sees("Bots are programs")
    user.click("Blocked")
    user.click("Next:")
    expect(user.page.get_by_role("heading", name="2. Where a rule")).to_be_in_viewport()


def test_the_toys(visit):
    user = visit("lessons/#wildcards")
    user.click("Allowed")
    user.page.get_by_label("Pattern").fill("/*?")
    expect(user.page.locator(".rl-toy .rl-star").last).to_have_text("*shop")
    user.enter("A URL to try", "/own.pdf")
    user.sees("/own.pdf is blocked")
    user.page.locator(".rl-keys").press("ArrowUp")
    user.sees("can crawl /shop?page=2")
    user.go("lessons/#indexing").sees("is a tag inside a page")
    user.click("Yes")
    user.switch("Blocked in robots.txt")
    user.sees("crawls the page, sees the noindex")
    user.go("lessons/#longest-wins").sees("says the opposite")
    user.click("Allowed")
    user.click("Reorder the rules")
    user.holds(
        "User-agent: *\nAllow: /blog/guides/\nDisallow: /blog/guide\nDisallow: /blog/\n", PLAY
    )
    user.go("lessons/#ai-crawlers").sees("does not want its pages")
    user.click("Allowed")
    for conduct, mark in MARKS.items():
        user.sees(f"{mark} {conduct}")


def test_an_outage_stays_a_503(visit):
    user = visit("lessons/#status-codes")
    user.click("Blocked")
    user.sees("Open in the explainer")
    verdict, slider = (
        user.page.locator("[data-cell-name=playground]"),
        user.page.get_by_role("slider"),
    )
    for _ in range(3):
        slider.press("ArrowRight")
    expect(verdict).to_contain_text("The status is still 503")
    slider.press("End")
    expect(verdict).to_contain_text("can crawl /products/")
    expect(verdict).to_contain_text("After 30 days of status 503")
    expect(verdict).not_to_contain_text("Open in the explainer")


def test_an_answer_typed_while_the_line_is_down_is_marked_once_it_is_back(visit):
    user = visit("lessons/#prefix")
    user.click("Allowed")
    user.write(RIGHT[:-2], TASK)
    user.sees("Disallow: /car, matches")
    with user.offline():
        user.append("t/", TASK)
        expect(user.page.locator(".rl-marking.rl-result")).to_have_css("opacity", "0.25")
    user.sees("Tasks done: 1 of")
    expect(user.page.locator(".rl-right.rl-result")).to_have_css("opacity", "1")


def test_what_is_typed_without_a_server_is_there_after_a_reload(visit):
    user = visit("lessons/#prefix")
    user.click("Allowed")
    user.holds("User-agent: *\nDisallow: /cart\n", TASK)
    with user.offline():
        user.append("Allow: /kept", TASK)
        user.append("Allow: /played", PLAY)
        user.sees("What you type is kept")
        user.page.goto("about:blank")
    user.go("lessons/#prefix").holds("User-agent: *\nDisallow: /cart\nAllow: /kept", TASK)
    user.holds("User-agent: *\nDisallow: /cart\nAllow: /played", PLAY)
