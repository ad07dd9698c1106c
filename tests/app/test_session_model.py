"""A session held to a model, on whatever order of steps Hypothesis draws.

Each text that the user writes has a word of its own, such as `w7x`, and each URL that they give for
a site has that site's mark, such as `of-a-`. The checks look for those.
"""

import csv
import io
from urllib.parse import urlsplit

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from robotslib.app import loading, packing
from robotslib.app.scenario import Scenario
from robotslib.sources import web
from robotslib.sources.transport import NoAnswerError, Reply
from tests.app.session import Profile
from tests.views.page import Page

SITES = {"https://a.test": "of-a-", "https://b.test": "of-b-"}
ERROR_PAGE = "<html><h1>Service Unavailable</h1></html>"
sites = st.sampled_from(list(SITES))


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
        self.profile, self.words, self.answer = Profile(self.patches), [], 200
        self.patches.setattr(web, "transport", self.serve)
        self.tab = self.profile.explainer()
        self.serial = 0

    def teardown(self):
        self.profile.close()
        self.patches.undo()

    async def serve(self, request):
        if self.answer is None:
            raise NoAnswerError("The connection failed.")
        if self.answer == 302:
            return Reply(request.url, 302, location=request.url)
        host = urlsplit(request.url).hostname
        return Reply(request.url, self.answer, body=f"User-agent: *\nDisallow: /{host}\n".encode())

    def word(self):
        self.words.append(f"w{len(self.words)}x")
        return self.words[-1]

    def mark(self):
        return SITES.get(self.tab.now.draft.origin, "of-nobody-")

    def add_line(self, editor, line):
        self.tab.type_in(editor, f"{self.tab.shown_in(editor)}\n{line}").settle()

    # What people do

    @rule()
    def type_a_rule(self):
        self.add_line(self.tab.page.editor, f"Disallow: /{self.word()}")

    @rule()
    def type_a_url(self):
        self.add_line(self.tab.page.url_box, f"/{self.mark()}{self.word()}")

    @rule()
    def type_an_expectation(self):
        self.add_line(self.tab.page.expectation_box, f"/{self.mark()}{self.word()} blocked")

    @rule(way=st.sampled_from(["paste", "upload"]), then=st.sampled_from(["", "Start", "It is an"]))
    def bring_a_file(self, way, then):
        getattr(self.tab, way)(f"User-agent: *\nDisallow: /{self.word()}\n")
        if then and self.tab.notice and self.tab.buttons(then, cell="toolbar"):
            self.tab.click(then)

    @precondition(lambda self: not self.tab.now.draft.was_read)
    @rule()
    def upload_an_error_page(self):
        self.tab.upload(ERROR_PAGE)

    @rule(
        site=sites,
        path=st.sampled_from(["", "/page"]),
        answer=st.sampled_from([200, 200, 200, 404, 403, 503, 302, None]),
        login=st.sampled_from(["", "", "bob:pw@"]),
        in_browser=st.booleans(),
        insists=st.booleans(),
    )
    def fetch(self, site, path, answer, login, in_browser, insists):
        self.answer = answer
        self.patches.setattr(loading, "IN_BROWSER", in_browser)
        self.tab.fetch(site.replace("//", f"//{login}") + path.replace("/", f"/{SITES[site]}"))
        for label in ("Fetch the live file", "Simulate") if insists else ():
            if self.tab.offers(label):
                self.tab.click(label)

    @precondition(lambda self: len(self.tab.now.lists) < 3)
    @rule(as_paths=st.booleans())
    def load_a_list(self, as_paths):
        self.serial += 1
        start = "" if as_paths else self.tab.now.draft.origin or ""
        table = f"Page,Clicks\n{start}/{self.mark()}{self.serial},{self.serial}"
        self.tab.upload(table, "Pages.csv", "upload_list")

    @rule(label=st.sampled_from(["200 OK", "503", "404", "unreachable", "Use the", "Paste the"]))
    def simulate(self, label):
        if self.tab.offers(label):
            self.tab.click(label)

    @rule(label=st.sampled_from(["Undo", "Undo", "Redo", "A tie"]))
    def press(self, label):
        if self.tab.offers(label):
            self.tab.click(label)

    @precondition(lambda self: self.tab.page.drafts.recent)
    @rule()
    def open_a_draft(self):
        self.tab.page.loader.draft(next(iter(self.tab.page.drafts.recent)))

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
        link = " ".join([*shared.urls.urls, shared.expected, shared.selected[1]])
        for mark in set(SITES.values()) - {self.mark()}:
            assert [text for text in (table, report, link) if mark in text] == []

        rows = csv.DictReader(io.StringIO(table))
        (row,) = (r for r in rows if (r["url"], r["bot"]) == (why.address.text, why.bot.name))
        verdict = "Allowed" if why.allowed else "Blocked"
        assert verdict in tab.text("answer") and copied.startswith(verdict)
        assert row["verdict"] == verdict.lower()
        assert row["conditions"] == " ".join(why.robots.conditions)
        for condition in map(plain, why.robots.conditions):
            assert condition in tab.text() and condition in plain(copied) and condition in report


TestSession = Session.TestCase
TestSession.settings = settings(max_examples=settings().max_examples // 2, stateful_step_count=12)
