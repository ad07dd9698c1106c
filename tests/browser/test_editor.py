"""The editor types what is typed, and shows the reasons on the lines themselves."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

UNTIDY = b"\xef\xbb\xbfUser-agent: *\r\n# caf\xe9\nDisallow: /cart\r\n"
LONG = b"User-agent: *\n" + b"".join(b"Disallow: /%d/\n" % n for n in range(400))


def test_it_marks_groups_winner_losers_near_misses_and_problems(visit):
    user = visit()
    marks = {1: "ignored", 6: "chosen", 8: "loses, length 6", 9: "wins", 11: "near miss"}
    for line, label in marks.items():
        expect(user.mark(line)).to_contain_text(label)
    expect(user.page.locator(".in-group.chosen")).to_have_count(6)
    user.mark(6).get_by_text("⚠").click()
    user.sees("A bot with a group of its own ignores")


def test_no_key_focus_or_selection_is_lost_while_typing(visit):
    user = visit()
    user.tile(8, 3).click()
    user.reads("Bingbot can crawl the home page")
    user.append("User-agent: Bingbot\nDisallow: /$", delay=15)
    user.reads("home page (/) is blocked for Bingbot")
    expect(user.mark(19)).to_contain_text("wins")
    expect(user.tile(8, 3)).to_have_attribute("fill", "#c24e00")
    expect(user.editor()).to_be_focused()


def test_it_types_only_what_is_typed_and_keeps_untouched_bytes(visit):
    user = visit()
    user.upload("robots.txt", UNTIDY)
    user.names_the_file("robots.txt")
    user.append('Disallow: /*?filter[("😀!')
    user.page.keyboard.press("Backspace")
    user.reload()
    assert user.download("robots.txt") == UNTIDY + 'Disallow: /*?filter[("😀'.encode()


@pytest.mark.parametrize("size", [(1440, 900), (390, 800)], ids=["desk", "phone"])
def test_a_pick_and_a_link_lead_to_the_line_but_typing_does_not(visit, size):
    user = visit(size=size)
    user.upload("robots.txt", LONG)
    user.names_the_file("robots.txt")
    user.url_box.fill("/3/a\n/300/a")
    user.reads("/3/a")
    expect(user.tiles).to_have_count(40)
    user.tile(1, 0).click()
    expect(user.mark(302)).to_contain_text("wins")
    user.editor().click()
    user.page.keyboard.press("Control+Home")
    user.page.keyboard.type("# note\n", delay=30)
    user.reads("Line 303")
    expect(user.mark(2)).to_be_visible()
    user.headline.get_by_text("Line 303").click()
    expect(user.mark(303)).to_be_in_viewport()
    expect(user.editor()).to_be_focused()
    user.sees("Line 303 decides 1 URL here")


def test_it_shows_where_crawlers_stop_reading(visit):
    user = visit()
    user.upload("robots.txt", b"User-agent: *\n" + (b"#" * 999 + b"\n") * 520)
    user.page.locator(".rl-step").get_by_text("line 513").click()
    expect(user.mark(513)).to_contain_text("bots stop here")


# Where the text of a line ends, and where its label starts.
EDGES = """editor => {
    const area = editor.querySelector("textarea"), style = getComputedStyle(area);
    const pen = document.createElement("canvas").getContext("2d");
    pen.font = `${style.fontSize} ${style.fontFamily}`;
    const start = area.getBoundingClientRect().left + parseFloat(style.paddingLeft);
    return [...editor.querySelectorAll(".label")].map((label) => [
        start + pen.measureText(area.value.split("\\n")[label.parentNode.dataset.row - 1]).width,
        label.getBoundingClientRect().left,
    ]);
}"""


def test_a_mark_never_covers_its_rule(visit):
    user, path = visit(size=(1280, 720)), "/wp-admin/admin-ajax.php"
    rules = "".join(f"Disallow: {path[:length]}\n" for length in range(8, len(path)))
    user.write(f"User-agent: *\nAllow: {path}\n{rules}")
    user.names_the_file("Your pasted file")
    user.url_box.fill(path)
    user.reads(f"can crawl {path}")
    expect(user.mark(2)).to_have_class(re.compile("wins-allowed"))
    edges = user.page.locator("[data-editor='robots.txt']").evaluate(EDGES)
    assert len(edges) > 5 and all(end <= label for end, label in edges)


def test_long_lines_wrap_and_their_marks_stay_on_them(visit):
    user, long = visit(), "/" + "long-folder/" * 9
    filler = "".join(f"# {'漢字 wide ' * n}\nDisallow: {long[: n * 4 + 2]}x\n" for n in range(25))
    user.write(f"User-agent: *\n{filler}Disallow: {long}")
    user.names_the_file("Your pasted file")
    user.fetch(long)
    expect(user.mark(52)).to_have_class(re.compile("wins-blocked"))
    expect(user.mark(52)).to_be_in_viewport(ratio=1)
    area, last = user.editor(), user.mark(52).bounding_box()
    assert area.evaluate("area => area.scrollWidth <= area.clientWidth") and last["height"] > 20
    end_of_text = area.evaluate("a => a.getBoundingClientRect().top + a.scrollHeight - a.scrollTop")
    assert abs(last["y"] + last["height"] - end_of_text) <= 5


def test_a_paste_shows_the_winning_line(visit):
    user = visit()
    user.write("User-agent: *\nDisallow: /cart\n" + "# more\n" * 200)
    expect(user.mark(2)).to_contain_text("wins")
    expect(user.mark(2)).to_be_in_viewport()
