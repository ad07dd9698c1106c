"""A page with no browser: the notebook's own cells, run again as marimo would run them.

This stands in for the scripts of our widgets, for the browser's storage and for the clock. Tasks
are the real ones, on a real event loop. That loop runs only while the page is being looked at, so
a test decides what happens first.
"""

import asyncio
import gzip
import re
import time
from collections import Counter
from contextvars import ContextVar, copy_context
from graphlib import TopologicalSorter
from html import unescape

import marimo as mo

from notebooks import explainer, lessons
from robotslib import ui
from robotslib.app import hosting
from robotslib.app.page import Notice
from robotslib.app.tasks import OUR_FAULT
from robotslib.app.widgets.widget import Widget
from tests.views.page import Page

_BUTTON = re.compile(
    r'(?s)<button[^>]*data-action="(\d+)"[^>]*>(.*?)(?:</button>|<span class="rl-muted")'
)

page_task = ContextVar("page_task")
"""The page's task that some code is running for, also in the thread that does its work."""


class State:
    def __init__(self, value):
        self.value, self.changes = value, 0

    def __call__(self):
        return self.value

    def set(self, value):
        self.value, self.changes = value, self.changes + 1


class LoopWithClock(asyncio.SelectorEventLoop):
    """An event loop whose time passes only when a test lets it."""

    seconds = 0

    def time(self):
        return self.seconds

    def create_task(self, coro, **_):
        context = copy_context()
        task = super().create_task(coro, context=context)
        context.run(page_task.set, task)
        return task


class Profile:
    """One person's browser, whose tabs share the lasting storage. Close it when it is done with."""

    def __init__(self, monkeypatch):
        self.lasting, self.tabs, self.messages = {}, [], {}
        self.loop, self.waiting = LoopWithClock(), {}
        """`waiting` has the tasks whose request a slow network holds back."""
        asyncio._set_running_loop(self.loop)  # In marimo, every callback runs inside the loop.
        monkeypatch.setattr(mo, "state", lambda value, **_: (state := State(value), state.set))
        monkeypatch.setattr(Widget, "send", lambda *sent: self._receive(*sent))
        monkeypatch.setattr(hosting.settings, "serves_both", True)
        monkeypatch.setattr(ui, "is_app", lambda: not hosting.is_editing())
        monkeypatch.setenv("ROBOTSLIB_ALLOW_PRIVATE", "1")

    def run_tasks(self):
        """Let a second pass, and say whether there was a task that could go on."""
        tasks = asyncio.all_tasks(self.loop)
        if all(task in self.waiting and not task.cancelling() for task in tasks):
            return False
        self.loop.seconds += 1
        asyncio._set_running_loop(None)
        try:
            self.loop.run_until_complete(asyncio.sleep(0))
        finally:
            asyncio._set_running_loop(self.loop)
        for task in tasks:
            if task.done() and not task.cancelled():
                task.result()
        time.sleep(0.0005)  # The work itself is done in other threads.
        return True

    def close(self):
        for task in asyncio.all_tasks(self.loop):
            task.cancel()
        while self.run_tasks():
            pass
        asyncio._set_running_loop(None)
        self.loop.close()

    def explainer(self, link="", **options):
        return ExplainerTab(self, link, **options)

    def course(self, link="", **options):
        return CourseTab(self, link, **options)

    def as_somebody_else(self):
        """From here on, new tabs find nothing of what the earlier ones kept."""
        self.lasting, self.tabs = {}, []
        return self

    def _receive(self, widget, message, buffers=None):
        self.messages.setdefault(widget, {}).update(message)
        for tab in self.tabs:
            if tab.page.browser is widget:
                tab.receive(message, buffers)


class Session:
    """`given` takes the place of the cells that define those names, as a reader might."""

    def __init__(self, profile, link="", storage=(), **given):
        self.profile, self.storage, self.saved = profile, dict(storage), {}
        self.values, self._outputs, self._ran_on, self._runs = given, {}, {}, Counter()
        cells = [cell for cell in vars(self.notebook).values() if isinstance(cell, mo.Cell)]
        cells = [cell for cell in cells if not cell.defs & given.keys()]
        needs = {a.name: [b.name for b in cells if a.refs & b.defs] for a in cells}
        self._cells = [getattr(self.notebook, n) for n in TopologicalSorter(needs).static_order()]
        self._run_cells()
        profile.tabs.append(self)
        self.fragment = link.partition("#")[2]
        slots = {"lasting": dict(profile.lasting), "tab": dict(self.storage)}
        self.page.browser.on_open(self.address, self.fragment, slots, is_narrow=False)
        self.settle()

    # marimo

    def _run_cells(self):
        """Run each cell whose inputs have been run or set since, and say if there was one."""
        any_ran = False
        for cell in self._cells:
            refs = {name: self.values[name] for name in cell.refs if name in self.values}
            now = [(self._runs[name], getattr(refs[name], "changes", 0)) for name in refs]
            if self._ran_on.get(cell.name) != now:
                self._ran_on[cell.name], any_ran = now, True
                self._outputs[cell.name], defined = self._run(cell, refs)
                self.values.update(defined)
                self._runs.update(cell.defs)
        return any_ran

    @staticmethod
    def _run(cell, refs):
        try:
            return cell.run(**refs)
        except mo.MarimoStopError:
            return None, {}

    def settle(self):
        """Run cells and tasks until all that is left waits for the network."""
        deadline = time.monotonic() + 120
        while self._run_cells() or self.profile.run_tasks():
            assert time.monotonic() < deadline, "The page does not come to rest."
        assert Notice(OUR_FAULT) not in self.page.get_notices().messages.values()
        return self

    def __getitem__(self, name):
        return self.settle().values[name]

    # The browser

    def receive(self, message, buffers):
        if "save" in message:
            self.saved[message["save"]] = gzip.decompress(buffers[0])
        self.fragment = message.get("fragment", self.fragment)
        if slots := message.get("keep"):
            is_lasting = message["storage"] == "lasting"
            storage = self.profile.lasting if is_lasting else self.storage
            storage.update(slots)
            for slot in [slot for slot, text in slots.items() if text is None]:
                del storage[slot]
            for other in self.profile.tabs if is_lasting else ():
                if other is not self:
                    other.page.browser.on_kept_elsewhere(slots)

    def close(self):
        self.settle().page.browser.on_leave()
        self.profile.tabs.remove(self)

    def reload(self):
        self.close()
        return type(self)(self.profile, f"#{self.fragment}", self.storage)

    # The visitor

    def html(self, *cells):
        self.settle()
        outputs = (self._outputs[cell] for cell in cells or self._outputs)
        return "".join(output.text for output in outputs if isinstance(output, mo.Html))

    def text(self, *cells):
        """What these cells say, or all of them. Quoted literals have no quotes."""
        return Page(self.html(*cells)).text

    def buttons(self, start="", menu="", cell=None):
        """The label and the number of each button whose label starts so, from a menu on."""
        html = self.html(cell) if cell else self.html()
        if menu:
            html = html.partition(f'id="rl-menu-{menu}"')[2]
        found = [(Page(label).text, int(number)) for number, label in _BUTTON.findall(html)]
        return [button for button in found if button[0].startswith(start)]

    def offers(self, label):
        return bool(self.buttons(label))

    def click(self, label, nth=0, menu=""):
        found = self.buttons(label, menu)
        if nth == 0:
            found.sort(key=lambda button: button[0] != label)  # “Site” is not “Sitemaps”.
        assert found, f"{label!r} is none of {self.buttons()}"
        self.page.browser.on_link(found[nth][1], [])
        return self.settle()

    def press(self, arrow):
        """An arrow key on the heatmap."""
        number = re.search(r'rl-keys" data-action="(\d+)"', self.html())[1]
        self.page.browser.on_link(int(number), [arrow])
        return self.settle()

    def to_copy(self, cell):
        return [unescape(text) for text in re.findall(r'data-copy="([^"]*)"', self.html(cell))]

    @property
    def notice(self):
        """The latest message."""
        return next(reversed(self["get_notices"]().messages.values()), None)

    @property
    def notices(self):
        """What all messages say."""
        return " ".join(each.text for each in self["get_notices"]().messages.values())

    def shown_in(self, editor):
        return self.settle().profile.messages[editor].get("text", "")

    def type_in(self, editor, text, replaces_all=False):
        last = self.profile.messages[editor]
        last["text"] = text
        editor.on_edit(last["textNumber"], last["seen"] + 1, None, text.split("\n"), replaces_all)
        return self


class ExplainerTab(Session):
    notebook, address = explainer, "https://team.example/"

    @property
    def page(self):
        return self.values["explainer"]

    @property
    def now(self):
        return self.settle().page.work.scenario

    @property
    def content(self):
        return self.now.draft.content

    @property
    def drafts(self):
        """How each of the other drafts in My files ends."""
        return [draft.summary for draft in self.settle().page.drafts.recent.values()]

    def paste(self, text):
        return self.type_in(self.page.editor, text, replaces_all=True).settle()

    def edit(self, text):
        return self.type_in(self.page.editor, text).settle()

    def append(self, keys):
        return self.edit(self.shown_in(self.page.editor) + keys)

    def list_urls(self, *urls):
        return self.type_in(self.page.url_box, "\n".join(urls), replaces_all=True).settle()

    def expect(self, *rows):
        self.click("Expectations", nth=-1)  # Download has an entry of this name too.
        return self.type_in(self.page.expectation_box, "\n".join(rows)).settle()

    def fetch(self, site):
        self.page.question.on_test(site)
        return self.settle()

    def add_bot(self, name):
        self.page.question.on_bot(name)
        return self.settle()

    def upload(self, content, name="robots.txt", way="upload"):
        content = content.encode() if isinstance(content, str) else content
        self.page.action(getattr(self.page.loader, way))(name, content)
        return self.settle()

    def download(self, label):
        self.saved.clear()
        (content,) = self.click(label, menu="download").saved.values()
        return content

    def share(self):
        return self.click("Share").notice.link


class CourseTab(Session):
    notebook, address = lessons, "https://team.example/lessons/"

    @property
    def page(self):
        return self.values["learner"]

    def answer(self, text):
        return self.type_in(self["activity"].task_editor, text).settle()

    @property
    def attempt(self):
        return self.shown_in(self["activity"].task_editor)
