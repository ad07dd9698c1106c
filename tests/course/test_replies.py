"""Each task's solution with one slip put in: the reply is about the learner's own lines."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import robotslib
from robotslib.course.lessons import LESSONS
from robotslib.course.marking import mark

SLIPS = {
    "an invented key": lambda key, path: f"{'Permit' if key == 'Allow' else 'Block'}: {path}",
    "a key for the page": lambda key, path: f"{'Index' if key == 'Allow' else 'Noindex'}: {path}",
    "a misspelt key": lambda key, path: f"{key[0]}{key[2:]}: {path}",
    "no colon": lambda key, path: f"{key}={path}",
    "no slash": lambda key, path: f"{key}: {path[1:]}",
    "a whole URL": lambda key, path: f"{key}: https://example.com{path}",
    "capitals": lambda key, path: f"{key}: {path.upper()}",
    "under another bot": None,
}


def with_slip(lines, at, slip):
    """The lines, and the number of the one that has the slip."""
    lines = list(lines)
    if SLIPS[slip] is None:
        rule, lines[at] = lines[at], "Allow:"
        return [*lines, "", "User-agent: AhrefsBot", rule], len(lines) + 3
    lines[at] = SLIPS[slip](*lines[at].split(": "))
    return lines, at + 1


@pytest.mark.parametrize("slug", LESSONS)
@pytest.mark.parametrize("slip", SLIPS)
@given(st.integers(0, 2), st.data())
def test_a_reply_is_about_the_learners_lines(slug, slip, comments, data):
    task = LESSONS[slug].task
    right = ["# A note"] * comments + task.solution.text.splitlines()
    rules = [at for at, line in enumerate(right) if re.match(r"(Dis)?allow: /", line, re.I)]
    at = data.draw(st.sampled_from(rules))
    lines, slipped = with_slip(right, at, slip)
    if lines[slipped - 1].endswith(": "):
        return  # “Disallow: /” without its slash is another rule, and no slip of the pen.
    marking = mark(task, robotslib.parse("\n".join(lines)))
    if marking.passed:
        return
    reply = " ".join([marking.cause, *marking.slips])
    for number, text in re.findall(r"[Ll]ine (\d+), “(.*?)”", reply):
        assert lines[int(number) - 1] == text, reply
    for text, number in re.findall(r"“([^”]*?)” on line (\d+)", reply):
        assert lines[int(number) - 1] == text, reply
    named = {int(number) for number in re.findall(r"[Ll]ines? (\d+)", reply)}
    assert all(lines[number - 1].strip("# Anote") for number in named), reply
    assert slipped in named or f"“{lines[slipped - 1]}”" in reply, reply

    why = marking.counter_example
    if f"“{lines[slipped - 1]}”" in marking.cause and SLIPS[slip]:
        assert robotslib.parse("\n".join(right)).allowed(why.bot, why.path) != why.allowed, reply
    for written in re.findall(r"Write “(.*?)”\.$", marking.cause):
        lines[slipped - 1] = written
        assert robotslib.parse("\n".join(lines)).allowed(why.bot, why.path) != why.allowed, reply
