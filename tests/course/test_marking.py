"""An attempt follows `User-agent: *`. A | is a line end, and A, D and U stand for the keys."""

import re
from dataclasses import replace
from itertools import permutations, product

import pytest

import robotslib
from robotslib.bots import CATALOGUE
from robotslib.course.exercises import make_exercise
from robotslib.course.lessons import LESSONS
from robotslib.course.marking import mark
from robotslib.readings import GOOGLE
from tests.analysis.brute_force import allowed_paths
from tests.files import for_all

AI = "U GPTBot|U ClaudeBot|U Google-Extended|D /"
PAIRS = "D /*?sort=|D /*&sort=|D /*?size=|D /*&size="
RIGHT = {
    "prefix": [
        "D /cart/*",
        "D /cart/|D /cart$",
        "D /cart/|D /cart$|D /cart?",
        "disallow:/cart/ # x",
    ],
    "start-and-case": [
        "D /en/private/*|D /Private/|D /private/",
        "D /private/|D /private$|D /Private/|D /Private$|D /en/private/|D /en/private$",
    ],
    "longest-wins": [
        "D /blog/guides/drafts/|A /blog/guides/*|D /blog/",
        "A /|D /blog/|D /blog$|A /blog/guides/|A /blog/guides$|D /blog/guides/drafts/",
        "D /blog/|A /blog/guides/|D /blog/guides/drafts/|D /blog/guides/drafts$",
    ],
    "wildcards": [
        "A /guides/*.pdf$|D *.pdf$",
        "D /*.pdf$|D /*.pdf?|A /guides/",
        "D:|D /*.pdf$|A /guides/*",
    ],
    "pattern-length": [
        "A /products/|D /*?sort=|D /products/*?sort=",
        "A /prod|D *?sort=",
    ],
    "filters": [
        "D /*?sort=|D /*?*&sort=|D /*?size=|D /*?*&size=",
        "D *?sort=*|D *&sort=*|D *?size=*|D *&size=*",
    ],
    "groups": [
        "D /cart/|U Googlebot|D /beta/|U Googlebot|D /cart/",
        "U Googlebot|D /cart/|U Googlebot|D /beta/",
        "D /cart/|U googlebot|D /beta/|D /beta$|D /cart/|D /cart$",
        "D /cart/|U Googlebot|D /beta/|D /cart/|U Googlebot-Image|D /beta/",
    ],
    "group-ends": [
        "A /|U CCBot|D /|U GPTBot|D *",
        "D:|Crawl-delay: 5|U GPTBot|U CCBot|D /",
        "=U GPTBot|U CCBot|D /|U *|Crawl-delay: 5",
        "=U GPTBot|U CCBot|D /",
    ],
    "fallbacks": [
        "D /cart/|U AdsBot-Google|D /cart/|U Googlebot-Image|D /photos/|D /cart/",
        "U AdsBot-Google|U AdsBot-Google-Mobile|U Googlebot-Image|D /cart/"
        "|U Googlebot-Image|D /photos/|D /photos$",
    ],
    "hosts": ["D /cart/*", "D /cart/|D /cart$", "D https://shop.example.com/cart/|D /cart/"],
    "status-codes": [
        "D /recipes/*/print*",
        "D /recipes/*/print$",
        "D /recipes/*/print$|D /recipes/*/print?",
        "D /recipes/soup/print|D /recipes/*/print$",
    ],
    "indexing": [
        "D /cart/|D /old-offer|A /old-offer",
        "D /cart/|D /old-offer|A /old-offer$",
        "D /cart/|D /old-offer|U Googlebot|D /cart/|A /old-offer",
        "D /cart/|D /old-offer|U Googlebot|U Bingbot|D /cart/",
    ],
    "ai-crawlers": [
        "D /cart/|U Google-Extended|D /|U ClaudeBot|D /|U GPTBot|D /",
        f"D /cart/|U anthropic-ai|U Claude-Web|{AI}",
        f"={AI}|U *|D /cart/",
        f"D /cart/|U __usage_ai-training|{AI}",
    ],
    "audit": [
        "U Bingbot|U Googlebot|D /search/|D /checkout/|U GPTBot|D /",
        "D /checkout/|D /checkout$|D /search/|D /search$|U GPTBot|D /",
        "U AdsBot-Google|D /checkout/|D /Checkout/|D /search/|D /search?|A /assets/|U GPTBot|D /",
    ],
}
# Each tempting attempt, with the bot and the path that the reply is about.
WRONG = {
    "prefix": {
        "D /cart$": "Googlebot /cart/checkout",
        "D /cart|A /cartoons": "Googlebot /cart.html",
        "D /cart/|D /cart.html": "Googlebot /cart.html",
    },
    "start-and-case": {
        "D /private/|D /*/private/": "Googlebot /Private/plans",
        "D /private|D /Private|D /en/private": "Googlebot /private-sales",
        "D /private/|D /Private/|D /en/": "Googlebot /en/about",
    },
    "longest-wins": {
        "D /blog/|A /blog/guides/|D /*/drafts/": "Googlebot /blog/guides/drafts/new",
        "D /blog/|A /blog/guides|D /blog/guides/drafts/": "Googlebot /blog/guides-archive",
    },
    "wildcards": {
        "D /*.pdf|A /guides/": "Googlebot /why.pdfs-fail",
        "D /*.pdf$": "Googlebot /guides/seo.pdf",
        "D .pdf$|A /guides/": "Googlebot /menu.pdf",
    },
    "pattern-length": {
        "D /*?sort=*|A /products/": "Googlebot /products/mugs?sort=price",
        "D /products/*?sort=": "Googlebot /sale?sort=price",
    },
    "filters": {
        f"{PAIRS}|A /*?color=": "Googlebot /mugs?color=blue&size=xl",
        "D /*?*sort=|D /*?*size=": "Googlebot /photos/mug.jpg?resize=400",
        "D /*?*sort=|D /*?size=|D /*&size=": "Googlebot /souvenirs?resort=aspen",
        "D /*?|A /*?color=": "Googlebot /photos/mug.jpg?resize=400",
    },
    "groups": {
        "D /cart/|D /beta/|U Googlebot|D /beta/": "Googlebot /cart/",
        "D /cart/|D /beta/": "Bingbot /beta/",
    },
    "group-ends": {
        "Crawl-delay: 5|||U GPTBot|U CCBot|D /": "Googlebot /",
        "D:|U GPTBot, CCBot|D /": "CCBot /",
    },
    "fallbacks": {
        "D /cart/|U AdsBot-Google|D /cart/|U Googlebot-Image|D /photos/": "Googlebot-Image /cart/",
        "U AdsBot-Google|D /cart/|U Googlebot|D /cart/|D /photos/": "Googlebot /photos/mug.jpg",
    },
    "hosts": {"D shop.example.com/cart/": "Googlebot /cart/", "D /cart": "Googlebot /cartoons"},
    "status-codes": {
        "D /*/print": "Googlebot /shop/cards/print",
        "D /recipes/ANY-NAME/print": "Googlebot /recipes/pie/print",
        "D /recipes/*print": "Googlebot /recipes/printable",
    },
    "indexing": {
        "D /cart/|D /old-offer|Noindex: /old-offer": "Googlebot /old-offer",
        "D /cart/|D /old-offer|U Googlebot|A /old-offer": "Googlebot /cart/",
    },
    "ai-crawlers": {
        f"D /cart/|U OAI-SearchBot|{AI}": "OAI-SearchBot /",
        f"D /cart/|U CCBot|{AI}": "CCBot /",
        f"={AI}": "Googlebot /cart/",
        "D /cart/|U __usage_ai-training|D /": "GPTBot /",
    },
    "audit": {
        "D /checkout/|D /search/|D /assets/|U GPTBot|D /": "Googlebot /assets/site.css",
        "D /checkout/|D /search|U GPTBot|D /": "Googlebot /search-tips",
        "D /checkout/|D /search/|U Bingbot|A /|U GPTBot|D /": "Bingbot /checkout/pay",
        "D /Checkout/|D search/|U Bingbot|D /|U Googlebot|D:|U GPTBot|D /": "Bingbot /products/",
    },
}
KEYS = {"A ": "Allow: ", "D ": "Disallow: ", "D:": "Disallow:", "U ": "User-agent: "}


def attempt(short):
    """After a leading =, there is no `User-agent: *` in front."""
    lines = [KEYS.get(line[:2], line[:2]) + line[2:] for line in short.lstrip("=").split("|")]
    return robotslib.parse("\n".join(lines)) if short.startswith("=") else for_all(*lines)


def marked(slug, short):
    return mark(LESSONS[slug].task, attempt(short))


def case_of(marking):
    return f"{marking.counter_example.bot} {marking.counter_example.path}"


@pytest.mark.parametrize("slug", LESSONS)
def test_right_answers_pass_in_any_style(slug):
    task = LESSONS[slug].task
    bounds = filter(None, [task.solution, task.loosest, task.strictest])
    for robots in (*bounds, *map(attempt, RIGHT[slug])):
        marking = mark(task, robots)
        assert marking.passed and "every possible URL" in marking.message, robots.text


@pytest.mark.parametrize("slug", LESSONS)
def test_tempting_answers_get_a_counter_example(slug):
    for short, case in WRONG[slug].items():
        marking = marked(slug, short)
        why = marking.counter_example
        assert not marking.passed and case_of(marking) == case, short
        is_shut_out = "whole site" in marking.message and not allowed_paths(why.robots, why.bot)
        assert why.path in marking.message or is_shut_out
        assert why.bot.name in marking.message and marking.cause


@pytest.mark.parametrize("slug", LESSONS)
def test_doing_nothing_or_closing_everything_fails(slug):
    task = LESSONS[slug].task
    everybody = "|".join(f"U {bot}" for bot in CATALOGUE)
    for robots in (task.start, robotslib.parse(""), attempt("D /"), attempt(f"{everybody}|D /")):
        why = mark(task, robots).counter_example
        bounds = (task.loosest or task.solution, task.strictest or task.solution)
        assert [bound.allowed(why.bot, why.path) for bound in bounds] == [not why.allowed] * 2


@pytest.mark.parametrize("slug", LESSONS)
def test_a_task_says_what_is_free(slug):
    task = LESSONS[slug].task
    assert bool(task.free) == bool(task.loosest or task.strictest)


def test_what_is_missing_comes_before_what_is_broken():
    marking = marked("wildcards", "D /en/")
    assert case_of(marking) == "Googlebot /menu.pdf" and "still allowed" in marking.message
    marking = marked("wildcards", "D /*.pdf$|A /guides/|D /guides/s")
    assert case_of(marking) == "Googlebot /guides/seo.pdf" and "now blocked" in marking.message
    assert "Disallow: /guides/s" in marking.cause
    assert re.findall(r"\d+", marking.cause) == ["4", "3", "9", "8"]  # The lines and the lengths.


@pytest.mark.parametrize("short", ["=U OpenAI|D /", "D /cart/|U OpenAI|D /"])
def test_a_name_that_no_crawler_has_is_the_cause(short):
    marking = marked("ai-crawlers", short)
    assert case_of(marking) == "GPTBot /" and "the home page" in marking.message
    assert "OpenAI" in marking.cause and "any bot" in marking.cause


@pytest.mark.parametrize(
    ("slug", "short", "word"),
    [
        ("prefix", "D cart/", "“/”"),
        ("prefix", "D /Cart/", "case-sensitive"),
        ("prefix", "=D /cart/", "User-agent"),
        ("prefix", "Disallow=/cart/", "colon"),
        ("hosts", "D https://shop.example.com/cart/", "path"),
        ("filters", "D /*?sort=|D /*?size=", "“&”"),
        ("groups", "D /cart/|U Googlebot|D /beta/", "follows only"),
        ("group-ends", "Crawl-delay: 5||U GPTBot|U CCBot|D /", "one group"),
        ("fallbacks", "D /cart/|U Googlebot-Image|D /cart/|D /photos/", "has to be named"),
    ],
)
def test_the_cause_is_named(slug, short, word):
    assert word in marked(slug, short).cause


def test_a_slip_that_only_google_forgives_passes_and_is_pointed_out():
    marking = marked("prefix", "Disalow /cart/")
    assert marking.passed and "Yandex" in marking.slips[0] and "Disalow /cart/" in marking.slips[1]


def test_each_bot_is_marked_by_its_own_reading():
    own_group = "U Bingbot|Crawl-delay: 5|U *|D /checkout/|D /search/|U GPTBot|D /"
    marking = marked("audit", f"={own_group}")
    assert case_of(marking) == "Bingbot /checkout/pay" and "follows only" in marking.cause
    task = replace(LESSONS["pattern-length"].task, goal="Block sorted pages, also for Yandex.")
    marking = mark(task, attempt("A /products/|D /*?sort=***"))
    assert marking.counter_example.bot.name == "YandexBot" and "not count “*”" in marking.cause


@pytest.mark.parametrize("slug", LESSONS)
def test_a_goal_is_the_same_in_every_reading(slug):
    task = LESSONS[slug].task
    for bound, bot in product(
        filter(None, [task.solution, task.loosest, task.strictest]), CATALOGUE
    ):
        for url in task.urls:
            assert bound.allowed(bot, url) == bound.allowed(bot.read_as(GOOGLE), url)


@pytest.mark.parametrize(("trainer", "learner"), permutations(["YandexBot", "Yandex"]))
def test_a_bots_second_name_is_no_bot_of_its_own(trainer, learner):
    task = make_exercise(attempt("D /a"), attempt(f"D /a|U {trainer}|D /"), "Shut Yandex out.")
    assert mark(task, attempt(f"D /a|U {learner}|D /")).passed


def test_a_bot_that_we_do_not_know_keeps_its_verdicts_too():
    marking = marked("prefix", "D /cart/|U Spinn3r|D /cart/|D /news")
    assert case_of(marking) == "Spinn3r /news" and "now blocked" in marking.message


def test_a_companys_name_is_blamed_for_its_own_bot_and_the_suggestion_suits_the_goal():
    marking = marked("ai-crawlers", "D /cart/|U OpenAI|U Anthropic|U Google|D /")
    assert case_of(marking) == "GPTBot /"
    assert "OpenAI" in marking.cause and "GPTBot" in marking.cause and "Google" not in marking.cause
    reply = " ".join([marking.cause, *marking.slips])
    assert "ClaudeBot" in reply and "Google-Extended" in reply and "Googlebot" not in reply


def test_closing_the_site_to_google_search_comes_first():
    marking = marked("ai-crawlers", "D /cart/|U OpenAI|U Anthropic|U Googlebot|D /")
    assert marking.counter_example.bot.name == "Googlebot"
    assert "whole site" in marking.message and "Google Search" in marking.message


def test_a_line_is_blamed_only_for_the_case_that_mending_it_turns():
    marking = marked("start-and-case", "D /private/|D en/private/")
    assert case_of(marking) == "Googlebot /en/private/plans" and "en/private/" in marking.cause
    marking = marked("start-and-case", "D /private/|D /en/private/|D en/private/")
    assert case_of(marking) == "Googlebot /Private/plans" and "en/private/" not in marking.cause


@pytest.mark.parametrize(
    ("slug", "short", "words"),
    [
        ("longest-wins", "D /blog/|A /blog/guides/|D /drafts/", ["Line 4", "Disallow: /drafts/"]),
        ("filters", "D /*?sort=|D /&sort=|D /*?size=|D /*&size=", ["Disallow: /&sort=", "*"]),
    ],
)
def test_the_learners_own_near_miss_is_the_cause(slug, short, words):
    assert [word for word in words if word not in marked(slug, short).cause] == []


@pytest.mark.parametrize(
    "short",
    [
        "D /checkout/|D search/|U Googlebot|D /checkout/|U GPTBot|D /",
        "D /Checkout/|D /search/|U GPTBot|D /",
    ],
)
def test_googlebot_is_the_example_when_it_fails_too(short):
    assert marked("audit", short).counter_example.bot.name == "Googlebot"


def test_the_audit_starts_with_googlebot():
    task = LESSONS["audit"].task
    assert mark(task, task.start).counter_example.bot.name == "Googlebot"


@pytest.mark.parametrize("slug", LESSONS)
def test_no_reply_gives_a_verdict_that_the_explainer_contradicts(slug):
    ends_for_bing = "=U *|Crawl-delay: 5|U GPTBot|D /|U Googlebot|"
    for short in (*WRONG[slug], *(f"{ends_for_bing}{right.lstrip('=')}" for right in RIGHT[slug])):
        marking = marked(slug, short)
        if why := marking.counter_example:
            assert attempt(short).allowed(why.bot.name, why.path) == why.allowed, short


def test_a_site_that_is_still_closed_is_said_to_be():
    assert "whole site is still blocked for Googlebot" in marked("audit", "D /").message


def test_no_name_is_suggested_that_would_close_the_site_to_google():
    marking = marked("prefix", "D /cart/|U Google|D /")
    assert marking.passed and "not the name of any bot" in marking.slips[0]
    assert "Googlebot" not in marking.slips[0]


def test_a_misspelt_name_is_taken_for_the_one_bot_that_it_is_near():
    answer = "U AdsBot-Google|D /cart/|U Googlebot-Images|D /cart/|D /photos/"
    assert marked("fallbacks", answer).cause.endswith("You may mean “Googlebot-Image”.")


def test_a_missing_star_before_a_file_type_is_the_cause():
    assert "needs a wildcard" in marked("wildcards", "D /.pdf$|A /guides/").cause


def test_a_missing_star_is_blamed_before_the_rule_for_the_other_place():
    answer = "D /?sort=|D /*&sort=|D /*?size=|D /*&size="
    assert marked("filters", answer).cause.startswith("Line 2")


def test_an_invented_directive_is_told_on_its_own_line_with_what_to_write():
    cause = marked("longest-wins", "D /blog/|A /blog/guides/|Block: /blog/guides/drafts/").cause
    assert "“Block: /blog/guides/drafts/” on line 4" in cause
    assert cause.endswith("Write “Disallow: /blog/guides/drafts/”.")


def test_a_noindex_is_not_blamed_while_a_disallow_blocks_the_page():
    marking = marked("indexing", "D /cart/|D /old-offer|Noindex: /old-offer")
    assert marking.cause.startswith("Line 3") and "Noindex" in marking.slips[0]


def test_a_right_rule_under_another_bot_is_said_to_be_there():
    cause = marked("audit", "D /checkout/|U GPTBot|D /|D /search/").cause
    assert cause.startswith("Line 5") and "a group that Googlebot does not read" in cause


def test_of_rules_with_no_user_agent_line_the_first_is_blamed():
    marking = marked("longest-wins", "=D /blog/|A /blog/guides/|D /blog/guides/drafts/")
    assert "“Disallow: /blog/”" in marking.cause and "User-agent" in marking.cause
