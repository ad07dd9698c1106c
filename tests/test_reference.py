"""Agreement with verdicts recorded from Google's own parser and Yandex's own tester."""

import base64
import json

import pytest

import robotslib
from tests import naive


def records(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.mark.parametrize(
    ("name", "size"), [("google-suite", 139), ("known-traps", 18), ("yandex-cases", 102)]
)
def test_small_cases(reference, name, size):
    cases = records(reference / f"{name}.jsonl")
    wrong = [
        case
        for case in cases
        if robotslib.parse(base64.b64decode(case["robots_base64"])).allowed(
            case["bot"], case["url"]
        )
        != case["allowed"]
    ]
    assert (len(cases), wrong) == (size, [])


@pytest.mark.slow
def test_real_files_verdict_and_winning_line(reference):
    checked, wrong = 0, []
    for record in records(reference / "real-verdicts.jsonl"):
        robots = robotslib.parse((reference / "real" / record["file"]).read_bytes())
        for bot, path, allowed, line in record["cases"]:
            why = robots.explain(bot, path)
            checked += 1
            if (why.allowed, why.winner and why.winner.line) != (allowed, line):
                wrong.append((record["file"], bot, path))
    assert (checked, wrong) == (8672, [])


@pytest.mark.slow
def test_bings_rules_in_real_files_are_the_naive_readers(reference):
    compared = 0
    for path in sorted(reference.glob("*/*.txt")):
        robots = robotslib.parse(path.read_bytes())
        if robots.content.isascii() and not robots.is_oversized:
            text = b"\n".join(robots.content.splitlines()).decode()
            expected = naive.rules_for(text, ["Bingbot", "*"], bing=True)
            rules = robots.choice("Bingbot").rulebook.rules
            assert {rule.line for rule in rules} == {n for n, _, value in expected if value}, (
                path.name
            )
            compared += 1
    assert compared > 100
