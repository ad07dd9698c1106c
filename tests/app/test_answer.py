"""The answer on the first screen: what it shows, what it folds, and what a presenter hides."""

import csv
import io
import json
import re
from html import unescape

import pytest

FILE = "User-agent: *\nDisallow: /cart\nDisallow: /*.pdf$\n\nUser-agent: GPTBot\nDisallow: /\n"


def steps(tab):
    return re.findall(r"rl-step-(\w+)", tab.html("answer"))


def squares(tab):
    """The rows of the heatmap's data."""
    spec = json.loads(unescape(re.search("data-spec='(.*?)'", tab.html("heatmap"))[1]))
    return list(csv.DictReader(io.StringIO(spec["datasets"][spec["data"]["name"]])))


def test_file_and_url_appear_only_when_they_matter(tab):
    assert steps(tab.paste(FILE).fetch("/cart")) == ["group", "rules", "winner"]
    assert steps(tab.fetch("/cart#top")) == ["url", "group", "rules", "winner"]
    assert steps(tab.fetch("/cart").append("#")) == ["file", "group", "rules", "winner"]
    assert steps(tab.click("503")) == ["file"]


def test_an_example_url_is_marked_until_the_user_gives_one(tab):
    for _ in ("the example's own", "made from a pasted file"):
        assert tab.settle().page.question.shown["isExample"] and "example URLs" in tab.text(
            "heatmap"
        )
        assert "example URL" in tab.text("answer") and "example URL" in tab.to_copy("answer")[0]
        tab.paste(FILE)
    assert "example" not in tab.fetch("/cart/x").text("answer", "heatmap")
    assert tab.page.question.shown == {"bot": "Googlebot", "url": "/cart/x", "isExample": False}


def test_own_urls_and_an_examples_are_told_apart(tab):
    assert "/cart/ (example)" in tab.fetch("/own").html("heatmap")
    assert "/own (example)" not in tab.html("heatmap") and "example" not in tab.text("answer")


def test_the_misses_are_worked_out_only_when_they_are_shown(tab):
    assert "misses" not in vars(tab.paste(FILE).fetch("/shop")["why"])
    assert "The URL has no .pdf." in tab.click("2 rules do not match").text("answer")


@pytest.mark.parametrize(
    ("line", "words"),
    [(2, "The rule has c where the URL has s"), (6, "in a group that Googlebot ignores")],
)
def test_the_rule_at_the_cursor_is_shown_against_the_url(tab, line, words):
    assert words not in tab.paste(FILE).fetch("/shop").text("answer")
    tab.page.editor.on_cursor(line)
    assert words in tab.text("answer")


def test_a_test_is_answered_whatever_tab_or_filter_is_open(tab):
    tab.paste(FILE).upload("\n".join(f"/{n}" for n in range(40)), "list.txt", "upload_list")
    tab.click("blocked").click("Problems")
    assert "Googlebot can crawl /30" in tab.fetch("/30").text("answer")


def test_step_by_step_reveals_only_the_squares_that_were_stepped_through(tab):
    def revealed():
        return [(each["bot"], each["url"]) for each in squares(tab) if each["verdict"] != "hidden"]

    tab.click("Step by step")
    for shown in (["group"], ["group", "rules"], ["group", "rules", "winner"]):
        assert "Blocked" not in tab.text("answer") and revealed() == []
        assert steps(tab.click("Next step")) == shown
    first = [("Googlebot", "/blog/guides/drafts/new")]
    assert "Blocked" in tab.text("answer") and revealed() == first
    tab = tab.press("down").click("Next step").reload()
    assert steps(tab) == ["group"] and revealed() == first
    tab = tab.click("Step by step").reload()
    assert len(revealed()) == 180
