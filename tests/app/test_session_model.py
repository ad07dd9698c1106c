"""A session held to a model, on whatever order of steps Hypothesis draws.

Each text that the user writes has a word of its own, such as `w7x`, and all that they give for a
client has that client's mark, such as `of-a-`. The checks look for those. The user answers every
question truly, so no piece of work may ever hold the marks of two clients.
"""

import csv
import io
import re

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from robotslib.app import loading, packing
from robotslib.app.scenario import Scenario
from tests.app.network import Network, mark_of
from tests.app.session import Profile
from tests.views.page import Page

SITES = {mark_of(site): site for site in ("https://a.test", "https://b.test")}
ERROR_PAGE = "<html><h1>Service Unavailable</h1></html>"
marks = st.sampled_from(list(SITES))


def text_of(value):
    """All text in a scenario, or in a part of one."""
    if isinstance(value, Scenario):
        return " ".join(map(text_of, (value.draft, value.loaded, value.typed, value.expected)))
    return value if isinstance(value, str) else getattr(value, "text", "")


def plain(text):
    return " ".join(text.replace("“", "").replace("”", "").split())


class Session(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.patches = pytest.MonkeyPatch()
        self.profile, self.words, self.saved = Profile(self.patches), [], []
        self.network = Network(self.profile, self.patches)
        self.tab = self.profile.explainer()
        self.serial = 0

    def teardown(self):
        self.profile.close()
        self.patches.undo()

    def word(self):
        self.words.append(f"w{len(self.words)}x")
        return self.words[-1]

    def mark(self):
        """Whose file the editor has. What is typed before a first file is for whoever comes."""
        now = self.tab.now
        if now.draft.origin:
            return mark_of(now.draft.origin)
        return "".join(re.findall("of-.-", now.loaded.text + now.draft.text)[:1])

    def add_line(self, editor, line):
        self.tab.type_in(editor, f"{self.tab.shown_in(editor)}\n{line}").settle()

    def answer_truly(self, mark):
        if self.tab.offers("Same site"):
            self.tab.click("Same site" if mark == self.mark() else "Another site")

    # What people do

    @rule()
    def type_a_rule(self):
        self.add_line(self.tab.page.editor, f"Disallow: /{self.word()}")

    @rule()
    def type_a_url(self):
        self.add_line(self.tab.page.url_box, f"/{self.mark()}{self.word()}")

    @rule()
    def test_a_path(self):
        requests, path = len(self.network.requests), f"/{self.mark()}{self.word()}"
        assert self.tab.fetch(path)["why"].path == path
        assert len(self.network.requests) == requests

    @rule()
    def type_an_expectation(self):
        self.add_line(self.tab.page.expectation_box, f"/{self.mark()}{self.word()} blocked")

    @rule(mark=marks, way=st.sampled_from(["paste", "upload"]), starts_anew=st.booleans())
    def bring_a_file(self, mark, way, starts_anew):
        earlier, now = self.mark(), self.tab.now
        if now.draft.origin and not now.has_own_file:
            mark = earlier  # The page has asked for this site's file.
        getattr(self.tab, way)(f"User-agent: *\nDisallow: /{mark}{self.word()}\n")
        self.answer_truly(mark)
        if way == "paste" and self.tab.offers("It is another site's"):
            if mark != earlier:
                self.tab.click("It is another site's")
            elif starts_anew:
                self.tab.click("Start from this text")

    @precondition(lambda self: not self.tab.now.draft.was_read)
    @rule()
    def upload_an_error_page(self):
        self.tab.upload(ERROR_PAGE)

    @rule(
        mark=marks,
        path=st.sampled_from(["", "/page"]),
        status=st.sampled_from([200, 200, 200, 404, 403, 503, 302, None]),
        login=st.sampled_from(["", "", "bob:pw@"]),
        in_browser=st.booleans(),
        insists=st.booleans(),
        is_slow=st.booleans(),
    )
    def fetch(self, mark, path, status, login, in_browser, insists, is_slow):
        self.network.status, self.network.is_slow = status, is_slow
        self.patches.setattr(loading, "IN_BROWSER", in_browser)
        self.tab.fetch(SITES[mark].replace("//", f"//{login}") + path.replace("/", f"/{mark}"))
        self.answer_truly(mark)
        for label in ("Fetch the live file", "Simulate") if insists else ():
            if self.tab.offers(label):
                self.tab.click(label)

    @rule(mark=marks, is_slow=st.booleans(), way=st.sampled_from(["sitemaps", "resources"]))
    def ask_for_a_list(self, mark, is_slow, way):
        self.network.status, self.network.is_slow = 200, is_slow
        if way == "resources":
            self.tab.page.page_field.on_submit(f"{SITES[mark]}/{mark}page")
            self.answer_truly(mark)
        elif self.tab.now.draft.origin:
            self.tab.page.action(self.tab.page.loader.sitemaps)()

    @precondition(lambda self: self.network.unanswered)
    @rule(nth=st.sampled_from([0, -1]))
    def get_a_slow_answer(self, nth):
        self.network.answer_one(nth)

    @precondition(lambda self: len(self.tab.now.lists) < 3)
    @rule(mark=st.none() | marks)
    def load_a_list(self, mark):
        """A list of paths, or one of full URLs. A first export says whose a bare file is."""
        self.serial += 1
        now, start = self.tab.now, ""
        if mark and self.mark():
            mark = mark if now.draft.origin or now.has_own_rows else self.mark()
            start = f"{SITES[mark]}/{mark}"
        table = f"Page,Clicks\n{start or '/' + self.mark()}{self.serial},{self.serial}"
        self.tab.upload(table, "Pages.csv", "upload_list")
        self.answer_truly(mark)

    @rule(label=st.sampled_from(["200 OK", "503", "404", "unreachable", "Use the", "Paste the"]))
    def simulate(self, label):
        if self.tab.offers(label):
            self.tab.click(label)

    @rule(label=st.sampled_from(["Undo", "Undo", "Redo", "A tie", "Open it"]))
    def press(self, label):
        waiting = len(self.network.unanswered)
        if self.tab.offers(label):
            self.tab.click(label)
        assert len(self.network.unanswered) == waiting or "We stopped" in self.tab.notices

    @precondition(lambda self: self.tab.page.drafts.recent)
    @rule()
    def open_a_draft(self):
        self.tab.page.loader.draft(next(iter(self.tab.page.drafts.recent)))

    @precondition(lambda self: not self.tab.now.is_waiting)
    @rule()
    def save_a_scenario(self):
        self.saved.append((self.tab.download("Scenario"), self.tab.now))

    @precondition(lambda self: self.saved)
    @rule()
    def open_a_scenario(self):
        content, was = self.saved[-1]
        now = self.tab.upload(content, "scenario.robotslib").now
        assert (text_of(now), now.urls.urls) == (text_of(was), was.urls.urls)

    @rule()
    def forget_my_files(self):
        for other in [tab for tab in self.profile.tabs if tab is not self.tab]:
            other.close()
        self.tab.click("Forget my files").click("Erase them all")
        self.words = [""] * len(self.words)
        self.network.answer_all()
        assert not self.tab.now.has_own_rows and self.tab.now.is_example
        assert not self.profile.lasting

    @rule()
    def reload(self):
        self.tab = self.tab.reload()

    @rule()
    def go_to_the_other_tab(self):
        others = [tab for tab in self.profile.tabs if tab is not self.tab]
        self.tab = others[0] if others else self.profile.explainer()

    # What must hold

    @invariant()
    def no_text_is_lost(self):
        found = [packing.unpack(draft.packed) for draft in self.tab.page.drafts.all().values()]
        for tab in self.profile.tabs:
            history = tab.page.work.history
            found.append(tab.now)
            found += [
                was for change in (*history.done, *history.undone) for was in change.before.values()
            ]
        kept = " ".join(map(text_of, found))
        assert [word for word in self.words if word not in kept] == []

    @invariant()
    def a_file_that_was_never_read_has_no_verdict(self):
        why, loaded = self.tab["why"], self.tab.now.loaded
        if why.allowed is not None and why.robots.status.is_file:
            site_has_none = loaded.status.code == 404
            assert b"Disallow" in why.robots.content or site_has_none

    @invariant()
    def what_leaves_the_page_is_its_own_and_agrees(self):
        tab, why = self.tab, self.tab["why"]
        if tab.now.is_waiting:
            return
        (copied,) = tab.to_copy("answer")
        table = tab.download("Matrix as CSV").decode("utf-8-sig")
        report = Page(tab.download("Report").decode()).text
        shared = packing.unpack(tab.share().partition("#s=")[2])
        link = " ".join([*shared.urls.urls, shared.selected[1], text_of(shared)])
        for mark in set(SITES) - {self.mark()}:
            assert [text for text in (table, report, link) if mark in text] == []

        rows = csv.DictReader(io.StringIO(table))
        (row,) = (r for r in rows if (r["url"], r["bot"]) == (why.address.text, why.bot.name))
        verdict = "Allowed" if why.allowed else "Blocked"
        assert verdict in tab.text("answer") and copied.startswith(verdict)
        assert row["verdict"] == verdict.lower()
        assert row["conditions"] == " ".join(why.robots.conditions)
        for condition in map(plain, why.robots.conditions):
            assert condition in tab.text() and condition in plain(copied)
            # With an edit, the report is about the file as it was loaded.
            assert condition in report or tab.now.has_comparison


TestSession = Session.TestCase
TestSession.settings = settings(max_examples=settings().max_examples // 2, stateful_step_count=16)
