import json
import zlib
from base64 import urlsafe_b64encode
from contextlib import suppress

import pytest
from linkify_it import LinkifyIt

import robotslib
from robotslib import RobotsError
from robotslib.app.links import pack_json, read_link, unpack_json
from robotslib.course import links
from robotslib.course.exercises import make_exercise
from robotslib.course.marking import mark
from robotslib.course.quiz import make_quiz
from tests.files import WORKED_EXAMPLE, for_all, lines
from tests.serving import STORED_FILES

START = robotslib.parse(b"User-agent: *\r\nDisallow: /caf\xe9/\r\n", "https://shop.example")
SOLUTION = START.add_rule("Disallow: /cart/")
URLS = ["https://shop.example/cart/pay", "/mugs", "https://other.example/secret"]
GOAL = "Close the cart: <b>*all*</b> of it."


def exercise(**changes):
    given = {"start": START, "solution": SOLUTION, "goal": GOAL, "urls": URLS}
    return make_exercise(**given | {"hints": ["A folder.", " "]} | changes)


def opened(fragment):
    return links.work_in(read_link(f"#{fragment}"))


def tampered(**changes):
    packed = links.fragment(exercise()).removeprefix("exercise=").removesuffix(".v1")
    return f"exercise={pack_json(unpack_json(packed, 10**6) | changes)}.v1"


def test_the_trainer_chooses_which_urls_must_agree():
    rough = for_all("Disallow: /cart")
    assert mark(exercise(only_listed=True), rough).passed
    assert not mark(exercise(), rough).passed
    assert mark(exercise(), START.add_rule("Disallow: /cart/*")).passed
    assert "“/cart/pay”" in mark(exercise(), START).message


def test_closing_the_site_is_no_answer_to_a_list_of_blocked_urls():
    task = exercise(only_listed=True, urls=["/cart/pay"])
    marking = mark(task, for_all("Disallow: /"))
    assert marking.counter_example.path == "/" and "the whole site" in marking.message


def test_only_the_chosen_bots_count_and_those_that_were_edited():
    own_group = START.add_rule("Disallow: /cart/", "Googlebot")
    assert mark(exercise(bots=["Googlebot"]), own_group).passed
    assert not mark(exercise(), own_group).passed
    banned = exercise(solution=START.add_rule("Disallow: /", "Spinn3r"))
    assert "still allowed for Spinn3r" in mark(banned, START).message


@pytest.mark.parametrize("bot", ["AhrefsBot", "AdsBot-Google"])
def test_an_answer_may_not_delete_the_group_of_a_bot_that_the_file_names(bot):
    start = lines("User-agent: *", "Disallow: /a/", f"User-agent: {bot}", "Disallow: /")
    task = exercise(start=start, solution=start.add_rule("Disallow: /cart/"))
    marking = mark(task, for_all("Disallow: /a/", "Disallow: /cart/"))
    assert not marking.passed and marking.counter_example.bot.name == bot


def blames_the_learners_line(content):
    start = robotslib.parse(content)
    task = make_exercise(start, start.add_rule("Disallow: /promo/"), "Block the promotions.")
    marking = mark(task, start.add_rule("Disallow: /Promo/"))
    return "/Promo/" in marking.cause and "case-sensitive" in marking.cause and not marking.slips


def test_a_slip_in_the_starting_file_is_not_blamed_for_the_learners(reference):
    assert blames_the_learners_line((reference / "real" / "www.chase.com.txt").read_bytes())


@pytest.mark.slow
def test_nor_is_it_in_any_real_file(reference):
    tried = {}
    for path in sorted((reference / "real").iterdir()):
        with suppress(RobotsError):
            tried[path.name] = blames_the_learners_line(path.read_bytes())
    assert len(tried) > 100 and [name for name, does in tried.items() if not does] == []


def test_no_link_has_a_password_of_the_file():
    start = robotslib.parse("User-agent: *\nAllow: /a\nSitemap: https://bob:S3CRET@host/s.xml\n")
    solution = start.add_rule("Disallow: /cart/")
    for work in (exercise(start=start, solution=solution), make_quiz(solution)):
        packed = links.fragment(work).partition("=")[2].removesuffix(".v1")
        held = str(unpack_json(packed, 10**6))
        assert "https://host/s.xml" in held and "S3CRET" not in held


def test_a_site_without_a_file_starts_empty():
    missing = lines("<html>Not found").with_status(404)
    assert exercise(start=missing).start.content == b""


def test_an_exercise_holds_no_more_urls_than_it_needs():
    assert exercise().urls == ("/cart/pay",)
    assert exercise(only_listed=True).urls == ("/cart/pay", "/mugs")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"goal": " "}, "Say in words"),
        ({"solution": START}, "nothing to do"),
        ({"only_listed": True, "urls": ["/mugs"]}, "none of the listed URLs"),
        ({"only_listed": True, "urls": []}, "no URL of this site"),
        ({"only_listed": True, "urls": [f"/cart/{n}" for n in range(1001)]}, "1,000 listed URLs"),
        ({"goal": "x" * 2001}, "2,000 characters"),
        ({"hints": ["x"] * 11}, "10 hints"),
    ],
)
def test_an_exercise_that_would_not_work_is_refused(changes, message):
    with pytest.raises(RobotsError, match=message):
        exercise(**changes)


@pytest.mark.parametrize(
    "work",
    [exercise(), exercise(only_listed=True), make_quiz(SOLUTION, URLS, 7)],
    ids=["all URLs", "listed URLs", "quiz"],
)
def test_work_comes_back_whole_from_a_link_or_a_file(work):
    link = f"https://team.example/lessons/#{links.fragment(work)}"
    (found,) = LinkifyIt().match(f"Try this: {link}. Thanks!")
    assert found.url == link
    assert opened(link.partition("#")[2]) == work
    saved = links.as_file(work)
    for content in (saved, b"\xef\xbb\xbf" + saved.replace(b"\n", b"\r\n") + b"\r\n"):
        assert links.key_of(links.read_file(content)) == links.key_of(work)


def test_any_other_file_is_one_to_make_a_quiz_on():
    quiz = links.read_file(WORKED_EXAMPLE.encode(), "shop.example.txt")
    assert (quiz.site, len(quiz.items)) == ("shop.example", 8)


def test_a_quiz_link_of_the_first_release_opens():
    fragment = (STORED_FILES / "stored-1" / "quiz-link.txt").read_text().strip().removeprefix("#")
    for text in (fragment, fragment.rstrip(".")):
        quiz = opened(text)
        assert quiz.number == 1 and quiz.items
        assert quiz.robots.text == (
            "User-agent: *\nDisallow: /quizzed\nAllow: /quizzed/open\nDisallow: /*.pdf$\n\n"
            "User-agent: Googlebot\nDisallow: /other/\n"
        )


def test_an_earlier_link_with_a_password_shows_none():
    task = opened(tampered(start="User-agent: *\nSitemap: https://bob:S3CRET@host/s.xml"))
    assert "host/s.xml" in task.start.text and "S3CRET" not in task.start.text


BOMB = urlsafe_b64encode(zlib.compress(json.dumps("x" * 9_000_000).encode())).decode().rstrip("=")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (links.fragment(exercise())[:-9], "cut short"),
        (links.fragment(exercise())[:60] + ".v1", "cut short"),
        (links.fragment(exercise())[:-1] + "2", "newer robotslib"),
        (f"exercise={BOMB}.v1", "more than 8 MB"),
        (f"quiz={pack_json([])}.v1", "damaged"),
        (tampered(goal=7), "damaged"),
        (tampered(start="€"), "damaged"),
        (tampered(hints="abc"), "damaged"),
        (tampered(urls=[["/"]]), "damaged"),
        (tampered(bots=[]), "at least one bot"),
        (tampered(solution="#" * 600_000), "512,000 bytes"),
    ],
    ids=range(11),
)
def test_a_bad_link_gets_a_message(text, message):
    with pytest.raises(RobotsError, match=message):
        opened(text)


def test_text_from_a_link_can_always_be_shown():
    task = opened(tampered(goal="a\ud800b", bots=["Googlebot", "x\ud800"]))
    assert (task.goal, task.bots[1].name) == ("a?b", "x⟨U+D800⟩")
