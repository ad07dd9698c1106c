"""What a learner has done, as the named slots of text that the browser keeps.

Two tabs may be open, and neither need know what the other did. So each fact has a slot of its own,
and a tab writes only the fact that changed. A pass is never taken back: it is any slot whose fact
starts with `passed-`.
"""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from robotslib.course.model import Question
from robotslib.explain.steps import VERDICT_WORDS

PREFIX = "lasting-"
"""What the name of every slot of the course starts with."""

Slots = Mapping[str, str]
Changes = dict[str, str | None]
"""Slots to write, and with None, slots to remove."""

_RENAMED = {"Not covered": VERDICT_WORDS[None]}
"""Answers as versions up to 0.4 stored them."""


class Progress(NamedTuple):
    """How far a learner is with one lesson or exercise."""

    guess: str | None = None
    played: bytes | None = None
    attempt: bytes | None = None
    hints: int = 0
    """How many were asked for. The one after the last is the solution."""
    passed: bool = False


def progress_of(slots: Slots, key: str) -> Progress:
    """The progress on the lesson or exercise with this key. What can't be read counts as none."""
    facts = _earlier_format(slots.get(f"{PREFIX}1-{key}", ""))
    for fact in ("guess", "played", "attempt", "hints"):
        if slot_of(key, fact) in slots:
            facts[fact] = _parsed(slots[slot_of(key, fact)])
    guess, hints = facts.get("guess"), facts.get("hints")
    has_pass = any(slot.startswith(slot_of(key, "passed-")) for slot in slots)
    return Progress(
        guess=_RENAMED.get(guess, guess) if isinstance(guess, str) else None,
        played=_as_file(facts.get("played")),
        attempt=_as_file(facts.get("attempt")),
        hints=max(hints, 0) if isinstance(hints, int) else 0,
        passed=has_pass or facts.get("passed") is True,
    )


def noting(key: str, **facts: str | bytes | int | None) -> Changes:
    return {
        slot_of(key, fact): json.dumps(value, default=_as_text) for fact, value in facts.items()
    }


def noting_attempt(key: str, attempt: bytes, passed: bool) -> Changes:
    changes = noting(key, attempt=attempt)
    if passed:
        changes[slot_of(key, "passed-once")] = "1"
    return changes


def quiz_guess(slots: Slots, key: str, question: Question) -> str | None:
    guess = slots.get(_question_slot(key, question))
    return guess and _RENAMED.get(guess, guess)


def noting_quiz_guess(key: str, question: Question, guess: str) -> Changes:
    return {_question_slot(key, question): guess}


def latest(slots: Slots, kind: str) -> str | None:
    """The fragment of the "quiz" or the "exercise" that was opened last."""
    return slots.get(slot_of("latest", kind))


def noting_latest(fragment: str) -> Changes:
    return {slot_of("latest", fragment.partition("=")[0]): fragment}


def erasing(slots: Slots, key: str | None = None) -> Changes:
    """Forget all that was done on one quiz or exercise, or without a key, on everything."""
    start = PREFIX if key is None else slot_of(key, "")
    return {slot: None for slot in slots if slot.startswith(start)}


def slot_of(key: str, fact: str) -> str:
    return f"{PREFIX}2-{key}:{fact}"  # The 2 is the format.


def _question_slot(key: str, question: Question) -> str:
    return slot_of(key, f"{question.bot} {question.url}")


def _earlier_format(text: str) -> dict[str, Any]:
    """Format 1 has one slot for a lesson, with all of its facts."""
    facts = _parsed(text)
    return facts if isinstance(facts, dict) else {}


def _as_text(content: bytes) -> str:
    """A file need not be UTF-8, and has to come back byte for byte."""
    return content.decode(errors="surrogateescape")


def _as_file(text: object) -> bytes | None:
    if isinstance(text, dict):  # An editor wrote it, as it could not reach the server.
        text = text.get("text")
    try:
        return text.encode(errors="surrogateescape") if isinstance(text, str) else None
    except UnicodeError:
        return None


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
