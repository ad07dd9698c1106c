import json

from playwright.sync_api import expect

from robotslib.course.lessons import LESSONS

TASK, PLAY = "Your answer to the task", "The file to play with"
RIGHT = "User-agent: *\nDisallow: /cart/"


def results_line(user):
    return user.page.get_by_label("Your results in one line")


def test_the_whole_course_by_a_learner_who_gets_things_wrong(visit):
    user = visit("lessons/", size=(1280, 720))
    for number, lesson in enumerate(LESSONS.values(), 1):
        title = user.page.get_by_role("heading", name=f"{number}. {lesson.title}")
        expect(title).to_be_in_viewport()
        user.page.get_by_role("button", name=lesson.obvious, exact=True).click()
        user.sees("Why it was tempting")
        user.sees("Not yet")
        user.click("Give me a hint")
        user.sees("Hint 1")
        user.write(lesson.task.solution.text, TASK)
        user.sees(f"Tasks done: {number} of 14")
        if lesson.mistakes:
            user.sees("The 5 mistakes")
        user.click("Next:")
    expect(results_line(user)).to_be_visible()
    expect(results_line(user.reload())).to_have_text(
        "robots.txt course: 14 of 14 tasks done; 0 of 14 predictions right; "
        "14 hints and 0 solutions looked at."
    )
    user.click("Erase my progress", menu="Start over")
    user.sees("Tasks done: 0 of 14")
    assert user.page.evaluate("Object.keys(localStorage).filter(k => k.includes('lasting'))") == []


def test_the_first_lesson_uses_nothing_that_comes_later(visit):
    user = visit("lessons/")
    user.click("Blocked")
    user.sees("Not yet")
    user.switch("The steps for this cell")
    for cell in ("reasons", "playground", "play_verdict", "workbench"):
        text = user.page.locator(f"[data-cell-name={cell}]").inner_text().lower()
        assert text and not [w for w in ("status", "group", "noindex", "length") if w in text]


def test_a_right_answer_that_goes_by_does_not_pass(visit):
    user = visit("lessons/#prefix")
    user.click("Allowed")
    user.write(RIGHT, TASK)
    user.sees("Tasks done: 1 of")
    user.append("checkout", TASK, delay=30)
    user.holds(f"{RIGHT}checkout", TASK)
    user.sees("Tasks done: 0 of")
    user.reload().sees("Not yet")
    user.sees("Tasks done: 0 of")


def test_a_second_tab_erases_no_pass_and_another_learner_sees_nothing(visit):
    first = visit("lessons/#prefix")
    second = first.new_tab("lessons/#prefix")
    first.click("Allowed")
    first.write(RIGHT, TASK)
    first.sees("Tasks done: 1 of")
    second.click("Blocked")
    second.write("User-agent: *\nDisallow: /wrong", TASK)
    second.sees("Not yet")
    for user in (first, second):
        user.reload().sees("Tasks done: 1 of 14 · Predictions right: 0 of 1")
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


def test_progress_of_the_first_release_opens(visit, reference):
    user = visit("lessons/")
    stored = json.loads((reference / "stored-1" / "local-storage.json").read_text())
    user.page.evaluate("slots => Object.assign(localStorage, slots)", stored)
    user.reload().sees("Tasks done: 1 of 14 · Predictions right: 0 of 1")
    user.sees("you said “Allowed”")
    user.holds(f"{RIGHT}\n# my own answer", TASK)


def test_the_toys(visit):
    user = visit("lessons/#wildcards")
    user.click("Allowed")
    user.page.get_by_label("Pattern").fill("/*?")
    expect(user.page.locator(".rl-toy .rl-star").last).to_have_text("*shop")
    user.enter("A URL to try", "/own.pdf")
    user.sees("may not crawl /own.pdf")
    user.page.locator(".rl-keys").press("ArrowUp")
    user.sees("may crawl /shop?page=2")
    user.go("lessons/#indexing").sees("is a tag inside a page")
    user.click("Yes")
    user.switch("Blocked in robots.txt")
    user.sees("reads the noindex")
    user.go("lessons/#longest-wins").sees("says the opposite")
    user.click("Allowed")
    user.click("Reorder the rules")
    user.holds(
        "User-agent: *\nAllow: /blog/guides/\nDisallow: /blog/guide\nDisallow: /blog/\n", PLAY
    )
    user.go("lessons/#ai-crawlers").sees("does not want its pages")
    user.click("Allowed")
    user.sees("◇ a token, not a crawler")
    user.sees("△ may ignore the file")


def test_an_outage_stays_a_503(visit):
    user = visit("lessons/#status-codes")
    user.click("Blocked")
    with user.page.expect_popup() as opened:
        user.page.get_by_role("link", name="Open in the explainer").click()
    expect(opened.value.locator(".rl-headline")).to_contain_text("may not crawl /products/")
    expect(opened.value.locator(".rl-headline")).to_contain_text("503")
    verdict, slider = (
        user.page.locator("[data-cell-name=play_verdict]"),
        user.page.get_by_role("slider"),
    )
    for _ in range(3):
        slider.press("ArrowRight")
    expect(verdict).to_contain_text("the status is still 503")
    slider.press("End")
    expect(verdict).to_contain_text("may crawl /products/: after 30 days of status 503")
    expect(verdict).not_to_contain_text("Open in the explainer")
